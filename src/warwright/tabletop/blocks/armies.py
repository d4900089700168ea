"""Two army lists as units for the table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from warwright.combat.ranks import MM_PER_INCH
from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.rules.notes import Notes
from warwright.tabletop.ai.blocks.forecasts import Forecaster
from warwright.tabletop.blocks.attacks import Armoury
from warwright.tabletop.blocks.units import Form, Host, Troop
from warwright.tabletop.table.units import Deeds

BOTH_ARMIES = "both armies"
"""The owner, among what a battle does not play, of a rule of the game itself."""


class Recruit(NamedTuple):
    """One profile of one entry of a list, read once for a whole batch."""

    entry: int
    form: Form
    cost: float
    """Of one model."""
    home: int
    """The entry whose unit it starts in."""


class Camp(ABC):
    """Two armies, read once. The games of a batch share its strikes and forecasts."""

    def __init__(
        self, forces: Mapping[Side, Force[Any]], notes: Notes, kind: type[Armoury]
    ) -> None:
        self.forces, self.notes = forces, notes
        self.armoury = kind(notes.unprompted())
        # What a forecast reads is not listed as applied.
        self.forecaster = Forecaster(kind(Notes(notes.book).unprompted()))
        self.armies = {side: self._recruits(force) for side, force in forces.items()}
        self.generals = {side: self.general(army) for side, army in self.armies.items()}
        self.size = max(float(force.limit or force.total) for force in forces.values())
        """The points that the battle is played at."""
        self.forms = [recruit.form for army in self.armies.values() for recruit in army]
        if any(form.character for form in self.forms):
            self.leave_out("Blows and shots aimed at a joined character")

    def leave_out(self, *rules: str) -> None:
        """Name rules of the game itself that bear on this battle, and that it does not play."""
        for rule in rules:
            self.notes.ignore(BOTH_ARMIES, rule)

    @abstractmethod
    def general(self, army: Sequence[Recruit]) -> Recruit | None: ...

    @abstractmethod
    def premium(self, recruit: Recruit, side: Side) -> float:
        """What its army would lose with it, besides its cost."""

    def _recruits(self, force: Force[Any]) -> list[Recruit]:
        found = []
        for index, entry in enumerate(force.entries):
            if entry.unit is None:
                continue
            members = self.armoury.members(entry.unit)
            cost = max(float(entry.points), 0.0) / sum(member.models for member in members)
            for member in members:
                self.notes.field(member.unit.design, member.kit)
                if member.lost:
                    sentence = f"{member.name}: none are lost, as a battle starts fresh"
                    self.notes.assume("wounds lost", sentence)
                kit = member.kit.without_states()
                form = self.armoury.form(member._replace(kit=kit, characters=(), lost=0))
                found.append(Recruit(index, form, cost, _home(force, index)))
        return sorted(found, key=lambda recruit: recruit.home != recruit.entry)

    def hosts(self, side: Side, deeds: Sequence[Deeds]) -> list[Host]:
        hosts: dict[int, Host] = {}
        for recruit in self.armies[side]:
            troop = self.troop(recruit.form, side, deeds[recruit.entry], recruit.cost)
            troop.worth += self.premium(recruit, side)
            troop.character |= recruit.home != recruit.entry and troop.models == 1
            troop.general = recruit is self.generals[side]
            hosts.setdefault(recruit.home, Host(side=side, members=[])).members.append(troop)
        return list(hosts.values())

    def troop(self, form: Form, side: Side, deeds: Deeds, cost: float) -> Troop:
        base, wounds = self.armoury.base(form), form.regiment.models * form.each
        return Troop(
            name=form.regiment.name,
            side=side,
            each=form.each,
            wounds=wounds,
            full=wounds,
            cost=cost,
            worth=cost,
            base=(base.width / MM_PER_INCH, base.depth / MM_PER_INCH),
            character=form.character,
            deeds=deeds,
            form=form,
        )


def _home(force: Force[Any], index: int) -> int:
    """A character that joins another character goes wherever that one is."""
    for _ in force.entries:
        host = force.entries[index].joins
        if host is None or force.entries[host].unit is None:
            break
        index = host
    return index
