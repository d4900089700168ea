"""What an army's faction changes in the core rules."""
