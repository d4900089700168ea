"""What the odds tell a player of a game of alternating turns, in points."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from math import inf, sqrt
from typing import ClassVar

from warwright.combat.morale import chance_of_reaching
from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.core.rules.notes import Notes
from warwright.dice.notation import Dice
from warwright.tabletop.ai.blocks.appraisal import UnitAppraisal
from warwright.tabletop.ai.blocks.choices import VALUATIONS
from warwright.tabletop.ai.blocks.forecasts import Forecaster, Losses, MeleeTerms, Shots, rounded
from warwright.tabletop.ai.blocks.melee_tables import MeleeTables
from warwright.tabletop.ai.blocks.scripts import BlockScriptWriter
from warwright.tabletop.ai.evaluator import Evaluator, Valuations
from warwright.tabletop.ai.figures import ALL_ROUND, Goal, Matchup, Outline
from warwright.tabletop.ai.routes import FAR_SHOOTER
from warwright.tabletop.blocks.alternating.armies import AlternatingArmies
from warwright.tabletop.blocks.alternating.charging import (
    possible_charges,
)
from warwright.tabletop.blocks.alternating.shooting import (
    in_formation,
    shooters,
)
from warwright.tabletop.blocks.alternating.state import COMMAND_RANGE, AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.fleeing import away_from
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Choice, Decision, Move, PossibleCharge
from warwright.tabletop.engine.orders import Charge
from warwright.tabletop.geometry.measure import SLACK
from warwright.tabletop.geometry.shapes import Box, Point, Shape
from warwright.tabletop.table.units import AnyUnit

_FAILED_CHARGE = 0.04
"""The share of its value that a failed charge costs a unit."""
_FLIGHT = 0.35
"""The share of its value that a unit is taken to lose by fleeing, if it gets away."""
_LED, _DRIVEN = 0.02, 0.12
"""The share of its value that a unit gains near its general, and one that marches only there."""
_SAFETY_MARGIN = 1.5
"""The inches by which a player overrates an enemy's charge, to be safe from a good roll."""
_RESCUE = 0.25
"""The share of its value that a unit in a melee gains when a friend charges in."""
_ESCORTED = 0.2
"""The share of his value that a character gains by being beside a unit that he could join."""
_LEAST_HOST, _SLOWEST_HOST, _FASTEST_HOST = 3, 0.45, 1.3
"""The fewest models of a unit that a character joins, and the bounds of its pace against his."""
_UNSUITED = 0.25
"""The share of its worth that a host keeps if it shoots and he fights, or the other way round."""
_SETTLED = 0.7
"""How far the victory points of the last turn foretell those of the end."""
_RALLIES = 0.45
"""The share of its value that a fleeing unit keeps."""
_ROUNDING = 0.5
"""A rolled charge reaches if it equals the distance, so it is as likely as not a little past."""


class AlternatingEvaluator(Evaluator):
    valuations: ClassVar[Valuations] = VALUATIONS
    melee_tables: ClassVar[type[MeleeTables]]
    forecaster_type: ClassVar[type[Forecaster]] = Forecaster
    script_writer = BlockScriptWriter
    shunned: tuple[str, ...] = ("forest",)
    declares_charges = True
    head_start = 1.0
    """What going first is worth, against 0 for going second."""
    winning_lead = 0.0
    """The lead in victory points that wins, as a share of the size of the armies."""
    battle: AlternatingBattle

    @classmethod
    def new_forecasts(cls, armies: AlternatingArmies) -> Forecaster:
        # It has notes of its own, so that what a forecast reads is not listed as applied.
        notes = Notes(armies.notes.book).reads_only()
        return cls.forecaster_type(cls.melee_tables(type(armies.attack_cache)(notes)))

    def __init__(self, battle: AlternatingBattle, forecasts: Forecaster) -> None:
        super().__init__(battle, forecasts)
        self.forecaster = forecasts
        self._worths: dict[BlockMember, float] = {
            member: member.cost + self.premium(member) for member in battle.listed_members
        }
        self.chances: dict[tuple[AnyUnit, AnyUnit], float] = {}
        """That each charge arrives, while a unit is choosing among them."""
        self.landings: dict[AnyUnit, Shape] = {}
        """Where each of those charges would end, by its target."""
        self._appraisals: dict[AnyUnit, UnitAppraisal] = {}
        self._leads: dict[tuple[Side, int], float] = {}

    def premium(self, member: BlockMember) -> float:
        """What an army would lose with one model of its list, besides its cost."""
        return 0.0

    def worth(self, member: BlockMember) -> float:
        """What its side would give to keep one model."""
        return self._worths.get(member, member.cost)

    def wound_worth(self, member: BlockMember) -> float:
        return self.worth(member) / member.wounds_each

    def spoils(self, unit: AlternatingUnit) -> float:
        """What is lost only when the whole unit falls, besides the worth of its wounds."""
        return 0.0

    def rounded_wounds(self, unit: AlternatingUnit) -> int:
        """Those of its troops in a forecast. The fewer the values, the fewer the forecasts."""
        return rounded(unit.members[0].wounds)

    def consider(self, decision: Decision, choose: Callable[[Choice], int]) -> Decision:
        self.chances, self.landings = {}, {}
        if isinstance(decision, Move) and isinstance(unit := decision.unit, AlternatingUnit):
            for (target, _), _, needs, end in decision.charges:
                assert end
                dice = self.battle.charge_range(unit).dice
                self.chances[unit, target] = chance_of_reaching(dice, needs - SLACK)
                self.landings[target] = end
        return decision

    def appraise(self, unit: AnyUnit) -> UnitAppraisal:
        """A unit is sized up afresh in each phase, and when it changes."""
        now = self.battle.phases_begun, unit.files, unit.wounds
        appraisal = self._appraisals.get(unit)
        if appraisal is None or appraisal.now != now:
            assert isinstance(unit, AlternatingUnit)
            appraisal = self._appraisals[unit] = UnitAppraisal(self, unit, now)
        return appraisal

    def speed(self, unit: AnyUnit) -> float:
        speed = self.appraise(unit).speed
        return speed if unit.side is self.battle.active else speed + _SAFETY_MARGIN

    def value(self, unit: AnyUnit) -> float:
        return self.appraise(unit).value

    def reach(self, unit: AnyUnit) -> float:
        return self.missile_reach(unit)

    def clash(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> tuple[float, float]:
        ours, theirs = self.appraise(charger), self.appraise(target)
        if charger.fleeing or not ours.value or not theirs.value:
            return 0.0, 0.0
        if target.fleeing:
            gain, loss = 0.6 * theirs.value, 0.0
        else:
            terms = self._terms(charger, target, facing if target.files else "front")
            paid, taken = self.forecaster.melee(ours.summary, theirs.summary, terms)
            gain, loss = self.points_lost(target, taken), self.points_lost(charger, paid)
        if target.foes:
            gain += _RESCUE * sum([self.value(foe) for foe in target.foes if foe is not charger])
        chance = self.chances.get((charger, target), 1.0) if self.chances else 1.0
        return gain * chance, loss * chance + (1 - chance) * _FAILED_CHARGE * ours.value

    def _terms(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> MeleeTerms:
        return MeleeTerms(facing, min(2, self._friends(charger, target)))

    def points_lost(self, unit: AnyUnit, losses: Losses) -> float:
        return self.appraise(unit).points_lost(losses)

    def flight(self, unit: AlternatingUnit, charger: AlternatingUnit, inches: float) -> float:
        """What a unit loses by fleeing from a charge. It never runs for the edge of the table."""
        battle = self.battle
        dice, shape = battle.flight_dice(unit, [charger]), unit.shape
        caught = chance_of_reaching(battle.charge_range(charger).dice, inches + dice.mean)
        dx, dy = away_from(unit, charger)
        shape = shape.posed(shape.x, shape.y, dx, dy) if isinstance(shape, Box) else shape
        runs = dice.chances.items()
        stays = sum([p for run, p in runs if battle.on_table(shape.moved(dx * run, dy * run))])
        if stays <= 0.5:
            return inf
        return self.value(unit) * (1 - stays * (1 - caught) * (1 - _FLIGHT))

    def pursuit(
        self, unit: AlternatingUnit, quarry: AlternatingUnit, way: Point, others: int
    ) -> float:
        """What a unit gains by pursuing and not holding, when so many others pursue already."""
        return self.value(quarry) - 0.1 * self.value(unit)

    def _friends(self, charger: AnyUnit, target: AnyUnit) -> int:
        """Those that are fighting the target, or have declared a charge at it."""
        friends = sum([foe is not charger for foe in target.foes])
        if self.chances:
            friends += sum([unit.declared is target for unit in self.battle.units])
        return friends

    def volley(self, shooter: AnyUnit, target: AnyUnit, distance: float, moved: bool) -> float:
        ours = self.appraise(shooter)
        if distance > ours.max_range or not ours.max_range:
            return 0.0
        assert isinstance(shooter, AlternatingUnit)
        by_weapon = self.wounds_by_weapon(shooter, target, distance, moved)
        wounds = by_weapon.pop("", 0.0) + max(by_weapon.values(), default=0.0)
        return self.toll(target, wounds)

    def toll(self, unit: AnyUnit, wounds: float, member: BlockMember | None = None) -> float:
        """What missiles or a spell cost a unit, or one member, by so many wounds on average."""
        if member:
            cost = min(member.wounds, wounds) * self.worth(member) / member.wounds_each
        else:
            cost = self.appraise(unit).cost_of(wounds)
        return cost * (0.5 if unit.fleeing else 1.0)

    def shots(self, unit: AlternatingUnit, distance: float, moved: bool) -> list[Shots]:
        """What it could fire so far."""
        able = shooters(self.forecaster.attack_cache, unit, distance, ("Moved",) if moved else ())
        return [Shots(own, weapon, models) for _, own, weapon, models in able]

    def wounds_by_weapon(
        self, shooter: AlternatingUnit, target: AnyUnit, distance: float, moved: bool
    ) -> dict[str, float]:
        """The wounds of a volley, by the name of the weapon. Those with no name fire together."""
        forecaster, theirs = self.forecaster, self.appraise(target).as_target
        conditions = ("Moved",) if moved else ()
        wounds: dict[str, float] = {}
        for _, own, weapon, n in shooters(forecaster.attack_cache, shooter, distance, conditions):
            seen = in_formation(theirs, target, shooter) if weapon.artillery else theirs
            each = forecaster.fire(own, weapon, seen)
            wounds[weapon.name] = wounds.get(weapon.name, 0.0) + n * each
        return wounds

    # The army's plan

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

    def missile_reach(self, unit: AnyUnit) -> float:
        return self.appraise(unit).max_range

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
                    each: _led_share(each) * self.value(each) for each in own
                }
                y = here.y + (0.0 if unit.foes else ahead * self.speed(unit) / 3)
                inches = COMMAND_RANGE + here.radius / 2
                goal = Goal(here.x, y, inches, points | {unit: 0.0}, 0.6, False, by_edge=True)
                goals.append(goal)
            if unit.members[0].character and unit.models == 1 and unit.may_move():
                worth, _, host = max([(self.host_worth(unit, u), u.id, u) for u in own])
                if worth:
                    its, points = host.shape, {unit: _ESCORTED * self.value(unit)}
                    goals.append(Goal(its.x, its.y, its.radius + 2, points, 0.8, needs_one=False))
        return goals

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
            left[unit.side] += 0.0 if unit.hazard else worth * (_RALLIES if unit.fleeing else 1)
        for member in self.battle.listed_members:
            left[member.side] -= member.full_wounds * self.worth(member) / member.wounds_each
        return left[side] - left[side.other]

    def _lead(self, side: Side) -> float:
        points = self.battle.victory_points
        winning = max(1.0, self.winning_lead * self.battle.prepared.size)
        return (points(side) - points(side.other)) / winning


def _led_share(unit: AlternatingUnit) -> float:
    return _DRIVEN if "driven" in unit.members[0].profile.words else _LED


@cache
def _spread(dice: Dice) -> float:
    """That of the straight ramp which has the same variance as the dice."""
    variance = sum([chance * (total - dice.mean) ** 2 for total, chance in dice.chances.items()])
    return sqrt(3 * variance)
