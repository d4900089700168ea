"""A battle in which the players take whole turns one after the other, and count up at the end."""

from __future__ import annotations

from abc import ABC
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import islice
from operator import attrgetter
from typing import Any

from warwright.combat.blows import wounds_after_blows
from warwright.combat.joined import share_losses
from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.core.names import counted
from warwright.core.rules.effects import Kit
from warwright.dice.rolls import Tree, repeat
from warwright.tabletop.abilities.system import AbilitySystem
from warwright.tabletop.blocks.alternating.armies import AlternatingArmies
from warwright.tabletop.blocks.alternating.hooks import AlternatingHooks
from warwright.tabletop.blocks.alternating.profiles import refresh_profiles
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, UnitSnapshot
from warwright.tabletop.blocks.movement import LEAST_MOVE
from warwright.tabletop.blocks.state import is_whole
from warwright.tabletop.blocks.units import BlockMember, EffectiveProfile
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.engine.deployment import deploy, deploy_scouts
from warwright.tabletop.engine.state import GameSeed
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Box, Point
from warwright.tabletop.table.charges import side_of
from warwright.tabletop.table.paths import Path
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.sight import obstacle_before
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import AnyUnit

GO_FIRST = Question("go first or second", "Do you take the first turn or the second?")
ODD_WOUND = Question("odd wound", "Which character loses a wound more than the rest?", "routine")

COMMAND_RANGE = 12
"""The inches over which a general and a battle standard help their friends."""

_IN_PLAY = attrgetter("in_play")
_HAZARD = attrgetter("hazard")


def in_command_range(
    leader: AlternatingUnit, unit: AlternatingUnit, inches: float = COMMAND_RANGE
) -> bool:
    near = leader is unit or within(unit.shape, leader.shape, inches)
    return near and not leader.fleeing


class AlternatingBattle(AlternatingHooks, ABC):
    """Its `turn_sequence` is one player's turn, from `start_player_turn` to `end_player_turn`."""

    prepared: AlternatingArmies
    magic: AbilitySystem[Any]
    """The game's `BlockMagic`."""
    moving_rules = ("moving", "unit-spacing")
    fleeing_word = "fleeing"
    hill_conditions: tuple[str, ...] = ()
    """The conditions of a unit that shoots from a hill."""

    def __init__(self, armies: AlternatingArmies, scenario: Scenario, game_seed: GameSeed) -> None:
        super().__init__(armies, scenario, game_seed)
        self.attack_cache, self.active = armies.attack_cache, self.first
        for unit in self.reserves:
            unit.files = self.attack_cache.usual_files(unit.profiles)

    def register(self, unit: AlternatingUnit) -> AlternatingUnit:
        unit.fleeing_word = self.fleeing_word
        return super().register(unit)

    # Profiles

    def refresh_profiles(self) -> None:
        """Give each member the effects of the spells on it, and of the auras that reach it."""
        refresh_profiles(self.attack_cache, self.units)

    def change_profile(self, member: BlockMember, own: EffectiveProfile) -> None:
        """Change what a member is in itself. What others give it stays."""
        was_given = member.profile is not member.profile.own
        member.profile = own
        if was_given:
            self.refresh_profiles()

    def give_for_the_round(self, member: BlockMember, kit: Kit) -> None:
        member.for_the_round += (kit,)
        self.refresh_profiles()

    def follow_auras(self) -> None:
        """Auras are measured as each phase and each melee begins."""
        if self.prepared.has_auras or any(map(_IN_PLAY, self.units)):
            self.refresh_profiles()

    def begin(self, phase: str) -> None:
        super().begin(phase)
        self.follow_auras()

    # Turns

    def deploy_armies(self) -> None:
        self.notes.use("turn", "deployment", "victory-points")
        units = [unit for unit in self.reserves if not self.stays_in_reserve(unit)]
        self.reserves = [unit for unit in self.reserves if unit not in units]
        scouts = [unit for unit in units if self.is_scout(unit)]
        deploy(self, [unit for unit in units if unit not in scouts])
        finished = self.units[-1].side.other if self.units else self.first
        deploy_scouts(self, scouts, self.may_scout_at)
        picker = self.first_turn_chooser(finished)
        order = self.choose(picker, GO_FIRST, ("first", "second"))
        self.first = picker if order == "first" else picker.other
        self.emit("roll", "{} has the choice, and goes {}.", picker.name, order)

    def start_player_turn(self) -> None:
        if self.turn and self.active is self.first:
            self.active = self.first.other
        else:
            self.turn, self.active = self.turn + 1, self.first
        for unit in self.units:
            unit.new_turn()
        self.emit("turn", "Turn {}, for {}.", self.turn, self.active.name)

    def end_player_turn(self) -> None:
        was_last = self.turn == self.scenario.turns and self.active is not self.first
        left = [side for side in self.sides if self._has_an_army(side)]
        if len(left) == len(self.sides) and not was_last:
            return
        points = [round(self.victory_points(side)) for side in Side]
        self.emit("score", "A has {} victory points, and B {}.", *points, points=points)
        winner, how = self.outcome()
        # A small army has too few points to lose by the game's margins, even if it loses all.
        if winner is None and len(left) == 1:
            (side,) = left
            if self.victory_points(side) >= self.victory_points(side.other):
                self.notes.use("wiped-out")
                winner, how = side, "the enemy army is wiped out"
        self.finish(winner, how)

    def _has_an_army(self, side: Side) -> bool:
        units = self.units + self.reserves
        return any(unit.side is side and unit.wounds and not unit.hazard for unit in units)

    def members_and_units(self, side: Side) -> Iterator[tuple[BlockMember, AlternatingUnit | None]]:
        """Each member of an army's list, with the unit that it is now in."""
        homes = {m: unit for unit in self.own(side) + self.reserves for m in unit.members}
        return (
            (member, homes.get(member)) for member in self.listed_members if member.side is side
        )

    # Moving

    def plan_path(
        self, unit: AlternatingUnit, plan: Callable[[float], Path], allowance: float
    ) -> Path:
        """A unit that may pass through closed terrain goes as far as leaves it clear of that."""
        path = plan(allowance)
        if path.met in self.pieces and self.passes_terrain(unit):
            for half_inches in range(round(2 * allowance), round(2 * path.spent), -1):
                unit.crossing_terrain = True
                through = plan(min(allowance, half_inches / 2))
                unit.crossing_terrain = False
                if self.is_free(unit, through.shape):
                    return through
        return path

    def hazards_aside(self) -> AbstractContextManager[None]:
        """For planning a path through the hazards on the table. Nothing may move meanwhile."""
        return self._without_hazards() if any(map(_HAZARD, self.units)) else nullcontext()

    @contextmanager
    def _without_hazards(self) -> Iterator[None]:
        everyone = self.units
        self.units = [unit for unit in everyone if not unit.hazard]
        try:
            yield
        finally:
            self.units = everyone

    def engage(
        self, a: AlternatingUnit, a_side: Facing, b: AlternatingUnit, b_side: Facing
    ) -> None:
        if not (a.hazard or b.hazard):
            super().engage(a, a_side, b, b_side)

    def nearest_enemy(self, unit: AlternatingUnit) -> AlternatingUnit | None:
        with self.hazards_aside():
            return super().nearest_enemy(unit)

    def after_move(
        self, unit: AlternatingUnit, start: Sequence[Piece], path: Path, fast: bool
    ) -> None:
        if ground := (*start, *path.crossed, *unit.ground):
            self.notes.use("terrain")
            if fast:
                self.after_fast_move(unit, list(dict.fromkeys(ground)))

    def square_up(
        self, unit: AlternatingUnit, box: Box, target: AlternatingUnit, facing: Facing
    ) -> None:
        """A charger brings as many models into contact as it can, or leaves half to a friend."""
        its = target.shape
        right = box.local(its.x, its.y)[0]
        spare = abs(its.extent(box.uy, -box.ux) - box.half_width)
        slide = max(0.0, abs(right) - spare) * (1 if right > 0 else -1)
        for friend in self.units:
            coming = friend.declared is target and friend is not unit and not friend.foes
            if coming and side_of(its, friend.shape) == facing:
                side = 1 if box.local(friend.shape.x, friend.shape.y)[0] > right else -1
                slide = right - side * box.half_width
        slide = min(max(slide, -2 * box.half_width), 2 * box.half_width)
        for share in (1.0, 0.5) if abs(slide) > LEAST_MOVE else ():
            place = box.moved(box.uy * slide * share, -box.ux * slide * share)
            if self.is_free(unit, place):
                self.place(unit, place)
                self.emit("align", "{} squares up to {}.", unit, target, unit=unit, target=target)
                return

    def close_in(self, unit: AlternatingUnit, target: AlternatingUnit, facing: Facing) -> None:
        unit.across_obstacle = facing == "front" and bool(obstacle_before(self, target, unit))
        if not target.fleeing:
            self.close_up(unit)
            self.close_up(target)
        self.after_contact(unit, target, facing)

    # Looking things up

    def towards_home(self, unit: AlternatingUnit) -> Point:
        return 0.0, -self.forwards(unit.side)

    def snapshot(self, unit: AlternatingUnit) -> UnitSnapshot:
        return UnitSnapshot(unit.profiles, unit.files, "front", 0, self.conditions(unit))

    def general(self, side: Side) -> tuple[BlockMember, AlternatingUnit] | None:
        """An army's general and his unit, while he lives."""
        for unit in self.units:
            for member in unit.members if unit.side is side else ():
                if member.general and member.wounds:
                    return member, unit
        return None

    def unit_with(self, side: Side, word: str) -> AlternatingUnit | None:
        """The unbroken unit of a model with a word."""
        for unit in self.units:
            for member in unit.members if unit.side is side else ():
                if word in member.profile.words and not unit.fleeing and unit.any_has(word):
                    return unit
        return None

    def sees_past(
        self, unit: AlternatingUnit, target: AlternatingUnit, between: Sequence[AnyUnit]
    ) -> bool:
        return unit.is_in("hill") or target.is_in("hill")

    # Tests and wounds

    def with_casualties(self) -> list[AlternatingUnit]:
        """A unit that was whole is looked at again only once its wounds or its shape change."""
        changed = [
            unit
            for unit in self.units
            for member in unit.members
            if member.wounds != member.wounds_when_whole or unit.shape is not unit.shape_when_whole
        ]
        hurt = []
        for unit in dict.fromkeys(changed):
            if is_whole(unit):
                unit.shape_when_whole = unit.shape
                for member in unit.members:
                    member.wounds_when_whole = member.wounds
            else:
                hurt.append(unit)
        return hurt

    def passes_test(self, unit: AlternatingUnit, what: str, test: Tree, needs: int) -> bool:
        passed = not self.roller.total(test)
        sentence = "{} {} its {} test, needing {} or less."
        verb = "passes" if passed else "fails"
        self.emit("test", sentence, unit, verb, what, needs, unit=unit, needs=needs)
        return passed

    def throw_blows(self, target: BlockMember, blows: Tree, by: BlockMember | None) -> list[int]:
        """The wounds of each blow."""
        return self.roller.blows(blows)

    def hit(
        self, target: BlockMember, blows: Tree, by: BlockMember | None, *, spills: bool = True
    ) -> int:
        """Throw blows at one member. Returns the wounds lost."""
        left = wounds_after_blows(
            target.wounds, self.throw_blows(target, blows, by), target.wounds_each, 0, spills=spills
        )
        return self.wound(target, target.wounds - left, by)

    def take_hits(
        self,
        unit: AlternatingUnit,
        hits: int,
        phrases: tuple[str, ...],
        by: BlockMember | None,
        member: BlockMember | None = None,
    ) -> int:
        """Automatic hits on a unit, or on one `member` of it. Returns the wounds lost."""
        shares = {member: hits} if member else self.share_hits(unit, hits)
        automatic = self.attack_cache.automatic_hit
        return sum(
            self.hit(at, repeat(times, automatic(phrases, at.profile)), by, spills=False)
            for at, times in shares.items()
        )

    def wound_members(
        self, members: Sequence[BlockMember], wounds: int, by: BlockMember | None, cause: str
    ) -> int:
        """Wounds with no save, shared out as in `fight`. Returns the wounds lost."""
        usual = share_losses([m.wounds for m in members], [m.character for m in members], wounds)
        shares = dict(zip(members, usual, strict=True))
        # Where the characters cannot all lose as many, their owner says who loses the most.
        characters = sorted((m for m in members if m.character), key=lambda m: -m.wounds)
        most = max((shares[m] for m in characters), default=0)
        able = [m for m in characters if m.wounds >= most]
        if (odd := sum(shares[m] == most for m in able)) < len(able):
            chosen = list(islice(self.in_chosen_order(able[0].side, ODD_WOUND, able, bool), odd))
            shares |= {m: most if m in chosen else most - 1 for m in able}
        return sum(self.wound(member, lost, by, cause) for member, lost in shares.items())

    def emit_loss(self, kind: str, unit: AlternatingUnit, wounds: int, why: str) -> None:
        """Log wounds that no enemy dealt, with the models that they leave."""
        words = counted(wounds, "wound"), why, counted(unit.models, "model")
        self.emit(kind, "{} loses {} {} ({} left).", unit, *words, unit=unit)
