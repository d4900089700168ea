"""A profile as the table and spells have changed it. Each is worked out once for a whole batch."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from warwright.core.errors import InputError
from warwright.core.fields import Record
from warwright.core.names import spelling
from warwright.core.rules.effects import Kit
from warwright.core.rules.kits import read_kit
from warwright.core.rules.notes import Notes
from warwright.core.units.designs import Unit
from warwright.games.arcana.combat.combatant import speeds
from warwright.games.arcana.units.enchantments import enchanted
from warwright.games.arcana.units.muster import muster
from warwright.games.arcana.units.regiment import Regiment
from warwright.games.arcana.units.spells import Spell, all_spells
from warwright.games.arcana.units.unplayed import on_the_table
from warwright.tabletop.blocks.units import EffectiveProfile

_MOST_KEPT = 800
_PLACE = "rules/spells.toml"
_AT_HOME_IN = {"forest": "in forest", "rocks": "in rocks"}
GROUND_FACTS = frozenset(_AT_HOME_IN.values())


class ArcanaProfile(EffectiveProfile):
    """One member's profile with some changes: the ids of spells, states, and phrases."""

    regiment: Regiment

    def __init__(
        self,
        regiment: Regiment,
        notes: Notes,
        changes: tuple[str, ...] = (),
        origin: ArcanaProfile | None = None,
    ) -> None:
        model, self.role = regiment.model, regiment.profile.role
        facts = {"round": 1, "monster": self.role == "monster", "flyer": model.fly > 0}
        move = float(model.move)
        super().__init__(regiment, notes, facts, model.wounds, move, regiment.is_character)
        self.is_monster, self.changes = self.role == "monster", changes
        self.origin = origin or self
        """The same without changes."""
        self.move, self.air = speeds(model, self.effects)
        self.swim = float(model.swim)
        self.may_rise = not self.words.isdisjoint(("regenerates", "feeds"))
        """Its dead stay where they fell until the morale phase."""
        self.shoots = bool(model.missile)
        kits = regiment.kit, *regiment.traits.values()
        self.rams = any(kit.says("ramming") for kit in kits)
        self.conditions = frozenset(c.fact for kit in kits for e in kit.effects for c in e.when)
        """The facts on which any of its effects depends."""
        self.for_attacks = self
        """The same without the changes that bear on no attack, whether by it or at it."""

    @property
    def is_ridden(self) -> bool:
        return self.regiment.has_riders or "mounted" in self.words


class ProfileCache:
    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self.spells = all_spells(notes.book)
        self.lores: dict[str, list[Spell]] = {}
        for spell in self.spells.values():
            self.lores.setdefault(spell.lore, []).append(spell)
        self._known: dict[tuple[ArcanaProfile, tuple[str, ...]], ArcanaProfile] = {}
        self._kit = cache(self._read)
        self.sure_footed = cache(self._sure_footed)
        self.summoned = cache(self._summoned)
        self.remounted = cache(self._remounted)

    def forget_if_full(self) -> None:
        if len(self._known) > _MOST_KEPT:
            self._known.clear()
            self.sure_footed.cache_clear()

    def plain(self, regiment: Regiment) -> ArcanaProfile:
        """Without its characters, and without what the table or a wizard has to decide."""
        kit = on_the_table(regiment)
        return ArcanaProfile(regiment._replace(kit=kit, characters=(), lost=0), self.notes)

    def with_changes(self, profile: ArcanaProfile, changes: tuple[str, ...]) -> ArcanaProfile:
        """The original profile with just these changes."""
        origin = profile.origin
        if not changes:
            return origin
        found = self._known.get((origin, changes))
        if found is None:
            regiment = origin.regiment
            for change in changes:
                regiment = self._changed(regiment, change)
            regiment = regiment._replace(kit=regiment.kit.once_each())
            found = ArcanaProfile(regiment, self.notes, changes, origin)
            self._known[origin, changes] = found
            kept = tuple([change for change in changes if self._bears_on_attacks(found, change)])
            found.for_attacks = self.with_changes(origin, kept)
        return found

    def _bears_on_attacks(self, profile: ArcanaProfile, change: str) -> bool:
        if change in self.spells:
            return True
        idle = {"morale", *(GROUND_FACTS - profile.conditions)}
        return any(effect.word not in idle for effect in self._kit((change,)).effects)

    def with_more(self, profile: ArcanaProfile, *changes: str) -> ArcanaProfile:
        return self.with_changes(profile, tuple(sorted((*profile.changes, *changes))))

    def _changed(self, regiment: Regiment, change: str) -> Regiment:
        spell = self.spells.get(change)
        if spell is None:
            return regiment._replace(kit=regiment.kit + self._kit((change,)))
        gives = (spell.name,) if spell.gives is None else tuple(spell.gives)
        regiment = regiment._replace(kit=regiment.kit + self._kit(gives))
        return enchanted(regiment) if spell.gains else regiment

    def _read(self, texts: tuple[str, ...]) -> Kit:
        return read_kit(texts, self.notes.book, _PLACE)

    def _sure_footed(self, profile: ArcanaProfile, look: str) -> bool:
        facts = {_AT_HOME_IN.get(look, look): 1}
        return self.notes.effects(profile.regiment.kit, facts).has("sure-footed")

    def _summoned(self, name: str) -> ArcanaProfile:
        design = self.notes.book.design(name)
        assert design
        return self.plain(muster(Unit(design, name), self.notes.book))

    def _remounted(self, profile: ArcanaProfile, creature: str) -> ArcanaProfile:
        """A character on a summoned creature, or with no name on foot."""
        unit, book = profile.regiment.unit, self.notes.book
        record: Record = {k: v for k, v in unit.design.record.items() if spelling(k) != "mount"}
        if creature:
            record = {**record, "mount": self.summoned(creature).regiment.unit.design.record}
        unit = replace(unit, design=replace(unit.design, record=record), joined=())
        try:
            regiment = muster(unit, book)
        except InputError:
            # Its options were for the mount that it has lost.
            regiment = muster(replace(unit, options=()), book)
        return self.plain(regiment._replace(joined=profile.regiment.joined))
