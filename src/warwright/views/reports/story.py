"""A battle told turn by turn, from its log alone and for any game."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any, TypeAlias

from warwright.core.names import counted, listed
from warwright.results.battles import Replay
from warwright.views.report import Chapter

_Entry: TypeAlias = Mapping[str, Any]

_ROUTINE = (
    *("table", "deploy", "move", "align", "close", "reform"),
    *("casualties", "power", "turn", "hazard"),
)
"""The kinds of event that a replay shows, and a story sums up or leaves out."""
_PART_OF_A_SPELL = ("counter", "save", "spell", "heal", "summon", "terrain")
"""The kinds that are told on the same line as the casting that they follow."""
_FEW_DICE = 3
_SINGULAR_VERB = re.compile(r"\w*[^s\W]s\b|can")
"""As in "passes" and "is", but not "pass" or "are"."""
_SAYS_WHAT_IS_LEFT = re.compile(r" left\)| kills? ")


def story(replay: Replay) -> Iterator[Chapter]:
    narrator = _Narrator()
    for turn, of_turn in groupby(replay.events, lambda event: event["turn"]):
        events = list(of_turn)
        shared = sum(event["kind"] == "turn" for event in events) > 1
        phases = [
            (phase.capitalize(), lines)
            for phase, of_phase in groupby(events, lambda event: event["phase"])
            if (lines := narrator.phase(of_phase, shared=shared))
        ]
        if turn:
            yield Chapter(f"Turn {turn}", [*phases, ("Standing", [narrator.strengths()])])
        else:
            armies = [
                (f"Army {side.upper()}", [narrator.deployment(side, south=side == replay.south)])
                for side in "ab"
            ]
            yield Chapter("Deployment", [("Terrain", [narrator.terrain()]), *armies])


class _Narrator:
    """Follows the table from event to event, to say what the events' own words do not."""

    def __init__(self) -> None:
        self._units: dict[int | None, _Entry] = {}
        self._pieces: dict[int | None, _Entry] = {}

    def phase(self, events: Iterable[_Entry], *, shared: bool) -> list[str]:
        """A line for each action and its result. In a `shared` turn, both players have a go."""
        lines: list[str] = []
        movers: dict[str, set[int]] = {}
        subject, casting, first_move = None, False, 0
        for event in events:
            unit = self._units.get(event.get("unit"))
            self._apply(event)
            if event["kind"] == "move" and unit:
                first_move = first_move if movers else len(lines)
                movers.setdefault(unit["side"], set()).add(unit["id"])
            if _is_routine(event) and not (shared and event["kind"] == "turn"):
                continue
            text = self._sentence(event)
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
        moves = [
            f"{side.upper()} moves {counted(len(ids), 'unit')}" for side, ids in movers.items()
        ]
        if moves:
            lines.insert(first_move, f"{listed(moves)}.")
        return lines

    def _apply(self, event: _Entry) -> None:
        for key, things in (("units", self._units), ("terrain", self._pieces)):
            for thing in event.get(key) or ():
                if thing.get("gone"):
                    things.pop(thing["id"], None)
                else:
                    things[thing["id"]] = thing

    def _sentence(self, event: _Entry) -> str:
        """An event's text, with the dice of a test or with what is left of its target."""
        text: str = event["text"]
        faces = [str(face) for throw in event.get("dice") or () for face in throw["faces"]]
        target = self._units.get(event.get("target"))
        if "needs" in event and 0 < len(faces) <= _FEW_DICE:
            return f"{text.removesuffix('.')} (rolled {listed(faces)})."
        hurt = {entry["member"] for entry in event.get("wounds") or ()}
        # If others were hurt too, "left" might be read as theirs.
        alone = target and hurt and hurt <= {member["id"] for member in target["members"]}
        if target and alone and not _SAYS_WHAT_IS_LEFT.search(text) and (left := _left(target)):
            return f"{text.removesuffix('.')}, {left} left."
        return text

    def _army(self, side: str) -> list[_Entry]:
        return [unit for unit in self._units.values() if unit["side"] == side]

    def terrain(self) -> str:
        pieces = Counter(piece["name"] for piece in self._pieces.values())
        names = [name if count == 1 else f"{name} ({count})" for name, count in pieces.items()]
        told = listed(names) or "none"
        return f"{told[0].upper()}{told[1:]}."

    def deployment(self, side: str, *, south: bool) -> str:
        units = sorted(self._army(side), key=lambda unit: (unit.get("box") or unit["bases"][0])[0])
        names = "; ".join(map(_with_members, units)) or "nobody"
        return f"In the {'south' if south else 'north'}, from west to east: {names}."

    def strengths(self) -> str:
        def strength(side: str) -> str:
            if not (units := self._army(side)):
                return f"{side.upper()} has nothing left"
            states = Counter(state for unit in units for state in unit["states"])
            broken = [f"{states[word]} {word}" for word in ("fleeing", "Shaken") if states[word]]
            models = counted(sum(map(_models, units)), "model")
            told = f"{side.upper()} has {models} in {counted(len(units), 'unit')}"
            return f"{told} ({listed(broken)})" if broken else told

        return f"{strength('a')}, and {strength('b')}."


def _is_routine(event: _Entry) -> bool:
    arrives = event["kind"] == "deploy" and event["turn"]
    faces_an_enemy = event["kind"] == "reform" and event.get("target") is not None
    return event["kind"] in _ROUTINE and not (event.get("wounds") or arrives or faces_an_enemy)


def _title(unit: _Entry) -> str:
    return f"{unit['name']} ({unit['side'].upper()})"


def _models(unit: _Entry) -> int:
    return sum(member["models"] for member in unit["members"])


def _left(unit: _Entry) -> str:
    """The models left, or the wounds if it is down to a single model."""
    models, wounds = _models(unit), sum(member["wounds"] for member in unit["members"])
    first = unit["members"][0]
    if models == 1 or (first["models"] == 1 and first["wounds"] > 1):
        return counted(wounds, "wound")
    return counted(models, "model") if models else ""


def _with_members(unit: _Entry) -> str:
    troops, *others = unit["members"]
    name = f"{unit['name']} ({troops['models']})" if troops["models"] > 1 else unit["name"]
    return f"{name} with {listed([each['name'] for each in others])}" if others else name
