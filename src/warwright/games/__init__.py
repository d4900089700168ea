"""One folder for each game. They share the layers below, and never import one another."""
