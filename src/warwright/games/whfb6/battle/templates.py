"""Hits on the table: under a template, or shared out as shooting."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from warwright.dice.procedures import thrown_with
from warwright.dice.rolls import HIT, repeat
from warwright.games.whfb6.battle.attacks import WarhammerAttacks
from warwright.games.whfb6.combat.shooting.artillery import places_under
from warwright.games.whfb6.combat.shooting.sharing import (
    LOOK_OUT_SIR,
    SHELTER,
    Standing,
    TemplateHits,
    is_sheltered,
    share,
    splits,
    template_hits,
    template_tree,
)
from warwright.games.whfb6.units.leaders import has_champion
from warwright.tabletop.blocks.alternating.blows import hit_champion
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.geometry.templates import (
    FlameTemplate,
    LineTemplate,
    RoundTemplate,
    Template,
)
from warwright.tabletop.table.templates import ModelBase, ModelUnder, model_bases, units_under

_SHAPES = {RoundTemplate: "round", LineTemplate: "line", FlameTemplate: "flame"}


def logged_template(template: Template) -> dict[str, object]:
    """The fact by which a log's event says where a template fell."""
    return {"template": {_SHAPES[type(template)]: [round(float(n), 2) for n in template]}}


def standing_of(unit: AlternatingUnit) -> Standing:
    return [(member.profile.regiment, member.models) for member in unit.members]


def shared_as_shooting(
    battle: AlternatingBattle, unit: AlternatingUnit, hits: int
) -> dict[BlockMember, int]:
    if len(unit.members) == 1:
        return {unit.members[0]: hits}
    standing = standing_of(unit)
    battle.notes.use(*(split.rule for split in splits(standing)))
    if any(is_sheltered(standing, index) for index in range(len(standing))):
        battle.notes.use("shots-at-characters")
    shares = zip(unit.members, share(standing, hits, battle.roller.total), strict=True)
    return {member: count for member, count in shares if count}


class Struck(NamedTuple):
    """A template's hits on one member, or on the champion of the troops."""

    member: BlockMember
    hits: TemplateHits
    champion: bool = False


def allot(
    battle: AlternatingBattle, unit: AlternatingUnit, template: Template, found: list[ModelUnder]
) -> list[Struck]:
    """Those who bear a template's hits on one unit, after Look out Sir."""
    standing, members, throw = standing_of(unit), list(unit.members), thrown_with(battle.roller)
    places, struck = places_under(template, found), []
    if his := _champions_place(unit, places):
        is_guarded = members[0].models > SHELTER
        if is_guarded:
            battle.notes.use("look-out-sir")
        if not (is_guarded and throw(LOOK_OUT_SIR)):
            places.remove(his)
            struck.append(Struck(members[0], TemplateHits(**{his[1]: 1}), champion=True))
    under = [(members.index(model.owner), place) for model, place in places]
    if any(is_sheltered(standing, index) for index, _ in under):
        battle.notes.use("look-out-sir")
    if any(member.carried for member in members):
        battle.notes.use("shots-at-riders")
    allotted = zip(members, template_hits(standing, under, throw), strict=True)
    return struck + [Struck(member, hits) for member, hits in allotted if any(hits)]


def champion_stands(troops: BlockMember) -> bool:
    """Whether they have a champion who can be told from the rest, and who has not fallen."""
    is_up = troops.champion_lost < troops.wounds_each
    return troops.models > 1 and is_up and has_champion(troops.profile.regiment)


def _champions_place(
    unit: AlternatingUnit, places: Sequence[tuple[ModelBase, str]]
) -> tuple[ModelBase, str] | None:
    """He is the first of the troops, and so as near the middle of the front rank as he can be."""
    troops = unit.members[0]
    if not champion_stands(troops):
        return None
    his = next(base for base in model_bases(unit) if base.owner is troops).shape.middle
    return next((place for place in places if place[0].shape.middle == his), None)


def hit_under(
    battle: AlternatingBattle, template: Template, phrases: tuple[str, ...], by: BlockMember | None
) -> list[AlternatingUnit]:
    """An automatic hit with these phrases on each model under a template, of either side.

    Returns the units that it touches. Their dead are not yet removed.
    """
    battle.notes.use("templates")
    under = units_under(battle, template)
    for unit, found in under.items():
        deal_hits(battle, unit, allot(battle, unit, template, found), phrases, by)
    return list(under)


def deal_hits(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    struck: Sequence[Struck],
    phrases: tuple[str, ...],
    by: BlockMember | None,
) -> None:
    cache = battle.attack_cache
    assert isinstance(cache, WarhammerAttacks)
    for member, hits, champion in struck:
        count = battle.roller.total(template_tree(hits, lambda _: HIT))
        if not champion:
            battle.take_hits(unit, count, phrases, by, member)
            continue
        each = cache.automatic_hit(phrases, cache.champion(member.profile))
        if hit_champion(battle, unit, repeat(count, each), by) and cache.is_flaming(phrases):
            battle.after_blow(unit, member, frozenset({"flaming"}), 0)
