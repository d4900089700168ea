"""The units and strikes of `fight`, on a table: any facing, and several enemies at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from warwright.combat.counts import Count
from warwright.combat.ranks import Block
from warwright.combat.situation import Facing, Situation
from warwright.combat.state import Flag, Side, State, Track
from warwright.combat.steps import Strike
from warwright.core.rules.effects import ANY_NUMBER, Effects
from warwright.core.rules.notes import Notes
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.combat.combatant import Combatant
from warwright.games.arcana.combat.strikes import Line, Striker, Who

FRONTAGE = Flag("frontage")
"""The length of the enemy's side that a unit can get at, if the table allows less than all."""
PLACES = Flag("places")
"""The most places that a unit has for this enemy: those opposite it, or its share of a side."""


class Stance(NamedTuple):
    """How a unit stands to one enemy."""

    profiles: tuple[ArcanaProfile, ...]
    files: int = 0
    facing: Facing = "front"
    moved: bool = False
    charger: Side | None = None
    """A if it charged, and B if it was charged."""
    duelling: bool = False
    missile: bool = False
    seat: int = 0
    """Tells apart like units that meet in one reckoning."""
    hunting: bool = False
    """Its monsters strike the enemy's characters before their troops."""
    checked: bool = False


class Fighter(Combatant):
    _on_a_table = True

    def __init__(self, stance: Stance, notes: Notes) -> None:
        self.stance = stance
        troops, *characters = (profile.regiment for profile in stance.profiles)
        super().__init__(
            troops._replace(characters=tuple(characters)),
            Side.A,
            Situation(stance.charger, missile=stance.missile),
            notes,
            duelling=stance.duelling,
        )
        self.moved, self.checked = stance.moved, stance.checked

    def _tracks(self, healing: bool) -> list[Track]:
        """On a table, any member may be hurt while the others stand."""
        return [Track(self.side, pool) for pool in self.pools]

    def _skirmishes(self, here: Effects) -> bool:
        return not self.stance.files

    def _block(self, arrayed: bool) -> Block:
        return Block(self.stance.files or ANY_NUMBER, self.bases[0], self.stance.facing)


def state_of(
    fighters: Sequence[Combatant],
    wounds: Sequence[int],
    began: Sequence[int] | None = None,
    flags: dict[Flag, Count] | None = None,
) -> State:
    """`wounds` are those of each member of each fighter, and `began` those as the round began."""
    tracks = [track for fighter in fighters for track in fighter.tracks]
    pools = {track.pools[0]: track for track in tracks}
    before = State(pools, dict(zip(tracks, began or wounds, strict=True)), {}, None)
    return State(pools, dict(zip(tracks, wounds, strict=True)), flags or {}, before)


class Thrust(NamedTuple):
    """One member's strikes at one member of the enemy."""

    by: int
    at: int
    step: Strike
    backlash: bool


class TableStriker(Striker):
    def __init__(self, unit: Fighter, enemy: Fighter, number: int) -> None:
        super().__init__(unit, enemy, number)
        self._hunting = unit.stance.hunting

    @cached_property
    def thrusts(self) -> dict[bool, list[Thrust]]:
        """Its First Strikes and its others, by member, so that each is given its own kills."""
        groups: dict[tuple[bool, int, bool], list[Line]] = {}
        for line in self.lines:
            key = line.first, line.who.member, line.blow.own.has("backlash")
            groups.setdefault(key, []).append(line)
        thrusts: dict[bool, list[Thrust]] = {True: [], False: []}
        for (first, by, backlash), lines in groups.items():
            for at, track in enumerate(self.enemy.tracks):
                aimed = [n._replace(against=self._all) for n in lines if at in n.against]
                if aimed:
                    thrusts[first].append(Thrust(by, at, self._strike(track, aimed), backlash))
        return thrusts

    @property
    def _all(self) -> frozenset[int]:
        return frozenset(range(len(self.enemy.members)))

    def fighting(self, member: int, state: State) -> int:
        """The most models of a member that make any one attack."""
        ranks = max((n.who.ranks for n in self.lines if n.who.member == member), default=1)
        return int(self._fighting(Who(member, ranks, False, False), state))

    def attacks(self, at: int, state: State) -> int:
        """The attack dice that it could throw at one member of the enemy."""
        target = self.enemy.members[at]
        dice = 0.0
        for blow, who, _, against in self.lines:
            if at in against and self.reaches(blow, target):
                models = int(self._fighting(who._replace(by_wounds=False), state))
                if who.by_wounds:
                    dice += int(self._fighting(who, state)) + models * blow.extra_dice.plus
                else:
                    dice += models * blow.dice.mean
        return round(dice)

    def _frontage(self, state: State) -> Count:
        return state[FRONTAGE] or super()._frontage(state)

    def _touching(self, models: Count, state: State) -> Count:
        return min(super()._touching(models, state), state[PLACES] or ANY_NUMBER)

    def _aim(self, who: Who, track: Track) -> Callable[[State, Count], Count]:
        """Outside a duel, blows pass to a character as soon as First Strike has left it alone."""
        if self._hunting and not who.member:
            order = [*self.enemy.tracks[1:], self.enemy.tracks[0]]
            before = order[: order.index(track)]
            return lambda state, count: 0 if any(map(state.began.wounds, before)) else count
        if self.enemy.duelling:
            return super()._aim(who, track)
        earlier = self.enemy.tracks[: self.enemy.tracks.index(track)]
        return lambda state, count: 0 if any(map(state.wounds, earlier)) else count
