"""What the table gives a unit: auras in range, leaders near, cover, and the Nexus."""

from __future__ import annotations

from typing import TYPE_CHECKING

from warwright.games.aos3.battle.abilities.declarations import Aura, Grant
from warwright.games.aos3.battle.profiles import Form, Stand
from warwright.games.aos3.battle.units import Band
from warwright.games.aos3.combat.round import SCREEN
from warwright.games.aos3.combat.scene import IN_COMBAT, is_hero_of
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.ranges import wholly_on, wholly_within
from warwright.tabletop.geometry.shapes import Shape, circle

if TYPE_CHECKING:
    from warwright.games.aos3.battle.state import Battle


def form_of(battle: Battle, band: Band, nerve: bool) -> Form:
    recruit, forms = band.recruit, battle.forms
    if not band.present:
        return forms.of(recruit, (), Stand(), ())
    grants = [mark.power.lasting for mark in band.marks]
    for giver in battle.bodies:
        for aura in giver.auras:
            aimed = aura.hostile == (giver.side is not band.side) and (nerve or not aura.nerve)
            if aimed and _reaches(battle, giver, aura, band):
                grants.append(aura.grant)
    for spell in [each for each in battle.summoned if band not in each.ignored_by]:
        grants += [
            aura.grant
            for aura in spell.power.auras
            if spell.caster.side is not band.side and in_range(band, spell.piece.shape, aura)
        ]
    grants += _states(battle, band, nerve)
    return forms.of(recruit, tuple(grants), stand_of(battle, band), band.spent)


def stand_of(battle: Battle, band: Band) -> Stand:
    recruit, forms = band.recruit, battle.forms
    asked = forms.asked
    hero = "near hero" in recruit.asks and leading_hero(battle, band) is not None
    hekatos = "near Hekatos" in recruit.asks and leading_hekatos(battle, band) is not None
    led = "led" in recruit.asks and (
        recruit.hekatos or bool(leading_hekatos(battle, band) or leading_hero(battle, band))
    )
    general = battle.camps[band.side].general if recruit.hero else None
    return Stand(
        forms.banded("models", band.troops.models),
        band.suffered if recruit.troop.models == 1 or len(recruit.troop.profile.table) > 1 else 0,
        forms.banded("round", battle.turn),
        band.side is battle.active,
        band.charging,
        band.moved and "moved" in asked,
        led,
        hero,
        hekatos,
        band.raging,
        bool(band.foes) and "in combat" in asked,
        general is not None and not general.wounds,
        band.grim,
        band.gained,
    )


def in_range(band: Band, of: Shape, aura: Aura, more: float = 0) -> bool:
    if aura.wholly:
        return wholly_within(band.bases, of, aura.inches + more)
    return within(band.shape, of, aura.inches + more)


def _reaches(battle: Battle, giver: Band, aura: Aura, band: Band) -> bool:
    recruit = band.recruit
    if aura.fellows and giver.recruit.battalion != recruit.battalion:
        return False
    if not giver.troops.wounds or (aura.only and not any(map(recruit.is_a, aura.only))):
        return False
    if aura.when:
        facts = giver.recruit.facts | stand_of(battle, giver).facts()
        if not all(condition.holds(facts) for condition in aura.when):
            return False
    commanded = "command range" in giver.recruit.words and aura not in giver.recruit.auras
    return in_range(band, giver.shape, aura, giver.form.total("command range") if commanded else 0)


def _states(battle: Battle, band: Band, nerve: bool) -> list[Grant]:
    states, found = battle.forms.states, []
    if any(p.kind.cover and wholly_on(band.bases, p.shape) for p in band.ground):
        found.append(states["cover"])
    if band.recruit.hero and any(
        friend is not band
        and friend.troops.models >= SCREEN
        and within(band.shape, friend.shape, IN_COMBAT)
        for friend in battle.own(band.side)
    ):
        found.append(states["look-out-sir"])
    nexus = battle.besieged
    if nerve and nexus and nexus.side is not band.side:
        battle.notes.use("rebel-hatred")
        found.append(states["rebel-hatred"])
        if wholly_within(band.bases, nexus.shape, battle.figure("near-the-nexus", "wholly_within")):
            battle.notes.use("near-the-nexus")
            found.append(states["near-the-nexus"])
    return found


def leading_hero(battle: Battle, band: Band) -> Band | None:
    """A hero of its faction that it is wholly within range of. A hero is near himself."""
    if band.recruit.hero:
        return band
    for hero in battle.own(band.side):
        leads = hero.recruit.hero and is_hero_of(hero.recruit.troop, band.recruit.troop)
        if leads and wholly_within(band.bases, hero.shape, band.recruit.hero_range):
            return hero
    return None


def leading_hekatos(battle: Battle, band: Band, *, to_issue: bool = False) -> Band | None:
    """The unit of a Mortek Hekatos that it is wholly within range of, its own first."""
    for unit in (band, *battle.own(band.side)):
        if unit.recruit.hekatos_range and unit.has_champion and not (to_issue and unit.issued):
            hekatos = circle(*unit.bases.discs[unit.places.index(0)])
            if wholly_within(band.bases, hekatos, unit.recruit.hekatos_range):
                if unit is band:
                    battle.notes.use("own-hekatos-range")
                return unit
    return None
