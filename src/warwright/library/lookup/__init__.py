"""Finding the units that names and unit lines stand for."""
