"""A whole battle: the six phases of a player's turn, and Battle Points."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Self

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.rules.notes import Notes
from warwright.games.t9a.battle import dust, items, shooting
from warwright.games.t9a.battle.attacks import NinthAgeAttacks
from warwright.games.t9a.battle.magic.phase import NinthAgeMagic
from warwright.games.t9a.battle.magic.spellbook import Spellbook
from warwright.games.t9a.battle.magic.table import MagicBattle
from warwright.games.t9a.battle.melee import choose_crush_attacks, choose_weapons, make_way
from warwright.games.t9a.battle.movement.ambush import reveal_the_hidden
from warwright.games.t9a.battle.movement.phases import NinthAgeMove, charge_phase, movement_phase
from warwright.games.t9a.battle.movement.reforms import combat_reforms, post_combat_pivots
from warwright.games.t9a.battle.objectives import Objectives
from warwright.games.t9a.battle.state import is_scoring
from warwright.games.t9a.battle.units import NinthAgeUnit
from warwright.games.t9a.combat.ashes import ashes_roll
from warwright.games.t9a.units.muster import Regiment
from warwright.games.t9a.units.wizards import note_wizard
from warwright.tabletop.blocks.alternating.armies import AlternatingArmies
from warwright.tabletop.blocks.alternating.fleeing import flee_on, rally
from warwright.tabletop.blocks.alternating.melee import melee_phase
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.one_use import use_items
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.armies import PreparedMember
from warwright.tabletop.blocks.fleeing import away_from
from warwright.tabletop.blocks.units import BlockMember, EffectiveProfile, MoveLimits
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.engine.state import GameSeed, Phase
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.units import Member

NEXT_VANGUARD = Question("next vanguard", "Which unit makes its Vanguard move next?", "routine")
NEXT_TO_RALLY = Question("next to rally", "Which unit tries to rally next?", "routine")

_LEADS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
"""Leads, as shares of the army's size. Each one that a side exceeds is worth a Battle Point."""
_EVEN, _PRIMARY = 10, 3
_WIDTHS = {0: 48, 3500: 60, 4000: 72}


def battle_points(lead: float, size: float, primary: int = 0, secondary: int = 0) -> int:
    """Out of 20, given a side's leads in Victory Points and objectives. Any may be below 0."""
    steps = bisect_left(_LEADS, abs(lead) / max(size, 1) - 1e-9)
    return _EVEN + (steps if lead > 0 else -steps) + _PRIMARY * max(-1, min(primary, 1)) + secondary


class NinthAgeArmies(AlternatingArmies):
    unit_type = NinthAgeUnit

    def __init__(self, forces: Mapping[Side, Force[Regiment]], notes: Notes) -> None:
        super().__init__(forces, notes, NinthAgeAttacks)
        self.spellbook = Spellbook(self.attack_cache)
        for profile in self.profiles:
            note_wizard(profile.regiment, notes)
        if all(any(each.profile.character for each in army) for army in self.armies.values()):
            notes.setting("duels")
        for side, army in self.armies.items():
            self._note_gates(side, [recruit.profile for recruit in army])

    def _note_gates(self, side: Side, profiles: Sequence[EffectiveProfile]) -> None:
        words = {word for profile in profiles for word in profile.words}
        if "ashes" in words and "gates" not in words:
            cause = f"no model that {side.name} fields has the Gates of the Netherworld"
            self.notes.assume("gates", f"{cause}, so its dead crumble from the first turn")

    def host_entry(self, force: Force[Regiment], index: int) -> int | None:
        """A Hidden model starts in no unit, whatever its list says."""
        unit = force.entries[index].unit
        return None if unit and unit.kit.says("hidden") else super().host_entry(force, index)

    def general(self, army: Sequence[PreparedMember]) -> PreparedMember | None:
        return next((recruit for recruit in army if "general" in recruit.profile.words), None)

    def new_battle(self, scenario: Scenario, game_seed: GameSeed) -> SpoilsOfWar:
        width = max(width for points, width in _WIDTHS.items() if self.size >= points)
        if width != scenario.width:
            usual = f"the rulebook's for {self.size:,.0f} points is {width}"
            sentence = f'it is {scenario.width:g}" wide, and {usual}"; --scenario picks another'
            self.notes.assume("table", sentence)
        return SpoilsOfWar(self, scenario, game_seed)


class SpoilsOfWar(MagicBattle):
    owed: Sequence[items.Owed] = ()
    """The hits that the hurt and the slain have yet to deal."""

    def __init__(self, prepared: NinthAgeArmies, scenario: Scenario, game_seed: GameSeed) -> None:
        super().__init__(prepared, scenario, game_seed)
        self.magic = NinthAgeMagic(
            self, spellbook=prepared.spellbook, shuffler=game_seed.random("flux")
        )
        self.objectives = Objectives(self, scenario.own.primary)
        self.cannot_charge, self.cannot_march, self.losers = [], [], []
        self.wounds_before_shots = {}
        self.just_revealed, self.have_swept = [], []
        self.fed_until = {}
        self.hierophants: dust.Hierophants = {}
        self.mourned: list[BlockMember] = []
        self.dealt_before: dict[BlockMember, int] = {}
        self.charged: list[AlternatingUnit] = []
        """The units that declared a charge in this player turn."""
        self.scoring: dict[AlternatingUnit, list[AlternatingUnit]] = {}
        """The Scoring units in combat as the Melee phase began, each with its enemies."""

    def first_turn_chooser(self, finished: Side) -> Side:
        return finished

    def deployment_phase(self) -> None:
        self.objectives.set_up()
        self.magic.select_spells()
        self.name_hierophants()
        self.deploy_armies()
        self.follow_auras()
        self.cannot_charge = [u for u in self.units if not self.in_zone(u.shape, u.side)[1]]
        self.vanguard_moves()

    def vanguard_moves(self) -> None:
        waiting = [unit for unit in self.units if unit.all_have("vanguard")]
        # The sides take their moves in the order in which they deployed these units.
        for side in [unit.side for unit in waiting]:
            unit = self.choose(side, NEXT_VANGUARD, [u for u in waiting if u.side is side])
            waiting.remove(unit)
            self.notes.use("vanguard-move")
            inches = min(m.profile.effects.highest("vanguard") or 0 for m in unit.members)
            self.active = unit.side
            NinthAgeMove(self, unit, MoveLimits(inches, inches, inches, pivots=True)).play()
            if unit.moved and unit.side is self.first:
                self.cannot_charge.append(unit)
        self.remove_casualties()

    def clone(self, game_seed: GameSeed | None = None) -> Self:
        twin = super().clone(game_seed)
        if game_seed:
            twin.magic.reshuffle(game_seed.random("flux"))
        return twin

    def start_player_turn(self) -> None:
        super().start_player_turn()
        self.just_revealed = []
        reveal_the_hidden(self)

    def charge_phase(self) -> None:
        charge_phase(self)
        self.charged = [unit for unit in self.units if unit.has_acted]

    def shooting_phase(self) -> None:
        shooting.shooting_phase(self, self.charged)

    def movement_phase(self) -> None:
        self.end_mists()
        movement_phase(self)

    def rally_phase(self) -> None:
        self.objectives.drop_spoils()
        waiting = self.own(self.active)
        while shaken := [u for u in waiting if u.fleeing and u.present and not u.foes]:
            unit = self.choose(self.active, NEXT_TO_RALLY, shaken)
            # A friend whom this unit panics tests in this phase only if it is later in the list.
            index = waiting.index(unit)
            waiting = [u for u in waiting[:index] if u in shaken] + waiting[index + 1 :]
            self.notes.use("shaken")
            if self.passes_discipline(unit, "Rally"):
                rally(self, unit)
            else:
                flee_on(self, unit, self._flight_direction(unit))

    def _flight_direction(self, unit: AlternatingUnit) -> tuple[float, float]:
        enemies = [enemy for enemy in self.own(unit.side.other) if not enemy.fleeing]
        nearest = min(enemies, key=lambda e: e.shape.distance(*unit.shape.front), default=None)
        return away_from(unit, nearest) if nearest else self.towards_home(unit)

    def melee_phase(self) -> None:
        self.scoring = {unit: list(unit.foes) for unit in self.units if is_scoring(unit)}
        engaged, self.losers = [unit for unit in self.units if unit.foes], []
        melee_phase(self)
        for unit in engaged:
            self.objectives.destroyed_in_combat[unit.side.other] += not unit.present
        self.objectives.drop_spoils()

    def before_melee_round(self, units: Sequence[AlternatingUnit]) -> None:
        self.fighting = units
        if any(member.has_refused for unit in units for member in unit.members):
            self.refresh_profiles()
        choose_weapons(self, units)
        use_items(self, units)
        choose_crush_attacks(self, units)
        items.whet_appetites(self, units)
        make_way(self, units)
        self.dealt_before = items.wounds_dealt(units)

    def wound(self, target: Member, wounds: int, by: Member | None, cause: str = "wounded") -> int:
        lost = super().wound(target, wounds, by, cause)
        if lost and isinstance(target, BlockMember) and target.profile.words & items.STRIKING_WORDS:
            in_melee = bool(self.fighting)
            self.owed = [*self.owed, *items.owed(self, target, lost, by, in_melee=in_melee)]
        return lost

    def remove_casualties(self) -> None:
        self._strike_back()
        super().remove_casualties()

    def after_blows(self, melee_units: dict[AlternatingUnit, MeleeUnit]) -> None:
        if self.owed:
            self._strike_back()
            for unit, melee_unit in melee_units.items():
                melee_unit.wounds = [member.wounds for member in unit.members]

    def _strike_back(self) -> None:
        while self.owed:
            first, *self.owed = self.owed
            items.strike_back(self, first)

    def after_break_tests(self, units: Sequence[AlternatingUnit]) -> None:
        self.fighting = ()

    def after_melee_round(self, units: Sequence[AlternatingUnit]) -> None:
        items.feed(self, units, self.dealt_before)

    def after_pursuits(
        self,
        units: Sequence[AlternatingUnit],
        pursuers: dict[AlternatingUnit, list[AlternatingUnit]],
    ) -> None:
        chasing = [unit for each in pursuers.values() for unit in each]
        post_combat_pivots(self, [unit for unit in units if unit not in chasing])
        combat_reforms(self, units)
        for fallen in units:
            if not fallen.present:
                self.objectives.take_spoils(fallen, self.scoring.get(fallen, ()))

    def score_objectives(self) -> None:
        if self.active is not self.first:
            self.objectives.end_game_turn()

    def end_player_turn(self) -> None:
        """An army that has the table to itself plays on, if it has ground to take."""
        left = {unit.side for unit in self.units + self.reserves if unit.wounds}
        plays_on = len(left) == len(Side) or (left and self.objectives.is_ground)
        if self.is_last_turn_over() or not plays_on:
            self.objectives.report()
            super().end_player_turn()

    def ashes_to_ashes(self) -> None:
        own = self.own(self.active)
        if not any("ashes" in member.profile.words for unit in own for member in unit.members):
            return
        if any(unit.any_has("gates") for unit in own):
            return
        for unit in own:
            with_rsr = (member for member in unit.standing if member.profile.regiment.stats.rsr)
            if crumbling := [member for member in with_rsr if member.profile.has("ashes")]:
                value = crumbling[0].profile.regiment.stats.rsr
                self.notes.use("ashes-roll-then-halve")
                modifier = crumbling[0].profile.effects.total("crumbling")
                wounds = self.roller.total(ashes_roll(value, modifier))
                lost = self.wound_members(crumbling, wounds, None, "crumbled")
                self.emit_loss("crumble", unit, lost, "to Ashes to Ashes")
        self.remove_casualties()

    def name_hierophants(self) -> None:
        dust.name_hierophants(self, self.hierophants)

    def dust_to_dust(self) -> None:
        if self.hierophants:
            dust.dust_to_dust(self, self.hierophants, self.mourned)

    def battle_points(self, side: Side) -> int:
        """Out of 20, if the battle were to end now."""
        lead = self.victory_points(side) - self.victory_points(side.other)
        tally, meets = self.objectives.tally, self.objectives.meets_secondary
        primary, secondary = tally(side) - tally(side.other), meets(side) - meets(side.other)
        return battle_points(lead, self.prepared.size, primary, secondary)

    def outcome(self) -> tuple[Side | None, str]:
        points = self.battle_points(Side.A)
        winner = None if points == _EVEN else Side.A if points > _EVEN else Side.B
        most = max(points, 2 * _EVEN - points)
        return winner, f"{most} Battle Points to {2 * _EVEN - most}"

    set_up = (Phase("deployment", deployment_phase),)
    turn_sequence = (
        Phase("start", start_player_turn),
        Phase("charge", charge_phase),
        Phase("movement", movement_phase),
        Phase("magic", MagicBattle.magic_phase),
        Phase("shooting", shooting_phase),
        Phase("rally", rally_phase),
        Phase("melee", melee_phase),
        Phase("end", ashes_to_ashes),
        Phase("end", dust_to_dust),
        Phase("end", score_objectives),
        Phase("end", end_player_turn),
    )
