"""An ability's sentences in turn: when it is used, on whom, with what roll, and to what effect.

A wrong reading is worse than none. So each part of a text is read whole or not at all, and whatever
is said must end up in a phrase or a key.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from warwright.core.prose.parts import Part
from warwright.games.aos3.importing.prose.bodyguards import guarding
from warwright.games.aos3.importing.prose.clauses import (
    INSTANT,
    LASTING,
    Clause,
    Context,
    Phrase,
    flattened,
)
from warwright.games.aos3.importing.prose.exceptions import giving_way, sparing
from warwright.games.aos3.importing.prose.parties import (
    GROUP,
    SELF,
    TARGET,
    Party,
    UnreadError,
    require,
)
from warwright.games.aos3.importing.prose.rolls import RolledUse, die_prefix
from warwright.games.aos3.importing.prose.steps import parser
from warwright.games.aos3.importing.prose.synonyms import loosened
from warwright.games.aos3.importing.prose.tidying import HIGH_ROLL
from warwright.games.aos3.importing.prose.uses import OWN_MOMENT, THE_TURN, Piece

_CONDITIONS = ("if", "unless", "round", "or", "nor")
_OF_A_SENTENCE = (*_CONDITIONS, "until", "trigger", "test", "count")
_CHOICE = re.compile(r"\b(?:can|may|pick|you must say)\b")
OVERRIDES = re.compile(r"\b(?:however|instead|but|cannot|only)\b", re.I)
_COMMAND_RANGE = 12
_MOST_BONUSES = 3
_GOES_ON = re.compile(r"if (?:you do|it does)|when you do|then|on an? |for each|however|instead")
_IF_DONE = re.compile(r"(?:if|when) (?:you do|it does|they do)(?: so)?,")
_OF_MOVING = re.compile(r"\b(?:runs?|move)$")
_LASTS_AS_LONG = {
    THE_TURN: re.compile(r".*charge.*|after (?:running|retreating|arriving|losing models)"),
    "end of the phase": re.compile(r"after (?:slaying|destroying|taking wounds).*"),
}
"""The prefixes that stop holding when a turn or a phase ends."""
_MARKS = (
    *("aside", "half", "weapon", "a model is slain", "once each", "once only", "riders only"),
    *("first time", "cumulative", "for melee attacks", "for missile attacks"),
)
"""The steps that do nothing but change how the rest is taken."""


class Reading(NamedTuple):
    pieces: tuple[Piece, ...] = ()
    is_whole: bool = False


@lru_cache(maxsize=4096)
def read(parts: tuple[tuple[str, ...], ...], context: Context) -> Reading:
    """A later part may lean on those before it, so it is read only if they are."""
    for count in range(len(parts), 0, -1):
        try:
            pieces = _pieces(parts[:count], context)
        except UnreadError:
            continue
        rest = " ".join(s for part in parts[count:] for s in part if not HIGH_ROLL.match(s))
        is_whole = count == len(parts) and all(piece.is_whole for piece in pieces)
        return Reading() if OVERRIDES.search(rest) else Reading(pieces, is_whole)
    return Reading()


@lru_cache(maxsize=4096)
def parsed(sentence: str) -> tuple[Part, ...] | None:
    tree = parser().parse("sentence", sentence)
    if tree is None and (looser := loosened(sentence)) != sentence:
        return parser().parse("sentence", looser)
    return tree


def _pieces(parts: Sequence[Sequence[str]], context: Context) -> tuple[Piece, ...]:
    drafts = [_Draft(context)]
    guards: list[Piece] = []
    for part in parts:
        if context.kind != "battle trait" and (phrases := guarding(". ".join(part))):
            require(not drafts[-1].is_used)
            guards.append(Piece(phrases, {}))
            continue
        for index, sentence in enumerate(part):
            tree = parsed(sentence)
            if tree is None:
                raise UnreadError
            is_apart = not _GOES_ON.match(sentence)
            # What is always in force is never "done", so such a sentence hides a condition.
            require(drafts[-1].is_used or not (drafts[-1].phrases and _IF_DONE.match(sentence)))
            if drafts[-1].is_complete_before(tree, is_addition=not index, is_apart=is_apart):
                drafts.append(_Draft(context))
            drafts[-1].follows_a_pick |= bool(drafts[-1].target and _IF_DONE.match(sentence))
            drafts[-1].sentence(tree, is_choice=bool(_CHOICE.search(sentence)))
    return *(each.piece() for each in drafts if each != _Draft(context)), *guards


def _all(parts: Sequence[Part]) -> list[Part]:
    return [each for part in parts for each in (part, *_all(part.parts))]


@dataclass
class _Draft(RolledUse):
    usual_duration: str = ""
    weapons: str = ""
    """Those that were last named."""

    def is_complete_before(
        self, tree: Sequence[Part], *, is_addition: bool, is_apart: bool
    ) -> bool:
        """Whether a sentence starts another ability under the same name.

        It `is_apart` unless it opens with words that go on from the last.
        """
        kinds = {part.kind for part in _all(tree)}
        if not self.phrases or self.context.kind in (*OWN_MOMENT, "command"):
            return False
        if kinds & {"when", "during", "reserve", "deed", "unbinds", "charged by", "moved by"}:
            return is_addition or not self.is_used
        named = {part.value for part in _all(tree) if part.kind == "who"}
        refers = TARGET in named or ("it" in named and SELF not in named)
        is_standing = not kinds & {"until", "today", *INSTANT} and not (refers and self.target)
        # What has a condition of its own, and no duration, cannot be a part of healing or harm.
        is_addition |= is_apart and "if" in kinds and SELF in named and "instead" not in kinds
        return is_addition and self.is_used and is_standing and not self.durations

    def sentence(self, tree: Sequence[Part], *, is_choice: bool) -> None:
        self.is_choice |= is_choice
        # A moment that follows its step holds for it all the same.
        tree = [
            p for each in tree for p in (each.parts[::-1] if each.kind == "step first" else [each])
        ]
        if self.dice in ("2 dice", "3 dice") or any(_rolls_2d6(part) for part in tree):
            tree = [_as_a_total(part) for part in tree]
        self.tells_the_roll = any(part.kind in ("die", "each", "test") for part in tree)
        clauses = [part for part in tree if part.kind == "clause"]
        last = flattened(clauses[-1].parts if clauses else ())
        # "A and B until X" limits both. "A and B if X" surely does only if both change attacks.
        shared = [part for part in last if part.kind == "until"] if len(clauses) > 1 else []
        closed = [any(p.kind in _CONDITIONS for p in clause.parts) for clause in clauses]
        if len(clauses) > 1 and closed[-1] and not closed[0]:
            kinds = {p.kind for each in clauses for p in flattened(each.parts) if p.kind in LASTING}
            require(kinds <= {"offence", "either", "becomes"})
            tree = [*(part for part in clauses[-1].parts if part.kind in _CONDITIONS), *tree]
        has_steps = any(
            part.kind not in (*_OF_A_SENTENCE, "clause", "die", "each") for part in tree
        )
        openers: list[Part] = []
        for part in tree:
            if part.kind in _CONDITIONS and has_steps:
                self._requires(part)
            elif part.kind in _OF_A_SENTENCE:
                openers.append(part)
            elif part.kind == "clause":
                self._clause([*openers, *part.parts], shared)
            else:
                self._step(part)
        require(clauses or not openers)

    def _requires(self, condition: Part) -> None:
        clause = Clause([condition], self.context, SELF, picked=False)
        require(condition.kind not in ("or", "nor"))
        require(not (clause.target.states or clause.role or clause.of_weapon or self.phrases))
        self.keys |= {"gear": clause.gear} if clause.gear else {}
        self._in_army(clause)
        self.requires += [*clause.user.own(), *clause.extra]

    def _in_army(self, clause: Clause) -> None:
        if clause.army:
            self.keys["army"] = clause.army

    def _step(self, step: Part) -> None:
        kind = step.kind
        if kind in ("when", "during"):
            require(not self.phrases)
            (self.moments if kind == "when" else self.phases).append(step.value)
        elif kind == "each model":
            self.moments.append("after it charges")
            self.marks.add(kind)
        elif kind in ("issues", "receives"):
            require(not self.phrases)
            phase = "".join(f" in the {each.value} phase" for each in step.each("in"))
            self.moments.append(f"after it {kind} {step.value}{phase}")
            if kind == "issues":
                self._aim_at(
                    Party(GROUP, [p for p in step.parts if p.kind != "in"]), "1", every=False
                )
                self.is_choice = True
        elif kind == "unbinds":
            require(not self.phrases)
            self.moments.append("after it unbinds")
            self.is_choice = True
            self._aim_at(Party(GROUP, [Part("side", "enemy")]), "1", every=False)
        elif kind == "deed":
            require(not self.phrases)
            self.marks.add(kind)
            self.requires.append(step.value)
        elif kind == "for each slain":
            require(not self.phrases)
            self.marks |= {kind, "deed"}
        elif kind == "phase end":
            require("deed" in self.marks or "wounding" in self.keys or self.requires)
            self.moments.append("end of any phase")
        elif kind in ("for", "one_of"):
            self.keys[kind] = step.value
        elif kind in ("charged by", "moved by"):
            party = Party(GROUP, list(step.parts))
            require(party.side == "enemy" and party.has("reach") and not self.phrases)
            self.moments.append(f"after an enemy {kind[:-4]}s")
            self.is_choice = True
            self._aim_at(party, "1", every=False)
        elif kind == "picked to":
            party = Party(GROUP, list(step.parts))
            if self.keys.get("kind") == "command" and not party.is_reached:
                party.states.append(Part("reach", f"wholly {_COMMAND_RANGE}"))
            require(party.side == "friendly" and party.is_reached and not self.phrases)
            self.moments.append(f"before it {step.value}s")
            self._aim_at(party, "1", every=False)
            self.is_choice = True
        elif kind in ("wounded by", "hit by"):
            self._wounded_by(step)
        elif kind == "every":
            self._every(Party(GROUP, list(step.parts)))
        elif kind == "once":
            self.keys["once_per"] = step.value
        elif kind == "die":
            require(self.dice == "a die" and (self.bonuses or re.match(r"[1-6](?!\d)", step.value)))
            require(not re.match(r"\d\d", step.value))
            self.die = die_prefix(step.value)
        elif kind == "each":
            require(self.dice.startswith("for each") or "times" in self.keys)
            self.die = die_prefix(step.value)
        elif kind in ("pick", "receiver"):
            self._aim_at(Party(GROUP, list(step.parts)), step.value or "1", every=False)
            if kind == "receiver" and self.target and not self.target.has("reach"):
                self.target.states.append(Part("reach", f"wholly {_COMMAND_RANGE}"))
        elif kind == "point":
            self._aim_at(Party(GROUP, [Part("side", "enemy"), *step.parts]), "1", every=False)
            self.marks.add(kind)
        elif kind in ("roll", "roll for each"):
            self._roll(step)
        elif kind == "more targets":
            self._more_targets(step)
        elif kind == "bypass":
            clause = Clause(step.parts, self.context, SELF, picked=False)
            self.bypass = "".join(clause.values("weapons"))
            require(self.bypass and not clause.at)
        elif kind == "of a bypass":
            require(self.bypass)
        elif kind == "command":
            self.keys["kind"] = "command"
            for part in step.parts:
                (self._requires if part.kind in _CONDITIONS else self._step)(part)
        elif kind == "arrive":
            require("reserve" in self.marks)
            self._set_up(step.parts)
            require("set_up" in self.keys)
            self.keys["set_up"] |= {"half_at_most": True} if "half" in self.marks else {}
            self._add(SELF, Phrase("arrives from reserve", action="acts"))
        elif kind == "reserve":
            clause = Clause(step.parts, self.context, SELF, picked=False)
            require(clause.to == [clause.user])
            if wanted := clause.user.take("is"):
                self.keys["for"] = " ".join(wanted)
            require(not clause.user.own())
            self.marks.add(kind)
        elif kind == "bonus":
            clause = Clause(step.parts, self.context, self.it, picked=self.target is not None)
            clause.target.is_foe = bool(self.target and self.target.is_enemy)
            conditions = [*clause.user.own(), *clause.target.against(None), *clause.extra]
            require(self.dice and not self.phrases and len(conditions) == 1)
            require(len(self.bonuses) < _MOST_BONUSES and not clause.gear + clause.role)
            require(not clause.of_weapon)
            self.bonuses.append((conditions[0], int(step.value)))
        elif kind == "drain":
            require(len(self.phrases) == 1 and not self.dice and not self.every)
            amount = re.fullmatch(r"inflicts (\S+) mortal wounds?", self.phrases[0].body)
            require(amount)
            self.phrases[0] = self.phrases[0]._replace(body=f"drains {amount and amount[1]} wounds")
        elif kind == "except" and self.target:
            self.target.states.append(Part("not", step.value))
        elif kind == "except":
            self.phrases = sparing(self.phrases, step.value)
        elif kind == "lasting":
            self.usual_duration = step.parts[0].value
        elif kind == "for a move":
            self.marks.add(kind)
            self.requires += [] if step.value else ["unless in combat"]
        else:
            require(kind in _MARKS)
            self.marks.add(kind)

    def _wounded_by(self, step: Part) -> None:
        """Each enemy that its attacks have hit, or wounded, in this phase."""
        attacks, *victims = step.parts
        clause = Clause([attacks], self.context, SELF, picked=False)
        require(clause.by in ([], [clause.user]) and not (clause.at or clause.user.states))
        require(
            not (
                self.phrases
                or self.dice
                or any(map(clause.values, ("rider", "mount", "one_weapon")))
            )
        )
        require(self.context.kind == "ability" and not self.context.role)
        states = [*victims, Part("anywhere"), Part("own", f"{step.kind} it")]
        states += [] if victims else [Part("side", "enemy")]
        self._every(Party(GROUP, states))
        self.keys["wounding"] = "".join(clause.values("kind")), "".join(clause.values("weapons"))

    def _clause(self, parts: list[Part], shared: list[Part]) -> None:
        parts = [
            each for part in parts for each in (_neither(part) if part.kind == "nor" else [part])
        ]
        if either := next((part for part in parts if part.kind == "or"), None):
            require(not any(part.kind in ("instead", "when", "during") for part in parts))
            for case in _cases(either):
                self._clause(
                    [p for each in parts for p in (case if each is either else [each])], shared
                )
            return
        for part in parts:
            if part.kind in ("when", "during", "phase end"):
                self._step(part)
        trigger = [each for part in parts if part.kind == "trigger" for each in part.parts]
        about = [p.parts[0] for c in parts if c.kind == "if" for p in c.parts if p.kind == "about"]
        if about and about[0].value in (SELF, TARGET) and parts[0].kind == "if":
            self.it = about[0].value
        picked = self.target is not None
        parts = [_renamed(part, self.weapons) for part in (*parts, *trigger)]
        clause = Clause(parts, self.context, self.it, picked=picked)
        clause.target.is_foe = bool(self.target and self.target.is_enemy)
        self.weapons = "".join(clause.values("weapons")) or self.weapons
        self._in_army(clause)
        if clause.values("one_weapon"):
            require("weapon" in self.marks)
            self.keys["one_weapon"] = True
        before = len(self.phrases)
        for effect in clause.parts:
            if effect.kind in LASTING:
                self._lasting(effect, clause, [part.value for part in shared])
            elif effect.kind in INSTANT:
                self._instant(effect, clause)
        require(len(self.phrases) > before)
        if clause.values("instead"):
            self.phrases[:before] = giving_way(self.phrases[:before], self.phrases[before:])
        if named := [party.kind for party in (*clause.to, *clause.by) if party.kind != GROUP]:
            self.it = named[0]

    def _lasting(self, effect: Part, clause: Clause, shared: list[str]) -> None:
        require(not self.bypass and "times" not in self.keys)
        self._one_roll(clause)
        durations = clause.values("until")[-1:] or shared or [self.usual_duration]
        is_today = effect.kind == "today" and self.is_used and not durations[0]
        found = list(clause.lasting(effect))
        ending = None if self.is_used else _LASTS_AS_LONG.get(durations[0])
        if ending and all(any(map(ending.fullmatch, each.prefixes)) for _, each in found):
            durations = [""]
        self.durations.add(THE_TURN if is_today else durations[0])
        if durations[0] == "end of the phase" and not _OF_MOVING.search(effect.value):
            self.marks.add("for the phase")
        for aim, phrase in found:
            require(aim != SELF or not self.target or clause.names_itself)
            self._add(aim, phrase._replace(prefixes=(*filter(None, [self.die]), *phrase.prefixes)))


def _rolls_2d6(step: Part) -> bool:
    return step.kind.startswith("roll") and step.parts[0].value in ("2 dice", "3 dice")


def _as_a_total(part: Part) -> Part:
    is_a_least = part.kind == "die" and part.value.endswith("+")
    return Part("test", f"reaching {part.value[:-1]}") if is_a_least else part


def _cases(either: Part) -> list[list[Part]]:
    """ "If A or B" as "if A", and then "if B unless A", so that both together count once."""
    first, second = either.parts
    if second.kind == "same":
        require(first.kind == "about")
        second = Part("about", parts=(first.parts[0], *second.parts))
    return [
        [Part("if", parts=(first,))],
        [Part("if", parts=(second,)), Part("unless", parts=(first,))],
    ]


def _neither(nor: Part) -> list[Part]:
    return [case[0]._replace(kind="unless") for case in _cases(nor)]


def _renamed(part: Part, weapons: str) -> Part:
    """A part in which "that weapon" is the one last named, if there is one."""
    if not weapons:
        return part
    if part.kind == "one_weapon":
        return Part("weapons", weapons)
    return part._replace(parts=tuple(_renamed(each, weapons) for each in part.parts))
