"""A design from an entry of a BattleScribe catalogue or roster."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from warwright.core.armies.bonuses import is_in_the_stats
from warwright.core.armies.imported import Entry, Profile
from warwright.core.errors import InputError, LimitError, quoted
from warwright.core.fields import Record
from warwright.core.names import alike, fold, listed, plain
from warwright.core.pricing.prices import tidy
from warwright.core.rules.book import Book
from warwright.core.rules.unplayed import WHOLE_RULE
from warwright.core.units.designs import Design
from warwright.core.units.lines import MOST_MODELS
from warwright.games.aos3.importing import cells, loadouts
from warwright.games.aos3.importing.abilities import AbilityReader
from warwright.games.aos3.importing.arms import (
    ImportedWeapon,
    fold_champions_copies,
    read_stats,
    read_weapons,
)
from warwright.games.aos3.importing.bearers import Bearers
from warwright.games.aos3.importing.carrying import equip
from warwright.games.aos3.importing.loadouts import WHOLE_UNIT, Equipment
from warwright.games.aos3.importing.prose.armywide import ArmyTables
from warwright.games.aos3.importing.prose.declaring import Table, kind_of
from warwright.games.aos3.importing.pruning import prune
from warwright.games.aos3.importing.roster_options import is_universal
from warwright.games.aos3.importing.sizes import size_of
from warwright.games.aos3.importing.tables import is_row, read_table
from warwright.games.aos3.importing.tree import (
    MOST_NODES,
    UNIT,
    WEAPON,
    UnitTree,
    is_reinforcement,
    of_type,
)
from warwright.games.aos3.importing.warbands import warband
from warwright.games.aos3.units.abilities import CAST, ENHANCEMENTS
from warwright.games.aos3.units.warscroll import ROLES, UNPAID, read_warscroll
from warwright.games.aos3.units.words import KEYWORDS
from warwright.protocol import Origin

_FIX = "Copy its warscroll into a unit file."
_BATTALION = re.compile(r"^battalion|battalion:", re.I)
_CASTS = re.compile(r"([1-9]) ?/ ?([1-9])")
_CASTS_BY_TABLE = re.compile(r"at \S+ wounds suffered: casts \d more spell")
_MORE_WOUNDS = re.compile(r"\+(\d) wounds?")
_KNOWN_TO_ALL = ("Arcane Bolt", "Mystic Shield", "Bless", "Smite")


def design(entry: Entry, origin: Origin, book: Book) -> Record | None:
    if _BATTALION.search(entry.name):
        return None
    tree = UnitTree(entry)
    body = tree.body()
    if body is None:
        if tree.other_units:
            names = listed(list(dict.fromkeys(unit.name for unit in tree.other_units)))
            raise InputError(f"it is several units, so name one of them: {names}.")
        if any(of_type(node, WEAPON) for node in tree.nodes) and size_and_price(entry)[1]:
            raise InputError(f"the file does not give its Move, Wounds, Save and Bravery. {_FIX}")
        return None
    if len(tree.nodes) == MOST_NODES:
        raise InputError(f"it has {MOST_NODES} options or more, which is past the limit.")
    try:
        reader = _DesignReader(tree, body, book, origin)
        keys = reader.keys()
    except LimitError:
        raise
    except InputError as error:
        raise InputError(f"{error} {_FIX}") from None
    # A cell can be well formed and still past a limit: better to say so now than in a fight.
    read_warscroll(Design("aos3", entry.name, "", keys), book)
    tables: dict[str, Table] = {}
    for table in (*keys.get("abilities", ()), *reader.army_tables()):
        tables.setdefault(fold(table["name"]), table)
    return keys | {"abilities": list(tables.values())} if tables else keys


def readings(entry: Entry, origin: Origin, book: Book) -> dict[str, list[str | Table]]:
    """What each of a unit's own abilities was read as, by its name."""
    tree = UnitTree(entry)
    if not (body := tree.body()):
        return {}
    reader = _DesignReader(tree, body, book, origin)
    reader.keys()
    return reader.abilities.readings


def size_and_price(entry: Entry) -> tuple[int | None, Fraction]:
    size = size_of(UnitTree(entry), taken=False)
    return size.models, size.points


def free_options(entry: Entry, book: Book) -> list[Entry]:
    """The champion, weapons and damage table that its design has, and that it does not hold."""
    tree = UnitTree(entry)
    if not (body := tree.body()):
        return []
    try:
        _, bearers, equipment = _DesignReader(tree, body, book, Origin("", "", False)).armed()
    except LimitError:
        raise
    except InputError:
        return []
    usual = [*equipment.common, *(a for e in equipment.loadouts if e.default for a in e.arms)]
    lacking = [arm.nodes[0] for arm in usual if not any(map(tree.holds, arm.nodes))]
    tables = [node for node in tree.nodes if any(map(is_row, node.profiles))]
    wanted = {id(node): node for node in (*bearers.champions, *lacking, *tables[:1])}.values()
    return [n for n in wanted if not (tree.holds(n) or n.points or n.hidden or n.kind == "group")]


class _DesignReader:
    def __init__(self, tree: UnitTree, body: Profile, book: Book, origin: Origin) -> None:
        self.tree = tree
        self.body = body
        self.book = book
        self.taken = origin.taken
        self.army = ArmyTables.of(origin, book)
        self.size = size_of(tree, taken=origin.taken)
        self.keywords = _keywords(tree.root)
        wounds = cells.value("Wounds", body.cells.get("Wounds", ""))
        rows = (profile for node in tree.nodes for profile in node.profiles)
        self.table = read_table(rows, wounds if isinstance(wounds, int) else 0)
        self.ignored = list(self.table.unread)
        self.chosen: list[Table] = []
        """The traits and artefacts that a player's file has taken."""

    def keys(self) -> dict[str, Any]:
        stats, categories = self._stats(self.body), self.tree.root.categories
        arms, bearers, equipment = self.armed()
        self._other_stats(equipment, stats)
        abilities = self.abilities = AbilityReader(
            self.tree, arms, equipment, bearers, stats, self.table, self.book, taken=self.taken
        )
        self._read_profiles(abilities, equipment, stats)
        kept = prune(equipment, arms, self.ignored)
        self._note_the_rest(equipment)
        if any(loadout.who.champion for loadout in equipment.loadouts):
            abilities.command.setdefault("champion", [])
        casts = self._casts(abilities.rules)
        gone = tuple(f"{arm.name}: " for arm in arms if arm not in kept)
        declared = list(abilities.declared.values())
        lists = (*abilities.command.values(), *(each["effects"] for each in declared))
        for rules in (*lists, *(each.rules for each in equipment.loadouts)):
            rules[:] = [rule for rule in rules if not rule.startswith(gone)]
        lost = abilities.of_loadouts.difference(*(each.abilities for each in equipment.loadouts))
        equipment.not_offered += sorted(lost)
        declared = [each for each in declared if each["effects"] and each["name"] not in lost]
        for loadout in equipment.loadouts:
            loadout.abilities = [t["name"] for t in declared if t["name"] in loadout.abilities]
        optional = {
            "source": "; ".join(self._assumed(equipment, kept)),
            "roles": [role for role in ROLES if role in categories],
            "unique": "Unique" in categories,
            "keywords": self.keywords,
            "damage_table": list(self.table.starts) if len(self.table.starts) > 1 else [],
            "rules": abilities.rules,
            "casts": casts,
            "ignored": list(dict.fromkeys([*self.ignored, *abilities.ignored])),
        }
        # A named companion is paid for with its leader. Any other unit at 0 lacks its price.
        is_priced = self.size.points or "Unique" in categories
        return {
            "models": equipment.models,
            **({"points": tidy(self.size.points)} if is_priced else {}),
            "stats": stats,
            **{key: value for key, value in optional.items() if value},
            **abilities.command,
            "weapons": [arm.record() for arm in kept],
            **({"abilities": declared} if declared else {}),
            **({"loadouts": loadouts.records(equipment.loadouts)} if equipment.loadouts else {}),
        }

    def armed(self) -> tuple[list[ImportedWeapon], Bearers, Equipment]:
        """Its weapons, what its prose says of them, and who carries which."""
        if (self.size.models or 0) > MOST_MODELS:
            raise InputError(f"{self.size.models} models is past the limit of {MOST_MODELS}.")
        arms = read_weapons(self.tree, taken=self.taken)
        read_stats(arms, self.table)
        bearers = Bearers(self.tree, arms, self.size.models or 1)
        if bearers.champions and fold_champions_copies(arms):
            bearers = Bearers(self.tree, arms, self.size.models or 1)
        return arms, bearers, self._equipment(arms, bearers)

    def _stats(self, body: Profile) -> dict[str, Any]:
        stats = {}
        for stat in cells.BODY_STATS:
            cell = body.cells.get(stat, "")
            stats[stat] = self.table.stat(stat, cell, stat)
            if stats[stat] is None and stat == "Move":
                stats[stat] = "-"
                self.ignored.append("Move (not read)")
            elif stats[stat] is None:
                raise InputError(f"its {stat} is {quoted(cell)}, which cannot be read.")
        return stats

    def _equipment(self, arms: list[ImportedWeapon], bearers: Bearers) -> Equipment:
        if not arms:
            raise InputError("the file gives it no weapon.")
        if self.size.models:
            blocks = self.size.blocks if self.taken else None
            return equip(self.tree, arms, bearers, self.size.models, blocks)
        if not (equipment := warband(self.tree, arms)):
            raise InputError("the file does not say how many models it has.")
        return equipment

    def _other_stats(self, equipment: Equipment, stats: dict[str, Any]) -> None:
        """Select each option that could change the unit's stats, to see whether it does."""
        tree, root = self.tree, self.tree.root
        holders = [node for node in tree.nodes if of_type(node, UNIT)]
        explained = [self.body]
        for loadout in equipment.loadouts:
            node = loadout.node
            if not (node and root.taking and root.affects) or loadout.who != WHOLE_UNIT:
                continue
            if not node.number and (holders != [root] or root.affects(node, root)):
                explained.append(body := UnitTree(root.taking(node)).body() or self.body)
                changed = self._stats(body).items()
                loadout.stats = {stat: value for stat, value in changed if value != stats[stat]}
        for node in holders:
            others = [p for p in of_type(node, UNIT) if p.cells not in [e.cells for e in explained]]
            if self.body in node.profiles and any(p.name == self.body.name for p in others):
                raise InputError("the file gives it two sets of stats, and does not say which.")
            # An HTML roster has a companion's stats and weapons among the unit's own.
            if any(p.name == child.name for p in others for child in tree.children(node)):
                raise InputError("the file does not say which weapons are its companion's.")
            # The unit's own stats give way to those of an option that it holds.
            if tree.holds(node) and (node is not root or self.body in root.profiles):
                self.ignored += [f"{profile.name} (other stats)" for profile in others]

    def _read_profiles(
        self, abilities: AbilityReader, equipment: Equipment, stats: dict[str, Any]
    ) -> None:
        for node in self.tree.nodes:
            for profile in node.profiles:
                kind = kind_of(profile)
                if self._is_read_elsewhere(profile):
                    continue
                if (
                    kind in ENHANCEMENTS
                    and self.taken
                    and (alias := self._option_for(profile, node))
                ):
                    self._choose(self.army.enhancement(profile, kind, alias), alias, stats)
                elif (
                    kind and self.tree.holds(node) and (own := self.army.own_tables(profile, kind))
                ):
                    abilities.declared |= {fold(table["name"]): table for table in own}
                elif kind:
                    kind = "ability" if kind in ENHANCEMENTS else kind
                    abilities.add(profile, self.army.prose_of(profile), node, kind)
                else:
                    # A table of results is one ability, whatever its rows are called.
                    is_result = not profile.name[:1].isalpha()
                    names = self.ignored if self.tree.holds(node) else equipment.not_offered
                    names.append(profile.type if is_result else profile.name)

    def _choose(self, table: Table, alias: str, stats: dict[str, Any]) -> None:
        """A player's file does not say whether its Wounds hold what an enhancement adds to them."""
        effects = table.get("effects", [])
        if more := sum(int(found[1]) for found in map(_MORE_WOUNDS.fullmatch, effects) if found):
            option = next(node for node in self.tree.nodes if node.name == alias)
            is_in = is_in_the_stats(self.tree.root, option, lambda p: p.cells.get("Wounds"))
            if is_in is None or (is_in and stats["Wounds"] <= more):
                table = _without_wounds(table)
            elif is_in:
                # The enhancement gives them back, as it does to the catalogue's own unit.
                stats["Wounds"] -= more
        self.chosen.append(table)

    def _option_for(self, profile: Profile, node: Entry) -> str:
        """The selection by which a list names an enhancement. An HTML roster keeps them apart."""
        nodes = self.tree.nodes[1:] if node is self.tree.root else [node]
        return next((n.name for n in nodes if n is node or alike(n.name, profile.name)), "")

    def army_tables(self) -> Iterator[Table]:
        """Its enhancements and battle traits, less those that are built in."""
        yield from self.chosen
        offered = (
            each
            for group in self.tree.enhancements
            for each in self.army.enhancements(group, self.keywords)
        )
        yield from (each for each in offered if not self._is_the_librarys(each["name"]))
        if KEYWORDS["Ossiarch"] not in self.keywords:
            yield from self.army.battle_traits(self.keywords)

    def _is_the_librarys(self, name: str) -> bool:
        """Whether a list's option of this name reaches the unit as a built-in rule."""
        rule = self.book.named(name)
        if rule is None or rule.kind not in (*ENHANCEMENTS, *CAST):
            return False
        return KEYWORDS["Ossiarch"] in self.keywords or is_universal(rule)

    def _casts(self, rules: list[str]) -> int | None:
        """The spells that a wizard casts and unbinds in a phase, if that is more than one."""
        magic = (p for node in self.tree.nodes for p in of_type(node, "Magic"))
        written = next((plain(p.cells.get("Cast/Unbind", "")) for p in magic), "")
        if any(_CASTS_BY_TABLE.fullmatch(rule) for rule in rules):
            self.ignored.append("Its number of unbinds (it has one)")
            return None
        if match := _CASTS.fullmatch(written):
            casts, unbinds = map(int, match.groups())
            if casts != unbinds:
                rules.append(
                    f"{'casts' if casts > unbinds else 'unbinds'} {abs(casts - unbinds)} more spell"
                )
            return min(casts, unbinds) if min(casts, unbinds) > 1 else None
        if written:
            self.ignored.append("Its number of spells (one is cast and one unbound)")
        return None

    def _is_read_elsewhere(self, profile: Profile) -> bool:
        if profile.type in (UNIT, WEAPON, "Magic") or is_row(profile):
            return True
        # A list's traits, artefacts and prayers reach the unit as options, if the library has them.
        is_option = self.taken and kind_of(profile) in (*ENHANCEMENTS, *CAST)
        return profile.name in _KNOWN_TO_ALL or (is_option and self._is_the_librarys(profile.name))

    def _note_the_rest(self, equipment: Equipment) -> None:
        """Other units in its entry, and options that have a price."""
        for other in self.tree.other_units:
            if other.number:
                self.ignored.append(f"{other.name} (models with other stats)")
            else:
                equipment.not_offered.append(other.name)
        for node in self.tree.nodes[1:]:
            usual = self.size.points if is_reinforcement(node) else 0
            if node.points in (0, usual) or self.tree.is_block(node):
                continue
            if self.taken:
                self.ignored.append(f"{node.name} ({UNPAID} {tidy(node.points)})")
            elif not node.number:
                equipment.not_offered.append(node.name)

    def _assumed(self, equipment: Equipment, arms: list[ImportedWeapon]) -> list[str]:
        assumed = list(equipment.assumed)
        for arm in arms:
            if "d" in arm.profile.cells.get("Range", "").lower():
                assumed.append(f"the rolled Range of {arm.name} is taken at its mean")
        if KEYWORDS["Ossiarch"] in self.keywords:
            assumed.append("its battle traits are the library's, of 2021")
        if equipment.models > 5:
            assumed.append("the file gives no base size, so 32 mm is used")
        if options := {fold(name): name for name in equipment.not_offered}:
            assumed.append(f"it cannot be given the file's {listed(list(options.values()))}")
        return assumed


def _keywords(entry: Entry) -> list[str]:
    """Categories in capitals are keywords, and the others the builder's own sorting."""
    names = (plain(name) for name in entry.categories if name.isupper())
    return list(dict.fromkeys(" ".join(map(str.capitalize, name.split())) for name in names))


def _without_wounds(table: Table) -> Table:
    kept = [each for each in table["effects"] if not _MORE_WOUNDS.fullmatch(each)]
    rest = {key: value for key, value in table.items() if key != "effects"}
    return rest | ({"effects": kept, "unplayed": "in part"} if kept else {"unplayed": WHOLE_RULE})
