"""Reading a stored event log. docs/replays.md gives its format.

A log is written by a program, so nothing in it is guessed at. Keys that this version does not know
are kept, as a game may add its own.
"""

from __future__ import annotations

import json
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from warwright.core.errors import InputError, quoted, refuse, too_big
from warwright.core.names import listed
from warwright.formats.own import text_of
from warwright.tabletop.engine.log import LOG_FORMAT

MOST_EVENTS = 50_000

_DEEPEST = 12
_AGAIN = "Write it again with `warwright battle A B --log FILE`."


class _Number(NamedTuple):
    low: float
    high: float
    whole: bool = False


class _List(NamedTuple):
    item: Any
    least: int = 0
    most: int = 1000


class _Thing(NamedTuple):
    """A unit or a piece of terrain: gone, or else with these keys and those of one shape."""

    keys: dict[str, Any]
    shapes: dict[str, dict[str, Any]]


_Form: TypeAlias = (
    type[str | bool] | _Number | _List | _Thing | set[Any] | list[Any] | dict[str, Any]
)
"""What a value must be. A set holds its choices, a list a row's cells, and a dict its keys, of
which those that end in "?" may be absent or null."""

_COUNT = _Number(0, 10**9, whole=True)
_SIGNED = _Number(-(10**9), 10**9, whole=True)
_PLACE, _SIZE, _TABLE = _Number(-1000, 1000), _Number(0, 1000), _Number(1, 1000)
_SIDE = {"a", "b"}
_BOX = {"box": [_PLACE, _PLACE, _Number(-360, 360), _SIZE, _SIZE]}
_BASES = {"bases": _List([_PLACE, _PLACE, _SIZE], least=1)}
_MEMBER = {"id": _COUNT, "name": str, "character": bool} | dict.fromkeys(
    ("models", "wounds", "full"), _COUNT
)
_UNIT = _Thing(
    {
        "side": _SIDE,
        "name": str,
        "members": _List(_MEMBER, least=1),
        "foes": _List(_COUNT),
        "states": _List(str),
    },
    {
        "box": _BOX | {"base": [_Number(0.01, 1000)] * 2},
        "bases": _BASES | {"owners": _List(_COUNT)},
    },
)
_PIECE = _Thing(
    {"name": str, "look": str, "going": str, "note": str, "side?": _SIDE},
    {"box": _BOX, "bases": _BASES},
)
_EVENT = {
    "turn": _COUNT,
    "phase": str,
    "kind": str,
    "text": str,
    "unit?": _COUNT,
    "target?": _COUNT,
    "dice?": _List({"name": str, "faces": _List(_SIGNED, most=100_000)}),
    "wounds?": _List({"member": _COUNT, "change": _SIGNED}, most=100_000),
    "units?": _List(_UNIT),
    "terrain?": _List(_PIECE),
}
_LOG = {
    "game": str,
    "names": {"a": str, "b": str},
    "players": {"a": str, "b": str},
    "scenario": {
        "name": str,
        "width": _TABLE,
        "depth": _TABLE,
        "deployment": _SIZE,
        "turns": _COUNT,
    },
    "seed": _Number(0, 2**53, whole=True),
    "number": _COUNT,
    "south": _SIDE,
    "winner": _SIDE | {None},
    "how": str,
    "turns": _COUNT,
    "losses": dict.fromkeys(_SIDE, _Number(0, 100)),
    "events": _List(_EVENT, least=1, most=MOST_EVENTS),
}


def read_log(path: Path) -> dict[str, Any]:
    """A log that the report and the page can both draw without looking twice."""
    place = str(path)
    log = _parse(text_of(path), place)
    if not isinstance(log, dict) or not {"events", "south"} & log.keys():
        summary = isinstance(log, dict) and {"games", "outcome"} <= log.keys()
        what = "what `battle --json` prints" if summary else "some other JSON"
        fix = "`warwright battle A B --log FILE` writes one."
        raise refuse(place, f"is {what}, and not a battle's event log", fix)
    checker = _Checker(place)
    checker.check(log, {"format": _Number(1, 10**9, whole=True)}, "")
    if log["format"] > LOG_FORMAT:
        cause = f"is a log of format {log['format']}, and this version reads format {LOG_FORMAT}"
        raise refuse(place, cause, "Upgrade Warwright.")
    checker.check_plain(log, "", 0)
    checker.check(log, _LOG, "")
    return log


def _parse(text: str, place: str) -> Any:
    if not text.strip():
        raise refuse(place, "is empty", _AGAIN)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        where = f"{place}, line {error.lineno}, column {error.colno}"
        if not text.lstrip().startswith("{"):
            fix = "Give the file that `warwright battle A B --log FILE` wrote."
            raise refuse(where, "is not JSON, and so is no event log", fix) from None
        cause = f"is not JSON ({error.msg.lower().removesuffix(' at').removesuffix(' starting')})"
        raise refuse(where, cause, f"It may have been cut short or edited. {_AGAIN}") from None
    except RecursionError:
        raise refuse(place, "is nested too deeply", _AGAIN) from None
    except ValueError:
        raise refuse(place, "holds a number of thousands of digits", _AGAIN) from None


class _Checker:
    """Each `at` is the way to a value, with lists counted from 1 as the page counts events."""

    def __init__(self, place: str) -> None:
        self._place = place

    def _refuse(self, at: str, cause: str) -> InputError:
        return refuse(self._place, f"{at.lstrip('.')[:200]} {cause}", _AGAIN)

    def _wrong(self, at: str, value: object, wanted: str) -> InputError:
        shown = json.dumps(value, ensure_ascii=False)
        return self._refuse(at, f"is {quoted(shown)[1:-1]}, and must be {wanted}")

    def check_plain(self, value: object, at: str, depth: int) -> None:
        """Even under an unknown key: Python reads NaN, but a browser would refuse the whole log."""
        if depth > _DEEPEST:
            raise self._refuse(at, "is nested too deeply")
        if isinstance(value, float) and not isfinite(value):
            raise self._wrong(at, value, "a finite number")
        if isinstance(value, dict):
            for key, inner in value.items():
                self.check_plain(inner, f"{at}.{key}", depth + 1)
        elif isinstance(value, list):
            for number, inner in enumerate(value, 1):
                self.check_plain(inner, f"{at}[{number}]", depth + 1)

    def check(self, value: Any, form: _Form, at: str) -> None:
        if isinstance(form, _Number):
            kinds = (int,) if form.whole else (int, float)
            if type(value) not in kinds or not form.low <= value <= form.high:
                number = "a whole number" if form.whole else "a number"
                raise self._wrong(at, value, f"{number} from {form.low:,} to {form.high:,}")
        elif isinstance(form, _List):
            self._items(value, form, at)
        elif isinstance(form, _Thing):
            self._thing(value, form, at)
        elif isinstance(form, dict):
            self._keys(value, form, at)
        elif isinstance(form, list):
            if not isinstance(value, list) or len(value) != len(form):
                raise self._wrong(at, value, f"a list of {len(form)} numbers")
            for column, (cell, its) in enumerate(zip(value, form, strict=True), 1):
                self.check(cell, its, f"{at}[{column}]")
        elif isinstance(form, set):
            if value not in list(form):
                raise self._wrong(at, value, listed(sorted(map(json.dumps, form)), "or"))
        elif not isinstance(value, form):
            raise self._wrong(at, value, "text" if form is str else "true or false")

    def _items(self, value: Any, form: _List, at: str) -> None:
        if not isinstance(value, list):
            raise self._wrong(at, value, "a list")
        if len(value) < form.least:
            raise self._refuse(at, "is empty")
        if len(value) > form.most:
            cause = f"{at.lstrip('.')} is past the limit of {form.most:,} entries"
            raise too_big(self._place, cause, "Check that it is the right file.")
        for number, item in enumerate(value, 1):
            self.check(item, form.item, f"{at}[{number}]")

    def _keys(self, value: Any, forms: dict[str, Any], at: str) -> None:
        if not isinstance(value, dict):
            raise self._wrong(at, value, "a table of keys")
        for name, form in forms.items():
            key = name.removesuffix("?")
            if key != name and value.get(key) is None:
                continue
            if key not in value:
                raise self._refuse(f"{at}.{key}", "is missing")
            self.check(value[key], form, f"{at}.{key}")

    def _thing(self, value: Any, form: _Thing, at: str) -> None:
        self._keys(value, {"id": _COUNT, "gone?": bool}, at)
        if value.get("gone"):
            return
        shapes = [keys for shape, keys in form.shapes.items() if shape in value]
        if len(shapes) != 1:
            raise self._refuse(at, "needs box or bases, and not both")
        self._keys(value, form.keys | shapes[0], at)
