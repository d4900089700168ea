"""Two fixed sets of sensible, legal armies for each game: one to tune on, and one set aside.

    python benchmarks/armies.py GAME [--samples FOLDER] [--set-aside] [--keep FOLDER]

It prints the armies. Each set has its own seed, and no list is in both. The tuning set also has the
sample armies of 1,500 points or more.

FOLDER has a folder for each game, which holds folders of catalogues and folders of lists. With it,
both sets also draw from the catalogues. The factions of set_aside.toml and players' real lists are
opened only for the set that is set aside.

Drawing takes seconds for each faction. --keep stores the set in a folder of your own, and reads it
from there the next time. Empty that folder after a change to units, prices or rules.
"""

from __future__ import annotations

import argparse
import os
import pickle
import tempfile
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from unittest.mock import patch

import warwright as ww
from warwright.api.armies.lists import PricedArmy
from warwright.api.battles.setup import read_setup
from warwright.api.lab.optimise_inputs import UnitPool
from warwright.combat.duelling import DuelProfile
from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.errors import InputError
from warwright.core.names import fold
from warwright.core.rules.forms import MenuOption
from warwright.core.rules.notes import Notes
from warwright.core.units.designs import Unit
from warwright.lab.matches.match import TACTICIANS, Match
from warwright.lab.optimiser.assemble import assemble, in_order
from warwright.lab.optimiser.constraints import house_limits
from warwright.lab.optimiser.limits import LinearLimit, at_most
from warwright.lab.optimiser.loadouts import Loadout
from warwright.lab.optimiser.request import ListRequest
from warwright.lab.optimiser.rivals import random_list
from warwright.lab.optimiser.search import Search
from warwright.lab.optimiser.solver import Solution, Solver
from warwright.lab.optimiser.validate import Validator, recruiting_of
from warwright.library.games import book_of, duels_of, forms_of, sample_armies
from warwright.library.library import Library
from warwright.library.scenarios import open_scenario, usual_scenario

FACTIONS = {
    "arcana": ("Highmarch", "Thornwild", "Ashen Court"),
    "whfb6": ("Empire", "Orcs and Goblins", "Vampire Counts"),
    "t9a": ("Vampire Covenant", "Empire of Sonnstahl"),
    "aos3": ("Ossiarch Bonereapers", "Cities of Sigmar"),
}
"""The library's factions that have enough units for an army."""
SET_ASIDE = tomllib.loads(Path(__file__).with_name("set_aside.toml").read_text())
LIMITS = (1500, 2000)
LEVEL = 0.05
"""The armies of a pair are within this share of each other's points."""

_SPENT = {False: (0.96, 0.98), True: (0.9801, 1.0)}
"""The share of its limit that a drawn list spends, by whether it is set aside. So none is both."""
_MAGIC_MENUS = ("Level", "Path")
_MOST_SHOOTING = (0.2, 0.45)
"""Each faction has lists that mean to fight, and lists that may shoot."""
_LARGEST_CREW = 4
_MOST_DRAWS = 8
_FAST = 1.4
"""Cavalry is this many times as fast as its faction's middling troops."""
_NO_ARMIES = ("Data", "Endless Spells", "Regiments of Renown")
"""How the names end of catalogues that only serve others."""


class BenchArmy(NamedTuple):
    name: str
    game: str
    force: Force[Any]
    is_real: bool = False
    """Whether it is a player's own list."""

    def lines(self) -> list[str]:
        units = (entry.pick.unit for entry in self.force.entries)
        return sorted(", ".join((f"{u.size()} {u.name}", *u.options)) for u in units if u)


def army_set(game: str, *, set_aside: bool = False, samples: Path | None = None) -> list[BenchArmy]:
    """The same armies every time, as long as the units and their prices are the same."""
    folder = samples / game if samples else None
    # The user's own imported catalogues must not stand in for the library's units.
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, WARWRIGHT_HOME=home):
        armies = [] if set_aside else list(_samples(game))
        for faction in FACTIONS[game]:
            armies += _drawn(game, faction, 2 * len(LIMITS), set_aside)
        for path in _catalogues(folder) if folder else ():
            if set_aside or path.stem not in SET_ASIDE[game]:
                armies += _drawn(game, path, len(LIMITS), set_aside)
        if set_aside and folder:
            armies += real_lists(game, folder)
    return armies


def pairs(armies: Sequence[BenchArmy]) -> list[tuple[BenchArmy, BenchArmy]]:
    """Every two that are level in points, in a fixed order that mixes them well."""
    level = [
        (a, b)
        for a, b in combinations(armies, 2)
        if abs(a.force.total - b.force.total) <= LEVEL * max(a.force.total, b.force.total)
    ]
    Random("pairs").shuffle(level)
    return [pair[::-1] if n % 2 else pair for n, pair in enumerate(level)]


def match_of(
    a: BenchArmy, b: BenchArmy, seed: int, players=TACTICIANS, scenario: str | None = None
) -> Match:
    """A match for `MatchRunner`, in the scenario that is usual for armies of this size."""
    forces = {Side.A: a.force, Side.B: b.force}
    table = open_scenario(a.game, scenario or usual_scenario(a.game, forces.values()))
    return Match(book_of(a.game), forces, table, players, seed)


def role_of(game: str, mustered: Any) -> str:
    """It is "character", "machine", "shooters", "troops", or "other" for terrain and the like."""
    habits = recruiting_of(game)
    if mustered is None or not habits.is_unit(mustered):
        return "other"
    if habits.is_character(mustered):
        return "character"
    return _role(duels_of(game).bearing(mustered, Notes(book_of(game))), mustered.models)


def _role(bearing: DuelProfile, models: int) -> str:
    # A duel does not call a unit of wizards troops either, but that is larger than a crew.
    if not bearing.troops and models <= _LARGEST_CREW and (bearing.ranges or not bearing.advance):
        return "machine"
    return "shooters" if bearing.ranges else "troops"


def real_lists(game: str, folder: Path) -> Iterator[BenchArmy]:
    """Those of which enough can take the table. It imports the catalogues into WARWRIGHT_HOME."""
    catalogues = sorted({path.parent for path in folder.glob("*/*.gst")})
    paths = sorted(path for path in folder.glob("*/*") if path.parent not in catalogues)
    for each in catalogues if paths else ():
        ww.load(each)
    for path in paths:
        with suppress(InputError):
            yield BenchArmy(path.name, game, _force(game, path), is_real=True)


def _samples(game: str) -> Iterator[BenchArmy]:
    for record in sample_armies().values():
        if record["game"] == game and record["limit"] >= min(LIMITS):
            yield BenchArmy(record["name"], game, _force(game, record["name"]))


def _force(game: str, source: str | Path) -> Force[Any]:
    nothing = {"scenario": None, "designs": (), "catalogues": (), "house": None}
    setup = read_setup(source, source, seed=0, players=[*TACTICIANS.values()], game=game, **nothing)
    return setup.match.forces[Side.A]


def _catalogues(folder: Path) -> list[Path]:
    """One of each name. The Ninth Age's of the 3rd edition sort last, and have no statistics."""
    paths = [path for path in folder.glob("*/*.cat") if not path.stem.endswith(_NO_ARMIES)]
    return sorted({path.name: path for path in sorted(paths, reverse=True)}.values())


def _drawn(game: str, source: str | Path, count: int, set_aside: bool) -> Iterator[BenchArmy]:
    """So many lists of a faction or a catalogue, at each limit in turn."""
    book, library = book_of(game), Library(game)
    faction = source.stem if isinstance(source, Path) else source
    pool = UnitPool(library, [source], [])
    available = pool.available(book)
    style = Random(faction).randrange(2)
    for number in range(count):
        limit = LIMITS[number % len(LIMITS)]
        name = f"{faction}{' catalogue' if isinstance(source, Path) else ''} {number + 1}"
        random = Random(f"{game}/{name}/{'set aside' if set_aside else 'tuning'}")
        validator = Validator(pool.army(available, limit, book), book)
        request = ListRequest(validator, (), available)
        search = _SensibleSearch(request, list(_loadouts(request, random)))
        search.settle(_MOST_SHOOTING[(style + number + number // 2) % 2], *_SPENT[set_aside])
        if not (taken := search.draw(random)):
            print(f"{name} is left out: no legal list of {limit} points was found.")
            continue
        chosen = in_order(search.candidates[n] for n in taken)
        army = replace(validator.army, name=name, picks=tuple(assemble(chosen, validator)))
        yield BenchArmy(name, game, PricedArmy(army, library).force)


def _loadouts(request: ListRequest, random: Random) -> Iterator[Loadout]:
    """Each unit that can take the table, with options drawn at random. None is valued."""
    validator = request.validator
    for number, source in enumerate(request.available):
        with suppress(InputError):
            plain = validator.duelist(source.unit)
            unit = replace(source.unit, count=plain.models)
            mustered = validator.entry(unit).unit
            if validator.habits.is_unit(mustered) and plain.price and not validator.absent(unit):
                unit = _equipped(unit, validator, random)
                is_character = validator.habits.is_character(mustered)
                yield Loadout(number, unit, validator.duelist(unit), (), is_character)


def _equipped(unit: Unit, validator: Validator, random: Random) -> Unit:
    """Most units take their command, and a wizard a level or a path. Half take other arms."""
    habits = validator.habits
    never = set(map(fold, habits.never))
    for menu in forms_of(unit.game).menus(validator.entry(unit).unit, validator.book):
        names = [(o.names if isinstance(o, MenuOption) else o).split("|") for o in menu.offers]
        offers = [each[0] for each in names if never.isdisjoint(map(fold, each))]
        if menu.label == "Command":
            wanted = offers if random.random() < 0.8 else []
        elif menu.label in _MAGIC_MENUS or (menu.label in habits.menus and random.random() < 0.5):
            wanted = random.sample(offers, min(1, len(offers)))
        else:
            wanted = []
        for option in wanted:
            equipped = replace(unit, options=(*unit.options, option))
            with suppress(InputError):
                price = validator.entry(equipped).price
                if price and not (price.problems or price.unpriced or validator.absent(equipped)):
                    unit = equipped
    return unit


class _SensibleSearch(Search):
    """The optimiser's search, with a player's habits beside the game's own limits."""

    habits: Sequence[LinearLimit] = ()

    def solver(self, more: Iterable[LinearLimit] = ()) -> Solver:
        return super().solver([*self.habits, *more])

    def settle(self, most_shooting: float, least: float, most: float) -> None:
        """Keep each habit that still leaves a list. It spends between two shares of the limit."""
        limit = self.request.validator.limit
        costs = {n: each.points for n, each in enumerate(self.candidates)}
        self.habits = [LinearLimit("cost", costs, least * limit)]
        self.habits.append(at_most("cost", costs, most * limit))
        self.habits += house_limits(self.request, self.candidates)
        for habit in self._wishes(most_shooting * limit):
            if self.solver([habit]).solve():
                self.habits.append(habit)

    def legal(self, solver: Solver) -> Solution | None:
        """Running a catalogue at each step of a draw is slow, so `draw` checks only its end."""
        return solver.solve()

    def draw(self, random: Random) -> list[int]:
        """A list that `check` allows, or an empty one. Each refusal teaches the search a limit."""
        for _ in range(_MOST_DRAWS):
            if not self.solver().solve():
                break
            taken = random_list(self, random, 0.98 * self.request.validator.limit)
            only_this = self.solver()
            for n in set(taken):
                only_this.require(n, taken.count(n))
            if found := super().legal(only_this):
                return found.taken
        return []

    def _wishes(self, most_shooting: float) -> Iterator[LinearLimit]:
        everyone, limit = dict(enumerate(self.candidates)), self.request.validator.limit
        heroes = {n: each for n, each in everyone.items() if each.is_character}
        rest = {n: e.loadout.duelist.bearing for n, e in everyone.items() if n not in heroes}
        usual = sorted(each.advance for each in rest.values())[len(rest) // 3]
        roles = {n: _role(bearing, everyone[n].unit.size()) for n, bearing in rest.items()}
        shooting = {n: everyone[n].points for n in rest if roles[n] != "troops"}
        yield at_most("shooting", shooting, most_shooting)
        yield at_most("characters", dict.fromkeys(heroes, 1), 4)
        yield at_most("machines", {n: 1 for n in rest if roles[n] == "machine"}, 3)
        line = {n: everyone[n].points for n in rest if roles[n] == "troops"}
        yield LinearLimit("a line of battle", line, 0.4 * limit)
        groups = {
            "wizards": [n for n, each in heroes.items() if _is_wizard(each.loadout)],
            "cavalry": [n for n in line if rest[n].advance >= _FAST * usual],
            "infantry": [n for n in line if rest[n].advance < _FAST * usual],
            "shooters": [n for n in rest if roles[n] == "shooters"],
            "machines": [n for n in rest if roles[n] == "machine"],
        }
        for why, group in groups.items():
            if group:
                yield LinearLimit(why, dict.fromkeys(group, 1), 2 if why == "infantry" else 1)


def _is_wizard(loadout: Loadout) -> bool:
    """A duel says what it cannot value, and magic is always among that."""
    left_out = fold(" ".join(loadout.duelist.bearing.outside))
    return any(word in left_out for word in ("wizard", "magic", "spell", "caster"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--samples", type=Path, metavar="FOLDER")
    parser.add_argument("--set-aside", action="store_true")
    parser.add_argument("--keep", type=Path, metavar="FOLDER")


def chosen_set(parser: argparse.ArgumentParser, given: argparse.Namespace) -> list[BenchArmy]:
    if given.samples and not given.samples.is_dir():
        parser.error(f"--samples: there is no folder {given.samples}")
    options = {"set_aside": given.set_aside, "samples": given.samples}
    if given.keep is None:
        return army_set(given.game, **options)
    which = "aside" if given.set_aside else "tuning"
    path = given.keep / f"{given.game}-{which}{'-samples' if given.samples else ''}.pickle"
    if not path.exists():
        given.keep.mkdir(parents=True, exist_ok=True)
        # As plain tuples, since this module's name depends on how it was started.
        path.write_bytes(pickle.dumps([tuple(army) for army in army_set(given.game, **options)]))
    return [BenchArmy(*army) for army in pickle.loads(path.read_bytes())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=FACTIONS)
    add_arguments(parser)
    for army in chosen_set(parser, parser.parse_args()):
        print(f"\n{army.name}, {float(army.force.total):g} points", *army.lines(), sep="\n  ")


if __name__ == "__main__":
    main()
