"""The flags that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

ILLEGAL = 1
"""The exit status when a design or a list is illegal."""

LINE = 'A unit line, as "5 Barrow Knights, standard", or a file.'

Game = Annotated[str | None, Option(metavar="ID", help="The game, if the names do not tell.")]
From = Annotated[
    list[Path] | None, Option("--from", metavar="PATH", help="A file or folder of your designs.")
]
Catalogue = Annotated[
    list[Path] | None,
    Option("--catalogue", metavar="PATH", help="A BattleScribe catalogue, or a folder of them."),
]
House = Annotated[Path | None, Option(metavar="FILE", help="Your settings and price tables.")]
Compare = Annotated[
    list[str] | None,
    Option(metavar="OPTION", help="Add a row with this option on the first unit. Repeatable."),
]
Flank = Annotated[bool, Option("--flank", help="The charge strikes the flank.")]
Rear = Annotated[bool, Option("--rear", help="The charge strikes the rear.")]


def names(
    game: str | None, designs: list[Path] | None, catalogues: list[Path] | None
) -> dict[str, Any]:
    """The arguments that say where names are looked up."""
    return {"game": game, "designs": designs or (), "catalogues": catalogues or ()}
