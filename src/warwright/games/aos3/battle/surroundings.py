"""What the table gives a unit: auras in range, leaders near, and cover."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache

from warwright.combat.state import Side
from warwright.games.aos3.battle.abilities.declarations import Aura, GrantedEffects
from warwright.games.aos3.battle.profiles import SigmarProfile, Status
from warwright.games.aos3.battle.table import SigmarTable
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.combat.context import IN_COMBAT, is_hero_of
from warwright.games.aos3.combat.round import LOOK_OUT_SIR_MODELS
from warwright.games.aos3.units.keywords import (
    IN_COVER,
    Nearness,
    deed,
    fits,
    is_measured,
    nearness,
    passing_keywords,
)
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.ranges import gaps, in_reach, wholly_on, wholly_within
from warwright.tabletop.geometry.shapes import Bases, Shape, circle
from warwright.tabletop.table.terrain import Piece


def profile_of(
    battle: SigmarTable, unit: SigmarUnit, bravery: list[GrantedEffects] | None = None
) -> SigmarProfile:
    """With the battleplan's `bravery` effects, the auras that change Bravery are measured too."""
    prepared, profiles = unit.prepared, battle.profiles
    if not unit.present:
        return profiles.of(prepared, (), Status(), ())
    grants = []
    for active in unit.in_play:
        if not active.use.ability.on_attackers:
            grants.append(active.use.ability.lasting)
    for giver in battle.units:
        if giver.auras:
            for aura in giver.auras:
                wanted = not aura.by_model and (bravery is not None or not aura.for_bravery)
                is_enemy = giver.side is not unit.side
                if wanted and aura.hostile == is_enemy and _reaches(battle, giver, aura, unit):
                    grants.append(aura.granted)
    for spell in battle.endless_spells:
        for aura in () if unit in spell.ignored_by else spell.use.ability.auras:
            is_enemy = spell.use.side is not unit.side
            if aura.hostile == is_enemy and in_range(unit, spell.piece.shape, aura):
                grants.append(aura.granted)
    if unit.garrison:
        grants.append(profiles.states["garrison"])
    elif unit.ground and _is_on_cover(unit):
        grants.append(profiles.states["cover"])
    if prepared.hero and _is_looked_out_for(battle, unit):
        grants.append(profiles.states["look-out-sir"])
    grants += bravery or ()
    near: list[str] = []
    for grant in grants:
        near += grant.nearness
    return profiles.of(prepared, tuple(grants), status_of(battle, unit, near), unit.spent)


def models_by_aura(
    battle: SigmarTable, unit: SigmarUnit
) -> dict[tuple[GrantedEffects, ...], list[int]]:
    """The indices of a unit's bases, by the auras on single models that reach them."""
    grants: list[tuple[GrantedEffects, ...]] = [()] * len(unit.places)
    for giver in battle.own(unit.side.other):
        for aura in giver.auras:
            if aura.by_model and _reaches(battle, giver, aura, unit):
                for index, inches in enumerate(gaps(unit.bases, giver.shape)):
                    grants[index] += (aura.granted,) * (inches <= aura.inches)
    return {each: [n for n, own in enumerate(grants) if own == each] for each in grants}


def status_of(battle: SigmarTable, unit: SigmarUnit, also: Sequence[str] = ()) -> Status:
    """`also` are facts to measure besides those that its own rules ask."""
    prepared, profiles = unit.prepared, battle.profiles
    asked, asks, suffered = profiles.asked, prepared.asks, unit.suffered
    hero = "near hero" in asks and leading_hero(battle, unit) is not None
    hekatos = "near Hekatos" in asks and leading_hekatos(battle, unit) is not None
    led = "led" in asks and (
        prepared.hekatos
        or hekatos
        or ("near Hekatos" not in asks and leading_hekatos(battle, unit) is not None)
        or leading_hero(battle, unit) is not None
    )
    general = battle.side_states[unit.side].general if prepared.hero else None
    return Status(
        profiles.banded("models", unit.troops.models) if "models" in asked else 0,
        suffered if prepared.counts_wounds or "suffered" in asked else 0,
        profiles.banded("round", battle.turn) if "round" in asked else 0,
        unit.side is battle.active,
        unit.charging,
        unit.moved and "moved" in asked,
        led,
        hero,
        hekatos,
        unit.raging,
        bool(unit.foes) and "in combat" in asked,
        general is not None and not general.troops.wounds,
        unit.grim,
        unit.gained,
        unit.chanting_roll,
        unit.natural_roll if "natural roll" in asked else 0,
        profiles.banded("charged with", unit.charge_dice) if unit.charging else 0,
        unit.slew and "slew" in asked,
        "hurt" in asked and suffered > 0,
        profiles.banded("battle round", battle.turn) if "battle round" in asked else 0,
        "moonlit" in asked and unit.present and _is_moonlit(battle, unit),
        unit.destroyed and "destroyed" in asked,
        unit.fought and "fought" in asked,
        unit.has_shot and "has shot" in asked,
        unit.risen,
        unit.tokens_spent,
        measured(battle, unit, (*prepared.nearness, *also)) if also or prepared.nearness else (),
    )


def _is_moonlit(battle: SigmarTable, unit: SigmarUnit) -> bool:
    is_lit = battle.moon and wholly_on(unit.bases, battle.moon[0][1])
    return bool(is_lit) or _is_in_reach_of(battle, unit, "moonlight")


def _is_in_reach_of(battle: SigmarTable, unit: SigmarUnit, word: str) -> bool:
    """Whether it is wholly within a word's inches of a friend that has it, or of its objective."""
    for friend in battle.own(unit.side) if word in battle.profiles.words else ():
        shapes = [friend.shape] if word in friend.profile.rules.words else []
        if shapes and word == "envoy":
            inches = battle.figure("objectives", "within")
            points = shapes_of(battle, unit.side, "objective")
            shapes = [point for point in points if within(friend.shape, point, inches)]
        if any(wholly_within(unit.bases, shape, friend.profile.lowest(word)) for shape in shapes):
            return True
    return False


def measured(
    battle: SigmarTable, unit: SigmarUnit, facts: Sequence[str], facing: SigmarUnit | None = None
) -> tuple[str, ...]:
    """Those of some facts that are about where a unit is or what has happened, and that hold.

    "Another enemy" is any but the one that it is `facing`.
    """
    return tuple([fact for fact in dict.fromkeys(facts) if _holds(battle, unit, fact, facing)])


def _holds(battle: SigmarTable, unit: SigmarUnit, fact: str, facing: SigmarUnit | None) -> bool:
    if not is_measured(fact):
        return False
    if near := nearness(fact):
        return unit.present and _is_near(battle, unit, near, facing)
    if asked := deed(fact):
        return any(fits(u.prepared.keywords, asked[1]) for u in _fallen(battle, unit, asked[0]))
    return unit.present and bool(_STATES[fact](battle, unit))


def _is_near(
    battle: SigmarTable, unit: SigmarUnit, near: Nearness, facing: SigmarUnit | None
) -> bool:
    stand_ins = ("overgrown", "envoy") if near.of == "overgrown terrain" else ()
    if stand_ins and any(_is_in_reach_of(battle, unit, word) for word in stand_ins):
        return True
    itself = unit.shape if near.of == "other friend" or not near.wanted else None
    faced = facing.shape if near.of == "other enemy" and facing else None
    count = 0
    for shape in shapes_of(battle, unit.side, near.of, near.wanted):
        if shape is itself or shape is faced:
            continue
        if near.wholly and not near.inches:
            count += wholly_on(unit.bases, shape)
        else:
            count += in_reach(unit.shape, shape, near.inches, near.wholly)
        if count and count >= near.least:
            return True
    return False


def _fallen(battle: SigmarTable, unit: SigmarUnit, how: str) -> Sequence[SigmarUnit]:
    if how == "after slaying":
        return unit.victims
    if how == "after destroying":
        return [each for each in unit.victims if not each.troops.wounds]
    side = unit.side.other if how.endswith("enemy") else unit.side
    return [each for each in battle.side_states[side].units if not each.troops.wounds]


def _is_on_cover(unit: SigmarUnit) -> bool:
    return any(piece.kind.cover and _stands_on(unit.bases, piece.shape) for piece in unit.ground)


_stands_on = lru_cache(256)(wholly_on)


_STATES: dict[str, Callable[[SigmarTable, SigmarUnit], object]] = {
    IN_COVER: lambda _, unit: unit.garrison or _is_on_cover(unit),
    "in a garrison": lambda _, unit: unit.garrison,
    "in its territory": lambda battle, unit: battle.is_home(unit.shape, unit.side),
    "in enemy territory": lambda battle, unit: battle.is_home(unit.shape, unit.side.other),
    "after running": lambda _, unit: unit.ran,
    "after retreating": lambda _, unit: unit.retreated,
    "after arriving": lambda _, unit: unit.arrived,
    "after taking wounds": lambda _, unit: unit.phase_wounds,
    "below full strength": lambda _, unit: unit.troops.models < unit.prepared.mustered.models,
    "at half strength": lambda _, unit: 2 * unit.troops.models <= unit.prepared.mustered.models,
    "after losing models": lambda _, unit: unit.slain,
}


def shapes_of(battle: SigmarTable, side: Side, what: str, wanted: str = "") -> list[Shape]:
    """Where each objective or terrain feature is, or each friend or enemy with some keywords."""
    if what.endswith("objective"):
        held = (o for o in battle.objectives if what != "held objective" or o.holder is side)
        points = (circle(o.piece.shape.x, o.piece.shape.y, 0) for o in held)
        return [p for p in points if what != "home objective" or battle.is_home(p, side)]
    if what == "gravesite":
        return battle.side_states[side].graves
    if what == "overgrown terrain":
        return [piece.shape for piece in battle.side_states[side].overgrown]
    if what == "terrain":
        return [piece.shape for piece in battle.terrain_features]
    units = battle.own(side.other if what.endswith("enemy") else side)
    return [unit.shape for unit in units if _is_now(unit, wanted)]


def _is_now(unit: SigmarUnit, wanted: str) -> bool:
    prepared = unit.prepared
    if (always := prepared.always_fits(wanted)) is not None:
        return always
    now = passing_keywords(unit.troops.models, unit.suffered > 0, unit.charging)
    return fits(prepared.keywords | now, wanted)


def in_range(unit: SigmarUnit, of: Shape, aura: Aura, more: float = 0) -> bool:
    return in_reach(unit.shape, of, aura.inches + more, aura.wholly)


def _reaches(battle: SigmarTable, giver: SigmarUnit, aura: Aura, unit: SigmarUnit) -> bool:
    prepared = unit.prepared
    if aura.others and giver is unit:
        return False
    if aura.fellows and giver.prepared.battalion != prepared.battalion:
        return False
    if not giver.troops.wounds or (aura.only and not any(map(prepared.is_a, aura.only))):
        return False
    if aura.when:
        facts = giver.prepared.facts | status_of(battle, giver, [c.fact for c in aura.when]).facts()
        if not all(condition.holds(facts) for condition in aura.when):
            return False
    commanded = "command range" in giver.prepared.words and aura not in giver.prepared.auras
    more = giver.profile.total("command range") if commanded else 0
    return in_range(unit, giver.shape, aura, more)


def _is_looked_out_for(battle: SigmarTable, hero: SigmarUnit) -> bool:
    for friend in battle.side_states[hero.side].units:
        troops = friend.troops
        is_many = troops.wounds > (LOOK_OUT_SIR_MODELS - 1) * troops.wounds_each
        is_there = is_many and friend.present and friend is not hero
        if is_there and in_reach(hero.shape, friend.shape, IN_COMBAT, False):
            return True
    return False


def room_in(battle: SigmarTable, piece: Piece) -> int:
    """How many more models a piece of defensible terrain holds."""
    numbers = battle.notes.book.rules["garrisons"].numbers
    holds: int = numbers["holds"][bisect(numbers["from_across"], 2 * piece.shape.radius)]
    return holds - sum(unit.troops.models for unit in battle.units if unit.garrison is piece)


def leading_hero(battle: SigmarTable, unit: SigmarUnit) -> SigmarUnit | None:
    """A hero of its faction that it is wholly within range of. A hero is near himself."""
    if unit.prepared.hero:
        return unit
    for hero in battle.side_states[unit.side].units:
        if (
            hero.prepared.hero
            and hero.present
            and hero.troops.wounds
            and in_reach(unit.shape, hero.shape, unit.prepared.hero_range, True)
            and is_hero_of(hero.prepared.mustered, unit.prepared.mustered)
        ):
            return hero
    return None


def leading_hekatos(
    battle: SigmarTable, unit: SigmarUnit, *, to_issue: bool = False
) -> SigmarUnit | None:
    """The leader of a Mortek Hekatos that it is wholly within range of, its own first."""
    if _leads(unit, unit, to_issue):
        battle.notes.use("own-hekatos-range")
        return unit
    for leader in battle.side_states[unit.side].units:
        is_there = leader.prepared.hekatos_range and leader.present and leader.troops.wounds
        if is_there and leader is not unit and _leads(leader, unit, to_issue):
            return leader
    return None


def _leads(leader: SigmarUnit, unit: SigmarUnit, to_issue: bool) -> bool:
    inches = leader.prepared.hekatos_range
    if not (inches and leader.has_champion) or (to_issue and leader.issued):
        return False
    return _is_round_base(unit.bases, leader.bases, leader.places.index(0), inches)


@lru_cache(maxsize=1024)
def _is_round_base(bases: Bases, others: Bases, index: int, inches: float) -> bool:
    return wholly_within(bases, circle(*others.discs[index]), inches)
