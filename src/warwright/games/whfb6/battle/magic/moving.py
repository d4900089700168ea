"""The spells that move a unit."""

from __future__ import annotations

from functools import partial
from math import inf

from warwright.dice.rolls import roll
from warwright.games.whfb6.battle.magic.state import Casting, MagicState, SpellCharge
from warwright.tabletop.abilities.system import Handlers
from warwright.tabletop.blocks.alternating.charging import charge, declare, possible_charges
from warwright.tabletop.blocks.alternating.movement import AlternatingMove, advance_unit, pivot
from warwright.tabletop.blocks.alternating.spells import MagicalMove, dice_of, give
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.movement import follow_path
from warwright.tabletop.blocks.units import BlockMember, MoveLimits
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.engine.orders import Advance
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.table.paths import straight

HUNT = Question("hunt", "What does {unit} rush towards?")


def _inches(battle: MagicState, use: Casting) -> int:
    return battle.roller.total(roll("spell move", dice_of(use.ability.inches)))


def enemies_in_sight(battle: MagicState, unit: AlternatingUnit) -> list[AlternatingUnit]:
    """The nearest first."""
    enemies = [enemy for enemy in battle.own(unit.side.other) if not enemy.hazard]
    seen = [enemy for enemy in enemies if battle.can_see(unit, enemy)]
    return sorted(seen, key=lambda enemy: gap(unit.shape, enemy.shape))


def _tries_to_charge(battle: MagicState, spell_charge: SpellCharge) -> bool:
    """Whether a unit has used its move on a charge, even one that it then dared not make."""
    unit, quarry = spell_charge.unit, spell_charge.quarry
    battle.spell_charge, had_moved, unit.move_used = spell_charge, unit.move_used, False
    if quarry is None or possible_charges(battle, unit, [quarry]):
        declare(battle, unit)
    has_tried = unit.move_used
    if unit.declared and unit.is_ready:
        charge(battle, unit, unit.declared)
    battle.spell_charge = unit.declared = None
    unit.move_used |= had_moved
    battle.remove_casualties()
    return has_tried


def _move_or_charge(battle: MagicState, use: Casting) -> None:
    unit, inches = use.targets[0], _inches(battle, use)
    if not _tries_to_charge(battle, SpellCharge(unit, inches, use.ability.must_hold, None)):
        MagicalMove(battle, unit, inches).play()
        battle.remove_casualties()


def _rush_at(battle: MagicState, use: Casting, goal: AlternatingUnit) -> None:
    unit, inches = use.targets[0], _inches(battle, use)
    spell_charge = SpellCharge(unit, inches, use.ability.must_hold, goal)
    if goal.side is unit.side or not _tries_to_charge(battle, spell_charge):
        limits = MoveLimits(inches, inches, nimble=battle.move_limits(unit).nimble)
        advance_unit(battle, unit, Advance((goal.shape.x, goal.shape.y)), limits, inches)
        battle.remove_casualties()


def _rush(battle: MagicState, use: Casting) -> None:
    """At the nearest enemy that it sees, or else the nearest of all."""
    unit = use.targets[0]
    goal = next(iter(enemies_in_sight(battle, unit)), None) or battle.nearest_enemy(unit)
    if goal and unit.is_ready:
        _rush_at(battle, use, goal)


def _hunt(battle: MagicState, use: Casting) -> None:
    unit = use.targets[0]
    goals = enemies_in_sight(battle, unit) + ([] if unit is use.user else [use.user])
    if goals:
        _rush_at(battle, use, battle.choose(use.side, HUNT, goals, unit=unit, use=use))


class _SteppingOut(AlternatingMove):
    """A character leaves his unit, and has no move of his own."""

    def play(self) -> None:
        pass


def step_out(battle: MagicState, unit: AlternatingUnit, member: BlockMember) -> AlternatingUnit:
    """The character on his own and out of any combat, or his unit if he has no room to leave it."""
    if len(unit.members) == 1:
        battle.disengage(unit)
        return unit
    if member is not unit.members[0]:
        _SteppingOut(battle, unit).leave(member)
        battle.keep_contact(unit)
    return battle.magic.home_of(member) or unit


def _fly(battle: MagicState, use: Casting) -> None:
    assert use.member
    unit = step_out(battle, use.targets[0], use.member)
    if len(unit.members) > 1:
        battle.emit("spell", "{} has no room to leave {}.", use.member.name, unit, unit=unit)
        return
    use = use.at(unit)
    give(battle, use)
    wings, unit.flying = battle.magic.in_play[-1], True
    _move_or_charge(battle, use)
    if wings in battle.magic.in_play:
        battle.magic.end(wings)
    if unit.present:
        battle.place(unit, unit.shape)


def _startle(battle: MagicState, use: Casting) -> None:
    unit = use.targets[0]
    if battle.passes_leadership(unit, "Leadership"):
        give(battle, use)
        return
    inches, way = _inches(battle, use), battle.towards_home(unit)
    pivot(battle, unit, way)
    path = battle.plan_path(unit, partial(straight, battle, unit, unit.shape, way, inf), inches)
    follow_path(battle, unit, path, inches, "move", '{} bolts {:.0f}".', path.inches)
    battle.remove_casualties()


MOVES: Handlers = {
    "move or charge": _move_or_charge,
    "rush": _rush,
    "hunt": _hunt,
    "fly": _fly,
    "startle": _startle,
}
