"""Units in a melee as the formulas of `fight` see them, for real dice and for forecasts alike."""

from __future__ import annotations

from dataclasses import dataclass, field

from warwright.combat.situation import Facing
from warwright.combat.state import Flag
from warwright.tabletop.blocks.alternating.units import UnitSnapshot

ELSEWHERE = Flag("elsewhere")
"""Set if a unit's leaders are busy with another of its enemies."""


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

    @property
    def alive(self) -> bool:
        return any(self.wounds)

    def snapshot_against(self, foe: MeleeUnit, *, with_conditions: bool = False) -> UnitSnapshot:
        """Conditions bear on no blow, and leaving them off lets more strikes be shared."""
        profiles, files, _, charge_role, conditions, across_obstacle, _ = self.snapshot
        return UnitSnapshot(
            profiles,
            files,
            self.foes[foe],
            charge_role,
            conditions if with_conditions else (),
            across_obstacle,
        )
