"""The stat card of an Age of Sigmar unit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from warwright.core.cards import Card, StatTable
from warwright.core.names import counted
from warwright.games.aos3.muster import Troop
from warwright.games.aos3.profile import NO_BRAVERY, NO_SAVE
from warwright.games.aos3.weapons import Stats, Weapon


def card(troop: Troop) -> Card:
    profile, body = troop.profile, troop.profile.body
    changing: list[tuple[str, Sequence[object]]] = []

    def shown(label: str, values: Sequence[object]) -> object:
        """A stat that changes is a star, as on a warscroll, and a row of the damage table."""
        if len(set(values)) == 1:
            return values[0]
        changing.append((label, values))
        return "*"

    model = {
        "Move": shown("Move", [f'{move}"' for move in body.move]),
        "Wounds": troop.wounds,
        "Save": shown("Save", ["-" if save == NO_SAVE else f"{save}+" for save in body.save]),
        "Bravery": "-" if body.bravery == NO_BRAVERY else body.bravery,
    }
    carried = Counter(weapon for arms in troop.roster.models for weapon in arms)
    weapons = []
    for weapon in profile.weapons:
        columns = [_stats(stats, weapon) for stats in weapon.columns]
        row: dict[str, object] = {"Weapon": weapon.name, "Type": _type(weapon)}
        row["Models"] = carried[weapon] or "-"
        row |= {key: shown(f"{weapon.name} {key}", [c[key] for c in columns]) for key in columns[0]}
        weapons.append(row)
    ends = [f"-{start - 1}" for start in profile.table[1:]] + ["+"]
    spans = [f"{start}{end}" for start, end in zip(profile.table, ends, strict=True)]
    table = [
        {"Wounds suffered": label} | dict(zip(spans, values, strict=True))
        for label, values in changing
    ]
    on_weapons = {source for weapon in profile.weapons for source in weapon.kit.sources}
    return Card.of(
        [StatTable.of([model]), StatTable.of(weapons), StatTable.of(table)],
        {
            "Roles": [*profile.roles, *["Unique"] * profile.unique, *["General"] * troop.general],
            "Battleline under": profile.battleline_if or "",
            "Size": counted(profile.size, "model"),
            "Base": f"{profile.base} mm",
            "Keywords": profile.keywords,
            "Rules": troop.kit.only(lambda source: source not in on_weapons).labels(),
            **{weapon.name: weapon.kit.labels() for weapon in profile.weapons},
            "Spells": list(dict.fromkeys(s.name for s in (*profile.spells, *troop.knows))),
            "Options": [
                *(_option(weapon) for weapon in profile.weapons if weapon.replaces),
                *("no champion" if key == "champion" else key for key in profile.command),
                *(rule.name for rule in (*profile.one_of, *profile.options)),
            ],
            "Joined by": [other.unit.line for other in troop.joined],
        },
    )


def _stats(stats: Stats, weapon: Weapon) -> dict[str, object]:
    reach = f'{stats.nearest}-{stats.range:g}"' if stats.nearest else f'{stats.range:g}"'
    if weapon.slays:
        return {"Range": reach}
    if weapon.bypasses:
        rolls = dict.fromkeys(("Hit", "Wound", "Rend", "Damage"), "-")
        return {"Range": reach, "Attacks": stats.attacks, **rolls}
    return {
        "Range": reach,
        "Attacks": stats.attacks,
        "Hit": f"{stats.hit}+",
        "Wound": f"{stats.wound}+",
        "Rend": -stats.rend or "-",
        "Damage": stats.damage,
    }


def _type(weapon: Weapon) -> str:
    return ("missile" if weapon.missile else "melee") + (", mount" if weapon.mount else "")


def _option(weapon: Weapon) -> str:
    if weapon.one_in:
        return f"{weapon.name} ({weapon.share})"
    return f"{weapon.name} (champion)" if weapon.champion else weapon.name
