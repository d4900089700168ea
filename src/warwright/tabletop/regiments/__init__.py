"""What games of ranked regiments share, where the players take whole turns one after the other."""
