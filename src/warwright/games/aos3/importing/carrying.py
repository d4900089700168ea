"""Who carries which weapon, from what a unit holds and what it is offered."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from warwright.core.armies.imported import Entry
from warwright.core.errors import InputError
from warwright.core.names import fold, listed, name_variants, plain
from warwright.games.aos3.army.choices import is_general
from warwright.games.aos3.importing import shares
from warwright.games.aos3.importing.arms import ImportedWeapon
from warwright.games.aos3.importing.bearers import Bearers
from warwright.games.aos3.importing.loadouts import (
    ANY_MODEL,
    CHAMPION,
    WHOLE_UNIT,
    Equipment,
    ImportedLoadout,
    Who,
    multiplier,
    name_for,
)
from warwright.games.aos3.importing.naming import words
from warwright.games.aos3.importing.tree import UnitTree, count_in, is_reinforcement

_CHAMPIONS = frozenset(map(fold, ("champion", "prime", "leader", "boss")))
_OWNER = re.compile(r"\((.+)\)|(.+?)'s? ")


class _Option(NamedTuple):
    node: Entry
    arms: list[ImportedWeapon]
    group: Entry | None = None
    """The innermost group that it is in."""


def equip(
    tree: UnitTree, arms: list[ImportedWeapon], bearers: Bearers, models: int, blocks: int | None
) -> Equipment:
    """`blocks` is for a player's file: how many times `models` the unit has."""
    reader = _OptionReader(tree, arms, bearers, models)
    equipment = reader.equipment
    reader.read(tree.root)
    reader.settle_choices()
    for arming in bearers.armings:
        shares.follow_prose(arming, equipment, tree, blocks)
    reader.settle_champion()
    reader.settle_extras()
    if models > 1:
        shares.share_out(equipment, tree, blocks)
        shares.refuse_if_in_doubt(equipment, bearers, taken=bool(blocks))
        if blocks:
            shares.refuse_if_usual_weapon_is_missing(equipment, tree, blocks)
    return equipment


class _OptionReader:
    """`read` sorts the entries. The rest settles them, once the usual weapons are known."""

    def __init__(
        self, tree: UnitTree, arms: Sequence[ImportedWeapon], bearers: Bearers, models: int
    ) -> None:
        self.equipment = Equipment(models)
        self._tree = tree
        self._arms = arms
        self._bearers = bearers
        self._models = models
        self._choices: list[tuple[Entry, int, list[_Option]]] = []
        """Each compulsory group, how many it needs, and its members."""
        self._champions: list[tuple[_Option, bool]] = []
        """With whether the champion has it unless told otherwise."""
        self._extras: list[_Option] = []
        self._blocks = [n for n in tree.nodes if n.number and tree.is_block(n)]

    def read(self, node: Entry) -> None:
        """Take in an entry that the whole unit holds."""
        common = self.equipment.common
        for arm in self._on(node):
            if self._is_champions(arm.name, is_weapon=True) and len(self._arms) > 1:
                self._champions.append((_Option(node._replace(name=arm.name), [arm]), True))
            elif arm not in common:
                common.append(arm)
        for child in self._tree.children(node):
            self._read_child(child, node if node.kind == "group" else None)

    def _read_child(self, child: Entry, group: Entry | None) -> None:
        is_armed = any(map(self._on, self._tree.under(child)))
        if self._tree.is_block(child) and (group is None or child.number):
            self._read_block(child, is_armed=is_armed)
        elif is_armed and self._is_for_the_champion(child):
            self._read_champion(child, usual=child.kind == "group" or not self._is_weapon(child))
        elif child.kind == "group":
            self._read_group(child)
        elif child.number:
            self.read(child)
        elif not (is_general(child.name) or is_reinforcement(child) or self._tree.is_block(child)):
            self._extras.append(_Option(child, self._bundle(child), group))

    def _read_block(self, block: Entry, *, is_armed: bool) -> None:
        """Where a unit has several kinds of model, each has its own weapons."""
        count = (count_in(block.name) or 1) * block.number
        if block.number and is_armed and len(self._blocks) > 1 and count < self._models:
            who = Who.share(count, self._models)
            self.equipment.add(ImportedLoadout(block.name, self._bundle(block), who, default=True))
        elif block.number:
            self.read(block)

    def _read_group(self, group: Entry) -> None:
        members = list(self._members(group))
        compulsory = [member for member in members if member.node.least]
        needed = group.least - sum(member.node.least for member in compulsory)
        if group.least and not members and len(self._on(group)) > 1:
            # A file may put the alternatives' profiles on the group, and give it no entries.
            members = [_Option(Entry(arm.name, "upgrade"), [arm]) for arm in self._on(group)]
            self._choices.append((group, group.least, members))
        elif members and (group.least == self._models > 1 or (needed > 0 and not compulsory)):
            self.equipment.common += [a for a in self._on(group) if a not in self.equipment.common]
            self._choices.append((group, group.least, members))
        else:
            self.read(group)
        if self._choices and any(self._tree.is_block(each.node) for each in self._choices[-1][2]):
            self._choices.pop()  # It is a choice of size.
            self.read(group)

    def _read_champion(self, node: Entry, *, usual: bool) -> None:
        if arms := self._on(node):
            self._champions.append((_Option(node, arms), usual))
        children = self._tree.children(node)
        if node.kind == "group":
            first = _default([_Option(child, []) for child in children]).node if children else None
            for child in children:
                is_usual = usual and bool(child.least or (node.least and child is first))
                self._champions.append((_Option(child, self._bundle(child), node), is_usual))
            return
        for child in children:
            self._read_champion(child, usual=usual and bool(child.least or child.kind == "group"))

    def _is_for_the_champion(self, node: Entry) -> bool:
        if self._models == 1:
            return False
        if node.kind != "group" and any(node is each for each in self._bearers.champions):
            return True
        # An option that is no weapon, and must choose one, stands for a single model.
        chooses = any(c.kind == "group" and c.least == 1 for c in self._tree.children(node))
        if node.kind != "group" and chooses and not node.least and not self._on(node):
            return True
        return self._is_champions(node.name, is_weapon=self._is_weapon(node))

    def _is_champions(self, name: str, *, is_weapon: bool) -> bool:
        """A weapon's name must say whose it is, as "Reeve's Axe" and "Axe (Reeve)" do."""
        owner = _OWNER.search(plain(name))
        said = (owner[1] or owner[2] if owner else "") if is_weapon else name
        own = words(said) - words(self._tree.root.name)
        is_titled = any(title <= own for title in self._bearers.titles)
        return self._models > 1 and (is_titled or not _CHAMPIONS.isdisjoint(own))

    def _is_weapon(self, node: Entry) -> bool:
        return any(words(arm.family) <= words(node.name) for arm in self._on(node))

    def _on(self, node: Entry) -> list[ImportedWeapon]:
        return [arm for arm in self._arms if any(node is each for each in arm.nodes)]

    def _members(self, group: Entry) -> Iterator[_Option]:
        for child in self._tree.children(group):
            if child.kind == "group":
                yield from self._members(child)
            else:
                yield _Option(child, self._bundle(child), group)

    def _bundle(self, option: Entry) -> list[ImportedWeapon]:
        """An option's own weapons, and those that it must have below it."""
        arms = self._on(option)
        for child in self._tree.children(option):
            if child.kind == "group" and child.least and (members := list(self._members(child))):
                arms += _default(members).arms
            elif child.least:
                arms += self._bundle(child)
        return list(dict.fromkeys(arms))

    def settle_choices(self) -> None:
        """A compulsory group arms the whole unit, each model in turn, or just one of them."""
        for choice in list(self._choices) if self._models > 1 else ():
            group, needed, members = choice
            # To offer the weapon that all the models have is to let one of them keep it.
            usual = (each for each in members if set(each.arms) <= set(self.equipment.common))
            if needed == 1 and any(map(_wields_in_melee, usual)):
                self._choices = [each for each in self._choices if each is not choice]
                self._read_champion(group, usual=True)
        armed = [each for each in self._choices if any(map(_wields_in_melee, each[2]))]
        always = [each for each in armed if all(map(_wields_in_melee, each[2]))]
        is_split = sum(needed for _, needed, _ in armed) == self._models
        is_split = is_split and (len(always) > 1 or len(armed) > 2)
        if len(always) > 1 and self._models > 1 and not is_split:
            groups = listed([group.name for group, _, _ in always])
            raise InputError(f"the file does not say which of its models choose from {groups}.")
        for choice in self._choices:
            group, needed, members = choice
            if is_split and any(choice is each for each in armed):
                self._add_choice(group, members, Who.share(needed, self._models))
            elif needed == 1:
                self._add_choice(group, members, WHOLE_UNIT)
            elif needed == self._models:
                self._add_choice(group, members, ANY_MODEL)
            else:
                for member in members:
                    self._read_child(member.node, group)
        self._arm_the_unarmed()

    def _add_choice(self, group: Entry, members: list[_Option], who: Who) -> None:
        equipment = self.equipment
        able = [each for each in members if who != ANY_MODEL or self._cap(each) >= self._models]
        is_unarmed = all(arm.missile or arm.mount for arm in equipment.common)
        if is_unarmed and any(map(_wields_in_melee, able)):
            # An option that would leave it with no weapon has lost its profile.
            equipment.not_offered += [each.node.name for each in members if not each.arms]
            members, able = ([each for each in some if each.arms] for some in (members, able))
        if not able:
            for member in members:
                self._read_child(member.node, group)
            return
        default = _default(able)
        in_use = [loadout.group for loadout in equipment.loadouts]
        label = next(name for name in name_variants(group.name or "Choice") if name not in in_use)
        for member in members:
            node, is_usual = member.node, member is default
            if node.points == default.node.points:
                cap = Who.share(self._cap(member), self._models) if who == ANY_MODEL else who
                equipment.add(
                    ImportedLoadout(node.name, member.arms, cap, [], is_usual, label, node)
                )

    def _cap(self, option: _Option) -> int:
        """How many models of a unit of the smallest size may take it."""
        limits = (each.most for each in (option.node, option.group) if each)
        most = min((limit for limit in limits if limit is not None), default=self._models)
        return max(1, most) * multiplier(option.node)

    def _arm_the_unarmed(self) -> None:
        """Some files make every weapon optional."""
        few = [arm for each in self._bearers.armings for arms in each.choices for arm in arms]
        options = [each for each in self._extras if _wields_in_melee(each) and not each.node.points]
        options = [each for each in options if set(each.arms).isdisjoint(few)]
        held = [arm for arm in self.equipment.carried() if not (arm.missile or arm.mount)]
        held += [arm for each in self.equipment.loadouts if each.default for arm in each.arms]
        if not options or any(arm.hands for arm in held):
            return
        group = options[0].group
        if group and len(options) > 1 and all(each.group is group for each in options):
            members = [each for each in self._extras if each.group is group]
            by_model = (group.most or 0) >= self._models > 1
            self._add_choice(group, members, ANY_MODEL if by_model else WHOLE_UNIT)
        elif all(arm.missile for arm in held):
            members = [min(options, key=lambda each: max(arm.worth for arm in each.arms))]
            self.equipment.common += members[0].arms
            self.equipment.assumed.append(f"every model has the optional {members[0].node.name}")
        else:
            return
        self._extras = [each for each in self._extras if all(each is not m for m in members)]

    def settle_champion(self) -> None:
        """His weapons of which the prose does not tell."""
        equipment = self.equipment
        told = [arm for each in equipment.loadouts if each.who.champion for arm in each.arms]
        options = [(each, usual) for each, usual in self._champions if each.arms]
        # Where his group offers the unit's own weapon, he keeps that unless told otherwise.
        keeps = {
            id(e.group) for e, _ in options if e.group and set(e.arms) <= set(equipment.common)
        }
        for option, usual in options:
            arms = [arm for arm in option.arms if arm not in told and arm not in equipment.common]
            if not arms:
                continue
            replaces = equipment.in_place_of(arms, CHAMPION)
            if replaces and sum(arm.hands for arm in arms) <= 2:
                name = option.node.name if option.group or not usual else name_for(arms)
                default = usual and id(option.group) not in keeps
                equipment.add(ImportedLoadout(name, arms, CHAMPION, replaces, default))
                if not option.group:
                    equipment.loadouts[-1].node = None if usual else option.node
                    old = name_for(replaces)
                    equipment.assumed.append(f"its champion's {name_for(arms)} replaces his {old}")
            elif usual and option.node.number:
                raise InputError(f"the file does not say what the {name_for(arms)} replaces.")

    def settle_extras(self) -> None:
        """The options that the unit can do without."""
        equipment = self.equipment
        # The champion and some others may each have an option for one weapon.
        told = [
            arm
            for arming in self._bearers.armings
            for arm in chain(*arming.choices)
            if not arming.who.champion or len(arm.nodes) == 1
        ]
        missiles = [each for each in self._extras if any(arm.missile for arm in each.arms)]
        for option in self._extras:
            node, arms, group = option
            if node.points or (arms and all(a in told or a in equipment.common for a in arms)):
                continue
            loadout = ImportedLoadout(node.name, arms, node=node)
            loadout.group = group.name if group and group.most == 1 else ""
            loadout.replaces = self._given_up(node) if arms else []
            if loadout.replaces or not arms:
                equipment.add(loadout)
            elif self._models > 1:
                loadout.who = Who.share(self._cap(option), self._models)
                loadout.replaces = equipment.in_place_of(arms, loadout.who)
                if loadout.replaces:
                    equipment.add(loadout)
            elif not any(arm.hands for arm in arms):
                loadout.default = missiles == [option] and not node.hidden
                equipment.add(loadout)
                if loadout.default:
                    equipment.assumed.append(f"it has the optional {node.name}, which is free")

    def _given_up(self, option: Entry) -> list[ImportedWeapon]:
        """The weapons that the file itself takes from a unit which selects an option."""
        root, common = self._tree.root, self.equipment.common
        nodes = [node for arm in common for node in arm.nodes]
        if not (root.taking and root.affects and any(root.affects(option, n) for n in nodes)):
            return []
        after = UnitTree(root.taking(option))
        kept = [p.name for node in after.nodes if after.holds(node) for p in node.profiles]
        return [arm for arm in common if arm.profile.name not in kept]


def _default(members: Sequence[_Option]) -> _Option:
    """The member that a roster holds most of, or would hold."""
    return max(members, key=lambda each: (each.node.number, each.node.default))


def _wields_in_melee(option: _Option) -> bool:
    return any(arm.hands for arm in option.arms)
