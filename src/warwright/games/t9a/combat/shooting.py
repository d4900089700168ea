"""A volley in The Ninth Age."""

from __future__ import annotations

from warwright.combat.shooting import cannot_shoot, check_range, is_long_range, troops_that_shoot
from warwright.combat.steps import Strike, always
from warwright.core.errors import refuse
from warwright.core.rules.effects import Effects
from warwright.dice.notation import Dice
from warwright.dice.rolls import Tree, repeat, repeat_rolled, total
from warwright.games.t9a.combat.attacks import shot
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.units.parts import Part
from warwright.games.t9a.units.unplayed import is_crew_only


def volley(unit: Combatant, enemy: Combatant) -> Strike:
    """All of a unit's shots."""
    distance, trees = unit.situation.distance, []
    if is_crew_only(unit.regiment):
        raise cannot_shoot(unit.regiment.unit.place, is_war_machine=True)
    for member in unit.members:
        for part in member.parts:
            own = unit.attack_effects(member, part, enemy.regiment, 1)
            reach = own.highest("range")
            if reach is None:
                continue
            _check_weapon(member.unit.place, part, own)
            check_range(member.unit.place, distance, reach)
            far = own.has("long range") if distance is None else is_long_range(distance, reach)
            each = repeat_rolled("shots", *shots(part, own, enemy, far=far))
            models = member.models - member.lost // member.stats.hp
            if member is unit.regiment:
                files, ranks = unit.block.files, shooting_ranks(own)
                models = troops_that_shoot(models, files, ranks, len(member.characters))
            trees.append(repeat(models, each))
    if not trees:
        raise cannot_shoot(unit.regiment.unit.place, is_war_machine=False)
    return Strike(f"{unit.regiment.name}, shooting", enemy.track, always, lambda _: total(trees))


def shooting_ranks(own: Effects) -> int:
    return 2 + own.total("supporting ranks")


def shots(part: Part, own: Effects, enemy: Combatant, *, far: bool) -> tuple[Dice, Tree]:
    """How many shots one part has, and one of them."""
    target = enemy.regiment
    one = shot(part.aim or 0, own, target.stats, enemy.effects(target, 1), long_range=far)
    return own.dice("attacks") + 1, one


def _check_weapon(place: str, part: Part, own: Effects) -> None:
    if part.aim is None:
        raise refuse(place, "has a missile weapon and no Aim", "Give its stats an Aim, such as 4+.")
    if own.highest("shot strength") is None:
        raise refuse(place, "has a range and no Strength for it", 'Add "shots have strength 3".')
