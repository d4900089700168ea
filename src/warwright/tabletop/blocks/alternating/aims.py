"""Who strikes whom: each member of a unit may aim its blows at one model that it touches."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from warwright.tabletop.blocks.alternating.melee_units import Aim, MeleeUnit, Model
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Question

AIM = Question("aim blows", "Whom does {striker} strike in {enemy}?", "routine")


class Fighter(NamedTuple):
    """A model of a unit in a melee, as a player picks it."""

    unit: AlternatingUnit
    melee_unit: MeleeUnit
    model: Model

    def __str__(self) -> str:
        if self.model.champion:
            return f"the champion of {self.unit}"
        return f"{self.unit.members[self.model.member].name} ({self.unit.side.name})"


class Target(NamedTuple):
    """One answer to `AIM`. With no `aim`, the blows fall on the troops."""

    aim: Aim | None
    label: str

    def __str__(self) -> str:
        return self.label


def choose_aims(
    battle: AlternatingBattle,
    melee_units: dict[AlternatingUnit, MeleeUnit],
    only: AlternatingUnit | None = None,
    step: tuple[int, ...] | None = None,
) -> None:
    """For the whole round, or for the strikes of one `step`."""
    owners = {melee_unit: unit for unit, melee_unit in melee_units.items()}
    for unit, ours in melee_units.items():
        ours.aims, ours.step = {}, step
        for foe, by, aims in _choices(battle, ours) if only in (None, unit) else ():
            enemy = owners[foe]
            targets = [Target(aim, _label(aim, enemy, foe)) for aim in aims]
            striker = Fighter(unit, ours, Model(by))
            about = {"unit": unit, "enemy": enemy, "striker": striker, "foe": foe}
            if aim := battle.choose(unit.side, AIM, targets, **about).aim:
                ours.aims[by, foe] = aim


def _choices(
    battle: AlternatingBattle, ours: MeleeUnit
) -> Iterator[tuple[MeleeUnit, int, list[Aim | None]]]:
    """For each member with a choice, its enemy and its options. The usual one comes first."""
    busy = ours.busy
    if (rival := ours.rival) and len(rival.busy) > 1 and ours.duellist:
        for by in busy or [ours.duellist.member]:
            yield rival, by, [Aim(Model(at), in_challenge=True) for at in reversed(rival.busy)]
    for place, foe in enumerate(ours.foes):
        pairing = battle.attack_cache.pairing(ours, foe)
        if not pairing.aims:
            continue
        for by in range(1 if place else len(ours.wounds)):
            # The troops of a champion who has chosen between rider and mount do not aim as well.
            if by in busy or not ours.wounds[by] or (by, foe) in ours.aims:
                continue
            if not any(s.by == by and ours.step in (None, s.order) for s in pairing.member_strikes):
                continue
            has_champion = not (place or ours.champion_away)
            aims = [
                aim
                for aim in pairing.aims.get(by, ())
                if aim is None or (foe.is_open(aim.at) and (has_champion or not aim.champion))
            ]
            if len(aims) > 1:
                yield (
                    foe,
                    by,
                    sorted(aims, key=lambda aim: 1 if aim is None else 0 if aim.usual else 2),
                )


def _label(aim: Aim | None, enemy: AlternatingUnit, foe: MeleeUnit) -> str:
    if aim is None:
        return enemy.exposed.name
    at = Fighter(enemy, foe, aim.at)
    return f"{at}, by the champion alone" if aim.champion else str(at)
