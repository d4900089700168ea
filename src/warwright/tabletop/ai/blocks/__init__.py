"""What the computer players know of units that stand in ranks."""
