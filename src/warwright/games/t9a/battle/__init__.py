"""Whole battles of The Ninth Age."""
