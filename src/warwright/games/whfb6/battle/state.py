"""A Warhammer battle in progress: how units move, who leads them, and what they are worth."""

from __future__ import annotations

from abc import ABC
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf

from warwright.combat.state import Flag, Side
from warwright.core.rules.effects import Kit
from warwright.dice.notation import D6, Dice
from warwright.games.whfb6.battle.attacks import WarhammerAttacks
from warwright.games.whfb6.battle.combatants import STUPEFIED, has_masters
from warwright.games.whfb6.combat.combatant import LiveMember
from warwright.games.whfb6.combat.movement import (
    FLYING_MOVE,
    charge_bonus,
    flight_dice,
    pursuit_dice,
    random_move,
)
from warwright.games.whfb6.units.guns import is_machine
from warwright.tabletop.blocks.alternating.state import (
    COMMAND_RANGE,
    AlternatingBattle,
    in_command_range,
)
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, ChargeRange
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.units import BlockMember, EffectiveProfile, MoveLimits, other_widths
from warwright.tabletop.engine.deployment import roll_off
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Point, Shape
from warwright.tabletop.table.paths import Path
from warwright.tabletop.table.sight import sees
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import AnyUnit

BONUS_POINTS = 100
"""The victory points for a General, a standard or a table quarter."""
HOLDING_STRENGTH = 5

SQUABBLING = Flag("squabbling")
"""On a unit that does nothing this turn, and casts no spell, because of Animosity."""

_CRASHING = ("shots have strength 6",)
_SCOUTS_KEEP_OFF = 10
_SLOWING = {"open": 1.0, "difficult": 2.0, "very difficult": 4.0, "impassable": inf}


def strength(unit: AlternatingUnit) -> int:
    return sum([m.models * m.profile.regiment.unit_strength for m in unit.members])


def holds_ground(unit: AlternatingUnit) -> bool:
    """Whether it counts for a table quarter."""
    return not (unit.fleeing or unit.hazard or is_machine(unit.exposed.profile.regiment))


def is_flying(unit: AlternatingUnit) -> bool:
    """A flyer walks if it is in ranks, with a model that cannot fly, or stupefied."""
    first = unit.exposed
    if not (first.carried or "flies" in first.profile.words):
        return False
    if (unit.files and unit.models > 1) or STUPEFIED in unit.flags:
        return False
    return all(
        member.carried or member.profile.has("flies") for member in unit.standing or unit.members
    )


def _live(profiles: Iterable[EffectiveProfile]) -> list[LiveMember]:
    return [LiveMember(profile.regiment, profile.effects) for profile in profiles]


@lru_cache(CACHE_SIZE)
def _random_move(profile: EffectiveProfile) -> Dice | None:
    return random_move(*_live([profile]))


@lru_cache(CACHE_SIZE)
def _flight_dice(profiles: tuple[EffectiveProfile, ...]) -> Dice:
    return flight_dice(_live(profiles))


@lru_cache(CACHE_SIZE)
def _pursuit_dice(profiles: tuple[EffectiveProfile, ...], die: int) -> Dice:
    return pursuit_dice(_live(profiles), die)


@lru_cache(CACHE_SIZE)
def _usual_move(profiles: tuple[EffectiveProfile, ...]) -> tuple[float, bool]:
    """That of the slowest member, and whether a herd's masters are among them."""
    return min([profile.move for profile in profiles]), has_masters(profiles)


@lru_cache(CACHE_SIZE)
def _fixed(inches: int) -> Dice:
    """Dice keep their chances, so the same ones are used again."""
    return Dice(plus=inches)


def move_dice(unit: AlternatingUnit) -> Dice | None:
    """What it rolls each turn in place of a fixed Move, if anything."""
    dice = _random_move(unit.members[0].profile)
    return dice if dice and not is_flying(unit) else None


def _models_left(member: BlockMember) -> float:
    """A character, a monster or a chariot counts by its Wounds."""
    alone = member.full_wounds == member.wounds_each
    return member.wounds / member.wounds_each if member.character or alone else member.models


def _vow(unit: AlternatingUnit) -> int:
    return max([member.profile.effects.highest("vow") or 0 for member in unit.standing], default=0)


def _pivots(unit: AlternatingUnit) -> bool:
    return unit.members[0].profile.has("monster") or unit.members[0].profile.has("chariot")


class WarhammerBattle(AlternatingBattle, ABC):
    attack_cache: WarhammerAttacks
    hill_conditions = ("High ground",)
    redirects_only_to_revealed = True
    march_blocked: Sequence[BlockMember] = ()
    """Those who began this turn too near an enemy to march, even if they leave their unit."""

    # Scouts

    def is_scout(self, unit: AlternatingUnit) -> bool:
        return unit.all_have("scouts")

    def may_scout_at(self, unit: AlternatingUnit, shape: Shape) -> bool:
        """In cover, or where terrain alone keeps it from every enemy's sight."""
        enemies = self.own(unit.side.other)
        if any(within(shape, enemy.shape, _SCOUTS_KEEP_OFF) for enemy in enemies):
            return False
        covers = (piece for piece in self.pieces if piece.kind.cover and not piece.kind.obstacle)
        if any(piece.shape.distance(shape.x, shape.y) == 0 for piece in covers):
            return True
        return not any(sees(self, enemy, shape, lambda _: True) for enemy in enemies)

    # Moving

    def place(self, unit: AlternatingUnit, shape: Shape) -> None:
        super().place(unit, shape)
        unit.flying = is_flying(unit)

    def slowing(self, unit: AlternatingUnit, piece: Piece) -> float:
        cost, look = _SLOWING[piece.kind.going], piece.kind.look
        if cost == inf and not unit.crossing_terrain:
            return cost
        if not 1 < cost < inf or unit.has("loose") or self.passes_terrain(unit):
            return 1.0
        if unit.all_have("strides"):
            return 1.0
        if unit.all_have(look):
            if look == "rocks":
                self.notes.use("harsh-habitats")
            return 1.0
        self.notes.use("difficult-ground")
        return cost

    def passes_terrain(self, unit: AlternatingUnit) -> bool:
        return unit.all_have("ethereal")

    def _move_and_charge(self, unit: AlternatingUnit) -> tuple[float, float]:
        """Its Move and its charge: those of its slowest model, or of this turn's roll."""
        if is_flying(unit):
            return FLYING_MOVE, FLYING_MOVE
        move, is_herded = _usual_move(unit.profiles)
        if is_herded:
            self.notes.use("herd-speed")
        if unit.rolled_move is None:
            return move, 2 * move
        others = min([member.profile.move for member in unit.members[1:]], default=unit.rolled_move)
        return min(unit.rolled_move, others), min(unit.rolled_move, 2 * others)

    def move_limits(self, unit: AlternatingUnit) -> MoveLimits:
        move, double = self._move_and_charge(unit)
        march = double if double == move or self._may_march(unit) else move
        nimble, models = unit.has("nimble"), unit.models
        return MoveLimits(
            move=move,
            march=march,
            shooting=march if nimble else move,
            reformed=march if nimble else 0,
            widths=other_widths(unit.files, 1, models),
            nimble=nimble or (models == 1 and _pivots(unit)),
        )

    def wheels_freely(self, unit: AlternatingUnit) -> bool:
        return unit.models == 1 and _pivots(unit)

    def after_move(
        self, unit: AlternatingUnit, start: Sequence[Piece], path: Path, fast: bool
    ) -> None:
        super().after_move(unit, start, path, fast)
        if not fast and (start or path.crossed or unit.ground):
            self._crash(unit, (*start, *path.crossed, *unit.ground))
            self.remove_casualties()

    def after_fast_move(
        self,
        unit: AlternatingUnit,
        ground: Sequence[Piece],
        through: Sequence[AlternatingUnit] = (),
    ) -> None:
        self._crash(unit, ground)

    def _crash(self, unit: AlternatingUnit, ground: Sequence[Piece]) -> None:
        """Each chariot that drives over difficult ground takes hits."""
        chariots = unit.members[0]
        rough = any(
            piece.kind.going != "open" and self.slowing(unit, piece) > 1 for piece in ground
        )
        if rough and not unit.flying and chariots.profile.has("chariot"):
            self.notes.use("chariot-movement")
            hits = sum(self.roller.throw("hits", D6) for _ in range(chariots.models))
            lost = self.take_hits(unit, hits, _CRASHING, None, chariots)
            self.emit_loss("terrain", unit, lost, "to difficult ground")

    def nearest_edge(self, unit: AlternatingUnit) -> Point:
        table, x, y = self.scenario, unit.shape.x, unit.shape.y
        ways = {
            (0.0, -1.0): y,
            (0.0, 1.0): table.depth - y,
            (-1.0, 0.0): x,
            (1.0, 0.0): table.width - x,
        }
        return min(ways, key=ways.__getitem__)

    def _may_march(self, unit: AlternatingUnit) -> bool:
        if unit.members[0].profile.has("chariot"):
            self.notes.use("chariot-movement")
            return False
        if unit.any_has("plods"):
            self.notes.use("undead-double-pace")
            if not (unit.has("driven") and self._commanding_general(unit)):
                self.notes.use("undead-cannot-march")
                return False
        return (
            unit.members[0] not in self.march_blocked or unit.has("loose") or unit.has("relentless")
        )

    def charge_range(self, unit: AlternatingUnit) -> ChargeRange:
        move, charge = self._move_and_charge(unit)
        dice = move_dice(unit) if unit.rolled_move is None else None
        dice = dice or _fixed(int(charge))
        if "to charge" in unit.members[0].profile.words:
            members = unit.standing or unit.members
            dice += charge_bonus(_live(each.profile for each in members if not each.carried))
        return ChargeRange(dice, move)

    def flight_dice(self, unit: AlternatingUnit, chasers: Sequence[AlternatingUnit] = ()) -> Dice:
        return _flight_dice(unit.standing_profiles or unit.profiles)

    def pursuit_dice(self, unit: AlternatingUnit) -> Dice:
        # A spell that slows its flight makes the dice of its pursuit smaller too.
        die = self.flight_dice(unit).sides[0]
        return _pursuit_dice(unit.standing_profiles or unit.profiles, die)

    def must_pursue(self, unit: AlternatingUnit) -> bool:
        return super().must_pursue(unit) or unit.has("always pursues")

    def may_pursue(self, unit: AlternatingUnit) -> bool:
        return super().may_pursue(unit) and not unit.has("never pursues")

    def may_overrun(self, unit: AlternatingUnit) -> bool:
        return not (unit.has("never overruns") or unit.has("never pursues"))

    def may_join(self, character: AlternatingUnit, unit: AlternatingUnit) -> bool:
        if 0 < _vow(character) < _vow(unit):
            return False
        return not any(map(unit.has, ("unruly", "aloof", "swarm", "monster", "chariot")))

    def sees_all_round(self, unit: AlternatingUnit) -> bool:
        return unit.has("nimble")

    def sees_past(
        self, unit: AlternatingUnit, target: AlternatingUnit, between: Sequence[AnyUnit]
    ) -> bool:
        """Large targets see and are seen over all but other large targets."""
        screens = [other for other in self.units if other in between and not other.hazard]
        if not screens or super().sees_past(unit, target, between):
            return True
        tall = unit.any_has("large") or target.any_has("large")
        return tall and not any(other.any_has("large") for other in screens)

    def cover(self, unit: AlternatingUnit, shooter: AlternatingUnit) -> int:
        return max(super().cover(unit, shooter), unit.is_in("water") and unit.has("water"))

    def tie_winner(self, units: Sequence[AlternatingUnit]) -> Side:
        winner = next((unit.side for unit in units if unit.won_last_round), None)
        return winner or roll_off(self, "dice-off")

    def change_kit(self, member: BlockMember, kit: Kit) -> None:
        """Give a member other rules for the rest of the battle."""
        regiment = member.profile.own.regiment._replace(kit=kit)
        self.change_profile(member, self.attack_cache.profile(regiment))

    # Leaders

    def _commanding_general(self, unit: AlternatingUnit) -> BlockMember | None:
        """The General, if he is near enough to lead a unit."""
        found = self.general(unit.side)
        if found is None:
            return None
        general, home = found
        inches = general.profile.effects.highest("command range") or COMMAND_RANGE
        return general if in_command_range(home, unit, inches) else None

    def conditions(self, unit: AlternatingUnit) -> tuple[str, ...]:
        conditions = []
        if general := self._commanding_general(unit):
            conditions.append(self.attack_cache.near_general(general.profile))
        if inches := unit.has("serf") and unit.exposed.profile.effects.highest("serf"):
            near = (u for u in self.own(unit.side) if within(u.shape, unit.shape, inches))
            knights = (m for u in near if not u.fleeing for m in u.standing if m.profile.has("vow"))
            if lent := max([knight.profile.regiment.stats.ld for knight in knights], default=0):
                conditions.append(f"general's leadership {lent}")
        bearer = self.unit_with(unit.side, "army standard")
        if bearer and in_command_range(bearer, unit):
            conditions.append("Near Battle Standard")
        if unit.foes and unit.is_in("hill") and not all(foe.is_in("hill") for foe in unit.foes):
            conditions += self.hill_conditions
        return tuple(conditions)

    def passes_leadership(self, unit: AlternatingUnit, what: str, modifier: int = 0) -> bool:
        """Whether it passes a Leadership test."""
        test = self.attack_cache.test(self.snapshot(unit), modifier, what)
        return self.passes_test(unit, what, *test)

    # Winning

    def quarter(self, shape: Shape) -> tuple[bool, bool]:
        return 2 * shape.x > self.scenario.width, 2 * shape.y > self.scenario.depth

    def scored_with(self, member: BlockMember) -> object:
        """The same for all whose losses are counted together. A rider and his mount are not."""
        return id(member.unit_stats), member.profile.is_mount

    def victory_points(self, side: Side) -> float:
        entries: dict[object, list[tuple[BlockMember, AlternatingUnit | None]]] = {}
        points = 0.0
        for member, home in self.members_and_units(side.other):
            entries.setdefault(self.scored_with(member), []).append((member, home))
            if member.general and (home is None or home.fleeing):
                points += BONUS_POINTS
        for parts in entries.values():
            if all(home and not home.fleeing and m.wounds == m.full_wounds for m, home in parts):
                continue
            left = sum([_models_left(member) for member, home in parts if home])
            cost = sum([m.full_cost for m, _ in parts])
            full = sum([m.full_wounds / m.wounds_each for m, _ in parts])
            if all(home is None or home.fleeing for _, home in parts):
                points += cost
            elif 2 * left < full:
                points += -(-round(cost, 4) // 2)
        held, contested, trophies = set(), set(), 0
        for unit in self.own(side):
            trophies += unit.trophies
            if holds_ground(unit) and strength(unit) >= HOLDING_STRENGTH:
                held.add(self.quarter(unit.shape))
        for unit in filter(holds_ground, self.own(side.other)):
            contested.add(self.quarter(unit.shape))
        return points + BONUS_POINTS * (len(held - contested) + trophies)
