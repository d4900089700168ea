"""Units in a melee as the formulas of `fight` see them, for real dice and for forecasts alike."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from warwright.combat.aiming import BUSY, CHAMPION_AWAY, IN_A_CHALLENGE, MARKS_OUTRIGHT, OVERKILL
from warwright.combat.situation import Facing
from warwright.combat.state import Flag
from warwright.core.rules.effects import ANY_NUMBER
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import PLACES
from warwright.tabletop.blocks.units import EffectiveProfile

ELSEWHERE = Flag("elsewhere")
"""Set if a unit's leaders are busy with another of its enemies."""


class Model(NamedTuple):
    """One model of a unit: a member, or the champion among its troops."""

    member: int
    champion: bool = False


class Aim(NamedTuple):
    """Blows of one member at one model."""

    at: Model
    models: int = 0
    """How many of the member's models can reach him, or 0 if all can."""
    champion: bool = False
    """Whether it is the champion alone who strikes so."""
    usual: bool = False
    """Whether a player would do it without a thought, so that it is the first option."""
    in_challenge: bool = False


@dataclass(slots=True, eq=False)
class MeleeUnit:
    """One unit in one round of a melee."""

    snapshot: UnitSnapshot
    wounds: list[int]
    """Of each member."""
    began: list[int]
    """The same, as the round began."""
    number: int = 1
    """Which round of its melee this is."""
    foes: dict[MeleeUnit, Facing] = field(default_factory=dict)
    """Each with the side of this unit that it is on, the front first."""
    places: dict[MeleeUnit, int] = field(default_factory=dict)
    taken: dict[MeleeUnit, int] = field(default_factory=dict)
    """The wounds that its first member has lost to each enemy this round."""
    flags: dict[Flag, int] = field(default_factory=dict)
    looks: tuple[str, ...] = ()
    """The terrain that it stands in."""
    wins_ties: bool = False
    aims: dict[tuple[int, MeleeUnit], Aim] = field(default_factory=dict)
    """By the member that strikes, and the enemy."""
    step: tuple[int, ...] | None = None
    """The `order` of the only strikes that are being aimed, in a game that aims at each step."""
    duellist: Model | None = None
    rival: MeleeUnit | None = None
    """The unit of the other duellist."""
    champion_wounds: int = 0
    champion_away: int = 0
    """The value of `CHAMPION_AWAY`."""
    overkill: int = 0
    """The wounds past the last that its duellist has suffered this round."""
    uncounted: int = 0
    """What its champion has lost this round, less what `wounds` shows of that."""
    marks_outright: bool = False
    """Whether its blows are thrown, and so must mark those that slay outright."""

    @property
    def alive(self) -> bool:
        return any(self.wounds)

    @property
    def busy(self) -> list[int]:
        """The members that are fighting a challenge: any mount, and then the character."""
        if self.duellist is None or self.duellist.champion:
            return []
        return self.with_mount(self.duellist.member)

    @property
    def champion_is_duelling(self) -> bool:
        return self.champion_away == BUSY

    def with_mount(self, member: int) -> list[int]:
        return [member - 1, member] if self.snapshot.profiles[member].carried else [member]

    def is_open(self, model: Model) -> bool:
        """Whether a model that is outside any challenge may strike one of its own."""
        if model.champion:
            return bool(self.wounds[0] and self.champion_wounds and not self.champion_away)
        return bool(self.wounds[model.member]) and model.member not in self.busy

    def outside_the_challenge(self, members: list[int]) -> list[int]:
        """Those of some members who are not in it. Troops are, if only their champion is left."""
        busy = self.busy
        if self.champion_is_duelling and self.wounds[0] <= self.snapshot.profiles[0].wounds_each:
            busy = [0]
        return [member for member in members if member not in busy]

    def duellist_alone(
        self, champion_of: Callable[[EffectiveProfile], EffectiveProfile]
    ) -> MeleeUnit:
        """Its duellist and any mount, as a unit of their own."""
        if busy := self.busy:
            profiles = tuple([self.snapshot.profiles[member] for member in busy])
            wounds, began = ([its[n] for n in busy] for its in (self.wounds, self.began))
        else:
            profiles = (champion_of(self.snapshot.profiles[0]),)
            wounds, began = [self.champion_wounds], [profiles[0].wounds_each]
        snapshot = self.snapshot._replace(profiles=profiles, files=1)
        alone = MeleeUnit(snapshot, wounds, began, self.number, looks=self.looks)
        alone.flags, alone.marks_outright = self.flags | {IN_A_CHALLENGE: 1}, self.marks_outright
        return alone

    def duelling_member(self, index: int) -> int:
        """Which of its members is at this index in `duellist_alone`."""
        return (self.busy or [0])[index]

    def flags_against(self, foe: MeleeUnit, elsewhere: bool) -> dict[Flag, int]:
        """What the formulas of any game read of its fight with one enemy."""
        flags = {PLACES: self.places.get(foe, ANY_NUMBER), ELSEWHERE: elsewhere}
        if self.duellist or self.champion_away or self.uncounted:
            flags[CHAMPION_AWAY] = self.champion_away
            flags[OVERKILL] = self.overkill + self.uncounted
        if self.marks_outright:
            flags[MARKS_OUTRIGHT] = 1
        return flags
