"""The points that each round and each hero phase bring, and the order of the hero phase."""

from __future__ import annotations

from warwright.combat.state import Side
from warwright.games.aos3.battle.abilities import endless, magic
from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.battleplans.tactics import name_tactic
from warwright.games.aos3.battle.state import SigmarBattle


def earn_points(battle: SigmarBattle, side: Side) -> None:
    """As a round starts, once it is known who goes first."""
    order, notes = 1 if side is battle.first else 2, battle.notes
    if not battle.side_states[side].army.ossiarch:
        battle.grant(side, order, "the turn order")
        return
    notes.use("relentless-discipline", "no-cp-for-ossiarchs")
    points = order
    for unit in battle.own(side):
        each_round = notes.book.rules["relentless-discipline"].numbers["each_round"]
        earned = [n for word, n in each_round.items() if unit.prepared.is_a(word)]
        points += sum(earned) * unit.prepared.ossiarch + unit.profile.total("income")
        if len(earned) > 1:
            notes.use("liege-counts-twice")
        if len(earned) > 2 and not unit.prepared.general and unit.profile.has("general"):
            notes.use("warmaster-is-general")
    battle.earn(side, points, "its heroes and the turn order")
    offer(battle, side, "round")


def hero_phase(battle: SigmarBattle) -> None:
    sides = battle.active, battle.active.other
    if not battle.besieged:
        name_tactic(battle)
    for side in sides:
        _muster(battle, side)
        offer(battle, side, "heroic", once=True)
        offer(battle, side, "either hero")
    for side in sides:
        magic.dispel(battle, side)
    for unit in battle.own(battle.active):
        if "savage" in unit.prepared.words:
            needs = battle.notes.effects(unit.profile.rules.kit, {"melee": 1, "rider": 1})
            if battle.passes("savagery", needs.lowest("savage") or 0):
                unit.gained += 1
                sentence = "{} gains 1 attack for the rest of the battle."
                battle.emit("ability", sentence, unit, unit=unit)
    offer(battle, battle.active, "hero")
    magic.cast_spells(battle)
    # A spell may have brought the points for another command.
    offer(battle, battle.active, "hero")
    for side in sides:
        endless.prowl(battle, side)
    magic.cast_again(battle)


def _muster(battle: SigmarBattle, side: Side) -> None:
    if battle.side_states[side].army.ossiarch:
        battle.notes.use("rdp-both-hero-phases")
        needs = battle.figure("relentless-discipline", "roll")
        units = [unit for unit in battle.own(side) if unit.prepared.ossiarch]
        sixes = sum([battle.passes("discipline", needs) for _ in units])
        battle.earn(side, sixes, "its units")
        if units and not sixes:
            battle.emit("power", "{} gains no discipline points for its units.", side.name)
    elif battle.generals(side):
        battle.grant(side, 1, "its general")
