"""A whole battle: deployment, the six phases of each turn, and Attrition."""

from __future__ import annotations

from collections.abc import Mapping
from math import floor

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.rules.notes import Notes
from warwright.games.arcana.ai.evaluator import DRAW
from warwright.games.arcana.ai.forecast_cache import ForecastCache
from warwright.games.arcana.ai.magic import MagicEvaluator
from warwright.games.arcana.battle.armies import hosts_of, recruits
from warwright.games.arcana.battle.attacks import ArcanaAttacks
from warwright.games.arcana.battle.magic.phase import ArcanaMagic, magic_phase
from warwright.games.arcana.battle.phases.fleeing import fleeing_phase
from warwright.games.arcana.battle.phases.melee import melee_phase
from warwright.games.arcana.battle.phases.missiles import missile_phase
from warwright.games.arcana.battle.phases.morale import morale_phase, on_dice
from warwright.games.arcana.battle.phases.movement import movement_phase, take_initiative
from warwright.games.arcana.battle.profiles import ProfileCache
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaUnit
from warwright.games.arcana.combat.morale import morale_test
from warwright.games.arcana.units.muster import Regiment
from warwright.tabletop.engine.deployment import deploy
from warwright.tabletop.engine.state import BattleResult, GameSeed, Phase
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.units import UnitStats

_MOST_FORMS = 800
_STEP = 0.1
"""Each such share of losses past the threshold makes an army's test 1 harder."""


class ArcanaArmies:
    """Two armies, read once. The games of a batch share its forms, strikes and forecasts."""

    def __init__(self, forces: Mapping[Side, Force[Regiment]], notes: Notes) -> None:
        self.profiles = ProfileCache(notes.unprompted())
        self.attack_cache = ArcanaAttacks(self.profiles.notes)
        self.forecast_cache = ForecastCache(notes)
        self.forces = forces
        self.armies = {
            side: recruits(force, self.profiles, notes) for side, force in forces.items()
        }

    def new_battle(self, scenario: Scenario, game_seed: GameSeed) -> Attrition:
        if len(self.profiles) > _MOST_FORMS:
            self.profiles.forget()
        return Attrition(self, scenario, game_seed)


class Attrition(ArcanaBattle):
    def __init__(self, prepared: ArcanaArmies, scenario: Scenario, game_seed: GameSeed) -> None:
        super().__init__(scenario, game_seed, prepared.profiles, prepared.attack_cache)
        self.magic = ArcanaMagic(self)
        self.evaluator = MagicEvaluator(self, prepared.forecast_cache)
        for side in self.sides:
            self.unit_stats[side] = [UnitStats() for _ in prepared.forces[side].entries]
            for unit in hosts_of(prepared.armies[side], side, self.unit_stats[side], self.notes):
                unit.files = self.evaluator.best_files(unit)
                self.reserves.append(self.enrol(unit))
                self.enlisted += unit.members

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
        # Coming on beside the enemy gains a turn or two, unless it can shoot that far already.
        table = self.scenario
        far = self.evaluator.reach(unit) < table.depth - table.deployment
        chosen = self.choose_old(
            unit.side, "infiltrate or deploy", infiltrate=lambda: far, deploy=lambda: 0.5
        )
        return chosen == "infiltrate" and all(m.profile.has("infiltrates") for m in unit.members)

    def start_turn(self) -> None:
        self.turn += 1
        for unit in self.units:
            unit.new_turn()
        self.emit("turn", "Turn {}.", self.turn)
        self.magic.recur("turn")

    def movement_phase(self) -> None:
        take_initiative(self)
        self.magic.recur("movement")
        movement_phase(self)

    def morale_phase(self) -> None:
        self.magic.recur("morale")
        morale_phase(self)

    def end_turn(self) -> None:
        for unit in self.units:
            if unit.disrupted_until <= self.turn:
                unit.disrupted_until = 0
            if unit.files and not unit.foes and self.must_skirmish(unit):
                self.scatter(unit)
        self.magic.expire("turn")

    def check_for_victory(self) -> None:
        if result := self.verdict():
            for member in self.enlisted:
                member.unit_stats.broke = min(1, member.unit_stats.broke)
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
        number = max(m.morale for unit in army for m in unit.standing) - floor(past / _STEP)
        failed = self.roller.total(morale_test(number))
        sentence = "Army {} has lost {:.0%}, and {} its break test, needing {}."
        verb, needs = "fails" if failed else "passes", on_dice(number)
        self.emit("army", sentence, side.name, losses, verb, needs, needs=needs)
        return bool(failed)

    set_up = (Phase("deployment", deploy_armies),)
    turn_sequence = (
        Phase("start", start_turn),
        Phase("fleeing", fleeing_phase),
        Phase("movement", movement_phase),
        Phase("magic", magic_phase),
        Phase("missile", missile_phase),
        Phase("melee", melee_phase),
        Phase("morale", morale_phase),
        Phase("end", end_turn),
        Phase("end", check_for_victory),
    )
