"""An army's own race, and the designs that it hires from others."""

from __future__ import annotations

import re

from warwright.core.fields import Fields, Record
from warwright.core.names import fold
from warwright.core.rules.book import Book
from warwright.core.units.designs import Design

_SEPARATOR = re.compile(r" and |[&,;]", re.IGNORECASE)


def read_choices(fields: Fields, book: Book) -> Record | None:
    race = fields.text("race", "") or fields.text("faction", "")
    return {"race": race} if race else None


def army_options(choices: Record, design: Design, book: Book) -> list[str]:
    return ["hired"] if differ(race_of(design), choices.get("race", "")) else []


def race_of(design: Design) -> str:
    return design.fields().text("race", "")


def differ(one: str, other: str) -> bool:
    """Whether two names share no race: Orc is one of Orcs and Goblins. A blank matches any."""
    return bool(one and other) and _races(one).isdisjoint(_races(other))


def _races(name: str) -> set[str]:
    return {fold(race.strip().lower().removeprefix("the ")) for race in _SEPARATOR.split(name)}
