"""The Age of Sigmar app's first layout: a tree in which each unit ends with "Points Cost".

The tree is rebuilt from the labels, because its tabs seldom survive pasting.
"""

from __future__ import annotations

from warwright.core.armies.imported import Roster
from warwright.core.names import spelling
from warwright.formats.text_lists.draft import AGE_OF_SIGMAR, Draft, Item, first_list, label_of
from warwright.formats.text_lists.lines import POINTS, Line, amount, labelled, numbered, pattern

_COST = pattern(rf"points cost ?: ?{POINTS}")
_GENERAL = pattern(r"(.+?) ?\(general\)")
_HEADING = pattern(
    r"units|corebattalions?|endlessspells?(?:and)?(?:invocations?)?|invocations?"
    r"|(?:faction)?terrain(?:features?)?"
)
_OPENS_UNIT = ("battlefieldrole", "battalionslotfilled")


def read(lines: list[Line]) -> Roster | None:
    if not any(_COST.fullmatch(line.text) for line in lines):
        return None
    above, body, below = first_list(lines)
    reader = _Reader()
    reader.draft.unread += [line for line in above if _COST.fullmatch(line.text)]
    for line, following in zip(body, [*map(label_of, body[1:]), ""], strict=False):
        reader.take(line, following)
    reader.abandon()
    reader.draft.unread += below
    if not reader.draft.items:
        return None
    return reader.draft.roster(AGE_OF_SIGMAR, "Age of Sigmar app, 2021", 3)


class _Reader:
    def __init__(self) -> None:
        self.draft = Draft()
        self._heading = ""
        self._battalion = ""
        self._seen: dict[str, int] = {}
        self._item: Item | None = None
        self._held: list[Line] = []
        """The open unit's lines, which are reported if its price never comes."""

    def abandon(self) -> None:
        self.draft.unread += self._held
        self._item, self._held = None, []

    def take(self, line: Line, following: str) -> None:
        """`following` is the next line's label, which tells a unit's name from a battalion's."""
        label, value = labelled(line.text)
        if self.draft.take_total(line.text):
            self.abandon()
        elif self.draft.total is not None:
            self.draft.unread.append(line)
        elif not label and _HEADING.fullmatch(spelling(value)):
            self.abandon()
            self._heading, self._battalion = value, ""
        elif not label and (
            following in _OPENS_UNIT or (following == "pointscost" and not self._item)
        ):
            self._open(line)
        elif self._item:
            self._detail(self._item, line)
        elif label and not self._heading and not self.draft.items:
            self.draft.set(label, value)
        elif self._battalion and spelling(label).endswith("bonus"):
            self.draft.choices += [("Battalion Bonus", label[:-5].strip()), (label, value)]
        elif not label and spelling(self._heading).startswith("corebattalion"):
            self._battalion = numbered(value, self._seen)
            self.draft.choices.append(("Core Battalion", self._battalion))
        else:
            self.draft.unread.append(line)

    def _open(self, line: Line) -> None:
        self.abandon()
        general = _GENERAL.fullmatch(line.text)
        name, options = (general[1], ["General"]) if general else (line.text, [])
        role = "" if self._battalion else self._heading
        self._item = Item(name, line.place, role=role, battalion=self._battalion, options=options)
        self._held = [line]

    def _detail(self, item: Item, line: Line) -> None:
        self._held.append(line)
        key = label_of(line)
        if cost := _COST.fullmatch(line.text):
            item.points = amount(cost[1])
            self.draft.items.append(item)
            self._item, self._held = None, []
        elif key == "pointscost":
            self.abandon()
        elif key == "battlefieldrole":
            item.role = labelled(line.text)[1]
        elif key != "battalionslotfilled" and spelling(line.text) != "enhancements":
            item.add(line.text)
