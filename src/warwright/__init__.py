"""Warwright: design a unit, get the exact odds of a fight, and learn whether its price is fair.

The public API is `__all__`, which `__init__.pyi` lists. All else, the interface for adding a game
included, is internal.
"""

import re
from importlib import import_module
from pathlib import Path

_STUB = Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
_MODULES = {name: module for module, name in re.findall(r"from (\S+) import (\w+) as", _STUB)}

__all__ = sorted(_MODULES)  # noqa: PLE0605


def __getattr__(name: str) -> object:
    # Names are imported when first used, so that a command loads only what it needs.
    if name not in _MODULES:
        raise AttributeError(f"module 'warwright' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(_MODULES[name]), name)
    return value


def __dir__() -> list[str]:
    return list(__all__)
