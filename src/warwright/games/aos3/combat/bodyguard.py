"""A unit that takes a hero's wounds in his place, for as long as it lasts."""

from __future__ import annotations

from functools import cache, cached_property

from warwright.combat.sequence import MortalWound, labelled
from warwright.combat.state import Flag
from warwright.combat.steps import Let, Reads, Rolls, Step, Test
from warwright.core.errors import too_big
from warwright.dice.exact import Reckoner
from warwright.dice.rolls import HIT, NOTHING, Then, Tree, on_d6, repeat, score, total
from warwright.games.aos3.combat.attacks import Mortal, Wound, mortal_wound, wound
from warwright.games.aos3.combat.marked import most_mortals, rewritten
from warwright.games.aos3.combat.scene import Scene

_MOST_WOUNDS = 72


class Bodyguard:
    """Its trees score a wound on the guard as 1, and one on the hero as `_base`."""

    def __init__(self, hero: Scene, guard: Scene, needs: int) -> None:
        self._hero, self._guard, self._needs = hero, guard, needs
        self._wounds = guard.unit.track.start
        if self._wounds > _MOST_WOUNDS:
            cause = f"a bodyguard may have {_MOST_WOUNDS} wounds at most"
            raise too_big(guard.member.unit.place, cause, "Lower the count.")
        self._base = self._wounds + 1
        self._lost = Flag("wounds on the bodyguard")
        self._shared = cache(self._share_out)
        self._one = cache(self._one_wound)
        self._scores = NOTHING, HIT, score(self._base)
        hero.notes.use("bodyguard-then-ward")

    def throw(self, name: str, flag: Flag, reads: Reads, blows: Rolls) -> list[Step]:
        """Steps that leave in `flag` the wounds that reach the hero and get past his ward."""
        return [
            Test(
                name,
                flag,
                lambda state: (self._wounds - state[self._lost], *reads(state)),
                lambda left, *counts: self._guarded(blows(*counts), left),
            ),
            Let(self._lost, lambda state: state[self._lost] + state[flag] % self._base),
            Let(flag, lambda state: state[flag] // self._base),
        ]

    @cached_property
    def _wards(self) -> tuple[Tree, Tree]:
        notes = self._hero.notes
        return wound(self._hero.effects(), notes), wound(self._guard.effects(), notes)

    @cached_property
    def _mortal_wards(self) -> tuple[Tree, Tree]:
        notes = self._hero.notes
        return mortal_wound(self._hero.effects(), notes), mortal_wound(self._guard.effects(), notes)

    def _guarded(self, blows: Tree, left: int) -> Tree:
        mortals, mean = most_mortals(blows), Reckoner().mean
        if mortals and list(map(mean, self._wards)) == list(map(mean, self._mortal_wards)):
            mortals = 0
        # Mortal wounds that are told apart get their label back with their own ward rolls.
        one, mortal = score(mortals + 1), HIT if mortals else labelled(MortalWound, HIT)
        warded = False

        def leaf(tree: Tree) -> Tree | None:
            nonlocal warded
            if isinstance(tree, Wound | Mortal):
                warded = True
                return mortal if isinstance(tree, Mortal) else one
            return one if tree is HIT else None

        thrown = rewritten(leaf)(blows)
        return Then(thrown, lambda n: self._shared(*divmod(n, mortals + 1), left, warded))

    def _share_out(self, wounds: int, mortals: int, left: int, warded: bool) -> Tree:
        """Wounds are allocated one by one, mortal wounds last, while the guard has `left`."""
        groups = [(wounds, self._wards if warded else (HIT, HIT))]
        groups += [(mortals, self._mortal_wards)] if mortals else []
        if not left or wounds + mortals <= left:
            return total(repeat(n, self._one(*wards, guarded=left > 0)) for n, wards in groups)
        rest = (wounds - 1, mortals) if wounds else (0, mortals - 1)
        first = self._one(*groups[0 if wounds else 1][1], guarded=True)
        return Then(
            first,
            lambda n: total(
                [self._scores[min(n, 2)], self._shared(*rest, left - (n == 1), warded)]
            ),
        )

    def _one_wound(self, hero: Tree, guard: Tree, *, guarded: bool) -> Tree:
        on_hero = Then(hero, lambda taken: self._scores[2] if taken else NOTHING)
        return on_d6("bodyguard", self._needs, guard, on_hero) if guarded else on_hero
