"""An army list made ready for the table: its units, spells and army-wide powers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from warwright.core.armies.audit import Audit, Force
from warwright.core.names import fold
from warwright.core.rules.book import Rule
from warwright.core.rules.notes import Notes
from warwright.core.units.designs import Unit
from warwright.games.aos3.army.choices import ENDLESS, NEXUS, OSSIARCH, TERRAIN, bare_name, is_nexus
from warwright.games.aos3.army.lineup import Lineup
from warwright.games.aos3.battle.abilities.declarations import Power, by_moment, read_power
from warwright.games.aos3.battle.armies.battalions import Battalions, FreeCommand
from warwright.games.aos3.battle.armies.units import PreparedUnit
from warwright.games.aos3.units.muster import Troop, muster

_OTHER_SEASON = "a list of another season plays by the rules and built-in warscrolls of 2021"


class Army(NamedTuple):
    recruits: list[PreparedUnit]
    ossiarch: bool
    all_powers: list[Power]
    powers: dict[str, list[Power]]
    """Those that are no one unit's, by when they are used."""
    moments: frozenset[str]
    """Those at which it or any of its units has a power."""
    free_commands: list[FreeCommand]
    endless: list[Power]
    nexus: PreparedUnit
    brings_nexus: bool
    strategy: str
    points: float


def enlist(force: Force[Troop], enemy: Force[Troop], notes: Notes) -> Army:
    book = notes.book
    lineup = Lineup(force, Audit(), book)
    _name_a_general(lineup, notes)
    if lineup.other_season:
        notes.assume("season", _OTHER_SEASON)
    battalions = Battalions(lineup, notes)
    recruits = [
        PreparedUnit(
            member.troop,
            notes,
            entry=index,
            points=float(member.entry.points),
            roles=member.roles,
            general=member.general,
            battalion=fold(member.entry.pick.battalion),
            given=battalions.gifts(member),
        )
        for index, member in enumerate(lineup.members)
        if member.troop and member.kind != TERRAIN
    ]
    for prepared in recruits:
        prepared.spells = [read_power(rule, book) for rule in _spells(prepared, notes)]
        if prepared.troop.foreign:
            notes.use("foreign-legion")
    rules = [*_open_to(lineup, recruits), *battalions.boons]
    for name in force.choices.get("triumph", ()):
        if force.total < enemy.total:
            rules += filter(None, [book.named(name)])
        else:
            notes.idle("an army that is not the cheaper", name)
    others = [*lineup.of_kind(ENDLESS), *lineup.of_kind(TERRAIN)]
    endless = [rule for m in others if (rule := book.named(bare_name(m.name)))]
    endless += [rule for r in recruits for rule in r.picked if rule.kind == "endless spell"]
    endless = [rule for rule in endless if rule.kind == "endless spell" and lineup.is_ossiarch]
    powers = [read_power(rule, book) for rule in rules]
    own, tower = [power for r in recruits for power in r.all_powers], _nexus(notes)
    return Army(
        recruits=recruits,
        ossiarch=lineup.is_ossiarch,
        all_powers=powers,
        powers=by_moment(powers),
        moments=frozenset(w for p in (*powers, *own, *tower.all_powers) for w in p.when),
        free_commands=battalions.free_commands,
        endless=[read_power(rule, book) for rule in {r.id: r for r in endless}.values()],
        nexus=tower,
        brings_nexus=lineup.is_ossiarch and any(is_nexus(m.name, book) for m in others),
        strategy=force.choices.get("grand_strategy", ""),
        points=float(force.total),
    )


def _nexus(notes: Notes) -> PreparedUnit:
    book = notes.book
    design = book.design(NEXUS)
    assert design
    nexus = PreparedUnit(muster(Unit(design, NEXUS), book), notes.unprompted())
    nexus.all_powers = [read_power(r, book) for r in book.rules.values() if r.kind == "punishment"]
    nexus.powers = by_moment(nexus.all_powers)
    return nexus


def _name_a_general(lineup: Lineup, notes: Notes) -> None:
    members = lineup.members
    first = next((n for n, member in enumerate(members) if member.is_a("Hero")), None)
    if first is not None and not any(member.general and member.troop for member in members):
        members[first] = members[first]._replace(general=True)
        notes.assume("general", f"a list fields none, so {members[first].name} leads it")


def _open_to(lineup: Lineup, recruits: list[PreparedUnit]) -> Iterator[Rule]:
    """The heroic actions, the rampages, and the commands that are on no warscroll."""
    legions = {s.rule for r in recruits for s in r.troop.kit.sources if s.kind == "legion"}
    for rule in lineup.book.rules.values():
        numbers = rule.numbers
        if rule.kind == "command":
            affordable = ("command_points" in numbers) != lineup.is_ossiarch
            if affordable and (numbers.get("to_all") or numbers.get("legion", "") in legions):
                yield rule
        elif rule.kind in ("heroic action", "rampage"):
            yield rule


def _spells(prepared: PreparedUnit, notes: Notes) -> list[Rule]:
    if not prepared.wizard:
        return []
    rules, troop = notes.book.rules, prepared.troop
    own = [rule for rule in troop.profile.spells if "realm" not in rule.numbers]
    realms = [rule for rule in (*prepared.picked, *troop.profile.spells) if "realm" in rule.numbers]
    if realms and realms[0] not in prepared.picked:
        notes.assume("realm spell", f"{troop.name} names none, and knows {realms[0].name}")
    common = [rules[spell] for spell in rules["spell-lores"].numbers["known_to_all"]]
    known = [*own, *realms[:1], *(r for r in prepared.picked if r not in realms), *common]
    if "whole lore" in prepared.words:
        notes.use("lore-of-the-mortisans")
        known += [rule for rule in rules.values() if rule.numbers.get("known_by") == [OSSIARCH]]
    return list({rule.id: rule for rule in known if rule.kind == "spell"}.values())
