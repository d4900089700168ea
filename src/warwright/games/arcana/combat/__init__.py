"""Attacks, tests and rounds of combat, as `odds`, `fight` and `chance` play them."""
