"""Destroy the Nexus: the Rebels try to tear down the Ossiarchs' Bone-tithe Nexus."""

from __future__ import annotations

from dataclasses import dataclass, field

from warwright.combat.state import Side
from warwright.core.errors import refuse
from warwright.core.names import listed
from warwright.dice.notation import D6
from warwright.games.aos3.battle.abilities.declarations import GrantedEffects
from warwright.games.aos3.battle.allegiances.ossiarchs import OssiarchAllegiance
from warwright.games.aos3.battle.battleplans.core import Battleplan
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.tabletop.geometry.ranges import gaps, wholly_within


@dataclass(eq=False)
class DestroyTheNexus(Battleplan):
    battle: SigmarBattle
    nexus: SigmarUnit = field(init=False)

    def set_up_table(self) -> None:
        battle, place = self.battle, self.battle.scenario.place
        allegiances = (battle.allegiances[side] for side in Side)
        defender = next((a for a in allegiances if isinstance(a, OssiarchAllegiance)), None)
        if defender is None:
            raise refuse(place, "needs an army of Ossiarch Bonereapers", "Choose another scenario.")
        rebels = battle.side_states[defender.side.other].units
        if dead := list(dict.fromkeys(unit.name for unit in rebels if unit.prepared.is_a("Death"))):
            cause = f"needs a Rebel army with no Death units, and this has {listed(dead)}"
            raise refuse(place, cause, "Choose another army or scenario.")
        battle.notes.use("nexus-armies")
        defender.set_up_nexus(required=True)
        assert defender.state.terrain
        self.nexus = defender.state.terrain

    def first_to_deploy(self) -> Side:
        self.battle.notes.use("nexus-set-up")
        return self.nexus.side

    def given_first_turn(self) -> Side | None:
        if self.battle.turn > 1:
            return None
        self.battle.notes.use("nexus-first-turn")
        return self.nexus.side.other

    def start_hero_phase(self) -> None:
        """There are no battle tactics."""

    def end_turn(self) -> None:
        """Turns are not scored."""

    def is_decided(self) -> bool:
        return not self.nexus.wounds

    def terrain_to_attack(self, side: Side) -> SigmarUnit | None:
        return None if side is self.nexus.side else self.nexus

    def note_terrain_attack(self) -> None:
        self.battle.notes.use("tearing-down-the-nexus", "nexus-as-target")

    def bravery_effects(self, unit: SigmarUnit) -> list[GrantedEffects]:
        if unit.side is self.nexus.side or not unit.present:
            return []
        battle, rules = self.battle, ["rebel-hatred"]
        inches = battle.figure("near-the-nexus", "wholly_within")
        if wholly_within(unit.bases, self.nexus.shape, inches):
            rules.append("near-the-nexus")
        battle.notes.use(*rules)
        return [battle.profiles.states[rule] for rule in rules]

    def roll_penalty(self, user: SigmarUnit) -> int:
        steps = self.battle.notes.book.rules["nexus-weakening"].numbers["wounds"]
        penalty = sum([user.suffered >= wounds for wounds in steps]) if user is self.nexus else 0
        if penalty:
            self.battle.notes.use("nexus-weakening")
        return int(penalty)

    def end_round(self) -> None:
        battle, nexus = self.battle, self.nexus
        if self.is_decided():
            battle.notes.use("nexus-ends-at-once")
            battle.lift(next(piece for piece in battle.pieces if piece.shape is nexus.shape))
            winner, how = nexus.side.other, "a major victory, as the Nexus fell"
            battle.notes.use("glorious-victory")
            battle.finish(winner, how)
        elif battle.turn >= battle.scenario.turns or self._time_runs_out():
            verdict = self._verdict()
            battle.notes.use("glorious-victory")
            battle.finish(*verdict)

    def _time_runs_out(self) -> bool:
        battle = self.battle
        if battle.turn < battle.figure("nexus-game-length", "from_round"):
            return False
        battle.notes.use("nexus-game-length")
        needs = battle.figure("nexus-game-length", "ends_on") - battle.turn
        ends = battle.roller.throw("game length", D6) >= needs
        outcome = "ends" if ends else "goes on"
        battle.emit("roll", "A roll of {}+ would end the battle, and it {}.", needs, outcome)
        return ends

    def _verdict(self) -> tuple[Side | None, str]:
        """Who wins a battle that ends with the Nexus standing, and how."""
        battle, shape, defender = self.battle, self.nexus.shape, self.nexus.side
        if not battle.around(shape, defender.other, battle.figure("glorious-victory", "clear")):
            return defender, "a major victory, with no Rebel at the Nexus"
        battle.notes.use("nexus-scoring")
        inches, scores = battle.figure("glorious-victory", "scoring"), dict.fromkeys(Side, 0)
        for unit in battle.units:
            near = sum([gap <= inches for gap in gaps(unit.bases, shape)])
            scores[unit.side] += near * unit.troops.wounds_each
        sentence = "The Wounds near the Nexus add up to {} for A and {} for B."
        battle.emit("score", sentence, *scores.values())
        if scores[Side.A] == scores[Side.B]:
            return None, "equal Wounds near the Nexus"
        return max(scores, key=scores.__getitem__), "a minor victory, on Wounds near the Nexus"
