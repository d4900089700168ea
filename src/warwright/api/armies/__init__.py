"""The commands on whole armies."""
