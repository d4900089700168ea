"""A volley in Warhammer 6th edition."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warwright.combat.shooting import cannot_shoot, check_range, is_long_range, troops_that_shoot
from warwright.combat.state import Flag, Side, Track
from warwright.combat.steps import AtOnce, Melee, SetFlag, Step, Strike, Test, always
from warwright.core.errors import refuse
from warwright.core.names import listed
from warwright.core.rules.effects import Effects
from warwright.dice.notation import Dice
from warwright.dice.rolls import NOTHING, Tree, on_d6, repeat, repeat_rolled, roll, total
from warwright.games.whfb6.combat.attacks import shot
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Combatant
from warwright.games.whfb6.units.regiment import Regiment

ON_A_MASTER = on_d6("beast or master", 6)


class _Shooters(NamedTuple):
    models: int
    shots: Dice
    """Of each model."""
    at: list[Tree]
    """One shot at the troops, and if they are a herd one at its masters."""
    spills: bool


def volley(units: Sequence[Combatant], enemy: Combatant) -> Melee:
    notes = enemy.notes
    notes.use("shooting")
    if enemy.situation.distance is None:
        notes.assume("range", 'within half range, unless a unit has "long range"')
    groups = [group for unit in units for group in _shooters(unit, enemy)]
    own = tuple(unit.track for unit in units)
    if not enemy.regiment.masters:
        tree = total(repeat(g.models, repeat_rolled("shots", g.shots, g.at[0])) for g in groups)
        strike = Strike(
            "shooting", enemy.track, always, lambda _: tree, all(g.spills for g in groups)
        )
        return Melee((*own, enemy.track), lambda *_: [strike])
    notes.use("herd-shooting")
    if any(unit.kit.says("hits") or unit.kit.says("follow-up") for unit in units):
        notes.assume("herd", "all the hits of one shot fall on beasts, or all on masters")
    # Characters are out of reach of a single volley, and stand behind the masters.
    beasts, masters = Track(Side.B, enemy.pools[0]), Track(Side.B, *enemy.pools[1:])
    steps = [step for group in groups for step in _at_a_herd(group, beasts, masters)]
    return Melee((*own, beasts, masters), lambda *_: steps)


def _at_a_herd(group: _Shooters, beasts: Track, masters: Track) -> list[Step]:
    """Shots are shared out, not hits. The odds are the same, and a shot keeps its triggers."""
    fired, strays = Flag("shots"), Flag("shots at masters")

    def at(track: Track, each: Tree, sign: int) -> Strike:
        return Strike(
            "shooting",
            track,
            lambda state: (state[strays] if sign > 0 else state[fired] - state[strays],),
            lambda pool, count: repeat(count, each) if pool is track.pools[0] else NOTHING,
            group.spills,
        )

    return [
        Test("shots", fired, always, lambda: repeat(group.models, roll("shots", group.shots))),
        Test("strays", strays, lambda state: (state[fired],), lambda n: repeat(n, ON_A_MASTER)),
        AtOnce([at(beasts, group.at[0], -1), at(masters, group.at[1], 1)]),
        SetFlag(fired, lambda _: 0),
        SetFlag(strays, lambda _: 0),
    ]


def _shooters(unit: Combatant, enemy: Combatant) -> list[_Shooters]:
    groups = [group for member in unit.members for group in _of_one_kind(unit, member, enemy)]
    if groups:
        return groups
    regiment = unit.regiment
    if (ignored := regiment.unit.design.ignored) and not regiment.machines:
        fix = f"Not played: {listed(ignored)}. Leave out --missile."
        raise refuse(regiment.unit.place, "has no missile weapon that is played", fix)
    raise cannot_shoot(regiment.unit.place, is_war_machine=bool(regiment.machines))


def _of_one_kind(unit: Combatant, member: Regiment, enemy: Combatant) -> Iterator[_Shooters]:
    rider, distance = member.parts[0], unit.situation.distance
    own = unit.effects(member, FIRST_ROUND, rider)
    is_only_his = own.highest("range") is None and member.kit.holds("champion")
    if is_only_his:
        own = shooting_effects(unit, member, enemy, far=False, champion=True)
    reach = own.highest("range")
    if reach is None:
        return
    place = member.unit.place
    if own.has("moved") and own.has("move or fire"):
        raise refuse(place, "cannot shoot this weapon after moving", 'Leave out "moved".')
    check_range(place, distance, reach)
    far = own.has("long range") if distance is None else is_long_range(distance, reach)
    models = member.models - member.lost // member.stats.w
    if member is unit.regiment:
        files, ranks = unit.block.files, shooting_ranks(own)
        models = troops_that_shoot(models, files, ranks, len(member.characters))
    champions = min(models, member.kit.holds("champion"))
    for count, champion in ((models - champions, False), (champions, True)):
        if (champion and not count) or (is_only_his and not champion):
            continue
        own = shooting_effects(unit, member, enemy, far=far, champion=champion)
        # A Marksman's own gun may reach further than his unit's, or less far.
        if (his := own.highest("range") or reach) != reach:
            if (distance or 0) > his or (own.has("moved") and own.has("move or fire")):
                continue
            far = own.has("long range") if distance is None else is_long_range(distance, his)
        each = shots(unit, member, enemy, far=far, champion=champion)
        yield _Shooters(count, *each, unit.spills_into(enemy))


def shooting_effects(
    unit: Combatant, member: Regiment, enemy: Combatant, *, far: bool, champion: bool
) -> Effects:
    facts = {"far": far, "champion": champion} | enemy.target_facts(enemy.regiment, FIRST_ROUND)
    return unit.effects(member, FIRST_ROUND, member.parts[0], facts)


def shooting_ranks(own: Effects) -> int:
    return 1 + max(0, own.total("ranks"))


def shots(
    unit: Combatant, member: Regiment, enemy: Combatant, *, far: bool, champion: bool
) -> tuple[Dice, list[Tree]]:
    """How many shots one model has, and one at the troops and at a herd's masters."""
    own = shooting_effects(unit, member, enemy, far=far, champion=champion)
    several = own.highest("multiple shots") or 1
    several = 1 if several > 1 and own.has("single shot") else several
    number = _to_hit(member, own, enemy, far=far, several=several > 1)
    facts = {"far": far, "champion": champion, "hit roll": number}
    at = [
        shot(
            number,
            member.stats,
            unit.effects(
                member,
                FIRST_ROUND,
                member.parts[0],
                facts | enemy.target_facts(target, FIRST_ROUND),
            ),
            target,
            enemy.as_a_target(target, FIRST_ROUND),
        )
        for target in enemy.members[: 2 if enemy.regiment.masters else 1]
    ]
    if number > 6:
        unit.notes.use("seven-to-hit")
        if member.kit.holds("poison"):
            unit.notes.use("poison-needs-a-six")
    return own.dice("shots") + several, at


def _to_hit(member: Regiment, own: Effects, enemy: Combatant, *, far: bool, several: bool) -> int:
    skill = member.stats.bs + own.total("bs")
    if skill <= 0:
        enemy.notes.use("bs-zero")
        return 10
    target = enemy.effects(enemy.regiment, FIRST_ROUND)
    modifier = own.total("to hit") + target.total("to be hit") + target.has("large") - several
    modifier -= target.highest("cover") or 0
    penalties = far + own.has("moved")
    if penalties and not own.has("steady aim"):
        modifier -= penalties
    alone = enemy.regiment.is_character and len(enemy.members) == enemy.regiment.models == 1
    if alone:
        enemy.notes.use("lone-character")
    return 7 - skill - modifier + (alone or target.has("loose"))
