"""Catalogues and game systems, with their links followed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType

from warwright.core.armies.imported import Catalogue, Entry
from warwright.core.errors import quoted, too_big
from warwright.core.names import counted, listed
from warwright.formats.battlescribe.documents import Document, Folder
from warwright.formats.battlescribe.links import ENTRIES, LinkResolver
from warwright.formats.battlescribe.values import Element, clean

MOST_CATALOGUE_PARTS = 1_000_000
"""Like the limit on one entry, for all that a catalogue offers."""


def read_catalogues(
    files: Mapping[str, bytes], beside: Mapping[str, Callable[[], bytes]] = MappingProxyType({})
) -> list[Catalogue]:
    """A catalogue for each of `files` that offers anything, less the libraries of the others.

    Both are by place. Those `beside` are opened only to find a game system or a library.
    """
    asked = Folder(files, beside).asked
    used = {library.id for one in asked for library in one.reach[1:] if library.is_library}
    resolver = LinkResolver()
    catalogues = [_catalogue(one, resolver) for one in asked if one.id not in used]
    # One that is empty for want of a library is kept, so that its warning is seen.
    return [one for one in catalogues if one.entries or one.warnings]


def _catalogue(document: Document, resolver: LinkResolver) -> Catalogue:
    entries: dict[tuple[str, str], Entry] = {}
    missing: set[str] = set()
    hidden: list[str] = []
    size = 0
    for element, source in _offered(document):
        holder = resolver.top(element, source)
        size += holder.size
        if size > MOST_CATALOGUE_PARTS:
            cause = f"with its links followed, is past the limit of {MOST_CATALOGUE_PARTS:,} parts"
            raise too_big(document.place, cause, "Check that it is the right file.")
        missing |= holder.missing
        for entry in holder.children:
            entries.setdefault((entry.id, entry.name), entry)
        if not holder.children and (name := _unit_name(element, source)):
            hidden.append(name)
    warnings = _unlinked(document, sorted(missing))
    offered = {entry.name for entry in entries.values()}
    if hidden := sorted(set(hidden) - offered):
        cause = f"left out {counted(len(hidden), 'unit')} that it hides by default"
        warnings.append(f"{document.place}: {cause} ({_some(hidden)}).")
    return Catalogue(
        name=document.name,
        system=document.system.name if document.system else "",
        place=document.place,
        revision=document.root.get("revision", ""),
        entries=tuple(entries.values()),
        warnings=tuple(warnings),
        system_id=document.id if document.is_system else document.root.get("gameSystemId", ""),
        is_library=document.is_library,
        libraries=tuple(one.name for one in document.reach[1:]),
    )


def _offered(document: Document) -> Iterator[tuple[Element, Document]]:
    sources = [document]
    for source in sources:
        sources += dict.fromkeys(
            one for one, roots in source.imports if roots and one not in sources
        )
    if document.system and document.system not in sources:
        sources.append(document.system)
    for source in sources:
        for element in source.under(*ENTRIES):
            if source is document or element.get("import") != "false":
                yield element, source
    if document.is_library:
        # A library leaves it to the factions to put its units at the top level.
        for element in document.under("sharedSelectionEntries"):
            if element.get("type") in ("unit", "model"):
                yield element, document


def _unit_name(element: Element, source: Document) -> str:
    if found := source.find(element.get("targetId", "")):
        element = found[0]
    return clean(element.get("name", "")) if element.get("type") in ("unit", "model") else ""


def _unlinked(document: Document, missing: list[str]) -> list[str]:
    """One warning for all the files that were not found and the links that lead nowhere."""
    absent = list(dict.fromkeys(name for one in document.reach for name in one.absent))
    sentences = []
    if missing:
        links = counted(len(missing), "link")
        sentences.append(f"left out {links} with no target ({_some(missing)}).")
    if absent:
        start = "It needs" if missing else "needs"
        sentences.append(f"{start} {listed(absent)} in the same folder.")
    elif missing:
        sentences.append("No file that it links to has them; a newer release of the data may.")
    return [f"{document.place}: {' '.join(sentences)}"] if sentences else []


def _some(names: list[str], most: int = 5) -> str:
    rest = [f"{len(names) - most} more"] if len(names) > most else []
    return listed([*map(quoted, names[:most]), *rest])
