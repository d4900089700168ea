"""The roll that an ability makes to work, and what a high casting roll adds to it."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from warwright.dice.notation import D6, Dice
from warwright.games.aos3.battle.abilities.declarations import (
    GrantedEffects,
    SigmarAbility,
    without_facts,
)
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.surroundings import status_of
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse
from warwright.games.aos3.combat.battleshock import bravery_of
from warwright.games.aos3.combat.context import keyword_facts
from warwright.games.aos3.units.rolls import OF_A_CAST, StatRoll


def facts_of_user(battle: SigmarBattle, user: SigmarUnit, asked: list[str]) -> dict[str, int]:
    facts = status_of(battle, user, asked).facts() | {"suffered": user.suffered}
    return facts | user.prepared.facts


def roll_needed(battle: SigmarBattle, use: SigmarUse, target: SigmarUnit | None) -> int:
    """The ability's `roll`, less its bonuses. At 7 it cannot work."""
    bonus = roll_bonus(battle, use, target)
    return min(7, max(1, use.ability.roll - bonus)) if bonus else use.ability.roll


def roll_bonus(battle: SigmarBattle, use: SigmarUse, target: SigmarUnit | None) -> int:
    user, bonuses = use.user, use.ability.rule.numbers.get("roll_bonuses")
    if not bonuses:
        return 0
    asked = [condition.fact for condition, _ in bonuses]
    facts = facts_of_user(battle, user, asked) | keyword_facts("as", user.prepared.mustered, asked)
    ours = user.troops.models
    facts |= {"models": ours, "hurt": user.suffered > 0}
    if target:
        theirs = target.troops.models
        facts |= keyword_facts("against", target.prepared.mustered, asked)
        facts |= {"target models": theirs, "target hurt": target.suffered > 0}
        facts |= {"outnumbering": ours > theirs, "outnumbered": ours < theirs}
        facts |= dict.fromkeys(battle.as_other(target, user, asked), 1)
    return sum(more for condition, more in bonuses if condition.holds(facts))


def works(battle: SigmarBattle, use: SigmarUse) -> bool:
    """Make the roll that some abilities need for each target."""
    ability = use.ability
    if test := ability.rule.numbers.get("test"):
        needs = needed_against(battle, test, use.targets[0])
        return _rolls_for(battle, ability.name, test.dice, needs)
    if not ability.roll:
        return True
    needs = roll_needed(battle, use, use.target) + battle.battleplan.roll_penalty(use.user)
    return _rolls_for(battle, ability.name, D6, needs)


def _rolls_for(battle: SigmarBattle, name: str, dice: Dice, needs: int) -> bool:
    passed = battle.roller.throw(name, dice) >= needs
    outcome = "works" if passed else "fails"
    battle.emit("roll", "{} {}, needing {}+.", name, outcome, needs, needs=needs)
    return passed


def needed_against(battle: SigmarBattle, test: StatRoll, target: SigmarUnit) -> int:
    """What the dice must reach, for an ability that is rolled against its target's stats."""
    mustered = target.prepared.mustered

    def bravery() -> int:
        effects = battle.profile(target, for_bravery=True).rules.effects
        return bravery_of(mustered, effects, battle.notes)

    return test.needs(mustered.wounds, mustered.warscroll.save[0], bravery)


def cast_facts(user: SigmarUnit) -> dict[str, int]:
    return {"chanting roll": user.chanting_roll, "natural roll": user.natural_roll}


def as_cast(use: SigmarUse) -> SigmarUse:
    """A spell or prayer with only the effects that its roll has earned."""
    ability = use.ability
    effects = (*ability.instant.effects, *ability.lasting.effects)
    if not (ability.for_user or any(c.fact in OF_A_CAST for e in effects for c in e.when)):
        return use
    return use._replace(ability=_settled(ability, tuple(cast_facts(use.user).items())))


def as_rolled(battle: SigmarBattle, use: SigmarUse) -> SigmarUse:
    """A use on one target with only the effects that its die has earned, if they share one."""
    if "one_roll" not in use.ability.rule.numbers:
        return use
    shown = battle.roller.throw(use.ability.name, D6)
    battle.emit("roll", "{} rolls {}.", use.ability.name, shown)
    return on_face(battle, use, shown)


def on_face(battle: SigmarBattle, use: SigmarUse, shown: int) -> SigmarUse:
    score = shown + roll_bonus(battle, use, use.target) - battle.battleplan.roll_penalty(use.user)
    return use._replace(ability=_settled(use.ability, (("die", max(1, score)),)))


@lru_cache(maxsize=1024)
def _settled(ability: SigmarAbility, rolls: tuple[tuple[str, int], ...]) -> SigmarAbility:
    facts = dict(rolls)

    def earned(granted: GrantedEffects) -> GrantedEffects:
        kept = (
            without_facts(effect, facts)
            for effect in granted.effects
            if all(c.holds(facts) for c in effect.when if c.fact in facts)
        )
        return replace(granted, effects=tuple(kept))

    instant, lasting = earned(ability.instant), earned(ability.lasting)
    does = (*["remain"] * bool(lasting.effects or ability.auras), *instant.words)
    own = ability.for_user and _settled(ability.for_user, rolls)
    return replace(ability, instant=instant, lasting=lasting, does=does, for_user=own)
