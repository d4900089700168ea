"""The missile phase, and shots at a charge."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from warwright.dice.rolls import NOTHING, Roll, Score, Tree, repeat
from warwright.games.arcana.battle.armoury import Armoury, Missile
from warwright.games.arcana.battle.melee import wounds_text
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Host, Troop
from warwright.games.arcana.shooting import SHOOTING_RANKS
from warwright.tabletop.decisions import AnyBody, Option, Target
from warwright.tabletop.measure import gap, within
from warwright.tabletop.sight import cover, in_front, sees

HEIGHT = 6.0
"""What flying high adds to a distance."""
MIRAGE = 6.0

_SCREEN = 12
_LARGE = 30
"""The base units from which a block was once easier to hit."""
_MISS = Score(-1)


class Shot(NamedTuple):
    by: Troop
    missile: Missile
    shooters: int
    """Models, or wounds for an attack that has a die for each."""
    band: int
    modifier: int
    mean: float


class Volley(NamedTuple):
    host: Host
    target: Host
    shots: list[Shot]
    friend: Host | None
    """Whom its misses strike."""
    cover: int = 0


def distance(host: Host, target: Host) -> float:
    return max(0.0, gap(host.shape, target.shape)) + HEIGHT * (host.high != target.high)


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
                    modifier = band - sheltered - (host.moved and not missile.natural)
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
        loose(battle, volley, "shoots at", size, member)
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
            verb = "charges in, shooting at" if charging else "stands and shoots at"
            loose(battle, volley, verb, target.base_units, target.exposed)


def loose(battle: Battle, volley: Volley, verb: str, size: int, exposed: Troop) -> None:
    """`size` is the target's base units, and `exposed` whom shots strike, before any losses."""
    host, target, shots, friend, _ = volley
    host.shot = True
    _note(battle, volley, size, exposed)
    lost = strays = dice = 0
    for shot in shots:
        blow = shot.missile.blow
        shot.by.fired.setdefault(blow.attack, []).append(battle.turn)
        die = battle.armoury.shot(blow, exposed.form, not target.files, shot.modifier)[0]
        thrown = battle.roller.blows(
            blow.thrown(shot.shooters, _with_misses(die) if friend else die)
        )
        hits = [wounds for wounds in thrown if wounds > 0]
        lost += battle.land(exposed, hits, shot.by, battle.overkill(exposed))
        if friend and len(thrown) > len(hits):
            strays += _stray(battle, shot, die, friend, len(thrown) - len(hits))
        if shot.band >= 0:
            dice += round(shot.shooters * (blow.dice.mean if blow.attack.dice else 1))
    aloft = target.high or (battle.speed(target) and target.flying)
    # It takes one marker a turn, and that outlasts any from the turn before.
    unmarked = target.wounds and not target.foes and target.disrupted_until <= battle.turn
    disrupted = aloft and unmarked and dice >= size
    if disrupted:
        battle.notes.use("a29")
        target.disrupted_until = battle.turn + 1
    more = f", and {friend} loses {wounds_text(strays)} to its misses" if strays else ""
    more += ". It is disrupted" * bool(disrupted)
    sentence = "{} {} {}: {} lost{}."
    battle.tell(
        "shoot", sentence, host, verb, target, wounds_text(lost), more, unit=host, target=target
    )


def _note(battle: Battle, volley: Volley, size: int, exposed: Troop) -> None:
    """The table has decided these, so no unit's own rules will list them."""
    host, target, shots = volley.host, volley.target, volley.shots
    acting = {
        "a9": target.files and size >= _LARGE,
        "a13": volley.friend,
        "a25": len(target.members) > 1,
        "characters-hit": exposed is not target.members[0],
        "close-range": any(shot.band > 0 for shot in shots),
        "long-range": any(shot.band < 0 for shot in shots),
        "moved": host.moved and not all(shot.missile.natural for shot in shots),
        "cover": volley.cover == 1,
        "full-cover": volley.cover > 1,
        "flight": host.high or target.high,
    }
    battle.notes.use("who-shoots", "sight", *(rule for rule, acts in acting.items() if acts))


def _with_misses(die: Tree) -> Tree:
    if not isinstance(die, Roll) or die.name != "hit":
        return die
    branches = {face: _MISS if hit is NOTHING else hit for face, hit in die.branches.items()}
    return Roll(die.name, die.dice, branches, die.reroll)


def _stray(battle: Battle, shot: Shot, die: Tree, friend: Host, misses: int) -> int:
    """Each miss is thrown again at the same number, and the friends then make their own saves."""
    assert isinstance(die, Roll)
    struck = friend.exposed
    theirs = battle.armoury.shot(shot.missile.blow, struck.form, not friend.files, shot.modifier)[0]
    if not isinstance(theirs, Roll):
        return 0
    hit = theirs.branches[1]
    branches = {face: NOTHING if was is NOTHING else hit for face, was in die.branches.items()}
    again = repeat(misses, Roll("hit friends", die.dice, branches))
    return battle.strike(struck, again, shot.by, battle.overkill(struck))
