"""The kept catalogues that a list can be built on."""

from __future__ import annotations

from dataclasses import dataclass

from warwright.core.errors import refuse
from warwright.library import stored_catalogues
from warwright.library.catalogue_files import CatalogueFile
from warwright.rosters.reading.catalogues import RosterCatalogue


@dataclass(frozen=True, slots=True)
class Faction:
    id: str
    name: str
    system: str
    revision: int | None
    units: int
    can_fight: int
    can_build: bool
    """False for one that an earlier release kept without its XML."""


def factions(game: str) -> list[Faction]:
    return [
        Faction(
            id=file.path.stem,
            name=file.name,
            system=file.system,
            revision=file.revision,
            units=len(file.army.picks),
            can_fight=len(file.army.designs),
            can_build=bool(file.sources),
        )
        for file in stored_catalogues.listing()[0]
        if file.game == game
    ]


def kept_catalogue(faction: str) -> RosterCatalogue:
    """`faction` is an id that `factions` gives."""
    file = stored_catalogues.find(faction)
    if not isinstance(file, CatalogueFile):
        raise refuse(faction, "this kept catalogue cannot be read", "Import it again.")
    return file.catalogue
