"""Army rules by which a model feeds on its foes in a round of melee."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from warwright.dice.notation import D6
from warwright.games.t9a.battle.state import NinthAgeBattle
from warwright.tabletop.blocks.alternating.spells import restore
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember

_TOWERING_THIRST = 2


def whet_appetites(battle: NinthAgeBattle, units: Sequence[AlternatingUnit]) -> None:
    for unit in units if battle.fed_until else ():
        for member in unit.standing:
            if battle.fed_until.get(member, -1) >= _player_turn(battle):
                battle.give_for_the_round(member, battle.attack_cache.fed)


def _player_turn(battle: NinthAgeBattle) -> int:
    return 2 * battle.turn + (battle.active is not battle.first)


def wounds_dealt(units: Sequence[AlternatingUnit]) -> dict[BlockMember, int]:
    """So far in the battle, by each member that feeds on its foes."""
    return {
        member: member.unit_stats.wounds_dealt
        for unit in units
        for member in unit.standing
        if not member.profile.words.isdisjoint(("vampiric", "appetite"))
    }


def feed(
    battle: NinthAgeBattle, units: Sequence[AlternatingUnit], before: Mapping[BlockMember, int]
) -> None:
    """After a round. `before` is `wounds_dealt` as it began."""
    for unit in units if before else ():
        for member in unit.standing if unit.present else ():
            if member not in before or member.unit_stats.wounds_dealt == before[member]:
                continue
            if member.profile.has("appetite"):
                battle.fed_until[member] = _player_turn(battle) + 1
            needs = member.profile.effects.lowest("vampiric")
            if needs and member.wounds < member.full_wounds:
                needs = min(needs + _TOWERING_THIRST * member.profile.has("towering"), 6)
                if battle.roller.throw("Vampiric", D6) >= needs:
                    restore(battle, unit, member, 1)
