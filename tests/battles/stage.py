"""Setting a scene on a table, in any game: units where a test wants them, and loaded dice."""

from fractions import Fraction
from math import cos, radians, sin

from warwright.combat.state import Side
from warwright.core.armies.lists import Army, Pick
from warwright.core.fields import Fields
from warwright.core.rules.notes import Notes
from warwright.core.units.designs import Unit
from warwright.dice.rolled import Roller
from warwright.library.armies.forces import force_of
from warwright.library.games import rules_of, terrain_of
from warwright.library.house import open_book
from warwright.library.library import Library
from warwright.tabletop.ai.computer import best_index
from warwright.tabletop.ai.players import PLAYERS
from warwright.tabletop.engine.decisions import Choice
from warwright.tabletop.engine.orders import Hold
from warwright.tabletop.engine.state import GameSeed
from warwright.tabletop.table.footprints import formation_at
from warwright.tabletop.table.scenario import read_scenario

NORTH, SOUTH, EAST, WEST = 90, 270, 0, 180


def army(game, units, name="Test", **keys):
    """`units` are unit lines, or units made in a test. One with no price costs 100."""
    library = Library(game)
    found = [each if isinstance(each, Unit) else library.units([each])[0] for each in units]
    picks = (
        Pick(unit.name, unit.line, unit, points=None if unit.design.id else Fraction(100))
        for unit in found
    )
    return Army(game, name, name, tuple(picks), **keys)


def prepare(a, b, house=None):
    """Two armies made ready for battles, and the notes that those keep."""
    book = open_book(a.game, house)
    forces = {
        side: force_of(each, book, Library(a.game)) for side, each in zip(Side, (a, b), strict=True)
    }
    notes = Notes(book)
    rules = rules_of(a.game)
    prepared = rules.prepared_armies()(forces, notes)
    prepared.evaluator = rules.evaluator()
    prepared.test_forecasts = prepared.evaluator.new_forecasts(prepared)
    return prepared, notes


def scenario(game, **keys):
    """A bare table of 72 by 48, with any keys of a scenario file."""
    return read_scenario(
        Fields(keys, "test"), "Test", terrain_of(game), rules_of(game).scenario_keys
    )


def stand(field, unit, x, y, heading=None, files=None):
    """Put a unit down with its middle at a point. A faces north and B south unless told."""
    heading = radians((NORTH if unit.side is Side.A else SOUTH) if heading is None else heading)
    unit.files = unit.files if files is None else files
    shape, unit.owners = formation_at(unit, unit.files, (x, y), (cos(heading), sin(heading)))
    if unit in field.reserves:
        field.reserves.remove(unit)
    field.place(unit, shape)
    field.emit("deploy", "{} deploys.", unit, unit=unit)


def new_battle(prepared, table, seed=1, players=("charger", "charger"), logged=True):
    """A battle with its units still in `reserves`, and A to the south. A player may be a name."""
    field = prepared.new_battle(table, GameSeed(seed, 0, logged))
    evaluator = prepared.evaluator(field, prepared.test_forecasts)
    for side, player in zip(Side, players, strict=True):
        field.players[side] = (
            PLAYERS[player](evaluator, side) if isinstance(player, str) else player
        )
        field.players[side].evaluator = evaluator
    return field


def evaluator_of(battle):
    return battle.players[Side.A].evaluator


def play_phase(battle, name):
    """Every step of the turn that has this name, wherever the battle's cursor is."""
    for phase in battle.turn_sequence:
        if phase.name == name:
            battle.begin(name)
            phase.play(battle)


class Loaded(Roller):
    """Dice that show a set face under some names, as {"hit": 1}, or each of a list in turn."""

    def __init__(self, faces, seed=1, log=None):
        super().__init__(seed, log)
        self.faces = {k: list(v) if isinstance(v, list) else v for k, v in faces.items()}

    def throw(self, name, dice):
        set_to = self.faces.get(name)
        if not set_to:
            return super().throw(name, dice)
        faces = [set_to.pop(0) if isinstance(set_to, list) else min(set_to, n) for n in dice.thrown]
        if self.log is not None:
            self.log.append((name, faces))
        return dice.total(faces)


def load_dice(field, **faces):
    """An underscore in a name stands for a space."""
    named = {name.replace("_", " "): face for name, face in faces.items()}
    field.roller = Loaded(named, field.game_seed.seed, field.log and field.log.throws)


class Puppet:
    """A player who holds, never casts, shoots at the first target and is bold, unless told.

    `orders` maps a unit to its orders in turn, and `answers` a question to a word. `spends` and
    `aims` take an option's subject, and say whether it is the one.
    """

    def __init__(self, orders=None, answers=None, spends=lambda _: False, aims=lambda _: True):
        self.orders, self.answers = orders or {}, answers or {}
        self.spends, self.aims = spends, aims
        self.asked = []

    def decide(self, decision):
        kind = decision.question.kind if isinstance(decision, Choice) else type(decision).__name__
        return getattr(self, kind.lower())(decision)

    def routine(self, decision):
        """These are left to the computer unless there is an answer for them."""
        if decision.question.name in self.answers:
            return self.choose(decision)
        return best_index(self.evaluator.worths(decision))

    def deploy(self, decision):
        return 0, 0

    def arrive(self, decision):
        return None

    def move(self, decision):
        self.asked.append(decision)
        orders = self.orders.get(decision.unit)
        return orders.pop(0) if orders else Hold()

    def target(self, decision):
        return self._first(decision, self.aims)

    def spend(self, decision):
        return self._first(decision, self.spends)

    def choose(self, decision):
        wanted = self.answers.get(decision.question.name)
        return self._first(decision, lambda word: word == wanted) or 0

    def _first(self, decision, wanted):
        self.asked.append(decision)
        return next((n for n, each in enumerate(decision.options) if wanted(each.subject)), None)


def events(field, kind):
    return [event for event in field.log.events if event["kind"] == kind]


def dice(event, name):
    """The faces that an event shows under one name."""
    return [
        face for each in event.get("dice", ()) if each["name"] == name for face in each["faces"]
    ]
