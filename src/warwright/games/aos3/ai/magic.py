"""What casting, chanting, unbinding and dispelling are expected to gain, in points.

Each function takes one option of a question, and the keys of that question's `about`.
"""

from __future__ import annotations

from math import inf, pow

from warwright.combat.morale import chance_of_reaching
from warwright.dice.notation import D6, TWO_D6
from warwright.games.aos3.ai.abilities import POINT, worth, worth_on
from warwright.games.aos3.ai.estimates import Estimates, apart
from warwright.games.aos3.ai.lasting import endless_harm, endless_help
from warwright.games.aos3.battle.abilities.declarations import SigmarAbility
from warwright.games.aos3.battle.abilities.magic import casting_bonus
from warwright.games.aos3.battle.units import EndlessSpell, SigmarUnit, SigmarUse
from warwright.games.aos3.combat.chances import casting_needs, chanting_needs, unbinding_needs
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.tabletop.geometry.measure import gap, within
from warwright.tabletop.geometry.shapes import Shape

_PREY_WEIGHED = 3
"""An endless spell is summoned for what it would do to one of so many nearest enemies."""


def casting(estimates: Estimates, use: SigmarUse, unit: SigmarUnit) -> float:
    """A miscast costs a wound in every 18 attempts."""
    bonus = casting_bonus(estimates.battle, unit, use.ability, estimates.attack_cache.notes)
    chance = chance_of_reaching(TWO_D6, casting_needs(use.ability.casting_value, bonus))
    return chance * _once_cast(estimates, use) - estimates.per_wound(unit) / 18


def chanting(estimates: Estimates, use: SigmarUse, unit: SigmarUnit) -> float:
    """A natural 1 costs a wound."""
    bonus = unit.profile.rules.unrecorded.total("chant")
    chance = chance_of_reaching(D6, chanting_needs(use.ability.casting_value, bonus))
    return chance * _once_cast(estimates, use) - estimates.per_wound(unit) / 6


def _once_cast(estimates: Estimates, use: SigmarUse) -> float:
    spell, wizard = use.ability, use.user
    if not (spell.is_endless or spell.held):
        return worth(estimates, use)
    gaps = {enemy: apart(wizard, enemy) for enemy in estimates.battle.own(use.side.other)}
    if spell.is_endless:
        reach = spell.rule.numbers.get("set_up", inf) + 8
        nearest = sorted(gaps, key=gaps.__getitem__)[:_PREY_WEIGHED]
        harms = [_on_the_way(estimates, spell, each, gaps[each] - reach) for each in nearest]
        return 2 * (max(harms, default=0.0) + endless_help(estimates, spell, wizard))
    reach = spell.range + wizard.mean_move
    harms = [estimates.harm(enemy, 1) for enemy, away in gaps.items() if away <= reach]
    return max(harms, default=0.0) * (1.6 if wizard.foes else 0.8)


def _on_the_way(
    estimates: Estimates, spell: SigmarAbility, enemy: SigmarUnit, short: float
) -> float:
    """An endless spell that stops short of an enemy is worth less for each inch out of range."""
    return endless_harm(estimates, spell, enemy) * pow(0.9, max(0.0, short - spell.range))


def sending(
    estimates: Estimates, enemy: SigmarUnit, spell: SigmarAbility, start: Shape, inches: float
) -> float:
    return _on_the_way(estimates, spell, enemy, gap(start, enemy.shape) - inches)


def releasing(estimates: Estimates, use: SigmarUse, unit: SigmarUnit) -> float:
    """A held spell waits for the combat phase, in case the enemy comes close."""
    close = within(unit.shape, use.targets[0].shape, IN_COMBAT)
    is_late = estimates.battle.phase in ("combat", "battleshock")
    return worth(estimates, use) if close or is_late else 0.0


def ignoring(estimates: Estimates, _: SigmarUse, unit: SigmarUnit, spell: SigmarUse) -> float:
    if spell.ability.is_endless:
        return endless_harm(estimates, spell.ability, unit) / 2
    return worth_on(estimates, unit, spell) / 2


def unbinding(
    estimates: Estimates, answer: str, unit: SigmarUnit, use: SigmarUse, total: int
) -> float:
    if answer == "allow":
        return 1.0
    needs = unbinding_needs(total, unit.profile.rules.unrecorded.total("unbind"))
    return chance_of_reaching(TWO_D6, needs) * _once_cast(estimates, use)


def dispelling(estimates: Estimates, answer: str, unit: SigmarUnit, spell: EndlessSpell) -> float:
    if answer == "leave":
        return 0.0
    dice = TWO_D6 if spell.ability.is_spell else D6
    chance = chance_of_reaching(dice, unbinding_needs(spell.ability.casting_value, 0))
    own = estimates.battle.own(unit.side)
    return (
        chance * 2 * max(endless_harm(estimates, spell.ability, each) for each in own) - POINT / 2
    )


def rerolling(_: Estimates, answer: str, unit: SigmarUnit, roll: int, needs: int) -> bool:
    """A failure is re-rolled if it could succeed, unless the price would slay the wizard."""
    survives = unit.troops.wounds > unit.profile.rules.unrecorded.total("burns")
    return answer == "re-roll" and roll < needs <= 12 and survives
