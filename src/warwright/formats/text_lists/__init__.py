"""Lists as players paste them from the builders: one module for each layout."""
