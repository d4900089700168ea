"""The commands and their flags. Each calls the function of the same name."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import warwright as ww
from warwright.cli import army_commands
from warwright.cli.flags import (
    ILLEGAL,
    LINE,
    Catalogue,
    Compare,
    Flank,
    From,
    Game,
    House,
    Rear,
    names,
)
from warwright.cli.output import Force, Html, Json, Output, print_file, tell
from warwright.views import combat_reports, library_reports

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog='Try: warwright fight "5 Barrow Knights" "20 State Infantry, spear" --charge a',
)


class Charger(StrEnum):
    a = "a"
    b = "b"


class Kind(StrEnum):
    charge = "charge"
    cast = "cast"
    morale = "morale"


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"warwright {version('warwright')}")
        raise typer.Exit


@app.callback()
def warwright(
    version: Annotated[
        bool, Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Design a wargame unit, price it, and get the exact odds of a fight."""


@app.command()
def units(
    query: Annotated[list[str] | None, Argument(help="Words of a name, faction or game.")] = None,
    game: Game = None,
    designs: From = None,
    catalogues: Catalogue = None,
    json: Json = False,
    html: Html = None,
    force: Force = False,
) -> None:
    """List the units in the library."""
    output = Output(json, html, force)
    result = ww.units(" ".join(query or ()), **names(game, designs, catalogues))
    output.show(result, library_reports.units_report(result))


@app.command()
def show(
    unit: Annotated[str, Argument(help=LINE)],
    toml: Annotated[bool, Option("--toml", help="Print its design as a file to edit.")] = False,
    game: Game = None,
    designs: From = None,
    catalogues: Catalogue = None,
    house: House = None,
    json: Json = False,
    html: Html = None,
    force: Force = False,
) -> None:
    """Print a unit's card, or a file to edit."""
    output = Output(json, html, force, toml)
    result = ww.show(unit, house=house, **names(game, designs, catalogues))
    if toml:
        print_file(result.toml)
    else:
        output.show(result, library_reports.show_report(result))


@app.command()
def cost(
    units: Annotated[list[str], Argument(help=f"{LINE} An army or a sheet prices all it holds.")],
    out: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write a priced .xlsx or .csv.")
    ] = None,
    game: Game = None,
    designs: From = None,
    catalogues: Catalogue = None,
    house: House = None,
    json: Json = False,
    html: Html = None,
    force: Force = False,
) -> None:
    """Price units line by line, and say if they are legal."""
    output = Output(json, html, force)
    result = ww.cost(
        *units, output=out, replace=force, house=house, **names(game, designs, catalogues)
    )
    if out:
        tell(f"Wrote {out}")
    output.show(result, library_reports.cost_report(result, itemised=not out))
    if not result.legal:
        raise typer.Exit(ILLEGAL)


@app.command()
def odds(
    attacker: Annotated[str, Argument(help=f"{LINE} Join several with &.")],
    target: Annotated[str | None, Argument(help="Leave it out for a range of defences.")] = None,
    missile: Annotated[bool, Option("--missile", help="Shoot, instead of melee.")] = False,
    charge: Annotated[bool, Option("--charge", help="The attacker has charged.")] = False,
    flank: Flank = False,
    rear: Rear = False,
    distance: Annotated[float | None, Option(metavar="N", help="A shot's range in inches.")] = None,
    compare: Compare = None,
    game: Game = None,
    designs: From = None,
    catalogues: Catalogue = None,
    house: House = None,
    json: Json = False,
    html: Html = None,
    force: Force = False,
) -> None:
    """What do its attacks do?"""
    output = Output(json, html, force)
    result = ww.odds(
        attacker,
        target,
        missile=missile,
        charge=charge,
        flank=flank,
        rear=rear,
        distance=distance,
        compare=compare,
        house=house,
        **names(game, designs, catalogues),
    )
    if isinstance(result, ww.Odds):
        output.show(result, combat_reports.odds_report(result))
    else:
        output.show(result, combat_reports.odds_comparison(result))


@app.command()
def fight(
    a: Annotated[str, Argument(help=LINE)],
    b: Annotated[str, Argument(help="Its enemy.")],
    charge: Annotated[Charger | None, Option(case_sensitive=False, help="Who charged.")] = None,
    distance: Annotated[
        float | None, Option(metavar="N", help="Add the chance that a charge this long arrives.")
    ] = None,
    flank: Flank = False,
    rear: Rear = False,
    rounds: Annotated[int | None, Option(metavar="N", help="Stop after so many rounds.")] = None,
    compare: Compare = None,
    game: Game = None,
    designs: From = None,
    catalogues: Catalogue = None,
    house: House = None,
    json: Json = False,
    html: Html = None,
    force: Force = False,
) -> None:
    """Who wins, how soon and at what loss?"""
    output = Output(json, html, force)
    result = ww.fight(
        a,
        b,
        charge=charge.value if charge else None,
        distance=distance,
        flank=flank,
        rear=rear,
        rounds=rounds,
        compare=compare,
        house=house,
        **names(game, designs, catalogues),
    )
    if isinstance(result, ww.Fight):
        output.show(result, combat_reports.fight_report(result))
    else:
        output.show(result, combat_reports.fight_comparison(result))


def _number(words: str) -> Any:
    return Option(metavar="N", help=words)


@app.command()
def chance(
    kind: Annotated[Kind, Argument(case_sensitive=False, help="The roll.")],
    unit: Annotated[str | None, Argument(help="Who charges, casts or tests.")] = None,
    against: Annotated[str | None, Option(metavar="UNIT", help="Its enemy or target.")] = None,
    distance: Annotated[float | None, _number("The length of the charge in inches.")] = None,
    lost: Annotated[int | None, _number("The margin, wounds or models lost, by game.")] = None,
    needs: Annotated[int | None, _number("A bare Leadership or casting value.")] = None,
    modifier: Annotated[int | None, _number("A bonus, or below 0 a penalty.")] = None,
    spell: Annotated[str | None, Option(metavar="NAME", help="The spell to cast.")] = None,
    power: Annotated[int | None, _number("The dice or power spent on casting.")] = None,
    enemy_power: Annotated[int | None, _number("The dice or power spent against it.")] = None,
    game: Game = None,
    designs: From = None,
    catalogues: Catalogue = None,
    house: House = None,
    json: Json = False,
    html: Html = None,
    force: Force = False,
) -> None:
    """Will this charge, spell or morale test succeed?"""
    output = Output(json, html, force)
    result = ww.chance(
        kind.value,
        unit,
        against=against,
        distance=distance,
        lost=lost,
        needs=needs,
        modifier=modifier,
        spell=spell,
        power=power,
        enemy_power=enemy_power,
        house=house,
        **names(game, designs, catalogues),
    )
    output.show(result, combat_reports.chance_report(result))


@app.command()
def rules(
    game: Annotated[str, Argument(help="The game's id, as `units` shows it.")],
    toml: Annotated[bool, Option("--toml", help="Print a house file to start from.")] = False,
    json: Json = False,
    html: Html = None,
    force: Force = False,
) -> None:
    """List a game's rules, where they act, and their authority."""
    output = Output(json, html, force, toml)
    result = ww.rules(game)
    if toml:
        print_file(result.toml)
    else:
        output.show(result, library_reports.rules_report(result))


app.command()(army_commands.check)
app.command("import")(army_commands.load)
app.command()(army_commands.export)
