"""The result of running an army's catalogue. Importing it does not load the roster engine."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from warwright.core.armies.audit import Force

if TYPE_CHECKING:
    from warwright.library.armies.selected import SelectedArmy
    from warwright.rosters.running.validation import Violation


class CatalogueRun(NamedTuple):
    """What came of selecting an army in its catalogue."""

    force: Force[Any]
    """With the catalogue's prices for unit lines, and its `facts` for each entry that it has."""
    selected: SelectedArmy | None = None
    """None if the army has no catalogue of its own revision."""
    faults: tuple[Violation, ...] = ()
    replaced_rules: tuple[str, ...] = ()
    """The game's rules for one unit that give way, where an entry has `facts`."""
    why_not: str = ""
    """A sentence on a catalogue that should have been run, and was not."""
