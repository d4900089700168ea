"""Spells that stay in play, on a unit or on the ground, and what they do when they recur."""

from __future__ import annotations

from collections.abc import Callable
from math import cos, inf, radians, sin

from warwright.dice.notation import D3, D6, TWO_D6, Dice
from warwright.games.arcana.battle.magic.harming import (
    armour,
    hurt,
    is_immune,
    raise_dead,
    resists,
)
from warwright.games.arcana.battle.magic.targets import Casting, under
from warwright.games.arcana.battle.moves import arrive
from warwright.games.arcana.battle.phases.melee import bleed, emit_loss, wounds_text
from warwright.games.arcana.battle.phases.missiles import shoot_at_charge
from warwright.games.arcana.battle.state import HAUNTED, ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaUnit, Charm
from warwright.games.arcana.combat import harm
from warwright.games.arcana.units.spells import Spell
from warwright.tabletop.geometry.measure import SLACK
from warwright.tabletop.geometry.shapes import circle, towards
from warwright.tabletop.table.charges import side_of
from warwright.tabletop.table.paths import straight
from warwright.tabletop.table.terrain import Kind, Piece

_PACE = {1: 0.75, 4: 0.5, 6: 0.0}
"""By a gust's D3s of hits: the share of its Move that a unit keeps."""
_DEEPEST = 10
_CLOCK = Dice((12,))
_FROZEN = Kind("frozen water", "ice")


def kind_of(spell: Spell) -> Kind:
    going = {"ice": "difficult", "chasm": "impassable"}.get(spell.terrain, "open")
    storms = spell.terrain == "storm"
    return Kind(spell.name, spell.terrain, going, storms, underlies=True, blinds=storms)


def enchant(battle: ArcanaBattle, cast: Casting) -> None:
    spell, unit = cast.spell, cast.target
    if unit and not unit.wounds:
        return
    charm = Charm(spell, cast.caster, cast.power, unit, cast.member)
    if not spell.lasts:
        more = battle.roller.throw("turns", Dice.parse(spell.turns)) if spell.turns else 0
        charm.until = battle.turn + more
    if "D" in spell.morale:
        charm.depth = battle.roller.throw("bonus", Dice.parse(spell.morale))
    battle.enchant(charm)
    battle.emit("spell", "{} takes hold.", cast.spell.name, unit=unit or cast.home)
    if unit and unit.files and battle.must_skirmish(unit):
        battle.scatter(unit)


def scatter(battle: ArcanaBattle, cast: Casting) -> None:
    assert cast.target
    battle.remove_casualties()
    if cast.target.present:
        battle.scatter(cast.target)


def lay(battle: ArcanaBattle, cast: Casting) -> Charm:
    assert cast.place
    spell = cast.spell
    piece = Piece(kind_of(spell), cast.place, cast.home.side.other if spell.size else None)
    battle.lay(piece)
    charm = Charm(spell, cast.caster, cast.power, piece=piece)
    battle.enchant(charm)
    battle.emit("terrain", "{} appears.", spell.name)
    return charm


def haunt(battle: ArcanaBattle, cast: Casting) -> None:
    assert cast.piece
    cast.piece.note = HAUNTED
    battle.enchant(Charm(cast.spell, cast.caster, cast.power, piece=cast.piece))
    battle.emit("terrain", "The {} is haunted.", cast.piece.kind.name)


def caught_in(battle: ArcanaBattle, water: Piece) -> list[ArcanaUnit]:
    deep = water.kind.going == "very difficult"
    return [h for h in under(battle, water.shape) if deep and not (h.flying or h.high)]


def freeze(battle: ArcanaBattle, cast: Casting) -> None:
    assert cast.piece
    caught = caught_in(battle, cast.piece)
    cast.piece.kind = _FROZEN
    battle.emit("terrain", "The water freezes.")
    for unit in caught:
        if not is_immune(unit, cast.spell):
            _hits(battle, Charm(cast.spell, cast.caster, cast.power), unit)


def _hits(battle: ArcanaBattle, charm: Charm, unit: ArcanaUnit, count: int = 1) -> None:
    member = charm.member or unit.exposed
    tree = battle.attack_cache.spell_hits(charm.spell, member.profile, not unit.files, count, True)
    hurt(battle, charm.spell, charm.caster, unit, member, tree)


def storm(battle: ArcanaBattle, cast: Casting) -> None:
    _rage(battle, lay(battle, cast))


def _rage(battle: ArcanaBattle, charm: Charm) -> None:
    assert charm.piece
    caught = under(battle, charm.piece.shape)
    if not caught:
        return
    gust = harm.GUSTS[battle.roller.throw("Blizzard", D6)]
    battle.emit("spell", "The {} rages.", charm.spell.name)
    for unit in caught:
        if not resists(battle, charm.spell, unit, None, charm.power):
            unit.pace = min(unit.pace, _PACE[gust])
            _hits(battle, charm, unit, gust)


def _drift(battle: ArcanaBattle, charm: Charm) -> None:
    piece = charm.piece
    assert piece
    angle = radians(30 * battle.roller.throw("o'clock", _CLOCK))
    inches = battle.roller.throw("inches", TWO_D6) * battle.forwards(charm.caster.side)
    piece.shape = piece.shape.moved(sin(angle) * inches, cos(angle) * inches)
    if not battle.on_table(circle(piece.shape.x, piece.shape.y, 0)):
        battle.end(charm)
        battle.emit("terrain", "The {} blows off the table.", charm.spell.name)
        return
    battle.lay(piece)
    battle.emit("terrain", 'The {} drifts {:.0f}".', charm.spell.name, abs(inches))
    _rage(battle, charm)


def pull(battle: ArcanaBattle, cast: Casting) -> None:
    battle.enchant(Charm(cast.spell, cast.caster, cast.power, cast.target, until=battle.turn + 1))
    battle.emit("spell", "{} takes hold.", cast.spell.name, unit=cast.target)


def _drag(battle: ArcanaBattle, charm: Charm) -> None:
    unit, home = charm.unit, battle.home_of(charm.caster)
    assert unit
    battle.end(charm)
    metal = armour(battle.attack_cache, unit.exposed)
    if not metal or home is None:
        return
    _hits(battle, charm, unit, metal)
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
    unit.ran = True
    battle.emit(
        "move", '{} is dragged {:.0f}".', unit, path.inches, unit=unit, allowance=inches + SLACK
    )
    battle.refresh(unit)
    if isinstance(path.met, ArcanaUnit) and path.met.wounds:
        # It is left as unmoved, which is what denies it a Ramming attack.
        shoot_at_charge(battle, path.met, unit, charging=False)
        if unit.wounds:
            arrive(battle, unit, path.met, side_of(path.met.shape, unit.shape))
        return
    unit.moved = True
    if isinstance(path.met, Piece):
        bleed(battle, unit, battle.roller.throw("wounds", Dice(D3.sides * 2)), charm.caster)
        emit_loss(battle, "spell", f"Being dashed against the {path.met.kind.name}", unit)


def _again(battle: ArcanaBattle, charm: Charm) -> None:
    if charm.unit and not is_immune(charm.unit, charm.spell):
        _hits(battle, charm, charm.unit)


def _deepen(battle: ArcanaBattle, charm: Charm) -> None:
    assert charm.unit
    charm.depth = min(charm.depth + 1, _DEEPEST)
    battle.refresh(charm.unit)
    battle.emit("spell", "{} deepens on {}.", charm.spell.name, charm.unit, unit=charm.unit)


def _raise(battle: ArcanaBattle, charm: Charm) -> None:
    unit = charm.unit
    assert unit
    troops = unit.members[0]
    if charm.member is None and troops.models * troops.each < troops.full:
        raised = raise_dead(battle, unit, battle.roller.throw("wounds", D3))
        battle.emit(
            "heal", "{}: {} regains {}.", charm.spell.name, unit, wounds_text(raised), unit=unit
        )


_RECURS: dict[str, Callable[[ArcanaBattle, Charm], None]] = {
    "hits": _again,
    "deepen": _deepen,
    "raise": _raise,
    "drift": _drift,
    "drag": _drag,
}


def recur(battle: ArcanaBattle, moment: str) -> None:
    due = [charm for charm in battle.charms if charm.spell.again == moment]
    for charm in due:
        if charm in battle.charms and (charm.unit is None or charm.unit.wounds):
            _RECURS[charm.spell.recurs](battle, charm)
    if due:
        battle.remove_casualties()
