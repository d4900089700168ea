"""Bravery and battleshock."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from warwright.combat.counts import Count, most, pick
from warwright.combat.state import Flag, State
from warwright.combat.steps import Lose
from warwright.dice.notation import D6
from warwright.dice.rolls import NOTHING, Tree, roll, score
from warwright.games.aos3.combat.caps import floored_bravery
from warwright.games.aos3.combat.combatant import Combatant, Moment, Stance
from warwright.games.aos3.combat.scene import Scene
from warwright.games.aos3.combat.watch import Watch
from warwright.games.aos3.units.muster import Troop
from warwright.games.aos3.units.words import NERVE


class Shock(NamedTuple):
    """One member's battleshock test."""

    step: Lose
    flight: Callable[[int], Tree] | None
    """The models that flee, from the wounds lost, if nothing else about the fight matters."""


def bravery(scene: Scene, index: int | None = None) -> int:
    member = scene.unit.members[scene.exposed if index is None else index]
    modified = member.profile.body.bravery + scene.effects(index).total("bravery")
    return floored_bravery(modified, member.name, scene.notes)


def never_tests(troop: Troop) -> bool:
    return any(effect.word == "fearless" and not effect.when for effect in troop.kit.effects)


def battleshock(
    unit: Combatant, enemy: Combatant, moment: Moment, returned: Flag
) -> Iterator[Shock]:
    """A test for each member that could fail one. `returned` counts the slain brought back."""
    own = Watch(unit, enemy, NERVE, frozenset())
    theirs = Watch(enemy, unit, frozenset(), NERVE)
    for index, pool in enumerate(unit.pools):
        if pool.models > 1 and (shock := _test(index, own, theirs, moment, returned)):
            yield shock


def _test(index: int, own: Watch, theirs: Watch, moment: Moment, returned: Flag) -> Shock | None:
    unit, enemy = own.unit, theirs.unit
    pool = unit.pools[index]

    @cache
    def nerve(*counts: int) -> int | None:
        """Its Bravery, or None if it takes no test."""
        scene = Scene(unit, enemy, moment, Stance(*counts[:2]), Stance(*counts[2:]))
        return None if scene.effects(index).has("fearless") else bravery(scene, index)

    if never_tests(unit.members[index]):
        nerve(*unit.start, *enemy.start)
        return None
    others = [*theirs.stances(), Stance(0)]
    nerves = {nerve(*ours, *other) for ours in own.stances() for other in others}
    lowest = min((value for value in nerves if value is not None), default=None)
    if lowest is None or pool.models - 1 + 6 <= lowest:
        return None
    unit.notes.use("battleshock")

    def reads(state: State) -> tuple[Count, ...]:
        slain, left = state.slain(pool) + state[returned], state.wounds(pool)
        slain = pick((slain > most(lowest - 6, 0)) & (left > 0), slain, 0)
        # Wounds that run past its last model would fall on the hero behind it.
        room = left if len(unit.pools) > 1 else -(-left % pool.wounds) if pool.wounds > 1 else 0
        stances = (*own(state), *theirs(state)) if len(nerves) > 1 else ()
        return slain, room, *stances

    def wounds(slain: int, room: int, *stances: int) -> Tree:
        needs = nerve(*stances) if stances else lowest
        if needs is None or not slain:
            return NOTHING

        def fled(die: int) -> Tree:
            # The wounded model is the first to go.
            lost = (die + slain - needs) * pool.wounds - (-room % pool.wounds)
            return score(min(lost, room) if room > 0 else lost)

        return roll("battleshock", D6, fled)

    plain = len(nerves) == len(unit.pools) == pool.wounds == 1
    step = Lose(f"{pool.name}, battleshock", unit.track, reads, wounds)
    return Shock(step, (lambda slain: wounds(slain, 0)) if plain else None)
