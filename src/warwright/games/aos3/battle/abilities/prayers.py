"""The rolls to chant a prayer, and to banish an invocation."""

from __future__ import annotations

from warwright.dice.notation import D6
from warwright.games.aos3.battle.abilities.magic import DISPEL, REROLL_MAGIC, UNBINDER
from warwright.games.aos3.battle.attacks import DamageKind
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUse
from warwright.games.aos3.battle.wounds import inflict
from warwright.games.aos3.combat.chances import chanting_needs, note_rule

_BANISHING_RANGE = 48


def chant(battle: SigmarBattle, use: SigmarUse) -> bool:
    """Says whether the prayer is answered. Nobody can unbind it."""
    prayer, priest, target = use.ability, use.user, use.target
    battle.notes.use("prayers")
    note_rule(prayer.rule, battle.notes)
    profile = battle.profile(priest)
    bonus = profile.total("chant")
    needs, shown = chanting_needs(prayer.casting_value, bonus), battle.roller.throw("chanting", D6)
    if "re-roll chant" in profile.rules.words:
        about = {"unit": priest, "roll": shown, "needs": needs}
        answer = battle.choose(use.side, REROLL_MAGIC, ("keep", "re-roll"), **about)
        if answer == "re-roll" and profile.has("re-roll chant"):
            shown = battle.roller.throw("chanting, re-rolled", D6)
    priest.chanting_roll = roll = shown + bonus
    priest.natural_roll, answered = shown, shown >= needs
    on = f" on {target}" if target and target is not priest else ""
    outcome = "It is answered" if answered else "It is not answered"
    words = priest, priest.verb("chant"), prayer.name, on, roll, prayer.casting_value, outcome
    facts: dict[str, object] = {"unit": priest, "spell": prayer.id, "rule": prayer.id}
    facts |= {"target": target} if target else {}
    battle.emit("cast", "{} {} {}{}, rolling {} and needing {}. {}.", *words, **facts)
    priest.troops.unit_stats.spells += answered
    if shown == 1:
        inflict(battle, priest, [DamageKind.MORTAL], priest, "Divine wrath")
    return answered


def banish(battle: SigmarBattle) -> None:
    """In its own hero phase, one priest may try against each invocation in place of a prayer."""
    side = battle.active
    theirs = [each for each in battle.endless_spells if each.use.side is not side]
    for invocation in [each for each in theirs if each.ability.is_prayer]:
        shape, needs = invocation.piece.shape, invocation.ability.casting_value + 1
        able = [
            unit
            for unit in battle.around(shape, side, _BANISHING_RANGE)
            if unit.prepared.is_a("Priest") and not unit.prayed and battle.sees(unit, shape)
        ]
        priest = battle.choose(side, UNBINDER, able, spell=invocation) if able else None
        about = {"unit": priest, "spell": invocation}
        if not priest or battle.choose(side, DISPEL, ("dispel", "leave"), **about) == "leave":
            continue
        priest.prayed, banished = True, battle.passes("banishing", needs)
        words = priest, "banishes" if banished else "fails to banish", invocation, needs
        battle.emit("counter", "{} {} {}, needing {}.", *words, unit=priest, needs=needs)
        if banished:
            battle.banish(invocation)
