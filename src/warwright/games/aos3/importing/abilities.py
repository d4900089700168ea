"""A unit's abilities, put on the unit, its weapons or its command models, or else ignored."""

from __future__ import annotations

import re
from collections.abc import Sequence

from warwright.core.armies.imported import Entry, Profile
from warwright.games.aos3.importing import tree, wordings
from warwright.games.aos3.importing.arms import ImportedWeapon, named
from warwright.games.aos3.importing.naming import words
from warwright.games.aos3.importing.wordings import Meaning
from warwright.games.aos3.units.warscroll import NOT_PLAYED
from warwright.games.aos3.units.words import KEYWORDS

_TITLE = r"(?P<title>[\w'! -]+)"
_CHAMPION = re.compile(
    rf"(?:(?:if this unit has \d or more models, )?1 model in this ?u ?nit can be|"
    rf"the leader of this unit is) an? {_TITLE}|[\w' -]+ is the unit champion"
)
_ONE_IN = re.compile(r"1 in every \d+ models in this unit (?:can|must) (?:be|have) an? [\w'! -]+")
_INCLUDES = re.compile(r" (?:if it|while it|that) (?:includes?|has) any [\w'! -]+$")
_ROLES = {
    "champion": re.compile(r"^champion$", re.I),
    "standard": re.compile(r"standard|banner|bearer", re.I),
    "musician": re.compile(r"musician|drummer|hornblower", re.I),
}
_ATTENDANTS = re.compile(r"(?:mount|companion|crew)s?", re.I)
_ARMED = re.compile(r"(?:armed with|attacks? with (?:its|their)) (.+)")
_INERT = re.compile(r".* must remain within 1\" of .*|for rules purposes, .*")
_ASIDE = re.compile(
    r".* (?:can be armed with|can also carry|can issue commands to|is accompanied by .* carries) .*"
)
_WARDING = re.compile(r'friendly (.+) units wholly within \d+" of this unit have a ward of (\d\+)')
_CHAMPIONS_PET = re.compile(r"that model is accompanied by an? [\w -]+ armed with (.+)")
_OWN_WEAPON = re.compile(
    r"1 in every (\d+) models in this unit must be [^.]+\. "
    r"that model is armed with ([^.]+) instead of ([^.]+)"
)
_MOSTLY_ARMED = re.compile(
    r"(.+) if at least half of the models in this unit \(rounding down\) are armed with (.+)"
)
_KINDS = re.compile(r"(?:an? |its )?(?:(melee|missile) )?weapons?")
_DEFENSIVE = re.compile(r"ward|save|to be |negates")


class AbilityReader:
    """Read each ability with `add`. Those of one weapon go straight to its `rules`."""

    def __init__(
        self,
        arms: Sequence[ImportedWeapon],
        models: int | None,
        keywords: Sequence[str],
        *,
        taken: bool,
    ) -> None:
        """`taken` is for a roster's unit, which has every option that its entry holds."""
        self.taken = taken
        self.keywords = keywords
        self.arms = arms
        self.models = models or 1
        self.rules: list[str] = []
        self.command: dict[str, list[str]] = {}
        self.ignored: list[str] = []
        self.not_offered: list[str] = []
        """The options of a catalogue that the design has no way to take."""
        self._seen: set[tuple[str, int]] = set()

    def add(self, profile: Profile, node: Entry, *, optional: bool) -> None:
        """`optional` is for an ability that comes with an option, which is `node`."""
        prose = " ".join(profile.cells.values())
        if (key := (prose, id(node) if optional else 0)) in self._seen and prose:
            return
        self._seen.add(key)
        parts, role = wordings.parts(prose), None
        if _ATTENDANTS.fullmatch(profile.name) and not optional:
            done = [self._attendants(each) for part in parts for each in part]
        elif not optional and (special := self._own_weapon(parts) or self._warding(parts)):
            done = special
        elif role := self._role(profile, node, parts[0]):
            self.command.setdefault(role, [])
            done = [self._command(role, part) for part in parts[:1]]
        else:
            done = []
            # A later part may lean on a condition of the one before, so it cannot stand alone.
            while len(done) < len(parts) and all(done):
                done.append(self._part(parts[len(done)], node if optional else None))
        if done and len(done) >= len(parts) and all(done):
            return
        name = f"{profile.name} (in part)" if any(done) else profile.name
        if not self.taken and role in ("standard", "musician"):
            self.command[role].append(NOT_PLAYED + name)
        elif not self.taken and optional and not role and not tree.is_armed(node):
            self.not_offered.append(profile.name)
        else:
            self.ignored.append(name)

    def _attendants(self, sentence: str) -> bool:
        armed = _ARMED.search(sentence)
        found = named(armed[1], self.arms) if armed else []
        for arm in found:
            arm.mount = True
        return bool(found or _INERT.fullmatch(sentence))

    def _role(self, profile: Profile, node: Entry, sentences: list[str]) -> str | None:
        if _CHAMPION.fullmatch(sentences[0]):
            return "champion"
        if not _ONE_IN.fullmatch(sentences[0]):
            return "champion" if _ROLES["champion"].search(profile.name) else None
        for name in (node.name, profile.name):
            for role, pattern in _ROLES.items():
                if pattern.search(name):
                    return role
        # Only a champion is made to stand out by his own attacks.
        is_champion = "attacks characteristic of that model's" in " ".join(sentences)
        return "champion" if is_champion else None

    def _own_weapon(self, parts: list[list[str]]) -> list[bool]:
        """One model of the unit that must have another weapon."""
        own = _OWN_WEAPON.fullmatch(". ".join(parts[0]))
        if not own or int(own[1]) != self.models or self.models == 1:
            return []
        special, usual = named(own[2], self.arms), named(own[3], self.arms)
        if not (special and usual):
            return []
        special[0].keys["models"], usual[0].keys["models"] = 1, self.models - 1
        return [True]

    def _warding(self, parts: list[list[str]]) -> list[bool]:
        """A ward for nearby friends. The unit gets it, and they do if their keyword is known."""
        ward = _WARDING.fullmatch(". ".join(parts[0]))
        keyword = ward[1].title() if ward else ""
        if not ward or keyword not in self.keywords:
            return []
        short = next((short for short, long in KEYWORDS.items() if long == keyword), None)
        self.rules.append(f"aura: as {short}: ward {ward[2]}" if short else f"ward {ward[2]}")
        return [True, bool(short)]

    def _command(self, role: str, sentences: list[str]) -> bool:
        intro = _CHAMPION.fullmatch(sentences[0]) or _ONE_IN.fullmatch(sentences[0])
        if not intro:
            return False
        title = re.escape(intro.groupdict().get("title") or "champion")
        owner = re.compile(rf"(?:that model'?s|(?:an?|the) {title}'s) ")
        phrases: list[str] = []
        for sentence in sentences[1:]:
            if pet := _CHAMPIONS_PET.fullmatch(sentence):
                for arm in named(pet[1], self.arms):
                    arm.mount, arm.keys["models"] = True, 1
            elif not _is_aside(sentence):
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
                    phrases += [prefix + phrase for phrase in found.phrases]
        if all(text.startswith(NOT_PLAYED) for text in self.command[role]):
            self.command[role] += phrases
        return True

    def _part(self, sentences: list[str], option: Entry | None) -> bool:
        """Apply all of some sentences, or none."""
        placed: list[tuple[list[str], str]] = []
        for sentence in sentences:
            carriers = [arm for arm in self.arms if arm.node is option]
            if mostly := _MOSTLY_ARMED.fullmatch(sentence):
                carriers = [arm for arm in self.arms if words(mostly[2]) <= words(arm.node.name)]
            found = wordings.meaning(mostly[1] if mostly else sentence)
            scopes = self._scopes(found) if found else []
            if not found or not scopes:
                return False
            for scope in scopes:
                if isinstance(scope, ImportedWeapon):
                    if option and not carriers:
                        return False
                    placed += [(scope.rules, phrase) for phrase in found.phrases]
                elif not (option or mostly):
                    placed += [(self.rules, scope + phrase) for phrase in found.phrases]
                elif carriers and all(map(_DEFENSIVE.search, found.phrases)):
                    lead = min(carriers, key=lambda arm: arm.missile)
                    placed += [(lead.rules, phrase) for phrase in found.phrases]
                else:
                    return False
        for rules, phrase in placed:
            # Two options may each print the one ability that covers both.
            if not (option and phrase in rules):
                rules.append(phrase)
        for arm in self.arms:
            arm.bypasses = any(rule.endswith("for each attack") for rule in arm.rules)
        return True

    def _scopes(self, found: Meaning) -> Sequence[ImportedWeapon | str]:
        """The weapons that it covers, or a prefix for all of a kind. Empty if none fits."""
        if not found.weapons:
            return [""]
        if kind := _KINDS.fullmatch(found.weapons):
            prefix = f"{kind[1]}: " if kind[1] else ""
            fits = not found.was and "for each attack" not in found.phrases[0]
            return [prefix] if fits else []
        arms = named(found.weapons, self.arms)
        fits = all(arm.stats[stat] == old for arm in arms for stat, old in found.was)
        return arms if fits else []


def _is_aside(sentence: str) -> bool:
    """Whether a sentence about a command model only tells of gear or commands, and not of dice."""
    return bool(_INERT.fullmatch(sentence) or _ASIDE.fullmatch(sentence))
