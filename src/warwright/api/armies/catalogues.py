"""The `catalogues` command."""

from __future__ import annotations

from pathlib import Path

from warwright.core.errors import quoted, refuse
from warwright.library import stored_catalogues
from warwright.results.catalogues import Catalogues, KeptCatalogue, Removed


def catalogues() -> Catalogues:
    """The catalogues that `load` has kept."""
    files, damaged = stored_catalogues.listing()
    kept = (
        KeptCatalogue(
            name=file.name,
            game=file.game,
            revision=file.revision,
            units=len(file.army.picks),
            can_fight=len(file.army.designs),
            system=file.system,
            id=file.path.stem,
        )
        for file in files
    )
    warnings = (*damaged.values(), *stored_catalogues.to_import_again(files))
    return Catalogues(tuple(kept), tuple(path.stem for path in damaged), warnings)


def remove_catalogue(name: str) -> Removed:
    """Stop keeping a catalogue. `load(result.set_aside)` brings it back.

    `name` is its name, a part of that which no other has, or its id.
    """
    if not isinstance(name, str):
        raise refuse("", f"{quoted(name)} is not a catalogue's name", "Give its name as text.")
    found = stored_catalogues.find(name)
    if isinstance(found, Path):
        return Removed(name, None, str(stored_catalogues.remove(found)))
    return Removed(found.name, len(found.army.picks), str(stored_catalogues.remove(found.path)))
