"""The mechanics of units that stand in ranks, whatever the order in which the players act."""
