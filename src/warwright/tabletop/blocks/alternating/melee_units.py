"""Units in a melee as the formulas of `fight` see them, for real dice and for forecasts alike."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from warwright.combat.counts import Count
from warwright.combat.situation import Facing
from warwright.combat.state import Flag, Pool, State, Track
from warwright.core.rules.effects import ANY_NUMBER
from warwright.tabletop.blocks.alternating.units import UnitSnapshot

PLACES = Flag("places")
"""The most models that the table lets a unit put against one enemy."""
ELSEWHERE = Flag("elsewhere")
"""Set if a unit's leaders are busy with another of its enemies."""


class MemberWounds(State):
    """A state in which any member may be hurt while those before it stand."""

    __slots__ = ("left",)

    def __init__(self, left: dict[Pool, int], flags: dict[Flag, int], began: State | None) -> None:
        super().__init__({}, {}, flags, began)
        self.left = left

    def wounds(self, of: Pool | Track) -> Count:
        return self.left[of] if isinstance(of, Pool) else sum([self.left[p] for p in of.pools])

    def models(self, of: Pool | Track) -> Count:
        if isinstance(of, Pool):
            return -(-self.left[of] // of.wounds)
        return sum([-(-self.left[pool] // pool.wounds) for pool in of.pools])

    def exposed(self, track: Track) -> Count:
        return first_standing([self.left[pool] for pool in track.pools])

    def by_exposed(self, track: Track, values: Sequence[int]) -> Count:
        return int(values[self.exposed(track) if len(values) > 1 else 0])


def first_standing(wounds: Sequence[int]) -> int:
    return next((n for n, left in enumerate(wounds) if left), len(wounds) - 1)


def at_full_strength(track: Track) -> State:
    """The state of a unit whose members all stand, for a test that asks no more than that."""
    return MemberWounds({pool: pool.wounds for pool in track.pools}, {}, None)


@dataclass(slots=True, eq=False)
class MeleeUnit:
    """One unit in one round of a melee."""

    snapshot: UnitSnapshot
    wounds: list[int]
    """Of each member."""
    began: list[int]
    number: int = 1
    foes: dict[MeleeUnit, Facing] = field(default_factory=dict)
    """Each with the side of this unit that it is on, the front first."""
    places: dict[MeleeUnit, int] = field(default_factory=dict)
    taken: dict[MeleeUnit, int] = field(default_factory=dict)
    """The wounds that its first member has lost to each enemy this round."""
    flags: dict[Flag, int] = field(default_factory=dict)
    looks: tuple[str, ...] = ()
    """The terrain that it stands in."""
    wins_ties: bool = False

    @property
    def alive(self) -> bool:
        return any(self.wounds)

    def facing(self, foe: MeleeUnit, *, with_conditions: bool = False) -> UnitSnapshot:
        """Marks bear on no blow, and leaving them off lets more strikes be shared."""
        profiles, files, _, charge_role, conditions, across_obstacle = self.snapshot
        return UnitSnapshot(
            profiles,
            files,
            self.foes[foe],
            charge_role,
            conditions if with_conditions else (),
            across_obstacle,
        )

    def room(self, foe: MeleeUnit) -> int:
        return self.places.get(foe, ANY_NUMBER)
