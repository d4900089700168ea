"""What a catalogue's unit may buy, as a design's `options` and `upgrades`."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from warwright.core.armies.imported import Entry
from warwright.core.names import fold
from warwright.core.pricing.prices import tidy
from warwright.core.rules.book import Book
from warwright.core.units.lines import without_marks
from warwright.games.whfb6.importing.gear import HEADING, SPELL_LIST, Gear, GearReader
from warwright.games.whfb6.importing.tree import UnitOption, held_below, price_of, split
from warwright.games.whfb6.importing.wordings import items_named


class OptionReader:
    def __init__(self, reader: GearReader, own: Gear, book: Book) -> None:
        """`own` is what the unit starts with. It gains its free armour and its usual steed."""
        self.options: dict[str, float] = {}
        self.upgrades: dict[str, Any] = {}
        self.may_lead = "general" in own.command
        self._reader = reader
        self._own = own
        self._book = book
        self._seen: set[tuple[str, tuple[str, ...]]] = set()

    def read(self, node: Entry, needs: tuple[str, ...] = ()) -> None:
        """`needs` are the options without which those below the node cannot be had."""
        held, offered = split(node)
        for child in held:
            if child.children and not SPELL_LIST.fullmatch(child.name):
                self.read(child, needs)
        for offer in offered:
            child = offer.node
            if SPELL_LIST.fullmatch(child.name) or (child.name, needs) in self._seen:
                continue
            self._seen.add((child.name, needs))
            if any(below.kind == "model" for below in child.children):
                # It is a detachment. A list that takes one holds a unit that cannot fight.
                continue
            if HEADING.fullmatch(child.name) and not child.points:
                self.read(child, needs)
            else:
                inner = self._offer(offer, needs)
                if child.children:
                    self.read(child, needs + inner)

    def _offer(self, offer: UnitOption, needs: tuple[str, ...]) -> tuple[str, ...]:
        """Record an offer, and return what those below it need."""
        node, gear = offer.node, Gear()
        self._reader.take(node, gear)
        once, each = node.points, node.points_per_model
        if node.children:
            once = price_of(node, list(held_below(node, False)), 0)
        usual = offer.instead_of
        refund = bool(usual and (usual.points or usual.points_per_model))
        if usual and refund:
            once, each = once - usual.points, each - usual.points_per_model
        if self._reader.alone and each:
            once, each = once + each, Fraction()
        name = without_marks(node.name)
        if gear.command:
            return self._command(name, gear, tidy(once))
        is_unknown = gear.ignored == [node.name] and gear == Gear(ignored=gear.ignored)
        if is_unknown and once and not (each or usual or needs):
            # Most offers are magic items, of which only the price is read.
            self.upgrades.setdefault(name, tidy(once))
            return ()
        replaces = self._replaced(offer, gear, needs)
        if "champion" in needs:
            self._for_the_champion(node, gear)
            replaces = replaces if gear.champion else []
        elif not (replaces or refund) and self._is_option(gear, tidy(once), tidy(each)):
            return ()
        keys = gear.keys()
        if len(keys.get("equipment", ())) == 1 and items_named(node.name):
            name = gear.equipment[0]
        prices = {"points": once, "per_model": each}
        keys = {key: tidy(n) for key, n in prices.items() if n} | keys
        lists = {"needs": needs, "replaces": replaces}
        keys |= {key: list(dict.fromkeys(texts)) for key, texts in lists.items() if texts}
        bare = keys.keys() == {"points", "ignored"} and list(map(fold, gear.ignored)) == [
            fold(name)
        ]
        self.upgrades.setdefault(name, keys["points"] if bare else keys)
        return ()

    def _command(self, name: str, gear: Gear, points: float) -> tuple[str, ...]:
        command = gear.command[0]
        if command == "general":
            self.may_lead = True
        elif command not in self.options:
            self.options[command] = points
            self._own.champion += gear.champion
            self._own.ignored += gear.ignored
            if command == "champion" and fold(name) != fold(command):
                self.upgrades[name] = {"needs": [command]}
        return (command,)

    def _replaced(self, offer: UnitOption, gear: Gear, needs: tuple[str, ...]) -> list[str]:
        if "champion" in needs:
            return [item for item in self._own.equipment if self._kind(item) == "missile weapon"]
        if offer.instead_of is None:
            return []
        usual = Gear()
        self._reader.take(offer.instead_of, usual)
        lost = [item for item in usual.equipment if item not in gear.equipment]
        gear.equipment = [item for item in gear.equipment if item not in usual.equipment]
        return lost + usual.rules + usual.ignored

    def _kind(self, item: str) -> str:
        rule = self._book.named(item)
        return rule.kind if rule else ""

    def _for_the_champion(self, node: Entry, gear: Gear) -> None:
        """A Marksman's own gun. It is spelt out, as a unit carries one named missile weapon."""
        phrases = [rule.removeprefix("rider: ") for rule in gear.rules]
        for item in gear.equipment:
            rule = self._book.named(item)
            if rule and rule.kind == "missile weapon":
                phrases += [each for each in rule.effects if not self._book.named(each)]
        shoots = any("range " in phrase for phrase in phrases)
        gear.ignored += [f"{node.name} in close combat"] if shoots else [node.name]
        gear.champion = phrases if shoots else []
        gear.equipment, gear.rules, gear.tables = [], [], {}

    def _is_option(self, gear: Gear, once: float, each: float) -> bool:
        """Record it as a plain item or the usual steed, if it is one."""
        own, keys = self._own, gear.keys()
        if once and not self._reader.alone:
            return False
        if keys.keys() == {"steed"} and "steed" not in own.tables:
            own.tables["steed"] = keys["steed"]
            self.options["steed"] = once + each
            return True
        if keys.keys() - {"equipment"} or len(keys.get("equipment", ())) > 1:
            return False
        for item in gear.equipment:
            if self._kind(item) == "armour" and not once + each:
                own.equipment.append(item)
            else:
                self.options.setdefault(item.lower(), once + each)
        return bool(gear.equipment) or not once + each
