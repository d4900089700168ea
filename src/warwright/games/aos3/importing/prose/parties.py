"""The units that a clause speaks of, and what it asks of them, as prefixes or as keys."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from warwright.core.prose.parts import Part
from warwright.games.aos3.importing.prose.subjects import FAR
from warwright.games.aos3.units.keywords import THOSE, is_measured

SELF, TARGET, GROUP = "self", "target", "group"
_SAYS_NOTHING = ("side", "other", "anywhere", "models", "several", "no limit")
_OWN = {
    "is": "as {}",
    "not": "unless as {}",
    "wounds": "with Wounds {}",
    "size": "with {} models",
    "charged": "on the charge",
    "not charged": "unless charging",
    "wounded": "wounded",
    "own": "{}",
    "near": "{}",
    "rider": "rider",
}
_AGAINST = {
    "is": "against {}",
    "not": "unless against {}",
    "wounds": "against Wounds {}",
    "save": "against Save {}",
    "size": "against {} models",
    "charged": "when charged",
    "not charged": "unless charged",
    "wounded": "against the wounded",
    "beyond": "unless at 0-{} inches",
}
_NEEDS = {
    "in combat": "in combat",
    "unless in combat": "not in combat",
    "passed across": "passed across",
    "wounded by it": "wounded by it",
    "hit by it": "hit by it",
    "attacked by it": "attacked by it",
    "unless after fighting": "yet to fight",
}
_SIDES = {"friendly": "enemy", "enemy": "friendly"}


class UnreadError(Exception):
    """The words were understood, and no phrase or key says what they mean together."""


def require(condition: object) -> None:
    if not condition:
        raise UnreadError


@dataclass(eq=False)
class Party:
    kind: str
    states: list[Part] = field(default_factory=list)
    is_foe: bool = False
    """Whether it is an enemy, where its own words do not say."""

    def take(self, kind: str) -> list[str]:
        """The values of the states of one kind, which are then dealt with."""
        found = [state.value for state in self.states if state.kind == kind]
        self.states = [state for state in self.states if state.kind != kind]
        return found

    def has(self, kind: str) -> bool:
        return any(state.kind == kind for state in self.states)

    @property
    def side(self) -> str:
        return next((state.value for state in self.states if state.kind == "side"), "")

    @property
    def is_reached(self) -> bool:
        """Whether it is clear which units these are, and they are not just a kind of opponent."""
        return self.kind != GROUP or any(map(self.has, ("reach", "anywhere", "near")))

    @property
    def is_enemy(self) -> bool:
        return self.is_foe or self.side == "enemy"

    def copy(self) -> Party:
        return Party(self.kind, list(self.states), self.is_foe)

    def reach(self, spell_range: int | None) -> tuple[bool, int]:
        """Whether they must be wholly within range of the user, and that range."""
        written = list(dict.fromkeys(self.take("reach")))
        require(len(written) <= 1)
        if not written:
            return False, FAR
        inches = written[0].removeprefix("wholly ")
        require(inches != "range" or spell_range)
        return inches != written[0], int(spell_range or 0 if inches == "range" else inches)

    def own(self) -> list[str]:
        """The prefixes that ask this of the unit that has an effect."""
        prefixes = list(_prefixes(self.states, _OWN))
        require(not self.is_enemy or not any("another friendly" in each for each in prefixes))
        return list(map(_from_its_side, prefixes) if self.is_enemy else prefixes)

    def against(self, spell_range: int | None) -> list[str]:
        """The prefixes that ask this of its opponent."""
        other = self.copy()
        wholly, inches = other.reach(spell_range)
        near = [f"{'wholly within' if wholly else 'at'} 0-{inches} inches"] if inches < FAR else []
        near += [
            "outnumbered" if side == "more" else "outnumbering" for side in other.take("numbers")
        ]
        for prefix in (*other.take("own"), *other.take("near")):
            fact = _from_its_side(prefix).removeprefix("unless ")
            require(self.is_enemy and is_measured(fact))
            near.append("unless " * prefix.startswith("unless ") + THOSE + fact)
        return [*near, *_prefixes(other.states, _AGAINST)]

    def aura(self, spell_range: int | None) -> list[str]:
        """The prefixes that give an effect to all of a group."""
        other = self.copy()
        require(other.side in ("friendly", "enemy"))
        wholly, inches = other.reach(spell_range)
        who = "enemies" if other.side == "enemy" else "friends"
        if other.has("models"):
            require(other.side == "enemy" and inches < FAR and not wholly and not other.has("near"))
            who = "enemy models"
        start = f"{'other ' * other.has('other')}{who} {'wholly ' * wholly}within {inches}"
        return [start, *other.own()]

    def as_target(self, spell_range: int | None, *, every: bool) -> tuple[dict[str, Any], Party]:
        """The keys of an ability that is aimed at them, and what no key says of them."""
        other = self.copy()
        side = {"friendly": "friend", "enemy": "enemy"}.get(other.side, "unit")
        name = f"{'other ' * (other.has('other') and side != 'enemy')}{side}"
        wholly, inches = other.reach(spell_range)
        wanted, unwanted = other.take("is"), other.take("not")
        require(side != "unit" or every)
        own = other.take("own")
        needs = [_NEEDS[each] for each in own if each in _NEEDS]
        places = [each for each in (*own, *other.take("near")) if each not in _NEEDS]
        require(side != "unit" or not places)
        needs += Party(GROUP, [Part("own", each) for each in places], other.is_enemy).own()
        needs += ["wounded"] * len(other.take("wounded")) + ["charged"] * len(other.take("charged"))
        keys = {
            "target": f"all {name.replace('enemy', 'enemie')}s" if every else name,
            "range": inches if inches < FAR else None,
            "wholly": wholly,
            "keywords": " or ".join(map(" ".join, product(*(w.split(" or ") for w in wanted)))),
            "except": " or ".join(unwanted),
            "needs": needs,
        }
        keys = {key: value for key, value in keys.items() if value}
        keys["visible"] = bool(other.take("visible"))
        return keys, other


def _telling(states: Iterable[Part]) -> Iterator[Part]:
    return (state for state in states if state.kind not in _SAYS_NOTHING)


def _prefixes(states: Iterable[Part], forms: dict[str, str]) -> Iterator[str]:
    for state in _telling(states):
        require(state.kind in forms)
        yield forms[state.kind].format(state.value)


def _from_its_side(prefix: str) -> str:
    """A prefix is asked of its receiver, for whom friend and enemy may change places."""
    require(
        not re.search(
            r"held|overgrown|in combat|(?<!another) enemy$|after (?:slay|destr|the loss)", prefix
        )
    )
    if prefix.endswith(" territory"):
        return re.sub("its|enemy", lambda m: "its" if m[0] == "enemy" else "enemy", prefix)
    return re.sub(r"\b(?:friendly|enemy)\b", lambda m: _SIDES[m[0]], prefix)


def negated(prefix: str) -> str:
    return prefix.removeprefix("unless ") if prefix.startswith("unless ") else f"unless {prefix}"
