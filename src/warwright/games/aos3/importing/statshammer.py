"""A unit file of AoS Statshammer as a design."""

from __future__ import annotations

from typing import Any, NamedTuple

from warwright.core.fields import Fields, Record
from warwright.core.names import fold, listed, name_variants
from warwright.core.units.lines import MOST_MODELS
from warwright.dice.notation import Dice
from warwright.games.aos3.units.warscroll import STAND_IN, STATSHAMMER

_EVERY_RANK = 300
"""A Range at which the largest unit has all its models in reach, as Statshammer takes them."""
_SOURCE = (
    f"{STATSHAMMER}, which has no defence, range or price, so it is given the "
    "stand-in stats Move 5, Wounds 1, Save 4+ and Bravery 10, and melee weapons that every "
    "model reaches with"
)
_MOST_PROFILES = 50
_MOST_MODIFIERS = 20

_ROLLS = {"to_hit": "hit", "to_wound": "wound"}
_BONUSES = {
    "attacks": "attacks",
    "to_hit": "to hit",
    "to_wound": "to wound",
    "rend": "rend",
    "damage": "damage",
}
_REROLLS = {
    "REROLL": "re-roll {}s",
    "REROLL_FAILED": "re-roll failed {}s",
    "REROLL_ONES": "re-roll {} 1s",
}
_KINDS = (*_REROLLS, "EXPLODING", "MORTAL_WOUNDS", "CONDITIONAL_BONUS", "BONUS", "LEADER_BONUS")


class _Modifier(NamedTuple):
    phrase: str
    models: int
    """How many of the profile's models have it, leaders first."""


class _NotAppliedError(Exception):
    """A valid modifier that no phrase can express. The message says why."""


def foreign(record: Record, place: str) -> Record | None:
    if "weapon_profiles" not in record:
        return None
    fields = Fields(record, place)
    profiles = fields.tables("weapon_profiles")
    if len(profiles) > _MOST_PROFILES:
        raise fields.refuse("weapon_profiles", f"is past the limit of {_MOST_PROFILES} profiles")
    weapons: list[dict[str, Any]] = []
    ignored: list[str] = []
    switched_off: list[str] = []
    size = 0
    for number, profile in enumerate(profiles, 1):
        name = profile.text("name", "") or f"Profile {number}"
        if profile.yes("active") and (models := profile.whole("num_models", 0, MOST_MODELS)):
            weapons += _weapons(profile, name, models, ignored, switched_off)
            size = max(size, models)
        else:
            switched_off.append(name)
    if not weapons:
        fix = 'Give one "active": true and some models.'
        raise fields.refuse("weapon_profiles", "has no profile that attacks", fix)
    _make_names_unique(weapons)
    source = _SOURCE
    if switched_off:
        source += f"; switched off in the file: {listed(switched_off)}"
    keys = {"name": fields.text("name"), "source": source, "models": size}
    keys |= {"stats": dict(STAND_IN), "weapons": weapons}
    return keys | ({"ignored": ignored} if ignored else {})


def _weapons(
    profile: Fields, name: str, models: int, ignored: list[str], switched_off: list[str]
) -> list[dict[str, Any]]:
    """One weapon for the leaders of each rank, and one for the rest."""
    stats = {
        "Range": _EVERY_RANK,
        "Attacks": str(profile.dice("attacks")),
        "Hit": f"{profile.whole('to_hit', 1, 6)}+",
        "Wound": f"{profile.whole('to_wound', 1, 6)}+",
        "Rend": -profile.whole("rend", 0, 6),
        "Damage": str(profile.dice("damage")),
    }
    modifiers = profile.tables("modifiers")
    if len(modifiers) > _MOST_MODIFIERS:
        raise profile.refuse("modifiers", f"is past the limit of {_MOST_MODIFIERS} modifiers")
    rules = []
    for modifier in modifiers:
        if not modifier.yes("active", True):
            switched_off.append(f"{modifier.text('id')} on {name}")
            continue
        try:
            rules.append(_rule(modifier, models))
        except _NotAppliedError as why:
            ignored.append(f"{name}, {modifier.text('id')} ({why})")
    weapons, dealt = [], 0
    for count in sorted({models, *(rule.models for rule in rules)} - {0}):
        weapon = {"name": name if count == models else f"{name} (leader)", "models": count - dealt}
        phrases = [rule.phrase for rule in rules if rule.models >= count]
        weapon |= {"missile": False, "stats": dict(stats)}
        weapons.append(weapon | ({"rules": phrases} if phrases else {}))
        dealt = count
    return weapons


def _make_names_unique(weapons: list[dict[str, Any]]) -> None:
    seen: set[str] = set()
    for weapon in weapons:
        weapon["name"] = next(n for n in name_variants(weapon["name"]) if fold(n) not in seen)
        seen.add(fold(weapon["name"]))


def _rule(modifier: Fields, models: int) -> _Modifier:
    if modifier.raw("error", False):
        raise _NotAppliedError("marked as faulty in the file")
    kind, options = modifier.choice("id", _KINDS), modifier.table("options")
    if kind in ("BONUS", "LEADER_BONUS"):
        if kind == "LEADER_BONUS":
            models = min(models, options.whole("numLeaders", 0, MOST_MODELS))
        phrase = _bonus(options, options.choice("characteristic", _BONUSES))
    else:
        roll = _ROLLS[options.choice("characteristic", _ROLLS)]
        phrase = _REROLLS[kind].format(roll) if kind in _REROLLS else _trigger(kind, roll, options)
    options.close()
    return _Modifier(phrase, models)


def _trigger(kind: str, roll: str, options: Fields) -> str:
    natural = options.yes("unmodified", True)
    face = options.whole("on", 1, 6 if natural else 9)
    if kind == "EXPLODING":
        hits = "wounding hits" if roll == "wound" else "hits"
        effect = f"{options.dice('extraHits', 50) + 1} {hits}"
    elif kind == "MORTAL_WOUNDS":
        how = "as well" if options.yes("inAddition") else "instead"
        effect = f"{_so_many(options.dice('mortalWounds', 50), 'mortal wound')} {how}"
    else:
        later = ("rend", "damage") if roll == "wound" else ("to_wound", "rend", "damage")
        effect = _bonus(options, options.choice("bonusToCharacteristic", later))
    return f"{'' if natural else 'modified '}{roll} {face}+: {effect}"


def _bonus(options: Fields, stat: str) -> str:
    written = options.raw("bonus")
    if str(written).strip().startswith("-"):
        bonus = Dice(plus=options.whole("bonus", -50, 0))
    else:
        bonus = options.dice("bonus", 50)
    if bonus.sides and stat not in ("attacks", "damage"):
        raise _NotAppliedError(f"a bonus of {bonus}, where only a number can be applied")
    words = _so_many(bonus, "attack") if stat == "attacks" else f"{bonus} {_BONUSES[stat]}"
    if bonus.sides or bonus.plus >= 0:
        return f"+{words}"
    # "-1 rend" is how players write one point more of it.
    return f"worsen rend by {-bonus.plus}" if stat == "rend" else words


def _so_many(amount: Dice, thing: str) -> str:
    return f"{amount} {thing}" if str(amount) in ("1", "-1") else f"{amount} {thing}s"
