"""Arcana's units as an army's plan sees them, and who moves first."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.arcana.ai.evaluator import SPELL_RANGE, ArcanaEvaluator
from warwright.games.arcana.ai.forecasts import RELOADING, Fighter, Forecaster
from warwright.games.arcana.ai.summaries import ArcanaSummary
from warwright.games.arcana.battle.charges import charge_path
from warwright.games.arcana.battle.phases.movement import INITIATIVE
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.ai.figures import Outline, Script
from warwright.tabletop.ai.planning.roles import Role
from warwright.tabletop.ai.planning.scripts import ScriptWriter
from warwright.tabletop.engine.decisions import Choice, Decision, Move, PossibleCharge
from warwright.tabletop.engine.orders import Advance, Charge
from warwright.tabletop.geometry.shapes import turned
from warwright.tabletop.table.table import around

_SPELLS = 45.0
"""The points that a wizard gains in a turn by having an enemy within range."""
_WHEELING = 3.0
"""A block may wheel for only a quarter of a charge, which the plan is told as a dearer wheel."""
_SECOND_IN_A_ROW = 0.55
"""The chance that the enemy moves first next turn."""
_MOVING_LAST = 60.0
"""What it is worth to move when the enemy can no longer answer."""
_DENIED = {"front": 0.4, "flank": 0.7, "rear": 0.7}
"""The share of a charge's gain that its target takes away, if that moves first."""
_DARING = 0.12
"""The share of its value that a unit adds to a charge's worth in the last turn, if it is behind."""
_BEARING = 0.4
"""The angle by which skirmishers bear away from a friend's path."""
_MOST_SCALE = 2.0
_IN_PASSING = 0.2
"""What the blows of an overrun come to, as a share of a whole melee."""
_FROM_ON_HIGH = 0.4
"""The share of a flyer's shots or spells that the longer range from high up costs it."""


class SkirmishScriptWriter(ScriptWriter):
    def _for_role(self) -> None:
        """Skirmishers who go for the same enemy as a friend need ways that lead beside him."""
        super()._for_role()
        is_second = self.task.role in (Role.HAMMER, Role.SCREEN)
        if is_second and not self.block:
            self.go("bear left", turned(*self.way, _BEARING), self.outline.march)
            self.go("bear right", turned(*self.way, -_BEARING), self.outline.march)


class ManoeuvreEvaluator(ArcanaEvaluator):
    script_writer = SkirmishScriptWriter
    fire_into_melee = 0.2

    def __init__(self, battle: ArcanaBattle, forecaster: Forecaster) -> None:
        super().__init__(battle, forecaster)
        # The plan asks for thousands of these in a battle, so it goes straight to the cache.
        self.matchup = forecaster.matchup  # type: ignore[method-assign]
        self._move: Move | None = None
        """The last that was asked for, which may be what is left after a change of formation."""
        self._points: dict[Side, float] = {}

    def consider(self, decision: Decision, choose: Callable[[Choice], int]) -> Decision:
        self._move = decision if isinstance(decision, Move) else None
        return super().consider(decision, choose)

    def fighter(self, unit: ArcanaUnit, summary: ArcanaSummary | None = None) -> Fighter:
        summary = summary or self.summary(unit)
        is_loaded = summary.armed and bool(self.missile_reach(unit))
        return self.forecaster.fighter(summary, is_loaded, not self.battle.turns_left)

    def gain(self, ours: Fighter, theirs: Fighter, facing: Facing = "front") -> float:
        """What a charge destroys, less what it loses."""
        if facing == "rear":
            won, lost = self.forecaster.charge(ours, theirs, facing)
            return won - lost
        found = self.forecaster.matchup(ours, theirs)
        won, lost = found[:2] if facing == "front" else found[2:4]
        return won * theirs.unit.value - lost * ours.unit.value

    def may_move(self, unit: ArcanaUnit) -> bool:
        return unit.may_move() and not unit.moved

    def outline(self, unit: ArcanaUnit) -> Outline:
        summary, speed, move = self.summary(unit), self.speed(unit), self._move
        left = speed
        if move and move.unit is unit:
            left = min(speed, move.allowance / (1 if unit.flying else unit.open_ground))
        wizards = [member for member in unit.members if member.lore and member.wounds]
        is_machine = summary.troops.profile.role == "war machine"
        return Outline(
            self.fighter(unit, summary),
            summary.value * self._scale(unit.side),
            move=left,
            march=left,
            charge=0.0 if is_machine else speed,
            reach=self.missile_reach(unit) if summary.armed else 0.0,
            spell_reach=max(map(self._spell_reach, wizards), default=0.0),
            spells=_SPELLS * len(wizards),
            wheeling=_WHEELING,
            is_oblong=True,
            sees_over=unit.high or any(piece.kind.look == "hill" for piece in unit.ground),
        )

    def _scale(self, side: Side) -> float:
        """Attrition compares shares, so to the larger army an enemy's point outweighs its own."""
        if self._move is None or self._move.side is side:
            return 1.0
        if not self._points:
            members = self.battle.listed_members
            self._points = {s: sum([m.full_cost for m in members if m.side is s]) for s in Side}
        ratio = self._points[side.other] / max(1.0, self._points[side])
        return min(max(ratio, 1.0), _MOST_SCALE)

    def _spell_reach(self, wizard: ArcanaMember) -> float:
        """That of the farthest spell that wounds, of those that he can cast every other turn."""
        lore = self.battle.profiles.lores.get(wizard.lore, ())
        return max([SPELL_RANGE, *(s.range for s in lore if s.cost <= 2 and "hits" in s.does)])

    def possible_charges(self, unit: ArcanaUnit) -> Sequence[PossibleCharge]:
        battle, found = self.battle, []
        inches = battle.speed(unit)
        for enemy in around(battle.units, unit.shape, inches):
            able = enemy.side is not unit.side and enemy.wounds
            if able and (way := charge_path(battle, unit, enemy, inches)):
                found.append(PossibleCharge(Charge(enemy), way.facing, end=way.path.shape))
        return found

    def chance_of_reply(self, side: Side) -> float:
        if side is self.battle.first:
            return 1.0
        return _SECOND_IN_A_ROW if self.battle.turns_left else 0.0

    def adjust_scripts(self, unit: ArcanaUnit, scripts: list[Script]) -> list[Script]:
        if unit.members[0].profile.shoots:
            scripts = self._in_step_with_reloading(unit, scripts)
        if unit.members[0].profile.role == "war machine":
            return [script for script in scripts if not script.target]
        if scripts[-1].target:
            daring = self._daring(unit)
            scripts = [self._revalued(unit, s, daring) if s.target else s for s in scripts]
        # Wings that a spell gave may be dispelled, and the fall would kill.
        if unit.flying and all(member.profile.origin.air for member in unit.movers):
            scripts = self._with_soaring(unit, scripts)
        return scripts

    def _in_step_with_reloading(self, unit: ArcanaUnit, scripts: list[Script]) -> list[Script]:
        """The plan sees a share of a volley in every turn. It is best to move between the two."""
        troops, battle = unit.members[0], self.battle
        choices = self.attack_cache.missiles(troops.profile.for_attacks, bool(unit.files))
        slow = [missile for choice in choices for missile in choice if missile.reloads]
        if not slow:
            return scripts
        ours, enemies = self.fighter(unit), map(self.fighter, self.fighters(unit.side.other))
        shots = [(self.forecaster.matchup(ours, each), each.unit.value) for each in enemies]
        spoilt = max([(found.long_shots - found.moving_shots) * value for found, value in shots])
        is_reloading = battle.turn - 1 in troops.fired.get(slow[0].attack.printed, ())
        worth = -spoilt if is_reloading else spoilt * (1 / RELOADING - 1)
        return [scripts[0]._replace(worth=worth), *scripts[1:]]

    def _daring(self, unit: ArcanaUnit) -> float:
        """As time runs out, an army that is not winning takes risks, and one that is shuns them."""
        behind = min(max(1 - self.lead(unit.side) / 2, -0.5), 1.0)
        return (
            _DARING
            * self.value(unit)
            * behind
            * (self.battle.turn / self.battle.scenario.turns) ** 2
        )

    def _revalued(self, unit: ArcanaUnit, script: Script, daring: float) -> Script:
        """The plan takes an overrun for a charge, and a rear for a flank."""
        target: Any = script.target
        assert isinstance(script.order, Charge)
        facing: Facing = "flank" if script.in_flank else "front"
        if script.order.through:
            gain = _IN_PASSING * self.gain(self.fighter(unit), self.fighter(target), facing)
            past = target.shape.radius + unit.shape.radius
            x, y = target.shape.x + script.ux * past, target.shape.y + script.uy * past
            return script._replace(x=x, y=y, chance=1e-3, worth=gain, progress=0.0)
        if script.in_flank and target.files and target.shape.arc_of(script.x, script.y) == "rear":
            ours, theirs = self.fighter(unit), self.fighter(target)
            more = self.gain(ours, theirs, "rear") - self.gain(ours, theirs, "flank")
            return script._replace(worth=daring + more)
        return script._replace(worth=daring)

    def _with_soaring(self, unit: ArcanaUnit, scripts: list[Script]) -> list[Script]:
        """High up it cannot be charged, and may still charge. Only its own range suffers."""
        here, enemies = unit.shape, self.fighters(unit.side.other)
        stay = Advance((here.x, here.y))
        moves = [each for each in scripts[1:] if not each.target]
        moves.append(scripts[0]._replace(name="hover", order=stay, inches=0.5, high=False))
        cost = 0.0
        if self.reach(unit):
            cost = _FROM_ON_HIGH * max([self.volley(unit, e, 0.0, True) for e in enemies])
        high = [
            each._replace(name=f"{each.name}, high", order=order, high=True, worth=-cost)
            for each in moves
            if isinstance(each.order, Advance) and (order := each.order._replace(high=True))
        ]
        hold = scripts[0]._replace(worth=scripts[0].worth - cost * unit.high)
        return [hold, *(moves if cost else ()), *high, *[each for each in scripts if each.target]]

    def _best_charge(self, unit: ArcanaUnit) -> float:
        """The part of its gain that hangs on moving before its target does."""
        best = 0.0
        for charge in self.possible_charges(unit):
            target: Any = charge.order.target
            gain = self.gain(self.fighter(unit), self.fighter(target), charge.facing)
            best = max(best, gain * _DENIED[charge.facing] * target.may_move())
        return best

    def _move_first(self, _: object, **about: Any) -> list[float]:
        """Moving first takes or forestalls the good charges that either side has."""
        gains = [self._best_charge(unit) for unit in self.battle.units if unit.may_move()]
        return [sum(gains), _MOVING_LAST]

    valuations: ClassVar[Valuations] = {**ArcanaEvaluator.valuations, INITIATIVE: _move_first}
