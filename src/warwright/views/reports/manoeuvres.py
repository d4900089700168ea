"""What an army's moves amount to, such as an advance or a swing round a flank, in a few words.

It works from the positions in the log. Left and right are as that army sees them.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from warwright.core.names import counted, listed
from warwright.results.battles import Replay
from warwright.tabletop.geometry.measure import gap, in_the_way, span
from warwright.tabletop.geometry.shapes import Box, Shape, circle, towards
from warwright.views.reports.logged_table import Entry, LoggedTable, shape_of, turn_between

_WORDINGS = {
    "line": ("advance", "push forward", "move up"),
    "line closes": ("close with the enemy", "press in on the enemy"),
    "most wait": ("stand fast", "hold its ground", "stay put"),
    "flank": ("swing round {}", "work round {}", "sweep round {}"),
    "objective": ("close on {}", "make for {}"),
    "close": ("close on {}", "bear down on {}", "move against {}"),
    "advance": ("advance {}", "push forward {}", "move up {}"),
    "fall back": ("fall back {}", "withdraw {}", "pull back {}"),
    "avoid": ("draw away from {}", "back away from {}"),
    "climb": ("climb {}", "move onto {}"),
    "cover": ("take cover {}",),
    "face": ("turn to face {}", "wheel to face {}"),
    "shift": ("shift to {}", "move across to {}"),
    "hold": ("hold {}",),
    "wait": ("stand fast {}", "wait {}", "stay put {}"),
}
"""Each manoeuvre's verbs, for a plural subject. They are told in this order."""
_WHOLE = {"line": "{}'s line", "line closes": "{}'s line", "most wait": "Most of {}'s army"}
"""The subjects of those that are told of an army, and not of units by name."""
_LEAST_NEWS = ("shift", "wait", "face", "hold", "advance")
"""These are left out first, in this order, when there is too much to tell."""
_MOST_CLAUSES, _MOST_NAMES, _FEWEST_IN_A_LINE = 4, 2, 3

_STEP, _LONG_MOVE, _BESIDE, _AT_OBJECTIVE, _NEAR, _LEVEL = 1.0, 4.0, 3.0, 6.0, 12.0, 18.0
"""In inches. A shorter move than a step is no move."""
_TURN = 30
_COVER = ("forest", "rocks")
_SCREENS = (*_COVER, "building", "wall", "hill")
_PLURAL = re.compile(r"([^su'\W]s|yz|men)( \d+)?$", re.IGNORECASE)
_NO_ARTICLE = re.compile(r"^the |['\u2019]s | \d+$", re.IGNORECASE)
_NUMBER = re.compile(r" \d+$")


class Moved(NamedTuple):
    """A unit before and after its move, and the table just after it."""

    before: Entry
    after: Entry
    table: LoggedTable


class _Manoeuvre(NamedTuple):
    kind: str
    place: str = ""
    """The words that follow the verb."""


def manoeuvres(replay: Replay, turn: int, moves: Sequence[Moved]) -> str:
    """A sentence or two on one army's units that were free to move, or "" if there is no news."""
    side, army = moves[0].after["side"], moves[-1].table.army(moves[0].after["side"])
    groups: dict[_Manoeuvre, list[Entry]] = {}
    for move in moves:
        if found := _Reading(replay, move).manoeuvre():
            groups.setdefault(found, []).append(move.after)
    groups = _with_line(groups, len(moves))
    waits = [each for each in groups if each.kind == "wait"]
    if sum(len(groups[each]) for each in waits) > max(_FEWEST_IN_A_LINE, len(army) / 2):
        groups[_Manoeuvre("most wait")] = [unit for each in waits for unit in groups.pop(each)]
    elif len(groups) > 2:
        groups.pop(_Manoeuvre("wait"), None)
    kept = sorted(groups, key=lambda each: (_dullness(each), -len(groups[each])))[:_MOST_CLAUSES]
    kept.sort(key=lambda each: list(_WORDINGS).index(each.kind))
    clauses = []
    for number, each in enumerate(kept):
        if whole := _WHOLE.get(each.kind):
            who, plural = whole.format(side.upper()), False
        else:
            who, plural = _subject(groups[each], army, is_first=not number)
        wordings = _WORDINGS[each.kind]
        action = wordings[(turn - 1 + number + (side == "b")) % len(wordings)]
        action = (action if plural else _singular(action)).format(each.place)
        clauses.append(f"{who} {action}".strip())
    sentences = [", and ".join(clauses[:2]), ", while ".join(clauses[2:])]
    return " ".join(f"{re.sub('^the ', 'The ', text)}." for text in sentences if text)


def _dullness(manoeuvre: _Manoeuvre) -> int:
    if manoeuvre.kind in _WHOLE:
        return -1
    return _LEAST_NEWS[::-1].index(manoeuvre.kind) + 1 if manoeuvre.kind in _LEAST_NEWS else 0


def _with_line(groups: dict[_Manoeuvre, list[Entry]], free: int) -> dict[_Manoeuvre, list[Entry]]:
    """If over half of an army's free units go forward, they are its line."""
    forward = {key: units for key, units in groups.items() if key.kind in ("advance", "close")}
    line = [unit for units in forward.values() for unit in units]
    if len(line) < _FEWEST_IN_A_LINE or 2 * len(line) <= free:
        wings = [key for key in forward if key.kind == "advance"]
        if len(wings) > 1:
            groups[_Manoeuvre("advance")] = [unit for key in wings for unit in groups.pop(key)]
        return groups
    closing = sum(len(units) for key, units in forward.items() if key.kind == "close")
    rest = {key: units for key, units in groups.items() if key not in forward}
    return {_Manoeuvre("line closes" if 2 * closing > len(line) else "line"): line, **rest}


def _singular(action: str) -> str:
    verb, _, rest = action.partition(" ")
    return f"{verb}{'es' if verb.endswith(('sh', 'ss')) else 's'} {rest}"


def _subject(units: Sequence[Entry], army: Sequence[Entry], *, is_first: bool) -> tuple[str, bool]:
    """Some units' names, and whether a plural verb follows. Namesakes that act together are one."""
    units = sorted(units, key=lambda unit: -sum(member["full"] for member in unit["members"]))
    here, everywhere = (Counter(map(_kind, each)) for each in (units, army))
    names: dict[str, list[Entry]] = {}
    for unit in units:
        kind = _kind(unit)
        together = 1 < here[kind] == everywhere[kind] and _PLURAL.search(kind)
        names.setdefault(kind if together else unit["name"], []).append(unit)
    shown = list(names)
    if len(shown) > _MOST_NAMES + 1:
        others = sum(len(names[name]) for name in shown[_MOST_NAMES:])
        shown[_MOST_NAMES:] = [counted(others, "other unit")]
    first = units[0]["members"][0]
    # A character's name may be a title or his own, and the log does not say which.
    owner = f"{units[0]['side'].upper()}'s " if is_first or first["character"] else ""
    article = "" if _NO_ARTICLE.search(shown[0]) else "the "
    sounds_plural = not first["character"] and _PLURAL.search(shown[0])
    plural = len(units) > 1 or first["models"] > 1 or bool(sounds_plural)
    return f"{owner or article}{listed(shown)}", plural


def _kind(unit: Entry) -> str:
    return _NUMBER.sub("", unit["name"])


def _enemy_name(unit: Entry) -> str:
    return f"{unit['side'].upper()}'s {unit['name']}"


def _piece_name(piece: Entry) -> str:
    name: str = piece["name"]
    return name if _NO_ARTICLE.search(name) else f"the {name}"


class _Reading:
    """One unit's move, measured against its own table edge, the enemy and the ground."""

    def __init__(self, replay: Replay, move: Moved) -> None:
        self.move, self.table, self.width = move, move.table, replay.scenario.width
        self.start, self.end = shape_of(move.before), shape_of(move.after)
        self.sign = 1 if move.after["side"] == replay.south else -1
        self.rightwards = self.sign * (self.end.x - self.start.x)
        self.forwards = self.sign * (self.end.y - self.start.y)
        self.inches = hypot(self.rightwards, self.forwards)
        self.enemy = move.table.nearest_enemy(move.after)

    def manoeuvre(self) -> _Manoeuvre | None:
        if self.inches < _STEP:
            return self._turning() if self._has_turned() else self._holding()
        return (
            self._for_objective()
            or self._retiring()
            or self._flanking()
            or self._into_terrain()
            or self._closing()
            or (self._turning() if self._has_turned() and self.inches < _LONG_MOVE else None)
            or self._plain_move()
        )

    def _has_turned(self) -> bool:
        return turn_between(self.move.before, self.move.after) >= _TURN

    def _gain_on(self, thing: Entry) -> float:
        """The share of its move by which it has come nearer. It is below 0 for going away."""
        its = shape_of(thing)
        was, now = (its.distance(shape.x, shape.y) for shape in (self.start, self.end))
        return (was - now) / self.inches

    def _gap_to(self, thing: Entry) -> float:
        return gap(self.end, shape_of(thing))

    def _objective(self) -> Entry | None:
        """The nearest, if it is at one. Other markers are spells and the like."""
        markers = (piece for piece in self.table.pieces.values() if piece["look"] == "marker")
        objectives = (piece for piece in markers if "objective" in piece["name"].lower())
        nearest = min(objectives, key=self._gap_to, default=None)
        return nearest if nearest and self._gap_to(nearest) <= _AT_OBJECTIVE else None

    def _ground(self, shape: Shape, looks: Sequence[str]) -> Entry | None:
        pieces = (piece for piece in self.table.pieces.values() if piece["look"] in looks)
        return next((p for p in pieces if shape_of(p).distance(shape.x, shape.y) <= 0), None)

    def _shelter(self) -> str:
        """The cover that it stands in, or that is just between it and the nearest enemy."""
        if cover := self._ground(self.end, _COVER):
            return f"in {_piece_name(cover)}"
        if self.enemy is None:
            return ""
        its, eye = shape_of(self.enemy), circle(self.end.x, self.end.y, 0.1)
        dx, dy, away = towards(eye.x, eye.y, its.x, its.y)
        for piece in self.table.pieces.values():
            shape = shape_of(piece)
            near = piece["look"] in _SCREENS and self._gap_to(piece) <= _BESIDE
            between = near and in_the_way(eye, dx, dy, away, shape)
            if between and 0 < span(eye, dx, dy, shape)[0] < away:
                return f"behind {_piece_name(piece)}"
        return ""

    def _holding(self) -> _Manoeuvre:
        if held := self._ground(self.end, ("hill", *_COVER)):
            return _Manoeuvre("hold", _piece_name(held))
        # Who holds an objective is the rules' business, and a neighbour may be contesting it.
        if (objective := self._objective()) and objective.get("side") == self.move.after["side"]:
            return _Manoeuvre("hold", _piece_name(objective))
        return _Manoeuvre("wait", self._shelter())

    def _turning(self) -> _Manoeuvre | None:
        end = self.end
        if self.enemy is None or not isinstance(end, Box):
            return None
        its = shape_of(self.enemy)
        was_ahead = isinstance(self.start, Box) and self.start.arc_of(its.x, its.y) == "front"
        faces = end.arc_of(its.x, its.y) == "front" and not was_ahead
        return _Manoeuvre("face", _enemy_name(self.enemy)) if faces else None

    def _for_objective(self) -> _Manoeuvre | None:
        if (objective := self._objective()) is None or self._gain_on(objective) < 0.7:
            return None
        return _Manoeuvre("objective", _piece_name(objective))

    def _retiring(self) -> _Manoeuvre | None:
        threat = self.table.nearest_enemy(self.move.before)
        if threat is None or (gain := self._gain_on(threat)) > -0.3:
            return None
        if self.forwards < -self.inches / 2:
            return _Manoeuvre("fall back", re.sub("^in ", "into ", self._shelter()))
        was_near = gap(self.start, shape_of(threat)) <= _NEAR
        is_safer = self.enemy and self._gap_to(self.enemy) > gap(self.start, shape_of(threat))
        if was_near and is_safer and gain < -0.5:
            return _Manoeuvre("avoid", _enemy_name(threat))
        return None

    def _flanking(self) -> _Manoeuvre | None:
        """Well forward, outside the whole of the enemy's line, and not heading for its front."""
        enemies = [shape_of(enemy) for enemy in self.table.enemies(self.move.after)]
        if len(enemies) < 2 or self.inches < _LONG_MOVE or self.forwards < self.inches / 3:
            return None
        for wing, way in (("left", -self.sign), ("right", self.sign)):
            outermost = max(enemies, key=lambda its: way * its.x + its.extent(way, 0))
            outside = way * (self.end.x - outermost.x) - outermost.extent(way, 0)
            short_of = self.sign * (outermost.y - self.end.y)
            if outside > _STEP and short_of < min(_LEVEL, _NEAR + outside) and outside < _LEVEL:
                return _Manoeuvre("flank", f"the {wing}")
        return None

    def _into_terrain(self) -> _Manoeuvre | None:
        looks = ("hill", *_COVER)
        piece = self._ground(self.end, looks)
        if piece is None or piece is self._ground(self.start, looks):
            return None
        if piece["look"] == "hill":
            return _Manoeuvre("climb", _piece_name(piece))
        return _Manoeuvre("cover", f"in {_piece_name(piece)}")

    def _closing(self) -> _Manoeuvre | None:
        enemy = self.enemy
        if enemy is None or self._gain_on(enemy) < 0.6:
            return None
        # A unit that turns back or aside for a distant enemy is not merely advancing.
        if self._gap_to(enemy) <= _NEAR or self.forwards < self.inches / 2:
            return _Manoeuvre("close", _enemy_name(enemy))
        return None

    def _plain_move(self) -> _Manoeuvre:
        if self.forwards >= self.inches / 2:
            across = self.sign * (self.end.x / self.width - 0.5)
            wing = "on the right" if across > 0 else "on the left"
            return _Manoeuvre("advance", wing if abs(across) > 1 / 6 else "in the centre")
        if self.forwards <= -abs(self.rightwards):
            return _Manoeuvre("fall back")
        return _Manoeuvre("shift", "the right" if self.rightwards > 0 else "the left")
