"""The options of a unit line, for a game to take one by one."""

from __future__ import annotations

import re
from collections.abc import Sequence

from warwright.core.errors import quoted, refuse
from warwright.core.names import counted, fold
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Kit
from warwright.core.rules.kits import read_kit
from warwright.core.rules.phrases import take_amount
from warwright.core.units.designs import Unit
from warwright.core.units.lines import MOST_MODELS

STANDARD = "standard|standard bearer|banner|full command"
MUSICIAN = "musician|full command"
CHAMPION = "champion|full command"
WOUNDS_LOST = "3 wounds lost|3 hp lost|3 wounds taken"


class Options:
    """Take what the game knows by name, then read the `rest` as rules and phrases.

    A name may offer other spellings after bars, as in "standard|banner".
    """

    def __init__(self, unit: Unit, book: Book) -> None:
        self.place = unit.place
        self._book = book
        self._written = unit.options
        self._taken: set[str] = set()
        self._offered: list[str] = []

    def take(self, names: str) -> bool:
        """Whether the line has this option."""
        self._offered.append(names.partition("|")[0])
        wanted = {fold(name) for name in names.split("|")}
        found = {option for option in self._written if fold(option) in wanted}
        self._taken |= found
        return bool(found)

    def number(self, examples: str, low: int, high: int) -> int | None:
        """The number of an option shaped like one of `examples`, such as "6 wide"."""
        self._offered.append(examples.partition("|")[0])
        shapes = {_shape(example) for example in examples.split("|")}
        found = [option for option in self._written if _shape(option) in shapes]
        self._taken.update(found)
        if not found:
            return None
        if len({take_amount(option)[1] for option in found}) > 1:
            cause = f"{quoted(found[0])} and {quoted(found[-1])} disagree"
            raise refuse(self.place, cause, "Keep one of them.")
        written = take_amount(found[0])[1]
        if not re.fullmatch(r"\d{1,9}", written) or not low <= int(written) <= high:
            fix = f"Write a whole number from {low} to {high}."
            raise refuse(self.place, f"{quoted(found[0])} is out of range", fix)
        return int(written)

    def width(self) -> int | None:
        """The files of "6 wide"."""
        return self.number("6 wide|6 files", 1, MOST_MODELS)

    def wounds_lost(self, wounds: int) -> int:
        """The wounds of "3 wounds lost", in a unit that has `wounds` in all."""
        lost = self.number(WOUNDS_LOST, 0, 10**6) or 0
        if lost >= wounds:
            cause = f"{counted(lost, 'wound')} lost leaves nothing of a unit that has {wounds}"
            raise refuse(self.place, cause, "Lower the number.")
        return lost

    def left(self) -> list[str]:
        """The options not yet taken, as written."""
        return [option for option in self._written if option not in self._taken]

    def rest(self, parts: Sequence[str] = ()) -> Kit:
        """All that was not taken, as named rules and phrases. Anything else is an error."""
        return read_kit(self.left(), self._book, self.place, parts, self._offered)


def _shape(option: str) -> str:
    return fold(take_amount(option)[0].replace("signedamount", "plainamount"))
