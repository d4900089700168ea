"""The words that a spell's `does` is written in: what each does, and what it is worth."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from warwright.games.arcana.ai import spell_values
from warwright.games.arcana.battle.magic import harming, lasting, summoning
from warwright.games.arcana.battle.magic.targets import Casting
from warwright.games.arcana.battle.state import ArcanaBattle


class Verb(NamedTuple):
    do: Callable[[ArcanaBattle, Casting], object]
    worth: Callable[[ArcanaBattle, Casting], float]


VERBS = {
    "hits": Verb(harming.hit, spell_values.hits),
    "sacrifice": Verb(harming.sacrifice, spell_values.sacrifice),
    "burn": Verb(harming.burn, spell_values.burn),
    "judge": Verb(harming.evaluator, spell_values.evaluator),
    "betray": Verb(harming.betray, spell_values.betray),
    "summon": Verb(summoning.summon, spell_values.summon),
    "enchant": Verb(lasting.enchant, spell_values.enchant),
    "scatter": Verb(lasting.scatter, spell_values.scatter),
    "pull": Verb(lasting.pull, spell_values.pull),
    "lay": Verb(lasting.lay, spell_values.lay),
    "storm": Verb(lasting.storm, spell_values.storm),
    "haunt": Verb(lasting.haunt, spell_values.haunt),
    "freeze": Verb(lasting.freeze, spell_values.freeze),
}
