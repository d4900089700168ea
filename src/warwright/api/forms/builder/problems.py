"""A roster's errors, each put beside what it concerns and worded for that place."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from warwright.api.forms.builder.changes import is_setting
from warwright.rosters.arithmetic import format_amount
from warwright.rosters.nodes import Node, new_selection
from warwright.rosters.reading.entries import Entry, without_groups
from warwright.rosters.roster import Roster
from warwright.rosters.running.validation import Violation
from warwright.rosters.wording import sentence


@dataclass(frozen=True, slots=True)
class Problem:
    message: str
    unit: str | None
    """The key of the unit in which to mend it, if there is one."""


class Problems:
    def __init__(self, roster: Roster, keys: Mapping[Node, str]) -> None:
        self._roster = roster
        self.all: list[Problem] = []
        self._of_units: dict[Node, dict[str, None]] = {}
        self._of_options: dict[tuple[Node, Entry], dict[str, None]] = {}
        for error in roster.errors():
            self._add(error, keys)

    def _add(self, error: Violation, keys: Mapping[Node, str]) -> None:
        roster, subject = self._roster, error.subject
        places, words = self._places(error), self._words(error)
        name = roster.name(subject) if subject else ""
        for place in places:
            self._note(place.top_selection, name, words)
            if place.parent:
                self._of_options.setdefault((place.parent, place.entry), {})[_capital(words)] = None
        units = list(dict.fromkeys(place.top_selection for place in places))
        message = sentence(roster, error)
        if subject and subject.force.parent and (error.holder or places):
            message = f"In {roster.name(subject.force)}: {message}"
        if not units and subject and error.kind == "minimum":
            units = [unit for unit in subject.force.selections if self._offers(unit, subject)][:1]
            if units and is_setting(roster, units[0]):
                self._note(units[0], name, words)
        problem = Problem(message, keys[units[-1]] if units else None)
        # Each force reports a limit on the whole roster.
        if not any(one == problem or (one.message == message and not places) for one in self.all):
            self.all.append(problem)

    def _note(self, unit: Node, name: str, words: str) -> None:
        in_row = _capital(words) if name == self._roster.name(unit) else f"{name}: {words}"
        self._of_units.setdefault(unit, {})[in_row] = None

    def _offers(self, unit: Node, lacking: Node) -> bool:
        """Whether one of a unit's own options is what the army lacks, such as its general."""
        wanted = lacking.entry.id
        return any(
            (wanted in entry.ids or wanted in entry.possible_categories)
            and not self._roster.is_hidden(new_selection(entry, unit))
            for entry in without_groups(unit.offered)
        )

    def of_unit(self, unit: Node) -> tuple[str, ...]:
        return tuple(self._of_units.get(unit, ()))

    def of_option(self, parent: Node, entry: Entry) -> tuple[str, ...]:
        return tuple(self._of_options.get((parent, entry), ()))

    def _places(self, error: Violation) -> list[Node]:
        """The selections, or the unselected entries and groups, at which an error is shown."""
        subject, holder = error.subject, error.holder
        if subject is None or subject.is_force:
            return []
        is_category = subject.entry.definition.tag == "categoryEntry"
        is_army_wide = holder is None or holder.is_force
        if error.kind == "maximum" and is_army_wide:
            # The engine reports "one in the army" once, and any of them may be the one to go.
            alike = self._roster.interpreter.tree.selections_by_id.get(subject.entry.id, ())
            found = [one for one in alike if holder is None or one.force is holder]
            if is_category:
                has = self._roster.interpreter.has_category
                found = [one for one in found if has(one, subject.entry.id)]
                # Too many units of a category is the fault of no one of them.
                return [] if any(one is one.top_selection for one in found) else found
            return found
        if is_category or not subject.top_selection.id:
            return []
        # An army that lacks a general lacks it in no one unit.
        is_lack = error.kind == "minimum" and is_army_wide and not subject.id
        return [] if is_lack else [subject]

    def _words(self, error: Violation) -> str:
        """Without the name of what it concerns, since it stands beside that."""
        if error.kind == "hidden":
            return "not available in this list."
        if error.kind == "message" and error.subject:
            return error.message.removeprefix(f"{self._roster.name(error.subject)}: ")
        if error.constraint is None or error.allowed is None or error.actual is None:
            return error.message
        low, high = sorted((error.allowed, error.actual))
        gap, limit = format_amount(high - low), format_amount(error.allowed)
        things = self._cost_name(error.field)
        subject, holder = error.subject, error.holder
        is_option = subject is not None and subject.parent is not subject.force
        where = " in the army" if is_option and (holder is None or holder.is_force) else ""
        if error.kind == "minimum":
            return f"needs {gap} more{things and ' '}{things} (at least {limit}{where})."
        if not error.allowed:
            return "not allowed with the other choices."
        return f"{gap}{things and ' '}{things} too many (at most {limit}{where})."

    def _cost_name(self, field: str) -> str:
        if field in self._roster.catalogue.points_ids:
            return "points"
        return self._roster.cost_types[field].name if field in self._roster.cost_types else ""


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
