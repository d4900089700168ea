"""The saved designs that a page's address carries, so that it also opens in another folder."""

from __future__ import annotations

import platform
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from warwright.api.forms.army_copies import with_copy
from warwright.core.errors import InputError, warn
from warwright.core.fields import Record
from warwright.core.names import spelling
from warwright.core.units.designs import Design
from warwright.library.armies.references import files_used, renamed
from warwright.library.designs import (
    as_table,
    design_from,
    is_collection,
    links_in,
    permanent_name,
    with_value,
)
from warwright.library.library import Library
from warwright.web.folder.contents import version_of


def carried(record: Record, library: Library) -> Record | None:
    """The saved designs that a record uses. Each is `called` by the file that it stands in for."""
    designs = []
    for design in files_used(record, library):
        with suppress(InputError):
            designs.append(_standalone(design, library))
    return {"folder": _this_folder(), "designs": designs} if designs else None


def received(record: Record, folder: str, designs: Sequence[Record], library: Library) -> Record:
    """A link's army or rider, with a copy of each design that this folder lacks.

    In another folder, a file of the same name may well hold another unit.
    """
    for sent in designs:
        design = design_from(sent, "This link", None)
        with suppress(InputError):
            here = library.in_game(design.called, design.game).design
            if folder == _this_folder() or _standalone(here, library) == sent:
                continue
        record = _with_copy(record, sent, design, library)
        warn(f"This folder does not have the link's {design.name}, so a copy of it is used.")
    return record


def _with_copy(record: Record, sent: Record, design: Design, library: Library) -> Record:
    if is_collection(record):
        record, name = with_copy(record, sent, library)
        return renamed(record, library, lambda each, _: name if each == design.called else each)
    for keys, name in list(links_in(record, design.game)):
        if name == design.called:
            record = with_value(record, keys, as_table(design))
    return record


def _standalone(design: Design, library: Library) -> Record:
    keys = {k: v for k, v in library.linked(design).record.items() if spelling(k) != "name"}
    return {"game": design.game, "name": design.name, "called": permanent_name(design), **keys}


def _this_folder() -> str:
    """An id for this folder that does not reveal its path."""
    return version_of(f"{platform.node()} {Path.cwd()}".encode(errors="replace"))[:8]
