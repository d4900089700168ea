"""What is done with an army once it is read: its prices, its coverage and the names in it."""
