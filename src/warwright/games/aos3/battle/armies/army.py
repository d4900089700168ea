"""An army list made ready for the table: its units, spells and army-wide abilities."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from warwright.core.armies.audit import Audit, Force
from warwright.core.names import fold
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.effects import Effect
from warwright.core.rules.notes import Notes
from warwright.core.units.designs import Design, Unit
from warwright.games.aos3.army.choices import ENDLESS, TERRAIN, army_design, bare_name
from warwright.games.aos3.army.lineup import Lineup
from warwright.games.aos3.battle.abilities.declarations import (
    SigmarAbility,
    by_moment,
    read_ability,
)
from warwright.games.aos3.battle.armies.battalions import Battalions, FreeCommand
from warwright.games.aos3.battle.armies.factions import Faction, faction_of, is_its_wood
from warwright.games.aos3.battle.armies.units import PreparedUnit
from warwright.games.aos3.units.muster import MusteredUnit, muster

_OTHER_SEASON = "a list of another season plays by the rules and built-in warscrolls of 2021"


@dataclass(frozen=True, eq=False)
class PreparedArmy:
    faction: Faction
    units: list[PreparedUnit]
    abilities_at: dict[str, list[SigmarAbility]]
    """The abilities that are no one unit's, by the moment at which they are used."""
    moments: frozenset[str]
    """The moments at which it or any of its units has an ability."""
    unit_moments: frozenset[str]
    """Those at which any of its units has one."""
    free_commands: list[FreeCommand]
    endless_spells: list[SigmarAbility]
    terrain: PreparedUnit | None
    """Its faction's terrain, which a battleplan may set up even if the list does not have it."""
    lists_terrain: bool
    lists_wood: bool
    strategy: str
    points: float
    summoned: dict[SigmarAbility, PreparedUnit]
    """The unit that each of its abilities of summoning brings."""

    @property
    def all_units(self) -> list[PreparedUnit]:
        return list(filter(None, (*self.units, *self.summoned.values(), self.terrain)))

    def all_abilities(self) -> Iterator[SigmarAbility]:
        yield from chain(*self.abilities_at.values(), self.endless_spells)
        for unit in self.all_units:
            yield from chain(unit.abilities, unit.spells, unit.prayers, unit.aspects)

    def _all_parts(self) -> Iterator[SigmarAbility]:
        for ability in self.all_abilities():
            yield from filter(None, (ability, ability.for_user))

    def has_model_auras(self) -> bool:
        groups = [*(u.auras for u in self.all_units), *(each.auras for each in self._all_parts())]
        return any(aura.by_model for aura in chain(*groups))

    def all_effects(self) -> Iterator[Effect]:
        """Every effect that it could bring to bear."""
        for unit in self.all_units:
            yield from unit.mustered.kit.effects
        for ability in self._all_parts():
            for granted in (ability.instant, ability.lasting, *(a.granted for a in ability.auras)):
                yield from granted.effects


def prepare_army(
    force: Force[MusteredUnit], enemy: Force[MusteredUnit], notes: Notes
) -> PreparedArmy:
    book = notes.book
    lineup = Lineup(force, Audit(), book)
    _name_a_general(lineup, notes)
    if lineup.other_season:
        notes.assume("season", _OTHER_SEASON)
    battalions = Battalions(lineup, notes)
    units = [
        PreparedUnit(
            member.mustered,
            notes,
            entry=index,
            points=float(member.entry.points),
            roles=member.roles,
            general=member.general,
            battalion=fold(member.entry.pick.battalion),
            given=battalions.abilities_for(member),
        )
        for index, member in enumerate(lineup.members)
        if member.mustered and member.kind != TERRAIN
    ]
    if any(unit.mustered.ally for unit in units):
        notes.use("allies")
    brought = _summoned(units, notes)
    for unit in (*units, *brought.values()):
        unit.spells += [read_ability(rule, book) for rule in _spells(unit, notes)]
        unit.prayers += [read_ability(rule, book) for rule in _prayers(unit, book)]
        if unit.mustered.foreign:
            notes.use("foreign-legion")
    rules = [*_open_to(lineup, units), *battalions.army_abilities]
    for name in force.choices.get("triumph", ()):
        if force.total < enemy.total:
            rules += filter(None, [book.named(name)])
        else:
            notes.idle("an army that is not the cheaper", name)
    others = [*lineup.of_kind(ENDLESS), *lineup.of_kind(TERRAIN)]
    endless = [rule for m in others if (rule := book.named(bare_name(m.name)))]
    endless += [rule for r in units for rule in r.picked if rule.kind == "endless spell"]
    faction = faction_of(lineup)
    declared = {each.rule.id: each for each in map(lineup.declared_spell, others) if each}
    for rule, kit in declared.values():
        notes.add_unit(Design(book.game, rule.name, "", {}, authority=rule.authority), kit)
    summoned = {r.id: r for r in endless if faction.knows(r)}
    abilities, terrain = [read_ability(rule, book) for rule in rules], _terrain(faction, notes)
    everyone = filter(None, (*units, *brought.values(), terrain))
    own = [ability for unit in everyone for ability in unit.abilities]
    return PreparedArmy(
        faction=faction,
        units=units,
        abilities_at=by_moment(abilities),
        moments=frozenset(when for ability in (*abilities, *own) for when in ability.when),
        unit_moments=frozenset(when for ability in own for when in ability.when),
        free_commands=battalions.free_commands,
        endless_spells=[read_ability(rule, book) for rule in summoned.values()]
        + [read_ability(each.rule, book, each.kit.effects) for each in declared.values()],
        terrain=terrain,
        lists_terrain=any(faction.is_its_terrain(member.name, book) for member in others),
        lists_wood=any(is_its_wood(member.name, lineup) for member in others),
        strategy=force.choices.get("grand_strategy", ""),
        points=float(force.total),
        summoned=brought,
    )


def _summoned(units: list[PreparedUnit], notes: Notes) -> dict[SigmarAbility, PreparedUnit]:
    found = {}
    for unit in units:
        for ability in (*unit.abilities, *unit.spells, *unit.prayers):
            if design := ability.rule.numbers.get("summons"):
                mustered = muster_summoned(design, unit.mustered, notes.book)
                found[ability] = PreparedUnit(mustered, notes, entry=unit.entry)
    return found


def muster_summoned(design: Design, summoner: MusteredUnit, book: Book) -> MusteredUnit:
    """A summoned unit has the battle traits of its summoner's army, and no enhancement."""
    traits = [
        table.record
        for table in summoner.warscroll.design.fields().tables("abilities")
        if table.text("kind", "") == "battle trait" and not table.has("summons")
    ]
    design = army_design({"abilities": traits}, design) or design
    options = tuple(f"subfaction {name}" for name in summoner.subfactions)
    return muster(Unit(design, design.name, options=options), book)


def _terrain(faction: Faction, notes: Notes) -> PreparedUnit | None:
    book = notes.book
    design = book.design(faction.terrain) if faction.terrain else None
    if design is None:
        return None
    terrain = PreparedUnit(muster(Unit(design, design.name), book), notes.reads_only())
    terrain.abilities = [
        read_ability(r, book) for r in book.rules.values() if r.kind == "punishment"
    ]
    terrain.abilities_at = by_moment(terrain.abilities)
    return terrain


def _name_a_general(lineup: Lineup, notes: Notes) -> None:
    members = lineup.members
    first = next((n for n, member in enumerate(members) if member.is_a("Hero")), None)
    if first is not None and not any(member.general and member.mustered for member in members):
        members[first] = members[first]._replace(general=True)
        notes.assume("general", f"a list fields none, so {members[first].name} leads it")


def _open_to(lineup: Lineup, units: list[PreparedUnit]) -> Iterator[Rule]:
    """The heroic actions, the rampages, and the commands that are on no warscroll."""
    legions = {s.rule for r in units for s in r.mustered.kit.sources if s.kind == "legion"}
    for rule in lineup.book.rules.values():
        numbers = rule.numbers
        if rule.kind == "command":
            is_open = numbers.get("to_all") or numbers.get("legion", "") in legions
            if is_open and faction_of(lineup).can_pay_for(rule):
                yield rule
        elif rule.kind in ("heroic action", "rampage"):
            yield rule


def _prayers(unit: PreparedUnit, book: Book) -> list[Rule]:
    picked = [rule.id for rule in unit.picked if rule.kind == "prayer"]
    known = dict.fromkeys([*book.rules["prayers"].numbers["known_to_all"], *picked])
    return [book.rules[prayer] for prayer in known] if unit.is_a("Priest") else []


def _spells(prepared: PreparedUnit, notes: Notes) -> list[Rule]:
    if not prepared.wizard:
        return []
    rules, mustered = notes.book.rules, prepared.mustered
    own = [rule for rule in mustered.warscroll.spells if "realm" not in rule.numbers]
    realms = [
        rule for rule in (*prepared.picked, *mustered.warscroll.spells) if "realm" in rule.numbers
    ]
    if realms and realms[0] not in prepared.picked:
        notes.assume("realm spell", f"{mustered.name} names none, and knows {realms[0].name}")
    common = [rules[spell] for spell in rules["spell-lores"].numbers["known_to_all"]]
    known = [*own, *realms[:1], *(r for r in prepared.picked if r not in realms), *common]
    if "whole lore" in prepared.words:
        notes.use("lore-of-the-mortisans")
        lore = rules["lore-of-the-mortisans"].numbers["known_by"]
        known += [rule for rule in rules.values() if rule.numbers.get("known_by") == lore]
    return list({rule.id: rule for rule in known if rule.kind == "spell"}.values())
