"""The morale phase of a fight: regeneration, and then both sides' tests."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from warwright.combat.counts import Count, everywhere, least, most, within
from warwright.combat.state import BROKEN, Flag, Side, State, Track
from warwright.combat.steps import DiceStep, Heal, Lose, Test
from warwright.dice.notation import D6
from warwright.dice.rolls import HIT, NOTHING, Tree, repeat, roll, score
from warwright.games.arcana.combatant import Combatant
from warwright.games.arcana.nerve import BEST_TEST, BLEEDS, FLEES, SURE_PASS, Nerve, morale_test
from warwright.games.arcana.strikes import REGENERATION_DICE

REGENERATE = roll("regeneration", D6, lambda face: HIT if face <= 3 else NOTHING)


def regeneration(unit: Combatant, number: int) -> Iterator[Heal]:
    for track in unit.tracks:
        member = unit.members[unit.pools.index(track.pools[0])]
        if track.heals and unit.effects(member, number).has("regenerates"):
            unit.notes.use("regen-overkill", *["regen-pooled"] * (member.models > 1))
            yield Heal(
                "Regeneration", track, _wounds_to_date(track), lambda n: repeat(n, REGENERATE)
            )


def _wounds_to_date(track: Track) -> Callable[[State], tuple[Count]]:
    def reads(state: State) -> tuple[Count]:
        excess = state.excess(track) * (state.began.wounds(track) > 0)
        each = track.pools[0].wounds
        return (regeneration_dice(each, state.wounds(track), state.slain(track), excess),)

    return reads


def regeneration_dice(each: int, left: Count, slain: Count, excess: Count) -> Count:
    """Those of the wounded model, and of the models slain this turn, of `each` wounds apiece."""
    each_slain = min(each, REGENERATION_DICE)
    hurt = least(-left % each, REGENERATION_DICE)
    return hurt + slain * each_slain + least(excess, REGENERATION_DICE - each_slain)


def morale(a: Combatant, b: Combatant, number: int) -> tuple[list[DiceStep], list[DiceStep]]:
    """Both sides' tests, and then any losses that have to be shared out among a unit's tracks."""
    tests: list[DiceStep] = []
    losses: list[DiceStep] = []
    for unit, enemy in ((a, b), (b, a)):
        nerve = Nerve(unit, [enemy], number)
        reactions = {nerve.on_failure(index) for index in range(len(unit.members))}
        unit.notes.use(*["a5"] * bool(unit.regiment.characters))
        if FLEES in reactions:
            tests.append(Test("Morale", BROKEN, _hardness(nerve, FLEES), _breaking(unit.side)))
        if BLEEDS in reactions and len(unit.tracks) == 1:
            tests.append(Lose("Morale", unit.tracks[0], _hardness(nerve, BLEEDS), _rolling(score)))
        elif BLEEDS in reactions:
            failure = Flag("points of failure")
            tests.append(Test("Morale", failure, _hardness(nerve, BLEEDS), _rolling(score)))
            losses += [_share(failure, unit.tracks, index) for index in range(len(unit.tracks))]
    return tests, losses


def _hardness(nerve: Nerve, reaction: int) -> Callable[[State], tuple[Count]]:
    """A formula for how hard a test is, from 1 up, or 0 if none is taken with this reaction."""
    unit, (enemy,) = nerve.unit, nerve.enemies
    must_test = nerve.trigger()
    reacts = unit.as_they_fall(lambda left: nerve.on_failure(left[0]) == reaction)
    # Past these, a harder test changes nothing.
    lowest = SURE_PASS if reaction == FLEES else SURE_PASS - sum(t.top for t in unit.tracks)

    def reads(state: State) -> tuple[Count]:
        began, left = unit.wounds(state.began), unit.wounds(state)
        lost = most(began - left, 0)
        tests = must_test(state, began, lost) & (left > 0) & (reacts(state) > 0)
        if everywhere(tests == 0):
            return (0,)
        hardness = BEST_TEST + 1 - within(nerve.number(state, lost), lowest, BEST_TEST)
        return (hardness * (tests & state.standing(enemy.side)),)

    return reads


def _rolling(failed: Callable[[int], Tree]) -> Callable[[int], Tree]:
    return lambda hardness: morale_test(BEST_TEST + 1 - hardness, failed) if hardness else NOTHING


def _breaking(side: Side) -> Callable[[int], Tree]:
    broken = score(side)
    return _rolling(lambda _: broken)


def _share(failure: Flag, tracks: list[Track], index: int) -> Lose:
    def reads(state: State) -> tuple[Count]:
        return (most(state[failure] - sum(state.wounds(t) for t in tracks[:index]), 0),)

    return Lose("standing firm", tracks[index], reads, score)
