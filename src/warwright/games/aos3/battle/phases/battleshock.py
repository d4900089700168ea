"""The battleshock phase, and the models that a unit loses for want of coherency."""

from __future__ import annotations

from warwright.core.names import counted
from warwright.dice.notation import D6
from warwright.games.aos3.battle.abilities.commands import offer
from warwright.games.aos3.battle.profiles import Form
from warwright.games.aos3.battle.state import COHERENCY, Battle
from warwright.games.aos3.battle.units import Band
from warwright.games.aos3.battle.wounds import remove_bases


def battleshock_phase(battle: Battle) -> None:
    sides = battle.active, battle.active.other
    for side in sides:
        offer(battle, side, "battleshock")
    for side in sides:
        for band in battle.own(side):
            if band.slain:
                _test(battle, band)


def bravery_of(form: Form) -> int:
    return max(1, form.fighter.recruit.troop.profile.body.bravery + form.total("bravery"))


def _test(battle: Battle, band: Band) -> None:
    form = battle.form(band, nerve=True)
    if form.has("fearless"):
        return
    battle.notes.use("battleshock")
    nerve = bravery_of(form)
    fleeing = min(battle.roller.throw("battleshock", D6) + band.slain - nerve, band.troops.models)
    loss = battle.adviser.harm(band, fleeing * band.troops.each)
    if fleeing > 0 and offer(battle, band.side, "failed test", band, worth=lambda _: loss):
        fleeing *= not band.form.has("fearless")
    test = f"a battleshock test, with {band.slain} slain and Bravery {nerve}"
    outcome = f"{band.verb('pass')} {test}"
    if fleeing > 0:
        band.troops.deeds.broke = 1
        _desert(battle, band, fleeing, "fled")
        flee = "1 model flees" if fleeing == 1 else f"{fleeing} models flee"
        outcome = f"{band.verb('fail')} {test}: {flee} {_left(band)}"
    battle.tell("morale", "{} {}.", band, outcome, unit=band, bravery=nerve)
    remove_bases(battle, band)


def _left(band: Band) -> str:
    return f"({band.troops.models or 'none'} left)"


def _desert(battle: Battle, band: Band, models: int, cause: str) -> None:
    """The wounded model is the first to go, and none of them can be brought back."""
    band.fled += models
    battle.wound(band.troops, models * band.troops.each - band.suffered, None, cause)


def drop_strays(battle: Battle) -> None:
    for band in list(battle.bodies):
        # Moves keep a unit together, so only deaths can break it up.
        if gone := COHERENCY.trimmed(band.bases.discs) if band.slain else []:
            battle.notes.use("coherency")
            _desert(battle, band, len(gone), "strayed")
            models = counted(len(gone), "model")
            sentence = "{} {} {} by being out of coherency {}."
            battle.tell("morale", sentence, band, band.verb("lose"), models, _left(band), unit=band)
            remove_bases(battle, band, gone)
