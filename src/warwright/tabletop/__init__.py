"""The battle engine: a table, the units on it, how they move, and who decides."""
