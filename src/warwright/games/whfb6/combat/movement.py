"""How far a Warhammer unit moves, flees and pursues, in `chance`, fights, duels and battles."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.dice.notation import ZERO, Dice
from warwright.games.whfb6.combat.combatant import LiveMember

FLYING_MOVE = 20


def slowest_move(members: Sequence[LiveMember]) -> int:
    return max(0, min(member.move + effects.total("move") for member, effects in members))


def random_move(live: LiveMember) -> Dice | None:
    """What it rolls in place of a fixed Move, if anything."""
    dice = live.member.mover.random_move
    return dice + live.effects.total("move") if dice else None


def flying_move(members: Sequence[LiveMember]) -> int:
    return min([effects.lowest("flight limit") or FLYING_MOVE for _, effects in members])


def all_fly(members: Sequence[LiveMember]) -> bool:
    return all(effects.has("flies") for _, effects in members)


def is_swift(members: Sequence[LiveMember]) -> bool:
    return all_fly(members) or slowest_move(members) > 6


def flight_dice(members: Sequence[LiveMember]) -> Dice:
    """What a unit rolls to flee."""
    effects = members[0].effects
    count = effects.highest("flight dice") or (3 if is_swift(members) else 2)
    dice = Dice((6,) * count, spare=effects.total("spare flight"))
    return dice + _on_its_own_feet(members, "to flee")


def charge_bonus(members: Sequence[LiveMember]) -> Dice:
    """What a unit adds to its charge: the least that any member adds."""
    each = [effects.dice("to charge") for _, effects in members]
    return min(each, key=lambda dice: dice.plus + sum(dice.sides) / 2)


def pursuit_dice(members: Sequence[LiveMember], die: int = 6) -> Dice:
    """What it rolls to pursue or to overrun."""
    effects = members[0].effects
    if effects.has("never pursues"):
        return ZERO
    count = effects.highest("pursuit dice") or (3 if is_swift(members) else 2)
    spare = effects.total("spare pursuit")
    return Dice((die,) * count, spare=spare) + _on_its_own_feet(members, "to pursue")


def _on_its_own_feet(members: Sequence[LiveMember], word: str) -> Dice:
    return ZERO if all_fly(members) else members[0].effects.dice(word)
