"""One selection of a force, opened: its stats, and its options as the catalogue now offers them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import compress
from textwrap import shorten
from typing import Literal, TypeAlias

from warwright.api.forms.builder.problems import Problems
from warwright.rosters.arithmetic import Amount, parse_amount
from warwright.rosters.nodes import Node, new_selection
from warwright.rosters.options import Option
from warwright.rosters.reading.dependencies import Dependencies
from warwright.rosters.reading.entries import Entry
from warwright.rosters.roster import Roster
from warwright.rosters.running.details import RosterProfile, RosterRule, profiles_and_rules

Control: TypeAlias = Literal["group", "one of", "included", "tick", "radio", "count", "several"]
"""A group is "one of" if its members, at any depth, are radio buttons. An entry is "several" if
each that is taken has options of its own."""

_LONGEST_STAT = 24
_LONGEST_ABOUT = 400


@dataclass(frozen=True, slots=True)
class Held:
    key: str
    name: str
    amount: int
    choices: tuple[Choice, ...]


@dataclass(frozen=True, slots=True)
class Choice:
    """An entry or a group. Its numbers are for each one of the selection that offers it."""

    path: str
    name: str
    control: Control
    selected: int
    minimum: int
    maximum: int | None
    price: float
    """What one more would add to its unit. For one that is ticked, what it now costs."""
    spent: float
    allowance: float | None
    """The most points that may be spent on it."""
    about: str
    problems: tuple[str, ...]
    members: tuple[Choice, ...]
    held: tuple[Held, ...]


@dataclass(frozen=True, slots=True)
class StatTable:
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class OpenUnit:
    key: str
    choices: tuple[Choice, ...]
    tables: tuple[StatTable, ...]
    rules: tuple[tuple[str, str], ...]
    """The name and the text of each rule, and of each profile that is prose."""


def open_unit(roster: Roster, unit: Node, keys: Mapping[Node, str], problems: Problems) -> OpenUnit:
    tables: dict[tuple[str, ...], dict[tuple[str, ...], None]] = {}
    rules: dict[tuple[str, str], None] = {}
    for node in unit.walk():
        for one in profiles_and_rules(roster.interpreter, node):
            if isinstance(one, RosterProfile) and _is_stat_line(one):
                columns = (one.type_name, *one.values)
                tables.setdefault(columns, {})[one.name, *one.values.values()] = None
            else:
                rules[one.name, _text(one)] = None
    return OpenUnit(
        key=keys[unit],
        choices=_Choices(roster, unit, keys, problems).under(unit),
        tables=tuple(_table(columns, list(rows)) for columns, rows in tables.items()),
        rules=tuple(rules),
    )


def _table(columns: tuple[str, ...], rows: list[tuple[str, ...]]) -> StatTable:
    used = [any(row[n] for row in rows) or n == 0 for n in range(len(columns))]
    return StatTable(tuple(compress(columns, used)), tuple(tuple(compress(r, used)) for r in rows))


def _is_stat_line(profile: RosterProfile) -> bool:
    """Whether it is a row of figures. After three of those, one cell may list some rules."""
    short = sum(len(text) <= _LONGEST_STAT for text in profile.values.values())
    long = len(profile.values) - short
    return short > 1 if not long else long == 1 and short > 2


def _text(one: RosterProfile | RosterRule) -> str:
    if isinstance(one, RosterRule):
        return one.description.strip()
    cells = {name: text for name, text in one.values.items() if text not in ("", "-")}
    return "; ".join(text if len(cells) == 1 else f"{name}: {text}" for name, text in cells.items())


class Prices:
    """What entries would cost with all that they must have, tried on one copy of a roster."""

    def __init__(self, roster: Roster) -> None:
        self._trial = roster.copy()

    def of(self, parent: Node, entry: Entry) -> float:
        """What one more would add to its unit, for every one of `parent`."""
        trial = self._trial
        holder = trial.node(parent.id)
        before = 0 if holder.is_force else trial.points(holder.top_selection)
        node = trial.select(holder, entry)
        trial.complete(node)
        price = trial.points(node.top_selection) - before
        trial.deselect(node)
        return float(price)


class _Choices:
    def __init__(
        self, roster: Roster, unit: Node, keys: Mapping[Node, str], problems: Problems
    ) -> None:
        self._roster, self._keys, self._problems = roster, keys, problems
        self._prices = Prices(roster)
        self._counted = Dependencies(unit.catalogue.points_ids).counted_by(unit.entry.definition)

    def under(self, parent: Node) -> tuple[Choice, ...]:
        return self._each(parent, self._roster.options(parent), False, None)

    def _each(
        self, parent: Node, options: Iterable[Option], in_radios: bool, room: int | None
    ) -> tuple[Choice, ...]:
        choices = (self._choice(parent, option, in_radios, room) for option in options)
        groups = ("group", "one of")
        return tuple(c for c in choices if c.members or c.problems or c.control not in groups)

    def _choice(self, parent: Node, option: Option, in_radios: bool, room: int | None) -> Choice:
        roster, entry = self._roster, option.entry
        control = _control(option, in_radios, room)
        room = min((n for n in (room, option.maximum) if n is not None), default=None)
        covered = [one for one in parent.selections if entry.covers(one.entry)]
        held = [] if entry.is_group else covered
        allowance = self._points(option.cost_limits)
        return Choice(
            path=entry.path,
            name=option.name,
            control=control,
            selected=option.selected,
            minimum=option.minimum,
            maximum=option.maximum,
            price=self._price(parent, option, control, held),
            spent=float(sum(map(roster.points, covered))),
            allowance=None if allowance is None else float(allowance),
            about="" if entry.is_group else self._about(new_selection(entry, parent)),
            problems=self._problems.of_option(parent, entry),
            members=self._each(parent, option.members, in_radios or control == "one of", room),
            held=tuple(
                Held(self._keys[one], roster.name(one), one.amount, self.under(one)) for one in held
            ),
        )

    def _price(self, parent: Node, option: Option, control: Control, held: list[Node]) -> float:
        entry = option.entry
        if entry.is_group or (held and control not in ("count", "several")):
            return float(sum(map(self._roster.points, held)))
        is_counted = not self._counted.isdisjoint((*entry.ids, *entry.possible_categories))
        if is_counted or entry.definition.required_children:
            return self._prices.of(parent, entry)
        return float(self._points(option.costs) or 0) * parent.number

    def _points(self, costs: Mapping[str, Amount]) -> Amount | None:
        found = [costs[key] for key in self._roster.catalogue.points_ids if key in costs]
        return sum(found) if found else None

    def _about(self, node: Node) -> str:
        texts = map(_text, profiles_and_rules(self._roster.interpreter, node))
        return shorten(" ".join(texts), _LONGEST_ABOUT, placeholder="\u2026")


def _control(option: Option, in_radios: bool, room: int | None) -> Control:
    """`room` is the lowest maximum of the groups that it is in."""
    if option.entry.is_group:
        return "one of" if not in_radios and _is_choice_of_one(option) else "group"
    if not option.hidden and 0 < option.selected == option.minimum == option.maximum:
        return "included"
    if in_radios:
        return "radio"
    if option.selected <= 1 and any(n is not None and n <= 1 for n in (option.maximum, room)):
        return "tick"
    return "several" if option.entry.definition.is_individual() else "count"


def _is_choice_of_one(group: Option) -> bool:
    if group.maximum != 1 or group.selected > 1:
        return False
    if len(group.members) == 1 and not group.members[0].entry.is_group:
        return False
    # Taking a shield may raise the limit of the group that holds both it and the armour.
    definition = group.entry.definition
    return not any(
        modifier.operation == "increment" or (parse_amount(modifier.value) or 0) > 1
        for constraint in definition.constraints
        if constraint.is_maximum and constraint.field == "selections"
        for modifier in definition.modifiers.get(constraint.id, ())
    )
