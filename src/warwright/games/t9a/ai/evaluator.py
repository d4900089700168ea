"""What a player of The Ninth Age must know besides the odds.

Charges are long, and ranks hold a front for many rounds. So a battle turns on who gets into whose
flank, and on the spoils of the unit that then falls.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot

from warwright.combat.morale import chance_of_reaching
from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.t9a.ai.charges import askew, is_hampered, opening, piled_in, strides, tripped
from warwright.games.t9a.battle.state import Battle
from warwright.tabletop.ai.blocks import evaluator
from warwright.tabletop.ai.blocks.forecasts import Terms, Toll
from warwright.tabletop.blocks.units import Host
from warwright.tabletop.engine.decisions import AnyBody
from warwright.tabletop.geometry.shapes import Box, Point, Shape, towards

_ROUNDS = (1.0, 1.0, 2.0)
_TOKEN = 0.07
"""What a token of Spoils of War is worth, as a share of the army's size."""
_RANKS = 3
"""The rank score that a block is taken to lose in a forest or water."""
_CROWDED = 0.25
"""What is left of a charge at a front where a friend is fighting already."""
_OPENING, _COUNTER = 0.1, 0.45
"""How far its own charge of next turn is counted on, on top of a player's guess, and an enemy's."""
_CAUGHT = (0.56, 0.16, 0.08)
"""What the first pursuer and each further one adds to the chance of a catch, on 2D6 each."""
_FLIGHT, _STRANDED = 0.6, 0.05
"""The shares of its value that a unit loses by getting away, and by failing a charge."""
_IN_REACH, _HAMPERED, _ASKEW = 0.12, 0.08, 0.5
"""Those that it loses by offering a charge, in a forest or water, and side on to the enemy."""
_PATIENCE, _DARING = 3, 0.3
"""The turn from which an army that is not ahead offers a fight, and what a unit gives for one."""
_NEAR = 20


class Adviser(evaluator.Adviser):
    battle: Battle

    def value(self, body: AnyBody) -> float:
        """Without a general's premium, as a player presses on hardest with what is worth most."""
        known = self._of(body)
        return known.value - known.premium

    def _lead(self, side: Side) -> float:
        return self.battle.battle_points(side) - 10

    # Melees

    def clash(self, charger: AnyBody, target: AnyBody, facing: Facing) -> tuple[float, float]:
        if (charger, target) in self.chances and not target.fleeing:
            assert isinstance(charger, Host)
            assert isinstance(target, Host)
            friends = [host for host in self.battle.bodies if host.declared is target]
            if friends or target.foes:
                return self._joining(charger, target, friends)
        won, lost = super().clash(charger, target, facing)
        crowded = facing == "front" and facing in target.foes.values()
        share = _CROWDED if crowded and target not in self.landings else 1.0
        return won * share, lost * share

    def _joining(self, host: Host, target: Host, friends: list[Host]) -> tuple[float, float]:
        """The difference that one more charger makes to a melee. A weak one may make it worse."""
        rounds, chance = self._terms(host, target, "front").rounds, self.chances[host, target]
        worths = [0.0, 0.0]
        for sign, chargers in ((chance, [*friends, host]), (-chance, friends)):
            for unit, toll in piled_in(self.battle, target, chargers, rounds).items():
                worths[unit.side is host.side] += sign * self._toll(unit, toll)
        return worths[0], worths[1]

    def _gain(self, charger: AnyBody, target: AnyBody, facing: Facing) -> float:
        """Of a charge that arrives, whatever is being declared now."""
        chances, self.chances = self.chances, {}
        won, lost = self.clash(charger, target, facing)
        self.chances = chances
        return won - lost

    def _terms(self, charger: AnyBody, target: AnyBody, facing: Facing) -> Terms:
        battle = self.battle
        left = 2 * (battle.scenario.turns - battle.turn) + 1 + (battle.active is battle.first)
        landing = self.landings.get(target, target.shape)
        edge = _RANKS * (is_hampered(battle, target.shape) - is_hampered(battle, landing))
        return super()._terms(charger, target, facing)._replace(rounds=_ROUNDS[:left], edge=edge)

    def _toll(self, body: AnyBody, toll: Toll) -> float:
        falls = min(1.0, 0.7 * toll.breaks + toll.share**3)
        return super()._toll(body, toll) + falls * self._spoils(body)

    def _spoils(self, body: AnyBody) -> float:
        """The tokens that it would drop, and the one that it would give the enemy."""
        assert isinstance(body, Host)
        tokens = body.trophies + ("standard" in body.members[0].form.words)
        return _TOKEN * self.battle.camp.size * tokens * bool(self.battle.scenario.own)

    def flight(self, host: Host, charger: Host, inches: float) -> float:
        """It can flee only once, so any other enemy that reaches it then destroys it too."""
        battle, here = self.battle, host.shape
        run = battle.running(host, [charger]).mean
        dx, dy, _ = towards(charger.shape.x, charger.shape.y, here.x, here.y)
        end = here.moved(dx * run, dy * run)
        escapes = battle.on_table(end.moved(2 * dx, 2 * dy)) and not battle.gives_up(host)
        safe = escapes * (1 - chance_of_reaching(battle.reach(charger).dice, inches + run - 1))
        for enemy in battle.own(charger.side):
            if enemy.free and (not enemy.done or enemy.declared is host) and enemy is not charger:
                safe *= 1 - opening(battle, enemy, enemy.shape, host, end)[0]
        stake = self._of(host).value + self._spoils(host)
        return stake * (1 - safe * (1 - _FLIGHT))

    def pursuit(self, host: Host, quarry: Host, way: Point, others: int) -> float:
        """A chase may catch little, and show its back to the rest of the enemy."""
        battle, here = self.battle, host.shape
        inches = battle.running(host).mean
        end = _faced(here.moved(way[0] * inches, way[1] * inches), way)
        caught = 0.0 if battle.gives_up(quarry) else _CAUGHT[min(others, 2)]
        gain = caught * (self._of(quarry).value + self._spoils(quarry)) - self._tripped(host, end)
        if battle.active is host.side:
            return gain - _COUNTER * (self._peril(host, end) - self._peril(host, here))
        return gain + self._openings(host, end) - self._openings(host, here)

    # Places

    def prize(self, body: AnyBody, place: Shape) -> float:
        assert isinstance(body, Host)
        for target, landing in self.landings.items():
            if target.shape is place:
                assert isinstance(target, Host)
                return self._charge(body, target, landing)
        here = body.shape
        if _backs_off(here, place, body.exposed.form.move / 2):
            # A player plans such a step with its march, and would be given only half of it.
            return -self.value(body)
        rushed = hypot(place.x - here.x, place.y - here.y) > body.exposed.form.move
        return self._ground(body, place) - rushed * self._tripped(body, place)

    def _ground(self, host: Host, place: Shape) -> float:
        battle = self.battle
        enemies = [enemy for enemy in battle.own(host.side.other) if not enemy.fleeing]
        # Two armies that each wait for the other would never meet, so patience runs out.
        waits = battle.turn < _PATIENCE or self.lead(host.side) > 0 or any(e.foes for e in enemies)
        open_ = any(e.free and opening(battle, e, e.shape, host, place)[0] > 0.3 for e in enemies)
        share = (_IN_REACH if waits else -_DARING) * (open_ and not self.reach(host))
        share += _HAMPERED * is_hampered(battle, place)
        share += _ASKEW * askew(place, [(enemy.shape, self.value(enemy)) for enemy in enemies])
        return super().prize(host, place) + self._openings(host, place) - share * self.value(host)

    def _tripped(self, host: Host, place: Shape) -> float:
        return self.value(host) * tripped(self.battle, host, place)

    def _charge(self, host: Host, target: Host, landing: Shape) -> float:
        """What a charge brings besides its melee: where it leaves the unit, arriving or not."""
        here, its, chance = host.shape, target.shape, self.chances[host, target]
        arrived = self._command(host, landing) + self._pinned(host, target)
        arrived -= _COUNTER * self._peril(host, landing, target) + self._tripped(host, landing)
        if chance == 1:
            return arrived
        dx, dy, _ = towards(here.x, here.y, its.x, its.y)
        short = _faced(here.moved(3 * dx, 3 * dy), (dx, dy))
        failed = self._ground(host, short) - _COUNTER * self._peril(host, short)
        return chance * arrived + (1 - chance) * (failed - _STRANDED * self.value(host))

    def _openings(self, host: Host, place: Shape) -> float:
        """Its best charge of next turn, at an enemy that is fighting or Shaken."""
        battle, best = self.battle, 0.0
        for enemy in battle.own(host.side.other) if battle.turn < battle.scenario.turns else ():
            if not enemy.free:
                chance, facing = opening(battle, host, place, enemy, enemy.shape)
                best = max(best, chance and chance * self._gain(host, enemy, facing))
        return _OPENING * best

    def _peril(self, host: Host, place: Shape, fighting: Host | None = None) -> float:
        """The worst charge at a unit there. One that is `fighting` has its front covered."""
        battle, worst = self.battle, 0.0
        for enemy in battle.own(host.side.other):
            if enemy.free and enemy is not fighting:
                chance, facing = opening(battle, enemy, enemy.shape, host, place)
                if chance:
                    chance *= 0.3 if any(h.declared is enemy for h in battle.bodies) else 1
                    gain = self._gain(enemy, host, facing)
                    if fighting and facing == "front":
                        gain = max(gain, 0) + _CROWDED * self.value(enemy)
                    worst = max(worst, chance * gain)
        return worst

    def _pinned(self, host: Host, enemy: Host) -> float:
        """What a charge saves a unit's friends, by keeping an enemy out of their flanks."""
        battle, worst = self.battle, 0.0
        if not enemy.free or any(h.declared is enemy for h in battle.bodies):
            return 0.0
        for friend in battle.own(host.side):
            if friend.foes:
                chance, facing = opening(battle, enemy, enemy.shape, friend, friend.shape)
                worst = max(worst, chance and chance * self._gain(enemy, friend, facing))
        return _COUNTER * worst

    def goals(self, body: AnyBody) -> Sequence[Point]:
        """The places with the best way into a melee."""
        assert isinstance(body, Host)
        battle, here, enemy = self.battle, body.shape, self.battle.nearest_enemy(body)
        # A stray closes on its general as it advances, and does not turn its flank to do so.
        its = (enemy or body).shape
        goals = [((x + its.x) / 2, (y + its.y) / 2) for x, y in super().goals(body)]
        held = (enemy.shape for enemy in battle.own(body.side.other) if enemy.foes)
        near = any(hypot(its.x - here.x, its.y - here.y) < _NEAR for its in held)
        if near and isinstance(here, Box):
            places = (p for p in strides(here, battle.gait(body).march) if battle.is_free(body, p))
            worths = [(self._openings(body, p), (p.x, p.y)) for p in places]
            goals += [goal for worth, goal in sorted(worths, reverse=True)[:2] if worth]
        return goals


def _faced(shape: Shape, way: Point) -> Shape:
    return shape.posed(shape.x, shape.y, *way) if isinstance(shape, Box) else shape


def _backs_off(here: Shape, place: Shape, most: float) -> bool:
    """Whether a block would step back, without turning, by more than so many inches."""
    if not isinstance(here, Box) or not isinstance(place, Box):
        return False
    _, ahead = here.local(place.x, place.y)
    return (here.ux, here.uy) == (place.ux, place.uy) and ahead < -most - 0.1
