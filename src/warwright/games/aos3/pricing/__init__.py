"""A unit's price."""
