"""Prices and points formulas, in no game's terms."""
