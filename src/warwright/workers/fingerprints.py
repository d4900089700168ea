"""Digests that tell one run's inputs from another's, in any process and under any hash seed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

_PROTOCOL = 4


@cache
def release() -> str:
    """The version, and a digest of the code and data: an edited copy gives other results."""
    from importlib.metadata import version

    home = Path(__file__).parents[1]
    files = {
        path.relative_to(home).as_posix(): path.read_text(encoding="utf-8")
        for path in home.rglob("[!.]*")
        if path.suffix in (".py", ".toml")
    }
    return f"{version('warwright')} (build {fingerprint(sorted(files.items()))[:8]})"


def versions() -> dict[str, str]:
    """What else should be the same on every computer of a cluster."""
    from importlib.metadata import version
    from platform import python_version

    return {"Python": python_version(), "NumPy": version("numpy"), "Dask": version("distributed")}


def fingerprint(value: object) -> str:
    """A pickle would not do: it changes with the order of a set, and with what a cache holds."""
    return _digest(value, {}).hex()


def _digest(value: object, seen: dict[int, tuple[object, bytes]]) -> bytes:
    if value is None or isinstance(value, str | bytes | int | float | range | Enum):
        return _joined([repr(value).encode(errors="backslashreplace")])
    if id(value) not in seen:
        # The value is kept so that no other takes its id, and is marked in case it holds itself.
        seen[id(value)] = value, b"itself"
        parts: Iterable[bytes] = (_digest(part, seen) for part in _parts(value))
        kind = _joined([type(value).__qualname__.encode()])
        content = _joined(sorted(parts) if isinstance(value, set | frozenset) else parts)
        seen[id(value)] = value, _joined([kind, content])
    return seen[id(value)][1]


def _parts(value: Any) -> Iterable[object]:
    if hasattr(value, "__qualname__"):
        return value.__module__, value.__qualname__
    if is_dataclass(value):
        # A private field is a cache.
        return [getattr(value, each.name) for each in fields(value) if each.name[0] != "_"]
    if isinstance(value, Mapping):
        return [part for item in value.items() for part in item]
    if isinstance(value, list | tuple | set | frozenset):
        return value
    reduced = value.__reduce_ex__(_PROTOCOL)
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]


def _joined(parts: Iterable[bytes]) -> bytes:
    digest = blake2b(digest_size=12)
    for part in parts:
        digest.update(part)
    return digest.digest()
