"""The Ossiarch Bonereapers: discipline points, legion commands and the Bone-tithe Nexus."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from warwright.games.aos3.battle.allegiances.core import HERO_RANGE, Allegiance
from warwright.games.aos3.battle.armies.factions import OSSIARCHS
from warwright.games.aos3.battle.surroundings import leading_hekatos
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse, unit_of
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.ranges import in_reach
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.terrain import Kind, Piece
from warwright.tabletop.table.units import UnitStats

_ROOM = 3
"""The Nexus stands farther than this from objectives and other terrain."""
_SIDESTEPS = (0, 8, -8, 12, -12, 16, -16, 20, -20)


@dataclass(eq=False)
class OssiarchAllegiance(Allegiance):
    point_name: ClassVar = "discipline point"

    def start_round(self) -> None:
        notes, points = self.battle.notes, self.turn_order_points
        notes.use("relentless-discipline", "no-cp-for-ossiarchs")
        each_round = notes.book.rules["relentless-discipline"].numbers["each_round"]
        for unit in self.battle.own(self.side):
            earned = [n for word, n in each_round.items() if unit.prepared.is_a(word)]
            points += unit.profile.total("income")
            if unit.prepared.is_a(OSSIARCHS.keyword):
                points += sum(earned)
            if len(earned) > 1:
                notes.use("liege-counts-twice")
            if len(earned) > 2 and not unit.prepared.general and unit.profile.has("general"):
                notes.use("warmaster-is-general")
        self.gain(points, "its heroes and the turn order")

    def start_hero_phase(self) -> None:
        battle = self.battle
        battle.notes.use("rdp-both-hero-phases")
        needs = battle.figure("relentless-discipline", "roll")
        units = [unit for unit in battle.own(self.side) if unit.prepared.is_a(OSSIARCHS.keyword)]
        sixes = sum([battle.passes("discipline", needs) for _ in units])
        self.gain(sixes, "its units")
        if units and not sixes:
            battle.emit("power", "{} gains no discipline points for its units.", self.side.name)

    def gain(self, points: int, why: str) -> None:
        if points:
            self.state.points += points
            self._log_gain(points, why)

    def gain_command_points(self, points: int, why: str) -> None:
        self.battle.notes.use("no-cp-for-ossiarchs")

    def keeps_command_point(self) -> bool:
        return False

    def issuers(self, use: SigmarUse) -> Iterator[SigmarUnit]:
        """A legion's command needs a Hekatos, or a hero of that legion."""
        unit, ability = use.user, use.ability
        if "legion" not in ability.rule.numbers:
            yield from super().issuers(use)
            return
        if unit.prepared.hekatos:
            yield unit
        if "own_hekatos" not in ability.rule.numbers:
            yield from filter(None, [leading_hekatos(self.battle, unit, to_issue=True)])
        elif unit.has_champion and unit.prepared.hekatos_range:
            yield unit
        for hero in self.battle.own(self.side):
            leads = hero.prepared.hero and hero.prepared.may_use(ability)
            if leads and in_reach(unit.shape, hero.shape, HERO_RANGE, True):
                yield hero

    def note_command(self, issuer: SigmarUnit | None) -> None:
        super().note_command(issuer)
        self.battle.notes.use("spending-discipline-points")
        if issuer and "ossiarch" in issuer.prepared.words:
            self.battle.notes.use("nagash-commands-use-rdp")

    def set_up_terrain(self) -> None:
        if self.state.army.lists_terrain and not self.state.terrain:
            self.set_up_nexus(required=False)

    def smash_terrain(self) -> None:
        super().smash_terrain()
        self.battle.notes.use("nexus-rubble")

    def set_up_nexus(self, *, required: bool) -> None:
        """In the middle of its side's half. Unless required, it gives way to what is there."""
        battle, side, prepared = self.battle, self.side, self.state.army.terrain
        assert prepared
        name, size, ahead = prepared.mustered.name, battle.scenario_keys.size, battle.forwards(side)
        y = battle.scenario.depth / 2 - ahead * battle.scenario_keys.behind
        markers = [*(objective.piece for objective in battle.objectives), *battle.defensible]
        for step in _SIDESTEPS:
            box = Box(battle.scenario.width / 2 + step * ahead, y, 0, 1, size, size)
            crowding = [piece for piece in battle.pieces if within(box, piece.shape, _ROOM)]
            fits = len(crowding) < 2 and not any(piece in markers for piece in crowding)
            if required or (fits and battle.on_table(box)):
                break
        else:
            battle.emit("table", "{} finds no room for its {}.", side.name, name)
            return
        for piece in crowding:
            battle.lift(piece)
        piece = Piece(Kind(name, "building", "impassable"), box, holder=side, note=name)
        battle.lay(piece)
        self.state.terrain = nexus = unit_of(prepared, battle.profiles, side, UnitStats())
        nexus.shape, nexus.id = box, piece.id
        battle.notes.use("faction-terrain", "nexus-map")
