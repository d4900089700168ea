"""The list optimiser: duels value the units, `check` gives the limits, and HiGHS chooses."""
