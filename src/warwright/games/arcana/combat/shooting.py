"""A volley in Armies of Arcana."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from warwright.combat.state import starting_state
from warwright.combat.steps import Strike, always
from warwright.core.errors import refuse
from warwright.core.rules.notes import Notes
from warwright.dice.rolls import Tree, total
from warwright.games.arcana.combat.attacks import EffectiveAttack, best
from warwright.games.arcana.combat.combatant import Combatant
from warwright.games.arcana.units.notation import AttackChoice
from warwright.games.arcana.units.regiment import Regiment

_SHOOTING_RANKS = 2
_BANDS = {
    "half": (Fraction(1, 2), Fraction(3, 2)),
    "third": (Fraction(1, 3), Fraction(4, 3)),
    "double": (Fraction(1, 2), Fraction(2)),
}
"""Where close range and long range end, in normal ranges."""


class RangeBands(NamedTuple):
    """Where each band ends."""

    close: float
    normal: float
    long: float

    def modifier(self, distance: float) -> int | None:
        if distance > self.normal:
            return None if distance > self.long else -1
        return int(distance <= self.close)


def ranges(reach: Fraction, notes: Notes) -> RangeBands:
    close, long = _BANDS[notes.setting("range-bands")]
    return RangeBands(float(reach * close), float(reach), float(reach * long))


def shooters(troops: int, files: int, characters: int = 0) -> int:
    """How many troops in ranks can shoot. Characters take up places in the front rank."""
    return min(troops, max(0, files * _SHOOTING_RANKS - characters))


def volley(unit: Combatant, enemy: Combatant) -> Strike:
    """All of a unit's shots."""
    place, distance = unit.regiment.unit.place, unit.situation.distance
    if not any(member.model.missile for member in unit.members):
        raise refuse(place, "has no missile attack", "Leave out --missile, or add a bow.")
    shots = [
        (index, found)
        for index, member in enumerate(unit.members)
        for choice in member.model.missile
        if (found := _choose(unit, member, choice, enemy))
    ]
    if not shots:
        away = "" if distance is None else f' {distance:g}" away'
        raise refuse(place, f"cannot reach a target{away}", "Come closer.")
    if enemy.effects(enemy.regiment, 1).has("hidden"):
        unit.notes.assume("target", f"no enemy missile can be aimed at {enemy.regiment.name}")
        shots = []
    shots = [(index, found) for index, found in shots if not found[0].own.has("cannot attack")]
    trees = [_shots(unit, index, *found, enemy) for index, found in shots]
    spills = not any(attack.can_overkill for _, (attack, _) in shots)
    name = f"{unit.regiment.name}, shooting"
    return Strike(name, enemy.tracks[0], always, lambda _: total(trees), spills=spills)


def _choose(
    unit: Combatant, member: Regiment, choice: AttackChoice, enemy: Combatant
) -> tuple[EffectiveAttack, int] | None:
    """The best attack of a choice that is in range, and its modifier to hit."""
    modifiers: dict[EffectiveAttack, int] = {}
    for printed in choice:
        attack = EffectiveAttack(unit, member, choice, printed, 1, {})
        band = _band(attack, unit.situation.distance)
        if band is None:
            unit.notes.idle(member.name, f"{printed.written(member.book)}, out of range")
            continue
        moved = attack.own.has("moved") and not attack.own.has("natural")
        cover = enemy.effects(enemy.regiment, 1).lowest("cover") or 0
        modifiers[attack] = band - moved + cover
    if not modifiers:
        return None
    target = enemy.regiment
    attack = best(list(modifiers), unit, target, lambda b: b.worth(enemy, target, modifiers[b]))
    return attack, modifiers[attack]


def _band(attack: EffectiveAttack, distance: float | None) -> int | None:
    """The modifier for range, or None for a target out of reach."""
    reach, notes = attack.printed.reach, attack.notes
    if not reach:
        return None
    if distance is not None:
        return ranges(reach, notes).modifier(distance)
    close_range, long_range = attack.own.has("close range"), attack.own.has("long range")
    if close_range and long_range:
        raise refuse(attack.member.unit.place, "is at close range and at long", "Keep one.")
    if not close_range and not long_range:
        notes.assume("range", "normal; --distance gives another")
    return close_range - long_range


def _shots(
    unit: Combatant, index: int, attack: EffectiveAttack, modifier: int, enemy: Combatant
) -> Tree:
    attack.note()
    if attack.own.has("hit at best"):
        unit.notes.ignore(attack.member.name, "Firing into combat (the misses that strike friends)")
    state, pool = starting_state(*unit.tracks), unit.pools[index]
    models = state.models(pool)
    if index == 0 and not unit.skirmishing:
        models = shooters(models, unit.block.files, unit.models(state) - models)
    count = models if attack.printed.dice else min(state.wounds(pool), models * pool.wounds)
    return attack.thrown(count, attack.die(enemy, enemy.regiment, modifier))
