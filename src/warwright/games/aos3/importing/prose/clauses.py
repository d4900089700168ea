"""One clause of an ability: who gets its effects, and on what conditions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from warwright.core.prose.parts import Part
from warwright.games.aos3.importing.prose.parties import (
    GROUP,
    SELF,
    TARGET,
    Party,
    negated,
    require,
)
from warwright.games.aos3.importing.prose.subjects import FAR

LASTING = (
    "offence",
    "defence",
    "either",
    "lasts",
    "today",
    "triggered",
    "becomes",
    "scales",
    "save",
    "orders",
)
ANY_VALUE = "*"
"""Stands for the old value of a stat that only prose gives."""
SPREADS = re.compile(r"(?:other )?(?:friends|enemies|enemy models) (?:wholly )?within ")
"""A prefix that makes an aura."""
INSTANT = ("harms", "acts", "slain")
_OF_AN_ATTACK = ("offence", "either", "triggered", "becomes", "scales")
_HOLDERS = ("shared", "subject", "attacks", "mount", *LASTING, *INSTANT)
_OF_A_PLACE = re.compile("cover|garrison|territory|objective|terrain")
"""What could be asked of either party to an attack."""
_OPPOSITES = {"is": "not", "not": "is", "charged": "not charged", "not charged": "charged"}
_PASSIVE = {"to hit": "to be hit", "to wound": "to be wounded"}


class Context(NamedTuple):
    """What a text belongs to."""

    kind: str = "ability"
    """As a declared ability's."""
    range: int | None = None
    """Of a spell or a prayer."""
    role: str = ""
    """The command model that it tells of."""


class Phrase(NamedTuple):
    """An effect, with what only the unit's weapons and stats can settle."""

    body: str
    prefixes: tuple[str, ...] = ()
    weapons: str = ""
    """The words for the weapons that it covers, if not all."""
    gear: str = ""
    """What the unit must be armed with."""
    change: tuple[str, ...] = ()
    """A stat, its new value, and the value that the text takes it to have, if it says."""
    role: str = ""
    """It is "champion" if it is only that model's, and "bearer" if the unit needs some model."""
    action: str = ""
    """It is "harms" or "acts" if it is done once."""
    aim: str = ""
    """Whom the ability must be aimed at to give it."""

    @property
    def text(self) -> str:
        return ": ".join((*self.prefixes, self.body))


def flattened(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        if part.kind in _HOLDERS:
            yield from flattened(part.parts)


def _is_measured_from_it(who: Part) -> bool:
    return who.value == GROUP and bool(who.each("reach"))


def _with_anothers_weapon(phrase: Phrase) -> Phrase:
    """Another unit's weapons are not known yet, so a prefix asks for them by name."""
    if not phrase.weapons:
        return phrase
    require(
        not re.search(
            r" and |weapon|'s |\b(?:its|their|the|all|any|those|crew|companions?|steeds?"
            r"|riders?)\b",
            phrase.weapons,
        )
    )
    names = (re.sub("^an? ", "", name).upper() for name in re.split(",? or |, ", phrase.weapons))
    return phrase._replace(weapons="", prefixes=(*phrase.prefixes, f"using {' or '.join(names)}"))


class Clause:
    """`it` is SELF or TARGET: what that word means if the clause does not settle it."""

    def __init__(self, parts: Sequence[Part], context: Context, it: str, *, picked: bool) -> None:
        self.parts = list(flattened(parts))
        self.context = context
        self.user, self.target = Party(SELF), Party(TARGET)
        self.extra: list[str] = []
        """Prefixes that ask about neither party."""
        self.of_weapon: list[str] = []
        """Prefixes that ask about the weapon of an attack on the receiver."""
        self.role = self.gear = self.army = ""
        self.is_attacker = False
        """Whether it speaks of "the attacking unit"."""
        self._it, self._picked = it, picked
        self._bound: Party | None = None
        self._about: list[Party] = []
        self.to, self.by, self.at = (self._parties(role) for role in ("to", "by", "at"))
        if self.values("its") and not self.by:
            self.by.append(self._pronoun())
        for part in self.parts:
            # A choice of conditions is taken apart before this, unless it is inside an effect.
            require(part.kind not in ("or", "nor"))
            if part.kind == "also":
                require(len(self.to) == 1)
                self.to[0].states += part.parts
            elif part.kind in ("if", "unless"):
                require(part.kind == "if" or len(part.parts) == 1)
                self._conditions(part.parts, unless=part.kind == "unless")
            elif part.kind == "trigger":
                self._conditions([p for p in part.parts if p.kind in ("about", "foe")])
            elif part.kind == "weapon":
                self._conditions([part])
            elif part.kind == "round" and "turn" in part.value:
                self.user.states.append(Part("own", part.value))
            elif part.kind == "round":
                self.extra.append(part.value)
        self._settle_the_user()
        self._reach_everywhere()

    @property
    def names_itself(self) -> bool:
        """Whether "this unit" is among its words, and not only taken for granted."""
        parties = (who for p in self.parts if p.kind in ("to", "by", "at") for who in p.parts)
        return any(each.value == SELF or _is_measured_from_it(each) for each in parties)

    def values(self, kind: str) -> list[str]:
        return [part.value for part in self.parts if part.kind == kind]

    def _parties(self, role: str) -> list[Party]:
        named = (self._party(who) for p in self.parts if p.kind == role for who in p.parts)
        found = list(dict.fromkeys(named))
        if self.user in found:
            for party in found:
                party.states += [Part("other")] * (party.side == "friendly")
        return found

    def _pronoun(self) -> Party:
        return self.target if self._it == TARGET else self.user

    def _party(self, who: Part) -> Party:
        if who.value == "model" and not self._picked:
            require(self.context.role == "champion")
            self.role = "champion"
        elif who.value in (TARGET, "model"):
            return self.target
        elif who.value == "it":
            return self._pronoun()
        elif who.value == GROUP:
            return self._group(Party(GROUP, list(who.parts)))
        self.is_attacker |= who.value == "attacker"
        return self.user

    def _group(self, party: Party) -> Party:
        """ "A unit that includes any Drummers" is the unit itself, as is each one of an army."""
        is_equipped = party.has("includes") or party.has("armed")
        is_bare = self.context.role in ("standard", "musician") and all(
            each.kind in ("side", "several") for each in party.states
        )
        if party.side == "any" and (is_equipped or is_bare):
            self.user.states += party.states
            return self.user
        is_everyone = party.side != "enemy" and not party.is_reached and party.has("is")
        if self.context.kind == "battle trait" and is_everyone and not self.user.has("is"):
            self.user.states += party.states
            return self.user
        return party

    def _conditions(self, conditions: Iterable[Part], *, unless: bool = False) -> None:
        for condition in conditions:
            if condition.kind == "about":
                who, *states = condition.parts
                if unless:
                    states = [self._opposite(states)]
                self._subject(who, states).states.extend(states)
            elif condition.kind == "picked" and not unless:
                self.target.states.append(Part("is", condition.value))
            elif condition.kind == "weapon":
                self.of_weapon.append(negated(condition.value) if unless else condition.value)
            elif condition.kind == "gear" and not unless:
                self.gear = condition.value
            else:
                require(condition.kind in ("foe", "cast", "user", "versus"))
                prefix = negated(condition.value) if unless else condition.value
                if condition.kind == "user":
                    self.user.states.append(Part("own", prefix))
                else:
                    self.extra.append(prefix)

    def _opposite(self, states: list[Part]) -> Part:
        require(len(states) == 1)
        if states[0].kind in ("own", "near"):
            return Part("own", negated(states[0].value))
        require(states[0].kind in _OPPOSITES)
        return states[0]._replace(kind=_OPPOSITES[states[0].kind])

    def _subject(self, who: Part, states: Sequence[Part]) -> Party:
        named = list(dict.fromkeys([*self.to, *self.by, *self.at]))
        if who.value == "it":
            # With two parties it would be a guess, unless only one of them can be meant.
            able = [party for party in named if party.kind != GROUP or party.side == "friendly"]
            able = named if len(named) == 1 or not able else able
            require(len(able) <= 1)
            is_lone = any(not (each in able or each.has("several")) for each in named)
            require(not (is_lone and any(_OF_A_PLACE.search(each.value) for each in states)))
            return able[0] if able else self._pronoun()
        if who.value == "attacker":
            if not self.by and any(party.is_reached for party in self.at):
                self.by.append(Party(GROUP))
            return self.by[0] if self.by else self.user
        if who.value == TARGET and self._is_of_an_attack() and self.target not in self.by:
            if not self.at:
                self.at.append(Party(GROUP, [Part("side", "enemy")]))
            return self.at[0]
        if who.value == GROUP:
            party = Party(GROUP, list(who.parts))
            if self.target in named and not self._picked and not self._bound:
                self._bound = party
            else:
                self._about.append(party)
            return party
        return self._party(who)

    def _is_of_an_attack(self) -> bool:
        return any(map(self.values, _OF_AN_ATTACK))

    def _settle_the_user(self) -> None:
        for party in self._about:
            # "If any enemy units are within 3" of this unit" asks what is near the user.
            wanted = "".join(party.take("is"))
            wholly, inches = party.reach(self.context.range)
            require(not wholly and party.side != "any" and not party.own())
            require(inches < FAR or party.has("anywhere"))
            inches = min(inches, FAR - 1)
            side = f"{'another ' * party.has('other')}{party.side}"
            self.user.states.append(Part("near", f"within {inches} of {side} {wanted}".strip()))
        if self._bound:
            for parties in (self.to, self.by, self.at):
                parties[:] = [self._bound if each is self.target else each for each in parties]
        if self.user.take("includes"):
            require(self.context.role in ("standard", "musician"))
            self.role = "bearer"
        self.gear = "".join(self.user.take("armed")) or self.gear
        self.army = "".join(self.user.take("army"))

    def _reach_everywhere(self) -> None:
        """Friends or enemies that are given no range are all those on the battlefield."""
        named = [*self.to, *self.by, *self.at]
        if (
            self._picked
            or self.context.role
            or self.values("orders")
            or any(party.is_reached for party in named)
        ):
            return
        receivers = self.to or self.by or [each for each in self.at if each.side == "friendly"]
        for party in receivers if self.context.kind != "battle trait" else ():
            if party.side != "any" and party.has("several") and not party.has("models"):
                party.states.append(Part("anywhere"))

    def lasting(self, effect: Part) -> Iterator[tuple[str, Phrase]]:
        """Each phrase of an effect, after whom the ability must be aimed at to give it."""
        if steps := self.values("per"):
            require(len(steps) == 1 and re.match(r"[+-]\d ", effect.value))
            yield from self._counted(effect, steps[0])
            return
        if effect.kind != "scales":
            yield from self._lasting(effect)
            return
        stat, what, most = effect.value.split()
        require(self.values("weapons"))
        for count in range(1, int(most) + 1):
            span = f"{count}{'+' * (count == int(most))}"
            fact = f"in battle round {span}" if what == "round" else f"against {span} models"
            for aim, phrase in self._lasting(Part("becomes", f"{stat} {count} {ANY_VALUE}")):
                yield aim, phrase._replace(prefixes=(*phrase.prefixes, fact))

    def _counted(self, effect: Part, per: str) -> Iterator[tuple[str, Phrase]]:
        """A bonus "for each" of something is given once more at each step of the count."""
        step, last, prefix = per.split(" ", 2)
        for most in self.values("most"):
            last = str(int(step) * (int(most) // abs(int(effect.value[:2]))))
        for count in range(int(step), int(last) + 1, int(step)):
            fact = prefix.replace("#", str(count)).replace("of 1+ ", "of ")
            for aim, phrase in self._lasting(effect):
                require(aim == SELF and [*self.to, *self.by] in ([], [self.user]))
                require(not fact.startswith("against") or effect.kind in _OF_AN_ATTACK)
                yield aim, phrase._replace(prefixes=(fact, *phrase.prefixes))

    def _lasting(self, effect: Part) -> Iterator[tuple[str, Phrase]]:
        if effect.kind in ("lasts", "today", "save", "orders"):
            receivers = self.to or (self.by if effect.kind == "lasts" else [self.user])
            require(receivers and (effect.kind == "orders" or not self.at))
            require(effect.kind != "orders" or not self.is_attacker)
            for party in self.at:
                # That is as far as any hero's commands reach.
                require(party.take("reach") in ([], ["wholly 12"]) and not party.has("anywhere"))
            for receiver in receivers:
                yield self._given(effect, effect.value, receiver, self.at)
            return
        by, at = self.by or self.to, self.at
        is_defence = effect.kind == "defence"
        if is_defence:
            by, at = self.by, self.at or self.to
        elif not by and not any(party.is_reached for party in at):
            # "Attacks made with a Club" are the unit's own.
            is_armed = any(map(self.values, ("weapons", "one_weapon", "kind")))
            require(is_armed and self.context.kind != "battle trait")
            by = [self.user]
        elif not by and (self.values("weapons") or self.values("one_weapon")):
            by = [self.user]
        # "Its own hit roll of 1" cannot be said of those who attack it.
        require("suffers" not in effect.value or by == [self.user])
        is_on_the_user = by == [self.target] and at == [self.user] and effect.kind == "either"
        if not (is_defence or is_on_the_user) and by and all(party.is_reached for party in by):
            for receiver in by:
                yield self._given(effect, effect.value, receiver, at)
            return
        require(at and all(party.is_reached for party in at) and not self.values("weapons"))
        for receiver in at:
            if effect.kind in ("either", "defence"):
                sign, _, roll = effect.value.partition(" ")
                body = f"{sign} {_PASSIVE[roll]}" if roll in _PASSIVE else effect.value
                yield self._given(effect, body, receiver, by, is_attacked=True)
            else:
                require(receiver is self.target and not receiver.states and len(by) <= 1)
                require(not self.of_weapon)
                require(not self.user.own() and (not by or by[0].side == "friendly"))
                yield "attackers", self._phrase(effect, effect.value, by[0].own() if by else [])

    def _given(
        self,
        effect: Part,
        body: str,
        receiver: Party,
        others: Sequence[Party],
        *,
        is_attacked: bool = False,
    ) -> tuple[str, Phrase]:
        """`others` are the other party to an attack."""
        require(len(others) <= 1)
        aim, inches = TARGET if receiver is self.target else SELF, self.context.range
        against: list[str] = []
        if others and others[0] is self.target:
            require(receiver is self.user and self._picked)
            aim, against = "chosen enemy", self.target.against(inches)
        elif others:
            # A range is measured from the user, and a prefix from whoever has the effect.
            is_measured = any(map(others[0].has, ("reach", "beyond", "numbers")))
            require(others[0].kind == GROUP and (receiver is self.user or not is_measured))
            is_friendly = others[0].side == "friendly" or effect.kind == "orders"
            others[0].is_foe = not (is_friendly or receiver.is_enemy)
            against = others[0].against(inches)
        # Only "this unit" is compared with its target.
        require(receiver is self.user or not {"outnumbering", "outnumbered"} & {*self.extra})
        if receiver is self.user:
            prefixes = self.user.own()
            # A mount gains nothing from its rider's trait or artefact.
            is_attack = effect.kind in _OF_AN_ATTACK and not is_attacked
            is_riders = self.context.kind in ("trait", "artefact") and not any(
                map(self.values, ("one_weapon", "mount"))
            )
            prefixes += ["rider"] * (is_attack and is_riders)
        elif receiver is self.target:
            require(self._picked and not self.user.own())
            prefixes = self.target.own()
        else:
            require(receiver.is_reached)
            # A rule for the models in range can change only their attacks.
            require(
                not receiver.has("models") or (effect.kind in _OF_AN_ATTACK and not is_attacked)
            )
            prefixes = [*self.user.own(), *receiver.aura(inches)]
        require(aim != SELF or not self.target.states)
        require(receiver is self.user or self.role != "champion")
        require(is_attacked or not self.of_weapon)
        if body.startswith("re-roll 1 "):
            # It goes to the first roll that fails, whatever the weapon and the enemy.
            require(not (against or self.extra or self.of_weapon or self.role))
            require(not any(map(self.values, ("weapons", "one_weapon", "mount"))))
        require(
            "for each enemy model" not in body or (receiver is self.user and self.values("weapons"))
        )
        phrase = self._phrase(effect, body, [*prefixes, *against, *self.of_weapon])
        return aim, phrase if receiver is self.user else _with_anothers_weapon(phrase)

    def _phrase(self, effect: Part, body: str, prefixes: list[str]) -> Phrase:
        kinds, weapons = set(filter(None, self.values("kind"))), self.values("weapons")
        require(len(kinds) <= 1 and len(weapons) <= 1)
        triggers = self.values("trigger")
        is_aimed = "aimed" in triggers
        triggers = [] if is_aimed else triggers
        require(not is_aimed or effect.kind in ("triggered", "becomes"))
        require(
            is_aimed or bool(triggers) == (effect.kind == "triggered") or effect.kind == "becomes"
        )
        prefixes = [
            *prefixes,
            *self.extra,
            *kinds,
            *["rider"] * len(self.values("rider")),
            *triggers,
        ]
        prefixes[:0] = ["mount"] * len(self.values("mount"))
        change: tuple[str, ...] = ()
        if effect.kind == "becomes":
            stat, new, old = body.replace("to ", "").split(" ")
            body, change = "", (stat.title(), new, old)
        elif effect.kind == "save":
            body, change = "", ("Save", *body.split())
        unique = tuple(dict.fromkeys(prefixes))
        return Phrase(body, unique, "".join(weapons), self.gear, change, self.role)
