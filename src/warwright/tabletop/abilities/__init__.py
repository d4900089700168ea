"""Spells, prayers, commands and whatever else a player chooses to use, in every game."""
