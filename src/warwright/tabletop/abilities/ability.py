"""An ability as its rule declares it, one use of it, and a use that remains in play.

Commands without a table read abilities too, so this module loads no other part of `tabletop`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from math import inf
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar

from warwright.combat.state import Side
from warwright.core.names import listed
from warwright.core.rules.book import Rule

if TYPE_CHECKING:
    from warwright.tabletop.geometry.shapes import Shape
    from warwright.tabletop.table.terrain import Piece
    from warwright.tabletop.table.units import AnyUnit, Member


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Ability:
    """Each field is a key of a rule's `numbers`. A game may subclass this to add keys."""

    rule: Rule
    when: Sequence[str] = ()
    """The moments at which it may be used, such as "hero" for the hero phase."""
    known_by: str = ""
    """The effect word or keyword that a model needs in order to use it."""
    target: str = "self"
    """A key of the game's `AbilitySystem.targets`."""
    range: float = inf
    wholly: bool = False
    """Whether all of the target must be in range."""
    visible: bool = False
    needs: Sequence[str] = ()
    """What must be true of the target: keys of `AbilitySystem.conditions`."""
    cost: int = 0
    """The least power, dice or points that it takes."""
    casting_value: int = 0
    """What the roll to cast or chant it must reach."""
    once_per: str = ""
    """Whether each "user" may try it once in a phase, or the whole "army" may."""
    uses: float = inf
    """How often each user may use it in a battle."""
    does: Sequence[str] = ()
    """What happens to each target, in order: keys of `AbilitySystem.effects`."""
    until: str = ""
    """The moment at which it leaves play, such as the end of the "phase" or the "turn"."""
    again: str = ""
    """A moment at which it acts again while it is in play."""
    recurs: str = ""
    """What it does then: a key of `AbilitySystem.recurrences`."""

    @classmethod
    def read(cls, rule: Rule, **defaults: Any) -> Self:
        """The rule's `numbers` come before the defaults. It may have others than these fields."""
        keys = [each.name for each in fields(cls) if each.init and each.name in rule.numbers]
        declared = {key: rule.numbers[key] for key in keys}
        return cls(rule=rule, **defaults | declared)

    @property
    def id(self) -> str:
        return self.rule.id

    @property
    def name(self) -> str:
        return self.rule.name


A = TypeVar("A", bound=Ability)
U = TypeVar("U", bound="AnyUnit")
M = TypeVar("M", bound="Member")


def _position(shape: Shape) -> str:
    return f'{shape.x:.1f}" across and {shape.y:.1f}" from the south'


class Use(NamedTuple, Generic[A, U, M]):
    """One way to use an ability, as a player may choose it."""

    ability: A
    user: U
    caster: M
    """The member of that unit who uses it."""
    targets: tuple[U, ...] = ()
    member: M | None = None
    """The one member of the target that it is used on."""
    piece: Piece | None = None
    place: Shape | None = None
    cost: int = 0
    distance: float = 0.0
    detail: Any = None
    """Whatever else the player settles by picking this use, such as which creature it summons."""

    @property
    def side(self) -> Side:
        return self.user.side

    @property
    def target(self) -> U | None:
        return self.targets[0] if self.targets else None

    def at(self, *targets: U) -> Use[A, U, M]:
        """The same use with these targets. It is quicker than `_replace`."""
        ability, user, caster, _, member, piece, place, cost, distance, detail = self
        return Use(ability, user, caster, targets, member, piece, place, cost, distance, detail)

    def costing(self, cost: int) -> Use[A, U, M]:
        ability, user, caster, targets, member, piece, place, _, distance, detail = self
        return Use(ability, user, caster, targets, member, piece, place, cost, distance, detail)

    def __str__(self) -> str:
        on = [str(target) for target in self.targets]
        if self.member and self.member is not self.targets[0].members[0]:
            on = [self.member.name]
        elif self.piece:
            on = [f"the {self.piece.kind.name} {_position(self.piece.shape)}"]
        elif self.place:
            on = [f"the ground {_position(self.place)}"]
        who = self.user.title if self.caster is self.user.members[0] else self.caster.name
        words = [f"{who}: {self.ability.name}"]
        words += [f"on {listed(on)}"] if on else []
        words += [f"({self.detail})"] if self.detail else []
        return " ".join([*words, f"for {self.cost}"] if self.cost else words)


@dataclass(slots=True, eq=False)
class ActiveAbility(Generic[A, U, M]):
    """A use that remains in play: on a unit, on a piece of terrain, or about its caster."""

    use: Use[A, U, M]
    unit: U | None = None
    member: M | None = None
    """The one member that it is on, if it is not on the whole unit."""
    piece: Piece | None = None
    strength: int = 1
    """What its dice came to, or how many times it has taken hold."""
    last_turn: int = 0
    """It does not expire before this turn."""

    @property
    def ability(self) -> A:
        return self.use.ability
