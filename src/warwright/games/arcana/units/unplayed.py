"""What a unit has that a battle, a fight or a volley leaves out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.names import counted
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Effect, Kit
from warwright.core.rules.unplayed import Unplayed, unplayed_in
from warwright.games.arcana.units.enchantments import spells_on
from warwright.games.arcana.units.mounts import LARGEST_MOUNT
from warwright.games.arcana.units.regiment import Regiment

if TYPE_CHECKING:
    from warwright.core.armies.audit import Force, PricedEntry

_ASKED_OF_THE_PROFILE = frozenset(
    {"regenerates", "charmer", "move", "caster", "infiltrates", "swims", "drilled", "must charge"}
    | {"frozen", "hidden", "insulated", "death blow", "feeds", "confused", "misled", "skirmishes"}
    | {"may stand", "must stand", "re-roll rally", "always tests", "narrow", "mounted"}
)
"""A battle reads these words with no enemy or ground in mind, so most prefixes never hold."""
_OF_THE_PROFILE = ("monster", "flyer")
_OF_MORALE = ("morale", "leadership", "no leadership", "fearsome", "dread", "ignores fearsome")


def in_battle(
    entry: PricedEntry[Regiment], force: Force[Regiment], book: Book
) -> Iterator[Unplayed]:
    regiment = entry.unit
    if regiment is None:
        return
    yield from unplayed_in(regiment.kit, book)
    names = [*_big_mount(regiment), *_options(regiment), *_magic(regiment)]
    if regiment.is_character and regiment.models > 1:
        names.append(pairing_off(book))
    yield from map(Unplayed, names)


def on_the_table(regiment: Regiment) -> Kit:
    """The part of a kit that a battle plays."""
    uncast = [source for source, spell in spells_on(regiment).items() if spell.needs_a_caster]
    return regiment.kit.without_states().only(lambda source: source.lineage[-1] not in uncast)


def pairing_off(book: Book) -> str:
    duels = book.rules["duels"]
    return f"{duels.name} ({duels.unplayed})"


def _big_mount(regiment: Regiment) -> Iterator[str]:
    profile = regiment.profile
    if profile.mount and profile.mount.wounds > LARGEST_MOUNT:
        yield f"{profile.mount_name} as a model of its own, though it is too big to merge"


def _options(regiment: Regiment) -> Iterator[str]:
    if regiment.lost:
        yield f"{counted(regiment.lost, 'wound')} lost, as a battle starts fresh"
    played = on_the_table(regiment)
    for source in regiment.kit.sources:
        if source.parent is None and source not in played.sources:
            why = "where the table decides it" if source.kind == "state" else "until it is cast"
            yield f"{source.label} in a battle, {why}"
    for effect in played.effects:
        given = effect.source.lineage[-1]
        if given.kind != "spell" and not _acts_in_battle(effect, regiment.book):
            yield f"{given.label} in a battle"


def _acts_in_battle(effect: Effect, book: Book) -> bool:
    facts = {condition.fact for condition in effect.when}
    if "battle" not in book.vocabulary.words[effect.word].acts_in or "frozen" in facts:
        return False
    if effect.word in _ASKED_OF_THE_PROFILE:
        return facts.issubset(_OF_THE_PROFILE)
    return effect.word not in _OF_MORALE or facts.isdisjoint(("charging", "charged"))


def _magic(regiment: Regiment) -> Iterator[str]:
    if not regiment.kit.says("caster"):
        return
    lore = regiment.profile.lore
    known = {rule.numbers["lore"] for rule in regiment.book.rules.values() if rule.kind == "spell"}
    if lore and lore not in known:
        yield "The spells of another lore" if lore == "other" else f"The spells of the {lore} lore"
    elif regiment.models > 1:
        yield "Casting by more than one model of a unit"


def without_a_table(member: Regiment) -> Iterator[str]:
    """What `odds` and `fight` leave out of a member, whatever it is doing."""
    yield from _big_mount(member)
    for source, spell in spells_on(member).items():
        if not spell.rule.effects:
            yield source.label


def in_attacks(member: Regiment, side: Side, situation: Situation, *, fight: bool) -> Iterator[str]:
    """What would change a member's attacks, or its whole fight, but needs a table."""
    words = ["rallying"]
    if fight:
        words += ["caster", "confused"]
    elif situation.missile and side is Side.A:
        words += ["misled"]
    for effect in member.kit.effects:
        if effect.word in words:
            yield effect.source.lineage[-1].label
    # The lab's duels play the shooting of the approach for themselves.
    if fight and situation.charger and not situation.duel:
        shots = [attack for choice in member.model.missile for attack in choice]
        if side is situation.charger:
            shots = [attack for attack in shots if "natural" in attack.traits]
        elif situation.facing != "front":
            shots = shots if member.formation == "skirmish" or member.models == 1 else []
        if shots:
            yield "Shooting during the charge"
