"""An Arcana battle in progress: what is on each unit, how fast it is, and clearing the dead."""

from __future__ import annotations

from abc import ABC
from math import inf
from typing import TYPE_CHECKING

from warwright.combat.state import Side
from warwright.core.notes import Notes
from warwright.games.arcana.battle.armoury import Armoury
from warwright.games.arcana.battle.forms import Forms
from warwright.games.arcana.battle.units import Charm, Host, Troop
from warwright.games.arcana.nerve import BEST_TEST, SURE_PASS
from warwright.games.arcana.strikes import REGENERATION_DICE
from warwright.tabletop.charges import engage_touching, step_up
from warwright.tabletop.field import Deal, Field
from warwright.tabletop.footprints import is_fitted, refit, scattered
from warwright.tabletop.measure import CONTACT, within
from warwright.tabletop.pile_in import pile_in
from warwright.tabletop.scenario import Scenario
from warwright.tabletop.terrain import Piece

if TYPE_CHECKING:
    from warwright.games.arcana.battle.adviser import Adviser

CLOSING_UP = 3.0
"""The inches that skirmishers get to bring models into contact."""
HAUNTED = "haunted"

_LOST_TOUCH = 1.0
_PLACES = {"forest": "In forest", "rocks": "In rocks"}
_SLOWING = {"open": (1, 1), "difficult": (2, 4), "very difficult": (4, inf)}
"""For skirmishers, and for ranks."""
_SWIMMING = {"difficult": 1, "very difficult": 2}


class Battle(Field[Host], ABC):
    adviser: Adviser

    def __init__(self, scenario: Scenario, deal: Deal, forms: Forms, armoury: Armoury) -> None:
        super().__init__(scenario, deal)
        self.forms = forms
        self.armoury = armoury
        self.notes: Notes = armoury.notes
        self.charms: list[Charm] = []
        self.enlisted: list[Troop] = []
        """Every member of both army lists, dead or alive."""
        self.moved_first = self.sides[0]

    @property
    def turns_left(self) -> int:
        """After this one."""
        return self.scenario.turns - self.turn

    def losses(self, side: Side) -> float:
        """The share of an army's points that are dead or fled."""
        army = [member for member in self.enlisted if member.side is side]
        whole = sum([-(-m.full // m.each) * m.cost for m in army])
        return 1 - sum([m.models * m.cost for m in army]) / whole if whole else 0.0

    def home_of(self, member: Troop) -> Host | None:
        return next((host for host in self.bodies if member in host.members), None)

    # Moving

    def speed(self, host: Host) -> float:
        """A unit's allowance: that of its slowest member, in the way that is fastest for all."""
        forms = [member.form for member in host.members if member.wounds]
        if not forms or forms[0].has("frozen"):
            return 0.0
        ground, air = min([f.ground for f in forms]), min([f.air for f in forms])
        host.flying = not host.files and air > 0 and (air >= ground or host.high)
        swim = min([form.swim for form in forms])
        host.open_ground = swim / ground if swim > ground > 0 else 1.0
        return (air if host.flying else ground * host.open_ground) * host.pace

    def slowing(self, body: Host, piece: Piece) -> float:
        kind, usual = piece.kind, body.open_ground
        if piece.against is body.side.other:
            return usual
        if kind.going == "impassable" or piece in body.barred:
            return inf
        if kind.going == "open":
            return usual
        standing = body.standing or body.members
        if kind.look == "ice" and any(m.lore == "Ice" or m.form.has("insulated") for m in standing):
            return usual
        # Ranks break up as they enter a forest, and so cross it as skirmishers.
        cost = _SLOWING[kind.going][bool(body.files) and kind.look != "forest"]
        costs = (self._crossing(member, piece, cost) for member in standing)
        return usual * max(costs)

    def _crossing(self, member: Troop, piece: Piece, cost: float) -> float:
        form, kind = member.form, piece.kind
        if kind.look == "water" and form.has("swims"):
            return form.ground / form.swim if form.swim and form.ground else _SWIMMING[kind.going]
        return 1 if kind.going == "difficult" and self.forms.sure_footed(form, kind.look) else cost

    def scatter(self, host: Host, why: str = "") -> None:
        """Break ranks. Skirmishers in a melee then close up."""
        if not host.files or not host.wounds:
            return
        shape, host.owners = scattered(self, host)
        host.files = 0
        self.place(host, shape)
        for foe in host.foes:
            host.foes[foe] = "front"
        self.tell("reform", "{} breaks ranks{}.", host, why and f" {why}", unit=host)
        self.close_up(host)

    def close_up(self, host: Host) -> None:
        foes = [foe for foe in host.foes if foe.wounds]
        if host.files or not foes or host.fleeing or not host.wounds or host.has("frozen"):
            return
        self.place(host, pile_in(self, host, foes, CLOSING_UP))
        engage_touching(self, host)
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
        if host and host.high and not all(member.form.air for member in host.standing):
            for member in host.standing:
                if not member.form.air:
                    self.wound(member, member.wounds, None, "fell")
            self.tell("spell", "{} falls from the sky.", host, unit=host)

    def refresh(self, *hosts: Host) -> None:
        """Bring the forms of some units, or of all, up to date with their ground and spells."""
        around = [c for c in self.charms if c.spell.target in ("aura", "terrain")]
        for host in hosts or self.bodies:
            if host.charms or host.ground or around or host.disrupted_until:
                for member, marks in zip(host.members, self.marks(host, around), strict=True):
                    member.form = self.forms.marked(member.form, marks)
            else:
                for member in host.members:
                    member.form = self.forms.marked(member.form, member.scars)

    def marks(self, host: Host, others: list[Charm]) -> list[tuple[str, ...]]:
        """Each member's, from its unit's own spells and whichever of some others reach it."""
        looks = [] if host.high else [piece.kind.look for piece in host.ground]
        shared = [mark for look, mark in _PLACES.items() if look in looks]
        shared += ["Disrupted"] * bool(host.disrupted_until)
        charms = host.charms + [charm for charm in others if self._reaches(charm, host)]
        if any("ignores ice spells" in (charm.spell.gives or ()) for charm in charms):
            charms = [c for c in charms if c.spell.lore != "Ice" or c.caster.side is host.side]
        # A spell does not stack with itself.
        charms = list({(charm.spell, charm.member): charm for charm in charms}.values())
        return [
            tuple(sorted([*shared, *member.scars, *self._spell_marks(host, member, charms)]))
            for member in host.members
        ]

    def _reaches(self, charm: Charm, host: Host) -> bool:
        if charm.host:
            return charm.host is host
        if charm.piece:
            enemy = host.side is not charm.caster.side and not host.high
            return enemy and within(host.shape, charm.piece.shape, CONTACT)
        home = self.home_of(charm.caster)
        friend = host.side is charm.caster.side
        return friend and home is not None and within(host.shape, home.shape, charm.spell.range)

    def _spell_marks(self, host: Host, member: Troop, charms: list[Charm]) -> list[str]:
        marks: list[str] = []
        own = morale = member.form.regiment.model.morale
        haunted = False
        for charm in charms:
            spell = charm.spell
            if charm.member not in (None, member) or not member.form.origin.suits(spell):
                continue
            if spell.morale:
                morale += charm.depth * (-1 if spell.morale[0] == "-" else 1)
            elif spell.shield:
                marks += [f"fixed armour {n}" for n in [min(spell.shield, host.numbers)] if n]
            elif charm.piece:
                haunted = True
            else:
                marks += [spell.id] * (charm.depth if spell.recurs == "deepen" else 1)
        morale = min(max(morale, min(own, SURE_PASS)), max(own, BEST_TEST))
        if (
            haunted
            and "may stand" not in self.forms.marked(member.form, tuple(sorted(marks))).words
        ):
            morale -= 2
        return marks + [f"{morale - own:+} morale"] * (morale != own)

    # Casualties

    def overkill(self, member: Troop) -> int:
        return REGENERATION_DICE if "regenerates" in member.form.words else 0

    def may_rise(self, host: Host) -> bool:
        """Whether its dead stay where they fell until the morale phase."""
        return any(not m.form.words.isdisjoint(("regenerates", "feeds")) for m in host.members)

    def settle(self, *, for_good: bool = False) -> None:
        """Take off the dead, and close the gaps that they leave in a melee."""
        shrunk = False
        for host in list(self.bodies):
            if (
                host.wounds
                and is_fitted(host)
                and (not for_good or all(m.wounds for m in host.members))
            ):
                continue
            if for_good or not self.may_rise(host):
                shrunk = True
                self._thin(host, for_good)
        if not shrunk:
            return
        self.tell("casualties", "Casualties are removed.")
        for charm in list(self.charms):
            lapsed = charm.spell.lasts and self.home_of(charm.caster) is None
            if lapsed or (charm.host and not charm.host.present):
                self.end(charm)
                if lapsed:
                    self.tell("spell", "{} ends with its caster.", charm.spell.name)
                    self.settle()
        for host in self.bodies:
            self._keep_contact(host)

    def _thin(self, host: Host, for_good: bool) -> None:
        if not host.wounds:
            self.remove(host)
            self.tell("destroyed", "{} is destroyed.", host, unit=host)
            return
        troops = host.members[0]
        fallen = [m for m in host.members if not m.wounds and (for_good or m is not troops)]
        if troops in fallen:
            self.scatter(host)
        for member in fallen:
            host.members.remove(member)
            self.tell("slain", "{} ({}) is slain.", member.name, host.side.name, unit=host)
        if host.members[0] is not troops:
            host.members[0].began += troops.began
        refit(self, host)

    def _keep_contact(self, host: Host) -> None:
        for foe in list(host.foes):
            if foe not in host.foes or within(host.shape, foe.shape, CONTACT):
                continue
            for unit, other in ((host, foe), (foe, host)):
                if not within(unit.shape, other.shape, CONTACT) and unit.wounds:
                    self._step_up(unit, other)
            if not within(host.shape, foe.shape, _LOST_TOUCH):
                self.disengage(host, [foe])
                self.tell("part", "{} and {} lose touch.", host, foe, unit=host, target=foe)

    def _step_up(self, host: Host, foe: Host) -> None:
        if not host.files:
            self.close_up(host)
        elif len(host.foes) == 1 and (place := step_up(self, host, foe, CLOSING_UP)):
            self.place(host, place)
            self.tell("close", "{} steps up.", host, unit=host, allowance=CLOSING_UP)
