"""The Age of Sigmar app's first layout: a tree in which each unit ends with "Points Cost".

The tree is rebuilt from the labels, because its tabs seldom survive pasting.
"""

from __future__ import annotations

from warwright.core.armies.imported import Roster, TextLine
from warwright.core.names import spelling
from warwright.formats.text_lists.builder import (
    AGE_OF_SIGMAR,
    EntryBuilder,
    RosterBuilder,
    first_list,
    label_of,
)
from warwright.formats.text_lists.lines import POINTS, amount, labelled, numbered, pattern

_COST = pattern(rf"points cost ?: ?{POINTS}")
_GENERAL = pattern(r"(.+?) ?\(general\)")
_HEADING = pattern(
    r"units|corebattalions?|endlessspells?(?:and)?(?:invocations?)?|invocations?"
    r"|(?:faction)?terrain(?:features?)?"
)
_OPENS_UNIT = ("battlefieldrole", "battalionslotfilled")


def read(lines: list[TextLine]) -> Roster | None:
    if not any(_COST.fullmatch(line.text) for line in lines):
        return None
    above, body, below = first_list(lines)
    reader = _TreeReader()
    reader.builder.unread += [line for line in above if _COST.fullmatch(line.text)]
    for line, following in zip(body, [*map(label_of, body[1:]), ""], strict=False):
        reader.take(line, following)
    reader.drop_open_unit()
    reader.builder.unread += below
    if not reader.builder.entries:
        return None
    return reader.builder.roster(AGE_OF_SIGMAR, "Age of Sigmar app, 2021", 3)


class _TreeReader:
    def __init__(self) -> None:
        self.builder = RosterBuilder()
        self._heading = ""
        self._battalion = ""
        self._seen: dict[str, int] = {}
        self._item: EntryBuilder | None = None
        self._held: list[TextLine] = []
        """The open unit's lines, which are reported if its price never comes."""

    def drop_open_unit(self) -> None:
        self.builder.unread += self._held
        self._item, self._held = None, []

    def take(self, line: TextLine, following: str) -> None:
        """`following` is the next line's label, which tells a unit's name from a battalion's."""
        label, value = labelled(line.text)
        if self.builder.take_total(line.text):
            self.drop_open_unit()
        elif self.builder.total is not None:
            self.builder.unread.append(line)
        elif not label and _HEADING.fullmatch(spelling(value)):
            self.drop_open_unit()
            self._heading, self._battalion = value, ""
        elif not label and self._is_a_units_name(following):
            self._open(line)
        elif self._item:
            self._detail(self._item, line)
        elif label and not self._heading and not self.builder.entries:
            self.builder.set_labelled(label, value)
        elif self._battalion and spelling(label).endswith("bonus"):
            self.builder.choices += [("Battalion Bonus", label[:-5].strip()), (label, value)]
        elif not label and spelling(self._heading).startswith("corebattalion"):
            self._battalion = numbered(value, self._seen)
            self.builder.choices.append(("Core Battalion", self._battalion))
        else:
            self.builder.unread.append(line)

    def _is_a_units_name(self, following: str) -> bool:
        if following in _OPENS_UNIT or self._item:
            return following in _OPENS_UNIT
        # Only a bonus or the total is a labelled line that can follow a battalion's name.
        is_detail = following and not following.endswith(("bonus", "totalpoints"))
        return following == "pointscost" or bool(is_detail and self._heading)

    def _open(self, line: TextLine) -> None:
        self.drop_open_unit()
        general = _GENERAL.fullmatch(line.text)
        name, options = (general[1], ["General"]) if general else (line.text, [])
        role = "" if self._battalion else self._heading
        self._item = EntryBuilder(
            name, line.place, role=role, battalion=self._battalion, options=options
        )
        self._held = [line]

    def _detail(self, item: EntryBuilder, line: TextLine) -> None:
        self._held.append(line)
        key = label_of(line)
        if cost := _COST.fullmatch(line.text):
            item.points = amount(cost[1])
            self.builder.entries.append(item)
            self._item, self._held = None, []
        elif key == "pointscost":
            self.drop_open_unit()
        elif key == "battlefieldrole":
            item.role = labelled(line.text)[1]
        elif key != "battalionslotfilled" and spelling(line.text) != "enhancements":
            item.add(line.text)
