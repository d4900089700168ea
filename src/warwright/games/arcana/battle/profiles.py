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
from warwright.games.arcana.units.enchantments import enchanted
from warwright.games.arcana.units.muster import Regiment, muster
from warwright.games.arcana.units.spells import Spell, all_spells
from warwright.games.arcana.units.unplayed import on_the_table

_PLACE = "rules-spells.toml"
_AT_HOME_IN = {"forest": "in forest", "rocks": "in rocks"}


class ArcanaProfile:
    """One member's profile with some marks on it: spells by their id, states and phrases."""

    __slots__ = ("air", "effects", "ground", "marks", "origin", "regiment", "swim", "words")

    def __init__(
        self, regiment: Regiment, notes: Notes, marks: tuple[str, ...], origin: ArcanaProfile | None
    ) -> None:
        self.regiment = regiment
        self.marks = marks
        self.origin = origin or self
        """The same without marks."""
        model, kit = regiment.model, regiment.kit
        facts = {"round": 1, "monster": regiment.profile.role == "monster", "flyer": model.fly > 0}
        self.effects = notes.effects(kit, facts)
        self.words = frozenset(effect.word for effect in kit.in_force(facts))
        """For a player's guesses, which must not list a rule as applied."""
        # The movement is already in the model. Asking lists its spell as applied.
        self.effects.has("spell move")
        more = self.effects.total("move")
        self.ground = max(0.0, float(model.move) + more)
        self.air = max(0.0, float(model.fly) + more) if model.fly else 0.0
        self.swim = float(model.swim)

    def has(self, word: str) -> bool:
        return word in self.words and self.effects.has(word)

    @property
    def is_ridden(self) -> bool:
        profile = self.regiment.profile
        return profile.mount is not None or profile.role == "vehicle" or "mounted" in self.words


class ProfileCache:
    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self.spells = all_spells(notes.book)
        self.lores: dict[str, list[Spell]] = {}
        for spell in self.spells.values():
            self.lores.setdefault(spell.lore, []).append(spell)
        self._marked: dict[tuple[ArcanaProfile, tuple[str, ...]], ArcanaProfile] = {}
        self._kit = cache(self._read)
        self.sure_footed = cache(self._sure_footed)
        self.summoned = cache(self._summoned)
        self.remounted = cache(self._remounted)

    def __len__(self) -> int:
        return len(self._marked)

    def forget(self) -> None:
        self._marked.clear()
        self.sure_footed.cache_clear()

    def plain(self, regiment: Regiment) -> ArcanaProfile:
        """Without its characters, and without what the table or a wizard has to decide."""
        kit = on_the_table(regiment)
        return ArcanaProfile(
            regiment._replace(kit=kit, characters=(), lost=0), self.notes, (), None
        )

    def marked(self, profile: ArcanaProfile, marks: tuple[str, ...]) -> ArcanaProfile:
        """The unmarked form with just these marks."""
        origin = profile.origin
        if not marks:
            return origin
        found = self._marked.get((origin, marks))
        if found is None:
            regiment = origin.regiment
            for mark in marks:
                regiment = self._changed(regiment, mark)
            regiment = regiment._replace(kit=regiment.kit.once_each())
            found = self._marked[origin, marks] = ArcanaProfile(regiment, self.notes, marks, origin)
        return found

    def also(self, profile: ArcanaProfile, *marks: str) -> ArcanaProfile:
        return self.marked(profile, tuple(sorted((*profile.marks, *marks))))

    def _changed(self, regiment: Regiment, mark: str) -> Regiment:
        spell = self.spells.get(mark)
        if spell is None:
            return regiment._replace(kit=regiment.kit + self._kit((mark,)))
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
