"""Army lists, in no game's terms."""
