"""The commands that play and show battles."""
