"""House files: reading one, and printing one to start from."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from warwright.core.errors import quoted, refuse
from warwright.core.fields import Fields, Record
from warwright.core.names import listed
from warwright.core.rules.book import Book
from warwright.core.rules.house import with_house
from warwright.formats import own
from warwright.library.games import all_games, book_of, find_game

House: TypeAlias = "str | PathLike[str] | Record | Callable[[str], str | None] | None"
"""A house file, or the same keys as a mapping. The workbench gives a function from game to file."""


def open_book(game: str, house: House) -> Book:
    book = book_of(game)
    if callable(house):
        house = house(game)
    if house is None:
        return book
    if isinstance(house, Mapping):
        fields = Fields(house, "house rules")
    elif isinstance(house, str | PathLike):
        fields = Fields(own.read(Path(house)), str(house))
    else:
        raise refuse(
            "", f"house cannot be {quoted(house)}", "Give a file, or a mapping of its keys."
        )
    fields.allow("format")
    meant = find_game(fields.text("game", game), fields.place)
    if meant.id != game:
        cause = f"holds house rules for {meant.title}, and these units play {book.title}"
        raise refuse(fields.place, cause, f"`warwright rules {game} --toml` prints a file for it.")
    return with_house(book, fields)


def house_file(game: str) -> str:
    """A game's settings and price tables, as a house file that changes nothing yet."""
    book = book_of(game)
    lines = [
        f"# House rules for {book.title}. Change what you like, delete the rest,",
        "# and pass this file with --house.",
        f"format = {own.FORMAT}",
        f'game = "{game}"',
        "",
        "[settings]",
    ]
    for rule in book.rules.values():
        if rule.default is not None:
            choices = listed([json.dumps(choice) for choice in rule.choices], "or")
            choices = choices or " to ".join(map(str, rule.between))
            lines.append(f"# {rule.summary}" + (f" ({choices})" if choices else ""))
            lines.append(f"{rule.id} = {json.dumps(rule.default)}")
    lines += [
        "",
        "# To play an ability that results list as not played, add a line under [abilities]:",
        '# "Name of the ability" = ["re-roll failed hits"]',
    ]
    prices = all_games()[game].data / "prices.toml"
    if prices.exists():
        lines += ["", prices.read_text(encoding="utf-8").rstrip()]
    return "\n".join(lines) + "\n"
