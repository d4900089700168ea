"""How a battle is set up and won."""
