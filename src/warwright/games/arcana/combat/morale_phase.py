"""The morale phase of a fight: Rebirth, regeneration, and then both sides' tests."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from warwright.combat.counts import Count, everywhere, least, most, within
from warwright.combat.state import BROKEN, Flag, Side, State, Track
from warwright.combat.steps import DiceStep, Heal, Lose, Test
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D3, D6
from warwright.dice.rolls import HIT, NOTHING, Then, Tree, repeat, roll, score
from warwright.games.arcana.combat.combatant import Combatant
from warwright.games.arcana.combat.melee_phase import unsaved
from warwright.games.arcana.combat.morale import (
    BEST_TEST,
    FLEES,
    LOSES_WOUNDS,
    SURE_PASS,
    ArcanaMorale,
    morale_test,
)
from warwright.games.arcana.combat.strikes import REGENERATION_DICE

REGENERATE = roll("regeneration", D6, lambda face: HIT if face <= 3 else NOTHING)


def rebirth(unit: Combatant, number: int) -> Iterator[Heal]:
    """D3 wounds' worth of whole models, to a unit that has anybody left."""
    track, troops = unit.tracks[0], unit.pools[0]
    if not (track.heals and unit.effects(unit.regiment, number).has("reborn")):
        return

    def reads(state: State) -> tuple[Count, ...]:
        able = (state.began.wounds(troops) > 0) & (unit.wounds(state) > 0)
        return least(troops.models - state.models(troops), 3) * able, state.excess(track)

    def raised(dead: int, excess: int) -> Tree:
        def wounds(rolled: int) -> Tree:
            models = min(dead, rolled // troops.wounds)
            return score(models * troops.wounds + excess) if models else NOTHING

        return roll("Rebirth", D3, wounds) if dead else NOTHING

    yield Heal("Rebirth", track, reads, raised)


def regeneration(unit: Combatant, number: int) -> Iterator[Heal]:
    """Regeneration's own dice, and those of Soul Eater, which go to the first member in need."""
    feeders: list[Track] = []
    for track in unit.tracks:
        member = unit.first_of(track)
        effects = unit.effects(member, number)
        regenerates = track.heals and effects.has("regenerates")
        if regenerates:
            note_regeneration(member.models, unit.notes)
        if track.heals and effects.has("feeds"):
            reads = partial(_feeding, unit.fed, tuple(feeders), track, regenerates)
            yield Heal("Soul Eater", track, reads, _regained)
            feeders.append(track)
        elif regenerates:
            reads = partial(_wounds_to_date, track)
            yield Heal("Regeneration", track, reads, lambda dice: repeat(dice, REGENERATE))


def note_regeneration(models: int, notes: Notes) -> None:
    notes.use("regen-overkill")
    if models > 1:
        notes.use("regen-pooled")


def _wounds_to_date(track: Track, state: State) -> tuple[Count, ...]:
    excess = state.excess(track) * (state.began.wounds(track) > 0)
    slain = most(state.slain(track), 0)
    return (regeneration_dice(track.pools[0].wounds, state.wounds(track), slain, excess),)


def _feeding(
    fed: Flag, earlier: Sequence[Track], track: Track, regenerates: bool, state: State
) -> tuple[Count, ...]:
    """The dice, and the most wounds that they can restore."""
    restorable = _restorable(track, state)
    dice = most(state[fed], 0) * (restorable > 0)
    for other in earlier:
        dice = dice * (_restorable(other, state) == 0)
    if regenerates:
        dice = dice + _wounds_to_date(track, state)[0]
    return dice, least(dice, restorable + state.excess(track))


def _restorable(track: Track, state: State) -> Count:
    """What the wounded model and those slain this turn have lost."""
    models = most(state.models(track), state.began.models(track))
    return models * track.pools[0].wounds - state.wounds(track)


def _regained(dice: int, restorable: int) -> Tree:
    return Then(repeat(dice, REGENERATE), lambda wounds: score(min(wounds, restorable)))


def regeneration_dice(each: int, left: Count, slain: Count, excess: Count) -> Count:
    """The dice for the wounded model and for those slain this turn. A model has `each` wounds."""
    each_slain = min(each, REGENERATION_DICE)
    hurt = least(-left % each, REGENERATION_DICE)
    return hurt + slain * each_slain + least(excess, REGENERATION_DICE - each_slain)


def morale(a: Combatant, b: Combatant, number: int) -> tuple[list[DiceStep], list[DiceStep]]:
    """Both sides' tests, and then any losses that have to be shared out among a unit's tracks."""
    tests: list[DiceStep] = []
    losses: list[DiceStep] = []
    for unit, enemy in ((a, b), (b, a)):
        morale = ArcanaMorale(unit, [enemy], number)
        reactions = {morale.on_failure(index) for index in range(len(unit.members))}
        if unit.regiment.characters:
            unit.notes.use("a5")
        if FLEES in reactions:
            tests.append(Test("Morale", BROKEN, _difficulty(morale, FLEES), _breaking(unit.side)))
        if LOSES_WOUNDS in reactions and len(unit.tracks) == 1:
            tests.append(
                Lose("Morale", unit.tracks[0], _difficulty(morale, LOSES_WOUNDS), _rolling(score))
            )
        elif LOSES_WOUNDS in reactions:
            failure = Flag("points of failure")
            tests.append(
                Test("Morale", failure, _difficulty(morale, LOSES_WOUNDS), _rolling(score))
            )
            losses += unsaved("standing firm", failure, unit)
    return tests, losses


def _difficulty(morale: ArcanaMorale, reaction: int) -> Callable[[State], tuple[Count]]:
    """A formula for how hard a test is, from 1 up, or 0 if none is taken with this reaction."""
    unit, (enemy,) = morale.unit, morale.enemies
    must_test = morale.must_test
    reacts = unit.as_they_fall(lambda left: morale.on_failure(left[0]) == reaction)
    # Past these, a harder test changes nothing.
    lowest = SURE_PASS if reaction == FLEES else SURE_PASS - sum(t.top for t in unit.tracks)

    def reads(state: State) -> tuple[Count]:
        began, left = unit.wounds(state.began), unit.wounds(state)
        lost = most(began - left, 0)
        tests = must_test(state, began, lost) & (left > 0) & (reacts(state) > 0)
        if everywhere(tests == 0):
            return (0,)
        # Losses that cause no test are then all alike, which leaves the solver fewer cases.
        number = morale.number(state, lost * tests)
        difficulty = BEST_TEST + 1 - within(number, lowest, BEST_TEST)
        return (difficulty * (tests & state.standing(enemy.side)),)

    return reads


def _rolling(failed: Callable[[int], Tree]) -> Callable[[int], Tree]:
    return lambda difficulty: (
        morale_test(BEST_TEST + 1 - difficulty, failed) if difficulty else NOTHING
    )


def _breaking(side: Side) -> Callable[[int], Tree]:
    broken = score(side)
    return _rolling(lambda _: broken)
