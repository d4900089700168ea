"""War machines and their crews on the table, and who may be shot at.

A manned machine is the last member of its crew's unit. A crew that flees leaves it behind as a
unit of its own.
"""

from __future__ import annotations

from abc import ABC
from collections.abc import Iterator, Sequence
from dataclasses import replace

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.dice.rolls import Tree
from warwright.games.whfb6.battle.guns import Gunner, fire_weapon
from warwright.games.whfb6.battle.psychology import PsychologyRules
from warwright.games.whfb6.battle.templates import shared_as_shooting
from warwright.games.whfb6.combat.shooting.artillery import DESTROYED, JAMMED
from warwright.games.whfb6.combat.shooting.formations import crewed
from warwright.games.whfb6.combat.shooting.sharing import SHELTER
from warwright.games.whfb6.units.guns import Gun, is_machine
from warwright.tabletop.blocks.alternating.armies import AlternatingArmies
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.shooting import targets_in_sight
from warwright.tabletop.blocks.units import BlockMember, MoveLimits
from warwright.tabletop.engine.state import GameSeed
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Bases, Shape
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.units import AnyUnit, Member

MANNING_RANGE = 1.0

_NEAR_FRIENDS = 5
_SMALL_CREW = 2
_A_ROUND = 2
"""The player turns from one of a side's shooting phases to its next."""


def machine_of(unit: AnyUnit) -> BlockMember | None:
    last: BlockMember = unit.members[-1]
    return last if is_machine(last.profile.regiment) else None


def is_abandoned(unit: AnyUnit) -> bool:
    """Whether it is a machine with nobody standing by it."""
    return machine_of(unit) is not None and unit.exposed is unit.members[-1]


def may_fire(gunner: Gunner, guns: Sequence[Gun], *, moved: bool) -> bool:
    if guns[0].manner == "breath":
        return True
    if is_abandoned(gunner.unit) or len(gunner.unit.silenced) >= gunner.member.models:
        return False
    return not (moved and gunner.member.profile.has("move or fire"))


class MachineRules(PsychologyRules, ABC):
    def __init__(self, armies: AlternatingArmies, scenario: Scenario, game_seed: GameSeed) -> None:
        self.crews: dict[BlockMember, list[BlockMember]] = {}
        """Each machine's, wherever they now are."""
        super().__init__(armies, scenario, game_seed)
        for unit in list(self.reserves):
            unit.members.sort(key=lambda member: is_machine(member.profile.regiment))
            if machine := machine_of(unit):
                self._enlist(unit, machine)

    def _enlist(self, unit: AlternatingUnit, machine: BlockMember) -> None:
        """The crew carry the machine's points, since neither outlasts the other."""
        crew = [m for m in unit.members[:-1] if m.unit_stats is machine.unit_stats]
        for member in crew:
            member.cost += machine.full_cost / sum(each.models for each in crew)
        machine.cost, self.crews[machine] = 0.0, crew
        crew[0].name += " crew"
        self._set_apart(unit, crew[0], machine)

    def _set_apart(self, unit: AlternatingUnit, crew: BlockMember, machine: BlockMember) -> None:
        """Each machine of an entry is a unit of its own. Any leader stays with the first."""
        count = machine.models
        for member in (crew, machine):
            member.wounds = member.full_wounds = member.wounds // count
        self.register(unit)
        for _ in range(count - 1):
            members = [replace(member, id=0, credits=[]) for member in (crew, machine)]
            self.crews[members[1]] = members[:1]
            self.listed_members += members
            twin = self.register(AlternatingUnit(side=unit.side, members=members))
            self.reserves.append(twin)

    def left_behind(self, unit: AlternatingUnit) -> AlternatingUnit | None:
        """The machine that a crew has abandoned."""
        for machine, crew in self.crews.items():
            if unit.members[0] in crew and machine not in unit.members:
                return self.home_of(machine)
        return None

    # Moving

    def place(self, unit: AlternatingUnit, shape: Shape) -> None:
        """As it deploys, a crew closes up behind its machine."""
        if not unit.present and self.crews and (machine := machine_of(unit)) and not self.turn:
            crew = [member for member in unit.members[:-1] for _ in range(member.bases)]
            way = 0.0, self.forwards(unit.side)
            ahead = way[1] * (shape.extent(*way) - machine.base[0] / 2)
            widths = [member.base[0] for member in crew]
            closed = crewed(machine.base[0], widths, (shape.x, shape.y + ahead), way)
            if self.is_free(unit, closed):
                shape, unit.owners = closed, [machine, *crew]
        super().place(unit, shape)

    def move_limits(self, unit: AlternatingUnit) -> MoveLimits:
        limits = super().move_limits(unit)
        if not self.is_emplaced(unit):
            return limits
        move = 0.0 if is_abandoned(unit) else limits.move
        return MoveLimits(move, move)

    def is_emplaced(self, unit: AlternatingUnit) -> bool:
        return bool(self.crews and machine_of(unit)) or super().is_emplaced(unit)

    def may_join(self, character: AlternatingUnit, unit: AlternatingUnit) -> bool:
        is_crew = any(unit.members[0] in crew for crew in self.crews.values())
        return not is_crew and super().may_join(character, unit)

    # Being shot at

    def share_hits(self, unit: AlternatingUnit, hits: int) -> dict[BlockMember, int]:
        return shared_as_shooting(self, unit, hits)

    def shooting_ranks(self, unit: AlternatingUnit, target: AlternatingUnit, ranks: int) -> int:
        if unit.models > unit.files * ranks and target.has("large"):
            self.notes.use("seeing-large-targets")
            return unit.models
        return super().shooting_ranks(unit, target, ranks)

    def may_shoot_at(self, unit: AlternatingUnit, target: AlternatingUnit) -> bool:
        """A lone character near friends can be picked only as the closest target."""
        if len(target.members) > 1 or not target.members[0].character or target.has("large"):
            return super().may_shoot_at(unit, target)
        others = [each for each in self.own(target.side) if each is not target]
        near = (each for each in others if within(each.shape, target.shape, _NEAR_FRIENDS))
        if sum(friend.models for friend in near) >= SHELTER:
            self.notes.use("characters-near-friends")
            inches = self.distance(unit, target)
            seen = targets_in_sight(self, unit, others, inches, lambda enemy: not enemy.foes)
            if any(option.distance < inches for option in seen):
                return False
        return super().may_shoot_at(unit, target)

    # Firing

    def fire_special_weapons(
        self, unit: AlternatingUnit, hit: dict[AlternatingUnit, AlternatingUnit]
    ) -> None:
        super().fire_special_weapons(unit, hit)
        left = self.left_behind(unit)
        if left and not left.foes and within(unit.shape, left.shape, MANNING_RANGE):
            self._man(unit, left)
        for member in unit.standing:
            for guns in self.attack_cache.guns(member.profile):
                gunner = Gunner(unit, member)
                if unit.is_ready and member.wounds and may_fire(gunner, guns, moved=unit.moved):
                    self._fire(gunner, guns, hit)

    def _fire(
        self, gunner: Gunner, guns: Sequence[Gun], hit: dict[AlternatingUnit, AlternatingUnit]
    ) -> None:
        unit, member = gunner
        before = {each: each.models for each in self.units}
        models = member.models - (0 if guns[0].manner == "breath" else len(unit.silenced))
        fired = fire_weapon(self, gunner, guns, models)
        if fired is None:
            return
        hit.update(dict.fromkeys(fired.victims, unit))
        crew = self.crews.get(member, ())
        began = sum(each.full_wounds // each.wounds_each for each in crew)
        is_slow = sum(each.models for each in crew) == 1 and began > _SMALL_CREW
        for misfire in fired.misfires:
            self._misfire(gunner, misfire)
        if is_slow:
            self.notes.use("crew-losses")
            unit.silenced = (max(unit.silenced, default=1) + _A_ROUND,)
        unit.has_acted |= bool(crew)
        self.remove_casualties()
        if "panics" in member.profile.words:
            for victim in fired.victims:
                if victim.models < before[victim] and member.profile.has("panics"):
                    self.panic(victim, unit)

    def _misfire(self, gunner: Gunner, result: str) -> None:
        unit, member = gunner
        sentence = "The gun of {} misfires."
        if result == DESTROYED:
            self.wound(member, (member.wounds - 1) % member.wounds_each + 1, None, "misfire")
            sentence = "The gun of {} misfires, and is destroyed with its crew."
        elif result == JAMMED:
            unit.silenced += (1 + _A_ROUND,)
            sentence = "The gun of {} misfires, and will miss its next turn too."
            if member in self.crews and member.profile.has("misfire kills"):
                crew = unit.exposed
                self.wound(crew, (crew.wounds - 1) % crew.wounds_each + 1, None, "misfire")
                sentence += " One of its crew is killed."
        self.emit("misfire", sentence, unit, unit=unit, result=result)

    # Losing a machine or its crew

    def wound(self, target: Member, wounds: int, by: Member | None, cause: str = "wounded") -> int:
        lost = super().wound(target, wounds, by, cause)
        if lost and not target.wounds and isinstance(target, BlockMember):
            for member in self.crews.get(target, ()):
                if super().wound(member, member.wounds, by, cause):
                    self.notes.use("machine-and-crew")
        return lost

    def remove_casualties(self) -> None:
        for machine, crew in self.crews.items():
            if machine.wounds and not (crew[0].wounds or any(each.wounds for each in crew)):
                self.notes.use("machine-and-crew")
                self.wound(machine, machine.wounds, None, "abandoned")
        super().remove_casualties()

    def members_and_units(self, side: Side) -> Iterator[tuple[BlockMember, AlternatingUnit | None]]:
        """Victory points count the crew alone."""
        return (each for each in super().members_and_units(side) if each[0] not in self.crews)

    def scored_with(self, member: BlockMember) -> object:
        for machine, crew in self.crews.items():
            if member in crew:
                return machine
        return super().scored_with(member)

    def reactions(self, unit: AlternatingUnit, charger: AlternatingUnit) -> Sequence[str]:
        return ("hold",) if is_abandoned(unit) else super().reactions(unit, charger)

    def after_contact(self, unit: AlternatingUnit, target: AlternatingUnit, facing: Facing) -> None:
        if not is_abandoned(target):
            super().after_contact(unit, target, facing)
            return
        self.notes.use("abandoned-machines")
        self.destroy(target, unit.exposed, "destroyed", "{} is wrecked by {}.", unit)

    def passes_test(self, unit: AlternatingUnit, what: str, test: Tree, needs: int) -> bool:
        return is_abandoned(unit) or super().passes_test(unit, what, test, needs)

    def after_lost_round(self, unit: AlternatingUnit) -> None:
        if is_abandoned(unit):
            self.wound(unit.exposed, unit.wounds, next(iter(unit.foes)).exposed, "abandoned")
        super().after_lost_round(unit)

    def before_flight(self, unit: AlternatingUnit, pursuers: Sequence[AlternatingUnit]) -> None:
        super().before_flight(unit, pursuers)
        machine = machine_of(unit)
        if machine is None or is_abandoned(unit) or not unit.present:
            return
        self.notes.use("abandoned-machines")
        victor = next((foe for foe in unit.foes if not foe.fleeing), None)
        if victor and not pursuers:
            self.wound(machine, machine.wounds, victor.exposed, "abandoned")
            self.emit("destroyed", "{} wrecks the machine of {}.", victor, unit, unit=unit)
            self.remove_dead(unit, [member for member in unit.members if not member.wounds])
        else:
            self._abandon(unit, machine)

    def _abandon(self, unit: AlternatingUnit, machine: BlockMember) -> None:
        """A charge that was declared at the crew now goes on to the machine."""
        assert isinstance(unit.shape, Bases)
        discs, index = list(unit.shape.discs), unit.owners.index(machine)
        left = self.register(AlternatingUnit(side=unit.side, members=[machine], owners=[machine]))
        del unit.owners[index], unit.members[-1]
        self.place(left, Bases([discs.pop(index)]))
        self.place(unit, Bases(discs))
        for enemy in self.units:
            if enemy.declared is unit:
                enemy.declared = left
        self.emit("abandon", "{} abandons {}.", unit, left, unit=unit, target=left)

    def _man(self, unit: AlternatingUnit, left: AlternatingUnit) -> None:
        assert isinstance(unit.shape, Bases)
        assert isinstance(left.shape, Bases)
        self.remove(left)
        unit.members += left.members
        unit.owners += left.owners
        self.place(unit, Bases([*unit.shape.discs, *left.shape.discs]))
        self.emit("join", "{} mans its machine again.", unit, unit=unit)
