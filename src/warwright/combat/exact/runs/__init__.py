"""A round as a few runs of throws, each at one side, worked out once for a whole fight."""
