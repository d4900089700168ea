"""At whom a unit's blows are aimed in `odds` and `fight`, and the steps that follow from that."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from warwright.combat.aiming import AIMS, aimed, in_challenge
from warwright.combat.counts import Count, one_if
from warwright.combat.state import Flag, Pool, Side, State, Track
from warwright.combat.steps import AtOnce, SetFlag, Step, Strike
from warwright.dice.rolls import repeat
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Combatant
from warwright.games.whfb6.combat.melee.challenges import MOST_OVERKILL
from warwright.games.whfb6.combat.melee.slaying import with_slaying_blows
from warwright.games.whfb6.combat.melee.strikes import AttackKind, MeleeAttacks, hit_in_a_wreck
from warwright.games.whfb6.combat.regeneration import Regeneration
from warwright.games.whfb6.units.leaders import has_champion, with_champion_apart
from warwright.games.whfb6.units.regiment import Regiment

_AIMS = tuple(word.word for word in AIMS)


class _Aim(NamedTuple):
    at: tuple[int, ...]
    """Each is struck once those before him are dead."""
    models: int
    """How many of the member's models do it, or 0 if all do."""


def ready_to_be_aimed_at(unit: Regiment, enemies: Sequence[Regiment]) -> Regiment:
    """A champion is taken apart from the troops only if someone aims at him."""
    if any(member.kit.says("aim champion") for enemy in enemies for member in enemy.members):
        return with_champion_apart(unit)
    return unit


def _told(unit: Combatant, member: Regiment, *, champion: bool = False) -> str | None:
    """Its aim, if it has been given one. That of a model comes before that of its unit."""
    facts = unit.facts(member, FIRST_ROUND) | {"champion": champion or member.is_champion}
    aims = [effect for effect in member.kit.in_force(facts) if effect.word in _AIMS]
    return min(aims, key=lambda effect: not effect.when).word if aims else None


def _aims(unit: Combatant, enemy: Combatant) -> Iterator[tuple[int, _Aim]]:
    if len(enemy.members) == 1:
        return
    reach = [n for n in enemy.in_reach if n]
    targets = {
        "aim character": tuple(n for n in reach if enemy.members[n].is_character),
        "aim champion": tuple(n for n in reach if enemy.members[n].is_champion),
    }
    for index, member in enumerate(unit.members):
        # The lab's duels leave a joined character to the last, which keeps them quick.
        usual = None if unit.situation.duel else "aim character"
        is_leader = member.is_character or member.is_champion
        word, alone = _told(unit, member) or (usual if is_leader else None), False
        if word not in targets and has_champion(member) and unit.champion_in_reach:
            word, alone = _told(unit, member, champion=True) or usual, True
        if word == "aim troops" and any(targets.values()):
            unit.effects(member, FIRST_ROUND, also={"champion": alone}).has(word)
        if word and (at := targets.get(word)):
            if not unit.effects(member, FIRST_ROUND, also={"champion": alone}).has(word):
                unit.notes.use("usual-aim")
            unit.notes.use("aimed-blows")
            enemy.separate(*at)
            yield index, _Aim(at, 1 if alone else unit.able_to_reach(index, enemy, at[0]))


class AimedBlows:
    """One unit's blows at another. Make all of these before anything reads the enemy's track."""

    def __init__(self, unit: Combatant, enemy: Combatant) -> None:
        self.unit, self.enemy = unit, enemy
        self.aims = dict(_aims(unit, enemy))
        is_told = any(map(unit.kit.says, _AIMS)) or unit.situation.duel
        has_character = any(enemy.members[n].is_character for n in enemy.in_reach if n)
        if has_character and unit.situation.duel and not self.aims:
            sentence = "a joined character or a rider is struck only after his troops or his mount"
            unit.notes.assume("duel", sentence)
        elif has_character and not is_told:
            unit.notes.use("usual-aim")
            sentence = "only characters and champions strike at a character before his troops or"
            fix = 'add "aim at character" or "aim at troops" to a line to change that'
            unit.notes.assume("aim", f"{sentence} his mount; {fix}")

    def steps(
        self,
        striker: MeleeAttacks,
        kinds: Sequence[AttackKind],
        regeneration: Regeneration,
        duellists: Mapping[Side, int] | None = None,
    ) -> list[Step]:
        """The blows of some of a striker's kinds, with no enemy blows between them."""
        unit, enemy = self.unit, self.enemy
        own = unit.with_mount(duellists[unit.side]) if duellists else []
        rival = duellists[enemy.side] if duellists else None

        def how(kind: AttackKind) -> tuple[bool, _Aim | None, bool, object]:
            flaming = bool(regeneration.lasting) and striker.is_flaming(kind)
            if kind.is_impact:
                return False, None, flaming, "impact"
            aim = self.aims.get(kind.fighters.member)
            if kind.fighters.member in own:
                return True, None, flaming, kind.fighters.member
            if aim:
                at = tuple(n for n in aim.at if n != rival and enemy.fights(n, striker.moment))
                aim = aim._replace(at=at) if at else None
            return False, aim, flaming, aim and kind.speed

        def slaying(kind: AttackKind) -> object:
            """Blows that may slay one who regenerates are struck apart from all others."""
            kit = unit.members[kind.fighters.member].kit
            matters = regeneration.members and (kit.says("slays") or kit.says("deadly"))
            return (kind.speed, kind.fighters.member) if matters else None

        steps: list[Step] = []
        for ((duels, aim, flaming, _), slays), run in groupby(
            kinds, lambda kind: (how(kind), slaying(kind))
        ):
            together = tuple(run)
            if duels and rival is not None:
                step = self._at_the_rival(striker, together, rival, rival in regeneration.members)
            else:
                step = self._at_the_unit(striker, together, aim, rival)
            found: list[Step] = with_slaying_blows(step, regeneration) if slays else [step]
            steps += regeneration.around_flames(found) if flaming else found
        return steps

    def _at_the_rival(
        self, striker: MeleeAttacks, kinds: tuple[AttackKind, ...], rival: int, regenerates: bool
    ) -> Strike | AtOnce:
        strike, enemy = striker.strike(kinds), self.enemy
        member = self.unit.members[kinds[0].fighters.member]
        if enemy.members[rival].rides and _told(self.unit, member) == "aim troops":
            return AtOnce(aimed(strike, [enemy.axis(rival - 1), enemy.axis(rival)]))
        # `with_slaying_blows` marks those at a rival who regenerates.
        marks = self.unit.slays_outright and enemy.pools[rival].wounds > 1 and not regenerates
        return in_challenge(strike, enemy.axis(rival), MOST_OVERKILL, marks_outright=marks)

    def _at_the_unit(
        self,
        striker: MeleeAttacks,
        kinds: tuple[AttackKind, ...],
        aim: _Aim | None,
        rival: int | None,
    ) -> Strike | AtOnce:
        strike, enemy = striker.strike(kinds), self.enemy
        if aim is None and rival is None:
            return strike
        busy = [] if rival is None else [enemy.axis(n) for n in enemy.with_mount(rival)]
        order = [axis for axis in enemy.track.axes if axis not in busy]
        if aim is None:
            return AtOnce(aimed(strike, order + busy * kinds[0].is_impact))
        first = map(enemy.axis, aim.at)
        strikes = aimed(strike, list(dict.fromkeys((*first, *order))), aim.models)
        return AtOnce(strikes + (aimed(strike, order, -aim.models) if aim.models else []))


class Wrecks:
    """The hit on each character of a unit whose chariot is destroyed under him."""

    def __init__(self, unit: Combatant) -> None:
        self.unit = unit
        self.riders = [n for n, member in enumerate(unit.members) if member.rides == "chariot"]
        self.steps = cache(self._steps)

    def _steps(self, tracks: tuple[Track, ...]) -> list[Step]:
        """They may follow every strike, as a flag keeps the hit from being dealt twice."""
        by_pool = {pool: track for track in tracks for pool in track.pools}
        return [step for rider in self.riders for step in self._of(rider, by_pool)]

    def _of(self, rider: int, tracks: Mapping[Pool, Track]) -> list[Step]:
        unit, dealt = self.unit, Flag("thrown from a chariot")
        chariot, pool = unit.pools[rider - 1], unit.pools[rider]
        hit = hit_in_a_wreck(unit, unit.members[rider])

        def is_wrecked(state: State) -> Count:
            return one_if((state.began.wounds(chariot) > 0) & (state.wounds(chariot) == 0))

        strike = Strike(
            "the wreck",
            tracks[pool],
            lambda state: (is_wrecked(state) - state[dealt],),
            lambda at, hits: repeat(hits * (at is pool), hit),
        )
        return [strike, SetFlag(dealt, is_wrecked)]
