"""Finding games, units and armies, among the built-in data and the user's files."""
