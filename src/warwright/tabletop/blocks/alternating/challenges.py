"""Challenges: issuing, accepting and refusing them. `blows.py` has the duellists' blows."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.combat.aiming import BUSY, FALLEN
from warwright.combat.state import Side
from warwright.tabletop.blocks.alternating.aims import Fighter
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit, Model
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Question

CHALLENGE = Question("issue a challenge", "Who issues a challenge?")
ACCEPT = Question("accept a challenge", "Who accepts the challenge of {challenger}?")
RETIRE = Question("retire a character", "Who retires for refusing {challenger}?", "routine")
NOBODY = "nobody"


def challenge(battle: AlternatingBattle, melee_units: dict[AlternatingUnit, MeleeUnit]) -> None:
    """Go on with a melee's challenge, or let each side issue one.

    One who retires has another profile, and gives others nothing, until the round ends.
    """
    if not battle.attack_cache.most_overkill:
        return
    coward = None if _goes_on(melee_units) else _issue(battle, melee_units)
    cowards = [coward] if coward else []
    if battle.attack_cache.refusal_lasts:
        cowards = _still_retired(battle, melee_units, coward)
    for each in cowards:
        _retire(each)
    if cowards:
        battle.refresh_profiles()
        follow_profiles(melee_units)


def follow_profiles(melee_units: dict[AlternatingUnit, MeleeUnit]) -> None:
    for unit, ours in melee_units.items():
        ours.snapshot = ours.snapshot._replace(profiles=unit.profiles)


def _still_retired(
    battle: AlternatingBattle, melee_units: dict[AlternatingUnit, MeleeUnit], coward: Fighter | None
) -> list[Fighter]:
    """A refusal lasts until he fights a challenge, or no enemy is left who could."""
    if coward:
        _member(coward).has_refused = True
    found = []
    for unit, ours in melee_units.items():
        for index, member in enumerate(unit.members):
            if member.has_refused:
                has_rivals = bool(_able(battle, melee_units, unit.side.other))
                member.has_refused = has_rivals and not member.rival
                found += [Fighter(unit, ours, Model(index))] * member.has_refused
    return found


def _issue(
    battle: AlternatingBattle, melee_units: dict[AlternatingUnit, MeleeUnit]
) -> Fighter | None:
    """Returns whoever is to retire for a refusal."""
    able = {}
    for side in battle.sides:
        able[side] = _able(battle, melee_units, side)
        if not able[side]:
            return None
    # Two characters who are alone fight each other with or without a challenge.
    if sum([unit.models for unit in melee_units]) <= 2:
        return None
    for side in (battle.active, battle.active.other):
        rivals = able[side.other]
        bound = [fighter for fighter in able[side] if _member(fighter).profile.has("duels")]
        options: Sequence[Fighter | str] = bound or [NOBODY, *able[side]]
        chosen = battle.choose(side, CHALLENGE, options, rivals=rivals)
        if isinstance(chosen, Fighter):
            battle.notes.use("challenges")
            battle.emit("challenge", "{} issues a challenge.", _opening(chosen), unit=chosen.unit)
            return _answer(battle, chosen, rivals)
    return None


def _answer(battle: AlternatingBattle, challenger: Fighter, able: list[Fighter]) -> Fighter | None:
    side = challenger.unit.side
    bound = [fighter for fighter in able if _member(fighter).profile.has("duels")]
    options: list[Fighter | str] = [*(bound or able)]
    if not bound and all(map(_can_hide, able)):
        options.append(NOBODY)
    chosen = battle.choose(side.other, ACCEPT, options, challenger=challenger)
    if isinstance(chosen, Fighter):
        _pair(challenger, chosen)
        sides = [[f.unit.members[n].id for n in f.melee_unit.busy] for f in (challenger, chosen)]
        battle.emit("challenge", "{} accepts.", _opening(chosen), unit=chosen.unit, duellists=sides)
        return None
    coward = battle.choose(side, RETIRE, able, challenger=challenger)
    until = "until he fights one" if battle.attack_cache.refusal_lasts else "for this round"
    sentence = "The challenge is refused, and {} retires {}."
    battle.emit("challenge", sentence, str(coward), until, unit=coward.unit)
    return coward


def _able(
    battle: AlternatingBattle, melee_units: dict[AlternatingUnit, MeleeUnit], side: Side
) -> list[Fighter]:
    return [
        Fighter(unit, ours, model)
        for unit, ours in melee_units.items()
        if unit.side is side and ours.foes
        for model in battle.attack_cache.pairing(ours, next(iter(ours.foes))).duellists
        if ours.wounds[model.member]
    ]


def _can_hide(fighter: Fighter) -> bool:
    """Whether his unit has troops who are not fighting, of whom one can take his place."""
    unit, troops = fighter.unit, fighter.unit.members[0]
    fighting = unit.files or sum(fighter.melee_unit.places.values())
    return unit.models > fighting and not (troops.character or troops.profile.is_mount)


def _goes_on(melee_units: dict[AlternatingUnit, MeleeUnit]) -> bool:
    """A challenge lasts while both duellists live, and are in the melee."""
    duellists = {
        member: Fighter(unit, ours, Model(index, not member.character))
        for unit, ours in melee_units.items()
        for index, member in enumerate(unit.members)
        if member.rival
    }
    found = False
    for member, fighter in duellists.items():
        rival = member.rival
        if not found and rival in duellists and rival.rival is member:
            _pair(fighter, duellists[rival])
            found = True
        elif not fighter.melee_unit.duellist or fighter.melee_unit.duellist != fighter.model:
            member.rival = None
    return found


def _pair(first: Fighter, second: Fighter) -> None:
    for one, other in ((first, second), (second, first)):
        ours = one.melee_unit
        ours.duellist, ours.rival = one.model, other.melee_unit
        _member(one).rival = _member(other)
        if one.model.champion:
            ours.champion_away = BUSY


def _retire(coward: Fighter) -> None:
    unit, ours, model = coward
    for index in [model.member] if model.champion else ours.with_mount(model.member):
        unit.members[index].is_retired = True
    if model.champion:
        ours.champion_away = FALLEN


def _member(fighter: Fighter) -> BlockMember:
    return fighter.unit.members[fighter.model.member]


def _opening(fighter: Fighter) -> str:
    name = str(fighter)
    return name[0].upper() + name[1:]
