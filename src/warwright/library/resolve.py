"""From unit lines to units: finding each name, and the one game that they are all from."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path

from warwright.core.errors import InputError, quoted, refuse
from warwright.core.fields import Fields
from warwright.core.lines import Line, parse_lines, parse_options, split
from warwright.core.names import listed, spelling
from warwright.core.units import Design, Unit
from warwright.formats.files import is_file
from warwright.library.finder import Finder, UnknownNameError
from warwright.library.games import all_games

_DEEPEST_LINK = 3


class _NoCommonGameError(InputError):
    pass


class Library(Finder):
    """Reads whole unit lines, with the names that a `Finder` knows."""

    def units(self, wanted: Sequence[Unit | str]) -> list[Unit]:
        """The units of one command, which must all be from one game."""
        parsed = [each if isinstance(each, Unit) else self._lines(each) for each in wanted]
        try:
            return self._resolved(parsed)
        except (UnknownNameError, _NoCommonGameError):
            # Catalogues come last, so that importing one never changes what a line means.
            if self.with_catalogues:
                raise
        self.with_catalogues = True
        return self._resolved(parsed)

    def with_option(self, unit: Unit, option: str) -> Unit:
        """The unit with one more option, or several between commas."""
        options, joined = parse_options(split(option), option)
        characters = tuple(self.units([unit, line.text])[1] for line in joined)
        line = f"{unit.line}, {option}"
        return replace(
            unit,
            line=line,
            options=unit.options + options,
            joined=unit.joined + characters,
            stated=None,
        )

    def is_whole(self, text: str) -> bool:
        """A file's name, or a user's own, may hold anything that the grammar gives a meaning to."""
        return is_file(self.folder / text) or self.is_written_name(text)

    def _lines(self, text: str) -> list[Line]:
        return [Line(text, None, text, (), ())] if self.is_whole(text) else parse_lines(text)

    def _resolved(self, parsed: Sequence[Unit | list[Line]]) -> list[Unit]:
        parsed = [p if isinstance(p, Unit) else [self._titled(line) for line in p] for p in parsed]
        knowing: dict[str, list[str]] = {}
        for each in parsed:
            if isinstance(each, Unit):
                knowing[each.line] = [each.game]
            else:
                for name in _names(each):
                    knowing[name] = list(dict.fromkeys(unit.game for unit in self.candidates(name)))
        game = self._one_game(knowing)
        return [each if isinstance(each, Unit) else self._team(each, game) for each in parsed]

    def _titled(self, line: Line) -> Line:
        """The line, with its first option taken into the name if together they are one."""
        line = line._replace(joined=tuple(map(self._titled, line.joined)))
        if not line.options:
            return line
        titled = f"{line.name}, {line.options[0]}"
        # A line that begins with a name from before the catalogues never turns to them.
        is_known = bool(self.named(line.name, catalogues=False))
        if self.named(titled, catalogues=False) if is_known else self.knows(titled):
            return line._replace(name=titled, options=line.options[1:])
        return line

    def _one_game(self, knowing: dict[str, list[str]]) -> str:
        games = [self.game] if self.game else list(all_games())
        common = [game for game in games if all(game in known for known in knowing.values())]
        if len(common) == 1:
            return common[0]
        if common:
            name = next(iter(knowing))
            ids = listed([self.in_game(name, game).design.place for game in common], "or")
            names = listed([quoted(each) for each in knowing])
            raise refuse(
                "", f"{names} could be from {listed(common, 'or')}", f"Add --game, or write {ids}."
            )
        homes = [f"{quoted(name)} is from {listed(known, 'or')}" for name, known in knowing.items()]
        cause = f"the game is {self.game}" if self.game else "these are not from one game"
        raise _NoCommonGameError(f"{cause}: {listed(homes)}. Units only meet units of their game.")

    def _team(self, lines: list[Line], game: str) -> Unit:
        first, *allies = (self._unit(line, game) for line in lines)
        return replace(first, allies=tuple(allies))

    def _unit(self, line: Line, game: str) -> Unit:
        found = self.in_game(line.name, game)
        as_listed = not line.options and line.models in (None, found.count)
        return Unit(
            design=self.linked(found.design),
            line=line.text,
            count=line.models or found.count,
            options=found.options + line.options,
            joined=found.joined + tuple(self._unit(character, game) for character in line.joined),
            stated=found.stated if as_listed else None,
        )

    def _anywhere(self, name: str, game: str) -> Design:
        try:
            return self.in_game(name, game).design
        except UnknownNameError:
            wider = copy(self)
            wider.with_catalogues = True
            return wider.in_game(name, game).design

    def linked(self, design: Design, depth: int = 0) -> Design:
        """The design, with the designs that it names, such as its mount, written into it."""
        links = all_games()[design.game].links
        names = {
            k: v for k, v in design.record.items() if spelling(k) in links and isinstance(v, str)
        }
        if not names:
            return design
        fields = Fields(design.record, design.place)
        record = dict(design.record)
        for key, name in names.items():
            if depth >= _DEEPEST_LINK:
                raise fields.refuse(key, "leads round in a circle", "Take it out of one design.")
            beside = Path(design.place).parent / name
            wanted = (
                f"{design.game}:{name}"
                if design.id
                else str(beside.absolute())
                if is_file(beside)
                else name
            )
            try:
                named = self._anywhere(wanted, design.game)
            except InputError as error:
                raise InputError(f"{fields.where(key)}: {error}") from None
            inner = self.linked(named, depth + 1).record
            record[key] = {"name": named.name} | {
                k: v for k, v in inner.items() if spelling(k) not in ("name", "faction", "notes")
            }
        return replace(design, record=record)


def _names(lines: Sequence[Line]) -> list[str]:
    return [name for line in lines for name in (line.name, *_names(line.joined))]
