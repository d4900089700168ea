"""The chance that a Warhammer spell is cast, and is not dispelled."""

from __future__ import annotations

from warwright.core.errors import quoted, refuse
from warwright.core.names import did_you_mean
from warwright.core.rules.book import Rule
from warwright.core.rules.effects import Effects, Kit
from warwright.core.rules.notes import Notes
from warwright.core.rules.spells import SPELL, bound_spells
from warwright.games.whfb6.combat.casting import (
    Attempt,
    Outcome,
    chance_to_dispel,
    chance_to_stand,
    dice_in_words,
    most_dice,
    outcomes,
)
from warwright.games.whfb6.units.regiment import Regiment
from warwright.games.whfb6.units.wizards import (
    given_lore,
    is_barred_by_armour,
    level_of,
    lore_of_spell,
)
from warwright.protocol import ChanceAnswer, ChanceQuery

_STAGES = {
    Outcome.CAST: "It is cast, and may be dispelled",
    Outcome.IRRESISTIBLE: "It is cast with irresistible force",
    Outcome.MISCAST: "It is miscast",
    Outcome.FAILED: "It falls short",
}


def named_spell(name: str, notes: Notes) -> Rule:
    book = notes.book
    rule = book.named(name)
    if rule is None or rule.kind != SPELL:
        spells = [each.name for each in book.rules.values() if each.kind == SPELL]
        fix = did_you_mean(name, spells, f"`warwright rules {book.game}` lists them.")
        raise refuse("--spell", f"there is no spell {quoted(name)}", fix)
    if rule.numbers.get("prayer"):
        cause = f"{rule.name} is a prayer, which needs no roll and is cast only in battles"
        raise refuse("--spell", cause, 'Give a character "Prayers of Sigmar".')
    notes.use(rule.id)
    return rule


def _in_force(units: tuple[Regiment, ...], notes: Notes) -> list[Effects]:
    members = [member for unit in units for member in unit.members]
    for member in members:
        notes.add_unit(member.unit.design, member.kit)
    return [notes.effects(member.kit, {}) for member in members]


def power_level(unit: Regiment | None, spell: Rule | None, notes: Notes) -> int:
    """That of an item in a unit which holds a spell, or 0 if none does."""
    for member in unit.members if unit and spell else ():
        for bound in bound_spells(member.kit):
            if spell and bound.spell == spell.id:
                own = member.kit.only(lambda source: source.rule == spell.id).effects
                unbound = Kit(effects=tuple(effect._replace(when=()) for effect in own))
                notes.effects(unbound, {}).has("spell")
                notes.add_unit(member.unit.design, member.kit)
                return bound.power
    return 0


def wizard_in(unit: Regiment, spell: Rule | None, notes: Notes) -> Regiment:
    """The member of a unit that can cast a spell, or raise InputError."""
    place, book = unit.unit.place, notes.book
    wizards = sorted(filter(level_of, unit.members), key=level_of, reverse=True)
    if not wizards:
        raise refuse(place, "has no wizard", 'Add a level, such as "Level 2 Wizard".')
    if spell and (lore := lore_of_spell(spell.id, book)):
        able = [each for each in wizards if given_lore(each, book) in (None, lore)]
        if not able:
            cause = f"has another lore than that of {spell.name}"
            raise refuse(place, cause, f"Add {quoted(lore.name)}.")
        wizards = able
        if level_of(able[0]) < (least := lore.numbers.get("least_level", 0)):
            cause = f"is of level {level_of(able[0])}, and {lore.name} needs level {least}"
            raise refuse(place, cause, "Name a wizard of that level.")
    if is_barred_by_armour(wizards[0]):
        raise refuse(place, "cannot cast in armour", 'Take it off, or add "casts in armour".')
    _in_force((unit,), notes)
    own = notes.effects(wizards[0].kit, {})
    own.has("level")
    own.has("lore")
    return wizards[0]


def attempt_by(wizard: Regiment | None, dice: int | None, value: int, notes: Notes) -> Attempt:
    """With no number of dice, the most that the wizard may use."""
    notes.use("casting")
    if dice == 0:
        raise refuse("--power", "a wizard casts with 1 die at least", "Give 1 or more.")
    if wizard is None:
        if dice is None:
            cause = "a spell is cast with some dice"
            raise refuse("chance cast", cause, "Give --power, or name the wizard.")
        return Attempt(dice, value)
    own = notes.effects(wizard.kit, {})
    most = max(1, most_dice(level_of(wizard), own.total("dice limit")))
    if dice is None:
        notes.assume("power", f"{dice_in_words(most)}, the most that {wizard.name} may use")
    elif dice > most:
        cause = f"a level {level_of(wizard)} wizard casts with {dice_in_words(most)} at most"
        raise refuse("--power", cause, "Give fewer. A Power Stone on his line adds its own two.")
    if stone := own.has("stones"):
        notes.assume("Power Stone", f"{wizard.name} uses one")
    return Attempt(dice or most, value, own.total("to cast"), stone)


def cast(question: ChanceQuery[Regiment], notes: Notes) -> ChanceAnswer:
    spell = None if question.spell is None else named_spell(question.spell, notes)
    value = spell.numbers["casting_value"] if spell else question.needs or 0
    outcome = f"{spell.name if spell else 'the spell'} is cast and not dispelled"
    if spell and "alternatives" in spell.numbers:
        notes.assume("casting value", f"{value}+, its lowest; --needs gives another")
    dice, bonus = _opposition(question, notes)
    level = power_level(question.unit, spell, notes)
    if not question.power and (level or (question.power == 0 and question.needs)):
        notes.use("bound-spells")
        notes.assume("power", f"none, as it is a bound spell of power level {level or value}")
        if question.modifier:
            raise refuse("--modifier", "a bound spell has no casting roll", "Leave it out.")
        return ChanceAnswer(1 - chance_to_dispel(dice, level or value, bonus), outcome)
    wizard = question.unit and wizard_in(question.unit, spell, notes)
    attempt = attempt_by(wizard, question.power, value, notes)
    attempt = attempt._replace(bonus=attempt.bonus + (question.modifier or 0))
    notes.assume("miscast", "the spell fails, though in a battle 1 miscast in 36 casts it")
    stages = [(label, outcomes(attempt)[each]) for each, label in _STAGES.items()]
    return ChanceAnswer(chance_to_stand(attempt, dice, bonus), outcome, stages)


def _opposition(question: ChanceQuery[Regiment], notes: Notes) -> tuple[int, int]:
    """The dice that are thrown against a spell, and their bonus."""
    enemies = _in_force(question.against or (), notes)
    resistance = max((each.highest("resistance") or 0 for each in enemies), default=0)
    dice = (question.enemy_power or 0) + resistance
    if question.enemy_power is None:
        notes.assume("dispel", "the enemy spends no dice; --enemy-power gives some")
    if any(m.kit.says("scrolls") for unit in question.against or () for m in unit.members):
        notes.assume("scroll", "none is read; one would stop all but irresistible force")
    if not dice:
        return 0, 0
    notes.use("dispelling")
    return dice, sum(each.total("to dispel") for each in enemies)
