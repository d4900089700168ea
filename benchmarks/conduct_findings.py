"""What a wargamer would hold against the players of one battle, found in its log.

Each measure is a pure function of a `GameRecord`. The first line of its docstring is its
definition, which `conduct.py` prints.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import Any, NamedTuple

from warwright.tabletop.geometry.measure import in_the_way, span, within
from warwright.tabletop.geometry.shapes import towards
from warwright.views.reports.logged_table import LoggedTable, shape_of, turn_between

Entry = Mapping[str, Any]

MOST_SHOOTING = 0.2
"""A melee army has at most this share of its points in shooters and machines."""
_STILL, _NO_TURN = 1.0, 30
"""A unit that moves fewer inches, and turns fewer degrees, has stayed where it was."""
_BLOCKED, _ON_OBJECTIVE = 3.0, 6.0
_TROOPS = ("troops", "shooters")
_ACTIONS = ("shoot", "misfire", "cast")
_BUSY = (*_ACTIONS, "melee", "declare", "charge", "failed", "failed charge", "flee", "rally")
_RAN = re.compile(r'gaining (\d+)" of Move')
_RUN, _QUICK_STEP = 6, 3
"""The inches that a command adds to a run, and to a normal move."""


class Listed(NamedTuple):
    """What its army list says of one member."""

    side: str
    role: str
    """As `armies.role_of` gives it."""
    points: float


class Note(NamedTuple):
    """A decision that the log does not show."""

    kind: str
    event: int
    """How many events had been logged by then."""
    turn: int
    unit: int
    facts: Mapping[str, Any]


class Finding(NamedTuple):
    turn: int
    unit: str
    what: str


class Count(NamedTuple):
    """What was found, out of how many chances."""

    found: Sequence[Finding]
    out_of: int = 1


NOT_APPLICABLE = Count((), 0)


@dataclass(frozen=True)
class GameRecord:
    events: Sequence[Entry]
    winner: str | None
    listed: Mapping[int, Listed]
    """By the member's id."""
    notes: Sequence[Note] = ()
    losses: Mapping[str, float] = field(default_factory=dict)
    is_mirror: bool = False
    saves_power: bool = False
    """Whether the game lets a wizard keep his power for a later turn."""
    nexus: Mapping[str, Any] = field(default_factory=dict)
    """In Destroy the Nexus: its `member`, and the side of the `rebels`."""

    @cached_property
    def tables(self) -> list[LoggedTable]:
        """The table before each event, and after the last."""
        tables = [LoggedTable()]
        for event in self.events:
            tables.append(tables[-1].after(event))
        return tables

    @property
    def turns(self) -> int:
        return self.events[-1]["turn"]

    def role(self, unit: Entry) -> str:
        listed = self.listed.get(unit["members"][0]["id"])
        return listed.role if listed else "other"

    def points(self, side: str, *roles: str) -> float:
        own = (each for each in self.listed.values() if each.side == side)
        return sum(each.points for each in own if not roles or each.role in roles)

    def noted(self, kind: str) -> list[Note]:
        return [note for note in self.notes if note.kind == kind]

    def finding(self, note: Note, what: str) -> Finding:
        return Finding(note.turn, _title(self.tables[note.event].units[note.unit]), what)

    def rest_of_phase(self, start: int) -> Sequence[Entry]:
        events, end = self.events, start
        while end < len(events) and _when(events[end]) == _when(events[start]):
            end += 1
        return events[start:end]


def _when(event: Entry) -> tuple[int, str]:
    return event["turn"], event["phase"]


def _title(unit: Entry) -> str:
    return f"{unit['name']} ({unit['side'].upper()})"


# The table's measures


def idle_troops(game: GameRecord) -> Count:
    """Of units but characters and machines, those that never shoot, cast or are in a melee."""
    troops: dict[int, tuple[Entry, int]] = {}
    acted = set()
    for event, before, after in zip(game.events, game.tables, game.tables[1:], strict=False):
        for unit in event.get("units", ()):
            if not unit.get("gone") and game.role(unit) in _TROOPS:
                troops[unit["members"][0]["id"]] = unit, 0
            elif unit.get("gone") and game.role(was := before.units[unit["id"]]) in _TROOPS:
                troops[was["members"][0]["id"]] = was, event["turn"]
        roles = ("unit", "target") if event["kind"] == "melee" else ("unit",)
        for role in roles if event["kind"] in (*_ACTIONS, "melee") else ():
            if unit := before.units.get(event.get(role)) or after.units.get(event.get(role)):
                acted.add(unit["members"][0]["id"])
    found = [
        Finding(lost or game.turns, _title(unit), f"{'is lost' if lost else 'ends'} without a blow")
        for member, (unit, lost) in troops.items()
        if member not in acted
    ]
    return Count(found, len(troops))


def late_melee(game: GameRecord) -> Count:
    """Of games where each army is at most a fifth missiles, those with no melee in turns 1 to 3."""
    if any(game.points(s, "shooters", "machine") > MOST_SHOOTING * game.points(s) for s in "ab"):
        return NOT_APPLICABLE
    first = next((event["turn"] for event in game.events if event["kind"] == "melee"), None)
    if first is None:
        return Count([Finding(game.turns, "", "there is no melee at all")])
    return Count([Finding(first, "", "the first melee")] if first > 3 else [])


def drawn_mirror(game: GameRecord) -> Count:
    """Of games between two copies of one army, those that nobody wins."""
    if not game.is_mirror:
        return NOT_APPLICABLE
    return Count([] if game.winner else [Finding(game.turns, "", game.events[-1]["text"])])


def unbeaten_remnant(game: GameRecord) -> Count:
    """Of games that troops start against one unit of under half their points, those not won."""
    start = next(t for e, t in zip(game.events, game.tables, strict=False) if e["turn"])
    for strong, weak in ("ab", "ba"):
        remnant = start.army(weak)
        if len(remnant) == 1 and game.points(strong, *_TROOPS) > 2 * game.points(weak):
            what = f"is not beaten. {game.events[-1]['text']}"
            escape = Finding(game.turns, _title(remnant[0]), what)
            return Count([] if game.winner == strong else [escape])
    return NOT_APPLICABLE


def nexus_attacked(game: GameRecord) -> Count:
    """Of games of Destroy the Nexus, those in which the Rebels attack or wound it."""
    if not game.nexus:
        return NOT_APPLICABLE
    for event, table in zip(game.events, game.tables, strict=False):
        hurt = any(wound["member"] == game.nexus["member"] for wound in event.get("wounds", ()))
        aimed = event["kind"] in ("melee", "shoot") and event.get("target") not in table.units
        if hurt or (aimed and "Nexus" in event["text"]):
            return Count([Finding(event["turn"], "", event["text"])])
    return Count([])


def rebels_win(game: GameRecord) -> Count:
    """Of games of Destroy the Nexus, those that the Rebels win."""
    if not game.nexus:
        return NOT_APPLICABLE
    won = game.winner == game.nexus["rebels"]
    return Count([Finding(game.turns, "", game.events[-1]["text"])] if won else [])


# Blunders


def flights_off_the_table(game: GameRecord) -> Count:
    """A unit chooses a flight that leaves the table on over half of rolls, when it could stay."""
    rash = (note for note in game.noted("flight") if note.facts["chance"] > 0.5)
    what = "chooses a flight that leaves the table {:.0%} of the time"
    return Count([game.finding(note, what.format(note.facts["chance"])) for note in rash])


def crew_charges(game: GameRecord) -> Count:
    """A war machine or its crew chooses to charge."""
    charges = (n for n in game.noted("charge") if n.unit in game.tables[n.event].units)
    crews = (n for n in charges if game.role(game.tables[n.event].units[n.unit]) == "machine")
    return Count([game.finding(note, f"charges {note.facts['target']}") for note in crews])


def stuck_units(game: GameRecord) -> Count:
    """A unit does nothing for two turns running, while ordered to move or facing a closed way."""
    turns: dict[int, dict[int, list[Note]]] = defaultdict(lambda: defaultdict(list))
    for note in game.noted("order"):
        turns[note.unit][note.turn].append(note)
    found = []
    for of_unit in turns.values():
        for first, second in pairwise(of_unit.values()):
            if second[0].turn == first[0].turn + 1 and _does_nothing(game, first[0], second[-1]):
                whys = _hindrance(game, first), _hindrance(game, second)
                if all(whys):
                    found.append(game.finding(first[0], f"is stuck for two turns, {whys[0]}"))
                    break
    return Count(found)


def _does_nothing(game: GameRecord, first: Note, last: Note) -> bool:
    """From the first of these orders until the last has been carried out, and its turn is over."""
    end = sum(event["turn"] <= last.turn for event in game.events)
    start = game.tables[first.event].units.get(first.unit)
    for event, table in zip(
        game.events[first.event : end], game.tables[first.event + 1 :], strict=False
    ):
        now = table.units.get(first.unit)
        if not (start and now) or now["foes"]:
            return False
        if event.get("unit") == first.unit and event["kind"] in _BUSY:
            return False
        moved = dist(shape_of(start).middle, shape_of(now).middle)
        if moved >= _STILL or turn_between(start, now) >= _NO_TURN:
            return False
    return bool(start)


def _hindrance(game: GameRecord, orders: Sequence[Note]) -> str:
    """Why its standing still in one turn is no plan, or "" if it may be one."""
    if any(note.facts["inches"] >= 2 * _STILL for note in orders):
        return "though ordered to move"
    table = game.tables[orders[0].event]
    unit = table.units[orders[0].unit]
    shape, enemy = shape_of(unit), table.nearest_enemy(unit)
    markers = (piece for piece in table.pieces.values() if piece["look"] == "marker")
    holds = any(within(shape, shape_of(marker), _ON_OBJECTIVE) for marker in markers)
    if game.role(unit) != "troops" or holds or enemy is None:
        return ""
    dx, dy, _ = towards(*shape.middle, *shape_of(enemy).middle)
    for piece in table.pieces.values():
        its = shape_of(piece)
        bars = piece["going"] == "impassable" and in_the_way(shape, dx, dy, _BLOCKED, its)
        if bars and -_STILL < span(shape, dx, dy, its)[0] < _BLOCKED:
            return f"behind the {piece['name']}"
    return ""


def unused_commands(game: GameRecord) -> Count:
    """A point is paid for a command, and the move, attack or test that it helps does not follow."""
    wasted = (note for note in game.noted("command") if not _is_used(game, note))
    return Count([game.finding(n, f"gets {n.facts['name']}, and does not use it") for n in wasted])


def _is_used(game: GameRecord, note: Note) -> bool:
    """A command that lasts beyond its phase is given the benefit of the doubt."""
    moment, events = note.facts["moment"], game.rest_of_phase(note.event)
    own = [event for event in events if event.get("unit") == note.unit]
    if moment in ("shoot", "fight", "fought", "charged"):
        return any(event["kind"] in ("shoot", "melee") for event in own)
    if moment in ("targeted", "combat"):
        blows = (event for event in events if event["kind"] in ("shoot", "melee"))
        return any(note.unit in (event.get("unit"), event.get("target")) for event in blows)
    if moment in ("charges", "charge roll"):
        return any(event["kind"] in ("charge", "failed charge") for event in own)
    if moment == "battleshock":
        return note.facts["slain"] > 0
    if moment not in ("run", "move", "retreat", "enemy moves"):
        return True
    for number, event in enumerate(events, note.event):
        if event.get("unit") == note.unit and "allowance" in event:
            start, end = (game.tables[n].units.get(note.unit) for n in (number, number + 1))
            # It is paid for before a run is rolled, so it is judged as if that roll were a 1.
            luck = sum(int(run[1]) - 1 for each in own if (run := _RAN.search(each["text"])))
            gain = {"run": _RUN - 1, "move": _QUICK_STEP + luck}.get(moment)
            least = event["allowance"] - gain if gain else _STILL / 2
            return not (start and end) or _farthest_step(start, end) > least
    return False


def _farthest_step(start: Entry, end: Entry) -> float:
    return max(dist(a[:2], b[:2]) for a, b in zip(start["bases"], end["bases"], strict=False))


def idle_wizards(game: GameRecord) -> Count:
    """A wizard tries no spell in a turn, with the dice for one that harms or bears on a melee."""
    tried = {(note.facts["caster"], note.turn) for note in game.noted("cast")}
    passed = {(note.facts["caster"], note.turn): note for note in game.noted("pass")}
    idle = {key: note for key, note in passed.items() if key not in tried}
    found: dict[int, Finding] = {}
    for (caster, turn), note in idle.items():
        # Where power is kept, one turn may be spent in saving it.
        if not game.saves_power or (caster, turn - 1) in idle:
            what = f"{note.facts['name']} could cast {note.facts['spell']}, and casts nothing"
            found.setdefault(caster, game.finding(note, what))
    return Count(list(found.values()))


BLUNDERS = (flights_off_the_table, crew_charges, stuck_units, unused_commands, idle_wizards)


def blunders(game: GameRecord) -> Count:
    """All five kinds together. A stuck unit or an idle wizard counts once in a game."""
    return Count([each for measure in BLUNDERS for each in measure(game).found])
