"""What a later sentence takes back from earlier ones, by "instead" or by "has no effect on"."""

from __future__ import annotations

import re
from collections.abc import Sequence

from warwright.games.aos3.importing.prose.clauses import SPREADS, Phrase
from warwright.games.aos3.importing.prose.parties import negated, require


def giving_way(earlier: Sequence[Phrase], later: Sequence[Phrase]) -> list[Phrase]:
    """ "If X, it suffers D6 instead" adds "unless X" to what came before."""
    found = list(earlier)
    if not earlier and all(each.body.startswith("ward ") for each in later):
        return found  # Only the best ward is ever rolled.
    for new in later:
        alike = [n for n, old in enumerate(earlier) if _is_alike(old, new)]
        require(alike and (len(alike) == 1 or len(later) == 1))
        found[alike[-1]] = _unless(found[alike[-1]], new)
    return found


def sparing(phrases: Sequence[Phrase], wanted: str) -> list[Phrase]:
    """Auras that leave out the units with some keywords."""
    require(phrases and all(map(_is_a_plain_aura, phrases)))
    return [each._replace(prefixes=(*each.prefixes, f"unless as {wanted}")) for each in phrases]


def _is_alike(old: Phrase, new: Phrase) -> bool:
    def kind(phrase: Phrase) -> object:
        return _shape(phrase.body), phrase.weapons, phrase.change[:1], phrase.aim

    return kind(old) == kind(new)


def _unless(old: Phrase, new: Phrase) -> Phrase:
    more = [prefix for prefix in new.prefixes if prefix not in old.prefixes]
    lost = [prefix for prefix in old.prefixes if prefix not in new.prefixes]
    # The new condition may be a narrower form of the old one, as "10+ models" is of "5+".
    require(more and {*map(_shape, lost)} <= {*map(_shape, more)})
    # A condition may bring another result of the die with it.
    more = [each for each in more if not each.startswith("on a roll of")] or more
    require(len(more) == 1 and not SPREADS.match(more[0]))
    # A prefix asks about an aura's giver or its receiver, by the side of it that it stands on.
    is_inside = any(map(SPREADS.match, new.prefixes[: new.prefixes.index(more[0])]))
    unless = negated(more[0])
    return old._replace(prefixes=(*old.prefixes, unless) if is_inside else (unless, *old.prefixes))


def _is_a_plain_aura(phrase: Phrase) -> bool:
    """Whether only its receivers can be meant by those that it has no effect on."""
    is_of_attackers = re.search("to be |save|ward|enemy rend|taken|only", phrase.body)
    return any(map(SPREADS.match, phrase.prefixes)) and not is_of_attackers


def _shape(text: str) -> str:
    return re.sub(r"\d*D?\d|s\b", "", text)
