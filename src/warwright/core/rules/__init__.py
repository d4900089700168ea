"""Rules as data: a game's rulebook, effect phrases, and the record of which rules a result used."""
