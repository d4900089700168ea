"""Harm from outside the attack sequence: spells, charges, rampages and the like."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from warwright.combat.counts import Count
from warwright.combat.state import State
from warwright.combat.steps import Reads, always
from warwright.dice.notation import D3, D6, TWO_D6, Dice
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
from warwright.games.aos3.combat.allocation import Harm
from warwright.games.aos3.combat.attacks import mortal_wound
from warwright.games.aos3.combat.battleshock import bravery
from warwright.games.aos3.combat.combatant import Combatant, Moment, Stance
from warwright.games.aos3.combat.scene import Scene
from warwright.games.aos3.combat.watch import Watch
from warwright.games.aos3.units.words import BLASTS, DEFENCE, NERVE

OPENING = ("blast", "storm", "drain", "steal", "curse", "slay", "bind")
"""The words that act as a round opens, in its hero phase."""
CHARGING = ("impact", "wedge", "stomp")
SPELLS = ("spell", "endless spell")

OUTRIGHT = ("slay", "bind")
_CURSE_DOUBLINGS = 8
"""A die of a curse is followed for 256 waves at 2+. A longer run has a chance of 1e-20."""


def harm(
    unit: Combatant,
    enemy: Combatant,
    moment: Moment,
    reads: Reads,
    tree: Callable[..., Tree],
    word: str,
) -> Harm:
    """`tree` takes the scene, then the counts of `reads`."""
    own = Watch(unit, enemy, BLASTS, DEFENCE, acting=True, every_model=word == "wedge")
    theirs = Watch(enemy, unit, DEFENCE | NERVE, BLASTS, every_model=word == "storm")

    @cache
    def scene(*counts: int) -> Scene:
        return Scene(unit, enemy, moment, Stance(*counts[:2]), Stance(*counts[2:]))

    def all_reads(state: State) -> tuple[Count, ...]:
        return *own(state), *theirs(state), *reads(state)

    def blows(*counts: int) -> Tree:
        now = scene(*counts[:4])
        return tree(now, *counts[4:]) if now.foe.standing else NOTHING

    return Harm(f"{unit.name}, {word}", all_reads, blows, outright=word in OUTRIGHT)


def blast(
    word: str, unit: Combatant, enemy: Combatant, moment: Moment, times: Reads = always
) -> Harm:
    """What a side's standing members do with one word. `times` may read a 0 to call it off."""

    def tree(scene: Scene, *counts: int) -> Tree:
        if not all(counts):
            return NOTHING
        if word == "contract":
            # It is on the enemy, so it outlives whoever it was written on.
            found = (blast_of(word, scene, index) for index in range(len(unit.members)))
            return next((each for each in found if each is not NOTHING), NOTHING)
        return total(blast_of(word, scene, index) for index in scene.standing)

    return harm(unit, enemy, moment, times, tree, word)


def mortal_wounds(amount: Dice, target: Scene) -> Tree:
    return repeat_rolled("mortal wounds", amount, mortal_wound(target.effects(), target.notes))


def blast_of(word: str, scene: Scene, index: int, *, resisted: bool = True) -> Tree:
    """One member's harm by one word. Unless `resisted`, the roll to ignore a spell is made."""
    foe, trees = scene.foe, []
    for source, once in scene.rolled(index, word, lambda amount: _outcome(word, amount, foe)):
        tree = _repeated(word, once, scene, index)
        spell = resisted and source.lineage[-1].kind in SPELLS
        if spell and (nulls := foe.effects().lowest("nulls")):
            tree = on_d6("ignore the spell", nulls, NOTHING, tree)
        trees.append(tree)
    return total(trees)


def _outcome(word: str, amount: Dice, foe: Scene) -> Tree:
    slain = score(foe.member.wounds)
    if word in OUTRIGHT:
        return slain if word == "slay" else on_d6("binding", foe.member.wounds, slain)
    if word == "curse":
        return _curse(amount.plus, foe)
    if word == "steal":
        nerve = bravery(foe)
        above, double = mortal_wounds(D3, foe), mortal_wounds(D6, foe)
        return roll(
            "soul", TWO_D6, lambda n: double if n >= 2 * nerve else above if n > nerve else NOTHING
        )
    return mortal_wounds(amount, foe)


def _repeated(word: str, once: Tree, scene: Scene, index: int) -> Tree:
    if word != "impact":
        return repeat(
            {"storm": scene.foe.models(), "wedge": scene.models(index)}.get(word, 1), once
        )
    dice = scene.charge_roll(index)
    return repeat_rolled("charge roll", dice + scene.effects(index).dice("impact dice"), once)


def _curse(dice: int, foe: Scene) -> Tree:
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
    shrugged = target.has("shrugs")
    first_wave = repeat(dice, on_d6("curse", 6, point))
    return Then(first_wave, lambda wounds: total([score(wounds), repeat(wounds - shrugged, run)]))
