"""Where a gun's shot goes, or how it misfires. `odds`, battles and forecasts all run `fire`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import hypot
from typing import NamedTuple

from warwright.core.rules.effects import Effects
from warwright.dice.artillery import ARTILLERY, DIRECTION, MISFIRE, SCATTER
from warwright.dice.notation import D6, ZERO, Dice
from warwright.dice.procedures import Throw, plain_die
from warwright.games.whfb6.units.guns import Gun
from warwright.tabletop.geometry.shapes import Point, Shape, towards, turned
from warwright.tabletop.geometry.templates import (
    FlameTemplate,
    LineTemplate,
    RoundTemplate,
    Template,
)
from warwright.tabletop.table.templates import ModelBase, ModelUnder, models_under, one_in_each_rank

DESTROYED, JAMMED, LOST = "destroyed", "jammed", "lost"
"""What a misfire does besides losing the shot: the machine, its next turn, or nothing."""
AIMED_SHORT = {"ball": 8, "flame": 10}
"""The inches short of a target's near edge at which these are usually aimed."""
BY_TEMPLATE = ("ball", "template", "flame", "breath")
"""The manners that hit the models under them. The others deal a number of hits to a unit."""
ROLLED_TO_HIT = ("bolt", "shots")

GUESS = plain_die("guess", Dice((3, -3), 2), lambda total: total - 2)
"""D3 less D3. Dice never total less than 0, so 2 is added and taken off again."""
_BOUNCE = ARTILLERY._replace(name="bounce")
_PLOUGHS = "ploughs"
_MISFIRES = {1: DESTROYED, 2: JAMMED, 3: JAMMED, 4: LOST, 5: LOST, 6: LOST}
_MISFIRE = plain_die("misfire", D6, _MISFIRES.get)
_PLOUGHING_MISFIRE = plain_die("misfire", D6, (_MISFIRES | {6: _PLOUGHS}).get)
_CRANK = plain_die("crank", D6)


class Aim(NamedTuple):
    """From the muzzle, along a unit vector, at a point so far away."""

    x: float
    y: float
    ux: float
    uy: float
    inches: float
    label: str = ""

    def point(self, inches: float) -> Point:
        return self.x + self.ux * inches, self.y + self.uy * inches

    def line(self, start: float, end: float) -> LineTemplate:
        return LineTemplate(*self.point(start), *self.point(end))

    def __str__(self) -> str:
        return self.label


class Shot(NamedTuple):
    template: Template | None = None
    hits: Dice = ZERO
    """Automatic hits on the target, or with a `template` on the first unit that it touches."""
    misfire: str = ""
    ploughs: bool = False
    """The hits fall on every unit that the template touches, until it meets terrain."""


class Firing(NamedTuple):
    """All that a shot's own dice depend on."""

    manner: str
    amount: Dice
    min_range: int
    max_range: int
    halved: bool
    rerolls_misfires: bool
    rerolls_scatter: bool
    never_hits: bool
    fires_on: int | None
    ploughs: Dice
    rerolls_bounce: bool = False

    @staticmethod
    def of(gun: Gun, own: Effects, target: Effects, *, far: bool) -> Firing:
        """Only the words that bear on this manner are read, so the others are listed as idle."""
        for word in (gun.manner, "range", "minimum range"):
            own.has(word)
        scatters = gun.manner in ("template", "dive")
        misfires = gun.manner not in (*ROLLED_TO_HIT, "crank", "breath")
        return Firing(
            *(gun.manner, gun.amount, gun.min_range, gun.max_range),
            halved=far and gun.manner == "artillery dice" and own.has("halved"),
            rerolls_misfires=misfires and own.has("re-roll misfires"),
            rerolls_bounce=gun.manner == "ball" and own.has("re-roll bounce"),
            rerolls_scatter=scatters and own.has("re-roll scatter"),
            never_hits=scatters and target.has("never hit by scatter"),
            fires_on=None if gun.manner in ROLLED_TO_HIT else own.highest("fires on"),
            ploughs=own.dice("misfire ploughs") if gun.manner == "dive" else ZERO,
        )


class Choices(NamedTuple):
    """What the firer decides in the middle of a shot."""

    rerolls_scatter: Callable[[Template], bool]
    cranks_again: Callable[[tuple[int, ...]], bool]


def usual_choices(firing: Firing, target: Sequence[ModelBase]) -> Choices:
    """It re-rolls a shot that misses, and cranks as many dice as its phrase says."""
    return Choices(
        lambda template: not models_under(template, target),
        lambda faces: len(faces) < firing.amount.plus,
    )


def middle_model(bases: Sequence[ModelBase]) -> ModelBase:
    x = sum([base.shape.x for base in bases]) / len(bases)
    y = sum([base.shape.y for base in bases]) / len(bases)
    return min(bases, key=lambda base: round(hypot(base.shape.x - x, base.shape.y - y), 6))


def aim_at(
    manner: str, firer: Shape, model: ModelBase, target: Sequence[ModelBase], short: float | None
) -> Aim:
    """Through one model of a target. With no `short`, by as much as is usual for the gun."""
    ux, uy, _ = towards(firer.x, firer.y, model.shape.x, model.shape.y)
    edge = firer.nearest(firer.x + ux * firer.radius, firer.y + uy * firer.radius)
    ux, uy, inches = towards(*edge, model.shape.x, model.shape.y)
    aim = Aim(*edge, ux, uy, inches)
    if manner not in AIMED_SHORT:
        return aim
    nearest = models_under(aim.line(0, inches), target)[0].model.shape.distance(*edge)
    return aim._replace(inches=nearest - (AIMED_SHORT[manner] if short is None else short))


def fire(firing: Firing, aim: Aim, choices: Choices, throw: Throw) -> Shot:
    """One shot of a gun that does not roll to hit."""
    if firing.fires_on and not throw(plain_die("fires", D6, firing.fires_on.__le__)):
        return Shot()
    if firing.manner == "breath":
        return Shot(FlameTemplate(aim.x, aim.y, aim.ux, aim.uy))
    if firing.manner == "crank":
        return _crank(firing, aim, choices, throw)
    if firing.manner == "artillery dice":
        return _volley(firing, throw)
    guess = min(max(aim.inches + throw(GUESS), firing.min_range), firing.max_range)
    inches = _artillery_die(firing, throw)
    if inches == MISFIRE:
        return _misfire(firing, aim, throw)
    if firing.manner == "ball":
        if (bounce := throw(_BOUNCE)) == MISFIRE and firing.rerolls_bounce:
            bounce = throw(_BOUNCE)
        return Shot(aim.line(guess + inches, guess + inches + bounce))
    if firing.manner == "flame":
        return Shot(FlameTemplate(*aim.point(guess + inches), aim.ux, aim.uy))
    template = _scatter(firing, aim, guess, inches, throw)
    if firing.rerolls_scatter and choices.rerolls_scatter(template):
        template = _scatter(firing, aim, guess, inches, throw)
    return Shot(template, firing.amount if firing.manner == "dive" else ZERO)


def _artillery_die(firing: Firing, throw: Throw) -> int:
    inches: int = throw(ARTILLERY)
    return throw(ARTILLERY) if inches == MISFIRE and firing.rerolls_misfires else inches


def _misfire(firing: Firing, aim: Aim, throw: Throw) -> Shot:
    result = throw(_MISFIRE if firing.ploughs == ZERO else _PLOUGHING_MISFIRE)
    if result != _PLOUGHS:
        return Shot(misfire=result)
    furrow = aim.line(0, throw(plain_die("furrow", firing.ploughs)))
    return Shot(furrow, firing.amount, LOST, ploughs=True)


def _scatter(firing: Firing, aim: Aim, guess: float, inches: int, throw: Throw) -> Template:
    x, y = aim.point(guess)
    if firing.never_hits or not throw(SCATTER):
        dx, dy = turned(aim.ux * inches, aim.uy * inches, throw(DIRECTION))
        x, y = x + dx, y + dy
    if firing.manner == "dive":
        return LineTemplate(x, y, x, y)
    return RoundTemplate(x, y, firing.amount.plus)


def _volley(firing: Firing, throw: Throw) -> Shot:
    hits, misfire = 0, ""
    for _ in range(firing.amount.plus):
        shown = _artillery_die(firing, throw)
        if shown == MISFIRE:
            misfire = throw(_MISFIRE)
            break
        hits += shown
    return Shot(None, Dice(plus=hits // 2 if firing.halved else hits), misfire)


def _crank(firing: Firing, aim: Aim, choices: Choices, throw: Throw) -> Shot:
    faces: tuple[int, ...] = ()
    while not faces or choices.cranks_again(faces):
        face = throw(_CRANK)
        if face in faces:
            if face not in (3, 4):
                return Shot(misfire=LOST if face < 3 else DESTROYED)
            ux, uy = turned(aim.ux, aim.uy, throw(DIRECTION))
            wild = aim._replace(ux=ux, uy=uy).line(0, firing.max_range)
            return Shot(wild, Dice(plus=sum(faces) + face), LOST)
        faces += (face,)
    return Shot(None, Dice(plus=sum(faces)))


def places_under(template: Template, found: list[ModelUnder]) -> list[tuple[ModelBase, str]]:
    """The models of one unit that a template may hit, each with its field of `TemplateHits`."""
    if isinstance(template, LineTemplate):
        found = one_in_each_rank(found, template)
    return [
        (each.model, "centre" if each.centre else "covered" if each.covered else "partial")
        for each in found
    ]
