"""What The Ninth Age's battles and fights leave out of a unit."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from warwright.core.names import fold
from warwright.core.rules.book import Book
from warwright.core.rules.unplayed import Unplayed, unplayed_in
from warwright.games.t9a.units.muster import Regiment
from warwright.games.t9a.units.parts import Part

if TYPE_CHECKING:
    from warwright.core.armies.audit import Force, PricedEntry

CREW_ONLY = "Firing the machine (only its crew fights)"
NO_RSR = "Ashes to Ashes (it has no Rsr)"


def unplayed(
    entry: PricedEntry[Regiment], force: Force[Regiment], book: Book
) -> Iterator[Unplayed]:
    regiment = entry.unit
    if regiment is None:
        return
    yield from unplayed_in(regiment.kit, book)
    if is_crew_only(regiment):
        yield Unplayed(CREW_ONLY, fielded=False)
    if regiment.kit.says("ashes") and not regiment.stats.rsr:
        yield Unplayed(NO_RSR)
    if any("range" in _words(regiment, part) for part in regiment.parts) and not _can_shoot(
        regiment
    ):
        yield Unplayed("Its shots (they have no Aim or no Strength)")


def is_war_machine(regiment: Regiment) -> bool:
    """It may have the rule, or list it as not played."""
    ignored = map(fold, regiment.unit.design.ignored)
    return regiment.kit.says("war machine") or fold("War Machine") in ignored


def is_crew_only(regiment: Regiment) -> bool:
    """Whether it is a war machine whose main weapon is not played."""
    if not is_war_machine(regiment):
        return False
    # An upgrade that shoots and lists its own name as lost is a cannon with only its grapeshot.
    main_shot_lost = any(
        upgrade.kit.says("range") and upgrade.name in upgrade.kit.labels("ignored")
        for upgrade in regiment.upgrades
    )
    return main_shot_lost or not _can_shoot(regiment)


def _can_shoot(regiment: Regiment) -> bool:
    return any(
        {"range", "shot strength"} <= words and (part.aim is not None or "flamethrower" in words)
        for part in regiment.parts
        for words in [_words(regiment, part)]
    )


def _words(regiment: Regiment, part: Part) -> set[str]:
    return {effect.word for effect in regiment.kit.effects if effect.part in (None, part.name)}
