"""Who carries which weapon, so that a unit never fights with all its alternatives at once."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from statistics import fmean

from warwright.core.armies.imported import Entry
from warwright.core.names import fold, listed
from warwright.dice.notation import Dice
from warwright.games.aos3.importing import tree
from warwright.games.aos3.importing.arms import ImportedWeapon

_CHAMPIONS = re.compile(r"\b(?:champion|prime|scion|leader)\b|\bboss\b.* weapon", re.I)
_OF_A_BEAST = re.compile(r"claws|teeth|fangs|hooves|tusks|beak|talons|bite|jaws|mandibles", re.I)
_GRAND = re.compile(r"grand(?:weapon|blade|axe|hammer)", re.I)


class WeaponCarriers:
    """Sets who carries each weapon. What remains is in `arms`, `ignored` and `assumed`."""

    def __init__(self, arms: Sequence[ImportedWeapon], models: int) -> None:
        self.arms = list(arms)
        self.models = models
        self.ignored: list[str] = []
        self.not_offered: list[str] = []
        """The optional weapons that the design has no way to take."""
        self.assumed: list[str] = []
        self._extras: list[tuple[Entry, list[ImportedWeapon], bool]] = []
        self._chosen: list[ImportedWeapon] = []

    def from_catalogue(self, entry: Entry) -> None:
        self._fold_variants()
        self._read(entry)
        self._modes()
        for arm in self._basic(missile=False) if self._chosen and self.models > 1 else ():
            # Some files require the one grandweapon that a unit may have.
            if _GRAND.fullmatch(arm.name) and arm.node.least and arm not in self._chosen:
                self._extras.append((arm.node, [arm], False))
        waiting = [arm for _, arms, _ in self._extras for arm in arms]
        for node, arms, champions in sorted(self._extras, key=lambda extra: _worth(extra[1][0])):
            self._swap(node, arms, waiting, champions=champions)

    def from_roster(self, blocks: int) -> None:
        """A roster lists the weapons taken, and seldom how many models have each."""
        self._fold_variants()
        self._modes()
        for missile in (False, True) if self.models > 1 else ():
            arms = [arm for arm in self._basic(missile=missile) if not _is_added(arm)]
            few = [arm for arm in arms if arm.node.least < self.models * blocks]
            if len(few) < 2 or any(arm.keys for arm in arms):
                continue
            # Unless the numbers add up, the 1 beside the usual weapon means the whole unit.
            adds_up = sum(arm.node.least for arm in few) == self.models * blocks
            main = max(few, key=lambda arm: (arm.node.least if adds_up else 0, -_worth(arm)))
            others = [arm for arm in few if arm is not main]
            for arm in others:
                arm.keys["models"] = max(1, arm.node.least // blocks)
            main.keys["models"] = max(1, self.models - sum(arm.keys["models"] for arm in others))
            shares = listed([f"{arm.keys['models']} with {arm.name}" for arm in (main, *others)])
            self.assumed.append(f"every {self.models} models are taken to be {shares}")

    def as_warband(self) -> None:
        """A band of named fighters, whose entry gives a weapon for each and no count."""
        self._modes()
        for arm in self.arms:
            if not arm.replaces:
                arm.keys["models"] = 1
        self.assumed.append("the file gives no size, so it has one model for each melee weapon")

    def _read(self, parent: Entry) -> None:
        for child in tree.own_options(parent):
            if not (arms := self._under(child)):
                continue
            champions = self.models > 1 and bool(_CHAMPIONS.search(child.name))
            if child.kind != "group" and child.least:
                self._read(child)
            elif child.kind != "group":
                self._extras.append((child, arms, champions))
            elif child.least and not champions:
                self._choose(child)
            elif child.most is None and not champions:
                self._read(child)
            else:
                for option in self._offered(child):
                    limits = option._replace(most=option.most or child.most)
                    self._extras.append((limits, self._under(option), champions))

    def _under(self, node: Entry) -> list[ImportedWeapon]:
        below = {id(each) for each in tree.nodes(node)}
        return [arm for arm in self.arms if id(arm.node) in below]

    def _offered(self, group: Entry) -> Iterator[Entry]:
        for child in tree.own_options(group):
            if child.kind == "group":
                yield from self._offered(child)
            elif self._under(child):
                yield child

    def _choose(self, group: Entry) -> None:
        """The whole unit takes one option, which may be several weapons."""
        options = sorted(self._offered(group), key=lambda option: not option.default)
        bundles = [self._under(option) for option in options]
        if len(bundles) > 1 and all(len(bundle) > 1 for bundle in bundles):
            for arm in list(bundles[0]):
                twins = [[a for a in bundle if a.profile == arm.profile] for bundle in bundles]
                if all(twins) and all(len(bundle) > 1 for bundle in bundles):
                    for bundle, (twin, *_) in zip(bundles, twins, strict=True):
                        bundle.remove(twin)
                        self._drop([twin] if twin is not arm else [])
        leads = [self._bundle(*each) for each in zip(options, bundles, strict=True)]
        self._chosen += leads[:1]
        for lead in leads[1:]:
            lead.replaces = leads[0]

    def _bundle(self, option: Entry, arms: list[ImportedWeapon]) -> ImportedWeapon:
        """The weapon that stands for an option. Its others go with it."""
        lead = min(arms, key=lambda arm: arm.missile)
        for arm in arms:
            if arm is not lead and arm.is_mode and arm.family == lead.family:
                self._drop([arm], "another way to use a chosen weapon")
            elif arm is not lead:
                arm.along = lead
        taken = {fold(arm.name) for arm in self.arms}
        if fold(option.name) not in taken and not re.search("[;|]", option.name):
            lead.aliases.append(option.name)
        return lead

    def _swap(
        self,
        node: Entry,
        arms: list[ImportedWeapon],
        waiting: list[ImportedWeapon],
        *,
        champions: bool,
    ) -> None:
        lead = self._bundle(node, arms)
        held = [arm for arm in self._basic(missile=lead.missile) if arm not in waiting]
        usual = next((arm for arm in held if arm in self._chosen), held[0] if held else None)
        is_alone = sum(arm.missile for arm in waiting) == 1
        if usual is None and not lead.missile and not champions:
            # A file that makes every weapon optional: the plainest is the one that all carry.
            waiting.remove(lead)
        elif self.models == 1 and lead.missile and not node.points and is_alone:
            self.assumed.append(f"it has the optional {lead.name}, which is free")
        elif usual is None or self.models == 1:
            self._drop(arms)
            self.not_offered += [arm.name for arm in arms]
        elif champions:
            lead.replaces, lead.keys = usual, {"champion": True}
        else:
            most = min(node.most or self.models, self.models)
            lead.replaces = usual
            for arm in self._basic(missile=True) if len(arms) > 1 else ():
                # A javelin that is swapped away is not thrown either.
                if arm.node is usual.node and arm is not usual:
                    arm.along = usual
            if self.models % most:
                lead.keys = {"one_in": self.models, "up_to": most}
            else:
                lead.keys = {"one_in": self.models // most}

    def _basic(self, *, missile: bool) -> list[ImportedWeapon]:
        held = (arm for arm in self.arms if not (arm.replaces or arm.along or arm.mount))
        return [arm for arm in held if arm.missile == missile]

    def _modes(self) -> None:
        first: dict[tuple[str, bool], ImportedWeapon] = {}
        for arm in self.arms:
            if arm.is_mode and not (arm.replaces or arm.along):
                usual = first.setdefault((arm.family, arm.missile), arm)
                if usual is not arm:
                    arm.replaces = usual
                    self.assumed.append(f"it uses {arm.name} only if its line says so")

    def _fold_variants(self) -> None:
        """A champion's copy of a weapon only repeats the attack that his own ability adds."""
        for arm in list(self.arms):
            for usual in self.arms:
                alike = arm.stats | {"Attacks": 0} == usual.stats | {"Attacks": 0}
                is_copy = arm.name.startswith(f"{usual.name} (") and arm.missile == usual.missile
                if is_copy and alike and usual.node.least and self.models > 1:
                    usual.aliases.append(arm.name)
                    self._drop([arm])
                    break

    def _drop(self, arms: Sequence[ImportedWeapon], why: str = "") -> None:
        self.arms = [arm for arm in self.arms if arm not in arms]
        self.ignored += [f"{arm.name} ({why})" for arm in arms if why]


def _is_added(arm: ImportedWeapon) -> bool:
    """Whether every model has it beside its other weapons."""
    is_shield = arm.name.lower().endswith("shield") and " and " not in arm.name
    return is_shield or bool(_OF_A_BEAST.search(arm.name))


def _worth(arm: ImportedWeapon) -> float:
    """A rough measure of damage, which is enough to tell a plain weapon from a special one."""
    if arm.bypasses:
        return float("inf")
    first = {key: str(v[0] if isinstance(v, list) else v) for key, v in arm.stats.items()}
    odds = fmean(7 - int(first[roll][0]) for roll in ("Hit", "Wound")) - int(first["Rend"])
    return Dice.parse(first["Attacks"]).mean * Dice.parse(first["Damage"]).mean * odds
