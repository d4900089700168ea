"""Spells that stay in play, on a unit or on the ground, and what they do when they recur."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, inf, radians, sin

from warwright.dice.notation import D3, D6, TWO_D6, Dice
from warwright.games.arcana.battle.magic import chasms
from warwright.games.arcana.battle.magic.damage import armour, hurt, is_immune, raise_dead, resists
from warwright.games.arcana.battle.magic.targets import under
from warwright.games.arcana.battle.phases.melee import wounds_text
from warwright.games.arcana.battle.phases.missiles import shoot_at_charge
from warwright.games.arcana.battle.state import HAUNTED, ArcanaBattle
from warwright.games.arcana.battle.units import ActiveSpell, ArcanaUnit, Casting, LaidSpell
from warwright.games.arcana.combat import spell_dice
from warwright.games.arcana.units.spells import Spell
from warwright.tabletop.abilities.ability import ActiveAbility
from warwright.tabletop.blocks.movement import make_contact
from warwright.tabletop.geometry.measure import SLACK
from warwright.tabletop.geometry.shapes import Shape, circle, towards
from warwright.tabletop.table.charges import side_of
from warwright.tabletop.table.paths import straight
from warwright.tabletop.table.terrain import Kind, Piece

_PACE_IN_GUST = {1: 0.75, 4: 0.5, 6: 0.0}
"""The share of its Move that a unit keeps, by the number of D3s of hits in a Blizzard's gust."""
_MOST_STRENGTH = 10
_CLOCK = Dice((12,))
_FROZEN = Kind("frozen water", "ice")


def _terrain_kind(spell: Spell) -> Kind:
    going = {"ice": "difficult", "chasm": "impassable"}.get(spell.terrain, "open")
    storms = spell.terrain == "storm"
    return Kind(spell.name, spell.terrain, going, storms, underlies=True, blinds=storms)


def enchant(battle: ArcanaBattle, use: Casting) -> None:
    spell, unit = use.ability, use.target
    if unit and not unit.wounds:
        return
    active = ActiveAbility(use, unit, use.member)
    if spell.turns:
        active.last_turn = battle.turn + battle.roller.throw("turns", Dice.parse(spell.turns))
    if "D" in spell.morale:
        active.strength = battle.roller.throw("bonus", Dice.parse(spell.morale))
    battle.magic.put_in_play(active)
    battle.emit("spell", "{} takes hold.", use.ability.name, unit=unit or use.user)
    if unit and unit.files and battle.must_skirmish(unit):
        battle.scatter(unit)


def scatter(battle: ArcanaBattle, use: Casting) -> None:
    battle.remove_casualties()
    if use.targets[0].present:
        battle.scatter(use.targets[0])


def lay(battle: ArcanaBattle, use: Casting) -> ActiveSpell | None:
    spell = use.ability
    against = use.side.other if spell.area else None
    shapes: Sequence[Shape] = [use.place] if use.place else chasms.draw(battle, use)
    pieces = tuple(Piece(_terrain_kind(spell), shape, against) for shape in shapes)
    if not pieces:
        battle.emit("spell", "{} finds no room, and fails.", spell.name, unit=use.user)
        return None
    for piece in pieces:
        battle.lay(piece)
    active = LaidSpell(use, piece=pieces[0], pieces=pieces)
    battle.magic.put_in_play(active)
    battle.emit("terrain", "{} appears.", spell.name)
    return active


def haunt(battle: ArcanaBattle, use: Casting) -> None:
    assert use.piece
    use.piece.note = HAUNTED
    battle.magic.put_in_play(ActiveAbility(use, piece=use.piece))
    battle.emit("terrain", "The {} is haunted.", use.piece.kind.name)


def caught_in(battle: ArcanaBattle, water: Piece) -> list[ArcanaUnit]:
    deep = water.kind.going == "very difficult"
    return [unit for unit in under(battle, water.shape) if deep and not (unit.flying or unit.high)]


def freeze(battle: ArcanaBattle, use: Casting) -> None:
    assert use.piece
    caught = caught_in(battle, use.piece)
    use.piece.kind = _FROZEN
    battle.emit("terrain", "The water freezes.")
    for unit in caught:
        if not is_immune(unit, use.ability):
            _hits(battle, ActiveAbility(use), unit)


def _hits(battle: ArcanaBattle, active: ActiveSpell, unit: ArcanaUnit, count: int = 1) -> None:
    member = active.member or unit.exposed
    tree = battle.attack_cache.spell_hits(
        active.ability, member.profile, not unit.files, count, True
    )
    hurt(battle, active.use, unit, member, tree)


def storm(battle: ArcanaBattle, use: Casting) -> None:
    if active := lay(battle, use):
        _blow(battle, active)


def _blow(battle: ArcanaBattle, active: ActiveSpell) -> None:
    assert active.piece
    caught = under(battle, active.piece.shape)
    if not caught:
        return
    gust = spell_dice.GUSTS[battle.roller.throw("Blizzard", D6)]
    battle.emit("spell", "The {} rages.", active.ability.name)
    for unit in caught:
        if not resists(battle, active.use, unit):
            unit.move_share = min(unit.move_share, _PACE_IN_GUST[gust])
            _hits(battle, active, unit, gust)


def drift(battle: ArcanaBattle, active: ActiveSpell) -> None:
    piece = active.piece
    assert piece
    angle = radians(30 * battle.roller.throw("o'clock", _CLOCK))
    inches = battle.roller.throw("inches", TWO_D6) * battle.forwards(active.use.side)
    piece.shape = piece.shape.moved(sin(angle) * inches, cos(angle) * inches)
    if not battle.on_table(circle(piece.shape.x, piece.shape.y, 0)):
        battle.magic.end(active)
        battle.emit("terrain", "The {} blows off the table.", active.ability.name)
        return
    battle.lay(piece)
    battle.emit("terrain", 'The {} drifts {:.0f}".', active.ability.name, abs(inches))
    _blow(battle, active)


def pull(battle: ArcanaBattle, use: Casting) -> None:
    battle.magic.put_in_play(ActiveAbility(use, use.target, last_turn=battle.turn + 1))
    battle.emit("spell", "{} takes hold.", use.ability.name, unit=use.target)


def drag(battle: ArcanaBattle, active: ActiveSpell) -> None:
    unit, home = active.unit, battle.home_of(active.use.caster)
    assert unit
    battle.magic.end(active)
    metal = armour(battle.attack_cache, unit.exposed)
    if not metal or home is None:
        return
    _hits(battle, active, unit, metal)
    battle.remove_casualties()
    battle.scatter(unit)
    if not unit.wounds or unit.foes:
        return
    inches = battle.roller.throw("inches", Dice(D3.sides * metal))
    way = towards(unit.shape.x, unit.shape.y, home.shape.x, home.shape.y)[:2]
    friends = battle.own(unit.side)
    unit.flying = unit.high = False
    path = straight(battle, unit, unit.shape, way, inches, inf, through=friends, touching=True)
    battle.place(unit, path.shape)
    unit.move_used = True
    battle.emit(
        "move", '{} is dragged {:.0f}".', unit, path.inches, unit=unit, allowance=inches + SLACK
    )
    battle.refresh(unit)
    if isinstance(path.met, ArcanaUnit) and path.met.wounds:
        # It is left as unmoved, which is what denies it a Ramming attack.
        shoot_at_charge(battle, path.met, unit, charging=False)
        if unit.wounds:
            make_contact(battle, unit, path.met, side_of(path.met.shape, unit.shape))
        return
    unit.moved = True
    if isinstance(path.met, Piece):
        battle.wound_unit(
            unit, battle.roller.throw("wounds", Dice(D3.sides * 2)), active.use.caster
        )
        battle.emit_loss("spell", f"Being dashed against the {path.met.kind.name}", unit)


def hit_again(battle: ArcanaBattle, active: ActiveSpell) -> None:
    if active.unit and not is_immune(active.unit, active.ability):
        _hits(battle, active, active.unit)


def deepen(battle: ArcanaBattle, active: ActiveSpell) -> None:
    assert active.unit
    active.strength = min(active.strength + 1, _MOST_STRENGTH)
    battle.refresh(active.unit)
    battle.emit("spell", "{} deepens on {}.", active.ability.name, active.unit, unit=active.unit)


def resurrect(battle: ArcanaBattle, active: ActiveSpell) -> None:
    unit = active.unit
    assert unit
    troops = unit.members[0]
    if active.member is None and troops.models * troops.wounds_each < troops.full_wounds:
        raised = raise_dead(battle, unit, battle.roller.throw("wounds", D3))
        battle.emit(
            "heal", "{}: {} regains {}.", active.ability.name, unit, wounds_text(raised), unit=unit
        )
