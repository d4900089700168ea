"""What an army's battalions give it in a battle."""

from __future__ import annotations

from typing import NamedTuple

from warwright.core.fields import Record
from warwright.core.names import fold
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.effects import Kit
from warwright.core.rules.kits import read_kit
from warwright.core.rules.notes import Notes
from warwright.games.aos3.army.battalions import unnumbered
from warwright.games.aos3.army.choices import BATTALION, bare_name
from warwright.games.aos3.army.lineup import Lineup, LineupEntry
from warwright.games.aos3.battle.armies.factions import faction_of

_TABLES = ("core-battalions", "warscroll-battalions")


class FreeCommand(NamedTuple):
    """Commands that a battalion has for free: once in a battle, or else once in each turn."""

    rule: Rule
    battalion: str

    @property
    def once(self) -> bool:
        return bool(self.rule.numbers.get("once"))


def _entry(name: str, book: Book) -> tuple[str, Record]:
    """The rule that has a battalion of this name, and what it says of it."""
    for rule in _TABLES:
        for known, gives in book.rules[rule].numbers["gives"].items():
            if fold(known) == fold(unnumbered(name)):
                return rule, gives
    return "", {}


def abilities_of(name: str, book: Book) -> dict[str, list[str]]:
    """By who has them: all, the general or a keyword. An unknown battalion has none."""
    _, gives = _entry(name, book)
    return {key: value for key, value in gives.items() if isinstance(value, list)}


class Battalions:
    def __init__(self, lineup: Lineup, notes: Notes) -> None:
        self.lineup, self.notes = lineup, notes
        self.free_commands: list[FreeCommand] = []
        self.army_abilities: list[Rule] = []
        """What they give to the army as a whole."""
        self._seen: set[tuple[str, str]] = set()
        joined = [member.entry.pick.battalion for member in lineup.members]
        listed = [bare_name(member.name) for member in lineup.of_kind(BATTALION)]
        self._names = list(dict.fromkeys(filter(None, [*joined, *listed])))

    def _gives(self, name: str) -> dict[str, list[str]]:
        rule, gives = _entry(name, self.notes.book)
        if rule:
            self.notes.use(rule)
        # One that has the choice pays for an enhancement, if the army has taken a second.
        if gives.get("unless_magnificent") and self._is_enhanced():
            self.notes.assume("battalions", f"{name} is taken to be Magnificent")
            return {"all": []}
        return abilities_of(name, self.notes.book)

    def _is_enhanced(self) -> bool:
        troops = [member.mustered for member in self.lineup.units if member.mustered]
        artefacts = sum(len(mustered.kit.labels("artefact")) for mustered in troops)
        triumphs = len(self.lineup.force.choices.get("triumph", ()))
        picks = (len(known) for mustered in troops for known in (mustered.knows, mustered.prayers))
        return max(artefacts, triumphs, *picks) > 1

    def abilities_for(self, member: LineupEntry) -> Kit:
        """The abilities that go on one unit. Those of the whole battalion are kept here."""
        battalion = member.entry.pick.battalion
        gives = self._gives(battalion).items()
        names = [n for key, some in gives if key == "all" or member.is_a(key) for n in some]
        if member.general:
            names += [n for each in self._names for n in self._gives(each).get("general", ())]
        book, own = self.notes.book, []
        for rule in filter(None, map(book.named, names)):
            if "free" not in rule.numbers and rule.numbers.get("target") != "army":
                own.append(rule.name)
            elif (fold(battalion), rule.id) not in self._seen:
                self._seen.add((fold(battalion), rule.id))
                self._keep(rule, fold(battalion))
        return read_kit(own, book, member.name)

    def _keep(self, rule: Rule, battalion: str) -> None:
        replacement = faction_of(self.lineup).battalion_ability
        if replacement and rule.numbers.get("once"):
            self.army_abilities.append(self.notes.book.rules[replacement])
        elif "free" in rule.numbers:
            self.free_commands.append(FreeCommand(rule, battalion))
        else:
            self.army_abilities.append(rule)
