"""Reading a stored event log. docs/replays.md gives its format.

A log is written by a program, so nothing in it is guessed at. Keys that this version does not know
are kept, as a game may add its own.
"""

from __future__ import annotations

import json
from math import isfinite
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from warwright.core.errors import InputError, quoted, refuse, too_big
from warwright.formats.log_schema import Length, Log, Version
from warwright.formats.own import text_of
from warwright.tabletop.engine.log import LOG_FORMAT

_DEEPEST = 12
_AGAIN = "Write it again with `warwright battle A B --log FILE`."
# By the type of pydantic's error: the whole cause, or else what the value must be.
_CAUSES = {
    "missing": "is missing",
    "too_short": "is empty",
    "shape": "needs box or bases, and not both",
}
_WANTED = {
    "string_type": "text",
    "bool_type": "true or false",
    "list_type": "a list",
    "model_type": "a table of keys",
}


def read_log(path: Path) -> dict[str, Any]:
    """The log as it is stored, checked so that reports and pages need not check it again."""
    place = str(path)
    log = _parse(text_of(path), place)
    if not isinstance(log, dict) or not {"events", "south"} & log.keys():
        summary = isinstance(log, dict) and {"games", "outcome"} <= log.keys()
        what = "what `battle --json` prints" if summary else "some other JSON"
        fix = "`warwright battle A B --log FILE` writes one."
        raise refuse(place, f"is {what}, and not a battle's event log", fix)
    _validate(log, Version, place)
    if log["format"] > LOG_FORMAT:
        cause = f"is a log of format {log['format']}, and this version reads format {LOG_FORMAT}"
        raise refuse(place, cause, "Upgrade Warwright.")
    _validate(log, Length, place)
    _check_for_browsers(log, (), place)
    _validate(log, Log, place)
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


def _validate(log: object, schema: type[BaseModel], place: str) -> None:
    try:
        schema.model_validate(log)
    except ValidationError as errors:
        error = errors.errors()[0]
        kind, steps = error["type"], error["loc"]
        if kind == "too_long":
            cause = f"{_key(steps)} is past the limit of {error['ctx']['max_length']:,} entries"
            raise too_big(place, cause, "Check that it is the right file.") from None
        if kind in _CAUSES:
            raise refuse(place, f"{_key(steps)} {_CAUSES[kind]}", _AGAIN) from None
        # pydantic writes the choices as Python does, and the file is JSON.
        said = error["msg"].removeprefix("Input should be ").replace("'", '"')
        wanted = _WANTED.get(kind, said.replace("None", "null"))
        raise _wrong(place, steps, error["input"], wanted) from None


def _check_for_browsers(value: object, steps: tuple[str | int, ...], place: str) -> None:
    """Check unknown keys too: Python reads NaN, but a browser would refuse the whole log."""
    if len(steps) > _DEEPEST:
        raise refuse(place, f"{_key(steps)} is nested too deeply", _AGAIN)
    if isinstance(value, float) and not isfinite(value):
        raise _wrong(place, steps, value, "a finite number")
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _check_for_browsers(inner, (*steps, step), place)


def _wrong(place: str, steps: tuple[str | int, ...], value: object, wanted: str) -> InputError:
    shown = quoted(json.dumps(value, ensure_ascii=False))[1:-1]
    return refuse(place, f"{_key(steps)} is {shown}, and must be {wanted}", _AGAIN)


def _key(steps: tuple[str | int, ...]) -> str:
    """Such as events[3].dice. Lists count from 1, as the replay page counts events."""
    parts = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in steps)
    return "".join(parts).lstrip(".")[:200]
