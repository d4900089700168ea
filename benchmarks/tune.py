"""Fit the tactician's weights to a game by self-play, and write them to its weights.toml.

    python benchmarks/tune.py GAME GAMES [--rounds N] [--seed N] [--jobs N] [--pairs N] [--dry]
                              [--samples FOLDER] [--keep FOLDER]

It plays GAMES battles in each round, on the tuning set of armies.py and never on the other.

A change to one weight alters few orders, so thousands of games would barely show it. Here each
order is an experiment instead. Both players often take their second or third best script, by lot.
Each script's worth is a sum of weighted terms, so the lots say how much of each term the player
took by chance, and the rest of the battle says what that gained. SciPy's bounded least squares
then finds the weights that best explain the gains, while keeping each near its last value and on
its side of 0. The next round plays with those. This is policy iteration with a linear advantage.

A unit's gain is what it and those near it go on to destroy and lose, and its side's gain in the
scenario. Melees across the table would only add noise. A troop unit that ends the battle without
having fought is charged for that, so the weights are those of a player who also comes to blows.
"""

from __future__ import annotations

import argparse
import gc
import sys
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict, fields
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import lsq_linear

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmarks import armies
from benchmarks.armies import BenchArmy
from benchmarks.strength import Opponents
from benchmarks.timing import print_table
from warwright.combat.state import Side
from warwright.core.errors import InputError, LimitError
from warwright.library.games import rules_of
from warwright.tabletop.ai.rollouts import EvenDice, nearness, points_left
from warwright.tabletop.ai.tactician import Tactician
from warwright.tabletop.ai.weights import Weights
from warwright.tabletop.engine.state import GameSeed

NAMES = [field.name for field in fields(Weights)]
GUESSES = np.array([getattr(Weights(), name) for name in NAMES])

_WEIGHED = 4
_DARING = 0.03
"""A script that seems worse by this share of the army's points is taken e times less often."""
_IDLE = 0.03
"""The charge for an idle unit, as a share of the army's points."""
_LATER = 0.85
"""What a gain counts for each turn that it comes after an order."""
_LEAST_SCALE = 0.25
_DOUBT, _LEAST_DOUBT = 0.5, 0.04
"""How far a weight may be wrong before a round: as a share of itself, and at least."""


class Experiment(NamedTuple):
    """The lot that was drawn for one order."""

    setting: tuple[Any, ...]
    """What like experiments share: the armies, the unit and the turn."""
    surplus: np.ndarray
    """Of each term: how much more the unit took than it would have on average."""
    known: tuple[float, ...]
    """Figures that foretell some of the gain, and that the lot did not affect."""
    gain: float = 0.0


class Experimenter(Tactician):
    def __init__(self, evaluator: Any, side: Side, weights: Weights, points: float) -> None:
        super().__init__(evaluator, side)
        self.weights, self.points = weights, points
        self.random = self.battle.game_seed.random(f"lots {side.name}")
        self._last: object = None
        self.drawn: list[tuple[int, Any, Experiment]] = []
        """Each with the number of its phase, and the unit's first member."""

    def plan_for(self, unit: Any, move: Any = None) -> Any:
        plan = super().plan_for(unit, move)
        if (occasion := (plan, unit, bool(move and move.declaring))) != self._last:
            self._last, allowed = occasion, plan.allowed(move) if move else plan.ranked(unit)
            if len(allowed) > 1:
                self._draw(plan, unit, allowed)
        return plan

    def _draw(self, plan: Any, unit: Any, allowed: list[tuple[float, Any]]) -> None:
        battle = self.battle
        worths, scripts = zip(*allowed[:_WEIGHED], strict=True)
        chances = np.exp((np.array(worths) - worths[0]) / (_DARING * self.points))
        chances[1:] /= len(scripts) - 1
        chances /= chances.sum()
        (taken,) = self.random.choices(range(len(scripts)), chances)
        surplus, usual = np.zeros((2, len(NAMES)))
        for name, term in plan.terms(unit, scripts).items():
            usual[NAMES.index(name)] = mean = term @ chances
            surplus[NAMES.index(name)] = term[taken] - mean
        setting = unit.members[0].id, battle.turn
        experiment = Experiment(setting, surplus, (unit.points, plan.total(), *usual))
        self.drawn.append((battle.phases_begun, unit.members[0], experiment))
        if taken:
            plan.favour(unit, scripts[taken])


class Ledger:
    """What each phase of a battle brings to each member of either army."""

    def __init__(self, evaluator: Any) -> None:
        self.evaluator, self.members = evaluator, list(evaluator.battle.listed_members)
        self.signs = np.array([1 if member.side is Side.A else -1 for member in self.members])
        self.places = np.zeros(len(self.members), complex)
        self.has_fought = np.zeros(len(self.members), bool)
        self.phases: list[tuple[int, int, np.ndarray]] = []
        """Its number, its turn, and each member's gain."""
        self._last = self._read()

    def _read(self) -> tuple[np.ndarray, np.ndarray, float]:
        battle = self.evaluator.battle
        homes = {member: unit for unit in battle.units for member in unit.members}
        values = np.array([points_left(m, homes.get(m)) for m in self.members])
        for number, member in enumerate(self.members):
            if unit := homes.get(member):
                self.places[number] = complex(unit.shape.x, unit.shape.y)
                self.has_fought[number] |= bool(unit.foes or member.unit_stats.wounds_dealt)
        destroyed = np.array([member.unit_stats.points_destroyed for member in self.members])
        score = self.evaluator.score(Side.A) if battle.turn else 0.0
        return values, destroyed, score - (values @ self.signs if battle.turn else 0.0)

    def close_phase(self) -> None:
        battle, now = self.evaluator.battle, self._read()
        changes, destroyed, scenario = (new - old for new, old in zip(now, self._last, strict=True))
        near = nearness(np.abs(self.places[:, None] - self.places))
        is_friend = self.signs[:, None] == self.signs
        won = -(near * ~is_friend) @ changes
        gains = (near * is_friend) @ changes + np.where(destroyed > won, destroyed, won)
        self.phases.append((battle.phases_begun, battle.turn, gains + self.signs * scenario))
        self._last = now

    def gain(self, member: Any, phase: int, turn: int) -> float:
        """From the start of a phase to the end of the battle."""
        number = self.members.index(member)
        later = (each for each in self.phases if each[0] >= phase)
        return sum(gains[number] * _LATER ** (when - turn) for _, when, gains in later)


_OPPONENTS: dict[int, tuple[Opponents, Any]] = {}


def play(
    pairs: dict[int, tuple[BenchArmy, BenchArmy]], weights: Weights, seeds: range
) -> list[Experiment]:
    """A worker keeps the same pairs of armies through all rounds, and so keeps its forecasts."""
    found = []
    for seed in seeds:
        for number, pair in pairs.items():
            kind = rules_of(pair[0].game).evaluator()
            try:
                if number not in _OPPONENTS:
                    opponents = Opponents(*pair)
                    _OPPONENTS[number] = opponents, kind.new_forecasts(opponents.armies)
                opponents, forecasts = _OPPONENTS[number]
                game_seed = GameSeed(seed * 1000 + number, seed % 2)
                battle = opponents.armies.new_battle(opponents.match.scenario, game_seed)
                found += _experiments(number, pair, kind(battle, forecasts), weights)
            except (InputError, LimitError):
                continue
    return found


def _experiments(
    number: int, pair: tuple[BenchArmy, BenchArmy], evaluator: Any, weights: Weights
) -> list[Experiment]:
    battle, points, ledger = evaluator.battle, float(pair[0].force.total), Ledger(evaluator)
    battle.players = {side: Experimenter(evaluator, side, weights, points) for side in Side}
    dice = battle.roller = EvenDice(battle.game_seed.random("dice").getrandbits(64))
    while battle.result is None:
        dice.begin(battle.phases_begun)
        battle.play_next_phase()
        ledger.close_phase()
    found = []
    for player in battle.players.values():
        for phase, member, experiment in player.drawn:
            if member in ledger.members:
                gain = ledger.gain(member, phase, experiment.setting[-1])
                if not (member.character or ledger.has_fought[ledger.members.index(member)]):
                    gain -= _IDLE * points
                found.append(experiment._replace(setting=(number, *experiment.setting), gain=gain))
    return found


def fit(experiments: Sequence[Experiment], last: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The new weights, and the standard error of each."""
    surplus = np.array([each.surplus for each in experiments])
    gains, noise = _unforeseen(experiments)
    doubt = np.maximum(_DOUBT * np.maximum(np.abs(last), np.abs(GUESSES)), _LEAST_DOUBT)
    surplus /= noise[:, None]
    # Only the ratios of the weights matter, and real gains are all smaller than the model's.
    foretold = surplus @ last
    surplus *= max(_LEAST_SCALE, foretold @ (gains / noise) / (foretold @ foretold))
    rows = np.vstack([surplus, np.diag(1 / doubt)])
    wanted = np.concatenate([gains / noise, last / doubt])
    # A weight that is guessed to be next to nothing may turn out to have either sign.
    signed = np.abs(GUESSES) > _LEAST_DOUBT
    low = np.where(signed & (GUESSES > 0), GUESSES / 10, -np.inf)
    high = np.where(signed & (GUESSES < 0), GUESSES / 10, np.inf)
    return lsq_linear(rows, wanted, (low, high)).x, np.sqrt(np.linalg.inv(rows.T @ rows).diagonal())


def _unforeseen(experiments: Sequence[Experiment]) -> tuple[np.ndarray, np.ndarray]:
    """Each gain less what could be foretold, and how much that varies among its like."""
    table = np.array([(each.gain, *each.known) for each in experiments])
    settings = defaultdict(list)
    for row, each in enumerate(experiments):
        settings[each.setting].append(row)
    for rows in settings.values():
        table[rows] -= table[rows].mean(axis=0)
    gains, known = table[:, 0], table[:, 1:]
    gains = gains - known @ np.linalg.lstsq(known, gains, rcond=None)[0]
    noise, usual = np.zeros(len(gains)), gains.var()
    for rows in settings.values():
        # A few experiments say little of their own variance, so the usual one counts as five more.
        noise[rows] = np.sqrt(((gains[rows] ** 2).sum() + 5 * usual) / (len(rows) + 4))
    return gains, noise


def write(game: str, weights: Weights) -> None:
    path = Path(__file__).parent.parent / "src" / "warwright" / "games" / game / "ai"
    lines = [f"{name} = {value:.3g}" for name, value in asdict(weights).items()]
    heading = "# Fitted by benchmarks/tune.py. tabletop/ai/weights.py says what each one weighs."
    (path / "weights.toml").write_text("\n".join([heading, *lines, ""]), encoding="utf-8")


def _chosen_pairs(everyone: Sequence[BenchArmy], given: argparse.Namespace) -> list[Any]:
    """Each army is used once before any is used twice."""
    level, chosen, uses = armies.pairs(everyone), [], defaultdict(int)
    Random(given.seed).shuffle(level)
    while level and len(chosen) < given.pairs:
        pair = min(level, key=lambda pair: sum(uses[army.name] for army in pair))
        chosen.append(level.pop(level.index(pair)))
        for army in pair:
            uses[army.name] += 1
    return chosen


def run(everyone: Sequence[BenchArmy], given: argparse.Namespace) -> None:
    pairs = dict(enumerate(_chosen_pairs(everyone, given)))
    shares = [{n: pairs[n] for n in pairs if n % given.jobs == job} for job in range(given.jobs)]
    weights, each = rules_of(given.game).evaluator().weights, -(-given.games // len(pairs))
    first, experiments = np.array(list(asdict(weights).values())), []
    with ExitStack() as stack:
        options = {"initializer": gc.set_threshold, "initargs": (100_000,)}
        pools = [stack.enter_context(ProcessPoolExecutor(1, **options)) for _ in shares]
        for number in range(given.rounds):
            start = (given.seed * given.rounds + number) * each
            seeds = range(start, start + each)
            tasks = [p.submit(play, s, weights, seeds) for p, s in zip(pools, shares, strict=True)]
            # Earlier rounds played with other weights, but are too dear to throw away.
            experiments += [found for task in tasks for found in task.result()]
            fitted, errors = fit(experiments, first)
            weights = Weights(*fitted.tolist())
            if not given.dry:
                write(given.game, weights)
    rows = zip(NAMES, first, fitted, errors, strict=True)
    print_table(
        f"{given.game}: {given.rounds} rounds of {each * len(pairs)} battles",
        ("Weight", "Before", "After", "Standard error"),
        *((name, *(f"{figure:.3f}" for figure in figures)) for name, *figures in rows),
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=armies.FACTIONS)
    parser.add_argument("games", type=int)
    for name, usual in (("rounds", 3), ("seed", 1), ("jobs", 2), ("pairs", 12)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    parser.add_argument("--dry", action="store_true", help="print the weights, and write nothing")
    armies.add_arguments(parser)
    given = parser.parse_args()
    if min(given.games, given.rounds, given.jobs, given.pairs, given.seed) < 1:
        parser.error("each number must be at least 1")
    if given.set_aside:
        parser.error("the armies that are set aside are never tuned on")
    run(armies.chosen_set(parser, given), given)


if __name__ == "__main__":
    main()
