"""Playing a copy of the battle a little way on, between tacticians and with fresh dice."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from warwright.combat.state import Side
from warwright.dice.notation import Dice
from warwright.dice.rolled import Roller
from warwright.tabletop.ai.evaluator import Evaluator
from warwright.tabletop.ai.figures import RALLIES, Script
from warwright.tabletop.ai.planning.plan import ArmyPlan
from warwright.tabletop.ai.tactician import Tactician
from warwright.tabletop.engine.decisions import Decision, Move
from warwright.tabletop.engine.state import BattleState, GameSeed
from warwright.tabletop.table.units import AnyUnit, Member

_NEAR = 11.0


def points_left(member: Member, home: AnyUnit | None) -> float:
    points = member.wounds * member.cost / member.wounds_each
    return points * RALLIES if home and home.fleeing else points


def nearness(inches: Any) -> Any:
    """How far one unit's order bears on the fate of another: 1 beside it, and half at 11 inches."""
    return 1 / (1 + (inches / _NEAR) ** 3)


class EvenDice(Roller):
    """Dice with less luck in them, so that a few rollouts tell one plan from another.

    Each kind of throw in each phase has a stream of its own, and so two rollouts with one seed stay
    alike wherever their plans do. Single dice are dealt from a shuffled pack of all their faces.
    Each die is still fair, but a handful is always near its average.
    """

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._seed, self._phase = seed, 0
        self._streams: dict[tuple[str, tuple[int, ...]], tuple[Random, list[int]]] = {}

    def begin(self, phase: int) -> None:
        self._phase, self._streams = phase, {}

    def throw(self, name: str, dice: Dice) -> int:
        key = name, dice.sides
        if key not in self._streams:
            self._streams[key] = Random(f"{self._seed}/{self._phase}/{key}"), []
        self._generator, pack = self._streams[key]
        if len(dice.sides) != 1 or dice.spare or dice.sides[0] < 0:
            return super().throw(name, dice)
        if not pack:
            pack += range(1, dice.sides[0] + 1)
            self._generator.shuffle(pack)
        return dice.total([pack.pop()])


class Options(NamedTuple):
    """What a unit could have done in the phase that is being searched."""

    ranked: list[tuple[float, Script]]
    chosen: Script
    prey: int
    """A unit's id."""
    is_declaring: bool


class _Follower(Tactician):
    """It follows some wishes for one phase, and counts its decisions."""

    def __init__(self, evaluator: Evaluator, side: Side) -> None:
        super().__init__(evaluator, side)
        self.decisions, self.is_first_phase = 0, False
        self.options: dict[int, Options] = {}

    def decide(self, decision: Decision) -> Any:
        self.decisions += 1
        return super().decide(decision)

    def plan_for(self, unit: AnyUnit, move: Move | None = None) -> ArmyPlan:
        plan, before = super().plan_for(unit, move), self.options.get(unit.id)
        # A unit is asked again if it declines a charge, and may still be wished to make it.
        if self.is_first_phase and (before is None or before.is_declaring):
            allowed = plan.allowed(move) if move else plan.ranked(unit)
            charges = [each for each in before.ranked if each[1].target] if before else []
            if allowed:
                ranked = sorted(charges + allowed, key=lambda each: -each[0])
                prey, is_declaring = plan.prey_of(unit).id, bool(move and move.declaring)
                self.options[unit.id] = Options(ranked, allowed[0][1], prey, is_declaring)
        return plan


class Rollout(NamedTuple):
    score: float
    """The side's, when it stopped."""
    values: list[float]
    """What was left of each unit that was on the table at the start. The enemy's are below 0."""
    work: int
    """The decisions that it took."""
    options: Mapping[int, Options]
    """By the unit's id."""


def roll_out(
    evaluator: Evaluator, start: BattleState[Any], side: Side, wishes: Mapping[int, str], seed: int
) -> Rollout:
    """Play from the start of a phase. `evaluator` is the real battle's, and lends its forecasts."""
    # No real battle has a seed below 0.
    battle = start.clone(GameSeed(-1 - seed, 2 * start.phases_begun))
    dice = battle.roller = EvenDice(battle.game_seed.random("dice").getrandbits(64))
    judge = type(evaluator)(battle, evaluator.forecasts)
    members = [list(unit.members) for unit in battle.units]
    players = battle.players = {each: _Follower(judge, each) for each in Side}
    ours, turns = players[side], 0
    ours.wishes, ours.is_first_phase = wishes, True
    while battle.result is None and turns <= evaluator.look_ahead:
        dice.begin(battle.phases_begun)
        battle.play_next_phase()
        ours.wishes, ours.is_first_phase = {}, False
        turns += battle.cursor == len(battle.set_up)
    homes = {member: unit for unit in battle.units for member in unit.members}
    values = [
        sum([points_left(m, homes.get(m)) for m in each]) * (1 if each[0].side is side else -1)
        for each in members
    ]
    work = sum([player.decisions for player in players.values()])
    return Rollout(judge.score(side), values, work, ours.options)
