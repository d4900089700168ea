"""What each route gives, for OpenAPI. A function's result describes itself, by its own types."""

from __future__ import annotations

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import warwright as ww
from warwright.results.duel import DuelResult
from warwright.web.battle_tasks import Readiness
from warwright.web.bodies import Keys
from warwright.web.house_prices import PriceTable
from warwright.web.replies import JSON

_PLAIN = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


@dataclass(frozen=True)
class _Spread:
    """`pmf[n]` is the chance of exactly n."""

    mean: float
    pmf: list[float]


@dataclass(frozen=True)
class _Uploaded(ww.Imported):
    """What `import` gives, and a record to save. A catalogue has none."""

    record: Keys | None


@dataclass(frozen=True)
class _Game:
    id: str
    title: str
    has_flanks: bool
    scenario: str | None
    scenarios: list[str]
    armies: list[str]
    defences: list[str]
    fight: Keys | None


@dataclass(frozen=True)
class _Games:
    folder: str
    players: list[str]
    games: list[_Game]


@dataclass(frozen=True)
class _Job:
    id: str
    name: str
    page: str | None
    state: Literal["waiting", "running", "done", "cancelled", "failed"]
    stopping: bool
    done: int
    total: int | None
    seconds: float
    seconds_left: float | None
    message: str | None
    result: ww.Battle | ww.Matrix | ww.Balance | ww.Exploits | ww.Optimised | None


@dataclass(frozen=True)
class _Jobs:
    jobs: list[_Job]


@dataclass(frozen=True)
class _Changes:
    changed: list[str]


@dataclass(frozen=True)
class _Entry:
    file: str
    version: str | None
    kind: Literal["design", "designs", "army", "house"] | None
    name: str | None
    game: str | None
    problem: str | None


@dataclass(frozen=True)
class _File(_Entry):
    record: Keys | None
    text: str | None


@dataclass(frozen=True)
class _Deleted:
    id: str
    file: str


@dataclass(frozen=True)
class _Files:
    files: list[_Entry]
    deleted: list[_Deleted]


@dataclass(frozen=True)
class _Setting:
    id: str
    name: str
    summary: str
    authority: str
    default: Any
    choices: list[Any]
    between: list[float] | None
    value: Any


@dataclass(frozen=True)
class _House:
    file: str
    version: str | None
    text: str
    problem: str | None
    settings: list[_Setting]
    prices: list[PriceTable]


_GIVES: dict[str, Any] = {
    "units": ww.Units,
    "show": ww.Shown,
    "cost": ww.Cost,
    "chance": ww.Chance,
    "rules": ww.Rulebook,
    "check": ww.Checked,
    "odds": ww.Odds | ww.Comparison[ww.Odds],
    "fight": ww.Fight | ww.Comparison[ww.Fight],
    "load": ww.Imported,
    "upload": _Uploaded,
    "games": _Games,
    "jobs": _Jobs,
    **dict.fromkeys(("matrix_duel", "balance_duel"), DuelResult),
    "changes": _Changes,
    "battle_army": Readiness,
    "files": _Files,
    "delete": _Deleted,
    **dict.fromkeys(("replay", "one_game"), ww.Replay),
    **dict.fromkeys(("battle", "matrix", "balance", "exploits", "optimise", "job", "cancel"), _Job),
    **dict.fromkeys(("create", "read", "save", "restore"), _File),
    **dict.fromkeys(("house", "save_house"), _House),
}


def describe_results(document: dict[str, Any]) -> None:
    """Give a schema to each reply of an OpenAPI document that is JSON."""
    named = document["components"]["schemas"]
    for route in (route for methods in document["paths"].values() for route in methods.values()):
        for status, reply in route["responses"].items():
            if status.startswith("2") and JSON in reply.get("content", ()):
                reply["content"][JSON]["schema"] = _schema(_GIVES[route["operationId"]], {}, named)


def _schema(kind: Any, bound: Mapping[Any, Any], named: dict[str, Any]) -> dict[str, Any]:
    """As `to_json` writes a value of this type. `bound` is what its type variables stand for."""
    kind = bound[kind] if isinstance(kind, TypeVar) else kind
    kind = _Spread if kind is ww.Distribution else kind
    origin, inner = get_origin(kind) or kind, get_args(kind)
    if kind in _PLAIN:
        return {"type": _PLAIN[kind]}
    if origin is Literal:
        return {"enum": list(inner)}
    if origin in (Union, UnionType):
        return {"anyOf": [_schema(each, bound, named) for each in inner]}
    if is_dataclass(origin):
        return _reference(origin, [bound.get(each, each) for each in inner], named)
    if origin in (dict, Mapping):
        return {"type": "object", "additionalProperties": _schema(inner[1], bound, named)}
    if origin in (list, tuple, Sequence):
        items = [_schema(each, bound, named) for each in inner if each is not ...]
        return {"type": "array", **({"prefixItems": items} if items[1:] else {"items": items[0]})}
    assert kind is Any, kind
    return {}


def _type_name(kind: Any) -> str:
    if get_origin(kind) in (Union, UnionType):
        return "-or-".join(map(_type_name, get_args(kind)))
    return str(kind.__name__)


def _reference(kind: Any, inner: Sequence[Any], named: dict[str, Any]) -> dict[str, Any]:
    # A body may have the same name as a result, and so may another module's result.
    home = "workbench" if kind.__module__ == __name__ else kind.__module__.rpartition(".")[2]
    name = ".".join([home, kind.__name__.lstrip("_"), *map(_type_name, inner)])
    if name not in named:
        types = get_type_hints(kind)
        bound = dict(zip(getattr(kind, "__parameters__", ()), inner, strict=True))
        keys = [field.name for field in fields(kind) if not field.name.startswith("_")]
        schema = named[name] = {"type": "object", "required": keys}
        schema["properties"] = {key: _schema(types[key], bound, named) for key in keys}
        if not kind.__doc__.startswith(f"{kind.__name__}("):
            schema["description"] = inspect.cleandoc(kind.__doc__)
    return {"$ref": f"#/components/schemas/{name}"}
