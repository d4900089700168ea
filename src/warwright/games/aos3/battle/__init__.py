"""Whole battles of Age of Sigmar."""
