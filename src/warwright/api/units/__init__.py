"""The commands on single units."""
