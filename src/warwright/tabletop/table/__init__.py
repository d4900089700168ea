"""What stands on the table, and where it can go. Nothing here rolls dice or asks a player."""
