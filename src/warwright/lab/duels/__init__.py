"""Exact duels between two units that start at a distance."""
