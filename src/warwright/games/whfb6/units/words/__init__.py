"""The effect phrases of Warhammer 6th edition."""

from __future__ import annotations

from warwright.combat import words as shared
from warwright.combat.words import BATTLE
from warwright.core.rules import auras
from warwright.core.rules.phrases import Vocabulary
from warwright.games.whfb6.units.words import army_books, combat, magic, rolls, shooting, table

_DECISIONS = ("aim character", "aim champion", "aim troops", "challenges", "refuses")
_OFF_THE_TABLE = ("slowed", "obstacle", "single shot", "general slain", *_DECISIONS)
"""States that the table has its own way of telling, or never puts a unit in."""

VOCABULARY = Vocabulary(
    [
        word
        if word.word in _OFF_THE_TABLE or BATTLE[0] in word.acts_in
        else word._replace(acts_in=word.acts_in + BATTLE)
        for topic in (combat, shooting, magic, table, army_books, rolls)
        for word in topic.WORDS
    ],
    [
        *shared.PREFIXES,
        *combat.PREFIXES,
        *shooting.PREFIXES,
        *table.PREFIXES,
        *magic.PREFIXES,
        *army_books.PREFIXES,
        *rolls.PREFIXES,
        *auras.PREFIXES,
    ],
    open_fact=rolls.open_fact,
)
