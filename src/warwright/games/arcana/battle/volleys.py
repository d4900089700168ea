"""A volley that has been aimed: its dice, its strays, and the flyers that it disrupts."""

from __future__ import annotations

from warwright.dice.rolls import NOTHING, Roll, Score, Tree, repeat
from warwright.games.arcana.battle.shots import Shot, Volley
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit

_LARGE = 30
"""The base units from which a block was once easier to hit."""
_MISS = Score(-1)


def shoot_volley(
    battle: ArcanaBattle, volley: Volley, how: str, size: int, exposed: ArcanaMember
) -> None:
    """`size` is the target's base units, and `exposed` whom shots strike, before any losses."""
    unit, target, shots, friend, _ = volley
    unit.has_acted = True
    _note(battle, volley, size, exposed)
    dice = 0
    for shot in shots:
        attack = shot.missile.attack
        # Models with spells of their own roll apart, but it is all one of their member's shots.
        if battle.turn not in (turns := shot.by.fired.setdefault(attack.printed, [])):
            turns.append(battle.turn)
        die = _with_misses(shot.die) if friend else shot.die
        thrown = battle.roller.blows(attack.thrown(shot.shooters, die))
        hits = [wounds for wounds in thrown if wounds > 0]
        by = (target.side is unit.side and unit.caster_of("misled")) or shot.by
        battle.land(exposed, hits, by, battle.overkill(exposed))
        if friend and len(thrown) > len(hits):
            _stray(battle, shot, friend, len(thrown) - len(hits))
        if shot.band >= 0:
            dice += round(shot.shooters * (attack.dice.mean if attack.printed.dice else 1))
    aloft = target.high or (battle.speed(target) and target.fastest_way()[1])
    # It takes one marker a turn, and that outlasts any from the turn before.
    may_be_disrupted = target.wounds and not target.foes and target.disrupted_until <= battle.turn
    disrupted = aloft and may_be_disrupted and dice >= size
    if disrupted:
        battle.notes.use("a29")
        target.disrupted_until = battle.turn + 1
    battle.emit_unit_attack("shoot", how, unit, target)
    if disrupted:
        battle.emit("disrupt", "{} is disrupted in its flight.", target, unit=target)


def _note(battle: ArcanaBattle, volley: Volley, size: int, exposed: ArcanaMember) -> None:
    """The table has decided these, so no unit's own rules will list them."""
    unit, target, shots = volley.unit, volley.target, volley.shots
    acting = {
        "a9": target.files and size >= _LARGE,
        "a13": volley.friend,
        "a25": len(target.members) > 1,
        "characters-hit": exposed is not target.members[0],
        "close-range": any(shot.band > 0 for shot in shots),
        "long-range": any(shot.band < 0 for shot in shots),
        "moved": unit.moved and not all(shot.missile.natural for shot in shots),
        "cover": volley.cover == 1,
        "full-cover": volley.cover > 1,
        "flight": unit.high or target.high,
    }
    battle.notes.use("who-shoots", "sight", *(rule for rule, acts in acting.items() if acts))


def _with_misses(die: Tree) -> Tree:
    if not isinstance(die, Roll) or die.name != "hit":
        return die
    branches = {face: _MISS if hit is NOTHING else hit for face, hit in die.branches.items()}
    return Roll(die.name, die.dice, branches, die.reroll)


def _stray(battle: ArcanaBattle, shot: Shot, friend: ArcanaUnit, misses: int) -> None:
    """Each miss is thrown again at the same number, and the friends then make their own saves."""
    die, attack, struck = shot.die, shot.missile.attack, friend.exposed
    assert isinstance(die, Roll)
    theirs = battle.attack_cache.shot(attack, struck.profile, not friend.files, shot.modifier)
    if not isinstance(theirs, Roll):
        return
    hit = theirs.branches[1]
    branches = {face: NOTHING if was is NOTHING else hit for face, was in die.branches.items()}
    again = repeat(misses, Roll("hit friends", die.dice, branches))
    battle.strike(struck, again, shot.by, battle.overkill(struck))
