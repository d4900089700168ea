"""A unit of a roster as plain `Entry` records, which is how a game's importer reads it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, Literal

from warwright.core.armies import imported
from warwright.core.errors import quoted, too_big
from warwright.formats.battlescribe.values import KINDS, ZERO, clean
from warwright.rosters.arithmetic import Amount
from warwright.rosters.lazy import lazy
from warwright.rosters.nodes import Node, new_selection
from warwright.rosters.reading.definitions import Definition
from warwright.rosters.reading.dependencies import Dependencies, counted_to_bar
from warwright.rosters.reading.entries import Entry
from warwright.rosters.reading.expressions import CHECK_THE_FILE, RELATIVE
from warwright.rosters.roster import Roster
from warwright.rosters.running import details
from warwright.rosters.running.interpreter import Interpreter
from warwright.rosters.running.relative import has_relative
from warwright.rosters.running.visibility import can_be_revealed
from warwright.rosters.settling import settle

MOST_CATALOGUE_PARTS = 100_000
"""How many entries may be read from one catalogue, with every link written out."""

_fraction = lru_cache(maxsize=4096)(Fraction)


class _Lazy(Sequence[imported.Entry]):
    """Children that are worked out when first read. Most of a hero's are never looked at."""

    def __init__(self, make: Callable[[], tuple[imported.Entry, ...]]) -> None:
        self._make = make

    @lazy
    def _entries(self) -> tuple[imported.Entry, ...]:
        return self._make()

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[imported.Entry]:
        return iter(self._entries)

    def __getitem__(self, index: Any) -> Any:
        return self._entries[index]


class Snapshots:
    """Makes the snapshots of one catalogue's units."""

    def __init__(self, points_ids: Sequence[str]) -> None:
        self.points_ids = points_ids
        self.parts = 0
        self.dependencies = Dependencies(points_ids)
        self.profiles: dict[Definition, tuple[imported.Profile, ...]] = {}
        """Those that no condition changes, and so are the same wherever the entry is linked."""
        self.by_info: dict[Definition, imported.Profile] = {}
        """The same for single profiles and rules, which many entries link to."""
        self.items: dict[Definition, imported.Entry] = {}
        """The same for whole options. Every hero is offered one list of magic items."""

    def of(self, roster: Roster, unit: Node) -> imported.Entry:
        """What a unit holds and is offered. The roster must not be changed afterwards."""
        state = _UnitState(self, roster, unit)
        entry = state.entry(unit, (unit,), ())
        return entry._replace(
            path=unit.entry.path, taking=state.taking, affects=state.affects, without=state.without
        )


def snapshot_of(roster: Roster, unit: Node) -> imported.Entry:
    """One unit of a player's roster, which must not be changed while the snapshot is read."""
    return Snapshots(unit.catalogue.points_ids).of(roster, unit)


def entry_of(option: imported.Entry, unit: Node) -> Entry:
    """The entry that a part of a unit's snapshot was made from."""
    entry = unit.entry
    for index in option.position:
        entry = entry.children[index]
    return entry


class _UnitState:
    def __init__(self, shared: Snapshots, roster: Roster, unit: Node) -> None:
        self._shared = shared
        self._roster = roster
        self._interpreter = roster.interpreter
        self._unit = unit

    def taking(self, *options: imported.Entry) -> imported.Entry:
        roster = self._roster.copy()
        unit = roster.node(self._unit.id)
        chosen: set[Node] = set()
        for option in options:
            parent, entry = unit, unit.entry
            for depth, index in enumerate(option.position, 1):
                entry = entry.children[index]
                if not entry.is_group:
                    held = next((one for one in parent.selections if one.entry is entry), None)
                    is_last = depth == len(option.position)
                    parent = held if held and not is_last else roster.choose(parent, entry)
                    chosen.add(parent)
        kept = roster.interpreter.tree.nodes
        settle(
            roster,
            unit,
            self._interpreter,
            [one for one in self._held if kept.get(one.id) not in chosen],
        )
        return self._shared.of(roster, unit)

    def without(self, *options: imported.Entry) -> imported.Entry:
        roster = self._roster.copy()
        unwanted = [entry_of(option, self._unit) for option in options]
        for one in self._held:
            if any(one.entry is entry for entry in unwanted):
                roster.remove(roster.node(one.id))
        return self._shared.of(roster, roster.node(self._unit.id))

    def affects(self, option: imported.Entry, other: imported.Entry) -> bool:
        if other.position:
            counted = self._shared.dependencies.counted_by(entry_of(other, self._unit).definition)
        else:
            counted = self._counted_by_the_unit
        entry = entry_of(option, self._unit)
        if RELATIVE in entry.definition.modifiers:
            return True
        if not counted:
            return False
        for one in (entry, *self._rivals(entry)):
            if not (counted.isdisjoint(one.ids) and counted.isdisjoint(one.possible_categories)):
                return True
        return False

    def _rivals(self, option: Entry) -> list[Entry]:
        """What an option might replace, which may be what is counted."""
        if not option.groups:
            return []
        return [one.entry for one in self._held if option.groups[0] in one.entry.groups]

    @lazy
    def _held(self) -> list[Node]:
        """Every selection under the unit, each before its parent."""
        return list(self._unit.walk())[:0:-1]

    @lazy
    def _counted_by_the_unit(self) -> frozenset[str]:
        held = (each for one in self._held for each in (one.entry, *one.entry.groups))
        counted = self._shared.dependencies.counted_by(self._unit.entry.definition)
        return counted.union(*(counted_to_bar(entry.definition) for entry in held))

    def entry(self, node: Node, held: Sequence[Node], position: tuple[int, ...]) -> imported.Entry:
        """`held` are the selections of the entry, or for a group those of its parent."""
        entry, definition = node.entry, node.entry.definition
        self._count_part(entry)
        kind: Literal["unit", "model", "upgrade", "group"]
        kind = "group" if entry.is_group else KINDS.get(entry.type, "upgrade")
        number = 0
        if held and entry.is_group:
            number = sum(s.number for one in held for s in one.selections if entry.covers(s.entry))
        elif held:
            number = sum(one.number for one in held)
        points, per_model = self._price(node)
        least, most = self._limits(node)
        children: Sequence[imported.Entry] = ()
        if definition.children:
            children = _Lazy(partial(self._children, node, held, position))
        return imported.Entry(
            name=self._interpreter.name(node) if "name" in definition.modifiers else entry.name,
            kind=kind,
            points=points,
            points_per_model=per_model,
            least=least,
            most=most,
            number=number,
            default=self._is_default(node),
            hidden=bool(position) and not number and self._interpreter.hidden(node),
            categories=category_names(self._interpreter, node),
            profiles=self._profiles(node),
            children=children,
            id=entry.id,
            position=position,
        )

    def _count_part(self, entry: Entry) -> None:
        definition = entry.definition
        definition.source.spend(2 + len(definition.constraints) // 8)
        self._shared.parts += 1
        if self._shared.parts > MOST_CATALOGUE_PARTS:
            limit = f"the limit of {MOST_CATALOGUE_PARTS:,} parts"
            cause = f"with its links followed, is past {limit} at {quoted(self._unit.entry.name)}"
            raise too_big(self._unit.catalogue.place, cause, CHECK_THE_FILE)

    def _children(
        self, node: Node, held: Sequence[Node], position: tuple[int, ...]
    ) -> tuple[imported.Entry, ...]:
        parent = node.parent if node.entry.is_group and node.parent else node
        selections: dict[Entry, list[Node]] = {}
        for one in held:
            for selection in one.selections:
                selections.setdefault(selection.entry, []).append(selection)
        found = []
        items = self._shared.items if self._adds_nothing_to_members(node) else {}
        for index, entry in enumerate(node.entry.children):
            own = selections.get(entry, ())
            if not own and (item := items.get(entry.definition)):
                self._count_part(entry)
                found.append(item._replace(position=(*position, index)))
                continue
            child = own[0] if own else new_selection(entry, parent)
            if own or can_be_revealed(self._interpreter, child):
                found.append(self.entry(child, held if entry.is_group else own, (*position, index)))
                if not own and _is_always_the_same(entry.definition):
                    items[entry.definition] = found[-1]
        return tuple(found)

    def _adds_nothing_to_members(self, node: Node) -> bool:
        """Whether it is a group that gives its members no category, default or other change."""
        entry = node.entry
        if not entry.is_group or entry.possible_categories or has_relative(self._interpreter, node):
            return False
        groups = (entry, *entry.groups)
        has_default = any(one.definition.default_member for one in groups)
        return not (has_default or self._interpreter.hidden(node))

    def _is_default(self, node: Node) -> bool:
        entry = node.entry
        for group in entry.groups:
            default = group.definition.default_member
            if default and default in (entry.id, *entry.definition.link_ids):
                return True
        return False

    def _limits(self, node: Node) -> tuple[int, int | None]:
        """How many each one of its parent may have. Limits for a whole army are `check`'s."""
        least, most, modifiers = 0, None, node.entry.definition.modifiers
        scopes = ("parent", node.parent.entry.id if node.parent else "")
        for constraint in node.entry.definition.constraints:
            counts_it = constraint.field == "selections" and not constraint.percent
            if counts_it and constraint.scope in scopes:
                allowed = constraint.value
                if constraint.id in modifiers:
                    allowed = self._interpreter.limit(node, constraint)
                if constraint.is_minimum:
                    least = max(least, math.ceil(allowed))
                if constraint.is_maximum and allowed >= 0 and (most is None or allowed < most):
                    most = math.floor(allowed)
        return least, most

    def _price(self, node: Node) -> tuple[Fraction, Fraction]:
        """The part of a price that is paid once, and the part that grows with the unit."""
        ids, definition = self._shared.points_ids, node.entry.definition
        price: Amount = 0
        for key in ids:
            price += self._interpreter.own_cost(node, key)
        each: Amount = 0
        models = None if definition.modifiers.keys().isdisjoint(ids) else self._models
        if models and node is not models[0]:
            larger = self._with_one_more_model
            twin = _counterpart(node, larger)
            each = sum(larger.interpreter.own_cost(twin, key) for key in ids) - price
            price -= each * sum(one.number for one in models)
        return _fraction(price), _fraction(each) if each else ZERO

    @lazy
    def _models(self) -> list[Node]:
        """The selections of its most numerous kind of model. Some books type it as an upgrade."""
        kinds: dict[Entry, list[Node]] = {}
        for one in self._unit.selections:
            kinds.setdefault(one.entry, []).append(one)
        numbers = {entry: sum(one.number for one in kinds[entry]) for entry in kinds}
        models = [entry for entry in kinds if entry.type == "model"]
        models = models or [entry for entry in kinds if numbers[entry] > 1]
        return kinds[max(models, key=numbers.__getitem__)] if models else []

    @lazy
    def _with_one_more_model(self) -> Roster:
        roster = self._roster.copy()
        roster.select(roster.node(self._unit.id), self._models[0].entry)
        return roster

    def _profiles(self, node: Node) -> tuple[imported.Profile, ...]:
        definition = node.entry.definition
        if not definition.info:
            return ()
        if has_relative(self._interpreter, node):
            return profiles_of(self._interpreter, node)
        if definition.target and definition.info is definition.target.info:
            definition = definition.target
        if (known := self._shared.profiles.get(definition)) is not None:
            return known
        found = tuple(self._profile(node, one) for one in details.shown(self._interpreter, node))
        if all(one.is_fixed for one in definition.info):
            self._shared.profiles[definition] = found
        return found

    def _profile(self, node: Node, info: Definition) -> imported.Profile:
        key = info if info.modifiers else info.base
        if (found := self._shared.by_info.get(key)) is None:
            found = _as_record(details.read(self._interpreter, node, info))
            if info.is_fixed:
                self._shared.by_info[key] = found
        return found


def _is_always_the_same(definition: Definition) -> bool:
    return (
        not (definition.modifiers or definition.children)
        and all(one.is_fixed for one in definition.info)
        and all(one.scope in ("parent", "force", "roster") for one in definition.constraints)
    )


def category_names(interpreter: Interpreter, node: Node) -> tuple[str, ...]:
    """The primary one first."""
    if not node.entry.possible_categories:
        return ()
    found = sorted(details.categories(interpreter, node), key=lambda c: not c.primary)
    return tuple(dict.fromkeys(clean(category.name) for category in found))


def profiles_of(interpreter: Interpreter, node: Node) -> tuple[imported.Profile, ...]:
    return tuple(map(_as_record, details.profiles_and_rules(interpreter, node)))


def _as_record(one: details.RosterProfile | details.RosterRule) -> imported.Profile:
    if isinstance(one, details.RosterRule):
        return imported.Profile("Rule", one.name, {"Description": one.description.strip()})
    return imported.Profile(one.type_name, one.name, one.values)


def _counterpart(node: Node, roster: Roster) -> Node:
    """A selection in a copy of its roster, even if it is only being considered."""
    if node.id or node.parent is None:
        return roster.node(node.id)
    return new_selection(node.entry, _counterpart(node.parent, roster))
