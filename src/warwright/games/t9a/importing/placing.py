"""Giving a phrase the prefixes for all that its text says of whose it is and when it holds."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from warwright.core.prose.parts import Part
from warwright.core.rules.book import Book
from warwright.games.t9a.importing.playable import is_of_a_defence, is_of_an_attack
from warwright.games.t9a.importing.qualifiers import either, negated, prefixed
from warwright.games.t9a.importing.rules import is_core, is_known, reading
from warwright.games.t9a.importing.scopes import (
    FIRED,
    IN_HAND,
    UnclearError,
    against_it,
    by_it,
    scoped,
    weapon_of,
)
from warwright.games.t9a.importing.tidying import Setting, Text

_EITHER = 2


def flat(parts: Iterable[Part]) -> Iterator[Part]:
    """With what they hold, but for the parts that are read as a whole."""
    for part in parts:
        yield part
        if part.kind not in ("aside", "whom", "any", "not", "rather", "does", "clause"):
            yield from flat(part.parts)


def values(parts: Iterable[Part], *kinds: str) -> list[str]:
    return [part.value for part in parts if part.kind in kinds]


def sure(cases: list[str] | None) -> list[str]:
    if not cases:
        raise UnclearError
    return cases


def _conditions(parts: Sequence[Part]) -> Iterator[list[str]]:
    """Each as a list of its cases."""
    for part in parts:
        if part.kind in ("against", "both", "each"):
            yield part.value.split("|")
        elif part.kind == "if" and part.value:
            is_own = part.value == "whole unit" and values(parts, "majority")
            yield [""] if is_own else sure(either(part.value.split("|")))
        elif part.kind == "any":
            cases = list(_conditions(part.parts))
            if len(cases) != _EITHER or values(part.parts, "scope", "scopes", "weapon"):
                raise UnclearError
            yield sure(either([case for each in cases for case in each]))
        elif part.kind == "never":
            yield from _opposite([Part("against", part.value)])
        elif part.kind == "not":
            yield from _opposite(list(flat(part.parts)))


def _opposite(parts: Sequence[Part]) -> Iterator[list[str]]:
    """The conditions under which none of the cases of one condition holds."""
    found = list(_conditions(parts))
    if len(found) != 1 or values(parts, "scope", "scopes", "weapon"):
        raise UnclearError
    earlier: list[str] = []
    for case in found[0]:
        # A case may be narrowed so as not to overlap with an earlier one.
        prefixes = [each for each in case.split(": ") if negated(each) not in earlier]
        if len(prefixes) != 1:
            raise UnclearError
        earlier += prefixes
        yield ["unless while engaged" if prefixes == ["melee"] else negated(prefixes[0])]


def _marked(parts: Iterable[Part], kind: str) -> bool:
    """Whether a mark is among them, or within a choice or a negation."""
    return any(
        part.kind == kind or (part.kind in ("any", "not") and _marked(flat(part.parts), kind))
        for part in parts
    )


@dataclass
class Placer:
    text: Text
    setting: Setting
    book: Book
    marks: list[Part] = field(default_factory=list)
    """The parts that bear on the whole text."""

    def own_weapon(self) -> list[str]:
        """The phrases of the rulebook's weapon whose rules it follows, for want of any other."""
        names = values(self.marks, "follows")
        if not names:
            return []
        rule = self.book.named(names[0]) or self.book.named(re.sub("^an? |s$", "", names[0]))
        if len(names) > 1 or rule is None or rule.kind != "weapon":
            raise UnclearError
        if self.text.sort == IN_HAND:
            return prefixed([["melee"]], rule.effects)
        if "with a hand weapon" not in weapon_of(self.text.sort)[1]:
            raise UnclearError
        return prefixed([["with a hand weapon"]], rule.effects)

    def _weapon(self) -> tuple[str, list[str]]:
        said = [*values(self.marks, "sort"), ""][0].replace("fired", FIRED)
        follows = (f"{name} or hand weapon" for name in values(self.marks, "follows"))
        return weapon_of(self.text.sort or said or next(follows, ""))

    def with_names(self, phrase: str) -> str:
        """With each rule that a prefix asks for under the name that a unit has for it."""

        def known(found: re.Match[str]) -> str:
            name = found[0]
            for other in self.setting.others:
                if name == f"rule_{reading(other.name).key}":
                    return other.name.partition(" (")[0]
            if is_known(name):
                rules = reading(name).rules[:1]
                rule = self.book.named(rules[0].split(": ")[-1]) if rules else None
                return sure([rule.name] if rule else None)[0]
            written = re.search(re.escape(name), self.text.prose, re.IGNORECASE)
            words = written[0].split() if written else [""]
            if is_core(name) or not (words[0][:1].isupper() and words[-1][:1].isupper()):
                raise UnclearError
            return " ".join(words)

        return re.sub(r"(?<=one with )[^:]+", known, phrase)

    def placed(self, phrase: str, about: list[Part]) -> list[str]:
        """A phrase with all its prefixes."""
        conditions, scopes = list(_conditions(about)), values(about, "scope")
        if self.setting.is_machine and scopes:
            scopes = ["shots" if each in ("", "hits") else each for each in scopes]
        if "hits" in scopes or (values(about, "wizards") and "cast" not in phrase):
            raise UnclearError
        is_elsewhere = any(re.search("friends|enemies", c) for each in conditions for c in each)
        cases = " ".join(case for each in conditions for case in each)
        # A prefix asks about the model that is reached, and not about the bearer.
        is_his = _marked(about, "alone") or (_marked(about, "own") and _marked(about, "whom"))
        if (is_elsewhere and _marked(about, "whom")) or (is_his and "whole unit" in cases):
            raise UnclearError
        if values(about, "flight") and "flee" not in phrase:
            raise UnclearError
        if values(about, "each") and not re.search(r"(?:^|: )\+1 ", phrase):
            raise UnclearError
        if phrase.endswith("combat score"):
            # Each member that had it would add to the score, and the unit is to add it once.
            conditions = [each for each in conditions if each != ["whole unit"]]
            if is_elsewhere or any("whole unit" in case for each in conditions for case in each):
                phrase = phrase.replace("combat score", "to its unit's combat score")
            elif "rank and file" in cases:
                raise UnclearError
        if phrase == "a further hit":
            is_special = any(scope.startswith("on ") for scope in scopes)
            phrase = "+1 to special hits rolls" if is_special else "2 hits"
        if values(about, "by"):
            phrase = by_it(phrase)
        if values(about, "at"):
            if values(about, "weapon", "by", "they"):
                raise UnclearError  # These would be said of the attacker.
            kinds = [["against shots" if each == "shots" else each] for each in scopes]
            return prefixed([*conditions, *kinds], [against_it(phrase)])
        of_attacks = is_of_an_attack(phrase, self.book) and "attackers" not in phrase
        if values(about, "touching"):
            if values(about, "part") or not (of_attacks or is_of_a_defence(phrase, self.book)):
                raise UnclearError  # A bearer touches only a few of a unit's models.
            conditions += [["unless in support"]] * of_attacks
        if self.text.sort in (IN_HAND, FIRED) or values(about, "weapon"):
            scope, weapons = self._weapon()
            if self.text.sort or "shots" not in scopes:
                scopes, conditions = [*scopes, scope], [*conditions, weapons]
        if "strikes at" in phrase and not scopes:
            if "always" in self.text.prose:
                raise UnclearError  # Modifiers may or may not count.
            phrase = phrase.replace("strikes at strength", "has Str").replace("strikes at", "has")
        if not of_attacks and ("sweeping" in scopes or values(about, "of_attacks")):
            raise UnclearError
        if not of_attacks:
            # Neither a mount nor its rider has a save or a speed of its own.
            conditions = [
                [re.sub("(?:unless )?harnessed", "", c) for c in each] for each in conditions
            ]
            return prefixed(conditions, [phrase])
        scopes = list(dict.fromkeys(filter(None, scopes))) or values(about, "heading")
        return prefixed(conditions, scoped(phrase, scopes, conditions))
