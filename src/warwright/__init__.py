"""Warwright: design a unit, get the exact odds of a fight, and learn whether its price is fair.

The public API is `__all__`. All else, the interface for adding a game included, is internal.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from warwright.api.armies import check, export, load
    from warwright.api.balance import balance
    from warwright.api.battles import battle
    from warwright.api.browsing import rules, show, unit, units
    from warwright.api.chances import chance
    from warwright.api.exploits import exploits
    from warwright.api.fighting import fight, odds
    from warwright.api.matrix import matrix
    from warwright.api.optimise import optimise
    from warwright.api.pricing import cost
    from warwright.api.replays import replay
    from warwright.army_results import Checked, Exported, Imported
    from warwright.battle_results import Battle, Interrupted, Replay
    from warwright.core.errors import InputError, InputWarning, LimitError
    from warwright.core.units import Unit
    from warwright.dice.distribution import Distribution
    from warwright.lab_results.balance import Balance
    from warwright.lab_results.exploits import Exploits
    from warwright.lab_results.matrix import Matrix
    from warwright.lab_results.optimise import Optimised
    from warwright.results import Chance, Comparison, Cost, Fight, Odds, Rulebook, Shown, Units
    from warwright.views.as_json import to_json
    from warwright.web.launching import serve

__all__ = [
    "Balance",
    "Battle",
    "Chance",
    "Checked",
    "Comparison",
    "Cost",
    "Distribution",
    "Exploits",
    "Exported",
    "Fight",
    "Imported",
    "InputError",
    "InputWarning",
    "Interrupted",
    "LimitError",
    "Matrix",
    "Odds",
    "Optimised",
    "Replay",
    "Rulebook",
    "Shown",
    "Unit",
    "Units",
    "balance",
    "battle",
    "chance",
    "check",
    "cost",
    "exploits",
    "export",
    "fight",
    "load",
    "matrix",
    "odds",
    "optimise",
    "replay",
    "rules",
    "serve",
    "show",
    "to_json",
    "unit",
    "units",
]

_HOMES = {
    "api.armies": ("check", "export", "load"),
    "army_results": ("Checked", "Exported", "Imported"),
    "api.battles": ("battle",),
    "battle_results": ("Battle", "Interrupted", "Replay"),
    "api.browsing": ("rules", "show", "unit", "units"),
    "api.chances": ("chance",),
    "api.fighting": ("fight", "odds"),
    "api.balance": ("balance",),
    "api.exploits": ("exploits",),
    "lab_results.exploits": ("Exploits",),
    "api.matrix": ("matrix",),
    "lab_results.balance": ("Balance",),
    "lab_results.matrix": ("Matrix",),
    "api.optimise": ("optimise",),
    "lab_results.optimise": ("Optimised",),
    "api.pricing": ("cost",),
    "api.replays": ("replay",),
    "core.errors": ("InputError", "InputWarning", "LimitError"),
    "core.units": ("Unit",),
    "dice.distribution": ("Distribution",),
    "results": ("Chance", "Comparison", "Cost", "Fight", "Odds", "Rulebook", "Shown", "Units"),
    "views.as_json": ("to_json",),
    "web.launching": ("serve",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        # Names are imported when first used, so that a command loads only what it needs.
        for module, names in _HOMES.items():
            if name in names:
                value = globals()[name] = getattr(import_module(f"warwright.{module}"), name)
                return value
        raise AttributeError(f"module 'warwright' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
