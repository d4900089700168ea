"""What a damaging spell does in `odds`, to a target that stands alone in the open and faces it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial

from warwright.combat.joined import with_axes
from warwright.combat.ranks import MM_PER_INCH
from warwright.combat.situation import Situation
from warwright.combat.state import Flag, Side
from warwright.combat.steps import AtOnce, Melee, SetFlag, Step, Strike, Test, always
from warwright.core.errors import refuse
from warwright.core.rules.book import Rule
from warwright.core.rules.kits import read_kit
from warwright.core.rules.notes import Notes
from warwright.dice.procedures import tree_of
from warwright.dice.rolls import NOTHING, Tree, score
from warwright.games.whfb6.combat.attacks import automatic_hit
from warwright.games.whfb6.combat.casting import if_cast
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Blow, Combatant
from warwright.games.whfb6.combat.melee.aims import ready_to_be_aimed_at
from warwright.games.whfb6.combat.round import with_aftermath
from warwright.games.whfb6.combat.shooting.artillery import middle_model, places_under
from warwright.games.whfb6.combat.shooting.formations import bases_of
from warwright.games.whfb6.combat.shooting.gun_odds import Target
from warwright.games.whfb6.combat.shooting.odds import lost_together
from warwright.games.whfb6.combat.shooting.sharing import TemplateHits, template_hits, template_tree
from warwright.games.whfb6.combat.spell_chances import (
    attempt_by,
    named_spell,
    power_level,
    wizard_in,
)
from warwright.games.whfb6.combat.spell_hits import hit_count, hit_phrases
from warwright.games.whfb6.units.regiment import Regiment
from warwright.protocol import Cast
from warwright.tabletop.geometry.templates import (
    SMALL_TEMPLATE,
    LineTemplate,
    RoundTemplate,
    Template,
)
from warwright.tabletop.table.templates import models_under

_ASSUMED = {
    "mark": "it falls, and reaches the target",
    "warpath": "only its first target is counted",
    "give": "only its first hits are counted",
    "wall": "no model crosses the wall",
}
"""What is said of a spell that has one of these effects."""


def spell_attack(cast: Cast[Regiment], notes: Notes) -> Melee:
    spell = named_spell(cast.spell, notes)
    _check(spell, cast)
    weighed = _casting(spell, cast, notes)
    troops = cast.target
    if cast.caster and "model" in spell.numbers["target"]:
        troops = ready_to_be_aimed_at(troops, [cast.caster])
    if troops.machine:
        troops = troops._replace(characters=(*troops.characters, troops.machine))
    enemy = Combatant(troops, Side.B, Situation(missile=True), notes)
    target, numbers = Target(enemy), spell.numbers
    is_for_the_living = "living" in numbers.get("needs", ())

    @cache
    def each(index: int) -> Tree:
        member = enemy.members[index]
        defence = enemy.as_a_target(member, FIRST_ROUND)
        if is_for_the_living and (defence.has("crumbles") or defence.has("unstable")):
            notes.assume("target", f"{spell.name} does nothing to undead or daemons")
            return NOTHING
        kit = read_kit(hit_phrases(numbers, member), notes.book, spell.name)
        own = notes.effects(kit, {"missile": True})
        return automatic_hit(own, member, enemy.as_a_target(member, FIRST_ROUND, Blow(own)))

    for effect in numbers["does"]:
        if effect in _ASSUMED:
            notes.assume(spell.name, _ASSUMED[effect])
    if "near" in numbers:
        notes.assume("terrain", f"the target is not in what gives {spell.name} more hits")
    count = numbers.get("count", "")
    if count in ("", "roll-offs") and "model" not in numbers["target"]:
        hits = weighed(hit_count(numbers["hits"], count))
        steps = target.shared_out(hits, lambda index, _: each(index), spills=False)
    else:
        steps = _on_models(target, spell, _picked(cast, spell, enemy), weighed, each)
    if troops.machine:
        notes.use("machine-and-crew")
        steps.append(lost_together(target.tracks[:-1], target.tracks[-1]))
    burns = "counts as flaming" in numbers["hit_with"]
    return with_aftermath(with_axes(Melee(tuple(target.tracks), lambda *_: steps)), enemy, [burns])


def _check(spell: Rule, cast: Cast[Regiment]) -> None:
    if "odds" not in spell.acts_in:
        fix = "It acts only in a battle."
        if len(spell.effects) > 1:
            fix = f'Give it to the unit that it is cast on, as the option "{spell.name}".'
        raise refuse("", f"{spell.name} does no damage of its own", fix)
    reach = spell.numbers.get("range")
    if reach and "near" not in spell.numbers and (cast.distance or 0) > reach:
        raise refuse("--distance", f'{spell.name} reaches {reach}"', f"Give {reach} or less.")


def _casting(spell: Rule, cast: Cast[Regiment], notes: Notes) -> Callable[[Tree], Tree]:
    """What puts the casting roll, if there is one, before a spell's own dice."""
    is_bound = cast.power is None and power_level(cast.caster, spell, notes)
    wizard = None if is_bound else cast.caster and wizard_in(cast.caster, spell, notes)
    notes.assume("dispel", "none is tried; `chance cast` gives the odds against one")
    if cast.power is None:
        notes.assume("casting", "the spell has been cast; --power counts the roll too")
        return lambda tree: tree
    return partial(if_cast, attempt_by(wizard, cast.power, spell.numbers["casting_value"], notes))


def _picked(cast: Cast[Regiment], spell: Rule, enemy: Combatant) -> int:
    """The member at whom its caster's line aims a spell at one model, or else the troops."""
    if cast.caster is None or "model" not in spell.numbers["target"]:
        return 0
    for index, member in enumerate(enemy.members):
        word = "aim champion" if member.is_champion else "aim character"
        is_single = member.is_champion or member.is_character
        if is_single and any(enemy.notes.effects(m.kit, {}).has(word) for m in cast.caster.members):
            return index
    return 0


def _struck(target: Target, spell: Rule, picked: int) -> tuple[list[tuple[int, str]], bool]:
    """Each model's member and its place under the spell, and whether that is a template."""
    count, notes = spell.numbers.get("count"), target.enemy.notes
    if count == "each model":
        standing = enumerate(target.standing)
        return [(index, "covered") for index, (_, n) in standing for _ in range(n)], False
    if count is None:
        if len(target.standing) > 1 and not picked:
            fix = 'its caster may have "aim at character" or "aim at champion"'
            notes.assume("target", f"one model of {target.enemy.regiment.name}; {fix}")
        return [(picked, "covered")], False
    sizes = [(m.base.width / MM_PER_INCH, m.base.depth / MM_PER_INCH) for m, _ in target.standing]
    bases = bases_of(target.standing, sizes, target.files)
    if count == "front rank":
        if not target.files:
            cause = f"{spell.name} cannot be cast on a unit that sees all round"
            raise refuse(target.enemy.regiment.unit.place, cause, "Name a unit in ranks.")
        return [(base.owner, "covered") for base in bases if base.rank == 1], False
    x, y = middle_model(bases).shape.middle
    template: Template = RoundTemplate(x, y, SMALL_TEMPLATE)
    if count == "line":
        notes.assume("line", "it runs through the middle model, from the front to the rear")
        front = max(base.shape.y + base.shape.extent(0, 1) for base in bases)
        template = LineTemplate(x, front, x, front - spell.numbers["range"])
    places = places_under(template, models_under(template, bases))
    return [(model.owner, place) for model, place in places], True


def _on_models(
    target: Target,
    spell: Rule,
    picked: int,
    weighed: Callable[[Tree], Tree],
    each: Callable[[int], Tree],
) -> list[Step]:
    """The dice first settle who is hit, as an index into `outcomes`."""
    under, is_template = _struck(target, spell, picked)
    members = range(len(target.tracks))
    outcomes = {(TemplateHits(),) * len(members): 0}

    def numbered(hits: tuple[TemplateHits, ...]) -> Tree:
        return score(outcomes.setdefault(hits, len(outcomes)))

    if is_template:
        target.enemy.notes.use("templates")
        tree = tree_of(partial(template_hits, target.standing, under), numbered)
    else:
        tree = numbered(tuple(TemplateHits(covered=under.count((n, "covered"))) for n in members))
    flag, thrown, listed = Flag(spell.name), weighed(tree), list(outcomes)

    def strike(index: int) -> Strike:
        def blows(_: object, outcome: int) -> Tree:
            return template_tree(listed[outcome][index], lambda _: each(index))

        return Strike(spell.name, target.tracks[index], lambda s: (s[flag],), blows, spills=False)

    strikes = AtOnce([strike(index) for index in members])
    return [Test("casting", flag, always, lambda: thrown), strikes, SetFlag(flag, lambda _: 0)]
