"""Units as users write them, before any game has read them."""
