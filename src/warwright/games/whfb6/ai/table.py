"""What the computer makes of Fanatics, detachments and the characters' choice of unit."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil, hypot, inf, pi

from warwright.combat.morale import chance_of_reaching
from warwright.combat.situation import Facing
from warwright.dice.exact import distribution
from warwright.dice.notation import D6, TWO_D6
from warwright.games.whfb6.ai.charges import ChargeEvaluator
from warwright.games.whfb6.battle.detachments import SUPPORT, SUPPORT_RANGE, SUPPORTING_FIRE
from warwright.games.whfb6.battle.fanatics import (
    CHARGE_THROUGH,
    RELEASE,
    RELEASE_RANGE,
    SPLAT,
    hidden_fanatics,
    kills_fanatics,
)
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.ai.figures import Outline, Script, with_costs
from warwright.tabletop.blocks.alternating.charging import NEXT_TO_DECLARE
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.orders import NEXT_TO_MOVE
from warwright.tabletop.blocks.units import BlockMember, EffectiveProfile
from warwright.tabletop.engine.decisions import (
    Choice,
    Decision,
    Deploy,
    Move,
    Option,
    PossibleCharge,
)
from warwright.tabletop.engine.deployment import NEXT_TO_DEPLOY
from warwright.tabletop.engine.orders import Advance, Hold, Order
from warwright.tabletop.geometry.measure import in_the_way, rough_gap, span, within
from warwright.tabletop.geometry.shapes import Box, Point, Shape, circle
from warwright.tabletop.table.sight import crosses
from warwright.tabletop.table.units import AnyUnit

_FANATIC = 30.0
"""What killing a loose Fanatic is worth, though it gives no victory points."""
_WASTED = 5.0
"""What it costs to send one of our own into terrain."""
_PUT_OFF = 0.85
"""The share of the harm of hidden Fanatics that keeping away avoids. Someone must draw them out."""
_CRASH = 0.6
"""The share of its value that a chariot loses in rough ground."""
_IN_THE_ROUGH = 0.6
"""The share of its charge that is left to a unit that starts in difficult ground."""
_BESIDE = 1.0
_FAR_AHEAD = 24
_ROUGH = ("forest", "rocks", "water", "wall")
_WHIRL = max(TWO_D6.chances)


class TableEvaluator(ChargeEvaluator):
    def consider(self, decision: Decision, choose: Callable[[Choice], int]) -> Decision:
        if isinstance(decision, Move):
            self.shun_for(decision.unit)
        return super().consider(decision, choose)

    def shun_for(self, unit: AnyUnit) -> None:
        """Before a unit's routes are found. A chariot keeps out of all rough ground."""
        self.shunned = _ROUGH if _is_chariot(unit) else type(self).shunned

    def _crash(self, unit: AlternatingUnit, target: AnyUnit) -> float:
        """What a chariot loses to the ground on its way to a target."""
        way = unit.shape.middle, target.shape.middle
        rough = (each for each in self.battle.pieces if self.battle.slowing(unit, each) > 1)
        return _CRASH * self.value(unit) * any(crosses(*way, each.shape) for each in rough)

    def outline(self, unit: AlternatingUnit) -> Outline:
        """A unit in difficult ground must clear it before it charges at its full pace."""
        outline = super().outline(unit)
        if unit.flying or not any(self.battle.slowing(unit, piece) > 1 for piece in unit.ground):
            return outline
        return outline._replace(charge=_IN_THE_ROUGH * outline.charge)

    # Fanatics

    def worth(self, member: BlockMember) -> float:
        loose = self.battle.has_fanatics and not member.cost
        if loose and any(unit.hazard and member in unit.members for unit in self.battle.units):
            return _FANATIC
        return super().worth(member)

    def value(self, unit: AnyUnit) -> float:
        """A Fanatic is worth a shot, and never a move towards it."""
        return 0.0 if _is_hazard(unit) else super().value(unit)

    def splat(self, unit: AnyUnit) -> float:
        """What one Fanatic's hits cost a unit."""
        profile: EffectiveProfile = unit.exposed.profile
        wound = distribution(self.forecaster.attack_cache.automatic_hit(SPLAT, profile)).mean
        return self.appraise(unit).cost_of(D6.mean * wound)

    def clash(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> tuple[float, float]:
        if not self.battle.has_fanatics:
            return super().clash(charger, target, facing)
        if _is_hazard(charger) or _is_hazard(target):
            return 0.0, 0.0
        won, lost = super().clash(charger, target, facing)
        assert isinstance(target, AlternatingUnit)
        fanatics = hidden_fanatics(target)
        return won, lost + (fanatics * self.splat(charger) if fanatics else 0.0)

    def foresee(self, unit: AlternatingUnit, charge: PossibleCharge) -> tuple[float, float]:
        won, lost = super().foresee(unit, charge)
        target = charge.order.target
        assert isinstance(target, AlternatingUnit)
        if _is_chariot(unit) and not unit.flying:
            lost += self._crash(unit, target)
        fanatics = hidden_fanatics(target) if self.battle.has_fanatics else 0
        return won, lost + (_PUT_OFF * fanatics * self.splat(unit) if fanatics else 0.0)

    def _danger(self, unit: AnyUnit, place: Shape) -> float:
        """The harm that it may expect there from Fanatics, hidden or loose."""
        hits = 0.0
        for other in self.battle.units:
            its = other.shape
            if other.hazard and (away := rough_gap(place, its)) < _WHIRL:
                share = (
                    place.radius / pi / max(place.radius, hypot(its.x - place.x, its.y - place.y))
                )
                hits += share * chance_of_reaching(TWO_D6, away)
            elif other.side is not unit.side and rough_gap(place, its) < RELEASE_RANGE:
                hits += (
                    _PUT_OFF * hidden_fanatics(other) * chance_of_reaching(TWO_D6, RELEASE_RANGE)
                )
        return hits * self.splat(unit) if hits else 0.0

    # Detachments

    def _posts(self, unit: AnyUnit) -> list[Point]:
        """A detachment's places on either side of its parent, the nearer first."""
        assert isinstance(unit, AlternatingUnit)
        parent = self.battle.parent_of(unit)
        if parent is None or parent.fleeing or not isinstance(its := parent.shape, Box):
            return []
        out = its.half_width + _BESIDE + _width(unit) / 2
        posts = [its.point(side * out, its.half_depth - 1.5) for side in (1, -1)]
        others = [other.shape for other in self.battle.own(unit.side) if other is not unit]
        return sorted(
            posts,
            key=lambda post: (
                any(other.distance(*post) < _BESIDE for other in others),
                hypot(post[0] - unit.shape.x, post[1] - unit.shape.y),
            ),
        )

    def best_place(self, deploy: Deploy) -> Point | None:
        """A detachment goes beside its parent, which leaves room for it on either side."""
        battle, unit = self.battle, deploy.unit
        wings = [
            each for each in deploy.waiting if battle.parents.get(each.members[0]) in unit.members
        ]
        if not wings:
            return next(iter(self._posts(unit)), None) or super().best_place(deploy)
        half = _width(unit) / 2 + max(map(_width, wings)) + 2 * _BESIDE
        taken = [friend.shape for friend in battle.own(unit.side)]
        width = battle.scenario.width
        free = [
            x
            for x in range(ceil(half), int(width - half))
            if all(abs(its.x - x) > half + its.extent(1, 0) for its in taken)
        ]
        x = min(free, key=lambda x: abs(x - width / 2), default=None)
        return super().best_place(deploy) if x is None else (x, battle.scenario.depth / 2)

    def best_order(self, move: Move) -> Order | None:
        """A detachment that is there to fight keeps its post until its parent is engaged."""
        unit = move.unit
        assert isinstance(unit, AlternatingUnit)
        parent, posts = self.battle.parent_of(unit), self._posts(unit)
        if not (parent and posts and parent.is_ready) or self.reach(unit):
            return super().best_order(move)
        if move.declaring:
            # A supporting charge comes later, and may find the flank.
            near = within(unit.shape, parent.shape, SUPPORT_RANGE)
            return Hold() if near and parent.declared else super().best_order(move)
        its = parent.shape
        assert isinstance(its, Box)
        if unit.shape.distance(*posts[0]) == 0 and not parent.moved:
            return Hold()
        return Advance(posts[0], its.point(its.local(*posts[0])[0], _FAR_AHEAD))

    def adjust_scripts(self, unit: AlternatingUnit, scripts: list[Script]) -> list[Script]:
        scripts = super().adjust_scripts(unit, scripts)
        if _is_chariot(unit):
            crash = _CRASH * self.value(unit)
            scripts = [each._replace(worth=each.worth - crash * each.is_rough) for each in scripts]
        return with_costs(unit, scripts, self._danger) if self.battle.has_fanatics else scripts


def _is_chariot(unit: AnyUnit) -> bool:
    return "chariot" in unit.members[0].profile.words


def _width(unit: AnyUnit) -> float:
    """Skirmishers stand about three wide."""
    return float((unit.files or 3) * unit.members[0].base[0])


def _is_hazard(unit: AnyUnit) -> bool:
    return isinstance(unit, AlternatingUnit) and unit.hazard


def _headings(evaluator: TableEvaluator, options: Sequence[Option], unit: AnyUnit) -> list[float]:
    """The harm done along each line, less the harm to friends and to the Fanatic."""
    battle, worths = evaluator.battle, []
    for _, (x, y), way in (option.subject for option in options):
        base = circle(x, y, 0.4)

        def away(shape: Shape, base: Shape = base, way: Point = way) -> float:
            return span(base, *way, shape)[0] if in_the_way(base, *way, _WHIRL, shape) else inf

        ground = (away(piece.shape) for piece in battle.pieces if kills_fanatics(piece))
        stop = min([_WHIRL, *(inches for inches in ground if inches > 0)])
        worth = -_WASTED * chance_of_reaching(TWO_D6, stop) if stop < _WHIRL else 0.0
        for other in battle.units:
            if other is not unit and 0 < (inches := away(other.shape)) <= stop:
                harm = evaluator.splat(other) * chance_of_reaching(TWO_D6, inches)
                worth += -harm if other.side is unit.side else harm
        worths.append(worth)
    return worths


def _charge_through(
    evaluator: TableEvaluator, _: object, unit: AnyUnit, target: AnyUnit, fanatics: int
) -> list[float]:
    """A unit that halts is likely to be hit by some of them all the same."""
    won, lost = evaluator.clash(unit, target, "front")
    return [won - lost - 0.7 * fanatics * evaluator.splat(unit), 0.0]


def _support(
    evaluator: TableEvaluator, _: object, unit: AnyUnit, target: AnyUnit, facing: Facing
) -> list[float]:
    won, lost = evaluator.clash(unit, target, facing)
    return [won - lost, 0.0]


def _next_to_deploy(evaluator: TableEvaluator, options: Sequence[Option]) -> list[float]:
    """Detachments go down straight after their parent, while there is room beside it."""
    return [float(bool(evaluator.battle.parent_of(option.subject[0]))) for option in options]


def next_to_declare(
    evaluator: TableEvaluator, options: Sequence[Option], side: object
) -> list[float]:
    """The cheap go first, for the dear to join. The swiftest wait, to run down whoever flees."""
    units, parents = [option.subject for option in options], evaluator.battle.parents
    return [
        -100 * (unit.members[0] in parents) - known.speed - known.value / 1000
        for unit in units
        for known in [evaluator.appraise(unit)]
    ]


def _next_to_move(evaluator: TableEvaluator, options: Sequence[Option]) -> list[float]:
    """Detachments wait to see where their parent goes."""
    return [-float(option.subject.members[0] in evaluator.battle.parents) for option in options]


TABLE_VALUATIONS: Valuations = {
    NEXT_TO_DEPLOY: _next_to_deploy,
    NEXT_TO_DECLARE: _next_to_move,
    NEXT_TO_MOVE: _next_to_move,
    RELEASE: _headings,
    CHARGE_THROUGH: _charge_through,
    SUPPORT: _support,
    SUPPORTING_FIRE: lambda *_, **__: [1.0, 0.0],
}
