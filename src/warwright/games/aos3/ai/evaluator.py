"""Age of Sigmar's evaluator: the valuation of each question that a battle asks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from warwright.games.aos3.ai import abilities, magic, set_ups
from warwright.games.aos3.ai.estimates import Estimates
from warwright.games.aos3.ai.forecasts import Forecaster
from warwright.games.aos3.ai.goals import GoalFinder
from warwright.games.aos3.ai.moves import MovePlanner
from warwright.games.aos3.ai.nexus import NexusGoalFinder, NexusStakes
from warwright.games.aos3.ai.stakes import Stakes
from warwright.games.aos3.ai.tactics import TacticPicker
from warwright.games.aos3.battle.abilities.effects import TRAMPLE
from warwright.games.aos3.battle.abilities.endless import SEND_SPELL
from warwright.games.aos3.battle.abilities.magic import (
    BOOST,
    DISPEL,
    REROLL_MAGIC,
    UNBIND,
    UNBINDER,
)
from warwright.games.aos3.battle.abilities.moments import MOMENTS
from warwright.games.aos3.battle.abilities.system import NEXT_TARGET, RELEASE
from warwright.games.aos3.battle.allegiances.bad_moon import MOONRISE
from warwright.games.aos3.battle.allegiances.graves import DIG, RAISE
from warwright.games.aos3.battle.allegiances.overgrowth import OVERGROW
from warwright.games.aos3.battle.allegiances.woods import GROW
from warwright.games.aos3.battle.battleplans.tactics import TACTIC
from warwright.games.aos3.battle.garrisons import LEAVE, MAN_TERRAIN, OUTSIDE
from warwright.games.aos3.battle.healing import HARVEST, wounds_restorable
from warwright.games.aos3.battle.moves import REAPPEAR
from warwright.games.aos3.battle.phases.charge import CHARGE, CHARGE_AIM
from warwright.games.aos3.battle.phases.combat import ASPECT, BAR, FIGHT, MELEE_TARGET
from warwright.games.aos3.battle.phases.hero import CAST, CHANT
from warwright.games.aos3.battle.phases.movement import REROLL_RUN, RETREAT, RUN
from warwright.games.aos3.battle.phases.shooting import SHOOT, SHOT
from warwright.games.aos3.battle.set_ups import RESERVE, SET_UP
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.turn import PRIORITY, SigmarArmies
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse, use_of
from warwright.games.aos3.battle.wounds import IMMOLATE, SPEND_WARD
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.ai.weights import tuned_weights
from warwright.tabletop.engine.decisions import Choice, Decision, Move, Option, Question
from warwright.tabletop.engine.orders import Advance, Hold, Order
from warwright.tabletop.geometry.shapes import Shape

RETREAT_TO = Question("retreat to", "Where does {unit} retreat to?")
"""The rules let a unit retreat anywhere. A computer player picks from a few places."""

_BATTLEPLANS = {"objectives": (Stakes, GoalFinder), "nexus": (NexusStakes, NexusGoalFinder)}
_LOW_RUN = 3

_AT_MOMENT: dict[str, Callable[..., float]] = {
    "spell": magic.ignoring,
    "move": lambda self, use, unit: self.planner(unit).hastening(use),
    "run": lambda self, _, unit: self.planner(unit).sprinting(),
    "retreat": lambda self, _, unit, leaving: self.planner(unit).rallying_back(leaving),
    "enemy moves": abilities.redeploying,
    "shoot": abilities.attacking,
    "charge roll": abilities.rerolling_charge,
    "charged": abilities.shooting_at_charger,
    "fight": abilities.attacking,
    "targeted": abilities.defending,
    "fought": abilities.fighting_again,
    "failed test": abilities.standing_firm,
}
"""What the use of an ability is worth, at each moment for which `abilities.worth` will not do."""

_OPTION_WORTHS: dict[Question, Callable[..., float]] = {
    PRIORITY: lambda self, turn, winner: self.going_first(winner) if turn == "first" else 0.0,
    TACTIC: lambda self, tactic: 0.0 if tactic == "none" else self.tactics.worth(tactic),
    NEXT_TARGET: abilities.worth_on,
    CAST: magic.casting,
    CHANT: magic.chanting,
    RELEASE: magic.releasing,
    UNBINDER: lambda _, unit, spell: unit.profile.rules.unrecorded.total("unbind"),
    UNBIND: magic.unbinding,
    DISPEL: magic.dispelling,
    REROLL_MAGIC: magic.rerolling,
    SEND_SPELL: magic.sending,
    RUN: lambda self, pace, unit: self.planner(unit).moving(runs=pace == "run"),
    REROLL_RUN: lambda _, answer, unit, roll: answer == "re-roll" and roll <= _LOW_RUN,
    RETREAT: lambda self, answer, unit: (
        self.planner(unit).retreating() if answer == "retreat" else 0
    ),
    RETREAT_TO: lambda self, place, unit: self.planner(unit).standing(place.x, place.y),
    RESERVE: lambda self, answer, **about: (
        set_ups.reserving(self.finder, **about) if answer == "reserve" else 0.0
    ),
    MAN_TERRAIN: lambda self, piece, unit: (
        0.0 if piece == OUTSIDE else set_ups.garrisoning(self.finder, unit, piece)
    ),
    LEAVE: lambda self, answer, unit: (
        set_ups.leaving(self.finder, unit) if answer == "leave" else 0
    ),
    MOONRISE: abilities.moonrise,
    DIG: lambda self, place, owner: abilities.landmark(self, place, owner, "gravesite"),
    GROW: lambda self, place, owner: abilities.landmark(self, place, owner, "overgrown terrain"),
    RAISE: lambda _, unit: 1 + unit.prepared.points,
    BOOST: abilities.boosting,
    OVERGROW: lambda self, piece: -abs(piece.shape.y - self.battle.scenario.depth / 2),
    REAPPEAR: lambda self, place, unit: self.prize(unit, place),
    SHOOT: lambda self, enemy, unit, armed: self.destroyed(unit, enemy, armed[enemy], True),
    SHOT: Estimates.shot,
    CHARGE: lambda self, answer, unit, gaps: (
        max(map(self.planner(unit).charge, gaps)) if answer == "attempt" else 0.0
    ),
    CHARGE_AIM: lambda self, enemy, unit, gaps: self.charge_gain(unit, enemy, gaps[enemy]),
    TRAMPLE: lambda self, enemy, unit: self.per_wound(enemy),
    ASPECT: lambda self, aspect, unit: abilities.worth(self, use_of(aspect, unit, unit)),
    BAR: lambda self, enemy, unit: self.threat(enemy, unit) / enemy.troops.models,
    FIGHT: Estimates.fighting_first,
    MELEE_TARGET: lambda self, enemy, unit: self.threat(unit, enemy),
    SPEND_WARD: lambda _, answer, unit, left: answer == "spend" and left == 1,
    IMMOLATE: lambda self, enemy, unit: self.per_wound(enemy),
    HARVEST: lambda self, friend, unit, amount: (
        wounds_restorable(friend, amount) * self.per_wound(friend)
    ),
}
"""Each takes the evaluator, one option's subject, and the keys of the question's `about`."""


def _of_each(worth: Callable[..., float]) -> Callable[..., list[float]]:
    return lambda self, options, **about: [worth(self, each.subject, **about) for each in options]


def _of_each_use(when: str) -> Callable[..., list[float]]:
    def net_worth(self: Estimates, use: SigmarUse, **about: Any) -> float:
        worth: Callable[..., float] = _AT_MOMENT.get(when, abilities.worth)
        if use.ability.declared and not _is_usual_at(when, use, about.get("unit")):
            worth = abilities.worth
        return worth(self, use, **about) - abilities.worth_of_keeping(self, use)

    return _of_each(net_worth)


def _is_usual_at(when: str, use: SigmarUse, unit: SigmarUnit | None) -> bool:
    """Whether an ability does what the function for its moment values: it helps that one unit."""
    ability = use.ability
    if "one_roll" in ability.rule.numbers or ability.for_user:
        return False
    if when == "fought":
        return "fights again" in ability.lasting.words
    if when == "charge roll" and "re-roll charge" not in ability.lasting.words:
        return False
    return use.targets == (unit,) and not (ability.instant.effects or ability.auras or ability.roll)


class SigmarEvaluator(Estimates):
    weights = tuned_weights("warwright.games.aos3.ai")
    valuations: ClassVar[Valuations] = {
        **{question: _of_each(worth) for question, worth in _OPTION_WORTHS.items()},
        **{question: _of_each_use(when) for when, question in MOMENTS.items()},
        SET_UP: lambda self, options, unit: set_ups.worth_of_places(
            self.finder, unit, [option.subject for option in options]
        ),
    }

    def __init__(self, battle: SigmarBattle, forecaster: Forecaster) -> None:
        stakes, finder = _BATTLEPLANS[battle.scenario_keys.battleplan]
        super().__init__(battle, forecaster, stakes(battle))
        self.finder = finder(self)
        self.tactics = TacticPicker(self.finder)
        self._planners: dict[object, MovePlanner] = {}

    @classmethod
    def new_forecasts(cls, armies: SigmarArmies) -> Forecaster:
        return Forecaster(armies.profiles)

    def planner(self, unit: SigmarUnit) -> MovePlanner:
        """One planner answers all of the questions about a unit's move, or about its charge."""
        key = unit, self.battle.phases_begun, self.battle.changes
        if key not in self._planners:
            self._planners = {key: MovePlanner(self.finder, unit)}
        return self._planners[key]

    def repositioning(self, word: str, use: SigmarUse, unit: SigmarUnit) -> float:
        return set_ups.repositioning(self.finder, word, use, unit)

    def routine_order(self, move: Move, choose: Callable[[Choice], int]) -> Order | None:
        """A retreat, or the move of a unit that has no enemy left."""
        unit: Any = move.unit
        if not unit.foes:
            return None if self.battle.own(move.side.other) else self.best_order(move)
        places = self.planner(unit).retreats(move.allowance)
        if not places:
            return Hold()
        chosen = choose(Choice(move.side, RETREAT_TO, list(map(Option, places)), {"unit": unit}))
        return Advance((places[chosen].x, places[chosen].y))

    def consider(self, decision: Decision, choose: Callable[[Choice], int]) -> Decision:
        if isinstance(decision, Move) and decision.charges and not decision.declaring:
            unit: Any = decision.unit
            return decision._replace(charges=self.planner(unit).likely_charges(decision.allowance))
        if not isinstance(decision, Choice):
            return decision
        if decision.question is TACTIC:
            return self.tactics.shortlist(decision)
        # The bold choice is to keep a shot or a charge, and with neither to hurry.
        if decision.question is RUN and self.could_attack(decision.about["unit"]):
            return decision._replace(options=decision.options[::-1])
        return decision

    def best_order(self, move: Move) -> Order:
        unit: Any = move.unit
        planner = self.planner(unit)
        if move.declaring:
            return planner.best_charge(move.charges)
        return planner.best_move(move.allowance)

    def saving(self, choice: Choice, worths: Sequence[float]) -> float:
        costs = any(option.cost for option in choice.options)
        return abilities.point_value(self, choice.side) if costs else 0.0

    def prize(self, unit: SigmarUnit, place: Shape) -> float:
        return self.finder.goals_of(unit).prize(place.x, place.y)
