"""Magic items and army rules: those that a design names for itself, and whose they are."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from warwright.core.names import fold
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.effects import AURA_FACTS, Effect, Kit, Source
from warwright.core.rules.kits import read_kit
from warwright.core.rules.spells import ONE_USE, spell_of
from warwright.games.t9a.units.words.conditions import ATTACKERS
from warwright.games.t9a.units.words.items import OF_AN_ATTACK, STRIKING_BACK, WHOLE_MODEL
from warwright.games.t9a.units.words.rolls import LOSABLE

MAGIC_ITEM = "magic item"
"""A kind of rule."""

_LOSSES = {f"loses {rule}": words for rule, words in LOSABLE.items()}


def declared(name: str, phrases: Sequence[str], book: Book, place: str) -> Kit:
    """Some phrases under one name, by which results list them. A unit has it only once."""
    kit = read_kit(phrases, book, place)
    rule = Rule(f"declared:{fold(name)}", name, "ability", "", "", "published")
    own = Source(name, None, "ability", declared=rule)
    within: dict[Source | None, Source] = {}
    for each in kit.sources:
        if each.kind != "phrase":
            within[each] = replace(each, parent=within.get(each.parent, own))
    effects = (effect._replace(source=within.get(effect.source, own)) for effect in kit.effects)
    return Kit((own, *within.values()), tuple(effects))


def is_of_an_ability(effect: Effect) -> bool:
    root = effect.source.lineage[-1]
    return bool(root.declared) or root.kind == MAGIC_ITEM


def is_for_others(effect: Effect) -> bool:
    """Whether it reaches past the part that bears it."""
    return any(when.fact in (*AURA_FACTS, WHOLE_MODEL, STRIKING_BACK) for when in effect.when)


def is_on_attackers(effect: Effect) -> bool:
    return any(when.fact == ATTACKERS for when in effect.when)


def without_the_lost(kit: Kit) -> Kit:
    """Without the rules that another takes away. What it gives to others stays."""
    losses = (e.word for e in kit.effects if e.word in _LOSSES and not e.when)
    if not (lost := {word for loss in losses for word in _LOSSES[loss]}):
        return kit
    kept = (effect for effect in kit.effects if effect.word not in lost or is_for_others(effect))
    return Kit(kit.sources, tuple(kept))


def said_of(kit: Kit, fact: str) -> Kit:
    """The effects that wait for a fact, such as those of the hits of a Sweeping Attack."""
    return Kit(effects=tuple(e for e in kit.effects if any(when.fact == fact for when in e.when)))


def shared_out(kit: Kit, crew: Sequence[str]) -> Kit:
    """Only what an ability does to attacks stays with a part, and then each of a `crew` has it."""
    effects = []
    for effect in kit.effects:
        parts: Sequence[str | None] = [effect.part]
        if any(when.fact == WHOLE_MODEL for when in effect.when):
            others = tuple(when for when in effect.when if when.fact != WHOLE_MODEL)
            effect, parts = effect._replace(when=others), [None]  # noqa: PLW2901
        elif effect.part and is_of_an_ability(effect):
            if is_for_others(effect) or effect.word not in OF_AN_ATTACK:
                parts = [None]
            elif effect.part == crew[0]:
                parts = crew
        effects += [effect if part == effect.part else effect._replace(part=part) for part in parts]
    return Kit(kit.sources, tuple(effects))


def one_use_items(kit: Kit) -> dict[str, list[Effect]]:
    """The effects that wait to be used, by their item's name. Bound spells are not among them."""
    items: dict[str, list[Effect]] = {}
    for effect in kit.effects:
        if any(when.fact == ONE_USE for when in effect.when) and not spell_of(effect):
            items.setdefault(effect.source.lineage[-1].label, []).append(effect)
    return items
