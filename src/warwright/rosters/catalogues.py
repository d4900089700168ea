"""A game system and its catalogues, ready to build rosters from."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType

from lxml import etree

from warwright.core.names import listed
from warwright.formats.battlescribe.documents import Document, Folder
from warwright.formats.battlescribe.values import Element, clean
from warwright.rosters.arithmetic import Amount, parse_amount
from warwright.rosters.definitions import ENTRY_SECTIONS, Definition, Reader
from warwright.rosters.entries import Entry


@dataclass(frozen=True)
class CostType:
    id: str
    name: str
    default_limit: Amount | None
    hidden: bool


class CatalogueSet:
    """Game systems and catalogues that were opened together.

    `files` and `beside` are by place. Those `beside` are opened only to find a game system or a
    library. What is read is cached here, so use a set in one thread at a time.
    """

    def __init__(
        self,
        files: Mapping[str, bytes],
        beside: Mapping[str, Callable[[], bytes]] = MappingProxyType({}),
    ) -> None:
        self._reader = Reader()
        asked = Folder(files, beside).asked
        documents = dict.fromkeys(one for document in asked for one in document.reach)
        self._all = {one: RosterCatalogue(one, self._reader) for one in documents}
        self.catalogues = [self._all[one] for one in asked if not one.is_library]
        """Those of `files` that a force can be of, which is all but the libraries and systems."""
        for one in documents:
            if one.absent:
                needs = f"{one.place}: needs {listed(one.absent)} in the same folder."
                self._reader.warnings[needs] = None

    def find(self, id_or_name: str) -> RosterCatalogue | None:
        """Any catalogue, library or game system that was opened."""
        return next((one for one in self._all.values() if id_or_name in (one.id, one.name)), None)

    @property
    def warnings(self) -> list[str]:
        """What has been left out so far. The list grows as more of the files is read."""
        return list(self._reader.warnings)


class RosterCatalogue:
    """What a force of one catalogue can use: its own content, its libraries' and its system's."""

    def __init__(self, document: Document, reader: Reader) -> None:
        self.id = document.id
        self.name = document.name
        self.place = document.place
        self.revision = document.root.get("revision", "")
        self.system_id = document.system.id if document.system else ""
        self.system_name = document.system.name if document.system else ""
        self._document = document
        self._reader = reader
        self._force_categories: dict[Entry, dict[str, Entry]] = {}

    def __repr__(self) -> str:
        return f"<RosterCatalogue {self.name!r}>"

    def _everywhere(self, section: str) -> dict[str, tuple[Element, Document]]:
        """A section of every file in reach, by id. The game system's come first."""
        reach = sorted(self._document.reach, key=lambda document: not document.is_system)
        return {
            e.get("id", ""): (e, document) for document in reach for e in document.under(section)
        }

    def _imported(self, *sections: str) -> Iterator[Definition]:
        """The top-level content of its own file and of those whose root entries it imports."""
        own = self._document
        documents = [own]
        for document in documents:
            imports = (one for one, roots in document.imports if roots and one not in documents)
            documents += dict.fromkeys(imports)
        if own.system and own.system not in documents:
            documents.append(own.system)
        for document in documents:
            for element in document.under(*sections):
                offered = document is own or element.get("import") != "false"
                if offered and (definition := self._reader.read(element, document)):
                    yield definition

    @cached_property
    def entries(self) -> list[Entry]:
        """What can be selected directly in a force, whether it is hidden or not."""
        return [Entry(definition) for definition in self._imported(*ENTRY_SECTIONS)]

    @cached_property
    def required_entries(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.definition.can_be_required()]

    @cached_property
    def info(self) -> list[Definition]:
        """The rules and profiles that every force of it has."""
        return list(self._imported("rules", "infoLinks"))

    @cached_property
    def force_entries(self) -> list[Entry]:
        """The kinds of force. Files that define none get a plain one, so that they can be used."""
        plain = etree.Element("forceEntry", id="force", name=self.name), self._document
        elements = self._everywhere("forceEntries").values() or [plain]
        found = (self._reader.read(*one) for one in elements)
        return [Entry(definition) for definition in found if definition]

    @cached_property
    def cost_types(self) -> dict[str, CostType]:
        types = {}
        for type_id, (element, _) in self._everywhere("costTypes").items():
            limit = parse_amount(element.get("defaultCostLimit", ""))
            if limit is not None and limit < 0:
                limit = None
            name, hidden = clean(element.get("name", "")), element.get("hidden") == "true"
            types[type_id] = CostType(type_id, name, limit, hidden)
        return types

    @cached_property
    def publications(self) -> dict[str, str]:
        """Their names by id."""
        found = self._everywhere("publications")
        return {key: clean(element.get("name", "")) for key, (element, _) in found.items()}

    @cached_property
    def _category_elements(self) -> dict[str, tuple[Element, Document]]:
        return self._everywhere("categoryEntries")

    def category(self, category_id: str) -> Definition | None:
        found = self._category_elements.get(category_id)
        return self._reader.read(*found) if found else None

    @cached_property
    def constrained_categories(self) -> dict[str, Entry]:
        """The categories with limits of their own, which hold even in a force that lacks them."""
        found = filter(None, map(self.category, self._category_elements))
        return {category.id: Entry(category) for category in found if category.constraints}

    def force_categories(self, force: Entry) -> dict[str, Entry]:
        """The categories that a kind of force lists, by id, each merged with the force's link."""
        if force not in self._force_categories:
            categories = self._force_categories[force] = {}
            for link in force.definition.elements("categoryLinks"):
                if target := self.category(link.get("targetId", "")):
                    merged = Definition(link, force.definition.document, self._reader, target)
                    categories.setdefault(target.id, Entry(merged))
        return self._force_categories[force]
