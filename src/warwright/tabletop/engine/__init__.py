"""A battle that can stop and be copied: its state, phases, decisions and log."""
