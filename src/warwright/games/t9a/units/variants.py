"""Other values that a design or an upgrade has once the unit has taken certain options."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from warwright.core.errors import refuse
from warwright.core.fields import Fields, Record
from warwright.core.names import fold, listed

Variants = Sequence[tuple[tuple[str, ...], Record]]
"""The options that each one needs, and the keys that it replaces."""


def read_variants(fields: Fields) -> Variants:
    """Their keys are checked when they are used, with those of what they change."""
    written = fields.raw("variants", [])
    if not isinstance(written, list) or not all(isinstance(each, dict) for each in written):
        raise fields.refuse("variants", "must be a list of tables")
    found = []
    for record in written:
        needs = Fields(record, fields.place, "variants.").texts("with")
        if not needs:
            raise fields.refuse("variants", "has one with no `with`", "Name the options it needs.")
        found.append((needs, {key: record[key] for key in record if fold(key) != "with"}))
    return found


def keys_with(variants: Variants, taken: Collection[str], place: str) -> Record:
    """The keys of the variant that holds. `taken` has the folded names of the unit's options."""
    met = [(needs, keys) for needs, keys in variants if all(fold(n) in taken for n in needs)]
    if not met:
        return {}
    needs, keys = max(met, key=lambda variant: len(variant[0]))
    names = list(dict.fromkeys(name for each, _ in met for name in each))
    if len(names) > len(needs):
        cause = f"its profile or price with {listed(names)} together is not known"
        raise refuse(place, cause, "Leave one of them out.")
    check_doubt(Fields(keys, place), listed(needs), place)
    return keys


def check_doubt(fields: Fields, option: str, place: str) -> None:
    if doubt := fields.text("doubt", ""):
        raise refuse(place, f"its profile with {option} is in doubt: {doubt.removesuffix('.')}")
