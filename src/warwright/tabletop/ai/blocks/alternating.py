"""What an army's plan is told of a game of alternating turns."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import sqrt
from typing import ClassVar

from warwright.combat.morale import chance_of_reaching
from warwright.combat.state import Side
from warwright.dice.notation import Dice
from warwright.tabletop.ai.blocks.appraisal import Appraiser, UnitAppraisal
from warwright.tabletop.ai.blocks.choices import VALUATIONS
from warwright.tabletop.ai.blocks.forecasts import Forecaster
from warwright.tabletop.ai.blocks.scripts import BlockScriptWriter
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.ai.figures import ALL_ROUND, RALLIES, Goal, Matchup, Outline
from warwright.tabletop.ai.routes import FAR_SHOOTER
from warwright.tabletop.blocks.alternating.charging import (
    possible_charges,
)
from warwright.tabletop.blocks.alternating.state import COMMAND_RANGE, AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import PossibleCharge
from warwright.tabletop.engine.orders import Charge
from warwright.tabletop.geometry.measure import SLACK
from warwright.tabletop.table.units import AnyUnit

_LED, _DRIVEN = 0.02, 0.12
"""The share of its value that a unit gains near its general, and one that marches only there."""
_ESCORTED = 0.2
"""The share of his value that a character gains by being beside a unit that he could join."""
_LEAST_HOST, _SLOWEST_HOST, _FASTEST_HOST = 3, 0.45, 1.3
"""The fewest models of a unit that a character joins, and the bounds of its pace against his."""
_UNSUITED = 0.25
"""The share of its worth that a host keeps if it shoots and he fights, or the other way round."""
_SETTLED = 0.7
"""How far the victory points of the last turn foretell those of the end."""
_ROUNDING = 0.5
"""A rolled charge reaches if it equals the distance, so it is as likely as not a little past."""


class AlternatingEvaluator(Appraiser):
    valuations: ClassVar[Valuations] = VALUATIONS
    script_writer = BlockScriptWriter
    shunned: tuple[str, ...] = ("forest",)
    declares_charges = True
    winning_lead = 0.0
    """The lead in victory points that wins, as a share of the size of the armies."""

    def __init__(self, battle: AlternatingBattle, forecasts: Forecaster) -> None:
        super().__init__(battle, forecasts)
        self._leads: dict[tuple[Side, int], float] = {}

    def fighters(self, side: Side) -> list[AlternatingUnit]:
        return [unit for unit in self.battle.own(side) if not unit.hazard]

    def may_move(self, unit: AlternatingUnit) -> bool:
        return unit.may_move() and not self.battle.is_emplaced(unit)

    def outline(self, unit: AlternatingUnit) -> Outline:
        battle, known = self.battle, self.appraise(unit)
        limits, dice = battle.move_limits(unit), battle.charge_range(unit).dice
        is_emplaced = battle.is_emplaced(unit)
        return Outline(
            summary=known,
            value=known.value,
            move=min(limits.shooting, limits.march),
            march=0.0 if is_emplaced else limits.march,
            charge=0.0 if is_emplaced else known.speed + _ROUNDING * bool(dice.sides),
            spread=_spread(dice),
            reach=self.missile_reach(unit),
            arc=ALL_ROUND if battle.sees_all_round(unit) else 1.0,
            wheeling=float(not battle.wheels_freely(unit)),
            pivot=limits.march if limits.nimble else limits.move * limits.pivots,
            sees_over=unit.is_in("hill"),
        )

    def matchup(self, ours: UnitAppraisal, theirs: UnitAppraisal) -> Matchup:
        melees = self.forecaster.charges(ours.coarse, theirs.coarse)
        if ours.firepower is None:
            return melees
        return Matchup(*melees[:4], *self.forecaster.volleys(ours.firepower, theirs.coarse))

    def foresee(self, unit: AlternatingUnit, charge: PossibleCharge) -> tuple[float, float] | None:
        """What a charge that is open now would add to the points destroyed, and to those lost.

        A game that looks closer than a `matchup` does answers this. It is for one that arrives.
        """
        return None

    def possible_charges(self, unit: AlternatingUnit) -> list[PossibleCharge]:
        ways = possible_charges(self.battle, unit, self.battle.own(unit.side.other))
        return [
            PossibleCharge(Charge(enemy), approach.facing, needs, approach.path.shape)
            for enemy, (approach, needs) in ways.items()
        ]

    def chance_to_arrive(self, unit: AlternatingUnit, charge: PossibleCharge) -> float:
        dice, _, rerolls = self.battle.charge_range(unit)
        fails = 1 - chance_of_reaching(dice, charge.needs - SLACK)
        return 1 - fails ** (1 + rerolls)

    def chance_of_reply(self, side: Side) -> float:
        battle = self.battle
        return float(battle.turn < battle.scenario.turns or side is battle.first)

    def host_worth(self, character: AlternatingUnit, host: AlternatingUnit) -> float:
        """A fighter wants a dear unit that keeps his pace, and a wizard one that stays back."""
        battle, troops = self.battle, host.members[0]
        if troops.character or host.models < _LEAST_HOST or battle.is_emplaced(host):
            return 0.0
        ours, theirs = self.appraise(character), self.appraise(host)
        pace = theirs.speed / max(1.0, ours.speed)
        if host.fleeing or not _SLOWEST_HOST < pace < _FASTEST_HOST:
            return 0.0
        if character.flying != host.flying or not battle.may_join(character, host):
            return 0.0
        is_safe, wants_safety = bool(theirs.max_range), self.reach(character) > FAR_SHOOTER
        suits = 1.0 if is_safe == wants_safety else _UNSUITED
        worth = troops.cost * troops.models * min(pace, 1 / pace) ** 2
        return suits * worth / len(host.members) ** 2

    def goals(self, side: Side) -> Sequence[Goal]:
        """Troops gain from being near their general, and a lone character from finding a unit."""
        own, goals = [unit for unit in self.fighters(side) if not unit.fleeing], []
        ahead, general = self.battle.forwards(side), self.battle.general(side)
        for unit in own:
            here = unit.shape
            if general and general[1] is unit:
                points: dict[AnyUnit, float] = {
                    each: self.led_share(each) * self.value(each) for each in own
                }
                y = here.y + (0.0 if unit.foes else ahead * self.speed(unit) / 3)
                inches = COMMAND_RANGE + here.radius / 2
                goal = Goal(here.x, y, inches, points | {unit: 0.0}, 0.6, False, by_edge=True)
                goals.append(goal)
            if unit.members[0].character and unit.models == 1 and unit.may_move():
                host = self.best_host(unit, own)
                if host:
                    its, points = host.shape, {unit: _ESCORTED * self.value(unit)}
                    goals.append(Goal(its.x, its.y, its.radius + 2, points, 0.8, needs_one=False))
        return goals

    def led_share(self, unit: AlternatingUnit) -> float:
        """The share of its value that a unit gains by being near its general."""
        return _DRIVEN if "driven" in unit.members[0].profile.words else _LED

    def lead(self, side: Side) -> float:
        key = side, self.battle.phases_begun
        if key not in self._leads:
            self._leads[key] = self._lead(side)
        return self._leads[key]

    def score(self, side: Side) -> float:
        """Victory points, and until the end also the wounds that may yet lead to more."""
        battle = self.battle
        points = battle.victory_points(side) - battle.victory_points(side.other)
        counts = 1.0 if battle.result else (battle.turn / battle.scenario.turns) ** 2 * _SETTLED
        return counts * points + (1 - counts) * self._troops_ahead(side)

    def _troops_ahead(self, side: Side) -> float:
        left = dict.fromkeys(Side, 0.0)
        for unit in self.battle.units + self.battle.reserves:
            worth = sum([m.wounds * self.worth(m) / m.wounds_each for m in unit.members])
            left[unit.side] += 0.0 if unit.hazard else worth * (RALLIES if unit.fleeing else 1)
        for member in self.battle.listed_members:
            left[member.side] -= member.full_wounds * self.worth(member) / member.wounds_each
        return left[side] - left[side.other]

    def _lead(self, side: Side) -> float:
        points = self.battle.victory_points
        winning = max(1.0, self.winning_lead * self.battle.prepared.size)
        return (points(side) - points(side.other)) / winning


@cache
def _spread(dice: Dice) -> float:
    """That of the straight ramp which has the same variance as the dice."""
    variance = sum([chance * (total - dice.mean) ** 2 for total, chance in dice.chances.items()])
    return sqrt(3 * variance)
