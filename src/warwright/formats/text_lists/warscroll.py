"""Warscroll Builder's text, and the same list copied out of its PDF."""

from __future__ import annotations

from warwright.core.armies.imported import Roster, TextLine
from warwright.formats.text_lists.builder import AGE_OF_SIGMAR, label_of
from warwright.formats.text_lists.headed import is_role, is_unit, read_headed
from warwright.formats.text_lists.lines import pattern

# The PDF prints Move, Save, Wounds and Bravery beside each unit, and they are copied with it.
_CELL = r"""(?:[mswb*]|(?:\d?d\d\+?)?\d{0,2}(?:"|''|\+|\*)?|-)"""
_STATS = pattern(rf"{_CELL}(?: {_CELL}){{0,3}}")
_THIRD = pattern(r"[- ]*(?:grand strateg|core battalion|reinforced|additional enhancement|drops)")
_SECOND = pattern(r"extra command point|/ ?(?:command points|cps)$")


def read(lines: list[TextLine]) -> Roster | None:
    # Players often leave out the lines above the first heading.
    is_headed = any(label_of(line) == "allegiance" or is_role(line) for line in lines)
    if not is_headed or not any(map(is_unit, lines)):
        return None
    return read_headed(lines, _STATS).roster(AGE_OF_SIGMAR, "Warscroll Builder", _edition(lines))


def _edition(lines: list[TextLine]) -> int | None:
    if any(_THIRD.match(line.text) for line in lines):
        return 3
    return 2 if any(_SECOND.search(line.text) for line in lines) else None
