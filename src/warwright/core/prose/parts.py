"""A small grammar of abilities: when, who, how far and what.

A sentence's parts may nest, as in "attacks made by {who} that target {who}". `Parser` gives the
tree of a sentence that matches a game's wordings from end to end. Its meaning is the game's affair.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, TypeAlias

LONGEST_SENTENCE = 600

Meaning: TypeAlias = str | Callable[..., str | None]
"""Parts written as "kind=value" between semicolons, whose blanks the pattern's groups fill.

The last of them holds the parts of the pattern's slots, and with "" those stand for themselves. A
function takes the groups, and may decline with None.
"""
Wordings: TypeAlias = Mapping[str, Meaning]

_SLOT = re.compile(r" ?\{([a-z_]+)([?*]?)\} ?")
_ARTICLE = re.compile(r"(?<= )(the|a|an\?) (?=[a-z]{3})")
_LETTERS = re.compile(r"(?<![\\A-Za-z])[a-z]{4,}")
_SHORTEST_SLIP = 6
_LETTERS_AHEAD = 3
_OPENING = re.compile(rf"[a-z]{{1,{_LETTERS_AHEAD}}}(?![?*{{])")
_CLASS = r"\[(?:\\.|[^]])*]"
_TOKEN = re.compile(rf"\((?:\?<?[:=!])?|\)(?:[?*]|{{[\d,]*}})?|[|^]|\\b|(?:\\.|{_CLASS}|[^()|])+")
"""The brackets and bars of a regular expression, and the runs between them."""
_FIGURE = re.compile(r"(?:\\[d+]|[\d-]|\[[\d+-]+])(?![?*{])")
_BRACKETS = re.compile(r"\([^()]*\)")
_UNCERTAIN = re.compile(r"\\.|\[(?:\\.|[^]])*]|[a-z][?*{]")
_DICE = re.compile(r"(?<![a-z])d(?=\d)")


class Part(NamedTuple):
    kind: str
    value: str = ""
    parts: tuple[Part, ...] = ()

    def each(self, kind: str) -> list[Part]:
        return [part for part in self.parts if part.kind == kind]


class _Slot(NamedTuple):
    name: str
    times: str
    """"" for once, "?" or "*"."""


_Found: TypeAlias = dict[int, tuple[Part, ...]]
"""The first reading that ends at each place."""


class _Words:
    """The words between two slots. Most are never reached, and so are never compiled."""

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern

    @cached_property
    def match(self) -> Callable[[str, int], re.Match[str] | None]:
        # Catalogues put in commas, and leave out articles, at will.
        loose = _ARTICLE.sub(r"(?:\1 )?", self._pattern).replace(" ", ",? ")
        return re.compile(rf"(?:{loose})(?:(?<=\s)|(?![\w+\"-]))[, ]*").match


class _Wording(NamedTuple):
    openings: tuple[str, ...]
    """A text must start with the letters of one of these. "#" is anything but a letter."""
    needs: tuple[str, ...]
    """The words that the text must have somewhere."""
    pieces: tuple[_Words | _Slot, ...]
    meaning: Meaning


def _pieces(pattern: str) -> Iterator[_Words | _Slot]:
    first, *rest = _SLOT.split(pattern)
    yield from [_Words(first)] if first else ()
    for name, times, words in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield _Slot(name, times)
        yield from [_Words(words)] if words else ()


def _certain(pattern: str) -> str:
    """A regular expression with "#" for all in it that a match might not have."""
    outer, count = _UNCERTAIN.sub("#", pattern), 1
    while count:
        outer, count = _BRACKETS.subn("#", outer)
    return "" if "|" in outer else outer


def _openings(pattern: str) -> tuple[str, ...]:
    """The first letters of whatever a regular expression matches, with "" where it is in doubt."""
    found: set[str] = set()
    if _can_be_empty(iter(_TOKEN.findall(pattern)), found):
        found.add("")
    return tuple(sorted(found))


def _can_be_empty(tokens: Iterator[str], openings: set[str]) -> bool:
    """Read tokens to the end of a bracket, and add the openings of each of its choices."""
    is_empty, any_was = True, False
    for token in tokens:
        if token[0] == ")":
            return is_empty or any_was or len(token) > 1
        if token == "|":
            is_empty, any_was = True, any_was or is_empty
        elif token in ("(", "(?:") and is_empty:
            is_empty = _can_be_empty(tokens, openings)
        elif token[0] == "(":
            _can_be_empty(tokens, set())
        elif is_empty and token not in ("^", r"\b"):
            start = _OPENING.match(token)
            openings.add(start[0] if start else "#" if _FIGURE.match(token) else "")
            is_empty = False
    return is_empty or any_was


def needed_words(*patterns: str) -> tuple[str, ...]:
    """The words that a text must have to match them all, longest first.

    Looking for them is much quicker than compiling a pattern that will never match.
    """
    found = (word for each in patterns for word in _LETTERS.findall(_certain(each)))
    return tuple(sorted(dict.fromkeys(found), key=len, reverse=True))


def _wording(pattern: str, meaning: Meaning) -> _Wording:
    needs = needed_words(*_SLOT.split(pattern)[::3])
    return _Wording(_openings(_SLOT.split(pattern)[0]), needs, tuple(_pieces(pattern)), meaning)


class Parser:
    def __init__(self, **slots: Wordings) -> None:
        """A pattern may hold `{name}`, `{name?}` or `{name*}`, but not within brackets.

        A space in a pattern allows a comma, so a class of characters needs `\\s`. No slot may
        begin with itself.
        """
        self._fitting: dict[tuple[str, str], list[_Wording]] = {}
        self._slots = {
            name: [_wording(p, m) for p, m in wordings.items()] for name, wordings in slots.items()
        }
        patterns = " ".join(
            _SLOT.sub(" ", each) for wordings in slots.values() for each in wordings
        )
        self._words = set(_LETTERS.findall(patterns))
        self._words |= {f"{word}s" for word in self._words}
        self._known = self._words | set(re.findall(r"(?<![\\A-Za-z])[a-z]+", patterns))
        self._near = {slip: word for word in sorted(self._words) for slip in _shortened(word)}

    def parse(self, slot: str, text: str) -> tuple[Part, ...] | None:
        """None unless the text matches from end to end. The earliest wording that does wins."""
        if len(text) > LONGEST_SENTENCE:
            return None
        found = _Attempt(self, text).slot(slot, 0).get(len(text))
        if found is None and (mended := self._mended(text)) != text:
            return _Attempt(self, mended).slot(slot, 0).get(len(mended))
        return found

    def _mended(self, text: str) -> str:
        """With slips of one letter put right, and a space that is missing or one place out."""
        words = text.split(" ")
        for at, word in enumerate(words):
            if not (word.isalpha() and word.islower()) or word in self._known:
                continue
            after = words[at + 1] if at + 1 < len(words) else ""
            if after and word + after in self._known:
                words[at : at + 2] = word + after, ""
            elif after and word + after[0] in self._known and after[1:] in self._known:
                words[at : at + 2] = word + after[0], after[1:]
            elif _LETTERS.sub(self._corrected, word) == word:
                halves = ((word[:n], word[n:]) for n in range(2, len(word) - 1))
                words[at] = next((" ".join(h) for h in halves if self._known.issuperset(h)), word)
        return _LETTERS.sub(self._corrected, " ".join(filter(None, words)))

    def wordings(self, slot: str, ahead: str) -> list[_Wording]:
        """Those of a slot that could match a text which goes on with these letters."""
        if (found := self._fitting.get((slot, ahead))) is None:
            every = self._slots[slot] if ahead else ()
            letters = ahead if ahead[:1].isalpha() else "#"
            found = self._fitting[slot, ahead] = [
                w for w in every if letters.startswith(w.openings)
            ]
        return found

    def _corrected(self, match: re.Match[str]) -> str:
        """A long word of the wordings with one letter added or left out, or with two exchanged."""
        word = match[0]
        if word in self._words or len(word) < _SHORTEST_SLIP:
            return word
        fits = [self._near.get(word), *(each for each in _shortened(word) if each in self._words)]
        twins = (self._near.get(each, "") for each in _shortened(word))
        fits += [each for each in twins if sorted(each) == sorted(word)]
        return next(filter(None, fits), word)


def _shortened(word: str) -> Iterator[str]:
    return (word[:at] + word[at + 1 :] for at in range(len(word)))


class _Attempt:
    """One text, with what has been found at each place in it."""

    def __init__(self, parser: Parser, text: str) -> None:
        self._parser = parser
        self._text = text
        self._known: dict[tuple[str, int], _Found] = {}

    def slot(self, name: str, start: int) -> _Found:
        if (found := self._known.get((name, start))) is not None:
            return found
        found = self._known[name, start] = {}
        text = self._text
        ahead, has = text[start : start + _LETTERS_AHEAD], text[start:].__contains__
        for _, needs, pieces, meaning in self._parser.wordings(name, ahead):
            if needs and not (has(needs[0]) and all(map(has, needs))):
                continue
            first = pieces[0]
            if not (
                self._repeated(first, start)
                if isinstance(first, _Slot)
                else first.match(text, start)
            ):
                continue
            for end, (groups, inner) in self._sequence(pieces, start).items():
                if end not in found and (parts := _meant(meaning, groups, inner)) is not None:
                    found[end] = parts
        return found

    def _sequence(
        self, pieces: tuple[_Words | _Slot, ...], start: int
    ) -> dict[int, tuple[tuple[str, ...], tuple[Part, ...]]]:
        reached: dict[int, tuple[tuple[str, ...], tuple[Part, ...]]] = {start: ((), ())}
        for piece in pieces:
            before, reached = reached, {}
            for at, (groups, parts) in before.items():
                if isinstance(piece, _Slot):
                    for end, more in self._repeated(piece, at).items():
                        reached.setdefault(end, (groups, parts + more))
                elif match := piece.match(self._text, at):
                    reached.setdefault(match.end(), (groups + match.groups(""), parts))
            if not reached:
                break
        return reached

    def _repeated(self, slot: _Slot, start: int) -> _Found:
        """Longer readings come first, so that a word belongs to the nearest part that takes it."""
        once = self.slot(slot.name, start)
        if not slot.times:
            return once
        key = slot.name + slot.times, start
        if (found := self._known.get(key)) is None:
            found = self._known[key] = {}
            for at, parts in once.items():
                rest = self._repeated(slot, at) if slot.times == "*" and at > start else {at: ()}
                for end, more in rest.items():
                    found.setdefault(end, parts + more)
            found.setdefault(start, ())
        return found


def _meant(
    meaning: Meaning, groups: tuple[str, ...], inner: tuple[Part, ...]
) -> tuple[Part, ...] | None:
    if not meaning:
        return inner
    # Dice are written in capitals in a phrase.
    groups = tuple(_DICE.sub("D", group) for group in groups)
    written = meaning(*groups) if callable(meaning) else meaning.format(*groups)
    if written is None:
        return None
    *first, last = (Part(*each.split("=", 1)) for each in written.split("; "))  # type: ignore[arg-type]
    return *first, last._replace(parts=inner)
