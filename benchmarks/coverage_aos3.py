"""How much of some Age of Sigmar catalogues is read: `python benchmarks/coverage_aos3.py FOLDER`.

Each design is held against its raw entry, by rules that share no code with the converter.
"""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

import warwright as ww
from warwright.core.armies.imported import Catalogue, Entry, Profile
from warwright.core.errors import InputError
from warwright.formats.opening import Catalogues, open_path
from warwright.games.aos3.importing import catalogue as converter
from warwright.library.games import book_of, lists_of
from warwright.protocol import Origin
from warwright.rosters.reading.catalogues import CatalogueSet
from warwright.rosters.units import read_catalogues

COMBAT = re.compile(
    r"(hit|wound|save) rolls?|\bward\b|mortal wound|negated|strike-(first|last)|battleshock test"
    r"|(attacks|rend|damage|save|bravery) characteristic",
    re.I,
)
"""An ability is a combat ability if its text has one of these."""

_COLLECTION = re.compile(r"^Battalion|Battalion:|^Regiment of Renown")
_ARMY_TABLES = re.compile(r"artefact|trait|lore|prayer|battalion|enhancement", re.I)
_OWN_WARD = re.compile(r"This (?:unit|model) has a (?:ward of (\d)|(\d)\+ ward)\+?(?:\.|$)")
_NEW_SAVE = re.compile(r"has a Save characteristic(?: of (\d\+))?")
_WEAPON = {
    "Attacks": "Attacks",
    "To Hit": "Hit",
    "To Wound": "Wound",
    "Rend": "Rend",
    "Damage": "Damage",
}


class Coverage(NamedTuple):
    gaps: dict[str, list[str]]
    """For each unit with stats, what of its weapons, defence and price was not read."""
    abilities: int
    whole: int
    in_part: int
    without_traits: set[str]
    """The units whose faction's battle traits are neither built in nor declared with them."""

    @property
    def read(self) -> int:
        return sum(not gaps for gaps in self.gaps.values())


def _catalogues(folder: Path) -> list[Catalogue]:
    opened = open_path(folder, lambda _: False)
    assert isinstance(opened, Catalogues)
    return read_catalogues(CatalogueSet(opened.files))


def _origin(catalogue: Catalogue) -> Origin:
    return Origin(catalogue.name, catalogue.system, False, catalogue.entries)


def readings(
    folder: Path, wanted: Callable[[Catalogue, Entry], bool]
) -> Iterator[tuple[str, str, str, str]]:
    """The unit, name, prose and reading of each ability that is applied whole, of every kind."""
    book = book_of("aos3")
    for catalogue in _catalogues(folder):
        origin = _origin(catalogue)
        army = [e for e in catalogue.entries if e.name.startswith("Allegiance")]
        for entry in (each for each in catalogue.entries if wanted(catalogue, each)):
            try:
                design = lists_of("aos3").design(entry, origin, book)
            except InputError:
                continue
            if not design:
                continue
            own, tables = converter.readings(entry, origin, book), design.get("abilities", ())
            left_out = {name.removesuffix(" (in part)") for name in _left_out(design)}
            profiles = (p for root in (entry, *army) for node in root.walk() for p in node.profiles)
            for profile in (p for p in profiles if p.type not in ("Unit", "Weapon")):
                if profile.name in left_out:
                    continue
                left_out.add(profile.name)
                if said := own.get(profile.name, _parts(profile.name, tables)):
                    told = "; ".join(_told(each, profile.name) for each in said)
                    yield entry.name, profile.name, _text(profile), told


def _parts(name: str, tables: Any) -> list[Any]:
    """All the tables of an ability, such as "NAME (part 2)", or none unless it is played whole."""
    parts = [t for t in tables if t["name"] == name or t["name"].startswith(f"{name} (")]
    return [] if any("unplayed" in part for part in parts) else parts


def _told(said: Any, name: str) -> str:
    if isinstance(said, str):
        return said
    return ", ".join(f"{key} = {value}" for key, value in said.items() if value != name)


def measure(folder: Path, wanted: Callable[[Catalogue, Entry], bool] = lambda *_: True) -> Coverage:
    catalogues = _catalogues(folder)
    names = {entry.name for each in catalogues for entry in each.entries}
    gaps, abilities, whole, in_part = {}, 0, 0, 0
    without_traits = set()
    chosen = {e.name: (e, each) for each in catalogues for e in each.entries if wanted(each, e)}
    for name, (entry, catalogue) in chosen.items():
        profiles = list(dict.fromkeys(_hashable(p) for p in _profiles(entry, names)))
        raw = [Profile(kind, title, dict(cells)) for kind, title, cells in profiles]
        if _COLLECTION.search(name) or not any(p.type == "Unit" for p in raw):
            continue
        combat = [p for p in raw if "Abilities" in p.type and COMBAT.search(_text(p))]
        abilities += len(combat)
        try:
            design = lists_of("aos3").design(entry, _origin(catalogue), book_of("aos3"))
        except InputError as error:
            gaps[name] = [str(error)]
            continue
        gaps[name] = list(_gaps(entry, raw, design)) if design else ["not taken for a unit"]
        if not design:
            continue
        ignored = _left_out(design)
        kinds = (t.get("kind") for t in design.get("abilities", ()) if "subfaction" not in t)
        if "battle trait" not in kinds and "Ossiarch Bonereapers" not in design.get("keywords", ()):
            without_traits.add(name)
        not_offered = design.get("source", "").partition("cannot be given")[2]
        versions = any(p.type == "Unit" and p.name.lower() in not_offered.lower() for p in raw)
        for ability in combat:
            partly = f"{ability.name} (in part)" in ignored
            # The abilities of a version that was left out are not listed one by one.
            absent = ability.name in not_offered or (
                (versions or any("other stats" in each for each in ignored))
                and ability not in entry.profiles
            )
            in_part += partly
            whole += not (partly or absent or ability.name in ignored)
    return Coverage(gaps, abilities, whole, in_part, without_traits)


def _left_out(design: Any) -> list[str]:
    """What it names as not played, whether always or once an option is taken."""
    command = [*design.get("standard", []), *design.get("musician", [])]
    command += [rule for each in design.get("loadouts", []) for rule in each.get("rules", [])]
    unplayed = [text for text in command if text.startswith("not played: ")]
    return [*design.get("ignored", []), *(text.partition(": ")[2] for text in unplayed)]


def _hashable(profile: Profile) -> tuple[str, str, tuple[tuple[str, str], ...]]:
    return profile.type, profile.name, tuple(profile.cells.items())


def _text(profile: Profile) -> str:
    return " ".join(" ".join(profile.cells.values()).split())


def _profiles(entry: Entry, units: set[str]) -> Iterator[Profile]:
    """Less the army's own tables, and a pet that is also a unit in its own right."""
    yield from entry.profiles
    for child in entry.children:
        is_pet = child.name in units and child.name != entry.name and child.kind == "unit"
        if not is_pet and not (child.kind == "group" and _ARMY_TABLES.search(child.name)):
            yield from _profiles(child, units)


def _plain(cell: object) -> str:
    return re.sub(r"[\"+*\s]", "", str(cell)).upper().replace("-", "").lstrip("0")


def _letters(name: str) -> str:
    return re.sub(r"\(.*\)|[^a-z]", "", name.lower())


def _agrees(cell: str, found: Any, table: list[Profile]) -> bool:
    """A star needs every row of some column of the table."""
    if cell.strip() != "*":
        return found is not None and _plain(cell) == _plain(found)
    values = sorted(map(_plain, found if isinstance(found, list) else [found] * len(table)))
    columns = table[0].cells if table else ()
    return any(values == sorted(_plain(row.cells[key]) for row in table) for key in columns)


def _gaps(entry: Entry, raw: list[Profile], design: Any) -> Iterator[str]:
    table = [p for p in raw if re.search("wound|damage|momentum", p.type, re.I)]
    changes = [each["stats"] for each in design.get("loadouts", []) if "stats" in each]
    versions = [design["stats"], *(design["stats"] | each for each in changes)]
    for profile in raw:
        if profile.type == "Weapon":
            if not any(_is_read(profile, weapon, table) for weapon in design["weapons"]):
                yield profile.name
        elif profile.type == "Unit":
            for stat in ("Wounds", "Save", "Bravery"):
                if not any(_agrees(profile.cells[stat], each[stat], table) for each in versions):
                    yield f"{stat} of {profile.name}"
        elif "Abilities" in profile.type:
            ward = _OWN_WARD.match(_text(profile))
            unwarded = ward and f"ward {ward[1] or ward[2]}+" not in design.get("rules", [])
            save = _NEW_SAVE.search(_text(profile))
            if unwarded or (save and all(each["Save"] != save[1] for each in versions)):
                yield profile.name
    if design.get("points", 0) != entry.points + sum(c.points * c.least for c in entry.children):
        yield "price"


def _is_read(profile: Profile, weapon: Any, table: list[Profile]) -> bool:
    if _letters(weapon["name"]) not in _letters(profile.name):
        return False
    if weapon["missile"] == (profile.cells["Type"] == "Melee"):
        return False
    if profile.name in weapon.get("aliases", []):
        return True
    skips_the_sequence = any("for each attack" in rule for rule in weapon.get("rules", []))
    stats = {"Attacks": "Attacks"} if skips_the_sequence else _WEAPON
    return all(_agrees(profile.cells[k], weapon["stats"].get(v), table) for k, v in stats.items())


def _best_time(work: Any) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def main(folder: Path) -> None:
    found = measure(folder)
    for name, gaps in found.gaps.items():
        if gaps:
            print(f"  {name}: {'; '.join(gaps)}")
    units = len(found.gaps)
    print(f"Units read in full: {found.read} of {units} ({found.read / units:.1%})")
    print(
        f"Combat abilities applied: {found.whole} of {found.abilities} "
        f"({found.whole / found.abilities:.1%}), and {found.in_part} more in part"
    )
    files = [path for path in folder.iterdir() if path.suffix in (".cat", ".gst")]
    parse = _best_time(lambda: [etree.parse(path) for path in files])
    load = _best_time(lambda: ww.load(folder, keep=False))
    print(f"Import: {load:.2f} s, {load / parse:.1f} times lxml's parse")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
