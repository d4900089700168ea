"""Running many games."""
