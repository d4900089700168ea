"""One unit's attacks: which of its models reach which enemy, and their dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator, Sequence

from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.armies.units import CarriedWeapon, WeaponCounts
from warwright.games.aos3.battle.attacks import DamageKind
from warwright.games.aos3.battle.profiles import UnitRules
from warwright.games.aos3.battle.rerolls import REROLL_WORDS, SingleRerolls
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.surroundings import models_by_aura
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.battle.wounds import inflict
from warwright.games.aos3.units.weapons import Weapon
from warwright.tabletop.geometry.ranges import gaps
from warwright.tabletop.table.sight import obstacle_before


def declare(
    unit: SigmarUnit,
    targets: Sequence[SigmarUnit],
    *,
    missile: bool,
    shot: Weapon | None = None,
    only: Container[int] | None = None,
) -> dict[SigmarUnit, WeaponCounts]:
    """Each weapon goes at the first of the targets that it has in range. `only` picks out bases."""
    prepared, column = unit.prepared, unit.profile.rules.column
    declared: dict[SigmarUnit, WeaponCounts] = {}
    distances = [(target, gaps(unit.bases, target.shape)) for target in targets]
    carried, barred = prepared.carried[missile], unit.barred
    for index, place in enumerate(unit.places):
        for own in carried[place] if only is None or index in only else ():
            arms = (shot, own[1]) if shot and own[0] in prepared.shots else own
            reaches = arms[0].columns[column].reaches
            for target, each in distances:
                inches = each[index]
                if reaches(inches if inches > 0 else 0) and barred != (place, target):
                    armed = declared.setdefault(target, {})
                    armed[arms] = armed.get(arms, 0) + 1
                    break
    return declared


def _enemies_near(
    battle: SigmarBattle, unit: SigmarUnit, weapon: Weapon, target: SigmarUnit
) -> int:
    """The target's models in the weapon's range, or all enemies as near as its rule says."""
    rule = next((e for e in weapon.kit.effects if e.word == "attacks by models"), None)
    inches = rule.amount.plus if rule else weapon.columns[unit.profile.rules.column].range
    enemies = battle.around(unit.shape, target.side, inches) if rule else [target]
    return sum(gap <= inches for enemy in enemies for gap in gaps(enemy.bases, unit.shape))


def _by_aura(
    battle: SigmarBattle, unit: SigmarUnit, target: SigmarUnit, armed: WeaponCounts
) -> Iterator[tuple[UnitRules | None, CarriedWeapon, int]]:
    """How many use each weapon. Models under an aura on single models have their own rules."""
    if battle.profiles.has_model_auras:
        armed, missile = Counter(armed), any(weapon.missile for weapon, _ in armed)
        shot = next((weapon for weapon, _ in armed if weapon in unit.prepared.shots), None)
        for grants, bases in models_by_aura(battle, unit).items():
            if grants:
                rules = battle.profiles.also(battle.attacking(unit, target), *grants).rules
                near = declare(unit, [target], missile=missile, shot=shot, only=bases)
                touched = armed & Counter(near.get(target))
                armed -= touched
                yield from ((rules, *each) for each in touched.items())
    for arms, models in armed.items():
        yield None, arms, models


def strike(
    battle: SigmarBattle,
    unit: SigmarUnit,
    declared: dict[SigmarUnit, WeaponCounts],
    *,
    missile: bool,
    again: bool = False,
) -> None:
    """All the dice are thrown before any wound is allocated."""
    notes, thrown = battle.notes, []
    notes.use("hit-roll", "wound-roll", "save-roll", "shooting" if missile else "combat-attacks")
    for target, armed in declared.items():
        if target.present:
            attack = {"attacker": unit, "armed": armed, "missile": missile}
            offer(battle, target.side, "targeted", target, once=True, about=attack)
    # An ability that was used just now may have slain the attacker.
    if not unit.present:
        return
    battle.profile(unit)
    has_none = battle.profiles.words.isdisjoint(REROLL_WORDS)
    spare = None if has_none else SingleRerolls(battle, unit, missile=missile)
    for target, armed in declared.items():
        own, profile = battle.attacking(unit, target).rules, battle.profile(target)
        if target.present and (wall := obstacle_before(battle, target, unit)) and wall.kind.cover:
            profile = battle.profiles.also(profile, battle.profiles.states["cover"])
        for state, word in (("cover", "cover"), ("look-out-sir", "screened")):
            if word in profile.rules.words and (missile or word == "cover"):
                notes.use(state)
        usual = battle.attack_facts(unit, target, missile=missile)
        unit.attacked += (target,)
        # The wounds of a weapon that an ability asks about are allocated by themselves.
        apart: dict[str, list[int]] = {}
        for rules, (weapon, champion), models in _by_aura(battle, unit, target, armed):
            facts = usual
            if weapon in unit.prepared.single_shots:
                unit.fired += (weapon,)
                facts = usual._replace(target_models=target.troops.models)
                if "attacks" in own.words:
                    notes.use("answer-endless-duty")
            if weapon.counts_enemies:
                facts = facts._replace(enemies_near=_enemies_near(battle, unit, weapon, target))
            asks_bravery = weapon.kit.says("bypass bravery")
            theirs = battle.profile(target, for_bravery=True) if asks_bravery else profile
            tree = battle.attack_cache.strike(
                rules or own, (weapon, champion), theirs.rules, facts, again=again
            )
            blows = apart.setdefault(
                weapon.name * (weapon.name in unit.prepared.telling_weapons), []
            )
            for _ in range(models):
                blows += spare.blows(tree, target) if spare else battle.roller.blows(tree)
        thrown += [(target, name, blows) for name, blows in apart.items()]
    for target, name, blows in thrown:
        cause = "shoot" if missile else "melee"
        if DamageKind.HITS in blows:
            unit.struck += ((target, "hit by it", name),)
        if target.troops.wounds and inflict(battle, target, blows, unit, cause) and name:
            unit.struck += ((target, "wounded by it", name),)
        if DamageKind.JAMS in blows and unit.present:
            inflict(battle, unit, [DamageKind.MORTAL], unit, "A jam")
