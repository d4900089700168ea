"""One attack as a tree of rolls: hit, wound, save, ward and damage, with re-rolls and triggers.

A game says what each roll needs. This module has their order, and the phrases that change them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from warwright.combat.sequence import (
    AttackDie,
    Hit,
    MortalWound,
    Slaying,
    UnsavedWound,
    WoundingHit,
    labelled,
)
from warwright.core.rules.effects import Effect, Effects
from warwright.dice.exact import ExactCalculator
from warwright.dice.notation import D6, ONE, Dice
from warwright.dice.rolls import (
    HIT,
    NOTHING,
    Roll,
    Total,
    Tree,
    repeat,
    repeat_rolled,
    roll,
    score,
    total,
)

FACES = range(1, 7)

_FROM = tuple(frozenset(range(face, 7)) for face in range(8))
_REROLLS = {
    name: (f"re-roll {name}", f"re-roll failed {name}", f"re-roll {name} 1s", f"re-roll {name} 6s")
    for name in ("hit", "wound", "save", "ward")
}
_CHANGE_NO_ROLL = ("hits", "mortal wounds", "mortal wounds instead")


class DieCheck(NamedTuple):
    """One die of the sequence."""

    passes: frozenset[int]
    unmodified: frozenset[int] | None = None
    """The faces that pass before modifiers, in a game where only the others count as "failed"."""
    bonus: int = 0
    """The modifier, for triggers on a modified roll."""
    confirm: frozenset[int] | None = None
    """The faces that a second die must then show, as when a shot needs a 7."""
    fumble: Tree | None = None
    """What follows a natural 1, which then cannot be re-rolled, as when a cannon misfires."""
    doubted: bool = False
    """The enemy has it re-rolled if it passes."""
    retried: bool = False
    """It is re-rolled if it fails."""


def needs(number: int, *, one_fails: bool = True, six_passes: bool = False) -> frozenset[int]:
    """The faces of a roll of `number` or more."""
    return _FROM[min(max(number, 1 + one_fails), 7 - six_passes)]


def at_most(number: int) -> frozenset[int]:
    """The faces of a roll of `number` or less."""
    return frozenset(range(1, min(number, 6) + 1))


class AttackRolls(NamedTuple):
    """What one attack needs against one target. A roll that is None is not made."""

    hit: DieCheck | None
    wound: DieCheck | None
    save: DieCheck | None = None
    ward: DieCheck | None = None
    mortal_ward: DieCheck | None = None
    damage: Dice = ONE
    most_damage: int | None = None
    damage_factor: int = 1
    """What the damage that is rolled is multiplied by, where a ward is for the whole wound."""
    halved: bool = False
    """Whether the damage that is rolled is halved, rounding up."""
    outright: bool = False
    """Whether the damage is `Slaying`."""
    hits: Dice = ONE
    """The hits that one successful die scores."""
    point: Tree = HIT
    mortal_point: Tree = HIT
    """With `ward_each_point`: what a point of damage, and a mortal wound, do past the ward."""
    splash: Tree = NOTHING
    """Further hits that come with a successful die, and that its triggers do not change."""


class AttackStyle(NamedTuple):
    """Where the games' attack sequences differ."""

    ward_each_point: bool = False
    """Wards are rolled for each point of damage, and not for each unsaved wound."""
    one_trigger: bool = False
    """A roll sets off only its best trigger, and not all of them."""
    hunts: bool = False
    """A free re-roll is also used on a success, where that does more damage on average."""


_PLAIN = AttackStyle()


def attack(
    own: Effects,
    target: Effects,
    needed: Callable[[Effects], AttackRolls],
    style: AttackStyle = _PLAIN,
    *,
    automatic: bool = False,
) -> Tree:
    """One attack die, or with `automatic` one hit that needs no die.

    `needed` is asked again with each triggered effect in force, so "wound 6: +1 damage" needs no
    code of its own. Applied here are the words for automatic and extra hits and wounds, "ignores
    armour", "follow-up", mortal wounds and all the re-rolls. "ignores wards" is left to `needed`.
    """
    sequence = _Sequence(target, needed, style, NOTHING)
    tree = sequence.start(own, automatic)
    if own.has("follow-up"):
        # The extra attack is built without the rule, so that it cannot chain.
        tree = _Sequence(target, needed, style, tree).start(own, automatic)
    return tree


def warded(ward: DieCheck | None, target: Effects, wound: Tree = HIT) -> Tree:
    """A wound that a ward may stop. It also serves for mortal wounds from outside an attack."""
    return _saved("ward", ward, target, wound)


def _saved(name: str, check: DieCheck | None, target: Effects, wound: Tree) -> Tree:
    if check is None or not check.passes or wound is NOTHING:
        return wound
    branches = {face: NOTHING if face in check.passes else wound for face in FACES}
    return Roll(name, D6, branches, _rerolled(name, check, target))


def _rerolled(name: str, check: DieCheck, effects: Effects) -> frozenset[int]:
    faces = check.passes if check.doubted else _FROM[7]
    if check.retried:
        faces |= _FROM[1] - check.passes
    if not effects:
        return faces
    any_die, failed, ones, sixes = _REROLLS[name]
    if effects.has(any_die):
        faces |= _FROM[1] - check.passes
    if effects.has(failed):
        faces |= _FROM[1] - check.passes - (check.unmodified or _FROM[7])
    if effects.has(ones):
        faces |= {1}
    return faces | {6} if effects.has(sixes) else faces


class _Sequence:
    def __init__(
        self,
        target: Effects,
        needed: Callable[[Effects], AttackRolls],
        style: AttackStyle,
        follow_up: Tree,
    ) -> None:
        self.target = target
        self.needed = needed
        self.style = style
        self.follow_up = follow_up

    def start(self, own: Effects, automatic: bool) -> Tree:
        needed = self.needed(own)
        plain = self._to_wound(own, needed)
        hits = plain if needed.hits is ONE else repeat_rolled("hits", needed.hits, plain)
        if needed.splash is not NOTHING:
            hits = total([hits, needed.splash])
        if automatic:
            return hits
        if own.has("auto hit") or needed.hit is None:
            return labelled(AttackDie, hits)

        def triggered(fired: list[Effect]) -> Tree:
            now = own.fired(fired)
            # Of several hits, only the first is the one that showed the triggering face.
            first = hits
            if any(effect.word not in _CHANGE_NO_ROLL for effect in fired):
                first = repeat_rolled("hits", needed.hits, self._to_wound(now, self.needed(now)))
                first = total([first, needed.splash])
            extra = [_all_but_one("extra hits", n, hits) for n in now.each("hits")]
            return self._with_mortals(now, fired, total([first, *extra]), Hit)

        return labelled(AttackDie, self._check("hit", needed.hit, own, hits, triggered))

    def _to_wound(self, own: Effects, needed: AttackRolls) -> Tree:
        plain = self._to_save(own, needed)
        if own.has("auto wound") or needed.wound is None:
            return labelled(Hit, plain)

        def triggered(fired: list[Effect]) -> Tree:
            now = own.fired(fired)
            first = self._to_save(now, self.needed(now))
            extra = [_all_but_one("extra wounds", n, plain) for n in now.each("wounding hits")]
            return self._with_mortals(now, fired, total([first, *extra]), WoundingHit)

        return labelled(Hit, self._check("wound", needed.wound, own, plain, triggered))

    def _to_save(self, own: Effects, needed: AttackRolls) -> Tree:
        ward, cap = needed.ward, needed.most_damage
        if self.style.ward_each_point:
            point = warded(ward, self.target, needed.point)
            damage = roll("damage", needed.damage, lambda points: repeat(points, point))
            unsaved = total([damage, self.follow_up])
        else:
            factor, share = needed.damage_factor, 1 + needed.halved
            damage = roll(
                "damage", needed.damage, lambda n: score(factor * min(-(-n // share), cap or n))
            )
            damage = Slaying([damage]) if needed.outright else damage
            unsaved = warded(ward, self.target, total([damage, self.follow_up]))
        unsaved = labelled(UnsavedWound, unsaved)
        if needed.save and own.has("ignores armour"):
            return labelled(WoundingHit, unsaved)
        return labelled(WoundingHit, _saved("save", needed.save, self.target, unsaved))

    def _with_mortals(
        self, now: Effects, fired: list[Effect], normal: Tree, succeeded: type[Total]
    ) -> Tree:
        """Add the mortal wounds that this roll, and not an earlier one, set off."""
        mortal = [effect for effect in fired if effect.word.startswith("mortal wounds")]
        if not mortal:
            return normal
        now.has("mortal wounds")
        instead = now.has("mortal wounds instead")
        needed = self.needed(now)
        point = labelled(MortalWound, warded(needed.mortal_ward, self.target, needed.mortal_point))
        wounds = [repeat_rolled("mortal wounds", effect.amount, point) for effect in mortal]
        # The roll that turns into mortal wounds was still a success.
        return total([labelled(succeeded, NOTHING), *wounds] if instead else [normal, *wounds])

    def _check(
        self,
        name: str,
        check: DieCheck,
        own: Effects,
        plain: Tree,
        triggered: Callable[[list[Effect]], Tree],
    ) -> Tree:
        waiting = own.triggers(name)
        trees: dict[tuple[Effect, ...], Tree] = {}
        branches: dict[int, Tree] = {n: plain if n in check.passes else NOTHING for n in FACES}
        for face in check.passes if waiting or check.confirm is not None else ():
            fired = _fired(waiting, face, check.bonus)
            if fired and fired not in trees:
                groups = _by_rule(fired) if self.style.one_trigger else [list(fired)]
                trees[fired] = _best([triggered(group) for group in groups])
            branches[face] = trees[fired] if fired else plain
            if check.confirm is not None:
                second = {n: branches[face] if n in check.confirm else NOTHING for n in FACES}
                branches[face] = Roll(f"{name}, second die", D6, second)
        again = _rerolled(name, check, own)
        if self.style.hunts and own.has(f"re-roll {name}"):
            calculator = ExactCalculator()
            means = {face: calculator.mean(tree) for face, tree in branches.items()}
            again |= {face for face in FACES if means[face] < sum(means.values()) / 6 - 1e-12}
        if check.fumble is not None:
            branches[1], again = check.fumble, again - {1}
        return Roll(name, D6, branches, again)


def _all_but_one(name: str, times: Dice, each: Tree) -> Tree:
    return roll(name, times, lambda count: repeat(count - 1, each))


def _fired(waiting: list[Effect], face: int, bonus: int) -> tuple[Effect, ...]:
    return tuple([e for e in waiting if e.trigger and e.trigger.fires(face, bonus)])


def _by_rule(effects: Iterable[Effect]) -> list[list[Effect]]:
    groups: dict[object, list[Effect]] = {}
    for effect in effects:
        groups.setdefault(effect.source, []).append(effect)
    return list(groups.values())


def _best(trees: list[Tree]) -> Tree:
    return trees[0] if len(trees) == 1 else max(trees, key=ExactCalculator().mean)
