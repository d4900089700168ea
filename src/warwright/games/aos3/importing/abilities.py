"""A unit's abilities, put on the unit, its weapons, loadouts or command models, or else ignored."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import product
from typing import Any

from warwright.core.armies.imported import Entry, Profile
from warwright.games.aos3.importing import wordings
from warwright.games.aos3.importing.arms import ImportedWeapon, named
from warwright.games.aos3.importing.bearers import (
    Bearers,
    SpecialModel,
    is_called_champion,
    special_model,
)
from warwright.games.aos3.importing.loadouts import WHOLE_UNIT, Equipment, ImportedLoadout
from warwright.games.aos3.importing.naming import words
from warwright.games.aos3.importing.tree import UnitTree
from warwright.games.aos3.importing.wordings import Meaning
from warwright.games.aos3.units.warscroll import NOT_PLAYED
from warwright.games.aos3.units.words import KEYWORDS

_INCLUDES = re.compile(r" (?:if it|while it|that) (?:includes?|has) any [\w'! -]+$")
_INERT = re.compile(r".* must remain within 1\" of .*|for rules purposes, .*")
_ASIDE = re.compile(r".* (?:can also carry|can issue commands to|is accompanied by .* carries) .*")
"""What is said of a command model and has no bearing on dice."""
_WARDING = re.compile(r'friendly (.+) units wholly within \d+" of this unit have a ward of (\d\+)')
_MOSTLY_ARMED = re.compile(
    r"(.+) if at least half of the models in this unit \(rounding down\) are armed with (.+)"
)
_NEW_SAVE = re.compile(
    r"(?:if this unit is armed with (?P<before>.+), it|this unit) has a save characteristic of "
    r"(?P<new>[2-6]\+) instead of (?P<old>[2-6])\+(?: if it is armed with (?P<after>.+))?"
)
_CONDITION = re.compile(r"\b(?:if|while|in|is|has|it|against)\b")
_KINDS = re.compile(r"(?:an? |its )?(?:(melee|missile) )?weapons?")


class AbilityReader:
    """Reads each ability into the `rules` of the unit, a weapon, a loadout or a command model."""

    def __init__(
        self,
        tree: UnitTree,
        arms: Sequence[ImportedWeapon],
        equipment: Equipment,
        bearers: Bearers,
        stats: dict[str, Any],
        keywords: Sequence[str],
        *,
        taken: bool,
    ) -> None:
        """An ability may change `stats`. `taken` is for a unit of a player's file."""
        self.rules: list[str] = []
        self.command: dict[str, list[str]] = {}
        self.ignored: list[str] = []
        self._tree = tree
        self._arms = arms
        self._equipment = equipment
        self._bearers = bearers
        self._stats = stats
        self._keywords = keywords
        self._taken = taken
        self._seen: set[tuple[str, int]] = set()

    def add(self, profile: Profile, node: Entry) -> None:
        loadout, prose = self._loadout_of(node), " ".join(profile.cells.values())
        if (key := (prose, id(loadout))) in self._seen and prose:
            return
        self._seen.add(key)
        parts = wordings.parts(prose)
        model = special_model(profile, node, parts[0])
        role = model.role if model else "champion" if is_called_champion(profile) else None
        if role:
            self.command.setdefault(role, [])
            done = [self._command(role, model, parts[0])] if model else []
        elif not (loadout or self._is_in_use(node)):
            self._equipment.not_offered.append(profile.name)
            return
        else:
            done = self._warding(parts) if not loadout else []
            done = done or self._parts([parts[0][1:], *parts[1:]] if model else parts, loadout)
        if len(done) >= len(parts) and all(done):
            return
        is_partly = any(done) or not self._bearers.understood.isdisjoint(parts[0])
        name = f"{profile.name} (in part)" if is_partly else profile.name
        if not self._taken and role in ("standard", "musician"):
            self.command[role].append(NOT_PLAYED + name)
        elif loadout and not role:
            loadout.rules.append(NOT_PLAYED + name)
        else:
            self.ignored.append(name)

    def _loadout_of(self, node: Entry) -> ImportedLoadout | None:
        loadouts = self._equipment.loadouts
        return next((e for n in self._tree.above(node) for e in loadouts if e.node is n), None)

    def _is_in_use(self, node: Entry) -> bool:
        """A unit has its champion, and its usual weapons, even where the file has them optional."""
        owners = [*self._bearers.champions, *(n for a in self._equipment.common for n in a.nodes)]
        return self._tree.holds(node) or any(node is owner for owner in owners)

    def _parts(self, parts: list[list[str]], loadout: ImportedLoadout | None) -> list[bool]:
        done: list[bool] = []
        # A later part may lean on a condition of the one before, so it cannot stand alone.
        while len(done) < len(parts) and all(done):
            done.append(self._part(parts[len(done)], loadout))
        return done

    def _warding(self, parts: list[list[str]]) -> list[bool]:
        """A ward for nearby friends. The unit gets it, and they do if their keyword is known."""
        ward = _WARDING.fullmatch(". ".join(parts[0]))
        keyword = ward[1].title() if ward else ""
        if not ward or keyword not in self._keywords:
            return []
        short = next((short for short, long in KEYWORDS.items() if long == keyword), None)
        self.rules.append(f"aura: as {short}: ward {ward[2]}" if short else f"ward {ward[2]}")
        return [True, bool(short)]

    def _says_more(self, sentence: str) -> bool:
        """Whether a sentence does more than tell who carries what."""
        return sentence not in self._bearers.understood and not _INERT.fullmatch(sentence)

    def _command(self, role: str, model: SpecialModel, sentences: list[str]) -> bool:
        title = re.escape(model.title or "champion")
        owner = re.compile(rf"(?:that model'?s|(?:an?|the) {title}'s) ")
        size = f"with {model.least}+ models: " if model.least > self._equipment.models else ""
        phrases: list[str] = []
        for sentence in filter(self._says_more, sentences[1:]):
            if _ASIDE.fullmatch(sentence):
                continue
            if role == "champion" and not owner.search(sentence):
                return False
            own = owner.sub("", sentence) if role == "champion" else _INCLUDES.sub("", sentence)
            found = wordings.meaning(own)
            scopes = self._scopes(found) if found else []
            if not found or not scopes:
                return False
            for scope in scopes:
                prefix = f"{scope.name}: " if isinstance(scope, ImportedWeapon) else scope
                # A champion's skill is his own, and not his mount's.
                rider = role == "champion" and isinstance(scope, str)
                if rider and "rider: " not in found.phrases[0]:
                    prefix += "rider: "
                phrases += [prefix + size + phrase for phrase in found.phrases]
        played = [text for text in self.command[role] if not text.startswith(NOT_PLAYED)]
        if not played:
            self.command[role] += phrases
        # A unit has one model of each role, so a second kind cannot add its bonus.
        return not played or set(phrases) <= set(played)

    def _part(self, sentences: list[str], loadout: ImportedLoadout | None) -> bool:
        """Apply all of some sentences, or none."""
        if len(sentences) == 1 and (save := _NEW_SAVE.fullmatch(sentences[0])):
            return self._new_save(save, loadout)
        placed: list[tuple[list[str], str]] = []
        for sentence in filter(self._says_more, sentences):
            mostly = _MOSTLY_ARMED.fullmatch(sentence)
            owners = self._armed_with(mostly[2], loadout) if mostly else [loadout]
            found = wordings.meaning(mostly[1] if mostly else sentence)
            scopes = self._scopes(found) if found else []
            if not found or not scopes or not owners:
                return False
            for owner, scope in product(owners, scopes):
                if not (place := self._place(scope, owner)):
                    return False
                placed += [(place[0], place[1] + phrase) for phrase in found.phrases]
        for rules, phrase in placed:
            # Two options may each print the one ability that covers both.
            if not (loadout and phrase in rules):
                rules.append(phrase)
        for arm in self._arms:
            arm.bypasses = any(rule.endswith("for each attack") for rule in arm.rules)
        return True

    def _place(
        self, scope: ImportedWeapon | str, loadout: ImportedLoadout | None
    ) -> tuple[list[str], str] | None:
        """The rules that a phrase joins, and its prefix. None if it would reach too many models."""
        if isinstance(scope, str):
            if loadout and loadout.who != WHOLE_UNIT:
                return None
            return loadout.rules if loadout else self.rules, scope
        if not loadout:
            return scope.rules, ""
        is_common = scope in self._equipment.common
        owners = [each for each in self._equipment.loadouts if scope in each.arms]
        if loadout.who == WHOLE_UNIT and (is_common or (loadout in owners and len(owners) > 1)):
            return loadout.rules, f"{scope.name}: "
        return None if is_common else (scope.rules, "")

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

    def _new_save(self, said: re.Match[str], loadout: ImportedLoadout | None) -> bool:
        gear = said["before"] or said["after"] or ""
        usual = str(self._stats["Save"]).removesuffix("+")
        is_plain = not _CONDITION.search(gear) and f"{usual}+" in (f"{said['old']}+", said["new"])
        if not is_plain:
            return False
        owners = self._armed_with(gear, loadout) if gear or loadout else [None]
        for owner in owners:
            (owner.stats if owner else self._stats)["Save"] = said["new"]
        return bool(owners)

    def _scopes(self, found: Meaning) -> Sequence[ImportedWeapon | str]:
        """The weapons that it covers, or a prefix for all of a kind. Empty if none fits."""
        if not found.weapons:
            return [""]
        if kind := _KINDS.fullmatch(found.weapons):
            prefix = f"{kind[1]}: " if kind[1] else ""
            fits = not found.was and "for each attack" not in found.phrases[0]
            return [prefix] if fits else []
        arms = named(found.weapons, self._arms)
        fits = all(arm.stats[stat] == old for arm in arms for stat, old in found.was)
        return arms if fits else []
