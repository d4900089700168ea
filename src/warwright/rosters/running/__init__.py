"""Prices, names, limits and errors, worked out from what a player chose."""
