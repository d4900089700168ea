"""A Ninth Age unit: a profile with its options, its size and its characters."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from warwright.combat.ranks import Base
from warwright.core.errors import quoted, refuse
from warwright.core.names import fold, listed
from warwright.core.rules.abilities import add_house_abilities
from warwright.core.rules.auras import under_auras
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Kit, Source
from warwright.core.rules.kits import read_kit
from warwright.core.rules.options import MUSICIAN, STANDARD, Options
from warwright.core.units.designs import Unit
from warwright.games.t9a.units.abilities import MAGIC_ITEM, shared_out, without_the_lost
from warwright.games.t9a.units.parts import WEAPON_KINDS, ModelStats, Part
from warwright.games.t9a.units.profile import NinthAgeProfile, read_profile
from warwright.games.t9a.units.upgrades import (
    COPIES,
    Upgrade,
    crew_of,
    further_copies,
    unplayed_kit,
    upgraded,
    without_riders_defences,
)
from warwright.games.t9a.units.variants import keys_with
from warwright.games.t9a.units.wizard_spells import spells_in_play, without_uncast

CARRYING = "carrying "
"""Starts an option that names something unknown, such as a magic banner, to list as ignored."""
FIRING = "firing "
"""Starts an option that leaves a war machine only one of its weapons."""

_SKIRMISH_GAP = 12
"""In millimetres."""


class Regiment(NamedTuple):
    unit: Unit
    profile: NinthAgeProfile
    models: int
    files: int | None
    """The width, if the user chose one."""
    lost: int
    stats: ModelStats
    parts: tuple[Part, ...]
    kit: Kit
    """All that it carries. A weapon that it does not use is there, without its effects."""
    chosen: Kit
    """What the unit line added to the design."""
    default: str | None
    """The name of the option that it has because it must have one, and none was chosen."""
    on_steed: bool
    upgrades: tuple[Upgrade, ...]
    weapon: Source | None
    """The first part's melee weapon, unless that is a Hand Weapon."""
    arsenal: Kit
    """Each melee weapon that the first part could use, with its effects."""
    guns: Kit
    """Each missile weapon that a war machine could fire, with its effects. `kit` has the first."""
    characters: tuple[Regiment, ...]
    crushes: bool | None = None
    """Whether it uses its Crush Attack. With None it does wherever that does more harm."""
    retired: bool = False
    """Whether he has refused a duel, and so makes no attacks."""

    @property
    def name(self) -> str:
        return self.unit.name

    @property
    def mounted(self) -> bool:
        return len(self.parts) > 1 or self.kit.says("mounted")

    @property
    def type(self) -> str:
        """Its 2nd edition Type, which some items ask about. Unless it is given, its rules tell."""
        if self.stats.type:
            return self.stats.type
        if self.kit.says("construct") or self.kit.says("war machine"):
            return "Construct"
        is_beast = self.profile.kit.says("swiftstride")
        return "Cavalry" if self.mounted else "Beast" if is_beast else "Infantry"

    @property
    def place(self) -> Base:
        """The ground that one model takes up in the ranks."""
        width, depth = self.stats.base
        apart = _SKIRMISH_GAP if self.models > 1 and self.kit.says("skirmisher") else 0
        return Base(width + apart, depth + apart)

    @property
    def is_character(self) -> bool:
        leads = any(map(self.kit.says, ("general", "army standard", "platform")))
        return self.models == 1 and (self.profile.category == "Character" or leads)

    def with_auras(self, enemies: Sequence[Regiment], inches: float) -> Regiment:
        """With what its own members give it, and those of some enemies so far away."""
        theirs = (member for enemy in enemies for member in (enemy, *enemy.characters))
        if not (members := under_auras((self, *self.characters), theirs, inches)):
            return self
        troops, *characters = (each._replace(kit=without_the_lost(each.kit)) for each in members)
        return troops._replace(characters=tuple(characters))

    def can_use(self, source: Source, book: Book) -> bool:
        """Whether it may use a weapon: a Lance needs a mount, and a Spear is for models on foot."""
        wants = book.rules[source.rule].numbers.get("mounted") if source.rule else None
        return wants in (None, self.mounted)

    def wielding(self, weapon: Source | None) -> Regiment:
        """With another weapon of its arsenal in hand, or with None its Hand Weapon."""
        return self._replace(kit=self._kit_with(weapon, self.arsenal), weapon=weapon)

    def firing(self, gun: Source) -> Regiment:
        """With another of its `guns` loaded."""
        return self._replace(kit=self._kit_with(gun, self.guns))

    def _kit_with(self, weapon: Source | None, choices: Kit) -> Kit:
        """Its kit with the effects of one of these weapons, and of none of the others."""
        rest = (effect for effect in self.kit.effects if effect not in choices.effects)
        held = choices.only(lambda source: weapon in source.lineage).effects
        return Kit(self.kit.sources, (*rest, *held))


def muster(unit: Unit, book: Book, surroundings: Kit | None = None) -> Regiment:
    """`surroundings` are the states of the unit that a character has joined."""
    profile = read_profile(unit.design, book)
    unknown = [option for option in unit.options if option.lower().startswith(CARRYING)]
    firing = [option for option in unit.options if option.lower().startswith(FIRING)]
    others = (option for option in unit.options if option not in (*unknown, *firing))
    known = tuple(each for option in others for each in _each_copy(option, profile, book))
    options = Options(unit if known == unit.options else replace(unit, options=known), book)
    models = unit.size(profile.sizes[0])
    steed = profile.steed
    on_steed = steed is not None and options.take(f"steed|mount|mounted|horse|{steed.part.name}")
    commands = _commands(unit, book) if unit.options else set()
    upgrades = profile.upgrades.taken(options, commands)
    if profile.variants:
        profile = _variant(profile, {*commands, *(fold(each.name) for each in upgrades)}, book)
    stats, parts, kit = profile.stats, profile.parts, profile.kit
    if steed and on_steed:
        stats = stats._replace(**steed.changes, arm=stats.arm + steed.arm)
        parts, kit = (*parts, steed.part), kit + steed.kit
    stats, parts, kit = upgraded(stats, parts, kit, upgrades)
    files, lost = options.width(), options.wounds_lost(models * stats.hp)
    if files and surroundings is not None:
        raise refuse(unit.place, "a character has no width of its own", "Give it to the unit.")
    troops = profile.category in ("Core", "Special") and not kit.says("platform")
    if surroundings is not None and (models > 1 or troops):
        fix = "In `odds`, & makes two units attack together."
        raise refuse(unit.place, "only a character, a single model, can join a unit", fix)
    command = [names.partition("|")[0] for names in (STANDARD, MUSICIAN) if options.take(names)]
    spells, spells_on_all = spells_in_play(options, book)
    chosen = read_kit(command, book, unit.place) + options.rest([part.name for part in parts])
    chosen += unplayed_kit([option[len(CARRYING) :] for option in unknown])
    items = Counter(s.label for s in chosen.sources if s.kind == MAGIC_ITEM and not s.parent)
    chosen = sum((further_copies(name) for name, count in items.items() if count > 1), chosen)
    default = None
    if profile.one_of and not any((kit + chosen).holds(rule) for rule in profile.one_of):
        default = book.rules[profile.one_of[0]].name
        # It goes first, so that a weapon that the line names is the one used.
        chosen = read_kit([default], book, unit.place) + chosen
    kit = add_house_abilities(kit + chosen, unit.design, book, [part.name for part in parts])
    kit = kit.on_part(parts[0].name, *WEAPON_KINDS, "equipment", "command", MAGIC_ITEM)
    kit = shared_out(without_riders_defences(kit, upgrades), crew_of(parts))
    kit = without_uncast(kit) + spells
    if kit.says("hp"):
        more = sum(e.amount.plus for e in kit.once_each().in_force({}) if e.word == "hp")
        stats = stats._replace(hp=max(stats.hp + more, lost // models + 1))
    states = chosen.only(lambda source: source.kind == "state") + spells_on_all
    regiment = Regiment(
        unit=unit,
        profile=profile,
        models=models,
        files=files,
        lost=lost,
        stats=stats,
        parts=parts,
        kit=without_the_lost((kit + (surroundings or Kit())).once_each()),
        chosen=chosen,
        default=default,
        on_steed=on_steed,
        upgrades=upgrades,
        weapon=None,
        arsenal=Kit(),
        guns=Kit(),
        characters=tuple(muster(character, book, states) for character in unit.joined),
    )
    if kit.says("war machine") and (unit.joined or surroundings is not None):
        raise refuse(unit.place, "a war machine neither joins nor is joined", "Field it alone.")
    guns = _guns(regiment.kit) if kit.says("war machine") else Kit()
    if firing:
        gun = _gun_named(firing, guns, unit.place)
        guns = guns.only(lambda source: gun in source.lineage)
    regiment = _with_weapons_chosen(regiment, book)
    if not guns.sources:
        return regiment
    unarmed = Kit(regiment.kit.sources, regiment.kit.only(lambda s: not _gun_of(s)).effects)
    return regiment._replace(kit=unarmed, guns=guns).firing(guns.sources[0])


def is_an_item(name: str, profile: NinthAgeProfile, book: Book) -> bool:
    """Whether a unit line may have several of it."""
    rule = book.named(name)
    return bool(rule and rule.kind == MAGIC_ITEM) or fold(name) in profile.upgrades.items()


def _each_copy(option: str, profile: NinthAgeProfile, book: Book) -> list[str]:
    copies = COPIES.fullmatch(option)
    if copies and is_an_item(copies[2], profile, book):
        return [copies[2]] * int(copies[1])
    return [option]


def _gun_of(source: Source) -> Source | None:
    return next((each for each in source.lineage if each.kind == "missile weapon"), None)


def _guns(kit: Kit) -> Kit:
    """A machine has one of each weapon, however many of its crew are listed with it."""
    first: dict[str, tuple[Source, str | None]] = {}
    effects = []
    for effect in kit.effects:
        gun = _gun_of(effect.source)
        if gun and first.setdefault(gun.label, (gun, effect.part)) == (gun, effect.part):
            effects.append(effect)
    return Kit(tuple(gun for gun, _ in first.values()), tuple(effects))


def _gun_named(options: list[str], guns: Kit, place: str) -> Source:
    """Any part of its name will do that no other of the weapons has."""
    if not guns.sources:
        cause = f"{quoted(options[0])} picks a war machine's weapon, and it has none"
        raise refuse(place, cause, "Leave it out.")
    wanted = fold(options[0][len(FIRING) :])
    found = [gun for gun in guns.sources if fold(gun.label) == wanted]
    found = found or [gun for gun in guns.sources if wanted in fold(gun.label)]
    if len(found) != 1 or len(options) > 1:
        choices = listed([quoted(FIRING + gun.label) for gun in guns.sources], "or")
        cause = f"{quoted(', '.join(options))} does not name one of its weapons"
        raise refuse(place, cause, f"Write {choices}.")
    return found[0]


def _commands(unit: Unit, book: Book) -> set[str]:
    """The folded names of the rules that a unit line asks for, such as its command models."""
    options = Options(unit, book)
    names = [*unit.options, *(n.partition("|")[0] for n in (STANDARD, MUSICIAN) if options.take(n))]
    return {fold(rule.name) for rule in map(book.named, names) if rule}


def _variant(profile: NinthAgeProfile, taken: set[str], book: Book) -> NinthAgeProfile:
    """The profile as these options leave it."""
    design = profile.design
    keys = keys_with(profile.variants, taken, design.place)
    if not keys:
        return profile
    changed = read_profile(replace(design, record={**design.record, **keys}), book)
    more = [name for name in changed.design.ignored if name not in design.ignored]
    return changed._replace(kit=changed.kit + unplayed_kit(more))


def _with_weapons_chosen(regiment: Regiment, book: Book) -> Regiment:
    """Each part uses the last melee weapon and the last missile weapon that is listed for it."""
    used: dict[tuple[str, str | None], Source] = {}
    first, weapons = regiment.parts[0].name, dict[Source, None]()
    harnessed = {effect.part for effect in regiment.kit.effects if effect.word == "harnessed"}
    for effect in regiment.kit.effects:
        source = effect.source
        usable = harnessed.isdisjoint((None, effect.part)) and regiment.can_use(source, book)
        if source.kind in WEAPON_KINDS and usable:
            used[source.kind, effect.part] = source
            if (source.kind, effect.part) == ("weapon", first):
                weapons[source] = None

    def in_use(source: Source) -> bool:
        return all(s.kind not in WEAPON_KINDS or s in used.values() for s in source.lineage)

    kit = Kit(regiment.kit.sources, regiment.kit.only(in_use).effects)
    arms = regiment.kit.only(lambda source: any(each in weapons for each in source.lineage))
    arsenal = Kit(tuple(weapons), arms.effects)
    return regiment._replace(kit=kit, weapon=used.get(("weapon", first)), arsenal=arsenal)
