"""The Age of Sigmar app's later layouts, which differ in their dashes, counts and brackets."""

from __future__ import annotations

from warwright.core.armies.imported import Roster, TextLine
from warwright.formats.text_lists.builder import AGE_OF_SIGMAR, label_of
from warwright.formats.text_lists.headed import is_unit, read_headed
from warwright.formats.text_lists.lines import pattern

_SIGNED = pattern(r"(?:(?:in)?valid ?: ?)?created with warhammer age of sigmar.*")
_NOISE = pattern(rf"{_SIGNED.pattern}|app ?: ?v?\d.*")
_FOURTH = pattern(r"general'?s regiment")


def read(lines: list[TextLine]) -> Roster | None:
    is_fourth = any(_FOURTH.fullmatch(line.text) for line in lines)
    is_app = any(label_of(line) == "armyfaction" or _SIGNED.match(line.text) for line in lines)
    if not (is_app or is_fourth) or not any(map(is_unit, lines)):
        return None
    # The app came out with the 3rd edition, so none of its lists is older.
    edition = 4 if is_fourth else 3
    return read_headed(lines, _NOISE).roster(AGE_OF_SIGMAR, "Age of Sigmar app", edition)
