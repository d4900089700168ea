"""A whole battle: setting up, priority, and the phases of each turn."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D6
from warwright.games.aos3.battle import garrisons
from warwright.games.aos3.battle.abilities import endless
from warwright.games.aos3.battle.abilities.effects import collect_contracts
from warwright.games.aos3.battle.abilities.moments import offer, offer_at_edge
from warwright.games.aos3.battle.abilities.system import SigmarAbilities, release_held_spells
from warwright.games.aos3.battle.allegiances.bad_moon import move_moon, raise_moon
from warwright.games.aos3.battle.allegiances.graves import dig_graves, raise_fallen
from warwright.games.aos3.battle.allegiances.overgrowth import overgrow
from warwright.games.aos3.battle.allegiances.woods import plant_listed_wood, rouse_spirits
from warwright.games.aos3.battle.armies.army import prepare_army
from warwright.games.aos3.battle.attacks import AttackTrees
from warwright.games.aos3.battle.battleplans.scoring import take_objectives
from warwright.games.aos3.battle.hooks import allegiance_of, battleplan_of
from warwright.games.aos3.battle.phases.battleshock import battleshock_phase, drop_strays
from warwright.games.aos3.battle.phases.charge import charge_phase
from warwright.games.aos3.battle.phases.combat import combat_phase
from warwright.games.aos3.battle.phases.hero import hero_phase
from warwright.games.aos3.battle.phases.movement import head_starts, movement_phase
from warwright.games.aos3.battle.phases.shooting import shooting_phase
from warwright.games.aos3.battle.profiles import ProfileCache
from warwright.games.aos3.battle.set_ups import hold_in_reserve, lose_late_reserves
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SideState, SigmarUnit, unit_of
from warwright.games.aos3.battle.wounds import settle_blazes
from warwright.games.aos3.units.muster import MusteredUnit
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.engine.deployment import deploy_in_turn
from warwright.tabletop.engine.state import GameSeed, Phase
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.skirmish.coherency import cluster
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.units import UnitStats

PRIORITY = Question("priority", "Do you take the first turn of this round, or the second?")

_ASSUMED = {
    "terrain": "only what the scenario calls defensible holds a garrison, no piece is mysterious, "
    "and no realm's rules apply",
    "small choices": "territories and which models fall first are settled for the players",
    "caps": "modifiers to hit and wound stop at +1 and -1, and to save at +1; wards do not stack",
}


class SigmarArmies:
    """Two armies, read once. The battles of a batch share their cached profiles and attacks."""

    def __init__(self, forces: Mapping[Side, Force[MusteredUnit]], notes: Notes) -> None:
        self.forces = forces
        self.armies = {side: prepare_army(forces[side], forces[side.other], notes) for side in Side}
        for name, sentence in _ASSUMED.items():
            notes.assume(name, sentence)
        quiet = notes.reads_only()
        effects = (effect for army in self.armies.values() for effect in army.all_effects())
        abilities = (each for army in self.armies.values() for each in army.all_abilities())
        required = [
            c for a in abilities for c in (*a.user_conditions, *a.rule.numbers.get("of_target", ()))
        ]
        self.profiles = ProfileCache(quiet, effects, required)
        self.profiles.has_model_auras = any(army.has_model_auras() for army in self.armies.values())
        self.attack_cache = AttackTrees(quiet)
        for army in self.armies.values():
            for unit in army.all_units:
                unit.answer(sorted(self.profiles.asked))

    def new_battle(self, scenario: Scenario, game_seed: GameSeed) -> FullBattle:
        self.profiles.tidy()
        self.attack_cache.tidy()
        return FullBattle(self, scenario, game_seed)


def _play_phase(rules: Callable[[SigmarBattle], None], battle: SigmarBattle) -> None:
    """One phase's rules, with what happens at the start and the end of every phase."""
    battle.abilities.expire(f"next {battle.phase}", battle.active)
    for side in battle.active_first:
        offer(battle, side, "phase")
        release_held_spells(battle, side)
    if battle.phase != "hero":  # Its abilities wait for the command points that open it.
        offer_at_edge(battle, "start")
    rules(battle)
    offer_at_edge(battle, "end")
    if battle.phase == "movement" and "rises" in battle.profiles.words:
        for side in battle.active_first:
            raise_fallen(battle, side)
    if battle.phase == "charge" and battle.woods:
        rouse_spirits(battle)
    collect_contracts(battle)
    settle_blazes(battle)
    endless.feed(battle)
    for unit in battle.units:
        unit.new_phase()
    battle.abilities.expire("phase")
    if battle.battleplan.is_decided():
        battle.battleplan.end_round()


PHASES = (
    Phase("hero", partial(_play_phase, hero_phase)),
    Phase("movement", partial(_play_phase, movement_phase)),
    Phase("shooting", partial(_play_phase, shooting_phase)),
    Phase("charge", partial(_play_phase, charge_phase)),
    Phase("combat", partial(_play_phase, combat_phase)),
    Phase("battleshock", partial(_play_phase, battleshock_phase)),
)


class FullBattle(SigmarBattle):
    """A battle with its turn sequence, which needs all of the rules."""

    def __init__(self, prepared: SigmarArmies, scenario: Scenario, game_seed: GameSeed) -> None:
        super().__init__(scenario, game_seed, prepared.profiles)
        self.attack_cache, self.abilities = prepared.attack_cache, SigmarAbilities(self)
        self.allegiances = {}
        for side in self.sides:
            army = prepared.armies[side]
            self.unit_stats[side] = stats = [UnitStats() for _ in prepared.forces[side].entries]
            units = [unit_of(each, self.profiles, side, stats[each.entry]) for each in army.units]
            self.side_states[side] = SideState(side, army, units, list(army.free_commands))
            self.allegiances[side] = allegiance_of(self, side)
            self.reserves += map(self.register, units)
            self.listed_members += [unit.troops for unit in units]
        self.battleplan = battleplan_of(self)
        self.battleplan.set_up_table()
        garrisons.lay_defensible_terrain(self)
        for allegiance in self.allegiances.values():
            allegiance.set_up_terrain()

    def deploy_armies(self) -> None:
        self.notes.use("turn-sequence", "round-bases")
        for side in self.sides:
            overgrow(self, side)
            plant_listed_wood(self, side)
            dig_graves(self, side)
        first = self.battleplan.first_to_deploy()
        self.emit("roll", "{} sets up first.", first.name)
        drops: dict[object, list[SigmarUnit]] = {}
        for unit in self.reserves:
            drop = (unit.side, unit.prepared.battalion) if unit.profile.has("one drop") else unit
            drops.setdefault(drop, []).append(unit)
        self.reserves = held = hold_in_reserve(self)
        left = [
            [unit for unit in drop if unit not in held and not garrisons.deploys(self, unit)]
            for drop in drops.values()
        ]
        deploy_in_turn(self, first, list(filter(None, left)), self._formations)
        # A unit that goes into reserve or a garrison takes a turn at setting up, like any other.
        ours = sum(drop[0].side is first for drop in drops.values())
        self.first = first if 2 * ours <= len(drops) else first.other
        take_objectives(self)
        for side in self.sides:
            offer(self, side, "set-up")
        head_starts(self)

    def _formations(self, unit: SigmarUnit, ahead: float) -> Iterator[Shape]:
        for share in (1, 0.5):
            depth = self.scenario.deployment * share
            yield cluster(unit.troops.models, unit.prepared.width, (0, 0), ahead, depth)

    def start_round(self) -> None:
        self.turn += 1
        self.emit("turn", "Round {}.", self.turn)
        lose_late_reserves(self)
        move_moon(self)
        self.first = first = self.battleplan.given_first_turn() or self._roll_for_priority()
        self.emit("roll", "{} takes the first turn.", first.name, first=first.name.lower())
        if self.turn == 1:
            raise_moon(self)
        for side in (first, first.other):
            self.allegiances[side].start_round()
            offer(self, side, "round")

    def _roll_for_priority(self) -> Side:
        """Who goes first. A tie is won by the side that went first last time."""
        self.notes.use("priority")
        sides = self.first, self.first.other
        ours, theirs = (self.roller.throw(f"priority, {side.name}", D6) for side in sides)
        winner = self.first if ours >= theirs else self.first.other
        chosen = self.choose(winner, PRIORITY, ("first", "second"), winner=winner)
        return winner if chosen == "first" else winner.other

    def begin_turn(self, side: Side) -> None:
        self.active = side
        for unit in self.units:
            unit.new_turn()
        for side_state in self.side_states.values():
            side_state.this_turn.clear()
        self.abilities.expire("round", side)
        for unit in self.units:
            self.profile(unit)
        self.emit("player", "{}'s turn.", side.name)

    def end_turn(self) -> None:
        drop_strays(self)
        self.abilities.expire("turn")
        self.battleplan.end_turn()

    def end_round(self) -> None:
        for side in (self.first, self.first.other):
            offer(self, side, "round's end")
        for side_state in self.side_states.values():
            side_state.points = 0
        self.abilities.expire("battle round")
        self.battleplan.end_round()

    set_up = (Phase("deployment", deploy_armies),)
    turn_sequence = (
        Phase("start", start_round),
        Phase("hero", lambda battle: battle.begin_turn(battle.first)),
        *PHASES,
        Phase("battleshock", end_turn),
        Phase("hero", lambda battle: battle.begin_turn(battle.first.other)),
        *PHASES,
        Phase("battleshock", end_turn),
        Phase("battleshock", end_round),
    )
