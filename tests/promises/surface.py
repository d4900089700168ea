"""What a program may rely on, a line each: the names that the manual shows, and the units' ids.

`python -m tests.promises.surface` adds what the manual has come to show. Remove a line only with
an upgrade step in CHANGELOG.md.
"""

import inspect
import re
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

import click

import warwright as ww
from tests.support import ROOT
from warwright.cli.commands import app
from warwright.core.armies.lists import Army
from warwright.core.units.cards import Card
from warwright.library.games import all_games, built_in

PROMISED = Path(__file__).with_name("surface.txt")

_NAMED_ONLY_IN_TYPES = {"Army": Army, "Card": Card}


def _arguments(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        how = "keyword" if each.kind is each.KEYWORD_ONLY else f"argument {place}"
        star = "*" * (each.kind is each.VAR_POSITIONAL)
        required = " (required)" * (each.default is each.empty and not star)
        yield f"python {name} {how} {star}{each.name}{required}"


def _keys(path, kind):
    """The fields of a result, which are also its JSON keys."""
    if is_dataclass(result := get_origin(kind) or kind):
        hints = get_type_hints(result, localns=_NAMED_ONLY_IN_TYPES)
        for field in fields(result):
            if not field.name.startswith("_"):
                yield f"key {path}.{field.name}"
                yield from _keys(f"{path}.{field.name}", hints[field.name])
    for inner in get_args(kind):
        yield from _keys(path, inner)


def _python():
    for name in ww.__all__:
        thing = getattr(ww, name)
        yield f"python {name}"
        if inspect.isfunction(thing):
            yield from _arguments(name, thing)
        elif is_dataclass(thing) and thing is not ww.Unit:
            yield from _keys(name, thing)
        if thing is ww.Unit:
            yield from (f"python Unit.{member}" for member in ("game", "line", "name"))
        elif inspect.isclass(thing):
            yield from (
                f"python {name}.{member}"
                for member, value in vars(thing).items()
                if not member.startswith("_") and (callable(value) or isinstance(value, property))
            )


def _commands():
    for name, command in app.commands.items():
        yield f"command {name}"
        for each in command.params:
            if isinstance(each, click.Option):
                yield from (f"command {name} {flag}" for flag in each.opts + each.secondary_opts)


def _units():
    for game in all_games():
        for design in built_in(game):
            yield from (f"unit {design.id} is {name}" for name in (design.name, *design.aliases))


def surface():
    return {*_python(), *_commands(), *_units()}


def _manual():
    """The pages for users. Those on changing Warwright describe what is internal."""
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    return [page for page in pages if page.stem not in ("architecture", "extending")]


def shown(pages=None):
    """The part of the surface whose names stand as code in the manual."""
    texts = [page.read_text(encoding="utf-8") for page in pages or _manual()]
    code = " ".join(span for text in texts for span in re.findall("```.*?```|`.*?`", text, re.S))
    words = set(re.findall(r"-*\w[\w-]*", code))
    # The manual says that each flag is a keyword argument too.
    words |= {word.lstrip("-").removeprefix("no-").replace("-", "_") for word in words} | {"output"}
    return {
        line
        for line in surface()
        if line.startswith("unit")
        or re.split(r"[ .*]", line.removesuffix(" (required)"))[-1] in words
    }


def promised():
    return set(PROMISED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{n}\n" for n in sorted(shown() | promised())), encoding="utf-8")
