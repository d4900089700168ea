"""One Age of Sigmar attack: what its hit, wound and save rolls need."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import ceil
from operator import attrgetter

from warwright.combat.attack import AttackRolls, AttackStyle, DieCheck, attack, needs
from warwright.combat.words import rerolls
from warwright.core.rules.effects import Effects
from warwright.core.rules.notes import Notes
from warwright.dice.notation import ONE, Dice
from warwright.dice.rolls import HIT, NOTHING, Tree, on_d6, repeat, roll
from warwright.games.aos3.combat import caps
from warwright.games.aos3.combat.wounds import mortal_wound, wound
from warwright.games.aos3.units.warscroll import NO_SAVE
from warwright.games.aos3.units.weapons import WeaponStats

_WORST_SAVE = 6


def one_attack(
    stats: WeaponStats,
    own: Effects,
    save: int,
    target: Effects,
    *,
    who: str,
    notes: Notes,
    missile: bool,
    wounds: int,
) -> Tree:
    """`wounds` is the target's characteristic. `who` names the attacker, for notes on caps."""
    for name in (each for each in ("hit", "wound") if target.has(f"no {each} re-rolls")):
        own = own.without([word.word for word in rerolls(name)], triggered=False)
    triggers = [own.triggers("hit"), own.triggers("wound")]
    if any(len({effect.source for effect in waiting}) > 1 for waiting in triggers):
        notes.use("one-trigger-per-roll")
        caps.note_cap(notes, f"a roll of {who} that could set off two rules sets off the better")
    deals_mortals = any(e.word.startswith("mortal wounds") for waiting in triggers for e in waiting)
    modifiers = [amount.plus for amount in (*own.each("to hit"), *target.each("to be hit"))]
    if missile:
        is_screened = target.has("screened") and not own.has("ignores screen")
        modifiers += [-(own.has("unleashing") and not own.has("steady")), -is_screened]
    to_hit = _heeded(modifiers, own, "unerring", "no hit bonus")
    hits_on, save = own.lowest("set hit") or stats.hit, target.lowest("set save") or save

    def check(name: str, number: int, modifier: int, now: Effects) -> DieCheck | None:
        if now.has(f"auto {name}"):
            return None
        caps.note_rerolls(name, now, f"of {who}", notes)
        least = target.highest("elusive" if name == "hit" else "tough") or 0
        usual = caps.capped_roll(name, *((6, 0) if least == 6 else (number, modifier)), who, notes)
        if least:
            unmodified = usual.unmodified and usual.unmodified & needs(least)
            usual = usual._replace(passes=usual.passes & needs(least), unmodified=unmodified)
        return usual._replace(doubted=True) if target.has(f"doubts {name}") else usual

    if better := target.total("better save") - target.total("worse save"):
        save = min(max(2, save - better), max(save, _WORST_SAVE))
    hit = check("hit", hits_on, to_hit, own)

    def needed(now: Effects) -> AttackRolls:
        unstoppable = now.has("ignores wards")
        amounts = (*now.each("to wound"), *target.each("to be wounded"))
        to_wound = _heeded([each.plus for each in amounts], now, "sure wounds", "no wound bonus")
        damage = max(now.each("set damage"), key=attrgetter("mean"), default=stats.damage)
        damage += now.dice("damage") + now.total("damage by wounds") * wounds
        caps.note_floor("Damage", damage, who, notes)
        point: Tree = HIT if unstoppable else wound(target, notes)
        gains = now.lowest("damage dice")
        most = min(
            filter(None, (now.lowest("most damage"), target.lowest("most taken"))), default=None
        )
        is_great = gains or max(damage.chances) > 1
        less = abs(target.total("damage taken")) + abs(now.total("less damage")) if is_great else 0
        if gains or most or less or (is_great and target.has("half damage")):
            dealt = partial(_lessened, point, target, most, less)
            damage, point = ONE, _rolled_damage(damage, wounds, gains, most, dealt)
        return AttackRolls(
            hit=hit,
            wound=check("wound", now.lowest("set wound") or stats.wound, to_wound, now),
            save=_save(save, stats.rend, now, target, who, notes),
            damage=damage,
            point=point,
            mortal_point=HIT if unstoppable or not deals_mortals else mortal_wound(target, notes),
        )

    free_reroll = own.has("re-roll hit") or own.has("re-roll wound")
    if free_reroll or target.has("re-roll save"):
        notes.use("reroll-failures-only")
    hunts = bool(free_reroll and any(triggers) and notes.setting("reroll-successes"))
    return attack(
        own, target, needed, AttackStyle(ward_each_point=True, one_trigger=True, hunts=hunts)
    )


def _heeded(modifiers: list[int], effects: Effects, no_penalty: str, no_bonus: str) -> int:
    """Their sum, less those of a sign that one of these two words ignores."""
    penalty = sum(modifier for modifier in modifiers if modifier < 0)
    bonus = sum(modifiers) - penalty
    penalty = 0 if penalty and effects.has(no_penalty) else penalty
    return penalty + (0 if bonus and effects.has(no_bonus) else bonus)


def _rolled_damage(
    damage: Dice, dice: int, needs: int | None, most: int | None, dealt: Callable[[int], Tree]
) -> Tree:
    """Damage, and one more for each of some dice that shows `needs`, until it is at its most."""
    dice = dice if needs else 0
    totals = range(min(damage.chances), max(damage.chances) + dice + 1)
    trees = {so_far: dealt(so_far) for so_far in totals}
    for left in range(1, dice + 1):
        trees = {
            n: trees[n]
            if most and n >= most
            else on_d6("more damage", needs or 0, trees[n + 1], trees[n])
            for n in totals[:-left]
        }
    return roll("damage", damage, trees.__getitem__)


def _lessened(point: Tree, target: Effects, most: int | None, less: int, rolled: int) -> Tree:
    """Damage is halved, rounding up, before any is taken off. Some always gets through."""
    divisor = 1 + target.has("half damage")
    rolled = min(rolled, most or rolled)
    return repeat(max(1, ceil(rolled / divisor) - less), point) if rolled > 0 else NOTHING


def _save(save: int, rend: int, own: Effects, target: Effects, who: str, notes: Notes) -> DieCheck:
    if target.has("ethereal"):
        check = caps.capped_save(save, 0, who, notes)
    else:
        cover = target.has("cover") and not own.has("ignores cover")
        modifiers = [amount.plus for amount in target.each("save")]
        modifiers += [cover, -_rend(rend, own, target, who, notes)]
        modifier = _heeded(modifiers, target, "no save penalty", "no save bonus")
        if save == NO_SAVE and modifier > 0:
            notes.use("no-save-is-seven")
        check = caps.capped_save(save, modifier, who, notes)
    if check.passes and not own.has("ignores armour"):
        caps.note_rerolls("save", target, f"against {who}", notes)
    return check._replace(doubted=True) if target.has("doubts save") else check


def _rend(rend: int, own: Effects, target: Effects, who: str, notes: Notes) -> int:
    # Players write both "+1 rend" and "-1 rend" for one point more of it.
    more = sum(abs(amount.plus) for amount in own.each("rend"))
    rend = max((abs(amount.plus) for amount in own.each("set rend")), default=rend)
    rend = caps.floored_rend(rend + more - own.total("less rend"), who, notes)
    if rend and rend <= (target.highest("no rend") or 0):
        return 0
    if rend and (worsened := target.total("blunts")):
        rend = caps.floored_rend(rend - worsened, who, notes)
        if more:
            notes.use("petrifex-last")
    return rend
