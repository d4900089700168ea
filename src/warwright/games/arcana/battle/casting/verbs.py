"""The words that a spell's `does` is written in: what each does, and what it is worth."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from warwright.games.arcana.battle.casting import harming, lasting, summoning, worth
from warwright.games.arcana.battle.casting.aims import Casting
from warwright.games.arcana.battle.state import Battle


class Verb(NamedTuple):
    do: Callable[[Battle, Casting], object]
    worth: Callable[[Battle, Casting], float]


VERBS = {
    "hits": Verb(harming.hit, worth.hits),
    "sacrifice": Verb(harming.sacrifice, worth.sacrifice),
    "burn": Verb(harming.burn, worth.burn),
    "judge": Verb(harming.judge, worth.judge),
    "betray": Verb(harming.betray, worth.betray),
    "summon": Verb(summoning.summon, worth.summon),
    "enchant": Verb(lasting.enchant, worth.enchant),
    "scatter": Verb(lasting.scatter, worth.scatter),
    "pull": Verb(lasting.pull, worth.pull),
    "lay": Verb(lasting.lay, worth.lay),
    "storm": Verb(lasting.storm, worth.storm),
    "haunt": Verb(lasting.haunt, worth.haunt),
    "freeze": Verb(lasting.freeze, worth.freeze),
}
