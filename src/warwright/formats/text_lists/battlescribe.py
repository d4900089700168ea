"""BattleScribe's text, in full or as a summary, for any game system."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from warwright.core.armies.imported import Roster, TextLine
from warwright.core.names import bracketed, fold, spelling
from warwright.formats.text_lists.builder import AGE_OF_SIGMAR, EntryBuilder, RosterBuilder
from warwright.formats.text_lists.lines import (
    NUMBER,
    amount,
    is_credit,
    labelled,
    numbered,
    pattern,
    pieces,
)

_HEADING = pattern(r"(\+{1,3}) ?([^+].*?) ?\1")
_COSTS = pattern(r" ?\[([^\[\]]*)\]")
_POINTS = pattern(rf"(?:^|, ?)(-?)({NUMBER}) ?(?:pts?|points?)\b")
_COUNT = pattern(r"(?:(\d{1,4}) ?x )?(?:(\d{1,4}) )?(.+)")
_SLOT = pattern(r"(.+) - \d(?:-\d)? \D+")
_SIZE = pattern(rf"({NUMBER}) ?(?:pts|points)")
_SETTINGS = pattern(r"allegiance|gameoptions?|configuration|corebattalions?|scenery|armyoptions?")
# The full form names each selection's categories, rules and profiles, and may print their cells.
_PROFILE = pattern(
    r"(?:categories|rules?|profiles?|unit|model|weapons?|(?:unit |command )?abilit(?:y|ies)|magic"
    r"|spell|armour|battle traits?|\d [a-z ]{1,20}|[^:]{0,60}(?:wounds suffered|damage table)) ?:"
    r"|[^|:]*:[^|]*\|"
)
_SIGMAR = pattern(r"age of sigmar|pitched battle|general's handbook")
_EDITIONS = (
    (4, pattern(r"sigmar 4|handbook 202[4-9]|^battle formation")),
    (3, pattern(r"ghb ?202[1-3]|^grand strategy|^core battalion")),
    (2, pattern(r"ghb ?20(?:1[89]|20)|^battalion ?:")),
)


class _Selection(NamedTuple):
    line: TextLine
    depth: int
    name: str
    points: Fraction | None
    taken: list[str]
    """What follows the colon."""


def read(lines: list[TextLine]) -> Roster | None:
    headings = [_HEADING.fullmatch(line.text) for line in lines]
    start = next((n for n, found in enumerate(headings) if found), len(lines))
    if not any(found and len(found[1]) == 2 for found in headings):
        return None
    builder = RosterBuilder()
    builder.unread += [line for line in lines[:start] if _priced(line.text)[1] is not None]
    system = role = ""
    forces: list[Fraction] = []
    blocks: list[tuple[str, list[_Selection]]] = []
    end = len(lines)
    for n in range(start, len(lines)):
        if not (found := headings[n]):
            if not is_credit(lines[n].text):
                _gather(blocks, role, lines[n])
            continue
        title, points = _priced(found[2])
        if len(found[1]) == 1:
            role = title
        elif spelling(title) == "total":
            builder.total, end = points, n + 1
            break
        elif len(found[1]) == 3 and blocks:
            end = n  # The title of a second list.
            break
        elif len(found[1]) == 3:
            builder.name, system = bracketed(title)
            builder.total = points
        else:
            role = ""
            _force(builder, title)
            forces += [] if points is None else [points]
    seen: dict[str, int] = {}
    for heading, block in blocks:
        if block[0].points is None or not block[0].name:
            _setting(builder, heading, block, seen)
        else:
            builder.entries.append(_item(heading, block, block[0].points))
    builder.unread += lines[end:]
    if not builder.entries:
        return None
    if builder.total is None and forces:
        builder.total = sum(forces, Fraction())
    edition = None
    if any(found and _SIGMAR.search(found[2]) for found in headings):
        system = AGE_OF_SIGMAR
        texts = [line.text for line in lines[start:end]]
        edition = next((n for n, sign in _EDITIONS if any(map(sign.search, texts))), None)
    return builder.roster(system.strip(), "BattleScribe text", edition)


def _priced(text: str) -> tuple[str, Fraction | None]:
    """The text without its costs, and the points among them."""
    found = next(filter(None, map(_POINTS.search, _COSTS.findall(text))), None)
    return _COSTS.sub("", text), amount(found[2]) * (-1 if found[1] else 1) if found else None


def _force(builder: RosterBuilder, title: str) -> None:
    force, catalogue = bracketed(title)
    builder.choices.append(("Force", title if builder.faction else force))
    builder.faction = builder.faction or catalogue.strip()


def _gather(blocks: list[tuple[str, list[_Selection]]], role: str, line: TextLine) -> None:
    """Start a block with a top-level selection, or add to the last what is nested in it."""
    text = line.text.lstrip(". ")
    depth = line.text[: len(line.text) - len(text)].count(".")
    if spelling(labelled(text)[0]) == "selections":
        selection = _Selection(line, depth + 1, "", None, pieces(_priced(labelled(text)[1])[0]))
    else:
        # A name may hold a colon, so a cost that comes before any comma list marks its end.
        costs = _COSTS.search(text)
        if costs and text[costs.end() :].strip()[:1] in ("", ":") and _ends_name(text, depth):
            head, rest = text[: costs.end()], text[costs.end() :].lstrip(": ")
        else:
            head, _, rest = text.partition(":")
        name, points = _priced(head.strip())
        if points is None and blocks and _PROFILE.match(text):
            return
        selection = _Selection(line, depth, name, points, pieces(_priced(rest)[0]))
    if selection.depth and blocks and blocks[-1][0] == role:
        blocks[-1][1].append(selection)
    else:
        blocks.append((role, [selection]))


def _ends_name(text: str, depth: int) -> bool:
    """A free option may have priced ones after its colon, but a free unit cannot."""
    return not depth or ":" not in text.partition("[")[0]


def _item(role: str, block: list[_Selection], points: Fraction) -> EntryBuilder:
    top = block[0]
    item = EntryBuilder(top.name, top.line.place, points, role=role)
    # The models in a battalion that is bought whole belong to its units.
    is_battalion = spelling(labelled(top.name)[0]) == "battalion"
    words = set() if is_battalion else set(map(fold, top.name.split()))
    nested = (text for inner in block[1:] for text in (inner.name, *inner.taken))
    for text in filter(None, (*top.taken, *nested)):
        if models := _models(text, words):
            item.models = (item.models or 0) + models
        elif slot := _SLOT.fullmatch(text):
            item.battalion = slot[1]
        else:
            item.add(text)
    return item


def _models(text: str, unit: set[str]) -> int:
    """How many models "10 Guard", "2x 10 Guard" or "20x Guard" adds to a unit of these words."""
    found = _COUNT.fullmatch(text)
    if not found or not (found[1] or found[2]):
        return 0
    words = set(map(fold, found[3].split()))
    is_model = words <= unit or words == {fold("model")} or bool(found[2] and words & unit)
    return int(found[1] or 1) * int(found[2] or 1) if is_model else 0


def _setting(
    builder: RosterBuilder, role: str, block: list[_Selection], seen: dict[str, int]
) -> None:
    """Record a selection that costs nothing as an army-wide setting."""
    top = block[0]
    if not _SETTINGS.fullmatch(spelling(role)) and not (top.name and top.taken):
        builder.unread += [inner.line for inner in block]
        return
    values = [text for inner in block[1:] for text in (*_label(inner), *inner.taken)]
    values = [*top.taken, *values]
    label = top.name
    if spelling(label).endswith("corebattalion") and top.taken:
        name, _, bonus = values[0].partition(":")
        builder.choices.append((label, numbered(name.strip(), seen)))
        label, values = "Battalion Bonus", [*filter(None, [bonus.strip()]), *values[1:]]
    elif not values:
        label, values = role, [top.name]
    for value in values:
        inner_label, inner_value = labelled(value)
        if inner_label and spelling(label) == "allegiance":
            builder.choices += [(label, inner_label), ("Subfaction", inner_value)]
        else:
            builder.choices.append((label, value))
        if size := _SIZE.match(value):
            builder.limit = int(amount(size[1]))


def _label(inner: _Selection) -> list[str]:
    """A nested setting's name, unless it is only a label for what follows it."""
    return [] if inner.taken or not inner.name else [inner.name]
