"""A result as JSON, with the words that the command line has for it if they are wanted."""

from __future__ import annotations

from typing import Any

from warwright.views.as_json import to_json
from warwright.views.report import ReplayViewer
from warwright.views.reports.by_command import report_of


def result_json(name: str, result: object, with_report: bool) -> dict[str, Any]:
    keys: dict[str, Any] = to_json(result)
    if not with_report:
        return keys
    report = report_of(name, result)
    blocks = [
        {"type": type(block).__name__.lower(), **_as_dicts(block)}
        for block in report.blocks
        if not isinstance(block, ReplayViewer)
    ]
    return {**keys, "report": {"answer": report.answer, "blocks": to_json(blocks)}}


def _as_dicts(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {key: _as_dicts(inner) for key, inner in value._asdict().items()}
    return list(map(_as_dicts, value)) if isinstance(value, list | tuple) else value
