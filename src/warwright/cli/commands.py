"""The group of all commands, and those on units. Each calls the function of the same name."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

import warwright as ww
from warwright.cli import army_commands, battle_commands, flags, lab_commands, serve_command
from warwright.cli.flags import ILLEGAL, number, output_file, switch
from warwright.cli.output import Output, print_file, tell_written


@click.group(
    commands=[
        army_commands.check,
        army_commands.load,
        army_commands.export,
        army_commands.catalogues,
        battle_commands.battle,
        battle_commands.replay,
        serve_command.serve,
        lab_commands.matrix,
        lab_commands.balance,
        lab_commands.exploits,
        lab_commands.optimise,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog='Try: warwright fight "5 Barrow Knights" "20 State Infantry" --charge a',
)
@click.version_option(package_name="warwright", message="warwright %(version)s")
def app() -> None:
    """Design a wargame unit, price it, get the exact odds of a fight, and play the battle.

    A unit is a line such as "5 Barrow Knights, standard", a file, or FILE#NAME.
    """


@app.command()
@click.argument("query", nargs=-1)
@flags.unit_sources
@flags.output
def units(output: Output, query: tuple[str, ...], **given: Any) -> None:
    """List the units in the library.

    QUERY is words of a name, a faction or a game.
    """
    output.show(ww.units(" ".join(query), **given))


@app.command()
@click.argument("unit")
@switch("--toml", "Print its design as a file to edit.")
@flags.unit_sources
@flags.house
@flags.output
def show(output: Output, toml: bool, **given: Any) -> None:
    """Print a unit's card, or a file to edit."""
    result = ww.show(**given)
    if toml:
        print_file(result.toml)
    else:
        output.show(result)


@app.command()
@click.argument("units", nargs=-1, required=True)
@output_file("Write the prices as a sheet: .xlsx, .csv or .tsv.")
@flags.unit_sources
@flags.house
@flags.output
def cost(output: Output, units: tuple[str, ...], file: Path | None, **given: Any) -> None:
    """Price units line by line, and say if they are legal.

    An army, a sheet or a catalogue stands for all that it holds.
    """
    result = ww.cost(*units, output=file, replace=output.force, **given)
    if file:
        tell_written(file)
    output.show(result, itemised=not file)
    if result.legal is False:
        sys.exit(ILLEGAL)


@app.command()
@click.argument("attacker")
@click.argument("target", required=False)
@switch("--missile", "Shoot, instead of fighting in melee.")
@switch("--charge", "The attacker has charged.")
@number("--distance", "The range of a shot or a spell in inches.", float)
@click.option("--spell", metavar="NAME", help="Cast this damaging spell, instead of attacking.")
@number("--power", "The power spent on the spell.")
@flags.engagement
@flags.unit_sources
@flags.house
@flags.output
def odds(output: Output, **given: Any) -> None:
    """What do its attacks do?

    Join several attackers with &. With no TARGET, it tries a range of defences.
    ATTACKER may also be the name of a damaging spell.
    """
    output.show(ww.odds(**given))


@app.command()
@click.argument("a")
@click.argument("b")
@click.option("--charge", type=click.Choice(["a", "b"], case_sensitive=False), help="Who charged.")
@number("--distance", "Add the chance that a charge of so many inches arrives.", float)
@number("--rounds", "Stop after so many rounds.")
@flags.engagement
@flags.unit_sources
@flags.house
@flags.output
def fight(output: Output, **given: Any) -> None:
    """Who wins, how soon and at what loss?"""
    output.show(ww.fight(**given))


@app.command()
@click.argument("kind", type=click.Choice(["charge", "cast", "morale"], case_sensitive=False))
@click.argument("unit", required=False)
@click.option("--against", metavar="UNIT", help="Its enemy or target.")
@number("--distance", "The length of the charge in inches.", float)
@number("--lost", "The margin, wounds or models lost, by game.")
@number("--needs", "A bare Leadership or casting value.")
@number("--modifier", "A bonus, or below 0 a penalty.")
@click.option("--spell", metavar="NAME", help="The spell to cast.")
@number("--power", "The dice or power spent on casting.")
@number("--enemy-power", "The dice or power spent against it.")
@flags.unit_sources
@flags.house
@flags.output
def chance(output: Output, **given: Any) -> None:
    """Will this charge, spell or morale test succeed?

    UNIT is who charges, casts or tests.
    """
    output.show(ww.chance(**given))


@app.command()
@click.argument("game")
@switch("--toml", "Print a house file to start from.")
@flags.output
def rules(output: Output, game: str, toml: bool) -> None:
    """List a game's rules, where they act, and their authority."""
    result = ww.rules(game)
    if toml:
        print_file(result.toml)
    else:
        output.show(result)
