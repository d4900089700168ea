"""The morale phase: regeneration, rallies, and tests."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from warwright.combat.situation import Facing
from warwright.combat.state import State
from warwright.dice.rolls import repeat
from warwright.games.arcana.battle.combatants import ArcanaSnapshot, fight_state
from warwright.games.arcana.battle.phases.melee import wounds_text
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.combat.morale import (
    BEST_TEST,
    FLEES,
    SURE_PASS,
    UNHARMED,
    ArcanaMorale,
    may_rally,
    morale_test,
)
from warwright.games.arcana.combat.morale_phase import (
    REGENERATE,
    note_regeneration,
    regeneration_dice,
)
from warwright.games.arcana.combat.strikes import REGENERATION_DICE
from warwright.tabletop.blocks.fleeing import escape_routes
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.footprints import refitted

STAND = Question("stand or flee", "Does {unit} stand, having failed by {failed_by}?")

_NEAR = 6
"""Enemies this close hinder a rally."""
_NEVER = 10**6
"""So many wounds that no loss comes to a quarter of them."""

_test = lru_cache(128)(morale_test)


def morale_phase(battle: ArcanaBattle) -> None:
    regenerate(battle)
    rally_and_test(battle)


def regenerate(battle: ArcanaBattle) -> None:
    """Whoever does not rise now is taken off for good."""
    battle.refresh()
    for unit in battle.units:
        if battle.may_rise(unit):
            _regenerate(battle, unit)
    battle.remove_casualties(for_good=True)


def rally_and_test(battle: ArcanaBattle) -> None:
    battle.refresh()
    for unit in battle.units:
        if unit.fleeing and unit.broke_in < battle.turn:
            _rally(battle, unit)
    # Both sides test at once, each against the other as it stood.
    tests = [
        (unit, morale_needed(battle, unit)) for unit in battle.units if _must_test(battle, unit)
    ]
    for unit, number in tests:
        take_test(battle, unit, number)
    if tests:
        battle.remove_casualties(for_good=True)


def _regenerate(battle: ArcanaBattle, unit: ArcanaUnit) -> None:
    for member in unit.members:
        slain, dice = member.slain, 0
        if member.began and member.profile.has("regenerates"):
            dice = regeneration_dice(member.wounds_each, member.pooled, slain, member.excess)
            dice += sum(min(lost, REGENERATION_DICE) for lost in member.also_hurt)
            note_regeneration(member.full_wounds // member.wounds_each, battle.notes)
        room = (member.models + slain) * member.wounds_each - member.wounds
        if room and unit.melee_wounds and member.profile.has("feeds"):
            dice, unit.melee_wounds = dice + unit.melee_wounds, 0
        if dice:
            rolled = battle.roller.total(repeat(dice, REGENERATE)) - member.excess
            healed = battle.heal_living(member, rolled)
            healed += restore(battle, unit, member, min(rolled, room) - healed)
            battle.emit("heal", "{} regenerates {}.", unit, wounds_text(healed), unit=unit)


def restore(battle: ArcanaBattle, unit: ArcanaUnit, member: ArcanaMember, wounds: int) -> int:
    """Give back wounds, as far as there is room on the table for the models that they raise."""
    before = member.wounds
    wounds = min(wounds, member.full_wounds - member.pooled)
    while wounds > 0:
        member.wounds = before + wounds
        fits = refitted(battle, unit)
        member.wounds = before
        if fits:
            battle.heal(member, wounds)
            unit.owners = fits[1]
            battle.place(unit, fits[0])
            return wounds
        wounds -= 1
    return 0


def _morale_rules(
    battle: ArcanaBattle,
    unit: ArcanaUnit,
    enemies: Sequence[tuple[ArcanaUnit, Facing]],
    facing: Facing = "front",
) -> tuple[ArcanaMorale, State]:
    """Each enemy comes with the side of it that the unit is on."""
    theirs = tuple([foe.snapshot(at, unit) for foe, at in enemies])
    ours = ArcanaSnapshot(unit.profiles, unit.files, facing)
    members = unit.members + [member for foe, _ in enemies for member in foe.members]
    last = max([member.profile.last_distinct_round for member in members])
    morale = battle.attack_cache.morale(ours, theirs, min(unit.rounds or 1, last))
    return morale, fight_state([morale.unit, *morale.enemies], [m.pooled for m in members])


def _engaged(unit: ArcanaUnit) -> list[tuple[ArcanaUnit, Facing]]:
    return [(foe, foe.foes[unit]) for foe in unit.foes if foe.wounds]


def morale_needed(
    battle: ArcanaBattle, unit: ArcanaUnit, member: ArcanaMember | None = None
) -> int:
    """What a unit, or one member of it, needs on a test taken now, with every modifier."""
    morale, state = _morale_rules(battle, unit, _engaged(unit))
    if len(unit.members) > 1:
        battle.notes.use("a5")
    index = unit.members.index(member) if member else None
    return int(morale.number(state, unit.lost, member=index))


def _must_test(battle: ArcanaBattle, unit: ArcanaUnit) -> bool:
    lost = unit.lost
    if unit.fleeing or not (lost or "always tests" in unit.exposed.profile.words):
        return False
    morale, state = _morale_rules(battle, unit, [])
    if morale.must_test(state, unit.wounds + lost, lost):
        return True
    for foe, side in _engaged(unit) if unit.hurt_in_melee else ():
        if foe.files and (not unit.files or unit.foes[foe] != "front"):
            morale, state = _morale_rules(battle, unit, [(foe, side)], unit.foes[foe])
            if morale.must_test(state, _NEVER, lost):
                return True
    return False


def on_dice(number: int) -> int:
    return min(max(number, SURE_PASS), BEST_TEST)


def roll_test(battle: ArcanaBattle, number: int, *, reroll: bool = False) -> tuple[int, int]:
    """By how much a morale test is failed, and what it needed on the dice."""
    return battle.roller.total(_test(number, reroll=reroll)), on_dice(number)


def take_test(battle: ArcanaBattle, unit: ArcanaUnit, number: int, why: str = "") -> None:
    failed_by, needs = roll_test(battle, number)
    verb, sentence = "fails" if failed_by else "passes", "{} {} a morale test{}, needing {}."
    battle.emit("test", sentence, unit, verb, why, needs, unit=unit, needs=needs)
    if not failed_by:
        return
    enemy = next((foe.exposed for foe in unit.foes if foe.wounds), None)
    if not _stands(battle, unit, failed_by):
        unit.fleeing, unit.broke_in, unit.broken_by = True, battle.turn, enemy
        for member in unit.standing:
            # A summoned unit shares the record of its wizard, who has not broken.
            if member in battle.listed_members:
                member.unit_stats.broke = 1
        battle.emit("break", "{} breaks.", unit, unit=unit)
        battle.scatter(unit, "to run")
    elif battle.notes.setting("fearless") != "free":
        battle.wound_unit(unit, failed_by, enemy)
        battle.emit_loss("stand", f"{unit} stands firm, which", unit)


def _stands(battle: ArcanaBattle, unit: ArcanaUnit, failed_by: int) -> bool:
    if unit.has("frozen") or (unit.foes and unit.has("must stand")):
        return True
    if not escape_routes(battle, unit):
        battle.notes.use("a18")
        battle.emit("stand", "{} is surrounded.", unit, unit=unit)
        return True
    if not unit.has("may stand"):
        return False
    reaction = _morale_rules(battle, unit, [])[0].on_failure(unit.members.index(unit.exposed))
    if reaction in (FLEES, UNHARMED):
        return reaction == UNHARMED
    about = {"unit": unit, "failed_by": failed_by}
    return battle.choose(unit.side, STAND, ("stand", "flee"), **about) == "stand"


def _rally(battle: ArcanaBattle, unit: ArcanaUnit) -> None:
    if not may_rally(unit.wounds, sum(member.full_wounds for member in unit.members), battle.notes):
        battle.emit("test", "{} is too weak to rally.", unit, unit=unit)
        return
    near: list[tuple[ArcanaUnit, Facing]] = [
        (enemy, its.arc_of(unit.shape.x, unit.shape.y) if isinstance(its, Box) else "front")
        for enemy in battle.own(unit.side.other)
        if within(unit.shape, its := enemy.shape, _NEAR)
    ]
    morale, state = _morale_rules(battle, unit, near)
    number = int(morale.number(state, unit.lost, rallying=True))
    failed_by, needs = roll_test(battle, number, reroll=unit.has("re-roll rally"))
    unit.fleeing = failed_by > 0
    verb = "fails to rally" if unit.fleeing else "rallies"
    battle.emit("rally", "{} {}, needing {}.", unit, verb, needs, unit=unit, needs=needs)
    if not unit.fleeing:
        # Its wounds have counted against the rally, and force no second test.
        for member in unit.members:
            member.began = member.wounds


def cover_retreat(battle: ArcanaBattle, unit: ArcanaUnit, fleeing: ArcanaUnit) -> None:
    battle.notes.use("a23")
    morale, state = _morale_rules(battle, unit, [])
    number = int(morale.number(state, 0)) - fleeing.numbers
    take_test(battle, unit, number, " as friends flee through it")
