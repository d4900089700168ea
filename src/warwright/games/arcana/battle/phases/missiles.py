"""The missile phase, and shots at a charge."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from warwright.games.arcana.battle.attacks import Armoury, Missile
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Host, Troop
from warwright.games.arcana.battle.volleys import Shot, Volley, loose
from warwright.games.arcana.combat.shooting import SHOOTING_RANKS
from warwright.tabletop.engine.decisions import AnyBody, Option, Target
from warwright.tabletop.geometry.measure import gap, within
from warwright.tabletop.table.sight import cover, in_front, sees

MIRAGE = 6.0

_SCREEN = 12


def distance(host: Host, target: Host) -> float:
    return max(0.0, gap(host.shape, target.shape)) + Battle.height * (host.high != target.high)


def can_see(battle: Battle, host: Host, target: Host) -> bool:
    def through(between: Sequence[AnyBody]) -> bool:
        screen = between[0]
        loose = len(between) == 1 and screen.side is host.side and not screen.files
        if loose and within(host.shape, screen.shape, _SCREEN):
            battle.notes.use("a16")
            return True
        return False

    return sees(battle, host, target.shape, through)


def is_loaded(battle: Battle, member: Troop, missile: Missile) -> bool:
    attack = missile.blow.attack
    turns = member.fired.get(attack, ())
    if attack.shots and len(turns) >= attack.shots:
        battle.notes.use("a32")
        return False
    return not (missile.reloads and battle.turn - 1 in turns)


def is_armed(host: Host) -> bool:
    ready = not (host.shot or host.foes or host.fleeing)
    return ready and any(m.wounds and m.form.regiment.model.missile for m in host.members)


def aim(
    battle: Battle,
    armoury: Armoury,
    host: Host,
    target: Host,
    away: float | None,
    *,
    natural: bool = False,
) -> Volley:
    """Each member's best loaded attacks. With no distance, they are at normal range."""
    friend = next((foe for foe in target.foes if foe.side is host.side and foe.wounds), None)
    sheltered = cover(battle, target, host)
    exposed, shots = target.exposed.form, []
    for index, member in enumerate(host.members):
        if not member.wounds or not member.form.regiment.model.missile:
            continue
        form = battle.forms.also(member.form, "Firing into combat") if friend else member.form
        models = member.models
        if host.files and not index:
            models = min(models, max(0, host.files * SHOOTING_RANKS - (host.models - models)))
        for choice in armoury.missiles(form, bool(host.files)):
            able = []
            for missile in choice:
                band = 0 if away is None else missile.ranges.modifier(away)
                if band is None or natural > missile.natural or form.has("cannot attack"):
                    continue
                if is_loaded(battle, member, missile):
                    spoilt = host.late or (host.moved and not missile.natural)
                    modifier = band - sheltered - spoilt
                    mean = armoury.shot(missile.blow, exposed, not target.files, modifier)[1]
                    by_wounds = missile.blow.attack.dice is None
                    count = min(member.wounds, models * member.each) if by_wounds else models
                    able.append(Shot(member, missile, count, band, modifier, mean * models))
            if able:
                shots.append(max(able, key=lambda shot: shot.mean))
    return Volley(host, target, shots, friend, sheltered)


def worth(battle: Battle, host: Host, target: Host, away: float | None) -> float:
    """To the shooter's own side."""
    volley = aim(battle, battle.adviser.armoury, host, target, away)
    wounds = sum(shot.mean for shot in volley.shots)
    gain = battle.adviser.harm(target, wounds)
    if volley.friend:
        gain -= battle.adviser.harm(volley.friend, wounds / 2)
    return gain if target.side is not host.side else -gain


def missile_phase(battle: Battle) -> None:
    """Everybody aims before anybody falls."""
    battle.phase = "missile"
    battle.refresh()
    volleys = [volley for host in battle.bodies if (volley := _chosen(battle, host))]
    sizes = [volley.target.base_units for volley in volleys]
    exposed = [volley.target.exposed for volley in volleys]
    for volley, size, member in zip(volleys, sizes, exposed, strict=True):
        loose(battle, volley, "Shooting, ", size, member)
    battle.settle()


def is_spellbound(battle: Battle, host: Host) -> bool:
    """Whether an enemy's mirage has its eye."""
    return bool(mirages(battle, host))


def mirages(battle: Battle, host: Host) -> list[tuple[float, float]]:
    if host.foes or all(member.lore for member in host.standing):
        return []
    return [
        (charm.piece.shape.x, charm.piece.shape.y)
        for charm in battle.charms
        if charm.piece and charm.spell.terrain == "marker" and charm.caster.side is not host.side
        if within(host.shape, charm.piece.shape, MIRAGE - charm.spell.radius)
    ]


def targets(battle: Battle, host: Host, *, anyone: bool = False) -> list[tuple[Host, float]]:
    """The units that it can shoot at now, and how far off each is."""
    armoury = battle.adviser.armoury
    ranges = [
        missile.ranges.long
        for member in host.standing
        if "cannot attack" not in member.form.words
        for choice in armoury.missiles(member.form, bool(host.files))
        for missile in choice
        if is_loaded(battle, member, missile)
    ]
    found = []
    for target in battle.bodies if ranges else ():
        enemy = target.side is not host.side
        if target is host or not target.wounds or not (enemy or anyone):
            continue
        if not within(host.shape, target.shape, max(ranges)) or (enemy and target.has("hidden")):
            continue
        away = distance(host, target)
        in_arc = away <= max(ranges) and in_front(host.shape, target.shape)
        if in_arc and can_see(battle, host, target):
            found.append((target, away))
    return found


def _chosen(battle: Battle, host: Host) -> Volley | None:
    if not is_armed(host) or is_spellbound(battle, host):
        return None
    misled = host.has("misled")
    side, sign = (host.side.other, -1) if misled else (host.side, 1)

    def signed(target: Host, away: float) -> float:
        return sign * worth(battle, host, target, away)

    found = targets(battle, host, anyone=misled)
    options = [Option(target, partial(signed, target, away), away) for target, away in found]
    chosen = battle.players[side].target(Target(side, host, options)) if options else None
    return None if chosen is None else aim(battle, battle.armoury, host, *found[chosen])


def shoot_at_charge(battle: Battle, host: Host, target: Host, *, charging: bool) -> None:
    """A charged unit's shot, or a charger's with Natural missiles, in place of the turn's."""
    if not is_armed(host) or not target.wounds or target.has("hidden"):
        return
    if is_spellbound(battle, host) or not in_front(host.shape, target.shape):
        return
    volley = aim(battle, battle.armoury, host, target, None, natural=charging)
    if volley.shots and can_see(battle, host, target):
        gain = partial(worth, battle, host, target, None)
        if battle.choose(host.side, "shoot at the charge", shoot=gain, hold=float) == "shoot":
            battle.notes.use("stand-and-shoot", "charge-shots")
            how = "Shooting on the charge, " if charging else "Standing to shoot, "
            loose(battle, volley, how, target.base_units, target.exposed)
