"""Fear, Panic and Frenzy on the table, and how a unit meets a charge."""

from __future__ import annotations

from abc import ABC
from collections.abc import Sequence

from warwright.combat.situation import Facing
from warwright.dice.notation import TWO_D6
from warwright.dice.rolls import Tree
from warwright.games.whfb6.battle.fighters import AFRAID, STUPEFIED, has_masters
from warwright.games.whfb6.battle.state import Battle
from warwright.tabletop.blocks.fleeing import away_from, break_off, flee, rout
from warwright.tabletop.blocks.shooting import farthest
from warwright.tabletop.blocks.units import Host
from warwright.tabletop.geometry.measure import gap, within
from warwright.tabletop.table.sight import in_front

NEARBY = 4
"""The inches within which friends who flee or are destroyed cause Panic."""

_NEAR_A_MELEE = 6


def stampedes(host: Host) -> bool:
    return host.members[0].form.regiment.is_herd and not has_masters(host.forms)


class Nervous(Battle, ABC):
    _bolting: Sequence[Host] = ()
    """Those that have panicked at a melee, and flee once it is over."""
    locked: Sequence[Host] = ()
    """Those that began this turn in a melee, which a pursuit may have begun without a blow."""

    # Panic

    def loses_heart(self, host: Host, by: Host | None) -> bool:
        """Whether it fails a Panic test, of which it takes one a phase at most."""
        if not (host.present and host.wounds) or host.fleeing or host.tested == self.phases:
            return False
        if host.has("immune"):
            return False
        self.notes.use("panic")
        host.tested = self.phases
        if self.holds(host, "Panic"):
            return False
        rout(host, by)
        self.tell("break", "{} panics.", host, unit=host)
        return True

    def bolt(self, host: Host, by: Host | None) -> None:
        if host.foes:
            for foe in host.foes:
                # It has had its pursuit, or its chance of one, in place of a move.
                foe.done |= foe.side is self.active
            self._lose_standard(host, break_off(self, host, list(host.foes)))
        elif host.present:
            enemy = by or self.nearest_enemy(host)
            flee(self, host, away_from(host, enemy) if enemy else self.towards_home(host))

    def panic(self, host: Host, by: Host | None) -> None:
        if self.loses_heart(host, by):
            self.bolt(host, by)

    def friends_near(self, host: Host, inches: float) -> list[Host]:
        own = self.own(host.side)
        return [
            other for other in own if other is not host and within(other.shape, host.shape, inches)
        ]

    def shot_at(self, host: Host, wounds: int, models: int, by: Host) -> None:
        if not host.wounds:
            for friend in self.friends_near(host, NEARBY):
                self.panic(friend, by)
        elif 4 * (models - host.models) >= models:
            self.panic(host, by)

    def decided(self, hosts: Sequence[Host]) -> None:
        fallen = [host for host in hosts if host.fleeing or not host.wounds]
        near = [friend for host in fallen for friend in self.friends_near(host, _NEAR_A_MELEE)]
        self._bolting = [h for h in near if self.loses_heart(h, None) and h not in hosts]

    def fought(self, hosts: Sequence[Host], pursuers: dict[Host, list[Host]]) -> None:
        for host, chasers in pursuers.items():
            self._lose_standard(host, chasers)
        for host in self._bolting:
            self.bolt(host, None)

    def _lose_standard(self, host: Host, pursuers: Sequence[Host]) -> None:
        troops = host.members[0]
        if troops.character or "standard" not in troops.form.words:
            return
        self.notes.use("captured-standards")
        troops.form = self.armoury.without(troops.form, "standard")
        if captor := next((pursuer for pursuer in pursuers if pursuer.present), None):
            captor.trophies += 1
            self.tell("objective", "{} captures the standard of {}.", captor, host, unit=captor)

    # Charges

    def _is_frightened(self, host: Host, enemy: Host) -> bool:
        """Whether it fails a Fear test."""
        if not self.armoury.fears(host.forms, enemy.forms):
            return False
        self.notes.use("fear-tests")
        return not self.holds(host, "Fear")

    def dares(self, host: Host, target: Host) -> bool:
        self.notes.use("measured-charges")
        return not self._is_frightened(host, target)

    def _runs_in_fear(self, host: Host, charger: Host) -> bool:
        if not self._is_frightened(host, charger):
            return False
        if self.armoury.is_outnumbered(host, charger):
            return True
        host.flags[AFRAID] = 1
        return False

    def must_charge(self, host: Host, targets: Sequence[Host]) -> Sequence[Host]:
        if stampedes(host):
            self.notes.use("herd-stampede")
            return targets[:1]
        return targets if self.is_frenzied(host) else ()

    def reactions(self, host: Host, charger: Host) -> Sequence[str]:
        if host.fleeing or self._runs_in_fear(host, charger):
            return ("flee",)
        if host.has("holds"):
            self.notes.use("undead-only-hold")
            return ("hold",)
        far = 2 * gap(host.shape, charger.shape) > self.reach(charger).dice.mean
        ready = not host.busy and STUPEFIED not in host.flags and farthest(self.armoury, host) > 0
        shoots = far and ready and (in_front(host.shape, charger.shape) or host.has("nimble"))
        return ["shoot"] * shoots + ["hold"] + ["flee"] * (not host.has("immune"))

    def arrived(self, host: Host, target: Host, facing: Facing) -> None:
        if target.fleeing:
            self.destroy(target, host.exposed, "caught", "{} is run down by {}.", host)
            for friend in self.friends_near(target, NEARBY):
                self.panic(friend, host)
        elif target in self.locked and self.phase == "movement":
            if self._runs_in_fear(target, host):
                rout(target, host)
                self.bolt(target, host)
            elif facing != "front":
                self.panic(target, host)

    def passes(self, host: Host, what: str, test: Tree, needs: int) -> bool:
        """No dice are thrown for a test that none could pass."""
        if what != "Break" or needs >= min(TWO_D6.chances):
            return super().passes(host, what, test, needs)
        why = "has lost by too much to pass a Break test"
        if any(self.armoury.is_outnumbered(host, foe) for foe in host.foes):
            why = "is beaten by a fearsome enemy that outnumbers it"
        self.tell("test", "{} {}.", host, why, unit=host, needs=needs)
        return False

    # Frenzy

    def is_frenzied(self, host: Host) -> bool:
        return host.has("frenzy")

    def holds_back(self, host: Host) -> bool:
        self.notes.use("restraint")
        return self.holds(host, "Leadership")

    def beaten(self, host: Host) -> None:
        frenzied = [member for member in host.standing if "frenzy" in member.form.words]
        for member in frenzied:
            member.form = self.armoury.without(member.form, "frenzy", "frenzied")
        if frenzied:
            self.tell("state", "{} loses its frenzy.", host, unit=host)
