"""A text as effect phrases. A wrong reading is worse than none, so any doubt leaves it unread."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from warwright.core.errors import InputError
from warwright.core.prose.parts import Part
from warwright.core.rules.book import Book
from warwright.core.rules.kits import read_kit
from warwright.games.whfb6.importing.prose.conditions import can_be_played, is_clear, negated
from warwright.games.whfb6.importing.prose.names import restates
from warwright.games.whfb6.importing.prose.sentences import Sentence, sentences_of
from warwright.games.whfb6.importing.prose.wordings import parts_of
from warwright.games.whfb6.units.profile import RIDER, STEED

LONGEST_TEXT = 700
"""No longer text is one that the wordings could cover."""
STATED_STRENGTH = "unit strength "
"""The start of what stands among the phrases for a Unit Strength."""

_NO_WHAT = ("who", "when", "verb", "and", "stop")
_MARKS = ("once", "brief", "fixed", "stacks", "power", "runs out", "applies", "besides", "instead")
"""Parts that qualify the whats of the whole text."""
_ADDITION = re.compile(r"(?:in addition|additionally|furthermore|also|finally)\b|\w+ also\b")
_LIMITING = re.compile(
    r"\b(?:only|however|but|unless|not|no|cannot|instead|until|except|if|lasts?|this|that|these)\b"
)
_OVERRULING = re.compile(r"\b(?:1 use|once\b|bound spell|power level|lasts|in (?:a )?challenge)")
_BEYOND_THE_PHRASES = re.compile(
    r"stupidity,? \(?even if [a-z ]*immune|\band (?:his|her|its) (?:mount|steed)\b"
)
"""The immune never test for Stupidity, and a ridden monster does not share its rider's rules."""
_A_STEEDS_NERVE = ("Fear", "Terror", "Stupidity", "Frenzy")
_MAY_SAY_SOMETHING = re.compile(
    r"\d|roll|save|armour|shield|hit|wound|attack|strike|blow|poison|flam|magic|spell|fear|terror|"
    r"panic|immune|stubborn|unbreak|frenz|stupid|animos|blood|hat|chall|join|fl[yi]|skirm|caval|"
    r"scout|large|swarm|aquat|wood|forest|march|pursu|over?run|thrown|fire|shoot|penalt|thrower|"
    r"cannon|level|lore|regen|ether|scyth|halve|hand|counts? as|treated as|improve|use|bard|double|"
    r"cover|water|marsh|river|difficult|rank|outnumber|flank|flee|test|halved|appl|effect|work|"
    r"draw"
)
"""Every "what" has one of these, so that most flavour need not be parsed."""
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
_FIGURE = re.compile(r"D?\d+")
_SUITS = {"light armour": 1, "heavy armour": 2}
_BEST_SUIT = 3


class Holder(Enum):
    """What a text describes, which settles whom and which attacks it covers if it does not say."""

    MODEL = auto()
    WEAPON = auto()
    GUN = auto()
    BANNER = auto()
    MACHINE = auto()


class Reading(NamedTuple):
    phrases: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    """The sentences that were not understood. With phrases too, it is played in part."""
    limits_a_list: bool = False

    @property
    def is_whole(self) -> bool:
        return bool(self.phrases) and not self.unread


class _DoubtError(Exception):
    """A sentence's parts are all known, but do not fit together."""


@dataclass(slots=True)
class _Clause:
    who: list[str] = field(default_factory=list)
    when: list[str] = field(default_factory=list)
    whats: list[Part] = field(default_factory=list)
    stands_alone: bool = False
    """Whether a semicolon comes before it."""
    is_a_list: bool = False
    """Whether it has whats with no "and" between them."""


class _Text(NamedTuple):
    name: str
    holder: Holder
    parts: Sequence[Part]
    book: Book
    when: Sequence[str] = ()
    """What a sentence such as "This only applies on the charge" adds to the one before it."""

    def marked(self, kind: str) -> list[str]:
        return [part.value for part in self.parts if part.kind == kind]


@lru_cache(maxsize=4096)
def read(
    text: str,
    name: str,
    holder: Holder,
    book: Book,
    mounts: tuple[str, ...] = (),
    *,
    own: tuple[str, ...] = (),
    is_a_list: bool = False,
) -> Reading:
    """`name` is the rule's own. `mounts` and `own` are what it may call its steed and its unit.

    A list of rules has no flavour among them.
    """
    every = list(sentences_of(text, name, mounts, own))
    if len(text) > LONGEST_TEXT:
        return Reading(unread=("", *(each.text for each in every if not each.is_aside)))
    parsed = [(each, _parsed(each)) for each in every if not each.is_aside]
    whole = _Text(name, holder, [part for _, parts in parsed for part in parts or ()], book)
    stated = [parts for _, parts in parsed if parts]
    if len(stated) == 2 and _is_a_limit(stated[1]):
        whole = whole._replace(when=[part.value for part in stated[1] if part.kind == "when"])
        parsed = [(each, parts) for each, parts in parsed if parts is not stated[1]]
    phrases: list[str] = []
    unread: list[str] = []
    for sentence, parts in parsed:
        found = _phrases(parts, whole) if parts else None
        if holder is Holder.BANNER and parts and _attacks_only_its_bearer(sentence, parts):
            found = None
        if found is not None:
            # After a sentence that is not understood, only an addition stands alone.
            is_safe = not unread or _ADDITION.match(sentence.text)
            phrases += found if is_safe else ()
            unread += [] if is_safe else [sentence.text]
        elif phrases and not unread and _is_a_restatement(sentence, phrases, parsed, book):
            continue
        elif is_a_list or sentence.may_be_a_rule(opening=not phrases):
            unread.append(sentence.text)
            if _LIMITING.search(sentence.text) and not _ADDITION.match(sentence.text):
                phrases = [each for each in phrases if each.startswith(("body armour", "Shield"))]
    if any(map(_OVERRULING.search, unread)):
        phrases = [each for each in phrases if each.startswith(("body armour", "Shield"))]
    if has_two_figures(phrases) or (not unread and not _uses_its_marks(phrases, whole)):
        return Reading(unread=tuple(each.text for each in every))
    unread += _BEYOND_THE_PHRASES.findall(text.lower())
    limits = any(each.limits_a_list for each in every)
    return Reading(tuple(dict.fromkeys(phrases)), tuple(unread), limits)


def _is_a_limit(parts: Sequence[Part]) -> bool:
    """Whether a sentence only says when another applies."""
    kinds = {part.kind for part in parts if part.kind != "who" or part.value}
    return kinds - {"verb", "and"} == {"applies", "when"}


def _is_a_restatement(
    sentence: Sentence,
    phrases: Sequence[str],
    parsed: Sequence[tuple[Sentence, Sequence[Part] | None]],
    book: Book,
) -> bool:
    rules = [rule for each in phrases if (rule := book.named(each.rpartition(": ")[2]))]
    return restates(sentence.text, rules, " ".join(each.text for each, parts in parsed if parts))


def has_two_figures(phrases: Sequence[str]) -> bool:
    """Whether two phrases differ only in a figure, as a 4+ and a 5+ ward save do."""
    pieces = (each.rpartition(": ") for each in phrases)
    shapes = {(prefixes, _FIGURE.sub("", what)) for prefixes, _, what in pieces}
    return len(shapes) < len(set(phrases))


def _attacks_only_its_bearer(sentence: Sentence, parts: Sequence[Part]) -> bool:
    return Part("who", "attackers") in parts and not re.search(r"\bth(?:e|is) unit", sentence.text)


def _parsed(sentence: Sentence) -> tuple[Part, ...] | None:
    if not _MAY_SAY_SOMETHING.search(sentence.text):
        return None
    for text in sentence.forms():
        parts = parts_of(text)
        if parts and any(part.kind not in _NO_WHAT for part in parts):
            return parts
    return None


def _uses_its_marks(phrases: Sequence[str], text: _Text) -> bool:
    """Whether what the text says of a power level or a fixed save has found its place."""
    said = " ".join(phrases)
    wanted = {"power": "bound", "runs out": "runs out", "fixed": "fixed"}
    wanted |= {"instead": "replace"}
    return all(word in said for kind, word in wanted.items() if text.marked(kind))


def _phrases(parts: Sequence[Part], text: _Text) -> list[str] | None:
    kinds = {part.kind for part in parts}
    if "applies" in kinds and kinds <= {*_NO_WHAT, *_MARKS}:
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
        elif part.kind == "when":
            # In "+1 Strength, +1 Attack on the charge", it may or may not cover the first.
            if last.is_a_list and part.value not in ("melee", "missile"):
                raise _DoubtError
            (last.when if last.whats or len(clauses) > 1 else opening).append(part.value)
        elif part.kind not in (*_NO_WHAT, *_MARKS):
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
        clause.who = clause.who or before_it.who
    for clause in clauses:
        clause.when = list(dict.fromkeys([*opening, *clause.when]))
    return clauses


def _subject(clause: _Clause, holder: Holder) -> str:
    """Of "the bearer and his unit", the wider."""
    named = {who for who in clause.who if who not in ("", "unit")}
    if len(named) > 1:
        raise _DoubtError
    is_the_units = holder is Holder.BANNER and ("unit" in clause.who or not clause.who)
    return named.pop() if named else "whole unit" if is_the_units else ""


def _placed(what: Part, clause: _Clause, text: _Text) -> Iterator[str]:
    who, when = _subject(clause, text.holder), [*clause.when, *text.when]
    if not is_clear(when, who):
        raise _DoubtError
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
        conditions = when
        if phrase == "Stubborn" and "with the general" in when:
            phrase = "stubborn with the general"
            conditions = [each for each in when if each != "with the general"]
        for each in _alternatives(conditions, adds_up=phrase.startswith(("+", "-"))):
            asked = [c for c in each if c != "always"]
            if not can_be_played(asked, phrase, is_an_attack=kind in _ATTACKS):
                raise _DoubtError
            prefixes = _prefixes(kind, who, each, text.holder, phrase)
            yield "".join(f"{each}: " for each in dict.fromkeys(prefixes) if each) + phrase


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
        if (when and "combat result" not in phrase) or who not in ("", "whole unit", "steed", "both"):
            raise _DoubtError
        return ["steed"] if who == "steed" else when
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


def _resolved(what: Part, who: str, text: _Text) -> Iterator[tuple[str, str]]:
    """Each phrase that a part stands for, after its kind: blow, roll, model, unit or gun."""
    kind, value = what.kind, what.value
    is_foes = who == "attackers" or who.startswith("enem")
    if who == "attackers":
        mirrored = (m.expand(to) for of, to in _MIRRORED.items() if (m := re.fullmatch(of, value)))
        if kind == "model" or not (defence := next(mirrored, None)):
            raise _DoubtError
        yield "model", defence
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


def _of_an_item(kind: str, value: str, text: _Text) -> Iterator[tuple[str, str]]:
    wards = [each for each in text.marked("model") if each.startswith("ward ")]
    if kind == "special" and (text.marked("besides") or text.marked("instead")):
        yield "blow", f"{value} special attacks"
        if text.marked("instead"):
            yield "blow", "its special attacks replace the others"
    elif kind == "first":
        yield "model", f"ignores its first wound{value}"
    elif kind == "last":
        yield "blow", "always strikes last"
    elif kind == "better" and len(wards) == 1 and not text.marked("armour"):
        yield "model", f"ward {value}+"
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
    elif kind == "weapon" and text.holder is Holder.WEAPON and (rule := text.book.named(value)):
        mounted = {True: "mounted: ", False: "on foot: ", None: ""}[rule.numbers.get("mounted")]
        yield from (("blow", mounted + each.removeprefix("melee: ")) for each in rule.effects)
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


def _armour(save: int, text: _Text) -> list[str]:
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
