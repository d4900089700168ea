"""Catalogue files, and finding the game system and the libraries that each one names by id."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from disarm import decode_to_utf8

from warwright.core.errors import InputError, quoted, refuse, too_big
from warwright.formats.battlescribe.values import Element, clean, local
from warwright.formats.containers import MOST_UNPACKED, parse_xml, unpack
from warwright.formats.files import is_zip

MOST_LINKED_FILES = 100

_ROOT_ID = re.compile(r"""<(?:\w+:)?(?:catalogue|gameSystem)\b[^<]*?\sid\s*=\s*["']([^"']*)""")
_HEAD = 8192
_TARGETS = ("selectionEntry", "selectionEntryGroup", "profile", "rule", "infoGroup")


class Document:
    """One parsed .cat or .gst."""

    def __init__(self, content: bytes, place: str) -> None:
        self.place = place
        self.content = content
        self.root = parse_xml(content, place)
        kind = local(self.root.tag)
        if kind not in ("catalogue", "gameSystem"):
            cause = f"is not a BattleScribe catalogue (its root element is {quoted(kind)})"
            raise refuse(place, cause, "Give a .cat or .gst file.")
        self.is_system = kind == "gameSystem"
        self.is_library = self.is_system or self.root.get("library") == "true"
        self.id = self.root.get("id", "")
        self.name = clean(self.root.get("name", ""))
        self.system: Document | None = self if self.is_system else None
        self.imports: list[tuple[Document, bool]] = []
        """Its libraries, each with whether their top-level entries are offered too."""
        self.absent: list[str] = []
        """The files that it names and that were not found, in words."""
        self.reach: list[Document] = []
        """Where its links are looked up, in order: itself, its libraries, the game system."""

    def under(self, *sections: str) -> Iterator[Element]:
        for section in self.root:
            if local(section.tag) in sections:
                yield from section

    def find(self, target: str) -> tuple[Element, Document] | None:
        """What an id stands for here. Ids recur between factions, so there is no one index."""
        for document in self.reach:
            if (element := document._shared.get(target)) is not None:
                return element, document
        for document in self.reach:
            if (element := document._nested.get(target)) is not None:
                return element, document
        return None

    def at(self, element: Element) -> str:
        return f"{self.place}, line {element.sourceline}"

    @cached_property
    def _shared(self) -> dict[str | None, Element]:
        return {element.get("id"): element for section in self.root for element in section}

    @cached_property
    def _nested(self) -> dict[str | None, Element]:
        # Few links point below the top level, so most files never pay for this walk.
        return {e.get("id"): e for e in self.root.iter(*(f"{{*}}{tag}" for tag in _TARGETS))}


class Folder:
    """The files that were asked for, and those beside them, which are opened only as needed."""

    def __init__(
        self, files: Mapping[str, bytes], beside: Mapping[str, Callable[[], bytes]]
    ) -> None:
        self.asked = [Document(content, place) for place, content in files.items()]
        # Of several copies of a file, links lead to the newest, or else to the first.
        newest_first = sorted(self.asked, key=_revision, reverse=True)
        self._parsed = {document.id: document for document in reversed(newest_first)}
        self._unopened = {place: read for place, read in beside.items() if place not in files}
        self._seen: dict[str, tuple[bytes, str]] = {}
        self._budget = MOST_UNPACKED
        for document in self.asked:
            self._link(document, ())

    def _link(self, document: Document, path: tuple[Document, ...]) -> None:
        if document in path:
            names = [quoted(one.name) for one in (*path[path.index(document) :], document)]
            cause = f"its catalogue links form a cycle ({' to '.join(names)})"
            raise refuse(document.place, cause, "Remove one of these links.")
        if document.reach:
            return
        _check_count(len(path), document)
        reach = {document: None}
        for link in document.under("catalogueLinks"):
            name = clean(link.get("name", ""))
            library = self._open(link.get("targetId", ""), name)
            if library is None:
                document.absent.append(f"the catalogue {quoted(name)} (.cat)")
                continue
            self._link(library, (*path, document))
            document.imports.append((library, link.get("importRootEntries") == "true"))
            reach |= {one: None for one in library.reach if not one.is_system}
            _check_count(len(reach), document)
        if not document.is_system:
            system_id = document.root.get("gameSystemId", "")
            system = self._open(system_id, ".gst")
            if system and system.is_system:
                self._link(system, (*path, document))
                document.system = system
                reach[system] = None
            else:
                document.absent.append(f"the game system with the id {quoted(system_id)} (.gst)")
        document.reach = list(reach)

    def _open(self, wanted: str, hint: str) -> Document | None:
        if wanted not in self._parsed:
            # A file is usually named after its catalogue, so the first one tried is usually right.
            for place in sorted(self._unopened, key=lambda p: (hint not in p, len(p))):
                if wanted in self._seen:
                    break
                self._note_id(place)
            if wanted in self._seen:
                self._parsed[wanted] = Document(*self._seen.pop(wanted))
        return self._parsed.get(wanted)

    def _note_id(self, place: str) -> None:
        """Note the id of a file's root without parsing it. What is no catalogue is passed over."""
        try:
            content = self._unopened.pop(place)()
            members = [content]
            if is_zip(content):
                members = list(unpack(content, place, self._budget).values())
                self._budget -= sum(map(len, members))
        except (InputError, OSError):
            return
        for member in members:
            if found := _ROOT_ID.search(decode_to_utf8(member[:_HEAD])[0]):
                self._seen.setdefault(found[1], (member, place))


def _revision(document: Document) -> tuple[int, str]:
    """Puts revisions in the order of their numbers, and accepts one that is no number."""
    revision = document.root.get("revision", "")
    return len(revision), revision


def _check_count(files: int, document: Document) -> None:
    if files > MOST_LINKED_FILES:
        cause = f"links to more catalogues than the limit of {MOST_LINKED_FILES}"
        raise too_big(document.place, cause, "Check that it is the right file.")
