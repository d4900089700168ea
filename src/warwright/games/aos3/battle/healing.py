"""Healing wounds, and bringing slain models back to the table."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.core.names import counted
from warwright.games.aos3.battle.state import COHERENCY, Battle
from warwright.games.aos3.battle.units import Band
from warwright.games.aos3.combat.healing import bones, regained
from warwright.games.aos3.combat.scene import IN_COMBAT
from warwright.games.aos3.units.muster import about
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Bases, Disc, Shape, circle


def mendable(band: Band, amount: int) -> int:
    """The wounds that it would regain from so much mending."""
    each = band.troops.each
    return min(regained(amount, band.suffered, each), band.suffered + band.missing * each)


def mend(battle: Battle, band: Band, amount: int, cause: str) -> None:
    if band.suffered:
        heal(battle, band, amount, cause)
    else:
        bring_back(battle, band, mendable(band, amount) // band.troops.each, cause)


def heal(battle: Battle, band: Band, amount: int, cause: str) -> None:
    """Only the wounded model, and never a slain one."""
    if healed := band.present and battle.heal(band.troops, min(amount, band.suffered)):
        battle.notes.use("healing-wounds")
        battle.form(band)
        battle.tell("heal", "{} heals {} on {}.", cause, counted(healed, "wound"), band, unit=band)


def bring_back(battle: Battle, band: Band, models: int, cause: str) -> None:
    others = [enemy.shape for enemy in battle.own(band.side.other) if enemy not in band.foes]

    def suits(disc: Disc) -> bool:
        place = circle(*disc)
        return battle.is_free(band, place) and not any(within(place, o, IN_COMBAT) for o in others)

    back = 0
    for _ in range(min(models, band.missing)):
        stayed = len(band.places) - band.returned
        disc = COHERENCY.place_for(band.bases, band.recruit.width / 2, stayed, suits)
        if disc is None:
            break
        band.places.append(min(set(range(band.recruit.troop.models)).difference(band.places)))
        band.owners = [*band.owners, band.troops]
        band.returned, back = band.returned + 1, back + 1
        battle.heal(band.troops, band.troops.each, "returned")
        battle.place(band, Bases([*band.bases.discs, disc]))
    if back:
        battle.notes.use("returned-models")
        battle.form(band)
        battle.tell("heal", "{} restores {} to {}.", cause, counted(back, "model"), band, unit=band)


def harvest(battle: Battle, fallen: Sequence[Shape], wounds: int) -> None:
    """Each side has one roll for each model that was slain near any of its harvesters."""
    for side in (battle.active, battle.active.other):
        reapers = [band for band in battle.own(side) if band.recruit.harvest]
        for model in fallen if reapers else ():
            for reaper in reapers:
                aura = reaper.recruit.harvest
                if aura and within(model, reaper.shape, aura.inches):
                    _reap(battle, reaper, wounds)
                    break


def _reap(battle: Battle, reaper: Band, wounds: int) -> None:
    assert reaper.recruit.harvest
    grant = reaper.recruit.harvest.grant
    source = grant.effects[0].source
    inches = about(source, battle.notes.book, "mends_within") or IN_COMBAT
    rolls = {
        band: battle.forms.also(band.form, grant).lowest("harvest")
        for band in battle.around(reaper.shape, reaper.side, inches)
        if band.suffered or band.missing
    }
    takers = [band for band, needs in rolls.items() if needs]
    if takers and battle.passes("harvest", min(rolls[band] for band in takers)):
        battle.notes.use("harvester-once")
        amount = battle.roller.throw("bones", bones(wounds))
        best = max(takers, key=lambda band: mendable(band, amount) * battle.adviser.per_wound(band))
        mend(battle, best, amount, source.label)
