"""A battle told turn by turn, from its log alone and for any game."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from warwright.core.names import counted, listed
from warwright.results.battles import Replay
from warwright.views.report import Chapter
from warwright.views.reports.logged_table import Entry, LoggedTable
from warwright.views.reports.manoeuvres import Moved, manoeuvres

_ROUTINE = (
    *("table", "deploy", "move", "align", "close", "reform"),
    *("casualties", "power", "turn", "hazard"),
)
"""The kinds of event that a replay shows, and a story sums up or leaves out."""
_PART_OF_A_SPELL = ("counter", "save", "spell", "heal", "summon", "terrain")
"""The kinds that are told on the same line as the casting that they follow."""
_ANY_MOVE = (
    *("move", "reform", "charge", "failed", "failed charge", "flee", "fled", "pursue"),
    *("retreat", "redeploy", "deploy", "join", "leave", "vanish", "garrison"),
)
_NOT_HOLDING = (*_ANY_MOVE, "declare", "rally", "state")
"""A unit that did one of these in a turn is not said to have stood still by choice."""
_NOT_FREE = ("fleeing", "Shaken", "whirling")
_FEW_DICE, _FEW_COMMANDS = 3, 2
_SINGULAR_VERB = re.compile(r"\w*[^s\W]s\b|can")
"""As in "passes" and "is", but not "pass" or "are"."""
_COMMAND = re.compile(r"\([AB]\) uses? (.+?)(?: on .+)?\.$")
_SAYS_WHAT_IS_LEFT = re.compile(r" left\)| kills? ")


def story(replay: Replay) -> Iterator[Chapter]:
    narrator = _Narrator(replay)
    for turn, of_turn in groupby(replay.events, lambda event: event["turn"]):
        events = list(of_turn)
        phases = [
            (phase.capitalize(), lines)
            for phase, of_phase in groupby(events, lambda event: event["phase"])
            if (lines := narrator.phase(list(of_phase), events))
        ]
        if turn:
            # The battle may have ended before an army had its last turn.
            still = narrator.standing_still(events) if turn < replay.turns else []
            yield Chapter(f"Turn {turn}", [*phases, ("Standing", [*still, narrator.strengths()])])
        else:
            armies = [
                (f"Army {side.upper()}", [narrator.deployment(side, south=side == replay.south)])
                for side in "ab"
            ]
            yield Chapter("Deployment", [("Terrain", [narrator.terrain()]), *armies])


class _Narrator:
    """Follows the table from event to event, to say what the events' own words do not."""

    def __init__(self, replay: Replay) -> None:
        self._replay, self._table = replay, LoggedTable()
        shown = (unit for event in replay.events for unit in event.get("units") or ())
        self._sides = {unit["id"]: unit["side"] for unit in shown if not unit.get("gone")}

    def phase(self, events: Sequence[Entry], turn: Sequence[Entry]) -> list[str]:
        """A line for each action and its result, and one for each army's manoeuvres."""
        shared = sum(event["kind"] == "turn" for event in turn) > 1
        lines: list[str] = []
        moves: dict[str, dict[int, Moved]] = {}
        places: dict[str, int] = {}
        repeats = Counter(self._command(event) for event in events if event["kind"] == "command")
        told_once: set[tuple[str, str]] = set()
        subject, casting = None, False
        for event in events:
            unit = self._table.units.get(event.get("unit"))
            self._table = self._table.after(event)
            if unit and _is_manoeuvre(event, unit):
                places.setdefault(unit["side"], len(lines))
                of_side = moves.setdefault(unit["side"], {})
                before = of_side[unit["id"]].before if unit["id"] in of_side else unit
                after = self._table.units.get(unit["id"], unit)
                of_side[unit["id"]] = Moved(before, after, self._table)
            if _is_routine(event, unit) and not (shared and event["kind"] == "turn"):
                continue
            text = self._sentence(event)
            if (command := self._command(event)) and repeats[command] > _FEW_COMMANDS:
                # A command that goes to unit after unit is told once.
                if command in told_once:
                    continue
                told_once.add(command)
                text = f"{command[0].upper()} uses {command[1]} {repeats[command]} times."
            name = f"{_title(unit)} " if unit else None
            alone = event.get("target") is None
            if name and name == subject and alone and text.startswith(name):
                action = text.removeprefix(name)
                lines[-1] += f" {'It' if _SINGULAR_VERB.match(action) else 'They'} {action}"
            elif casting and event["kind"] in _PART_OF_A_SPELL:
                lines[-1] += f" {text}"
            else:
                lines.append(text)
                casting = event["kind"] == "cast"
            # "It" is only clear after a sentence about one unit.
            subject = name if name and alone and text.startswith(name) else None
        for side, place in reversed(places.items()):
            if told := self._manoeuvres(moves[side], turn):
                lines.insert(place, told)
        return lines

    def _command(self, event: Entry) -> tuple[str, str] | None:
        """Who gives a command in a movement phase, and the command's name."""
        side, used = self._sides.get(event.get("unit")), _COMMAND.search(event["text"])
        is_for_a_move = event["kind"] == "command" and "move" in event["phase"]
        return (side, used[1]) if side and used and is_for_a_move else None

    def _manoeuvres(self, moves: Mapping[int, Moved], turn: Sequence[Entry]) -> str:
        """Those of the units that moved, and of those that could have moved and did not."""
        last = list(moves.values())[-1]
        busy = {event.get("unit") for event in turn if event["kind"] in _NOT_HOLDING}
        still = [
            Moved(unit, unit, last.table)
            for unit in last.table.army(last.after["side"])
            if unit["id"] not in busy and _is_free(unit)
        ]
        everyone = [
            move for move in (*moves.values(), *still) if move.after["id"] in self._table.units
        ]
        return manoeuvres(self._replay, turn[0]["turn"], everyone) if everyone else ""

    def standing_still(self, turn: Sequence[Entry]) -> list[str]:
        """For an army that could have moved in a whole turn, and left no move in the log."""
        moved = {self._sides.get(event.get("unit")) for event in turn if event["kind"] in _ANY_MOVE}
        free = (side for side in "ab" if any(map(_is_free, self._table.army(side))))
        return [f"{side.upper()} has held its ground." for side in free if side not in moved]

    def _sentence(self, event: Entry) -> str:
        """An event's text, with the dice of a test or with what is left of its target."""
        text: str = event["text"]
        faces = [str(face) for throw in event.get("dice") or () for face in throw["faces"]]
        target = self._table.units.get(event.get("target"))
        if "needs" in event and 0 < len(faces) <= _FEW_DICE:
            return f"{text.removesuffix('.')} (rolled {listed(faces)})."
        hurt = {entry["member"] for entry in event.get("wounds") or ()}
        # If others were hurt too, "left" might be read as theirs.
        alone = target and hurt and hurt <= {member["id"] for member in target["members"]}
        if target and alone and not _SAYS_WHAT_IS_LEFT.search(text) and (left := _left(target)):
            return f"{text.removesuffix('.')}, {left} left."
        return text

    def terrain(self) -> str:
        pieces = Counter(piece["name"] for piece in self._table.pieces.values())
        names = [name if count == 1 else f"{name} ({count})" for name, count in pieces.items()]
        told = listed(names) or "none"
        return f"{told[0].upper()}{told[1:]}."

    def deployment(self, side: str, *, south: bool) -> str:
        units = sorted(
            self._table.army(side), key=lambda unit: (unit.get("box") or unit["bases"][0])[0]
        )
        names = "; ".join(map(_with_members, units)) or "nobody"
        return f"In the {'south' if south else 'north'}, from west to east: {names}."

    def strengths(self) -> str:
        def strength(side: str) -> str:
            if not (units := self._table.army(side)):
                return f"{side.upper()} has nothing left"
            states = Counter(state for unit in units for state in unit["states"])
            broken = [f"{states[word]} {word}" for word in ("fleeing", "Shaken") if states[word]]
            models = counted(sum(map(_models, units)), "model")
            told = f"{side.upper()} has {models} in {counted(len(units), 'unit')}"
            return f"{told} ({listed(broken)})" if broken else told

        return f"{strength('a')}, and {strength('b')}."


def _is_free(unit: Entry) -> bool:
    return not unit["foes"] and not any(state in _NOT_FREE for state in unit["states"])


def _is_manoeuvre(event: Entry, unit: Entry) -> bool:
    return event["kind"] in ("move", "reform") and "move" in event["phase"] and _is_free(unit)


def _is_routine(event: Entry, unit: Entry | None) -> bool:
    # A move in another phase is made by a spell or a compulsion, and its own words say so best.
    if event["kind"] == "move" and unit and _is_free(unit) and not _is_manoeuvre(event, unit):
        return False
    arrives = event["kind"] == "deploy" and event["turn"]
    faces_an_enemy = event["kind"] == "reform" and event.get("target") is not None
    return event["kind"] in _ROUTINE and not (event.get("wounds") or arrives or faces_an_enemy)


def _title(unit: Entry) -> str:
    return f"{unit['name']} ({unit['side'].upper()})"


def _models(unit: Entry) -> int:
    return sum(member["models"] for member in unit["members"])


def _left(unit: Entry) -> str:
    """The models left, or the wounds if it is down to a single model."""
    models, wounds = _models(unit), sum(member["wounds"] for member in unit["members"])
    first = unit["members"][0]
    if models == 1 or (first["models"] == 1 and first["wounds"] > 1):
        return counted(wounds, "wound")
    return counted(models, "model") if models else ""


def _with_members(unit: Entry) -> str:
    troops, *others = unit["members"]
    name = f"{unit['name']} ({troops['models']})" if troops["models"] > 1 else unit["name"]
    return f"{name} with {listed([each['name'] for each in others])}" if others else name
