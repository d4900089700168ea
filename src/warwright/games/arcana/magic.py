"""The chance that an Arcana spell gets past a counterspell and its target's save."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from warwright.combat.nerve import chance_of_nothing, chase
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.book import Book
from warwright.core.errors import quoted, refuse
from warwright.core.names import did_you_mean
from warwright.core.notes import Notes
from warwright.dice.notation import D6
from warwright.games.arcana.attacks import saves_on
from warwright.games.arcana.combatant import Combatant
from warwright.games.arcana.muster import Regiment
from warwright.protocol import Answer, Question


def cast(question: Question[Regiment], notes: Notes) -> Answer:
    name, spell = _spell(question, notes.book)
    level = spell["level"]
    power = level if question.power is None else question.power
    if power < level:
        raise refuse("--power", f"{name} costs {level} power", f"Give {level} or more.")
    if question.power is None:
        notes.assume("power", f"the {level} that the spell costs, and no more")
    notes.use("casting")
    if question.unit:
        _check_caster(question.unit, name, spell.get("lore"), notes)
    stands, stages = 1.0, []
    if question.enemy_power:
        notes.use("counterspell")
        # As in a pursuit, the second roll wins a tie: here it is the caster's.
        stands -= chance_of_nothing(chase(D6 + question.enemy_power, D6 + power))
        stages.append(("It is not countered", stands))
    extra = 0 if spell.get("grows") else power - level
    saved = _saved(question, spell["save"], extra, notes)
    if saved is not None:
        stages.append(("The target fails its save", 1 - saved))
    return Answer(stands * (1 - (saved or 0)), f"{name} takes effect", stages)


def _spell(question: Question[Regiment], book: Book) -> tuple[str, Mapping[str, Any]]:
    if question.spell is None:
        if not 1 <= (question.needs or 0) <= 3:
            raise refuse("--needs", "a spell's level is 1, 2 or 3", "Give one of those.")
        return "the spell", {"level": question.needs, "save": "unwilling"}
    rule = book.named(question.spell)
    if rule is None or rule.kind != "spell":
        spells = [each.name for each in book.rules.values() if each.kind == "spell"]
        fix = did_you_mean(question.spell, spells, "Give its level with --needs instead.")
        raise refuse("--spell", f"there is no spell {quoted(question.spell)}", fix)
    return rule.name, rule.numbers


def _check_caster(unit: Regiment, name: str, lore: str | None, notes: Notes) -> None:
    members = (unit, *unit.characters)
    casters = [member for member in members if member.model.level("spellcaster")]
    if not casters:
        raise refuse(unit.unit.place, "has no spellcaster", "Name a wizard, or no unit at all.")
    if lore and all(caster.profile.lore not in (None, lore) for caster in casters):
        cause = f"knows the {casters[0].profile.lore} lore, and {name} is of the {lore} lore"
        raise refuse(unit.unit.place, cause, "Choose another spell, or name no unit.")
    notes.use("a14")
    for member in members:
        notes.field(member.unit.design, member.kit.only(lambda s: s.rule != "spellcaster"))


def _saved(question: Question[Regiment], save: str, extra: int, notes: Notes) -> float | None:
    """The chance that the target's save cancels the spell, or None if it has no such save."""
    if save == "hits":
        notes.assume("saves", "the target still saves against each of the spell's hits")
    if not question.against:
        if save in ("unit", "model"):
            notes.assume("save", "the target's is not counted; --against names the target")
        return None
    if len(question.against) > 1:
        raise refuse("--against", "a spell has one target", "Name one unit.")
    target = Combatant(question.against[0], Side.B, Situation(), notes, arrayed=False)
    if save in ("none", "hits"):
        notes.ignore(target.regiment.name, "Magic, as no one save cancels this spell")
        return None
    notes.use("spell-saves")
    if save == "model":
        return len(saves_on(target.magic(target.regiment, 1), notes)) / 6
    notes.use(*["a17"] * (extra > 0))
    return len(saves_on(unit_magic(target) - extra, notes)) / 6


def unit_magic(unit: Combatant) -> int:
    """The Magic of a unit for a Unit Save, as its best Warding raises that."""
    own, *others = (unit.magic(member, 1) for member in unit.members)
    warded = [
        min(own + (unit.effects(character, 1).highest("warding") or 0), limit)
        for character, limit in zip(unit.members[1:], others, strict=True)
    ]
    magic = max([own, *warded])
    unit.notes.use(*["a1"] * (magic > own))
    return magic
