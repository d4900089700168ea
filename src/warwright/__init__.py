"""Warwright: design a unit, get the exact odds of a fight, and learn whether its price is fair.

The public API is `__all__`. All else, the interface for adding a game included, is internal.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from warwright.api.armies.files import check, export, load
    from warwright.api.battles.replays import replay
    from warwright.api.battles.series import battle
    from warwright.api.lab.balance import balance
    from warwright.api.lab.exploits import exploits
    from warwright.api.lab.matrix import matrix
    from warwright.api.lab.optimise import optimise
    from warwright.api.units.browsing import rules, show, unit, units
    from warwright.api.units.chances import chance
    from warwright.api.units.fighting import fight, odds
    from warwright.api.units.pricing import cost
    from warwright.core.errors import InputError, InputWarning, LimitError
    from warwright.core.units.designs import Unit
    from warwright.dice.distribution import Distribution
    from warwright.results.armies import Checked, Exported, Imported
    from warwright.results.balance import Balance
    from warwright.results.battles import Battle, Interrupted, Replay
    from warwright.results.exploits import Exploits
    from warwright.results.matrix import Matrix
    from warwright.results.optimise import Optimised
    from warwright.results.units import (
        Chance,
        Comparison,
        Cost,
        Fight,
        Odds,
        Rulebook,
        Shown,
        Units,
    )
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
    "api.armies.files": ("check", "export", "load"),
    "results.armies": ("Checked", "Exported", "Imported"),
    "api.battles.series": ("battle",),
    "results.battles": ("Battle", "Interrupted", "Replay"),
    "api.units.browsing": ("rules", "show", "unit", "units"),
    "api.units.chances": ("chance",),
    "api.units.fighting": ("fight", "odds"),
    "api.lab.balance": ("balance",),
    "api.lab.exploits": ("exploits",),
    "results.exploits": ("Exploits",),
    "api.lab.matrix": ("matrix",),
    "results.balance": ("Balance",),
    "results.matrix": ("Matrix",),
    "api.lab.optimise": ("optimise",),
    "results.optimise": ("Optimised",),
    "api.units.pricing": ("cost",),
    "api.battles.replays": ("replay",),
    "core.errors": ("InputError", "InputWarning", "LimitError"),
    "core.units.designs": ("Unit",),
    "dice.distribution": ("Distribution",),
    "results.units": (
        "Chance",
        "Comparison",
        "Cost",
        "Fight",
        "Odds",
        "Rulebook",
        "Shown",
        "Units",
    ),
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
