"""A Ninth Age battle in progress: how units move, who leads them, and what shakes them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from math import inf

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.dice.notation import Dice
from warwright.dice.rolls import repeat
from warwright.games.t9a.battle.attacks import Armoury
from warwright.games.t9a.combat.chances import charge_range
from warwright.games.t9a.combat.result import is_decimated, running
from warwright.tabletop.blocks.attacks import KEPT
from warwright.tabletop.blocks.fleeing import rout
from warwright.tabletop.blocks.player_turns import Pitched
from warwright.tabletop.blocks.shooting import STANDING, shooters, stand_and_shoot
from warwright.tabletop.blocks.state import COMMAND
from warwright.tabletop.blocks.units import Form, Gait, Host, Reach, Stance, Troop
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.table.terrain import Piece

_FAILED_CHARGE = 4
_TALLEST_HIDDEN = 3
"""The greatest Height that anything but a forest covers."""
_HAZARD, _GAUNTLET = 6, 4
"""The rolls that hurt: in terrain, and on a flight through enemies or impassable ground."""
_PANIC = 3
"""The fewest Health Points lost to shots that call for a test."""


@lru_cache(KEPT)
def _charge_range(forms: tuple[Form, ...]) -> Dice:
    return charge_range([form.regiment for form in forms], [form.effects for form in forms])


class Battle(Pitched, ABC):
    routed = "Shaken"
    shunned = ("forest",)
    armoury: Armoury

    # Moving

    def slowing(self, body: Host, piece: Piece) -> float:
        return inf if piece.kind.going == "impassable" and not body.passing else 1.0

    def passes_terrain(self, host: Host) -> bool:
        return host.all_have("ghostly")

    def gait(self, host: Host) -> Gait:
        move = min(member.form.move for member in host.members)
        march = 2 * move if not host.any_has("driven") or self._led(host) else move
        light = host.all_have("nimble")
        change = 4 if host.any_has("musician") else 2
        widths = range(max(1, host.files - change), min(host.models, host.files + change) + 1)
        return Gait(
            move=move,
            march=march,
            shooting=march if light else move,
            reformed=march if light else move / 2,
            widths=[files for files in widths if files != host.files],
            pivots=True,
            nimble=light,
        )

    def reach(self, host: Host) -> Reach:
        return Reach(_charge_range(host.forms), _FAILED_CHARGE, free_wheel=True)

    def running(self, host: Host, chasers: Sequence[Host] = ()) -> Dice:
        enemies = [member.form.effects for enemy in chasers for member in enemy.standing]
        return running([member.form.effects for member in host.standing], enemies)

    def may_join(self, character: Host, host: Host) -> bool:
        return character.has("unstable") == host.any_has("unstable")

    def cover(self, host: Host, shooter: Host) -> int:
        tall = host.exposed.form.regiment.body.height > _TALLEST_HIDDEN
        return int(host.is_in("forest")) if tall else super().cover(host, shooter)

    def rushed(self, host: Host, ground: Sequence[Piece], through: Sequence[Host] = ()) -> None:
        if charger := next((other for other in through if other.declared is host), None):
            self.destroy(host, charger.exposed, "caught", "{} flees into {}.", charger)
            return
        gauntlet = any(other.side is not host.side for other in through)
        for member in host.standing:
            hazards = [_GAUNTLET] * gauntlet + [danger(member, p, host.fleeing) for p in ground]
            if hurts_on := min(filter(None, hazards), default=0):
                self._endanger(host, member, hurts_on)
        for friend in through:
            if friend.side is host.side and not host.feinted:
                self.panics(friend, None)

    def _endanger(self, host: Host, member: Troop, hurts_on: int) -> None:
        self.notes.use("dangerous-terrain")
        dice = (member.models + 1) // 2 * member.form.regiment.body.height
        lost = self.hit(member, repeat(dice, self.armoury.hazard(member.form, hurts_on)), None)
        whose = "" if member is host.members[0] else f" of {member.name}"
        self.tell_loss("hazard", host, lost, f"{whose} in Dangerous Terrain".strip())

    # Leaders and nerve

    def _helps(self, leader: Host | None, host: Host, relay: str) -> bool:
        if leader is None or leader.fleeing:
            return False
        near = leader is host or within(host.shape, leader.shape, COMMAND)
        return near or (host.any_has(relay) and host.any_has("captain"))

    def _led(self, host: Host) -> Troop | None:
        """The General, if the unit is under his Commanding Presence."""
        general, home = self.general(host.side) or (None, None)
        near = general and self._helps(home, host, "musician") and general.form.has("general")
        return general if near else None

    def marks(self, host: Host) -> tuple[str, ...]:
        marks = []
        if general := self._led(host):
            lent = self.armoury.discipline(Stance((general.form,)))
            marks.append(f"Near General {lent}")
        if self._helps(self.bearer(host.side, "army standard"), host, "standard"):
            marks.append("Near Battle Standard")
        return tuple(marks)

    def holds(self, host: Host, what: str, *, courage: bool = False) -> bool:
        """Whether it passes a Courage test, or a Command test."""
        return self.passes(host, what, *self.armoury.test(self.stance(host), courage))

    def panics(self, host: Host, by: Host | None) -> bool:
        if not host.free or host.tested == self.phases or host.any_has("fearless"):
            return False
        self.notes.use("panic")
        host.tested = self.phases
        if self.holds(host, "Panic", courage=True):
            return False
        rout(host, by)
        self.tell("break", "{} is Shaken.", host, unit=host)
        return True

    def shot_at(self, host: Host, wounds: int, models: int, by: Host) -> None:
        if wounds - host.wounds >= max(_PANIC, wounds / 4):
            self.panics(host, by)

    def reactions(self, host: Host, charger: Host) -> Sequence[str]:
        if host.fleeing:
            return "hold", "flee"
        if charger.any_has("terror") and self.panics(host, charger):
            return ("flee",)
        rooted = host.any_has("fearless") and not host.all_have("feints")
        return ("hold",) if rooted else ("hold", "flee")

    def redirects(self, host: Host) -> bool:
        return self.holds(host, "Redirect")

    def arrived(self, host: Host, target: Host, facing: Facing) -> None:
        self.notes.use(*["terrain"] * host.hindered, *["shaken"] * target.fleeing)

    def charged(self, host: Host, target: Host, inches: float) -> None:
        """Stand and Shoot."""
        ready = target.foes == {host: "front"} and not target.fleeing
        far = inches > min(member.form.regiment.body.cha for member in host.standing)
        if ready and far and any(shooters(self.armoury, target, 0, (STANDING,))):
            stand_and_shoot(self, target, host)

    def gives_up(self, host: Host) -> bool:
        decimated = bool(is_decimated(host.wounds, host.full))
        self.notes.use(*["decimated"] * decimated)
        return decimated

    # Winning

    @abstractmethod
    def battle_points(self, side: Side) -> int:
        """Of 20, were the battle to end now."""

    def victory_points(self, side: Side) -> float:
        points = 0.0
        for member, home in self.fates(side.other):
            halves = home.fleeing + is_decimated(member.wounds, member.full) if home else 2
            cost = round(member.full_cost, 4)
            points += cost if halves == 2 else -(-cost * halves // 2)
        return points


def is_scoring(host: Host) -> bool:
    """Summoned units have no standard."""
    return not host.fleeing and host.has("standard") and not host.has("nimble")


def danger(member: Troop, piece: Piece, fleeing: bool) -> int:
    """The roll that hurts a member in a piece of terrain, or 0."""
    form, kind = member.form, piece.kind
    if kind.going == "impassable":
        hurts_on = _GAUNTLET * fleeing
    else:
        wary = {"water": "metal", "wall": "construct"}.get(kind.look)
        mounted = kind.look == "forest" and form.regiment.mounted
        hurts_on = _HAZARD * bool(kind.look == "rocks" or mounted or (wary and form.has(wary)))
    return 0 if hurts_on and form.has("ghostly") else hurts_on
