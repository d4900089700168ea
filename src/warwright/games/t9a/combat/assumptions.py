"""What a result says about how it was reached: rules applied, assumptions and gaps."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.combat.situation import Situation
from warwright.core.rules.effects import Effects
from warwright.core.rules.notes import Notes
from warwright.core.rules.spells import named_spells
from warwright.games.t9a.combat.attacks import BEST_SPECIAL_SAVE
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.combat.standing import CHANGING
from warwright.games.t9a.units.abilities import one_use_items
from warwright.games.t9a.units.muster import Regiment
from warwright.games.t9a.units.parts import MOST_ARM, worn_armour
from warwright.games.t9a.units.wizards import spell_assumptions
from warwright.games.t9a.units.words.items import (
    OF_A_DEFENCE,
    OF_A_RESULT,
    OF_AN_ATTACK,
    STRIKES_BACK,
)

_SPECIAL_SAVES = ("ward", "regeneration", "mundane ward", "flaming ward")
_MODIFIERS = ("to hit", "to be hit", "to wound", "to be wounded")
_MOST_STAT = 10
_ONLY_IN_BATTLES = ("vampiric", "appetite", *(word.word for word in STRIKES_BACK))
_FOLLOWS_LOSSES = OF_AN_ATTACK | OF_A_DEFENCE | OF_A_RESULT


def note_rules(notes: Notes, situation: Situation, units: list[Combatant]) -> None:
    notes.use("attack-sequence")
    if not situation.missile:
        notes.use("files-in-contact")
    if any(unit.regiment.unit.design.id for unit in units):
        notes.use("second-edition-stats")
    if any(unit.regiment.characters for unit in units):
        notes.use("troops-first")
        notes.assume("characters", "they fight from the front rank")
    for unit in units:
        if situation.charger is unit.side and unit.kit.says("emplacement"):
            notes.assume("charge", f"{unit.regiment.name} charges, which no Emplacement may do")
        for member in unit.members:
            items = one_use_items(member.kit)
            for item in items:
                notes.ignore(member.name, f"{item}, which only a battle uses")
            unused = [effect for effects in items.values() for effect in effects]
            crushes = any(e.word == "crush" and e not in unused for e in member.kit.effects)
            if crushes and not situation.missile:
                notes.assume("crush", f"{member.name} crushes wherever that does more harm")
            for sentence in spell_assumptions(member, notes.book):
                notes.assume("spell", sentence)
            for cap in _caps(member):
                notes.assume("cap", f"{member.name}: {cap}")


def note_not_played(unit: Combatant, enemy: Combatant) -> None:
    """What would bear on this fight on a table, and is left out of it."""
    notes, name, charger = unit.notes, unit.regiment.name, unit.situation.charger
    if unit.block.engaged_in != "front":
        notes.ignore(name, "A Combat Reform to face the enemy")
    for member in unit.members:
        if member.kit.says("weapon master") and member.arsenal.sources:
            notes.ignore(member.name, "Weapon Master")
        for effect in member.kit.effects:
            if effect.word in _ONLY_IN_BATTLES:
                notes.ignore(member.name, effect.source.label)
            if effect.word not in _FOLLOWS_LOSSES and any(w.fact in CHANGING for w in effect.when):
                rule = effect.source.lineage[-1].label
                notes.assume("formation", f"{rule} holds or not as {name} began the fight")
        named = () if member.kit.says("channels") else named_spells(member.kit)
        for spell in (notes.book.rules[each] for each in named):
            if "give" not in spell.numbers["does"] or spell.numbers.get("recurs") == "doom":
                notes.ignore(member.name, f"{spell.name} (what it does in a battle)")
    if charger is not enemy.side:
        return
    if enemy.kit.says("terror") and not any(
        map(unit.kit.says, ("fearless", "terror", "ignores terror"))
    ):
        notes.assume("terror", f"{name} passed the Panic Test, and stood to meet the charge")


def _caps(member: Regiment) -> Iterator[str]:
    """Where the game's limits cut short what a model was given."""
    effects = member.kit.effects
    usual = Effects(member.kit.in_force({"melee": 1}), lambda _: None)
    saves = {(each.word, each.amount.plus) for each in effects if each.word in _SPECIAL_SAVES}
    if any(needs < BEST_SPECIAL_SAVE for _, needs in saves):
        yield f"a special save is {BEST_SPECIAL_SAVE}+ at best"
    if len(saves) > 1:
        yield "only its best special save is rolled"
    if (arm := member.stats.arm + worn_armour(usual)) > MOST_ARM:
        yield f"Arm {arm} counts as {MOST_ARM}"
    agility = max(part.agi for part in member.parts)
    for stat, value in (
        ("Dis", member.stats.dis + usual.total("dis")),
        ("Agi", agility + usual.total("agi")),
    ):
        if value > _MOST_STAT:
            yield f"{stat} {value} counts as {_MOST_STAT}"
    if any(abs(each.amount.plus) > 1 for each in effects if each.word in _MODIFIERS):
        yield "whatever the modifiers, a 1 fails, and in melee a 6 succeeds"
