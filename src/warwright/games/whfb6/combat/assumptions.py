"""What a result says about how it was reached: rules applied, assumptions and gaps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.errors import refuse
from warwright.core.rules.book import Book
from warwright.core.rules.effects import AURA_FACTS
from warwright.core.rules.notes import Notes
from warwright.core.rules.spells import bound_spells, is_cast, named_spells, spell_of
from warwright.games.whfb6.combat.combatant import Combatant
from warwright.games.whfb6.pricing.formula import price
from warwright.games.whfb6.pricing.model_cost import house_tables
from warwright.games.whfb6.units.regiment import Regiment

_MODIFIERS = ("to hit", "to be hit", "to wound", "to be wounded")
_MOST_LEADERSHIP = 10


def note_rules(notes: Notes, situation: Situation, units: list[Combatant]) -> None:
    melee = not situation.missile
    notes.use("attack-sequence")
    if melee:
        notes.use("files-in-contact")
    if all(any(unit.kit.says(word) for unit in units) for word in ("flaming", "fireproof")):
        notes.use("harsh-habitats")
    for unit in units:
        several = sum(member.models for member in unit.members if not member.rides) > 1
        has_ranks = melee or (unit.side is Side.A and not unit.regiment.machine)
        if melee and unit.regiment.machine:
            sentence = "only its crew fight; `odds --missile` fires the machine"
            notes.assume("machine", f"{unit.name}: {sentence}")
        if has_ranks and several and not unit.regiment.files:
            notes.assume("width", f"{unit.name} {unit.block.files} wide")
        if melee and unit.regiment.kit.says("loose") and situation.engaged_in(unit.side) != "front":
            notes.use("skirmishers-in-combat")
        if any(not (m.rides or m.is_champion) for m in unit.regiment.characters):
            notes.use("troops-first")
            if unit.regiment.is_herd:
                notes.use("characters-in-herds")
            post = "rear" if unit.regiment.is_herd else "front"
            notes.assume("characters", f"they stand in the {post} rank")
        if melee and unit.regiment.masters:
            notes.use("masters-in-the-rear", "troops-first")
        if melee and unit.kit.holds("champion"):
            notes.use("command-falls-last")
        if any(member.is_champion for member in unit.members):
            notes.assume("champion", "wounds past the last of the troops do not pass to him")
        if situation.duel and unit.regiment.profile.points is None:
            # A duel is fought at equal points, so it rests on the unit's price.
            for table, about in house_tables(price(unit.regiment, notes.book)):
                notes.assume(table, about)
        for member in unit.members:
            _note_profile(notes, member, melee=melee)


def _note_profile(notes: Notes, member: Regiment, *, melee: bool) -> None:
    rules = notes.book.rules
    if member.starting:
        notes.assume(
            "equipment", f"{member.name}: {rules[member.starting].name}, as its type starts"
        )
    if changed := member.changed_stats():
        played = ", ".join(f"{stat} {played}" for stat, _, played in changed)
        notes.assume("stats", f"{member.name}: {played}, {member.why_changed}")
    for cap in _caps(member):
        notes.assume("cap", f"{member.name}: {cap}")
    if member.profile.kind == "hero":
        notes.use("heroes" if member.profile.rank == "hero" else "designed-wizards")
    if member.kit.says("prays"):
        notes.assume(
            "blessing", f"{member.name}: its army has prayed, unless in a battle it does not"
        )
    if member.kit.says("bodyguard"):
        notes.assume(
            "bodyguard", f'{member.name}: Stubborn only with one whose line says "general"'
        )
    if melee and member.chosen.holds("hand-weapon"):
        notes.use("hand-weapon")
    elif melee and (weapon := weapon_over_shield(member, notes.book)):
        notes.assume("weapon", f'{member.name}: {weapon}, unless you add "hand weapon"')


def weapon_over_shield(member: Regiment, book: Book) -> str | None:
    """The name of a weapon that it uses where it might have taken hand weapon and shield."""
    if not member.weapon or member.is_mounted or not member.kit.holds("shield"):
        return None
    weapon = book.rules[member.weapon]
    has_choice = weapon.kind == "weapon" and not member.kit.says("magic weapon")
    return weapon.name if has_choice and not weapon.numbers.get("hand_weapon") else None


def note_first_wounds(unit: Combatant) -> None:
    """Exact odds keep no count of what a model has used up."""
    for member in unit.members:
        if member.kit.says("first wound") or member.kit.says("first ward"):
            unit.notes.ignore(member.name, "Ignoring its first wound (only in battles)")
        if member.kit.says("first test"):
            unit.notes.ignore(member.name, "Passing its first test (only in battles)")


def note_not_played(unit: Combatant, enemy: Combatant, *, challenge: bool) -> None:
    """What would bear on this fight on a table, and is left out of it."""
    able = [bool(each.duellists or each.champion_in_reach) for each in (unit, enemy)]
    models = sum(m.models for each in (unit, enemy) for m in each.members if not m.rides)
    # Two characters who are alone fight each other with or without a challenge.
    if all(able) and models > 2 and not challenge:
        unit.notes.assume("challenge", 'nobody issues one; add "challenge" to a line to fight one')
    note_first_wounds(unit)
    if "led" in unit.asks and len(unit.members) > 1:
        sentence = f"what {unit.name} gain from one for blows and saves lasts even if he falls"
        unit.notes.assume("character", sentence)
    for member in unit.members:
        _note_magic(member, unit.notes)
    if unit.riders:
        unit.notes.assume("mount", "a rider whose mount is slain keeps its base and his weapons")
    if enemy.charges and unit.block.engaged_in == "front" and unit.kit.says("range"):
        unit.notes.assume("reaction", f"{unit.name} held, and did not stand and shoot")


def _note_magic(member: Regiment, notes: Notes) -> None:
    if member.kit.says("level") or bound_spells(member.kit):
        notes.assume("magic", f"{member.name} casts nothing; a spell on a unit's line is in play")
        return
    for spell in (notes.book.rules[each] for each in named_spells(member.kit)):
        if spell.numbers["does"] != ["give"]:
            notes.ignore(member.unit.design.name, f"{spell.name} (what it does in a battle)")


def check_one_model_spells(units: Sequence[Combatant]) -> None:
    """On a line of troops, such a spell would be on every one of them."""
    for unit in units:
        troops, rules = unit.regiment, unit.notes.book.rules
        for effect in troops.chosen.effects if troops.models > 1 else ():
            facts = {when.fact for when in effect.when}
            is_narrowed = facts & {"champion", *AURA_FACTS} or effect.word == "spell"
            spell = None if is_narrowed or not is_cast(effect) else spell_of(effect)
            if spell and rules[spell].numbers["target"] in ("caster", "friend model"):
                fix = f'Give it to a character, as "with (NAME, {rules[spell].name})".'
                raise refuse(troops.unit.place, f"{rules[spell].name} is cast on one model", fix)


def _caps(member: Regiment) -> Iterator[str]:
    """Where the game's limits cut short what a model was given."""

    def amounts(*words: str) -> list[int]:
        return [effect.amount.plus for effect in member.kit.effects if effect.word in words]

    if len(amounts("ward", "aura")) > 1:
        yield "only its best ward is rolled"
    if (leadership := member.stats.ld + sum(amounts("ld"))) > _MOST_LEADERSHIP:
        yield f"Ld {leadership} counts as {_MOST_LEADERSHIP}"
    if any(abs(amount) > 1 for amount in amounts(*_MODIFIERS)):
        yield "whatever the modifiers, a 1 fails, and in combat a 6 hits"
