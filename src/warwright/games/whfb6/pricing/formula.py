"""A unit's price by Avian's system: the creature, what it carries, its steed and its command."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from warwright.core.names import counted
from warwright.core.pricing.prices import Bill, Price, tidy
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Source
from warwright.games.whfb6.pricing import limits
from warwright.games.whfb6.pricing.chariots import price_chariot
from warwright.games.whfb6.pricing.creatures import (
    beasts_to_a_master,
    price_creature,
    smallest_unit,
)
from warwright.games.whfb6.pricing.guns import price_gun
from warwright.games.whfb6.pricing.heroes import price_hero
from warwright.games.whfb6.pricing.joining import joining_bar
from warwright.games.whfb6.pricing.magic_items import price_magic, without_magic
from warwright.games.whfb6.pricing.model_cost import ModelCost, PriceLine
from warwright.games.whfb6.pricing.monsters import price_monster
from warwright.games.whfb6.pricing.published import additions, price_as_stated
from warwright.games.whfb6.pricing.troopers import price_steed, price_trooper
from warwright.games.whfb6.units.designed import ARTILLERY, TEAM, table_sizes, unit_type
from warwright.games.whfb6.units.profile import COMMAND, MONSTER_KINDS, Creature
from warwright.games.whfb6.units.regiment import Regiment, given, with_swaps


def price(with_magic: Regiment, book: Book) -> Price:
    regiment = without_magic(with_magic)
    profile, masters = regiment.profile, regiment.masters
    bill = Bill(regiment.unit.name, regiment.models + (masters.models if masters else 0))
    if regiment.machine:
        bill.models = regiment.machine.models
    if regiment.unit.joined and (bar := joining_bar(regiment)):
        bill.problem(bar.rule, bar.message)
    if profile.points is not None:
        price_as_stated(regiment, profile.points, bill, book)
        for member in filter(None, (regiment, masters)):
            _price_additions(member, regiment, bill, book)
    else:
        if masters:
            _price_herd(regiment, masters, bill, book)
        else:
            _price_unit(regiment, bill, book)
        bill.unpriced(_beyond_the_formula(regiment))
    price_magic(with_magic, bill, book)
    if profile.race:
        bill.details["race"] = profile.race
    if profile.points is None:
        return bill.close(by_the_model=masters is None)
    return bill.close(by_the_model=profile.extra_model is not None and bill.subtotal() % 1 == 0)


def _beyond_the_formula(regiment: Regiment) -> Iterator[str]:
    """The keys of a design that change how it plays, and that the formula does not read."""
    profile = regiment.profile
    yield from profile.design.ignored
    if regiment.kit.holds("champion"):
        yield from profile.champion.labels()
    for member in filter(None, (regiment, regiment.masters)):
        usual = member._replace(profile=member.profile._replace(unit_strength=None)).unit_strength
        if member.unit_strength != usual + (unit_type(member.profile) == TEAM):
            yield f"Unit Strength {member.unit_strength}"


def _price_additions(member: Regiment, regiment: Regiment, bill: Bill, book: Book) -> None:
    """Options that a stated price does not list. A player's own design pays the formula's price."""
    profile = member.profile
    added = [source for source in additions(member) if source.rule not in profile.options]
    if member is not regiment and regiment.profile.creature.kit.holds("skirmish"):
        # Masters skirmish because their beasts do, which the stated price covers.
        added = [source for source in added if source.rule != "skirmish"]
    if profile.design.id or profile.design.reference:
        bill.unpriced(source.label for source in added)
        return
    if member.is_character and profile.kind == "humanoid":
        member = member._replace(profile=profile._replace(kind="hero"))
    for count, source in enumerate(added):
        before, after = (_with_added(member, added[:n], book) for n in (count, count + 1))
        label = f"{source.label}, by the formula"
        if source.kind == "command" and member is regiment:
            _price_command(member, source.rule or "", label, bill, book)
        elif (
            source.kind == "command" or source.label in after.bill.close(by_the_model=True).unpriced
        ):
            bill.unpriced([source.label])
        else:
            ours = any(line.authority == "house" for line in set(after.lines) ^ set(before.lines))
            line = PriceLine(label, after.points - before.points, "house" if ours else "published")
            if line.points:
                bill.details |= after.bill.details
            if regiment.masters:
                _for_some(line, member.models, "beast" if member is regiment else "master", bill)
            else:
                bill.each(*line)


def _with_added(member: Regiment, added: list[Source], book: Book) -> ModelCost:
    """The formula's price of one model. Its problems go to a spare bill, and are ignored."""
    chosen = member.chosen.only(lambda source: source.lineage[-1] in added)
    bought = with_swaps(member.profile.creature.kit, chosen, book)
    return _one_model(member._replace(bought=bought), Bill(member.name, 1), book)


def _price_command(regiment: Regiment, rule: str, label: str, bill: Bill, book: Book) -> None:
    profile = regiment.profile
    row = ("types", profile.type) if profile.type else ("monsters", profile.kind.replace(" ", "-"))
    musician = book.figure(*row, "musician")
    if musician is not None and rule in COMMAND:
        bill.once(label, musician * (book.figure("command", rule) or 0), "house")
    elif rule != "general":
        bill.unpriced([book.rules[rule].name])


def _for_some(line: PriceLine, count: int, noun: str, bill: Bill) -> None:
    """A line that only a herd's beasts, or only its masters, pay."""
    each = " each" if count > 1 else ""
    label = f"{line.label}: {tidy(line.points):g}{each} for {counted(count, noun)}"
    bill.once(label, line.points * count, line.authority)


def _price_unit(regiment: Regiment, bill: Bill, book: Book) -> None:
    profile = regiment.profile
    cost = _one_model(regiment, bill, book)
    for line in cost.lines:
        bill.each(*line)
    smallest, largest = table_sizes(profile, regiment.bought, book)
    smallest, models = max(smallest, smallest_unit(profile, book)), bill.models
    noun = "machine" if regiment.machine else "model"
    size = f"at most {counted(largest, noun)}"
    size = f"at least {counted(smallest, noun)}" if models < smallest else size
    cost.forbid(
        not smallest <= models <= largest,
        "beast-units" if profile.kind == "beast" else "unit-size",
        f"A unit of {regiment.name} has {size}, not {models}",
    )
    whip = profile.kind == "hero" and regiment.bought.holds("whip")
    cost.forbid(whip, "whip", "Only a Beast Master can take a whip")
    for rule in given(regiment.bought, book, "command"):
        _price_command(regiment, rule, book.rules[rule].name, bill, book)
    if profile.kind == "hero":
        bill.details["slot"] = "lord" if profile.rank == "wizard_lord" else "hero"
    elif unit_type(profile) not in ("humanoid", "steed"):
        _set_rarity_and_slot(cost.rarity, regiment.hired, bill, book)


def _price_herd(beasts: Regiment, masters: Regiment, bill: Bill, book: Book) -> None:
    beast, master = _one_model(beasts, bill, book), _one_model(masters, bill, book)
    for line in beast.lines:
        _for_some(line, beasts.models, "beast", bill)
    for line in master.lines:
        _for_some(line, masters.models, "master", bill)
    limits.check_herd(beasts, masters, master)
    ratio = beasts_to_a_master(beasts.profile.creature, beasts.bought, book)
    message = f"This herd comes in packs of {ratio + 1}: a master and {ratio} beasts"
    beast.forbid(beasts.models != masters.models * ratio, "herd-ratio", message)
    bill.details |= {
        "per_beast": tidy(beast.points),
        "per_master": tidy(master.points),
        "beasts_per_master": ratio,
    }
    _set_rarity_and_slot(master.rarity, beasts.hired, bill, book)


def _set_rarity_and_slot(rarity: int, hired: bool, bill: Bill, book: Book) -> None:
    slots = (slot for slot in ("rare", "special") if rarity >= book.entry("slots", slot))
    bill.details |= {"rarity": rarity, "slot": "rare" if hired else next(slots, "core")}
    # Avian's own starting Rarities and slots are lost, so a reader must not take these for his.
    bill.details["rarity_and_slot"] = "by house rules"
    if hired and rarity > 0:
        each = book.figure("army", "hired_surcharge") or 0
        bill.each(
            f"Hired, at Rarity {rarity}", each * rarity, book.authority("army", "hired_surcharge")
        )


def _one_model(regiment: Regiment, bill: Bill, book: Book) -> ModelCost:
    profile, steed = regiment.profile, regiment.steed
    if profile.chariot:
        return price_chariot(regiment, bill, book)
    if profile.kind in MONSTER_KINDS:
        return price_monster(regiment, bill, book)
    if unit_type(profile) in (ARTILLERY, TEAM):
        return price_gun(regiment, bill, book)
    if profile.creature.kind != "humanoid":
        return price_creature(profile.creature, regiment.bought, bill, book)
    if profile.kind == "hero":
        cost = price_hero(regiment, bill, book)
        if regiment.mount:
            _price_mount(regiment.mount, cost)
    else:
        cost = price_trooper(regiment, bill, book)
        if steed:
            _price_cavalry(regiment, steed, cost)
    if profile.type:
        cost.add(profile.type.replace("-", " ").capitalize(), "types", profile.type, "surcharge")
        limits.check_type(regiment, profile.type, cost)
    if steed:
        limits.check_riding(regiment, steed, cost)
    return cost


def _price_mount(mount: Regiment, cost: ModelCost) -> None:
    """A character's monster or chariot costs what it does alone, and fills no slot."""
    if (stated := mount.profile.points) is not None:
        cost.write(mount.name, stated, mount.profile.design.price_authority)
    else:
        cost.include(mount.name, _one_model(mount, cost.bill, cost.book))
        cost.bill.unpriced(_beyond_the_formula(mount))


def mount_price(mount: Regiment, book: Book) -> Fraction:
    """What our tables ask for a character's monster or chariot."""
    return _one_model(mount, Bill(mount.name, 1), book).points


def _price_cavalry(regiment: Regiment, steed: Creature, cost: ModelCost) -> None:
    book, kit, strength = cost.book, regiment.bought, regiment.stats.s
    for label, points, authority in price_steed(steed, cost).lines:
        cost.write(f"{steed.name}: {label}", points, authority)
    armoured = set(given(kit, book, "armour")) - {"warpaint"} or kit.holds("scaly-skin")
    fast = regiment.profile.type == "fast-cavalry" and not steed.kit.holds("flying-steed")
    for pays, label, path in (
        (kit.holds("shield"), "Shield on a rider", ("shield",)),
        (armoured, "Armour on a rider", ("armour",)),
        (strength >= 4, f"S {strength} on a rider", (f"S{min(strength, 5)}",)),
        ("fear" in given(kit, book, "ability"), "Fear on a rider", ("fear", "extra")),
        (fast, "Fast cavalry", ("fast",)),
    ):
        if pays:
            cost.add(label, "cavalry", *path)
