"""A design from an entry of a BattleScribe catalogue or roster."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from warwright.core.armies.imported import Entry, Profile
from warwright.core.errors import InputError, quoted
from warwright.core.fields import Record
from warwright.core.names import fold, listed, plain
from warwright.core.pricing.prices import tidy
from warwright.core.rules.book import Book
from warwright.core.units.designs import Design
from warwright.games.aos3.importing import cells, tree
from warwright.games.aos3.importing.abilities import AbilityReader
from warwright.games.aos3.importing.arms import ImportedWeapon, read_stats, read_weapon, tell_apart
from warwright.games.aos3.importing.carrying import WeaponCarriers
from warwright.games.aos3.importing.naming import words
from warwright.games.aos3.importing.tables import DamageTable, is_row, read_table
from warwright.games.aos3.units.warscroll import ROLES, UNPAID, UNREAD_WEAPON, read_warscroll
from warwright.games.aos3.units.words import KEYWORDS
from warwright.protocol import Origin

_SMALLEST_WARBAND = 3
_ABILITY = re.compile(r"(?:unit|companion) abilit|unit leader|battle trait|^rule$", re.I)
_ENHANCEMENT = re.compile(r"trait|artefact", re.I)
_CASTS = re.compile(r"([1-9]) ?/ ?\1")
_KNOWN_TO_ALL = ("Arcane Bolt", "Mystic Shield", "Bless", "Smite")


def design(entry: Entry, origin: Origin, book: Book) -> Record | None:
    if entry.name.lower().startswith("battalion"):
        return None
    body = tree.body_of(entry)
    if body is None:
        if tree.other_models(entry):
            raise InputError("it is several units, so name one of them.")
        return None
    if any(len(list(tree.nodes(each))) == tree.MOST_NODES for each in (entry, body)):
        raise InputError(f"it has {tree.MOST_NODES} options or more, which is past the limit.")
    keys = _DesignReader(entry, body, book, taken=origin.taken).keys()
    # A cell can be well formed and still past a limit: better to say so now than in a fight.
    read_warscroll(Design("aos3", entry.name, "", keys), book)
    return keys


def size_and_price(entry: Entry) -> tuple[int, Fraction] | None:
    size = tree.size_of(entry)
    return size.models or 1, size.points


class _DesignReader:
    def __init__(self, entry: Entry, body: Entry, book: Book, *, taken: bool) -> None:
        self.entry = entry
        self.body = body
        self.book = book
        self.taken = taken
        self.size = tree.size_of(entry, taken=taken)
        self.nodes = list(self._nodes(entry, optional=False))
        if all(node is not body for node, _ in self.nodes):
            self.nodes += self._nodes(body, optional=False)
        self.ignored: list[str] = []
        self.not_offered: list[str] = []

    def _nodes(self, node: Entry, *, optional: bool) -> Iterator[tuple[Entry, bool]]:
        """Each node of the unit, and whether it can be left out."""
        yield node, optional
        for child in tree.own_options(node):
            chosen = child.kind != "group" and not child.least
            yield from self._nodes(child, optional=optional or chosen)

    def keys(self) -> dict[str, Any]:
        stats, table = self._stats()
        arms = self._arms()
        read_stats(arms, table)
        abilities = self._abilities(arms)
        carrying = self._carrying(arms)
        self._note_the_rest()
        weapons = [arm.record() for arm in carrying.arms]
        if any(weapon.get("champion") for weapon in weapons):
            abilities.command.setdefault("champion", [])
            carrying.assumed.append("its champion has a weapon of his own only if it is named")
        for arm in carrying.arms:
            if "d" in arm.profile.cells.get("Range", "").lower():
                carrying.assumed.append(f"the rolled Range of {arm.name} is taken at its mean")
        keywords = _keywords(self.entry)
        if KEYWORDS["Ossiarch"] in keywords:
            carrying.assumed.append("its battle traits are the library's, of 2021")
        if carrying.models > 5:
            carrying.assumed.append("the file gives no base size, so 32 mm is used")
        options = dict.fromkeys([*carrying.not_offered, *self.not_offered, *abilities.not_offered])
        if options:
            carrying.assumed.append(f"it cannot be given the file's {listed(list(options))}")
        casts = self._casts()
        ignored = [*table.unread, *carrying.ignored, *self.ignored, *abilities.ignored]
        optional = {
            "source": "; ".join(carrying.assumed),
            "roles": [role for role in ROLES if role in self.entry.categories],
            "unique": "Unique" in self.entry.categories,
            "keywords": keywords,
            "damage_table": list(table.starts) if len(table.starts) > 1 else [],
            "rules": abilities.rules,
            "casts": casts,
            "ignored": list(dict.fromkeys(ignored)),
        }
        return {
            "models": carrying.models,
            "points": tidy(self.size.points),
            "stats": stats,
            **{key: value for key, value in optional.items() if value},
            **_on_what_is_left(abilities.command, arms, carrying.arms),
            "weapons": weapons,
        }

    def _stats(self) -> tuple[dict[str, Any], DamageTable]:
        profiles = tree.of_type(self.body, tree.UNIT)
        own = max(profiles, key=lambda p: len(words(p.name) & words(self.entry.name)))
        self.ignored += [f"{p.name} (other stats)" for p in profiles if p.cells != own.cells]
        wounds = cells.value("Wounds", own.cells.get("Wounds", ""))
        rows = (profile for node, _ in self.nodes for profile in node.profiles)
        table = read_table(rows, wounds if isinstance(wounds, int) else 0)
        stats = {}
        for stat in cells.BODY_STATS:
            cell = own.cells.get(stat, "")
            stats[stat] = table.stat(stat, cell, stat)
            if stats[stat] is None and stat == "Move":
                stats[stat] = "-"
                self.ignored.append("Move (not read)")
            elif stats[stat] is None:
                raise InputError(f"its {stat} is {quoted(cell)}, which cannot be read.")
        return stats, table

    def _arms(self) -> list[ImportedWeapon]:
        arms: list[ImportedWeapon] = []
        always: list[Profile] = []
        for node, optional in self.nodes:
            for profile in tree.of_type(node, tree.WEAPON):
                if profile not in always:
                    arms.append(read_weapon(profile, self._option_of(profile, node)))
                    if not optional:
                        always.append(profile)
        tell_apart(arms)
        return arms

    def _option_of(self, profile: Profile, node: Entry) -> Entry:
        """An HTML roster has the profile on the unit, and the number taken on a child."""
        if not self.taken or node is not self.entry:
            return node
        return next((n for n in node.children if fold(n.name) == fold(profile.name)), node)

    def _abilities(self, arms: list[ImportedWeapon]) -> AbilityReader:
        abilities = AbilityReader(arms, self.size.models, _keywords(self.entry), taken=self.taken)
        for node, optional in self.nodes:
            for profile in node.profiles:
                if _ABILITY.search(profile.type):
                    abilities.add(profile, node, optional=optional)
                elif not self._is_read_elsewhere(profile):
                    # A table of results is one ability, whatever its rows are called.
                    is_result = not profile.name[:1].isalpha() and not self._is_enhancement(profile)
                    self.ignored.append(profile.type if is_result else profile.name)
        return abilities

    def _casts(self) -> int | None:
        """The spells that a wizard casts and unbinds in a phase, if that is more than one."""
        magic = (p for node, _ in self.nodes for p in tree.of_type(node, "Magic"))
        written = next((plain(p.cells.get("Cast/Unbind", "")) for p in magic), "")
        if match := _CASTS.fullmatch(written):
            return int(match[1]) if match[1] != "1" else None
        if written:
            self.ignored.append("Its number of spells (one is cast and one unbound)")
        return None

    def _is_enhancement(self, profile: Profile) -> bool:
        return bool(_ENHANCEMENT.search(profile.type))

    def _is_read_elsewhere(self, profile: Profile) -> bool:
        if profile.type in (tree.UNIT, tree.WEAPON, "Magic") or is_row(profile):
            return True
        # A list's traits, artefacts and prayers reach the unit as options, if the library has them.
        is_option = self.taken and (self._is_enhancement(profile) or profile.type == "Prayer")
        rule = self.book.named(profile.name) if is_option else None
        is_played = rule is not None and rule.kind in ("trait", "artefact", "prayer")
        return is_played or profile.name in _KNOWN_TO_ALL

    def _carrying(self, arms: list[ImportedWeapon]) -> WeaponCarriers:
        self.ignored += [f"{arm.name} {UNREAD_WEAPON}" for arm in arms if not arm.readable]
        arms = [arm for arm in arms if arm.readable]
        if not arms:
            raise InputError("the file gives it no weapon whose stats can be read.")
        fighters = sum(not arm.missile for arm in arms)
        carrying = WeaponCarriers(arms, self.size.models or fighters)
        if self.size.models and self.taken:
            carrying.from_roster(self.size.blocks)
        elif self.size.models:
            carrying.from_catalogue(self.entry)
        elif fighters >= _SMALLEST_WARBAND and self._is_one_to_a_model(arms):
            carrying.as_warband()
        else:
            raise InputError("the file does not say how many models it has.")
        return carrying

    def _is_one_to_a_model(self, arms: list[ImportedWeapon]) -> bool:
        """A name such as Hunting Weapon stands for what several models carry."""
        if any(arm.name.endswith(("Weapon", "Weapons")) for arm in arms):
            return False
        return not any(optional and tree.of_type(n, tree.WEAPON) for n, optional in self.nodes)

    def _note_the_rest(self) -> None:
        """Other versions of the model, and the prices of options."""
        own = tree.of_type(self.body, tree.UNIT)
        for other in tree.other_models(self.entry):
            alike = [p.cells for p in tree.of_type(other, tree.UNIT)] == [p.cells for p in own]
            if other is self.body or (alike and not tree.is_armed(other)):
                continue
            if self.taken or other.least:
                self.ignored.append(f"{other.name} (option with other stats)")
            else:
                self.not_offered.append(other.name)
        for node, optional in self.nodes[1:]:
            usual = self.size.points if tree.is_reinforcement(node) else 0
            if node.points in (0, usual) or tree.count_in(node):
                continue
            if optional and not self.taken and not tree.is_armed(node):
                self.not_offered.append(node.name)
            else:
                self.ignored.append(f"{node.name} ({UNPAID} {tidy(node.points)})")


def _keywords(entry: Entry) -> list[str]:
    """Categories in capitals are keywords, and the others the builder's own sorting."""
    names = (plain(name) for name in entry.categories if name.isupper())
    return list(dict.fromkeys(" ".join(map(str.capitalize, name.split())) for name in names))


def _on_what_is_left(
    command: dict[str, list[str]], arms: list[ImportedWeapon], kept: list[ImportedWeapon]
) -> dict[str, list[str]]:
    gone = tuple(f"{arm.name}: " for arm in arms if arm not in kept)
    return {
        role: [phrase for phrase in phrases if not phrase.startswith(gone)]
        for role, phrases in command.items()
    }
