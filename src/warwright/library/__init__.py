"""Finding games, and resolving unit lines against files and the built-in units."""
