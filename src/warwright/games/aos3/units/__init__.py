"""Reading a design and a unit line."""
