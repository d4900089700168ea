"""The chance that an Arcana spell gets past a counterspell and its target's save."""

from __future__ import annotations

from warwright.combat.attack import FACES
from warwright.combat.morale import chance_of_nothing, chase
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.errors import refuse
from warwright.core.rules.book import Rule
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D6
from warwright.games.arcana.combat.attacks import saves_on
from warwright.games.arcana.combat.combatant import Combatant
from warwright.games.arcana.units.regiment import Regiment
from warwright.games.arcana.units.spells import Spell, named_spell
from warwright.protocol import ChanceAnswer, ChanceQuery


def cast(question: ChanceQuery[Regiment], notes: Notes) -> ChanceAnswer:
    spell = _spell(question, notes)
    power = power_for(spell, question.power, notes)
    if question.unit:
        check_caster(question.unit, spell, notes)
    stands, stages = 1.0, []
    if question.enemy_power:
        notes.use("counterspell")
        # As in a pursuit, the second roll wins a tie: here it is the caster's.
        stands -= chance_of_nothing(chase(D6 + question.enemy_power, D6 + power))
        stages.append(("It is not countered", stands))
    saved = _saved(question, spell, power, notes)
    if saved is not None:
        stages.append(("The target fails its save", 1 - saved))
    return ChanceAnswer(stands * (1 - (saved or 0)), f"{spell.name} takes effect", stages)


def _spell(question: ChanceQuery[Regiment], notes: Notes) -> Spell:
    if question.spell is not None:
        return named_spell(question.spell, notes, "Give its level with --needs instead.")
    if question.needs not in (1, 2, 3):
        raise refuse("--needs", "a spell's level is 1, 2 or 3", "Give one of those.")
    unnamed = Rule("", "the spell", "spell", "", "", "published")
    return Spell(rule=unnamed, cost=question.needs, save="unwilling")


def power_for(spell: Spell, given: int | None, notes: Notes) -> int:
    """The power that a spell is cast with, or raise InputError."""
    notes.use("casting")
    if given is None:
        notes.assume("power", f"the {spell.cost} that {spell.name} costs, and no more")
    elif given < spell.cost:
        cause = f"{spell.name} costs {spell.cost} power"
        raise refuse("--power", cause, f"Give {spell.cost} or more.")
    return spell.cost if given is None else given


def check_caster(unit: Regiment, spell: Spell, notes: Notes) -> Regiment:
    """The member of a unit that can cast a spell, or raise InputError."""
    members = (unit, *unit.characters)
    casters = [member for member in members if member.model.level("spellcaster")]
    if not casters:
        raise refuse(unit.unit.place, "has no spellcaster", "Name a wizard, or no unit at all.")
    able = [each for each in casters if not spell.lore or each.profile.lore in (None, spell.lore)]
    if not able:
        lore = casters[0].profile.lore
        cause = f"knows the {lore} lore, and {spell.name} is of the {spell.lore} lore"
        raise refuse(unit.unit.place, cause, "Choose another spell, or name no unit.")
    if able[0].kit.says("frozen"):
        raise refuse(unit.unit.place, "is frozen, and cannot cast", "Leave out Deep Freeze.")
    notes.use("a14")
    for member in members:
        notes.add_unit(member.unit.design, member.kit.only(lambda s: s.rule != "spellcaster"))
    return able[0]


def _saved(question: ChanceQuery[Regiment], spell: Spell, power: int, notes: Notes) -> float | None:
    """The chance that the target's save cancels the spell, or None if it has no such save."""
    if spell.save == "hits":
        notes.assume("saves", "the target still saves against each of the spell's hits")
    if not question.against:
        if spell.save in ("unit", "model"):
            notes.assume("save", "the target's is not counted; --against names the target")
        return None
    if len(question.against) > 1:
        raise refuse("--against", "a spell has one target", "Name one unit.")
    target = Combatant(question.against[0], Side.B, Situation(), notes, note_formation=False)
    faces = resisting(spell, power, target)
    if faces is None:
        notes.idle(target.regiment.name, "Magic, as no one save cancels this spell")
    return None if faces is None else len(faces) / 6


def resisting(spell: Spell, power: int, target: Combatant) -> frozenset[int] | None:
    """The faces of a D6 on which an unwilling target cancels a spell, or None if it has no roll."""
    notes = target.notes
    if spell.lore == "Ice" and target.effects(target.regiment, 1).has("insulated"):
        return frozenset(FACES)
    if "enemy" in spell.target and target.effects(target.regiment, 1).has("hidden"):
        notes.assume("target", f"no enemy spell can be aimed at {target.regiment.name}")
        return frozenset(FACES)
    if spell.save in ("none", "hits"):
        return None
    if spell.allows_unit_save:
        return saves_on(overpowered(unit_magic(target), spell, power, notes), notes)
    notes.use("spell-saves")
    return saves_on(target.magic(target.regiment, 1), notes)


def overpowered(magic: int, spell: Spell, power: int, notes: Notes) -> int:
    """A Unit Save, less the extra power that a spell was cast with."""
    notes.use("spell-saves")
    extra = spell.overpower(power)
    if extra > 0:
        notes.use("a17")
    return magic - extra


def unit_magic(unit: Combatant) -> int:
    """The Magic of a unit for a Unit Save, as its best Warding raises that."""
    own = unit.magic(unit.regiment, 1)
    warders = [
        (character, unit.effects(character, 1).highest("warding") or 0, unit.magic(character, 1))
        for character in unit.members[1:]
    ]
    return unit.raised_by(own, warders, "Warding", "Magic")
