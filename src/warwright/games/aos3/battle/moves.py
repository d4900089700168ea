"""How far a unit goes, and putting it there."""

from __future__ import annotations

from math import hypot

from warwright.games.aos3.battle.state import COHERENCY, Battle
from warwright.games.aos3.battle.units import Band
from warwright.games.aos3.combat.scene import IN_COMBAT
from warwright.tabletop.engine.decisions import Choice, Option
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Bases, Point, towards, turned
from warwright.tabletop.skirmish.crowds import is_clear, marched, pressed, slid
from warwright.tabletop.table.footprints import places_near

_SWERVES = (0.0, 0.6, -0.6, 1.2, -1.2, 1.8, -1.8, 2.5, -2.5)
_FAR_AWAY = 9
"""How far from every enemy a unit reappears."""


def take_off(band: Band) -> bool:
    """Settle whether it flies, by a form that is up to date, and say whether it crosses terrain."""
    band.flying = band.form.has("flies")
    return band.form.has("crosses terrain")


def go(battle: Battle, band: Band, place: Bases, kind: str, verb: str, allowance: float) -> bool:
    """Whether that was any move at all."""
    start = band.shape
    if place is start:
        return False
    battle.notes.use("moving-as-one")
    battle.place(band, place)
    band.moved = True
    inches = hypot(place.x - start.x, place.y - start.y)
    battle.tell(
        kind, '{} {} {:.1f}".', band, band.verb(verb), inches, unit=band, allowance=allowance
    )
    return True


def march(battle: Battle, band: Band, to: Point, allowance: float, verb: str = "move") -> bool:
    start, over_terrain = band.bases, take_off(band)
    place = marched(battle, band, to, allowance, IN_COMBAT, over_terrain=over_terrain)
    nexus = battle.besieged
    if nexus and nexus.side is not band.side and within(place, nexus.shape, 0.5):
        # Those behind use the rest of their move to get at it too.
        band.shape = place
        left = allowance - hypot(place.x - start.x, place.y - start.y)
        crowded = pressed(battle, band, [nexus], left, COHERENCY)
        band.shape, place = start, crowded if is_clear(battle, band, crowded, IN_COMBAT) else place
    return go(battle, band, place, "move", verb, allowance)


def ways_out(battle: Battle, band: Band, allowance: float, *threats: Band) -> list[Bases]:
    """A few places clear of every enemy, starting with that straight away from these."""
    here, over_terrain = band.bases, take_off(band)
    ways = [towards(foe.shape.x, foe.shape.y, here.x, here.y) for foe in threats]
    away = towards(0, 0, sum(way[0] for way in ways), sum(way[1] for way in ways))[:2]
    found = []
    for angle in _SWERVES:
        way, leaving = turned(*away, angle), bool(band.foes)
        end = slid(
            battle, band, way, allowance, IN_COMBAT, leaving=leaving, over_terrain=over_terrain
        )
        found += [end] * (end is not here)
        if len(found) == 3:
            break
    return found


def vanish(battle: Battle, band: Band) -> None:
    """It is set up again far from the enemy, and what saved it ends."""
    battle.unmark(band, *(m for m in band.marks if "vanishes" in m.power.lasting.words))
    table, options = battle.scenario, list[Option]()
    farthest = hypot(table.width, table.depth)
    for place in places_near(band.shape, int(farthest), 3):
        assert isinstance(place, Bases)
        if battle.is_free(band, place) and is_clear(battle, band, place, _FAR_AWAY):
            options.append(Option(place, battle.adviser.prize_at(band, place)))
            if len(options) == len(_SWERVES):
                break
    if options:
        chosen = battle.players[band.side].choose(Choice(band.side, "reappear", options))
        moved = band.moved
        go(
            battle,
            band,
            options[chosen].subject,
            "vanish",
            "teleport",
            farthest,
        )
        band.moved = moved
