"""The melee and missile costs of sections B.3 and B.4."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from warwright.dice.notation import ONE, Dice
from warwright.games.arcana.pricing.figures import (
    Figure,
    PriceTables,
    added,
    format_number,
    multiplied,
    plain_figure,
)
from warwright.games.arcana.units.model import Model, suits
from warwright.games.arcana.units.notation import WEAK, Attack, AttackChoice
from warwright.games.arcana.units.words import ELEMENTS

_ADDITIONS = {"a7": "lance", "natural": "natural", "artillery": "artillery"}
_FACTORS = {
    "ramming": "ramming",
    "sweep": "sweep",
    "a4": "long_weapon",
    "phalanx": "phalanx",
    "first-strike": "first_strike",
    "a7": "lance",
    "a15": "reload",
}
"""Each trait's key in the tables."""


def attack_prices(
    choices: tuple[AttackChoice, ...], model: Model, tables: PriceTables
) -> Iterator[tuple[str, Figure]]:
    """Each attack, as written, and its cost. Of a choice only the dearest pays in full."""
    for choice in choices:
        figures = [_price(attack, model, tables) for attack in choice]
        dearest = max(range(len(figures)), key=lambda index: figures[index].value)
        share = tables.figure("attack_factors", "alternative", "as an alternative")
        for index, (attack, figure) in enumerate(zip(choice, figures, strict=True)):
            paid = figure if index == dearest else multiplied(figure, share)
            yield attack.written(tables.book), paid


def _price(attack: Attack, model: Model, tables: PriceTables) -> Figure:
    traits = _priced_traits(attack, tables)
    base = [_strength(attack, tables)]
    base += [tables.figure("attack_additions", key) for t, key in _ADDITIONS.items() if t in traits]
    base += [tables.figure("attack_additions", "element", e) for e in ELEMENTS if e in traits]
    skill = [tables.row("skill", attack.skill, "skill")]
    skill += [tables.figure("skill", "impetus")] if "a6" in traits else []
    figure = multiplied(
        added(*base),
        plain_figure(attack.dice or model.wounds, "dice"),
        added(*skill),
        *(_multiple(dice, what, tables) for dice, what in attack.multiples if dice != ONE),
        *(tables.figure("attack_factors", key) for t, key in _FACTORS.items() if t in traits),
        *([] if attack.reach is None else [_range(attack.reach, tables)]),
        *([] if attack.shots is None else [_shots(attack.shots, tables)]),
    )
    return tables.under_ruling("lance-twice", figure) if "a7" in traits else figure


def _priced_traits(attack: Attack, tables: PriceTables) -> set[str]:
    traits = set()
    for trait in (tables.book.rules[each] for each in attack.traits):
        if suits(trait, attack):
            traits.add(trait.id)
        else:
            rule, kind = ("b3", "melee") if attack.reach is None else ("b4", "missile")
            tables.bill.problem(rule, f"A {kind} attack cannot have {trait.name}.")
    return traits - {"a4"} if "phalanx" in traits else traits


def _strength(attack: Attack, tables: PriceTables) -> Figure:
    magical = "magical" in attack.traits
    if attack.eldritch:
        if magical:
            tables.bill.problem("table-limits", "An eldritch attack cannot also be Magical.")
        return tables.figure("strength", "eldritch")
    table, name = ("magical_strength", "magical strength") if magical else ("strength", "strength")
    if attack.strength == WEAK:
        return tables.figure(table, "weak")
    return tables.row(table, attack.strength, name)


def _multiple(dice: Dice, what: str, tables: PriceTables) -> Figure:
    """The factor for Nd3 hits or wounds. Other dice are charged as the d3s nearest on average."""
    count = len(dice.sides)
    each = tables.figure("attack_factors", f"d3_{what}")
    if dice != Dice((3,) * count):
        count = max(1, round(dice.mean / 2))
        message = f"{dice} {what} has no price: only whole d3s do. It is charged as {count}d3."
        tables.bill.problem("table-limits", message)
        each = each._replace(authority="house")
    figure = multiplied(each, plain_figure(count)).named(f"for {count}d3 {what}")
    if count == 1:
        return figure
    return tables.under_ruling("d3-linear" if what == "hits" else "d3-wounds-linear", figure)


def _range(reach: Fraction, tables: PriceTables) -> Figure:
    rows, name = tables.rows("range"), f'for {format_number(reach)}"'
    if reach in rows:
        return tables.figure("range", str(reach), name)
    if reach < rows[1]:
        message = f'A range of {format_number(reach)}" has no price. It is charged as {rows[1]}".'
        tables.bill.problem("range-line", message)
        return tables.under_ruling("range-line", _range(Fraction(rows[1]), tables))
    above = next((row for row in rows if row > reach), rows[-1])
    below = rows[rows.index(above) - 1]
    low, high = (tables.figure("range", str(row)).value for row in (below, above))
    value = low + (high - low) * (reach - below) / (above - below)
    return tables.under_ruling("range-line", plain_figure(value, name))


def _shots(shots: int, tables: PriceTables) -> Figure:
    if shots in tables.rows("shots"):
        return tables.row("shots", shots, "shots")
    return tables.under_ruling("many-shots", plain_figure(1))
