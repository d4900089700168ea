"""A roster engine: it runs BattleScribe catalogues as a list builder does, and knows no game."""
