"""Whom an ability is aimed at, the dice that it rolls, and what it then does at once."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from warwright.core.prose.parts import Part
from warwright.games.aos3.importing.prose.clauses import Clause, Phrase
from warwright.games.aos3.importing.prose.parties import (
    GROUP,
    SELF,
    TARGET,
    Party,
    negated,
    require,
)
from warwright.games.aos3.importing.prose.uses import Use

_ROUNDS = 5
_IN_RANGE = "for each enemy model in range"


@dataclass
class RolledUse(Use):
    die: str = ""
    """The prefix of the result that is being told of."""
    bonuses: list[tuple[str, int]] = field(default_factory=list)
    """Each condition, and what it adds to the roll."""
    it: str = SELF
    follows_a_pick: bool = False
    """Whether "if you do so" has been said since the target was picked."""
    tells_the_roll: bool = False
    """Whether the sentence in hand says itself what the dice must show."""

    def _aim_at(self, party: Party, count: str, *, every: bool) -> None:
        require(self.target is None)
        self.target, self.every, self.it = party, every, TARGET
        if count != "1":
            self.keys["targets"] = int(count) if count.isdigit() else count

    def _roll(self, step: Part) -> None:
        # What its user pays before the roll does not wait for it.
        require(not self.dice and all(each.aim == SELF for each in self.phrases))
        require(self.target or step.kind != "roll" or not self.phrases)
        pool, *rest = step.parts
        self.dice = pool.value
        if step.kind == "roll" and rest:
            self.keys["most_dice"] = int(rest[0].value)
        if pool.kind == "times":
            self.dice, self.keys["times"] = "several", pool.value
        elif pool.kind == "models":
            who, *states = pool.parts
            if who.value == SELF and states == [Part("across")]:
                require(pool.value == "1" and self.target)
                self.dice, self.keys["times"] = "several", "models that passed across"
                if self.target and Part("own", "passed across") not in self.target.states:
                    self.target.states.append(Part("own", "passed across"))
            elif who.value == SELF and states:
                # Only its models that are near the target roll.
                require(pool.value == "1" and self.target and states[0].kind == "close")
                if self.target and not self.target.has("reach"):
                    self.target.states.append(Part("reach", states[0].value))
                require(self.target and Part("reach", states[0].value) in self.target.states)
                self.dice, self.keys["times"] = "several", "models in range"
            elif who.value == SELF:
                self.dice = "for each of its models"
                self.keys |= {"times": pool.value} if pool.value != "1" else {}
            else:
                require(who.value in (TARGET, "it") and pool.value == "1" and self.target)
                self.dice = "for each enemy model"
                if states and self.target:
                    self.target.states += [] if self.target.has("reach") else [states[0]]
                    require(states[0] in self.target.states and states[0].kind == "reach")
                    self.keys["models_in_range"] = True
        if step.kind == "roll" and "each model" in self.marks:
            require(self.dice == "a die" and self.target and self.target.has("close"))
            if self.target:
                reach = [Part("reach", inches) for inches in self.target.take("close")]
                self.target.states += reach
            self.keys["times"] = "models in range"
        elif step.kind == "roll for each" and "each model" in self.marks:
            require(self.dice == "a die" and rest[-1].kind == "close")
            self.keys["times"] = "models in range"
            self._every(Party(GROUP, [*rest[:-1], rest[-1]._replace(kind="reach")]))
        elif step.kind == "roll for each":
            self._every(Party(GROUP, rest))

    def _every(self, party: Party) -> None:
        """All the units of a group, which may be those round a point that was picked."""
        if bursts := party.take("burst"):
            require("point" in self.marks and party.side == "enemy" and not party.own())
            self.keys["burst"] = int(bursts[0])
        else:
            require(party.is_reached and (not party.has("models") or party.has("anywhere")))
            require(not party.has("models") or Part("own", "wounded by it") in party.states)
            self._aim_at(party, "1", every=True)

    def _more_targets(self, step: Part) -> None:
        """They must be of the kind that was picked before."""
        require(
            self.target and all(p in self.target.states or p.kind == "several" for p in step.parts)
        )
        count, condition = step.value.split(" ", 1)
        self.keys["more_targets"] = {condition: int(count) if count.isdigit() else count}

    def _instant(self, effect: Part, clause: Clause) -> None:
        require(not any(map(clause.values, ("until", "trigger"))) and not clause.role + clause.gear)
        is_rolled = self.die or clause.values("test") or clause.values("count")
        require(bool(is_rolled) == bool(self.dice) and len(clause.to) <= 1)
        receiver = clause.to[0] if clause.to else clause.user
        if "a model is slain" in self.marks and receiver is clause.user and not self.target:
            # This is "the attacking unit".
            require(clause.is_attacker)
            receiver = Party(GROUP, [Part("side", "enemy"), Part("reach", "3")])
            self._aim_at(receiver, "1", every=False)
            receiver = clause.target
        elif receiver.kind == GROUP:
            # The die was rolled before any unit was named, so it is one die for them all.
            self.keys |= (
                {"rolls_once": True}
                if self.dice == "a die" and self.die and not self.bonuses
                else {}
            )
            self._every(receiver)
            receiver = clause.target
        aim, die = receiver.kind, [self.die] if self.die else []
        require(not (clause.values("per") or clause.of_weapon))
        require(aim != SELF or not self.target or clause.names_itself or not clause.to)
        if effect.kind == "acts":
            if "for each slain" in self.marks:
                require(re.fullmatch(r"heals \S+ wounds", effect.value) and not self.dice)
                effect = effect._replace(value=f"{effect.value} for each model it slew")
            self._one_roll(clause)
            self._set_up(effect.parts)
            own = clause.user.own()
            if own and not self.phrases:
                self.requires += own
            else:
                require(not own)
            self._add(
                aim,
                Phrase(effect.value, (*clause.target.own(), *clause.extra, *die), action="acts"),
            )
            return
        is_its_own = aim == SELF and clause.names_itself and effect.kind == "harms"
        if is_its_own:
            require(not (self.bypass or clause.target.states or "times" in self.keys))
            require(self.dice in ("", "a die") and " less " not in effect.value)
        require(aim == TARGET or is_its_own)
        prefixes = (*clause.user.own(), *clause.target.against(self.context.range), *clause.extra)
        if effect.kind == "slain":
            self._slay(clause, (*prefixes, *die))
            return
        if clause.values("test"):
            self._one_roll(clause)
        require("dice" in self.keys or self.dice not in ("2 dice", "3 dice"))
        body, weapons = "{}", ""
        if self.bypass:
            require(self.dice in ("", "a die", _IN_RANGE) and not self.target)
            body += f" {_IN_RANGE}" * (self.dice == _IN_RANGE)
            body, weapons, aim = f"{body} for each attack", self.bypass, SELF
        elif self.dice == "for each of its models":
            body += f" {self.dice}"
        else:
            body = f"inflicts {body} {self.dice if self.dice.startswith('for') else ''}".strip()
        require(self.bypass or is_its_own or (self.target and not self.target.has("models")))
        written, less, stat = effect.value.partition(" less ")
        for amount, roll in self._results(written, clause):
            wounds = f"{amount} mortal wound{'s' * (amount != '1')}{less}{stat}"
            self._add(aim, Phrase(body.format(wounds), (*prefixes, *roll), weapons, action="harms"))

    def _results(self, amount: str, clause: Clause) -> list[tuple[str, tuple[str, ...]]]:
        """The harm of each way in which the roll can succeed, with the prefixes for that way."""
        counts = clause.values("count")
        if amount == "the round":
            require(not counts)
            spans = (
                (n, f"in battle round {n}{'+' * (n == _ROUNDS)}") for n in range(1, _ROUNDS + 1)
            )
            return [(str(n), (span, *roll)) for n, span in spans for roll in self._rolls()]
        if amount != "the roll" and not counts:
            return [(amount, roll) for roll in self._rolls()]
        require(
            self.dice == "a die" and not self.bonuses and (amount == "the roll") != bool(counts)
        )
        if counts:
            return [(amount, roll) for roll in _against_a_count(*counts[0].split())]
        require(self.die.endswith("+"))
        faces = range(int(self.die[-2]), 7)
        return [(str(face), (f"on a roll of {face}",)) for face in faces]

    def _rolls(self) -> list[tuple[str, ...]]:
        """The prefixes of the result that is being told of, without and with each bonus."""
        if not self.bonuses:
            return [(self.die,) if self.die else ()]
        require(self.die.endswith("+"))
        found: list[tuple[str, ...]] = []
        for case in product(*([(negated(c), 0), (c, n)] for c, n in self.bonuses)):
            needs = int(self.die[-2]) - sum(bonus for _, bonus in case)
            require(needs >= 2)
            if needs <= 6:
                found.append((*(condition for condition, _ in case), die_prefix(f"{needs}+")))
        return found

    def _one_roll(self, clause: Clause) -> None:
        """Any roll decides whether the whole ability works on a target."""
        tests = clause.values("test")
        require(not clause.values("count"))
        require(bool(self.die or tests) == bool(self.dice))
        if self.bonuses:
            require(not tests and len(dict(self.bonuses)) == len(self.bonuses))
            self.keys["roll_bonuses"] = dict(self.bonuses)
        require(self.dice in ("", "a die") or (tests and self.dice in ("2 dice", "3 dice")))
        if tests:
            how, stat = tests[0].split(" ", 1)
            key, value = (
                "beats" if how == "beating" else "reaches",
                int(stat) if stat.isdigit() else stat,
            )
            require(self.target or stat.isdigit())
            require(not self.phrases or self.keys.get(key) == value)
            self.keys |= {"dice": "D6" if self.dice == "a die" else f"{self.dice[0]}D6", key: value}

    def _slay(self, clause: Clause, prefixes: tuple[str, ...]) -> None:
        tests = clause.values("test")
        require(self.target and (self.target.has("models") or tests) and not self.bonuses)
        require(not clause.values("count"))
        is_several = "targets" in self.keys or (self.every and "wounding" not in self.keys)
        require(self.dice in ("", "a die", "2 dice") and not is_several)
        body = f"slays on {self.dice} {tests[0]}" if tests else "slays a model"
        self._add(TARGET, Phrase(body, prefixes, action="harms"))

    def _set_up(self, parts: Sequence[Part]) -> None:
        places = {p.kind: p.value for p in parts if p.kind in ("from_enemies", "within", "of")}
        if places:
            require("from_enemies" in places)
            self.keys["set_up"] = {k: int(v) if v.isdigit() else v for k, v in places.items()}

    def _add(self, aim: str, phrase: Phrase) -> None:
        if aim == SELF and self.target and self.dice:
            is_several = (self.every or "targets" in self.keys) and "rolls_once" not in self.keys
            # Its user gains once, and only by a result that is told in the same breath.
            require(self.tells_the_roll and not is_several)
        elif aim == SELF and phrase.action != "harms" and not self.follows_a_pick:
            self.gains_anyway = True
        if aim == SELF and (self.dice or self.follows_a_pick or (self.target and not self.every)):
            self.may_need_a_target = True
        self.aims.add(aim)
        self.phrases.append(phrase._replace(aim=aim))


def _against_a_count(side: str, what: str, equal: str) -> Iterator[tuple[str, str]]:
    """The prefixes for a die that must be less or greater than the models or the round."""
    for count in range(1, 8):
        span = f"{count}{'+' * (count == 7)}"
        low, high = (1, count - 1 + int(equal)) if side == "less" else (count + 1 - int(equal), 6)
        if low <= min(high, 6):
            fact = f"in battle round {span}" if what == "round" else f"against {span} models"
            yield fact, f"on a roll of {low}-{min(high, 6)}"


def die_prefix(written: str) -> str:
    return f"on a roll of {'6+' if written == '6' else written}"
