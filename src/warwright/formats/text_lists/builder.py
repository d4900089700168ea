"""A list while it is being read, and the labelled lines that Age of Sigmar builders share."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction

from warwright.core.armies.imported import Roster, RosterEntry, TextLine
from warwright.core.names import spelling
from warwright.formats.text_lists.lines import (
    NUMBER,
    POINTS,
    amount,
    is_credit,
    labelled,
    pattern,
    pieces,
)

AGE_OF_SIGMAR = "Age of Sigmar"
FACTION_LABELS = ("allegiance", "armyfaction")
NAME_LABELS = ("armyname", "listname")
OPENING_LABELS = (*FACTION_LABELS, *NAME_LABELS, "playername", "armynotes")
TOTAL = pattern(rf"total(?: points)? ?: ?\(? ?{POINTS}(?: ?/ ?({NUMBER}))?")

_LIMIT = pattern(POINTS)
_REINFORCED = pattern(r"(?:(\d) ?x ?)?reinforced ?:? ?(?:x? ?(\d)|(once|twice))?")


@dataclass
class EntryBuilder:
    """One entry of a list, while later lines may still add to it."""

    name: str
    place: str
    points: Fraction = field(default_factory=Fraction)
    models: int | None = None
    role: str = ""
    battalion: str = ""
    reinforced: int = 0
    options: list[str] = field(default_factory=list)

    def add(self, text: str) -> None:
        """Add a line of options."""
        if found := _REINFORCED.fullmatch(text.lstrip("- ")):
            twice = (found[3] or "").lower() == "twice"
            self.reinforced += int(found[1] or found[2] or 1 + twice)
        else:
            self.options += pieces(labelled(text)[1])

    def listed(self) -> RosterEntry:
        return RosterEntry(
            self.name,
            self.points,
            self.models,
            self.reinforced,
            self.role,
            tuple(self.options),
            self.battalion,
            place=self.place,
        )


@dataclass
class RosterBuilder:
    """A `Roster` while its lines are being read."""

    name: str = ""
    faction: str = ""
    limit: int | None = None
    total: Fraction | None = None
    entries: list[EntryBuilder] = field(default_factory=list)
    choices: list[tuple[str, str]] = field(default_factory=list)
    unread: list[TextLine] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def set_labelled(self, label: str, value: str) -> None:
        """Record an army-wide line, such as "Allegiance: Sylvaneth"."""
        key = spelling(label)
        if key in FACTION_LABELS and not self.faction:
            self.faction = value
        elif key in NAME_LABELS:
            self.name = value
        elif key == "pointslimit" and (found := _LIMIT.fullmatch(value)):
            self.limit = int(amount(found[1]))
        elif value and key != "playername":
            self.choices.append((label, value))

    def take_total(self, text: str) -> bool:
        """Record the list's total if this line is it, and say whether it was."""
        found = TOTAL.match(text) if self.total is None else None
        if found:
            self.total = amount(found[1])
            self.limit = int(amount(found[2])) if found[2] else self.limit
        return bool(found)

    def roster(self, system: str, layout: str, edition: int | None) -> Roster:
        return Roster(
            system,
            layout,
            tuple(item.listed() for item in self.entries),
            edition,
            self.name,
            self.faction,
            self.limit,
            self.total,
            tuple(self.choices),
            tuple(line for line in self.unread if not is_credit(line.text)),
            tuple(self.warnings),
        )


def label_of(line: TextLine) -> str:
    return spelling(labelled(line.text)[0])


def first_list(lines: list[TextLine]) -> tuple[list[TextLine], list[TextLine], list[TextLine]]:
    """What is above the first list, the list, and any further list that was pasted with it."""
    labels = [label_of(line) for line in lines]
    start = next((n for n, label in enumerate(labels) if label in OPENING_LABELS), 0)
    total = next((n for n in range(start, len(lines)) if TOTAL.match(lines[n].text)), len(lines))
    factions = [n for n in range(start, total) if labels[n] in FACTION_LABELS]
    # A list without a total ends where a faction is named again below its entries.
    again = (n for n in factions[1:] if not all(labels[factions[0] : n]))
    total = next(again, total)
    end = next((n for n in range(total, len(lines)) if labels[n] in OPENING_LABELS), len(lines))
    return lines[:start], lines[start:end], lines[end:]
