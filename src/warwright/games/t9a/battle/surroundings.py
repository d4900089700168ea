"""Telling each model what its rules ask about its unit and the ground that it stands on."""

from __future__ import annotations

from functools import lru_cache

from warwright.combat.counts import band
from warwright.core.rules.effects import Effect, Kit
from warwright.dice.notation import Dice
from warwright.games.t9a.battle.attacks import NinthAgeAttacks
from warwright.games.t9a.combat.facts import MEASURED, company
from warwright.games.t9a.units.words.conditions import OF_THE_TABLE, TERRAIN
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.units import EffectiveProfile


def tell_how_it_stands(
    battle: AlternatingBattle, attacks: NinthAgeAttacks, unit: AlternatingUnit
) -> None:
    facts: dict[str, int] = {}
    for member in unit.standing:
        if not (asked := _asked(member.profile)):
            continue
        facts = facts or _measured(battle, attacks, unit)
        each = member.profile.wounds_each
        lost = each - member.wounds if member.full_wounds == each else 0
        facts |= {"hp lost": lost, "hp left": each - lost}
        # Only the band matters, and so there are few profiles to work out.
        told = _told(tuple([(fact, band(facts[fact], edges)) for fact, edges in asked]))
        member.profile = attacks.given(member.profile, (told,))


def _measured(
    battle: AlternatingBattle, attacks: NinthAgeAttacks, unit: AlternatingUnit
) -> dict[str, int]:
    near, wounds = battle.conditions(unit), tuple([member.wounds for member in unit.members])
    return {
        **{look: unit.is_in(look) for look in TERRAIN},
        **company([member.profile.regiment for member in unit.standing]),
        "near general": any(each.startswith("Near General") for each in near),
        "near standard": "Near Battle Standard" in near,
        "engaged": bool(unit.foes),
        "turn": battle.turn,
        "files": min(unit.files, unit.models),
        "ranks": attacks.ranks(unit.profiles, unit.files, wounds),
        "models": unit.models,
    }


@lru_cache(CACHE_SIZE)
def _asked(profile: EffectiveProfile) -> list[tuple[str, list[int]]]:
    kit: Kit = profile.regiment.kit
    return [(fact, edges) for fact in OF_THE_TABLE if (edges := kit.bounds(fact))]


@lru_cache(CACHE_SIZE)
def _told(facts: tuple[tuple[str, int], ...]) -> Kit:
    return Kit(effects=tuple(Effect(f"is {fact}", Dice((), n), MEASURED) for fact, n in facts))
