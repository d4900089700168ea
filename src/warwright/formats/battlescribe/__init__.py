"""The catalogues and rosters of BattleScribe, and of New Recruit, which shares its formats."""
