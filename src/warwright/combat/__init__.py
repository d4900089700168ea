"""Attacks and rounds of combat, and their exact odds. Nothing here knows a rule by name."""
