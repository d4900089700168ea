"""A unit's abilities, put on the unit, its weapons, loadouts or command models, or else ignored."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any

from warwright.core.armies.bonuses import is_in_the_stats
from warwright.core.armies.imported import Entry, Profile
from warwright.core.names import fold
from warwright.core.rules.book import Book
from warwright.games.aos3.importing.arms import PICKED_SHOT, ImportedWeapon, named
from warwright.games.aos3.importing.bearers import (
    Bearers,
    SpecialModel,
    is_called_champion,
    role_called,
    special_model,
)
from warwright.games.aos3.importing.loadouts import WHOLE_UNIT, Equipment, ImportedLoadout
from warwright.games.aos3.importing.naming import words
from warwright.games.aos3.importing.prose import declaring, tidying
from warwright.games.aos3.importing.prose.clauses import ANY_VALUE, Context, Phrase
from warwright.games.aos3.importing.prose.declaring import Table, is_phrase, on_weapons, spreads
from warwright.games.aos3.importing.prose.parties import UnreadError, require
from warwright.games.aos3.importing.prose.reading import Reading, read
from warwright.games.aos3.importing.prose.uses import Piece
from warwright.games.aos3.importing.prose.variants import Variant, variants
from warwright.games.aos3.importing.tables import DamageTable
from warwright.games.aos3.importing.tree import UnitTree
from warwright.games.aos3.units.warscroll import NOT_PLAYED
from warwright.games.aos3.units.words import OFFENCE

_INERT = re.compile(
    r".* must remain within [1l]\" of .*|for rules purposes, .*"
    r"|[\w' -]+ is accompanied by an? [\w -]+"
    r"|you can carry out the [\w' -]+ monstrous rampage with this unit instead of any other .*"
    r"|only 1 model in this unit can carry out a monstrous rampage each turn"
)
"""Sentences that change nothing in play, or say what every unit does here."""
_ASIDE = re.compile(r".* (?:can also carry|can issue commands to|is accompanied by .* carries) .*")
"""What is said of a command model and has no bearing on dice."""
_HIS = re.compile(r"(?<=characteristic of )(?:this model.s|its|their|his|her)\b")
_PICKS_A_SHOT = re.compile(
    r"each time this unit shoots, (?:you must )?(?:choose|pick) (?:either )?the [\w ,'-]+ or [\w "
    r"'-]+ "
    r"weapon characteristics? for all (?:of )?the attacks (?:made by it|is makes) with its [\w '-]+"
)
_WOUNDS = re.compile(r"\+(\d) wounds|wounds become (\d+)")
_FLIES = re.compile(r"(?!.*\b(?:if|while|units|friendly)\b)[\w' -]+ can fly\.?", re.I)
_STATS = {
    stat.lower().removesuffix("s"): stat
    for stat in ("Move", "Wounds", "Save", "Bravery", "Attacks", "Rend", "Damage")
}
_STAT_CHANGE = re.compile(rf"[+-]\d+ (?:to (?=save|move))?({'|'.join(_STATS)})s?", re.I)


class AbilityReader:
    """Reads each ability into `declared`, or the `rules` of the unit or of some part of it."""

    def __init__(
        self,
        tree: UnitTree,
        arms: Sequence[ImportedWeapon],
        equipment: Equipment,
        bearers: Bearers,
        stats: dict[str, Any],
        table: DamageTable,
        book: Book,
        *,
        taken: bool,
    ) -> None:
        """An ability may change `stats`. `taken` is for a unit of a player's file."""
        self.rules: list[str] = []
        self.declared: dict[str, Table] = {}
        """By their folded names."""
        self.of_loadouts: set[str] = set()
        """The names of those that only some loadouts bring."""
        self.command: dict[str, list[str]] = {}
        self.ignored: list[str] = []
        self.readings: dict[str, list[str | Table]] = {}
        """What each ability was read as, for checking it against its prose."""
        self._tree = tree
        self._arms = arms
        self._equipment = equipment
        self._bearers = bearers
        self._stats = stats
        self._table = table
        self._book = book
        self._taken = taken
        self._seen: set[tuple[str, int]] = set()
        self._said: list[str | Table] = []

    def add(self, profile: Profile, prose: str, node: Entry, kind: str) -> None:
        loadout = self._loadout_of(node)
        if (key := (prose, id(loadout))) in self._seen and prose:
            return
        prose = tidying.for_its_unit(prose, self._tree.root.name, self._bearers.titles)
        if "Unique" in self._tree.root.categories and self._equipment.models > 1:
            prose = tidying.of_a_warband(prose)
        self._seen.add(key)
        self._said = self.readings.setdefault(profile.name, [])
        if is_called_champion(profile):
            prose = _HIS.sub("that model's", prose)
        parts = tidying.parts(prose)
        first = [sentence.lower() for sentence in parts[0]]
        model = special_model(profile, node, first)
        role = model.role if model else role_called(profile, prose)
        if role:
            self.command.setdefault(role, [])
        elif not (loadout or self._is_in_use(node)):
            self._equipment.not_offered.append(profile.name)
            return
        rules = self._rules_in(parts, model, role)
        is_partly = not self._bearers.understood.isdisjoint(first)
        try:
            if (not rules and prose) or self._picks_its_shot(rules):
                return
            if role:
                found = [Variant(read(rules, Context(role=role)))]
                self._command(role, model, found[0].reading)
            else:
                found = self._variants(profile, prose, kind, rules if rules != parts else None)
                self._place(profile, kind, found, node)
            if found[0].reading.is_whole:
                return
            is_partly = True
        except UnreadError:
            pass
        name = f"{profile.name} (in part)" if is_partly else profile.name
        if not self._taken and role in ("standard", "musician"):
            self.command[role].append(NOT_PLAYED + name)
        elif loadout and not role:
            loadout.rules.append(NOT_PLAYED + name)
        else:
            self.ignored.append(name)

    def _picks_its_shot(self, rules: tuple[tuple[str, ...], ...]) -> bool:
        """Whether it only says that one missile weapon has profiles to choose from."""
        if [len(part) for part in rules] != [1] or not _PICKS_A_SHOT.fullmatch(rules[0][0]):
            return False
        families = Counter(arm.family for arm in self._arms if arm.missile)
        modes = [arm for arm in self._arms if arm.missile and families[arm.family] > 1]
        if len({arm.family for arm in modes}) != 1 or not all(arm.readable for arm in modes):
            return False
        for arm in modes[1:]:
            arm.rules.append(PICKED_SHOT)
        self._said.append(f"{modes[0].family}: {PICKED_SHOT}")
        return True

    def _rules_in(
        self, parts: tuple[tuple[str, ...], ...], model: SpecialModel | None, role: str | None
    ) -> tuple[tuple[str, ...], ...]:
        """The sentences that do more than tell who carries what."""
        title = re.escape(model.title or "champion") if model else "champion"
        owner = re.compile(rf"\b(?:an?|the|this unit's|that) (?:{title}|champion)'s", re.I)
        maker = re.compile(
            rf"(?:(?<=by )|(?<=rolls for ))(?:an?|the|this unit's) {title}\b(?!')"
            rf"|^(?:(?:an? |the )?{title}|s?he)(?= has a wounds)",
            re.I,
        )

        with_him = (
            rf" (?:while|if) (?:it|this unit) includes (?:that model|(?:an?|the|its) {title})$"
            rf"|(?<= )(a) unit that includes an? {title}\b"
        )

        def plainer(sentence: str) -> str:
            if role == "champion" and " includes " in sentence:
                sentence = re.sub(
                    f"(?i){with_him}", lambda m: "this unit" if m[1] else "", sentence
                )
            if role == "champion" and "that model" in sentence and "this unit" not in sentence:
                sentence = _HIS.sub("that model's", sentence)
            return maker.sub("that model", owner.sub("that model's", sentence))

        def says_more(sentence: str) -> bool:
            lower = sentence.lower()
            is_aside = _INERT.fullmatch(lower) or (role and _ASIDE.fullmatch(lower))
            return not (lower in self._bearers.understood or is_aside)

        kept = (filter(says_more, part) for part in (parts[0][bool(model) :], *parts[1:]))
        return tuple(filter(None, (tuple(map(plainer, part)) for part in kept)))

    def _variants(
        self, profile: Profile, prose: str, kind: str, rules: tuple[tuple[str, ...], ...] | None
    ) -> list[Variant]:
        context = declaring.context_of(profile, kind)
        if fold(profile.name) == "fly" and _FLIES.fullmatch(prose.strip()):
            prose = "This unit can fly."
        if rules:
            return [Variant(read(rules, context))]
        if self._equipment.models == 1:
            root = self._tree.root
            prose = tidying.of_one_model(prose, root.name, is_unique="Unique" in root.categories)
        return variants(profile.name, prose, context, self._table)

    def _loadout_of(self, node: Entry) -> ImportedLoadout | None:
        loadouts = self._equipment.loadouts
        return next((e for n in self._tree.above(node) for e in loadouts if e.node is n), None)

    def _is_in_use(self, node: Entry) -> bool:
        """A unit has its champion, and its usual weapons, even where the file has them optional."""
        owners = [*self._bearers.champions, *(n for a in self._equipment.common for n in a.nodes)]
        return self._tree.holds(node) or any(node is owner for owner in owners)

    def _command(self, role: str, model: SpecialModel | None, reading: Reading) -> None:
        require(reading.pieces and not any(each.is_used or each.keys for each in reading.pieces))
        least = model.least if model else 1
        size = f"with {least}+ models: " if least > self._equipment.models else ""
        texts: list[str] = []
        for phrase in (phrase for piece in reading.pieces for phrase in piece.phrases):
            # A champion falls last, so what he gives to his unit it always has.
            is_the_units = role == "champion" and not phrase.role and self._is_no_attack(phrase)
            require(not phrase.gear)
            require(is_the_units or (role == "champion") == (phrase.role == "champion"))
            if wounds := _WOUNDS.fullmatch(phrase.body):
                more = int(wounds[1] or int(wounds[2]) - self._stats["Wounds"])
                require(phrase.role == "champion" and more > 0 and not phrase.prefixes)
                texts.append(f"{size}its champion has {more} more wound{'s' * (more > 1)}")
                continue
            for arm, text in on_weapons(self._as_spelt(phrase), self._arms):
                require(is_phrase(text, self._book))
                # A champion's skill is his own, and not his mount's.
                rider = phrase.role == "champion" and not arm and "rider" not in phrase.prefixes
                texts.append(f"{arm.name + ': ' if arm else ''}{'rider: ' * rider}{size}{text}")
        played = [text for text in self.command[role] if not text.startswith(NOT_PLAYED)]
        # A unit has one model of each role, so a second kind cannot add its bonus.
        require(not played or set(texts) <= set(played))
        self.command[role] += [] if played else texts
        self._said += [f"{role}: {text}" for text in texts]

    def _is_no_attack(self, phrase: Phrase) -> bool:
        if (
            phrase.weapons
            or phrase.change
            or spreads(phrase)
            or not is_phrase(phrase.body, self._book)
        ):
            return False
        found = self._book.vocabulary.word(phrase.body, "")
        return found is not None and found[0].word not in OFFENCE

    def _as_spelt(self, phrase: Phrase) -> Phrase:
        """A catalogue may misname a champion's weapon. A roster may instead lack it."""
        said = phrase.weapons
        if self._taken or not said or re.search(" and | or |,", said) or named(said, self._arms):
            return phrase
        alike = {arm.family for arm in self._arms if words(arm.family) & words(said)}
        return phrase._replace(weapons=alike.pop()) if len(alike) == 1 else phrase

    def _place(self, profile: Profile, kind: str, found: list[Variant], node: Entry) -> None:
        """Apply all that was read, or none."""
        loadout = self._loadout_of(node)
        pieces = [piece for variant in found for piece in variant.reading.pieces]
        require(pieces)
        own = [piece for piece in pieces if kind == "ability" and _is_its_own(piece)]
        others = [
            each._replace(
                reading=Reading(tuple(_bare(p) for p in each.reading.pieces if p not in own))
            )
            for each in found
        ]
        gears = {gear for piece in pieces if piece not in own for gear in _gear_of(piece)}
        require(len(gears) <= 1)
        gear = "".join(gears)
        tables = declaring.tables(profile, kind, others, self._arms, self._book)
        owners = self._armed_with(gear, loadout) if gear or loadout else [None]
        require(not tables or owners == [None] or (owners and kind == "ability"))
        require(all(self.declared.get(fold(each["name"]), each) == each for each in tables))
        phrases = [phrase for piece in own for phrase in piece.phrases]
        if len(phrases) == 1 and phrases[0].change[:1] == ("Save",) and not phrases[0].prefixes:
            self._new_save(phrases.pop(), loadout)
        new = [phrase for phrase in phrases if not self._is_in_the_stats(phrase, node)]
        placed = [each for phrase in new for each in self._places(phrase, loadout)]
        for rules, text in placed:
            # Two options may each print the one ability that covers both.
            if not (loadout and text in rules):
                rules.append(text)
        for phrase in (each for each in phrases if each.change[2:] == (ANY_VALUE,)):
            for arm, _ in on_weapons(phrase, self._arms):
                if arm and arm.stats[phrase.change[0]] is None:
                    arm.stats[phrase.change[0]] = 1
        for arm in self._arms:
            arm.bypasses = any(rule.endswith("for each attack") for rule in arm.rules)
            # Its Attacks only point to the text, which has one die for each model.
            if any(rule.endswith("in range for each attack") for rule in arm.rules):
                arm.stats["Attacks"] = arm.stats["Attacks"] or 1
        for owner, table in product(filter(None, owners), tables):
            owner.abilities.append(table["name"])
            self.of_loadouts.add(table["name"])
        self.declared |= {fold(table["name"]): table for table in tables}
        self._said += [*(_told(phrase, self._arms) for phrase in phrases), *tables]

    def _is_in_the_stats(self, phrase: Phrase, node: Entry) -> bool:
        """A catalogue may make the change that an option's text describes. It counts once."""
        change, root = _STAT_CHANGE.fullmatch(phrase.body), self._tree.root
        if not change or {*phrase.prefixes} - {"melee", "missile"} or node is root:
            return False
        stat = _STATS[change[1].lower()]
        if self._taken:
            found = is_in_the_stats(root, node, lambda profile: profile.cells.get(stat))
            # A bonus to save rolls or to a weapon is taken to come on top of what is printed.
            require(found is not None or stat == "Save" or stat not in self._stats)
            return bool(found)
        # An option's changes to a weapon are in the design only if the unit starts with it.
        if not (root.taking and (node.number or stat in self._stats)):
            return False
        after = root if node.number else root.taking(node)
        assert after.without is not None
        cells = [
            {p.name: p.cells.get(stat) for each in unit.walk() for p in each.profiles}
            for unit in (after, after.without(node))
        ]
        return any(cells[1].get(name, cell) != cell for name, cell in cells[0].items())

    def _places(
        self, phrase: Phrase, loadout: ImportedLoadout | None
    ) -> list[tuple[list[str], str]]:
        """The lists of rules that a phrase joins, and its text there."""
        owners = self._armed_with(phrase.gear, loadout) if phrase.gear else [loadout]
        require(owners and not phrase.role)
        placed = []
        for arm, text in on_weapons(_for_all_alike(phrase, self._arms), self._arms):
            require(is_phrase(text, self._book))
            for owner in owners:
                rules, prefix = self._rules_of(arm, owner)
                placed.append((rules, "Fly" if text == "moves as a flyer" else prefix + text))
        return placed

    def _rules_of(
        self, arm: ImportedWeapon | None, loadout: ImportedLoadout | None
    ) -> tuple[list[str], str]:
        """The rules that a phrase joins, and its prefix. It must not reach too many models."""
        if not arm:
            require(not loadout or loadout.who == WHOLE_UNIT)
            return loadout.rules if loadout else self.rules, ""
        if not loadout:
            return arm.rules, ""
        is_common = arm in self._equipment.common
        owners = [each for each in self._equipment.loadouts if arm in each.arms]
        if loadout.who == WHOLE_UNIT and (is_common or (loadout in owners and len(owners) > 1)):
            return loadout.rules, f"{arm.name}: "
        require(not is_common)
        return arm.rules, ""

    def _armed_with(
        self, gear: str, loadout: ImportedLoadout | None
    ) -> Sequence[ImportedLoadout | None]:
        """The loadouts that have some gear, or None for a unit that always has it."""
        if loadout:
            return [loadout] if loadout.who == WHOLE_UNIT else []
        wanted = words(gear)
        whole = (each for each in self._equipment.loadouts if each.who == WHOLE_UNIT)
        if found := [each for each in whole if wanted <= words(each.name)]:
            return found
        held = (node for node in self._tree.nodes[1:] if node.kind != "group" and node.number)
        # An option may be called "Axe and Shield", where its ability says "a Tower Shield".
        noun = words(gear.rpartition(" ")[2])
        return [None] if any(noun <= words(node.name) for node in held) else []

    def _new_save(self, phrase: Phrase, loadout: ImportedLoadout | None) -> None:
        _, new, old = phrase.change
        require(str(self._stats["Save"]).removesuffix("+") in (old, new))
        owners = self._armed_with(phrase.gear, loadout) if phrase.gear or loadout else [None]
        require(owners)
        for owner in owners:
            (owner.stats if owner else self._stats)["Save"] = f"{new}+"
        self._said.append(f"{phrase.gear or 'always'}: Save {new}+")


def _gear_of(piece: Piece) -> set[str]:
    """What a unit must be armed with for each of a piece's effects."""
    return {piece.keys.get("gear") or phrase.gear for phrase in piece.phrases}


def _bare(piece: Piece) -> Piece:
    keys = {key: value for key, value in piece.keys.items() if key != "gear"}
    return piece._replace(phrases=tuple(p._replace(gear="") for p in piece.phrases), keys=keys)


def _is_its_own(piece: Piece) -> bool:
    """An aura is declared, so that a unit gains only once from two of one name."""
    return not (piece.is_used or piece.keys or any(map(spreads, piece.phrases)))


def _for_all_alike(phrase: Phrase, arms: Sequence[ImportedWeapon]) -> Phrase:
    """ "Instead of 1" says nothing more if all its melee weapons have that value."""
    if phrase.weapons or "melee" not in phrase.prefixes or not phrase.change:
        return phrase
    stat, new, old = phrase.change
    usual = {str(arm.stats.get(stat)).strip("-+") for arm in arms if not arm.missile}
    return phrase._replace(change=(stat, new, "")) if usual == {old.strip("-") or "0"} else phrase


def _told(phrase: Phrase, arms: Sequence[ImportedWeapon]) -> str:
    phrase = _for_all_alike(phrase, arms)
    placed = (f"{arm.name}: {text}" if arm else text for arm, text in on_weapons(phrase, arms))
    return (f"with {phrase.gear}: " if phrase.gear else "") + "; ".join(placed)
