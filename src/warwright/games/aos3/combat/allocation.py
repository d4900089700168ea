"""The steps of `odds` and `fight` that turn damage into wounds lost, by the rules in `wounds.py`.

A tree comes to only one number. Where a throw decides two, such as the wounds on a hero and those
on his bodyguard, it scores `high * base + low`, and the next steps take the two apart.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import NamedTuple, TypeAlias

from warwright.combat.counts import Count, most
from warwright.combat.sequence import MortalWound, labelled
from warwright.combat.state import Flag, State
from warwright.combat.steps import Reads, Rolls, SetFlag, Step, Strike, Test
from warwright.core.errors import too_big
from warwright.dice.exact import ExactCalculator, distribution
from warwright.dice.rolls import HIT, NOTHING, Then, Total, Tree, repeat, score, total
from warwright.games.aos3.combat.combatant import Combatant, Moment
from warwright.games.aos3.combat.context import RuleContext, bodyguard_needs
from warwright.games.aos3.combat.wounds import (
    Mortal,
    Wound,
    bodyguard_roll,
    first_wound_negated,
    mortal_wound,
    most_mortal_wounds,
    rebounding_ward,
    tree_rewriter,
    wound,
)

_MOST_BODYGUARD_WOUNDS = 72

_Allocate: TypeAlias = Callable[[int, int, int], Tree]
"""Takes the wounds, the mortal wounds, and the wounds that the unit has left."""


class Damage(NamedTuple):
    """Wounds on their way to a side's exposed pool. The trees take the counts that were read."""

    name: str
    reads: Reads
    wounds: Rolls
    unstoppable: Rolls | None = None
    """More wounds, which nothing can negate."""
    slays: bool = False
    """Whether it slays models without allocating wounds."""
    cases: Callable[[], Iterable[tuple[int, ...]]] = tuple
    """For attacks: enough of the counts to show whether they can deal mortal wounds."""


class Allocator:
    """Allocates the damage that one side suffers in one round."""

    def __init__(self, unit: Combatant, enemy: Combatant, moment: Moment) -> None:
        self.unit = unit
        self.guard = _bodyguard_of(unit, enemy, moment)
        self._context = RuleContext(unit, enemy, moment)
        self._negated = Flag("first wound negated")
        self._negates = [
            unit.kit.says("shrugs") and self._context.effects(index).has("shrugs")
            for index in range(len(unit.pools))
        ]

    def next_phase(self) -> list[Step]:
        return clear(self._negated) if any(self._negates) else []

    def suffer(self, damage: Damage, rebounds: Flag | None = None) -> list[Step]:
        """Pass `rebounds` only if `can_rebound`. It gets the mortal wounds that are turned back."""
        name, reads, track = damage.name, damage.reads, self.unit.track
        if damage.slays or not (any(self._negates) or self.guard or rebounds):

            def blows(_: object, *counts: int) -> Tree:
                more = damage.unstoppable(*counts) if damage.unstoppable else NOTHING
                return total([damage.wounds(*counts), more])

            return [Strike(name, track, reads, blows)]
        wounds, unstoppable = Flag("wounds"), Flag("unstoppable wounds")
        steps: list[Step] = []
        if damage.unstoppable:
            steps += self._throw(Test(name, unstoppable, reads, damage.unstoppable))
        throw = Test(name, wounds, reads, damage.wounds)
        if rebounds:
            steps += self._throw_with_rebounds(throw, unstoppable, rebounds)
        else:
            steps += self._throw(throw)
        if any(self._negates):
            steps += self._negate_first(wounds)
        taken = Strike(name, track, lambda s: (s[wounds] + s[unstoppable],), lambda _, n: score(n))
        return [*steps, taken, *clear(wounds, unstoppable)]

    def _throw(self, wounds: Test) -> list[Step]:
        return self.guard.protect(wounds) if self.guard else [wounds]

    def _negated_of(self, wounds: Count, state: State) -> Count:
        first = first_wound_negated(wounds, state[self._negated])
        return first * state.by_exposed(self.unit.track, self._negates)

    def _negate_first(self, wounds: Flag) -> list[Step]:
        self.unit.notes.use("godbone-after-ward")
        now = Flag("negated")
        return [
            SetFlag(now, lambda state: self._negated_of(state[wounds], state)),
            SetFlag(wounds, lambda state: state[wounds] - state[now]),
            SetFlag(self._negated, lambda state: state[self._negated] + state[now]),
            *clear(now),
        ]

    def can_rebound(self, damage: Damage) -> bool:
        """Whether these attacks may deal mortal wounds that it turns back."""
        cases = damage.cases() if self.unit.kit.says("rebounds") else ()
        return sum(most_mortal_wounds(damage.wounds(*counts)) for counts in cases) > 0

    def _throw_with_rebounds(self, wounds: Test, unstoppable: Flag, rebounds: Flag) -> list[Step]:
        """A unit that is destroyed rolls no more wards, so its wounds go one by one."""
        track, flag = self.unit.track, wounds.flag
        base = track.top + 2  # It takes all its wounds at most, and one that it then negates.

        def reads(state: State) -> tuple[Count, ...]:
            left = state.wounds(track) - state.by_exposed(track, list(track.floors.values()))
            left = left - state[unstoppable] + self._negated_of(1, state)
            return most(left, 0), state.exposed(track), *wounds.reads(state)

        allocations: dict[tuple[float, ...], _Allocate] = {}

        @cache
        def prepare(exposed: int, *counts: int) -> tuple[Tree, int, _Allocate]:
            attacks = wounds.result(*counts)
            needs = self._context.effects(exposed).lowest("rebounds")
            thrown, low, wards = _without_wards(attacks, most_mortal_wounds(attacks), Mortal)
            ward = rebounding_ward(wards[Mortal], needs, HIT, score(base)) if wards else HIT
            # Most states have the same ward, and sharing its trees between them saves much time.
            allocate = _one_by_one([HIT, ward], [NOTHING, NOTHING])
            return thrown, low, allocations.setdefault(tuple(distribution(ward).pmf), allocate)

        def result(left: int, *counts: int) -> Tree:
            thrown, low, allocate = prepare(*counts)
            return Then(thrown, lambda n: allocate(min(n // low, left), n % low, left))

        return [
            wounds._replace(reads=reads, result=result),
            SetFlag(rebounds, lambda state: state[flag] // base),
            SetFlag(flag, lambda state: state[flag] % base),
        ]


def _without_wards(
    attacks: Tree, most_mortals: int, *kinds: type[Total]
) -> tuple[Tree, int, dict[type[Total], Total]]:
    """Take the ward rolls out of these kinds of wound, so that they can be thrown afterwards.

    Returns the new tree, the base of its score, and the ward of each kind that was found. The low
    digit counts mortal wounds, unless `most_mortals` is 0, which counts them with the others.
    """
    one, wards = score(most_mortals + 1), {}
    # Mortal wounds that are counted apart get their label back with their ward rolls.
    mortal = HIT if most_mortals else labelled(MortalWound, HIT)

    def replace(tree: Tree) -> Tree | None:
        if isinstance(tree, kinds):
            wards[type(tree)] = tree
            return mortal if isinstance(tree, Mortal) else one
        return one if tree is HIT else None

    return tree_rewriter(replace)(attacks), most_mortals + 1, wards


def _one_by_one(standing: list[Tree], destroyed: list[Tree]) -> _Allocate:
    """Allocates wounds one at a time, mortal wounds last, to a unit that may be destroyed midway.

    Each list has the tree for a wound and that for a mortal wound: while the unit stands, and
    after it is destroyed. They must score 1 for a wound on that unit, and for nothing else.
    """

    @cache
    def allocate(wounds: int, mortals: int, left: int) -> Tree:
        if not left or wounds + mortals <= left:
            return total(map(repeat, (wounds, mortals), standing if left else destroyed))
        rest = (wounds - 1, mortals) if wounds else (0, mortals - 1)

        def after_the_first(scored: int) -> Tree:
            return total([score(scored), allocate(*rest, left - 1 if scored == 1 else left)])

        return Then(standing[0 if wounds else 1], after_the_first)

    return allocate


def clear(*flags: Flag) -> list[Step]:
    """Reset flags that are no longer needed, so that states which differ only in them can merge."""
    return [SetFlag(flag, lambda _: 0) for flag in flags]


def _bodyguard_of(hero: Combatant, enemy: Combatant, moment: Moment) -> Bodyguard | None:
    """The first of a hero's allies that can take his wounds."""
    for ally in hero.allies:
        context = RuleContext(ally, enemy, moment)
        guarded = RuleContext(hero, enemy, moment)
        sides = context.member, context.given, hero.members[0], guarded.given
        if needs := bodyguard_needs(*sides, (*ally.asked, *hero.asked)):
            for unit in (ally, hero):
                for effect in unit.kit.effects:
                    if effect.word == "guard negates":
                        hero.notes.ignore(unit.name, effect.source.label)
            return Bodyguard(guarded, context, needs)
    return None


class Bodyguard:
    """A unit that takes a hero's wounds in his place, for as long as it lasts.

    Its trees score a wound on the guard as 1, and one on the hero as `_base`.
    """

    def __init__(self, hero: RuleContext, guard: RuleContext, needs: int) -> None:
        self._takers, self._needs = (hero, guard), needs
        self._wounds = guard.unit.track.start
        if self._wounds > _MOST_BODYGUARD_WOUNDS:
            cause = f"a bodyguard may have {_MOST_BODYGUARD_WOUNDS} wounds at most"
            raise too_big(guard.member.unit.place, cause, "Lower the count.")
        self._base = self._wounds + 1
        self._lost = Flag("wounds on the bodyguard")
        self._allocation = cache(self._make_allocation)
        hero.notes.use("bodyguard-then-ward")

    def protect(self, wounds: Test) -> list[Step]:
        """Steps that leave in the test's flag only the wounds that the hero himself takes."""
        flag = wounds.flag
        return [
            wounds._replace(
                reads=lambda state: (self._wounds - state[self._lost], *wounds.reads(state)),
                result=lambda left, *counts: self._guarded(wounds.result(*counts), left),
            ),
            SetFlag(self._lost, lambda state: state[self._lost] + state[flag] % self._base),
            SetFlag(flag, lambda state: state[flag] // self._base),
        ]

    @cached_property
    def _wards(self) -> list[Tree]:
        return [wound(taker.effects(), taker.notes) for taker in self._takers]

    @cached_property
    def _mortal_wards(self) -> list[Tree]:
        return [mortal_wound(taker.effects(), taker.notes) for taker in self._takers]

    def _guarded(self, attacks: Tree, left: int) -> Tree:
        """The attacks are thrown without their wards, and what they deal is then shared out."""
        mortals, mean = most_mortal_wounds(attacks), ExactCalculator().mean
        if mortals and list(map(mean, self._wards)) == list(map(mean, self._mortal_wards)):
            # The wards treat both kinds of wound alike, so it is quicker not to tell them apart.
            mortals = 0
        thrown, base, wards = _without_wards(attacks, mortals, Wound, Mortal)
        allocate = self._allocation(bool(wards), mortals > 0)
        return Then(thrown, lambda n: allocate(*divmod(n, base), left))

    def _make_allocation(self, warded: bool, mortals: bool) -> _Allocate:
        wards = self._wards if warded else [HIT, HIT]
        on_hero, guarded, unguarded = score(self._base), [], []
        for hero_ward, guard_ward in (wards, self._mortal_wards if mortals else wards):
            unguarded.append(Then(hero_ward, lambda taken: on_hero if taken else NOTHING))
            guarded.append(bodyguard_roll(self._needs, guard_ward, unguarded[-1]))
        return _one_by_one(guarded, list(unguarded))
