"""The morale phase: regeneration, rallies, and tests."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from warwright.combat.situation import Facing, settles
from warwright.combat.state import State
from warwright.dice.rolls import repeat
from warwright.games.arcana.battle.contact import is_duelling
from warwright.games.arcana.battle.fighters import state_of
from warwright.games.arcana.battle.phases.melee import bleed, tell_loss, wounds_text
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Host, Troop
from warwright.games.arcana.combat.chances import RALLY_SHARE
from warwright.games.arcana.combat.morale import (
    BEST_TEST,
    FLEES,
    SHRUGS,
    SURE_PASS,
    Nerve,
    morale_test,
)
from warwright.games.arcana.combat.morale_phase import REGENERATE, regeneration_dice
from warwright.games.arcana.combat.strikes import REGENERATION_DICE
from warwright.tabletop.blocks.escape import avenues
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.footprints import refitted

_NEAR = 6
"""Enemies this close hinder a rally."""
_NEVER = 10**6
_FLIGHT = 0.9
"""The share of its worth that a unit is expected to lose by running."""


def morale_phase(battle: Battle) -> None:
    regenerate(battle)
    rally_and_test(battle)


def regenerate(battle: Battle) -> None:
    """Whoever does not rise now is taken off for good."""
    battle.refresh()
    for host in battle.bodies:
        if battle.may_rise(host):
            _regenerate(battle, host)
    battle.settle(for_good=True)


def rally_and_test(battle: Battle) -> None:
    battle.refresh()
    for host in battle.bodies:
        if host.fleeing and host.broke_in < battle.turn:
            _rally(battle, host)
    # Both sides test at once, each against the other as it stood.
    tests = [(host, needed(battle, host)) for host in battle.bodies if _must_test(battle, host)]
    for host, number in tests:
        take_test(battle, host, number)
    battle.settle(for_good=True)


def _regenerate(battle: Battle, host: Host) -> None:
    for member in host.members:
        slain, dice = member.slain, 0
        if member.began and member.form.has("regenerates"):
            dice = regeneration_dice(member.each, member.pooled, slain, member.excess)
            dice += sum(min(lost, REGENERATION_DICE) for lost in member.also_hurt)
            battle.notes.use("regen-overkill")
            if member.full > member.each:
                battle.notes.use("regen-pooled")
        room = (member.models + slain) * member.each - member.wounds
        if room and host.fed and member.form.has("feeds"):
            dice, host.fed = dice + host.fed, 0
        if dice:
            rolled = battle.roller.total(repeat(dice, REGENERATE)) - member.excess
            healed = battle.mend(member, rolled)
            healed += restore(battle, host, member, min(rolled, room) - healed)
            battle.tell("heal", "{} regenerates {}.", host, wounds_text(healed), unit=host)


def restore(battle: Battle, host: Host, member: Troop, wounds: int) -> int:
    """Give back wounds, as far as there is room on the table for the models that they raise."""
    before = member.wounds
    wounds = min(wounds, member.full - member.pooled)
    while wounds > 0:
        member.wounds = before + wounds
        fits = refitted(battle, host)
        member.wounds = before
        if fits:
            battle.heal(member, wounds)
            host.owners = fits[1]
            battle.place(host, fits[0])
            return wounds
        wounds -= 1
    return 0


def _nerve(
    battle: Battle, host: Host, enemies: Sequence[tuple[Host, Facing]], facing: Facing = "front"
) -> tuple[Nerve, State]:
    """Each enemy comes with the side of it that the unit is on."""
    duelling = any(foe in host.foes and is_duelling(host, foe) for foe, _ in enemies)
    stances = tuple(
        [foe.stance(at)._replace(checked=foe.checked and foe in host.foes) for foe, at in enemies]
    )
    ours = host.stance(facing, duelling=duelling)
    last = settles(*(form.regiment.kit for each in (ours, *stances) for form in each.forms))
    nerve = battle.armoury.nerve(ours, stances, min(max(1, host.rounds), last))
    wounds = [m.pooled for unit in (host, *(foe for foe, _ in enemies)) for m in unit.members]
    return nerve, state_of([nerve.unit, *nerve.enemies], wounds)


def _engaged(host: Host) -> list[tuple[Host, Facing]]:
    return [(foe, foe.foes[host]) for foe in host.foes if foe.wounds]


def needed(battle: Battle, host: Host) -> int:
    """What a unit needs on a test taken now, with all its bonuses and penalties."""
    nerve, state = _nerve(battle, host, _engaged(host))
    battle.notes.use(*["a5"] * (len(host.members) > 1))
    return int(nerve.number(state, host.lost))


def _must_test(battle: Battle, host: Host) -> bool:
    lost = host.lost
    if host.fleeing or not (lost or "always tests" in host.exposed.form.words):
        return False
    nerve, state = _nerve(battle, host, [])
    if nerve.trigger()(state, host.wounds + lost, lost):
        return True
    for foe, side in _engaged(host) if host.hurt_in_melee else ():
        if foe.files and (not host.files or host.foes[foe] != "front"):
            nerve, state = _nerve(battle, host, [(foe, side)], host.foes[foe])
            if nerve.trigger()(state, _NEVER, lost):
                return True
    return False


def on_dice(number: int) -> int:
    return min(max(number, SURE_PASS), BEST_TEST)


def take_test(battle: Battle, host: Host, number: int, why: str = "") -> None:
    failed_by = battle.roller.total(morale_test(number))
    sentence = "{} {} a morale test{}, needing {}."
    verb = "fails" if failed_by else "passes"
    battle.tell(
        "test", sentence, host, verb, why, on_dice(number), unit=host, needs=on_dice(number)
    )
    if not failed_by:
        return
    enemy = next((foe.exposed for foe in host.foes if foe.wounds), None)
    if not _stands(battle, host, failed_by):
        host.fleeing, host.broke_in, host.broken_by = True, battle.turn, enemy
        for member in host.standing:
            member.deeds.broke += member.cost > 0
        battle.tell("break", "{} breaks.", host, unit=host)
        battle.scatter(host, "to run")
    elif battle.notes.setting("fearless") != "free":
        bleed(battle, host, failed_by, enemy)
        tell_loss(battle, "stand", f"{host} stands firm, which", host)


def _stands(battle: Battle, host: Host, failed_by: int) -> bool:
    if host.has("frozen") or (host.foes and host.has("must stand")):
        return True
    if not avenues(battle, host):
        battle.notes.use("a18")
        battle.tell("stand", "{} is surrounded.", host, unit=host)
        return True
    if not host.has("may stand"):
        return False
    reaction = _nerve(battle, host, [])[0].on_failure(host.members.index(host.exposed))
    if reaction in (FLEES, SHRUGS):
        return reaction == SHRUGS

    def stand() -> float:
        return -battle.adviser.sketch(host).cost_of(min(failed_by, host.wounds))

    def flee() -> float:
        """Only worth it to save a unit from a melee that it would die in."""
        return -_FLIGHT * battle.judge.value(host) if host.foes and battle.turns_left else -inf

    return battle.choose(host.side, "stand or flee", stand=stand, flee=flee) == "stand"


def _rally(battle: Battle, host: Host) -> None:
    battle.notes.use("a35", "rally")
    if host.wounds * RALLY_SHARE < sum(member.full for member in host.members):
        battle.notes.use("a36")
        battle.tell("test", "{} is too weak to rally.", host, unit=host)
        return
    near: list[tuple[Host, Facing]] = [
        (enemy, its.arc_of(host.shape.x, host.shape.y) if isinstance(its, Box) else "front")
        for enemy in battle.own(host.side.other)
        if within(host.shape, its := enemy.shape, _NEAR)
    ]
    nerve, state = _nerve(battle, host, near)
    number = int(nerve.number(state, host.lost, rallying=True))
    test = morale_test(number, reroll=host.has("re-roll rally"))
    host.fleeing = bool(battle.roller.total(test))
    verb, shown = "fails to rally" if host.fleeing else "rallies", on_dice(number)
    battle.tell("rally", "{} {}, needing {}.", host, verb, shown, unit=host, needs=shown)
    if not host.fleeing:
        # Its wounds have counted against the rally, and force no second test.
        for member in host.members:
            member.began = member.wounds


def cover_retreat(battle: Battle, host: Host, fleeing: Host) -> None:
    battle.notes.use("a23")
    nerve, state = _nerve(battle, host, [])
    number = int(nerve.number(state, 0)) - fleeing.numbers
    take_test(battle, host, number, " as friends flee through it")
