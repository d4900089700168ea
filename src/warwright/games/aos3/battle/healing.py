"""Healing wounds, and bringing slain models back to the table."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.core.names import counted
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.surroundings import room_in
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.games.aos3.combat.healing import harvest_roll, wounds_healed, wounds_mended
from warwright.games.aos3.units.muster import rule_number
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Bases, Disc, Shape, circle

HARVEST = Question("harvest", "Which unit does {unit} mend with its harvest?", "routine")


def wounds_restorable(unit: SigmarUnit, amount: int) -> int:
    """The wounds that it would regain from so much mending."""
    each = unit.troops.wounds_each
    return min(wounds_mended(amount, unit.suffered, each), unit.suffered + unit.missing * each)


def heal_or_return(battle: SigmarBattle, unit: SigmarUnit, amount: int, cause: str) -> None:
    """Heal the wounded model or, only if there is none, return slain models."""
    if unit.suffered:
        heal(battle, unit, amount, cause)
    else:
        return_models(
            battle, unit, wounds_restorable(unit, amount) // unit.troops.wounds_each, cause
        )


def heal(battle: SigmarBattle, unit: SigmarUnit, amount: int, cause: str) -> None:
    """Heal the wounded model. This never returns a slain one."""
    if unit.present and battle.has(unit, "no healing"):
        return
    if restored := min(amount, unit.champion_wounds):
        unit.champion_wounds, amount = unit.champion_wounds - restored, amount - restored
        battle.emit("ability", "{} heals the champion of {}.", cause, unit, unit=unit)
    if healed := unit.present and battle.heal(unit.troops, wounds_healed(amount, unit.suffered)):
        battle.notes.use("healing-wounds")
        battle.profile(unit)
        battle.emit("heal", "{} heals {} on {}.", cause, counted(healed, "wound"), unit, unit=unit)


def return_models(battle: SigmarBattle, unit: SigmarUnit, models: int, cause: str) -> None:
    others = [enemy.shape for enemy in battle.own(unit.side.other) if enemy not in unit.foes]

    def is_legal(disc: Disc) -> bool:
        place = circle(*disc)
        return battle.is_free(unit, place) and not any(within(place, o, IN_COMBAT) for o in others)

    back = 0
    for _ in range(0 if battle.has(unit, "no return") else min(models, unit.missing)):
        stayed = len(unit.places) - unit.returned
        disc = unit.coherency.place_for(unit.bases, unit.prepared.width / 2, stayed, is_legal)
        if unit.garrison:
            disc = unit.bases.discs[0] if room_in(battle, unit.garrison) else None
        if disc is None:
            break
        unit.places.append(min(set(range(unit.prepared.mustered.models)).difference(unit.places)))
        unit.owners = [*unit.owners, unit.troops]
        unit.returned, back = unit.returned + 1, back + 1
        battle.heal(unit.troops, unit.troops.wounds_each, "returned")
        battle.place(unit, Bases([*unit.bases.discs, disc]))
    if back:
        battle.notes.use("returned-models")
        battle.profile(unit)
        battle.emit("heal", "{} restores {} to {}.", cause, counted(back, "model"), unit, unit=unit)


def harvest(battle: SigmarBattle, fallen: Sequence[Shape], wounds: int) -> None:
    """Each side has one roll for each model that was slain near any of its harvesters."""
    for side in (battle.active, battle.active.other):
        harvesters = [unit for unit in battle.own(side) if unit.prepared.harvest]
        for model in fallen if harvesters else ():
            for harvester in harvesters:
                aura = harvester.prepared.harvest
                if aura and within(model, harvester.shape, aura.inches):
                    _harvest_one(battle, harvester, wounds)
                    break


def _harvest_one(battle: SigmarBattle, harvester: SigmarUnit, wounds: int) -> None:
    assert harvester.prepared.harvest
    grant = harvester.prepared.harvest.granted
    source = grant.effects[0].source
    inches = rule_number(source, battle.notes.book, "mends_within") or IN_COMBAT
    rolls = {
        unit: battle.profiles.also(unit.profile, grant).lowest("harvest")
        for unit in battle.around(harvester.shape, harvester.side, inches)
        if unit.suffered or unit.missing
    }
    takers = [unit for unit, needs in rolls.items() if needs]
    needs = min((rolls[unit] for unit in takers), default=0)
    if needs and (amount := battle.roller.total(harvest_roll(needs, wounds))):
        battle.notes.use("harvester-once")
        best = battle.choose(harvester.side, HARVEST, takers, unit=harvester, amount=amount)
        heal_or_return(battle, best, amount, source.label)
