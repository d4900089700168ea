"""What a unit decides in a melee: a Weapon Master's weapon, and a Combat Reform."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from warwright.games.t9a.battle.state import Battle
from warwright.tabletop.blocks.melee import parties_of
from warwright.tabletop.blocks.units import Form, Host, Troop
from warwright.tabletop.geometry.measure import CONTACT, within
from warwright.tabletop.geometry.shapes import Box


def choose_weapons(battle: Battle, hosts: Sequence[Host]) -> None:
    for host in hosts:
        for member in [member for member in host.standing if member.form.has("weapon master")]:
            forms = battle.armoury.armed(member.form)
            worths = {n: partial(_worth, battle, hosts, member, form) for n, form in forms.items()}
            held = member.form.regiment.weapon
            name = battle.choose(host.side, "weapon", **worths)
            member.form = forms[name]
            if member.form.regiment.weapon is not held:
                words = member.name, host.side.name, name
                battle.tell("state", "{} ({}) takes up the {}.", *words, unit=host)


def _worth(battle: Battle, hosts: Sequence[Host], member: Troop, form: Form) -> float:
    """The wounds by which a member's side would win the round's blows, with it so armed."""
    held, member.form = member.form, form
    parties = parties_of(battle, hosts)
    member.form = held
    ours = [party for host, party in parties.items() if host.side is member.side]
    lost = battle.camp.forecaster.exchange(list(parties.values()))
    return sum([-wounds if party in ours else wounds for party, wounds in lost.items()])


def combat_reforms(battle: Battle, hosts: Sequence[Host]) -> None:
    """After the pursuits of a melee. An enemy that has only just run in is not yet faced."""
    for host in hosts:
        if len(host.foes) != 1 or host.fleeing:
            continue
        ((foe, facing),) = host.foes.items()
        place = _turned(battle, host, foe) if facing != "front" and foe in hosts else None
        ask = partial(battle.choose, host.side, "reform or stay", reform=lambda: 1.0, stay=float)
        if place and ask() == "reform":
            battle.notes.use("combat-reform")
            if battle.holds(host, "Combat Reform"):
                host.foes[foe] = "front"
                battle.place(host, place)
                battle.tell("reform", "{} turns to face {}.", host, foe, unit=host, target=foe)


def _turned(battle: Battle, host: Host, foe: Host) -> Box | None:
    """Its front where its flank or rear was, as near opposite the enemy as there is room for."""
    box, its = host.shape, foe.shape
    if not isinstance(box, Box):
        return None
    side = 1 if box.local(its.x, its.y)[0] > 0 else -1
    dx, dy = (-box.ux, -box.uy) if host.foes[foe] == "rear" else (side * box.uy, -side * box.ux)
    ahead = box.extent(dx, dy) - box.half_depth
    place = box.posed(box.x + dx * ahead, box.y + dy * ahead, dx, dy)
    right = min(max(place.local(its.x, its.y)[0], -box.radius), box.radius)
    for share in (1.0, 0.5, 0.0):
        slid = place.moved(dy * right * share, -dx * right * share)
        touched = [e for e in battle.own(foe.side) if within(slid, e.shape, CONTACT)]
        if touched == [foe] and battle.is_free(host, slid):
            return slid
    return None
