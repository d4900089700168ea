"""Setting a scene on a table, in any game: units where a test wants them, and loaded dice."""

from fractions import Fraction
from math import cos, radians, sin

from warwright.combat.state import Side
from warwright.core.armies.lists import Army, Pick
from warwright.core.fields import Fields
from warwright.core.rules.notes import Notes
from warwright.core.units.designs import Unit
from warwright.dice.rolled import Roller
from warwright.library.forces import force_of
from warwright.library.games import rules_of, terrain_of
from warwright.library.house import open_book
from warwright.library.resolve import Library
from warwright.tabletop.ai.players import PLAYERS
from warwright.tabletop.engine import decisions
from warwright.tabletop.engine.state import Deal
from warwright.tabletop.table.footprints import drawn_up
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


def arena_of(a, b, house=None):
    """The arena of two armies, and the notes that it keeps."""
    book = open_book(a.game, house)
    forces = {
        side: force_of(each, book, Library(a.game)) for side, each in zip(Side, (a, b), strict=True)
    }
    notes = Notes(book)
    return rules_of(a.game).arena(forces, notes), notes


def scenario(game, **keys):
    """A bare table of 72 by 48, with any keys of a scenario file."""
    return read_scenario(
        Fields(keys, "test"), "Test", terrain_of(game), rules_of(game).scenario_keys
    )


def stand(field, body, x, y, heading=None, files=None):
    """Put a unit down with its middle at a point. A faces north and B south unless told."""
    heading = radians((NORTH if body.side is Side.A else SOUTH) if heading is None else heading)
    body.files = body.files if files is None else files
    shape, body.owners = drawn_up(body, body.files, (x, y), (cos(heading), sin(heading)))
    if body in field.reserves:
        field.reserves.remove(body)
    field.place(body, shape)
    field.tell("deploy", "{} deploys.", body, unit=body)


def open_field(arena, table, seed=1, players=("charger", "charger"), logged=True):
    """A battle with its units still in `reserves`, and A to the south. A player may be a name."""
    field = arena.field(table, Deal(seed, 0, logged))
    for side, player in zip(Side, players, strict=True):
        field.players[side] = PLAYERS[player](field, side) if isinstance(player, str) else player
    return field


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
    field.roller = Loaded(named, field.deal.seed, field.log and field.log.throws)


class Puppet:
    """A player who holds, never casts, shoots at the first target and is bold, unless told.

    `orders` maps a unit to its orders in turn, and `answers` a question to a word. `spends` and
    `aims` take an option's subject, and say whether it is the one.
    """

    def __init__(self, orders=None, answers=None, spends=lambda _: False, aims=lambda _: True):
        self.orders, self.answers = orders or {}, answers or {}
        self.spends, self.aims = spends, aims
        self.asked = []

    def deploy(self, decision):
        return 0, 0

    def arrive(self, decision):
        return None

    def move(self, decision):
        self.asked.append(decision)
        orders = self.orders.get(decision.body)
        return orders.pop(0) if orders else decisions.Hold()

    def target(self, decision):
        return self._first(decision, self.aims)

    def spend(self, decision):
        return self._first(decision, self.spends)

    def choose(self, decision):
        wanted = self.answers.get(decision.question)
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
