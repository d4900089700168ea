"""The Ninth Age's own rules for moving: its phases, ambushes, sweeps and reforms."""
