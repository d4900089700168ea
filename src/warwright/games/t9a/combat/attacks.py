"""One Ninth Age attack: what its rolls need."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain

from warwright.combat.attack import AttackRolls, DieCheck, attack, needs
from warwright.core.rules.effects import Effect, Effects, Source
from warwright.dice.notation import D6, ONE, ZERO
from warwright.dice.rolls import HIT, NOTHING, Tree, roll
from warwright.games.t9a.combat.characteristics import defence, offence, resilience, strength_and_ap
from warwright.games.t9a.units.parts import ModelStats, Part, armour

BEST_SPECIAL_SAVE = 3

_BEST_ENGINEERED, _MOST_DIS = 3, 10
_ZEAL = Effect("re-roll failed wound", ZERO, Source("Weakness"))
_IMMUNITIES = {
    "immune lethal": ("ignores armour", "no regeneration"),
    "immune poison": ("auto wound",),
    "immune fury": ("hits",),
    "immune multiple": ("multiple wounds", "damage"),
    "immune flaming": ("flaming", "no regeneration"),
    "immune toxic": ("toxic",),
    "immune divine": ("ignores wards",),
}
_OF_A_SIX = ("immune lethal", "immune poison", "immune fury")
"""Immunities to what only a roll sets off."""


class Defences(Effects):
    """Those of a model that also changes the attack against it."""

    __slots__ = ("_on_the_attack",)

    def __init__(self, own: Effects, on_the_attack: Iterable[Effect]) -> None:
        self._applied, self._by_word, self._triggered = own._applied, own._by_word, own._triggered
        self._on_the_attack = list(on_the_attack)

    def given_to(self, attack: Effects) -> Effects:
        effects = chain(*attack._by_word.values(), attack._triggered, self._on_the_attack)
        return Effects(effects, self._applied)


def melee_attack(
    part: Part,
    own: Effects,
    stats: ModelStats,
    target: Effects,
    *,
    in_front: bool,
    pressing: bool,
    automatic: bool = False,
) -> Tree:
    """The target can Parry only an attacker `in_front`. `pressing` is for Press of Ranks."""

    def needed(now: Effects) -> AttackRolls:
        hit = None if automatic else _to_hit(part, now, stats, target, in_front)
        strength, ap = strength_and_ap(part, now, special=automatic)
        return _after_the_hit(hit, strength, ap, now, stats, target, pressing)

    return attack(_exploiting(own, target), target, needed, automatic=automatic)


def aimed(aim: int, own: Effects, target: Effects, modifier: int, *, long_range: bool) -> DieCheck:
    """A shot's roll to hit, with a further modifier."""
    own = _exploiting(own, target)
    aim, evading = own.lowest("aim") or aim, target.total("to be hit")
    modifier += own.total("to hit") + evading * (evading > 0 or not own.has("ignores hard target"))
    if not own.has("artillery") and (cover := target.highest("cover")):
        modifier -= 0 if own.has("ignores cover") else cover
    if long_range and not own.has("accurate"):
        modifier -= 1
    if own.has("moved"):
        modifier += own.total("unwieldy") - (not own.has("quick to fire"))
    if aim - modifier > _BEST_ENGINEERED and own.has("engineered"):
        modifier += 1
    number = own.lowest("hits on") or aim - (0 if own.has("unmodified aim") else modifier)
    doubted = target.has("evasion") or own.has("doubts hits")
    return DieCheck(needs(_bounded(number, own, "hits")), bonus=modifier, doubted=doubted)


def _bounded(number: int, own: Effects, roll: str) -> int:
    number = min(number, own.lowest(f"{roll} at worst") or number)
    return max(number, own.highest(f"{roll} at best") or number)


def shot(
    hit: DieCheck | None, own: Effects, stats: ModelStats, target: Effects, splash: Tree = NOTHING
) -> Tree:
    """One shot, or with no roll to hit one hit. `splash` is the rest of an area's hits."""

    def needed(now: Effects) -> AttackRolls:
        strength, ap = strength_and_ap(None, now)
        rolls = _after_the_hit(hit, strength, ap, now, stats, target, pressing=False)
        return rolls._replace(splash=splash)

    return attack(_exploiting(own, target), target, needed, automatic=hit is None)


def _exploiting(own: Effects, target: Effects) -> Effects:
    """An attack's effects, with what a weakness of its target adds, and less its immunities."""
    if isinstance(target, Defences):
        own = target.given_to(own)
    for immunity, words in _IMMUNITIES.items():
        if target.has(immunity):
            own = own.without(words, triggered=immunity in _OF_A_SIX)
    zealous = (
        target.has("weakness")
        or (target.has("flammable") and own.has("flaming"))
        or (own.has("zeal against metal") and target.has("metal"))
        or (own.has("zeal unless metal") and not target.has("metal"))
    )
    return own.fired([_ZEAL]) if zealous else own


def dangerous_terrain_die(hurts_on: int, target: Effects) -> Tree:
    """One die of a Dangerous Terrain test, which leaves only a special save."""
    save = _special_save(Effects((), lambda _: None), target)
    unsaved = (
        roll("ward", D6, lambda face: NOTHING if face in save.passes else HIT) if save else HIT
    )
    again = range(hurts_on, 7) if target.has("terrain reroll") else ()
    return roll("Dangerous Terrain", D6, lambda n: unsaved if n >= hurts_on else NOTHING, again)


def _to_hit(
    part: Part, own: Effects, stats: ModelStats, target: Effects, in_front: bool
) -> DieCheck:
    lead = offence(part, own) - defence(stats, target)
    if (
        (in_front or target.has("parries all round"))
        and target.has("parry")
        and not (own.has("ignores parry") or target.has("no parry"))
    ):
        lead = min(lead, 0)
    number = 2 if lead >= 4 else 3 if lead >= 1 else 4 if lead >= -3 else 5
    modifier = own.total("to hit") + target.total("to be hit")
    number -= modifier
    if (distraction := target.total("distracting")) and not own.has("ignores distracting"):
        number = max(number, min(number - distraction, 5))
    number = own.lowest("hits on") or number
    number = _bounded(min(number, target.lowest("hit on") or number), own, "hits")
    doubted = target.has("evasion") or own.has("doubts hits")
    return DieCheck(needs(number, six_passes=True), bonus=modifier, doubted=doubted)


def _after_the_hit(
    hit: DieCheck | None,
    strength: int,
    ap: int,
    own: Effects,
    stats: ModelStats,
    target: Effects,
    pressing: bool,
) -> AttackRolls:
    modifier = own.total("to wound") + target.total("to be wounded")
    if own.has("psychic"):
        resists = min(stats.dis + target.total("dis"), _MOST_DIS)
    else:
        resists = resilience(stats, target)
    gap = max(0, strength) - max(0, resists)
    to_wound = (own.lowest("wounds on") or min(max(4 - gap, 2), 6)) - modifier
    if pressing and to_wound > 3:
        to_wound -= 1
    to_wound = max(_bounded(to_wound, own, "wounds"), target.highest("wounded on") or 0)
    wounding = frozenset() if own.has("never wounds") else needs(to_wound, six_passes=True)
    doubted = target.has("resistance") or own.has("doubts wounds")
    arm = armour(stats, target) - max(0, ap)
    multiple = max(own.each("multiple wounds"), key=lambda dice: dice.mean, default=ONE)
    return AttackRolls(
        hit=hit,
        wound=DieCheck(wounding, bonus=modifier, doubted=doubted),
        save=DieCheck(needs(7 - arm), doubted=own.has("tests armour twice")),
        ward=_special_save(own, target),
        damage=multiple + own.dice("damage"),
        most_damage=stats.hp,
        halved=multiple != ONE and target.has("halves damage"),
    )


def _special_save(own: Effects, target: Effects) -> DieCheck | None:
    """The better of Aegis and Regeneration, of those that the attack leaves."""
    saves = []
    for word, denial in (("ward", "ignores wards"), ("regeneration", "no regeneration")):
        rolls = [save.plus for save in target.each(word)]
        rolls += _conditional_aegis(own, target) if word == "ward" else []
        save = min(rolls, default=7) - target.total(f"{word} bonus")
        for cap in (5, 4):
            save = max(save - target.total(f"{word} bonus to {cap}"), min(save, cap))
        if save < 7 and not (own.has(denial) or target.has(f"fails {word}")):
            passes = needs(max(save - own.total(f"{word} penalty"), BEST_SPECIAL_SAVE))
            doubted = own.has("tests wards twice") or own.has(f"{word} doubted")
            saves.append(DieCheck(passes, doubted=doubted, retried=target.has(f"{word} reroll")))
    return max(saves, key=_chance, default=None)


def _chance(save: DieCheck) -> float:
    once = len(save.passes) / 6
    return once * (once if save.doubted else 1) + (1 - once) * once * save.retried


def _conditional_aegis(own: Effects, target: Effects) -> list[int]:
    """The Aegis saves that hold only against Flaming Attacks, or only against mundane ones."""
    return [
        save
        for word, attribute, wanted in (
            ("flaming ward", "flaming", True),
            ("mundane ward", "magical", False),
        )
        if (save := target.lowest(word)) and own.has(attribute) == wanted
    ]
