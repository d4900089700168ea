"""A whole battle: deployment, the six phases of each turn, and Attrition."""

from __future__ import annotations

from collections.abc import Mapping
from math import floor

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.rules.notes import Notes
from warwright.games.arcana.ai.evaluator import DRAW
from warwright.games.arcana.ai.forecast_cache import Reckonings
from warwright.games.arcana.ai.magic import Adviser
from warwright.games.arcana.battle.armies import hosts_of, recruits
from warwright.games.arcana.battle.attacks import Armoury
from warwright.games.arcana.battle.magic.lasting import recur
from warwright.games.arcana.battle.magic.phase import magic_phase
from warwright.games.arcana.battle.phases.fleeing import fleeing_phase
from warwright.games.arcana.battle.phases.melee import melee_phase
from warwright.games.arcana.battle.phases.missiles import missile_phase
from warwright.games.arcana.battle.phases.morale import morale_phase, on_dice
from warwright.games.arcana.battle.phases.movement import movement_phase, take_initiative
from warwright.games.arcana.battle.profiles import Forms
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Host
from warwright.games.arcana.combat.morale import morale_test
from warwright.games.arcana.units.muster import Regiment
from warwright.tabletop.engine.deployment import deploy
from warwright.tabletop.engine.state import Deal, Verdict
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.units import Deeds

_MOST_FORMS = 800
_STEP = 0.1
"""Each such share of losses past the threshold makes an army's test 1 harder."""


class Arena:
    """Two armies, read once. The games of a batch share its forms, strikes and forecasts."""

    def __init__(self, forces: Mapping[Side, Force[Regiment]], notes: Notes) -> None:
        self.forms = Forms(notes.unprompted())
        self.armoury = Armoury(self.forms.notes)
        self.reckonings = Reckonings(notes)
        self.forces = forces
        self.armies = {side: recruits(force, self.forms, notes) for side, force in forces.items()}

    def field(self, scenario: Scenario, deal: Deal) -> Attrition:
        if len(self.forms) > _MOST_FORMS:
            self.forms.forget()
        return Attrition(self, scenario, deal)


class Attrition(Battle):
    def __init__(self, arena: Arena, scenario: Scenario, deal: Deal) -> None:
        super().__init__(scenario, deal, arena.forms, arena.armoury)
        self.judge = self.adviser = Adviser(self, arena.reckonings)
        for side in self.sides:
            self.deeds[side] = [Deeds() for _ in arena.forces[side].entries]
            for host in hosts_of(arena.armies[side], side, self.deeds[side], self.notes):
                host.files = self.adviser.best_files(host)
                self.reserves.append(self.enrol(host))
                self.enlisted += host.members

    def play(self) -> Verdict:
        self.notes.use("turn", "table", "formations")
        seen = [host for host in self.reserves if not self._infiltrates(host)]
        self.reserves = [host for host in self.reserves if host not in seen]
        deploy(self, seen)
        for host in self.bodies:
            if self.must_skirmish(host):
                self.scatter(host, "in the forest")
        verdict = None
        while verdict is None:
            self.play_turn()
            verdict = self.verdict()
        for member in self.enlisted:
            member.deeds.points_lost += member.full_cost - member.models * member.cost
            member.deeds.survived += member.wounds > 0
            member.deeds.broke = min(1, member.deeds.broke)
        return verdict

    def _infiltrates(self, host: Host) -> bool:
        """Whether it stays off the table for now."""
        if not all("infiltrates" in member.form.words for member in host.members):
            return False
        # Coming on beside the enemy gains a turn or two, unless it can shoot that far already.
        table = self.scenario
        far = self.judge.reach(host) < table.depth - table.deployment
        chosen = self.choose(
            host.side, "infiltrate or deploy", infiltrate=lambda: far, deploy=lambda: 0.5
        )
        return chosen == "infiltrate" and all(m.form.has("infiltrates") for m in host.members)

    def play_turn(self) -> None:
        self.turn += 1
        self.phase = "start"
        for host in self.bodies:
            host.new_turn()
        self.tell("turn", "Turn {}.", self.turn)
        recur(self, "turn")
        fleeing_phase(self)
        take_initiative(self)
        recur(self, "movement")
        movement_phase(self)
        magic_phase(self)
        missile_phase(self)
        melee_phase(self)
        self.phase = "morale"
        recur(self, "morale")
        morale_phase(self)
        self._end_turn()

    def _end_turn(self) -> None:
        self.phase = "end"
        for host in self.bodies:
            if host.disrupted_until <= self.turn:
                host.disrupted_until = 0
            if host.files and not host.foes and self.must_skirmish(host):
                self.scatter(host)
        for charm in [c for c in self.charms if c.until is not None and c.until <= self.turn]:
            self.end(charm)
            self.tell("spell", "{} wears off.", charm.spell.name)

    def verdict(self) -> Verdict | None:
        """How the battle has ended, if it has."""
        losses = {side: self.losses(side) for side in self.sides}
        broken = [side for side in self.sides if self._breaks(side, losses[side])]
        if len(broken) == 1:
            how = "broke" if self.own(broken[0]) else "was destroyed"
            return Verdict(broken[0].other, f"the enemy {how}", self.turn, losses)
        if not broken and self.turns_left:
            return None
        self.notes.use("attrition")
        lead = losses[Side.B] - losses[Side.A]
        winner = None if abs(lead) <= DRAW + 1e-9 else Side.A if lead > 0 else Side.B
        when = "both armies broke" if broken else "time ran out"
        why = "it had lost the smaller share" if winner else "the losses were about even"
        return Verdict(winner, f"{why} when {when}", self.turn, losses)

    def _breaks(self, side: Side, losses: float) -> bool:
        past = losses - self.notes.setting("break-point") / 100 + 1e-9
        army = self.own(side)
        if past < 0 and (army or any(host.side is side for host in self.reserves)):
            return False
        self.notes.use("attrition")
        if not army:
            return True
        number = max(m.morale for host in army for m in host.standing) - floor(past / _STEP)
        failed = self.roller.total(morale_test(number))
        sentence = "Army {} has lost {:.0%}, and {} its break test, needing {}."
        verb, needs = "fails" if failed else "passes", on_dice(number)
        self.tell("army", sentence, side.name, losses, verb, needs, needs=needs)
        return bool(failed)
