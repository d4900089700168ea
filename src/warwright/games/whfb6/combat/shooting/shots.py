"""A shot that is rolled to hit."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from warwright.combat.sequence import AttackDie, labelled
from warwright.core.rules.effects import Effects
from warwright.dice.notation import ZERO, Dice
from warwright.dice.rolls import HIT, NOTHING, Roll, Tree
from warwright.games.whfb6.combat.attacks import ballistic_skill, shot
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Blow, Combatant
from warwright.games.whfb6.units.guns import has_a_gun, is_machine
from warwright.games.whfb6.units.profile import CREW, Part, Stats
from warwright.games.whfb6.units.regiment import Regiment

_OUT_OF_REACH = 10


class Shooter(NamedTuple):
    """One part of one member's models."""

    member: Regiment
    part: Part
    champion: bool = False


class RolledShots(NamedTuple):
    dice: Dice
    """Of one model."""
    at: list[Tree]
    """One shot at each member of the target."""


def shooting_parts(member: Regiment) -> list[Part]:
    """The parts of a model that may have a bow or the like: a chariot's crew, or else the rider."""
    if has_a_gun(member):
        return []
    return [part for part in member.parts if CREW in part.names] or [member.parts[0]]


def shooting_effects(unit: Combatant, shooter: Shooter, enemy: Combatant, *, far: bool) -> Effects:
    facts = enemy.target_facts(enemy.regiment, FIRST_ROUND)
    facts = facts | {"far": far, "champion": shooter.champion}
    return unit.effects(shooter.member, FIRST_ROUND, shooter.part, facts)


def shooting_ranks(own: Effects) -> int:
    return 1 + max(0, own.total("ranks"))


def shots(unit: Combatant, shooter: Shooter, enemy: Combatant, *, far: bool) -> RolledShots:
    member, part, champion = shooter
    own = shooting_effects(unit, shooter, enemy, far=far)
    several = own.highest("multiple shots") or 1
    several = 1 if several > 1 and own.has("single shot") else several
    blow = Blow(own, part.stats.s, unit.target_facts(member, FIRST_ROUND) | {"far": far})
    number = to_hit(part.stats, blow, enemy, several=several > 1)
    facts = {"far": far, "champion": champion, "hit roll": number}
    at = []
    for target in enemy.members:
        mine = unit.effects(
            member, FIRST_ROUND, part, facts | enemy.target_facts(target, FIRST_ROUND)
        )
        defence = enemy.as_a_target(target, FIRST_ROUND, blow._replace(own=mine))
        at.append(shot(number, part.stats, mine, target, defence))
    if number > 6 and member.kit.holds("poison"):
        unit.notes.use("poison-needs-a-six")
    return RolledShots(sum([own.dice("shots") + several] * part.models, ZERO), at)


def to_hit(stats: Stats, blow: Blow, enemy: Combatant, *, several: bool) -> int:
    own = blow.own
    skill = ballistic_skill(stats, own)
    if skill <= 0:
        enemy.notes.use("bs-zero")
        return _OUT_OF_REACH
    troops = enemy.regiment
    target = enemy.as_a_target(troops, FIRST_ROUND, blow)
    several = several and not own.has("rapid")
    modifier = own.total("to hit") + target.total("to be hit") + target.has("large") - several
    if (cover := target.highest("cover")) and not own.has("no cover"):
        modifier -= cover
    far = blow.by["far"] and not own.has("far sight")
    penalties = far + (own.has("moved") and not own.has("quick"))
    if penalties and not own.has("steady aim"):
        modifier -= penalties
    alone = troops.is_character and len(enemy.members) == troops.models == 1
    if alone:
        enemy.notes.use("lone-character")
    is_big = troops.is_monster or troops.is_chariot or any(map(is_machine, enemy.members))
    number = 7 - skill - modifier + (not is_big and (alone or target.has("loose")))
    if number > 6:
        enemy.notes.use("seven-to-hit")
    return number


def split_at_the_hit(shots_at: Sequence[Tree]) -> tuple[Tree, list[Tree]] | None:
    """The roll to hit, and what a hit then does to each member.

    There is none if some face of that roll has an effect of its own, as with poison.
    """
    rolls, after = [], []
    for tree in shots_at:
        outcomes: list[Tree] = []
        gate = _gate(tree.parts[0] if isinstance(tree, AttackDie) else tree, outcomes)
        if len(outcomes) > 1:
            return None
        after += outcomes or [NOTHING]
        rolls += [gate] if outcomes else []
    return labelled(AttackDie, rolls[0] if rolls else NOTHING), after


def _gate(tree: Tree, outcomes: list[Tree]) -> Tree:
    """The dice to hit alone, which score 1 for a hit. What followed them is put in `outcomes`."""
    if isinstance(tree, Roll) and tree.name.partition(",")[0] == "hit":
        branches = {face: _gate(branch, outcomes) for face, branch in tree.branches.items()}
        return Roll(tree.name, tree.dice, branches, tree.reroll)
    if tree is NOTHING:
        return NOTHING
    if tree not in outcomes:
        outcomes.append(tree)
    return HIT
