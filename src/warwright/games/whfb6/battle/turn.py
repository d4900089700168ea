"""A whole battle: each step of a player's turn, and the margin of victory."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D6
from warwright.games.whfb6.ai.evaluator import Adviser
from warwright.games.whfb6.battle.attacks import Armoury
from warwright.games.whfb6.battle.fighters import AFRAID, STUPEFIED
from warwright.games.whfb6.battle.psychology import NEARBY, Nervous, stampedes
from warwright.games.whfb6.battle.state import PRIZE, random_move, strength
from warwright.games.whfb6.combat.undead import crumble_roll
from warwright.games.whfb6.units.regiment import Regiment
from warwright.tabletop.blocks.armies import Camp, Recruit
from warwright.tabletop.blocks.charging import declare_charges, move_chargers
from warwright.tabletop.blocks.fleeing import flee_on, rally
from warwright.tabletop.blocks.melee import melee_phase
from warwright.tabletop.blocks.movement import march, walk
from warwright.tabletop.blocks.orders import move_units
from warwright.tabletop.blocks.shooting import shooting_phase
from warwright.tabletop.blocks.units import Host
from warwright.tabletop.engine.decisions import Advance
from warwright.tabletop.engine.state import Deal
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Box, Point
from warwright.tabletop.table.paths import advance
from warwright.tabletop.table.scenario import Scenario

_MARCH_BLOCK = 8
_MARGINS = {0.6: "a massacre", 0.3: "a solid victory", 0.15: "a minor victory"}
"""By the least lead, as a share of the game's size."""


class Arena(Camp):
    def __init__(self, forces: Mapping[Side, Force[Regiment]], notes: Notes) -> None:
        super().__init__(forces, notes, Armoury)
        if any(form.character for form in self.forms):
            self.leave_out("Challenges")
        if any("army standard" in form.words for form in self.forms):
            self.leave_out("Capturing a Battle Standard")
        self.leave_out("Lapping round", "Redirected charges")

    def general(self, army: Sequence[Recruit]) -> Recruit | None:
        """Whoever is named, or else whoever has the highest Leadership of those who may lead."""
        if named := next((recruit for recruit in army if recruit.form.has("commands")), None):
            return named
        able = [
            recruit
            for recruit in army
            if recruit.form.character and recruit.form.regiment.profile.may_lead
            if "army standard" not in recruit.form.words
        ]
        best = max(able, key=lambda recruit: recruit.form.regiment.stats.ld, default=None)
        if best:
            self.notes.assume("general", f"{best.form.regiment.name} has the highest Leadership")
        return best

    def premium(self, recruit: Recruit, side: Side) -> float:
        """The General is worth victory points, and an army book's undead fall apart without him."""
        if recruit is not self.generals[side]:
            return 0.0
        bound = (each for each in self.armies[side] if "bound" in each.form.words)
        return PRIZE + 0.3 * sum(each.cost * each.form.regiment.models for each in bound)

    def field(self, scenario: Scenario, deal: Deal) -> PitchedBattle:
        return PitchedBattle(self, scenario, deal)


class PitchedBattle(Nervous):
    def __init__(self, arena: Arena, scenario: Scenario, deal: Deal) -> None:
        super().__init__(arena, scenario, deal)
        self.judge = Adviser(self, min(_MARGINS) * arena.size, "driven")
        self.bereaved: list[Side] = []
        """The sides whose General has died."""

    def picks_the_start(self, finished: Side) -> Side:
        while True:
            ours, theirs = (self.roller.throw("first turn", D6) for _ in Side)
            if ours + 1 != theirs:
                return finished if ours + 1 > theirs else finished.other

    def phases_of_a_turn(self) -> None:
        self.start_of_turn()
        self.movement_phase()
        self._mourn()
        shooting_phase(self)
        self._mourn()
        melee_phase(self)
        self._mourn()
        for host in self.bodies:
            host.flags.pop(AFRAID, None)

    def start_of_turn(self) -> None:
        if self.active in self.bereaved:
            self._crumble(self.active)
        own, enemies = self.own(self.active), self.own(self.active.other)
        blocked = (h for h in own if any(within(h.shape, e.shape, _MARCH_BLOCK) for e in enemies))
        self.hemmed_in = [member for host in blocked for member in host.members]
        fleeing = [host for host in own if host.fleeing]
        for host in own:
            near = (friend for friend in fleeing if within(host.shape, friend.shape, NEARBY))
            if sum(map(strength, near)) > strength(host):
                self.panic(host, None)
        for host in self.own(self.active):
            host.flags.pop(STUPEFIED, None)
            dull = not host.fleeing and self.armoury.is_dull(host.forms)
            if dull and not self.holds(host, "Stupidity"):
                host.flags[STUPEFIED], host.done, host.busy = 1, True, True
            self._roll_its_move(host)
        self.locked = [host for host in self.bodies if host.foes]

    def _roll_its_move(self, host: Host) -> None:
        if host.free and (dice := random_move(host)):
            self.notes.use("random-movement", "random-move")
            host.roll = self.roller.throw("Move", dice)
            self.tell("roll", '{} has a Move of {}".', host, host.roll, unit=host)

    def movement_phase(self) -> None:
        self.begin("movement")
        declare_charges(self)
        for host in self.own(self.active):
            if host.present and host.fleeing and not host.done:
                self._rally_or_flee(host)
            elif host.free and STUPEFIED in host.flags:
                self._drift(host)
        move_chargers(self)
        for host in self.own(self.active):
            if host.free and not host.done and stampedes(host):
                self._stampede(host)
        move_units(self)

    def _rally_or_flee(self, host: Host) -> None:
        self.notes.use("rallying")
        enough = 4 * host.models >= sum(member.full / member.each for member in host.members)
        bonus = max(member.form.effects.total("rallies") for member in host.members)
        if enough and self.holds(host, "Rally", bonus):
            rally(self, host)
            host.done = host.busy = not (host.feinted and host.has("nimble"))
            if not host.done:
                self._roll_its_move(host)
        else:
            flee_on(self, host, self._nearest_edge(host))

    def _nearest_edge(self, host: Host) -> Point:
        table, x, y = self.scenario, host.shape.x, host.shape.y
        ways = {
            (0.0, -1.0): y,
            (0.0, 1.0): table.depth - y,
            (-1.0, 0.0): x,
            (1.0, 0.0): table.width - x,
        }
        return min(ways, key=ways.__getitem__)

    def _drift(self, host: Host) -> None:
        shape, gait = host.shape, self.gait(host)
        dx, dy = (shape.ux, shape.uy) if isinstance(shape, Box) else (0, self.forwards(host.side))
        ahead = shape.x + dx * gait.move, shape.y + dy * gait.move
        walk(self, host, partial(advance, self, host, ahead), gait, gait.move / 2)

    def _stampede(self, host: Host) -> None:
        host.done = True
        if enemy := self.nearest_enemy(host):
            self.notes.use("herd-stampede")
            self.tell("state", "{} stampedes at {}.", host, enemy, unit=host, target=enemy)
            gait = self.gait(host)
            march(self, host, Advance((enemy.shape.x, enemy.shape.y)), gait, gait.march)

    def _mourn(self) -> None:
        for member in self.enlisted:
            fallen = member.general and not member.wounds and "bound" in member.form.words
            if fallen and member.side not in self.bereaved:
                self.bereaved.append(member.side)
                self._crumble(member.side)

    def _crumble(self, side: Side) -> None:
        for host in self.own(side):
            troops = host.members[0]
            if not troops.character and troops.form.has("bound"):
                self.notes.use("death-of-the-general")
                needs = self.armoury.test(self.stance(host))[1]
                lost = self.wound(troops, self.roller.total(crumble_roll(needs)), None, "crumbled")
                self.tell_loss("crumble", host, lost, "for want of its General")
        self.settle()

    def outcome(self) -> tuple[Side | None, str]:
        self.notes.use("victory-margins")
        lead = self.victory_points(Side.A) - self.victory_points(Side.B)
        for share, name in _MARGINS.items():
            if lead and abs(lead) >= share * self.camp.size - 1e-9:
                return Side.A if lead > 0 else Side.B, name
        return None, "neither side has a lead to speak of"
