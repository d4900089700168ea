"""One Age of Sigmar attack: what its rolls need, and what a point of damage must get past."""

from __future__ import annotations

from warwright.combat.attack import Check, Needs, Style, attack, warded
from warwright.combat.sequence import MortalWound
from warwright.core.rules.effects import Effects
from warwright.core.rules.notes import Notes
from warwright.dice.rolls import HIT, Total, Tree
from warwright.games.aos3.combat import caps
from warwright.games.aos3.units.profile import NO_SAVE
from warwright.games.aos3.units.weapons import Stats


class Wound(Total):
    """One wound and its ward roll, marked so that `allocation.py` can tell it in a tree."""

    __slots__ = ()


class Mortal(Total):
    """The same for a mortal wound."""

    __slots__ = ()
    label = MortalWound.label


def wound(target: Effects, notes: Notes) -> Wound:
    return Wound([warded(caps.best_ward(target.each("ward"), notes), target)])


def mortal_wound(target: Effects, notes: Notes) -> Mortal:
    notes.use("mortal-wounds")
    wards = [*target.each("ward"), *target.each("mortal ward")]
    return Mortal([warded(caps.best_ward(wards, notes), target)])


def one_attack(
    stats: Stats, own: Effects, save: int, target: Effects, *, who: str, notes: Notes, missile: bool
) -> Tree:
    """`who` names the attacker, for a result to say whose modifiers were capped."""
    triggers = [own.triggers("hit"), own.triggers("wound")]
    if any(len({effect.source for effect in waiting}) > 1 for waiting in triggers):
        notes.use("one-trigger-per-roll")
        caps.note_cap(notes, f"a roll of {who} that could set off two rules sets off the better")
    deadly = any(e.word.startswith("mortal wounds") for waiting in triggers for e in waiting)
    to_hit = own.total("to hit") + target.total("to be hit")
    if missile:
        to_hit -= own.has("unleashing")
        to_hit -= target.has("screened") and not own.has("ignores screen")

    def check(roll: str, number: int, modifier: int, now: Effects) -> Check | None:
        if now.has(f"auto {roll}"):
            return None
        caps.note_rerolls(roll, now, f"of {who}", notes)
        return caps.capped_roll(roll, number, modifier, who, notes)

    hit = check("hit", stats.hit, to_hit, own)

    def needed(now: Effects) -> Needs:
        sure = now.has("ignores wards")
        to_wound = now.total("to wound") + target.total("to be wounded")
        damage = stats.damage + now.dice("damage")
        caps.note_floor("Damage", damage, who, notes)
        return Needs(
            hit=hit,
            wound=check("wound", stats.wound, to_wound, now),
            save=_save(save, stats.rend, now, target, who, notes),
            damage=damage,
            point=HIT if sure else wound(target, notes),
            mortal_point=HIT if sure or not deadly else mortal_wound(target, notes),
        )

    free = own.has("re-roll hit") or own.has("re-roll wound")
    if free or target.has("re-roll save"):
        notes.use("reroll-failures-only")
    hunts = bool(free and any(triggers) and notes.setting("reroll-successes"))
    return attack(own, target, needed, Style(ward_each_point=True, one_trigger=True, hunts=hunts))


def _save(save: int, rend: int, own: Effects, target: Effects, who: str, notes: Notes) -> Check:
    if target.has("ethereal"):
        check = caps.capped_save(save, 0, who, notes)
    else:
        cover = target.has("cover") and not own.has("ignores cover")
        modifier = target.total("save") + cover - _rend(rend, own, target, who, notes)
        if save == NO_SAVE and modifier > 0:
            notes.use("no-save-is-seven")
        check = caps.capped_save(save, modifier, who, notes)
    if check.passes and not own.has("ignores armour"):
        caps.note_rerolls("save", target, f"against {who}", notes)
    return check


def _rend(rend: int, own: Effects, target: Effects, who: str, notes: Notes) -> int:
    # Players write both "+1 rend" and "-1 rend" for one point more of it.
    more = sum(abs(amount.plus) for amount in own.each("rend"))
    rend = max((abs(amount.plus) for amount in own.each("set rend")), default=rend)
    rend = caps.floored_rend(rend + more - own.total("less rend"), who, notes)
    if rend and (blunted := target.total("blunts")):
        rend = caps.floored_rend(rend - blunted, who, notes)
        if more:
            notes.use("petrifex-last")
    return rend
