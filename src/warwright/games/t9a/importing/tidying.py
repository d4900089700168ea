"""The text of an item or army rule as plain sentences, ready for the grammar."""

from __future__ import annotations

import re
from typing import NamedTuple

from warwright.core.names import plain
from warwright.core.prose.sentences import ITSELF, sentences
from warwright.games.t9a.importing.rules import reading
from warwright.games.t9a.importing.wordings.paraphrases import reworded

_MODIFIER = (
    r"(?:(?:any|all|other|the|its|\w+'s|to-hit|to-wound) )*"
    r"(?:modifiers|\w+ skill|strength|resilience|agility)"
)
_REMARK = re.compile(
    r" ?\((?:regardless of|see |normally|for example|i\.e\.|e\.g\.|note that"
    r"|consider only|this means|if (?:any|avail|applic|there is|it ha[sd] it))[^()]*\)"
    rf"|,? (?:regardless|irrespective) of {_MODIFIER}(?:(?:,| and| or|, and|, or) {_MODIFIER})*"
    r"|,? before applying multiple wounds,?| if it had it| than it actually has"
    r"| instead of the usual \d| immediately\b| in addition to its other (?:\w+ )?rules"
)
"""Words that change nothing."""
_WHERE_X = re.compile(
    r",? where x is (?:the (?:number|value) )?(?:given|stated) (?:with)?in brackets"
)
_LISTED = re.compile(r"(gains?)(?: the following[A-Za-z ]*)?: ")
_LAYOUT = (
    (r"\.?\n[\u25cf\u2022] (?=If |Or )", " "),
    (r"(?<=[a-z])\n[\u25cf\u2022] ", " "),
    (r"(?m)^[\u25cf\u2022] ", ""),
    (r"(?<=[^\n]{60}[a-z,])\n", " "),
    (r"^(Universal Rule|Personal Protection):? (?=[A-Z])", r"\1. "),
    (r"(?<=[a-z]{2})\.(?=[A-Z][a-z])", ". "),
    (r"\b(gains?) ([^,.()]+(?:\([^()]*\))?), and (?=[+A-Z]|an additional)", r"\1 \2, and \1 "),
    (r", which is (?=(?:increased|improved) to)", ". This is "),
    (r"\) (?=(?:This|The|In addition) [a-z])", "). "),
)
"""Lists, lines that were broken at a page's edge, a comma that parts two gains, and full
stops that were left out."""
_HEADED = re.compile(r"(?:^|(?<=\. ))([^.\n]*):((?:\n[\u25cf\u2022-] .*)+)", re.MULTILINE)
_FOLLOWING = re.compile(
    r"(?:,? ?\bapply)?,? ?\b(?:all of )?the following(?: [A-Za-z]+){0,3}$", re.IGNORECASE
)
_SUBJECT = r"(?i:the|its?|they|their|enemy|friendly|attacks|models|units)\b"
_OPENS = r"(?i:if|when|while|during|in|as long as|unless|against|until)\b"
_OF_A_LIST = re.compile(
    r"(?!.*\b(?:gains?|suffers?|loses?|re-roll|set to|ha(?:s|ve)|becomes?|attacks?|hits?|choose"
    r"|select|nominate|mark|affect\w*|appl\w+|benefits?)\b)"
    r".*(?:\bper army\b|\bcounts? towards (?:core|special|characters|the \w+ category)"
    r"|\b(?:taken|included) in (?:the|an|the same) army|\barmy list\b"
    r"|\barmy (?:may|cannot|must|can)(?: not| only)? (?:include|contain|take)).*"
    r"|(?:for example|this means|in other words|that is)\b.*"
    r"|this (?:\w+ )?(?:is cumulative|stacks) with (?:all |any )?other .*"
    r"|(?:the effects of )?(?:multiple|several) (?:instances|copies)(?: of this rule)?"
    r" (?:are not cumulative|do not stack)"
)
"""A sentence that only restricts a list, which is the roster engine's affair, or only explains."""


class Text(NamedTuple):
    name: str
    prose: str
    sort: str = ""
    """What an item says that it is, as "Lance Enchantment". See also `IN_HAND` and `FIRED`."""


class Setting(NamedTuple):
    """What else is known of the model."""

    names: tuple[str, ...] = ()
    """What a text may call it."""
    others: tuple[Text, ...] = ()
    """The rules that a text may name, besides the rulebook's."""
    held: frozenset[str] = frozenset()
    """The folded names of the rules that its stats give it already."""
    is_machine: bool = False


def tidied(text: Text, setting: Setting) -> list[str]:
    """Its sentences, with the names that only this catalogue knows replaced."""
    lines = (_typed(line) for line in text.prose.splitlines())
    prose = "\n".join(filter(None, lines))
    prose = _LISTED.sub(r"\1 ", _HEADED.sub(_spread, prose))
    prose = re.sub(r"[^.\n]*;[^.\n]*", _without_semicolons, prose) if ";" in prose else prose
    for pattern, replacement in _LAYOUT:
        prose = re.sub(pattern, replacement, prose)
    prose = prose.lower()
    prose = _REMARK.sub("", prose).replace("max.", "max").replace(" ,", ", ").replace(", ,", ",")
    name, _, x = _typed(text.name).lower().replace(" (x)", "").partition(" (")
    if re.fullmatch(r"[\dd+]+\)", x):
        prose = re.sub(r"\bx\b\+?", x.removesuffix(")"), _WHERE_X.sub("", prose))
    named = {name: "this rule"}
    for other in setting.others:
        key = reading(other.name).key
        named.setdefault(_typed(other.name).lower().partition(" (")[0], f"rule_{key}")
    for each in sorted(named, key=len, reverse=True):
        if each and all(word in prose for word in each.split()):
            words = "(?:e?s)? ".join(map(re.escape, each.split()))
            prose = re.sub(rf"\b{words}(?:e?s)?(?!\w)", named[each], prose)
    for written in sorted(setting.names, key=len, reverse=True):
        each = "(?:e?s)? ".join(map(re.escape, written.split()))
        before = "the |an? |(?<=or more )|(?<=each )|(?<=friendly )|^"
        own = rf"\b(?:(?:{before}){each}(?:e?s)?\b|{each}(?='s))"
        prose = re.sub(own, ITSELF, prose)
    return [reworded(each) for each in sentences(prose) if not _OF_A_LIST.fullmatch(each)]


def _typed(text: str) -> str:
    """As on a keyboard, and without the marks of a footnote."""
    return plain(re.sub("[\u200b\u00ad*]", "", text).replace("\u2026", "..."))


def _spread(found: re.Match[str]) -> str:
    """A list's head, said again before each sentence of each item."""
    head = _FOLLOWING.sub("", found[1])
    items = (each for line in found[2].split("\n")[1:] for each in re.split(r"(?<=\.) ", line[2:]))
    is_bare = re.fullmatch(r"The (?:model|bearer|wearer|wielder) (?:gains|has)", head)
    return "\n".join(
        f"{'' if is_bare and re.match(_SUBJECT, each) else head} {each.rstrip('.;,')}.".lstrip()
        for each in items
    )


def _without_semicolons(sentence: re.Match[str]) -> str:
    """A clause after one is a sentence, unless an opening condition might cover it too."""
    if re.match(rf"\s*{_OPENS}", sentence[0]):
        return re.sub(rf"; (?:and )?(?={_OPENS})", ". ", sentence[0])
    apart = re.sub(rf"; (?:and )?(?={_SUBJECT}|{_OPENS}|additionally)", ". ", sentence[0])
    return apart.replace(";", ",")
