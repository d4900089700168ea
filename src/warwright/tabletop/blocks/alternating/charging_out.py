"""A character who leaves his unit to charge alone. The unit then declares no charge of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from warwright.tabletop.blocks.alternating.charging import ChargePath, declare_at, possible_charges
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import SLACK, gap, within
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.footprints import formation_at, refit

CHARGE_OUT = Question("charge out", "Does {member} charge out of {unit}?")


class ChargeOut(NamedTuple):
    """A charge that a character could make alone."""

    alone: AlternatingUnit
    """The character as a unit, which is not yet on the table."""
    target: AlternatingUnit
    way: ChargePath

    def __str__(self) -> str:
        return f"charge {self.target}"


def characters_charge_out(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    able: Iterable[BlockMember],
    after_leaving: Callable[[AlternatingUnit], object] = bool,
) -> bool:
    """Each of these members of a unit may declare a charge. Returns whether any did.

    `after_leaving` is given each as a unit of his own, before he declares.
    """
    before = len(unit.members)
    for member in able:
        if not (unit.is_ready and (charges := _charges_out(battle, unit, member))):
            continue
        options: list[str | ChargeOut] = ["stay", *charges]
        chosen = battle.choose(unit.side, CHARGE_OUT, options, unit=unit, member=member)
        if isinstance(chosen, ChargeOut):
            alone = chosen.alone
            unit.members.remove(member)
            refit(battle, unit)
            battle.place(battle.register(alone), alone.shape)
            after_leaving(alone)
            battle.notes.use("charging-out")
            battle.emit("leave", "{} leaves {} to charge.", alone, unit, unit=alone)
            declare_at(battle, alone, chosen.target, {each.target: each.way for each in charges})
    return len(unit.members) < before


def _charges_out(
    battle: AlternatingBattle, unit: AlternatingUnit, member: BlockMember
) -> list[ChargeOut]:
    """He starts level with the front rank, at whichever end of it gives the shorter charge."""
    box, radius = unit.shape, member.base[0] / 2
    if not isinstance(box, Box):
        return []

    def on_his_own() -> AlternatingUnit:
        return type(unit)(side=unit.side, members=[member], flying=member.profile.has("flies"))

    reach = battle.charge_range(on_his_own()).longest
    near = [enemy for enemy in battle.own(unit.side.other) if within(box, enemy.shape, reach)]
    seen = [enemy for enemy in near if battle.can_see(unit, enemy)]
    found: dict[AlternatingUnit, ChargeOut] = {}
    # From close beside the rank, its corner bars the way to whatever is in front of it.
    for clear in (2 * SLACK, 2 * radius):
        targets = [enemy for enemy in seen if enemy not in found]
        starts = []
        for end in (1, -1) if targets else ():
            alone = on_his_own()
            at = box.point(end * (box.half_width + radius + clear), box.half_depth - radius)
            alone.shape, alone.owners = formation_at(alone, 0, at, (box.ux, box.uy))
            touches = any(within(alone.shape, enemy.shape, SLACK) for enemy in near)
            if not touches and battle.is_free(alone, alone.shape):
                starts.append(alone)
        for target in targets if starts else ():
            if shortest := _shortest(battle, starts, target):
                found[target] = shortest
    return list(found.values())


def _shortest(
    battle: AlternatingBattle, starts: Sequence[AlternatingUnit], target: AlternatingUnit
) -> ChargeOut | None:
    """No charge is shorter than the gap, so the farther start seldom needs a path."""
    gaps = {alone: gap(alone.shape, target.shape) for alone in starts}
    charges: list[ChargeOut] = []
    for alone in sorted(starts, key=gaps.__getitem__):
        if charges and charges[0].way.needs < gaps[alone] - 2 * SLACK:
            break
        if ways := possible_charges(battle, alone, [target]):
            charges.append(ChargeOut(alone, target, ways[target]))
    return min(charges, key=lambda each: (each.way.needs, starts.index(each.alone)), default=None)
