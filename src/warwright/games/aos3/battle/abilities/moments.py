"""The moments at which abilities may be used, and offering a side those that it has."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from warwright.combat.state import Side
from warwright.games.aos3.battle.abilities.commands import FREE_COMMANDS
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse, use_of
from warwright.games.aos3.units.abilities import EACH_TIME, PHASES
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import within

MOMENTS = {
    when: Question(f"ability at {when}", f"Which ability do you use {phrase}?", "spend")
    for when, phrase in {
        "set-up": "after deployment",
        "round": "as the round starts",
        "round's end": "as the round ends",
        "phase": "as the phase starts",
        "heroic": "as your heroic action",
        "either hero": "as the hero phase starts",
        "hero": "in your hero phase",
        "spell": "as an enemy spell affects {unit}",
        "move": "before {unit} moves",
        "moved": "now that {unit} has moved",
        "run": "as {unit} runs",
        "retreat": "so that {unit} can retreat and charge",
        "enemy moves": "on {unit}, now that {cause} has moved",
        "shoot": "before {unit} shoots",
        "shot": "now that {unit} has shot",
        "arrived": "now that {unit} is set up",
        "charges": "as your charge phase starts",
        "charge roll": "as {unit} falls short of {target}",
        "impact": "now that {unit} has charged",
        "charged": "on {unit}, now that {cause} has charged",
        "enemy charged": "on behalf of {unit}, now that {cause} has charged",
        "enemy moved": "on behalf of {unit}, now that {cause} has moved",
        "cast": "now that {unit} has cast a spell",
        "unbound": "now that {unit} has unbound a spell of {cause}",
        "rampage": "as the rampage of {unit}",
        "enemy charges": "as the enemy's charge phase ends",
        "combat": "as the combat phase starts",
        "fight": "before {unit} attacks",
        "targeted": "as {attacker} attacks {unit}",
        "fought": "now that {unit} has fought",
        "slain": "as {unit} is slain",
        "battleshock": "as the battleshock phase starts",
        "failed test": "as {unit} fails its battleshock test",
        **{
            f"{edge} of {whose} {phase}": f"at the {edge} of {words} {phase} phase"
            for edge in ("start", "end")
            for whose, words in (("your", "your"), ("enemy", "the enemy's"))
            for phase in PHASES
        },
    }.items()
}
"""The question that is asked at each moment that an ability's `when` may name."""
_AFTER = ("moved", "impact", "fought", "slain", "shot", "arrived", "enemy charged", *EACH_TIME)
_UNPAID = (*FREE_COMMANDS, "same command")


def offer(
    battle: SigmarBattle,
    side: Side,
    when: str,
    unit: SigmarUnit | None = None,
    *,
    once: bool = False,
    about: dict[str, Any] | None = None,
) -> bool:
    """Let a side use abilities until it wants no more. Says whether it used any.

    With `once` it uses only one, besides the declared abilities that cost it nothing.
    With a `unit`, only abilities of that unit or on it are offered. If `about` has a `cause`, that
    is the enemy whom they would answer, and it must be in their range.
    """
    if when not in battle.side_states[side].army.moments:
        return False
    about, used, spent = about or {}, False, False
    if unit and when in EACH_TIME:
        for ability in unit.prepared.abilities_at.get(when, ()):
            if ability.is_free:
                battle.abilities.used_this_phase.discard(
                    battle.abilities.limit(use_of(ability, unit))
                )
    while unit is None or unit.present:
        uses: list[SigmarUse] = []
        for use in _unaimed_uses(battle, side, when, unit):
            if use.ability.is_free or not spent:
                uses += battle.abilities.legal_uses(use)
        if not uses:
            break
        if unit and (cause := about.get("cause")):
            uses = [use for use in uses if within(unit.shape, cause.shape, use.ability.range)]
        if when in ("enemy charged", "enemy moved", "unbound"):
            uses = list(_against(about["cause"], uses))
        if when == "fought" and unit and not unit.foes:
            uses = [use for use in uses if "fights again" not in use.ability.lasting.words]
        if when == "charge roll" and unit and unit.profile.has("re-roll charge"):
            uses = [use for use in uses if "re-roll charge" not in use.ability.lasting.words]
        if forced := [use for use in uses if "compulsory" in use.ability.rule.numbers]:
            battle.abilities.use(forced[0])
            continue
        if not (taken := battle.abilities.offer(side, MOMENTS[when], uses, unit=unit, **about)):
            break
        used, spent = True, spent or (once and not taken.ability.is_free)
    return used


def _against(cause: SigmarUnit, uses: list[SigmarUse]) -> Iterator[SigmarUse]:
    """What answers an enemy can strike no other."""
    for use in uses:
        if use.ability.target != "enemy":
            yield use
        elif cause in use.targets:
            yield use._replace(targets=(cause,))


def offer_at_edge(battle: SigmarBattle, edge: str) -> None:
    """The abilities of the "start" or "end" of this phase, the active side's first."""
    offer(battle, battle.active, f"{edge} of your {battle.phase}")
    offer(battle, battle.active.other, f"{edge} of enemy {battle.phase}")


def _can_pay(battle: SigmarBattle, side: Side) -> bool:
    """Whether a side may have anything to issue a command with."""
    state = battle.side_states[side]
    if state.points or state.free_commands or state.has_own_point:
        return True
    return not battle.profiles.words.isdisjoint(_UNPAID)


def _unaimed_uses(
    battle: SigmarBattle, side: Side, when: str, unit: SigmarUnit | None
) -> Iterator[SigmarUse]:
    """The army's abilities first, and then those of its units and its terrain."""
    state, can_pay = battle.side_states[side], _can_pay(battle, side)
    users = [unit] if unit else battle.own(side)
    for ability in state.army.abilities_at.get(when, ()):
        if ability.target == "army":
            # Every use has a user, so the first unit of the list stands for the army.
            yield use_of(ability, state.units[0])
        elif can_pay or not ability.is_command:
            for user in users:
                if user.prepared.may_use(ability):
                    yield use_of(ability, user)
    if when not in state.army.unit_moments:
        return
    if not (unit and when == "slain"):
        users = battle.own(side)
        if state.terrain and not state.terrain_smashed:
            users.append(state.terrain)
    for user in users:
        for ability in user.prepared.abilities_at.get(when, ()):
            if (ability.is_command and not can_pay) or "arrives" in ability.does:
                continue
            # Once a unit has acted, a declared ability is its own answer, on whomever it may pick.
            is_its_answer = ability.declared and (when in _AFTER or ability.target != "friend")
            if unit and is_its_answer:
                if user is unit:
                    yield use_of(ability, user)
            elif unit is None or ability.target not in ("self", "friend"):
                yield use_of(ability, user)
            elif ability.target == "friend" or user is unit:
                yield use_of(ability, user, unit)
    for user in battle.reserves if unit is None else ():
        for ability in user.prepared.abilities_at.get(when, ()) if user.side is side else ():
            if "arrives" in ability.does:
                yield use_of(ability, user)
