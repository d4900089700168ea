"""The stat card of an Arcana unit."""

from __future__ import annotations

from warwright.core.units.cards import Card, StatTable
from warwright.games.arcana.units.model import Model
from warwright.games.arcana.units.notation import MOUNT
from warwright.games.arcana.units.regiment import Regiment


def card(regiment: Regiment) -> Card:
    model, profile, book = regiment.model, regiment.profile, regiment.book
    mounted = any(attack.part == MOUNT for attack in model.attacks)
    attacks = [
        {"Attack": "or" if index else kind}
        | ({"Part": attack.part} if mounted else {})
        | {"Dice/skill and strength": attack.written(book)}
        for kind, choices in (("Melee", model.melee), ("Missile", model.missile))
        for choice in choices
        for index, attack in enumerate(choice)
    ]
    lines: dict[str, str | list[str]] = {"Role": profile.role.capitalize()}
    if profile.mount:
        lines["Mount"] = f"{profile.mount_name} (counted in the stats)"
        lines["Rider alone"] = _in_words(profile.model)
        lines["Mount alone"] = _in_words(profile.mount)
    if model.armour and model.fixed:
        lines["Armour save"] = "Each hit is saved on the better of the two"
    if _stats(model) != _stats(regiment.bought):
        lines["Before spells"] = _in_words(regiment.bought)
    lines |= {
        "Attack before its weapon": "; ".join(attack.written(book) for attack in model.rearmed),
        "Rules": list(regiment.kit.labels()),
        "Lost by mounting": list(regiment.dropped),
        "Lore": profile.lore or "",
        "Joined by": [character.unit.line for character in regiment.characters],
    }
    return Card.of([StatTable.of([_stats(model)]), StatTable.of(attacks)], lines)


def _stats(model: Model) -> dict[str, object]:
    speeds = {"Move": model.move, "Fly": model.fly, "Swim": model.swim}
    armour = [str(model.armour)] if model.armour or model.fixed is None else []
    if model.fixed is not None:
        armour.append(f"{model.fixed} fixed")
    return {
        **{name: f'{float(speed):g}"' for name, speed in speeds.items() if speed},
        "Wounds": model.wounds,
        "Armour": " or ".join(armour),
        "Magic": model.magic,
        "Morale": model.morale,
        "Base": model.base,
    }


def _in_words(model: Model) -> list[str]:
    return [f"{name} {value}" for name, value in _stats(model).items()]
