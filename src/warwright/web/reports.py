"""A result as JSON, with the words that the command line has for it if they are wanted."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from warwright.results import Comparison
from warwright.views.as_json import to_json
from warwright.views.report import Film, Report

_REPORTS = {
    "units": "library_reports.units_report",
    "show": "library_reports.show_report",
    "cost": "library_reports.cost_report",
    "rules": "library_reports.rules_report",
    "odds": "combat_reports.odds_report",
    "fight": "combat_reports.fight_report",
    "chance": "combat_reports.chance_report",
    "check": "army_reports.check_report",
    "load": "army_reports.import_report",
    "battle": "battle_reports.battle_report",
    "replay": "battle_reports.replay_report",
    "matrix": "matrix_report.matrix_report",
    "balance": "balance_report.balance_report",
    "exploits": "exploit_report.exploit_report",
    "optimise": "optimise_report.optimise_report",
}


def told(name: str, result: object, with_report: bool) -> dict[str, Any]:
    keys: dict[str, Any] = to_json(result)
    if not with_report:
        return keys
    module, _, function = _REPORTS[name].partition(".")
    if isinstance(result, Comparison):
        function = f"{name}_comparison"
    report: Report = getattr(import_module(f"warwright.views.{module}"), function)(result)
    blocks = [
        {"type": type(block).__name__.lower(), **_named(block)}
        for block in report.blocks
        if not isinstance(block, Film)
    ]
    return {**keys, "report": {"answer": report.answer, "blocks": to_json(blocks)}}


def _named(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {key: _named(inner) for key, inner in value._asdict().items()}
    return list(map(_named, value)) if isinstance(value, list | tuple) else value
