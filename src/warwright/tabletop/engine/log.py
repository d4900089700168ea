"""The event log, from which a report and a replay are drawn. docs/replays.md gives its format."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import atan2, degrees
from typing import Any, TypeAlias

from warwright.tabletop.geometry.shapes import Box, Shape
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import Member, TableUnit

LOG_FORMAT = 1

Event: TypeAlias = dict[str, Any]


class Log:
    """Each event holds the dice thrown and the wounds moved since the last, and what changed."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.throws: list[tuple[str, list[int]]] = []
        self.ledger: list[Event] = []
        self._shown: dict[str, dict[int, Event]] = {"units": {}, "terrain": {}}
        self._shapes: dict[object, tuple[Shape, Event]] = {}

    def copy(self) -> Log:
        """An event is never changed once it is logged, so the two logs can share those so far."""
        twin = Log()
        twin.events, twin.throws, twin.ledger = self.events[:], self.throws[:], self.ledger[:]
        twin._shown = dict(self._shown)
        return twin

    def add(self, event: Event, units: Iterable[TableUnit[Any]], pieces: Iterable[Piece]) -> None:
        event = {key: _plain(value) for key, value in event.items()}
        if self.throws:
            event["dice"] = _by_name(self.throws)
            self.throws.clear()
        if self.ledger:
            event["wounds"], self.ledger = self.ledger, []
        self._changes(event, "units", {u.id: _unit(u, self._shape_of(u)) for u in units})
        self._changes(event, "terrain", {p.id: _piece(p, self._shape_of(p)) for p in pieces})
        self.events.append(event)

    def _shape_of(self, thing: TableUnit[Any] | Piece) -> Event:
        """Few things move in one event, and rounding every shape would be most of its cost."""
        key = isinstance(thing, Piece), thing.id
        known = self._shapes.get(key)
        if known is None or known[0] is not thing.shape:
            known = self._shapes[key] = thing.shape, _shape(thing.shape)
        return known[1]

    def models_shown(self) -> dict[int, int]:
        """Each member's models at the last event, by its id."""
        members = (member for unit in self._shown["units"].values() for member in unit["members"])
        return {member["id"]: member["models"] for member in members}

    def _changes(self, event: Event, key: str, now: Mapping[int, Event]) -> None:
        before = self._shown[key]
        changed = [shown for number, shown in now.items() if before.get(number) != shown]
        changed += [{"id": number, "gone": True} for number in before if number not in now]
        if changed:
            event[key] = changed
        self._shown[key] = dict(now)


def _plain(value: Any) -> Any:
    if isinstance(value, TableUnit | Piece):
        return value.id
    return round(value, 2) + 0.0 if isinstance(value, float) else value


def _by_name(throws: list[tuple[str, list[int]]]) -> list[Event]:
    """As a player picks them up: all the dice to hit, and then all the saves."""
    faces: dict[str, list[int]] = {}
    for name, shown in throws:
        faces.setdefault(name, []).extend(shown)
    return [{"name": name, "faces": shown} for name, shown in faces.items()]


def _box(box: Box) -> list[float]:
    heading = degrees(atan2(box.uy, box.ux))
    return [_plain(float(n)) for n in (box.x, box.y, heading, 2 * box.half_width, box.depth)]


def _shape(shape: Shape) -> Event:
    if isinstance(shape, Box):
        head, *tail = map(_box, shape.parts)
        return {"box": head, "tail": tail} if tail else {"box": head}
    return {"bases": [[_plain(float(n)) for n in disc] for disc in shape.discs]}


def _member(member: Member) -> Event:
    return {
        "id": member.id,
        "name": member.name,
        "models": member.models,
        "wounds": member.wounds,
        "full": member.full_wounds,
        "character": member.character,
    }


def _unit(unit: TableUnit[Any], shape: Event) -> Event:
    shown = {
        "id": unit.id,
        "side": unit.side.name.lower(),
        "name": unit.title,
        "members": [_member(member) for member in unit.members],
        **shape,
        "foes": [foe.id for foe in unit.foes],
        "states": unit.states(),
    }
    if isinstance(unit.shape, Box):
        return shown | {"base": list(unit.members[0].base)}
    return shown | {"owners": [owner.id for owner in unit.owners]}


def _piece(piece: Piece, shape: Event) -> Event:
    kind = piece.kind
    named = {"id": piece.id, "name": kind.name, "look": kind.look, "going": kind.going}
    if piece.holder:
        named["side"] = piece.holder.name.lower()
    return {**named, "note": piece.note, **shape}
