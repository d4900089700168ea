"""The combat phase: what opens it, each unit's pile-in and attacks in turn, and what closes it."""

from __future__ import annotations

from functools import partial

from warwright.combat.state import Side
from warwright.games.aos3.battle.abilities.commands import offer
from warwright.games.aos3.battle.healing import heal
from warwright.games.aos3.battle.moves import take_off
from warwright.games.aos3.battle.state import COHERENCY, Battle
from warwright.games.aos3.battle.strikes import declare, strike
from warwright.games.aos3.battle.units import Band, Mark, Use
from warwright.games.aos3.battle.wounds import blast
from warwright.tabletop.engine.decisions import Choice, Option
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.ranges import gaps
from warwright.tabletop.skirmish.crowds import pressed

PILE_IN = 3


def combat_phase(battle: Battle) -> None:
    sides = battle.active, battle.active.other
    if not any(_must_fight(battle, band) for band in battle.bodies):
        return
    for side in sides:
        _open(battle, side)
    for lateness in (-1, 0, 1):
        passed, side = 0, battle.active
        while passed < len(sides) and not (battle.besieged and not battle.besieged.wounds):
            ready = [b for b in battle.own(side) if _is_due(battle, b, lateness)]
            passed = 0 if ready else passed + 1
            if ready:
                fight(battle, _next(battle, side, ready))
            side = side.other
    for side in sides:
        for band in battle.own(side):
            _close(battle, band)


def _must_fight(battle: Battle, band: Band) -> bool:
    return bool(band.foes) or band.charging or _at_the_nexus(battle, band)


def _at_the_nexus(battle: Battle, band: Band) -> bool:
    nexus = battle.besieged
    if nexus is None or nexus.side is band.side or band.foes:
        return False
    return within(band.shape, nexus.shape, PILE_IN) and bool(declare(band, [nexus], missile=False))


def _is_due(battle: Battle, band: Band, lateness: int) -> bool:
    if band.fought:
        return False
    own = band.form.has("strikes last") - band.form.has("strikes first")
    return own <= lateness and _must_fight(battle, band)


def _next(battle: Battle, side: Side, ready: list[Band]) -> Band:
    options = [Option(band, partial(battle.adviser.urgency, band)) for band in ready]
    return (
        ready[battle.players[side].choose(Choice(side, "fight", options))]
        if ready[1:]
        else ready[0]
    )


def _open(battle: Battle, side: Side) -> None:
    own, rage = battle.own(side), battle.figure("simmering-rage", "within")
    hurt = [band for band in own if band.suffered and "raging" in band.recruit.asks]
    for band in own:
        if "raging" in band.recruit.asks:
            band.raging = any(within(band.shape, other.shape, rage) for other in hurt)
        if not (band.foes or band.charging):
            continue
        form = battle.form(band)
        if band.recruit.aspects:
            _take_aspect(battle, band)
        if band.foes and battle.passes("bars", form.lowest("bars")):
            _bar(battle, band)
    offer(battle, side, "combat")


def _take_aspect(battle: Battle, band: Band) -> None:
    aspects = band.recruit.aspects
    worth = battle.adviser.worth
    options = [Option(each, partial(worth, Use(each, band, (band,)))) for each in aspects]
    aspect = aspects[battle.players[band.side].choose(Choice(band.side, "aspect", options))]
    battle.notes.use(aspect.rule.id)
    battle.mark(band, Mark(aspect, band.side, band))
    words = band, band.verb("take"), aspect.name
    battle.tell("ability", "{} {} the {}.", *words, unit=band, rule=aspect.rule.id)


def _bar(battle: Battle, band: Band) -> None:
    """The best armed of the models near him in the enemy that he fears most."""
    foe = max(band.foes, key=lambda foe: battle.adviser.threat(foe, band) / foe.troops.models)
    near = zip(foe.places, gaps(foe.bases, band.shape), strict=True)
    foe.barred = min(place for place, inches in near if inches <= PILE_IN + 1e-6), band
    battle.tell("ability", "A model of {} cannot attack {}.", foe, band, unit=band, target=foe)


def fight(battle: Battle, band: Band) -> None:
    band.fought = True
    _attack(battle, band, again=False)
    if band.present and band.foes:
        offer(battle, band.side, "fought", band, worth=partial(battle.adviser.encore, band))
        if "fights again" in battle.form(band).fighter.words:
            _attack(battle, band, again=True)


def _attack(battle: Battle, band: Band, *, again: bool) -> None:
    if band.foes or band.charging:
        _pile_in(battle, band)
    battle.form(band)
    targets = list(band.foes)
    if not targets and battle.besieged and battle.besieged.side is not band.side:
        battle.notes.use("tearing-down-the-nexus", "nexus-as-target")
        targets = [battle.besieged]
    if len(targets) > 1:
        options = [Option(foe, partial(battle.adviser.threat, band, foe)) for foe in targets]
        chosen = battle.players[band.side].choose(Choice(band.side, "target", options))
        targets.insert(0, targets.pop(chosen))
    declared = declare(band, targets, missile=False)
    if declared and not again:
        offer(battle, band.side, "fight", band, worth=battle.adviser.offence(band, declared, False))
    strike(battle, band, declared, missile=False, again=again)


def _pile_in(battle: Battle, band: Band) -> None:
    battle.form(band)
    take_off(band)
    inches = band.form.fighter.effects.highest("pile in") or PILE_IN
    foes = list(band.foes) or battle.around(band.shape, band.side.other, 2 * PILE_IN + inches)
    shortest = band.recruit.shortest
    if not foes or any(max(gaps(band.bases, foe.shape)) <= shortest for foe in foes):
        return
    place = pressed(battle, band, foes, inches, COHERENCY)
    if place is not band.shape:
        battle.notes.use("pile-in")
        battle.place(band, place)
        battle.tell(
            "close", "{} {} in.", band, band.verb("pile"), unit=band, allowance=float(inches)
        )


def _close(battle: Battle, band: Band) -> None:
    words = band.recruit.words
    for foe in list(band.foes) if "sear" in words else ():
        if foe.present and band.present:
            blast(battle, "sear", battle.form(band).fighter, band, foe, f"The aura of {band}")
    if band.slew and "feast" in words and band.present:
        for dice in battle.form(band).fighter.effects.each("feast"):
            heal(battle, band, battle.roller.throw("feast", dice), "Slaying a model")
