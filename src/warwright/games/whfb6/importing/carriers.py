"""Whether every model of a unit has an item, or only one or a few of them."""

from __future__ import annotations

from warwright.core.armies.imported import Entry
from warwright.core.names import fold
from warwright.games.whfb6.importing.composition import Composition
from warwright.games.whfb6.importing.pages import is_from_a_page
from warwright.games.whfb6.importing.roles import Owner, Role
from warwright.games.whfb6.importing.tree import all_held
from warwright.games.whfb6.importing.wordings import ITEM_TYPES, items_named

_MORE_MODELS = 10


def is_everyones(node: Entry, role: Role, owner: Owner, body: Composition) -> bool:
    """A rule, such as a banner's, is the whole unit's however it is bought."""
    if body.alone or body.is_crew or owner is Owner.STEED:
        return True
    items = items_named(node.name)
    unknown = [p for p in node.profiles if p.type in ITEM_TYPES and items is None]
    if not (items or unknown or role is Role.STEED):
        return True
    ranks = sum(rank.number for rank in body.ranks)
    if owner is Owner.EACH_MODEL:
        return not body.taken or _carriers(node, body) >= ranks
    if node.number > 1:
        return node.number >= ranks
    if body.unit.taking:
        return bool(node.points_per_model) or not node.points or _is_priced_in_steps(node, body)
    # A player's file has only the total price, so a strange weapon's name has to tell.
    names = [p.name for p in unknown if p.type == "Weapon" and role is Role.GEAR]
    if names and (node.points or is_from_a_page(body.unit)):
        return any(map(_is_for_a_regiment, (node.name, *names)))
    return not node.points or 2 * node.points >= body.models


def _carriers(item: Entry, body: Composition) -> int:
    nodes = (node for rank in body.ranks for node in all_held(rank))
    return sum(node.number for node in nodes if fold(node.name) == fold(item.name))


def _is_priced_in_steps(node: Entry, body: Composition) -> bool:
    """Such as 10 points for each five models, which one more model does not show."""
    if not (body.unit.taking and body.ranks) or node.most != 1:
        return False
    larger = body.unit.taking(*[body.ranks[0]] * _MORE_MODELS, *([] if node.number else [node]))
    twins = (one for one in all_held(larger) if one.position == node.position)
    return any(one.points != node.points or one.points_per_model for one in twins)


def _is_for_a_regiment(name: str) -> bool:
    """As "Blowpipes" and "Dwarf Handgun" are, and "Swivel Gun" is not."""
    return name.endswith("s") or items_named(name.rpartition(" ")[2]) is not None
