"""A battle of regiments in progress: what each game must say, and clearing the dead."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from warwright.combat.joined import share_losses
from warwright.combat.rolled import struck
from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.core.names import counted
from warwright.dice.notation import Dice
from warwright.dice.rolls import Tree
from warwright.tabletop.blocks.armies import BlockArmies
from warwright.tabletop.blocks.units import BlockMember, BlockUnit, ChargeRange, MoveLimits, Stance
from warwright.tabletop.engine.state import BattleState, GameSeed
from warwright.tabletop.geometry.measure import CONTACT, within
from warwright.tabletop.geometry.shapes import Point
from warwright.tabletop.table.charges import engage_touching, step_up
from warwright.tabletop.table.footprints import is_fitted, refit, scattered
from warwright.tabletop.table.pile_in import pile_in
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.sight import cover, in_front, sees
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import UnitStats

COMMAND = 12
"""The inches over which a general and a battle standard help their friends."""

_CLOSING_UP = 3.0
_LOST_TOUCH = 1.0


class BlockBattle(BattleState[BlockUnit], ABC):
    routed = "fleeing"
    on_a_hill: tuple[str, ...] = ()
    """The marks of a unit that shoots from one."""

    def __init__(self, prepared: BlockArmies, scenario: Scenario, game_seed: GameSeed) -> None:
        super().__init__(scenario, game_seed)
        self.prepared, self.attack_cache, self.notes = (
            prepared,
            prepared.attack_cache,
            prepared.attack_cache.notes,
        )
        self.first = self.active = self.sides[0]
        for side in self.sides:
            self.unit_stats[side] = [UnitStats() for _ in prepared.forces[side].entries]
            for unit in prepared.table_units(side, self.unit_stats[side]):
                unit.files, unit.routed = self.attack_cache.usual_files(unit.profiles), self.routed
                self.reserves.append(self.enrol(unit))
                self.enlisted += unit.members

    # What each game says

    @abstractmethod
    def move_limits(self, unit: BlockUnit) -> MoveLimits: ...

    @abstractmethod
    def reach(self, unit: BlockUnit) -> ChargeRange: ...

    @abstractmethod
    def running(self, unit: BlockUnit, chasers: Sequence[BlockUnit] = ()) -> Dice:
        """What it rolls to pursue, or to flee from these enemies."""

    @abstractmethod
    def marks(self, unit: BlockUnit) -> tuple[str, ...]:
        """The states that bear on its tests and its combat result."""

    @abstractmethod
    def reactions(self, unit: BlockUnit, charger: BlockUnit) -> Sequence[str]:
        """Those of shoot, hold and flee that are left to a unit, after any test of its nerve."""

    @abstractmethod
    def shot_at(self, unit: BlockUnit, wounds: int, models: int, by: BlockUnit) -> None:
        """After a phase's shots at a unit that had so many of each. It may have none left."""

    @abstractmethod
    def may_join(self, character: BlockUnit, unit: BlockUnit) -> bool: ...

    @abstractmethod
    def victory_points(self, side: Side) -> float: ...

    def must_charge(self, unit: BlockUnit, targets: Sequence[BlockUnit]) -> Sequence[BlockUnit]:
        """Those of which it has to charge one. They come nearest first."""
        return ()

    def dares(self, unit: BlockUnit, target: BlockUnit) -> bool:
        return True

    def redirects(self, unit: BlockUnit) -> bool:
        """Whether it may choose another target, now that the first has fled."""
        return False

    def arrived(self, unit: BlockUnit, target: BlockUnit, facing: Facing) -> None:
        """After a charge or a pursuit has made contact."""

    def charged(self, unit: BlockUnit, target: BlockUnit, inches: float) -> None:
        """After that, if it was a declared charge, from so far away."""

    def rushed(
        self, unit: BlockUnit, ground: Sequence[Piece], through: Sequence[BlockUnit] = ()
    ) -> None:
        """After a march, a charge, a flight or a pursuit over this ground and through these."""

    def facing_off(self, units: Sequence[BlockUnit]) -> None:
        """Before a melee's first blow of a round."""

    def tie_winner(self, units: Sequence[BlockUnit]) -> Side | None:
        """The side of a melee that strikes first where two would strike together."""
        return None

    def beaten(self, unit: BlockUnit) -> None:
        """After a unit loses a round."""

    def decided(self, units: Sequence[BlockUnit]) -> None:
        """After a melee's Break tests, while its dead and broken still stand where they fought."""

    def is_frenzied(self, unit: BlockUnit) -> bool:
        """Whether it always pursues and overruns."""
        return False

    def gives_up(self, unit: BlockUnit) -> bool:
        """Whether a unit that has to flee is destroyed instead."""
        return False

    def holds_back(self, unit: BlockUnit) -> bool:
        """Whether it obeys an order not to pursue."""
        return True

    def fought(
        self, units: Sequence[BlockUnit], pursuers: dict[BlockUnit, list[BlockUnit]]
    ) -> None:
        """After a melee's last pursuit. `pursuers` are those of each unit that broke."""

    def sees_all_round(self, unit: BlockUnit) -> bool:
        return False

    def passes_terrain(self, unit: BlockUnit) -> bool:
        """Whether it may go through closed terrain, though not stop in it."""
        return False

    def cover(self, unit: BlockUnit, shooter: BlockUnit) -> int:
        return cover(self, unit, shooter)

    # Questions

    def towards_home(self, unit: BlockUnit) -> Point:
        return 0.0, -self.forwards(unit.side)

    def stance(self, unit: BlockUnit) -> Stance:
        return Stance(unit.profiles, unit.files, marks=self.marks(unit))

    def general(self, side: Side) -> tuple[BlockMember, BlockUnit] | None:
        """An army's general and his unit, while he lives."""
        for unit in self.units:
            for member in unit.members if unit.side is side else ():
                if member.general and member.wounds:
                    return member, unit
        return None

    def bearer(self, side: Side, word: str) -> BlockUnit | None:
        """The unbroken unit of a model with a word."""
        own = (unit for unit in self.units if unit.side is side and not unit.fleeing)
        return next((unit for unit in own if unit.any_has(word)), None)

    def can_see(self, unit: BlockUnit, target: BlockUnit, *, all_round: bool = False) -> bool:
        """Other units block a line of sight, unless one end of it is on a hill."""
        if not all_round and not in_front(unit.shape, target.shape):
            return False
        return sees(self, unit, target.shape, lambda _: unit.is_in("hill") or target.is_in("hill"))

    def passes(self, unit: BlockUnit, what: str, test: Tree, needs: int) -> bool:
        passed = not self.roller.total(test)
        sentence = "{} {} its {} test, needing {} or less."
        verb = "passes" if passed else "fails"
        self.emit("test", sentence, unit, verb, what, needs, unit=unit, needs=needs)
        return passed

    # Casualties

    def hit(
        self, target: BlockMember, blows: Tree, by: BlockMember | None, *, spills: bool = True
    ) -> int:
        """Throw blows at one member. Returns the wounds lost."""
        left = struck(target.wounds, self.roller.blows(blows), target.each, 0, spills=spills)
        return self.wound(target, target.wounds - left, by)

    def bleed(
        self, members: Sequence[BlockMember], wounds: int, by: BlockMember | None, cause: str
    ) -> int:
        """Wounds with no save, shared out as in `fight`. Returns the wounds lost."""
        shares = share_losses([m.wounds for m in members], [m.character for m in members], wounds)
        return sum(self.wound(m, lost, by, cause) for m, lost in zip(members, shares, strict=True))

    def emit_loss(self, kind: str, unit: BlockUnit, wounds: int, why: str) -> None:
        """Log wounds that no enemy dealt, with the models that they leave."""
        words = counted(wounds, "wound"), why, counted(unit.models, "model")
        self.emit(kind, "{} loses {} {} ({} left).", unit, *words, unit=unit)

    def destroy(
        self, unit: BlockUnit, by: BlockMember | None, kind: str, sentence: str, *words: object
    ) -> None:
        """The sentence's first blank is the unit."""
        for member in unit.members:
            self.wound(member, member.wounds, by, kind)
        self.remove(unit)
        self.emit(kind, sentence, unit, *words, unit=unit)

    def remove_casualties(self) -> None:
        """Take off the dead, and close the gaps that they leave in a melee."""
        hurt = [h for h in self.units if not (all(m.wounds for m in h.members) and is_fitted(h))]
        for unit in hurt:
            if unit.wounds:
                self._thin(unit)
            else:
                self.destroy(unit, None, "destroyed", "{} is destroyed.")
        if hurt:
            self.emit("casualties", "Casualties are removed.")
        for unit in hurt:
            for foe in list(unit.foes):
                self._keep_contact(unit, foe)

    def _thin(self, unit: BlockUnit) -> None:
        if unit.files and not unit.members[0].wounds:
            shape, unit.owners = scattered(self, unit)
            unit.files, unit.foes = 0, dict.fromkeys(unit.foes, "front")
            self.place(unit, shape)
            self.emit("reform", "{} has no ranks left.", unit, unit=unit)
        for member in [member for member in unit.members if not member.wounds]:
            unit.members.remove(member)
            verb = "is" if member.character else "are all"
            self.emit("slain", "{} ({}) {} slain.", member.name, unit.side.name, verb, unit=unit)
        refit(self, unit)

    def _keep_contact(self, unit: BlockUnit, foe: BlockUnit) -> None:
        for one, other in ((foe, unit), (unit, foe)):
            if not within(one.shape, other.shape, CONTACT):
                self.close_up(one, other)
        if not within(unit.shape, foe.shape, _LOST_TOUCH):
            self.disengage(unit, [foe])
            self.emit("part", "{} and {} lose touch.", unit, foe, unit=unit, target=foe)

    def close_up(self, unit: BlockUnit, foe: BlockUnit) -> None:
        if not unit.files:
            self.place(unit, pile_in(self, unit, list(unit.foes), _CLOSING_UP))
            engage_touching(self, unit)
        elif len(unit.foes) == 1 and (place := step_up(self, unit, foe, _CLOSING_UP)):
            self.place(unit, place)
        else:
            return
        self.emit("close", "{} closes up.", unit, unit=unit, allowance=_CLOSING_UP)
