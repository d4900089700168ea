"""How an ability is aimed, paid for, resolved and ended. This is the same in every game.

A game subclasses `AbilitySystem`. It says how a use is paid for and opposed, and fills the tables
of words that its rules' declarations are written in.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from warwright.combat.state import Side
from warwright.tabletop.abilities.ability import Ability, ActiveAbility, Use
from warwright.tabletop.engine.decisions import Option, Question
from warwright.tabletop.engine.state import BattleState
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.ranges import wholly_within
from warwright.tabletop.geometry.shapes import Bases
from warwright.tabletop.table.sight import sees
from warwright.tabletop.table.units import AnyUnit

B = TypeVar("B", bound=BattleState[Any])
AnyUse: TypeAlias = Use[Any, Any, Any]
AnyActive: TypeAlias = ActiveAbility[Any, Any, Any]
Handlers: TypeAlias = Mapping[str, Callable[[Any, AnyUse], object]]


def _itself(_: AbilitySystem[Any], use: AnyUse) -> Iterator[AnyUse]:
    yield use.at(use.user)


def _units(system: AbilitySystem[Any], use: AnyUse) -> Iterator[AnyUse]:
    side = use.side if use.ability.target.startswith("friend") else use.side.other
    for unit in system.battle.own(side):
        if system.reaches(use, unit):
            yield use.at(unit)


def _members(system: AbilitySystem[Any], use: AnyUse) -> Iterator[AnyUse]:
    for aimed in _units(system, use):
        yield from (aimed._replace(member=member) for member in aimed.targets[0].standing)


@dataclass(eq=False)
class AbilitySystem(Generic[B]):
    """The abilities of one battle. It is part of the battle's state, and is cloned with it."""

    targets: ClassVar[Mapping[str, Callable[[Any, AnyUse], Iterable[AnyUse]]]] = {
        "self": _itself,
        "friend": _units,
        "enemy": _units,
        "friend model": _members,
        "enemy model": _members,
    }
    """Each takes the system and a use with no target, and gives that use at each target."""
    conditions: ClassVar[Handlers] = {}
    """Each takes the battle and a use at a target, and says whether that target will do."""
    effects: ClassVar[Handlers] = {}
    """Each takes the battle and a use at one target, and acts on it."""
    recurrences: ClassVar[Mapping[str, Callable[[Any, AnyActive], object]]] = {}
    """Each takes the battle and an ability in play, and has it act again."""

    battle: B
    in_play: list[AnyActive] = field(default_factory=list)
    used_this_phase: set[object] = field(default_factory=set)
    used_this_battle: Counter[tuple[Ability, object]] = field(default_factory=Counter)

    # What a game may say for itself

    def range_of(self, use: AnyUse) -> float:
        inches: float = use.ability.range
        return inches

    def reaches(self, use: AnyUse, unit: AnyUnit) -> bool:
        """Whether a unit is in an ability's range, and in sight if it has to be."""
        ability, shape, start = use.ability, unit.shape, use.user.shape
        inches = self.range_of(use)
        if ability.wholly and isinstance(shape, Bases):
            near = wholly_within(shape, start, inches)
        else:
            near = inches == inf or within(start, shape, inches)
        return near and (not ability.visible or unit is use.user or self.can_see(use, unit))

    def can_see(self, use: AnyUse, unit: AnyUnit) -> bool:
        return sees(self.battle, use.user, unit.shape)

    def payments(self, use: AnyUse) -> Iterable[AnyUse]:
        """A use with each `cost` that its side could pay for it now."""
        return (use.costing(use.ability.cost),)

    def pay(self, use: AnyUse) -> None:
        """Take the power, dice or points."""

    def succeeds(self, use: AnyUse) -> bool:
        """Announce a use, roll to cast it, and let the enemy oppose it."""
        self.battle.emit("ability", "{} uses {}.", use.user, use.ability.name, unit=use.user)
        return True

    def affects(self, use: AnyUse) -> bool:
        """Whether it gets past whatever its one target can do to resist it."""
        return True

    def changed(self, active: AnyActive) -> None:
        """After an ability has entered or left play, when profiles may be out of date."""

    def expired(self, active: AnyActive) -> None:
        """After an ability has left play because its time was up."""

    # Using one

    def limit(self, use: AnyUse) -> object:
        """What a use uses up until the phase ends, or None."""
        owner = {"user": use.caster, "army": use.side}.get(use.ability.once_per)
        return owner and (use.ability.id, owner)

    def is_ready(self, use: AnyUse) -> bool:
        """Whether its user has not used it up."""
        ability = use.ability
        if ability.uses < inf and self.used_this_battle[ability, use.caster] >= ability.uses:
            return False
        return not self.used_this_phase or self.limit(use) not in self.used_this_phase

    def aimed(self, use: AnyUse) -> Iterator[AnyUse]:
        """A use that has only its ability and its user, at each target that will do."""
        needs = use.ability.needs
        for aimed in self.targets[use.ability.target](self, use):
            for need in needs:
                if not self.conditions[need](self.battle, aimed):
                    break
            else:
                yield aimed

    def legal_uses(self, use: AnyUse) -> Iterator[AnyUse]:
        """The same, at each cost too, unless it is used up."""
        if self.is_ready(use):
            for aimed in self.aimed(use):
                yield from self.payments(aimed)

    def offer(self, side: Side, question: Question, uses: Iterable[AnyUse], **about: Any) -> Any:
        """Ask a side for one of some uses, and carry it out. Returns that use, or None."""
        options = [Option(use, use.distance, use.cost) for use in uses]
        if use := self.battle.offer(side, question, options, **about):
            self.use(use)
        return use

    def use(self, use: AnyUse) -> None:
        if limit := self.limit(use):
            self.used_this_phase.add(limit)
        if use.ability.uses < inf:
            self.used_this_battle[use.ability, use.caster] += 1
        self.pay(use)
        if self.succeeds(use):
            self.resolve(use)

    def resolve(self, use: AnyUse) -> None:
        """An ability's effects on each of its targets."""
        several = [use.at(unit) for unit in use.targets] if use.targets[1:] else ()
        for single in several or (use,):
            if self.affects(single):
                for effect in use.ability.does:
                    self.effects[effect](self.battle, single)

    # Abilities that remain in play

    def put_in_play(self, active: AnyActive) -> None:
        self.in_play.append(active)
        if active.unit:
            active.unit.in_play.append(active)
        self.changed(active)

    def end(self, active: AnyActive) -> None:
        self.in_play.remove(active)
        if active.unit:
            active.unit.in_play.remove(active)
        self.changed(active)

    def expire(self, moment: str, side: Side | None = None) -> None:
        """End what lasts until a moment, of one side's making or of either's."""
        if moment == "phase":
            self.used_this_phase.clear()
        for active in [active for active in self.in_play if active.use.ability.until == moment]:
            if side in (None, active.use.side) and active.last_turn <= self.battle.turn:
                self.end(active)
                self.expired(active)

    def recur(self, moment: str) -> bool:
        """Have each ability in play act again, if this is its moment. Says whether any was due."""
        due = [active for active in self.in_play if active.ability.again == moment]
        for active in due:
            if active in self.in_play and (active.unit is None or active.unit.wounds):
                self.recurrences[active.ability.recurs](self.battle, active)
        return bool(due)
