"""Refusing a declared ability that could not do what it says."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from warwright.core.fields import Fields
from warwright.core.rules.book import Rule
from warwright.core.rules.effects import Effect
from warwright.games.aos3.units.rolls import OF_A_CAST
from warwright.games.aos3.units.words import ACTIONS, DAMAGE_BONUSES, HARMS, MOVES, OFFENCE, REACHES

_ROLLED = (*HARMS, *DAMAGE_BONUSES, "contract", "immolates", "spurts", "parting", "arcs")
_AGAINST_ATTACKS = ("to be hit", "to be wounded", "save", "blunts", "elusive", "ethereal")
_AGAINST_DAMAGE = (
    "set save",
    "no save bonus",
    "no save penalty",
    "damage taken",
    "half damage",
    "most taken",
    "better save",
    "worse save",
    "tough",
    "parries",
)
_BEFORE_ATTACKS = ("strikes first", "strikes last", "pile in", "no pile in", "long fight")
_OF_A_CHARGE = ("charge", "charge dice", "charge range", "re-roll charge", "half charge")
_ACTS_IN = {
    **dict.fromkeys(
        (*OFFENCE, *_AGAINST_ATTACKS, *_AGAINST_DAMAGE), ("shooting", "charge", "combat")
    ),
    **dict.fromkeys((*_BEFORE_ATTACKS, "fights again", "refights", "dying blows"), ("combat",)),
    **dict.fromkeys(_OF_A_CHARGE, ("charge",)),
    **dict.fromkeys(("no charge", "run and charge", "retreat and charge"), ("charge",)),
    **dict.fromkeys(("run and shoot", "retreat and shoot"), ("shooting",)),
    **dict.fromkeys(("move", "set move", "half move", "run", "sure run"), ("movement",)),
    **dict.fromkeys(("fearless", "most flee", "re-roll battleshock"), ("battleshock",)),
}
"""The phases in which a lasting word matters. Any other word may matter in all of them."""
_MOMENTS_IN = {
    "hero": ("hero", "heroic"),
    "movement": ("move", "moved"),
    "shooting": ("shoot", "shot"),
    "charge": ("charge roll", "impact", "rampage"),
    "combat": ("fight", "fought"),
    "battleshock": ("failed test",),
}
"""The phases in their order, each with the moments that come in it besides its start and end."""
_NOT_FROM_RESERVE = ("spell", "prayer", "command", "heroic action", "rampage")


def check_use(
    fields: Fields, kind: str, numbers: Mapping[str, Any], effects: Sequence[Effect]
) -> None:
    """`numbers` are the ability's timing and aim, as they were read from `fields`."""
    _check_effects(fields, kind, numbers, effects)
    _check_target(fields, numbers, {effect.word for effect in effects})
    _check_moment(fields, kind, numbers, {effect.word for effect in effects})


def check_user(
    fields: Fields, numbers: Mapping[str, Any], rule: Rule, effects: Sequence[Effect]
) -> None:
    """`rule` and `effects` are the part of an ability that has the prefix "user:"."""
    if "optional_target" in numbers:
        if not effects or any(c.fact == "die" for e in effects for c in e.when):
            fix = 'Add an effect after "user:" that waits for no die, or leave this key out.'
            raise fields.refuse("optional_target", "leaves nothing to do without a target", fix)
        if numbers["target"] != "enemy" or "unlimited" in numbers:
            cause = 'is only for an ability on enemies, with no once_per = "target"'
            raise fields.refuse("optional_target", cause, "Make it two abilities.")
    if not effects:
        return
    if numbers["target"] == "self":
        raise fields.refuse("effects", 'has "user:", and no other target', "Leave that prefix out.")
    if any(e.word in ("teleports", "arrives", "summons", "grows", "arcs") for e in effects):
        raise fields.refuse("effects", 'cannot give that to the "user:"', "Make it two abilities.")
    if "one_roll" not in numbers and any(c.fact == "die" for e in effects for c in e.when):
        raise fields.refuse("effects", 'has a die for the "user:" too', "Make it two abilities.")
    check_use(fields, rule.kind, rule.numbers, effects)


def _check_effects(
    fields: Fields, kind: str, numbers: Mapping[str, Any], effects: Sequence[Effect]
) -> None:
    for effect in effects:
        facts = {condition.fact for condition in effect.when}
        if facts & REACHES.keys() and (numbers["target"] != "self" or effect.word in ACTIONS):
            fix = 'Write it as it acts on the target. Only a lasting effect on "self" can spread.'
            raise fields.refuse("effects", "gives an effect to others than its target", fix)
        if facts & {*OF_A_CAST, "die"} and facts & REACHES.keys():
            fix = 'Give it a target, such as "all friends".'
            raise fields.refuse(
                "effects", "has an aura that waits for a casting roll or a die", fix
            )
        if "die" in facts and effect.word not in _ROLLED and "one_roll" not in numbers:
            fix = "Beside other dice, only damage can. Make it two abilities."
            raise fields.refuse("effects", "has one effect that waits for a roll of its own", fix)
        if facts & OF_A_CAST and kind not in ("spell", "prayer"):
            fix = 'Add kind = "spell", or write "on a roll of".'
            raise fields.refuse("effects", "waits for a casting roll that nobody makes", fix)
        if effect.word in ("smashes", "shrouds"):
            fix = "Name that part in `unplayed`."
            raise fields.refuse("effects", "acts on terrain, which cannot be a target", fix)
    if "stacks" in numbers and any(c.fact in REACHES for e in effects for c in e.when):
        raise fields.refuse("stacks", "cannot go with an aura", "Leave it out.")
    if "times" in numbers and not any(effect.word in HARMS for effect in effects):
        raise fields.refuse("times", "repeats only harm, and the effects do none", "Leave it out.")


def _check_target(fields: Fields, numbers: Mapping[str, Any], words: set[str]) -> None:
    target = numbers["target"]
    if words and words <= set(HARMS) and not fields.has("target"):
        fix = 'Add target = "enemy", or "self" if it is meant to harm its user.'
        raise fields.refuse("target", "is missing", fix)
    if words & {"arrives", "summons"} and target != "self":
        raise fields.refuse("target", "cannot go with a summons or a reserve", "Leave it out.")
    if words & {*MOVES, "fights", "shoots"} and target not in ("self", "friend"):
        cause = "may be an enemy, who cannot be moved or made to attack"
        raise fields.refuse("target", cause, "Pick a friend.")
    if "slain" in numbers["when"] and target == "self" and words - {"summons", "command point"}:
        raise fields.refuse("target", "cannot be a user that is slain", "Name another.")


def _check_moment(fields: Fields, kind: str, numbers: Mapping[str, Any], words: set[str]) -> None:
    when = numbers["when"]
    is_unprompted = all(" of " in moment or moment in ("hero", "round") for moment in when)
    if "arrives" in words and (kind in _NOT_FROM_RESERVE or not is_unprompted):
        fix = 'Leave out `kind`, and write the like of when = "end of your movement phase".'
        raise fields.refuse("effects", "brings a unit from reserve, where it cannot do that", fix)
    is_unasked = any(moment.startswith(("issues", "receives")) for moment in when)
    if is_unasked and (kind == "command" or numbers["target"] not in ("self", "friend")):
        fix = 'Leave out `kind`, and write target = "friend" for the unit that receives it.'
        raise fields.refuse("when", "follows a command, and so must be free and for a friend", fix)
    for moment in when:
        is_own_turn_to_fight = moment in ("fight", "fought") and numbers["target"] == "self"
        is_after_combat = moment.startswith("end") and moment.endswith("combat")
        if "fights" in words and (is_own_turn_to_fight or is_after_combat):
            fix = 'For a second attack, write "fights again" with when = "after it fights".'
            raise fields.refuse("when", "comes once the unit has had its turn to fight", fix)
    if words & {*MOVES, "fights", "shoots"}:
        return
    for word in words & _ACTS_IN.keys():
        if not any(_lasts_into(word, moment, numbers["until"]) for moment in when or ["hero"]):
            fix = 'Add a later end, such as until = "your next hero phase", or change `when`.'
            raise fields.refuse("effects", "would be over before it could matter", fix)


def _lasts_into(word: str, moment: str, until: str) -> bool:
    """Whether an effect that begins at a moment is still in force where its word matters."""
    phases = list(_MOMENTS_IN)
    during = (n for n, p in enumerate(phases) if moment in _MOMENTS_IN[p] or moment.endswith(p))
    now = next(during, None)
    if now is None or until not in ("phase", "turn"):
        return True
    if moment == "fight" and word in _BEFORE_ATTACKS:
        return False  # By then it has been picked, and has piled in.
    first = now + 1 if moment.startswith("end") else now
    left = phases[first : now + 1] if until == "phase" else phases[first:]
    return any(phase in left for phase in _ACTS_IN[word])
