"""Army lists made ready for the table."""
