"""One Arcana model, and giving it abilities, weapons, traits and phrases."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from warwright.core.errors import quoted, refuse
from warwright.core.names import fold, plain
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.effects import Kit
from warwright.core.rules.kits import find_rule, read_kit
from warwright.games.arcana.units.notation import MOUNT, WEAPON_KINDS, Attack, AttackChoice, armed
from warwright.games.arcana.units.withdrawn import refuse_withdrawn

FEARLESS, EVASION, FEARSOME, REGENERATION = "fearless-model", "evasion-level", "a31", "a34"
TERRAIN = ("swim", "forester", "rock-climber", "ignore-terrain")

_HIGHEST_LEVEL = 10


@dataclass(frozen=True, slots=True)
class Model:
    move: Fraction
    fly: Fraction
    swim: Fraction
    wounds: int
    armour: int
    fixed: int | None
    magic: int
    morale: int
    base: int
    melee: tuple[AttackChoice, ...]
    missile: tuple[AttackChoice, ...]
    abilities: Mapping[str, int] = field(default_factory=dict)
    """What the formula knows, by rule id: its level, or 1 for an ability that has none."""
    extras: Kit = field(default_factory=Kit)
    """What the formula does not know: phrases, spells, and anything with a condition."""
    rearmed: tuple[Attack, ...] = ()
    """The attacks, as typed, that a weapon among its equipment or options has changed."""

    @property
    def attacks(self) -> list[Attack]:
        return [attack for choice in (*self.melee, *self.missile) for attack in choice]

    @property
    def missile_armour(self) -> int:
        return self.level("shield") + self.level("missile-armour")

    def level(self, ability: str) -> int:
        return self.abilities.get(ability, 0)

    def with_attacks(self, change: Callable[[Attack], Attack]) -> Model:
        def changed(choices: tuple[AttackChoice, ...]) -> tuple[AttackChoice, ...]:
            return tuple(tuple(map(change, choice)) for choice in choices)

        return replace(self, melee=changed(self.melee), missile=changed(self.missile))


def ability_names(abilities: Mapping[str, int], book: Book) -> list[str]:
    rules = ((book.rules[rule], level) for rule, level in abilities.items())
    return [f"{rule.name} ({level})" if rule.x else rule.name for rule, level in rules]


def equip(model: Model, texts: Iterable[str], book: Book, place: str) -> tuple[Model, list[str]]:
    """The model with the abilities and weapons among `texts`, and the texts that are neither."""
    abilities = dict(model.abilities)
    weapons: dict[str, dict[str, Rule]] = {kind: {} for kind in WEAPON_KINDS}
    left = []
    for text in texts:
        rule, number = (":" not in text and find_rule(text, book)) or (None, "")
        if rule and rule.kind in WEAPON_KINDS:
            weapons[rule.kind][rule.id] = rule
        elif rule and rule.kind == "ability":
            abilities[rule.id] = _level(text, number or "1", abilities.get(rule.id, 0), place)
        else:
            refuse_withdrawn(text, place)
            left.append(text)
    melee, missile = (list(weapons[kind].values()) for kind in WEAPON_KINDS)
    # A bow replaces another weapon of the table, but not a dragon's breath.
    has_weapon = bool(model.missile and model.missile[0][0].weapon)
    equipped = replace(
        model,
        abilities={rule: level for rule, level in abilities.items() if level},
        melee=_rearmed(model.melee, melee, replacing=bool(model.melee)),
        missile=_rearmed(model.missile, missile, replacing=has_weapon),
    )
    changed = (a for a in model.attacks if a.weapon is None and a not in equipped.attacks)
    return replace(equipped, rearmed=(*model.rearmed, *changed)), left


def _level(text: str, number: str, before: int, place: str) -> int:
    """A plain number replaces the level that the model had, and a signed one changes it."""
    if re.fullmatch(r"[+-]?\d{1,3}", number):
        level = int(number) + (before if number[0] in "+-" else 0)
        if 0 <= level <= _HIGHEST_LEVEL:
            return level
    fix = f"Its level is a whole number from 0 to {_HIGHEST_LEVEL}."
    raise refuse(place, f"{quoted(text)} is out of range", fix)


def _rearmed(
    choices: tuple[AttackChoice, ...], weapons: Sequence[Rule], *, replacing: bool
) -> tuple[AttackChoice, ...]:
    """With `weapons` for the first attack, as a choice if there are several."""
    if not weapons:
        return choices
    if not replacing:
        return (*choices, tuple(armed(Attack(guessed=True), weapon) for weapon in weapons))
    first, *others = choices[0]
    kept = (attack for attack in others if attack.weapon is None)
    return ((*(armed(first, weapon) for weapon in weapons), *kept), *choices[1:])


def add_traits(
    model: Model, texts: Iterable[str], book: Book, place: str, also: Iterable[str] = ()
) -> Model:
    """The model with the traits among `texts` on its attacks, and the rest as its extras."""
    if model.level("cavalry") and all(attack.part != MOUNT for attack in model.attacks):
        steeds = tuple(tuple(replace(a, part=MOUNT) for a in choice) for choice in model.melee[1:])
        model = replace(model, melee=model.melee[:1] + steeds)
    left = []
    for text in texts:
        part, _, name = plain(text).rpartition(":")
        rule = book.named(name)
        if rule and rule.kind in WEAPON_KINDS:
            fix = "Name it alone, or write it into an attack."
            raise refuse(place, f"the weapon in {quoted(text)} cannot take a prefix", fix)
        changed = _with_trait(model, rule, part) if rule and rule.kind == "trait" else None
        if changed is None:
            left.append(text)
        model = changed or model
    return replace(model, extras=model.extras + read_kit(left, book, place, parts_of(model), also))


def parts_of(model: Model) -> list[str]:
    """The prefixes that single out any of a model's attacks."""
    return ["Rider", *(name for attack in model.attacks for name in part_names(attack))]


def part_names(attack: Attack) -> tuple[str, ...]:
    """The prefixes that single out an attack."""
    names = (attack.part, "Steed" if attack.part == MOUNT else "", attack.label)
    return tuple(filter(None, names))


def suits(trait: Rule, attack: Attack) -> bool:
    """Whether a trait is open to an attack: Lance is for melee, and Reload for missiles."""
    return trait.numbers.get("missile") in (None, attack.reach is not None)


def _with_trait(model: Model, trait: Rule, part: str) -> Model | None:
    """None if no attack can take it, as when the prefix is a condition and not a part."""

    def takes(attack: Attack) -> bool:
        return suits(trait, attack) and (not part or fold(part) in map(fold, part_names(attack)))

    if not any(map(takes, model.attacks)):
        return None
    return model.with_attacks(lambda a: a.with_traits(trait.id) if takes(a) else a)
