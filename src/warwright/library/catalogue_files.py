"""The file in which one imported catalogue is kept.

It holds the units as designs, and names the catalogue's own XML files, which are kept beside it.
"""

from __future__ import annotations

import json
import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from warwright.core.armies.imported import Catalogue
from warwright.core.armies.lists import Army, Pick
from warwright.core.errors import InputError, refuse
from warwright.core.fields import Fields, Record
from warwright.core.names import fold, slug, spelling
from warwright.core.pricing.prices import MOST_POINTS, tidy
from warwright.core.units.designs import CatalogueEntry
from warwright.formats import own
from warwright.formats.files import decode, read_bytes
from warwright.library.catalogue_sources import SOURCES, name_of, read_source
from warwright.library.designs import design_from, game_of

if TYPE_CHECKING:
    from warwright.rosters.reading.catalogues import RosterCatalogue

EARLIER = "earlier"
"""The folder for imports that were set aside."""

_REVISION = re.compile(r", revision (\d{1,9})\b")
_TABLES = ("designs", "unusable")


class CatalogueFile:
    """Only `game`, `faction` and the two tables of units are in every file."""

    def __init__(self, path: Path, record: Record) -> None:
        self.path, self.record = path, record
        fields = Fields(record, str(path))
        self.sources = fields.texts("sources")
        """The names of its XML files, its own first."""
        self.game, self.name = game_of(fields, None), fields.text("faction")
        self.names = {fold(unit.text("name")) for key in _TABLES for unit in fields.tables(key)}
        self.units = [record.get(key, []) for key in _TABLES]
        self.system = fields.text("system", "")
        self._system_id = fields.text("system_id", "")
        self._edition = path.stem.rpartition("--")[2]
        self._is_library = fields.yes("library", self.name.endswith(" Data"))
        self._libraries = fields.texts("libraries") if "libraries" in record else None
        self._revision = fields.whole("revision", 0, 10**9, None)

    @classmethod
    def read(cls, path: Path) -> CatalogueFile:
        """A file that has not changed is parsed once, and its XML is then opened once."""
        return _parsed(path, read_bytes(path), threading.get_ident())

    @property
    def warning(self) -> str:
        """Files without their XML were written when units were guessed from its shape."""
        if self.sources:
            return ""
        cause = "was imported by an earlier release, which misread some units"
        return f"{self.name} {cause}. Import its catalogue again."

    @cached_property
    def army(self) -> Army:
        place, faction = str(self.path), self.name
        fields = Fields(self.record, place)
        designs = [
            design_from(table.record, place, self.game) for table in fields.tables("designs")
        ]
        # An entry with no id has an empty path, which `texts` would drop.
        paths = map(str, self.record["paths"] if fields.texts("paths") else ())
        as_kept = partial(replace, warning=self.warning)
        picks = [
            Pick.of(as_kept(design, place=f"{faction}#{design.name}", entry=self._entry(paths)))
            for design in designs
        ]
        picks += [
            Pick(
                table.text("name"),
                f"{faction}#{table.text('name')}",
                why=table.text("why"),
                models=table.whole("models", 0, 10**6, None),
                points=table.number("points", -MOST_POINTS, MOST_POINTS, None),
                entry=self._entry(paths),
            )
            for table in fields.tables("unusable")
        ]
        return Army(self.game, faction, place, tuple(picks), "catalogue", faction=faction)

    def _entry(self, paths: Iterator[str]) -> CatalogueEntry | None:
        path = next(paths, None)
        return CatalogueEntry(lambda: self.catalogue, path) if path and self.sources else None

    def xml(self) -> dict[str, bytes]:
        """Its XML files by name, its own first."""
        if not self.sources:
            raise InputError(self.warning)
        contents = {}
        for name in self.sources:
            if (content := read_source(sources_beside(self.path), name)) is None:
                raise self.lacking(name)
            contents[name] = content
        return contents

    def lacking(self, source: str) -> InputError:
        cause = f"its kept XML ({sources_beside(self.path) / source}) is missing or damaged"
        return refuse(self.name, cause, "Import the catalogue again.")

    @cached_property
    def catalogue(self) -> RosterCatalogue:
        """The catalogue itself, to be run by the roster engine."""
        from warwright.rosters.reading.catalogues import (
            CatalogueSet,  # Most commands need only designs.
        )

        (_, own_file), *others = self.xml().items()
        beside = {name: partial(bytes, content) for name, content in others}
        return CatalogueSet({self.name: own_file}, beside).offering[0]

    def differs_from(self, old: CatalogueFile) -> bool:
        """The XML counts too, because it has the army's limits."""
        as_written = json.loads(json.dumps(self.units))
        return as_written != old.units or bool(old.sources and old.sources != self.sources)

    @property
    def revision(self) -> int | None:
        """A file without the key may still have it in the source of its designs."""
        if self._revision is not None:
            return self._revision
        sources = (str(design.record.get("source")) for design in self.army.designs)
        found = next(filter(None, map(_REVISION.search, sources)), None)
        return int(found[1]) if found else None

    def same_edition(self, other: CatalogueFile) -> bool:
        """A game system's name changes between releases, and is unknown without its file."""
        if self.game != other.game:
            return False
        if self._system_id and other._system_id:
            return self._system_id == other._system_id
        return self._edition == other._edition or not (self._edition and other._edition)

    def replaces(self, old: CatalogueFile) -> bool:
        is_namesake = spelling(self.name) == spelling(old.name)
        return self.path == old.path or (is_namesake and self.same_edition(old))

    def shared_with(self, other: CatalogueFile) -> set[str]:
        """If this is a library of `other`: the units that it need not keep as well."""
        if other is self or not (self._is_library and self.same_edition(other)):
            return set()
        is_its_data = spelling(self.name) == spelling(f"{other.name} Data")
        if is_its_data if other._libraries is None else self.name in other._libraries:
            # What a faction does not offer from its own data file, it hides on purpose.
            return self.names if is_its_data else self.names & other.names
        return set()

    def without_units_of(self, others: Iterable[CatalogueFile]) -> CatalogueFile:
        """Itself, unless it is a library that shares units with some of the others."""
        shared = {name for other in others for name in self.shared_with(other)}
        if not shared:
            return self
        tables = {
            key: [unit for unit in units if fold(unit["name"]) not in shared]
            for key, units in zip(_TABLES, self.units, strict=True)
        }
        pairs = zip(self.army.picks, self.record.get("paths", ()), strict=False)
        tables["paths"] = [path for pick, path in pairs if fold(pick.name) not in shared]
        return CatalogueFile(self.path, {**self.record, **tables})


@lru_cache(maxsize=128)
def _parsed(path: Path, content: bytes, thread: int) -> CatalogueFile:
    # An opened catalogue may be used by only one thread, so each has its own.
    file = CatalogueFile(path, own.parse(decode(content, str(path)), str(path)))
    file.army  # noqa: B018  A damaged file is refused now, and not when a unit is first named.
    return file


def sources_beside(path: Path) -> Path:
    """The folder of XML files for a kept catalogue, or for one that was set aside."""
    return (path.parent.parent if path.parent.name == EARLIER else path.parent) / SOURCES


def files_for(army: Army, folder: Path) -> tuple[list[CatalogueFile], dict[str, bytes]]:
    """A file, not yet written, for each catalogue that gave `army` some units, and their XML."""
    catalogues: dict[Catalogue, list[Pick]] = {}
    for pick in army.picks:
        assert pick.catalogue is not None
        catalogues.setdefault(pick.catalogue, []).append(pick)
    contents = {content for picks in catalogues.values() for content in _contents(picks)}
    names = {content: name_of(content) for content in contents}
    files = [_file(army.game, each, picks, folder, names) for each, picks in catalogues.items()]
    return files, {name: content for content, name in names.items()}


def _contents(picks: list[Pick]) -> list[bytes]:
    entry = picks[0].entry
    assert entry is not None
    return list(entry.catalogue().contents)


def file_name(catalogue: Catalogue) -> str:
    """Two editions of one game have catalogues of the same names."""
    return f"{slug(catalogue.name)[:80]}--{slug(catalogue.system)[:60]}.json"


def _file(
    game: str, catalogue: Catalogue, picks: list[Pick], folder: Path, names: Mapping[bytes, str]
) -> CatalogueFile:
    record = {
        "format": own.FORMAT,
        "game": game,
        "faction": catalogue.name,
        "revision": catalogue.revision_number,
        "system": catalogue.system,
        "system_id": catalogue.system_id,
        "library": catalogue.is_library,
        "libraries": catalogue.libraries,
        "sources": [names[content] for content in _contents(picks)],
        "paths": [
            pick.entry.path for pick in sorted(picks, key=lambda p: not p.unit) if pick.entry
        ],
        "designs": [pick.unit.design.record for pick in picks if pick.unit],
        "unusable": [_unusable(pick) for pick in picks if not pick.unit],
    }
    return CatalogueFile(folder / f"{game}--{file_name(catalogue)}", record)


def _unusable(pick: Pick) -> dict[str, Any]:
    points = None if pick.points is None else tidy(pick.points)
    return {"name": pick.name, "models": pick.models, "points": points, "why": pick.why}
