"""The record of which rules a result applied, left idle or did not play, and what it assumed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from warwright.core.names import bracketed
from warwright.core.rules.abilities import cautions, teachable
from warwright.core.rules.auras import FOES
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Effects, Facts, Kit, Source
from warwright.core.rules.unplayed import unplayed_name
from warwright.core.units.designs import Design


@dataclass(frozen=True, slots=True)
class RulesUsed:
    """The rules behind a result, by name."""

    applied: tuple[str, ...]
    ignored: tuple[str, ...]
    """What the units have that Warwright does not play, or plays in part, each with its unit."""
    idle: tuple[str, ...]
    """What Warwright plays, and what had no effect here, each with its unit."""
    house: tuple[str, ...]
    """The house rules, house-made profiles and house settings that the result leans on."""
    data: str
    """The age and source of the game's data."""
    teachable: tuple[str, ...] = ()
    """The names in `ignored`, without their units, that a house file's `[abilities]` can teach."""


def split_owner(entry: str) -> tuple[str, str]:
    """The rule and the unit in an entry of `ignored` or `idle`. Either may hold brackets."""
    what, owner = bracketed(entry)
    if what and owner:
        return what, owner
    what, _, owner = entry.rpartition(" (")
    return what, owner.removesuffix(")")


class Notes:
    """Collects `RulesUsed` while a result is worked out. A rule is applied once code reads it."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self._carried: list[tuple[str, Source]] = []
        self._read: set[Source] = set()
        self._used: dict[str, None] = {}
        self._ignored: dict[str, None] = {}
        self._teachable: dict[str, None] = {}
        self._idle: dict[str, None] = {}
        self._house: dict[str, None] = {}
        self._assumed: dict[str, None] = {}

    def add_unit(self, design: Design, kit: Kit) -> None:
        """Add a unit to the result. Any of its rules that is never read is then listed as idle."""
        if design.stand_in:
            return
        self._carried += [(design.name, source) for source in kit.sources]
        for name in design.ignored:
            if not self.book.house_ability(name):
                self.ignore(design.name, name)
        self._teachable.update(dict.fromkeys(teachable(design, kit, self.book)))
        for sentence in cautions(design, kit, self.book) if self.book.abilities else ():
            self.assume("house ability", sentence)
        # Even an idle one is told, because it is no longer listed as not played.
        for source in kit.sources:
            if source.rule in self.book.abilities:
                self._house[f"{source.label} (your house file)"] = None
            elif (unused := self.book.house_ability(source.label)) and not kit.holds(unused.id):
                own = f"{design.name} plays Warwright's {source.label}, and not your house file's"
                self.assume("house ability", own)
        for aura in (each for each in kit.auras if each.reaches == FOES):
            for name in dict.fromkeys(e.source.lineage[-1].label for e in aura.kit.effects):
                reach = "every enemy that fights the bearer's unit, whether or not they touch"
                self.assume("contact", f"{name} ({design.name}) reaches {reach}")
        if design.reference and not design.id:
            self.assume("source", f"{design.name}: {design.reference}")
        if design.warning:
            self.assume("old import", design.warning)
        if design.hides and not design.reference:
            self.assume("your design", design.in_place_of_library)
        if design.authority == "house":
            maker = "house-made profile" if design.id else "your design"
            self._house[f"{design.name} ({maker})"] = None

    def effects(self, kit: Kit, facts: Facts, part: str | Sequence[str] | None = None) -> Effects:
        """`Kit.in_force`, with each rule noted as applied once it is read."""
        return Effects(kit.in_force(facts, part), self._read.add)

    def use(self, *rule_ids: str) -> None:
        """Note rules of the game itself, such as the break test, as applied."""
        for rule_id in rule_ids:
            if rule_id not in self._used:
                self._used[self.book.rules[rule_id].id] = None

    def setting(self, rule_id: str) -> Any:
        """A setting's value, which the result then lists among its assumptions."""
        rule, value = self.book.rules[rule_id], self.book.setting(rule_id)
        shown = str(value).lower() if isinstance(value, bool) else value
        self._assumed[f"{rule_id} = {shown}: {rule.summary}"] = None
        if rule_id in self.book.settings:
            self._house[f"{rule.name} (your house file)"] = None
        elif rule.authority == "house":
            self._house[rule.name] = None
        return value

    def assume(self, name: str, sentence: str) -> None:
        """Say what was chosen for the user. `name` is what they would change, such as "width"."""
        self._assumed[f"{name}: {sentence}"] = None

    def ignore(self, owner: str, what: str) -> None:
        """Name something that could bear on this result, and that Warwright does not play."""
        self._ignored[f"{what} ({owner})"] = None

    def idle(self, owner: str, what: str) -> None:
        """Name something outside a unit's kit that had no effect here, such as bows in melee."""
        self._idle[f"{what} ({owner})"] = None

    def reads_only(self) -> Notes:
        """A view of these notes for a battle, which sets up the same units for many fights.

        It still records each rule and setting that is read. It adds no units or assumptions.
        """
        quiet = _ReadsOnlyNotes(self.book)
        vars(quiet).update(vars(self))
        return quiet

    @property
    def assumptions(self) -> tuple[str, ...]:
        return tuple(self._assumed)

    def applied_by_unit(self) -> list[str]:
        """The units' rules that were applied, each as "rule (unit)"."""
        read = self._read_with_parents()
        names = (f"{source.label} ({owner})" for owner, source in self._carried if source in read)
        return list(dict.fromkeys(names))

    def _read_with_parents(self) -> set[Source]:
        return {each for source in self._read for each in source.lineage}

    def rules_used(self) -> RulesUsed:
        read = self._read_with_parents()
        rules = self.book.rules
        applied = {source.label: source.rule for _, source in self._carried if source in read}
        applied |= {rules[used].name: used for used in self._used if used not in applied.values()}
        house = [
            name
            for name, rule in applied.items()
            if rule and rules[rule].authority == "house" and rule not in self.book.abilities
        ]
        house += [f"{'.'.join(path)} (your house file)" for path in sorted(self.book.changed)]
        on_units = {(owner, source.label) for owner, source in self._carried if source in read}
        ignored, idle = [], []
        for owner, source in self._carried:
            if name := unplayed_name(source, self.book):
                ignored.append(f"{name} ({owner})")
            # The rules that an idle rule brings are idle too, so they are not listed.
            elif (owner, source.label) not in on_units and (
                source.parent is None or source.parent in read
            ):
                idle.append(f"{source.label} ({owner})")
        not_played = dict.fromkeys([*ignored, *self._ignored])
        return RulesUsed(
            tuple(applied),
            tuple(not_played),
            tuple(name for name in dict.fromkeys([*idle, *self._idle]) if name not in not_played),
            tuple(dict.fromkeys([*house, *self._house])),
            self.book.dated,
            tuple(self._teachable),
        )


class _ReadsOnlyNotes(Notes):
    def add_unit(self, design: Design, kit: Kit) -> None:
        pass

    def assume(self, name: str, sentence: str) -> None:
        pass

    def ignore(self, owner: str, what: str) -> None:
        pass

    def idle(self, owner: str, what: str) -> None:
        pass
