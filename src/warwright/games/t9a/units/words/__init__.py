"""The effect phrases of The Ninth Age. A battle plays all but those of army lists."""

from __future__ import annotations

from warwright.combat import words as shared
from warwright.combat.words import BATTLE
from warwright.core.rules import auras
from warwright.core.rules.phrases import Vocabulary
from warwright.games.t9a.units.words import combat, conditions, items, magic, rolls, shooting, table

VOCABULARY = Vocabulary(
    [
        word
        if {"battle", "check"} & {*word.acts_in}
        else word._replace(acts_in=word.acts_in + BATTLE)
        for topic in (combat, shooting, magic, table, items, rolls, conditions)
        for word in topic.WORDS
    ],
    [
        *shared.PREFIXES,
        *auras.PREFIXES,
        *combat.PREFIXES,
        *shooting.PREFIXES,
        *magic.PREFIXES,
        *items.PREFIXES,
        *conditions.PREFIXES,
    ],
    open_fact=conditions.named_fact,
    spelt_out=shooting.spelt_out,
)
