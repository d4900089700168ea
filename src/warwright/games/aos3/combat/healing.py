"""Healing wounds and bringing back slain models."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

from warwright.combat.counts import Count, pick
from warwright.combat.state import Flag, State
from warwright.combat.steps import Heal, Let, Reads, Step, always
from warwright.dice.exact import Reckoner
from warwright.dice.notation import D3, D6, ONE, TWO_D6, Dice
from warwright.dice.rolls import HIT, NOTHING, Then, Tree, on_d6, roll, score, total
from warwright.games.aos3.combat.battleshock import bravery, never_tests
from warwright.games.aos3.combat.combatant import Combatant, Moment, Stance
from warwright.games.aos3.combat.scene import Scene
from warwright.games.aos3.combat.watch import Watch
from warwright.games.aos3.units.words import BLASTS, HEALING, NERVE


class Healer:
    """One side's healing in one round. It goes to the exposed member, as the blows did."""

    def __init__(self, unit: Combatant, enemy: Combatant, moment: Moment) -> None:
        self.unit = unit
        self.enemy = enemy
        self.moment = moment
        self.returned = Flag("models returned")
        """They still count as slain for battleshock."""

    def hero_phase(self) -> list[Step]:
        def mends(scene: Scene) -> list[Tree]:
            found = scene.rolled(scene.exposed, "mend", lambda amount: roll("mend", amount))
            return [tree for _, tree in found]

        return self._steps("recover", always, recovery) + self._steps("mend", always, mends)

    def feast(self, slew: Flag) -> list[Step]:
        def amounts(scene: Scene, slain: int) -> list[Tree]:
            return [roll("heal", dice) for dice in scene.effects().each("feast")] if slain else []

        return self._steps("feast", lambda state: (state[slew] > 0,), amounts)

    def drain(self, word: str, taken: Callable[[State], Count]) -> list[Step]:
        def amounts(scene: Scene, wounds: int) -> list[Tree]:
            own = any(scene.rolled(scene.exposed, word, lambda _: HIT))
            return [score(wounds)] if own else []

        return self._steps(word, lambda state: (taken(state),), amounts)

    def harvest(self, victim: Combatant, slain: Reads) -> list[Step]:
        """`slain` reads the models just lost from each of the victim's pools."""
        yields = [roll("harvest", bones(pool.wounds)) for pool in victim.pools]

        @cache
        def one(needs: int, pool: int) -> Tree:
            self.unit.notes.use("harvester-once")
            return on_d6("harvest", needs, yields[pool])

        def amounts(scene: Scene, *counts: int) -> list[Tree]:
            needs = scene.effects().lowest("harvest")
            return [one(needs, i) for i, n in enumerate(counts) for _ in range(n)] if needs else []

        return self._steps("harvest", slain, amounts)

    def _steps(self, word: str, reads: Reads, amounts: Callable[..., list[Tree]]) -> list[Step]:
        """`amounts` takes the scene and the counts, and gives a tree for each use of a rule."""
        unit, track = self.unit, self.unit.track
        if not unit.may(word, self.moment):
            return []
        watch = Watch(unit, self.enemy, HEALING | BLASTS | NERVE, frozenset(), acting=True)
        ceilings = [0, *(track.floors[pool] for pool in unit.pools[:-1])]

        @cache
        def scene(*stance: int) -> Scene:
            return Scene(unit, self.enemy, self.moment, Stance(*stance))

        def all_reads(state: State) -> tuple[Count, ...]:
            left, exposed = state.wounds(track), state.exposed(track)
            carried: Count = 0
            for index, pool in enumerate(unit.pools):
                if pool.models > 1 and pool.wounds > 1:
                    carried = pick(exposed == index, -state.wounds(pool) % pool.wounds, carried)
            # Healing must not run on into a pool that is gone. The track itself stops the first.
            room = pick(exposed > 0, state.by_exposed(track, ceilings) - left, -1)
            return *watch(state), room, carried, *reads(state)

        @cache
        def mended(now: Scene, carried: int, *counts: int) -> Tree:
            trees, pool = amounts(now, *counts), unit.pools[now.exposed]
            if trees:
                unit.notes.use("healing-wounds")
            if pool.models == 1 or pool.wounds == 1:
                return total(trees)
            return _mended(trees, carried, pool.wounds)

        def wounds(left: int, moods: int, room: int, carried: int, *counts: int) -> Tree:
            tree = mended(scene(left, moods), carried, *counts) if left else NOTHING
            return tree if room < 0 else Then(tree, lambda healed: score(min(healed, room)))

        heal = Heal(f"{unit.name}, {word}", track, all_reads, wounds)
        if all(member.models == 1 or never_tests(member) for member in unit.members):
            return [heal]
        return [
            Let(self.returned, lambda state: state[self.returned] - state.models(track)),
            heal,
            Let(self.returned, lambda state: state[self.returned] + state.models(track)),
        ]


def bones(wounds: int) -> Dice:
    """What a slain model of so many Wounds gives a harvest."""
    return ONE if wounds <= 4 else D3 if wounds <= 9 else D6


def recovery(scene: Scene) -> list[Tree]:
    effects = scene.effects()
    if not effects.has("recover"):
        return []
    nerve, healed = bravery(scene), roll("heal", D3)
    again = range(nerve + 1, 13) if effects.has("re-roll recovery") else ()
    return [
        roll("recovery", TWO_D6, lambda n: healed if n < nerve else score(int(n == nerve)), again)
    ]


def regained(amount: int, carried: int, wounds: int) -> int:
    """An amount heals the wounded model or, only if there is none, brings whole models back."""
    return min(amount, carried) if carried else amount - amount % wounds


def _mended(amounts: Sequence[Tree], carried: int, wounds: int) -> Tree:
    @cache
    def after(done: int, carried: int) -> Tree:
        def follow(amount: int) -> Tree:
            gained = regained(amount, carried, wounds)
            return total([score(gained), after(done + 1, max(0, carried - amount))])

        return Then(amounts[done], follow) if done < len(amounts) else NOTHING

    if all(_at_most(tree) < wounds for tree in set(amounts)):
        return Then(total(amounts), lambda amount: score(min(amount, carried)))
    return after(0, carried)


def _at_most(tree: Tree) -> int:
    return len(Reckoner().chances(tree)) - 1
