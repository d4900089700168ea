"""The magic phase, and what each spell does."""
