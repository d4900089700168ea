"""What `optimise` starts with: the units to choose from, those insisted on, and the enemy."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from warwright.api.lab.collections import Collection, Gathering
from warwright.core.armies.lists import Army
from warwright.core.errors import InputError, refuse
from warwright.core.fields import Fields
from warwright.core.names import fold, listed
from warwright.core.rules.book import Book
from warwright.core.units.designs import Unit
from warwright.lab.duels.duelists import Duelist, duelist, field_of, library_field
from warwright.lab.optimiser.constraints import answers
from warwright.lab.optimiser.outfits import Enemy, Holding
from warwright.lab.optimiser.recruits import kind_of
from warwright.lab.optimiser.validate import recruiting_of
from warwright.library.games import book_of, lists_of, rules_of
from warwright.library.resolve import Library

MOST_ENEMIES = 8


class Stores(Gathering):
    """An army's entries, and a line with a count, are models that the user owns."""

    def __init__(
        self, library: Library, units: Sequence[Collection], include: Sequence[Collection]
    ) -> None:
        self.armies: list[Army] = []
        super().__init__(library, units, include)
        self._habits = recruiting_of(self.game)
        self.insisted = tuple(replace(unit, stated=None) for unit, _ in self._groups[1])

    def _units(self, army: Army) -> Iterator[Unit]:
        if army.kind != "army":
            yield from super()._units(army)
            return
        self.armies.append(army)
        self.warnings += [
            f"{pick.name} is left out, as it is no unit."
            for pick in army.picks
            if not (pick.unit or pick.why)
        ]
        for unit in super()._units(replace(army, choices={})):
            yield _counted(replace(unit, stated=None))

    def holdings(self, book: Book) -> tuple[Holding, ...]:
        found: dict[object, Holding] = {}
        for unit, named in self._groups[0]:
            if named:
                duelist(unit, book)
            self._add(found, unit, unit.count)
        stocked = list(found.values())
        for wanted in self.insisted:
            own, plain = duelist(wanted, book), replace(self._plain(wanted), count=None)
            alike = [each for each in stocked if kind_of(each.unit) == kind_of(wanted)]
            if not alike:
                self._add(found, wanted, own.models, lent=True)
            elif not any(answers(each.unit, plain) for each in alike):
                if all(each.owned for each in alike):
                    kits = listed([", ".join((e.unit.name, *e.unit.options)) for e in alike])
                    raise refuse(
                        wanted.place, "you own none with these options", f"You own {kits}."
                    )
                found.setdefault((kind_of(plain), plain.options), Holding(plain, as_written=True))
        return tuple(found.values())

    def _add(
        self, found: dict[object, Holding], unit: Unit, models: int | None, *, lent: bool = False
    ) -> None:
        unit = replace(self._plain(unit), stated=None)
        key = kind_of(unit), frozenset(map(fold, unit.options)), models is None
        if models is None:
            found[key] = Holding(unit)
        else:
            owned = (*found[key].owned, models) if key in found else (models,)
            found[key] = Holding(replace(unit, count=max(owned)), owned, as_written=True, lent=lent)

    def _plain(self, unit: Unit) -> Unit:
        """The general is named afresh."""
        general = set(map(fold, self._habits.general))
        return replace(unit, options=tuple(o for o in unit.options if fold(o) not in general))

    def army(self, holdings: Sequence[Holding], limit: int, book: Book) -> Army:
        """With no picks yet. Its faction is an owned army's, or else that of most troops."""
        designs = [each.unit.design for each in holdings]
        troops = [design for design in designs if (design.models or 1) > 1] or designs
        factions = Counter(filter(None, map(self._habits.faction, troops)))
        first = self.armies[0] if self.armies else None
        faction = (first and first.faction) or max(factions, key=factions.__getitem__, default="")
        if len(factions) > 1 and not first:
            self.warnings.append(f"The army is of {faction}, so any other unit is an ally at best.")
        kept = {
            k: v for k, v in (first.choices if first else {}).items() if k in self._habits.keeps
        }
        choices = lists_of(self.game).read_choices(Fields({"faction": faction, **kept}, ""), book)
        name = f"{faction or 'Army'} at {limit} points"
        return Army(self.game, name, name, (), faction=faction, limit=limit, choices=choices or {})


def _counted(unit: Unit) -> Unit:
    """With its size as a count, however its line gives it."""
    sizing = recruiting_of(unit.game).sizing
    options = tuple(o for o in unit.options if not re.fullmatch(sizing, o, re.IGNORECASE))
    if options == unit.options:
        return replace(unit, count=unit.size())
    rules, book = rules_of(unit.game), book_of(unit.game)
    return replace(unit, count=rules.price(rules.muster(unit, book), book).models, options=options)


class Opponents(Gathering):
    def __init__(self, library: Library, against: Sequence[Collection]) -> None:
        self.armies: list[Army] = []
        super().__init__(library, against)

    def _units(self, army: Army) -> Iterator[Unit]:
        self.armies += [army] * (army.kind == "army")
        units = super()._units(army)
        return map(_counted, units) if army.kind == "army" else units

    def enemies(self, book: Book) -> tuple[Enemy, ...]:
        """An army's designs count by their points, and those of any other field count alike."""
        if not self._groups[0]:
            field = library_field(book, MOST_ENEMIES)
            return tuple(Enemy(each, 1 / len(field)) for each in field)
        everyone = [each for each in self._duelists(book) if each.points > 0]
        if not everyone:
            raise refuse("--against", "none of its units has a price", "Give each its `points`.")
        troops = [each for each in everyone if each.bearing.troops] or everyone
        if not self.armies and not any(unit.count for unit, _ in self._groups[0]):
            field = field_of(troops, MOST_ENEMIES) or troops[:MOST_ENEMIES]
            return tuple(Enemy(each, 1 / len(field)) for each in field)
        points: dict[object, float] = {}
        largest: dict[object, Duelist] = {}
        for each in sorted(troops, key=lambda each: -each.points):
            points[kind_of(each.unit)] = points.get(kind_of(each.unit), 0) + each.points
            largest.setdefault(kind_of(each.unit), each)
        kinds = sorted(points, key=lambda kind: -points[kind])[:MOST_ENEMIES]
        total = sum(points[kind] for kind in kinds)
        return tuple(Enemy(largest[kind], points[kind] / total) for kind in kinds)

    def _duelists(self, book: Book) -> Iterator[Duelist]:
        """Unlike `duelists`, it keeps every copy."""
        for unit, named in self._groups[0]:
            try:
                yield duelist(unit, book)
            except InputError as error:
                if named:
                    raise
                self.warnings.append(f"The enemy's {unit.name} is left out. {error}")
