"""From unit lines to units: finding each name, and the one game that they are all from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path

from warwright.core.errors import InputError, quoted, refuse, warn
from warwright.core.names import listed
from warwright.core.units.designs import Design, Unit
from warwright.core.units.lines import Line, parse_lines, parse_options, split
from warwright.formats.files import is_file
from warwright.library.finder import Finder, UnknownNameError
from warwright.library.games import all_games
from warwright.library.shelf import as_table, links_in, with_value

_DEEPEST_LINK = 3


class _NoCommonGameError(InputError):
    pass


class Library(Finder):
    """Reads whole unit lines, with the names that a `Finder` knows."""

    def units(self, wanted: Sequence[Unit | str]) -> list[Unit]:
        """The units of one command, which must all be from one game."""
        parsed = [each if isinstance(each, Unit) else self._lines(each) for each in wanted]
        units = self._with_or_without_catalogues(parsed)
        # A file's own lines are spoken of in its army's warnings.
        if self._depth == 0:
            for sentence in in_place_of_library(units):
                warn(sentence)
            for unit in units:
                for entry in unit.left_behind:
                    warn(
                        f"{entry.rpartition('#')[2]} joins {unit.name} in the army, and is "
                        f"left out here. To bring that model, add with ({entry})."
                    )
        return units

    def titled_line(self, text: str) -> Line:
        """One unit's line, in which a name that holds a comma is whole."""
        first, *allies = self._lines(text)
        if allies:
            raise refuse(quoted(text), "& joins two units", "Give each its own line.")
        return self._titled(first)

    def _with_or_without_catalogues(self, parsed: Sequence[Unit | list[Line]]) -> list[Unit]:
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
            changed_from=unit.as_listed,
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
        design = self.linked(found.design)
        listed_entry = replace(found, design=design).as_listed
        return Unit(
            design=design,
            line=line.text,
            count=line.models or found.count,
            options=found.options + line.options,
            joined=found.joined + tuple(self._unit(character, game) for character in line.joined),
            stated=found.stated if as_listed else None,
            changed_from=None if as_listed else listed_entry,
            left_behind=() if line.joined else found.left_behind,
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
        if design.problem:
            raise InputError(design.problem)
        record = design.record
        for keys, name in links_in(design.record, design.game):
            where = f"{design.place}, {'.'.join(keys)}"
            if depth >= _DEEPEST_LINK:
                cause = f"{'.'.join(keys)} leads round in a circle"
                raise refuse(design.place, cause, "Take it out of one design.")
            try:
                named = self._link(design, name)
                if named.problem:
                    raise InputError(named.problem)
            except InputError as error:
                raise InputError(f"{where}: {error}") from None
            if named.hides:
                warn(named.in_place_of_library)
            record = with_value(record, keys, as_table(self.linked(named, depth + 1)))
        return design if record is design.record else replace(design, record=record)

    def _link(self, design: Design, name: str) -> Design:
        """What a design means by the name of its steed: first, a file beside its own."""
        beside = Path(design.place).parent / name
        if design.id:
            name = f"{design.game}:{name}"
        elif is_file(beside):
            name = str(beside.absolute())
        return self._anywhere(name, design.game)


def in_place_of_library(units: Iterable[Unit]) -> list[str]:
    """A sentence for each user's design among these that took a built-in unit's place."""
    everyone = (
        each for team in units for unit in (team, *team.allies) for each in (unit, *unit.joined)
    )
    # An imported profile is already named with its source in every result.
    hiding = (unit.design for unit in everyone if unit.design.hides and not unit.design.reference)
    return list(dict.fromkeys(design.in_place_of_library for design in hiding))


def _names(lines: Sequence[Line]) -> list[str]:
    return [name for line in lines for name in (line.name, *_names(line.joined))]
