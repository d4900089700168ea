"""The modifiers that hold whatever else is in the army. The rest need a roster, and are left."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from warwright.formats.battlescribe.documents import Document
from warwright.formats.battlescribe.values import ZERO, Element, local, number


class Modifier(NamedTuple):
    action: str
    field: str
    """A word such as name or hidden, or the id of a cost, a constraint or a characteristic."""
    value: str
    join: str = " "
    per_model: Fraction | None = None
    """How often it repeats for each model in the unit, if it does."""

    def on_number(self, old: Fraction) -> Fraction:
        value = number(self.value)
        if value is None:
            return old
        changed = {"set": value, "increment": old + value, "decrement": old - value}
        return changed.get(self.action, old)

    def on_text(self, old: str) -> str:
        if self.action == "set":
            return self.value
        if self.action == "append":
            return old + ("" if self.value.startswith(",") else self.join) + self.value
        if self.action == "prepend":
            return self.value + self.join + old
        # A roll or a distance keeps its mark: 4+ less one is 3+.
        digits = old.rstrip('+"')
        value = number(digits)
        if value is None or self.action not in ("increment", "decrement"):
            return old
        return f"{float(self.on_number(value)):g}{old[len(digits) :]}"


def unconditional(section: Element, document: Document) -> Iterator[Modifier]:
    """From a `modifiers` or `modifierGroups` element, in order."""
    for element in section:
        parts = {local(part.tag): part for part in element if len(part)}
        if "conditions" in parts or "conditionGroups" in parts:
            continue
        if local(element.tag) == "modifierGroup":
            if "repeats" not in parts:
                for part in parts.values():
                    yield from unconditional(part, document)
            continue
        get = element.get
        if get("affects"):  # It changes some other entry.
            continue
        field, rate = get("field", ""), None
        if "repeats" in parts:
            rate = sum(filter(None, (_rate(one, document) for one in parts["repeats"])), ZERO)
            if not rate:
                continue
        yield Modifier(get("type", ""), field, get("value", ""), get("join", " "), rate)


def _rate(repeat: Element, document: Document) -> Fraction | None:
    get = repeat.get
    if get("scope") in ("roster", "force") or get("field") != "selections":
        return None
    every, times = number(get("value", "1")), number(get("repeats", "1"))
    if every and times and _counts_models(get("childId", ""), document):
        return times / every
    return None


def _counts_models(counted: str, document: Document) -> bool:
    if counted == "model":
        return True
    found = document.find(counted)
    if found is None:
        return False
    # Some books type their rank and file as an upgrade, of which a unit must take several.
    return found[0].get("type") == "model" or any(
        limit.get("type") == "min" and (number(limit.get("value", "")) or 0) > 1
        for limit in found[0].iterfind("{*}constraints/*")
    )


def is_hidden(hidden: bool, modifiers: list[Modifier]) -> bool:
    for modifier in modifiers:
        if modifier.field == "hidden" and modifier.action == "set" and not modifier.per_model:
            hidden = modifier.value == "true"
    return hidden


def text_of(field: str | None, text: str, modifiers: list[Modifier]) -> str:
    for modifier in modifiers:
        if modifier.field == field and not modifier.per_model:
            text = modifier.on_text(text)
    return text
