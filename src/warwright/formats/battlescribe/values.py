"""Names and numbers as these files spell them. The same few recur, so each is worked out once."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element
Kind: TypeAlias = Literal["unit", "model", "upgrade", "group"]

KINDS: dict[str | None, Kind] = {"unit": "unit", "model": "model", "upgrade": "upgrade"}
ZERO = Fraction()
AGAIN = "Download or export it again."

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"))
# Bounded, because Fraction would work out every digit of 1e999999999.
_NUMBER = re.compile(r"\s*[-+]?(?:\d{1,12}(?:\.\d{0,20})?|\.\d{1,20})(?:[eE][-+]?\d)?\s*")


@lru_cache(maxsize=16384)
def clean(name: str) -> str:
    """A name without its zero-width, doubled and trailing spaces."""
    return " ".join((name if name.isascii() else name.translate(_INVISIBLE)).split())


@lru_cache(maxsize=1024)
def number(text: str) -> Fraction | None:
    return Fraction(text) if _NUMBER.fullmatch(text) else None


@lru_cache(maxsize=256)
def is_points(cost_name: str) -> bool:
    """Whether a cost is in points, and not in casting dice or the like."""
    return clean(cost_name).lower() in ("pts", "pt", "points")


@lru_cache(maxsize=256)
def local(tag: str) -> str:
    """A tag without its namespace, which differs between kinds of file."""
    return tag.rpartition("}")[2]
