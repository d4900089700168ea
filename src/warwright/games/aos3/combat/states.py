"""The steps that decide a unit's moods: rage, a roar, a barred model, a mark and growing fury."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from warwright.combat.counts import Count, one_if
from warwright.combat.state import Flag, State
from warwright.combat.steps import Let, Step, Test
from warwright.dice.rolls import HIT, NOTHING, Tree, on_d6
from warwright.games.aos3.combat.combatant import MOST_GAINED, Combatant, Moment, Stance
from warwright.games.aos3.combat.scene import Scene
from warwright.games.aos3.combat.watch import Watch

LASTING = ("marking", "gained")

_WORDS = frozenset({"marks", "savage", "roars", "bars"})


def hero_phase(unit: Combatant, enemy: Combatant, moment: Moment) -> list[Step]:
    """The active side's. What it decides lasts until its next."""
    steps: list[Step] = []
    if mark := unit.moods.get("marking"):

        def marks(scene: Scene) -> Tree:
            return HIT if any(scene.effects(i).has("marks") for i in scene.standing) else NOTHING

        steps += [Let(mark, lambda _: 0), _test(mark, unit, enemy, moment, marks)]
    if gained := unit.moods.get("gained"):

        def gains(scene: Scene) -> Tree:
            return _on("savage", scene, rider=1) if scene.moods["gained"] < MOST_GAINED else NOTHING

        unit.notes.assume("fury", f"{unit.members[-1].name} gains {MOST_GAINED} attacks at most")
        steps.append(_test(gained, unit, enemy, moment, gains))
    return steps


def combat_phase(unit: Combatant, enemy: Combatant, moment: Moment) -> list[Step]:
    """What is settled about a unit as the combat phase starts."""
    steps: list[Step] = []
    if raging := unit.moods.get("raging"):

        def wounded(state: State) -> Count:
            return one_if(sum(state.wounds(pool) % pool.wounds for pool in unit.pools) > 0)

        steps.append(Let(raging, wounded))
    if (roared := unit.moods.get("roared")) and enemy.may("roars", moment):
        steps.append(_test(roared, enemy, unit, moment, lambda scene: _on("roars", scene)))
    if (barred := unit.moods.get("barred")) and enemy.may("bars", moment):

        def bars(scene: Scene) -> Tree:
            # It only shields its bearer, so it does nothing while the blows fall on others.
            needs = scene.effects().lowest("bars")
            return on_d6("bars", needs) if needs else NOTHING

        steps.append(_test(barred, enemy, unit, moment, bars))
    return steps


def _on(word: str, scene: Scene, **facts: int) -> Tree:
    rolls = [scene.effects(index, **facts).lowest(word) for index in scene.standing]
    needs = min(filter(None, rolls), default=None)
    return on_d6(word, needs) if needs else NOTHING


def _test(
    flag: Flag, unit: Combatant, enemy: Combatant, moment: Moment, result: Callable[[Scene], Tree]
) -> Test:
    @cache
    def tree(*stance: int) -> Tree:
        return result(Scene(unit, enemy, moment, Stance(*stance))) if stance[0] else NOTHING

    return Test(flag.name, flag, Watch(unit, enemy, _WORDS, frozenset(), acting=True), tree)
