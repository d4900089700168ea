"""Which report goes with each command. Only that report's module is imported."""

from __future__ import annotations

from importlib import import_module

from warwright.results.combat import Comparison
from warwright.views.report import Report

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
    "catalogues": "catalogues.catalogues_report",
    "remove": "catalogues.removal_report",
    "battle": "battles.battle_report",
    "replay": "battles.replay_report",
    "matrix": "matrix.matrix_report",
    "balance": "balance.balance_report",
    "exploits": "exploits.exploit_report",
    "optimise": "optimise.optimise_report",
}


def report_of(command: str, result: object, **options: object) -> Report:
    module, _, function = _REPORTS[command].partition(".")
    if isinstance(result, Comparison):
        function = f"{command}_comparison"
    make = getattr(import_module(f"warwright.views.reports.{module}"), function)
    report: Report = make(result, **options)
    return report
