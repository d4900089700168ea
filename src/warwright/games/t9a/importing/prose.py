"""The text of a 2nd edition item or army rule, as effect phrases.

A wrong reading is worse than none. So a text is read only if the game would play every phrase that
it comes to, and only in part if nothing in the rest could be a limit on that part.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from warwright.core.names import fold
from warwright.core.prose.parts import Part
from warwright.core.rules.book import Book
from warwright.games.t9a.importing.placing import Placer, flat, sure, values
from warwright.games.t9a.importing.playable import is_of_an_attack, is_playable
from warwright.games.t9a.importing.rules import IMMUNITIES, reading
from warwright.games.t9a.importing.scopes import (
    UnclearError,
    with_one_march,
)
from warwright.games.t9a.importing.tidying import Setting, Text, tidied
from warwright.games.t9a.importing.wordings.sentences import parser
from warwright.games.t9a.units.words.items import STRIKING_BACK

CHANGE = re.compile(r"(HP|Height|base) is (\w+)")
"""A phrase that stands for a key of the design, and is none of the game's."""

_LONGEST_TEXT = 1500
_REFERS_BACK = re.compile(
    r"\b(?:this(?! model| weapon)|these|such|instead|only|not|cannot|never|no|unless|except\w*"
    r"|effects?|"
    r"so|does|once|activat\w+|cho(?:ose|sen)|following|lasts?|los[et]s?|however|already|bonus|"
    r"modifiers?|otherwise|apply|applie[sd]|ignore\w*|resolved|until|improved|increased|end|ends)\b"
)
_PROCEDURE = re.compile(
    r"\b(?:choos|chosen(?! by)|select(?! an? )|deploy|plac|removed(?! as a casualty)|"
    r"token|dice|after(?! the first)|"
    r"before(?! hits| rolling| removing| calculating)|"
    r"each time|first time|magic phase|attempt|raises?\b)"
)
"""No wording has these. Most sentences that would fail do, and parsing is slow."""
_OF_THE_TEXT = (
    "heading",
    "use",
    "sweep",
    "special",
    "sort",
    "follows",
    "chains",
    "unchained",
    "of_hits",
)
"""The marks that bear on all of a text."""
_SPECIAL_ATTACKS = {
    "Impact Hits": "on impact",
    "Stomp Attacks": "on stomps",
    "Grind Attacks": "on grind attacks",
}
_THINGS = ("gives", "stat", "rule", "other", "spell", "immune")
_OF_A_CONDITION = ("if", "against", "any", "not", "never")
_NOT_A_MOUNT = Part("if", "unless harnessed")
_REACH = re.compile(r"whole (?:unit|model)|friends within|enemies |attackers|striking back")
_NUMBER = re.compile(r"(?:\d?D)?\d+(?:\+\d)?")
_BEST_COUNTS = re.compile(r"(?:Aegis|Regeneration) \(\d|Multiple Wounds")


class Ability(NamedTuple):
    phrases: tuple[str, ...]
    """With none, it changes nothing in play."""
    grants: frozenset[str]
    """The rules that it names. A catalogue often attaches those as well, to explain them."""
    of_a_part: bool
    """Whether it changes the attacks of one part of the model, and not of them all."""
    is_whole: bool = True


@lru_cache(maxsize=2048)
def ability(text: Text, setting: Setting, book: Book) -> Ability | None:
    if not text.prose.strip() or len(text.prose) > _LONGEST_TEXT:
        return None
    written = tidied(text, setting)
    known = list(takewhile(_parsed, written))
    unread = written[len(known) :]
    if unread and (not known or any(map(_REFERS_BACK.search, unread))):
        return None
    reader = _Reader(text, setting, book)
    try:
        for sentence in known:
            reader.read(_parsed(sentence) or ())
        found = reader.finish()
    except UnclearError:
        return None
    return found._replace(is_whole=not unread) if found.phrases or not unread else None


@lru_cache(maxsize=4096)
def _parsed(sentence: str) -> tuple[Part, ...] | None:
    return None if _PROCEDURE.search(sentence) else parser().parse("sentence", sentence)


def is_own_attack(phrase: str, book: Book) -> bool:
    """Whether it changes the attacks of the part that has it, and of no other."""
    return is_of_an_attack(phrase, book) and not _REACH.search(phrase)


def _ceiling(phrase: str, most: str) -> list[str]:
    """What keeps a bonus from raising a stat past some value."""
    found = re.fullmatch(r"(.*)\+\d (Arm|Dis|Str|AP|Off|Def|Res|Agi|attack)", phrase)
    if not found or (found[2] == "Dis" and most != "10"):
        raise UnclearError
    limit = {"Arm": "Arm at most {}", "attack": "attacks at most {}", "Dis": ""}
    written = limit.get(found[2], f"{found[2]} rises to {{}} at most").format(most)
    return [found[1] + written] if written else []


def _is_better(new: list[str], old: list[str]) -> bool:
    """Whether a save needs a lower roll."""
    return all("+)" in one and one < other for one, other in zip(new, old, strict=True))


@dataclass
class _Grant:
    """Some phrases, with all that is said of whose they are and when they hold."""

    phrases: list[str]
    about: list[Part]
    rule: str = ""
    """The name of the rule that they stand for, if they do."""


@dataclass
class _Reader(Placer):
    grants: list[_Grant] = field(default_factory=list)
    latest: list[_Grant] = field(default_factory=list)
    """Those of the last sentence that gave any."""
    subject: list[Part] = field(default_factory=list)

    def read(self, sentence: tuple[Part, ...]) -> None:
        first, parts = sentence[0], list(flat(sentence))
        start = len(self.grants)
        if first.kind == "limit":
            for grant in self.grants:
                grant.about += parts[1:]
            self.marks += parts[1:] if not self.grants else []
        elif first.kind == "except":
            # Sparing a mount bears on the last sentence. Anything wider might bear on them all.
            if len(self.latest) < len(self.grants) and parts[1:] != [_NOT_A_MOUNT]:
                raise UnclearError
            for grant in self.latest:
                grant.about += parts[1:]
        elif first.kind == "improves":
            self._improve(parts[1:])
        else:
            self.marks += [part for part in parts if part.kind in _OF_THE_TEXT]
            opening = [part for part in parts if part.kind not in ("clause", "rather")]
            for clause in (part for part in parts if part.kind == "clause"):
                self._clause(list(flat(clause.parts)), opening)
            added = self.grants[start:]
            if any(values(grant.about, "instead") for grant in added):
                self._replace(self.latest, added)
            for rather in (part for part in parts if part.kind == "rather"):
                self.latest = added
                self._improve([Part("number", rather.value), *flat(rather.parts)])
        self.latest = self.grants[start:] or self.latest

    def _improve(self, parts: list[Part]) -> None:
        """A better save or a greater bonus in some case."""
        if len(self.latest) != 1 or not values(parts, *_OF_A_CONDITION):
            raise UnclearError
        usual, start = self.latest[0], len(self.grants)
        if numbers := values(parts, "number"):
            shape = r"[+-]\d" if numbers[0][0] in "+-" else r"\d\+(?=\))"
            if any(len(re.findall(shape, phrase)) != 1 for phrase in usual.phrases):
                raise UnclearError
            phrases = [re.sub(shape, numbers[0], phrase) for phrase in usual.phrases]
            self.grants.append(_Grant(phrases, [*usual.about, *parts]))
        else:
            self._does(parts, [part for part in usual.about if part.kind not in _THINGS])
        self._replace([usual], self.grants[start:])

    def _replace(self, usual: list[_Grant], others: list[_Grant]) -> None:
        """Where some rules hold instead, the usual ones do not. Of saves only the best counts."""

        def shapes(grants: list[_Grant]) -> list[str]:
            return [_NUMBER.sub("", phrase) for grant in grants for phrase in grant.phrases]

        def whose(grant: _Grant) -> set[Part]:
            return {p for p in grant.about if p.kind in ("at", "scope") or _REACH.search(p.value)}

        if not others or shapes(usual) != shapes(others):
            raise UnclearError
        for old, new in zip(usual, others, strict=False):
            asked = [p for p in old.about if p.kind in _OF_A_CONDITION]
            further = [p for p in new.about if p.kind in _OF_A_CONDITION and p not in asked]
            if whose(old) != whose(new) or not further:
                raise UnclearError
            new.about += [part for part in asked if part not in new.about]
            is_best = all(map(_BEST_COUNTS.search, old.phrases))
            if not (is_best and _is_better(new.phrases, old.phrases)):
                old.about.append(
                    Part(
                        "not",
                        "",
                        tuple(
                            part._replace(parts=()) if part.kind == "if" else part
                            for part in further
                        ),
                    )
                )

    def _clause(self, parts: list[Part], opening: list[Part]) -> None:
        subject = [part for part in parts if part.kind != "does"]
        is_elsewhere = any(re.match("friends|enemies", part.value) for part in self.subject)
        same = set(values(subject, "same"))
        if is_elsewhere and (values(subject, "vague") or same & {"it", "its"}):
            raise UnclearError
        if values(subject, "granted"):
            subject += self._granted_attacks()
        spoken_of = [part for part in (*opening, *subject) if part.kind == "whom"]
        is_other = any(values(flat(part.parts), "instead") for part in parts)
        if spoken_of and same & {"it", "they"} and not is_other:
            subject += flat(spoken_of[-1].parts)  # As in "If its unit is charging, it gains".
        elif values(self.subject, "at", "by") and same & {"it", "its", "their"}:
            if "their" in same or any(_REACH.search(part.value) for part in self.subject):
                raise UnclearError  # Otherwise it is the model that was attacked.
        elif same:
            own = [*_THINGS, "instead", "count"]
            if any(values(subject, "scope", "scopes")):
                own += ["scope", "scopes"]
            if re.search("on |sweeping", " ".join(values(subject, "scope", "scopes"))):
                own.append("weapon")  # No weapon makes a special attack.
            subject += [part for part in self.subject if part.kind not in own]
        self.subject = subject
        acts = [list(flat(part.parts)) for part in parts if part.kind == "does"]
        # In "gains X and suffers Y when charging", the condition may or may not cover X.
        timed = [bool(values(each, "if", "any", "not", "each")) for each in acts]
        if timed and timed[-1] and not all(timed):
            raise UnclearError
        for act in acts:
            self._does(act, [*opening, *subject])
        if not acts:
            self._does(subject, opening)

    def _granted_attacks(self) -> list[Part]:
        """What "these hits" are: the special attack that was last given, or last spoken of."""
        given = {reading(grant.rule).key for grant in self.latest if grant.rule}
        scopes = [scope for name, scope in _SPECIAL_ATTACKS.items() if fold(name) in given]
        scopes = scopes or [
            each for each in values(self.subject, "scope") if each.startswith("on ")
        ]
        if len(scopes) != 1 or any(_REACH.search(part.value) for part in self.subject):
            raise UnclearError
        return [Part("scope", scopes[0])]

    def _does(self, parts: list[Part], about: list[Part]) -> None:
        things = [part for part in parts if part.kind in _THINGS]
        # So too in "gains X and Y against Z", unless both are modifiers.
        if (
            len(things) > 1
            and values(parts, "against", "never")
            and not values([*about, *parts], "at")
            and len(values(things, "stat")) < len(things)
        ):
            raise UnclearError
        self.marks += [part for part in parts if part.kind in _OF_THE_TEXT]
        for count in values(parts, "count"):
            if back := values(about, "hits"):
                self.grants.append(_Grant(back[0].format(count).split("|"), []))
                parts = [*parts, Part("scope", STRIKING_BACK)]
            else:
                self.grants.append(_Grant([f"Grind Attack ({count})"], [], "Grind Attacks"))
                things += [Part("gives", f"strikes {step}") for step in values(parts, "step")]
        for thing in things:
            phrases = self._phrases(thing)
            if values(parts, "floor"):
                phrases = [f"{each} down to one" for each in phrases]
            if thing is things[-1] and (ceiling := values(parts, "ceiling")):
                phrases += _ceiling(phrases[0], ceiling[0])
            name = thing.value if thing.kind in ("rule", "other") else ""
            kinds = values([*about, *parts], "scopes")
            if len(kinds) > 1:
                raise UnclearError
            for scope in [[Part("scope", each)] for each in kinds[0].split("|")] if kinds else [[]]:
                self.grants.append(_Grant(phrases, [*about, *parts, *scope], name))

    def _phrases(self, thing: Part) -> list[str]:
        if thing.kind == "rule":
            found = reading(thing.value)
            if found.key == fold("Scoring"):
                return ["Scoring"]
            if rates := re.fullmatch(r"fly ?\((\d+)\D+(\d+)\D+", thing.value):
                return [*found.rules, f"{int(rates[2]) - 2 * int(rates[1]):+} to march"]
            return [] if found.is_idle else list(found.rules or [thing.value])
        if thing.kind == "spell":
            return [
                f"bound: {sure([r.name for r in filter(None, [self.book.named(thing.value)])])[0]}"
            ]
        if thing.kind == "immune":
            return [IMMUNITIES[thing.value]]
        if thing.kind != "other":
            return list(filter(None, thing.value.split("|")))
        others = self.setting.others
        other = next(each for each in others if reading(each.name).key == thing.value)
        rest = Setting(self.setting.names, tuple(each for each in others if each is not other))
        if (there := ability(other, rest, self.book)) is None or not there.is_whole:
            raise UnclearError
        return list(there.phrases)

    def finish(self) -> Ability:
        uses = set(values(self.marks, "use"))
        phrases = self.own_weapon()
        of_a_part = follows = bool(phrases)
        strikes_back = any(STRIKING_BACK in values(grant.about, "scope") for grant in self.grants)
        if values(self.marks, "of_hits") and not strikes_back:
            raise UnclearError
        if bool(values(self.marks, "chains")) != bool(values(self.marks, "unchained")):
            raise UnclearError
        for grant in self.grants:
            about = [*grant.about, *(part for part in self.marks if part.kind != "use")]
            for phrase in grant.phrases:
                placed = [self.with_names(each) for each in self.placed(phrase, about)]
                if placed == [phrase] and fold(grant.rule) in self.setting.held:
                    continue
                phrases += placed
                if any(is_own_attack(each, self.book) for each in placed):
                    of_a_part |= bool(values(about, "part", "scope", "heading", "weapon"))
        if (
            (follows or not (self.text.sort or values(self.marks, "sort")))
            and any("with a hand weapon" in each for each in phrases)
            and (follows or any(values(grant.about, "weapon") for grant in self.grants))
        ):
            phrases.append("with a hand weapon: cannot parry")
        named = {grant.rule for grant in self.grants if grant.rule}
        is_sweep = bool(values(self.marks, "sweep"))
        if is_sweep != any("sweeps for" in each for each in phrases) or (
            values(self.marks, "special")
            and not (is_sweep or strikes_back or "Grind Attacks" in named)
        ):
            raise UnclearError
        if is_sweep and not any("sweeping: shots have strength" in each for each in phrases):
            raise UnclearError
        if is_sweep:
            named.add("Sweeping Attack")
        if uses == {"once"} and is_sweep:
            phrases.append("sweeps once a game")
        elif uses:
            is_spell = uses == {"once"} and all(each.startswith("bound:") for each in phrases)
            if not (is_spell or uses == {"once", "when", "lasts"}):
                raise UnclearError
            phrases = [f"one use: {each}" for each in phrases]
        if not all(CHANGE.fullmatch(each) or is_playable(each, self.book) for each in phrases):
            raise UnclearError
        return Ability(tuple(with_one_march(phrases)), frozenset(named), of_a_part)
