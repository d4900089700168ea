"""Telling whether a sheet's unknown column holds harmless notes, or part of the designs."""

from __future__ import annotations

import re
from collections.abc import Sequence

from warwright.core.armies.imported import Sheet
from warwright.core.errors import quoted, refuse
from warwright.core.names import nearest, spelling
from warwright.library.games import book_of

_NOTES = ("note", "comment", "description", "remark")
_ROW_NUMBERS = ("", "id", "no", "nr", "row", "index", "page", "ref", "year")
_NUMBER = re.compile(r"""\d{1,3}(?:\.\d+)?(?: ?(?:models?|["\u201d]))?|x ?\d{1,3}|\d{1,3} ?x""")
_ATTACK = re.compile(r"""(?:\d+["\u201d] ?)?\d?[Dd]?\d\d? ?/ ?\d\d?(?![\d/])""")
_ROLL = re.compile(r"[1-6]\+\+?|\d?[Dd][36](?: ?[+-] ?\d)?")
_NOTHING = ("", "-", "\u2013", "\u2014", "n/a", "none")
_LEVEL = re.compile(r" ?\(?\d\+?\)?$")


def check_unknown_column(sheet: Sheet, column: int, unused: Sequence[str], game: str) -> str:
    """The warning for a column that is left out. It is refused if a price would then be wrong.

    `unused` are the game's headings that the sheet does not have.
    """
    heading = sheet.columns[column]
    if spelling(heading).startswith(_NOTES):
        return ""
    cells = [row[column] for _, row in sheet.rows if row[column].lower() not in _NOTHING]
    near = nearest(heading, unused, 1)
    unknown = f"the column {quoted(heading)} is not one that Warwright knows"
    if found := _what_it_holds(heading, cells, near, unused, game):
        things, key = found
        holds = f"holds {things}, such as {quoted(cells[0])}"
        cause = f"{unknown}, but it {holds}"
        rename = f"Rename it {quoted(key)}" if key else "Move them under a heading of the game's"
        keep = f"name it {quoted(f'Notes: {heading}')} if it should not count"
        raise refuse(sheet.place, cause, f"{rename}, or {keep}.")
    fix = f" If it is meant as {quoted(near[0])}, rename it." if near else ""
    return f"{sheet.place}: {unknown}, so it is only kept.{fix}"


def _what_it_holds(
    heading: str, cells: list[str], near: Sequence[str], unused: Sequence[str], game: str
) -> tuple[str, str] | None:
    """What most of the cells look like, if that bears on a design, and the likely heading."""

    def most(found: Sequence[object]) -> bool:
        return 2 * len(list(filter(None, found))) > len(found)

    likely = near[0] if near else ""
    if most([_ATTACK.match(cell) for cell in cells]):
        return "attacks", likely or next((k for k in ("melee", "missile") if k in unused), "")
    if most([_ROLL.fullmatch(cell) for cell in cells]):
        return "dice rolls", likely
    if most([_NUMBER.fullmatch(cell.lower()) for cell in cells]):
        # They matter only if the sheet lacks `models`, or a stat with a similar heading.
        if _numbers_the_rows(heading, cells) or not (likely or "models" in unused):
            return None
        return "numbers", likely or "models"
    rules = {spelling(rule.name) for rule in book_of(game).rules.values()}
    items = [item.strip()[:100] for cell in cells for item in re.split("[;,]", cell)]
    if most([spelling(_LEVEL.sub("", item)) in rules for item in items]):
        return "rules or equipment", likely or "rules"
    return None


def _numbers_the_rows(heading: str, cells: list[str]) -> bool:
    in_order = ([str(n + first) for n in range(len(cells))] for first in (0, 1))
    return spelling(heading) in _ROW_NUMBERS or (len(cells) > 2 and cells in in_order)
