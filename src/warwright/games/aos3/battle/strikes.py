"""One unit's attacks: which of its models reach which enemy, and their dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from warwright.games.aos3.battle.abilities.commands import offer
from warwright.games.aos3.battle.armies.units import Armed
from warwright.games.aos3.battle.attacks import Blow
from warwright.games.aos3.battle.state import Battle
from warwright.games.aos3.battle.units import Band
from warwright.games.aos3.battle.wounds import inflict
from warwright.games.aos3.units.weapons import Weapon
from warwright.tabletop.geometry.ranges import gaps
from warwright.tabletop.table.sight import obstacle_before


def declare(
    band: Band, targets: Sequence[Band], *, missile: bool, shot: Weapon | None = None
) -> dict[Band, Armed]:
    """Each weapon goes at the first of the targets that it has in range."""
    troop, column = band.recruit.troop, band.form.fighter.column
    declared: dict[Band, Armed] = {}
    distances = [(target, gaps(band.bases, target.shape)) for target in targets]
    for index, place in enumerate(band.places):
        for carried in troop.roster.models[place]:
            if carried.missile != missile:
                continue
            weapon = shot if shot and carried in band.recruit.shots else carried
            stats = weapon.columns[column]
            for target, inches in distances:
                reaches = inches[index] <= stats.range and stats.nearest <= max(0, inches[index])
                if reaches and band.barred != (place, target):
                    armed = declared.setdefault(target, Counter())
                    armed[weapon, troop.champion and not place] += 1
                    break
    return declared


def strike(
    battle: Battle, band: Band, declared: dict[Band, Armed], *, missile: bool, again: bool = False
) -> None:
    """All the dice are thrown before any wound is allocated."""
    notes, thrown = battle.notes, []
    notes.use("hit-roll", "wound-roll", "save-roll", "shooting" if missile else "combat-attacks")
    for target, armed in declared.items():
        if target.present:
            worth = battle.adviser.defence(band, target, armed, missile)
            offer(battle, target.side, "targeted", target, worth=worth, once=True)
    own = battle.form(band).fighter
    for target, armed in declared.items():
        form = battle.form(target)
        if target.present and (wall := obstacle_before(battle, target, band)) and wall.kind.cover:
            form = battle.forms.also(form, battle.forms.states["cover"])
        for state, word in (("cover", "cover"), ("look-out-sir", "screened")):
            if word in form.fighter.words and (missile or word == "cover"):
                notes.use(state)
        meeting, blows = battle.meeting(band, target, missile=missile), []
        for (weapon, champion), models in armed.items():
            met = meeting
            if weapon in band.recruit.once:
                band.fired += (weapon,)
                met = meeting._replace(target_models=target.troops.models)
                if "attacks" in own.words:
                    notes.use("answer-endless-duty")
            tree = battle.armoury.strike(own, (weapon, champion), form.fighter, met, again=again)
            for _ in range(models):
                blows += battle.roller.blows(tree)
        thrown.append((target, blows))
    for target, blows in thrown:
        if target.troops.wounds:
            inflict(battle, target, blows, band, "shoot" if missile else "melee")
        if Blow.JAMS in blows and band.present:
            inflict(battle, band, [Blow.MORTAL], band, "A jam")
