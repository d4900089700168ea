"""What Age of Sigmar supplies for armies and for other tools' files."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from warwright.games.aos3 import army, choices, roster_options
from warwright.protocol import Lists


def _hook(module: str, name: str) -> Any:
    def call(*arguments: Any) -> Any:
        try:
            found = import_module(f"warwright.games.aos3.importing.{module}")
        except ModuleNotFoundError:
            return None
        return getattr(found, name)(*arguments)

    return call


LISTS: Lists[Any] = Lists(
    check=army.check,
    read_choices=choices.read_choices,
    roster_choice=choices.roster_choice,
    army_options=choices.army_options,
    roster_option=roster_options.roster_option,
    other_entry=choices.other_entry,
    design=_hook("catalogue", "design"),
    size_and_price=_hook("catalogue", "size_and_price"),
    foreign=_hook("statshammer", "foreign"),
)
