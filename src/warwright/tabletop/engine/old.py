# OLD: the whole file
from typing import Any

from warwright.tabletop.engine import decisions as d


def Option(subject: Any, worth: Any, distance: float = 0.0, power: int = 0) -> d.Option:
    return d.Option(subject, distance, power, worth)


def Choice(side: Any, question: str, options: Any) -> d.Choice:
    return d.Choice(side, d.Question(question, ""), options, {})


def Target(side: Any, unit: Any, options: Any) -> d.Choice:
    return d.Choice(side, d.Question("shoot", "", "target"), options, {"unit": unit})


def Spend(side: Any, options: Any, saving: float) -> d.Choice:
    return d.Choice(side, d.Question("spend", "", "spend"), options, {"saving": saving})
