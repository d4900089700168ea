"""What an army list may hold."""
