"""A whole battle: setting up, priority, and the six phases of each turn."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from operator import methodcaller

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.rules.effects import Effect
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D6
from warwright.games.aos3.ai.abilities import AbilityEvaluator
from warwright.games.aos3.ai.forecasts import Forecaster
from warwright.games.aos3.battle.abilities import endless
from warwright.games.aos3.battle.abilities.magic import hurl
from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.armies.army import Army, enlist
from warwright.games.aos3.battle.attacks import SigmarAttacks
from warwright.games.aos3.battle.battleplans import nexus, scoring
from warwright.games.aos3.battle.phases.battleshock import battleshock_phase, drop_strays
from warwright.games.aos3.battle.phases.charge import charge_phase
from warwright.games.aos3.battle.phases.combat import combat_phase
from warwright.games.aos3.battle.phases.hero import earn_points, hero_phase
from warwright.games.aos3.battle.phases.movement import head_starts, movement_phase
from warwright.games.aos3.battle.phases.shooting import shooting_phase
from warwright.games.aos3.battle.profiles import ProfileCache, Status
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SideState, SigmarUnit, unit_of
from warwright.games.aos3.battle.wounds import blast
from warwright.games.aos3.units.muster import Troop
from warwright.tabletop.engine.deployment import deploy_in_turn, roll_off
from warwright.tabletop.engine.state import GameSeed, Phase
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.skirmish.coherency import huddle
from warwright.tabletop.table.objectives import markers
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.units import UnitStats

PHASES = {
    "hero": hero_phase,
    "movement": movement_phase,
    "shooting": shooting_phase,
    "charge": charge_phase,
    "combat": combat_phase,
    "battleshock": battleshock_phase,
}
_ASSUMED = {
    "terrain": "no piece holds a garrison or is mysterious, and no realm's rules apply",
    "small choices": "territories, re-rolls and who unbinds are settled for the players",
    "caps": "modifiers to hit and wound stop at +1 and -1, and to save at +1; wards do not stack",
}
_ROOM = 3
"""Nothing impassable stands so near an objective."""


class SigmarArmies:
    """Two armies, read once. The games of a batch share its forms, strikes and forecasts."""

    def __init__(self, forces: Mapping[Side, Force[Troop]], notes: Notes) -> None:
        self.forces = forces
        self.armies = {side: enlist(forces[side], forces[side.other], notes) for side in Side}
        for name, sentence in _ASSUMED.items():
            notes.assume(name, sentence)
        quiet = notes.unprompted()
        self.profiles = ProfileCache(
            quiet, (e for army in self.armies.values() for e in _effects(army))
        )
        self.attack_cache = SigmarAttacks(quiet)
        self.forecaster = Forecaster(self.profiles)

    def new_battle(self, scenario: Scenario, game_seed: GameSeed) -> Battleplan:
        for store in (self.profiles, self.attack_cache, self.forecaster.attack_cache):
            store.tidy()
        return Battleplan(self, scenario, game_seed)


def _effects(army: Army) -> Iterator[Effect]:
    powers = [*army.all_powers, *army.endless]
    for prepared in (*army.recruits, army.nexus):
        yield from prepared.troop.kit.effects
        powers += [*prepared.all_powers, *prepared.spells, *prepared.aspects]
    for power in powers:
        for grant in (power.instant, power.lasting, *(aura.grant for aura in power.auras)):
            yield from grant.effects


class Battleplan(SigmarBattle):
    def __init__(self, prepared: SigmarArmies, scenario: Scenario, game_seed: GameSeed) -> None:
        super().__init__(scenario, game_seed, prepared.profiles, prepared.attack_cache)
        for side in self.sides:
            army = prepared.armies[side]
            self.unit_stats[side] = unit_stats = [
                UnitStats() for _ in prepared.forces[side].entries
            ]
            units = [
                unit_of(
                    each, self.profiles.of(each, (), Status(), ()), side, unit_stats[each.entry]
                )
                for each in army.recruits
            ]
            self.side_states[side] = SideState(side, army, units, list(army.free_commands))
            self.reserves += map(self.enrol, units)
            self.enlisted += [unit.troops for unit in units]
        self.evaluator = AbilityEvaluator(self, prepared.forecaster)
        self.objectives = markers(self.plan.objectives)
        for objective in self.objectives:
            for piece in [p for p in self.pieces if p.kind.going == "impassable"]:
                if within(piece.shape, objective.piece.shape, _ROOM):
                    self.lift(piece)
            self.lay(objective.piece)
        ossiarchs = [side for side in self.sides if self.side_states[side].army.brings_nexus]
        for side in [nexus.defender(self)] if self.plan.siege else ossiarchs:
            nexus.raise_nexus(self, side)

    def deploy_armies(self) -> None:
        self.notes.use("turn-sequence", "round-bases")
        if self.besieged:
            self.notes.use("nexus-set-up")
            first = self.besieged.side
        else:
            self.notes.use("rolling-off")
            first = roll_off(self, "deployment")
        self.emit("roll", "{} sets up first.", first.name)
        drops: dict[object, list[SigmarUnit]] = {}
        for unit in self.reserves:
            together = (
                (unit.side, unit.prepared.battalion) if unit.profile.has("one drop") else unit
            )
            drops.setdefault(together, []).append(unit)
        self.reserves = []
        self.first = deploy_in_turn(self, first, list(drops.values()), self._formations)
        scoring.take_objectives(self)
        for side in self.sides:
            offer(self, side, "set-up")
        head_starts(self)

    def _formations(self, unit: SigmarUnit, ahead: float) -> Iterator[Shape]:
        for share in (1, 0.5):
            depth = self.scenario.deployment * share
            yield huddle(unit.troops.models, unit.prepared.width, (0, 0), ahead, depth)

    def start_round(self) -> None:
        self.turn += 1
        self.emit("turn", "Round {}.", self.turn)
        self._take_priority()
        for side in (self.first, self.first.other):
            earn_points(self, side)

    def end_round(self) -> None:
        for side_state in self.side_states.values():
            side_state.points = 0
        if self.besieged:
            if result := nexus.verdict(self):
                self.finish(result.winner, result.how)
        elif self.turn == self.scenario.turns:
            self.finish(*scoring.verdict(self)[:2])

    def _take_priority(self) -> None:
        if self.besieged and self.turn == 1:
            self.notes.use("nexus-first-turn")
            self.first = self.besieged.side.other
        else:
            self.notes.use("priority")
            ours, theirs = (
                self.roller.throw(f"priority, {side.name}", D6)
                for side in (self.first, self.first.other)
            )
            winner = self.first if ours >= theirs else self.first.other
            gain = self.evaluator.initiative
            chosen = self.choose_old(
                winner, "priority", first=lambda: gain(winner), second=lambda: 0.0
            )
            self.first = winner if chosen == "first" else winner.other
        self.emit(
            "roll", "{} takes the first turn.", self.first.name, first=self.first.name.lower()
        )

    def end_turn(self) -> None:
        drop_strays(self)
        self.expire("turn")
        if not self.besieged:
            scoring.score_turn(self)

    def begin_turn(self, side: Side) -> None:
        self.active, self.phase = side, "hero"
        self.evaluator.ground.new_round()
        for unit in self.units:
            unit.new_turn()
        for side_state in self.side_states.values():
            side_state.this_turn.clear()
        self.expire("round", side)
        self.side_states[side].held.clear()
        for piece, owner in list(self.mists):
            if owner is side:
                self.mists.remove((piece, owner))
                piece.note = ""
        for unit in self.units:
            self.profile(unit)
        self.emit("player", "{}'s turn.", side.name)

    def play_phase(self, name: str) -> None:
        self.phase = name
        for side in (self.active, self.active.other):
            offer(self, side, "phase")
            hurl(self, side)
        PHASES[name](self)
        for unit in [
            unit for unit in self.units if any(u.prepared.ossiarch for u in unit.wounded_units)
        ]:
            self._collect(unit)
        endless.feed(self)
        for unit in self.units:
            unit.new_phase()
        for side_state in self.side_states.values():
            side_state.this_phase.clear()
        self.expire("phase")
        if nexus.has_fallen(self):
            self.end_round()

    def _collect(self, unit: SigmarUnit) -> None:
        """What is due from a unit under contract, whose attacks have drawn blood."""
        for mark in unit.marks:
            if "contract" in mark.power.lasting.words and unit.present:
                own = self.profiles.using(mark.user.prepared, mark.power.lasting, Status())
                blast(self, "contract", own, mark.user, unit, mark.power.name)

    set_up = (Phase("deployment", deploy_armies),)
    _player_turn = (
        *(Phase(name, methodcaller("play_phase", name)) for name in PHASES),
        Phase("battleshock", end_turn),
    )
    turn_sequence = (
        Phase("start", start_round),
        Phase("hero", lambda battle: battle.begin_turn(battle.first)),
        *_player_turn,
        Phase("hero", lambda battle: battle.begin_turn(battle.first.other)),
        *_player_turn,
        Phase("battleshock", end_round),
    )
