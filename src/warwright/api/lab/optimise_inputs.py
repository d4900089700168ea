"""What `optimise` starts with: the units to choose from, those insisted on, and the enemy."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from warwright.api.lab.unit_groups import UnitGroups, UnitSource
from warwright.core.armies.lists import Army
from warwright.core.errors import refuse
from warwright.core.fields import Fields
from warwright.core.names import fold, listed
from warwright.core.rules.book import Book
from warwright.core.units.designs import Unit
from warwright.lab.duels.duelists import (
    Duelist,
    design_key,
    duelist,
    library_field,
    spread_by_price,
)
from warwright.lab.optimiser.request import AvailableUnit, Enemy, satisfies
from warwright.lab.optimiser.validate import recruiting_of
from warwright.library.games import book_of, lists_of, rules_of
from warwright.library.library import Library

MOST_ENEMIES = 8


class UnitPool(UnitGroups):
    """The units to choose from. An army's entries, and a line with a count, are owned models."""

    def __init__(
        self, library: Library, units: Sequence[UnitSource], include: Sequence[UnitSource]
    ) -> None:
        super().__init__(library, units, include)
        self._habits = recruiting_of(self.game)
        self.insisted = tuple(replace(unit, stated=None) for unit, _ in self._groups[1])

    def _units(self, army: Army) -> Iterator[Unit]:
        if army.kind != "army":
            yield from super()._units(army)
            return
        self.warnings += [
            f"{pick.name} is left out, as it is no unit."
            for pick in army.picks
            if not (pick.unit or pick.why)
        ]
        for unit in super()._units(replace(army, choices={})):
            yield _counted(replace(unit, stated=None))

    def available(self, book: Book) -> tuple[AvailableUnit, ...]:
        found: dict[object, AvailableUnit] = {}

        def add(unit: Unit, models: int | None, *, only_insisted: bool = False) -> None:
            unit = replace(self._plain(unit), stated=None)
            key = design_key(unit), frozenset(map(fold, unit.options)), models is None
            if models is None:
                found[key] = AvailableUnit(unit)
            else:
                owned = (*found[key].owned, models) if key in found else (models,)
                largest = replace(unit, count=max(owned))
                found[key] = AvailableUnit(largest, owned, True, only_insisted)

        for unit, named in self._groups[0]:
            if named:
                duelist(unit, book)  # It refuses a unit that cannot duel.
            add(unit, unit.count)
        given = list(found.values())
        for wanted in self.insisted:
            models, plain = duelist(wanted, book).models, replace(self._plain(wanted), count=None)
            alike = [each for each in given if design_key(each.unit) == design_key(wanted)]
            if not alike:
                add(wanted, models, only_insisted=True)
            elif not any(satisfies(each.unit, plain) for each in alike):
                if all(each.owned for each in alike):
                    kits = listed([", ".join((e.unit.name, *e.unit.options)) for e in alike])
                    cause = "you own none with these options"
                    raise refuse(wanted.place, cause, f"You own {kits}.")
                key = design_key(plain), plain.options
                found.setdefault(key, AvailableUnit(plain, as_written=True))
        return tuple(found.values())

    def _plain(self, unit: Unit) -> Unit:
        """The unit without the options that make it the general, whom the optimiser chooses."""
        general = set(map(fold, self._habits.general))
        return replace(unit, options=tuple(o for o in unit.options if fold(o) not in general))

    def army(self, available: Sequence[AvailableUnit], limit: int, book: Book) -> Army:
        """An empty army. Its faction is that of an owned army, or else that of most troops."""
        designs = [each.unit.design for each in available]
        troops = [design for design in designs if (design.models or 1) > 1] or designs
        factions = Counter(filter(None, map(self._habits.faction, troops)))
        first = self.armies[0] if self.armies else None
        faction = (first and first.faction) or max(factions, key=factions.__getitem__, default="")
        if len(factions) > 1 and not first:
            self.warnings.append(f"The army is of {faction}, so any other unit is an ally at best.")
        kept = {k: v for k, v in first.choices.items() if k in self._habits.keeps} if first else {}
        choices = lists_of(self.game).read_choices(Fields({"faction": faction, **kept}, ""), book)
        name = f"{faction or 'Army'} at {limit} points"
        return Army(self.game, name, name, (), faction=faction, limit=limit, choices=choices or {})


def _counted(unit: Unit) -> Unit:
    """The unit with its size as a count, even if its line gives the size as an option."""
    sizing = recruiting_of(unit.game).sizing
    options = tuple(o for o in unit.options if not re.fullmatch(sizing, o, re.IGNORECASE))
    if options == unit.options:
        return replace(unit, count=unit.size())
    rules, book = rules_of(unit.game), book_of(unit.game)
    return replace(unit, count=rules.price(rules.muster(unit, book), book).models, options=options)


class EnemyPool(UnitGroups):
    """The units that the list is to beat."""

    def _units(self, army: Army) -> Iterator[Unit]:
        units = super()._units(army)
        return map(_counted, units) if army.kind == "army" else units

    def enemies(self, book: Book) -> tuple[Enemy, ...]:
        """An army's designs are weighted by their points. Other enemies are weighted equally."""
        if not self._groups[0]:
            field = library_field(book, MOST_ENEMIES)
            return tuple(Enemy(each, 1 / len(field)) for each in field)
        everyone = [each for each in self._usable(0, book, "The enemy's ") if each.points > 0]
        if not everyone:
            raise refuse("--against", "none of its units has a price", "Give each its `points`.")
        troops = [each for each in everyone if each.bearing.troops] or everyone
        if not self.armies and not any(unit.count for unit, _ in self._groups[0]):
            field = spread_by_price(troops, MOST_ENEMIES) or troops[:MOST_ENEMIES]
            return tuple(Enemy(each, 1 / len(field)) for each in field)
        points: dict[object, float] = defaultdict(float)
        largest: dict[object, Duelist] = {}
        for each in sorted(troops, key=lambda each: -each.points):
            points[design_key(each.unit)] += each.points
            largest.setdefault(design_key(each.unit), each)
        designs = sorted(points, key=lambda design: -points[design])[:MOST_ENEMIES]
        total = sum(points[design] for design in designs)
        return tuple(Enemy(largest[design], points[design] / total) for design in designs)
