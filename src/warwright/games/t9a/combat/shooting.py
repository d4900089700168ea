"""A volley in The Ninth Age."""

from __future__ import annotations

from warwright.combat.steps import Strike, always
from warwright.core.errors import refuse
from warwright.core.rules.effects import Effects
from warwright.dice.notation import Dice
from warwright.dice.rolls import Tree, repeat, repeat_rolled, total
from warwright.games.t9a.combat.attacks import shot
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.units.muster import Regiment
from warwright.games.t9a.units.parts import Part
from warwright.games.t9a.units.unplayed import is_crew_only


def volley(unit: Combatant, enemy: Combatant) -> Strike:
    """All of a unit's shots."""
    distance, trees = unit.situation.distance, []
    if is_crew_only(unit.regiment):
        cause = "is a war machine whose shot Warwright does not play"
        raise refuse(unit.regiment.unit.place, cause, "Only its crew can fight, in melee.")
    for member in unit.members:
        for part in member.parts:
            own = shooting_effects(unit, member, part, enemy)
            reach = own.highest("range")
            if reach is None:
                continue
            _check_shot(member, part, own, reach, distance)
            far = own.has("long range") if distance is None else distance * 2 > reach
            each = repeat_rolled("shots", *shots(part, own, enemy, far=far))
            models = member.models - member.lost // member.stats.hp
            if member is unit.regiment:
                models = min(
                    models, unit.block.files * shooting_ranks(own) - len(member.characters)
                )
            trees.append(repeat(models, each))
    if not trees:
        raise refuse(unit.regiment.unit.place, "has no missile weapon", "Leave out --missile.")
    return Strike(f"{unit.regiment.name}, shooting", enemy.track, always, lambda _: total(trees))


def shooting_effects(unit: Combatant, member: Regiment, part: Part, enemy: Combatant) -> Effects:
    target = enemy.regiment
    seen = {"target height": target.stats.height, "target mounted": target.mounted}
    return unit.notes.effects(member.kit, unit.facts(member, 1) | seen, part.name)


def shooting_ranks(own: Effects) -> int:
    return 2 + own.total("supporting ranks")


def shots(part: Part, own: Effects, enemy: Combatant, *, far: bool) -> tuple[Dice, Tree]:
    """How many shots one part has, and one of them."""
    target = enemy.regiment
    one = shot(part.aim or 0, own, target.stats, enemy.effects(target, 1), long_range=far)
    return own.dice("attacks") + 1, one


def _check_shot(
    member: Regiment, part: Part, own: Effects, reach: int, distance: float | None
) -> None:
    place = member.unit.place
    if part.aim is None:
        raise refuse(place, "has a missile weapon and no Aim", "Give its stats an Aim, such as 4+.")
    if own.highest("shot strength") is None:
        raise refuse(place, "has a range and no Strength for it", 'Add "shots have strength 3".')
    if distance is not None and distance > reach:
        raise refuse(
            place, f'shoots {reach}", and the target is {distance:g}" away', "Come closer."
        )
