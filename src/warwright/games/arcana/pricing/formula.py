"""The creation formula of section B: M x (D + ME) + MO + MI + OC."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from warwright.core.names import listed
from warwright.core.pricing.prices import Bill, Price, tidy
from warwright.core.rules.book import Book
from warwright.games.arcana.pricing.attack_prices import attack_prices
from warwright.games.arcana.pricing.figures import (
    Figure,
    PriceTables,
    added,
    multiplied,
    plain_figure,
)
from warwright.games.arcana.pricing.legality import check
from warwright.games.arcana.units.model import (
    EVASION,
    FEARLESS,
    FEARSOME,
    REGENERATION,
    TERRAIN,
    Model,
)
from warwright.games.arcana.units.muster import muster
from warwright.games.arcana.units.regiment import Regiment
from warwright.games.arcana.units.words import ELEMENTS

COMPONENTS = {
    "M": "movement factor",
    "D": "defence cost, before movement",
    "ME": "melee cost, before movement",
    "MI": "missile cost",
    "MO": "morale cost",
    "OC": "other abilities cost",
}
"""What a price's details call each term of the formula."""


def price(regiment: Regiment, book: Book) -> Price:
    if regiment.profile.points is None:
        return _by_formula(regiment, book)
    return _stated(regiment, regiment.profile.points, book)


def _by_formula(regiment: Regiment, book: Book) -> Price:
    bill, model = Bill(regiment.name, regiment.models), regiment.bought
    _formula(model, PriceTables(book, bill))
    check(regiment, bill, book)
    if regiment.dropped:
        bill.details["lost by mounting"] = listed(regiment.dropped)
    if any(attack.guessed for attack in model.attacks):
        bill.details["assumed"] = "1 die at skill 3 for a weapon named without dice/skill"
    # A state on a unit line says where the unit stands today, which nobody pays for.
    designed = regiment.profile.model.extras.labels("state")
    free = [label for label in model.extras.labels("state") if label not in designed]
    bill.unpriced(label for label in model.extras.labels() if label not in free)
    bill.unpriced(regiment.profile.design.ignored)
    return bill.close(by_the_model=True)


def _stated(regiment: Regiment, points: Fraction, book: Book) -> Price:
    """A fixed price covers the design as written. Options cost what they add to the formula's."""
    design, chosen = regiment.profile.design, _by_formula(regiment, book)
    written = chosen
    if regiment.chosen:
        written = _by_formula(muster(replace(regiment.unit, options=(), joined=()), book), book)
    each = points / (design.models or 1)
    bill = Bill(regiment.name, regiment.models)
    bill.each("Stated price", each, design.price_authority)
    before, after = Fraction(written.per_model), Fraction(chosen.per_model)
    label = f"Options, which take the formula's price from {before} to {after}"
    if after < before and each < before:
        # The whole refund could be more than was ever paid.
        bill.each(f"{label}, in proportion", (after - before) * each / before, "house")
    elif after != before:
        bill.each(label, after - before, "derived")
    if 0 < (unrounded := bill.subtotal() * regiment.models) < 1:
        bill.once("Rounded up to a point", 1 - unrounded, "house")
    bill.details |= {"by the formula": chosen.per_model, **chosen.details}
    bill.unpriced(label for label in chosen.unpriced if label not in written.unpriced)
    for problem in chosen.problems:
        bill.problem(problem.rule, problem.message)
    return bill.close(by_the_model=bill.subtotal().denominator == 1)


def _formula(model: Model, tables: PriceTables) -> None:
    bill = tables.bill

    def charge(lines: Iterable[tuple[str, Figure]], *factors: Figure) -> Fraction:
        """Put lines on the bill, and return their sum before `factors`."""
        subtotal = Fraction()
        for name, figure in lines:
            paid = multiplied(figure, *factors)
            bill.each(f"{name} = {paid.explanation}", paid.value, paid.authority)
            subtotal += figure.value
        return subtotal

    movement = _movement(model, tables)
    speed = movement.named("for movement")
    narrow = [tables.figure("other", "narrow_base")] * model.level("narrow-base")
    melee = attack_prices(model.melee, model, tables)
    costs = {"M": movement.value}
    costs["D"] = charge([("Defence", _defence(model, tables))], speed)
    costs["ME"] = charge(((name, multiplied(f, *narrow)) for name, f in melee), speed)
    costs["MI"] = charge(attack_prices(model.missile, model, tables))
    morale = multiplied(_morale(model, costs["D"] + costs["ME"], tables), speed)
    costs["MO"] = charge([("Morale", morale)])
    costs["OC"] = charge(_others(model, tables))
    if model.level("infiltrate"):
        factor = tables.figure("other", "infiltrate")
        share = plain_figure(factor.value - 1)._replace(authority=factor.authority)
        charge([("Infiltrate", multiplied(plain_figure(bill.subtotal(), "so far"), share))])
    bill.details |= {COMPONENTS[letters]: tidy(value) for letters, value in costs.items()}
    bill.details["movement factor from"] = movement.explanation


def _movement(model: Model, tables: PriceTables) -> Figure:
    tenth = tables.figure("movement", "second_mode", "")
    modes = [tables.row("flight", model.fly, "Fly")] if model.fly else []
    if model.move or not modes:
        terrain = [ability for ability in TERRAIN if model.level(ability)]
        paid = [
            t for t in terrain if t in ("swim", "ignore-terrain") or "ignore-terrain" not in terrain
        ]
        ground = [tables.row("ground", model.move or 1, "Move")]
        ground += [tables.figure("movement", ability.replace("-", "_")) for ability in paid]
        if model.swim > model.move:
            swimming = multiplied(tenth, tables.row("ground", model.swim, "Swim"))
            ground.append(tables.under_ruling("turtle-move", swimming))
        figure = added(*ground)
        if len(terrain) > 1:
            figure = tables.under_ruling("terrain-stacking", figure)
        modes.append(figure)
    dearer, *cheaper = sorted(modes, key=lambda mode: -mode.value)
    return added(dearer, *(multiplied(tenth, mode) for mode in cheaper))


def _armour(model: Model, tables: PriceTables) -> Figure:
    """A rider and mount who have both kinds of armour pay for the dearer."""
    ordinary = tables.row("armour", model.armour, "armour")
    if model.fixed is None:
        return ordinary
    fixed = tables.row("fixed", model.fixed, "fixed armour")
    if not model.armour:
        return fixed
    return tables.under_ruling("mount-merge", max(fixed, ordinary, key=lambda figure: figure.value))


def _defence(model: Model, tables: PriceTables) -> Figure:
    terms = [_armour(model, tables)]
    for kind in ("immune", "sensitive"):
        elements = [element for element in ELEMENTS if model.level(f"{element}-{kind}")]
        each = [tables.figure("defence", kind, f"{element} {kind}") for element in elements]
        terms += each[:1] + [tables.under_ruling("element-each", figure) for figure in each[1:]]
    if model.missile_armour:
        terms.append(tables.row("missile_armour", model.missile_armour, "missile armour"))
    factors = []
    if model.level(REGENERATION):
        row = min(model.wounds, tables.rows("regeneration")[-1])
        factors.append(tables.figure("regeneration", str(row), "regeneration"))
    if model.level("slow"):
        factors.append(tables.figure("defence", "slow"))
    if model.level(EVASION):
        factors.append(tables.row("evasion", model.level(EVASION), "Evasion"))
    return multiplied(added(*terms), *factors, plain_figure(model.wounds, "wounds"))


def _morale(model: Model, defence_and_melee: Fraction, tables: PriceTables) -> Figure:
    fearless = model.level(FEARLESS)
    table, name = ("fearless", "fearless Morale") if fearless else ("morale", "Morale")
    rate = tables.figure("morale_extras", "scale", "")
    scale = multiplied(rate, plain_figure(defence_and_melee, "of defence and melee"))
    scales = [tables.under_ruling("morale-scale", scale)] if scale.value > 1 else []
    terms = [multiplied(tables.row(table, model.morale, name), *scales)]
    if model.level("discipline") and not fearless:
        terms.append(tables.figure("morale_extras", "discipline"))
    if level := model.level(FEARSOME):
        each = tables.figure("morale_extras", "fearsome")
        terms.append(multiplied(each, plain_figure(level)).named(f"for Fearsome {level}"))
    return tables.under_ruling("morale-extras", added(*terms)) if terms[1:] else terms[0]


def _others(model: Model, tables: PriceTables) -> Iterator[tuple[str, Figure]]:
    wounds = plain_figure(model.wounds, "wounds")
    if model.magic:
        magic = multiplied(tables.row("magic", model.magic, "Magic"), wounds)
        yield "Magic", tables.under_ruling("magic-resist", magic)
    if model.level("spellcaster"):
        flat = tables.figure("other", "spellcaster", "once")
        yield "Spellcaster", tables.under_ruling("caster-flat", flat)
    if model.level("charmer"):
        yield "Charmer", multiplied(tables.figure("other", "charmer", "a wound"), wounds)
    for ability in ("leadership", "warding"):
        if level := model.level(ability):
            yield ability.title(), tables.row(ability, level, ability.title(), "a1")
