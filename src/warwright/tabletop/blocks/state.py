"""A battle of regiments in progress: what each game must say, and clearing the dead."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from warwright.combat.joined import share_losses
from warwright.combat.rolled import struck
from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.core.names import counted
from warwright.dice.notation import Dice
from warwright.dice.rolls import Tree
from warwright.tabletop.blocks.armies import Camp
from warwright.tabletop.blocks.units import Gait, Host, Reach, Stance, Troop
from warwright.tabletop.engine.state import Deal, Field
from warwright.tabletop.geometry.measure import CONTACT, within
from warwright.tabletop.geometry.shapes import Point
from warwright.tabletop.table.charges import engage_touching, step_up
from warwright.tabletop.table.footprints import is_fitted, refit, scattered
from warwright.tabletop.table.pile_in import pile_in
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.sight import cover, in_front, sees
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import Deeds

COMMAND = 12
"""The inches over which a general and a battle standard help their friends."""

_CLOSING_UP = 3.0
_LOST_TOUCH = 1.0


class Battle(Field[Host], ABC):
    routed = "fleeing"
    on_a_hill: tuple[str, ...] = ()
    """The marks of a unit that shoots from one."""

    def __init__(self, camp: Camp, scenario: Scenario, deal: Deal) -> None:
        super().__init__(scenario, deal)
        self.camp, self.armoury, self.notes = camp, camp.armoury, camp.armoury.notes
        self.first = self.active = self.sides[0]
        self.phases = 0
        """How many have begun."""
        for side in self.sides:
            self.deeds[side] = [Deeds() for _ in camp.forces[side].entries]
            for host in camp.hosts(side, self.deeds[side]):
                host.files, host.routed = self.armoury.usual_files(host.forms), self.routed
                self.reserves.append(self.enrol(host))
                self.enlisted += host.members

    # What each game says

    @abstractmethod
    def gait(self, host: Host) -> Gait: ...

    @abstractmethod
    def reach(self, host: Host) -> Reach: ...

    @abstractmethod
    def running(self, host: Host, chasers: Sequence[Host] = ()) -> Dice:
        """What it rolls to pursue, or to flee from these enemies."""

    @abstractmethod
    def marks(self, host: Host) -> tuple[str, ...]:
        """The states that bear on its tests and its combat result."""

    @abstractmethod
    def reactions(self, host: Host, charger: Host) -> Sequence[str]:
        """Those of shoot, hold and flee that are left to a unit, after any test of its nerve."""

    @abstractmethod
    def shot_at(self, host: Host, wounds: int, models: int, by: Host) -> None:
        """After a phase's shots at a unit that had so many of each. It may have none left."""

    @abstractmethod
    def may_join(self, character: Host, host: Host) -> bool: ...

    @abstractmethod
    def victory_points(self, side: Side) -> float: ...

    def must_charge(self, host: Host, targets: Sequence[Host]) -> Sequence[Host]:
        """Those of which it has to charge one. They come nearest first."""
        return ()

    def dares(self, host: Host, target: Host) -> bool:
        return True

    def redirects(self, host: Host) -> bool:
        """Whether it may choose another target, now that the first has fled."""
        return False

    def arrived(self, host: Host, target: Host, facing: Facing) -> None:
        """After a charge or a pursuit has made contact."""

    def charged(self, host: Host, target: Host, inches: float) -> None:
        """After that, if it was a declared charge, from so far away."""

    def rushed(self, host: Host, ground: Sequence[Piece], through: Sequence[Host] = ()) -> None:
        """After a march, a charge, a flight or a pursuit over this ground and through these."""

    def facing_off(self, hosts: Sequence[Host]) -> None:
        """Before a melee's first blow of a round."""

    def tie_winner(self, hosts: Sequence[Host]) -> Side | None:
        """The side of a melee that strikes first where two would strike together."""
        return None

    def beaten(self, host: Host) -> None:
        """After a unit loses a round."""

    def decided(self, hosts: Sequence[Host]) -> None:
        """After a melee's Break tests, while its dead and broken still stand where they fought."""

    def is_frenzied(self, host: Host) -> bool:
        """Whether it always pursues and overruns."""
        return False

    def gives_up(self, host: Host) -> bool:
        """Whether a unit that has to flee is destroyed instead."""
        return False

    def holds_back(self, host: Host) -> bool:
        """Whether it obeys an order not to pursue."""
        return True

    def fought(self, hosts: Sequence[Host], pursuers: dict[Host, list[Host]]) -> None:
        """After a melee's last pursuit. `pursuers` are those of each unit that broke."""

    def sees_all_round(self, host: Host) -> bool:
        return False

    def passes_terrain(self, host: Host) -> bool:
        """Whether it may go through closed terrain, though not stop in it."""
        return False

    def cover(self, host: Host, shooter: Host) -> int:
        return cover(self, host, shooter)

    # Questions

    def begin(self, phase: str) -> None:
        self.phase = phase
        self.phases += 1

    def towards_home(self, host: Host) -> Point:
        return 0.0, -self.forwards(host.side)

    def stance(self, host: Host) -> Stance:
        return Stance(host.forms, host.files, marks=self.marks(host))

    def general(self, side: Side) -> tuple[Troop, Host] | None:
        """An army's general and his unit, while he lives."""
        for host in self.bodies:
            for member in host.members if host.side is side else ():
                if member.general and member.wounds:
                    return member, host
        return None

    def bearer(self, side: Side, word: str) -> Host | None:
        """The unbroken unit of a model with a word."""
        own = (host for host in self.bodies if host.side is side and not host.fleeing)
        return next((host for host in own if host.any_has(word)), None)

    def can_see(self, host: Host, target: Host, *, all_round: bool = False) -> bool:
        """Other units block a line of sight, unless one end of it is on a hill."""
        if not all_round and not in_front(host.shape, target.shape):
            return False
        return sees(self, host, target.shape, lambda _: host.is_in("hill") or target.is_in("hill"))

    def passes(self, host: Host, what: str, test: Tree, needs: int) -> bool:
        passed = not self.roller.total(test)
        sentence = "{} {} its {} test, needing {} or less."
        verb = "passes" if passed else "fails"
        self.tell("test", sentence, host, verb, what, needs, unit=host, needs=needs)
        return passed

    # Casualties

    def hit(self, target: Troop, blows: Tree, by: Troop | None, *, spills: bool = True) -> int:
        """Throw blows at one member. Returns the wounds lost."""
        left = struck(target.wounds, self.roller.blows(blows), target.each, 0, spills=spills)
        return self.wound(target, target.wounds - left, by)

    def bleed(self, members: Sequence[Troop], wounds: int, by: Troop | None, cause: str) -> int:
        """Wounds with no save, shared out as in `fight`. Returns the wounds lost."""
        shares = share_losses([m.wounds for m in members], [m.character for m in members], wounds)
        return sum(self.wound(m, lost, by, cause) for m, lost in zip(members, shares, strict=True))

    def tell_loss(self, kind: str, host: Host, wounds: int, why: str) -> None:
        """Log wounds that no enemy dealt, with the models that they leave."""
        words = counted(wounds, "wound"), why, counted(host.models, "model")
        self.tell(kind, "{} loses {} {} ({} left).", host, *words, unit=host)

    def destroy(
        self, host: Host, by: Troop | None, kind: str, sentence: str, *words: object
    ) -> None:
        """The sentence's first blank is the unit."""
        for member in host.members:
            self.wound(member, member.wounds, by, kind)
        self.remove(host)
        self.tell(kind, sentence, host, *words, unit=host)

    def settle(self) -> None:
        """Take off the dead, and close the gaps that they leave in a melee."""
        hurt = [h for h in self.bodies if not (all(m.wounds for m in h.members) and is_fitted(h))]
        for host in hurt:
            if host.wounds:
                self._thin(host)
            else:
                self.destroy(host, None, "destroyed", "{} is destroyed.")
        if hurt:
            self.tell("casualties", "Casualties are removed.")
        for host in hurt:
            for foe in list(host.foes):
                self._keep_contact(host, foe)

    def _thin(self, host: Host) -> None:
        if host.files and not host.members[0].wounds:
            shape, host.owners = scattered(self, host)
            host.files, host.foes = 0, dict.fromkeys(host.foes, "front")
            self.place(host, shape)
            self.tell("reform", "{} has no ranks left.", host, unit=host)
        for member in [member for member in host.members if not member.wounds]:
            host.members.remove(member)
            verb = "is" if member.character else "are all"
            self.tell("slain", "{} ({}) {} slain.", member.name, host.side.name, verb, unit=host)
        refit(self, host)

    def _keep_contact(self, host: Host, foe: Host) -> None:
        for unit, other in ((foe, host), (host, foe)):
            if not within(unit.shape, other.shape, CONTACT):
                self.close_up(unit, other)
        if not within(host.shape, foe.shape, _LOST_TOUCH):
            self.disengage(host, [foe])
            self.tell("part", "{} and {} lose touch.", host, foe, unit=host, target=foe)

    def close_up(self, host: Host, foe: Host) -> None:
        if not host.files:
            self.place(host, pile_in(self, host, list(host.foes), _CLOSING_UP))
            engage_touching(self, host)
        elif len(host.foes) == 1 and (place := step_up(self, host, foe, _CLOSING_UP)):
            self.place(host, place)
        else:
            return
        self.tell("close", "{} closes up.", host, unit=host, allowance=_CLOSING_UP)
