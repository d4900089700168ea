"""The missile phase, and shots at a charge."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from warwright.games.arcana.battle.attacks import ArcanaAttacks, Missile
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.battle.shots import Shot, Volley
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.battle.volleys import shoot_volley
from warwright.games.arcana.combat.shooting import shooters
from warwright.tabletop.blocks.shooting import NEXT_TO_SHOOT, SHOOT, targets_in_sight
from warwright.tabletop.engine.decisions import Option, Question
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.table.sight import cover, in_front

MISSILE = Question("missile attack", "Which missile attack does {member} use?", "routine")
SHOOT_AT_CHARGE = Question("shoot at the charge", "Does {unit} shoot at {target}?")

MIRAGE = 6.0
"""The inches from its middle within which a mirage lures a unit."""


def is_loaded(battle: ArcanaBattle, member: ArcanaMember, missile: Missile) -> bool:
    attack = missile.attack.printed
    if not (attack.shots or missile.reloads):
        return True
    turns = member.fired.get(attack, ())
    if attack.shots and len(turns) >= attack.shots:
        battle.notes.use("a32")
        return False
    return not (missile.reloads and battle.turn - 1 in turns)


def may_shoot(battle: ArcanaBattle, unit: ArcanaUnit) -> bool:
    for member in unit.members:
        if member.profile.shoots and member.wounds:
            return unit.may_shoot() and not mirages(battle, unit)
    return False


def friend_in_the_way(unit: ArcanaUnit, target: ArcanaUnit) -> ArcanaUnit | None:
    return next((foe for foe in target.foes if foe.side is unit.side and foe.wounds), None)


def possible_shots(
    battle: ArcanaBattle,
    attacks: ArcanaAttacks,
    unit: ArcanaUnit,
    target: ArcanaUnit,
    away: float | None,
    *,
    natural_only: bool = False,
) -> Iterator[list[Shot]]:
    """The usable attacks in each choice of each member. Without a distance, range is normal."""
    sheltered, into_combat = cover(battle, target, unit), friend_in_the_way(unit, target)
    struck = target.exposed.profile.for_attacks
    for member, own, models in _shooters(unit):
        profile = battle.profiles.with_more(own, "Firing into combat") if into_combat else own
        for choice in attacks.missiles(profile.for_attacks, bool(unit.files)):
            shots = []
            for missile in choice:
                band = 0 if away is None else missile.ranges.modifier(away)
                if band is None or (natural_only and not missile.natural):
                    continue
                if not profile.has("cannot attack") and is_loaded(battle, member, missile):
                    hurried = unit.infiltrated_late or (unit.moved and not missile.natural)
                    attack, modifier = missile.attack, band - sheltered - hurried
                    die = attacks.shot(attack, struck, not target.files, modifier)
                    by_wounds = attack.printed.dice is None
                    count = min(member.wounds, models * member.wounds_each) if by_wounds else models
                    shots.append(Shot(member, missile, count, models, band, modifier, die))
            if shots:
                yield shots


def _shooters(unit: ArcanaUnit) -> Iterator[tuple[ArcanaMember, ArcanaProfile, int]]:
    """The models that are placed to shoot, as so many of each profile."""
    for member in unit.standing:
        if member.profile.shoots:
            models = member.models
            if unit.files and member is unit.members[0]:
                models = shooters(models, unit.files, unit.models - models)
            yield from ((member, *each) for each in member.by_profile(models))


def _aim(
    battle: ArcanaBattle, unit: ArcanaUnit, target: ArcanaUnit, choices: Iterable[list[Shot]]
) -> Volley:
    shots = [battle.choose(unit.side, MISSILE, s, member=s[0].by, target=target) for s in choices]
    return Volley(unit, target, shots, friend_in_the_way(unit, target), cover(battle, target, unit))


def missile_phase(battle: ArcanaBattle) -> None:
    """Everybody aims before anybody falls."""
    battle.refresh()
    for unit in battle.in_owners_order(NEXT_TO_SHOOT, battle.units, partial(may_shoot, battle)):
        misled = unit.has("misled")
        side = unit.side.other if misled else unit.side
        if target := battle.offer(side, SHOOT, _targets(battle, unit, misled), unit=unit):
            away = battle.distance(unit, target)
            choices = possible_shots(battle, battle.attack_cache, unit, target, away)
            battle.aimed.append(_aim(battle, unit, target, choices))
    volleys = [(each, each.target.base_units, each.target.exposed) for each in battle.aimed]
    battle.aimed = []
    for volley, size, exposed in volleys:
        shoot_volley(battle, volley, "Shooting, ", size, exposed)
    if volleys:
        battle.remove_casualties()


def mirages(battle: ArcanaBattle, unit: ArcanaUnit) -> list[tuple[float, float]]:
    """The middle of each enemy mirage that lures a unit."""
    if unit.foes or not battle.magic.in_play:
        return []
    return [
        (active.piece.shape.x, active.piece.shape.y)
        for active in battle.magic.in_play
        if active.piece and active.ability.terrain == "marker" and active.use.side is not unit.side
        if within(unit.shape, active.piece.shape, MIRAGE - active.ability.radius)
        if not all(member.lore for member in unit.standing)
    ]


def _targets(battle: ArcanaBattle, unit: ArcanaUnit, misled: bool) -> list[Option]:
    """A unit that is misled may be made to shoot at its friends."""
    ranges = [
        missile.ranges.long
        for member in unit.standing
        if "cannot attack" not in member.profile.words
        for choice in battle.unlisted_attacks.missiles(member.profile.for_attacks, bool(unit.files))
        for missile in choice
        if is_loaded(battle, member, missile)
    ]

    others = [t for t in battle.units if t.side is not unit.side or (misled and t is not unit)]

    def may_be_shot(target: ArcanaUnit) -> bool:
        return target.side is unit.side or not target.has("hidden")

    return targets_in_sight(battle, unit, others, max(ranges), may_be_shot) if ranges else []


def shoot_at_charge(
    battle: ArcanaBattle, unit: ArcanaUnit, target: ArcanaUnit, *, charging: bool
) -> None:
    """A charged unit's shot, or a charger's with Natural missiles, in place of the turn's."""
    if not may_shoot(battle, unit) or not target.wounds or target.has("hidden"):
        return
    if not in_front(unit.shape, target.shape):
        return
    attacks, about = battle.attack_cache, {"unit": unit, "target": target}
    choices = list(possible_shots(battle, attacks, unit, target, None, natural_only=charging))
    if not choices or not battle.can_see(unit, target):
        return
    if battle.choose(unit.side, SHOOT_AT_CHARGE, ("shoot", "hold"), **about) == "shoot":
        battle.notes.use("stand-and-shoot", "charge-shots")
        how = "Shooting on the charge, " if charging else "Standing to shoot, "
        volley = _aim(battle, unit, target, choices)
        shoot_volley(battle, volley, how, target.base_units, target.exposed)
