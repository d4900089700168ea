"""The melee phase. The table says who can get at whom, and the strikes are those of `fight`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from warwright.combat.state import Side
from warwright.dice.rolls import NOTHING
from warwright.tabletop.blocks.fleeing import break_off, overrun, rout
from warwright.tabletop.blocks.melee_units import Party
from warwright.tabletop.blocks.state import Battle
from warwright.tabletop.blocks.units import CHARGING, Host
from warwright.tabletop.geometry.measure import shared_front
from warwright.tabletop.geometry.shapes import Box

_CORNERS = 2


def melee_phase(battle: Battle) -> None:
    battle.begin("melee")
    for host in list(battle.bodies):
        host.busy = False
        if host.fleeing and (foe := next((f for f in host.foes if not f.fleeing), None)):
            battle.destroy(host, foe.exposed, "caught", "{} is run down by {}.", foe)
        elif not host.foes:
            host.rounds, host.role, host.hindered = 0, 0, False
    for hosts in list(_melees(battle)):
        if hosts := [h for h in hosts if h.present and any(foe in hosts for foe in h.foes)]:
            _fight(battle, hosts)


def _melees(battle: Battle) -> Iterator[list[Host]]:
    seen: list[Host] = []
    for first in battle.bodies:
        if first.foes and first not in seen:
            seen += (hosts := melee_of(first))
            yield hosts


def melee_of(first: Host) -> list[Host]:
    hosts = [first]
    for host in hosts:
        hosts += [foe for foe in host.foes if foe not in hosts]
    return hosts


def parties_of(battle: Battle, hosts: Sequence[Host]) -> dict[Host, Party]:
    first, parties = battle.tie_winner(hosts), {}
    for host in hosts:
        stance = battle.stance(host)._replace(role=host.role, hindered=host.hindered)
        wounds = [member.wounds for member in host.members]
        parties[host] = Party(stance, wounds, list(wounds), host.rounds + 1)
    for host, party in parties.items():
        party.flags, party.wins_ties = dict(host.flags), host.side is first
        party.looks = tuple(
            [piece.kind.look for piece in host.ground if host.is_in(piece.kind.look)]
        )
        foes = host.front_first(foe for foe in host.foes if foe in parties)
        for foe, places in zip(foes, _places(host, foes), strict=True):
            party.foes[parties[foe]], party.places[parties[foe]] = host.foes[foe], places
    return parties


def _places(host: Host, foes: Sequence[Host]) -> Iterator[int]:
    """The models that it can put against each enemy. No model fights two."""
    spare, (width, depth) = host.models, host.members[0].base
    for index, foe in enumerate(foes):
        flank = host.foes[foe] == "flank"
        edge = min(host.models, host.files or host.models)
        edge = -(-host.models // host.files) if flank and host.files else edge
        places = host.share_of(edge, foe, foes)
        if isinstance(host.shape, Box) and isinstance(foe.shape, Box):
            opposite = shared_front(host.shape, foe.shape) / (depth if flank else width)
            places = min(places, int(opposite + 0.05) + _CORNERS)
        places = min(spare, max(places, not index))
        spare -= places
        yield places


def _fight(battle: Battle, hosts: Sequence[Host]) -> None:
    battle.notes.use(*["several-units"] * (len(hosts) > 2))
    battle.facing_off(hosts)
    parties = parties_of(battle, hosts)
    _strike(battle, parties)
    chargers = {host: next(iter(host.foes)) for host in hosts if host.role == CHARGING}
    _result(battle, parties)
    for host in hosts:
        host.rounds, host.role = host.rounds + 1, 0
    victors = {h: foe for h, foe in chargers.items() if not any(f.wounds for f in h.foes)}
    battle.decided(hosts)
    broken = {host: list(host.foes) for host in hosts if host.fleeing}
    battle.settle()
    pursuers = {h: break_off(battle, h, foes) for h, foes in broken.items() if h.present}
    for host, fallen in victors.items():
        if host.free:
            overrun(battle, host, fallen)
    battle.fought(hosts, pursuers)


def _strike(battle: Battle, parties: dict[Host, Party]) -> None:
    owners = {party: host for host, party in parties.items()}
    for lot in battle.armoury.blows(list(owners)):
        for blow in lot:
            host, foe = owners[blow.party], owners[blow.foe]
            by, at = host.members[blow.by], foe.members[blow.at]
            lost = battle.hit(at, blow.tree, by, spills=blow.spills)
            blow.foe.wounds[blow.at] = at.wounds
            blow.foe.taken[blow.party] = blow.foe.taken.get(blow.party, 0) + lost * (not blow.at)
            if battle.log:
                who = by.name if blow.by else host.title
                name = f"{who}: {blow.part}" if blow.part else who
                attacker = f"{name} ({host.side.name})"
                battle.tell_attack("melee", attacker, host, foe, plural=by.full > by.each)


def _result(battle: Battle, parties: dict[Host, Party]) -> None:
    a, b = ([party for host, party in parties.items() if host.side is side] for side in Side)
    alive = [any(party.alive for party in side) for side in (a, b)]
    margin = battle.armoury.margin(a, b) if all(alive) else alive[0] - alive[1]
    winner = Side.A if margin > 0 else Side.B if margin else None
    if winner and all(alive):
        battle.tell("result", "{} wins the round by {}.", winner.name, abs(margin), margin=margin)
    elif all(alive):
        battle.tell("result", "The round is drawn.", margin=0)
    for host in parties:
        host.won = host.side is winner
        host.hindered &= not host.won
    for host, party in parties.items():
        if winner is host.side.other and party.alive and any(foe.alive for foe in party.foes):
            victor = max(host.foes, key=lambda foe: foe.wounds)
            defeat = battle.armoury.defeat(party, abs(margin))
            if defeat.test is not NOTHING and not battle.passes(host, "Break", *defeat[:2]):
                rout(host, victor)
                battle.tell("break", "{} breaks.", host, unit=host)
            if defeat.wounds is not NOTHING:
                wounds = battle.roller.total(defeat.wounds)
                lost = battle.bleed(host.members, wounds, victor.exposed, "crumbled")
                battle.tell_loss("crumble", host, lost, "for losing the round")
            battle.beaten(host)
