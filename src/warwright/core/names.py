"""Comparing names as players write them, and offering near ones."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2018\u2019\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"\u00d7": "x"}
)
_WORD = re.compile(r"[^\W_]+")
_SPELLINGS = {"armor": "armour", "defense": "defence", "artifact": "artefact"}


def plain(text: str) -> str:
    """The text with keyboard quotes and dashes, and single spaces."""
    return " ".join((text if text.isascii() else text.translate(_TYPOGRAPHY)).split())


def _words(text: str) -> list[str]:
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.translate(_TYPOGRAPHY))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return [_SPELLINGS.get(word, word) for word in _WORD.findall(text.casefold().replace("'", ""))]


@lru_cache(maxsize=4096)
def spelling(text: str) -> str:
    """What is left of a key once case, accents, spaces and hyphens are set aside."""
    return "".join(_words(text))


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Like `spelling`, and a plural folds to the same as its singular."""
    words = [
        word[:-1] if len(word) > 3 and word.endswith(("s", "yz")) and word[-2] != "s" else word
        for word in _words(text)
    ]
    folded = "".join(words)
    if len(folded) > 3:
        folded = folded.removesuffix("e")
        for plural, singular in (("men", "man"), ("lv", "lf"), ("i", "y")):
            if folded.endswith(plural):
                return folded.removesuffix(plural) + singular
    return folded or text.strip()


def alike(one: str, other: str) -> bool:
    """Whether one name contains the other, as the long and short names of a faction do."""
    a, b = spelling(one), spelling(other)
    return bool(a and b) and (a in b or b in a)


def bracketed(text: str) -> tuple[str, str]:
    """`Name (System)` as its two parts. Either may have brackets of its own."""
    depth = 0
    for at in reversed(range(len(text) if text.endswith(")") else 0)):
        depth += (text[at] == ")") - (text[at] == "(")
        if not depth:
            return text[:at].strip(), text[at + 1 : -1]
    return text, ""


def name_variants(name: str) -> Iterator[str]:
    """The name, then "name 2", "name 3" and so on, for a caller that needs an unused one."""
    return (f"{name} {number}" if number > 1 else name for number in count(1))


def slug(text: str) -> str:
    return "-".join(_words(text))


def nearest(text: str, names: Iterable[str], most: int = 3) -> list[str]:
    """The names that the user may have meant, likeliest first."""
    from rapidfuzz import fuzz  # Only a mistake pays for this import.

    typed = " ".join(_words(text[:200]))
    scores: dict[str, float] = {}
    for name in names:
        known = " ".join(_words(name))
        scores[name] = fuzz.ratio(typed, known)
        if min(len(typed), len(known)) > 3:
            scores[name] = max(scores[name], 0.8 * fuzz.partial_ratio(typed, known))
    best = max(scores.values(), default=0)
    close = [name for name, score in scores.items() if score >= max(62, best - 10)]
    return sorted(close, key=lambda name: -scores[name])[:most]


def did_you_mean(text: str, names: Iterable[str], otherwise: str = "") -> str:
    """A fix that offers the nearest names, or `otherwise` if none is near."""
    near = [f'"{name}"' for name in nearest(text, names)]
    return f"Did you mean {listed(near, 'or')}?" if near else otherwise


def listed(names: Sequence[str], last: str = "and") -> str:
    """Names in a sentence: a, b and c."""
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number, "th")
