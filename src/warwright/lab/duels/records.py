"""The rules and assumptions behind many duels, as plain data that workers can send and add up."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from typing import TypeAlias

from warwright.core.rules.book import Book
from warwright.core.rules.notes import RulesUsed, split_owner
from warwright.lab.duels.exact import PAUSE, Ring

Record: TypeAlias = dict[str, list[str]]

_OF_ONE_FIGHT = ("width:", "range:", "source:", "formation:", "pursuit:", "reaction:")


def record_of(ring: Ring) -> Record:
    melee, volleys = ring.notes.rules_used(), ring.volley_notes.rules_used()
    assumed = (*ring.notes.assumptions, *ring.volley_notes.assumptions)
    # A bow is idle in melee, and a sword in a volley.
    loosed = (n for n in melee.idle if n not in volleys.idle and split_owner(n)[1] in ring.shot)
    return {
        "applied": [*melee.applied, *volleys.applied],
        "ignored": [*melee.ignored, *volleys.ignored],
        "idle": [*melee.idle],
        "heeded": [*ring.notes.heeded(), *ring.volley_notes.heeded(), *loosed],
        "house": [*melee.house, *volleys.house],
        "assumptions": [each for each in assumed if not each.startswith(_OF_ONE_FIGHT)],
    }


def not_about(others: Collection[str]) -> Callable[[str], bool]:
    """Picks the entries of a record that are about none of the units with these names."""

    def keep(entry: str) -> bool:
        return not any(
            entry.endswith(f" ({name})")
            or entry in (f"{name} (house-made profile)", f"{name} (your design)")
            or entry.partition(": ")[2].startswith(f"{name}:")
            for name in others
        )

    return keep


class Gathered:
    """Records added up."""

    def __init__(self, book: Book, method: str) -> None:
        """`method` names the house rule under which they all were made."""
        self._book = book
        self._method = method
        self._seen: dict[str, dict[str, None]] = {}

    def add(self, record: Record) -> None:
        for key, entries in record.items():
            self._seen.setdefault(key, {}).update(dict.fromkeys(entries))

    def _kept(self, key: str, keep: Callable[[str], bool]) -> Iterable[str]:
        return filter(keep, self._seen.get(key, {}))

    def rules(self, keep: Callable[[str], bool] = bool) -> RulesUsed:
        """`keep` picks the entries of `ignored`, `idle` and `house` that are worth naming."""
        applied, heeded = self._seen.get("applied", {}), self._seen.get("heeded", {})
        ignored = tuple(self._kept("ignored", keep))
        idle = tuple(name for name in self._kept("idle", keep) if name not in heeded)
        house = (self._method, *self._kept("house", keep))
        return RulesUsed(tuple(applied), ignored, idle, house, self._book.dated)

    def assumptions(self, keep: Callable[[str], bool] = bool) -> tuple[str, ...]:
        return tuple(self._kept("assumptions", keep))


class Records(Gathered):
    """Those of duels."""

    def __init__(self, book: Book, distance: float) -> None:
        super().__init__(book, "Duels from a distance")
        self._distance = distance

    def assumptions(self, keep: Callable[[str], bool] = bool) -> tuple[str, ...]:
        return (
            f'duel: the units start {self._distance:g}" apart in the open, front to front',
            "duel: a unit with missiles holds back to shoot if that pays",
            "duel: nobody panics under fire, or shoots as a reaction to a charge",
            "duel: if both close, the longer charge is the likelier to strike first",
            f"duel: after each round of melee, the battle ends one time in {1 / PAUSE:g}",
            "duel: a unit that breaks is lost whole",
            "size: for equal points the cheaper unit is at most doubled, then the dearer cut down",
            *super().assumptions(keep),
        )
