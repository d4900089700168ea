"""An Arcana battle in progress: its units, their formations, and the spells in play."""

from __future__ import annotations

from abc import ABC
from itertools import accumulate
from typing import TYPE_CHECKING

from warwright.core.rules.notes import Notes
from warwright.dice.rolls import Tree
from warwright.games.arcana.battle import casualties, pace
from warwright.games.arcana.battle.attacks import Armoury
from warwright.games.arcana.battle.magic.marks import at_large, marks_of
from warwright.games.arcana.battle.profiles import Forms
from warwright.games.arcana.battle.units import CLOSING_UP, Charm, Host, Troop
from warwright.games.arcana.combat.strikes import REGENERATION_DICE
from warwright.tabletop.engine.state import Deal, Field
from warwright.tabletop.geometry.shapes import Bases, Disc, Shape
from warwright.tabletop.table.charges import engage_touching
from warwright.tabletop.table.footprints import scattered
from warwright.tabletop.table.pile_in import pile_in
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import Member

if TYPE_CHECKING:
    from warwright.games.arcana.ai.magic import Adviser

HAUNTED = "haunted"


def _discs(shape: Shape) -> list[Disc]:
    assert isinstance(shape, Bases)
    return list(shape.discs)


class Battle(Field[Host], ABC):
    adviser: Adviser
    height = 6.0
    shunned = ("forest",)

    def __init__(self, scenario: Scenario, deal: Deal, forms: Forms, armoury: Armoury) -> None:
        super().__init__(scenario, deal)
        self.forms = forms
        self.armoury = armoury
        self.notes: Notes = armoury.notes
        self.charms: list[Charm] = []
        self.prospects: dict[tuple[Host, int], float] = {}
        """Each unit's over so many turns, kept while one side weighs its spells."""
        self.idle: dict[Host, bool] = {}
        """Whether each is far from any fight, kept likewise."""
        self.moved_first = self.sides[0]

    @property
    def turns_left(self) -> int:
        """After this one."""
        return self.scenario.turns - self.turn

    def home_of(self, member: Troop) -> Host | None:
        return next((host for host in self.bodies if member in host.members), None)

    # Moving

    def speed(self, host: Host) -> float:
        return pace.speed(host)

    def slowing(self, body: Host, piece: Piece) -> float:
        return pace.slowing(self.forms, body, piece)

    def scatter(self, host: Host, why: str = "") -> None:
        """Break ranks. Skirmishers in a melee then close up."""
        if not host.files or not host.wounds:
            return
        shape, host.owners = scattered(self, host)
        host.files = 0
        self.place(host, shape)
        for foe in host.foes:
            host.foes[foe] = "front"
        verb = "scatters" if host.fleeing else "breaks ranks"
        self.tell("reform", "{} {}{}.", host, verb, why and f" {why}", unit=host)
        self.close_up(host)

    def close_up(self, host: Host) -> None:
        foes = [foe for foe in host.foes if foe.wounds]
        if host.files or not foes or host.fleeing or not host.wounds or host.has("frozen"):
            return
        before = host.shape
        self.place(host, pile_in(self, host, foes, CLOSING_UP))
        if engage_touching(self, host) or _discs(host.shape) != _discs(before):
            self.tell("close", "{} closes up.", host, unit=host, allowance=CLOSING_UP)

    def must_skirmish(self, host: Host) -> bool:
        if any(piece.kind.look == "forest" for piece in host.ground):
            self.notes.use("a22")
            return True
        if host.members[0].form.regiment.profile.role == "war machine":
            self.notes.use("a24")
            return True
        return host.has("skirmishes") or host.models == 1 or host.members[0].character

    # Spells and states

    def enchant(self, charm: Charm) -> None:
        self.charms.append(charm)
        if charm.host:
            charm.host.charms.append(charm)
        self.refresh()

    def end(self, charm: Charm) -> None:
        self.charms.remove(charm)
        if charm.piece and charm.spell.terrain:
            self.lift(charm.piece)
        elif charm.piece:
            charm.piece.note = ""
        host = charm.host
        if host:
            host.charms.remove(charm)
        self.refresh()
        if host:
            self.fall(host)

    def fall(self, host: Host) -> None:
        """Whoever is high up with nothing left to fly on is killed."""
        fallen = [member for member in host.movers if host.high and not member.form.air]
        for member in host.standing if fallen == host.movers else fallen:
            self.wound(member, member.wounds, None, "fell")
        if fallen:
            self.tell("spell", "{} falls from the sky.", host, unit=host)

    def refresh(self, *hosts: Host) -> None:
        """Bring the forms of some units, or of all, up to date with their ground and spells."""
        around = at_large(self)
        for host in hosts or self.bodies:
            if host.charms or host.ground or around or host.disrupted_until:
                for member, marks in zip(host.members, marks_of(self, host, around), strict=True):
                    member.form = self.forms.marked(member.form, marks)
            else:
                for member in host.members:
                    member.form = self.forms.marked(member.form, member.scars)

    # Casualties

    def land(self, target: Member, blows: list[int], by: Member | None, overkill: int = 0) -> int:
        lost, blows = 0, list(blows)
        while blows and isinstance(target, Troop) and target.spread:
            lost += self.wound(target, min(blows.pop(0), target.by_model()[0]), by)
        return lost + super().land(target, blows, by, overkill)

    def wound(self, target: Member, wounds: int, by: Member | None, cause: str = "wounded") -> int:
        if isinstance(target, Troop) and target.spread and wounds > 0:
            left = target.by_model()
            upto = accumulate(left)
            target.note_wounded(
                [min(n, max(0, sofar - wounds)) for n, sofar in zip(left, upto, strict=True)]
            )
        return super().wound(target, wounds, by, cause)

    def wound_each(self, target: Troop, die: Tree, models: int, by: Troop) -> int:
        """Throw a die for each of so many models, the wounded first. It deals one wound at most."""
        left = target.by_model()
        for index in range(min(models, len(left))):
            left[index] -= min(1, self.roller.total(die))
        lost = super().wound(target, target.wounds - sum(left), by)
        target.note_wounded(left)
        return lost

    def mend(self, target: Troop, wounds: int) -> int:
        """Heal the living, where several are wounded. Returns the wounds that this took."""
        if not target.spread:
            return 0
        left = target.by_model()
        for index, now in enumerate(left):
            left[index] = min(target.each, now + max(0, wounds))
            wounds -= left[index] - now
        healed = self.heal(target, sum(left) - target.wounds)
        target.note_wounded(left)
        return healed

    def overkill(self, member: Troop) -> int:
        return REGENERATION_DICE if "regenerates" in member.form.words else 0

    def may_rise(self, host: Host) -> bool:
        """Whether its dead stay where they fell until the morale phase."""
        return any(not m.form.words.isdisjoint(("regenerates", "feeds")) for m in host.members)

    def settle(self, *, for_good: bool = False) -> None:
        """Take off the dead, and close the gaps that they leave in a melee."""
        casualties.settle(self, for_good)
