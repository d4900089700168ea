"""Age of Sigmar's evaluator: the valuation of each question that a battle asks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from warwright.combat.state import Side
from warwright.games.aos3.ai import abilities, answers, deploying, magic, set_ups
from warwright.games.aos3.ai.estimates import Estimates, apart
from warwright.games.aos3.ai.forecasts import Forecaster
from warwright.games.aos3.ai.goals import GoalFinder
from warwright.games.aos3.ai.nexus import NexusGoalFinder, NexusStakes
from warwright.games.aos3.ai.places import Places, retreats
from warwright.games.aos3.ai.scripts import SigmarScripts
from warwright.games.aos3.ai.stakes import Stakes
from warwright.games.aos3.ai.tactics import TacticPicker
from warwright.games.aos3.ai.tallies import Tallier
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
from warwright.games.aos3.battle.phases.charge import CHARGE, CHARGE_AIM, NEXT_TO_CHARGE
from warwright.games.aos3.battle.phases.combat import ASPECT, BAR, FIGHT, MELEE_TARGET
from warwright.games.aos3.battle.phases.hero import CAST, CHANT
from warwright.games.aos3.battle.phases.movement import NEXT_TO_MOVE, REROLL_RUN, RETREAT, RUN
from warwright.games.aos3.battle.phases.shooting import SHOOT, SHOT
from warwright.games.aos3.battle.set_ups import RESERVE, SET_UP
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.turn import PRIORITY, SigmarArmies
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse, use_of
from warwright.games.aos3.battle.wounds import IMMOLATE, SPEND_WARD
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.ai.figures import Goal, Tallies
from warwright.tabletop.ai.planning.outcomes import Outcomes
from warwright.tabletop.ai.planning.plan import ArmyPlan
from warwright.tabletop.ai.weights import tuned_weights
from warwright.tabletop.engine.decisions import (
    Choice,
    Decision,
    Deploy,
    Move,
    Option,
    PossibleCharge,
    Question,
)
from warwright.tabletop.engine.orders import Advance, Charge, Hold, Order
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.geometry.shapes import Point, Shape

RETREAT_TO = Question("retreat to", "Where does {unit} retreat to?")
"""The rules let a unit retreat anywhere. A computer player picks from a few places."""

_BATTLEPLANS = {"objectives": (Stakes, GoalFinder), "nexus": (NexusStakes, NexusGoalFinder)}
_LOW_RUN = 3
_LIKELY, _LONG_CHARGE = 0.55, 12
"""The least chance, and the most inches, of a charge that is worth moving up for without a plan."""
_HASTE = 0.012
"""The share of its value that a unit without a plan gives for a command to go faster."""
_KEEPS_PRIORITY = 21 / 36
"""The chance that the side that went first wins the next roll, since it wins a tie."""
_CLEAR_LEAD = 4
"""The victory points of a lead that is likely to last."""

_AT_MOMENT: dict[str, Callable[..., float]] = {
    "spell": magic.ignoring,
    "move": lambda self, _, unit: 0.0 if unit.foes else _HASTE * self.value(unit),
    "run": lambda self, _, unit: _HASTE * self.value(unit),
    "retreat": abilities.rallying_back,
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
    # Going first strikes first, but in round 1 it only brings an army within the enemy's charge.
    PRIORITY: lambda self, turn, winner: (turn == "first") == (self.battle.turn > 1),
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
    REROLL_RUN: lambda _, answer, unit, roll: answer == "re-roll" and roll <= _LOW_RUN,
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


def _with_ground(question: Question) -> Callable[..., list[float]]:
    """For a choice of target: its harm, and what that does for an objective."""

    def worth(self: SigmarEvaluator, enemy: SigmarUnit, side: Side, **about: Any) -> float:
        return self.finder.with_ground(enemy, _OPTION_WORTHS[question](self, enemy, **about))

    return _of_each(worth)


def _by_plan(worth: Callable[..., float]) -> Callable[..., list[float]]:
    return lambda _, plan, options, **about: [worth(plan, o.subject, **about) for o in options]


def _uses_by_plan(when: str, worth: Callable[..., float]) -> Callable[..., list[float]]:
    def net_worth(plan: ArmyPlan, use: SigmarUse, unit: SigmarUnit, **about: Any) -> float:
        self: Any = plan.position.evaluator
        is_usual = not use.ability.declared or _is_usual_at(when, use, unit)
        gain = worth(plan, use, unit, **about) if is_usual else abilities.worth(self, use)
        return gain - abilities.worth_of_keeping(self, use)

    return _by_plan(net_worth)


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
    refined: ClassVar[Valuations] = {
        SHOOT: _with_ground(SHOOT),
        MELEE_TARGET: _with_ground(MELEE_TARGET),
        # Only an army with no enemy left moves without a plan, and it is in no hurry.
        **dict.fromkeys((MOMENTS["move"], MOMENTS["run"]), _of_each(lambda *_, **__: 0.0)),
        # The small could bar the way of the large.
        NEXT_TO_CHARGE: lambda _, options, side: [each.subject.wounds for each in options],
    }
    planned: ClassVar[Valuations] = {
        MOMENTS["move"]: _uses_by_plan("move", answers.hastening),
        MOMENTS["run"]: _uses_by_plan("run", answers.sprinting),
        MOMENTS["charge roll"]: _uses_by_plan("charge roll", answers.rerolling_charge),
        NEXT_TO_MOVE: answers.moving_next,
        RUN: _by_plan(answers.running),
        RETREAT: _by_plan(answers.retreating),
        RETREAT_TO: _by_plan(answers.retreating_to),
        CHARGE: _by_plan(answers.charging),
        CHARGE_AIM: _by_plan(answers.aiming),
    }
    declares_charges, fire_into_melee, script_writer = True, 1.0, SigmarScripts

    def __init__(self, battle: SigmarBattle, forecaster: Forecaster) -> None:
        stakes, finder = _BATTLEPLANS[battle.scenario_keys.battleplan]
        super().__init__(battle, forecaster, stakes(battle))
        self.finder = finder(self)
        self.tactics = TacticPicker(self.finder)

    @classmethod
    def new_forecasts(cls, armies: SigmarArmies) -> Forecaster:
        return Forecaster(armies.profiles)

    def repositioning(self, word: str, use: SigmarUse, unit: SigmarUnit) -> float:
        return set_ups.repositioning(self.finder, word, use, unit)

    def routine_order(self, move: Move, choose: Callable[[Choice], int]) -> Order | None:
        """A retreat, or the move of a unit that has no enemy left."""
        unit: Any = move.unit
        if not unit.foes:
            return None if self.battle.own(move.side.other) else self.best_order(move)
        places = retreats(self.finder, unit, move.allowance)
        if not places:
            return Hold()
        chosen = choose(Choice(move.side, RETREAT_TO, list(map(Option, places)), {"unit": unit}))
        return Advance((places[chosen].x, places[chosen].y))

    def consider(self, decision: Decision, choose: Callable[[Choice], int]) -> Decision:
        if isinstance(decision, Move) and decision.charges and not decision.declaring:
            unit: Any = decision.unit
            return decision._replace(charges=self._likely_charges(unit, decision.allowance))
        if not isinstance(decision, Choice):
            return decision
        if decision.question is TACTIC:
            return self.tactics.shortlist(decision)
        # The bold choice is to keep a shot or a charge, and with neither to hurry.
        if decision.question is RUN and self.could_attack(decision.about["unit"]):
            return decision._replace(options=decision.options[::-1])
        return decision

    def _likely_charges(self, unit: SigmarUnit, allowance: float) -> list[PossibleCharge]:
        """Those that it could count on after a move straight at the enemy, nearest first."""
        enemies = self.battle.own(unit.side.other) if self.battle.phase == "movement" else []
        return [
            PossibleCharge(Charge(enemy))
            for enemy in sorted(enemies, key=lambda enemy: apart(unit, enemy))
            if apart(unit, enemy) - allowance < _LONG_CHARGE
            and self.charge_chance(unit.profile, gap(unit.shape, enemy.shape) - allowance)
            >= _LIKELY
        ]

    def best_order(self, move: Move) -> Order | None:
        """For a move that an ability grants, and for any move once the enemy is gone."""
        unit: Any = move.unit
        is_usual = self.battle.phase == "movement" and self.may_move(unit)
        if move.declaring or (is_usual and self.battle.own(move.side.other)):
            return None
        goal = Places(self.finder, unit).best_step(move.allowance)[1]
        return Advance(goal) if goal else Hold()

    def planned_order(self, plan: ArmyPlan, move: Move) -> Order | None:
        unit: Any = move.unit
        if move.declaring:
            return answers.declaration(plan, unit, move.charges)
        return answers.order(plan, unit)

    def best_place(self, deploy: Deploy) -> Point:
        unit: Any = deploy.unit
        return deploying.best_place(self, unit)

    def saving(self, choice: Choice, worths: Sequence[float]) -> float:
        costs = any(option.cost for option in choice.options)
        return abilities.point_value(self, choice.side) if costs else 0.0

    def prize(self, unit: SigmarUnit, place: Shape) -> float:
        return self.finder.prize(unit, place.x, place.y)

    # The army's plan

    def may_move(self, unit: SigmarUnit) -> bool:
        if unit.garrison or not unit.mean_move or unit.side is not self.battle.active:
            return False
        if self.battle.phase == "movement":
            return not unit.moved
        return not (unit.foes or unit.charge_target)

    def possible_charges(self, unit: SigmarUnit) -> Sequence[PossibleCharge]:
        """`SigmarScripts` finds them, as each depends on the pace of the move before it."""
        return ()

    def goals(self, side: Side) -> Sequence[Goal]:
        return self.finder.goals(side)

    def tallies(self, outcomes: Outcomes) -> Tallies | None:
        return Tallier(self.finder, outcomes).tallies() if self.battle.objectives else None

    def chance_of_reply(self, side: Side) -> float:
        if self.battle.first is side:
            return 1.0
        return _KEEPS_PRIORITY if self.stakes.rounds_left else 0.0

    def lead(self, side: Side) -> float:
        return self.finder.standing(side) / _CLEAR_LEAD

    def score(self, side: Side) -> float:
        """Troops count for what they may yet win, and so for little once the battle is over."""
        troops, result = super().score(side), self.battle.result
        ground = self.finder.standing(side) * self.stakes.victory_point
        if result is None:
            return ground + troops
        won = 0 if result.winner is None else 1 if result.winner is side else -1
        margin = max(0.0, won * (ground + troops) / 4)
        return won * (self.battle.side_states[side].army.points / 2 + margin)
