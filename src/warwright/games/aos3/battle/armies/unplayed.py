"""What a battle leaves out of an entry of an army."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.core.armies.audit import Audit, Force, PricedEntry
from warwright.core.names import fold
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Effect
from warwright.core.rules.unplayed import Unplayed, unplayed_in
from warwright.games.aos3.army.battalions import unnumbered
from warwright.games.aos3.army.choices import (
    BATTALION,
    ENDLESS,
    TERRAIN,
    bare_name,
    subfactions,
)
from warwright.games.aos3.army.enhancements import is_wizard
from warwright.games.aos3.army.lineup import Lineup, LineupEntry
from warwright.games.aos3.battle.armies.army import muster_summoned
from warwright.games.aos3.battle.armies.battalions import abilities_of
from warwright.games.aos3.battle.armies.factions import FACTIONS, faction_of, is_its_wood
from warwright.games.aos3.combat.context import aura_prefix_index
from warwright.games.aos3.units.muster import MusteredUnit, rule_number
from warwright.games.aos3.units.unplayed import (
    declares_traits,
    missing_stats,
    own_traits,
    phrases_never_played,
    published_faction,
    traits_of,
    undeclared_subfactions,
)
from warwright.games.aos3.units.warscroll import UNREAD_WEAPON
from warwright.games.aos3.units.words import ACTIONS, OFFENCE

_AIMED = (*ACTIONS, "contract", "marks")
"""A player picks when and on whom these act, and only a named rule says when he may."""
_OF_A_NAMED_RULE = ("chosen", "marking", "roared", "chanting roll", "natural roll")
"""A battle settles these facts only as a named rule is used."""
_NEVER_PASSED_ON = (
    *("sear", "feast", "savage", "bodyguard", "guarded", "shields"),
    *("spies", "head start", "wizard", "whole lore"),
)
"""A battle looks for these words among a unit's own rules, and not among the auras near it."""
_NEVER_GRANTED = (*_NEVER_PASSED_ON, "wounds", "missile range", "harvest", "marks", "melee only")


def unplayed(
    entry: PricedEntry[MusteredUnit], force: Force[MusteredUnit], book: Book
) -> Iterator[Unplayed]:
    army = Lineup(force, Audit(), book)
    member = army.member(entry)
    if member.mustered and member.kind != TERRAIN:
        yield from _unread_weapons(member.mustered)
        yield from unplayed_in(member.mustered.kit, book)
        names = (*_of_the_unit(member.mustered, army), *_of_the_army(member, member.mustered, army))
        yield from map(Unplayed, names)
        yield from _of_the_summoned(member.mustered, army)
    elif declared := army.declared_spell(member):
        yield from unplayed_in(declared.kit, book)
    elif not _takes_part(member, army):
        yield Unplayed(entry.name, fielded=False)


def _of_the_summoned(summoner: MusteredUnit, army: Lineup) -> Iterator[Unplayed]:
    for design in filter(None, (each.rule.numbers.get("summons") for each in summoner.declared)):
        mustered = muster_summoned(design, summoner, army.book)
        yield from unplayed_in(mustered.kit, army.book)
        yield from map(Unplayed, (*design.ignored, *_of_the_unit(mustered, army)))


def _unread_weapons(mustered: MusteredUnit) -> Iterator[Unplayed]:
    """A unit cannot do its job without half of its weapons, nor a war machine without its shot."""
    profile = mustered.warscroll
    unread = [name for name in profile.design.ignored if name.endswith(UNREAD_WEAPON)]
    is_machine = "Artillery" in profile.roles or mustered.is_a("War Machine")
    shoots = any(weapon.missile for weapon in profile.weapons)
    if len(unread) >= len(mustered.armament.weapons) or (is_machine and not shoots):
        yield from (Unplayed(name, fielded=False) for name in unread)


def _of_the_unit(mustered: MusteredUnit, army: Lineup) -> Iterator[str]:
    yield from missing_stats(mustered)
    used = [each for each in mustered.declared if each.is_used]
    standing = mustered.kit.only(lambda s: not any(s in each.kit.sources for each in used))
    yield from phrases_never_played(mustered._replace(kit=standing))
    yield from (e.source.label for e in standing.effects if _is_left_out(e))
    for each in used:
        able = {"spell": is_wizard(mustered), "prayer": mustered.is_a("Priest")}
        if not able.get(each.rule.kind, True) or any(
            effect.word in _NEVER_GRANTED for effect in each.kit.effects
        ):
            yield each.rule.name
    for source in mustered.kit.sources:
        needs_a_battalion = rule_number(source, army.book, "free")
        if needs_a_battalion or (source.kind == "endless spell" and not _can_summon(army)):
            yield source.label


def _is_left_out(effect: Effect) -> bool:
    if effect.word == "melee only":
        return True
    if effect.source.rule:
        return False
    if effect.word in _AIMED or any(c.fact in _OF_A_NAMED_RULE for c in effect.when):
        return True
    if any(c.fact == "enemy models" for c in effect.when) and effect.word not in OFFENCE:
        return True
    if aura_prefix_index(effect) is None:
        return effect.word == "harvest"
    return effect.word in _NEVER_PASSED_ON


def _of_the_army(member: LineupEntry, mustered: MusteredUnit, army: Lineup) -> Iterator[str]:
    if not member.ally:
        if not declares_traits(mustered) and (traits := _battle_traits(mustered, army)):
            yield traits
        chosen = subfactions(army.force.choices, army.faction)
        yield from undeclared_subfactions(mustered, (*chosen, *mustered.subfactions))
    own = member.entry.pick.battalion
    if own and not abilities_of(own, army.book):
        yield f"Battalion {own}"
    # Any unit may be in a battalion whose units the list does not mark.
    for name in army.force.choices.get("battalions", ()):
        if not _has_units(name, army):
            yield f"Battalion {name} (the list marks no unit as in it)"


def _battle_traits(mustered: MusteredUnit, army: Lineup) -> str | None:
    if faction_of(army) in FACTIONS:
        return None
    if known := published_faction(army.faction, army.book):
        return traits_of(known)
    if army.imported and army.faction:
        return traits_of(army.faction)
    return own_traits(mustered, army.book)


def _takes_part(member: LineupEntry, army: Lineup) -> bool:
    """Whether a battle plays an entry that is no unit."""
    name = bare_name(member.name)
    if member.folded_in:
        return False
    if member.kind == BATTALION:
        abilities = abilities_of(name, army.book)
        return "general" in abilities or (bool(abilities) and _has_units(name, army))
    if member.kind == ENDLESS:
        rule = army.book.named(name)
        return rule is not None and faction_of(army).knows(rule) and _can_summon(army)
    return faction_of(army).is_its_terrain(name, army.book) or is_its_wood(name, army)


def _has_units(battalion: str, army: Lineup) -> bool:
    joined = (entry.pick.battalion for entry in army.force.entries)
    return any(fold(battalion) in (fold(name), fold(unnumbered(name))) for name in joined)


def _can_summon(army: Lineup) -> bool:
    troops = (entry.unit for entry in army.force.entries if entry.unit)
    keyword = faction_of(army).keyword
    return bool(keyword) and any(
        is_wizard(mustered) and mustered.is_a(keyword) for mustered in troops
    )
