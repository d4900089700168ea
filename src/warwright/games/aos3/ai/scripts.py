"""What a unit might do this turn: walk, run, move up and charge, or retreat."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from math import hypot, inf, sqrt
from typing import Any, NamedTuple

from warwright.games.aos3.ai.abilities import point_value
from warwright.games.aos3.ai.estimates import BULK, Estimates, full_move, is_small
from warwright.games.aos3.ai.goals import RUN, GoalFinder
from warwright.games.aos3.ai.places import retreats
from warwright.games.aos3.ai.tallies import ROLLED
from warwright.games.aos3.battle.phases.movement import may_charge
from warwright.games.aos3.battle.units import SigmarUnit, use_of
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.tabletop.ai.figures import Goal, Script
from warwright.tabletop.ai.planning.plan import ArmyPlan
from warwright.tabletop.ai.planning.position import Position
from warwright.tabletop.ai.planning.roles import Role, Task
from warwright.tabletop.ai.planning.scripts import ScriptWriter
from warwright.tabletop.engine.decisions import PossibleCharge
from warwright.tabletop.engine.orders import Advance, Charge
from warwright.tabletop.geometry.measure import gap, within
from warwright.tabletop.geometry.shapes import Bases, Point, Shape, towards
from warwright.tabletop.skirmish.moves import walk_towards

_STEP = 0.5
"""A shorter move than this is not worth making."""
_SURE_RUN = 6
_ENOUGH = 0.9
"""The share of its worth that a move keeps if it falls short, and yet does what it was for."""
_TARGETS, _SOME_CHANCE = 3, 0.15
"""It thinks of moving up to charge so many enemies, if it has this chance of reaching them."""
_UNLEASH, _ANSWER = 10, 0.7
"""The range of the volley that answers a charge, and what is left of it."""
_DRAWN_IN = 0.5
"""The share of its charge that another enemy does to a charger who ends within its reach."""
_FAR_CHARGE = 9.5
"""The gap that an enemy's charge seldom crosses."""


class Pace(NamedTuple):
    name: str
    inches: float
    runs: bool = False
    command: str = ""
    """The moment of the command that it needs, if any."""
    cost: float = 0.0
    is_rolled: bool = False


class SigmarScripts(ScriptWriter):
    """The rules ask about commands and a run before the move, so each script has its `Pace`."""

    unit: SigmarUnit

    def __init__(self, position: Position, row: int, task: Task, pace: float) -> None:
        super().__init__(position, row, task, pace)
        evaluator: Any = position.evaluator
        self.finder: GoalFinder = evaluator.finder
        self.estimates: Estimates = evaluator
        self.battle, self.move = self.finder.battle, full_move(self.unit.profile)
        self.walk = Pace("walk", self.move)
        self.paces = {self.hold.name: self.walk}
        self._enemies: Any = position.theirs.units
        self._sizes: list[float] = (position.theirs.size + self.size).tolist()
        self._ranked: list[tuple[float, Script]] = []
        self._goals: list[Point] = []
        self._shares: dict[str, float] = {}
        self._ends: dict[str, Bases] = {}
        self.runners = runners_with(self.unit, self.estimates)

    def write(self, goals: Sequence[Goal], charges: Sequence[PossibleCharge]) -> list[Script]:
        unit, runners = self.unit, self.runners
        if self.battle.phase != "movement":
            self._charges_after([Pace("", 0.0)])
        elif unit.foes:
            self._retreats()
        elif not runners:
            paces = self._paces()
            self._moves(paces)
            runs_on = unit.profile.rules.unrecorded.has("run and charge")
            self._charges_after([each for each in paces if runs_on or not each.runs])
        elif unit is runners[0]:
            self._leads(runners)
        return self.scripts

    def _leads(self, runners: list[SigmarUnit]) -> None:
        """The others are to follow it straight ahead, and must keep up whatever they roll.

        If they have yet to gather, it waits for them.
        """
        if not all(within(a.shape, b.shape, IN_COMBAT) for a, b in combinations(runners, 2)):
            return
        inches = min(full_move(each.profile) for each in runners) + 1
        here, ahead = self.here, self.battle.forwards(self.unit.side)
        for name, step in (("ahead", inches), ("a little way", inches / 2)):
            self._towards(name, (here.x, here.y + ahead * step), [Pace("run", step, runs=True)])

    def _paces(self) -> list[Pace]:
        """The slowest first."""
        battle, unit, paces = self.battle, self.unit, [self.walk]
        state, effects = battle.side_states[unit.side], unit.profile.rules.unrecorded
        run = self.move + effects.total("run")
        if not effects.has("no run"):
            paces.append(Pace("run", run + RUN, runs=True, is_rolled=True))
        for moment in ("move", "run"):
            for ability in state.army.abilities_at.get(moment, ()) if state.points else ():
                if not unit.prepared.may_use(ability) or effects.has("no run"):
                    continue
                if not any(battle.abilities.legal_uses(use_of(ability, unit))):
                    continue
                cost = point_value(self.estimates, unit.side) + 1
                more = full_move(battle.profiles.also(unit.profile, ability.lasting)) - self.move
                if more > 0:
                    paces.insert(1, Pace("hurry", self.move + more, False, moment, cost))
                    paces.append(Pace("hurry and run", run + RUN + more, True, moment, cost, True))
                elif "sure run" in ability.lasting.words:
                    paces.append(Pace("sprint", run + _SURE_RUN, True, moment, cost))
        return paces

    # Moves

    def _moves(self, paces: list[Pace]) -> None:
        unit, here, prey, away = self.unit, self.here, self.prey, self.gaps[self.task.prey]
        free = [pace for pace in paces if not pace.command]
        for name, goal in self.finder.destinations(unit, paces[-1].inches + 1).items():
            self._goals.append(goal)
            # A command is spent only to get there in this turn.
            is_near = hypot(goal[0] - here.x, goal[1] - here.y) < paces[-1].inches + 8
            self._towards(name, goal, paces if is_near else free)
        tactic, ahead = self.battle.side_states[unit.side].tactic, self.battle.forwards(unit.side)
        if tactic and tactic.terms["aim"] == "invade":
            y = self.battle.scenario.depth / 2 + ahead * (here.extent(0, -ahead) + 1)
            if 0 < (y - here.y) * ahead < paces[-1].inches + 1:
                self._towards("into enemy territory", (here.x, y), paces)
        reach = max(self.outline.reach, self.outline.spell_reach)
        if self.task.role is Role.SHOOTER:
            self._towards("into range", (prey.x, prey.y), free, away - reach + self.size + 1)
            if self.outline.reach and not self.battle.sees(unit, self._enemies[self.task.prey]):
                for name, side in (("left", 1), ("right", -1)):
                    aside = here.x - side * 9 * self.facing[1], here.y + side * 9 * self.facing[0]
                    self._towards(f"to look {name}", aside, paces[:1])
        self._towards("at its prey", (prey.x, prey.y), free)
        self._keep_away(paces[0])

    def _keep_away(self, pace: Pace) -> None:
        """From the enemy that it has most to fear from, and towards its prey if there is room."""
        threats = self.position.threats[0, self.row].tolist()
        rooms = [
            (away - enemy.mean_move - _FAR_CHARGE, number)
            for number, (enemy, away) in enumerate(zip(self._enemies, self.gaps, strict=True))
            if threats[number] > 0.1 * self.outline.value and not enemy.foes
        ]
        room, number = min(rooms, default=(inf, 0))
        here, its = self.here, self._enemies[number].shape
        if 1 < room < pace.inches - 1:
            self._towards("out of reach", (self.prey.x, self.prey.y), [pace], room)
        elif -pace.inches - 3 < room < 0:
            dx, dy, _ = towards(its.x, its.y, here.x, here.y)
            self._towards("back", (here.x + 20 * dx, here.y + 20 * dy), [pace], 1 - room)

    def _towards(self, name: str, goal: Point, paces: list[Pace], most: float = inf) -> None:
        """At each pace that takes it farther than the one before."""
        here, table, size = self.here, self.battle.scenario, self.size
        dx, dy, length, is_detour = self.router.way(here.x, here.y, goal)
        most, taken = min(most, length), 0.0
        to = round(here.x + dx * most, 3), round(here.y + dy * most, 3)
        most = min(most, self._room(dx, dy, paces[-1].inches))
        for pace in paces:
            inches = min(most, pace.inches)
            # A run that is free is still worth having beside a command that goes as far.
            if inches < taken + (1.5 if pace.command else _STEP):
                continue
            taken = inches if pace.runs or not pace.command else taken
            x = min(max(here.x + dx * inches, size), table.width - size)
            y = min(max(here.y + dy * inches, size), table.depth - size)
            credit = self._credit(goal, (x, y), inches) if is_detour and goal in self._goals else 0
            self._add(f"{pace.name} {name}", Advance(to), (x, y), pace, worth=credit)

    def _credit(self, goal: Point, end: Point, inches: float) -> float:
        """A detour comes no nearer yet, so it has part of what a straight move would gain."""
        here, prize = self.here, partial(self.finder.prize, self.unit)
        dx, dy, away = towards(here.x, here.y, *goal)
        step = min(inches, away - self.finder.inches - 1)
        return (
            max(0.0, prize(here.x + dx * step, here.y + dy * step) - prize(*end)) / 2 * (step > 0)
        )

    def _room(self, dx: float, dy: float, inches: float) -> float:
        """How far it can go one way before it is too near an enemy."""
        here = self.here
        for enemy, size, away in zip(self._enemies, self._sizes, self.gaps, strict=True):
            if away < inches + IN_COMBAT:
                x, y, clear = enemy.shape.x - here.x, enemy.shape.y - here.y, size + IN_COMBAT
                ahead, aside = x * dx + y * dy, abs(x * dy - y * dx)
                if ahead > 0 and aside < clear:
                    half = sqrt(clear**2 - aside**2)
                    if not (self.unit.flying and ahead + half < inches):
                        inches = min(inches, max(0.0, ahead - half))
        return inches

    def _add(self, name: str, order: Advance | Charge, end: Point, pace: Pace, **more: Any) -> None:
        keeps_shots = not pace.runs or self.unit.profile.rules.unrecorded.has("run and shoot")
        # The model takes a move of more than its Move to cost a unit its volley.
        inches = min(_STEP, pace.inches) if keeps_shots else self.move + 1
        inches = ROLLED if pace.is_rolled and not keeps_shots else inches
        # A run must gain something, as it gives up any charge that may yet offer.
        more["worth"] = more.get("worth", 0.0) - pace.cost - pace.runs
        progress = self._progress(*end, *self.facing)
        self.scripts.append(Script(name, order, *end, *self.facing, inches, progress, **more))
        self.paces[name] = pace

    # Charges and retreats

    def _charges_after(self, paces: list[Pace]) -> None:
        unit, here = self.unit, self.here
        if not (self.estimates.charges(unit) and may_charge(unit)):
            return
        least = _SOME_CHANCE if paces[0].inches else 0.01
        gains, chance_of = self.position.gains[0, self.row].tolist(), self.estimates.charge_chance
        hopes = [
            (chance * (gains[number] + self.outline.value / 2), number)
            for number, away in enumerate(self.gaps)
            if (chance := chance_of(unit.profile, away - paces[-1].inches - 1)) >= least
        ]
        for _, number in sorted(hopes, reverse=True)[: _TARGETS + (not paces[0].inches)]:
            enemy, best = self._enemies[number], 0.0
            away, worth = gap(here, enemy.shape), None
            dx, dy, _ = towards(here.x, here.y, enemy.shape.x, enemy.shape.y)
            detour = self._detour(here, enemy, moved=not paces[0].inches)
            for pace in paces:
                step = min(pace.inches, max(0.0, away - IN_COMBAT))
                chance = chance_of(unit.profile, max(away - pace.inches + detour, IN_COMBAT))
                if chance < max(least, best + 0.1 * bool(best)):
                    continue
                best = chance
                worth = self._besides_the_melee(number, dx, dy) if worth is None else worth
                name, end = (
                    f"{pace.name} charge {enemy.id}",
                    (here.x + dx * step, here.y + dy * step),
                )
                facts = {"chance": chance, "target": enemy, "worth": chance * worth}
                self._add(name.strip(), Charge(enemy), end, pace, **facts)

    def _besides_the_melee(self, number: int, dx: float, dy: float) -> float:
        """Its own volley on the way, the volley that answers, and the enemies that it draws in."""
        position, estimates, target = self.position, self.estimates, self._enemies[number]
        x, y = target.shape.x - dx * self._sizes[number], target.shape.y - dy * self._sizes[number]
        state = self.battle.side_states[target.side]
        has_command = state.points and "charged" in state.army.abilities_at
        fire = blows = 0.0
        for column, other in enumerate(self._enemies):
            away = hypot(other.shape.x - x, other.shape.y - y) - self._sizes[column]
            if away < IN_COMBAT and other is not target:
                theirs = position.theirs.outlines[column].summary
                won = estimates.matchup(theirs, self.outline.summary).won
                blows += _DRAWN_IN * won * self.outline.value / (1 + len(other.foes))
            if away < _UNLEASH and other.prepared.shoots and not other.foes:
                is_free = away < IN_COMBAT and "unleashing" in other.profile.rules.words
                if has_command or is_free:
                    fire = max(fire, _ANSWER * position.incoming[0, self.row, column])
        # Those who are shot down strike no blows.
        fire *= 1 + position.attacks.won[0, self.row, number] * position.stakes[number] / (
            2 * self.outline.value
        )
        own = position.attacks.shots[0, self.row, number] * (self.battle.phase == "movement")
        return float(own - fire - blows)

    def _detour(self, start: Shape, target: SigmarUnit, *, moved: bool) -> float:
        """The inches that a charge loses in getting round buildings, and units that stay put."""
        battle, unit, inches = self.battle, self.unit, 0.0
        if unit.flying:
            return 0.0
        dx, dy, length = towards(start.x, start.y, target.shape.x, target.shape.y)
        others = (u for u in battle.units if u is not unit and u is not target)
        bars = [u.shape for u in others if moved or u.foes or u.side is not unit.side]
        bars += [piece.shape for piece in battle.pieces if piece.kind.going == "impassable"]
        for its in bars:
            x, y = its.x - start.x, its.y - start.y
            if 0 < x * dx + y * dy < length:
                inches += max(0.0, BULK * its.radius + 0.5 - abs(x * dy - y * dx))
        return 1.5 * inches

    def _retreats(self) -> None:
        unit, estimates = self.unit, self.estimates
        staying = estimates.holding_on(unit)
        self.scripts[0] = self.hold._replace(worth=staying)
        effects = unit.profile.rules.unrecorded
        again = estimates.charging_again(unit) if effects.has("retreat and charge") else 0.0
        # Only an objective could be worth leaving a fight that goes well.
        finder = self.finder
        near = (
            c for c in finder.contests(unit.side) if finder.short_of(c.objective, unit) < self.move
        )
        prizes = [each.now for each in near if not each.is_held]
        is_content = staying > max([finder.stakes.victory_point / 2, *prizes]) and again <= 0
        if not (is_content or effects.has("no retreat")):
            pace, worth = Pace("retreat", self.move, runs=True), staying + again if again else 0.0
            for number, end in enumerate(retreats(self.finder, unit, self.move)):
                self._add(f"retreat {number}", Advance(end.front), end.front, pace, worth=worth)

    # On the table

    def best(self, plan: ArmyPlan, may: Callable[[Pace], bool]) -> tuple[float, Script]:
        """The best script at a pace that it may take, and its gain, now that others have moved."""
        found = 0.0, self.scripts[0]
        # The questions about one unit come together, so no other has moved in between.
        self._ranked = self._ranked or plan.ranked(self.unit)
        for worth, script in self._ranked:
            if worth <= found[0]:
                break
            if may(self.paces[script.name]) and (worth := worth * self._share(script)) > found[0]:
                found = worth, script
        return found

    def _share(self, script: Script) -> float:
        """The share of a script's worth that is left by whatever is in its way."""
        if self.unit.foes or self.battle.phase != "movement":
            return 1.0
        if script.name not in self._shares:
            end, here, target = self.end(script), self.here, script.target
            way, missed = (hypot(script.x - at.x, script.y - at.y) for at in (here, end))
            if isinstance(target, SigmarUnit):
                left = gap(end, target.shape) + self._detour(end, target, moved=True)
                share = self.estimates.charge_chance(self.unit.profile, left) / script.chance
            elif end is here or not self._may_follow(end):
                share = 0.0
            else:
                share = 1 - (missed - _STEP) / (way + _STEP)
                share = max(share, self._share_of_models(script, end)) if share < _ENOUGH else share
            self._shares[script.name] = min(1.0, share)
        return self._shares[script.name]

    def _share_of_models(self, script: Script, end: Bases) -> float:
        """A unit that is stopped short may still bring the models that it was to bring."""
        meant = end.moved(script.x - end.x, script.y - end.y)
        hoped, brought, before = (
            sum([each.models_near(at, self.finder.inches) for each in self.battle.objectives])
            for at in (meant, end, self.here)
        )
        return _ENOUGH * min(1.0, (brought - before) / (hoped - before)) if hoped > before else 0.0

    def _may_follow(self, end: Bases) -> bool:
        """Whether those that are to run with it have room to move as it does."""
        dx, dy = end.x - self.here.x, end.y - self.here.y
        if not self.runners:
            return True
        places = [u.shape.moved(dx * n, dy * n) for u in self.runners[1:] for n in (0.5, 1)]
        others = (each for each in self.battle.units if each not in self.runners)
        bars = [(each.shape, IN_COMBAT * (each.side is not self.unit.side)) for each in others]
        bars += [(p.shape, 0) for p in self.battle.pieces if p.kind.going == "impassable"]
        return not any(within(place, its, room) for place in places for its, room in bars)

    def end(self, script: Script) -> Bases:
        """Where a script's move would really end, with the run that it counts on."""
        if script.name not in self._ends:
            order, unit = script.order, self.unit
            to = order.to if isinstance(order, Advance) else (script.target or unit).shape.front
            inches, crosses = self.paces[script.name].inches, "crosses terrain"
            over = crosses in unit.profile.rules.words
            end = walk_towards(self.battle, unit, to, inches, IN_COMBAT, over_terrain=over)
            self._ends[script.name] = end
        return self._ends[script.name]


def runners_with(unit: SigmarUnit, estimates: Estimates) -> list[SigmarUnit]:
    """If a tactic has it run with others and can still be done, all of them, in their order."""
    battle = estimates.battle
    tactic = battle.side_states[unit.side].tactic
    if not (tactic and tactic.names(unit, "run")):
        return []
    if not all(each.present and not each.foes for each in tactic.units):
        return []
    ahead = battle.forwards(unit.side)
    return sorted(tactic.units, key=lambda each: (is_small(each), -ahead * each.shape.y))
