"""A battle of blocks in progress: where the games' rules differ, sight, and removing casualties."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter

from warwright.combat.situation import Facing
from warwright.tabletop.blocks.armies import BlockArmies
from warwright.tabletop.blocks.units import BlockMember, MoveLimits, U
from warwright.tabletop.engine.state import BattleState, GameSeed
from warwright.tabletop.geometry.measure import CONTACT, gap, shared_front, within
from warwright.tabletop.geometry.shapes import Bases, Box
from warwright.tabletop.table.charges import engage_touching, step_up
from warwright.tabletop.table.footprints import is_fitted, refit, scattered
from warwright.tabletop.table.paths import Path
from warwright.tabletop.table.pile_in import pile_in
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.sight import in_front, sees
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import AnyUnit, UnitStats

_CLOSING_UP = 3.0
"""The inches that a unit may move to bring models into contact."""
_LOST_TOUCH = 1.0
"""Two units that are left farther apart than this are no longer fighting."""
_WOUNDS = attrgetter("wounds")


def is_whole(unit: AnyUnit) -> bool:
    """Whether all its members stand, and its footprint is that of their models."""
    return all(map(_WOUNDS, unit.members)) and is_fitted(unit)


class BlockBattle(BattleState[U], ABC):
    # A game's own wording in the log, and the ids of the rules that a result lists as applied.
    step_up_sentence = "{} closes up."
    slain_troops_verb = "are all"
    logs_idle_close_ups = True
    moving_rules: Sequence[str] = ()

    killers_close_up_first = True
    """After casualties, the enemy moves back into contact before the unit that lost them."""
    bystanders_count_as_charged = True
    """These are the enemies that a charger touches besides its target."""

    def __init__(self, prepared: BlockArmies[U], scenario: Scenario, game_seed: GameSeed) -> None:
        super().__init__(scenario, game_seed)
        self.prepared, self.notes = prepared, prepared.notes.reads_only()
        self.first = self.sides[0]
        """The side that moves first in this turn."""
        for side in self.sides:
            self.unit_stats[side] = [UnitStats() for _ in prepared.forces[side].entries]
            for unit in prepared.new_units(side, self.unit_stats[side]):
                self.reserves.append(self.register(unit))
                self.listed_members += unit.members

    # What each game says

    @abstractmethod
    def move_limits(self, unit: U) -> MoveLimits: ...

    @abstractmethod
    def may_join(self, character: U, unit: U) -> bool: ...

    @abstractmethod
    def plan_path(self, unit: U, plan: Callable[[float], Path], allowance: float) -> Path:
        """The path that a unit takes. `plan` gives the one that it wants for an allowance."""

    @abstractmethod
    def after_move(self, unit: U, start: Sequence[Piece], path: Path, fast: bool) -> None:
        """`start` is the terrain that it left. Any move but an ordinary one is `fast`."""

    @abstractmethod
    def sees_past(self, unit: U, target: U, between: Sequence[AnyUnit]) -> bool:
        """Whether a line of sight passes the units that stand on it."""

    @abstractmethod
    def close_in(self, unit: U, target: U, facing: Facing) -> None:
        """The last step of making contact, once a charger and all that it touches are engaged."""

    def models_opposite(self, unit: U, ours: Box, theirs: Box, flank: bool) -> int:
        """The models of a block that face another, and one more at each corner."""
        return int(shared_front(ours, theirs) / unit.members[0].base[flank] + 0.05) + 2

    def sees_all_round(self, unit: U) -> bool:
        return False

    def first_contact(self, unit: U, target: U, flush: Box | None) -> Facing:
        """The charger's side that meets its target. `flush` is where it will align, if it can."""
        return "front"

    def square_up(self, unit: U, box: Box, target: U, facing: Facing) -> None:
        """After a charger has aligned, in a game that then slides it along its target."""

    # Sight

    def distance(self, unit: U, target: U) -> float:
        inches = max(0.0, gap(unit.shape, target.shape))
        return inches if unit.high == target.high else inches + self.height

    def can_see(self, unit: U, target: U, *, all_round: bool = False) -> bool:
        in_arc = all_round or in_front(unit.shape, target.shape)
        return in_arc and sees(self, unit, target.shape, partial(self.sees_past, unit, target))

    def emit_unit_attack(self, kind: str, opening: str, unit: U, target: U) -> None:
        """`opening` comes before the unit's name, as "Striking first, " does."""
        if self.log:
            plural = unit.members[0].full_wounds > unit.members[0].wounds_each
            self.emit_attack(kind, f"{opening}{unit}", unit, target, plural=plural)

    # Casualties

    def destroy(
        self, unit: U, by: BlockMember | None, kind: str, sentence: str, *words: object
    ) -> None:
        """The sentence's first blank is the unit."""
        for member in unit.members:
            self.wound(member, member.wounds, by, kind)
        self.remove(unit)
        self.emit(kind, sentence, unit, *words, unit=unit)

    def with_casualties(self) -> list[U]:
        """The units that have a dead member, or the footprint of more or fewer models."""
        return [unit for unit in self.units if not is_whole(unit)]

    def remove_casualties(self) -> None:
        """Take off the dead, and close the gaps that they leave in a melee."""
        hurt = self.with_casualties()
        for unit in hurt:
            self.remove_dead(unit, [member for member in unit.members if not member.wounds])
        if hurt:
            self.emit("casualties", "Casualties are removed.")
        for unit in hurt:
            self.keep_contact(unit)

    def remove_dead(self, unit: U, dead: Sequence[BlockMember]) -> None:
        """Take some members out of a unit, and fit its footprint to the models that are left."""
        if not unit.wounds:
            self.destroy(unit, None, "destroyed", "{} is destroyed.")
            return
        if unit.files and unit.members[0] in dead:
            self.scatter(unit)
        for member in dead:
            unit.members.remove(member)
            verb = "is" if member.full_wounds <= member.wounds_each else self.slain_troops_verb
            self.emit("slain", "{} ({}) {} slain.", member.name, unit.side.name, verb, unit=unit)
        refit(self, unit)

    def scatter(self, unit: U) -> None:
        """A block whose troops are all dead leaves its characters on their own."""
        self.break_ranks(unit, "has no ranks left")

    def break_ranks(self, unit: U, how: str) -> None:
        """Turn a block into individual bases, each where it stood."""
        shape, unit.owners = scattered(self, unit)
        unit.files, unit.foes = 0, dict.fromkeys(unit.foes, "front")
        self.place(unit, shape)
        self.emit("reform", "{} {}.", unit, how, unit=unit)

    def keep_contact(self, unit: U) -> None:
        """Close the gaps between a unit and its foes. Those that stay apart stop fighting."""
        for foe in list(unit.foes):
            if within(unit.shape, foe.shape, CONTACT):
                continue
            pairs = [(unit, foe), (foe, unit)]
            for one, other in reversed(pairs) if self.killers_close_up_first else pairs:
                if one.wounds and not within(one.shape, other.shape, CONTACT):
                    self._close_gap(one, other)
            if not within(unit.shape, foe.shape, _LOST_TOUCH):
                self.disengage(unit, [foe])
                self.emit("part", "{} and {} lose touch.", unit, foe, unit=unit, target=foe)

    def _close_gap(self, unit: U, foe: U) -> None:
        if not unit.files:
            self.close_up(unit)
        elif len(unit.foes) == 1 and (place := step_up(self, unit, foe, _CLOSING_UP)):
            self.place(unit, place)
            self.emit("close", self.step_up_sentence, unit, unit=unit, allowance=_CLOSING_UP)

    def close_up(self, unit: U) -> None:
        """Individual bases pile in towards their foes. A block stays where it is."""
        before, foes = unit.shape, [foe for foe in unit.foes if foe.wounds]
        if not isinstance(before, Bases) or not foes:
            return
        self.place(unit, after := pile_in(self, unit, foes, _CLOSING_UP))
        changed = engage_touching(self, unit) or list(after.discs) != list(before.discs)
        if changed or self.logs_idle_close_ups:
            self.emit("close", "{} closes up.", unit, unit=unit, allowance=_CLOSING_UP)
