"""From unit lines to units: finding each name, and the one game that they are all from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from warwright.core.errors import InputError, quoted, refuse
from warwright.core.fields import Fields
from warwright.core.lines import Line, parse_lines, parse_options, split
from warwright.core.names import did_you_mean, fold, listed, slug, spelling
from warwright.core.units import Design, Unit
from warwright.formats import own
from warwright.formats.files import is_file
from warwright.library.games import all_games, built_in, find_game
from warwright.library.shelf import Paths, design_from, is_army, shelf

_DEEPEST_LINK = 3


class Library:
    """Where names are looked up: as a path, among the user's designs, then the built-in units."""

    def __init__(self, game: str | None = None, designs: Paths = ()) -> None:
        self.game = find_game(game).id if game else None
        self.own = shelf(designs, self.game)
        self._found: dict[str, list[Design]] = {}

    def designs(self) -> list[Design]:
        """Every design of the chosen game, or of all games."""
        games = [self.game] if self.game else list(all_games())
        own_designs = [design for design in self.own if design.game in games]
        return own_designs + [design for game in games for design in built_in(game)]

    def units(self, wanted: Sequence[Unit | str]) -> list[Unit]:
        """The units of one command, which must all be from one game."""
        parsed = [each if isinstance(each, Unit) else _lines(each) for each in wanted]
        knowing: dict[str, list[str]] = {}
        for each in parsed:
            if isinstance(each, Unit):
                knowing[each.line] = [each.game]
            else:
                for name in _names(each):
                    knowing[name] = list(dict.fromkeys(d.game for d in self._candidates(name)))
        game = self._one_game(knowing)
        return [each if isinstance(each, Unit) else self._team(each, game) for each in parsed]

    def with_option(self, unit: Unit, option: str) -> Unit:
        """The unit with one more option, or several between commas."""
        options, joined = parse_options(split(option), option)
        return replace(
            unit,
            line=f"{unit.line}, {option}",
            options=unit.options + options,
            joined=unit.joined + tuple(self._unit(line, unit.game) for line in joined),
        )

    def _one_game(self, knowing: dict[str, list[str]]) -> str:
        games = [self.game] if self.game else list(all_games())
        common = [game for game in games if all(game in known for known in knowing.values())]
        if len(common) == 1:
            return common[0]
        if common:
            name = next(iter(knowing))
            ids = listed([self._design(name, game).place for game in common], "or")
            cause = (
                f"{listed([quoted(each) for each in knowing])} could be from {listed(common, 'or')}"
            )
            raise refuse("", cause, f"Add --game, or write {ids}.")
        homes = [f"{quoted(name)} is from {listed(known, 'or')}" for name, known in knowing.items()]
        cause = f"the game is {self.game}" if self.game else "these are not from one game"
        raise refuse("", f"{cause}: {listed(homes)}", "Units only meet units of their own game.")

    def _team(self, lines: list[Line], game: str) -> Unit:
        first, *allies = (self._unit(line, game) for line in lines)
        return replace(first, allies=tuple(allies))

    def _unit(self, line: Line, game: str) -> Unit:
        joined = tuple(self._unit(character, game) for character in line.joined)
        design = self.linked(self._design(line.name, game))
        return Unit(design, line.text, line.models, line.options, joined)

    def _design(self, name: str, game: str) -> Design:
        candidates = self._candidates(name)
        found = [design for design in candidates if design.game == game]
        if not found:
            raise refuse(quoted(name), f"is from {candidates[0].game}, and the game is {game}")
        found = [design for design in found if design.id is None] or found
        if len(found) > 1:
            places = listed([design.place for design in found], "or")
            raise refuse(quoted(name), f"could be {places}", "Write the one that you mean.")
        return found[0]

    def _candidates(self, name: str) -> list[Design]:
        if name not in self._found:
            self._found[name] = self._look_up(name)
        return self._found[name]

    def _look_up(self, name: str) -> list[Design]:
        if is_file(name):
            return [self._file(Path(name))]
        game, colon, rest = name.partition(":")
        if colon and spelling(game) in all_games():
            designs = built_in(spelling(game))
            by_id = [d for d in designs if d.id == f"{spelling(game)}:{slug(rest)}"]
            found = by_id or _named(rest, designs)
        else:
            designs = tuple(self.designs())
            found = _named(name, designs)
            if not found and self.game:
                found = _named(name, [d for game in all_games() for d in built_in(game)])
        if not found:
            raise _unknown(name, designs)
        return found

    def _file(self, path: Path) -> Design:
        record = own.read(path)
        if is_army(record):
            fix = f"Name one of its units, and pass --from {path} for its own designs."
            raise refuse(str(path), "is an army, and a unit is needed here", fix)
        return design_from(record, str(path), self.game, path.stem)

    def linked(self, design: Design, depth: int = 0) -> Design:
        """The design, with the designs that it names, such as its mount, written into it."""
        fields = Fields(design.record, design.place)
        record = dict(design.record)
        for key in all_games()[design.game].links:
            name = fields.raw(key, None)
            if not isinstance(name, str):
                continue
            if depth >= _DEEPEST_LINK:
                raise fields.refuse(key, "leads round in a circle", "Take it out of one design.")
            beside = Path(design.place).parent / name
            try:
                if design.id:
                    named = self._design(f"{design.game}:{name}", design.game)
                else:
                    named = self._design(str(beside) if is_file(beside) else name, design.game)
            except InputError as error:
                raise InputError(f"{fields.where(key)}: {error}") from None
            written = next(each for each in record if spelling(each) == spelling(key))
            inner = self.linked(named, depth + 1).record
            record[written] = {"name": named.name} | {
                k: v for k, v in inner.items() if spelling(k) not in ("name", "faction", "notes")
            }
        return replace(design, record=record)


def _lines(text: str) -> list[Line]:
    """A file's name may hold anything that the grammar gives a meaning to."""
    return [Line(text, None, text, (), ())] if is_file(text) else parse_lines(text)


def _names(lines: Sequence[Line]) -> list[str]:
    return [name for line in lines for name in (line.name, *_names(line.joined))]


def _named(name: str, designs: Sequence[Design]) -> list[Design]:
    folded = fold(name)
    return [d for d in designs if folded == fold(d.name) or folded in map(fold, d.aliases)]


def _unknown(name: str, designs: Sequence[Design]) -> InputError:
    if Path(name).suffix.lower() in own.SUFFIXES or "/" in name or "\\" in name:
        return refuse(name, "there is no such file", "Check the path.")
    fix = did_you_mean(name.rpartition(":")[2], [design.name for design in designs])
    return refuse("", f"there is no unit {quoted(name)}", fix or "`warwright units` lists them.")
