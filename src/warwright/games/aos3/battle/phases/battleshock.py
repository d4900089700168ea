"""The battleshock phase, and the models that a unit loses by being out of coherency."""

from __future__ import annotations

from warwright.core.names import counted
from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.battle.wounds import remove_bases
from warwright.games.aos3.combat.battleshock import (
    Nerve,
    battleshock_roll,
    nerve_of,
    wounds_that_flee,
)


def battleshock_phase(battle: SigmarBattle) -> None:
    sides = battle.active, battle.active.other
    for side in sides:
        offer(battle, side, "battleshock")
    for side in sides:
        for unit in battle.own(side):
            if unit.slain:
                _test(battle, unit)


def _test(battle: SigmarBattle, unit: SigmarUnit) -> None:
    profile = battle.profile(unit, for_bravery=True)
    if profile.has("fearless"):
        return
    battle.notes.use("battleshock")
    nerve = nerve_of(unit.prepared.mustered, profile.rules.effects, battle.notes)
    fleeing = battle.roller.total(battleshock_roll(unit.slain, nerve))
    about = {"fleeing": min(fleeing, unit.troops.models)}
    if fleeing > 0 and offer(battle, unit.side, "failed test", unit, about=about):
        if not unit.present:
            return
        fleeing, nerve = _steadied(battle, unit, fleeing, nerve)
    fleeing, bravery = min(fleeing, unit.troops.models), nerve.bravery
    test = f"a battleshock test, with {unit.slain} slain and Bravery {bravery}"
    outcome = f"{unit.verb('pass')} {test}"
    if fleeing > 0:
        unit.troops.unit_stats.broke = 1
        _lose_models(battle, unit, fleeing, "fled")
        flee = "1 model flees" if fleeing == 1 else f"{fleeing} models flee"
        outcome = f"{unit.verb('fail')} {test}: {flee} {_left(unit)}"
    battle.emit("morale", "{} {}.", unit, outcome, unit=unit, bravery=bravery)
    remove_bases(battle, unit)


def _steadied(
    battle: SigmarBattle, unit: SigmarUnit, fleeing: int, before: Nerve
) -> tuple[int, Nerve]:
    """How many flee, and by what nerve, once an ability has answered a failed test."""
    profile = battle.profile(unit, for_bravery=True)
    nerve = nerve_of(unit.prepared.mustered, profile.rules.effects, battle.notes)
    if profile.has("fearless"):
        return 0, nerve
    if nerve.again and not before.again:
        return battle.roller.total(battleshock_roll(unit.slain, nerve._replace(again=False))), nerve
    left = fleeing + before.bravery - nerve.bravery
    if nerve.stays and not before.stays:
        left -= sum([battle.passes("stay", nerve.stays) for _ in range(left)])
    return nerve._replace(halved=nerve.halved and not before.halved).fleeing(left), nerve


def _left(unit: SigmarUnit) -> str:
    return f"({unit.troops.models or 'none'} left)"


def _lose_models(battle: SigmarBattle, unit: SigmarUnit, models: int, cause: str) -> None:
    """Lose models that are not slain, and so can never be returned."""
    unit.fled += models
    wounds = wounds_that_flee(models, unit.troops.wounds_each, unit.suffered)
    battle.wound(unit.troops, wounds, None, cause)


def drop_strays(battle: SigmarBattle) -> None:
    for unit in list(battle.units):
        # Moves keep a unit together, so only deaths can break it up.
        if gone := unit.coherency.trimmed(unit.bases.discs) if unit.slain else []:
            battle.notes.use("coherency")
            _lose_models(battle, unit, len(gone), "strayed")
            models = counted(len(gone), "model")
            sentence = "{} {} {} by being out of coherency {}."
            battle.emit("morale", sentence, unit, unit.verb("lose"), models, _left(unit), unit=unit)
            remove_bases(battle, unit, gone)
