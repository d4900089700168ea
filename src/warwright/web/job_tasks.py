"""A worker's side of a job: the long function, and the news of it that goes to the server."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Any, NamedTuple

from warwright.web import calls, folder, worker
from warwright.web.replies import Reply, json_reply
from warwright.web.reports import told

_SHARE_FOR_UPDATES = 0.05
"""The most of a job's time to spend on sending its result so far."""


class Inputs(NamedTuple):
    versions: dict[str, str | None]


class Progress(NamedTuple):
    done: int
    total: int


class SoFar(NamedTuple):
    """The result, were the job to stop now."""

    reply: Reply


class _CheckedError(Exception):
    """Ends a function at its first progress, by when it has checked its input."""


def run(name: str, given: dict[str, Any], report: bool) -> dict[str, Any] | None:
    # Taken first, so that a file saved while the job starts counts as changed.
    worker.send(Inputs(_versions(name, given)))
    return _call(name, given, report, worker.send)


def check(name: str, given: dict[str, Any]) -> None:
    """Refuse bad input now, for a job that has to wait its turn."""

    def stop(news: object) -> None:
        raise _CheckedError

    with suppress(_CheckedError):
        _call(name, given, False, stop)


def changes(name: str, given: dict[str, Any], then: dict[str, str | None]) -> dict[str, Any]:
    now = _versions(name, given)
    return {"changed": [what for what, version in then.items() if now.get(what) != version]}


def _versions(name: str, given: dict[str, Any]) -> dict[str, str | None]:
    """A battle knows just what it reads. The lab may draw on any of its game's saved files."""
    if name == "battle":
        from warwright.web import battle_tasks

        return battle_tasks.versions(given)
    game = given["game"]
    saved = {each.file: each.version for each in folder.saved_files() if game in (None, each.game)}
    return {folder.house_name(game): None, **saved} if game else saved


def _call(
    name: str, given: dict[str, Any], report: bool, send: Callable[[object], None]
) -> dict[str, Any] | None:
    if name == "battle":
        return _battle(given, report, send)
    return calls.call(name, {**given, "progress": lambda *how: send(Progress(*how))}, report)


def _battle(
    given: dict[str, Any], report: bool, send: Callable[[object], None]
) -> dict[str, Any] | None:
    from warwright.api.battles.series import Series
    from warwright.results.battles import Interrupted
    from warwright.web.battle_tasks import matchup_of
    from warwright.workers.batches import Batch

    began, spent = perf_counter(), 0.0

    def progress(done: int, total: int) -> None:
        nonlocal spent
        now = perf_counter()
        if spent <= _SHARE_FOR_UPDATES * (now - began) and (result := series.so_far()):
            send(SoFar(json_reply(told("battle", result, report))))
            spent += perf_counter() - now
        send(Progress(done, total))

    series = Series(matchup_of(given), given["games"])
    try:
        return told("battle", series.play(Batch(progress=progress)), report)
    except Interrupted as stop:
        return None if stop.result is None else told("battle", stop.result, report)
