"""BattleScribe's HTML export: nested lists of headings, each with its selections and tables."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from fractions import Fraction

from lxml import etree

from warwright.core.armies.imported import Entry, Profile, Roster, SavedForce, TextLine
from warwright.core.errors import refuse
from warwright.core.names import bracketed
from warwright.formats.battlescribe.selections import DEEPEST, RosterForce, filled, too_deep, total
from warwright.formats.battlescribe.values import AGAIN, ZERO, Element, Kind, clean

# Thousands are marked as the player's language marks them.
_POINTS = re.compile(
    r"(?ai)(-?\d{1,6}(?:[,. ']\d{3}){0,2})(?:[.,](\d{1,2}))? ?(?:pts|points)\b",
)
_COSTS = re.compile(r" ?\[(-?\d[^][]*)\]$")
_TIMES = re.compile(r"([1-9]\d{0,5})x (.+)")
_STATS = re.compile(r"Unit|Profile|\d Global.*")
_SYSTEMS = {
    "The Ninth Age": re.compile(r"(?m)^\d Global"),
    "Warhammer Fantasy": re.compile(r"(?m)^WS\nBS$"),
    "Age of Sigmar": re.compile(r"(?m)Pitched Battle|Meeting Engagement|^Bravery$"),
}
_LONGEST_NAME = 4
"""In the pieces that its commas cut it into."""


def read_html_roster(text: str, place: str) -> Roster:
    page = _parse(text, place)
    title = page.find(".//h1")
    items = [one for one in page.iter("li") if _is(one, "force")]
    if not items:
        fix = "In BattleScribe, share the roster as HTML, or give its .rosz file."
        raise refuse(place, "is a web page, but not a BattleScribe roster", fix)
    # The parser mends a page that stops halfway, and the list would then just be shorter.
    if not re.search(r"</(?:body|html)\s*>", text, re.IGNORECASE):
        raise refuse(place, "is a web page that is cut short", AGAIN)
    reader = _PageReader(page, place)
    forces = [reader.force(item) for item in items]
    heading, points = _priced(_text(title))
    name, system = bracketed(heading)
    system = system or _system_of(page, items)
    unread = tuple(reader.unread)
    roster = Roster(system, "BattleScribe HTML", (), name=name, stated_total=points, unread=unread)
    return filled(roster, forces, place)


def _system_of(page: Element, forces: list[Element]) -> str:
    """The game of a page without a title, told from its forces' names or its tables' columns."""
    headings = [*(force.find("h2") for force in forces), *page.iter("th")]
    words = "\n".join(map(_text, headings))
    return next((system for system, mark in _SYSTEMS.items() if mark.search(words)), "")


def _parse(text: str, place: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True)
    try:
        page = etree.fromstring(text.encode(errors="replace"), parser)
    except etree.XMLSyntaxError:
        page = None
    if page is None:
        raise refuse(place, "is an empty or damaged web page", AGAIN)
    for line_break in page.iter("br"):
        line_break.tail = "\n" + (line_break.tail or "")
    return page


class _PageReader:
    def __init__(self, page: Element, place: str) -> None:
        self.place = place
        self.unread: list[TextLine] = []
        self.rules: dict[str, str] = {}
        """A selection only names its rules. Their text is at the foot of the page."""
        for summary in (one for one in page.iter("div") if _is(one, "summary")):
            self.rules |= dict(map(_labelled, summary.iterfind("p")))

    def at(self, element: Element) -> str:
        return f"{self.place}, line {element.sourceline}"

    def force(self, item: Element) -> RosterForce:
        chosen = []
        for part in item.iterfind("ul/li"):
            if _is(part, "category"):
                role = _priced(_text(part.find("h3")))[0]
                chosen += [(self.entry(one, role, 0), self.at(one)) for one in self.items(part)]
            elif part.find("h4") is not None:
                chosen.append((self.entry(part, "", 0), self.at(part)))
            elif not _is(part, "force"):
                self.unread.append(TextLine(self.at(part), _text(part)[:200]))
        name, catalogue = bracketed(_priced(_text(item.find("h2")))[0])
        nested = any(_is(one, "force") for one in item.iterancestors("li"))
        return RosterForce(SavedForce(name, catalogue), chosen, nested)

    def items(self, parent: Element) -> Iterator[Element]:
        for item in parent.iterfind("ul/li"):
            if item.find("h4") is not None:
                yield item
            else:
                self.unread.append(TextLine(self.at(item), _text(item)[:200]))

    def entry(self, item: Element, role: str, depth: int) -> Entry:
        if depth > DEEPEST:
            raise too_deep(self.at(item))
        lines = dict(map(_labelled, item.iterfind("p")))
        profiles = [row for table in item.iterfind("table") for row in _rows(table)]
        for name in _names(lines.get("Rules", ""), self.rules):
            profiles.append(Profile("Rule", name, {"Description": self.rules.get(name, "")}))
        known = {profile.name for profile in profiles}
        children = [_selection(name) for name in _names(lines.get("Selections", ""), known)]
        children += [self.entry(one, "", depth + 1) for one in self.items(item)]
        entry = _selection(_text(item.find("h4")))
        categories = filter(None, (role, *_names(lines.get("Categories", ""), ())))
        return entry._replace(
            kind=_kind(entry, profiles, depth),
            # A heading's price includes all that is below it.
            points=entry.points - sum(map(total, children), ZERO) / entry.least,
            categories=tuple(dict.fromkeys(categories)),
            profiles=tuple(profiles),
            children=tuple(children),
        )


def _kind(entry: Entry, profiles: list[Profile], depth: int) -> Kind:
    """The page has no types, so they are told from the stats and the price."""
    stats = [profile.type for profile in profiles if _STATS.fullmatch(profile.type)]
    if depth:  # Mounts and champions have stats too, but not under this heading.
        return "unit" if "Unit" in stats and entry.points else "upgrade"
    return "unit" if stats or (entry.points and ": " not in entry.name) else "upgrade"


def _selection(text: str) -> Entry:
    """From `2x Name [30pts]`, where the price is for both."""
    name, points = _priced(text)
    times = _TIMES.fullmatch(name)
    name, taken = (times[2], int(times[1])) if times else (name, 1)
    return Entry(name, "upgrade", (points or ZERO) / taken, least=taken, most=taken, number=taken)


def _priced(text: str) -> tuple[str, Fraction | None]:
    costs = _COSTS.search(text)
    if costs is None:
        return text, None
    found = _POINTS.search(costs[1])
    points = Fraction(f"{re.sub(r'[^-0-9]', '', found[1])}.{found[2] or 0}") if found else None
    return text[: costs.start()], points


def _names(text: str, known: Container[str]) -> Iterator[str]:
    """Split at commas, except within brackets and within the `known` names."""
    pieces: list[list[str]] = []
    depth = 0
    for piece in clean(text).split(", "):
        if not depth:
            pieces.append([])
        pieces[-1].append(piece)
        depth = max(0, depth + sum(map(piece.count, "([")) - sum(map(piece.count, ")]")))
    names = [", ".join(parts) for parts in pieces if any(parts)]
    at = 0
    while at < len(names):
        runs = (names[at : at + length] for length in range(_LONGEST_NAME, 1, -1))
        run = next((r for r in runs if _selection(", ".join(r)).name in known), names[at : at + 1])
        yield ", ".join(run)
        at += len(run)


def _rows(table: Element) -> Iterator[Profile]:
    kind, *columns = [_text(cell) for cell in table.iter("th")] or [""]
    for row in table.iter("tr"):
        if cells := row.findall("td"):
            values = zip(columns, map(_prose, cells[1:]), strict=False)
            yield Profile(kind, _text(cells[0]), {k: v for k, v in values if k != "Ref"})


def _labelled(paragraph: Element) -> tuple[str, str]:
    label = _text(paragraph.find("span"))
    return label.removesuffix(":"), _prose(paragraph).removeprefix(label).strip()


def _is(element: Element, name: str) -> bool:
    return name in element.get("class", "").split()


def _prose(element: Element) -> str:
    text = etree.tostring(element, method="text", encoding="unicode", with_tail=False)
    return "\n".join(filter(None, map(clean, text.splitlines())))


def _text(element: Element | None) -> str:
    return "" if element is None else _prose(element).replace("\n", " ")
