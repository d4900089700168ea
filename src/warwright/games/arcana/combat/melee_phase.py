"""The melee phase of a fight, with the spells that act in it and before it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

from warwright.combat.counts import Count, most
from warwright.combat.state import Flag, Pool, State, Track
from warwright.combat.steps import AtOnce, Lose, SetFlag, Step, Strike
from warwright.dice.rolls import NOTHING, Tree, repeat, score
from warwright.games.arcana.combat import spell_dice
from warwright.games.arcana.combat.attacks import EffectiveAttack
from warwright.games.arcana.combat.combatant import Combatant
from warwright.games.arcana.combat.strikes import AttackKind, MeleeAttacks, overkill_of
from warwright.games.arcana.units.enchantments import spells_on

DEATH_BLOW = "1/2 Str(1)"


def recurring_hits(unit: Combatant, number: int) -> Iterator[Step]:
    """The hits that Frost Bite and Murder of Crows deal in every turn, before the melee."""
    if not unit.effects(unit.regiment, number).has("afflicted"):
        return
    for source, spell in spells_on(unit.regiment).items():
        if any(e.source is source and e.word == "afflicted" for e in unit.regiment.kit.effects):
            unit.notes.use("spell-hits")
            hit = spell_dice.bare_attack(spell.one_hit, unit.notes, number, missile=spell.missile)
            hits = partial(spell_dice.hits, spell, skirmishing=unit.skirmishing, again=True)
            target = unit.under_fire() if spell.missile else unit
            strikes = _at_first_standing(spell.name, hit, target, lambda _: 1, hits, spell=True)
            yield AtOnce(list(strikes))


def melee(a: Combatant, b: Combatant, number: int) -> Iterator[Step]:
    """First Strike, all other attacks, and then the blows of the dying."""
    sides = MeleeAttacks(a, b, number), MeleeAttacks(b, a, number)
    feeding = {s.unit.fed: s.enemy for s in sides if s.unit.kit.says("feeds")}
    for first in (True, False):
        kinds = {s: [kind for kind in s.kinds if kind.first == first] for s in sides}
        if any(_has_backlash(kind) for own in kinds.values() for kind in own):
            yield from _with_backlash(kinds, feeding)
        elif strikes := [strike for s, own in kinds.items() for strike in s.strikes(own)]:
            yield from _counting_wounds(feeding, [AtOnce(strikes)])
    if dying := [*_death_blows(a, b, number), *_death_blows(b, a, number)]:
        yield from _counting_wounds(feeding, [AtOnce(dying)])


def unsaved(name: str, wounds: Flag, unit: Combatant) -> Iterator[Lose]:
    """As many wounds as a flag holds, with no save, on the troops and then each character."""

    def reads(earlier: Sequence[Track], state: State) -> tuple[Count]:
        return (most(state[wounds] - sum(state.wounds(track) for track in earlier), 0),)

    for index, track in enumerate(unit.tracks):
        yield Lose(name, track, partial(reads, unit.tracks[:index]), score)


def _counting_wounds(victims: Mapping[Flag, Combatant], steps: Sequence[Step]) -> Iterator[Step]:
    """The steps, adding to each flag the wounds that they take from its unit."""

    def add(sign: int, flag: Flag, state: State) -> Count:
        return state[flag] + sign * victims[flag].lost(state)

    yield from (SetFlag(flag, partial(add, -1, flag)) for flag in victims)
    yield from steps
    yield from (SetFlag(flag, partial(add, 1, flag)) for flag in victims)


def _has_backlash(kind: AttackKind) -> bool:
    return kind.attack.own.has("backlash")


def _with_backlash(
    kinds: Mapping[MeleeAttacks, list[AttackKind]], feeding: Mapping[Flag, Combatant]
) -> Iterator[Step]:
    """Soul Blades are rolled after the other attacks, so that their wounds can be counted.

    The attacks are simultaneous, so the blades are swung by all who stood before any were rolled.
    """
    lost = {track: Flag("lost before") for attacks in kinds for track in attacks.unit.tracks}
    dealt = {s: Flag("Soul Blade") for s, own in kinds.items() if any(map(_has_backlash, own))}
    others, blades = [], []
    for attacks, own in kinds.items():
        others += attacks.strikes([kind for kind in own if not _has_backlash(kind)])
        blades += [_as_before(s, lost) for s in attacks.strikes(list(filter(_has_backlash, own)))]
    yield from (SetFlag(flag, partial(State.lost, of=track)) for track, flag in lost.items())
    counted = _counting_wounds({flag: s.enemy for s, flag in dealt.items()}, [AtOnce(blades)])
    yield from _counting_wounds(feeding, [AtOnce(others), *counted])
    # Clearing the flags lets states that differ only in them be merged, which saves work.
    yield from (SetFlag(flag, lambda _: 0) for flag in lost.values())
    yield AtOnce([loss for s, flag in dealt.items() for loss in unsaved(flag.name, flag, s.unit)])
    yield from (SetFlag(flag, lambda _: 0) for flag in dealt.values())


def _as_before(strike: Strike, lost: Mapping[Track, Flag]) -> Strike:
    """A strike that reads the state as it was when the flags took each track's losses."""

    def reads(state: State) -> tuple[Count, ...]:
        positions = {track: state.began.wounds(track) - state[flag] for track, flag in lost.items()}
        before = State(state.tracks, positions, state.flags, state.began)
        # Blows at troops who have fallen meanwhile do not pass to their characters.
        same = before.exposed(strike.target) == state.exposed(strike.target)
        return tuple(count * same for count in strike.reads(before))

    return strike._replace(reads=reads)


def _death_blows(unit: Combatant, enemy: Combatant, number: int) -> Iterator[Strike]:
    members = zip(unit.members, unit.pools, strict=True)
    pools = [pool for member, pool in members if unit.effects(member, number).has("death blow")]
    if pools:
        yield from _at_first_standing(
            f"{unit.regiment.name}, as they die",
            spell_dice.bare_attack(DEATH_BLOW, unit.notes, number),
            enemy,
            lambda state: most(sum(state.slain(pool) for pool in pools), 0),
            lambda die, count: repeat(count, die),
        )


def _at_first_standing(
    name: str,
    attack: EffectiveAttack,
    target: Combatant,
    count: Callable[[State], Count],
    thrown: Callable[[Tree, int], Tree],
    *,
    spell: bool = False,
) -> Iterator[Strike]:
    """Strikes at the first member of a unit that still stands. `thrown` takes a die and a count."""

    @cache
    def die(pool: Pool, shield: int) -> Tree:
        return attack.die(
            target.shielded_by(shield), target.members[target.pools.index(pool)], spell=spell
        )

    def reads(earlier: Sequence[Track], state: State) -> tuple[Count, ...]:
        times = count(state)
        for track in earlier:
            times = times * (state.wounds(track) == 0)
        return times, target.shielding(state.began)

    def blows(pool: Pool, times: int, shield: int) -> Tree:
        return thrown(die(pool, shield), times) if times else NOTHING

    for index, track in enumerate(target.tracks):
        aimed = partial(reads, target.tracks[:index])
        yield Strike(name, track, aimed, blows, overkill=overkill_of(target, track))
