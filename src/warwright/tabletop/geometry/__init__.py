"""Shapes and distances, in inches. Nothing here knows of units or rules."""
