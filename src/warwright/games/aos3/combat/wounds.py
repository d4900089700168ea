"""What can happen to one wound before it is allocated: wards, rebounds, bodyguards and negation.

`odds` and `fight` reckon these rules in `allocation.py`, and battles throw the very same trees.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from warwright.combat.attack import warded
from warwright.combat.counts import Count, one_if
from warwright.combat.sequence import MortalWound
from warwright.core.rules.effects import Effects
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D6, Dice
from warwright.dice.rolls import HIT, NOTHING, Repeat, Roll, Then, Total, Tree, roll, with_parts
from warwright.games.aos3.combat.caps import best_ward
from warwright.games.aos3.units.muster import MusteredUnit
from warwright.games.aos3.units.words import KEYWORDS


class Wound(Total):
    """One wound and its ward roll. It has a class so that it can be found in a tree of attacks."""

    __slots__ = ()


class Mortal(Total):
    """One mortal wound and its ward roll."""

    __slots__ = ()
    label = MortalWound.label


def wound(target: Effects, notes: Notes) -> Wound:
    return Wound([_ward_roll(target, ("ward",), notes)])


def mortal_wound(target: Effects, notes: Notes) -> Mortal:
    notes.use("mortal-wounds")
    return Mortal([_ward_roll(target, ("ward", "mortal ward"), notes)])


def _ward_roll(target: Effects, words: tuple[str, ...], notes: Notes) -> Tree:
    wards = [] if target.has("no ward") else [ward for word in words for ward in target.each(word)]
    if wards and (bonus := target.total("to ward")):
        wards = [Dice(plus=max(2, ward.plus - bonus)) for ward in wards]
    return warded(best_ward(wards, notes), target)


def rebounding_ward(mortal: Total, needs: int | None, taken: Tree, rebounded: Tree) -> Tree:
    """A mortal wound's ward roll, where a success that shows `needs` or more turns it back."""
    ward = mortal.parts[0]
    if not isinstance(ward, Roll):
        return taken
    branches = {
        face: taken if result is HIT else rebounded if needs and face >= needs else NOTHING
        for face, result in ward.branches.items()
    }
    return Roll(ward.name, ward.dice, branches, ward.reroll)


def may_guard(guard: MusteredUnit, hero: MusteredUnit) -> bool:
    """A bodyguard protects only heroes, and an Ossiarch one only Ossiarch heroes."""
    faction = KEYWORDS["Ossiarch"]
    return hero.is_a("Hero") and (hero.is_a(faction) or not guard.is_a(faction))


def bodyguard_roll(needs: int, on_guard: Tree, on_hero: Tree, negates: int | None = None) -> Tree:
    """Who takes a wound that is due to a hero. On a roll of `negates` or more, nobody does."""

    def taker(face: int) -> Tree:
        if negates and face >= negates:
            return NOTHING
        return on_guard if face >= needs else on_hero

    return roll("bodyguard", D6, taker)


def first_wound_negated(wounds: Count, negated_this_phase: Count) -> Count:
    """How many wounds past its ward a unit negates, if it negates the first in each phase."""
    return one_if((wounds > 0) & (negated_this_phase == 0))


def most_mortal_wounds(attacks: Tree) -> int:
    """The most mortal wounds that the attacks could deal, before wards."""

    @cache
    def most(tree: Tree) -> int:
        if isinstance(tree, Total):
            return 1 if isinstance(tree, Mortal) else sum(map(most, tree.parts))
        if isinstance(tree, Roll):
            return max(map(most, tree.branches.values()))
        return tree.times * most(tree.each) if isinstance(tree, Repeat) else 0

    return most(attacks)


def tree_rewriter(replace: Callable[[Tree], Tree | None]) -> Callable[[Tree], Tree]:
    """A function that copies trees. Where `replace` gives a tree for a part, that is put in."""

    @cache
    def copy(tree: Tree) -> Tree:
        if (replacement := replace(tree)) is not None:
            return replacement
        return tree if isinstance(tree, Then) else with_parts(tree, copy)

    return copy
