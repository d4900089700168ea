"""Warwright's own files: TOML, or JSON with the same keys."""

from __future__ import annotations

import json
import re
import tomllib
from functools import partial
from pathlib import Path
from typing import Any

from warwright.core.errors import quoted, refuse, too_big
from warwright.core.fields import Fields, Record
from warwright.formats.files import decode, read_bytes

FORMAT = 1
SUFFIXES = (".toml", ".json")

SIGNATURE = "Made with Warwright"
"""The last line of forum text, which might otherwise pass for another builder's."""
LARGEST = 5_000_000
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f]")
"""The control characters, which a TOML comment cannot hold."""

_DEEPEST = 48
"""A unit's options may be nested 20 deep, and each is a table in a list."""
_FENCE = re.compile(r"\A```\w*$|^```\s*\Z", re.MULTILINE)


def read(path: Path) -> Record:
    return parse(text_of(path), str(path))


def text_of(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def parse(text: str, place: str) -> Record:
    """The table that a file holds. JSON is told from TOML by its opening brace."""
    return checked(parse_any(text, place), place)


def is_json(text: str, place: str) -> bool:
    return text.lstrip().startswith("{") or place.lower().endswith(".json")


def parse_any(text: str, place: str) -> Any:
    """Whatever TOML or JSON holds, which may be another tool's."""
    # A file pasted from a forum may have kept its code fence, and its non-breaking spaces.
    text = _FENCE.sub("", text.replace("\u00a0", " "))
    if len(text) > LARGEST and not is_json(text, place):
        raise too_big(place, f"is past the limit of {LARGEST // 1000:,} kB")
    try:
        return _json(text, place) if is_json(text, place) else _toml(text, place)
    except RecursionError:
        raise refuse(place, "is nested too deeply", "Check that it is the right file.") from None


def checked(record: Any, place: str) -> Record:
    """The record, if it can be one of our files in a format that this version reads."""
    if not isinstance(record, dict) or not record:
        fix = "`warwright show UNIT --toml` prints a unit file to start from."
        raise refuse(place, "holds no table of keys", fix)
    _check_depth(record, place, 0)
    version = Fields(record, place).whole("format", 1, 10**6, FORMAT)
    if version > FORMAT:
        cause = f"is in format {version}, and this version of Warwright reads format {FORMAT}"
        raise refuse(place, cause, "Upgrade Warwright.")
    return record


def _toml(text: str, place: str) -> Any:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        cause, _, at = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", at)
        number = int(found[1]) if found else text.rstrip().count("\n") + 1
        raise _syntax(text, place, number, f"is not TOML ({cause.lower()[:80]})") from None


def once_each(pairs: list[tuple[str, Any]], place: str) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record:
            raise refuse(place, f"the key {quoted(key)} is written twice", "Keep one.")
        record[key] = value
    return record


def _json(text: str, place: str) -> Any:
    table = partial(once_each, place=place)
    try:
        return json.loads(text, object_pairs_hook=table, parse_int=lambda n: int(n[:30]))
    except json.JSONDecodeError as error:
        raise _syntax(text, place, error.lineno, f"is not JSON ({error.msg.lower()})") from None


def _syntax(text: str, place: str, number: int, cause: str) -> Exception:
    line = "".join(text.split("\n")[number - 1 : number]).strip()
    if re.search("[=:[,] *[\u201c\u201d\u2018\u2019]", line):
        fix = "Replace its curly quotes with straight ones."
    elif "overwrite" in cause or "duplicate" in cause:
        fix = "Write each key once."
    elif "JSON" in cause and line.startswith(("//", "/*", "#")):
        fix = "JSON has no comments, so delete it."
    elif "JSON" in cause and (line.startswith(("}", "]")) or "trailing comma" in cause):
        fix = "Delete any comma before a closing bracket, and check that the brackets pair up."
    else:
        fix = 'Put text such as "4+" or "D3" in quotes, and check the commas and brackets.'
    return refuse(f"{place}, line {number}", f"{quoted(line)} {cause}", fix)


def _check_depth(value: Any, place: str, depth: int) -> None:
    if depth > _DEEPEST:
        raise refuse(place, "is nested too deeply", "Check that it is the right file.")
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _check_depth(inner, place, depth + 1)


def without_nulls(value: Any) -> Any:
    """JSON has null and TOML has not. A key that is null is one left out."""
    if isinstance(value, dict):
        return {key: without_nulls(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list) and None in value:
        raise refuse("", "a list that holds null cannot be written as TOML", "Leave the null out.")
    return list(map(without_nulls, value)) if isinstance(value, list) else value


def to_json(record: Record) -> str:
    return (
        json.dumps({"format": FORMAT, **record}, indent=2, ensure_ascii=False, default=str) + "\n"
    )


def to_toml(record: Record, comment: str = "") -> str:
    """A record as a file that a player would write: small tables inline, and a format number."""
    import tomlkit  # Only writing pays for this import.

    def filled(table: Any, values: Record) -> Any:
        for key, value in values.items():
            if isinstance(value, dict) and not _flat(value):
                table[key] = filled(tomlkit.table(), value)
            elif isinstance(value, dict):
                table[key] = tomlkit.inline_table()
                table[key].update(value)
            elif isinstance(value, list) and value and all(isinstance(v, dict) for v in value):
                table[key] = tomlkit.aot()
                for item in value:
                    table[key].append(filled(tomlkit.table(), item))
            else:
                table[key] = value
        return table

    document = tomlkit.document()
    for line in comment.splitlines():
        document.add(tomlkit.comment(CONTROLS.sub("", line)))
    return tomlkit.dumps(filled(document, without_nulls({"format": FORMAT, **record})))


def _flat(table: Record) -> bool:
    return not any(isinstance(value, dict | list) for value in table.values())
