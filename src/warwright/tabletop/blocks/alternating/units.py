"""A unit in a game of alternating turns."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from warwright.combat.situation import Facing
from warwright.combat.state import Flag
from warwright.dice.notation import Dice
from warwright.tabletop.blocks.units import BlockMember, BlockUnit, EffectiveProfile
from warwright.tabletop.geometry.shapes import Shape


class UnitSnapshot(NamedTuple):
    """All that a unit's attacks and tests depend on but its wounds. They are cached by this."""

    profiles: tuple[EffectiveProfile, ...]
    files: int = 0
    facing: Facing = "front"
    charge_role: int = 0
    """`CHARGING` or `CHARGED`, in the first round of a melee."""
    conditions: tuple[str, ...] = ()
    """The states that the table puts it in, as a unit line would write them."""
    across_obstacle: bool = False
    """It is fighting across an obstacle."""
    models: int = 0
    """How many it has left. It is given only for a target of artillery."""

    def engaged(self, facing: Facing, with_conditions: bool) -> UnitSnapshot:
        """Conditions bear on no blow, and leaving them off lets more strikes be shared."""
        profiles, files, _, charge_role, conditions, across_obstacle, _ = self
        conditions = conditions if with_conditions else ()
        return UnitSnapshot(profiles, files, facing, charge_role, conditions, across_obstacle)


class ChargeRange(NamedTuple):
    """How far a unit charges."""

    dice: Dice
    when_failed: float
    """How far it goes when it fails."""
    rerolls: bool = False
    """Whether a roll that falls short is made again."""

    @property
    def longest(self) -> int:
        return next(reversed(self.dice.chances))


@dataclass(slots=True, eq=False, kw_only=True)
class AlternatingUnit(BlockUnit[BlockMember]):
    fleeing_word: str = "fleeing"
    """Its game's word for a unit that has broken."""
    across_obstacle: bool = False
    won_last_round: bool = False
    flags: dict[Flag, int] = field(default_factory=dict)
    """What its game's strikes read of it, such as a failed test."""
    trophies: int = 0
    fled_by_choice: bool = False
    panic_tested_in: int = 0
    """The phase in which it last tested for panic."""
    crossing_terrain: bool = False
    """Set while a path is planned for it through closed terrain."""
    declared: AlternatingUnit | None = None
    """The target of the charge that it has declared."""
    rolled_move: int | None = None
    """This turn's Move, for a unit that rolls it."""
    hazard: bool = False
    """It wanders the table without orders, and cannot be charged or fought."""
    silenced: tuple[float, ...] = ()
    """For each model whose artillery cannot fire, the player turns left to that, with this one."""
    shape_when_whole: Shape | None = None
    """Its shape when it was last found to have no casualties to remove."""

    def new_turn(self) -> None:
        BlockUnit.new_turn(self)
        if self.silenced:
            self.silenced = tuple([turns - 1 for turns in self.silenced if turns > 1])
        self.declared = self.rolled_move = None

    def may_move(self) -> bool:
        return not (self.move_used or self.hazard) and self.is_ready

    def enter_melee(self, charge_role: int) -> None:
        BlockUnit.enter_melee(self, charge_role)
        self.won_last_round = self.across_obstacle = False

    def states(self) -> list[str]:
        states = [self.fleeing_word] if self.fleeing else []
        states += ["whirling"] if self.hazard else []
        states += [flag.name for flag in self.flags]
        states += ["broken down" if turns == inf else "jammed" for turns in self.silenced]
        return [*states, f"trophies: {self.trophies}"] if self.trophies else states
