"""Whole battles of Warhammer 6th edition."""
