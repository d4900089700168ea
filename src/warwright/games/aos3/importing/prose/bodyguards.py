"""A bodyguard's rule, whose sentences make sense only together and come in any order."""

from __future__ import annotations

import re

from warwright.games.aos3.importing.prose.clauses import Phrase
from warwright.games.aos3.importing.prose.subjects import KEYWORDS, keywords

_WORDS = (
    "if a an any that this the those friendly unit units model models with ability is are "
    'within 3" '
    "of before you allocate wound or mortal to him her it instead making ward roll for would be "
    "allocated can must dice and cannot negated as normal 1 while other"
)
"""All that such a rule says, but for its keyword and its rolls. Any other word is a condition."""
_FRIEND = re.compile(rf"friendly {KEYWORDS}")
_RESULT = re.compile(r"on a (\d)(?:\+|-\d)?,([^.;]+)")
_OWN_WOUND = "before you allocate a wound or mortal wound to this unit"


def guarding(text: str) -> tuple[Phrase, ...]:
    """The phrases of a unit that takes a friend's wounds, or that passes its own to a friend."""
    friends = set(_FRIEND.findall(text))
    said = re.findall(r'[a-z\d"]+', re.sub(r"on a \d(?:\+|-\d)?,", "", text))
    is_plain = set(said) <= set(_WORDS.split()) and len(friends) == 1
    if not (is_plain and "before you allocate a wound or mortal" in text and 'within 3"' in text):
        return ()
    results = _RESULT.findall(text)
    takes = [roll for roll, result in results if " instead" in result]
    negates = [roll for roll, result in results if result.endswith("wound is negated")]
    is_guarded = _OWN_WOUND in text
    to_itself = bool(
        re.search(
            r"to (?:this unit|a friendly unit with this)[^.]* instead", text.partition("on a ")[2]
        )
    )
    if len(takes) != 1 or is_guarded == to_itself:
        return ()
    whom = (f"{'guarded by' if is_guarded else 'guarding'} {keywords(friends.pop())}",)
    does = "passes wounds to a friend" if is_guarded else "takes a hero's wounds"
    guards = Phrase(f"{does} on {takes[0]}+", whom)
    return guards, *(Phrase(f"its guarding negates on {roll}+") for roll in negates)
