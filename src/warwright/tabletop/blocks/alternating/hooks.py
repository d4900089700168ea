"""Where games of alternating turns differ. The shared phases call these methods."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.dice.notation import Dice
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, ChargeRange
from warwright.tabletop.blocks.state import BlockBattle
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.table.charges import Approach, approach
from warwright.tabletop.table.sight import cover
from warwright.tabletop.table.terrain import Piece


class AlternatingHooks(BlockBattle[AlternatingUnit], ABC):
    free_charge_wheel = False
    """Only the gap to a target is measured, and where a charger starts fixes the side it hits."""
    redirects_only_to_revealed = False
    """A charger whose target flees may turn only on an enemy that it could not charge before."""
    aims_at_each_step = False
    """Blows are aimed just before they are rolled, and not all as the round begins."""

    @abstractmethod
    def charge_range(self, unit: AlternatingUnit) -> ChargeRange: ...

    @abstractmethod
    def flight_dice(self, unit: AlternatingUnit, chasers: Sequence[AlternatingUnit] = ()) -> Dice:
        """What it rolls to flee from these enemies."""

    def pursuit_dice(self, unit: AlternatingUnit) -> Dice:
        return self.flight_dice(unit)

    @abstractmethod
    def conditions(self, unit: AlternatingUnit) -> tuple[str, ...]:
        """The states that bear on its tests and its combat result."""

    @abstractmethod
    def reactions(self, unit: AlternatingUnit, charger: AlternatingUnit) -> Sequence[str]:
        """Those of shoot, hold and flee that are left to a unit, after any test of its morale."""

    @abstractmethod
    def after_shots(
        self, unit: AlternatingUnit, wounds: int, models: int, by: AlternatingUnit
    ) -> None:
        """After a phase's shots at a unit that had so many of each. It may have none left."""

    @abstractmethod
    def victory_points(self, side: Side) -> float: ...

    @abstractmethod
    def first_turn_chooser(self, finished: Side) -> Side:
        """The side that says who goes first, given the one that finished deploying first."""

    @abstractmethod
    def outcome(self) -> tuple[Side | None, str]:
        """The winner, and a few words on how."""

    def is_scout(self, unit: AlternatingUnit) -> bool:
        """Whether it is set up after both armies."""
        return False

    def may_scout_at(self, unit: AlternatingUnit, shape: Shape) -> bool:
        """Whether a scout may be set up at a free place outside its own zone."""
        return False

    def stays_in_reserve(self, unit: AlternatingUnit) -> bool:
        """Whether it starts the battle off the table."""
        return False

    def wheels_freely(self, unit: AlternatingUnit) -> bool:
        """Whether the wheel of its charge goes unmeasured."""
        return self.free_charge_wheel

    def approach(
        self, unit: AlternatingUnit, target: AlternatingUnit, allowance: float, turning: float
    ) -> Approach | None:
        """A charger's way into contact, if it has one."""
        return approach(self, unit, target, allowance, turning, clipping=self.free_charge_wheel)

    def interrupt_charge(
        self, unit: AlternatingUnit, target: AlternatingUnit, inches: float
    ) -> float | None:
        """What befalls a charger on its way: the inches that it has gone, or None if it stops."""
        return 0.0

    def must_charge(
        self, unit: AlternatingUnit, targets: Sequence[AlternatingUnit]
    ) -> Sequence[AlternatingUnit]:
        """Those of which it has to charge one. They come nearest first."""
        return ()

    def dares_to_charge(self, unit: AlternatingUnit, target: AlternatingUnit) -> bool:
        return True

    def may_redirect(self, unit: AlternatingUnit) -> bool:
        """Whether it may choose another target, now that the first has fled."""
        return False

    def after_contact(self, unit: AlternatingUnit, target: AlternatingUnit, facing: Facing) -> None:
        """After a charge or a pursuit has made contact."""

    def after_charge(self, unit: AlternatingUnit, target: AlternatingUnit, inches: float) -> None:
        """After that, if it was a declared charge, from so far away."""

    def after_fast_move(
        self,
        unit: AlternatingUnit,
        ground: Sequence[Piece],
        through: Sequence[AlternatingUnit] = (),
    ) -> None:
        """After a march, a charge, a flight or a pursuit over this ground and through these."""

    def before_melee_round(self, units: Sequence[AlternatingUnit]) -> None:
        """Before a melee's first blow of a round."""

    def after_blow(
        self, unit: AlternatingUnit, member: BlockMember, words: frozenset[str], outright: int
    ) -> None:
        """After blows with these words have wounded a member. `outright` of them slew outright."""

    def wound_champion(
        self, troops: BlockMember, wounds: int, by: BlockMember | None, *, outright: bool = False
    ) -> int:
        """Returns the wounds that he loses. `outright` says that the blow slew outright.

        His wounds are kept apart from his unit's, which loses a whole model when he dies.
        """
        troops.champion_lost += wounds
        if wounds and troops.champion_lost == troops.wounds_each:
            self.wound(troops, troops.wounds_each, by)
        return wounds

    def champion_may_return(self, troops: BlockMember) -> bool:
        """Whether their champion, who has no Wounds left, may yet get some back."""
        return False

    def after_blows(self, melee_units: dict[AlternatingUnit, MeleeUnit]) -> None:
        """After the last blow of a round, and before its result."""

    def after_melee_round(self, units: Sequence[AlternatingUnit]) -> None:
        """After a round and its pursuits, for the units that took part."""

    def tie_winner(self, units: Sequence[AlternatingUnit]) -> Side | None:
        """The side of a melee that strikes first where two would strike together."""
        return None

    def after_lost_round(self, unit: AlternatingUnit) -> None:
        """After a unit loses a round."""

    def after_break_tests(self, units: Sequence[AlternatingUnit]) -> None:
        """After a melee's Break tests, while its dead and broken still stand where they fought."""

    def is_frenzied(self, unit: AlternatingUnit) -> bool:
        """Whether it always pursues and overruns."""
        return False

    def must_pursue(self, unit: AlternatingUnit) -> bool:
        return self.is_frenzied(unit)

    def may_pursue(self, unit: AlternatingUnit) -> bool:
        return not self.is_emplaced(unit)

    def may_overrun(self, unit: AlternatingUnit) -> bool:
        return True

    def is_emplaced(self, unit: AlternatingUnit) -> bool:
        """Whether it never charges or pursues, and is destroyed if it has to flee."""
        return False

    def after_misfire(self, unit: AlternatingUnit, member: BlockMember, result: int) -> None:
        """After a volley in which a shot scored this result: see `Shots.marked`."""

    def is_too_few_to_flee(self, unit: AlternatingUnit) -> bool:
        """Whether a unit that has to flee is destroyed instead."""
        return False

    def before_flight(self, unit: AlternatingUnit, pursuers: Sequence[AlternatingUnit]) -> None:
        """Before a unit rolls to flee. It may be left with no models to do so."""

    def may_shoot_at(self, unit: AlternatingUnit, target: AlternatingUnit) -> bool:
        return True

    def shooting_ranks(self, unit: AlternatingUnit, target: AlternatingUnit, ranks: int) -> int:
        """How many of a block's ranks shoot at a target, given the usual number."""
        return ranks

    def fire_special_weapons(
        self, unit: AlternatingUnit, hit: dict[AlternatingUnit, AlternatingUnit]
    ) -> None:
        """Weapons that roll no ordinary shots. `hit` gains each victim, with who hit it."""

    def restrains_pursuit(self, unit: AlternatingUnit) -> bool:
        """Whether it obeys an order not to pursue."""
        return True

    def after_pursuits(
        self,
        units: Sequence[AlternatingUnit],
        pursuers: dict[AlternatingUnit, list[AlternatingUnit]],
    ) -> None:
        """After a melee's last pursuit. `pursuers` are those of each unit that broke."""

    def passes_terrain(self, unit: AlternatingUnit) -> bool:
        """Whether it may go through closed terrain, though not stop in it."""
        return False

    def cover(self, unit: AlternatingUnit, shooter: AlternatingUnit) -> int:
        return cover(self, unit, shooter)

    def share_hits(self, unit: AlternatingUnit, hits: int) -> dict[BlockMember, int]:
        """Which members take the hits of shots or spells at a unit."""
        return {unit.exposed: hits}
