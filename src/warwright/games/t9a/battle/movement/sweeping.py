"""Sweeping Attacks: automatic hits on one enemy that a unit has moved over."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.core.rules.effects import Effect, Effects, Source
from warwright.dice.notation import Dice
from warwright.dice.rolls import repeat
from warwright.games.t9a.battle.state import NinthAgeBattle
from warwright.games.t9a.units.abilities import said_of
from warwright.games.t9a.units.words.shooting import SWEEPING
from warwright.tabletop.blocks.alternating.attacks import AttackCache
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember, EffectiveProfile
from warwright.tabletop.engine.decisions import Option, Question
from warwright.tabletop.geometry.measure import in_the_way, span
from warwright.tabletop.geometry.shapes import Shape, towards

SWEEP = Question("sweep", "Which enemy does {unit} make a Sweeping Attack on?", "target")

_WORDS = ("unit sweeps", "model sweeps")


def sweepers(battle: NinthAgeBattle, unit: AlternatingUnit) -> list[BlockMember]:
    able = (member for member in unit.members if not member.profile.words.isdisjoint(_WORDS))
    return [member for member in able if member.wounds and member not in battle.have_swept]


def passed_over(
    battle: NinthAgeBattle, unit: AlternatingUnit, start: Shape, end: Shape
) -> Iterator[AlternatingUnit]:
    """The unengaged enemies on the straight line between two places."""
    dx, dy, inches = towards(start.x, start.y, end.x, end.y)
    for enemy in battle.own(unit.side.other):
        near = not enemy.foes and in_the_way(start, dx, dy, inches, enemy.shape)
        if near and 0 < span(start, dx, dy, enemy.shape)[0] < inches:
            yield enemy


def _effects(attacks: AttackCache, profile: EffectiveProfile) -> Effects:
    """What is said of its sweep. If that has no Strength, it has its model's Str and AP."""
    said = said_of(profile.regiment.kit, SWEEPING)
    own = attacks.notes.effects(said, {SWEEPING: True, "missile": True})
    if own.has("shot strength"):
        return own
    part, source = profile.regiment.parts[0], Source("Sweeping Attack")
    stats = {"shot strength": part.strength, "ap": part.ap}
    return own.fired(Effect(word, Dice((), value), source) for word, value in stats.items())


def sweeping_hits(
    attacks: AttackCache, member: BlockMember, target: AlternatingUnit
) -> tuple[list[Dice], int, Effects]:
    """The dice for the number of hits, what their total is multiplied by, and each hit."""
    effects, own = member.profile.effects, _effects(attacks, member.profile)
    further_ranks = (target.models - 1) // target.files if target.files else 0
    dice = [*effects.each("unit sweeps"), *[*effects.each("model sweeps")] * member.models]
    dice += [*effects.each("sweeps ranks")] * further_ranks
    return dice, own.highest("shot multiplier") or 1, own


def sweep(battle: NinthAgeBattle, unit: AlternatingUnit, start: Shape) -> None:
    """After an advance or a march from `start`."""
    if not (members := sweepers(battle, unit)):
        return
    options = [*map(Option, passed_over(battle, unit, start, unit.shape))]
    if not (target := battle.offer(unit.side, SWEEP, options, unit=unit)):
        return
    attacks, before = battle.attack_cache, (target.wounds, target.models)
    for member in members:
        dice, times, own = sweeping_hits(attacks, member, target)
        hits = times * sum(battle.roller.throw("hits", each) for each in dice)
        for at, share in battle.share_hits(target, hits).items():
            battle.hit(at, repeat(share, attacks.hit_on(own, at.profile)), member)
        if member.profile.has("sweeps once"):
            battle.have_swept.append(member)
    battle.emit_unit_attack("shoot", "With a Sweeping Attack, ", unit, target)
    battle.remove_casualties()
    battle.after_shots(target, *before, unit)
