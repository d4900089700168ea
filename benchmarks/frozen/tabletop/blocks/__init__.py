"""Forecasts and an evaluator for the games of blocks that have combat results and Break tests."""
