"""A volley in `odds`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warwright.combat.counts import pick
from warwright.combat.shooting import cannot_shoot, check_range, is_long_range, troops_that_shoot
from warwright.combat.state import Side, State, Track
from warwright.combat.steps import AtOnce, Lose, Melee, Step, Strike, always
from warwright.core.errors import InputError, refuse
from warwright.core.names import listed
from warwright.core.rules.auras import received
from warwright.core.rules.effects import Effects
from warwright.dice.rolls import repeat, repeat_rolled, roll, score, total
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Combatant
from warwright.games.whfb6.combat.shooting.gun_hits import GunHits
from warwright.games.whfb6.combat.shooting.gun_odds import Target
from warwright.games.whfb6.combat.shooting.sharing import is_sheltered
from warwright.games.whfb6.combat.shooting.shots import (
    RolledShots,
    Shooter,
    shooting_effects,
    shooting_parts,
    shooting_ranks,
    shots,
    split_at_the_hit,
)
from warwright.games.whfb6.units.guns import GUESSED, Gun, breaths, guns, is_machine
from warwright.games.whfb6.units.profile import Part
from warwright.games.whfb6.units.regiment import Regiment


class _Shooters(NamedTuple):
    models: int
    shots: RolledShots
    spills: bool


def volley(units: Sequence[Combatant], enemy: Combatant) -> Melee:
    notes, troops = enemy.notes, enemy.regiment
    notes.use("shooting")
    if enemy.situation.distance is None:
        notes.assume("range", 'within half range, unless a unit has "long range"')
    if machine := troops.machine:
        if machine.models > 1:
            notes.assume("target", f"{enemy.name}: the shots all fall on one machine and its crew")
        members = (*troops.characters, machine._replace(models=1))
        troops = troops._replace(models=troops.models // machine.models, characters=members)
        enemy = Combatant(troops, Side.B, enemy.situation, notes)
    target, groups, steps = Target(enemy), [], []
    for unit in units:
        own = [
            group
            for member in unit.members
            for part in shooting_parts(member)
            for group in _of_one_kind(unit, member, part, enemy)
        ]
        fired = list(_guns_fired(unit, target, must_reach=not own))
        if not own and not fired:
            raise _has_no_shot(unit.regiment)
        groups += own
        steps += fired
    steps += _ordinary(groups, target)
    if machine:
        notes.use("machine-and-crew")
        steps.append(lost_together(target.tracks[:-1], target.tracks[-1]))
    return Melee((*(unit.track for unit in units), *target.tracks), lambda *_: steps)


def _has_no_shot(regiment: Regiment) -> InputError:
    if (ignored := regiment.unit.design.ignored) and not regiment.machines:
        fix = f"Not played: {listed(ignored)}. Leave out --missile."
        return refuse(regiment.unit.place, "has no missile weapon that is played", fix)
    return cannot_shoot(regiment.unit.place, is_war_machine=bool(regiment.machines))


def lost_together(crew: Sequence[Track], machine: Track) -> Step:
    """The step in which a crew goes with its machine, and a machine with its crew."""

    def the_rest_of(track: Track) -> Lose:
        def reads(state: State) -> tuple[int]:
            is_lost = (state.wounds(machine) == 0) | (sum(map(state.wounds, crew)) == 0)
            return (pick(is_lost, state.wounds(track), 0),)

        return Lose("machine and crew", track, reads, score)

    return AtOnce([the_rest_of(track) for track in (*crew, machine)])


# Bows and the like


def _ordinary(groups: Sequence[_Shooters], target: Target) -> list[Step]:
    notes = target.enemy.notes
    if groups and not target.splits:
        if any(is_sheltered(target.standing, index) for index in range(len(target.tracks))):
            notes.use("shots-at-characters")
        tree = total(
            repeat(models, repeat_rolled("shots", dice, at[0])) for models, (dice, at), _ in groups
        )
        spills = all(group.spills for group in groups)
        return [Strike("shooting", target.tracks[0], always, lambda _: tree, spills)]
    return [step for group in groups for step in _shared(group, target)]


def _shared(group: _Shooters, target: Target) -> list[Step]:
    models, (dice, at), spills = group
    if split := split_at_the_hit(at):
        count, at = repeat_rolled("shots", dice, split[0]), split[1]
    else:
        count = roll("shots", dice)
        sentence = "shots are shared out in place of hits, as a roll to hit has effects of its own"
        target.enemy.notes.assume("sharing", sentence)
    return target.shared_out(repeat(models, count), lambda index, _: at[index], spills=spills)


def _check_can_shoot(own: Effects, place: str) -> None:
    if own.has("cannot shoot"):
        raise refuse(place, "cannot shoot", "Leave out what stops it, or --missile.")
    if own.has("moved") and own.has("move or fire"):
        raise refuse(place, "cannot shoot this weapon after moving", 'Leave out "moved".')


def _of_one_kind(
    unit: Combatant, member: Regiment, part: Part, enemy: Combatant
) -> Iterator[_Shooters]:
    distance = unit.situation.distance
    own = unit.effects(member, FIRST_ROUND, part)
    is_only_his = own.highest("range") is None and member.kit.holds("champion")
    if is_only_his:
        own = shooting_effects(unit, Shooter(member, part, True), enemy, far=False)
    reach = own.highest("range")
    if reach is None:
        return
    _check_can_shoot(own, member.unit.place)
    check_range(member.unit.place, distance, reach)
    far = own.has("long range") if distance is None else is_long_range(distance, reach)
    models = member.models - member.lost // member.stats.w
    if member is unit.regiment:
        others = sum(not character.rides for character in member.characters)
        in_front = troops_that_shoot(models, unit.block.files, shooting_ranks(own), others)
        if in_front < models and enemy.effects(enemy.regiment, FIRST_ROUND).has("large"):
            unit.notes.use("seeing-large-targets")
        else:
            models = in_front
    champions = min(models, member.kit.holds("champion"))
    for count, champion in ((models - champions, False), (champions, True)):
        if (champion and not count) or (is_only_his and not champion):
            continue
        shooter = Shooter(member, part, champion)
        own = shooting_effects(unit, shooter, enemy, far=far)
        # A Marksman's own gun may reach further than his unit's, or less far.
        if (his := own.highest("range") or reach) != reach:
            if (distance or 0) > his or (own.has("moved") and own.has("move or fire")):
                continue
            far = own.has("long range") if distance is None else is_long_range(distance, his)
        yield _Shooters(count, shots(unit, shooter, enemy, far=far), unit.spills_into(enemy))


# Guns and breath


def _guns_fired(unit: Combatant, target: Target, *, must_reach: bool) -> Iterator[Step]:
    """With other weapons to fire, a unit may leave out a breath that is out of reach."""
    firers = [(member, member) for member in unit.members]
    if machine := unit.regiment.machine:
        ours, theirs = ([member.kit for member in each.members] for each in (unit, target.enemy))
        given = received(ours, theirs, unit.situation.inches_apart)
        firers.append((machine._replace(kit=(machine.kit + given).once_each()), unit.regiment))
    for member, crew in firers:
        own = unit.notes.effects(member.kit, unit.facts(member, FIRST_ROUND))
        for gun in (*_chosen_shot(unit, guns(member), own), *breaths(member)):
            distance = _distance(unit, gun, own)
            if distance > gun.reach and gun.manner == "breath" and not must_reach:
                continue
            if gun.manner != "breath" or own.has("cannot shoot"):
                _check_can_shoot(own, member.unit.place)
            _check_distance(gun, distance, member.unit.place)
            is_slow = is_machine(member) or gun.manner != "shots"
            if is_slow and crew.kit.holds("stand-and-shoot"):
                if not must_reach:
                    continue
                cause = f"cannot stand and shoot with its {gun}"
                raise refuse(member.unit.place, cause, 'Leave out "stand and shoot".')
            far = is_long_range(distance, gun.max_range)
            facts = unit.facts(member, FIRST_ROUND)
            hits = GunHits(gun, crew.stats, facts, target.enemy, far=far)
            models = member.models - member.lost // member.stats.w
            yield from target.gun_steps(hits, models, distance)


def _chosen_shot(unit: Combatant, found: Sequence[Gun], own: Effects) -> Sequence[Gun]:
    if len(found) > 1:
        if own.has("second shot"):
            return found[1:2]
        unit.notes.assume("shot", f'{unit.name}: a single shot, unless you add "{found[1]}"')
    elif found and unit.regiment.chosen.says("second shot"):
        cause = f"has only one way to fire its {found[0]}"
        raise refuse(unit.regiment.unit.place, cause, 'Leave out "grapeshot" or "volley".')
    return found[:1]


def _distance(unit: Combatant, gun: Gun, own: Effects) -> float:
    notes, distance = unit.notes, unit.situation.distance
    if distance is None:
        share = 0.75 if own.has("long range") else 0.5
        distance = max(gun.min_range, share * gun.reach)
        if gun.manner in (*GUESSED, "breath"):
            notes.assume("distance", f'the target is {distance:g}" from {unit.name}, and faces it')
    if gun.manner == "crank":
        phrase = f"cranks {gun.amount.plus + 1} dice of hits"
        notes.assume("dice", f'{unit.name} cranks {gun.amount}, unless you add "{phrase}"')
    return distance


def _check_distance(gun: Gun, distance: float, place: str) -> None:
    check_range(place, distance, gun.reach)
    if distance < gun.min_range:
        cause = f'cannot shoot under {gun.min_range}", and the target is {distance:g}" away'
        raise refuse(place, cause, "Give a longer --distance.")
