"""Rebuilding a saved roster (.ros or .rosz) on its catalogues."""

from __future__ import annotations

from collections.abc import Iterable

from warwright.core.errors import quoted, refuse, too_big
from warwright.formats.battlescribe.values import Element, clean, local
from warwright.formats.containers import parse_xml, unpack
from warwright.formats.files import is_zip
from warwright.rosters.arithmetic import parse_amount
from warwright.rosters.catalogues import CatalogueSet, RosterCatalogue
from warwright.rosters.editing import LARGEST_NUMBER
from warwright.rosters.entries import Entry, without_groups
from warwright.rosters.nodes import Node
from warwright.rosters.roster import Roster


class SavedRoster:
    """A file's choices, selected again. Its own costs and profiles are not used."""

    def __init__(self, content: bytes, place: str, catalogues: CatalogueSet) -> None:
        self.warnings: list[str] = []
        """What was left out, and where the file is of another revision than its catalogue."""
        self.elements: dict[Node, Element] = {}
        """The XML from which each force and selection was made."""
        self._place = place
        self._catalogues = catalogues
        if is_zip(content):
            content = next(iter(unpack(content, place).values()), b"")
        root = parse_xml(content, place)
        forces = _children(root, "forces")
        if local(root.tag) != "roster" or not forces:
            raise refuse(place, "is not a BattleScribe roster with a force", "Give a .ros file.")
        self.roster = Roster(self._catalogue(forces[0]), clean(root.get("name", "")))
        for force in forces:
            self._add_force(force, None)
        for limit in _children(root, "costLimits"):
            if (type_id := limit.get("typeId", "")) in self.roster.cost_types:
                self.roster.set_cost_limit(type_id, parse_amount(limit.get("value", "")))

    def _catalogue(self, force: Element) -> RosterCatalogue:
        catalogue = self._catalogues.find(force.get("catalogueId", ""))
        if catalogue is None:
            cause = f"needs the catalogue {quoted(force.get('catalogueName', ''))}"
            raise refuse(self._place, cause, "Give its .cat file too.")
        return catalogue

    def _add_force(self, element: Element, parent: Node | None) -> None:
        catalogue = self._catalogue(element)
        revision = element.get("catalogueRevision", catalogue.revision)
        if revision != catalogue.revision:
            self.warnings.append(
                f"{self._place}: is of revision {quoted(revision)} of {quoted(catalogue.name)}, "
                f"and the catalogue is of revision {quoted(catalogue.revision)}."
            )
        if entry := self._entry(
            element, parent.entry.children if parent else catalogue.force_entries
        ):
            force = self.roster.add_force(entry, catalogue, parent, defaults=False)
            self._fill(force, element)
            for child in _children(element, "forces"):
                self._add_force(child, force)

    def _fill(self, node: Node, element: Element) -> None:
        self.elements[node] = element
        node.custom_name = element.get("customName", "")
        node.notes = element.findtext("{*}customNotes") or ""
        for child in _children(element, "selections"):
            if entry := self._entry(child, without_groups(node.offered)):
                number = parse_amount(child.get("number", "1")) or 1
                if number > LARGEST_NUMBER:
                    cause = f"{quoted(entry.name)} numbers over {LARGEST_NUMBER:,}"
                    raise too_big(self._at(child), cause, "Check that it is the right file.")
                # A saved number is a total over all of the parent.
                amount = max(1, number // node.number)
                if number != amount * node.number:
                    cause = f"{quoted(entry.name)} is read as {amount} for each of its parent"
                    self.warnings.append(f"{self._at(child)}: {cause}.")
                selection = self.roster.select(node, entry, defaults=False)
                self.roster.set_number(selection, selection.amount - 1 + amount)
                self._fill(selection, child)

    def _entry(self, element: Element, offered: Iterable[Entry]) -> Entry | None:
        """The entry of the same path, or else the same entry through other links."""
        path = element.get("entryId", "")
        alike = [entry for entry in offered if entry.id == path.rpartition("::")[2]]
        if not alike:
            name = quoted(clean(element.get("name", "")))
            self.warnings.append(f"{self._at(element)}: left out {name}, which is not offered.")
            return None
        return next((entry for entry in alike if entry.path == path), alike[0])

    def _at(self, element: Element) -> str:
        return f"{self._place}, line {element.sourceline}"


def _children(element: Element, section: str) -> list[Element]:
    return element.findall(f"{{*}}{section}/*")
