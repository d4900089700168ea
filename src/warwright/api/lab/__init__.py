"""The commands that judge prices and write lists."""
