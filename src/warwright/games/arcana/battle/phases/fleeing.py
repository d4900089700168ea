"""The fleeing phase: broken units run, and their opponents may pursue."""

from __future__ import annotations

from math import inf

from warwright.dice.notation import D6
from warwright.games.arcana.battle.fighters import Stance, state_of
from warwright.games.arcana.battle.moves import arrive, follow
from warwright.games.arcana.battle.phases.melee import bleed, tell_attack
from warwright.games.arcana.battle.phases.morale import cover_retreat
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Host
from warwright.tabletop.blocks.escape import run
from warwright.tabletop.geometry.measure import CONTACT, SLACK, within
from warwright.tabletop.geometry.shapes import Box, Point, Shape
from warwright.tabletop.table.charges import side_of
from warwright.tabletop.table.paths import straight

_SAFE = 12
"""A unit that flees with no enemy this near has no reason to hurry."""
_A_STEP = 0.5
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
    inches = battle.roller.throw("flight", D6) * _per_inch(host) + speed
    path, way = run(battle, host, inches)
    battle.notes.use(*["terrain"] * bool(path.crossed))
    battle.disengage(host)
    host.ran = host.moved = True
    if battle.on_table(path.shape):
        battle.place(host, path.shape)
        battle.refresh(host)
        sentence = '{} flees {:.0f}".' if path.inches >= _A_STEP else "{} is hemmed in."
        battle.tell("flee", sentence, host, path.inches, unit=host, allowance=inches)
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


def _per_inch(host: Host) -> float:
    """A fast swimmer's allowance is in inches of water, and the die is in inches of ground."""
    return 1.0 if host.flying else host.open_ground


def _wishes_to_pursue(battle: Battle, host: Host, quarry: Host) -> bool:
    def gain() -> float:
        faster = battle.judge.speed(host) - battle.judge.speed(quarry)
        catches = min(1.0, max(0.0, (faster + 3.5) / 6))
        return battle.judge.value(quarry) * (0.1 + catches)

    def loss() -> float:
        return 0.15 * battle.judge.value(host)

    return battle.choose(host.side, "pursue or hold", pursue=gain, hold=loss) == "pursue"


def _pursue(battle: Battle, host: Host, quarry: Host, way: Point, fled: float) -> None:
    battle.notes.use("pursuit")
    inches = battle.roller.throw("pursuit", D6) * _per_inch(host) + battle.speed(host)
    start = _facing(battle, host, way)
    # Nothing on the ground stops a flyer, which would otherwise overshoot.
    farthest = fled if host.flying else inf
    path = straight(battle, host, start, way, farthest, inches + SLACK, touching=True)
    if path.met is not quarry and path.inches > fled:
        path = straight(battle, host, start, way, fled, inches, touching=True)
    host.ran = True
    follow(battle, host, path, inches, "pursue", '{} pursues {:.0f}".', path.inches)
    met = quarry if within(host.shape, quarry.shape, CONTACT) else path.met
    if met is quarry or path.inches >= fled - CONTACT:
        bleed(battle, quarry, _attacks(battle, host, quarry), host.exposed)
        tell_attack(battle, "caught", "In pursuit, ", host, quarry)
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
    wounds = [member.pooled for member in host.members + quarry.members]
    state = state_of((striker.unit, striker.enemy), wounds)
    return striker.attacks(quarry.members.index(quarry.exposed), state)
