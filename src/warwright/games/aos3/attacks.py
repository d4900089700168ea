"""One Age of Sigmar attack: what its rolls need, and what a point of damage must get past."""

from __future__ import annotations

from warwright.combat.attack import Check, Needs, Style, attack, needs, warded
from warwright.combat.sequence import MortalWound
from warwright.core.effects import Effects
from warwright.core.notes import Notes
from warwright.dice.rolls import HIT, Total, Tree
from warwright.games.aos3.profile import NO_SAVE
from warwright.games.aos3.weapons import Stats


class Wound(Total):
    """One wound and its ward roll, marked so that `allocation.py` can tell it in a tree."""

    __slots__ = ()


class Mortal(Total):
    """The same for a mortal wound."""

    __slots__ = ()
    label = MortalWound.label


def wound(target: Effects) -> Wound:
    return Wound([warded(_ward(target.lowest("ward")), target)])


def mortal_wound(target: Effects, notes: Notes) -> Mortal:
    notes.use("mortal-wounds")
    if target.has("ward") and target.has("mortal ward"):
        notes.use("best-ward-only")
    return Mortal([warded(_ward(target.lowest("ward", "mortal ward")), target)])


def _ward(number: int | None) -> Check | None:
    return Check(needs(number)) if number else None


def one_attack(
    stats: Stats, own: Effects, save: int, target: Effects, *, notes: Notes, missile: bool
) -> Tree:
    triggers = [own.triggers("hit"), own.triggers("wound")]
    if any(len({effect.source for effect in waiting}) > 1 for waiting in triggers):
        notes.use("one-trigger-per-roll")
    deadly = any(e.word.startswith("mortal wounds") for waiting in triggers for e in waiting)
    to_hit = own.total("to hit") + target.total("to be hit")
    if missile:
        to_hit -= own.has("unleashing")
        to_hit -= target.has("screened") and not own.has("ignores screen")
    hit = _capped(stats.hit, to_hit)

    def needed(now: Effects) -> Needs:
        sure = now.has("ignores wards")
        return Needs(
            hit=hit,
            wound=_capped(stats.wound, now.total("to wound") + target.total("to be wounded")),
            save=_save(save, stats.rend, now, target, notes),
            damage=stats.damage + now.dice("damage"),
            point=HIT if sure else wound(target),
            mortal_point=HIT if sure or not deadly else mortal_wound(target, notes),
        )

    free = own.has("re-roll hit") or own.has("re-roll wound")
    if free or target.has("re-roll save"):
        notes.use("reroll-failures-only")
    hunts = bool(free and any(triggers) and notes.setting("reroll-successes"))
    return attack(own, target, needed, Style(ward_each_point=True, one_trigger=True, hunts=hunts))


def _capped(number: int, modifier: int) -> Check:
    bonus = min(max(modifier, -1), 1)
    return Check(needs(number - bonus, six_passes=True), needs(number, six_passes=True), bonus)


def _save(save: int, rend: int, own: Effects, target: Effects, notes: Notes) -> Check:
    if target.has("ethereal"):
        return Check(needs(save))
    # Players write both "+1 rend" and "-1 rend" for one point more of it.
    more = sum(abs(amount.plus) for amount in own.each("rend"))
    rend = max((abs(amount.plus) for amount in own.each("set rend")), default=rend)
    rend = max(0, rend + more - own.total("less rend"))
    if rend and (blunted := target.total("blunts")):
        rend = max(0, rend - blunted)
        if more:
            notes.use("petrifex-last")
    cover = target.has("cover") and not own.has("ignores cover")
    modifier = min(target.total("save") + cover - rend, 1)
    if save == NO_SAVE and modifier > 0:
        notes.use("no-save-is-seven")
    return Check(needs(save - modifier), needs(save))
