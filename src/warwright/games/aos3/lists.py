"""What Age of Sigmar supplies for armies and for other tools' files."""

from __future__ import annotations

from importlib import import_module
from typing import Any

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
    check=lambda *_: None,
    design=_hook("catalogue", "design"),
    size_and_price=_hook("catalogue", "size_and_price"),
    foreign=_hook("statshammer", "foreign"),
)
