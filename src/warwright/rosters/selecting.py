"""Selecting in a roster what a list says in words: a unit's size, its options, and settings."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warwright.core.names import bracketed, fold, plain
from warwright.rosters.finding import OtherNames, named, settings_of, short_names, steps_to
from warwright.rosters.nodes import Node, new_selection
from warwright.rosters.options import live_limits
from warwright.rosters.reading.entries import Entry
from warwright.rosters.roster import Roster
from warwright.rosters.running.limits import amount_selected

_MOST_COMMAS = 3
_COUNTED = re.compile(r"(\d{1,3})(?: ?x | )(.+)", re.IGNORECASE)
_AND = re.compile(r" (?:and|&) ", re.IGNORECASE)
_BLOCK = re.compile(r"(\d{1,3}) \D.*")


class _Wanted(NamedTuple):
    name: str
    number: int | None
    entries: list[Entry]


class Selector:
    """It tells what a list stated from what the catalogue added, which gives way to the former."""

    def __init__(self, roster: Roster, other_names: OtherNames) -> None:
        self.roster = roster
        self._other_names = other_names
        self._stated: dict[int, int] = {}
        """By a node's id: how much of its amount the list asked for. 0 if it is only implied."""
        self.guesses: dict[int, frozenset[str]] = {}
        """By a unit's id: the ids of entries between which one of its options did not decide."""
        self._sizes: dict[int, tuple[Entry, int]] = {}
        """By a unit's id: its entry for models, and how many of those the list asked for."""

    def copy(self) -> Selector:
        other = Selector(self.roster.copy(), self._other_names)
        other._stated, other._sizes = dict(self._stated), dict(self._sizes)
        other.guesses = dict(self.guesses)
        return other

    def is_stated(self, node: Node) -> bool:
        """For a group: whether any of its members is."""
        if node.entry.is_group and node.parent:
            members = (one for one in node.parent.selections if node.entry.covers(one.entry))
            return any(map(self.is_stated, members))
        return node.id in self._stated

    def mark_stated(self, node: Node) -> None:
        self._stated.update((one.id, one.amount) for one in node.walk())

    def add_unit(self, force: Node, entry: Entry) -> Node:
        # A force may have to have the unit, and then has it already.
        spare = (one for one in force.selections if one.entry is entry and not self.is_stated(one))
        unit = next(spare, None) or self.roster.select(force, entry)
        self.roster.complete(unit)
        self._stated[unit.id] = 1
        return unit

    # Sizes.

    def usual_size(self, unit: Node) -> int:
        """The models of a unit that was just added, for one that has no design to tell."""
        ranks = self._ranks(unit, fixed=True)
        block = next(filter(None, (_BLOCK.fullmatch(one.entry.name) for one in ranks)), None)
        if block:
            return int(block[1])
        # A single model may have two of a weapon.
        counted = [one for one in ranks if one.entry.type != "upgrade" or self._may_vary(one)]
        return sum(one.number for one in counted) or 1

    def resize(self, unit: Node, models: int, usual: int, size_option: str) -> bool | None:
        """Give a unit of `usual` models another size.

        It returns False if the unit has only one size, and None if it is unclear how to change it.
        """
        ranks = self._ranks(unit)
        if size_option and self._wanted(unit, size_option)[0].entries:
            if models > usual:
                self.take(unit, [f"{(models - 1) // usual} x {size_option}"], clamp=False)
            return True
        if not ranks:
            return models == usual or bool(size_option and models < usual)
        rank = max(ranks, key=lambda one: one.number)
        block = _BLOCK.fullmatch(rank.entry.name)
        kin = [one for one in unit.selections if one.entry is rank.entry]
        each = int(block[1]) if block else 1
        held = each * sum(one.number for one in kin)
        others = sum(s.number for s in unit.selections if s not in kin and s.entry.type == "model")
        if models != usual and not held <= usual <= held + others:
            return None
        self._sizes[unit.id] = rank.entry, max(1, held // each - (usual - models) // each)
        self._set_size(unit)
        self.roster.complete(unit)
        return True

    def _set_size(self, unit: Node) -> None:
        entry, wanted = self._sizes[unit.id]
        more = wanted - amount_selected(unit, entry)
        if more > 0:
            self.roster.select(unit, entry, more)
        for _ in range(-more):
            self.roster.deselect([one for one in unit.selections if one.entry is entry][-1])
        self._stated.update((one.id, one.amount) for one in unit.selections if one.entry is entry)

    def _ranks(self, unit: Node, *, fixed: bool = False) -> list[Node]:
        """Its models whose number may vary, or all with `fixed`. Some are typed as upgrades."""
        found = [one for one in unit.selections if fixed or self._may_vary(one)]
        kinds = (
            [one for one in found if one.entry.type != "upgrade"],
            [one for one in found if one.number > 1 or _BLOCK.fullmatch(one.entry.name)],
            [one for one in found if fold(one.entry.name) == fold(unit.entry.name)],
        )
        return next(filter(None, kinds), [])

    def _may_vary(self, node: Node) -> bool:
        definition = node.entry.definition
        fixed = (c for c in definition.constraints if c.id not in definition.modifiers)
        counts = [c for c in fixed if c.field == "selections"]
        least = max((c.value for c in counts if c.is_minimum), default=1)
        return not any(c.is_maximum and 0 <= c.value <= max(least, 1) for c in counts)

    # Options.

    def take(self, holder: Node, options: Sequence[str], *, clamp: bool = True) -> list[str]:
        """Select options of a unit, or settings of a force. It returns those that it cannot find.

        With `clamp`, a free entry that is only ever taken once may stand for several models' gear.
        """
        whole = self._rejoined(holder, [plain(option) for option in options])
        wanted = [each for option in whole for each in self._wanted(holder, option)]
        # An option with one meaning shows which branch the others are in, as a mount does.
        wanted.sort(key=lambda one: (len(one.entries), min(map(_depth, one.entries), default=0)))
        missed = []
        for name, number, found in wanted:
            entries = [each for each in found if _is_reachable(self.missing(holder, each)[1])]
            if not entries:
                missed.append(name)
                continue
            doubts = {each: self._doubts(holder, each, name) for each in entries}
            entry = min(entries, key=doubts.__getitem__)
            if len(tied := {each.id for each in entries if doubts[each] == doubts[entry]}) > 1:
                self.guesses[holder.id] = self.guesses.get(holder.id, frozenset()) | tied
            # One weapon's profile may be in several sets of arms, and a count may add up namesakes.
            is_by_profile = entry not in named(name, [entry], self._other_names, or_profile=False)
            if is_by_profile or (number and len({each.id for each in found}) > 1):
                self.guesses[holder.id] = self.guesses.get(holder.id, frozenset()) | entry.ids
            is_flag = clamp and _is_flag(entry)
            node, steps = self.missing(holder, entry)
            is_said_again = not steps and self._stated.get(node.id)
            if not (is_said_again and (is_flag or (holder.is_force and not number))):
                self.add(holder, entry, None if is_flag else number)
        return missed

    def _rejoined(self, holder: Node, options: list[str]) -> Iterator[str]:
        """A list's options are split at commas, which an entry's own name may have."""
        while options:
            counts = range(min(len(options), _MOST_COMMAS + 1), 1, -1)
            runs = ((n, ", ".join(options[:n])) for n in counts if not holder.is_force)
            found = (
                (n, text)
                for n, text in runs
                if named(text, [holder.entry], self._other_names, or_profile=False)
            )
            taken, text = next(found, (1, options[0]))
            yield text
            options = options[taken:]

    def _wanted(self, holder: Node, text: str) -> list[_Wanted]:
        """An option, or else its parts: "Spear and Shield", "Standard Bearer (Icon)"."""
        if text and not any(map(str.isalpha, text)):
            return []  # A figure, as in "Handgun (4+)", is no option.
        counted = _COUNTED.fullmatch(text)
        forms = [(text, None), *([(counted[2], int(counted[1]))] if counted else [])]
        for name, number in forms:
            if entries := self._find(holder, name):
                return [_Wanted(name, number, entries)]
        head, inside = bracketed(text)
        pieces = [head, *inside.split(", ")] if inside else _AND.split(text.removeprefix("and "))
        if len(pieces) == 1 or not all(pieces):
            return [_Wanted(forms[-1][0], None, [])]
        found = [each for piece in pieces for each in self._wanted(holder, piece)]
        return found if inside or any(one.entries for one in found) else [_Wanted(text, None, [])]

    def _find(self, holder: Node, name: str) -> list[Entry]:
        roots = settings_of(holder.catalogue) if holder.is_force else [holder.entry]
        return [e for e in named(name, roots, self._other_names) if e is not holder.entry]

    def missing(self, holder: Node, entry: Entry) -> tuple[Node, list[Entry]]:
        """The last selection on the way to an entry, and the steps from there that are not held."""
        steps = steps_to(entry, holder.entry)
        while steps and (held := [one for one in holder.selections if one.entry is steps[0]]):
            holder, steps = held[-1], steps[1:]
        return holder, steps

    def displaces_stated(self, holder: Node, entry: Entry) -> bool:
        node, steps = self.missing(holder, entry)
        groups = (new_selection(group, node) for group in (steps[0].groups if steps else ()))
        return any(self.is_stated(g) and self._room(g) < 1 and not self._spare(g) for g in groups)

    def _doubts(self, holder: Node, entry: Entry, name: str) -> tuple[int, ...]:
        """How unlikely it is that a name means this one of its entries."""
        node, steps = self.missing(holder, entry)
        is_hidden = False
        for step in steps:
            node = new_selection(step, node)
            is_hidden = is_hidden or self.roster.is_hidden(node)
        is_full = self.displaces_stated(holder, entry)
        return (
            len(steps) > 1 and is_full,
            is_hidden,
            sum(any(step.definition.costs.values()) for step in steps[:-1]),
            is_full or (self.is_stated(node) and self._room(node) < 1),
            fold(self.roster.name(node)) != fold(name),
            fold(short_names(self.roster.name(node))[-1]) != fold(name),
            len(steps),
            _depth(entry),
        )

    def add(self, holder: Node, entry: Entry, number: int | None = None) -> None:
        """Select an entry with whatever it lies under. One that is held by default is kept."""
        node, steps = self.missing(holder, entry)
        replaced = None
        for step in steps:
            parent, node = node, self.roster.select(node, step)
            replaced = self._make_room(parent, step)
        for one in node.lineage():
            self._stated.setdefault(one.id, 0)
        assert node.parent is not None
        parent = node.parent
        amount = self._stated[node.id] + max(1, (number or 1) // parent.number)
        self._stated[node.id] = min(amount, node.amount)
        for _ in range(amount - node.amount):
            more = self.roster.select(parent, entry)
            self._stated[more.id] = more.amount
            self._make_room(parent, entry)
        # A weapon with no count is for all the models that had the one that it replaces.
        while not number and replaced in parent.selections and self._room(node) > 0:
            if replaced is None or not self._is_spare(replaced):
                break
            self.roster.deselect(replaced)
            self.roster.select(parent, entry)

    def _make_room(self, parent: Node, entry: Entry) -> Node | None:
        """Give up defaults where the entry's groups are now too full. It returns the last."""
        replaced = None
        for group in (new_selection(each, parent) for each in reversed(entry.groups)):
            while self._room(group) < 0:
                spare = next((one for one in self._spare(group) if one.entry is not entry), None)
                if spare is None:
                    break
                self.roster.deselect(replaced := spare)
        return replaced

    def _spare(self, group: Node) -> list[Node]:
        members = group.parent.selections if group.parent else ()
        return [one for one in members if group.entry.covers(one.entry) and self._is_spare(one)]

    def _is_spare(self, node: Node) -> bool:
        """Whether there is more of it than the list or its own minimum asks for."""
        asked = max(1, self._stated[node.id]) if node.id in self._stated else 0
        return node.amount > asked and node.amount > self._limits(node)[0]

    def _limits(self, node: Node) -> tuple[int, int | None]:
        assert node.parent is not None
        selected = amount_selected(node.parent, node.entry)
        return live_limits(self.roster.interpreter, node, selected)[:2]

    def _room(self, node: Node) -> int:
        """How many more of an entry or a group its parent may have. It is negative if too many."""
        assert node.parent is not None
        most = self._limits(node)[1]
        return 1 if most is None else most - amount_selected(node.parent, node.entry)

    def finish(self, holder: Node) -> None:
        """Make the defaults again, as the stated choices may forbid, replace or call for some."""
        for node in list(holder.walk())[:0:-1]:
            may_change = node.entry.groups or node.entry.definition.modifiers
            if (
                may_change
                and node.parent is not node.force
                and not (node.is_force or self.is_stated(node))
            ):
                self.roster.remove(node)
        self.roster.complete(holder)
        for unit in holder.walk():
            # A unit that is too small must stay so.
            if (size := self._sizes.get(unit.id)) and amount_selected(unit, size[0]) > size[1]:
                self._set_size(unit)
                self._drop_excess(unit)

    def _drop_excess(self, holder: Node) -> None:
        for node in list(holder.walk())[:0:-1]:
            if not self.is_stated(node) and (room := self._room(node)) < 0:
                self.roster.set_number(node, max(0, node.amount + room))


def _is_flag(entry: Entry) -> bool:
    definition = entry.definition
    fixed = (c for c in definition.constraints if c.id not in definition.modifiers)
    return any(c.is_maximum and c.value == 1 for c in fixed) and not any(definition.costs.values())


def _depth(entry: Entry) -> int:
    return 1 + _depth(entry.parent) if entry.parent else 0


def _is_reachable(steps: list[Entry]) -> bool:
    """Whether an option implies the entries that it lies under, as barding implies a horse.

    A chariot's own spears do not, and nor does anything of a detachment's.
    """
    if len(steps) < 2:
        return True
    held = (child for step in steps[:-1] for child in step.required_children)
    return not any(child.type == "model" or child is steps[-1] for child in held)
