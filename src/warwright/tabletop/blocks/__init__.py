"""Units that stand in ranks: their moves, charges, melees, casualties and flight."""
