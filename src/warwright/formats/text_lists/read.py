"""Telling a pasted list's layout from its content."""

from __future__ import annotations

from itertools import takewhile

from warwright.core.armies.imported import Roster, TextLine
from warwright.formats.text_lists import app_2021, battlescribe, headed, one_line
from warwright.formats.text_lists.lines import BULLET, is_credit, lines_of

# The layouts that are easiest to recognise come first.
_LAYOUTS = (
    battlescribe.read,
    app_2021.read,
    headed.read_app,
    headed.read_warscroll_builder,
    one_line.read_new_recruit,
    one_line.read_typed,
)


def read_text_list(text: str, place: str) -> Roster | None:
    """The list in the text, or None if it is in none of the layouts.

    A title or chat above the list is passed over, unless it looks like one of the list's entries.
    """
    lines = lines_of(text, place)
    roster = _first_list(lines)
    if roster is None:
        # Some layouts mark options with a dash, so bullets are dropped only as a last resort.
        lines = [line._replace(text=BULLET.sub("", line.text)) for line in lines]
        roster = _first_list(lines)
    return _without_further_lists(roster, lines) if roster else None


def _first_list(lines: list[TextLine]) -> Roster | None:
    rosters = (read(lines) for read in _LAYOUTS)
    return next((roster for roster in rosters if roster and roster.units), None)


def _unread_end(roster: Roster, lines: list[TextLine]) -> list[TextLine]:
    unread = set(roster.unread)
    end = takewhile(lambda line: line in unread or is_credit(line.text), reversed(lines))
    return [line for line in end if line in unread][::-1]


def _without_further_lists(roster: Roster, lines: list[TextLine]) -> Roster:
    """Give one warning for a second list, in place of one for each of its lines."""
    rest = _unread_end(roster, lines)
    second = _first_list(rest)
    # A few entries below the total may be late additions to the first list.
    if second is None or not (second.faction or second.stated_total):
        return roster
    count = "more than two" if _first_list(_unread_end(second, rest)) else "two"
    warning = (
        f"{rest[0].place}: the text holds {count} lists, and only the first, which ends above "
        "this line, is read. Give each list a file of its own."
    )
    dropped = set(rest)
    unread = tuple(line for line in roster.unread if line not in dropped)
    return roster._replace(unread=unread, warnings=(*roster.warnings, warning))
