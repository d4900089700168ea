"""The dice that a declared ability rolls to see whether it works."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from warwright.core.fields import Fields
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.effects import ANY_NUMBER, Condition, Effect
from warwright.dice.notation import Dice
from warwright.games.aos3.units.keywords import is_measured
from warwright.games.aos3.units.words import DAMAGE_BONUSES, HARMS, USER

OF_A_CAST = frozenset({"chanting roll", "natural roll"})
_OF_THE_USER = (
    *("models", "suffered", "round", "own turn", "moved", "in combat", "slew"),
    *("battle round", "moonlit", "destroyed", "fought", "has shot"),
    *("charging", "charged with", "hurt"),
)
_OF_THE_TARGET = ("against:", "against ", "target models", "target hurt", "outnumber")
_TIMES = (
    "charge roll",
    "casting roll",
    "unmodified casting roll",
    "wounds of the target",
    "models in range",
    "models that passed across",
)
_DIE_FOR_EACH = (
    "storm",
    "wedge",
    "contract",
    "immolates",
    "blaze",
    "spurts",
    "parting",
    "arcs",
    *DAMAGE_BONUSES,
)


class StatRoll(NamedTuple):
    """A roll against the Bravery, Wounds or Save of an ability's target, or against a number."""

    dice: Dice
    stat: str | int
    beats: bool
    """Whether the dice must show more, and not only as much."""

    def needs(self, wounds: int, save: int, bravery: Callable[[], int]) -> int:
        if isinstance(self.stat, int):
            return self.stat + self.beats
        return ({"wounds": wounds, "save": save}.get(self.stat) or bravery()) + self.beats


def without_one_die(effects: tuple[Effect, ...], roll: int) -> tuple[tuple[Effect, ...], int]:
    """If all the effects wait for the same "on a roll of 4+:", that is the ability's `roll`."""
    dice = {next((c for c in effect.when if c.fact == "die"), None) for effect in effects}
    die = dice.pop() if len(dice) == 1 else None
    for_each = any(effect.word in _DIE_FOR_EACH for effect in effects)
    if roll or not die or die.high < ANY_NUMBER or for_each:
        return effects, roll
    return tuple(e._replace(when=tuple(c for c in e.when if c != die)) for e in effects), die.low


def read_die(
    fields: Fields, numbers: dict[str, Any], effects: tuple[Effect, ...], *, is_cast: bool
) -> tuple[tuple[Effect, ...], int]:
    """An ability's effects and its `roll`. How else it uses dice is added to `numbers`."""
    roll = fields.whole("roll", 2, 6, 0)
    if fields.has("times"):
        is_dice = re.search(r"\d", fields.text("times"))
        named = [each for each in _TIMES if "casting" not in each or is_cast]
        numbers["times"] = fields.dice("times", 40) if is_dice else fields.choice("times", named)
    elif fields.yes("rolls_once"):
        die = (Condition("die", roll),) if roll else ()
        effects, roll = tuple(e._replace(when=(*die, *e.when)) for e in effects), 0
        if not _rolled(effects) or any(each.word in _DIE_FOR_EACH for each in _rolled(effects)):
            raise fields.refuse(
                "rolls_once", "has no single die to share", "Add the like of roll = 4."
            )
        numbers |= {"one_roll": True, "rolls_once": True}
    else:
        effects, roll = without_one_die(effects, roll)
        numbers |= {"one_roll": True} if not roll and _shares_one_die(effects) else {}
    return effects, roll


def _rolled(effects: Sequence[Effect]) -> list[Effect]:
    return [effect for effect in effects if any(c.fact == "die" for c in effect.when)]


def _shares_one_die(effects: Sequence[Effect]) -> bool:
    """Whether one die for each target says which of the effects it gets.

    Harm to the target needs no such help, since its own tree has a branch for each face.
    """
    rolled = _rolled(effects)
    if any(effect.word in _DIE_FOR_EACH for effect in rolled):
        return False
    return any(effect.word not in HARMS or is_the_users(effect) for effect in rolled)


def is_the_users(effect: Effect) -> bool:
    return any(condition.fact == USER for condition in effect.when)


def for_the_user(rule: Rule, effects: Sequence[Effect]) -> tuple[Rule, tuple[Effect, ...]]:
    """The effects with the prefix "user:", as those of an ability that is used on "self"."""
    kept = ("declared", "when", "until", "uses", "requires", "stacks", "one_roll")
    numbers = {key: rule.numbers[key] for key in kept if key in rule.numbers}
    own = (
        effect._replace(when=tuple(c for c in effect.when if c.fact != USER))
        for effect in filter(is_the_users, effects)
    )
    return rule._replace(numbers=numbers | {"target": "self"}), tuple(own)


def stat_roll(fields: Fields, roll: int) -> StatRoll | None:
    key = next((key for key in ("beats", "reaches") if fields.has(key)), None)
    if key is None:
        return None
    if roll:
        raise fields.refuse(key, "cannot go with another roll", "Keep only one of them.")
    is_fixed = isinstance(fields.raw(key), int)
    stat = (
        fields.whole(key, 2, 30) if is_fixed else fields.choice(key, ("bravery", "wounds", "save"))
    )
    return StatRoll(fields.dice("dice", 30), stat, key == "beats")


def is_of_the_user(fact: str) -> bool:
    """Whether a battle can tell it of a unit that is making no attack."""
    return bool(fact in _OF_THE_USER or is_measured(fact) or fact.startswith(("as:", "as ")))


def roll_keys(
    fields: Fields, numbers: dict[str, Any], effects: tuple[Effect, ...], book: Book
) -> dict[str, Any]:
    """What `most_dice`, `roll_bonuses` and `more_targets` add to the numbers read so far."""
    found: dict[str, Any] = {}
    if fields.has("most_dice"):
        if "times" in numbers or not any(e.word in ("storm", "wedge") for e in effects):
            fix = (
                'It caps harm "for each enemy model" or "for each of its models", with no `times`.'
            )
            raise fields.refuse("most_dice", "has no dice to limit", fix)
        found["most_dice"] = fields.whole("most_dice", 1, 100)
    if fields.has("roll_bonuses"):
        if not {"roll", "one_roll"} & numbers.keys():
            raise fields.refuse(
                "roll_bonuses", "has no roll to change", "Add the like of roll = 4."
            )
        table = fields.table("roll_bonuses")
        found["roll_bonuses"] = tuple(
            (_bonus_condition(table, text, book), table.whole(text, -5, 5)) for text in table.record
        )
    if fields.has("more_targets"):
        found |= _more_targets(fields, numbers, book)
    return found


def _bonus_condition(table: Fields, text: str, book: Book) -> Condition:
    found = book.vocabulary.condition(text)
    if not found or not (is_of_the_user(found.fact) or found.fact.startswith(_OF_THE_TARGET)):
        fix = 'Write a prefix about its user or target, such as "charging" or "against MONSTER".'
        raise table.refuse(text, "is no condition for a roll", fix)
    return found


def _more_targets(fields: Fields, numbers: dict[str, Any], book: Book) -> dict[str, Any]:
    table = fields.table("more_targets")
    text = next(iter(table.record), "")
    condition = book.vocabulary.condition(text) if len(table.record) == 1 else None
    if not condition or condition.fact not in OF_A_CAST:
        fix = 'Write the like of { "on a casting roll of 10+" = "D3" }.'
        raise fields.refuse("more_targets", "does not name one casting roll", fix)
    picks_one = numbers.get("most_targets") == 1 and numbers["target"] != "chosen enemy"
    if "casting_value" not in numbers or "burst" in numbers or not picks_one:
        cause = "is for a spell or a prayer that picks one friend or enemy"
        raise fields.refuse("more_targets", cause, "Leave it out.")
    dice = table.dice(text, 20)
    if min(dice.chances) < 1 or max(dice.chances) < 2:
        raise table.refuse(text, "gives no more targets", "Write 2 or more, or dice such as D3.")
    return {"more_targets": (condition, dice), "most_targets": max(dice.chances)}
