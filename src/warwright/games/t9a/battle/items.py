"""Army rules by which a model feeds on its foes, or deals hits by being hurt or slain."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from warwright.dice.notation import D6, Dice
from warwright.dice.rolls import repeat
from warwright.games.t9a.battle.state import NinthAgeBattle
from warwright.games.t9a.units.abilities import said_of
from warwright.games.t9a.units.words.items import STRIKES_BACK, STRIKING_BACK
from warwright.tabletop.blocks.alternating.spells import restore
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.geometry.measure import within

STRIKING_WORDS = frozenset(word.word for word in STRIKES_BACK)

_CONTACT = 0.05
"""In inches."""
_FACTS = {STRIKING_BACK: True, "missile": True}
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


class Owed(NamedTuple):
    """Hits that fall once the attacks that called for them are over."""

    by: BlockMember
    dice: list[Dice]
    unit: AlternatingUnit
    member: BlockMember | None = None
    """The one member that takes them, if they are not shared out."""


def owed(
    battle: AlternatingBattle, member: BlockMember, lost: int, by: object, *, in_melee: bool
) -> list[Owed]:
    """For a member that has just lost some Health Points to another, or to nobody."""
    own, each = member.profile.effects, member.wounds_each
    fallen = -(-(member.wounds + lost) // each) - member.models
    home = next((unit for unit in battle.units if member in unit.members), None)
    found = []
    for unit in battle.units if home else ():
        for attacker in (m for m in unit.members if m is by and m.side is not member.side):
            if fallen:
                found.append(Owed(member, own.each("hits its slayer") * fallen, unit, attacker))
            if in_melee:
                found.append(Owed(member, own.each("hits when hurt") * lost, unit))
        if home and fallen and (dice := own.each("hits as it falls")):
            inches = own.highest("fall reaches")
            if (inches or unit is not home) and within(home.shape, unit.shape, inches or _CONTACT):
                found.append(Owed(member, dice * fallen, unit))
    return [each for each in found if each.dice]


def strike_back(battle: AlternatingBattle, waiting: Owed) -> None:
    """No member is credited with these hits, so they call for none in return."""
    by, dice, unit, member = waiting
    if not (unit.present and (member or unit).wounds):
        return
    own = battle.notes.effects(said_of(by.profile.regiment.kit, STRIKING_BACK), _FACTS)
    hits, lost = sum(battle.roller.throw("hits", each) for each in dice), 0
    for at, share in ({member: hits} if member else battle.share_hits(unit, hits)).items():
        each = battle.attack_cache.hit_on(own, at.profile)
        lost += battle.hit(at, repeat(share, each), None, spills=False)
    battle.emit_loss("hazard", unit, lost, f"as {by.name} strikes back")
