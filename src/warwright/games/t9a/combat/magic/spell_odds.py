"""One spell in `odds` and in `chance cast`."""

from __future__ import annotations

from warwright.combat.joined import with_axes
from warwright.combat.shooting import check_range
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.combat.steps import AtOnce, Melee, Strike, always
from warwright.core.errors import quoted, refuse
from warwright.core.names import did_you_mean
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.kits import read_kit
from warwright.core.rules.notes import Notes
from warwright.core.rules.spells import SPELL, bound_spells, versions
from warwright.dice.notation import Dice
from warwright.dice.rolls import NOTHING, Tree, repeat, roll
from warwright.games.t9a.combat.attacks import shot
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.combat.magic.casting import (
    CASTING_DICE,
    SACRIFICE_GAINS,
    Attempt,
    Miscast,
    chance_to_stand,
    magic_resistance,
    successes,
)
from warwright.games.t9a.combat.magic.spell_hits import hit_count, hit_phrases, omen
from warwright.games.t9a.combat.shooting import (
    check_sight,
    note_area_on_a_character,
    picked_character,
    picked_out,
)
from warwright.games.t9a.units.muster import Regiment
from warwright.games.t9a.units.wizard_spells import spell_named, version_fix, version_name
from warwright.protocol import Cast, ChanceAnswer, ChanceQuery

_ON_THE_GROUND = ("wall", "point", "creatures")
_BEYOND_THE_TARGET = {
    "chain": "Its leaps to further units",
    "splash": "Its hits on the units nearby",
    "give": "What it does after its first hits",
}


def _spell(name: str, book: Book) -> Rule:
    if spell := spell_named(name, book):
        return spell
    spells = [rule.name for rule in book.rules.values() if rule.kind == SPELL]
    fix = version_fix(name, book) or did_you_mean(name, spells, "`warwright rules t9a` lists them.")
    raise refuse("--spell", f"there is no spell {quoted(name)}", fix)


def _combatant(regiment: Regiment, side: Side, notes: Notes, wide: bool = False) -> Combatant:
    unit = regiment.with_auras([], 0)
    return Combatant(unit, side, Situation(missile=True), notes, width_matters=wide)


def _attempt(
    spell: Rule | None,
    dice: int | None,
    caster: Regiment | None,
    foes: list[Combatant],
    notes: Notes,
) -> Attempt:
    if dice is None or dice not in CASTING_DICE:
        raise refuse("--power", "a spell is cast with 2 to 5 dice", "Give a number in that range.")
    notes.use("casting")
    attempt = Attempt(dice, spell.numbers["casting_value"] if spell else 0)
    modifier = -magic_resistance(foe.member_effects(1) for foe in foes)
    if caster:
        unit = _combatant(caster, Side.A, notes)
        bound = [each for m in unit.members for each in bound_spells(m.kit)]
        is_bound = any(not spell or each.spell == spell.id for each in bound)
        if not (is_bound or any(member.kit.says("channels") for member in unit.members)):
            name = spell.name if spell else "Fireball"
            fix = f'Add "Wizard", or for a bound spell "bound: {name}".'
            raise refuse(caster.unit.place, "has no Wizard", fix)
        if power := next((b.power for b in bound if spell and b.spell == spell.id), 0):
            notes.use("bound-spells")
            attempt = attempt._replace(bound=True, value=power if power > 1 else attempt.value)
        casters = [m for m in unit.members if m.kit.says(SPELL) or m.kit.says("channels")]
        able = [unit.effects(member, 1) for member in casters or unit.members]
        best = max(able, key=lambda own: own.total("to cast") - own.total("casting value"))
        modifier += best.total("to cast")
        if spell and not attempt.bound:
            attempt = attempt._replace(value=attempt.value + best.total("casting value"))
    return attempt._replace(modifier=modifier)


def cast(question: ChanceQuery[Regiment], notes: Notes) -> ChanceAnswer:
    spell = None if question.spell is None else _spell(question.spell, notes.book)
    foes = [_combatant(foe, Side.B, notes) for foe in question.against or ()]
    if spell and foes and spell.numbers["target"] in _ON_THE_GROUND:
        cause = f"{spell.name} is cast on the ground, and at no unit"
        raise refuse("--against", cause, "Leave it out.")
    attempt = _attempt(spell, question.power, question.unit, foes, notes)
    attempt = attempt._replace(
        value=attempt.value or question.needs or 0,
        modifier=attempt.modifier + (question.modifier or 0),
    )
    notes.use(*([spell.id] if spell else ()), *(() if attempt.bound else ["miscasts"]))
    outcomes = successes(attempt, question.enemy_power or 0)
    stages = [("The casting value is reached", chance_to_stand(attempt))]
    stages += [(f"Miscast: {m.outcome}", outcomes[m]) for m in Miscast if outcomes[m]]
    name = spell.name if spell else "the spell"
    return ChanceAnswer(sum(outcomes.values()), f"{name} is cast and not dispelled", stages)


def spell_attack(query: Cast[Regiment], notes: Notes) -> Melee:
    spell = _spell(query.spell, notes.book)
    name, numbers = version_name(spell), spell.numbers
    if "odds" not in spell.acts_in:
        fix = f'Name it in the line of the unit that is under it, as "20 Ghouls, {name}".'
        raise refuse(name, "deals no hits", fix if "give" in numbers["does"] else "Name another.")
    check_range(name, query.distance, numbers["range"] + SACRIFICE_GAINS * ("sacrifice" in numbers))
    if (query.distance or 0) > numbers["range"]:
        notes.use("sacrifice")
        notes.assume("range", f"a friend first suffers The Devouring Dark, so that {name} reaches")
    notes.use("attack-sequence", spell.id)
    enemy = _combatant(query.target, Side.B, notes, wide="area" in numbers)
    caster = _combatant(query.caster, Side.A, notes) if query.caster else None
    if caster and numbers.get("visible"):
        check_sight(caster, query.distance)
    at = picked_character(caster, enemy) if caster else 0
    _note_limits(spell, enemy, at)
    target = picked_out(enemy, at)
    tree = _harm(spell, target)
    if "omens" in numbers and "version" not in numbers:
        notes.use("omens")
        notes.assume("omen", f"one die is rolled for {name}")
        harms = [tree, *(_harm(each, target) for each in versions(spell, "omens"))]
        tree = roll("omen", Dice((6,)), lambda face: harms[omen([face])])
    if query.power is None:
        notes.assume("casting", f"{name} is cast; --power gives it a casting roll")
    else:
        notes.assume("casting", "nobody dispels, and a miscast does not harm the target")
        attempt, harm = _attempt(spell, query.power, query.caster, [enemy], notes), tree
        dice = Dice(attempt.sides, attempt.modifier)
        tree = roll("casting", dice, lambda rolled: harm if rolled >= attempt.value else NOTHING)
    hits = AtOnce([Strike(name, enemy.axis(at) if at else enemy.track, always, lambda _: tree)])
    return with_axes(Melee((enemy.track,), lambda *_: [hits]))


def _harm(spell: Rule, enemy: Combatant) -> Tree:
    notes, troops = enemy.notes, enemy.regiment
    target = enemy.effects(troops, 1)
    kit = read_kit(hit_phrases(spell.numbers, target, 1), notes.book, spell.id)
    own = notes.effects(kit, {"missile": True})
    hit = shot(None, own, troops.stats, enemy.defences(troops, 1, own))
    models = sum(member.models - member.lost // member.stats.hp for member in enemy.members)
    count = hit_count(spell.numbers, enemy.block, models)
    return roll("hits", count, lambda hits: repeat(hits, hit))


def _note_limits(spell: Rule, enemy: Combatant, at: int) -> None:
    notes, numbers = enemy.notes, spell.numbers
    for effect, words in _BEYOND_THE_TARGET.items():
        if effect in numbers["does"]:
            notes.ignore(spell.name, words)
    if "alternatives" in numbers:
        names = [quoted(version_name(each)) for each in versions(notes.book.rules[spell.id])]
        notes.assume("version", f"{version_name(spell)}, of {' and '.join(names)}")
    if "mark" in numbers["does"]:
        notes.assume("marker", "it bursts, and reaches the target")
    if "easier_each_turn" in numbers:
        notes.assume("turn", "it is the caster's first")
    if at and "area" in numbers:
        note_area_on_a_character(enemy, at)
    elif enemy.regiment.characters and not at:
        notes.use("troops-first")
