"""Weapons that the entries give to a whole unit, and that only some of its models can have."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from string import capwords

from warwright.core.armies.imported import Entry
from warwright.core.errors import InputError, quoted
from warwright.core.names import counted, fold, listed, plain
from warwright.games.aos3.importing.arms import ImportedWeapon, one_named
from warwright.games.aos3.importing.bearers import Arming, Bearers
from warwright.games.aos3.importing.loadouts import (
    WHOLE_UNIT,
    Equipment,
    ImportedLoadout,
    Who,
    multiplier,
    name_for,
)
from warwright.games.aos3.importing.naming import words
from warwright.games.aos3.importing.tree import UnitTree

_HANDS = 2
_CHAMPIONS_CHOICE = re.compile(r"Attacks characteristic of that model's ([^.]+?),? or ([^.]+)")


def follow_prose(arming: Arming, equipment: Equipment, tree: UnitTree, blocks: int | None) -> None:
    """Add the loadouts of one sentence. `blocks` is None unless the unit is a player's."""
    offered = [arm for arms in arming.choices for arm in arms]
    chosen = [arm for group in equipment.choices() for each in group for arm in each.arms]
    by_model = [a for e in equipment.loadouts if e.group and e.who.one_in for a in e.arms]
    if not arming.who.champion and set(offered) <= set(by_model):
        return
    is_held = any(tree.holds(node) for arm in arming.choices[0] for node in arm.nodes)
    lists_all = arming.replaces == "unlisted" and not arming.optional
    lists_all = lists_all and not all(arm.missile for arm in offered)
    others = [arm for arm in equipment.carried() if arm not in offered and not arm.mount]
    equipment.common = [
        arm
        for arm in equipment.common
        if arm not in offered or _is_needed_by_all(arm, others, lists_all=lists_all)
    ]
    has_default = False
    for choice in arming.choices:
        arms = [arm for arm in choice if arm not in equipment.common]
        replaces = _given_up(arming, choice, equipment, chosen, lists_all=lists_all)
        own = next((n for arm in arms for n in arm.nodes if _is_option_for(n, arm, tree)), None)
        loadout = ImportedLoadout(name_for(arms or choice), arms, arming.who, replaces, node=own)
        if arming.title and len(arming.choices) == 1 and not arming.optional:
            loadout.name = capwords(arming.title)
            loadout.node = own if tree.holds(arming.node) else arming.node
        if blocks and own and own.number and (arming.optional or len(arming.choices) > 1):
            loadout.default = not (has_default and arming.who.champion)
            if not arming.who.champion:
                loadout.who = Who.share(own.number * multiplier(own), equipment.models * blocks)
        elif choice is arming.choices[0] and not arming.optional:
            loadout.default = is_held or not arming.optional_model
        if len(arming.choices) > 1 and not (blocks or arming.who.champion):
            loadout.group = f"{name_for(offered)} for {arming.title or 'some models'}"
        is_unclear = arming.replaces == "unlisted" and not (lists_all or replaces)
        if (arms or replaces) and not (is_unclear and any(arm.hands for arm in arms)):
            equipment.add(loadout)
            has_default |= loadout.default


def _is_needed_by_all(
    arm: ImportedWeapon, others: Sequence[ImportedWeapon], *, lists_all: bool
) -> bool:
    """Whether the other models would have no weapon of its kind without it."""
    alike = [other for other in others if other.missile == arm.missile]
    if lists_all:
        return not any(other.is_wielded or not arm.is_wielded for other in alike)
    return not (arm.missile or alike)


def _given_up(
    arming: Arming,
    choice: list[ImportedWeapon],
    equipment: Equipment,
    chosen: list[ImportedWeapon],
    *,
    lists_all: bool,
) -> list[ImportedWeapon]:
    own = [arm for arm in equipment.carried() if not arm.mount and arm not in choice]
    if isinstance(arming.replaces, list):
        # Whichever option the unit has taken in place of the weapon named goes too.
        kinds = {arm.missile for arm in arming.replaces if arm in chosen}
        return [a for a in own if a in arming.replaces or (a in chosen and a.missile in kinds)]
    if arming.replaces == "option" and chosen:
        return [arm for arm in own if arm in chosen]
    if arming.replaces == "unlisted" and not lists_all:
        return equipment.in_place_of(choice, arming.who)
    is_beast = not any(arm.is_wielded for arm in (*own, *choice))
    return [arm for arm in own if arm.is_wielded or is_beast]


def _is_option_for(node: Entry, arm: ImportedWeapon, tree: UnitTree) -> bool:
    return node is not tree.root and words(arm.family) <= words(node.name)


def share_out(equipment: Equipment, tree: UnitTree, blocks: int | None) -> None:
    """Go by the numbers selected. A 1 may mean one model, or the whole unit."""
    total = equipment.models * (blocks or 1)
    counts: dict[int, tuple[Entry, list[ImportedWeapon]]] = {}
    for arm in equipment.common:
        for node in arm.nodes if arm.is_wielded and not arm.is_mode else ():
            if node is not tree.root and 0 < node.number < total and not tree.is_block(node):
                counts.setdefault(id(node), (node, []))[1].append(arm)
    for kinds in ({True}, {False}, {True, False}):
        some = [each for each in counts.values() if any(arm.missile in kinds for arm in each[1])]
        numbers = [node.number for node, _ in some]
        # Two lone selections in a unit of two are more likely a sword and a bow for both.
        is_plain = len(kinds) == 1 or max(numbers, default=0) > 1
        if len(some) > 1 and sum(numbers) in (equipment.models, total) and is_plain:
            # The commonest weapon is dealt out last, and so is the champion's.
            for node, arms in sorted(some, key=lambda each: each[0].number):
                who = Who.share(node.number, sum(numbers))
                equipment.add(ImportedLoadout(node.name, arms, who, default=True, node=node))
                equipment.common = [arm for arm in equipment.common if arm not in arms]
            return
    by_worth = sorted(counts.values(), key=lambda each: -max(arm.worth for arm in each[1]))
    special = [each for each in by_worth if _is_special(*each, equipment, taken=bool(blocks))]
    equipment.common = [a for a in equipment.common if all(a not in arms for _, arms in special)]
    for node, arms in special:
        who = Who.share(node.number * multiplier(node), total)
        if not (replaces := equipment.in_place_of(arms, who)):
            raise InputError(f"the file does not say what the {name_for(arms)} replaces.")
        equipment.add(ImportedLoadout(node.name, arms, who, replaces, default=True, node=node))
        share = f"{counted(who.up_to, 'model')} in {who.one_in}"
        equipment.assumed.append(f"the {name_for(arms)} is taken to be for {share}")


def _is_special(
    node: Entry, arms: list[ImportedWeapon], equipment: Equipment, *, taken: bool
) -> bool:
    """Whether a weapon is a few models' own, with a plainer one of its kind for the rest."""
    lead = min(arms, key=lambda arm: arm.missile)
    rest = [arm for arm in equipment.carried() if arm.is_wielded and arm not in arms]
    rivals = [arm for arm in rest if arm.missile == lead.missile]
    if rivals and node.number * multiplier(node) > 1:
        return True
    plainer = [arm for arm in rivals if arm.worth < lead.worth]
    if not taken:
        # A catalogue that requires two weapons means both, unless no model could hold them.
        is_choice = any(arm not in equipment.common for arm in rivals)
        return bool(plainer) and is_choice and _hands(equipment) > _HANDS
    endings = {fold(arm.family.split()[-1]) for arm in plainer if arm.family}
    is_alike = any(fold(lead.family).endswith(ending) for ending in endings)
    is_heavier = any(lead.hands > arm.hands or lead.weight > arm.weight for arm in plainer)
    return is_alike or (is_heavier and not lead.missile)


def _hands(equipment: Equipment) -> int:
    """The most that one of the rank and file needs for its melee weapons."""

    def needed(arms: Sequence[ImportedWeapon]) -> int:
        return sum({arm.family: arm.hands for arm in arms if arm.hands}.values())

    options = (each for group in equipment.choices() for each in group)
    most = max((min(_HANDS, needed(each.arms)) for each in options), default=0)
    return needed(equipment.common) + most


def refuse_if_usual_weapon_is_missing(equipment: Equipment, tree: UnitTree, blocks: int) -> None:
    """Where a catalogue leaves the usual weapon optional, a player may tick only a special one."""
    wielded = [arm for arm in equipment.carried() if arm.hands]
    nodes = [node for arm in wielded for node in arm.nodes]
    if len(wielded) != 1 or any(node is tree.root or tree.is_block(node) for node in nodes):
        return
    (arm,), number = wielded, sum(node.number * multiplier(node) for node in nodes)
    if number >= equipment.models:
        return
    # One selection may arm them all. So may one for each block, or one and the champion's.
    is_counted = any(node.number not in (1, blocks) for node in nodes)
    is_ungrouped = all(node.id and not node.group for node in nodes)
    if is_counted or (is_ungrouped and _is_named_second(arm, tree)):
        raise InputError(f"the file does not say what those without a {arm.family} carry.")


def _is_named_second(arm: ImportedWeapon, tree: UnitTree) -> bool:
    """A champion's ability names the unit's usual weapon first, and then the others."""
    texts = (text for node in tree.nodes for each in node.profiles for text in each.cells.values())
    choices = filter(None, (_CHAMPIONS_CHOICE.search(plain(text)) for text in texts))
    return any(
        one_named(choice[2], [arm]) and not words(arm.family) <= words(choice[1])
        for choice in choices
    )


def refuse_if_in_doubt(equipment: Equipment, bearers: Bearers, *, taken: bool) -> None:
    """No number is better than one in which a few models' weapon is swung by all."""
    melee = [arm for arm in equipment.carried() if not arm.missile]
    for ability, arms in bearers.unread:
        if doubtful := [a for a in arms if a in equipment.common and melee != [a]]:
            cause = f"its {quoted(ability)} was not understood"
            raise InputError(f"{cause}, and may mean that only some have the {name_for(doubtful)}.")
    armed = [each.who for each in equipment.loadouts if each.default and each.arms]
    shares = (Fraction(who.up_to, who.one_in or 1) for who in armed if not who.champion)
    if not equipment.common and sum(shares) < 1:
        raise InputError("the file does not say what all of its models carry.")
    kinds: dict[tuple[str, bool], list[str]] = {}
    for arm in equipment.common:
        if not arm.is_mode and arm.name.removesuffix(" (Missile)") != arm.family:
            kinds.setdefault((arm.family, arm.missile), []).append(arm.name)
    if versions := next((names for names in kinds.values() if len(names) > 1), None):
        raise InputError(f"the file does not say which of its models have the {listed(versions)}.")
    # A second weapon that no model can do without is more likely a leader's.
    choices = (group for group in equipment.choices() if group[0].who == WHOLE_UNIT)
    is_second = any(all(any(a.hands for a in each.arms) for each in group) for group in choices)
    wielded = [arm for arm in equipment.common if arm.hands]
    if taken:
        # A player's file has lost the groups and limits that would tell.
        is_second = len({arm.family for arm in wielded}) > 1
    if (is_second or _hands(equipment) > _HANDS) and wielded:
        names = listed(list(dict.fromkeys(arm.family for arm in melee if arm.hands)))
        raise InputError(f"the file does not say which of its models have the {names}.")
