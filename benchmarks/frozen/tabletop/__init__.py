"""The computer players. Each knows a game only through its decisions and its evaluator."""
