"""An army's own tables: its battle traits, and the enhancements that its heroes are offered."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import islice
from typing import ClassVar, NamedTuple

from warwright.core.armies.imported import Entry, Profile
from warwright.core.names import alike, fold, plain
from warwright.core.rules.book import Book
from warwright.core.rules.unplayed import WHOLE_RULE
from warwright.games.aos3.importing.prose import declaring
from warwright.games.aos3.importing.prose.declaring import Table
from warwright.games.aos3.importing.prose.parties import UnreadError, require
from warwright.games.aos3.importing.prose.reading import OVERRIDES
from warwright.games.aos3.importing.prose.subjects import KEYWORDS, keywords
from warwright.games.aos3.importing.prose.tidying import LONGEST_TEXT
from warwright.games.aos3.importing.prose.traits import traits_of
from warwright.games.aos3.importing.prose.variants import variants
from warwright.games.aos3.importing.tables import DamageTable
from warwright.games.aos3.importing.tree import MOST_NODES
from warwright.games.aos3.units.abilities import CAST, ENHANCEMENTS
from warwright.games.aos3.units.keywords import fits
from warwright.protocol import Origin

BATTLE_TRAIT = "battle trait"
_NO_TABLE = DamageTable((0,), {})
_ONLY = re.compile(rf"{KEYWORDS}(?: units?| heroes| models?)? only\. ")
_FRIENDS = re.compile(rf"[Ff]riendly {KEYWORDS}")
_LONG_WORD = re.compile(r"\b[A-Z]{5,30}\b")
_TYPO = 0.9
_ALLIANCES = ("Order", "Chaos", "Death", "Destruction")
_TRAITS = re.compile(r"trait|abilit|heroic action|rampage|special rule", re.I)


class _Army(NamedTuple):
    """Where a trait stands in its catalogue."""

    subfaction: str = ""
    rival: str = ""
    """The unit's own subfaction, if that is another of the same choice. It cannot gain this one."""


class ArmyTables:
    """Those of one catalogue. Its heroes all share them, so each is read once."""

    _latest: ClassVar[ArmyTables | None] = None

    def __init__(self, origin: Origin, book: Book) -> None:
        self._origin = origin
        self._book = book
        names = (name for entry in origin.entries for name in (entry.name, *entry.categories))
        self._words = {fold(w): w for name in names for w in _LONG_WORD.findall(name.upper())}
        self._library = traits_of(origin.faction)
        headings = ("Allegiance", *self._library.choices)
        self._allegiances = [e for e in origin.entries if e.name.startswith(headings)]
        parts = (node for entry in self._allegiances for node in islice(entry.walk(), MOST_NODES))
        known = (n for each in (*origin.entries, *parts) for n in (each.name, *each.categories))
        self._keywords = frozenset(fold(_bare(name)) for name in known)
        self._enhancements: dict[tuple[str, ...], list[Table]] = {}
        self._traits: dict[int, list[Table]] = {}

    @classmethod
    def of(cls, origin: Origin, book: Book) -> ArmyTables:
        known = cls._latest
        is_same = known and known._origin.entries is origin.entries and known._book is book
        if not (known and is_same and origin.entries):
            known = cls._latest = cls(origin, book)
        return known

    def prose_of(self, profile: Profile) -> str:
        """A misspelt keyword would be nobody's, and so the ability would never act."""
        prose = plain(declaring.prose_of(profile))[: 2 * LONGEST_TEXT]
        return _LONG_WORD.sub(self._spelled, prose)

    def _spelled(self, word: re.Match[str]) -> str:
        wanted = fold(word[0])
        if wanted in self._words:
            return word[0]
        rivals = [each for each in self._words if each[0] == wanted[0]]
        near = get_close_matches(wanted, rivals, 1, _TYPO)
        return self._words[near[0]] if near else word[0]

    def enhancement(self, profile: Profile, kind: str, alias: str) -> Table:
        """A trait, an artefact, or a spell or prayer of a lore, which a unit has if it names it."""
        name, prose = plain(profile.name), self.prose_of(profile)
        keys: Table = {"aliases": [alias]} if fold(alias) != fold(name) else {}
        keys |= {"lore": True} if kind in CAST else {}
        if written := self.own_tables(profile, kind):
            return keys | written[0]
        if only := _ONLY.match(prose):
            prose, keys = prose[only.end() :], keys | {"for": keywords(only[1]) or only[1]}
        try:
            found = variants(name, prose, declaring.context_of(profile, kind), _NO_TABLE)
            tables = declaring.tables(profile, kind, found, (), self._book)
            # A line names one table, so any more could not be had.
            is_apart = len(found) == 1 and "In addition" in prose and not OVERRIDES.search(prose)
            require(len(tables) == 1 or (tables and is_apart))
        except UnreadError:
            return {"name": name, "kind": kind, **keys, "unplayed": WHOLE_RULE}
        is_whole = found[0].reading.is_whole and len(tables) == 1
        return tables[0] | keys | ({} if is_whole else {"unplayed": "in part"})

    def own_tables(self, profile: Profile, kind: str) -> list[Table] | None:
        """The library's reading of an enhancement or of a unit's own ability, if it has one.

        A spell or a prayer takes its value and its range from the catalogue.
        """
        written = self._library.tables(plain(profile.name), self.prose_of(profile))
        if not written or written[0].get("kind") != kind:
            return None
        if kind not in CAST:
            return written
        table = written[0] | {"casting_value": declaring.number_in(profile, "(?:casting|answer) v")}
        inches = declaring.number_in(profile, "^range") or table.get("range")
        if "target" not in table:
            table["set_up"] = {"within": inches, "of": "user"}
        elif table["target"] != "self":
            table["range"] = inches
        has_reach = inches or table.get("target") == "self"
        return [table] if table["casting_value"] and has_reach else None

    def enhancements(self, group: Entry, unit_keywords: Sequence[str]) -> Iterator[Table]:
        """Those of one of a unit's tables. A player's unit has only those that it took."""
        nodes = () if "battalion" in group.name.lower() else islice(group.walk(), MOST_NODES)
        for node in sorted(nodes, key=lambda each: each.hidden):
            for written in node.profiles if node.number or not self._origin.taken else ():
                profile = _with_its_range(written, unit_keywords)
                key = profile.type, profile.name, node.name, *profile.cells.values()
                if key not in self._enhancements:
                    kind = declaring.kind_of(profile) or ""
                    is_one = kind in (*ENHANCEMENTS, *CAST)
                    found = [self.enhancement(profile, kind, plain(node.name))] if is_one else []
                    self._enhancements[key] = found
                yield from self._enhancements[key]

    def battle_traits(self, unit_keywords: Sequence[str]) -> list[Table]:
        """Those of the faction and its subfactions, if a unit belongs to it."""
        faction = self._origin.faction
        name = faction.partition(" - ")[2].removesuffix(" - Data") or faction
        if not any(alike(each, name) for each in unit_keywords if each not in _ALLIANCES):
            return []
        own = set(map(fold, unit_keywords))
        offers = (e for root in self._allegiances for e in _traits_under(root, _Army(), own, 0))
        found: dict[str, Table] = {}
        common: set[str] = set()
        # What all its armies have comes first, and so keeps its name.
        for profile, army in sorted(offers, key=lambda each: bool(each[1].subfaction)):
            if id(profile) not in self._traits:
                self._traits[id(profile)] = self._battle_trait(profile)
            # An army that replaces the faction's traits has none of its subfactions either.
            is_apart = self._replaces(army.subfaction)
            tables = (
                t for t in self._traits[id(profile)] if not (is_apart and t.get("subfaction"))
            )
            for table in (self._in_army(each, army) for each in tables):
                label, subfaction = fold(table["name"]), table.get("subfaction")
                if subfaction and label in found:
                    if label in common and not self._replaces(subfaction):
                        continue
                    table["name"] = f"{subfaction}: {table['name']}"
                found.setdefault(fold(table["name"]), table)
                common |= set() if subfaction else {label}
        return list(found.values())

    def _replaces(self, subfaction: str) -> bool:
        return bool(subfaction) and fold(subfaction) == fold(self._library.replaced_in)

    def _in_army(self, table: Table, army: _Army) -> Table:
        """A trait, kept to the armies that have it."""
        spelled = dict(self._library.spellings).get(army.subfaction, army.subfaction)
        subfaction = table.get("subfaction", spelled)
        replaced = "" if self._replaces(subfaction) else self._library.replaced_in
        not_for = " or ".join(filter(None, (table.get("not_for"), army.rival, replaced)))
        keys = table | {"subfaction": subfaction, "not_for": not_for}
        return {key: value for key, value in keys.items() if value != ""}

    def _battle_trait(self, profile: Profile) -> list[Table]:
        name, prose = plain(profile.name), self.prose_of(profile)
        keys: Table = {"kind": BATTLE_TRAIT}
        if (written := self._library.tables(name, prose)) is not None:
            return [_as_battle_trait(table) for table in written]
        if not (_TRAITS.search(profile.type) and name[:1].isalpha()):
            # The rows of a table hold only when the table says so.
            return [{"name": f"{profile.type} ({BATTLE_TRAIT})", **keys, "unplayed": WHOLE_RULE}]
        named = [keywords(each) or each for each in re.findall(KEYWORDS, prose) if len(each) > 3]
        # A keyword that only some other rule hands out would be nobody's here.
        are_known = all(fits(self._keywords, each) for each in named)
        # One that is the trait's own name is a kind of army, which a list names as a subfaction.
        is_army = not are_known and all(fits(self._keywords | {fold(name)}, each) for each in named)
        try:
            require(named and (are_known or is_army) and "this unit" not in prose.lower())
            found = variants(name, prose, declaring.context_of(profile, BATTLE_TRAIT), _NO_TABLE)
            require(found[0].reading.is_whole)
            tables = declaring.tables(profile, BATTLE_TRAIT, found, (), self._book)
            # Every unit has the trait, so one that is used must be used by each on itself.
            require(all("target" not in each and each["kind"] == BATTLE_TRAIT for each in tables))
            require(all("when" not in each or "for" in each for each in tables))
        except UnreadError:
            if are_known and (friends := _FRIENDS.findall(prose)):
                keys["for"] = " or ".join(dict.fromkeys(keywords(each) or each for each in friends))
            return [{"name": f"{name} ({BATTLE_TRAIT})", **keys, "unplayed": WHOLE_RULE}]
        return [each | {"subfaction": name} for each in tables] if is_army else tables


def _as_battle_trait(table: Table) -> Table:
    if table.get("unplayed") == WHOLE_RULE:
        table = table | {"name": f"{table['name']} ({BATTLE_TRAIT})"}
    return table | ({"of_the_army": True} if "kind" in table else {"kind": BATTLE_TRAIT})


def _with_its_range(profile: Profile, unit_keywords: Sequence[str]) -> Profile:
    """A lore may give a range for each kind of caster, before or after its keyword."""
    cell = plain(profile.cells.get("Range", ""))
    ranges = re.findall(rf"{KEYWORDS}: ?(\d+)", cell)
    ranges = ranges or [each[::-1] for each in re.findall(rf'(\d+)" {KEYWORDS}', cell)]
    for kind, inches in ranges:
        if fits(frozenset(map(fold, unit_keywords)), kind):
            return profile._replace(cells={**profile.cells, "Range": inches})
    return profile


def _bare(name: str) -> str:
    return plain(name).removeprefix("Allegiance: ").partition(",")[0]


def _traits_under(
    node: Entry, army: _Army, own: set[str], depth: int
) -> Iterator[tuple[Profile, _Army]]:
    yield from ((profile, army) for profile in node.profiles)
    children = node.children if depth < 8 else ()
    is_menu = node.kind == "group" and len(children) > 1
    # A part of a faction that has subfactions of its own is an army, which lists do not name.
    armies = [c.name for c in children if any(each.kind == "group" for each in c.children)]
    its_own = [c.name for c in children if is_menu and fold(c.name) in own]
    for child in children:
        is_choice = child.kind != "group" and not child.least and (is_menu or not child.number)
        inner = army
        if is_choice and not (fold(child.name) in own and child.name in armies):
            rivals = (name for name in its_own if name != child.name and name not in armies)
            inner = _Army(_bare(child.name), next(rivals, ""))
        yield from _traits_under(child, inner, own, depth + 1)
