"""Many whole battles between two armies."""
