"""The options that a unit line could take, each with its price and the line that it would make."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from warwright.api.context import CommandContext
from warwright.core.errors import InputError
from warwright.core.fields import Record
from warwright.core.names import fold
from warwright.core.pricing.prices import NoPriceError, Price
from warwright.core.rules.book import Rule
from warwright.core.rules.forms import Menu, Offer
from warwright.core.rules.kits import acts_in, find_rule
from warwright.core.units.cards import Card
from warwright.core.units.lines import parse_lines, split
from warwright.library.games import form_of, forms_of, lists_of
from warwright.library.house import House
from warwright.library.resolve import Library

_COUNTED = re.compile(r"\d+ ?x? (?=\D)", re.IGNORECASE)
_ATTACKS = {"fight": ("fight", "missile:"), "shooting": ("odds", "melee:")}
"""The command in which an option must act to be offered, and the prefix that rules it out."""


@dataclass(frozen=True, slots=True)
class Toggle:
    label: str
    summary: str
    taken: bool
    line: str
    """The whole unit line, once this is toggled."""
    points: float | None = None
    """What having it adds to the unit's price."""
    why: str = ""
    """Why taking it would make the unit illegal."""


@dataclass(frozen=True, slots=True)
class Toggles:
    label: str
    one: bool
    options: tuple[Toggle, ...]


@dataclass(frozen=True, slots=True)
class UnitOptions:
    game: str
    name: str
    models: int
    points: float | None
    """With the characters that join it."""
    unpriced: tuple[str, ...]
    """What the line has that `points` leaves out."""
    card: Card
    rest: str
    """The line without its count."""
    groups: tuple[Toggles, ...]
    others: tuple[Toggle, ...]
    """What the line has and no group offers."""


def options(
    line: str,
    library: Library,
    *,
    purpose: str = "fight",
    choices: Record | None = None,
    house: House = None,
) -> UnitOptions:
    """`purpose` is fight, shooting or army. `choices` are the army's own, such as its legion."""
    picker = _Picker(line, CommandContext([line], library, house), choices or {})
    buffs = Menu("Buffs", form_of(picker.table.game).get("buffs", ()), purposes=("fight",))
    menus = (*forms_of(picker.table.game).menus(picker.mustered, picker.book), buffs)
    wanted = "fight" if purpose in _ATTACKS else purpose
    groups = [picker.toggles(menu, purpose) for menu in menus if wanted in menu.purposes]
    points, unpriced = picker.with_characters()
    return UnitOptions(
        game=picker.table.game,
        name=picker.unit.name,
        models=picker.price.models if picker.price else picker.unit.size(),
        points=points,
        unpriced=unpriced,
        card=picker.table.rules.card(picker.mustered),
        rest=", ".join([picker.name, *picker.written]),
        groups=tuple(group for group in groups if group.options),
        others=tuple(picker.others()),
    )


def weigh(without: Price | None, having: Price | None) -> tuple[float | None, str]:
    """What something adds to a price, if it has one, and the rules that it alone breaks."""
    if without is None or having is None:
        return None, ""
    why = (problem.message for problem in having.problems if problem not in without.problems)
    is_priced = set(having.unpriced) <= set(without.unpriced)
    return having.total - without.total if is_priced else None, " ".join(why)


class _Picker:
    """One unit line, and what becomes of it as each option is tried."""

    def __init__(self, line: str, table: CommandContext, choices: Record) -> None:
        self.table, self.book, self.unit = table, table.book, table.units[0]
        self.head, *self.written = [line] if table.library.is_whole(line) else split(line)
        title = next((text for text in self.written[:1] if text not in self.unit.options), "")
        if title and fold(self.unit.name).endswith(fold(title)):
            self.head += f", {self.written.pop(0)}"
        counted = self.unit.count and parse_lines(self.head)[0].models
        self.name = _COUNTED.sub("", self.head, count=1) if counted else self.head
        given = (
            lists_of(table.game).army_options(choices, self.unit.design, self.book)
            if choices
            else ()
        )
        # An entry of a list, as ARMY#NAME, brings options that its line does not write.
        self._fixed = [*(o for o in self.unit.options if o not in self.written), *(given or ())]
        self._joined = [text for text in self.written if text not in self.unit.options]
        self._offered: set[str] = set()
        self.mustered, self.price = self._tried(self.written)

    def _tried(self, written: Sequence[str]) -> tuple[Any, Price | None]:
        own = (text for text in written if text not in self._joined)
        mustered = self.table.muster(replace(self.unit, options=(*self._fixed, *own), stated=None))
        try:
            return mustered, self.table.rules.price(mustered, self.book)
        except NoPriceError:
            return mustered, None

    def with_characters(self) -> tuple[float | None, tuple[str, ...]]:
        """What the whole line costs, and what that leaves out."""
        if self.price is None:
            return None, ()
        points, unpriced = self.price.total, list(self.price.unpriced)
        for character in self.unit.joined:
            try:
                [price] = self.table.prices(character)
            except NoPriceError:
                unpriced.append(character.name)
            else:
                points += price.total
                unpriced += price.unpriced
        return points, tuple(dict.fromkeys(unpriced))

    def toggles(self, menu: Menu, purpose: str) -> Toggles:
        offers = [each if isinstance(each, Offer) else Offer(each) for each in menu.offers]
        named = {offer: [t for t in self.written if self._names(t, offer)] for offer in offers}
        usual = offers[0] if menu.usual and offers and not any(named.values()) else None
        # One of a set, such as a legion, may matter for the options that it opens.
        is_sifted = purpose in _ATTACKS and not (menu.one and menu.purposes == ("fight",))
        toggles = []
        for offer, texts in named.items():
            rule = self._rule(offer.label or _first(offer))
            if not texts and is_sifted and rule and not self._bears(rule, *_ATTACKS[purpose]):
                continue
            dropped = [text for each in named.values() for text in each] if menu.one else texts
            written = [text for text in self.written if text not in dropped]
            if texts:
                # "full command" is three options, of which the other two stay.
                rest = (o for o in offers if o != offer and set(named[o]) & set(texts))
                written += map(_first, rest)
            elif offer != usual:
                written.append(_first(offer))
            self._offered.update(texts)
            label = offer.label or (rule.name if rule and rule.x is None else _first(offer))
            toggle = Toggle(
                label=label[:1].upper() + label[1:],
                summary=rule.summary if rule else "",
                taken=bool(texts) or offer == usual,
                line=", ".join([self.head, *written]),
            )
            try:
                toggles.append(self._weighed(toggle, written))
            except InputError:
                if toggle.taken:
                    toggles.append(toggle)
        return Toggles(menu.label, menu.one, tuple(toggles))

    def _weighed(self, toggle: Toggle, written: Sequence[str]) -> Toggle:
        before, after = self.price, self._tried(written)[1]
        points, why = weigh(after, before) if toggle.taken else weigh(before, after)
        return replace(toggle, points=points, why=why)

    def others(self) -> Iterator[Toggle]:
        for text in self.written:
            if text and text not in self._offered:
                rule, rest = self._rule(text), (each for each in self.written if each != text)
                yield Toggle(
                    text, rule.summary if rule else "", True, ", ".join([self.head, *rest])
                )

    def _rule(self, text: str) -> Rule | None:
        found = find_rule(text, self.book)
        return found[0] if found else None

    def _bears(self, rule: Rule, command: str, barred: str) -> bool:
        is_barred = rule.effects and all(barred in effect for effect in rule.effects)
        return command in (rule.acts_in if is_barred else acts_in(rule, self.book))

    def _names(self, text: str, offer: Offer) -> bool:
        """Whether an option of the line is this one, as "2 greatblades" is "Greatblade"."""
        spellings = set(map(_key, offer.names.split("|")))
        rule = self._rule(text)
        if rule and rule is self._rule(_first(offer)):
            return True
        counted = _COUNTED.match(text)
        return _key(text) in spellings or bool(counted and _key(text[counted.end() :]) in spellings)


def _first(offer: Offer) -> str:
    """As a line can hold it: "Look Out, Sir!" would be two options."""
    return offer.names.partition("|")[0].replace(",", "")


def _key(text: str) -> tuple[str, bool]:
    """Folding drops a sign, and "-1 to hit" is not "+1 to hit"."""
    return fold(text), text.startswith("-")
