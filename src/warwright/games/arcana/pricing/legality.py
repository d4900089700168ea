"""What an Arcana design may not be, beyond lacking a row in a price table."""

from __future__ import annotations

from warwright.core.pricing.prices import Bill
from warwright.core.rules.book import Book
from warwright.games.arcana.units.model import EVASION, TERRAIN, Model
from warwright.games.arcana.units.mounts import LARGEST_MOUNT
from warwright.games.arcana.units.regiment import Regiment


def check(regiment: Regiment, bill: Bill, book: Book) -> None:
    model, profile = regiment.bought, regiment.profile
    _check_combinations(model, bill, book)
    if any(
        each and each.armour and each.fixed is not None for each in (profile.model, profile.mount)
    ):
        bill.problem("table-limits", "A model buys fixed or ordinary armour, not both.")
    for ability in ("leadership", "warding"):
        if model.level(ability) and profile.role != "character":
            bill.problem("a1", f"Only a character may buy {ability.title()}.")
    if profile.mount and profile.mount.wounds > LARGEST_MOUNT:
        bill.problem(
            "a2",
            f"Only a mount of up to {LARGEST_MOUNT} wounds merges with its rider, and "
            f"{profile.mount_name} has {profile.mount.wounds}. Price the two apart, and field "
            'them as "MOUNT, with (RIDER)".',
        )
    if profile.lore and not model.level("spellcaster"):
        bill.problem("a14", 'Only a spellcaster has a lore. Add "spellcaster" to its rules.')
    for weapon in (book.rules[attack.weapon] for attack in model.attacks if attack.weapon):
        if model.level("shield") and not weapon.numbers.get("shield", True):
            bill.problem("a21", f"A shield cannot be used along with: {weapon.name}.")
    for character in regiment.characters:
        if character.profile.role != "character":
            message = f"Only characters join units, and {character.name} is not one."
            bill.problem("unit-makeup", message)


def _check_combinations(model: Model, bill: Bill, book: Book) -> None:
    if model.level(EVASION) and model.level("slow"):
        bill.problem("table-limits", "A model cannot have both Evasion and Slow.")
    for ability in TERRAIN:
        if model.level(ability) and not model.move:
            bill.problem("table-limits", f"{book.rules[ability].name} needs a ground Move.")
    if model.level("narrow-base") and model.base != 1:
        bill.problem("narrow-base", "Only a model of base 1 can stand on a narrow base.")
