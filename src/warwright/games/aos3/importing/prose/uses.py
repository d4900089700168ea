"""All that has been said of one ability, as the keys and phrases that declare it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warwright.games.aos3.importing.prose.clauses import Context, Phrase
from warwright.games.aos3.importing.prose.parties import SELF, TARGET, Party, require
from warwright.games.aos3.units.abilities import CAST, MOST_STACKS, PHASES
from warwright.games.aos3.units.words import USER

OWN_MOMENT = (*CAST, "heroic action", "rampage")
THE_TURN = "end of the turn"
_OF_A_ROLL = re.compile(
    r".\d to (?:be )?(?:hit|wound|wounded|save)|re-roll (?:failed )?(?:hit|wound|save).*"
)
_ANSWERS = ("after an enemy charges", "after an enemy moves", "after it unbinds")


class Piece(NamedTuple):
    """What one declared ability could hold."""

    phrases: tuple[Phrase, ...]
    keys: dict[str, Any]
    is_used: bool = False
    """Whether it is used at some moment, and is not always in force."""
    is_whole: bool = True
    """It is not if its user waits for a target, and the text may mean otherwise."""


def _may_be_melee(phrase: Phrase) -> bool:
    """Whether "in the combat phase" only keeps it to attacks with melee weapons."""
    is_of_a_roll = _OF_A_ROLL.fullmatch(phrase.body) and "missile" not in phrase.prefixes
    return "melee" in phrase.prefixes or bool(is_of_a_roll)


@dataclass
class Use:
    context: Context
    keys: dict[str, Any] = field(default_factory=dict)
    phrases: list[Phrase] = field(default_factory=list)
    moments: list[str] = field(default_factory=list)
    phases: list[str] = field(default_factory=list)
    """Those in which it is used, where the text gives no moment in them."""
    requires: list[str] = field(default_factory=list)
    target: Party | None = None
    every: bool = False
    """Whether it is used on all that fit `target`."""
    aims: set[str] = field(default_factory=set)
    """SELF, TARGET, "chosen enemy" or "attackers", for each effect."""
    durations: set[str] = field(default_factory=set)
    """Of each lasting effect, where "" stands for none."""
    dice: str = ""
    """The dice that were rolled, in the words of a phrase."""
    bypass: str = ""
    """The weapon whose attacks it replaces."""
    is_choice: bool = False
    gains_anyway: bool = False
    """Whether its user gains something that waits for neither a target nor a die."""
    may_need_a_target: bool = False
    """Whether anything that befalls its user is told after a target is picked or a die rolled."""
    marks: set[str] = field(default_factory=set)
    """The steps that change how the rest is taken."""

    @property
    def is_used(self) -> bool:
        is_timed = (
            self.moments
            or self.phases
            or "wounding" in self.keys
            or self.marks & {"reserve", "for a move", "deed"}
        )
        return bool(is_timed) or self.context.kind in OWN_MOMENT

    def piece(self) -> Piece:
        require("for each slain" not in self.marks or all("slew" in p.body for p in self.phrases))
        self._in_place_of_attacks()
        if self.target and SELF in self.aims:
            self._with_its_user()
        require(self.phrases and len(self.aims) == 1)
        # Harm has had its bonuses worked into its prefixes.
        require("roll_bonuses" not in self.keys or all(p.action != "harms" for p in self.phrases))
        # A unit's Wounds are settled once, as it is mustered.
        more_wounds = [each for each in self.phrases if re.fullmatch(r"\+\d wounds", each.body)]
        require(not more_wounds or not (self.is_used or any(p.prefixes for p in more_wounds)))
        require(not more_wounds or self.context.role in ("", "champion"))
        if "riders only" in self.marks:
            self._prefix("rider")
        if "a model is slain" in self.marks:
            return self._dying_blows()
        is_melee = all(map(_may_be_melee, self.phrases)) and not self.moments
        if self.phases == ["any combat phase"] and self.durations == {""} and is_melee:
            self._prefix(*self.requires)
            self.phrases = [
                p if "melee" in p.prefixes else p._replace(prefixes=(*p.prefixes, "melee"))
                for p in self.phrases
            ]
            self.phases, self.requires = [], []
        is_casting = all(each.body.endswith("more spell") for each in self.phrases)
        if self.phases == ["your hero phase"] and self.durations == {""} and is_casting:
            self.phases = []
        if self.moments == ["after deployment"] and self.durations == {""}:
            self.durations = {"end of the battle"}
        if self.moments in (["before it shoots"], ["before it fights"]) and self.durations == {""}:
            require(not any(each.action for each in self.phrases) and not self.target)
            kind = "missile" if "shoots" in self.moments[0] else "melee"
            require(
                all(
                    p.weapons or kind in p.prefixes or _OF_A_ROLL.fullmatch(p.body)
                    for p in self.phrases
                )
            )
            require(not any("save" in p.body or " to be " in p.body for p in self.phrases))
            self.durations = {"end of the phase"}
        return self._used() if self.is_used else self._standing()

    def _in_place_of_attacks(self) -> None:
        for kind, moment in (("missile", "shoot"), ("melee", "fight")):
            if f"for {kind} attacks" in self.marks:
                said = " ".join((*self.moments, *self.phases))
                require(
                    moment in said or (kind == "melee" and "start of" in said and "combat" in said)
                )
                require("after" not in said and "end" not in said and "dice" not in self.keys)
                self.durations.add("end of the phase")
                self.aims.add(SELF)
                self.phrases.append(Phrase("makes no attacks", (kind,), aim=SELF))

    def _with_its_user(self) -> None:
        """An ability that has a target gives its other effects by a prefix."""
        is_answer = "wounding" in self.keys or any(each in _ANSWERS for each in self.moments)
        require(len(self.aims) > 1 or is_answer)
        require("a model is slain" not in self.marks and "when it is slain" not in self.moments)
        self.aims = self.aims - {SELF} or {TARGET}
        self.gains_anyway &= not is_answer
        self.phrases = [
            each._replace(prefixes=(USER, *each.prefixes)) if each.aim == SELF else each
            for each in self.phrases
        ]

    def _prefix(self, *prefixes: str) -> None:
        self.phrases = [p._replace(prefixes=(*prefixes, *p.prefixes)) for p in self.phrases]

    def _standing(self) -> Piece:
        require(not (self.target or self.requires or "once_per" in self.keys) and SELF in self.aims)
        if self.bypass:
            require(not self.durations)
        else:
            require(self.durations == {""} and not self.dice)
            require(not any(phrase.action for phrase in self.phrases))
        return Piece(tuple(self.phrases), self.keys)

    def _dying_blows(self) -> Piece:
        require(not (self.is_used or self.keys or self.requires) and self.dice in ("", "a die"))
        require(self._aim() == {"target": "enemy", "range": 3})
        require(all(phrase.body.startswith("inflicts ") for phrase in self.phrases))
        burns = (Phrase(f"{p.body.partition(' ')[2]} when slain", p.prefixes) for p in self.phrases)
        return Piece(tuple(burns), {})

    def _used(self) -> Piece:
        keys = self.keys
        require(not self.bypass and ("point" in self.marks) == ("burst" in keys))
        if "for a move" in self.marks:
            require([phrase.body for phrase in self.phrases] == ["teleports"] and SELF in self.aims)
            self.phases = self.phases if self.moments else self.phases or ["your movement phase"]
            self.durations.add("end of the phase")
            self.phrases.append(Phrase("cannot move"))
        keys |= self._when()
        if keys.get("once_per") == "round":
            # A side has one turn of its own in a round.
            require(len(keys.get("when", ())) == 1 and "your" in keys["when"][0])
            keys["once_per"] = "turn"
        keys |= self._until()
        keys |= self._aim()
        if self.requires:
            keys["requires"] = list(dict.fromkeys(self.requires))
        is_free = self.context.kind not in OWN_MOMENT
        if is_free and "once each" in self.marks and any(each.action for each in self.phrases):
            keys["once_each"] = True
        if "first time" in self.marks:
            keys["once_per"] = "battle"
        is_limited = "kind" in keys or ("once_per" in keys and "first time" not in self.marks)
        if is_free and not (self.is_choice or is_limited):
            keys["compulsory"] = True
        is_whole = not (self.target and self.gains_anyway)
        is_on_enemies = keys.get("target") in ("enemy", "all enemies")
        if not (is_whole or self.may_need_a_target) and is_on_enemies:
            is_whole = keys["optional_target"] = keys.get("once_per") != "target"
        return Piece(tuple(self.phrases), keys, is_used=True, is_whole=is_whole)

    def _when(self) -> dict[str, Any]:
        moments, phases = list(dict.fromkeys(self.moments)), self.phases
        require(len(moments) <= 1 and len(phases) <= 1)
        # These come each time, and no key limits them to once a phase.
        is_each_time = {*moments} & {"after it casts", *_ANSWERS[1:]}
        require(not is_each_time or self.keys.get("once_per") != "phase")
        if self.context.kind in OWN_MOMENT:
            require(not (moments or phases))
            return {}
        if "wounding" in self.keys:
            # The moment is settled with the weapons.
            if moments in (["after it shoots"], ["after it fights"]) and not phases:
                moments, phases = (
                    [],
                    [f"any {'shooting' if 'shoots' in moments[0] else 'combat'} phase"],
                )
            require(moments in ([], ["end of any phase"], ["end of any combat phase"]))
            require(phases in ([], ["any shooting phase"], ["any combat phase"]))
            return {"when": [*moments, *phases]}
        if not moments and "deed" in self.marks:
            require(not phases)
            return {"when": ["after it shoots", "after it fights"]}
        if not moments:
            require(phases)
            return {"when": ["start of " * (phases[0] != "your hero phase") + phases[0]]}
        require(not phases or (phases[0].endswith("combat phase") and "fights" in moments[0]))
        self.requires += ["own turn"] * (phases == ["your combat phase"])
        if moments[0].endswith("of any phase"):
            return {"when": [moments[0].replace("any", f"any {phase}") for phase in PHASES]}
        return {"when": moments[0].split(" and ")}

    def _until(self) -> dict[str, Any]:
        if self.durations == {"end of the phase", THE_TURN} and "for the phase" not in self.marks:
            # A unit moves in only one phase of the turn.
            self.durations = {THE_TURN}
        require(len(self.durations) <= 1 and "" not in self.durations)
        until = "".join(self.durations)
        if until == "the combat phase":
            is_in_it = re.search("combat|fights", " ".join(self.keys.get("when", ())))
            until = "end of the phase" if is_in_it else "following combat"
        if until.startswith("following"):
            # It may last out the turn, if it could change nothing outside the combat phase.
            moment = "".join(self.keys.get("when", [self.context.kind]))
            is_next = moment == "rampage" or (moment.startswith("end") and "charge" in moment)
            is_melee = all("melee" in p.prefixes or "strikes" in p.body for p in self.phrases)
            is_before = "charge" in moment or (is_melee and "combat" not in moment)
            require(is_next or ("combat" in until and is_before))
            until = THE_TURN
        is_too_late = all(each.startswith("end") for each in self.keys.get("when", ["end"]))
        require(
            until != "end of the phase" or not is_too_late or self.context.kind in OWN_MOMENT[:3]
        )
        # What a unit gains for good, and may gain again, adds up.
        is_once = self.keys.get("once_per") == "battle" or "first time" in self.marks
        is_repeated = not is_once and self.moments != ["after deployment"]
        lasting = [each for each in self.phrases if not each.action]
        is_its_own = [each.aim == SELF for each in lasting]
        adds = until == "end of the battle" and is_repeated and any(is_its_own)
        require(not adds or (all(is_its_own) and "once only" not in self.marks))
        require(
            "once only" not in self.marks
            or (until == "end of the battle" and lasting == self.phrases)
        )
        if "cumulative" in self.marks or (adds and any(each.body[:1] in "+-" for each in lasting)):
            return {"until": until, "stacks": MOST_STACKS}
        return {"until": until} if until else {}

    def _aim(self) -> dict[str, Any]:
        """The keys that say on whom it is used. A limit that no key says becomes a prefix."""
        (aim,) = self.aims
        require((self.target is None) == (aim == SELF))
        if self.target is None:
            return {"target": SELF} if any(each.action == "harms" for each in self.phrases) else {}
        keys, rest = self.target.as_target(self.context.range, every=self.every)
        if keys["visible"] == (self.context.kind in CAST):
            del keys["visible"]
        if keys["target"] == "all units" and self.moments == ["when it is slain"]:
            keys["target"] = "all other units"
        if aim != TARGET:
            require(keys["target"] == "enemy")
            keys |= {"on_attackers": True} if aim == "attackers" else {"target": aim}
        # Harm is worked out from its user's side, and any other effect from its receiver's.
        harms = {phrase.action == "harms" for phrase in self.phrases}
        if limits := rest.against(None) if True in harms or aim != TARGET else rest.own():
            require(len(harms) == 1 and all(each.aim != SELF for each in self.phrases))
            self._prefix(*limits)
        return keys
