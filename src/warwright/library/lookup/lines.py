"""From unit lines to units: finding each name, and the one game that they are all from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path

from warwright.core.errors import InputError, quoted, refuse, warn
from warwright.core.names import listed
from warwright.core.units.designs import Design, Unit
from warwright.core.units.lines import UnitLine, parse_lines, parse_options, split
from warwright.formats.files import is_file
from warwright.library.designs import as_table, links_in, with_value
from warwright.library.games import all_games
from warwright.library.lookup.names import NameResolver, UnknownNameError

_DEEPEST_LINK = 3


class _NoCommonGameError(InputError):
    pass


class LineResolver(NameResolver):
    """Turns whole unit lines into units, with their counts, options, characters and steeds."""

    def units(self, wanted: Sequence[Unit | str]) -> list[Unit]:
        """The units of one command, which must all be from one game."""
        parsed = [each if isinstance(each, Unit) else self._lines(each) for each in wanted]
        units = self._with_or_without_catalogues(parsed)
        # For the lines of an army file, these go in the army's own warnings instead.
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

    def titled_line(self, text: str) -> UnitLine:
        """Parse one unit's line, without splitting a name such as "Nagash, Supreme Lord"."""
        first, *allies = self._lines(text)
        if allies:
            raise refuse(quoted(text), "& joins two units", "Give each its own line.")
        return self._titled(first)

    def _with_or_without_catalogues(self, parsed: Sequence[Unit | list[UnitLine]]) -> list[Unit]:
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
        """Whether all the text is the name of a file or a design, even if it has commas or &."""
        return is_file(self.folder / text) or self.is_written_name(text)

    def _lines(self, text: str) -> list[UnitLine]:
        return [UnitLine(text, None, text, (), ())] if self.is_whole(text) else parse_lines(text)

    def _resolved(self, parsed: Sequence[Unit | list[UnitLine]]) -> list[Unit]:
        parsed = [p if isinstance(p, Unit) else [self._titled(line) for line in p] for p in parsed]
        games_of: dict[str, list[str]] = {}
        for each in parsed:
            if isinstance(each, Unit):
                games_of[each.line] = [each.game]
            else:
                for name in _names(each):
                    games_of[name] = list(
                        dict.fromkeys(unit.game for unit in self.candidates(name))
                    )
        game = self._one_game(games_of)
        return [each if isinstance(each, Unit) else self._team(each, game) for each in parsed]

    def _titled(self, line: UnitLine) -> UnitLine:
        """The line, with its first option moved into the name if it is really a title."""
        line = line._replace(joined=tuple(map(self._titled, line.joined)))
        if not line.options:
            return line
        titled = f"{line.name}, {line.options[0]}"
        # Importing a catalogue must not change a line whose name was already known.
        is_known = bool(self.named(line.name, catalogues=False))
        if self.named(titled, catalogues=False) if is_known else self.knows(titled):
            return line._replace(name=titled, options=line.options[1:])
        return line

    def _one_game(self, games_of: dict[str, list[str]]) -> str:
        games = [self.game] if self.game else list(all_games())
        common = [game for game in games if all(game in known for known in games_of.values())]
        if len(common) == 1:
            return common[0]
        if common:
            name = next(iter(games_of))
            ids = listed([self.in_game(name, game).design.place for game in common], "or")
            names = listed([quoted(each) for each in games_of])
            raise refuse(
                "", f"{names} could be from {listed(common, 'or')}", f"Add --game, or write {ids}."
            )
        homes = [
            f"{quoted(name)} is from {listed(known, 'or')}" for name, known in games_of.items()
        ]
        cause = f"the game is {self.game}" if self.game else "these are not from one game"
        raise _NoCommonGameError(f"{cause}: {listed(homes)}. Units only meet units of their game.")

    def _team(self, lines: list[UnitLine], game: str) -> Unit:
        first, *allies = (self._unit(line, game) for line in lines)
        return replace(first, allies=tuple(allies))

    def _unit(self, line: UnitLine, game: str) -> Unit:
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
        """The design that another names, as its steed. A file in the same folder comes first."""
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


def _names(lines: Sequence[UnitLine]) -> list[str]:
    return [name for line in lines for name in (line.name, *_names(line.joined))]
