"""A Warhammer battle in progress: how units move, who leads them, and what they are worth."""

from __future__ import annotations

from abc import ABC
from collections.abc import Sequence
from math import inf

from warwright.combat.state import Side
from warwright.dice.notation import Dice
from warwright.games.whfb6.battle.attacks import Armoury
from warwright.games.whfb6.battle.fighters import STUPEFIED, has_masters
from warwright.games.whfb6.combat.chances import FLIGHT
from warwright.games.whfb6.combat.combatant import Standing
from warwright.games.whfb6.combat.result import is_swift, running
from warwright.tabletop.blocks.player_turns import Pitched
from warwright.tabletop.blocks.state import COMMAND
from warwright.tabletop.blocks.units import Gait, Host, Reach, Stance, Troop
from warwright.tabletop.engine.deployment import roll_off
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.table.terrain import Piece

PRIZE = 100
"""The victory points for a General, a standard or a table quarter."""
HOLDING_STRENGTH = 5

_SLOWING = {"open": 1.0, "difficult": 2.0, "very difficult": 4.0, "impassable": inf}
_WIDTHS = (4, 5, 6, 8, 10)


def strength(host: Host) -> int:
    return sum([m.models * m.form.regiment.unit_strength for m in host.members])


def takes_wing(host: Host) -> bool:
    """A flyer walks in the ranks, beside a walker, and while it is stupefied."""
    return not host.files and STUPEFIED not in host.flags and host.all_have("flies")


def random_move(host: Host) -> Dice | None:
    form = host.members[0].form
    dice: Dice | None = form.regiment.mover.random_move
    return dice + form.effects.total("move") if dice and not takes_wing(host) else None


class Battle(Pitched, ABC):
    armoury: Armoury
    on_a_hill = ("High ground",)
    shunned = ("forest",)
    hemmed_in: Sequence[Troop] = ()
    """Those who began this turn too near an enemy to march, even if they leave their unit."""

    # Moving

    def slowing(self, body: Host, piece: Piece) -> float:
        cost, look = _SLOWING[piece.kind.going], piece.kind.look
        if not 1 < cost < inf or body.has("loose"):
            return cost if cost == inf else 1.0
        if body.all_have(look):
            self.notes.use(*["harsh-habitats"] * (look == "rocks"))
            return 1.0
        self.notes.use("difficult-ground")
        return cost

    def _pace(self, host: Host) -> tuple[int, int]:
        """Its Move and its charge: those of its slowest model, or of this turn's roll."""
        host.flying = takes_wing(host)
        if host.flying:
            return FLIGHT, FLIGHT
        self.notes.use(*["herd-speed"] * has_masters(host.forms))
        if host.roll is None:
            move = min([member.form.move for member in host.members])
            return move, 2 * move
        others = min([member.form.move for member in host.members[1:]], default=host.roll)
        return min(host.roll, others), min(host.roll, 2 * others)

    def gait(self, host: Host) -> Gait:
        move, double = self._pace(host)
        march = double if double == move or self._may_march(host) else move
        nimble = host.has("nimble")
        return Gait(
            move=move,
            march=march,
            shooting=march if nimble else move,
            reformed=march if nimble else 0,
            widths=[files for files in _WIDTHS if host.files != files <= host.models],
            nimble=nimble,
        )

    def _may_march(self, host: Host) -> bool:
        if host.any_has("plods"):
            self.notes.use("undead-double-pace")
            if not (host.has("driven") and self._led(host)):
                self.notes.use("undead-cannot-march")
                return False
        return host.members[0] not in self.hemmed_in or host.has("loose")

    def reach(self, host: Host) -> Reach:
        move, charge = self._pace(host)
        dice = random_move(host) if host.roll is None else None
        return Reach(dice or Dice(plus=charge), move)

    def running(self, host: Host, chasers: Sequence[Host] = ()) -> Dice:
        return running(is_swift([Standing(m.form.regiment, m.form.effects) for m in host.standing]))

    def may_join(self, character: Host, host: Host) -> bool:
        rides, ridden = (each.exposed.form.regiment.cavalry for each in (character, host))
        keeps_up = takes_wing(character) or (not takes_wing(host) and rides >= ridden)
        return keeps_up and not host.has("unruly")

    def sees_all_round(self, host: Host) -> bool:
        return host.has("nimble")

    def cover(self, host: Host, shooter: Host) -> int:
        return max(super().cover(host, shooter), host.is_in("water") and host.has("water"))

    def tie_winner(self, hosts: Sequence[Host]) -> Side:
        return next((host.side for host in hosts if host.won), None) or roll_off(self, "dice-off")

    # Leaders

    def _led(self, host: Host) -> Troop | None:
        """The General, if he is near enough to lead a unit."""
        found = self.general(host.side)
        return found[0] if found and _is_near(found[1], host) else None

    def marks(self, host: Host) -> tuple[str, ...]:
        marks = []
        if general := self._led(host):
            marks.append(f"Near General {self.armoury.test(Stance((general.form,)))[1]}")
        if (bearer := self.bearer(host.side, "army standard")) and _is_near(bearer, host):
            marks.append("Near Battle Standard")
        if host.foes and host.is_in("hill") and not all(foe.is_in("hill") for foe in host.foes):
            marks += self.on_a_hill
        return tuple(marks)

    def holds(self, host: Host, what: str, modifier: int = 0) -> bool:
        """Whether it passes a Leadership test."""
        return self.passes(host, what, *self.armoury.test(self.stance(host), modifier))

    # Winning

    def quarter(self, shape: Shape) -> tuple[bool, bool]:
        return 2 * shape.x > self.scenario.width, 2 * shape.y > self.scenario.depth

    def victory_points(self, side: Side) -> float:
        entries: dict[int, list[tuple[Troop, Host | None]]] = {}
        points = 0.0
        for member, home in self.fates(side.other):
            entries.setdefault(id(member.deeds), []).append((member, home))
            points += PRIZE * (member.general and (home is None or home.fleeing))
        for parts in entries.values():
            left = sum(
                [m.wounds / m.each if m.character else m.models for m, home in parts if home]
            )
            cost, full = (
                sum([m.full_cost for m, _ in parts]),
                sum([m.full / m.each for m, _ in parts]),
            )
            if all(home is None or home.fleeing for _, home in parts):
                points += cost
            elif 2 * left < full:
                points += -(-round(cost, 4) // 2)
        ours, theirs = ([h for h in self.own(each) if not h.fleeing] for each in (side, side.other))
        held = {self.quarter(host.shape) for host in ours if strength(host) >= HOLDING_STRENGTH}
        held -= {self.quarter(host.shape) for host in theirs}
        return points + PRIZE * (len(held) + sum([host.trophies for host in self.own(side)]))


def _is_near(leader: Host, host: Host) -> bool:
    return not leader.fleeing and (leader is host or within(host.shape, leader.shape, COMMAND))
