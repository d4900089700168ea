"""Request bodies, derived from the signatures of the functions that they are for.

Only types are checked here. The functions check the values.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, get_type_hints

from pydantic import BaseModel, ConfigDict, create_model

Keys: TypeAlias = dict[str, Any]
"""The keys of a design, an army or a house file."""
Source: TypeAlias = str | Keys
"""A file in the folder or a sample army's name, or else the keys of one that is not saved."""

_WITHHELD = {
    # These name a file to write.
    *("output", "replace", "fix", "save", "checkpoint"),
    # These say where and how the work runs, which is for the server to decide.
    *("jobs", "cluster", "progress", "watch"),
    # Several files go to `upload`, or to `load` as their folder.
    "more",
}
_JSON_TYPES: dict[str, Any] = {
    "Unit": str,
    "PathLike": {str: str},  # So that `PathLike[str]` reads as `str`.
    "Paths": list[str],
    "Sequence": list,
    "Record": Keys,
    "Imported": Keys,
    "ArmySource": Source,
    "UnitSource": Source,
    "House": Source | None,
}
"""What a request sends in place of each type that the signatures name. Add any new alias."""


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


def body_for(
    function: Callable[..., Any], title: str = "", without: Sequence[str] = (), **overrides: Any
) -> type[Body]:
    """A key for each parameter. An override is a key's type and default (`...` if it has none)."""
    types = get_type_hints(function, localns=_JSON_TYPES)
    fields: dict[str, Any] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if name in _WITHHELD or name in without:
            continue
        kind, default = types[name], parameter.default
        if parameter.kind is parameter.VAR_POSITIONAL:
            kind = list[kind]  # type: ignore[valid-type]
        elif name == "designs" and kind == list[str]:
            kind = list[Source]  # Unlike other paths, a design need not be saved.
        if isinstance(default, tuple):
            default = list(default)
        fields[name] = kind, ... if default is parameter.empty else default
    title = title or function.__name__.title().replace("_", "")
    return create_model(f"{title}Request", __base__=Body, **fields | overrides)
