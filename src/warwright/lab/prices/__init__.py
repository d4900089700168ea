"""Fair prices: finding one, judging a price by it, and checking it in whole battles."""
