"""The exact average of one model's melee attacks on another, worked out as seldom as may be."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from warwright.combat.situation import Facing
from warwright.core.rules.effects import Kit
from warwright.games.arcana.battle.attacks import ArcanaAttacks
from warwright.games.arcana.battle.combatants import ArcanaSnapshot, TableMeleeAttacks
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.units.regiment import FULL_RANK

Sides: TypeAlias = tuple[Facing | None, Facing | None]
"""Where each of two units has the other. It is None for skirmishers."""

_SKIRMISH = None, None
_KEPT = 20_000
_IRRELEVANT = frozenset(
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


class MeanAttack(NamedTuple):
    mean: float
    ranks: int
    first: bool
    backlash: bool


class _ProfileKey:
    """Equal for profiles that melee dice cannot tell apart, as attackers or else as targets."""

    __slots__ = ("_hash", "key", "profile", "situational")

    def __init__(self, profile: ArcanaProfile, attacking: bool) -> None:
        regiment, model = profile.regiment, profile.regiment.model
        ignored = _IRRELEVANT | (_DEFENCE if attacking else _OFFENCE)
        kit = sum(regiment.traits.values(), regiment.kit) if attacking else regiment.kit
        effects = _effects(kit, ignored)
        traits = frozenset(trait for choice in model.melee for a in choice for trait in a.traits)
        numbers = model.melee if attacking else (model.armour, model.fixed, model.magic, traits)
        self.profile = profile
        self.situational = (attacking and kit.says("ramming")) or any(
            condition.fact not in _ALWAYS_SO
            for effect in kit.effects
            if effect.word not in ignored
            for condition in effect.when
        )
        """Whether its rules depend on how the two units meet."""
        about = model.wounds, model.base, model.fly > 0, regiment.profile.role
        self.key = numbers, about, effects, regiment.models
        self._hash = hash(self.key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ProfileKey) and self.key == other.key


def _effects(kit: Kit, ignored: frozenset[str]) -> Hashable:
    kept = (e for e in kit.effects if e.word not in ignored)
    return tuple((e.word, e.amount, e.when, e.part, e.trigger, e.source.rule) for e in kept)


class MeanAttacks:
    def __init__(self, attack_cache: ArcanaAttacks) -> None:
        self._attack_cache = attack_cache
        self._key = lru_cache(_KEPT // 4)(_ProfileKey)
        self._known = lru_cache(_KEPT)(self._work_out)
        self.of = lru_cache(_KEPT)(self._of)

    def _of(
        self,
        profile: ArcanaProfile,
        at: ArcanaProfile,
        sides: Sides = _SKIRMISH,
        fresh: bool = False,
    ) -> tuple[MeanAttack, ...]:
        ours, theirs = self._key(profile, True), self._key(at, False)
        if ours.situational or theirs.situational:
            return self._known(ours, theirs, sides, fresh)
        return self._known(ours, theirs, _SKIRMISH, False)

    def _work_out(
        self, unit: _ProfileKey, enemy: _ProfileKey, sides: Sides, fresh: bool
    ) -> tuple[MeanAttack, ...]:
        snapshots = (
            ArcanaSnapshot(
                (each.profile,), FULL_RANK if side else 0, side or "front", not n, instance=n
            )
            for n, (each, side) in enumerate(zip((unit, enemy), sides, strict=True))
        )
        ours, theirs = map(self._attack_cache.combatant, snapshots)
        attacks = TableMeleeAttacks(ours, theirs, 1 if fresh else 2)
        return tuple(
            MeanAttack(
                attack.worth(theirs, theirs.regiment),
                group.ranks,
                first,
                attack.own.has("backlash"),
            )
            for attack, group, first, against in attacks.kinds
            if against
        )
