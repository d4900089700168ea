"""Units as they enter the lab's duels, and the fields of opponents that they meet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from warwright.combat.duelling import DuelProfile, Stat
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.errors import InputError, refuse
from warwright.core.fields import as_number
from warwright.core.names import spelling
from warwright.core.pricing.prices import NoPriceError
from warwright.core.rules.book import Book
from warwright.core.rules.notes import Notes, split_owner
from warwright.core.rules.options import WOUNDS_LOST, Options
from warwright.core.units.designs import Unit
from warwright.library.armies.coverage import unplayed_alone
from warwright.library.entries import price_of
from warwright.library.games import duels_of, rules_of
from warwright.library.library import Library

MOST_PEERS = 30
FEW_PEERS = 5
"""With fewer opponents than this, a fair price reflects those match-ups and little else."""


class Duelist(NamedTuple):
    unit: Unit
    """At the size at which it is priced."""
    models: int
    price: float | None
    """Of one model, including its share of the unit's costs. A home-made unit may have none."""
    bearing: DuelProfile
    ignored: tuple[str, ...] = ()
    """Its rules that Warwright does not play, or plays in part."""
    unpriced: tuple[str, ...] = ()
    """What it has that its price does not pay for."""

    @property
    def name(self) -> str:
        return self.unit.name

    @property
    def outside(self) -> tuple[str, ...]:
        """What Warwright may play in a battle, and a duel cannot value."""
        said = {*self.ignored, *(name.partition(" (")[0] for name in self.ignored)}
        named = [name for name in self.bearing.outside if name not in said]
        if not self.bearing.troops and not named:
            named.append("its part in a whole army")
        if self.bearing.troops and self.bearing.advance <= 0:
            named.append("being unable to move")  # A duel brings it to blows all the same.
        named += [f"a price for {name}" for name in self.unpriced if name not in self.ignored]
        return tuple(named)

    @property
    def left_out(self) -> tuple[str, ...]:
        """Everything that its price pays for and its duels leave out."""
        own = (name for name in self.ignored if name not in self.bearing.army_rules)
        return (*own, *self.outside)

    @property
    def points(self) -> float:
        return (self.price or 0) * self.models

    @property
    def label(self) -> str:
        return ", ".join((self.name, *self.unit.options))

    def line(self) -> str:
        """A unit line that names it in any command."""
        design = self.unit.design
        name = design.id or design.called or design.name
        return ", ".join((f"{self.models} {name}", *self.unit.options))

    def formed(self, models: int) -> Duelist:
        """At this size, and drawn up as it is for a melee."""
        formation = self.bearing.formation if models > 1 else ()
        unit = replace(self.unit, count=models, options=(*self.unit.options, *formation))
        return self._replace(unit=unit, models=models)


def duelist(unit: Unit, book: Book) -> Duelist:
    """A unit at the size that its owner gives, or else at the size that is usual for its kind."""
    if unit.joined or unit.allies:
        cause = "a duel is between two plain units, and this line joins others to its own"
        raise refuse(unit.place, cause, "Give each unit and each character a line of its own.")
    if Options(unit, book).number(WOUNDS_LOST, 0, 10**6):
        cause = "a duel resizes whole units to equal points, and this one has lost wounds"
        raise refuse(unit.place, cause, "Leave them out, or ask `fight`.")
    rules = rules_of(book.game)
    mustered, notes = rules.muster(unit, book), Notes(book)
    bearing = duels_of(book.game).bearing(mustered, notes)
    # A game names some of what it does not play only as it sets out a fight.
    with suppress(InputError):
        rules.fight(mustered, mustered, Situation(Side.A, duel=True), notes)
    unplayed = unplayed_alone(unit, mustered, book)
    unplayed += [split_owner(entry)[0] for entry in notes.rules_used().ignored]
    design = unit.design
    # The size of a published unit is its smallest, but a player's own is as fielded.
    home_made = not design.id and not design.fields().has("source") and unit.size() > 1
    as_written = unit.count or home_made or unit.stated is not None or not bearing.usual
    sized = replace(unit, count=unit.size() if as_written else bearing.usual)
    if bearing.sized_by is not None:
        options = tuple(option for option in unit.options if option not in bearing.sized_by)
        sized = replace(unit, count=bearing.usual, options=options)
    found = Duelist(sized, sized.size(), None, bearing, tuple(dict.fromkeys(unplayed)))
    try:
        price = price_of(sized, rules.muster(sized, book), book)
    except NoPriceError:
        return found
    return found._replace(price=price.total / sized.size(), unpriced=price.unpriced)


def spread_by_price(candidates: Iterable[Duelist], most: int = MOST_PEERS) -> list[Duelist]:
    """The troops that have a price. Of more than `most`, it picks evenly across their prices."""
    troops = [each for each in candidates if each.price and each.price > 0 and each.bearing.troops]
    troops.sort(key=lambda each: (each.price, each.label))
    if len(troops) <= most:
        return troops
    return [troops[(2 * n + 1) * len(troops) // (2 * most)] for n in range(most)]


def fully_played(peers: Sequence[Duelist]) -> list[Duelist]:
    """The peers whose duels leave nothing out, if there are enough of them, and otherwise all.

    One that pays for a rule that is left out is weak for its points, and flatters its opponent.
    """
    whole = [peer for peer in peers if not peer.left_out]
    return whole if len(whole) >= FEW_PEERS else list(peers)


def library_field(book: Book, most: int = MOST_PEERS) -> list[Duelist]:
    """The game's built-in troops."""
    library = Library(book.game, (), ())
    troops = (design for design in book.designs if (design.models or 1) > 1)
    units = (Unit(library.linked(design), design.name) for design in troops)
    return spread_by_price((duelist(unit, book) for unit in units), most)


def labels(duelists: Sequence[Duelist]) -> list[str]:
    """A different name for each. The faction, size or a number is added only to namesakes."""
    names = [each.label for each in duelists]
    for details in ([e.unit.design.faction for e in duelists], [e.models for e in duelists]):
        pairs = list(zip(names, details, strict=True))
        kinds = Counter(name for name, _ in set(pairs))
        names = [f"{name} ({more})" if more and kinds[name] > 1 else name for name, more in pairs]
    return [
        f"{name} #{names[: n + 1].count(name)}" if names.count(name) > 1 else name
        for n, name in enumerate(names)
    ]


def design_key(unit: Unit) -> tuple[str, str]:
    """Equal for units of one design, whatever their sizes and options."""
    return unit.design.place, unit.name


def with_option(subject: Duelist, option: str, book: Book) -> Duelist:
    """With one more option, at Warwright's price. It may raise InputError."""
    unit = subject.unit
    return duelist(replace(unit, options=(*unit.options, option), stated=None), book)


def with_better_stat(subject: Duelist, stat: Stat, book: Book) -> Duelist:
    """With one more point of a stat, at the same size and price. It may raise InputError."""
    unit = subject.unit
    if not stat.key:
        unit = replace(unit, options=(*unit.options, stat.label))
    else:
        names = set(map(spelling, stat.key.split("|")))
        record = dict(unit.design.record)
        table = next(key for key in record if spelling(key) == "stats")
        record[table] = {
            key: int((as_number(value) or 0) + 1) if spelling(key) in names else value
            for key, value in record[table].items()
        }
        unit = replace(unit, design=replace(unit.design, record=record))
    bearing = duels_of(book.game).bearing(rules_of(book.game).muster(unit, book), Notes(book))
    return subject._replace(unit=unit, bearing=bearing)
