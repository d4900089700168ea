"""What a game's odds tell a player about regiments, in points."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot

from warwright.combat.morale import chance_of_reaching
from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.tabletop.ai.blocks.forecasts import Sketch, Terms, Toll, rounded
from warwright.tabletop.blocks.shooting import farthest, shooters
from warwright.tabletop.blocks.state import COMMAND, Battle
from warwright.tabletop.blocks.units import Host, Stance
from warwright.tabletop.engine.decisions import AnyBody
from warwright.tabletop.geometry.measure import rough_gap
from warwright.tabletop.geometry.shapes import Box, Point, Shape

_BROKEN = 0.8
"""The share of what is left of a unit that is taken to be lost when it breaks."""
_STRANDED = 0.04
"""The share of its value that a failed charge costs a unit."""
_FLIGHT = 0.35
"""The share of its value that a unit is taken to lose by fleeing, if it gets away."""
_LED, _DRIVEN = 0.02, 0.12
"""The share of its value that a unit gains near its general, and one that marches only there."""
_SHELTERED = 0.1
"""The share of a general's worth beyond his cost that each enemy able to charge him takes off."""
_BERTH = 1.5
"""The inches by which a player overrates an enemy's charge, to be safe from a good roll."""
_RESCUE = 0.25
"""The share of its value that a unit in a melee gains when a friend charges in."""
_FLANKED, _BLOCKED = 0.35, 0.18
"""The shares of its value that a block risks by showing an enemy its flank, and by standing behind
a friend. A block turns slowly, so either lasts well past the next turn."""
_LANE = 10


class Adviser:
    """`threshold` is the lead in victory points that wins, and `driven` the word of units that
    need their general."""

    def __init__(self, battle: Battle, threshold: float, driven: str) -> None:
        self.battle, self.threshold, self.driven = battle, max(1.0, threshold), driven
        self.forecaster = battle.camp.forecaster
        self.chances: dict[tuple[AnyBody, AnyBody], float] = {}
        """That each charge arrives, while a unit is choosing among them."""
        self.landings: dict[AnyBody, Shape] = {}
        """Where each of those charges would end, by its target."""
        self._known: dict[AnyBody, _Known] = {}
        self._leads: dict[tuple[Side, int], float] = {}

    def _of(self, host: AnyBody) -> _Known:
        """A unit is sized up afresh in each phase, and when it changes."""
        now = self.battle.phases, host.files, host.wounds
        known = self._known.get(host)
        if known is None or known.now != now:
            assert isinstance(host, Host)
            known = self._known[host] = _Known(self.battle, host, now)
        return known

    def speed(self, body: AnyBody) -> float:
        return self._of(body).speed + _BERTH * (body.side is not self.battle.active)

    def value(self, body: AnyBody) -> float:
        return self._of(body).value

    def reach(self, body: AnyBody) -> float:
        return self._of(body).reach

    def clash(self, charger: AnyBody, target: AnyBody, facing: Facing) -> tuple[float, float]:
        ours, theirs = self._of(charger), self._of(target)
        if charger.fleeing or not ours.value or not theirs.value:
            return 0.0, 0.0
        if target.fleeing:
            gain, loss = 0.6 * theirs.value, 0.0
        else:
            terms = self._terms(charger, target, facing if target.files else "front")
            paid, taken = self.forecaster.melee(ours.sketch, theirs.sketch, terms)
            gain, loss = self._toll(target, taken), self._toll(charger, paid)
        if target.foes:
            gain += _RESCUE * sum([self.value(foe) for foe in target.foes if foe is not charger])
        chance = self.chances.get((charger, target), 1.0) if self.chances else 1.0
        return gain * chance, loss * chance + (1 - chance) * _STRANDED * ours.value

    def _terms(self, charger: AnyBody, target: AnyBody, facing: Facing) -> Terms:
        return Terms(facing, min(2, self._friends(charger, target)))

    def _toll(self, body: AnyBody, toll: Toll) -> float:
        return self._of(body).toll(toll)

    def flight(self, host: Host, charger: Host, inches: float) -> float:
        """What a unit loses by fleeing from a charge of so many inches."""
        battle = self.battle
        run = battle.running(host, [charger]).mean
        caught = chance_of_reaching(battle.reach(charger).dice, inches + run)
        edge = min(host.shape.y, battle.scenario.depth - host.shape.y) < run + host.shape.radius
        return self.value(host) * (1 if edge else caught + _FLIGHT * (1 - caught))

    def pursuit(self, host: Host, quarry: Host, way: Point, others: int) -> float:
        """What a unit gains by pursuing and not holding, when so many others pursue already."""
        return self.value(quarry) - 0.1 * self.value(host)

    def _friends(self, charger: AnyBody, target: AnyBody) -> int:
        """Those that are fighting the target, or have declared a charge at it."""
        friends = sum([foe is not charger for foe in target.foes])
        if self.chances:
            friends += sum([host.declared is target for host in self.battle.bodies])
        return friends

    def volley(self, shooter: AnyBody, target: AnyBody, distance: float, moved: bool) -> float:
        ours = self._of(shooter)
        if distance > ours.reach or not ours.reach:
            return 0.0
        assert isinstance(shooter, Host)
        theirs, fire = self._of(target), self.forecaster.fire
        guns = shooters(self.forecaster.armoury, shooter, distance, ("Moved",) * moved)
        wounds = sum([models * fire(stance, gun, theirs.bare) for _, stance, gun, models in guns])
        return theirs.cost_of(wounds) * (0.5 if target.fleeing else 1.0)

    def prize(self, body: AnyBody, place: Shape) -> float:
        disorder = self._disorder(body, place) if isinstance(place, Box) else 0.0
        return self._command(body, place) - disorder

    def _disorder(self, body: AnyBody, place: Box) -> float:
        """What a block loses by leaving the line of battle."""
        value, loss = self.value(body), 0.0
        for other in self.battle.bodies:
            its = other.shape
            if other is body or other.fleeing:
                continue
            if its is place:
                # The place of a charge is its target's, and says nothing of the charger's facing.
                return 0.0
            if other.side is body.side:
                if _is_behind(place, its):
                    loss += _BLOCKED * value
                elif isinstance(its, Box) and not other.foes and _is_behind(its, place):
                    loss += _BLOCKED * self.value(other)
            elif not other.foes:
                right, ahead = place.local(its.x, its.y)
                if ahead < abs(right):
                    enemy = self._of(other)
                    turns = hypot(right, ahead) / max(1.0, enemy.speed)
                    loss += _FLANKED * min(value, enemy.value) * (1.3 - turns / 2) * (turns < 2)
        return loss

    def _command(self, body: AnyBody, place: Shape) -> float:
        """Troops gain from being near their general, and he from being near them and safe."""
        ours = self._of(body)
        if ours.general is None:
            return 0.0
        if ours.general is not body:
            return self._led(body, place, ours.general.shape)
        battle = self.battle
        friends = [friend for friend in battle.own(body.side) if friend is not body]
        gain = sum([self._led(friend, friend.shape, place) for friend in friends]) / 2
        enemies = [enemy for enemy in battle.own(body.side.other) if enemy.free]
        threats = sum([rough_gap(place, enemy.shape) < self.speed(enemy) for enemy in enemies])
        return gain - _SHELTERED * ours.premium * min(threats, 3) / (1 + bool(body.files))

    def _led(self, body: AnyBody, place: Shape, general: Shape) -> float:
        share = _DRIVEN if self.driven in body.members[0].form.words else _LED
        beyond = rough_gap(place, general) - COMMAND
        return share * self.value(body) * min(1.0, max(0.0, 0.5 - beyond / 4))

    def goals(self, body: AnyBody) -> Sequence[Point]:
        general = self._of(body).general
        if general is None or general is body or self.driven not in body.members[0].form.words:
            return ()
        stray = rough_gap(body.shape, general.shape) > COMMAND - 2
        return [(general.shape.x, general.shape.y)] * stray

    def best_files(self, body: AnyBody) -> int:
        return body.files

    def lead(self, side: Side) -> float:
        key = side, self.battle.phases
        if key not in self._leads:
            self._leads[key] = self._lead(side)
        return self._leads[key]

    def _lead(self, side: Side) -> float:
        points = self.battle.victory_points
        return (points(side) - points(side.other)) / self.threshold


class _Known:
    """One unit, as it stood when it was last sized up."""

    def __init__(self, battle: Battle, host: Host, now: tuple[int, int, int]) -> None:
        self.now = now
        self.parts = [(member.wounds, member.worth / member.each) for member in host.members]
        self.wounds = now[2]
        self.value = sum([wounds * worth for wounds, worth in self.parts])
        self.premium = sum([m.worth - m.cost for m in host.members if m.general and m.wounds])
        self.speed = battle.reach(host).dice.mean
        self.reach = farthest(battle.camp.forecaster.armoury, host)
        troops, *others = (wounds for wounds, _ in self.parts)
        self.sketch = Sketch(battle.stance(host), (rounded(troops), *others))
        self.bare = Stance(host.forms)
        leader = battle.general(host.side)
        self.general = leader[1] if leader and not leader[1].fleeing else None

    def cost_of(self, wounds: float) -> float:
        cost = 0.0
        for has, worth in self.parts:
            cost += min(has, wounds) * worth
            wounds = max(0.0, wounds - has)
        return cost

    def toll(self, toll: Toll) -> float:
        cost = self.cost_of(toll.share * self.wounds)
        # The thinner the troops, the nearer the blows come to their characters.
        return cost + (toll.breaks * _BROKEN + 0.3 * toll.share**2) * (self.value - cost)


def _is_behind(block: Box, other: Shape) -> bool:
    right, ahead = block.local(other.x, other.y)
    return 0 < ahead < _LANE and abs(right) < block.half_width + other.extent(block.uy, -block.ux)
