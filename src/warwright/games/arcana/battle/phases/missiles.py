"""The missile phase, and shots at a charge."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from warwright.games.arcana.battle.attacks import ArcanaAttacks, Missile
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.battle.volleys import Shot, Volley, loose
from warwright.games.arcana.combat.shooting import SHOOTING_RANKS
from warwright.tabletop.engine.old import Option, Target
from warwright.tabletop.geometry.measure import gap, within
from warwright.tabletop.table.sight import cover, in_front, sees
from warwright.tabletop.table.units import AnyUnit

MIRAGE = 6.0

_SCREEN = 12


def distance(unit: ArcanaUnit, target: ArcanaUnit) -> float:
    return max(0.0, gap(unit.shape, target.shape)) + ArcanaBattle.height * (
        unit.high != target.high
    )


def can_see(battle: ArcanaBattle, unit: ArcanaUnit, target: ArcanaUnit) -> bool:
    def through(between: Sequence[AnyUnit]) -> bool:
        screen = between[0]
        loose = len(between) == 1 and screen.side is unit.side and not screen.files
        if loose and within(unit.shape, screen.shape, _SCREEN):
            battle.notes.use("a16")
            return True
        return False

    return sees(battle, unit, target.shape, through)


def is_loaded(battle: ArcanaBattle, member: ArcanaMember, missile: Missile) -> bool:
    attack = missile.blow.attack
    turns = member.fired.get(attack, ())
    if attack.shots and len(turns) >= attack.shots:
        battle.notes.use("a32")
        return False
    return not (missile.reloads and battle.turn - 1 in turns)


def is_armed(unit: ArcanaUnit) -> bool:
    ready = not (unit.shot or unit.foes or unit.fleeing)
    return ready and any(m.wounds and m.profile.regiment.model.missile for m in unit.members)


def aim(
    battle: ArcanaBattle,
    attack_cache: ArcanaAttacks,
    unit: ArcanaUnit,
    target: ArcanaUnit,
    away: float | None,
    *,
    natural: bool = False,
) -> Volley:
    """Each member's best loaded attacks. With no distance, they are at normal range."""
    friend = next((foe for foe in target.foes if foe.side is unit.side and foe.wounds), None)
    sheltered = cover(battle, target, unit)
    exposed, shots = target.exposed.profile, []
    for index, member in enumerate(unit.members):
        if not member.wounds or not member.profile.regiment.model.missile:
            continue
        profile = (
            battle.profiles.also(member.profile, "Firing into combat") if friend else member.profile
        )
        models = member.models
        if unit.files and not index:
            models = min(models, max(0, unit.files * SHOOTING_RANKS - (unit.models - models)))
        for choice in attack_cache.missiles(profile, bool(unit.files)):
            able = []
            for missile in choice:
                band = 0 if away is None else missile.ranges.modifier(away)
                if band is None or natural > missile.natural or profile.has("cannot attack"):
                    continue
                if is_loaded(battle, member, missile):
                    spoilt = unit.late or (unit.moved and not missile.natural)
                    modifier = band - sheltered - spoilt
                    mean = attack_cache.shot(missile.blow, exposed, not target.files, modifier)[1]
                    by_wounds = missile.blow.attack.dice is None
                    count = min(member.wounds, models * member.each) if by_wounds else models
                    able.append(Shot(member, missile, count, band, modifier, mean * models))
            if able:
                shots.append(max(able, key=lambda shot: shot.mean))
    return Volley(unit, target, shots, friend, sheltered)


def worth(battle: ArcanaBattle, unit: ArcanaUnit, target: ArcanaUnit, away: float | None) -> float:
    """To the shooter's own side."""
    volley = aim(battle, battle.evaluator.attack_cache, unit, target, away)
    wounds = sum(shot.mean for shot in volley.shots)
    gain = battle.evaluator.harm(target, wounds)
    if volley.friend:
        gain -= battle.evaluator.harm(volley.friend, wounds / 2)
    return gain if target.side is not unit.side else -gain


def missile_phase(battle: ArcanaBattle) -> None:
    """Everybody aims before anybody falls."""
    battle.phase = "missile"
    battle.refresh()
    volleys = [volley for unit in battle.units if (volley := _chosen(battle, unit))]
    sizes = [volley.target.base_units for volley in volleys]
    exposed = [volley.target.exposed for volley in volleys]
    for volley, size, member in zip(volleys, sizes, exposed, strict=True):
        loose(battle, volley, "Shooting, ", size, member)
    battle.remove_casualties()


def is_spellbound(battle: ArcanaBattle, unit: ArcanaUnit) -> bool:
    """Whether an enemy's mirage has its eye."""
    return bool(mirages(battle, unit))


def mirages(battle: ArcanaBattle, unit: ArcanaUnit) -> list[tuple[float, float]]:
    if unit.foes or all(member.lore for member in unit.standing):
        return []
    return [
        (active.piece.shape.x, active.piece.shape.y)
        for active in battle.magic.in_play
        if active.piece and active.ability.terrain == "marker" and active.use.side is not unit.side
        if within(unit.shape, active.piece.shape, MIRAGE - active.ability.radius)
    ]


def targets(
    battle: ArcanaBattle, unit: ArcanaUnit, *, anyone: bool = False
) -> list[tuple[ArcanaUnit, float]]:
    """The units that it can shoot at now, and how far off each is."""
    attack_cache = battle.evaluator.attack_cache
    ranges = [
        missile.ranges.long
        for member in unit.standing
        if "cannot attack" not in member.profile.words
        for choice in attack_cache.missiles(member.profile, bool(unit.files))
        for missile in choice
        if is_loaded(battle, member, missile)
    ]
    found = []
    for target in battle.units if ranges else ():
        enemy = target.side is not unit.side
        if target is unit or not target.wounds or not (enemy or anyone):
            continue
        if not within(unit.shape, target.shape, max(ranges)) or (enemy and target.has("hidden")):
            continue
        away = distance(unit, target)
        in_arc = away <= max(ranges) and in_front(unit.shape, target.shape)
        if in_arc and can_see(battle, unit, target):
            found.append((target, away))
    return found


def _chosen(battle: ArcanaBattle, unit: ArcanaUnit) -> Volley | None:
    if not is_armed(unit) or is_spellbound(battle, unit):
        return None
    misled = unit.has("misled")
    side, sign = (unit.side.other, -1) if misled else (unit.side, 1)

    def signed(target: ArcanaUnit, away: float) -> float:
        return sign * worth(battle, unit, target, away)

    found = targets(battle, unit, anyone=misled)
    options = [Option(target, partial(signed, target, away), away) for target, away in found]
    chosen = battle.ask(Target(side, unit, options)) if options else None
    return None if chosen is None else aim(battle, battle.attack_cache, unit, *found[chosen])


def shoot_at_charge(
    battle: ArcanaBattle, unit: ArcanaUnit, target: ArcanaUnit, *, charging: bool
) -> None:
    """A charged unit's shot, or a charger's with Natural missiles, in place of the turn's."""
    if not is_armed(unit) or not target.wounds or target.has("hidden"):
        return
    if is_spellbound(battle, unit) or not in_front(unit.shape, target.shape):
        return
    volley = aim(battle, battle.attack_cache, unit, target, None, natural=charging)
    if volley.shots and can_see(battle, unit, target):
        gain = partial(worth, battle, unit, target, None)
        if battle.choose_old(unit.side, "shoot at the charge", shoot=gain, hold=float) == "shoot":
            battle.notes.use("stand-and-shoot", "charge-shots")
            how = "Shooting on the charge, " if charging else "Standing to shoot, "
            loose(battle, volley, how, target.base_units, target.exposed)
