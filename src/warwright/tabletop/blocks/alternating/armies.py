"""Two army lists as units for the table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from warwright.combat.ranks import MM_PER_INCH
from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.rules.notes import Notes
from warwright.tabletop.blocks.alternating.attacks import AttackCache
from warwright.tabletop.blocks.alternating.units import (
    AlternatingUnit,
    BlockMember,
    EffectiveProfile,
)
from warwright.tabletop.table.units import UnitStats

BOTH_ARMIES = "both armies"
"""The owner, among what a battle does not play, of a rule of the game itself."""


class PreparedMember(NamedTuple):
    """One profile of one entry of a list, read once for a whole batch."""

    entry: int
    profile: EffectiveProfile
    cost: float
    """Of one model."""
    home: int
    """The entry whose unit it starts in."""


class AlternatingArmies(ABC):
    """Two armies, read once. The games of a batch share its strikes and forecasts."""

    def __init__(
        self, forces: Mapping[Side, Force[Any]], notes: Notes, kind: type[AttackCache]
    ) -> None:
        self.forces, self.notes = forces, notes
        self.attack_cache = kind(notes.unprompted())
        self.armies = {side: self._recruits(force) for side, force in forces.items()}
        self.generals = {side: self.general(army) for side, army in self.armies.items()}
        self.size = max(float(force.limit or force.total) for force in forces.values())
        """The points that the battle is played at."""
        self.profiles = [recruit.profile for army in self.armies.values() for recruit in army]
        if any(profile.character for profile in self.profiles):
            self.leave_out("Blows and shots aimed at a joined character")

    def leave_out(self, *rules: str) -> None:
        """Name rules of the game itself that bear on this battle, and that it does not play."""
        for rule in rules:
            self.notes.ignore(BOTH_ARMIES, rule)

    @abstractmethod
    def general(self, army: Sequence[PreparedMember]) -> PreparedMember | None: ...

    def _recruits(self, force: Force[Any]) -> list[PreparedMember]:
        found = []
        for index, entry in enumerate(force.entries):
            if entry.unit is None:
                continue
            members = self.attack_cache.members(entry.unit)
            cost = max(float(entry.points), 0.0) / sum(member.models for member in members)
            for member in members:
                self.notes.field(member.unit.design, member.kit)
                if member.lost:
                    sentence = f"{member.name}: none are lost, as a battle starts fresh"
                    self.notes.assume("wounds lost", sentence)
                kit = member.kit.without_states()
                profile = self.attack_cache.profile(member._replace(kit=kit, characters=(), lost=0))
                found.append(PreparedMember(index, profile, cost, _home(force, index)))
        return sorted(found, key=lambda recruit: recruit.home != recruit.entry)

    def table_units(self, side: Side, unit_stats: Sequence[UnitStats]) -> list[AlternatingUnit]:
        units: dict[int, AlternatingUnit] = {}
        for recruit in self.armies[side]:
            troop = self.member(recruit.profile, side, unit_stats[recruit.entry], recruit.cost)
            troop.character |= recruit.home != recruit.entry and troop.models == 1
            troop.general = recruit is self.generals[side]
            units.setdefault(recruit.home, AlternatingUnit(side=side, members=[])).members.append(
                troop
            )
        return list(units.values())

    def member(
        self, profile: EffectiveProfile, side: Side, unit_stats: UnitStats, cost: float
    ) -> BlockMember:
        base, wounds = self.attack_cache.base(profile), profile.regiment.models * profile.each
        return BlockMember(
            name=profile.regiment.name,
            side=side,
            each=profile.each,
            wounds=wounds,
            full=wounds,
            cost=cost,
            base=(base.width / MM_PER_INCH, base.depth / MM_PER_INCH),
            character=profile.character,
            unit_stats=unit_stats,
            profile=profile,
        )


def _home(force: Force[Any], index: int) -> int:
    """A character that joins another character goes wherever that one is."""
    for _ in force.entries:
        unit = force.entries[index].joins
        if unit is None or force.entries[unit].unit is None:
            break
        index = unit
    return index
