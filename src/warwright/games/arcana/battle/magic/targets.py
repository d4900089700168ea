"""What a wizard may cast each spell at."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from warwright.games.arcana.battle.phases.missiles import can_see, distance
from warwright.games.arcana.battle.state import HAUNTED, ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.units.spells import Spell
from warwright.tabletop.geometry.measure import overlap, within
from warwright.tabletop.geometry.shapes import Bases, Box, Point, Shape, circle, towards
from warwright.tabletop.table.sight import sees
from warwright.tabletop.table.terrain import Piece

VICTIMS_WITHIN = 12


class Casting(NamedTuple):
    spell: Spell
    caster: ArcanaMember
    home: ArcanaUnit
    power: int
    target: ArcanaUnit | None = None
    member: ArcanaMember | None = None
    """The one model that it is cast on."""
    piece: Piece | None = None
    place: Shape | None = None
    distance: float = 0.0
    donor: ArcanaUnit | None = None
    victims: int = 0

    def __str__(self) -> str:
        on = f"the {self.piece.kind.name}" if self.piece else str(self.target or "")
        if self.target and self.member and self.member is not self.target.members[0]:
            on = f"{self.member.name} ({self.member.side.name})"
        elif self.member and self.member.models > 1:
            on = f"one of {on}"
        return self.spell.name + (f" on {on}" if on else "")


class Outlook:
    """What one wizard can reach. One that is engaged has eyes only for its own melee."""

    def __init__(self, battle: ArcanaBattle, home: ArcanaUnit) -> None:
        self.battle = battle
        self.home = home
        self.distance = cache(self._distance)
        self._sees = cache(self._can_see)
        self._found: dict[tuple[bool, float], list[ArcanaUnit]] = {}

    def _distance(self, unit: ArcanaUnit) -> float:
        return 0.0 if unit is self.home or unit in self.home.foes else distance(self.home, unit)

    def _can_see(self, unit: ArcanaUnit) -> bool:
        return can_see(self.battle, self.home, unit)

    def units(self, *, friends: bool, inches: float) -> list[ArcanaUnit]:
        if (friends, inches) not in self._found:
            self._found[friends, inches] = list(self._units(friends, inches))
        return self._found[friends, inches]

    def _units(self, friends: bool, inches: float) -> Iterator[ArcanaUnit]:
        home = self.home
        for unit in self.battle.own(home.side if friends else home.side.other):
            if not friends and unit.has("hidden"):
                continue
            if unit is home or home.foes.get(unit, "rear") != "rear":
                yield unit
                continue
            near = inches and not home.foes and within(home.shape, unit.shape, inches)
            if near and self.distance(unit) <= inches and self._sees(unit):
                yield unit

    def reaches(self, shape: Shape, inches: float) -> bool:
        home = self.home
        return (
            not home.foes and within(home.shape, shape, inches) and sees(self.battle, home, shape)
        )


def _is_new(cast: Casting, unit: ArcanaUnit, member: ArcanaMember | None = None) -> bool:
    """A spell does not stack with itself."""
    return not any(c.spell is cast.spell and c.member is member for c in unit.charms)


def _targets(view: Outlook, spell: Spell) -> Iterator[ArcanaUnit]:
    """A blessing that allows an unwilling unit a save may be forced on an enemy too."""
    if spell.is_blessing:
        yield from view.units(friends=True, inches=spell.range)
    if not spell.is_blessing or spell.save == "unwilling":
        yield from view.units(friends=False, inches=spell.range)


def _units(view: Outlook, cast: Casting) -> Iterator[Casting]:
    spell = cast.spell
    for unit in _targets(view, spell):
        free = spell.target != "unengaged enemy" or not unit.foes
        if free and _is_new(cast, unit) and any(unit.suits(m, spell) for m in unit.standing):
            yield cast._replace(target=unit, distance=view.distance(unit))


def _models(view: Outlook, cast: Casting) -> Iterator[Casting]:
    spell = cast.spell
    for unit in _targets(view, spell):
        # Characters stand in the front rank, out of touch with an enemy at the rear.
        behind = not spell.range and unit.foes.get(cast.home) == "rear"
        for member in unit.standing[:1] if behind else unit.standing:
            # What lasts would make one of several like models unlike the rest.
            single = member.models == 1 or not spell.lasts
            if single and unit.suits(member, spell) and _is_new(cast, unit, member):
                yield cast._replace(target=unit, member=member, distance=view.distance(unit))


def _itself(view: Outlook, cast: Casting) -> Iterator[Casting]:
    if _is_new(cast, cast.home, cast.caster):
        yield cast._replace(target=cast.home, member=cast.caster)


def _aura(view: Outlook, cast: Casting) -> Iterator[Casting]:
    if not any(c.spell is cast.spell and c.caster is cast.caster for c in view.battle.charms):
        yield cast


def _pieces(view: Outlook, cast: Casting) -> Iterator[Casting]:
    enemies = view.battle.own(cast.home.side.other)
    for piece in view.battle.pieces:
        if cast.spell.target == "water":
            able = piece.kind.look == "water"
        else:
            made = any(charm.piece is piece for charm in view.battle.charms)
            empty = not any(piece in enemy.ground for enemy in enemies)
            able = empty and not made and piece.note != HAUNTED
        if able and view.reaches(piece.shape, cast.spell.range):
            yield cast._replace(piece=piece)


def _places(view: Outlook, cast: Casting) -> Iterator[Casting]:
    if cast.home.foes:
        return
    if cast.spell.creature:
        yield from _summonings(view, cast)
        return
    for enemy in view.battle.own(cast.home.side.other):
        if within(cast.home.shape, enemy.shape, cast.spell.range + cast.spell.radius + 6):
            place = _template(view, cast, enemy)
            if place and view.reaches(circle(place.x, place.y, 0.01), cast.spell.range):
                yield cast._replace(place=place)


def _template(view: Outlook, cast: Casting, enemy: ArcanaUnit) -> Shape | None:
    """Where a template does most against one enemy: on it, across its path, or to one side."""
    battle, spell, its = view.battle, cast.spell, enemy.shape
    foe = battle.nearest_enemy(enemy) or cast.home
    dx, dy, _ = towards(its.x, its.y, foe.shape.x, foe.shape.y)
    if spell.size:
        out = its.extent(dx, dy) + 0.5 + spell.size[1] / 2
        box = Box(its.x + dx * out, its.y + dy * out, dx, dy, *spell.size)
        touches = any(within(box, e.shape, 0.1) for e in battle.own(enemy.side))
        return None if touches else box
    if spell.terrain == "marker":
        side = 1 if its.x > battle.scenario.width / 2 else -1
        dx, dy, _ = towards(0, 0, side - dx / 2, -dy / 2)
        out = its.extent(dx, dy) + 3
        point = its.x + dx * out, its.y + dy * out
    else:
        dx, dy, _ = towards(its.x, its.y, cast.home.shape.x, cast.home.shape.y)
        out = its.extent(dx, dy) + 0.3
        point = its.x + dx * out, its.y + dy * out
    place = circle(*_in_range(cast, point), spell.radius)
    return place if battle.on_table(circle(place.x, place.y, 0)) else None


def _in_range(cast: Casting, point: Point) -> Point:
    x, y = cast.home.shape.nearest(*point)
    dx, dy, inches = towards(x, y, *point)
    inches = min(inches, cast.spell.range - 0.01)
    return x + dx * inches, y + dy * inches


def _summonings(view: Outlook, cast: Casting) -> Iterator[Casting]:
    spell = cast.spell
    yield cast
    kind = view.battle.profiles.summoned(spell.creature)
    for unit in view.units(friends=True, inches=spell.range) if spell.joins else ():
        if unit.members[0].profile.origin is kind and not unit.fleeing:
            yield cast._replace(target=unit)
        for member in unit.standing if spell.mounts else ():
            on_foot = member.profile.regiment.model.base == 1 and not member.profile.is_ridden
            if member.character and member.models == 1 and on_foot:
                yield cast._replace(target=unit, member=member)


def with_victims(view: Outlook, cast: Casting) -> Iterator[Casting]:
    """A spell that takes lives, with each unit and each number that it may take."""
    for donor in view.units(friends=True, inches=VICTIMS_WITHIN):
        troops = donor.members[0]
        if not troops.character and troops is not cast.caster:
            for victims in range(min(cast.spell.victims, troops.models), 0, -1):
                yield cast._replace(donor=donor, victims=victims)


def under(battle: ArcanaBattle, template: Bases | Box) -> list[ArcanaUnit]:
    return [unit for unit in battle.units if unit.wounds and overlap(unit.shape, template)]


AIMS: dict[str, Callable[[Outlook, Casting], Iterator[Casting]]] = {
    "enemy": _units,
    "unengaged enemy": _units,
    "friend": _units,
    "enemy model": _models,
    "friend model": _models,
    "self": _itself,
    "aura": _aura,
    "water": _pieces,
    "terrain": _pieces,
    "place": _places,
}
