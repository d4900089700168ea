"""The units and strikes of `fight`, on a table: any facing, and several enemies at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple

from warwright.combat.counts import Count
from warwright.combat.ranks import Block
from warwright.combat.situation import Facing
from warwright.combat.state import Flag, Side, State, Track
from warwright.core.rules.effects import ANY_NUMBER, Effects
from warwright.core.rules.notes import Notes
from warwright.dice.rolls import Tree
from warwright.games.arcana.battle.profiles import GROUND_FACTS, ArcanaProfile
from warwright.games.arcana.combat.combatant import Combatant
from warwright.games.arcana.combat.strikes import AttackKind, FighterGroup, MeleeAttacks
from warwright.tabletop.blocks.melee import PLACES, MemberWounds
from warwright.tabletop.blocks.units import charge_situation

FRONTAGE = Flag("frontage")
"""The length of the enemy's side that a unit can get at, if the table allows less than all."""
SINGLE = Flag("single")
"""Set when only one model strikes: the first that is not skipped."""

_CHARGE_FACTS = ("charging", "charged")
_FORMATION_FACTS = ("formed", "formed front")


@cache
def aim_of(member: int) -> Flag:
    """One more than the index of the enemy member that it has picked out, or 0 if it has none."""
    return Flag("aim")


@cache
def skipped_of(member: int) -> Flag:
    """How many of its fighting models are left out, as they strike with profiles of their own."""
    return Flag("skipped")


class ArcanaSnapshot(NamedTuple):
    """All that a unit's attacks and tests depend on but its wounds. They are cached by this."""

    profiles: tuple[ArcanaProfile, ...]
    files: int = 0
    facing: Facing = "front"
    moved: bool = False
    charge_role: int = 0
    duelling: bool = False
    missile: bool = False
    instance: int = 0
    """Tells apart like units that meet in one fight."""
    checked: tuple[int, ...] = ()
    """The members whose Fearsome does not count."""

    def for_attacks(self, number: int, *, striking: bool = False) -> ArcanaSnapshot:
        """Without what cannot bear on this round's attacks, so that more fights share one key."""
        profiles, first = self.profiles, number == 1
        conditions = frozenset().union(*[profile.conditions for profile in profiles])
        # A fight reads the ground from a unit's troops, even for a character who is at home on it.
        if len(profiles) == 1 or conditions.isdisjoint(GROUND_FACTS):
            profiles = tuple([profile.for_attacks for profile in profiles])
        rams = striking and first and self.moved and any(profile.rams for profile in profiles)
        role = self.charge_role if first and not conditions.isdisjoint(_CHARGE_FACTS) else 0
        return ArcanaSnapshot(profiles, self.files, self.facing, rams, role, *self[5:])


class TableCombatant(Combatant):
    _on_a_table = True

    def __init__(self, snapshot: ArcanaSnapshot, notes: Notes) -> None:
        self.snapshot = snapshot
        troops, *characters = (profile.regiment for profile in snapshot.profiles)
        super().__init__(
            troops._replace(characters=tuple(characters)),
            Side.A,
            charge_situation(snapshot.charge_role, Side.A, snapshot.missile),
            notes,
            duelling=snapshot.duelling,
        )
        self.moved, self.checked = snapshot.moved, snapshot.checked

    def as_target(self, member: int) -> ArcanaSnapshot:
        """One member, with no more than a die that is thrown at it depends on."""
        profile, whole = self.snapshot.profiles[member], self.snapshot
        if profile.conditions.isdisjoint(_FORMATION_FACTS):
            return ArcanaSnapshot((profile,), charge_role=whole.charge_role)
        return ArcanaSnapshot((profile,), whole.files, whole.facing, False, whole.charge_role)

    def _tracks(self, healing: bool) -> list[Track]:
        """On a table, any member may be hurt while the others stand."""
        return [Track(self.side, pool) for pool in self.pools]

    def _skirmishes(self, here: Effects) -> bool:
        return not self.snapshot.files

    def _block(self, note_formation: bool) -> Block:
        return Block(self.snapshot.files or ANY_NUMBER, self.bases[0], self.snapshot.facing)


def fight_state(
    combatants: Sequence[Combatant],
    wounds: Sequence[int],
    began: Sequence[int] | None = None,
    flags: dict[Flag, int] | None = None,
) -> State:
    """`wounds` are those of each member of each combatant, and `began` those as the round began."""
    pools = [pool for combatant in combatants for pool in combatant.pools]
    now = dict(zip(pools, wounds, strict=True))
    before = dict(zip(pools, began, strict=True)) if began and began != wounds else now
    return MemberWounds(now, flags or {}, MemberWounds(before, {}, None))


class AimedStrike(NamedTuple):
    """One member's strikes at one member of the enemy."""

    by: int
    at: int
    reads: Callable[[State], tuple[Count, ...]]
    blows: Callable[..., Tree]
    """Takes the counts that `reads` gives."""
    backlash: bool


class TableMeleeAttacks(MeleeAttacks):
    @cached_property
    def aimed_strikes(self) -> dict[bool, list[AimedStrike]]:
        """Its First Strikes and its others, by member, so that each is given its own kills."""
        groups: dict[tuple[bool, int, bool], list[AttackKind]] = {}
        for kind in self.kinds:
            key = kind.first, kind.group.member, kind.attack.own.has("backlash")
            groups.setdefault(key, []).append(kind)
        strikes: dict[bool, list[AimedStrike]] = {True: [], False: []}
        for (first, by, backlash), kinds in groups.items():
            for at, track in enumerate(self.enemy.tracks):
                aimed = [n._replace(against=self._all) for n in kinds if at in n.against]
                if aimed:
                    step = self._strike(track, aimed)
                    blows = partial(step.blows, track.pools[0])
                    strikes[first].append(AimedStrike(by, at, step.reads, blows, backlash))
        return strikes

    @property
    def _all(self) -> frozenset[int]:
        return frozenset(range(len(self.enemy.members)))

    def fighting(self, member: int, state: State) -> int:
        """The most models of a member that make any one attack."""
        ranks = max((n.group.ranks for n in self.kinds if n.group.member == member), default=1)
        return int(self._fighting(FighterGroup(member, ranks, False, False), state))

    def dice_at(self, at: int, state: State) -> int:
        """The attack dice that it could throw at one member of the enemy."""
        target = self.enemy.members[at]
        dice = 0.0
        for attack, group, _, against in self.kinds:
            if at in against and self.reaches(attack, target):
                models = int(self._fighting(group._replace(by_wounds=False), state))
                if group.by_wounds:
                    dice += int(self._fighting(group, state)) + models * attack.extra_dice.plus
                else:
                    dice += models * attack.dice.mean
        return round(dice)

    def _fighting(self, group: FighterGroup, state: State) -> Count:
        count, skipped = super()._fighting(group, state), state[skipped_of(group.member)]
        if not (skipped or state[SINGLE]):
            return count
        each = self.unit.pools[group.member].wounds if group.by_wounds else 1
        return min(max(0, count - skipped * each), each if state[SINGLE] else count)

    def _frontage(self, state: State) -> Count:
        return state[FRONTAGE] or super()._frontage(state)

    def _touching(self, models: Count, state: State) -> Count:
        return min(super()._touching(models, state), state[PLACES] or ANY_NUMBER)

    def _aim(self, group: FighterGroup, track: Track) -> Callable[[State, Count], Count]:
        """Outside a duel, blows pass to a character as soon as First Strike has left it alone."""
        index, aim = self.enemy.tracks.index(track), aim_of(group.member)
        earlier, duelling = self.enemy.tracks[:index], self.enemy.duelling

        def aimed(state: State, count: Count) -> Count:
            if state[aim]:
                return count if state[aim] == index + 1 else 0
            return 0 if any(map((state.began if duelling else state).wounds, earlier)) else count

        return aimed
