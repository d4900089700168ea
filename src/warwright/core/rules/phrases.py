"""The grammar of effect phrases: [PREFIX:]... [TRIGGER:] EFFECT.

Words and prefixes are declared by example. "+1 to hit" teaches every signed number in that
place, "ward 5+" every roll, and "D3 hits" a number or dice.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from warwright.core.errors import quoted, refuse
from warwright.core.names import fold, plain
from warwright.core.rules.effects import ANY_NUMBER, Condition, Trigger
from warwright.dice.notation import ZERO, Dice

LARGEST_AMOUNT = 100

_AMOUNT = re.compile(r"(?<![\w-])[+-]?(?:\d*d\d+(?:[+-]\d*d?\d+)*|\d+(?:-\d+)?)\+?(?![\w+])")
_TRIGGER = re.compile(r"(modified |unmodified |natural )?(hit|wound) ([1-9])([+-]?)")
_UNLESS = re.compile(r"(?:unless|not) (.*)")


class Word(NamedTuple):
    """One thing that an effect can do."""

    word: str
    """What a game asks `Effects` for."""
    examples: str
    """Each way to write it, between bars. The first is the one that the manual shows."""
    acts_in: tuple[str, ...] = ("odds", "fight")
    """With none, the phrase is understood and named as not played."""
    on: tuple[str, ...] = ()
    """The rolls, hit or wound, that may trigger it."""
    only_triggered: bool = False


class Prefix(NamedTuple):
    """A fact that a phrase may wait for."""

    fact: str
    examples: str


def take_amount(text: str) -> tuple[str, str]:
    """Split "ward 5+" into its words, with a mark for the number, and the number."""
    text = plain(text).lower()
    match = _AMOUNT.search(text)
    if match is None:
        return text, ""
    mark = " signedamount " if match[0][0] in "+-" else " plainamount "
    return text[: match.start()] + mark + text[match.end() :], match[0]


@lru_cache(maxsize=4096)
def _shape(text: str) -> tuple[str, str]:
    words, amount = take_amount(text)
    return fold(words), amount


def _no_fact(_: str) -> None:
    """It is no lambda, since a vocabulary is pickled for other processes."""


def _no_phrases(text: str, place: str) -> list[str]:
    return []


class Vocabulary:
    """The words and prefixes that mean something in one game."""

    def __init__(
        self,
        words: Iterable[Word],
        prefixes: Iterable[Prefix],
        best_face: int = 6,
        open_fact: Callable[[str], str | None] = _no_fact,
        spelt_out: Callable[[str, str], list[str]] = _no_phrases,
    ) -> None:
        """`open_fact` reads a prefix that no example could teach, as one with any keyword.

        `spelt_out` takes a text and its place, and gives the phrases that it is short for, if any.
        """
        self.spelt_out = spelt_out
        self._open_fact = open_fact
        self.words = {word.word: word for word in words}
        self.prefixes = tuple(prefixes)
        self.best_face = best_face
        self._words: dict[str, tuple[Word, str]] = {}
        self._facts: dict[str, str] = {}
        for word in self.words.values():
            for example in word.examples.split("|"):
                shape, amount = _shape(example)
                # A singular and a plural are one shape, which takes dice if either does.
                known, takes = self._words.get(shape, (None, ""))
                self._words[shape] = word, takes if known is word and "d" in takes else amount
        for prefix in self.prefixes:
            for example in prefix.examples.split("|"):
                self._facts[_shape(example)[0]] = prefix.fact

    def examples(self) -> list[str]:
        """One whole phrase for each word."""
        return [
            (f"{word.on[0]} {self.best_face}: " if word.only_triggered else "")
            + word.examples.partition("|")[0]
            for word in self.words.values()
        ]

    def word(self, text: str, place: str) -> tuple[Word, Dice] | None:
        """The word and amount of an effect without its prefixes, if it is one."""
        shape, written = _shape(text)
        if shape not in self._words:
            return None
        word, example = self._words[shape]
        if not written:
            return word, ZERO
        try:
            amount = Dice.parse(written.removesuffix("+"))
        except ValueError as error:
            raise refuse(place, f"{quoted(written)} in {quoted(text)} {error}") from None
        if re.search(r"\d-\d+\+?$", written) and not amount.sides:
            raise refuse(place, f"{quoted(text)} cannot take a range", "Write one number.")
        if amount.sides and "d" not in example:
            raise refuse(place, f"{quoted(text)} cannot take dice", "Write a whole number.")
        if example.endswith("+") and not 2 <= amount.plus <= 6:
            raise refuse(place, f"{quoted(text)} is not a roll on a die", "Write 2+ to 6+.")
        if abs(amount.plus) + sum(map(abs, amount.sides)) > LARGEST_AMOUNT:
            raise refuse(place, f"{quoted(text)} is past the limit of {LARGEST_AMOUNT}")
        return word, amount

    def condition(self, text: str) -> Condition | None:
        """The condition of a prefix: "round 1", "against 5+ models", "unless charging"."""
        negated = _UNLESS.fullmatch(plain(text).lower())
        shape, written = _shape(negated[1] if negated else text)
        if shape not in self._facts:
            fact = self._open_fact(plain(text).partition(" ")[2] if negated else plain(text))
            return Condition(fact, unless=bool(negated)) if fact else None
        if "d" in written or len(written) > 9:
            return None
        if not written:
            return Condition(self._facts[shape], unless=bool(negated))
        first, _, last = written.removesuffix("+").partition("-")
        high = ANY_NUMBER if written.endswith("+") else int(last or first)
        return Condition(self._facts[shape], int(first), high, bool(negated))

    def trigger(self, text: str, place: str) -> Trigger | None:
        """The trigger of a prefix: "hit 6", "wound 5+", or where low is good "hit 2-"."""
        match = _TRIGGER.fullmatch(plain(text).lower())
        if match is None:
            return None
        modified, face = match[1] == "modified ", int(match[3])
        low, high = (1 if match[4] == "-" else face), (6 if match[4] == "+" else face)
        if not (self.best_face == 6 if modified else low <= self.best_face <= high):
            fix = f'Write "{match[2]} {self.best_face}:".'
            raise refuse(place, f"{quoted(text)} leaves out this game's best roll", fix)
        return Trigger(match[2], low, high, modified)
