"""Commands, spells and other abilities that a player chooses to use."""
