"""What spells and items do to units in ranks, in any game of alternating turns.

A game subclasses `BlockMagic` to say how casting is paid for and opposed, and adds its own words to
the tables. The computer players value each of `effects` in `ai/blocks/spells.py`.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import hypot
from typing import Any, ClassVar, Self, TypeAlias, TypeVar

from warwright.core.names import counted
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.effects import Kit
from warwright.core.rules.kits import read_rule
from warwright.core.rules.spells import versions
from warwright.core.units.designs import Unit
from warwright.dice.notation import Dice
from warwright.dice.rolls import Tree, roll
from warwright.tabletop.abilities.ability import Ability, ActiveAbility, Use
from warwright.tabletop.abilities.system import AbilitySystem, AnyActive, AnyUse, Handlers
from warwright.tabletop.blocks.alternating.movement import AlternatingMove
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember, EffectiveProfile
from warwright.tabletop.engine.decisions import Move, Question
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Shape, circle, towards
from warwright.tabletop.table.footprints import formation_at, refit, refitted, room_for
from warwright.tabletop.table.terrain import Kind, Piece

B = TypeVar("B", bound=AlternatingBattle)

SUMMON_TOWARDS = Question("rise towards", "Towards which enemy is the new unit set up?", "routine")

_MARKER_RADIUS = 0.5
_SUMMONED_FILES = 5


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class BlockSpell(Ability):
    hits: str = "0"
    """The dice for the hits that "hit" and "burst" deal."""
    hit_with: Sequence[str] = ()
    """The phrases of each of those hits, such as its Strength."""
    radius: str = "0"
    """The dice for the inches that "burst" reaches from its place, or from its target."""
    wounds: str = "0"
    """The dice for the wounds that "heal" gives back, or that "summon" gives a new unit."""
    fewest: int = 1
    """With fewer wounds than this, "summon" makes no unit."""
    creatures: Sequence[str] = ()
    """The names of the built-in units that "summon" may make. A use's `detail` is one profile."""
    inches: str = "0"
    """The dice for the length of a "move"."""
    version: str = ""
    """What tells it from the rule's other `alternatives`."""
    kit: Kit = field(default_factory=Kit)
    """The rule's effects, which "give" puts on the target until the spell leaves play."""

    @classmethod
    def of(cls, rule: Rule, book: Book, **defaults: Any) -> Self:
        return cls.read(rule, kit=read_rule(rule, book, rule.id), **defaults)

    @classmethod
    def versions(cls, rule: Rule, book: Book, **defaults: Any) -> tuple[Self, ...]:
        """The spell, or each of the `alternatives` among its numbers, for a caster to pick."""
        return tuple(cls.of(each, book, **defaults) for each in versions(rule) or [rule])

    @property
    def name(self) -> str:
        return f"{self.rule.name} ({self.version})" if self.version else self.rule.name

    @property
    def hit_dice(self) -> Dice:
        return dice_of(self.hits)

    def summoned(self, book: Book) -> list[Unit]:
        """Its `creatures`, for the game to muster."""
        return [Unit(design, design.name) for design in map(book.design, self.creatures) if design]


BlockUse: TypeAlias = Use[Any, AlternatingUnit, BlockMember]
"""Its ability is a game's own kind of `BlockSpell`."""


@cache
def dice_of(text: str) -> Dice:
    return Dice.parse(text)


@cache
def _hit_count(text: str) -> Tree:
    return roll("hits", dice_of(text))


def magic_of(battle: AlternatingBattle) -> BlockMagic[Any]:
    assert isinstance(battle.magic, BlockMagic)
    return battle.magic


# Targets


def _any_unit(magic: BlockMagic[Any], use: BlockUse) -> Iterator[BlockUse]:
    units = magic.battle.own(use.side) + magic.battle.own(use.side.other)
    return (use.at(unit) for unit in units if magic.reaches(use, unit))


def _every_unit(magic: BlockMagic[Any], use: BlockUse) -> Iterator[BlockUse]:
    """One use, at all the units in range that meet the spell's needs."""
    spell, battle = use.ability, magic.battle
    sides = {"all friends": [use.side], "all enemies": [use.side.other]}
    found = tuple(
        unit
        for side in sides.get(spell.target, battle.sides)
        for unit in battle.own(side)
        if all(magic.conditions[need](battle, use.at(unit)) for need in spell.needs)
        if magic.reaches(use, unit)
    )
    if found:
        yield use._replace(targets=found)


def _points(magic: BlockMagic[Any], use: BlockUse) -> Iterator[BlockUse]:
    """The ground under the middle of each enemy."""
    for enemy in magic.battle.own(use.side.other):
        place = circle(enemy.shape.x, enemy.shape.y, _MARKER_RADIUS)
        if within(use.user.shape, place, magic.range_of(use)):
            yield use._replace(place=place)


def _creatures(magic: BlockMagic[Any], use: BlockUse) -> Iterator[BlockUse]:
    return (use._replace(detail=profile) for profile in magic.summons(use.ability))


# Effects


def hit(battle: AlternatingBattle, use: BlockUse) -> int:
    """Returns the wounds lost."""
    magic, target = magic_of(battle), use.targets[0]
    phrases, lost = magic.hit_phrases(use), 0
    for member, count in magic.hits(use):
        lost += battle.take_hits(target, battle.roller.total(count), phrases, use.caster, member)
    battle.emit_attack("spell", use.ability.name, use.user, target, plural=False)
    battle.remove_casualties()
    return lost


def units_around(battle: AlternatingBattle, use: BlockUse, inches: float) -> list[AlternatingUnit]:
    """Those of both sides so near to a use's place, or to its target but for the target itself."""
    centre = use.place or use.targets[0].shape
    near = (unit for unit in battle.units if unit.wounds and unit not in use.targets)
    return [unit for unit in near if within(centre, unit.shape, inches)]


def burst(battle: AlternatingBattle, use: BlockUse, times: int = 1) -> None:
    """Hits on every unit within so many `times` the spell's radius."""
    inches = times * battle.roller.total(roll("radius", dice_of(use.ability.radius)))
    battle.emit("spell", '{} strikes all within {}".', use.ability.name, inches)
    for unit in units_around(battle, use, inches):
        if unit.present:
            hit(battle, use._replace(targets=(unit,), member=None))


def give(battle: AlternatingBattle, use: BlockUse) -> None:
    target = use.targets[0]
    battle.magic.put_in_play(ActiveAbility(use, target, use.member))
    who = use.member.name if use.member else target
    battle.emit("spell", "{} is under {}.", who, use.ability.name, unit=target)


def regainable(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    member: BlockMember,
    wounds: int,
    beyond: int = 0,
) -> int:
    """The part of some wounds that a member has lost, and that its unit has room for.

    `beyond` is how many more it may come to have than it started with.
    """
    before = member.wounds
    wounds = min(wounds, member.full_wounds + beyond - before)
    while wounds > 0:
        member.wounds = before + wounds
        if refitted(battle, unit):
            break
        wounds -= 1
    member.wounds = before
    return max(0, wounds)


def restore(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    member: BlockMember,
    wounds: int,
    beyond: int = 0,
) -> int:
    """The wounded are healed first, and then models added at the rear while there is room."""
    wounds = regainable(battle, unit, member, wounds, beyond)
    cause = "awakened" if member.wounds + wounds > member.full_wounds else "raised"
    wounds = battle.heal(member, wounds, cause, beyond)
    refit(battle, unit)
    words = member.name, unit.side.name, counted(wounds, "wound")
    battle.emit("spell", "{} ({}) regains {}.", *words, unit=unit)
    return wounds


def _heal(battle: AlternatingBattle, use: BlockUse) -> None:
    unit = use.targets[0]
    wounds = battle.roller.total(roll("raised", magic_of(battle).wound_dice(use)))
    restore(battle, unit, use.member or unit.exposed, wounds)


def summon(battle: AlternatingBattle, use: BlockUse, wounds: int) -> AlternatingUnit | None:
    """A unit of the use's `detail`, as far towards a chosen enemy as the spell reaches."""
    home, reach = use.user, battle.magic.range_of(use)
    member = battle.prepared.new_member(use.detail, home.side, use.caster.unit_stats, 0.0)
    member.full_wounds = member.wounds = wounds
    unit = type(home)(side=home.side, members=[member], files=_SUMMONED_FILES)
    here, enemies = home.shape, battle.own(home.side.other)
    enemies.sort(key=lambda enemy: hypot(enemy.shape.x - here.x, enemy.shape.y - here.y))
    there = battle.choose(home.side, SUMMON_TOWARDS, enemies or [home], unit=home).shape
    dx, dy, apart = towards(here.x, here.y, there.x, there.y)
    out = min(reach, max(apart - there.radius - 2, apart / 2))
    block, _ = formation_at(unit, unit.files, (here.x + dx * out, here.y + dy * out), (dx, dy))
    place = room_for(
        battle, unit, block, 8, lambda p: hypot(p.x - here.x, p.y - here.y) <= reach, 2
    )
    if place is None:
        battle.emit("spell", "There is no room for the {}.", member.name, unit=home)
        return None
    member.wounds = 0
    battle.heal(battle.register(unit).members[0], wounds, "summoned")
    battle.place(unit, place)
    battle.emit("summon", "{} rise, {} strong.", unit, member.models, unit=unit)
    return unit


def _summon(battle: AlternatingBattle, use: BlockUse) -> None:
    wounds = battle.roller.total(roll("raised", magic_of(battle).wound_dice(use)))
    if wounds >= use.ability.fewest:
        summon(battle, use, wounds)
    else:
        battle.emit("spell", "Too few rise to make a unit.", unit=use.user)


class MagicalMove(AlternatingMove):
    """It is no march, and in it nobody reforms, joins or leaves."""

    def __init__(self, battle: AlternatingBattle, unit: AlternatingUnit, inches: float) -> None:
        usual = battle.move_limits(unit)
        super().__init__(battle, unit, usual._replace(move=inches, march=inches, shooting=inches))
        self.allowance = inches

    def options(self) -> Move:
        return super().options()._replace(formations=(), hosts=(), leavers=())

    def play(self) -> None:
        unit, start = self.unit, self.unit.shape
        super().play()
        if unit.shape is start:
            self.battle.emit("spell", "{} stays where it is.", unit, unit=unit)


def _move(battle: AlternatingBattle, use: BlockUse) -> None:
    if (unit := use.targets[0]).is_ready:
        inches = battle.roller.total(roll("spell move", dice_of(use.ability.inches)))
        MagicalMove(battle, unit, inches).play()
        battle.remove_casualties()


def lay(battle: AlternatingBattle, use: BlockUse, kind: Kind, shape: Shape) -> Piece:
    """Put down a piece of terrain, which is taken up when the spell leaves play."""
    piece = Piece(kind, shape, holder=use.side)
    battle.lay(piece)
    battle.magic.put_in_play(ActiveAbility(use, piece=piece))
    battle.emit("spell", "{} lies on the ground.", use.ability.name, unit=use.user)
    return piece


def _mark(battle: AlternatingBattle, use: BlockUse) -> None:
    assert use.place
    lay(battle, use, Kind(use.ability.name, "marker"), use.place)


def _hit_again(battle: AlternatingBattle, active: AnyActive) -> None:
    if active.unit:
        active.strength += 1
        hit(battle, active.use.at(active.unit))


# Conditions


def _is_new(_: AlternatingBattle, use: BlockUse) -> bool:
    on_it = use.targets[0].in_play
    return not any(
        each.ability.id == use.ability.id and each.member is use.member for each in on_it
    )


def _is_hurt(battle: AlternatingBattle, use: BlockUse) -> int:
    unit = use.targets[0]
    return regainable(battle, unit, use.member or unit.exposed, 1)


@dataclass(eq=False)
class BlockMagic(AbilitySystem[B]):
    targets: ClassVar[Mapping[str, Any]] = {
        **AbilitySystem.targets,
        "any unit": _any_unit,
        "all friends": _every_unit,
        "all enemies": _every_unit,
        "all units": _every_unit,
        "point": _points,
        "creatures": _creatures,
    }
    conditions: ClassVar[Handlers] = {
        "engaged": lambda _, use: use.targets[0].foes,
        "unengaged": lambda _, use: not use.targets[0].foes,
        "caster unengaged": lambda _, use: not use.user.foes,
        "fleeing": lambda _, use: use.targets[0].fleeing,
        "ready": lambda _, use: use.targets[0].is_ready,
        "new": _is_new,
        "hurt": _is_hurt,
    }
    effects: ClassVar[Handlers] = {
        "hit": hit,
        "burst": burst,
        "give": give,
        "heal": _heal,
        "summon": _summon,
        "move": _move,
        "mark": _mark,
    }
    recurrences: ClassVar[Mapping[str, Any]] = {"hit": _hit_again}
    """A spell that hits again must also "give" itself to its target, and so remain in play."""

    # What a game may say for itself. The computer players ask these too.

    def hits(self, use: BlockUse) -> Sequence[tuple[BlockMember | None, Tree]]:
        """The number of hits on each member of the target. Those on None are shared as shots."""
        return [(use.member, _hit_count(use.ability.hits))]

    def hit_phrases(self, use: BlockUse) -> tuple[str, ...]:
        return tuple(use.ability.hit_with)

    def wound_dice(self, use: BlockUse) -> Dice:
        """The wounds that a use heals or summons."""
        return dice_of(use.ability.wounds)

    def summons(self, spell: Any) -> Sequence[EffectiveProfile]:
        """The profiles of a spell's `creatures`."""
        return ()

    # In every game

    def reaches(self, use: AnyUse, unit: Any) -> bool:
        return unit.present and super().reaches(use, unit)

    def can_see(self, use: AnyUse, unit: Any) -> bool:
        battle = self.battle
        return battle.can_see(use.user, unit, all_round=battle.sees_all_round(use.user))

    def affects(self, use: AnyUse) -> bool:
        """An earlier part of the spell may have destroyed a target."""
        return use.target is None or use.target.present

    def end(self, active: AnyActive) -> None:
        if active.piece:
            self.battle.lift(active.piece)
        super().end(active)

    def changed(self, active: AnyActive) -> None:
        self.battle.refresh_profiles()

    def home_of(self, member: BlockMember) -> AlternatingUnit | None:
        """The unit that a living member of the table is now in."""
        return self.battle.home_of(member) if member.wounds else None

    def follow_targets(self) -> None:
        """A spell on one model goes with him from unit to unit. One on a lost target ends."""
        for active, was in [(active, active.unit) for active in self.in_play if active.unit]:
            home = self.home_of(active.member) if active.member else was
            if home is None or not home.present:
                self.end(active)
            elif home is not was:
                was.in_play.remove(active)
                active.unit = home
                home.in_play.append(active)
                self.changed(active)
