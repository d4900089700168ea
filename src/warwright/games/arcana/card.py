"""The stat card of an Arcana unit."""

from __future__ import annotations

from warwright.core.cards import Card, StatTable
from warwright.games.arcana.muster import Regiment
from warwright.games.arcana.notation import MOUNT


def card(regiment: Regiment) -> Card:
    model, profile = regiment.model, regiment.profile
    speeds = {"Move": model.move, "Fly": model.fly, "Swim": model.swim}
    armour = [str(model.armour)] if model.armour or model.fixed is None else []
    armour += [] if model.fixed is None else [f"{model.fixed} fixed"]
    stats: dict[str, object] = {
        **{name: f'{float(speed):g}"' for name, speed in speeds.items() if speed},
        "Wounds": model.wounds,
        "Armour": ", ".join(armour),
        "Magic": model.magic,
        "Morale": model.morale,
        "Base": model.base,
    }
    mounted = any(attack.part == MOUNT for attack in model.attacks)
    attacks = [
        {"Attack": "or" if index else kind}
        | ({"Part": attack.part} if mounted else {})
        | {"Dice/skill and strength": attack.written(regiment.book)}
        for kind, choices in (("Melee", model.melee), ("Missile", model.missile))
        for choice in choices
        for index, attack in enumerate(choice)
    ]
    return Card.of(
        [StatTable.of([stats]), StatTable.of(attacks)],
        {
            "Role": profile.role.capitalize(),
            "Mount": f"{profile.mount_name} (counted in the stats)" if profile.mount else "",
            "Rules": regiment.kit.labels(),
            "Lost by mounting": regiment.dropped,
            "Lore": profile.lore or "",
            "Joined by": [character.unit.line for character in regiment.characters],
        },
    )
