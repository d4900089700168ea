"""Results as plain data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from warwright.dice.distribution import Distribution


def to_json(result: object) -> Any:
    """Any command's result as the dicts, lists and numbers that `--json` prints."""
    if isinstance(result, Distribution):
        return {"mean": result.mean, "pmf": result.pmf.tolist()}
    if is_dataclass(result):
        names = (field.name for field in fields(result) if not field.name.startswith("_"))
        return {name: to_json(getattr(result, name)) for name in names}
    if isinstance(result, Mapping):
        return {key: to_json(value) for key, value in result.items()}
    if isinstance(result, tuple | list):
        return [to_json(item) for item in result]
    return result
