"""A worker's side of a job: the long function, and the messages that it sends to the server."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from time import perf_counter
from typing import Any, NamedTuple

import warwright as ww
from warwright.api.battles.series import Series
from warwright.web.folder.contents import house_name, saved_files
from warwright.web.replies import Reply, json_reply
from warwright.web.tasks import battles
from warwright.web.tasks.functions import call
from warwright.web.tasks.reports import result_json
from warwright.workers import worker
from warwright.workers.batches import Batch

_SHARE_FOR_UPDATES = 0.05
"""The most of a job's time to spend on sending partial results."""


class InputVersions(NamedTuple):
    versions: dict[str, str | None]


class Progress(NamedTuple):
    done: int
    total: int


class PartialResult(NamedTuple):
    """The result, were the job to stop now."""

    reply: Reply


@dataclass(frozen=True)
class Changes:
    changed: list[str]


class _CheckedError(Exception):
    """Ends a function when it first reports progress, by when it has checked its input."""


def run_job(name: str, given: dict[str, Any], report: bool) -> dict[str, Any] | None:
    # Taken first, so that a file saved while the job starts counts as changed.
    worker.send(InputVersions(_versions(name, given)))
    return _call(name, given, report, worker.send)


def check(name: str, given: dict[str, Any]) -> None:
    """Refuse bad input now, for a job that has to wait its turn."""

    def stop(message: object) -> None:
        raise _CheckedError

    with suppress(_CheckedError):
        _call(name, given, False, stop)


def changes(name: str, given: dict[str, Any], then: dict[str, str | None]) -> Changes:
    now = _versions(name, given)
    return Changes([what for what, version in then.items() if now.get(what) != version])


def _versions(name: str, given: dict[str, Any]) -> dict[str, str | None]:
    """A battle knows just what it reads. The lab may draw on any of its game's saved files."""
    if name == "battle":
        return battles.versions(given)
    game = given["game"]
    saved = {each.file: each.version for each in saved_files() if game in (None, each.game)}
    return {house_name(game): None, **saved} if game else saved


def _call(
    name: str, given: dict[str, Any], report: bool, send: Callable[[object], None]
) -> dict[str, Any] | None:
    if name == "battle":
        return _battle(given, report, send)
    return call(getattr(ww, name), given | {"progress": lambda *how: send(Progress(*how))}, report)


def _battle(
    given: dict[str, Any], report: bool, send: Callable[[object], None]
) -> dict[str, Any] | None:
    began, spent = perf_counter(), 0.0

    def progress(done: int, total: int) -> None:
        nonlocal spent
        now = perf_counter()
        if spent <= _SHARE_FOR_UPDATES * (now - began) and (result := series.so_far()):
            send(PartialResult(json_reply(result_json("battle", result, report))))
            spent += perf_counter() - now
        send(Progress(done, total))

    series = Series(battles.setup_of(given), given["games"])
    try:
        return result_json("battle", series.play(Batch(progress=progress)), report)
    except ww.Interrupted as stop:
        return None if stop.result is None else result_json("battle", stop.result, report)
