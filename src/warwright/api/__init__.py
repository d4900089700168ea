"""One function for each command. The command line only calls these."""
