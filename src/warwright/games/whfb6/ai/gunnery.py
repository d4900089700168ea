"""What a gun's shot is worth, from a rough count of the ways that its dice can fall."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import hypot, inf, tau
from typing import Any

from warwright.dice.distribution import Distribution
from warwright.dice.exact import NoSpillCalculator
from warwright.dice.notation import D3, D6
from warwright.dice.procedures import Die, Throw, chances_of, plain_die
from warwright.dice.rolls import Tree
from warwright.games.whfb6.combat.shooting.artillery import (
    BY_TEMPLATE,
    Aim,
    Choices,
    Firing,
    Shot,
    aim_at,
    fire,
    middle_model,
    places_under,
)
from warwright.games.whfb6.units.guns import GUESSED
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.geometry.shapes import Bases, Box, Point, circle
from warwright.tabletop.geometry.templates import Template
from warwright.tabletop.table.templates import ModelBase, block_bases, models_under

_ROUGH = {
    "direction": plain_die("direction", D6, lambda face: tau * face / 6),
    "guess": plain_die("guess", D3, lambda face: face - 2),
}
_PLACES = {"centre": 1.0, "covered": 1.0, "partial": 0.5}
_SECOND_CHANCE = 1.6
"""What a re-roll of the scatter die is taken to multiply a shot's hits by."""
_LINE_WIDTH = {"ball": 0.0, "flame": 1.25, "breath": 1.25}
"""How far to either side of the line of fire these can reach."""


@lru_cache(CACHE_SIZE)
def rough_shots(firing: Firing, inches: float) -> dict[Shot, float]:
    """The shots of a gun at the origin that fires along y, and re-rolls no scatter."""
    choices = Choices(lambda _: False, lambda faces: len(faces) < firing.amount.plus)

    def shot(throw: Throw) -> Shot:
        def roughly(die: Die) -> object:
            return throw(_ROUGH.get(die.name, die))

        return fire(firing, Aim(0, 0, 0, 1, inches), choices, roughly)

    return chances_of(shot)


def hits_on(
    firing: Firing, aim: Aim, bases: Sequence[ModelBase], *, target: bool
) -> dict[tuple[Any, bool], float]:
    """The mean hits on one unit, by the member whose model is hit and whether under the centre."""
    inches, start = 0, 0.0
    if firing.manner in GUESSED:
        # Clear of the ends of its range, one count of the shots serves for every distance.
        inches = round(aim.inches)
        inches = firing.min_range + 1 if firing.min_range < inches < firing.max_range else inches
        start = aim.inches - inches
    frame = Box(*aim.point(start), aim.ux, aim.uy, 0, 0)
    width = _LINE_WIDTH.get(firing.manner, inf)
    seen = [_seen_from(frame, base) for base in bases]
    seen = [base for base in seen if abs(base.shape.x) <= width + base.shape.radius]
    hits: dict[tuple[Any, bool], float] = {}
    second_chance = _SECOND_CHANCE if firing.rerolls_scatter and target else 1.0
    if not seen:
        return hits
    ground = Bases([(base.shape.x, base.shape.y, base.shape.radius) for base in seen])
    for shot, chance in rough_shots(firing, inches).items():
        if shot.template is None:
            found = [(seen[0], "covered")] if target else []
        elif _may_touch(shot.template, ground):
            found = places_under(shot.template, models_under(shot.template, seen))
        else:
            continue
        weight = chance * second_chance
        if firing.manner not in BY_TEMPLATE:
            found, weight = found[:1], weight * shot.hits.mean
        for model, place in found:
            key = model.owner, place == "centre"
            hits[key] = hits.get(key, 0.0) + weight * _PLACES[place]
    return hits


@lru_cache(CACHE_SIZE)
def hits_on_a_block(firing: Firing, base: Point, files: int, ranks: int) -> dict[bool, float]:
    """On troops alone, who face the gun at half its range, by whether under the centre."""
    box = Box(0, 0, 0, 1, files * base[0], ranks * base[1])
    bases = block_bases(box, base, files, [0] * (files * ranks))
    middle = middle_model(bases)
    firer = circle(middle.shape.x, box.half_depth + max(firing.max_range / 2, firing.min_range), 0)
    found = hits_on(firing, aim_at(firing.manner, firer, middle, bases, None), bases, target=True)
    return {centre: hits for (_, centre), hits in found.items()}


def _may_touch(template: Template, ground: Bases) -> bool:
    x, y, radius = template.bounds
    return hypot(x - ground.x, y - ground.y) <= radius + ground.radius


def _seen_from(frame: Box, base: ModelBase) -> ModelBase:
    shape = base.shape
    x, y = frame.local(shape.x, shape.y)
    if not isinstance(shape, Box):
        return base._replace(shape=circle(x, y, shape.radius))
    way = frame.local(frame.x + shape.ux, frame.y + shape.uy)
    return base._replace(shape=shape.posed(x, y, *way))


@lru_cache(4 * CACHE_SIZE)
def mean_wounds(hit: Tree, wounds_each: int) -> float:
    """Of one hit on unhurt models, whose blows each stop at the model that they kill."""
    return Distribution(NoSpillCalculator(wounds_each).chances(hit)[0]).mean
