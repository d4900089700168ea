"""Dice: their notation, trees of rolls, and the exact and the rolled reading of a tree."""
