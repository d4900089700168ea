"""The caps and floors on modifiers. A result says so whenever one of them cuts a modifier."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.combat.attack import DieCheck, needs
from warwright.core.names import listed
from warwright.core.rules.effects import Effects
from warwright.core.rules.notes import Notes
from warwright.dice.notation import Dice

_PASSES = {"hit": "hits", "wound": "wounds"}


def note_cap(notes: Notes, sentence: str) -> None:
    notes.assume("cap", sentence)


def capped_roll(roll: str, number: int, modifier: int, who: str, notes: Notes) -> DieCheck:
    """A hit or wound roll, whose modifiers add up to +1 or -1 at most."""
    bonus = min(max(modifier, -1), 1)
    if bonus != modifier:
        note_cap(notes, f"{modifier:+} to {roll} is capped at {bonus:+} for {who}")
    if number - bonus < 2:
        note_cap(notes, f"a 1 always fails, so {who} cannot {roll} on better than 2+")
    elif number - bonus > 6:
        note_cap(notes, f"a 6 always {_PASSES[roll]}, so {who} cannot need more than that")
    return DieCheck(needs(number - bonus, six_passes=True), needs(number, six_passes=True), bonus)


def capped_save(save: int, modifier: int, attacker: str, notes: Notes) -> DieCheck:
    """`modifier` is the sum of Rend and bonuses, which is +1 at best."""
    if modifier > 1:
        note_cap(notes, f"{modifier:+} to save, after Rend, is capped at +1 against {attacker}")
        modifier = 1
    if save - modifier < 2:
        note_cap(notes, f"a 1 always fails, so no save against {attacker} is better than 2+")
    return DieCheck(needs(save - modifier), needs(save))


def floored_rend(rend: int, who: str, notes: Notes) -> int:
    if rend < 0:
        note_cap(notes, f"the Rend of {who} cannot be worsened past '-'")
    return max(rend, 0)


def floored_bravery(bravery: int, who: str, notes: Notes) -> int:
    if bravery < 1:
        note_cap(notes, f"the Bravery of {who} cannot fall below 1")
    return max(bravery, 1)


def note_floor(stat: str, value: Dice, who: str, notes: Notes) -> None:
    """For Attacks or Damage after their modifiers."""
    lowest = value.plus + sum(min(side, 1) for side in value.sides)
    if value.plus < 0 and lowest < 0:
        note_cap(notes, f"the {stat} of {who} cannot fall below 0")


def best_ward(wards: Sequence[Dice], notes: Notes) -> DieCheck | None:
    if not wards:
        return None
    rolls = sorted(ward.plus for ward in wards)
    if len(rolls) > 1:
        notes.use("best-ward-only")
        every = listed([f"{roll}+" for roll in rolls])
        note_cap(notes, f"wards do not stack, so of {every} only one {rolls[0]}+ is rolled")
    return DieCheck(needs(rolls[0]))


def note_rerolls(roll: str, effects: Effects, whose: str, notes: Notes) -> None:
    """Each of these re-rolls takes a 1, so any two of them overlap."""
    words = f"re-roll {roll}", f"re-roll failed {roll}", f"re-roll {roll} 1s"
    if sum(len(effects.each(word)) for word in words) > 1:
        note_cap(notes, f"a die is re-rolled only once, so the {roll} re-rolls {whose} overlap")
