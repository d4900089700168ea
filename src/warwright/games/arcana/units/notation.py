"""Attacks as the army lists print them: 8/3 Str(3), or 12" 1/3 Str(2), magical, 4d3 hits."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

from warwright.core.errors import InputError, quoted, refuse
from warwright.core.names import did_you_mean, plain
from warwright.core.rules.book import Book, Rule
from warwright.dice.notation import ONE, Dice
from warwright.games.arcana.units.withdrawn import refuse_withdrawn

RIDER, MOUNT = "Rider", "Mount"
WEAPON_KINDS = ("weapon", "missile weapon")
WEAK = -1
USUAL_SKILL = 3

_LIMITS = {"dice": (1, 100), "skill": (0, 6), "strength": (WEAK, 12), "shots": (1, 100)}
_MOST_PER_DIE = 30
_FARTHEST = 200
_LONGEST_NAME = 4
_KEEP_ONE = 'Keep one, or put "or" between.'

_COUNT = r"\d*d\d+(?:\+\d+)?|\d+"
_PIECES = {
    "dice": re.compile(r"(\d+|wounds|wnds) ?/ ?(\d+)"),
    "range": re.compile(r"""(?:range )?(\d+(?:\.\d+)?) ?(?:"|''|inch(?:es)?\b|in\b)"""),
    "strength": re.compile(r"(?:str(?:ength)?|s) ?(?:\( ?([+-]?\d+|weak) ?\)|([+-]?\d+))|(weak)\b"),
    "hits": re.compile(rf"({_COUNT}) hits?\b"),
    "wounds": re.compile(rf"({_COUNT}) (?:wounds?|wnds?)\b"),
    "shots": re.compile(r"shots? ?\( ?(\d+) ?\)|shots? (\d+)\b|(\d+) shots?\b"),
}
_GAP = re.compile(r"[ ,-]*")
_WORD = re.compile(r"[a-z]+")


@dataclass(frozen=True, slots=True)
class Attack:
    dice: int | None = 1
    """None where a model rolls a die for each wound that it has left."""
    skill: int = USUAL_SKILL
    strength: int = 0
    traits: tuple[str, ...] = ()
    """The ids of rules, such as Lance."""
    hits: Dice = ONE
    wounds: Dice = ONE
    reach: Fraction | None = None
    """The normal range of a missile attack."""
    shots: int | None = None
    label: str = ""
    part: str = RIDER
    guessed: bool = False
    """Its dice and skill were not written."""
    weapon: str | None = None
    bare: Attack | None = None
    """The same attack without its weapon, from which it can be given another."""

    @property
    def eldritch(self) -> bool:
        return "eldritch" in self.traits

    def with_traits(self, *traits: str) -> Attack:
        """With more traits, which stay if its weapon is changed."""
        bare = self.bare and self.bare.with_traits(*traits)
        return replace(self, traits=tuple(dict.fromkeys((*self.traits, *traits))), bare=bare)

    def written(self, book: Book) -> str:
        """In the notation, with its weapon's numbers counted in."""
        name = self.label or (book.rules[self.weapon].name if self.weapon else "")
        power = "weak" if self.strength == WEAK else f"Str({self.strength})"
        head = [
            f"{name}:" if name else "",
            "" if self.reach is None else f'{float(self.reach):g}"',
            f"{self.dice or 'Wounds'}/{self.skill}",
            "eldritch" if self.eldritch else power,
        ]
        tail = [book.rules[trait].name.lower() for trait in self.traits if trait != "eldritch"]
        tail += [f"{n} {what}".lower() for n, what in self.multiples if n != ONE]
        tail += [f"shots({self.shots})"] if self.shots else []
        return ", ".join([" ".join(filter(None, head)), *tail])

    @property
    def multiples(self) -> tuple[tuple[Dice, str], ...]:
        return (self.hits, "hits"), (self.wounds, "wounds")


AttackChoice: TypeAlias = tuple[Attack, ...]
"""Attacks of which a model makes one each turn. Most have only one."""


def read_choice(text: str, book: Book, place: str, *, missile: bool) -> AttackChoice:
    """One entry of a `melee` or `missile` list, or raise InputError."""
    pieces = re.split(r"(?i),? or ", plain(text))
    return tuple(_Reader(piece, book, place, missile).attack() for piece in pieces)


def armed(attack: Attack, weapon: Rule) -> Attack:
    """An attack made with a weapon of the tables, in place of any that it had."""
    numbers = weapon.numbers
    bare = replace(attack.bare or attack, part=attack.part)
    return replace(
        bare,
        dice=bare.dice and bare.dice + numbers.get("attacks", 0),
        strength=max(WEAK, bare.strength + numbers["strength"]),
        traits=tuple(dict.fromkeys((*bare.traits, *numbers.get("traits", ())))),
        wounds=Dice.parse(numbers.get("wounds", "1")) if bare.wounds == ONE else bare.wounds,
        reach=Fraction(numbers["range"]) if "range" in numbers else None,
        weapon=weapon.id,
        bare=bare,
    )


class _Reader:
    def __init__(self, text: str, book: Book, place: str, missile: bool) -> None:
        self.text = text
        self.book = book
        self.place = place
        self.missile = missile
        self.found: dict[str, list[str]] = {}
        self.rules: list[Rule] = []

    def _refuse(self, cause: str, fix: str = "") -> InputError:
        example = '21" 1/3 Str(0)' if self.missile else "2/3 Str(1), first strike"
        fix = fix or f"Write dice/skill and a strength, as in {example}, or name a weapon."
        return refuse(self.place, f"the attack {quoted(self.text)} {cause}", fix)

    def attack(self) -> Attack:
        label, _, body = self.text.rpartition(":")
        self._scan(body.lower())
        weapon = self._weapon()
        attack = Attack(
            traits=tuple(dict.fromkeys(rule.id for rule in self.rules if rule.kind == "trait")),
            hits=self._multiple("hits"),
            wounds=self._multiple("wounds"),
            shots=self._whole("shots", self.found["shots"][0]) if "shots" in self.found else None,
            # "Melee:" is a heading, and as a name it would hide the prefix of phrases.
            label="" if self.book.vocabulary.condition(label) else label.strip(),
            guessed="dice" not in self.found,
        )
        if "dice" in self.found:
            dice, skill = self.found["dice"]
            count = self._whole("dice", dice) if dice.isdigit() else None
            attack = replace(attack, dice=count, skill=self._whole("skill", skill))
        self._check(attack, weapon)
        if "strength" in self.found:
            # A strength that is written beside a weapon already counts that weapon.
            strength = self._whole("strength", self.found["strength"][0].replace("weak", "-1"))
            from_weapon = weapon.numbers["strength"] if weapon else 0
            attack = replace(attack, strength=strength - from_weapon)
        attack = armed(attack, weapon) if weapon else attack
        return replace(attack, reach=self._reach()) if "range" in self.found else attack

    def _scan(self, body: str) -> None:
        while body := _GAP.sub("", body, count=1):
            for name, pattern in _PIECES.items():
                if match := pattern.match(body):
                    if name in self.found:
                        raise self._refuse(f"gives its {name} twice", _KEEP_ONE)
                    self.found[name] = [group for group in match.groups() if group]
                    body = body[match.end() :]
                    break
            else:
                body = self._take_name(body)

    def _take_name(self, body: str) -> str:
        piece = body.partition(",")[0]
        kinds = ("trait", *WEAPON_KINDS)
        ends = [word.end() for word in _WORD.finditer(piece)]
        for end in reversed(ends[:_LONGEST_NAME]):
            rule = self.book.named(piece[:end])
            if rule and rule.kind in kinds:
                self.rules.append(rule)
                return body[end:]
        refuse_withdrawn(piece, self.place)
        known = [rule.name for rule in self.book.rules.values() if rule.kind in kinds]
        raise self._refuse(f"cannot be read at {quoted(piece)}", did_you_mean(piece, known))

    def _weapon(self) -> Rule | None:
        weapons = [rule for rule in self.rules if rule.kind in WEAPON_KINDS]
        if len(weapons) > 1:
            raise self._refuse("names two weapons", _KEEP_ONE)
        if weapons and (weapons[0].kind == "missile weapon") != self.missile:
            home = "melee" if self.missile else "missile"
            raise self._refuse(f"names a {home} weapon", f"List it under {home}.")
        return weapons[0] if weapons else None

    def _check(self, attack: Attack, weapon: Rule | None) -> None:
        found = self.found
        if not weapon and "dice" not in found:
            raise self._refuse("has no dice/skill")
        if attack.eldritch and "strength" in found:
            raise self._refuse("is eldritch, and so has no strength", "Keep one of them.")
        if self.missile and not weapon and "range" not in found:
            raise self._refuse("has no range")
        if not self.missile and ("range" in found or "shots" in found):
            raise self._refuse("has a range or shots", "List it under missile.")

    def _whole(self, name: str, written: str) -> int:
        low, high = _LIMITS[name]
        if len(written) > 4 or not low <= int(written) <= high:
            raise self._refuse(f"cannot have {name} {written}", f"Keep it from {low} to {high}.")
        return int(written)

    def _reach(self) -> Fraction:
        written = self.found["range"][0]
        if len(written) > 8 or Fraction(written) > _FARTHEST:
            raise self._refuse(f"cannot have range {written}", f"Keep it to {_FARTHEST} inches.")
        return Fraction(written)

    def _multiple(self, name: str) -> Dice:
        written = self.found.get(name, ["1"])[0]
        try:
            dice = Dice.parse(written)
        except ValueError as error:
            raise self._refuse(f"has {quoted(written)}, which {error}") from None
        if not 1 <= max(dice.chances) <= _MOST_PER_DIE:
            fix = f"Keep them from 1 to {_MOST_PER_DIE}."
            raise self._refuse(f"cannot have {written} {name}", fix)
        return dice
