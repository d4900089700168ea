"""Attacks, rounds of combat, and their two interpreters. Nothing here knows a rule by name."""
