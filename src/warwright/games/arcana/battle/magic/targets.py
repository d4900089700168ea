"""What a wizard may cast each spell at."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from warwright.games.arcana.battle.magic import chasms
from warwright.games.arcana.battle.state import HAUNTED, ArcanaBattle
from warwright.games.arcana.battle.units import (
    ArcanaMember,
    ArcanaUnit,
    Casting,
    OneModel,
    laid_by,
    place_of,
)
from warwright.tabletop.abilities.system import AbilitySystem
from warwright.tabletop.geometry.measure import overlap, within
from warwright.tabletop.geometry.shapes import Bases, Box, Point, Shape, circle, towards
from warwright.tabletop.table.sight import sees
from warwright.tabletop.table.table import around

_SACRIFICE_RANGE = 12


class Sacrifice(NamedTuple):
    """The `detail` of a spell that is paid for with the lives of friendly models."""

    unit: ArcanaUnit
    models: int

    def __str__(self) -> str:
        return f"sacrificing {self.models} of {self.unit}"


def victims(use: Casting) -> int:
    return use.detail.models if use.ability.victims else 0


def under(battle: ArcanaBattle, template: Bases | Box) -> list[ArcanaUnit]:
    return [unit for unit in battle.units if unit.wounds and overlap(unit.shape, template)]


class _WizardView:
    """What a wizard's unit has in range and in sight. One that is engaged sees only its melee."""

    def __init__(self, battle: ArcanaBattle, home: ArcanaUnit) -> None:
        self.battle = battle
        self.home = home
        self._distances: dict[ArcanaUnit, float] = dict.fromkeys([home, *home.foes], 0.0)
        self._seen: dict[ArcanaUnit, bool] = {}
        self._found: dict[tuple[bool, float], list[ArcanaUnit]] = {}

    def distance(self, unit: ArcanaUnit) -> float:
        if unit not in self._distances:
            self._distances[unit] = self.battle.distance(self.home, unit)
        return self._distances[unit]

    def _sees(self, unit: ArcanaUnit) -> bool:
        if unit not in self._seen:
            self._seen[unit] = self.battle.can_see(self.home, unit, all_round=True)
        return self._seen[unit]

    def units(self, *, friends: bool, inches: float) -> list[ArcanaUnit]:
        if (friends, inches) not in self._found:
            self._found[friends, inches] = list(self._units(friends, inches))
        return self._found[friends, inches]

    def _units(self, friends: bool, inches: float) -> Iterator[ArcanaUnit]:
        home = self.home
        near = around(self.battle.units, home.shape, inches) if inches and not home.foes else ()
        for unit in self.battle.own(home.side if friends else home.side.other):
            if not friends and unit.has("hidden"):
                continue
            touches = unit is home or home.foes.get(unit, "rear") != "rear"
            if touches or (unit in near and self.distance(unit) <= inches and self._sees(unit)):
                yield unit

    def reaches(self, shape: Shape, inches: float) -> bool:
        home = self.home
        return (
            not home.foes and within(home.shape, shape, inches) and sees(self.battle, home, shape)
        )


def _is_new(use: Casting, unit: ArcanaUnit, member: ArcanaMember | None = None) -> bool:
    """A spell does not stack with itself."""
    in_play = unit.in_play
    return not (in_play and any(a.ability is use.ability and a.member is member for a in in_play))


def _in_reach(magic: SpellTargeting, use: Casting) -> Iterator[tuple[ArcanaUnit, float]]:
    """Each unit with its distance. A blessing that allows a save may be forced on an enemy too."""
    spell, view = use.ability, magic.view(use.user)
    friends = view.units(friends=True, inches=spell.range) if spell.is_blessing else []
    hostile = not spell.is_blessing or spell.save == "unwilling"
    enemies = view.units(friends=False, inches=spell.range) if hostile else []
    return ((unit, view.distance(unit)) for unit in friends + enemies)


def _units(magic: SpellTargeting, use: Casting) -> Iterator[Casting]:
    for unit, inches in _in_reach(magic, use):
        if _is_new(use, unit) and any(unit.suits(m, use.ability) for m in unit.standing):
            yield use._replace(targets=(unit,), distance=inches)


def _models(magic: SpellTargeting, use: Casting) -> Iterator[Casting]:
    spell = use.ability
    for unit, inches in _in_reach(magic, use):
        # Characters stand in the front rank, out of touch with an enemy at the rear.
        behind = not spell.range and unit.foes.get(use.user) == "rear"
        for member in unit.standing[:1] if behind else unit.standing:
            if unit.suits(member, spell):
                aimed = use._replace(targets=(unit,), member=member, distance=inches)
                yield from _each_model(aimed)


def _each_model(use: Casting) -> Iterator[Casting]:
    """At each model that differs from its fellows: by its spells, or by its wounds.

    Of those that are alike, a lasting spell is offered the one that will fall last, and any other
    spell the one that will fall first. The very first to fall needs no `detail`.
    """
    unit, member = use.targets[0], use.member
    assert member
    lasting, places = use.ability.is_persistent, range(member.models)
    own = [(place_of(a), a.ability) for a in unit.in_play if a.member is member]
    if not own and member.wounds == len(places) * member.wounds_each:
        # They are all alike.
        yield use._replace(detail=OneModel(0)) if lasting and len(places) > 1 else use
        return
    left = member.by_place()
    kinds: dict[object, int] = {}
    for place in places if lasting else reversed(places):
        spells = frozenset(spell for at, spell in own if at == place)
        if not (lasting and use.ability in spells):
            kinds.setdefault((spells, left[place]), place)
    for place in kinds.values():
        named = member.models > 1 if lasting else place != places[-1]
        yield use._replace(detail=OneModel(place)) if named else use


def _itself(_: SpellTargeting, use: Casting) -> Iterator[Casting]:
    if _is_new(use, use.user, use.caster):
        yield use._replace(targets=(use.user,), member=use.caster)


def _aura(magic: SpellTargeting, use: Casting) -> Iterator[Casting]:
    if not any(a.ability is use.ability and a.use.caster is use.caster for a in magic.in_play):
        yield use


def _pieces(magic: SpellTargeting, use: Casting) -> Iterator[Casting]:
    enemies = magic.battle.own(use.side.other)
    for piece in magic.battle.pieces:
        if use.ability.target == "water":
            able = piece.kind.look == "water"
        else:
            conjured = any(piece in laid_by(active) for active in magic.in_play)
            empty = not any(piece in enemy.ground for enemy in enemies)
            able = empty and not conjured and piece.note != HAUNTED
        if able and magic.view(use.user).reaches(piece.shape, use.ability.range):
            yield use._replace(piece=piece)


def _places(magic: SpellTargeting, use: Casting) -> Iterator[Casting]:
    spell, home = use.ability, use.user
    if spell.creature:
        yield from _summonings(magic, use)
        return
    if home.foes:
        return
    for enemy in magic.battle.own(use.side.other):
        if within(home.shape, enemy.shape, spell.range + spell.radius + 6):
            offers = chasms.across_path if spell.area else _template
            for each in offers(magic.battle, use, enemy):
                assert each.place
                if magic.view(home).reaches(circle(each.place.x, each.place.y, 0.01), spell.range):
                    yield each
    if spell.area:
        yield use._replace(detail=chasms.DRAWN)


def _template(battle: ArcanaBattle, use: Casting, enemy: ArcanaUnit) -> Iterator[Casting]:
    """The place on offer against one enemy: on it, or to one side of it."""
    spell, its = use.ability, enemy.shape
    if spell.terrain == "marker":
        foe = battle.nearest_enemy(enemy) or use.user
        dx, dy, _ = towards(its.x, its.y, foe.shape.x, foe.shape.y)
        side = 1 if its.x > battle.scenario.width / 2 else -1
        dx, dy, _ = towards(0, 0, side - dx / 2, -dy / 2)
        out = its.extent(dx, dy) + 3
    else:
        dx, dy, _ = towards(its.x, its.y, use.user.shape.x, use.user.shape.y)
        out = its.extent(dx, dy) + 0.3
    place = circle(*_in_range(use, (its.x + dx * out, its.y + dy * out)), spell.radius)
    if battle.on_table(circle(place.x, place.y, 0)):
        yield use._replace(place=place)


def _in_range(use: Casting, point: Point) -> Point:
    x, y = use.user.shape.nearest(*point)
    dx, dy, inches = towards(x, y, *point)
    inches = min(inches, use.ability.range - 0.01)
    return x + dx * inches, y + dy * inches


def _summonings(magic: SpellTargeting, use: Casting) -> Iterator[Casting]:
    """As a new unit, as more models for a unit, or as a character's mount."""
    spell = use.ability
    if not use.user.foes:
        yield use
    kind = magic.battle.profiles.summoned(spell.creature)
    for unit in magic.view(use.user).units(friends=True, inches=spell.range) if spell.joins else ():
        welcome = spell.joins == "any" or unit.members[0].profile.origin is kind
        if welcome and not unit.fleeing and (kind.air or not unit.high):
            yield use._replace(targets=(unit,))
        for member in unit.standing if spell.mounts else ():
            on_foot = member.profile.regiment.model.base == 1 and not member.profile.is_ridden
            if member.character and member.models == 1 and on_foot:
                yield use._replace(targets=(unit,), member=member)


@dataclass(eq=False)
class SpellTargeting(AbilitySystem[ArcanaBattle]):
    targets: ClassVar = {
        "enemy": _units,
        "friend": _units,
        "enemy model": _models,
        "friend model": _models,
        "self": _itself,
        "aura": _aura,
        "water": _pieces,
        "terrain": _pieces,
        "place": _places,
    }
    conditions: ClassVar = {"unengaged": lambda _, use: not use.targets[0].foes}

    _views: dict[ArcanaUnit, _WizardView] | None = None

    @contextmanager
    def standing_still(self) -> Iterator[None]:
        """Nothing may move inside this block, so lines of sight are traced once for all spells."""
        self._views = {}
        try:
            yield
        finally:
            self._views = None

    def view(self, home: ArcanaUnit) -> _WizardView:
        views = {} if self._views is None else self._views
        if home not in views:
            views[home] = _WizardView(self.battle, home)
        return views[home]

    def aimed(self, use: Casting) -> Iterator[Casting]:
        """A spell that takes lives comes with each unit and each number that it may take."""
        uses = super().aimed(use)
        if use.ability.victims:
            return (each._replace(detail=s) for each in uses for s in self._sacrifices(use))
        return uses

    def _sacrifices(self, use: Casting) -> Iterator[Sacrifice]:
        for unit in self.view(use.user).units(friends=True, inches=_SACRIFICE_RANGE):
            troops = unit.members[0]
            if not troops.character and troops is not use.caster:
                for models in range(min(use.ability.victims, troops.models), 0, -1):
                    yield Sacrifice(unit, models)
