"""A whole battle: each step of a player's turn, and the margin of victory."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import repeat

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.errors import refuse
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D6
from warwright.games.whfb6.army.detachments import has_a_parent, parents
from warwright.games.whfb6.battle.animosity import AnimosityRules
from warwright.games.whfb6.battle.army_books import ArmyBookRules
from warwright.games.whfb6.battle.attacks import WarhammerAttacks
from warwright.games.whfb6.battle.combatants import AFRAID, STUPEFIED
from warwright.games.whfb6.battle.detachments import DetachmentRules
from warwright.games.whfb6.battle.fanatics import FanaticRules
from warwright.games.whfb6.battle.growth import GrowthRules
from warwright.games.whfb6.battle.machines import MachineRules
from warwright.games.whfb6.battle.magic.rules import MagicRules
from warwright.games.whfb6.battle.magic.spellbook import MagicArmies
from warwright.games.whfb6.battle.melee import MeleeRules
from warwright.games.whfb6.battle.monsters import MonsterRules
from warwright.games.whfb6.battle.nets import NetRules
from warwright.games.whfb6.battle.psychology import PANIC_RANGE, stampedes
from warwright.games.whfb6.battle.state import is_flying, move_dice, strength
from warwright.games.whfb6.combat.undead import crumble_roll
from warwright.games.whfb6.pricing.model_cost import house_tables
from warwright.games.whfb6.units.regiment import Regiment
from warwright.tabletop.blocks.alternating.charging import declare_charges, move_chargers
from warwright.tabletop.blocks.alternating.charging_out import characters_charge_out
from warwright.tabletop.blocks.alternating.fleeing import flee_on, rally
from warwright.tabletop.blocks.alternating.melee import melee_phase
from warwright.tabletop.blocks.alternating.movement import AlternatingMove, advance_unit, move_units
from warwright.tabletop.blocks.alternating.shooting import shooting_phase
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.armies import PreparedMember
from warwright.tabletop.blocks.movement import move_along
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.engine.orders import Advance
from warwright.tabletop.engine.state import GameSeed, Phase
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Box, Shape
from warwright.tabletop.table.paths import advance
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.units import Member

NEXT_FORCED = Question("next forced", "Which unit rallies or makes a forced move next?", "routine")

_MARCH_BLOCK = 8
MARGINS = {0.6: "a massacre", 0.3: "a solid victory", 0.15: "a minor victory"}
"""Each kind of victory, by the lead that it needs as a share of the game's size."""


class WarhammerArmies(MagicArmies):
    def __init__(self, forces: Mapping[Side, Force[Regiment]], notes: Notes) -> None:
        fielded = {side: _without_doubtful(force) for side, force in forces.items()}
        super().__init__(fielded, notes, WarhammerAttacks)
        self.parents = {side: parents(force) for side, force in fielded.items()}
        prices = (entry.price for force in fielded.values() for entry in force.entries)
        for table, about in house_tables(*prices):
            notes.assume(table, about)

    def host_entry(self, force: Force[Regiment], index: int) -> int | None:
        """A detachment `joins` its parent only in the list."""
        return None if has_a_parent(force.entries[index]) else super().host_entry(force, index)

    def general(self, army: Sequence[PreparedMember]) -> PreparedMember | None:
        """Whoever is named, or else whoever has the highest Leadership of those who may lead."""
        if named := next((recruit for recruit in army if recruit.profile.has("commands")), None):
            return named
        able = [
            recruit
            for recruit in army
            if recruit.profile.character and recruit.profile.regiment.profile.may_lead
            if "army standard" not in recruit.profile.words
        ]
        best = max(able, key=lambda recruit: recruit.profile.regiment.stats.ld, default=None)
        if best:
            self.notes.assume("general", f"{best.profile.regiment.name} has the highest Leadership")
        return best

    def new_battle(self, scenario: Scenario, game_seed: GameSeed) -> PitchedBattle:
        return PitchedBattle(self, scenario, game_seed)


def _without_doubtful(force: Force[Regiment]) -> Force[Regiment]:
    """An entry whose stats are in doubt stays off the table, as one with none does."""
    entries = tuple(
        replace(entry, unit=None) if entry.unit and entry.unit.profile.cannot_fight else entry
        for entry in force.entries
    )
    if force.entries and all(entry.unit is None for entry in entries):
        raise refuse(force.place, "has no unit that can fight", "`warwright import` says why.")
    return replace(force, entries=entries)


def _is_march_blocked(shape: Shape, enemies: Sequence[Shape]) -> bool:
    return any(map(within, repeat(shape), enemies, repeat(_MARCH_BLOCK)))


def _rallies_or_drifts(unit: AlternatingUnit) -> bool:
    if unit.fleeing:
        return unit.present and not unit.move_used
    return STUPEFIED in unit.flags and unit.is_ready


class WarhammerMove(AlternatingMove):
    def leave(self, character: Member) -> None:
        if not self.falls_back(character):
            super().leave(character)


class PitchedBattle(
    ArmyBookRules,
    MachineRules,
    MeleeRules,
    MagicRules,
    FanaticRules,
    DetachmentRules,
    MonsterRules,
    AnimosityRules,
    GrowthRules,
    NetRules,
):
    def __init__(self, prepared: WarhammerArmies, scenario: Scenario, game_seed: GameSeed) -> None:
        super().__init__(prepared, scenario, game_seed)
        self.leaderless: list[Side] = []
        """The sides of undead whose General has died."""
        self.has_fanatics = any("fanatics" in profile.words for profile in prepared.profiles)
        self.pair_detachments(prepared.parents)

    def first_turn_chooser(self, finished: Side) -> Side:
        praying = [side for side in Side if self.prays(side)]
        if len(praying) == 1:
            return praying[0].other
        while True:
            ours, theirs = (self.roller.throw("first turn", D6) for _ in Side)
            if ours + 1 != theirs:
                return finished if ours + 1 > theirs else finished.other

    def magic_phase(self) -> None:
        self.cast_spells()
        self.after_magic_or_shooting()
        self._check_undead_generals()

    def shooting_phase(self) -> None:
        shooting_phase(self)
        self.after_magic_or_shooting()
        self._check_undead_generals()

    def melee_phase(self) -> None:
        melee_phase(self)
        self.remove_casualties()
        self.grow()
        self.release_fanatics()
        self._check_undead_generals()
        for unit in self.units:
            unit.flags.pop(AFRAID, None)

    def start_of_turn(self) -> None:
        if self.active in self.leaderless:
            self._crumble(self.active)
        own = self.own(self.active)
        enemies = [enemy.shape for enemy in self.own(self.active.other) if not enemy.hazard]
        blocked = [unit for unit in own if _is_march_blocked(unit.shape, enemies)]
        self.march_blocked = [member for unit in blocked for member in unit.members]
        fleeing = [unit for unit in own if unit.fleeing]
        for unit in own if fleeing else ():
            near = (friend for friend in fleeing if within(unit.shape, friend.shape, PANIC_RANGE))
            minded = (friend for friend in near if self.panics_at(unit, friend))
            if sum(map(strength, minded)) > strength(unit):
                self.panic(unit, None)
        self.test_for_terror()
        for unit in self.own(self.active):
            unit.flags.pop(STUPEFIED, None)
            is_stupid = not unit.fleeing and self.attack_cache.is_stupid(unit.profiles)
            if is_stupid and not self.passes_leadership(unit, "Stupidity"):
                unit.flags[STUPEFIED], unit.move_used, unit.has_acted = 1, True, True
            unit.flying = is_flying(unit)
            self._roll_its_move(unit)
        self.test_riderless_monsters()
        self.test_for_animosity()
        self.release_fanatics()
        self.engaged_at_start = [unit for unit in self.units if unit.foes]

    def _roll_its_move(self, unit: AlternatingUnit) -> None:
        if unit.is_ready and (dice := move_dice(unit)):
            self.notes.use("random-movement", "random-move")
            unit.rolled_move = self.roller.throw("Move", dice)
            self.emit("roll", '{} has a Move of {}".', unit, unit.rolled_move, unit=unit)

    def movement_phase(self) -> None:
        side = self.active
        self.move_wild_monsters()
        declare_charges(self, barred=list(filter(self._characters_charge_out, self.own(side))))
        supports = self.supports()
        self.give_supporting_fire(supports)
        for unit in self.in_chosen_order(side, NEXT_FORCED, self.own(side), _rallies_or_drifts):
            if unit.fleeing:
                self._rally_or_flee(unit)
            else:
                self._drift(unit)
        self.move_fanatics()
        move_chargers(self)
        self.make_supporting_charges(supports)
        herds = filter(stampedes, self.own(side))
        for unit in self.in_chosen_order(side, NEXT_FORCED, herds, AlternatingUnit.may_move):
            self._stampede(unit)
        move_units(self, WarhammerMove)
        self.release_fanatics()
        for unit in self.own(side):
            unit.flying = is_flying(unit)
        self._check_undead_generals()

    def _characters_charge_out(self, unit: AlternatingUnit) -> bool:
        """Whether any does. None leaves a unit that may be bound to charge."""
        if len(unit.members) == 1 or not unit.may_move():
            return False
        able = [m for m in unit.members[1:] if m.character and m.models == 1 and not m.carried]
        if not able or self.is_frenzied(unit) or stampedes(unit):
            return False
        return characters_charge_out(self, unit, able)

    def _rally_or_flee(self, unit: AlternatingUnit) -> None:
        self.notes.use("rallying")
        enough = 4 * unit.models >= sum(
            member.full_wounds / member.wounds_each for member in unit.members
        )
        bonus = max(member.profile.effects.total("rallies") for member in unit.members)
        if enough and self.passes_leadership(unit, "Rally", bonus):
            rally(self, unit)
            unit.move_used = unit.has_acted = not (unit.fled_by_choice and unit.has("nimble"))
            if not unit.move_used:
                self._roll_its_move(unit)
        else:
            flee_on(self, unit, self.nearest_edge(unit))

    def _drift(self, unit: AlternatingUnit) -> None:
        shape, limits = unit.shape, self.move_limits(unit)
        dx, dy = (shape.ux, shape.uy) if isinstance(shape, Box) else (0, self.forwards(unit.side))
        ahead = shape.x + dx * limits.move, shape.y + dy * limits.move
        move_along(self, unit, partial(advance, self, unit, ahead), limits, limits.move / 2)

    def _stampede(self, unit: AlternatingUnit) -> None:
        unit.move_used = True
        if enemy := self.nearest_enemy(unit):
            self.notes.use("herd-stampede")
            self.emit("state", "{} stampedes at {}.", unit, enemy, unit=unit, target=enemy)
            limits = self.move_limits(unit)
            advance_unit(self, unit, Advance((enemy.shape.x, enemy.shape.y)), limits, limits.march)

    def _check_undead_generals(self) -> None:
        """An army of undead crumbles at the end of the phase in which its General dies."""
        for member in self.listed_members:
            fallen = member.general and not member.wounds and "bound" in member.profile.words
            if fallen and member.side not in self.leaderless:
                self.leaderless.append(member.side)
                self._crumble(member.side)

    def _crumble(self, side: Side) -> None:
        for unit in self.own(side):
            troops = unit.members[0]
            if not troops.character and troops.profile.has("bound"):
                self.notes.use("death-of-the-general")
                needs = self.attack_cache.leadership(self.snapshot(unit))
                lost = self.wound(troops, self.roller.total(crumble_roll(needs)), None, "crumbled")
                self.emit_loss("crumble", unit, lost, "for want of its General")
        self.remove_casualties()

    def outcome(self) -> tuple[Side | None, str]:
        self.notes.use("victory-margins")
        lead = self.victory_points(Side.A) - self.victory_points(Side.B)
        for share, name in MARGINS.items():
            if lead and abs(lead) >= share * self.prepared.size - 1e-9:
                return Side.A if lead > 0 else Side.B, name
        return None, "neither side has a lead to speak of"

    set_up = (
        Phase("deployment", MagicRules.choose_spells),
        Phase("deployment", AlternatingBattle.deploy_armies),
    )
    turn_sequence = (
        Phase("start", AlternatingBattle.start_player_turn),
        Phase("start", MagicRules.spells_at_start_of_turn),
        Phase("start", start_of_turn),
        Phase("movement", movement_phase),
        Phase("magic", magic_phase),
        Phase("shooting", shooting_phase),
        Phase("melee", melee_phase),
        Phase("end", MagicRules.spells_at_end_of_turn),
        Phase("end", AlternatingBattle.end_player_turn),
    )
