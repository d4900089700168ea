"""Damage from outside the attack sequence: spells, charges, rampages and the like."""

from __future__ import annotations

from functools import cache, partial

from warwright.combat.counts import Count
from warwright.combat.state import State
from warwright.combat.steps import Reads, always
from warwright.core.rules.book import Rule
from warwright.core.rules.effects import Effect
from warwright.dice.notation import D3, D6, ONE, TWO_D6, Dice
from warwright.dice.rolls import (
    HIT,
    NOTHING,
    Then,
    Tree,
    on_d6,
    repeat,
    repeat_rolled,
    roll,
    score,
    total,
)
from warwright.games.aos3.combat.allocation import Damage
from warwright.games.aos3.combat.battleshock import bravery_of
from warwright.games.aos3.combat.combatant import Combatant, Moment
from warwright.games.aos3.combat.context import RuleContext
from warwright.games.aos3.combat.state_reader import StateReader
from warwright.games.aos3.combat.wounds import mortal_wound
from warwright.games.aos3.units.rolls import StatRoll
from warwright.games.aos3.units.words import (
    DAMAGING,
    DEFENCE,
    DIFFERENCES,
    DIRECT_HARMS,
    MORALE,
    RETIMED,
    SLAYS,
)

HERO_PHASE_DAMAGE = DIRECT_HARMS
"""The effect words that deal damage in the hero phase."""
CHARGE_PHASE_DAMAGE = ("impact", "wedge", "stomp")
SPELLS = ("spell", "endless spell")

_OF_MOVE = frozenset({"move", "set move", "half move"})
_MOST_SLAYING_DICE = 10
_CURSE_DOUBLINGS = 8
"""A die of a curse is followed for 256 waves at 2+. A longer run has a chance of 1e-20."""


def usable(words: tuple[str, ...], unit: Combatant, enemy: Combatant, now: Moment) -> list[str]:
    """Those of `words` that a unit may use on this enemy."""
    found = [word for word in words if unit.may(word, now)]
    return [] if found and RuleContext(enemy, unit, now).effects().has("melee only") else found


def ability_damage(
    word: str, unit: Combatant, enemy: Combatant, moment: Moment, times: Reads = always
) -> Damage:
    """The damage that a side deals with one effect word.

    "rebound" and "contract" need `times` to read how often they act, and "immolates" needs it to
    read the models slain from each member, as "spurts" does their wounds. Other words act once for
    each standing member.
    """
    kind, damaging = RETIMED.get(word, word), DAMAGING | {word}
    counts_own = kind == "wedge" or any(_counts_its_models(e) for e in unit.kit.effects)
    own = StateReader(unit, enemy, damaging, DEFENCE, acting=True, every_model=counts_own)
    asked, is_of_move = DEFENCE | MORALE, kind == "over move"
    asked |= _OF_MOVE if is_of_move else set()
    theirs = StateReader(
        enemy, unit, asked, damaging, acting=is_of_move, every_model=kind == "storm"
    )
    context_in = cache(partial(RuleContext, unit, enemy, moment))
    of_member = cache(partial(ability_damage_of, word))

    def reads(state: State) -> tuple[Count, ...]:
        return *own(state), *theirs(state), *times(state)

    def tree(*counts: int) -> Tree:
        context, uses = context_in(*counts[:4]), counts[4:]
        if not context.foe.standing:
            return NOTHING
        if word == "rebound":
            return repeat(uses[0], mortal_wounds(ONE, context.foe))
        if word in ("immolates", "blaze", "spurts"):
            return total(repeat(n, of_member(context, index)) for index, n in enumerate(uses))
        if word == "contract":
            # The spell is on the enemy, so it still acts when the member who cast it is slain.
            found = (of_member(context, index) for index in range(len(unit.members)) if uses[0])
            return next((each for each in found if each is not NOTHING), NOTHING)
        return total(of_member(context, index) for index in context.standing)

    return Damage(f"{unit.name}, {word}", reads, tree, slays=kind in SLAYS)


def _counts_its_models(effect: Effect) -> bool:
    rule = effect.source.declared
    return rule is not None and rule.numbers.get("times") == "models in range"


def mortal_wounds(amount: Dice, target: RuleContext) -> Tree:
    return repeat_rolled("mortal wounds", amount, mortal_wound(target.effects(), target.notes))


def mortal_wounds_over(stat: str, dice: Dice, target: RuleContext) -> Tree:
    """As many as the dice show more than the target's "bravery" or "move"."""
    effects = target.effects()
    point = mortal_wound(effects, target.notes)

    def over(value: int) -> Tree:
        return roll("mortal wounds", dice, lambda shown: repeat(max(0, shown - value), point))

    if stat == "bravery":
        return over(bravery_of(target.member, effects, target.notes))
    moves = target.member.warscroll.move
    usual = moves[target.column(target.exposed) if len(moves) > 1 else 0]
    move = max(effects.each("set move"), key=lambda each: each.mean, default=usual)
    divisor, more = 1 + effects.has("half move"), effects.total("move")
    return roll("move", move, lambda inches: over(max(0, inches // divisor + more)))


def slain_outright(target: RuleContext) -> Tree:
    """One model, unless it is too great to be slain without wounds."""
    instead = target.effects().each("unslayable")
    return mortal_wounds(instead[0], target) if instead else score(target.member.wounds)


def ability_damage_of(
    word: str, context: RuleContext, index: int, *, may_be_ignored: bool = True
) -> Tree:
    """The damage that one member deals with one effect word, in a fight or in a battle.

    A battle rolls to ignore a spell, and against a stat, before any of an ability's effects. So it
    clears `may_be_ignored`.
    """
    foe, kind, trees = context.foe, RETIMED.get(word, word), []
    outcome = partial(_outcome, kind, foe)
    for source, once in context.each_rule(index, word, outcome, one_die=word == "immolates"):
        numbers = source.declared.numbers if source.declared else {}
        tree = _repeated(kind, once, context, index, numbers.get("most_dice"))
        if source.declared and "times" in numbers:
            tree = _so_often(numbers["times"], tree, source.declared, context, index)
        if may_be_ignored and "test" in numbers:
            tree = _if_passed(numbers["test"], tree, foe)
        spell = may_be_ignored and source.lineage[-1].kind in SPELLS
        if spell and (needs := foe.effects().lowest("nulls")):
            tree = on_d6("ignore the spell", needs, NOTHING, tree)
        trees.append(tree)
    return total(trees)


def _if_passed(test: StatRoll, harm: Tree, foe: RuleContext) -> Tree:
    needs = test.needs(
        foe.member.wounds,
        foe.member.warscroll.save[0],
        lambda: bravery_of(foe.member, foe.effects(), foe.notes),
    )
    return roll(str(test.stat), test.dice, lambda shown: harm if shown >= needs else NOTHING)


def _so_often(times: Dice | str, once: Tree, rule: Rule, context: RuleContext, index: int) -> Tree:
    """The harm of a declared ability, as often as its `times` says."""
    if isinstance(times, Dice):
        return repeat_rolled("times", times, once)
    if times == "charge roll":
        return repeat_rolled("times", context.charge_roll(index), once)
    if times in ("models in range", "models that passed across"):
        return repeat(context.models(index), once)
    if times == "wounds of the target":
        return repeat(context.foe.member.wounds, once)
    rolls = context.casting_rolls(index, rule, modified=times == "casting roll")
    trees = {shown: repeat(max(0, shown), once) for shown in rolls}
    if len(trees) == 1:
        return trees[rolls[0]]
    return roll("casting roll", Dice((len(rolls),)), lambda n: trees[rolls[n - 1]])


def _outcome(word: str, foe: RuleContext, amount: Dice) -> Tree:
    if word in SLAYS:
        slain, wounds = slain_outright(foe), foe.member.wounds
        needs = {"bind": wounds, "outroll": wounds + 1, "doom": 2 * wounds}.get(word)
        dice = Dice((6,) * min(amount.plus or 1, _MOST_SLAYING_DICE))
        return roll("binding", dice, lambda n: slain if n >= needs else NOTHING) if needs else slain
    if word in DIFFERENCES:
        return mortal_wounds_over(word.removeprefix("over "), amount, foe)
    if word == "curse":
        return _curse(amount.plus, foe)
    if word == "steal":
        bravery = bravery_of(foe.member, foe.effects(), foe.notes)
        above, double = mortal_wounds(D3, foe), mortal_wounds(D6, foe)

        def by_roll(shown: int) -> Tree:
            return double if shown >= 2 * bravery else above if shown > bravery else NOTHING

        return roll("soul", TWO_D6, by_roll)
    return mortal_wounds(amount, foe)


def _repeated(word: str, once: Tree, context: RuleContext, index: int, most: int | None) -> Tree:
    if word == "impact":
        dice = context.charge_roll(index) + context.effects(index).dice("impact dice")
        return repeat_rolled("charge roll", dice, once)
    if word == "blaze":
        more = context.effects(index).total("blaze dice")
        return repeat(context.unit.members[index].wounds + more, once)
    times = {"storm": context.foe.models(), "wedge": context.models(index)}.get(word, 1)
    return repeat(min(times, most or times), once)


def _curse(dice: int, foe: RuleContext) -> Tree:
    """Each wound that is not negated earns a die in the next wave, which needs one less."""
    target = foe.effects()
    point = mortal_wound(target, foe.notes)
    if point.parts[0] is not HIT or target.has("shrugs"):
        foe.notes.use("answer-curse-of-years")

    def then(first: Tree, full: int, rest: Tree) -> Tree:
        more = total([score(full), rest])
        return Then(first, lambda wounds: more if wounds == full else score(wounds))

    run = on_d6("curse", 2, point)
    for doubling in range(_CURSE_DOUBLINGS):
        run = then(run, 2**doubling, run)
    for needs in (3, 4, 5):
        run = then(on_d6("curse", needs, point), 1, run)
    negated = target.has("shrugs")
    first_wave = repeat(dice, on_d6("curse", 6, point))
    return Then(first_wave, lambda wounds: total([score(wounds), repeat(wounds - negated, run)]))
