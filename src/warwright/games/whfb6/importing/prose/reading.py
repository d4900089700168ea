"""A text as effect phrases. A wrong reading is worse than none, so any doubt leaves it unread."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from warwright.core.prose.parts import Part
from warwright.core.rules.book import Book
from warwright.games.whfb6.importing.prose.names import restates
from warwright.games.whfb6.importing.prose.placing import NO_WHAT, Holder, Text, phrases_of
from warwright.games.whfb6.importing.prose.sentences import Sentence, sentences_of
from warwright.games.whfb6.importing.prose.wordings import parts_of

LONGEST_TEXT = 700
"""No longer text is one that the wordings could cover."""
_ADDITION = re.compile(r"(?:in addition|additionally|furthermore|also|finally)\b|\w+ also\b")
_LIMITING = re.compile(
    r"\b(?:only|however|but|unless|not|no|cannot|instead|until|except|if|lasts?|this|that|these)\b"
)
_OVERRULING = re.compile(r"\b(?:1 use|once\b|bound spell|power level|lasts|in (?:a )?challenge)")
_BEYOND_THE_PHRASES = re.compile(
    r"stupidity,? \(?even if [a-z ]*immune|\band (?:his|her|its) (?:mount|steed)\b"
)
"""The immune never test for Stupidity, and a ridden monster does not share its rider's rules."""
_MAY_SAY_SOMETHING = re.compile(
    r"\d|roll|save|armour|shield|hit|wound|attack|strike|blow|poison|flam|magic|spell|fear|terror|"
    r"panic|immune|stubborn|unbreak|frenz|stupid|animos|blood|hat|chall|join|fl[yi]|skirm|caval|"
    r"scout|large|swarm|aquat|wood|forest|march|pursu|over?run|thrown|fire|shoot|penalt|thrower|"
    r"cannon|level|lore|regen|ether|scyth|halve|hand|counts? as|treated as|improve|use|bard|double|"
    r"cover|water|marsh|river|difficult|rank|outnumber|flank|flee|test|halved|appl|effect|work|"
    r"draw|leadership|twice|weapon|halberd|flail|rall|standard|musician|breath"
)
"""Every "what" has one of these, so that most flavour need not be parsed."""
_NATURAL = re.compile(r"\b(?:scales|scaly|hides?|skins?|carapaces?)\b")
"""Such armour adds to whatever is worn over it."""
_FIGURE = re.compile(r"D?\d+")


class Reading(NamedTuple):
    phrases: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    """The sentences that were not understood. With phrases too, it is played in part."""
    limits_a_list: bool = False

    @property
    def is_whole(self) -> bool:
        return bool(self.phrases) and not self.unread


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
    whole = Text(name, holder, [part for _, parts in parsed for part in parts or ()], book)
    if _NATURAL.search(text):
        whole = whole._replace(parts=[*whole.parts, Part("stacks")])
    stated = [parts for _, parts in parsed if parts]
    if len(stated) == 2 and _is_a_limit(stated[1]):
        whole = whole._replace(when=[part.value for part in stated[1] if part.kind == "when"])
        parsed = [(each, parts) for each, parts in parsed if parts is not stated[1]]
    phrases: list[str] = []
    unread: list[str] = []
    for sentence, parts in parsed:
        found = phrases_of(parts, whole) if parts else None
        if holder is Holder.BANNER and parts and _attacks_only_its_bearer(sentence, parts):
            found = None
        if found is not None:
            # After a sentence that is not understood, only an addition stands alone.
            is_safe = not unread or _ADDITION.match(sentence.text)
            phrases += found if is_safe else ()
            unread += [] if is_safe else [sentence.text]
        elif phrases and not unread and _is_a_restatement(sentence, phrases, parsed, book):
            continue
        elif is_a_list or parts or sentence.may_be_a_rule(opening=not phrases):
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
        if parts and any(part.kind not in NO_WHAT for part in parts):
            return parts
    return None


def _uses_its_marks(phrases: Sequence[str], text: Text) -> bool:
    """Whether what the text says of a power level or a fixed save has found its place."""
    said = " ".join(phrases)
    wanted = {"power": "bound", "runs out": "runs out", "fixed": "fixed"}
    wanted |= {"instead": "replace", "timed": "once a battle"}
    return all(word in said for kind, word in wanted.items() if text.marked(kind))
