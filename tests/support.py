"""What the tests share."""

import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from importlib import import_module
from math import sqrt
from pathlib import Path

import pytest

from tests.rolled_fight import RolledFight
from warwright.api.context import CommandContext
from warwright.combat.exact.fight import solve
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.rules.notes import Notes
from warwright.core.units.designs import Unit
from warwright.core.units.lines import parse_lines
from warwright.dice.rolled import Roller
from warwright.library.designs import design_from
from warwright.library.library import Library

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
GAMES = ("aos3", "arcana", "t9a", "whfb6")

proves = pytest.mark.proves
"""`@proves("lance")` marks a test that shows a rule of its folder's game changing an outcome."""


def proved(game, files="test_*.py"):
    """The rules that are marked as proved in some of a game's test files."""
    found = (ROOT / "tests" / "games" / game).glob(files)
    modules = [import_module(f"tests.games.{game}.{file.stem}") for file in found]
    tests = [test for m in modules for name, test in vars(m).items() if name.startswith("test_")]
    marks = [mark for test in tests for mark in _marks_of(test) if mark.name == "proves"]
    return {rule_id for mark in marks for rule_id in mark.args}


def _marks_of(test):
    for mark in getattr(test, "pytestmark", ()):
        yield mark
        if mark.name == "parametrize":
            yield from (inner for case in mark.args[1] for inner in getattr(case, "marks", ()))


def cases(name):
    return json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text(encoding="utf-8"))


def exactly(expected):
    """Equal to 1e-9. Fractions may be written as text, alone or in a list."""
    if isinstance(expected, list | tuple):
        return pytest.approx([float(Fraction(n)) for n in expected], abs=1e-9, rel=0)
    return pytest.approx(float(Fraction(expected)), abs=1e-9, rel=0)


def assert_pmf(distribution, expected):
    """`expected` maps each possible amount to its chance."""
    chances = {int(amount): chance for amount, chance in expected.items()}
    size = max(len(distribution.pmf), max(chances) + 1)
    found = [*distribution.pmf, *[0.0] * (size - len(distribution.pmf))]
    assert found == exactly([chances.get(amount, 0) for amount in range(size)])


def made(game, line="Test", *joined, **keys):
    """A unit of a design that is written out here. `line` gives its count, name and options."""
    (parsed,) = parse_lines(line)
    design = Library(game).linked(design_from(keys, "test design", game, parsed.name))
    return Unit(design, line, parsed.models, parsed.options, joined)


def with_options(unit, *options):
    return replace(unit, options=unit.options + options)


def melee_of(a, b, game=None, charge=None, facing="front", house=None):
    """A game's description of a fight, for giving to both interpreters."""
    context = CommandContext([a, b], Library(game), house)
    situation = Situation(Side[charge.upper()] if charge else None, facing)
    return context.rules.fight(*map(context.muster, context.units), situation, Notes(context.book))


def assert_sampled(count, games, chance, what=""):
    """A count of events is within 4.5 standard errors of its chance, give or take a rare one."""
    spread = 4.5 * sqrt(max(0.0, chance * (1 - chance)) * games) + 3 * (0 < chance < 1) + 1e-6
    assert abs(count - chance * games) <= spread, f"{what}: {count / games} against {chance}"


def assert_sampled_mean(values, distribution, what=""):
    variance = sum(p * (n - distribution.mean) ** 2 for n, p in enumerate(distribution.pmf))
    error = 4.5 * sqrt(variance / len(values)) + 2 * len(distribution.pmf) / len(values)
    assert sum(values) / len(values) == pytest.approx(distribution.mean, abs=error), what


def assert_interpreters_agree(melee, games=1500, rounds=12, seed=1):
    """The rolled fights match the exact ones in outcome, pursuit, length and survivors."""
    exact = solve(melee, rounds)
    fight = RolledFight(melee, Roller(seed))
    played = [fight.play(rounds) for _ in range(games)]
    beaten = Counter(one.beaten for one in played)
    for sides, chance in enumerate(exact.beaten):
        assert_sampled(beaten[sides], games, chance, f"beaten {sides}")
    assert_sampled(sum(one.caught for one in played), games, sum(exact.caught.values()), "caught")
    for number, summary in enumerate(exact.rounds[:3], 1):
        reached = sum(one.rounds >= number for one in played)
        assert_sampled(reached, games, min(1.0, summary[0]), f"round {number}")
    for side in Side:
        survivors = [one.survivors[side] for one in played]
        assert_sampled_mean(survivors, exact.survivors[side], f"survivors of {side.name}")


def assert_matches_rolled(fight, results):
    """`results` are (winner, A's models, B's models) from fights rolled without the engine.

    The winner is "a", "b", "both_destroyed" or "undecided".
    """
    winners = Counter(winner for winner, _, _ in results)
    for name in ("a", "b", "both_destroyed", "undecided"):
        assert_sampled(winners[name], len(results), getattr(fight.outcome, name), name)
    assert_sampled_mean([a for _, a, _ in results], fight.survivors.a, "A's survivors")
    assert_sampled_mean([b for _, _, b in results], fight.survivors.b, "B's survivors")


def outside(path=""):
    """A player's real file from the folder beside the project. Without it the test is skipped."""
    files = ROOT.parent / "shared" / "files"
    if not files.is_dir():
        pytest.skip("the outside samples are not here")
    return files / path
