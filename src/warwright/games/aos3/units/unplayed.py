"""What a unit has that no command plays, and what `odds`, `fight` and `chance` leave out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from warwright.core.names import fold, spelling
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Condition, Effect
from warwright.games.aos3.units.abilities import CAST
from warwright.games.aos3.units.battle_words import SINGLE_REROLLS
from warwright.games.aos3.units.bearing import only_moves
from warwright.games.aos3.units.keywords import THOSE, follows_losses
from warwright.games.aos3.units.muster import MusteredUnit
from warwright.games.aos3.units.rolls import is_the_users
from warwright.games.aos3.units.words import (
    BYPASSES,
    DAMAGE_BONUSES,
    DAMAGING,
    KEYWORDS,
    RETIMED,
)

_ROLLED = (
    (DAMAGING - {"impact dice", "blaze dice"}) | {"mend", *BYPASSES, *RETIMED} | DAMAGE_BONUSES
)
"""The words that can wait for a die, as in "on a roll of 4+:"."""
_LEFT_OUT_OF_A_FIGHT = (
    "no fight",
    *("heals", "returns", "revives", "rally", "no return"),
    *("silences", "riposte", "fights", "shoots"),
    *("backfires", "parries", "champion wounds", "no healing", "tame"),
    *("phase cap", "turn cap", "escapes", "toll", *SINGLE_REROLLS),
)
_HALF_PLAYED_IN_A_FIGHT = {"last ward": "spending it", "vanishes": "vanishing"}


def published_faction(written: str, book: Book) -> str | None:
    """The faction that a list or catalogue means, if it is one with a book of its own."""
    factions: list[str] = book.rules["other-battle-traits"].numbers["factions"]
    return next((name for name in factions if spelling(name) in spelling(written)), None)


def traits_of(faction: str) -> str:
    return f"Battle traits of {faction}"


def own_traits(mustered: MusteredUnit, book: Book) -> str | None:
    """The battle traits that a unit goes without. A faction of a player's own making has none."""
    faction, ossiarch = mustered.warscroll.design.faction, KEYWORDS["Ossiarch"]
    if not faction or mustered.is_a(ossiarch) or spelling(ossiarch) in spelling(faction):
        return None
    if known := published_faction(faction, book):
        return traits_of(known)
    return traits_of(faction) if mustered.warscroll.imported else None


def subfaction_named(name: str) -> str:
    return f"Sub-faction {name}"


def of_its_army(mustered: MusteredUnit, book: Book) -> Iterator[str]:
    """The army-wide rules that could bear on any roll of the unit's."""
    if mustered.ally:
        return
    if not declares_traits(mustered) and (traits := own_traits(mustered, book)):
        yield traits
    yield from undeclared_subfactions(mustered, mustered.subfactions)


def declares_traits(mustered: MusteredUnit) -> bool:
    """Whether its faction's battle traits are declared, so that each is played or named."""
    rules = (each.rule for each in mustered.warscroll.abilities)
    return any(rule.kind == "battle trait" and "subfaction" not in rule.numbers for rule in rules)


def undeclared_subfactions(mustered: MusteredUnit, names: Iterable[str]) -> Iterator[str]:
    """A list may also name a kind of army by its trait, or by the keyword that a trait is for."""
    rules = [each.rule for each in mustered.warscroll.abilities if not each.is_picked]
    declared = [fold(rule.numbers.get("subfaction", "")) for rule in rules]
    traits = (rule for rule in rules if rule.kind == "battle trait")
    declared += [
        fold(name) for rule in traits for name in (rule.name, *rule.numbers.get("for", ()))
    ]
    return (subfaction_named(name) for name in dict.fromkeys(names) if fold(name) not in declared)


def unused_abilities(mustered: MusteredUnit) -> Iterator[str]:
    """The declared abilities that only a battle uses, or uses in full."""
    for each in mustered.declared:
        played = sum(effect.source in each.kit.sources for effect in mustered.kit.effects)
        is_only_known = each.rule.kind in CAST and each.source not in mustered.kit.sources
        is_left_out = played < len(each.kit.effects) and not (is_only_known or only_moves(each))
        if each.is_used and is_left_out:
            yield f"{each.rule.name} (in part)" if played else each.rule.name


def phrases_never_played(mustered: MusteredUnit) -> Iterator[str]:
    """The phrases that put together a prefix and an effect that no command can play."""
    for effect in mustered.kit.effects:
        if effect.source.rule is None and _is_never_played(effect):
            yield effect.source.label


def _is_never_played(effect: Effect) -> bool:
    if is_the_users(effect):
        return True
    if effect.word in ("wounds", "missile range"):
        return bool(effect.when)
    return effect.word not in _ROLLED and any(c.fact == "die" for c in effect.when)


def missing_stats(mustered: MusteredUnit) -> Iterator[str]:
    """For a result in which the unit is struck, moves or tests."""
    if mustered.warscroll.has_stand_in_stats:
        yield "Its own stats (Move 5, 1 Wound, a 4+ save and Bravery 10 stand in)"


def _is_remembered(condition: Condition) -> bool:
    return condition.fact in ("slew", "fought") or follows_losses(
        condition.fact.removeprefix(THOSE)
    )


def left_out_of_a_fight(mustered: MusteredUnit) -> Iterator[str]:
    """What could change a fight, and is played only in battles or not at all."""
    yield from missing_stats(mustered)
    if mustered.is_a("Wizard") or mustered.kit.says("wizard"):
        yield "Casting spells"
    if mustered.is_a("Priest"):
        yield "Prayers"
    for effect in mustered.kit.effects:
        if effect.word in _LEFT_OUT_OF_A_FIGHT or any(map(_is_remembered, effect.when)):
            yield effect.source.label
        elif part := _HALF_PLAYED_IN_A_FIGHT.get(effect.word):
            yield f"{effect.source.label} ({part})"
    with_effects = {effect.source for effect in mustered.kit.effects}
    for source in mustered.kit.sources:
        if source.kind == "endless spell" and source not in with_effects:
            yield source.label
