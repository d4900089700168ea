"""An ability's text as sentences, with its keywords in capitals and fewer spellings to know."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from warwright.core.names import fold, plain
from warwright.core.prose.sentences import sentences
from warwright.games.aos3.importing.naming import words
from warwright.games.aos3.importing.prose.paraphrases import paraphrased

LONGEST_TEXT = 3000
_STATS = "Bravery|Wounds|Move|Save"
_TITLED = re.compile(rf"\b(friendly|enemy) ([A-Z][\w'-]+(?: (?:[Oo]f )?(?!{_STATS})[A-Z][\w'-]+)*)")
_OR_TITLED = re.compile(r"([A-Z]{2}(?: units?)? or )((?:[A-Z][\w'-]+ )+)(?=unit)")
_ANY_FRIENDLY = re.compile(r"any friendly ([A-Z][A-Z' -]+[A-Z])(?: units| models)?")
_COMMON = re.compile(
    r"(?:(?<=\ba )|(?<=\bor )|(?<=\bthat )|(?<=\benemy )|(?<=\bfriendly )|(?<=\btarget ))"
    r"(?i:monster|hero(?:es)?|wizard|priest|daemon|totem|war machine)s?\b(?! phase|(?:'s?)? [A-Z])"
)
_INCLUDES = re.compile(
    r"(?:(?<![^ ])(?:[Ii]f|[Ww]hile) this unit includes ([^,.]+), )| (?:if|while) (?:it|this unit) "
    r"includes ([^,.]+)(?=\.|$)"
)
_PROPER_NAME = re.compile(r"[A-Z][\w'-]+(?: (?:the |da |of )?[A-Z][\w'-]+)*")
_RULE_WORD = re.compile(
    r"\d|[A-Z]{2}|\b(?i:units?|models?|rolls?|dice|phases?|turns?|rounds?|characteristics?|cannot"
    r"|must|may|can|only|not|if|when|while|unless|until|once|you|your|abilit\w+|spells?|wounds?|"
    r"hits?"
    r"|save|ward|counts?|treated|keywords?|armed|army|general|commands?|terrain|cover|fly|within"
    r"|moves?|charges?|attacks?|re-?roll|ignores?|immune|one|has|have|is|are|knows?|set)\b"
)
"""A first sentence with none of these only sets the scene, as older warscrolls do."""
_NO_OWNER = r"(?<!friendly )(?<!enemy )(?<![A-Za-z]{3}'s )"
_NO_LONGER_NAME = r"(?![ -][A-Z]|,? the [A-Z])"
_PRONOUNS = {"he": "it", "she": "it", "him": "it", "his": "its"}
_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
_ADDITION = re.compile(r"(?:in addition|additionally),? (?!to )")
HIGH_ROLL = re.compile(r"if the (?:unmodified )?(?:casting|chanting) roll ")
"""What a high roll adds to a spell is a part of its own."""


def _lower(text: str) -> str:
    """Some catalogues give a keyword only one capital, which shows after "friendly" or "enemy"."""
    text = _TITLED.sub(lambda m: f"{m[1]} {_capitals(m[2])}", plain(text))
    text = _OR_TITLED.sub(lambda m: m[1] + m[2].upper(), text)
    text = _COMMON.sub(lambda m: m[0].upper(), text)
    return _WORD.sub(_lower_word, text)


def _capitals(name: str) -> str:
    return re.sub("'S$", "'s", name.upper())


def _lower_word(match: re.Match[str]) -> str:
    word = match[0]
    is_keyword = word.removesuffix("'s").isupper() and len(word) > 1 and word not in ("ON", "IF")
    return word if is_keyword else word.lower()


def for_its_unit(prose: str, name: str, champions: Sequence[frozenset[str]]) -> str:
    """A text without the names that only its own unit could explain.

    "Any friendly LANCERS" are those with this ability, if it is the Lancers'. And a unit includes
    its champion for as long as it stands, since he falls last.
    """
    prose = _INCLUDES.sub(lambda m: "" if words(m[1] or m[2]) in champions else m[0], prose)

    def replace(match: re.Match[str]) -> str:
        return (
            "any friendly units with this ability"
            if fold(match[1]) == fold(name.partition("[")[0])
            else match[0]
        )

    return _ANY_FRIENDLY.sub(replace, prose)


def of_a_warband(prose: str) -> str:
    """Its player picks the casualties, so a fighter whom a rule names is taken to fall last."""
    if re.search(r"\b(?:champion|in every)\b", prose):
        return prose
    return _INCLUDES.sub(lambda m: "" if _PROPER_NAME.fullmatch(m[1] or m[2]) else m[0], prose)


def of_one_model(prose: str, name: str, *, is_unique: bool) -> str:
    """The text of a unit of one model, which may be called by its name, or "he" or "she"."""
    name = plain(name.partition("[")[0]).strip()
    names = [name, *re.findall(r"^\w{4,}(?=,| the |$| \w+$)", name)] if is_unique else []
    for each in filter(None, names):
        prose = re.sub(rf"{_NO_OWNER}\b{re.escape(each)}\b{_NO_LONGER_NAME}", "this unit", prose)
    if re.search(r"\b(?:friendly|pick)\b", prose):
        return prose
    prose = re.sub(r"(?i)\b(?:s?he|him|his)\b", lambda m: _PRONOUNS[m[0].lower()], prose)
    prose = re.sub(r"\b(to|of|for|by|targets?) her\b(?! [A-Za-z])", r"\1 it", prose)
    return re.sub(r"\b[Hh]er\b(?= [A-Z]| melee| missile| attacks)", "its", prose)


@lru_cache(maxsize=4096)
def parts(prose: str, *, is_spell: bool = False) -> tuple[tuple[str, ...], ...]:
    """An ability's sentences. "In addition" starts a part, which only adds to the last."""
    if len(prose) > LONGEST_TEXT:
        # As one sentence it is too long for any wording.
        return ((prose[:LONGEST_TEXT],),)
    found: list[list[str]] = [[]]
    scene, _, rest = prose.partition(". ")
    if rest.strip() and scene.count(" ") > 5 and not _RULE_WORD.search(scene):
        prose = rest
    if is_spell:
        prose = re.sub(r"(?i)the cast(?:er's unit|ing unit|er)", "this unit", plain(prose))
    for sentence in sentences(prose, lower=_tidied):
        addition = _ADDITION.match(sentence)
        if (addition or HIGH_ROLL.match(sentence)) and found[-1]:
            found.append([])
        found[-1].append(sentence[addition.end() :] if addition else sentence)
    return tuple(tuple(part or [""]) for part in found)


def _tidied(prose: str) -> str:
    # Names such as "Waaagh! Shield" have a mark that would end a sentence.
    text = ". ".join(
        sentences(_lower(prose).replace("! if you do", ". if you do").replace("! ", " "), lower=str)
    )
    return paraphrased(f"{text}.")
