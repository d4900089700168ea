"""Telling a pasted list's layout from its content."""

from __future__ import annotations

from warwright.core.armies.imported import Roster
from warwright.formats.text_lists import app_2021, battlescribe, headed, new_recruit
from warwright.formats.text_lists.lines import lines_of

# The layouts that are easiest to recognise come first.
_LAYOUTS = (
    battlescribe.read,
    app_2021.read,
    headed.read_app,
    headed.read_warscroll_builder,
    new_recruit.read,
)


def read_text_list(text: str, place: str) -> Roster | None:
    """The list in the text, or None if it is in none of the layouts.

    A title or chat above the list is passed over, unless it looks like one of the list's entries.
    """
    lines = lines_of(text, place)
    rosters = (read(lines) for read in _LAYOUTS)
    return next((roster for roster in rosters if roster and roster.units), None)
