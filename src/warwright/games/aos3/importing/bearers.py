"""What a unit's prose says of its special models, and of who carries which weapon.

A sentence must match whole. Those that do not are kept, so that the caller can tell when a weapon
that the entries give to every model may be meant for only a few.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from warwright.core.armies.imported import Entry, Profile
from warwright.core.names import plain
from warwright.games.aos3.importing.arms import ImportedWeapon, named, one_named
from warwright.games.aos3.importing.loadouts import ANY_MODEL, CHAMPION, Who
from warwright.games.aos3.importing.naming import words
from warwright.games.aos3.importing.prose import tidying
from warwright.games.aos3.importing.tree import UnitTree

ABILITY = re.compile(r"(?:unit|companion|minion) abilit|unit leader|battle trait|^rule$", re.I)
"""The types of profile that hold a unit's own prose."""

_Unnamed: TypeAlias = Literal["all", "option", "unlisted"]
"""A model gives up all its weapons, the unit's weapon option, or all that a sentence omits."""

_LONGEST = 600
_LONGEST_LIST = 200
_TITLE = r"(?P<title>[\w'! -]+?)(?: armed with .+)?"
_EVERY = r"(?:up to )?(?P<count>[1-9]\d?) in every (?P<of>[1-9]\d?) [\w -]+?"
_OF_IT = r"(?: (?:in|of|from) (?:this|the) ?u ?nit)?"
_NO_VERB = r"(?!\w+(?:ed|en) (?:with|by|to|an?|the|from|in|as)\b|wizard|priest)"
_CHAMPION = re.compile(
    r"(?:(?:if (?:this unit|a unit of [\w' -]+) (?:has|includes|contains) (?P<least>\d) or more "
    rf"models, )?(?:1|one) (?:(?:of the )?models?|(?<=models, 1 )[\w-]+){_OF_IT} (?:can"
    r"|must) be|the leader of "
    r"(?:this|the) unit is) "
    rf"(?:an? |the )?{_NO_VERB}{_TITLE}"
    r"|(?P<named>[\w' -]+)(?:, [\w ]+,)? is the unit(?:'s)? champion"
)
_ONE_IN = re.compile(
    rf"(?:{_EVERY}|(?:1|any) model|(?:any number of )?models){_OF_IT} (?P<verb>can|must) "
    r"(?:either )?"
    rf"(?:be|have) (?:either )?(?:an? |(?<=be ){_NO_VERB}){_TITLE}"
)
_ROLES = {
    "champion": re.compile(r"^champion$", re.I),
    "standard": re.compile(r"standard|banner|bearer", re.I),
    "musician": re.compile(r"musician|drummer|hornblower|piper|trumpeter", re.I),
}
_GIFTS = {
    "standard": re.compile(r"bravery|battleshock"),
    "musician": re.compile(r"\b(?:run|charge) rolls|can (?:run|retreat) and"),
}
"""What tells the role of a model whose name does not."""

_HIS_ATTACKS = re.compile(r"Add 1 to the Attacks characteristic of that model")

_ATTENDANTS = re.compile(r"(?:mount|companion|crew)s?", re.I)
_MOUNTS_WEAPONS = re.compile(r"(?:armed with|attacks? with (?:its|their)) (.+)")
_MOUNT_OPTION = re.compile(r"\b(?:mount|steed|companions?)(?:$|:)", re.I)

_SOME = re.compile(rf"{_EVERY}|(?:(?P<one>1|one)|any|any number of) models?(?: in this unit)?")
_THAT_MODEL = re.compile(r"that model|(?:each of ?)?those models|this unit|he|she|it|they")
_OWN_WOUNDS = re.compile(r"has a wounds characteristic of \d+ and | and has a wounds char.*")
_BESIDES = re.compile(r"^(?:alternatively|in addition), |,? and (?:it )?carries an? [\w' -]+$")
_OPTIONS = r"(?:(?:1|one) of the following(?: weapon options)?: )?"
_ARMING = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<who>.+?) (?P<verb>is|are|can|must)(?: each)?(?P<also> also)?(?: be)? armed with "
        rf"{_OPTIONS}(?P<new>.+?)(?:,? instead of (?P<old>.+)|,? (?P<added>in addition to) .+)?",
        r"(?P<who>.+?) (?P<verb>can|must|may)(?: each)? replace (?:its|their|his|her) "
        rf"(?P<old>.+?) with {_OPTIONS}(?P<new>.+)",
        r"replace (?P<who>that model)'s (?P<old>.+?) with (?P<new>.+)",
        r"(?P<who>.+?) is (?P<added>accompanied) by an? [\w -]+ armed with (?P<new>.+)",
    )
]
_ANY_WEAPON = re.compile(r"(?:any |its |their |the unit's )?(?:other )?weapons?(?: options?)?")
_GIVEN_UP = re.compile(r"(?:instead of|in addition to|in place of) .*|replaces? .*? with ")
_CONDITION = re.compile(r"\b(?:if|while|when|unless|until)\b")
_GEAR = re.compile(r"\b(?:armed with|replaces?|carry|carries|wields?|equipped with)\b")


class SpecialModel(NamedTuple):
    """What the first sentence of an ability brings in: "1 model in this unit can be a Reeve"."""

    role: str | None
    """champion, standard or musician."""
    title: str
    who: Who
    compulsory: bool
    least: int
    """The size that the unit needs to have one."""


class Arming(NamedTuple):
    """One sentence that gives weapons to some of a unit's models."""

    who: Who
    title: str
    choices: list[list[ImportedWeapon]]
    """A model takes one of these."""
    replaces: list[ImportedWeapon] | _Unnamed
    optional: bool
    """Whether the model may do without."""
    optional_model: bool
    """Whether the unit may do without the model."""
    node: Entry
    """The entry that has the ability."""


def special_model(profile: Profile, node: Entry, sentences: Sequence[str]) -> SpecialModel | None:
    if len(sentences[0]) > _LONGEST:
        return None
    roles = (r for name in (node.name, profile.name) for r in _ROLES if _ROLES[r].search(name))
    role, said = next(roles, None), " ".join(sentences)
    if role is None and " includes any " in said:
        role = next((r for r, gift in _GIFTS.items() if gift.search(said)), None)
    is_bearer = role in ("standard", "musician") and re.search(" includes? | contains ", said)
    if not is_bearer and (found := _CHAMPION.fullmatch(sentences[0])):
        least = int(found["least"] or 1)
        return SpecialModel("champion", found["title"] or found["named"], CHAMPION, True, least)
    if not (found := _ONE_IN.fullmatch(sentences[0])):
        return None
    if not (found["count"] or is_bearer):
        return None
    # Only a champion is made to stand out by his own attacks.
    is_champion = "attacks characteristic of that model's" in said
    role = role or ("champion" if is_champion else None)
    who = Who.share(int(found["count"]), int(found["of"])) if found["count"] else ANY_MODEL
    if role == "champion" and is_champion:
        who = CHAMPION
    return SpecialModel(role, found["title"], who, found["verb"] == "must" or role == "champion", 1)


def is_called_champion(profile: Profile) -> bool:
    return bool(_ROLES["champion"].search(profile.name))


def role_called(profile: Profile, prose: str) -> str | None:
    """The command model of an ability that does not say that the unit can have one."""
    if is_called_champion(profile) or _HIS_ATTACKS.match(prose):
        return "champion"
    roles = (role for role, pattern in _ROLES.items() if pattern.search(profile.name))
    return next(roles, None) if " includes any " in prose else None


class Bearers:
    """Reads all of a unit's abilities, and marks the weapons of its mounts."""

    def __init__(self, tree: UnitTree, arms: Sequence[ImportedWeapon], models: int) -> None:
        self.armings: list[Arming] = []
        self.understood: set[str] = set()
        """The sentences that say no more than was read here."""
        self.unread: list[tuple[str, list[ImportedWeapon]]] = []
        """Abilities that give weapons to a few models in words that were not understood."""
        self.champions: list[Entry] = []
        """The entries that have a champion's ability."""
        self.titles: list[frozenset[str]] = []
        """Sets of words that stand for its champion, and not for the unit."""
        self._name = words(tree.root.name)
        self._arms = arms
        self._models = models
        for arm in arms:
            above = (each for node in arm.nodes for each in tree.above(node))
            arm.mount |= any(n is not tree.root and _MOUNT_OPTION.search(n.name) for n in above)
        seen = set()
        for node in tree.nodes:
            for profile in node.profiles:
                if ABILITY.search(profile.type):
                    prose = " ".join(profile.cells.values())
                    if prose not in seen:
                        seen.add(prose)
                        sentences = [
                            each.lower() for p in tidying.parts(plain(prose)) for each in p
                        ]
                        self._ability(profile, node, sentences)

    def _ability(self, profile: Profile, node: Entry, sentences: list[str]) -> None:
        if _ATTENDANTS.fullmatch(profile.name):
            for sentence in sentences:
                armed = _MOUNTS_WEAPONS.search(sentence)
                for arm in self._all_named(armed[1]) if armed else ():
                    arm.mount = True
                    self.understood.add(sentence)
            return
        if self._models == 1:
            return
        model = special_model(profile, node, sentences)
        if model and model.who.champion:
            if self.champions and not is_called_champion(profile):
                model = model._replace(who=Who(self._models), compulsory=False)
            else:
                self.champions.append(node)
                titles = (model.title, *re.findall(r"\w+$", model.title))
                self.titles += filter(None, (words(title) - self._name for title in titles))
        if model and (gear := sentences[0].partition(" armed with ")[2]):
            sentences = [sentences[0], f"that model is armed with {gear}", *sentences[1:]]
        for sentence in sentences[1:] if model else sentences:
            if _GEAR.search(sentence) and not _CONDITION.search(sentence.partition(",")[0]):
                self._sentence(sentence, model, profile, node)

    def _all_named(self, text: str) -> list[ImportedWeapon]:
        """A list such as "Claws and Fangs, and a Blast", in which a name may have an "and"."""
        if found := named(text, self._arms):
            return found
        for joint in re.finditer(r",? and |, ", text[:_LONGEST_LIST]):
            first = one_named(text[: joint.start()], self._arms)
            if first and (rest := named(text[joint.end() :], self._arms)):
                return first + rest
        return []

    def _sentence(
        self, sentence: str, model: SpecialModel | None, profile: Profile, node: Entry
    ) -> None:
        tidied = _BESIDES.sub("", sentence)
        gear = _OWN_WOUNDS.sub("", tidied)
        if len(gear) <= _LONGEST and (arming := self._arming(gear, model, node)):
            self.armings.append(arming)
            if gear == tidied:
                self.understood.add(sentence)
        elif model or is_called_champion(profile) or _SOME.match(sentence):
            said = words(_GIVEN_UP.sub("", sentence))
            self.unread.append((profile.name, [a for a in self._arms if words(a.family) <= said]))

    def _arming(self, sentence: str, model: SpecialModel | None, node: Entry) -> Arming | None:
        found = next(filter(None, (pattern.fullmatch(sentence) for pattern in _ARMING)), None)
        if not found or _CONDITION.search(sentence):
            return None
        said = found.groupdict()
        who = self._subject(said["who"], model)
        choices = list(self._choices(said["new"]))
        if who is None or not choices:
            return None
        replaces: list[ImportedWeapon] | _Unnamed = []
        if old := said.get("old"):
            given_up = [arm for arms in self._choices(old) for arm in arms]
            if _ANY_WEAPON.fullmatch(old):
                replaces = "option" if "option" in old else "all"
            elif not (replaces := given_up):
                return None
        elif not (said.get("added") or said.get("also")):
            replaces = "unlisted"
        if said.get("added") == "accompanied":
            for arm in choices[0]:
                arm.mount = True
        title = model.title if model and not model.who.champion else ""
        optional = said.get("verb") in ("can", "may")
        optional_model = bool(model and not model.compulsory)
        return Arming(who, title, choices, replaces, optional, optional_model, node)

    def _subject(self, text: str, model: SpecialModel | None) -> Who | None:
        if some := _SOME.fullmatch(text):
            if some["count"]:
                return Who.share(int(some["count"]), int(some["of"]))
            return Who(self._models) if some["one"] else ANY_MODEL
        subject = words(text.removeprefix("each "))
        if model and (_THAT_MODEL.fullmatch(text) or (subject and subject <= words(model.title))):
            return model.who
        return None

    def _choices(self, text: str) -> Iterator[list[ImportedWeapon]]:
        """Each alternative's weapons, less any gear that has no profile, such as a shield."""
        if whole := one_named(text, self._arms):
            yield whole
            return
        for choice in re.split(r"; (?:or )?" if ";" in text else r",? or ", text):
            pieces = [choice] if one_named(choice, self._arms) else re.split(r",? and |, ", choice)
            found = (arm for piece in pieces for arm in one_named(piece, self._arms))
            if arms := list(dict.fromkeys(found)):
                yield arms
