"""Shooting: who can see whom, and the shots of `odds`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from warwright.dice.rolls import repeat, roll
from warwright.tabletop.blocks.attacks import Armoury, Gun
from warwright.tabletop.blocks.state import Battle
from warwright.tabletop.blocks.units import Host, Stance, Troop
from warwright.tabletop.engine.decisions import Option, Target
from warwright.tabletop.geometry.measure import gap, within

STANDING = "Stand and shoot"
"""The mark of a unit that shoots at its charger."""

_COVER = ((), ("Soft cover",), ("Hard cover",))


def farthest(armoury: Armoury, host: Host) -> int:
    return max([g.reach for m in host.members for g in armoury.guns(m.form, ())], default=0)


def shooters(
    armoury: Armoury, host: Host, distance: float, marks: tuple[str, ...]
) -> Iterator[tuple[Troop, Stance, Gun, int]]:
    """Each gun that can shoot so far, with how it is shot and by how many models."""
    for member in host.members:
        guns = armoury.guns(member.form, marks)
        for gun in guns:
            if distance > gun.reach or (gun.rooted and "Moved" in marks):
                continue
            models = member.models
            if host.files and member is host.members[0]:
                models = min(models, host.files * gun.ranks - len(host.members) + 1)
            models = min(models, 1) if gun.leader else models - any(g.leader for g in guns)
            far = ("Long range",) * (2 * distance > gun.reach)
            if models > 0:
                yield member, Stance((member.form,), marks=marks + far), gun, models


def shooting_phase(battle: Battle) -> None:
    battle.begin("shooting")
    before = {host: (host.wounds, host.models) for host in battle.own(battle.active.other)}
    hit: dict[Host, Host] = {}
    for host in battle.own(battle.active):
        if not host.free or host.busy or not (reach := farthest(battle.armoury, host)):
            continue
        marks = ("Moved",) * host.moved + battle.on_a_hill * host.is_in("hill")
        options = [
            Option(enemy, partial(battle.judge.volley, host, enemy, away, host.moved), away)
            for enemy in before
            if enemy.free or (enemy.fleeing and enemy.present and not enemy.foes)
            if within(host.shape, enemy.shape, reach)
            if battle.can_see(host, enemy, all_round=battle.sees_all_round(host))
            for away in [gap(host.shape, enemy.shape)]
            if any(shooters(battle.armoury, host, away, marks))
        ]
        chosen = (
            battle.players[host.side].target(Target(host.side, host, options)) if options else None
        )
        if chosen is not None:
            hit[options[chosen].subject] = host
            _shoot(battle, host, options[chosen].subject, options[chosen].distance, marks)
    for enemy, by in hit.items():
        battle.shot_at(enemy, *before[enemy], by)


def stand_and_shoot(battle: Battle, host: Host, charger: Host) -> None:
    """A charger that starts out of range is shot as it comes within it."""
    before = charger.wounds, charger.models
    away = min(gap(host.shape, charger.shape), farthest(battle.armoury, host))
    host.busy = True
    _shoot(battle, host, charger, away, (STANDING, *battle.on_a_hill * host.is_in("hill")))
    battle.shot_at(charger, *before, host)


def _shoot(battle: Battle, host: Host, target: Host, away: float, marks: tuple[str, ...]) -> None:
    battle.notes.use("shooting", "attack-sequence", "line-of-sight")
    theirs = Stance(target.forms, marks=_COVER[battle.cover(target, host)])
    for member, ours, gun, models in shooters(battle.armoury, host, away, marks):
        shots = battle.armoury.shots(ours, gun, theirs)
        count = battle.roller.total(repeat(models, roll("shots", shots.dice)))
        strays = battle.roller.total(repeat(count, shots.strays))
        for at, each, times in zip(
            target.members, shots.at, (count - strays, strays), strict=False
        ):
            battle.hit(at, repeat(times, each), member, spills=shots.spills)
    opening = "Standing to shoot" if STANDING in marks else "Shooting"
    troops = host.exposed
    battle.tell_attack(
        "shoot", f"{opening}, {host}", host, target, plural=troops.full > troops.each
    )
    battle.settle()
