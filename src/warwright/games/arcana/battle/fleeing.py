"""The fleeing phase: broken units run, and their opponents may pursue."""

from __future__ import annotations

from math import inf

from warwright.dice.notation import D6
from warwright.games.arcana.battle.fighters import Stance, state_of
from warwright.games.arcana.battle.melee import bleed, wounds_text
from warwright.games.arcana.battle.morale import cover_retreat
from warwright.games.arcana.battle.movement import arrive, follow
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Host
from warwright.tabletop.charges import side_of
from warwright.tabletop.flight import run
from warwright.tabletop.measure import CONTACT, SLACK, within
from warwright.tabletop.shapes import Box, Point, Shape
from warwright.tabletop.travel import straight

_SAFE = 12
"""A unit that flees with no enemy this near has no reason to hurry."""
_ASKEW = 0.9
"""A block turns to pursue if the cosine of its angle to the chase is below this."""


def fleeing_phase(battle: Battle) -> None:
    battle.phase = "fleeing"
    broken = [host for host in battle.bodies if host.fleeing and not host.has("frozen")]
    for host in sorted(broken, key=lambda host: bool(host.foes)):
        if host.present and host.wounds:
            _flee(battle, host)
    battle.settle()


def _flee(battle: Battle, host: Host) -> None:
    battle.notes.use("flee", "flee-details")
    foes, speed = list(host.foes), battle.speed(host)
    if not foes:
        chased = any(within(host.shape, e.shape, _SAFE) for e in battle.own(host.side.other))
        pace = battle.choose(host.side, "how far to flee", far=lambda: chased, near=lambda: 0.5)
        speed *= pace == "far"
    inches = battle.roller.throw("flight", D6) + speed
    path, way = run(battle, host, inches)
    battle.disengage(host)
    host.ran = host.moved = True
    if battle.on_table(path.shape):
        battle.place(host, path.shape)
        battle.tell("flee", '{} flees {:.0f}".', host, path.inches, unit=host, allowance=inches)
    else:
        for member in host.members:
            battle.wound(member, member.wounds, host.broken_by, "fled")
        battle.remove(host)
        battle.tell("fled", "{} flees off the table.", host, unit=host)
    for friend in battle.own(host.side):
        if friend in path.passed and not friend.fleeing:
            cover_retreat(battle, friend, host)
    for foe in foes:
        able = foe.wounds and not (foe.foes or foe.fleeing or foe.ran) and battle.speed(foe)
        if host.present and host.wounds and able and _wishes_to_pursue(battle, foe, host):
            _pursue(battle, foe, host, way, path.inches)


def _wishes_to_pursue(battle: Battle, host: Host, quarry: Host) -> bool:
    def gain() -> float:
        catches = min(1.0, max(0.0, (battle.speed(host) - battle.speed(quarry) + 3.5) / 6))
        return battle.judge.value(quarry) * (0.1 + catches)

    def loss() -> float:
        return 0.15 * battle.judge.value(host)

    return battle.choose(host.side, "pursue or hold", pursue=gain, hold=loss) == "pursue"


def _pursue(battle: Battle, host: Host, quarry: Host, way: Point, fled: float) -> None:
    inches = battle.roller.throw("pursuit", D6) + battle.speed(host)
    start = _facing(battle, host, way)
    path = straight(battle, host, start, way, inf, inches + SLACK, touching=True)
    if path.met is not quarry and path.inches > fled:
        path = straight(battle, host, start, way, fled, inches, touching=True)
    host.ran = True
    follow(battle, host, path, inches, "pursue", '{} pursues {:.0f}".', path.inches)
    if within(host.shape, quarry.shape, CONTACT) or path.inches >= fled - CONTACT:
        lost = bleed(battle, quarry, _attacks(battle, host, quarry), host.exposed)
        sentence = "{} catches {}: {} lost."
        battle.tell("caught", sentence, host, quarry, wounds_text(lost), unit=host, target=quarry)
    met = path.met
    if isinstance(met, Host) and met.side is not host.side and met.wounds:
        arrive(battle, host, met, side_of(met.shape, host.shape))


def _facing(battle: Battle, host: Host, way: Point) -> Shape:
    box = host.shape
    if isinstance(box, Box) and box.ux * way[0] + box.uy * way[1] < _ASKEW:
        turned = box.posed(box.x, box.y, *way)
        if battle.is_free(host, turned):
            battle.place(host, turned)
            battle.tell("reform", "{} turns to pursue.", host, unit=host)
    return host.shape


def _attacks(battle: Battle, host: Host, quarry: Host) -> int:
    """The melee attacks that it could make on them."""
    striker = battle.armoury.striker(Stance(host.forms, host.files), Stance(quarry.forms), 2)
    wounds = [member.wounds for member in host.members + quarry.members]
    state = state_of((striker.unit, striker.enemy), wounds)
    at = quarry.members.index(quarry.exposed)
    attacks = 0.0
    for line in striker.lines:
        if at in line.against and striker.reaches(line.blow, striker.enemy.members[at]):
            models, by = striker.fighting(line.who.member, state), host.members[line.who.member]
            by_wounds = min(by.wounds, models * by.each)
            attacks += by_wounds if line.who.by_wounds else models * line.blow.dice.mean
    return round(attacks)
