"""A whole battle: setting up, priority, and the six phases of each turn."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.rules.effects import Effect
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D6
from warwright.games.aos3.ai.abilities import Adviser
from warwright.games.aos3.ai.forecasts import Forecaster
from warwright.games.aos3.battle.abilities import endless
from warwright.games.aos3.battle.abilities.commands import offer
from warwright.games.aos3.battle.abilities.magic import hurl
from warwright.games.aos3.battle.armies.army import Army, enlist
from warwright.games.aos3.battle.attacks import Armoury
from warwright.games.aos3.battle.battleplans import nexus, scoring
from warwright.games.aos3.battle.phases.battleshock import battleshock_phase, drop_strays
from warwright.games.aos3.battle.phases.charge import charge_phase
from warwright.games.aos3.battle.phases.combat import combat_phase
from warwright.games.aos3.battle.phases.hero import earn_points, hero_phase
from warwright.games.aos3.battle.phases.movement import head_starts, movement_phase
from warwright.games.aos3.battle.phases.shooting import shooting_phase
from warwright.games.aos3.battle.profiles import Forms, Stand
from warwright.games.aos3.battle.state import Battle
from warwright.games.aos3.battle.units import Band, Camp, band_of
from warwright.games.aos3.battle.wounds import blast
from warwright.games.aos3.units.muster import Troop
from warwright.tabletop.engine.deployment import deploy_in_turn, roll_off
from warwright.tabletop.engine.state import Deal, Verdict
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.skirmish.coherency import huddle
from warwright.tabletop.table.objectives import markers
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.units import Deeds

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


class Arena:
    """Two armies, read once. The games of a batch share its forms, strikes and forecasts."""

    def __init__(self, forces: Mapping[Side, Force[Troop]], notes: Notes) -> None:
        self.forces = forces
        self.armies = {side: enlist(forces[side], forces[side.other], notes) for side in Side}
        for name, sentence in _ASSUMED.items():
            notes.assume(name, sentence)
        quiet = notes.unprompted()
        self.forms = Forms(quiet, (e for army in self.armies.values() for e in _effects(army)))
        self.armoury = Armoury(quiet)
        self.forecaster = Forecaster(self.forms)

    def field(self, scenario: Scenario, deal: Deal) -> Battleplan:
        for store in (self.forms, self.armoury, self.forecaster.armoury):
            store.tidy()
        return Battleplan(self, scenario, deal)


def _effects(army: Army) -> Iterator[Effect]:
    powers = [*army.all_powers, *army.endless]
    for recruit in (*army.recruits, army.nexus):
        yield from recruit.troop.kit.effects
        powers += [*recruit.all_powers, *recruit.spells, *recruit.aspects]
    for power in powers:
        for grant in (power.instant, power.lasting, *(aura.grant for aura in power.auras)):
            yield from grant.effects


class Battleplan(Battle):
    def __init__(self, arena: Arena, scenario: Scenario, deal: Deal) -> None:
        super().__init__(scenario, deal, arena.forms, arena.armoury)
        for side in self.sides:
            army = arena.armies[side]
            self.deeds[side] = deeds = [Deeds() for _ in arena.forces[side].entries]
            bands = [
                band_of(each, self.forms.of(each, (), Stand(), ()), side, deeds[each.entry])
                for each in army.recruits
            ]
            self.camps[side] = Camp(side, army, bands, list(army.favours))
            self.reserves += map(self.enrol, bands)
            self.enlisted += [band.troops for band in bands]
        self.judge = self.adviser = Adviser(self, arena.forecaster)
        self.objectives = markers(self.plan.objectives)
        for objective in self.objectives:
            for piece in [p for p in self.pieces if p.kind.going == "impassable"]:
                if within(piece.shape, objective.piece.shape, _ROOM):
                    self.lift(piece)
            self.lay(objective.piece)
        ossiarchs = [side for side in self.sides if self.camps[side].army.brings_nexus]
        for side in [nexus.defender(self)] if self.plan.siege else ossiarchs:
            nexus.raise_nexus(self, side)

    def play(self) -> Verdict:
        self.notes.use("turn-sequence", "round-bases")
        self.set_up()
        verdict = None
        while verdict is None:
            self.play_round()
            if self.besieged:
                verdict = nexus.verdict(self)
            elif self.turn == self.scenario.turns:
                verdict = scoring.verdict(self)
        for band in (band for camp in self.camps.values() for band in camp.bands):
            band.troops.deeds.points_lost += band.recruit.points - band.points
            band.troops.deeds.survived += band.present
        return verdict

    def set_up(self) -> None:
        if self.besieged:
            self.notes.use("nexus-set-up")
            first = self.besieged.side
        else:
            self.notes.use("rolling-off")
            first = roll_off(self, "deployment")
        self.tell("roll", "{} sets up first.", first.name)
        drops: dict[object, list[Band]] = {}
        for band in self.reserves:
            together = (band.side, band.recruit.battalion) if band.form.has("one drop") else band
            drops.setdefault(together, []).append(band)
        self.reserves = []
        self.first = deploy_in_turn(self, first, list(drops.values()), self._formations)
        scoring.take_objectives(self)
        for side in self.sides:
            offer(self, side, "set-up")
        head_starts(self)

    def _formations(self, band: Band, ahead: float) -> Iterator[Shape]:
        for share in (1, 0.5):
            depth = self.scenario.deployment * share
            yield huddle(band.troops.models, band.recruit.width, (0, 0), ahead, depth)

    def play_round(self) -> None:
        self.turn += 1
        self.phase = "start"
        self.tell("turn", "Round {}.", self.turn)
        self._take_priority()
        for side in (self.first, self.first.other):
            earn_points(self, side)
        for side in (self.first, self.first.other):
            if not nexus.has_fallen(self):
                self.play_turn(side)
        for camp in self.camps.values():
            camp.points = 0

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
            gain = self.adviser.initiative
            chosen = self.choose(winner, "priority", first=lambda: gain(winner), second=lambda: 0.0)
            self.first = winner if chosen == "first" else winner.other
        self.tell(
            "roll", "{} takes the first turn.", self.first.name, first=self.first.name.lower()
        )

    def play_turn(self, side: Side) -> None:
        self.begin_turn(side)
        for name in PHASES:
            self.play_phase(name)
            if nexus.has_fallen(self):
                return
        drop_strays(self)
        self.expire("turn")
        if not self.besieged:
            scoring.score_turn(self)

    def begin_turn(self, side: Side) -> None:
        self.active, self.phase = side, "hero"
        self.adviser.ground.new_round()
        for band in self.bodies:
            band.new_turn()
        for camp in self.camps.values():
            camp.this_turn.clear()
        self.expire("round", side)
        self.camps[side].held.clear()
        for piece, owner in list(self.mists):
            if owner is side:
                self.mists.remove((piece, owner))
                piece.note = ""
        for band in self.bodies:
            self.form(band)
        self.tell("player", "{}'s turn.", side.name)

    def play_phase(self, name: str) -> None:
        self.phase = name
        for side in (self.active, self.active.other):
            offer(self, side, "phase")
            hurl(self, side)
        PHASES[name](self)
        for band in [band for band in self.bodies if band.bled]:
            self._collect(band)
        endless.feed(self)
        for band in self.bodies:
            band.new_phase()
        for camp in self.camps.values():
            camp.this_phase.clear()
        self.expire("phase")

    def _collect(self, band: Band) -> None:
        """What is due from a unit under contract, whose attacks have drawn blood."""
        for mark in band.marks:
            if "contract" in mark.power.lasting.words and band.present:
                own = self.forms.using(mark.user.recruit, mark.power.lasting, Stand())
                blast(self, "contract", own, mark.user, band, mark.power.name)
