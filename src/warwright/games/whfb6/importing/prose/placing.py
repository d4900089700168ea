"""The phrases that a sentence's parts come to, once each effect has its subject and conditions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise, product
from typing import NamedTuple

from warwright.core.errors import InputError
from warwright.core.prose.parts import Part
from warwright.core.rules.book import Book
from warwright.core.rules.kits import read_kit
from warwright.games.whfb6.importing.prose.conditions import can_be_played, is_clear, negated
from warwright.games.whfb6.units.profile import RIDER, STEED

STATED_STRENGTH = "unit strength "
"""The start of what stands among the phrases for a Unit Strength."""

NO_WHAT = ("who", "when", "verb", "and", "stop", "only")
_MARKS = (
    "once",
    "brief",
    "fixed",
    "stacks",
    "power",
    "runs out",
    "applies",
    "besides",
    "instead",
    "timed",
)
"""Parts that qualify the whats of the whole text."""
_A_STEEDS_NERVE = ("Fear", "Terror", "Stupidity", "Frenzy")
_MIRRORED = {
    r"([+-]\d) to hit": r"\1 to be hit",
    r"([+-]\d) to wound": r"\1 to be wounded",
    r"(-\d) strength": r"\1 to the strength of hits on it",
    r"(hits|wounds)": r"enemies re-roll \1",
    r"hit (\d)": r"is hit only on \1+",
    r"wound (\d)": r"is wounded only on \1+",
}
"""What is said of a model's attackers, as a defence of its own."""
_ATTACKS = ("blow", "roll", "gun")
_SPECIAL = "with its special attack"
_SUITS = {"light armour": 1, "heavy armour": 2}
_BEST_SUIT = 3
_ASKED_OF_THE_TROOPS = re.compile(
    r"flee|pursu|overrun|march|at home|difficult|rank|outnumber|no panic|as it charges"
)
"""A character or his banner has to hand these to the troops. Others count whoever has them."""
_BREATHED = {"Flaming attacks": "counts as flaming", "Magical attacks": "magical attacks"}
_TWO_HANDED = ("halberd", "great weapon", "flail", "additional hand weapon")


class Holder(Enum):
    """What a text describes, which settles whom and which attacks it covers if it does not say."""

    MODEL = auto()
    WEAPON = auto()
    GUN = auto()
    BANNER = auto()
    MACHINE = auto()


class _DoubtError(Exception):
    """A sentence's parts are all known, but do not fit together."""


@dataclass(slots=True)
class _Clause:
    who: list[str] = field(default_factory=list)
    when: list[str] = field(default_factory=list)
    whats: list[Part] = field(default_factory=list)
    only: list[str] = field(default_factory=list)
    """The conditions that are a part of its subject."""
    stands_alone: bool = False
    """Whether a semicolon comes before it."""
    is_a_list: bool = False
    """Whether it has whats with no "and" between them."""


class Text(NamedTuple):
    name: str
    holder: Holder
    parts: Sequence[Part]
    book: Book
    when: Sequence[str] = ()
    """What a sentence such as "This only applies on the charge" adds to the one before it."""

    def marked(self, kind: str) -> list[str]:
        return [part.value for part in self.parts if part.kind == kind]


def phrases_of(parts: Sequence[Part], text: Text) -> list[str] | None:
    kinds = {part.kind for part in parts}
    if "applies" in kinds and kinds <= {*NO_WHAT, *_MARKS}:
        return None
    if "special" in kinds:
        parts = [Part("who", "special"), *parts]
    try:
        found = [
            phrase
            for clause in _clauses(parts)
            for what in clause.whats
            for phrase in _placed(what, clause, text)
        ]
        playable = [each for each in found if not each.startswith(STATED_STRENGTH)]
        read_kit(playable, text.book, text.name, (RIDER, STEED))
    except (_DoubtError, InputError):
        return None
    return found


def _clauses(parts: Sequence[Part]) -> list[_Clause]:
    """A new verb or subject after a "what" begins a clause, which keeps the subject before it."""
    clauses = [_Clause()]
    opening: list[str] = []
    for before, part in zip((Part("and"), *parts), parts, strict=False):
        last = clauses[-1]
        if last.whats and part.kind == "stop":
            clauses.append(last := _Clause(stands_alone=True))
        elif last.whats and before.kind == "and" and part.kind in ("verb", "who"):
            clauses.append(last := _Clause())
        if part.kind == "who":
            last.who.append(part.value)
        elif part.kind == "only":
            last.only.append(part.value)
        elif part.kind == "when":
            # In "+1 Strength, +1 Attack on the charge", it may or may not cover the first.
            if last.is_a_list and part.value not in ("melee", "missile"):
                raise _DoubtError
            (last.when if last.whats or len(clauses) > 1 else opening).append(part.value)
        elif part.kind not in (*NO_WHAT, *_MARKS):
            # In "+1 Attack on the charge and +1 Strength", the condition is only the first's.
            if last.whats and last.when:
                clauses.append(last := _Clause())
            is_of_one = part.kind in ("least", "gun") or "special" in last.who
            last.is_a_list |= bool(last.whats) and before.kind != "and" and not is_of_one
            last.whats.append(part)
    for before_it, clause in pairwise(clauses):
        # In "has X and gains Y when charging", the condition may or may not cover X.
        if set(clause.when) - {"melee"} and not (before_it.when or clause.stands_alone):
            raise _DoubtError
        if not clause.whats and (clause.when or any(clause.who)):
            before_it.who += clause.who
            before_it.when += clause.when
        if not clause.who:
            clause.who, clause.only = before_it.who, before_it.only
    for clause in clauses:
        clause.when = list(dict.fromkeys([*opening, *clause.when]))
    return clauses


def _subject(clause: _Clause, holder: Holder) -> str:
    """Of "the bearer and his unit", the wider."""
    named = {who for who in clause.who if who not in ("", "unit")}
    if any(who.startswith("enem") for who in named):
        named.discard("both")
    if len(named) > 1:
        raise _DoubtError
    is_the_units = holder is Holder.BANNER and ("unit" in clause.who or not clause.who)
    return named.pop() if named else "whole unit" if is_the_units else ""


def _placed(what: Part, clause: _Clause, text: Text) -> Iterator[str]:
    who, when = _subject(clause, text.holder), [*clause.when, *text.when]
    # "Missile attacks are at -1 Strength" may speak of its own or of those at it.
    is_unowned = what.value.startswith("-") and "missile" in when and not clause.who
    is_each = what.kind == "first" and "unit" in clause.who
    if is_unowned or is_each or not is_clear(when, who):
        raise _DoubtError
    when += clause.only
    if any(each.startswith("round") for each in when):
        when.append("melee")
    if what.value.endswith("impact hits"):
        when = [each for each in when if each != "on the charge"]
    if what.kind == "roll" and re.search("breath|impact", " ".join(text.marked("unit")), re.I):
        what = _of_its_breath(what, clause, text)
    if what.value == "Stubborn" and "with the general" in when:
        when.remove("with the general")
        what = what._replace(value="stubborn with the general")
    if what.kind == "least":
        is_of_attacks = any(each.value.endswith(" attacks") for each in clause.whats)
        if not any(each.value.startswith("-") for each in clause.whats):
            raise _DoubtError
        if not is_of_attacks:
            return
        what = Part("blow", f"keeps at least {what.value} attack")
    if text.marked("special") and what.kind in _ATTACKS and who != "special":
        raise _DoubtError
    if text.marked("once") and what.kind not in ("scroll", "spell", "first"):
        if what.kind not in ("blow", "roll") or not text.marked("brief"):
            raise _DoubtError
        when += ["once a battle", "melee"]
    elif text.marked("brief"):
        raise _DoubtError
    for kind, phrase in _resolved(what, who, text):
        if text.holder is Holder.BANNER and not who and kind != "unit":
            # "It" or "the knights" may be the bearer or all, and a regiment's bearer has no
            # rules of his own.
            raise _DoubtError
        for each in _alternatives(when, adds_up=phrase.startswith(("+", "-"))):
            asked = [c for c in each if c != "always"]
            asked += ["missile"] if kind == "gun" or text.holder is Holder.GUN else []
            if not can_be_played(asked, phrase, is_an_attack=kind in _ATTACKS):
                raise _DoubtError
            prefixes = _prefixes(kind, who, each, text.holder, phrase)
            yield "".join(f"{each}: " for each in dict.fromkeys(prefixes) if each) + phrase


def _of_its_breath(what: Part, clause: _Clause, text: Text) -> Part:
    """Beside a breath or impact hits, "no armour saves" does not speak of the model's blows."""
    phrase = _BREATHED.get(what.value, what.value)
    is_its_own = "armour" in phrase or phrase != what.value
    if clause.who or not is_its_own or "impact" in " ".join(text.marked("unit")):
        raise _DoubtError
    return Part("unit", f"with its breath: {phrase}")


def _alternatives(when: Sequence[str], *, adds_up: bool) -> Iterator[list[str]]:
    """Each way to meet the conditions. A bonus is had once by a model that meets two."""
    choices = [each.split("|") for each in when]
    for chosen in product(*map(enumerate, choices)):
        earlier = (c for (at, _), each in zip(chosen, choices, strict=True) for c in each[:at])
        yield [*(each for _, each in chosen), *(map(negated, earlier) if adds_up else ())]


def _prefixes(kind: str, who: str, when: list[str], holder: Holder, phrase: str) -> list[str]:
    is_both, when = "always" in when, [each for each in when if each != "always"]
    if who == "special":
        if kind not in ("blow", "roll") or "missile" in when:
            raise _DoubtError
        return when if "special attack" in phrase else [_SPECIAL, *when]
    if kind == "unit":
        when = [each for each in when if each != "melee"]
        if (when and "combat result" not in phrase) or who not in (
            "",
            "whole unit",
            "steed",
            "both",
        ):
            raise _DoubtError
        is_handed_on = who == "whole unit" and _ASKED_OF_THE_TROOPS.search(phrase)
        return [who] if who == "steed" or is_handed_on else when
    if kind == "model":
        attacked = "whole unit" if holder is Holder.BANNER else ""
        return [attacked if who == "attackers" else "" if who == "both" else who, *when]
    if who == "attackers":
        raise _DoubtError
    if holder is Holder.MACHINE:
        return ["whole unit", "missile", *when] if "melee" not in when else ["rider", *when]
    if kind == "gun" or holder is Holder.GUN:
        when = when if "melee" in when or "round 1" in when else ["missile", *when]
    elif not is_both and "missile" not in when and (kind == "blow" or holder is Holder.WEAPON):
        when = ["melee", *when]
    if who == "both":
        return when
    return [who, *when] if who == "steed" or who.startswith("enem") else [who, "rider", *when]


def _resolved(what: Part, who: str, text: Text) -> Iterator[tuple[str, str]]:
    """Each phrase that a part stands for, after its kind: blow, roll, model, unit or gun."""
    kind, value = what.kind, what.value
    is_foes = who == "attackers" or who.startswith("enem")
    if who == "attackers":
        mirrored = (m.expand(to) for of, to in _MIRRORED.items() if (m := re.fullmatch(of, value)))
        if kind == "model" or not (defence := next(mirrored, None)):
            raise _DoubtError
        yield "model", defence
    elif who == "enemies in contact" and value.endswith(" to hit"):
        yield "blow", value
    elif kind == "foil" and is_foes:
        yield "blow", f"re-roll successful {value}"
    elif (
        # With no subject, a penalty may be the model's own or its enemy's.
        (re.fullmatch(r"-\w+ to (?:hit|wound|save)", value) and not is_foes)
        or (kind == "model" and who == "steed" and value.title() not in _A_STEEDS_NERVE)
        or (who == "special" and not text.marked("special"))
    ):
        raise _DoubtError
    elif who == "special" and (rule := text.book.named(value)):
        # A named rule would be the rider's, and this attack is no part of his.
        yield from ((kind, each) for each in rule.effects)
    elif value == "always strikes last" and text.holder is Holder.WEAPON:
        # A great weapon is worded so, and its charge still comes first.
        yield kind, "strikes last"
    elif kind in ("blow", "roll", "model", "unit", "gun"):
        rule = text.book.named(value)
        yield kind, rule.name if rule and rule.kind in ("ability", "lore") else value
    else:
        yield from _of_an_item(kind, value, text)


def _of_an_item(kind: str, value: str, text: Text) -> Iterator[tuple[str, str]]:
    wards = [each for each in text.marked("model") if each.startswith("ward ")]
    if kind == "special" and (text.marked("besides") or text.marked("instead")):
        yield "blow", f"{value} special attacks"
        if text.marked("instead"):
            yield "blow", "its special attacks replace the others"
    elif kind == "first":
        yield "model", f"ignores its first wound{value}"
    elif kind == "implied" and any(value in p.value for p in text.parts if p.kind != kind):
        return
    elif kind == "fire" and any("reath" in each for each in text.marked("unit")):
        yield "unit", "with its breath: counts as flaming"
    elif kind == "last":
        yield "blow", "always strikes last"
    elif kind == "better" and len(wards) == 1 and not text.marked("armour"):
        yield "model", f"ward {value}+"
    elif kind == "better" and len(suits := text.marked("armour")) == 1 and not wards:
        yield "model", f"{int(suits[0]) - int(value):+} to save"
    elif kind == "again" and len(wards) + len(text.marked("armour")) == 1:
        yield "model", f"re-roll failed {'wards' if wards else 'saves'}"
    elif kind == "first test":
        yield "unit", f"for {value} tests: passes its first leadership test"
    elif kind == "weapon" and text.holder is Holder.MODEL and value in _TWO_HANDED:
        # A model that has been given the weapon itself must not gain twice.
        yield from (
            ("blow", f"with a hand weapon: {each}") for each in _of_a_weapon(value, text.book)
        )
    elif kind == "terror as fear":
        # Immunity to Fear does this already, and with both there would be no test at all.
        yield from [] if "ignores fear" in text.marked("model") else [("model", "ignores terror")]
    elif kind == "armour":
        yield from (("model", phrase) for phrase in _armour(int(value), text))
    elif kind == "item":
        yield (
            "unit",
            "Shield" if value == "shield" else f"body armour {_SUITS.get(value, _BEST_SUIT)}",
        )
        yield from [("unit", "casts in armour")] if value == "chaos armour" else ()
    elif kind == "weapon" and text.holder is Holder.WEAPON:
        yield from (("blow", each) for each in _of_a_weapon(value, text.book))
    elif kind == "size":
        yield "unit", STATED_STRENGTH + value
    elif kind == "machine" and text.holder is Holder.MACHINE:
        yield "unit", value.capitalize()
    elif kind == "scroll" and text.marked("once"):
        yield "unit", "stops 1 spell a battle"
    elif kind == "spell" and len(text.marked("power")) == 1:
        spell = text.book.named(value)
        if spell is None or spell.kind != "spell":
            raise _DoubtError
        once = "one use: " if text.marked("once") else ""
        yield "unit", f"{once}bound {text.marked('power')[0]}: {spell.name}"
        if text.marked("runs out") == ["roll", "result"]:
            yield "unit", "its bound spell runs out on a 1"
    else:
        raise _DoubtError


def _of_a_weapon(name: str, book: Book) -> list[str]:
    if (rule := book.named(name)) is None:
        raise _DoubtError
    mounted = {True: "mounted: ", False: "on foot: ", None: ""}[rule.numbers.get("mounted")]
    return [mounted + each.removeprefix("melee: ") for each in rule.effects]


def _armour(save: int, text: Text) -> list[str]:
    points, name = 7 - save, text.name.lower()
    if re.search(r"\bward|regen|aura", name):
        raise _DoubtError
    if text.marked("fixed"):
        return [f"armour save fixed at {save}"]
    if "shield" in name:
        return ["Shield", f"unless with both hands full: +{points - 1} to save"][: 1 + (points > 1)]
    is_a_suit = re.search(r"armour|mail|plate|hauberk|cuirass", name)
    if not is_a_suit and (text.marked("stacks") or re.search(r"elm|scal[ey]|skin|hide", name)):
        return [f"+{points} to save"]
    return [f"body armour {points}"]
