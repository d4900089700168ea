"""A result as JSON, with the words that the command line has for it if they are wanted."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from warwright.results.combat import Comparison
from warwright.views.as_json import to_json
from warwright.views.report import ReplayViewer, Report

_REPORTS = {
    "units": "library.units_report",
    "show": "library.show_report",
    "cost": "library.cost_report",
    "rules": "library.rules_report",
    "odds": "combat.odds_report",
    "fight": "combat.fight_report",
    "chance": "combat.chance_report",
    "check": "armies.check_report",
    "load": "armies.import_report",
    "battle": "battles.battle_report",
    "replay": "battles.replay_report",
    "matrix": "matrix.matrix_report",
    "balance": "balance.balance_report",
    "exploits": "exploits.exploit_report",
    "optimise": "optimise.optimise_report",
}


def result_json(name: str, result: object, with_report: bool) -> dict[str, Any]:
    keys: dict[str, Any] = to_json(result)
    if not with_report:
        return keys
    module, _, function = _REPORTS[name].partition(".")
    if isinstance(result, Comparison):
        function = f"{name}_comparison"
    report: Report = getattr(import_module(f"warwright.views.reports.{module}"), function)(result)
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
