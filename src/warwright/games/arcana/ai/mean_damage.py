"""The exact average of one model's melee attacks on another, worked out as seldom as may be."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from warwright.combat.situation import Facing
from warwright.core.rules.effects import Kit
from warwright.games.arcana.battle.attacks import ArcanaAttacks
from warwright.games.arcana.battle.fighters import Stance, TableStriker
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.units.muster import FULL_RANK

Sides: TypeAlias = tuple[Facing | None, Facing | None]
"""Where each of two units has the other. It is None for skirmishers."""

_KEPT = 20_000
_NO_PART = frozenset(
    {"morale", "leadership", "no leadership", "warding", "fearsome", "dread", "ignores fearsome"}
    | {"may stand", "must stand", "always tests", "must charge", "skirmishes", "move", "caster"}
    | {"sure-footed", "re-roll rally", "drilled", "hidden", "misled", "confused", "insulated"}
    | {"missile armour", "missile total", "regenerates", "feeds", "death blow", "infiltrates"}
)
"""Words that change no melee die. Leaving one out only makes this slower."""
_DEFENCE = frozenset({"evasion", "armour", "ordinary armour", "fixed armour", "magic", "immune"})
_OFFENCE = frozenset({"strength", "skill", "magical", "dulled", "damage", "follow-up", "spare die"})
_ALWAYS_SO = frozenset(
    {"melee", "missile", "first attack", "ordinary attack", "monster", "in forest", "in rocks"}
    | {"one attack", "fire", "water", "air", "earth"}
)
"""The facts that do not depend on how two units meet."""


class Bite(NamedTuple):
    mean: float
    ranks: int
    first: bool
    backlash: bool


class _Like:
    """A form, equal to any other that a melee could not tell from it in one role."""

    __slots__ = ("_hash", "fussy", "likeness", "profile")

    def __init__(self, profile: ArcanaProfile, attacking: bool) -> None:
        regiment, model = profile.regiment, profile.regiment.model
        ignored = _NO_PART | (_DEFENCE if attacking else _OFFENCE)
        kit = sum(regiment.traits.values(), regiment.kit) if attacking else regiment.kit
        effects = _effects(kit, ignored)
        traits = frozenset(trait for choice in model.melee for a in choice for trait in a.traits)
        numbers = model.melee if attacking else (model.armour, model.fixed, model.magic, traits)
        self.profile = profile
        self.fussy = (attacking and kit.says("ramming")) or any(
            condition.fact not in _ALWAYS_SO
            for effect in kit.effects
            if effect.word not in ignored
            for condition in effect.when
        )
        """Whether it matters to it how the two meet."""
        about = model.wounds, model.base, model.fly > 0, regiment.profile.role
        self.likeness = numbers, about, effects, regiment.models
        self._hash = hash(self.likeness)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Like) and self.likeness == other.likeness


def _effects(kit: Kit, ignored: frozenset[str]) -> Hashable:
    kept = (e for e in kit.effects if e.word not in ignored)
    return tuple((e.word, e.amount, e.when, e.part, e.trigger, e.source.rule) for e in kept)


class Bites:
    def __init__(self, attack_cache: ArcanaAttacks) -> None:
        self._armoury = attack_cache
        self._like = lru_cache(_KEPT // 4)(_Like)
        self._reckoned = lru_cache(_KEPT)(self._reckon)
        self.of = lru_cache(_KEPT)(self._of)

    def _of(
        self, profile: ArcanaProfile, at: ArcanaProfile, sides: Sides, fresh: bool
    ) -> tuple[Bite, ...]:
        ours, theirs = self._like(profile, True), self._like(at, False)
        if ours.fussy or theirs.fussy:
            return self._reckoned(ours, theirs, sides, fresh)
        return self._reckoned(ours, theirs, (None, None), False)

    def _reckon(self, unit: _Like, enemy: _Like, sides: Sides, fresh: bool) -> tuple[Bite, ...]:
        ours, theirs = (
            self._armoury.fighter(
                Stance(
                    (each.profile,), FULL_RANK * bool(side), side or "front", not seat, seat=seat
                )
            )
            for seat, (each, side) in enumerate(zip((unit, enemy), sides, strict=True))
        )
        striker = TableStriker(ours, theirs, 1 if fresh else 2)
        return tuple(
            Bite(blow.worth(theirs, theirs.regiment), who.ranks, first, blow.own.has("backlash"))
            for blow, who, first, against in striker.lines
            if against
        )
