"""One Warhammer attack: what its rolls need."""

from __future__ import annotations

from warwright.combat.attack import AttackRolls, DieCheck, attack, needs
from warwright.core.rules.effects import Effects
from warwright.dice.notation import ONE, Dice
from warwright.dice.rolls import NOTHING, Tree
from warwright.games.whfb6.units.profile import Stats
from warwright.games.whfb6.units.regiment import Regiment, armour_save

_SIXES = DieCheck(needs(6))
_HARM_THE_ETHEREAL = ("magical", "ethereal", "unstable")
_WRECKING_STRENGTH = 7
_MOST_STRENGTH = 10
_BLESSED_AGAINST = 5
"""The Strength from which the Blessing of the Lady saves more often."""


def attack_dice(stats: Stats, own: Effects) -> Dice:
    """How many attacks one model makes in close combat."""
    fixed = own.lowest("set attacks")
    dice = own.dice("attacks") + stats.a if fixed is None else Dice(plus=fixed)
    if not dice.sides and dice.plus < stats.a and (least := own.highest("least attacks")):
        return Dice(plus=max(dice.plus, min(least, stats.a)))
    return dice


def blow_strength(usual: int, own: Effects) -> int:
    """That of a blow or a shot by a creature of the `usual` Strength, whatever its target."""
    strength = (own.highest("fixed strength", "shot strength") or usual) + own.total("strength")
    return min(2 * strength, _MOST_STRENGTH) if own.has("double strength") else strength


def weapon_skill(stats: Stats, own: Effects) -> int:
    fixed = own.lowest("set ws")
    skill = max(0, stats.ws + own.total("ws")) if fixed is None else fixed
    return -(-skill // 2) if own.has("dulled") or own.has("half ws") else skill


def ballistic_skill(stats: Stats, own: Effects) -> int:
    fixed = own.lowest("set bs")
    return stats.bs + own.total("bs") if fixed is None else fixed


def melee_attack(
    stats: Stats, own: Effects, enemy: Regiment, target: Effects, *, only_sixes: bool
) -> Tree:
    if _is_immune(own, target) or (target.has("dazzles") and own.has("magic weapon")):
        return NOTHING
    hit = _SIXES if only_sixes else _to_hit(weapon_skill(stats, own), own, enemy, target)
    if own.has("cowers"):
        if hit.passes == _SIXES.passes:
            return NOTHING
        hit = _SIXES
    hit = _with_limits(hit, own, target)

    def needed(now: Effects) -> AttackRolls:
        strength = (now.highest("fixed strength") or stats.s) + now.total("strength")
        if now.has("double strength"):
            strength = min(2 * strength, _MOST_STRENGTH)
        if most := now.highest("slayer"):
            strength = max(strength, min(enemy.stats.t + target.total("toughness"), most))
        return _after_the_hit(hit, strength, now, enemy, target)

    return attack(_blunted(own, target), target, needed)


def shot(number: int, stats: Stats, own: Effects, enemy: Regiment, target: Effects) -> Tree:
    """A shot that needs `number` after its modifiers. Past 6 that is a 6 and a second die."""
    if _is_immune(own, target) or is_blown_away(_shot_strength(stats.s, own), target):
        return NOTHING
    bonus = 7 - stats.bs - number
    number = own.lowest("hits on") or min(number, own.lowest("hits on at worst") or number)
    if target.has("shrouded"):
        number = max(number, 6)
    hit = DieCheck(needs(number), bonus=bonus)
    if number > 6:
        hit = DieCheck(needs(6), bonus=bonus, confirm=needs(number - 3))
    hit = _with_limits(hit, own, target)

    def needed(now: Effects) -> AttackRolls:
        return _after_the_hit(hit, _shot_strength(stats.s, now), now, enemy, target)

    return attack(_blunted(own, target), target, needed)


def automatic_hit(own: Effects, enemy: Regiment, target: Effects) -> Tree:
    """One hit of a spell or a machine, whose Strength is among its effects.

    If a Weapon Skill is among them too, it has to roll to hit with that.
    """
    is_shot = target.has("windswept") and not own.has("magical")
    if _is_immune(own, target) or (is_shot and is_blown_away(_shot_strength(0, own), target)):
        return NOTHING
    skill = own.lowest("set ws")
    hit = None if skill is None else _to_hit(skill, own, enemy, target)

    def needed(now: Effects) -> AttackRolls:
        return _after_the_hit(hit, _shot_strength(0, now), now, enemy, target)

    return attack(_blunted(own, target), target, needed, automatic=hit is None)


def _with_limits(hit: DieCheck, own: Effects, target: Effects) -> DieCheck:
    """A roll to hit, with the best roll and the re-roll that either model may force on it."""
    if best := target.highest("hit at best"):
        hit = hit._replace(passes=hit.passes & needs(best))
    is_doubted = target.has("foils hits") or own.has("doubts hits")
    return hit._replace(doubted=True) if is_doubted else hit


def _blunted(own: Effects, target: Effects) -> Effects:
    """Without what a 6 would do to a target that is immune to it."""
    if own.triggers("hit") and target.has("no poison"):
        own = own.without(("auto wound",), triggered=True)
    if own.triggers("wound") and target.has("no killing blow"):
        own = own.without(("slays",), triggered=True)
    return own


def is_blown_away(strength: int, target: Effects) -> bool:
    """Whether a shot of this Strength is too weak to reach a target."""
    return strength <= (target.highest("windswept") or -1)


def _shot_strength(usual: int, own: Effects) -> int:
    return (own.highest("shot strength") or usual) + own.total("strength")


def _is_immune(own: Effects, target: Effects) -> bool:
    if target.has("ethereal") and not any(map(own.has, _HARM_THE_ETHEREAL)):
        return True
    return own.has("flaming") and target.has("fireproof")


def _to_hit(skill: int, own: Effects, enemy: Regiment, target: Effects) -> DieCheck:
    if fixed := own.lowest("hits on"):
        return DieCheck(needs(fixed))
    theirs = weapon_skill(enemy.stats, target)
    number = 3 if skill > theirs else 5 if theirs > 2 * skill else 4
    modifier = own.total("to hit") + target.total("to be hit")
    number = min(number - modifier, own.lowest("hits on at worst") or 6)
    return DieCheck(needs(number, six_passes=True), bonus=modifier)


def _after_the_hit(
    hit: DieCheck | None, strength: int, own: Effects, enemy: Regiment, target: Effects
) -> AttackRolls:
    modifier = own.total("to wound") + target.total("to be wounded")
    if softer := target.total("softens"):
        strength = max(1, strength + softer)
    gap = enemy.stats.t + target.total("toughness") - strength
    wounds = needs(min(max(4 + gap, 2), 6) - modifier) if gap < 4 else frozenset()
    if fixed := own.lowest("wounds on"):
        wounds = needs(fixed)
    wounds |= needs(own.lowest("wounds on at worst") or 7)
    wounds &= needs(target.highest("wounded at best") or 2)
    armour = armour_save(enemy, target)
    save = armour + max(0, strength - 3) + own.total("piercing")
    if target.has("unmodified save"):
        save = armour
    elif worst := target.lowest("firm save"):
        save = min(save, max(worst, armour))
    deadly, foiled = own.has("deadly"), target.has("foils wounds") or own.has("doubts wounds")
    outright = deadly or own.has("slays")
    slays = outright or (strength >= _WRECKING_STRENGTH and target.has("chariot"))
    damage = ONE + own.dice("damage")
    if damage != ONE and target.has("single wounds"):
        damage = ONE
    burns = not slays and target.has("flammable") and own.has("flaming")
    return AttackRolls(
        hit=hit,
        wound=None if deadly else DieCheck(wounds, bonus=modifier, doubted=foiled),
        save=None if slays else DieCheck(needs(save), doubted=own.has("foils saves")),
        ward=_ward(own, target, strength, armoured=armour < 7),
        damage=Dice(plus=enemy.stats.w) if slays else damage,
        damage_factor=2 if burns else 1,
        outright=outright and enemy.kit.says("regenerates"),
    )


def _ward(own: Effects, target: Effects, strength: int, *, armoured: bool) -> DieCheck | None:
    wards = [target.lowest("ward"), None if armoured else target.lowest("bare ward")]
    if (aura := target.lowest("aura")) and not own.has("magical"):
        wards.append(aura)
    if target.has("blessed"):
        wards.append(5 if strength >= _BLESSED_AGAINST else 6)
    best = min(filter(None, wards), default=None)
    if not best or own.has("ignores wards"):
        return None
    return DieCheck(needs(best), doubted=own.has("foils wards"))
