"""Endless spells and invocations: summoning them, moving them, and what they do to those near."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from math import inf

from warwright.combat.state import Side
from warwright.dice.notation import D6, Dice
from warwright.games.aos3.battle.abilities.declarations import SigmarAbility
from warwright.games.aos3.battle.abilities.magic import ignores
from warwright.games.aos3.battle.attacks import DamageKind
from warwright.games.aos3.battle.healing import heal
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import EndlessSpell, SigmarUnit, SigmarUse
from warwright.games.aos3.battle.wounds import deal_ability_damage, inflict
from warwright.games.aos3.units.keywords import fits
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import gap, within
from warwright.tabletop.geometry.ranges import wholly_within
from warwright.tabletop.geometry.shapes import Bases, Shape, circle, towards
from warwright.tabletop.table.footprints import places_near
from warwright.tabletop.table.terrain import Kind, Piece

SEND_SPELL = Question("send spell", "Which enemy is {spell} sent towards?")
PLACE_SPELL = Question("place spell", "Where does {spell} go?", "routine")

_RADIUS, _ROOM = 1.0, 1.0
_PLACES_OFFERED = 8


def summonable(battle: SigmarBattle, wizard: SigmarUnit, kind: str) -> list[SigmarAbility]:
    """A wizard or a priest tries one of its kind in a phase, and controls one at a time."""
    side_state, spells = battle.side_states[wizard.side], battle.endless_spells
    if wizard.summoned or any(spell.use.user is wizard for spell in spells):
        return []
    taken = {*side_state.this_turn, *(spell.ability for spell in spells)}
    free = (spell for spell in side_state.army.endless_spells if spell not in taken)
    return [s for s in free if s.rule.kind == kind and _knows(wizard, s)]


def _knows(wizard: SigmarUnit, spell: SigmarAbility) -> bool:
    prepared, numbers = wizard.prepared, spell.rule.numbers
    if spell.declared:
        wanted = numbers.get("for", ())
        return not prepared.mustered.ally and all(fits(prepared.keywords, w) for w in wanted)
    return any(map(prepared.is_a, numbers["known_by"]))


def _pick_enemy(
    battle: SigmarBattle, use: SigmarUse, start: Shape, inches: float
) -> SigmarUnit | None:
    enemies = sorted(battle.own(use.side.other), key=lambda enemy: gap(start, enemy.shape))
    about = {"spell": use.ability, "start": start, "inches": inches}
    return battle.choose(use.side, SEND_SPELL, enemies, **about) if enemies else None


def _towards(start: Shape, enemy: SigmarUnit | None, inches: float) -> Bases:
    if enemy is None:
        return circle(start.x, start.y, _RADIUS)
    dx, dy, away = towards(start.x, start.y, *enemy.shape.nearest(start.x, start.y))
    inches = min(inches, max(0.0, away - _RADIUS - _ROOM - 0.1))
    return circle(start.x + dx * inches, start.y + dy * inches, _RADIUS)


def summon(battle: SigmarBattle, use: SigmarUse) -> None:
    spell, wizard = use.ability, use.user
    inches = spell.rule.numbers.get("set_up", inf)
    inches += wizard.profile.total("spell range") if spell.is_spell else 0
    enemy = _pick_enemy(battle, use, wizard.shape, inches)
    wish = _towards(wizard.shape, enemy, inches + wizard.shape.radius - _RADIUS - 0.01)
    places = list(islice(_places_near(battle, wizard, wish, inches), _PLACES_OFFERED))
    if not places:
        battle.emit("spell", "There is no room for {}.", spell.name, unit=wizard)
        return
    place = battle.choose(use.side, PLACE_SPELL, places, spell=spell)
    note = f"{spell.name} ({use.side.name})"
    piece = Piece(Kind(spell.name, "storm"), place, holder=use.side, note=note)
    hunts = spell.rule.numbers.get("prey")
    prey = enemy if enemy and hunts and enemy.prepared.is_a(hunts) else None
    battle.endless_spells.append(EndlessSpell(use, piece, prey))
    battle.notes.use("predatory-spells" if spell.is_spell else "invocations", "spells-take-no-room")
    if spell.declared:
        battle.notes.use("declared-endless-spells")
    battle.lay(piece)
    battle.emit("spell", "{} appears.", spell.name, unit=wizard, target=piece)


def _places_near(
    battle: SigmarBattle, wizard: SigmarUnit, wish: Bases, inches: float
) -> Iterator[Bases]:
    """Where a wizard may set up a spell, with the nearest to `wish` first."""
    taken = [unit.shape for unit in battle.units] + [s.piece.shape for s in battle.endless_spells]
    for place in places_near(wish, 12):
        assert isinstance(place, Bases)
        if not (battle.on_table(place) and wholly_within(place, wizard.shape, inches)):
            continue
        if not any(within(place, its, _ROOM) for its in taken) and battle.sees(wizard, place):
            yield place


def move_spells(battle: SigmarBattle, side: Side) -> None:
    """At the end of every hero phase a side moves its spells, which then act on those near."""
    for spell in [each for each in battle.endless_spells if each.use.side is side]:
        if spell in battle.endless_spells:
            _move(battle, spell)
            _act(battle, spell)


def _move(battle: SigmarBattle, spell: EndlessSpell) -> None:
    piece, dice = spell.piece, Dice.parse(spell.ability.rule.numbers["moves"])
    if not (dice.sides or dice.plus):
        return
    inches = battle.roller.throw("spell's move", dice) if dice.sides else dice.plus
    place = _towards(piece.shape, _pick_enemy(battle, spell.use, piece.shape, inches), inches)
    if battle.on_table(place):
        piece.shape = battle.choose(spell.use.side, PLACE_SPELL, (place, piece.shape), spell=spell)
        battle.lay(piece)
    battle.emit("move", "{} moves.", spell, unit=piece)


def _act(battle: SigmarBattle, spell: EndlessSpell) -> None:
    use, ability, wizard = spell.use, spell.ability, spell.use.user
    if ability.auras and ability.is_spell:
        near = battle.around(spell.piece.shape, use.side.other, ability.range)
        spell.ignored_by = tuple(unit for unit in near if ignores(battle, unit, use))
    rules = battle.profiles.using(wizard.prepared, ability.instant, wizard.profile.status)
    for unit in _in_range(battle, spell) if ability.instant.effects else ():
        is_hit = unit.present and (not ability.roll or battle.passes(ability.name, ability.roll))
        if not is_hit or (ability.is_spell and ignores(battle, unit, use)):
            continue
        for word in ability.instant.words:
            if unit.present:
                chosen = unit is spell.prey
                deal_ability_damage(battle, word, rules, wizard, unit, ability.name, chosen=chosen)


def _in_range(battle: SigmarBattle, spell: EndlessSpell) -> list[SigmarUnit]:
    near = (u for u in battle.units if within(u.shape, spell.piece.shape, spell.ability.range))
    side, reaches = spell.use.side, spell.ability.rule.numbers.get("reaches", "")
    spared = {"all enemies": side, "all friends": side.other}.get(reaches)
    return [u for u in near if u.side is not spared and u.prepared.is_suited_to(spell.ability)]


def feed(battle: SigmarBattle) -> None:
    """After a phase in which the living died near a spell that waits for that."""
    for spell in [each for each in battle.endless_spells if each.fed]:
        name, numbers, wizard = spell.ability.name, spell.ability.rule.numbers, spell.use.user
        roll = battle.roller.throw(name, D6)
        battle.emit("spell", "{} feeds on the slain.", name, unit=spell.piece)
        if roll in numbers["heals_on"]:
            heal(battle, wizard, 1, name)
        for unit in _in_range(battle, spell) if roll in numbers["wounds_on"] else ():
            if unit.present and not ignores(battle, unit, spell.use):
                inflict(battle, unit, [DamageKind.MORTAL], wizard, name)
        spell.fed = False
