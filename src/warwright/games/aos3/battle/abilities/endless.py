"""Endless spells: summoning them, moving them, and what they do to those near."""

from __future__ import annotations

from functools import partial
from math import inf

from warwright.combat.state import Side
from warwright.dice.notation import D6, Dice
from warwright.games.aos3.battle.abilities.declarations import Power
from warwright.games.aos3.battle.abilities.moments import ignores
from warwright.games.aos3.battle.attacks import Blow
from warwright.games.aos3.battle.healing import heal
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit, Summoned, Use
from warwright.games.aos3.battle.wounds import blast, inflict
from warwright.tabletop.engine.old import Choice, Option
from warwright.tabletop.geometry.measure import gap, within
from warwright.tabletop.geometry.ranges import wholly_within
from warwright.tabletop.geometry.shapes import Bases, Shape, circle, towards
from warwright.tabletop.table.footprints import places_near
from warwright.tabletop.table.terrain import Kind, Piece

_RADIUS, _ROOM = 1.0, 1.0


def summonable(battle: SigmarBattle, wizard: SigmarUnit) -> list[Power]:
    side_state = battle.side_states[wizard.side]
    busy = any(spell.caster is wizard for spell in battle.summoned)
    if busy or not wizard.prepared.ossiarch or (wizard, "summoning") in side_state.this_phase:
        return []
    out = [spell.power for spell in battle.summoned]
    return [p for p in side_state.army.endless if p not in out and p not in side_state.this_turn]


def _quarry(
    battle: SigmarBattle, side: Side, power: Power, start: Shape, reach: float
) -> SigmarUnit | None:
    """The enemy that its controller sends it after."""
    enemies = sorted(battle.own(side.other), key=lambda enemy: gap(start, enemy.shape))
    worth = battle.evaluator.haunting
    options = [Option(e, partial(worth, power, e, gap(start, e.shape) - reach)) for e in enemies]
    return enemies[battle.ask(Choice(side, "haunt", options))] if options else None


def _towards(start: Shape, quarry: SigmarUnit | None, inches: float) -> Bases:
    if quarry is None:
        return circle(start.x, start.y, _RADIUS)
    dx, dy, away = towards(start.x, start.y, *quarry.shape.nearest(start.x, start.y))
    inches = min(inches, max(0.0, away - _RADIUS - _ROOM - 0.1))
    return circle(start.x + dx * inches, start.y + dy * inches, _RADIUS)


def summon(battle: SigmarBattle, use: Use) -> None:
    power, caster = use.power, use.user
    assert caster
    inches = power.rule.numbers.get("set_up", inf) + caster.profile.total("spell range")
    quarry = _quarry(battle, caster.side, power, caster.shape, inches)
    wish = _towards(caster.shape, quarry, inches + caster.shape.radius - _RADIUS - 0.01)
    taken = [unit.shape for unit in battle.units] + [s.piece.shape for s in battle.summoned]
    for place in places_near(wish, 12):
        assert isinstance(place, Bases)
        free = battle.on_table(place) and not any(within(place, its, _ROOM) for its in taken)
        if free and wholly_within(place, caster.shape, inches) and battle.sees(caster, place):
            piece = Piece(Kind(power.name, "storm"), place, holder=caster.side)
            piece.note = f"{power.name} ({caster.side.name})"
            hunts = power.rule.numbers.get("prey")
            prey = quarry if quarry and hunts and quarry.prepared.is_a(hunts) else None
            battle.summoned.append(Summoned(power, caster, piece, prey))
            battle.notes.use("predatory-spells", "spells-take-no-room")
            battle.lay(piece)
            battle.emit("spell", "{} appears.", power.name, unit=caster, target=piece)
            return
    battle.emit("spell", "There is no room for {}.", power.name, unit=caster)


def prowl(battle: SigmarBattle, side: Side) -> None:
    """At the end of every hero phase a side moves its spells, and those that bite do."""
    for spell in [each for each in battle.summoned if each.caster.side is side]:
        if spell not in battle.summoned:
            continue
        power, piece, dice = spell.power, spell.piece, Dice.parse(spell.power.rule.numbers["moves"])
        inches = battle.roller.throw("spell's move", dice) if dice.sides else dice.plus
        place = _towards(piece.shape, _quarry(battle, side, power, piece.shape, inches), inches)
        if battle.on_table(place):
            piece.shape = place
            battle.lay(piece)
        battle.emit("move", "{} moves.", power.name, unit=piece)
        if power.auras:
            near = battle.around(piece.shape, side.other, power.inches)
            spell.ignored_by = tuple(
                b for b in near if ignores(battle, b, Use(power, spell.caster))
            )
        own = battle.profiles.using(
            spell.caster.prepared, power.instant, spell.caster.profile.status
        )
        for unit in _haunted(battle, spell) if power.instant.effects else ():
            bitten = unit.present and (not power.roll or battle.passes(power.name, power.roll))
            if bitten and not ignores(battle, unit, Use(power, spell.caster)):
                word, chosen = power.instant.words[0], unit is spell.prey
                blast(battle, word, own, spell.caster, unit, power.name, chosen=chosen)


def _haunted(battle: SigmarBattle, spell: Summoned) -> list[SigmarUnit]:
    near = (b for b in battle.units if within(b.shape, spell.piece.shape, spell.power.inches))
    return [unit for unit in near if unit.prepared.suited(spell.power)]


def feed(battle: SigmarBattle) -> None:
    """After a phase in which the living died near a spell that waits for that."""
    for spell in [each for each in battle.summoned if each.fed]:
        numbers, spell.fed = spell.power.rule.numbers, False
        face = battle.roller.throw(spell.power.name, D6)
        battle.emit("spell", "{} feeds on the slain.", spell.power.name, unit=spell.piece)
        if face in numbers["heals_on"]:
            heal(battle, spell.caster, 1, spell.power.name)
        for unit in _haunted(battle, spell) if face in numbers["wounds_on"] else ():
            if unit.present and not ignores(battle, unit, Use(spell.power, spell.caster)):
                inflict(battle, unit, [Blow.MORTAL], spell.caster, spell.power.name)
        spell.fed = False
