"""The assumptions that `odds`, `fight` and `chance` list under a result."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.combat.state import Side
from warwright.core.names import listed
from warwright.core.rules.effects import Effect, Source
from warwright.games.aos3.combat.caps import note_cap
from warwright.games.aos3.combat.combatant import Combatant
from warwright.games.aos3.combat.mortal_wounds import HERO_PHASE_DAMAGE, SPELLS
from warwright.games.aos3.combat.state_reader import is_on_enemy
from warwright.games.aos3.combat.strikes import in_reach, shoots_in_melee, width
from warwright.games.aos3.pricing.published import clashing_commands, given_rules
from warwright.games.aos3.units.bearing import FIRST_ROUND
from warwright.games.aos3.units.muster import (
    TEMPORARY_KINDS,
    MusteredUnit,
    added_wounds,
    main_weapon,
    rule_number,
)
from warwright.games.aos3.units.unplayed import (
    left_out_of_a_fight,
    missing_stats,
    of_its_army,
    phrases_never_played,
    unused_abilities,
)
from warwright.games.aos3.units.words import DEFENCE, HARMS, OFFENCE, RETIMED


def of_attacks(units: Sequence[Combatant], enemy: Combatant) -> None:
    notes, situation = enemy.notes, enemy.situation
    for unit in units:
        _of_weapons(unit, melee=not situation.missile, missile=situation.missile)
    for unit in (*units, enemy, *enemy.allies):
        _of_rules(unit)
    name_missing_stats(enemy)
    if len(units) > 1:
        notes.assume("order", "the units attack as listed, close enough to share auras")
    if situation.missile:
        near = 'in range, over 12" away' if situation.distance is None else "in range"
        notes.assume("range", f"every model sees the target, which is {near}")
    if enemy.pools[0].models > 1:
        notes.use("allocating-wounds")
    _of_heroes([*units, enemy])


def of_spell(caster: Combatant, enemy: Combatant) -> None:
    name_unplayed(caster)
    for unit in (enemy, *enemy.allies):
        _of_rules(unit)
    name_missing_stats(enemy)
    _of_heroes([enemy])


def of_fight(a: Combatant, b: Combatant) -> None:
    notes = a.notes
    for unit in (a, b):
        _of_weapons(unit, melee=True, missile=True)
        _of_rules(unit)
        if shoots_in_melee(unit):
            notes.use("shooting")
            notes.assume("shooting", "in its own turn, a unit shoots at the enemy that it fights")
        for member in unit.members:
            for name in left_out_of_a_fight(member):
                notes.ignore(member.name, name)
        if unit.track.heals:
            notes.assume("healing", "all of it goes to the unit under attack")
        for member in unit.members[1:] if unit.track.heals else ():
            if member.lost:
                notes.ignore(member.name, "Healing of the wounds lost before the fight")
    if any(pool.models > 1 for pool in (*a.pools, *b.pools)):
        notes.use("allocating-wounds")
    if any(source.kind in TEMPORARY_KINDS for source in (*a.kit.sources, *b.kit.sources)):
        notes.setting("commands-last")
    _of_heroes([a, b])


def _of_heroes(units: Sequence[Combatant]) -> None:
    if any(len(unit.members) > 1 for unit in units):
        notes = units[0].notes
        notes.use("troops-first")
        notes.assume("heroes", "they strike along with their unit, and are struck after the troops")


def _of_weapons(unit: Combatant, *, melee: bool, missile: bool) -> None:
    notes = unit.notes
    notes.use("hit-roll", "wound-roll", "save-roll")
    if melee:
        notes.use("combat-attacks")
    for member in unit.members:
        if member.defaults:
            notes.assume("options", f"{member.name}: {listed(member.defaults)}")
        reaching = {weapon for arms in in_reach(member) for weapon in arms} if melee else set()
        for weapon in member.armament.weapons:
            if not (missile if weapon.missile else weapon in reaching):
                notes.idle(member.name, weapon.name)
        if melee and member.models > 1 and not member.all_fight:
            notes.use("models-in-reach")
            notes.assume("width", _width(member))
        if (unit.fighting or member.lost) and member.models > 1 and _is_mixed(member):
            notes.assume("casualties", "command models and special weapons fall last")


def _width(member: MusteredUnit) -> str:
    reach = len(in_reach(member))
    said = f"{member.name} {width(member)} wide, {reach} of {member.models} models in reach"
    if reach < member.models and not member.warscroll.design.fields().has("base"):
        return f"{said}, on bases taken to be {max(member.warscroll.base)} mm"
    return said


def _is_mixed(member: MusteredUnit) -> bool:
    return (
        len(set(member.armament.models)) > 1
        or bool(member.kit.labels("upgrade"))
        or member.champion
    )


def name_unplayed(unit: Combatant) -> None:
    """Name what could bear on any of a unit's rolls, and is not played."""
    for member in unit.members:
        for name in (*of_its_army(member, unit.notes.book), *phrases_never_played(member)):
            unit.notes.ignore(member.name, name)


def name_missing_stats(unit: Combatant) -> None:
    for member in unit.members:
        for name in missing_stats(member):
            unit.notes.ignore(member.name, name)


def _of_rules(unit: Combatant) -> None:
    notes, book = unit.notes, unit.notes.book
    name_unplayed(unit)
    for member in unit.members:
        for name in unused_abilities(member):
            notes.ignore(member.name, name)
            notes.assume("abilities", "one that a player picks is used only if its line names it")
        if member.warscroll.wounds + added_wounds(member.kit) < 1:
            note_cap(notes, f"the Wounds of {member.name} cannot fall below 1")
        for effect in member.kit.effects if member.charge_roll is None else ():
            if any(condition.fact == "charged with" for condition in effect.when):
                notes.ignore(member.name, f'{effect.source.label}, without "charge roll 9"')
        for effect in member.kit.effects:
            is_own = effect.word == "one re-roll" and (unit.fighting or unit.side is Side.A)
            if is_own or effect.word == "spare re-roll":
                notes.ignore(member.name, f"{effect.source.label} (its one re-roll)")
        if member.foreign:
            notes.use("foreign-legion")
        if clash := clashing_commands(given_rules(member, book)):
            notes.assume("commands", f"{listed(clash)} are all applied, though a unit may have one")
        for source in dict.fromkeys(effect.source.lineage[-1] for effect in member.kit.effects):
            effects = [e for e in member.kit.effects if e.source.lineage[-1] is source]
            if said := _taken_for_granted(source, effects, member, unit):
                notes.assume(source.label, "; ".join(said))


def _taken_for_granted(
    source: Source, effects: list[Effect], member: MusteredUnit, unit: Combatant
) -> list[str]:
    book, said = unit.notes.book, []
    if source.kind in SPELLS:
        said.append("already cast")
    is_cast_at = source.kind in (*SPELLS, "punishment") and any(map(is_hostile, effects))
    changes_rolls = any(effect.word in OFFENCE | DEFENCE for effect in effects)
    if is_cast_at or (changes_rolls and rule_number(source, book, "target") == "enemy"):
        said.append(f"it falls on the enemy of {member.name}")
    if rule_number(source, book, "once") and unit.fighting:
        said.append("used once" + ("" if "[" in source.label else ", in round 1"))
    if rule_number(source, book, "one_weapon") and effects[0].part == main_weapon(member.armament):
        said.append(f"on the {effects[0].part}")
    if source.declared and rule_number(source, book, "when") is not None:
        facts = {condition.fact for effect in effects for condition in effect.when}
        is_rolled = "die" in facts or any(e.word in (*HARMS, *RETIMED) for e in effects)
        if {"roll", "test"} & source.declared.numbers.keys() and not is_rolled:
            said.append("its roll was made")
        if rule_number(source, book, "times") == "models in range":
            said.append("all of its models are in range")
        if facts & {"chanting roll", "natural roll"}:
            said.append("without what a high roll adds")
        if FIRST_ROUND in effects[0].when and unit.fighting:
            said.append("used in round 1 only")
    if assumed := rule_number(source, book, "assumes"):
        said.append(assumed)
    return said


def is_hostile(effect: Effect) -> bool:
    """Whether it lands on the enemy."""
    return effect.word in (*HERO_PHASE_DAMAGE, "contract") or is_on_enemy(effect)
