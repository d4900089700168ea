"""Texts that stand for several: a choice of effects, or a value from the damage table."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from warwright.core.names import fold, plain
from warwright.games.aos3.importing.prose import tidying
from warwright.games.aos3.importing.prose.clauses import Context
from warwright.games.aos3.importing.prose.reading import Reading, read
from warwright.games.aos3.importing.prose.uses import Piece
from warwright.games.aos3.importing.tables import DamageTable
from warwright.games.aos3.units.abilities import CAST

_SHOWN = (
    r"(?:shown )?(?:on|in) (?:this (?:unit|model)'s|its|the) (?i:damage|wound\w*(?: "
    r"tracker)?) (?i:table)(?: above)?"
)
_VALUE = re.compile(
    rf"(?:a number of (models|mortal wounds) equal to )?the ((?:(?! (?:than|to) the )[\w'! -])+?) "
    rf"value {_SHOWN}"
)
_RANGE = re.compile(
    rf" The range of th(?:is|e) [\w' -]*?abilit\w*(?: for this \w+)? is {_SHOWN}\.?"
)
_CASTS = re.compile(
    rf"The number of spells (?:that )?this (?:unit|model) can attempt to cast is {_SHOWN}\.?"
)
_IN_RANGE = re.compile(
    r"within (?:the )?range of (?:this (?:unit|model)'s [\w' -]+? ability|this ability)?"
)
_LABEL = re.compile(r"(?<=[.:]) (?:[*•-] )?([A-Z][\w'! -]{2,40}): ")
_MENU = re.compile(
    r"(?:,? (?:and|then))? (?:you (?:must|can) )?(?:pick|choose|apply) (?:1|one) of the "
    r"(?:following "
    r"[\w '-]+?|[\w-]+ below)(?: to (?:apply(?: to th\w+ unit)?|th\w+ unit)| for this unit to use)?"
    r"( until [\w ]+)?[.:]"
)
_EITHER = re.compile(r" ?(?:you (?:must|can) say|declare) (?:if|whether|that) ([^.]+ or [^.]+)\.")
_BRANCH = re.compile(r" If ([^,.]+), ")
_OF_CHOOSING = {"you", "pick", "choose", "it", "is", "this", "unit", "a", "an"}


class Variant(NamedTuple):
    reading: Reading
    label: str = ""
    """What tells it from the others of its text."""
    is_option: bool = False


def variants(name: str, prose: str, context: Context, table: DamageTable) -> list[Variant]:
    """A text with several forms is read only if they all are."""
    prose = plain(prose)
    if len(prose) > tidying.LONGEST_TEXT:
        return [Variant(Reading())]
    found = list(_by_row(name, prose, context, table) if "table" in prose.lower() else ())
    found = found or list(_by_option(prose, context))
    # Each form would count its uses apart, and so could be used once more.
    is_limited = any(p.keys.get("once_per") == "battle" for v in found for p in v.reading.pieces)
    if found and not is_limited and all(each.reading.is_whole for each in found):
        return found
    return [Variant(_read(prose, context))]


@lru_cache(maxsize=4096)
def _read(prose: str, context: Context) -> Reading:
    return read(tidying.parts(prose, is_spell=context.kind in CAST), context)


def _by_row(name: str, prose: str, context: Context, table: DamageTable) -> Iterator[Variant]:
    value = _VALUE.search(prose)
    heading = fold(value[2] if value else name)
    if not (value or _RANGE.search(prose) or _CASTS.fullmatch(prose)):
        return
    cells = next((each for key, each in table.columns.items() if fold(key) == heading), [])
    for start, end, cell in zip(table.starts, (*table.starts[1:], 0), cells, strict=False):
        if value:
            text = prose.replace(value[0], f"{cell.strip().lstrip('+')} {value[1] or ''}".strip())
        elif _CASTS.fullmatch(prose):
            numbers = re.findall(r"\d+", cell)
            more = int(numbers[0]) - 1 if len(numbers) == 1 else "?"
            if not more:
                continue
            text = f"This unit can attempt to cast {more} more spells."
        else:
            inches = cell.strip().strip('"”')
            text = _IN_RANGE.sub(f'within {inches}" of ', _RANGE.sub("", prose))
            text = re.sub(r'" of (?![a-z])', '" of this unit', text)
        span = f"{start}-{end - 1}" if end else f"{start}+"
        reading = _read(text, context)
        pieces = (_while(f"at {span} wounds suffered", each) for each in reading.pieces)
        yield Variant(reading._replace(pieces=tuple(pieces)), f"{span} wounds suffered")


def _while(prefix: str, piece: Piece) -> Piece:
    if piece.is_used:
        requires = [*piece.keys.get("requires", ()), prefix]
        return piece._replace(keys=piece.keys | {"requires": requires})
    phrases = (each._replace(prefixes=(prefix, *each.prefixes)) for each in piece.phrases)
    return piece._replace(phrases=tuple(phrases))


def _by_option(prose: str, context: Context) -> Iterator[Variant]:
    for label, text in _options(prose):
        reading = _read(text, context)
        is_one_use = len(reading.pieces) == 1 and reading.pieces[0].is_used
        yield Variant(reading if is_one_use else Reading(), label, is_option=True)


def _options(prose: str) -> Iterator[tuple[str, str]]:
    """Each option's name, and the text as it would be if there were no other."""
    head, *rest = _LABEL.split(prose)
    if len(rest) > 2 and (menu := _MENU.search(head)):
        lasts = f" Each effect lasts{menu[1]}." if menu[1] else ""
        head = f"{head[: menu.start()]} then you can say so.{lasts}{head[menu.end() :]}"
        yield from (
            (label, f"{head} {text}") for label, text in zip(rest[::2], rest[1::2], strict=True)
        )
    elif either := _EITHER.search(prose):
        head, words = f"{prose[: either.start()]} you can say so.", _words(either[1])
        between, *rest = _BRANCH.split(prose[either.end() :])
        labels = rest[::2]
        if len(labels) == 2 and not between and all(_words(each) <= words for each in labels):
            for label, text in zip(labels, rest[1::2], strict=True):
                yield label.split()[-2 if "stance" in label else -1], f"{head} {text}"


def _words(text: str) -> set[str]:
    return {fold(word) for word in text.lower().split() if word not in _OF_CHOOSING}
