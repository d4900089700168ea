"""A whole battle: deployment, the six phases of each turn, and Attrition."""

from __future__ import annotations

from collections.abc import Callable
from math import floor

from warwright.combat.state import Side
from warwright.games.arcana.battle.armies import ArcanaArmies
from warwright.games.arcana.battle.charges import braves_terrain
from warwright.games.arcana.battle.magic.phase import ArcanaMagic, magic_phase
from warwright.games.arcana.battle.phases.fleeing import fleeing_phase
from warwright.games.arcana.battle.phases.melee import melee_phase
from warwright.games.arcana.battle.phases.missiles import missile_phase
from warwright.games.arcana.battle.phases.morale import morale_phase, roll_test
from warwright.games.arcana.battle.phases.movement import movement_phase, take_initiative
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaUnit
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.engine.deployment import deploy
from warwright.tabletop.engine.state import BattleResult, GameSeed, Phase
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.paths import Path
from warwright.tabletop.table.scenario import Scenario

FORMATION = Question("formation", "How many files wide is {unit}, or 0 to skirmish?", "routine")
INFILTRATE = Question("infiltrate or deploy", "Does {unit} infiltrate?")
BEND = Question("straight or bent", "Does {unit} stand straight, or stop bent?", "routine")

DRAW = 0.05
"""Losses that differ by no more than this share make a draw."""
_HARDER = 0.1
"""Each such share of losses past the threshold makes an army's test 1 harder."""


class AttritionArmies(ArcanaArmies):
    def new_battle(self, scenario: Scenario, game_seed: GameSeed) -> Attrition:
        self.profiles.forget_if_full()
        return Attrition(self, scenario, game_seed)


class Attrition(ArcanaBattle):
    def __init__(self, armies: ArcanaArmies, scenario: Scenario, game_seed: GameSeed) -> None:
        super().__init__(armies, scenario, game_seed)
        self.magic = ArcanaMagic(self)

    def plan_path(self, unit: ArcanaUnit, plan: Callable[[float], Path], allowance: float) -> Path:
        """A unit that shrinks from haunted terrain goes as if that were closed."""
        path = plan(allowance)
        if not braves_terrain(self, unit, path):
            path = plan(allowance)
        return self._straight_or_bent(unit, path, plan, allowance) if unit.snakes else path

    def _straight_or_bent(
        self, unit: ArcanaUnit, path: Path, plan: Callable[[float], Path], allowance: float
    ) -> Path:
        """A column with room to stand straight after a wheel may stop bent instead."""
        start, end = unit.shape, path.shape
        assert isinstance(start, Box)
        assert isinstance(end, Box)
        if end.tail or (path.spent and (end.ux, end.uy) == (start.ux, start.uy)):
            return path
        unit.winding = True
        bent = plan(allowance)
        unit.winding = False
        if not bent.shape.tail or not set(bent.crossed) <= set(path.crossed):
            return path
        about = {"unit": unit, "straight": path.shape, "bent": bent.shape}
        return (
            bent if self.choose(unit.side, BEND, ("straight", "bent"), **about) == "bent" else path
        )

    def choose_formations(self) -> None:
        """A unit whose list gives it no formation is drawn up as its owner likes."""
        for unit in self.reserves:
            formation = unit.members[0].profile.regiment.formation
            if formation != "skirmish" and not self.must_skirmish(unit):
                widths = dict.fromkeys([unit.listed_files, *range(unit.models + 1)])
                options = [unit.listed_files] if formation else list(widths)
                unit.files = self.choose(unit.side, FORMATION, options, unit=unit)

    def deploy_armies(self) -> None:
        self.notes.use("turn", "table", "formations")
        seen = [unit for unit in self.reserves if not self._infiltrates(unit)]
        self.reserves = [unit for unit in self.reserves if unit not in seen]
        deploy(self, seen)
        for unit in self.units:
            if self.must_skirmish(unit):
                self.scatter(unit, "in the forest")

    def _infiltrates(self, unit: ArcanaUnit) -> bool:
        """Whether it stays off the table for now."""
        if not all("infiltrates" in member.profile.words for member in unit.members):
            return False
        chosen = self.choose(unit.side, INFILTRATE, ("infiltrate", "deploy"), unit=unit)
        return chosen == "infiltrate" and unit.all_have("infiltrates")

    def start_turn(self) -> None:
        self.turn += 1
        for unit in self.units:
            unit.new_turn()
        self.emit("turn", "Turn {}.", self.turn)
        self.magic.recur("turn")

    def end_turn(self) -> None:
        for unit in self.units:
            if unit.disrupted_until <= self.turn:
                unit.disrupted_until = 0
            if not unit.foes:
                self.scatter_if_it_must(unit, "")
        self.magic.expire("turn")

    def check_for_victory(self) -> None:
        if result := self.verdict():
            self.finish(result.winner, result.how)

    def verdict(self) -> BattleResult | None:
        """How the battle has ended, if it has."""
        losses = {side: self.losses(side) for side in self.sides}
        broken = [side for side in self.sides if self._breaks(side, losses[side])]
        if len(broken) == 1:
            how = "broke" if self.own(broken[0]) else "was destroyed"
            return BattleResult(broken[0].other, f"the enemy {how}", self.turn, losses)
        if not broken and self.turns_left:
            return None
        self.notes.use("attrition")
        lead = losses[Side.B] - losses[Side.A]
        winner = None if abs(lead) <= DRAW + 1e-9 else Side.A if lead > 0 else Side.B
        when = "both armies broke" if broken else "time ran out"
        why = "it had lost the smaller share" if winner else "the losses were about even"
        return BattleResult(winner, f"{why} when {when}", self.turn, losses)

    def _breaks(self, side: Side, losses: float) -> bool:
        past = losses - self.notes.setting("break-point") / 100 + 1e-9
        army = self.own(side)
        if past < 0 and (army or any(unit.side is side for unit in self.reserves)):
            return False
        self.notes.use("attrition")
        if not army:
            return True
        number = max(m.morale for unit in army for m in unit.standing) - floor(past / _HARDER)
        failed, needs = roll_test(self, number)
        sentence = "Army {} has lost {:.0%}, and {} its break test, needing {}."
        verb = "fails" if failed else "passes"
        self.emit("army", sentence, side.name, losses, verb, needs, needs=needs)
        return bool(failed)

    set_up = (Phase("deployment", choose_formations), Phase("deployment", deploy_armies))
    turn_sequence = (
        Phase("start", start_turn),
        Phase("fleeing", fleeing_phase),
        Phase("movement", take_initiative),
        Phase("movement", lambda battle: battle.magic.recur("movement")),
        Phase("movement", movement_phase),
        Phase("magic", magic_phase),
        Phase("missile", missile_phase),
        Phase("melee", melee_phase),
        Phase("morale", lambda battle: battle.magic.recur("morale")),
        Phase("morale", morale_phase),
        Phase("end", end_turn),
        Phase("end", check_for_victory),
    )
