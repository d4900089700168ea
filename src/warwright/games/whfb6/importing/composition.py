"""Which of an entry's profiles is its troops', and whose the others are."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from warwright.core.armies.bonuses import UNSETTLED, is_in_the_stats
from warwright.core.armies.imported import Entry, Profile
from warwright.core.errors import InputError, LimitError
from warwright.core.names import fold, listed
from warwright.games.whfb6.importing.crewed.chariots import body_among
from warwright.games.whfb6.importing.ranks import (
    SMALLEST_REGIMENT,
    is_character,
    is_piloted,
    may_ride,
    ranks_of,
    size_of,
    words,
)
from warwright.games.whfb6.importing.stat_lines import (
    MONSTER_WOUNDS,
    StatLine,
    attack_dice,
    bracketed_stats,
    is_machine,
    is_steed,
    line_of,
    lines_of,
    number,
    of_one_race,
    readable,
    stat_changed_by,
    stat_profiles,
    total_of,
    without_repeats,
)
from warwright.games.whfb6.importing.tree import MOUNT, all_held, held, offered
from warwright.games.whfb6.importing.wordings import COMMAND, ITEM_TYPES, ItemMeaning, items_named

MIXED = "it mixes models of several kinds, or holds other units."


class Composition(NamedTuple):
    """What a unit is made of."""

    unit: Entry
    ranks: Sequence[Entry]
    """The selections that stand for its models. A single model may have none."""
    models: int
    most: int | None
    profile: Profile
    troop: StatLine
    steed: Profile | None
    """One whose profile is written on the unit or its models, and is no option's."""
    lent: Mapping[str, Sequence[Profile]]
    """The profiles that are written there but are an option's, by the option's folded name."""
    others: Sequence[Profile]
    """Stats that are left over."""
    is_character: bool
    is_crew: bool
    taken: bool = False
    """Whether it is a player's unit, and not a catalogue's."""
    chariot: bool = False
    """Whether `profile` is a chariot's body."""
    rules: tuple[str, ...] = ()
    """Phrases for what its stats cannot say, such as Attacks that are rolled."""
    missing: tuple[str, ...] = ()
    """What is not played because the file leaves it out."""

    @property
    def alone(self) -> bool:
        return self.most == 1 and not self.is_crew


def composition_of(unit: Entry, *, taken: bool = False) -> Composition | None:
    """None if it has no stats. It raises InputError if they cannot be played."""
    nodes = all_held(unit)
    ranks, is_crew = ranks_of(unit, nodes)
    character = is_character(unit)
    is_a_regiment = sum(map(size_of, ranks)) >= SMALLEST_REGIMENT and not is_crew
    body = body_among([unit, *(ranks if character or is_a_regiment else nodes)])
    if body and not character:
        return _of_chariots(unit, ranks, body, taken)
    if body:
        raise InputError(
            "he rides a chariot, and the file does not tell his stats from its crew's."
        )
    holders = [*ranks[:1], unit, *(nodes if is_crew else ())]
    by_name: dict[str, Profile] = {}
    for profile in (p for node in holders for p in stat_profiles(node)):
        if not is_machine(line_of(profile)):
            by_name.setdefault(profile.name, profile)
    profiles = list(by_name.values())
    items = [p for node in (unit, *ranks[:1]) for p in node.profiles if p.type in ITEM_TYPES]
    options = _options(unit, ranks) if len(profiles) > 1 or items else []
    own = _troops_profile(unit, ranks, profiles, options) if profiles else None
    rest = [profile for profile in profiles if profile is not own]
    if character:
        own = _as_chosen(unit, own, nodes)
    if own is None:
        return None
    troop = line_of(own)
    lent = _lent([*rest, *items], options, troop)
    rest = [p for p in rest if not any(p in each for each in lent.values())]
    rides = may_ride(unit)
    steeds = (p for p in rest if is_steed(line_of(p), troop, may_ride=rides))
    steed = None if is_crew else next(steeds, None)
    if troop["M"] == "" and any(number(line, "M") for line in lines_of([unit, *nodes])):
        troop["M"] = 0  # Some books give a rider no Move of his own.
    rules, missing = _complete(unit, troop)
    readable(own.name, troop)
    missing += () if taken else _kinds_left_out(unit, troop)
    models = sum(map(size_of, ranks)) or max(unit.number, 1)
    is_fixed = is_crew or len(ranks) != 1 or models != ranks[0].number
    most = models if is_fixed else ranks[0].most
    # A champion's profile is there whether or not he was bought.
    others = [p for p in rest if p is not steed and not of_one_race(line_of(p), troop)]
    found = Composition(
        unit, ranks, models, most, own, troop, steed, lent, others, character, is_crew, taken
    )
    return found._replace(rules=rules, missing=missing)


def _of_chariots(unit: Entry, ranks: Sequence[Entry], body: Profile, taken: bool) -> Composition:
    models, most = (ranks[0].number, ranks[0].most) if ranks else (1, 1)
    line = line_of(body)
    return Composition(
        unit, ranks, models, most, body, line, None, {}, (), False, False, taken, True
    )


def _complete(unit: Entry, troop: StatLine) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Fill in the stats that a rule or another profile gives. Returns `rules` and `missing`."""
    if dice := attack_dice(troop):
        troop["A"] = 0
        return (f"rider: melee: +{dice} attacks",), ()
    is_a_giant = any({"giant", "attack"} <= words(profile.name) for profile in unit.profiles)
    if is_a_giant and not number(troop, "A"):
        troop["A"] = 1
        return ("Giant attacks",), ()
    if is_piloted(unit):
        machine = next(filter(is_machine, lines_of([unit])))
        troop |= {"M": number(troop, "M"), "T": machine["T"], "W": machine["W"]}
        return (), ("Its gun (the file has none)",)
    return (), ()


def is_variant(profile: Profile, own: Profile) -> bool:
    """Whether a profile is of the same character, as each bloodline of Vampires has one."""
    return fold(profile.name) == fold(own.name) or of_one_race(line_of(profile), line_of(own))


def _options(unit: Entry, ranks: Sequence[Entry]) -> list[Entry]:
    """What the unit or one of its models holds or is offered."""
    names = {fold(rank.name) for rank in ranks}
    nodes = [
        node
        for parent in (unit, *ranks[:1])
        for node in (*held(parent), *(offer.node for offer in offered(parent)))
    ]
    return [node for node in nodes if fold(node.name) not in names]


def _troops_profile(
    unit: Entry, ranks: Sequence[Entry], profiles: Sequence[Profile], options: Sequence[Entry]
) -> Profile:
    if len(profiles) == 1:
        return profiles[0]
    rank, rides = ranks[0] if ranks else unit, may_ride(unit)
    taken = {fold(option.name) for option in options}
    found = [p for p in profiles if fold(p.name) not in taken] or profiles
    lines = [line_of(profile) for profile in found]

    def is_ridden(profile: Profile) -> bool:
        line = line_of(profile)
        is_named = number(line, "W") >= MONSTER_WOUNDS and words(profile.name) & words(rank.name)
        if is_named and not rides:
            return False
        return any(is_steed(line, other, may_ride=rides) for other in lines)

    def is_champions(profile: Profile) -> bool:
        line = line_of(profile)
        return any(of_one_race(line, other) and total_of(other) < total_of(line) for other in lines)

    def claim(profile: Profile) -> tuple[int, ...]:
        return (
            not is_ridden(profile),
            fold(profile.name) == fold(rank.name),
            profile in rank.profiles,
            not is_champions(profile),
            len(words(profile.name) & words(rank.name)),
            len(words(profile.name) & words(unit.name)),
        )

    best = max(found, key=claim)
    rivals = [p.name for p in found if claim(p) == claim(best) and line_of(p) != line_of(best)]
    if rivals:
        names = listed([best.name, *rivals], "or")
        raise InputError(f"the file does not say whether its models have the stats of {names}.")
    return best


def _as_chosen(unit: Entry, own: Profile | None, nodes: Sequence[Entry]) -> Profile | None:
    """A character's stats may hang on one of his choices, and so may a mount's or a guard's."""
    for node in nodes:
        for profile in stat_profiles(node) if MOUNT not in node.categories else ():
            line = line_of(profile)
            if own:
                own = profile if is_variant(profile, own) else own
            elif number(line, "W") > 1 and (line["BS"] or fold(profile.name) == fold(unit.name)):
                own = profile
    return own


def _lent(
    profiles: Sequence[Profile], options: Sequence[Entry], troop: StatLine
) -> dict[str, list[Profile]]:
    names = {fold(option.name) for option in options}
    lent: dict[str, list[Profile]] = {}
    for profile in sorted(profiles, key=lambda p: fold(p.name) not in names):
        if fold(profile.name) in names:
            lent.setdefault(fold(profile.name), []).append(profile)
        elif profile.type not in ITEM_TYPES and of_one_race(line_of(profile), troop):
            free = (option for option in options if fold(option.name) not in lent)
            if champion := next((o for o in free if _may_be_champion(o, profile)), None):
                lent[fold(champion.name)] = [profile]
    return lent


def _may_be_champion(option: Entry, profile: Profile) -> bool:
    """An option "Boss" has the profile "Orc boss"."""
    if option.most != 1 or option.profiles or items_named(option.name) is not None:
        return False
    if command := COMMAND.get(fold(option.name)):
        return command == "champion"
    its = words(option.name)
    return "champion" in its or (bool(its) and its <= words(profile.name))


def _kinds_left_out(unit: Entry, troop: StatLine) -> tuple[str, ...]:
    """Ten of a herd's cheapest members meet its minimum, but they are not the herd."""
    return tuple(
        f"{member.name} (unless its line adds some)"
        for group in unit.children
        if group.kind == "group" and group.least > 1
        for member in group.children
        if member.kind == "model" and not member.number and stat_profiles(member)
        if not any(of_one_race(line, troop) for line in lines_of([member]))
    )


def counted_once(meaning: ItemMeaning, option: Entry, body: Composition) -> ItemMeaning:
    """What a held option gives, less what the stats have, or in a player's file may have."""
    stats = {stat for rule in meaning.rules if (stat := stat_changed_by(rule))}
    if not (stats and option.number):
        return meaning
    if body.unit.without:
        before = troop_without(option, body, body.troop)
        return meaning._replace(rules=tuple(without_repeats(meaning.rules, before, body.troop)))
    # A figure in brackets, or a weapon's own Strength, shows that the bonus comes on top.
    on_top = {*bracketed_stats(body.profile), *("S" for p in option.profiles if p.type == "Weapon")}
    found = {stat: is_in_the_stats(body.unit, option, partial(_cell, stat)) for stat in stats}
    unsure = {stat for stat in stats - on_top if found[stat] is None}
    gone = unsure | {stat for stat in stats if found[stat]}
    return meaning._replace(
        rules=tuple(rule for rule in meaning.rules if stat_changed_by(rule) not in gone),
        ignored=(*meaning.ignored, *[UNSETTLED.format(option.name)] * bool(unsure)),
    )


def _cell(stat: str, profile: Profile) -> str | None:
    return str(line_of(profile)[stat]) if "WS" in profile.cells else None


def troop_without(option: Entry, body: Composition, otherwise: StatLine) -> StatLine:
    """The stats that its troops would have without an option that they hold, if that is known."""
    unit = body.unit
    if stat_profiles(option) or not (unit.without and unit.affects and unit.affects(option, unit)):
        return otherwise
    try:
        bare = composition_of(unit.without(option))
    except LimitError:
        raise
    except InputError:
        return otherwise
    return bare.troop if bare else otherwise
