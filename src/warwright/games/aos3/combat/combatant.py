"""An Age of Sigmar unit in a fight: its pools, its moods, and the rules in force on it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

from warwright.combat.counts import Count
from warwright.combat.situation import Situation
from warwright.combat.state import Flag, Pool, Side, State, Track
from warwright.core.rules.effects import Effect, Effects, Facts, Kit
from warwright.core.rules.notes import Notes
from warwright.games.aos3.combat.attacks import one_attack
from warwright.games.aos3.units.muster import Troop

MOST_GAINED = 10
"""The attacks that a growing fury is followed up to."""

_HEALS = ("mend", "recover", "feast", "harvest", "drain", "steal")


class Moment(NamedTuple):
    """A phase of a round."""

    number: int
    active: Side
    missile: bool = False


class Stance(NamedTuple):
    """A side's state, as far as one step tells states apart."""

    left: int
    """A position of its track that stands for all those alike."""
    moods: int = 0
    """The values of `Combatant.moods`, as the digits of one number."""


class Combatant:
    def __init__(
        self,
        members: Sequence[Troop],
        side: Side,
        situation: Situation,
        notes: Notes,
        *,
        fighting: bool = False,
    ) -> None:
        """`members` are in the order in which they fall. `fighting` is for a whole fight."""
        self.members = members
        self.side = side
        self.situation = situation
        self.notes = notes
        self.fighting = fighting
        self.kit = sum((member.kit for member in members), Kit())
        self.pools = [Pool(m.name, m.models, m.wounds, m.lost) for m in members]
        self.track = Track(side, *self.pools, heals=fighting and any(map(self.kit.says, _HEALS)))
        self.start = Stance(self.track.start)
        self.allies: Sequence[Combatant] = ()
        """Other units of its side that are at hand, and that no blow falls on."""
        self.moods: dict[str, Flag] = {}
        """What dice or an earlier phase have decided about it, by the fact that each sets."""
        self._in_force: dict[tuple[Effect, ...], Effects] = {}
        self.attack = cache(partial(one_attack, who=self.name, notes=notes))
        """Kept for the whole fight, since most states and rounds leave an attack as it was."""
        for member in members:
            notes.field(member.unit.design, _worth_naming(member))
            constant = tuple(effect for effect in member.kit.effects if not effect.when)
            for word in ("wounds", "ossiarch"):
                notes.effects(Kit((), constant), {}).has(word)

    @property
    def name(self) -> str:
        return self.members[0].name

    def meet(self, enemies: Iterable[Combatant]) -> None:
        """Declare the moods that this match-up needs, since each multiplies the work."""
        theirs = sum((enemy.kit for enemy in enemies), Kit())
        melee = not self.situation.missile
        needed = {
            "raging": melee and self.asks("raging") and any(p.wounds > 1 for p in self.pools),
            "roared": melee and self.asks("roared") and theirs.says("roars"),
            "barred": melee and (self.fighting or self.side is Side.A) and theirs.says("bars"),
            "marking": self.fighting and self.kit.says("marks"),
            "gained": self.fighting and self.kit.says("savage"),
        }
        for fact in filter(needed.get, needed):
            self.moods[fact] = Flag(fact, MOST_GAINED + 1 if fact == "gained" else 2)

    def effects(self, kit: Kit, facts: Facts, weapon: str | None = None) -> Effects:
        """As `Notes.effects`, but the same effects in force give the very same object."""
        in_force = tuple(kit.in_force(facts, weapon))
        if in_force not in self._in_force:
            self._in_force[in_force] = self.notes.effects(Kit((), in_force), facts)
        return self._in_force[in_force]

    def asks(self, fact: str) -> bool:
        """Whether any of its effects waits for a fact."""
        return any(c.fact == fact for effect in self.kit.effects for c in effect.when)

    def timing(self, moment: Moment) -> dict[str, int]:
        """The facts that are the same in every state."""
        facts = self.situation._replace(missile=moment.missile).facts(self.side, moment.number)
        return facts | {"own turn": moment.active is self.side}

    def may(self, word: str, moment: Moment) -> bool:
        """Whether an effect with this word could be in force. If not, its step is left out."""
        facts = self.timing(moment)
        return any(
            all(c.holds(facts) for c in effect.when if c.fact in facts)
            for effect in self.kit.effects
            if effect.word == word
        )

    def at(self, left: Count) -> State:
        """A state with its track at one position, to count its wounds and models in."""
        return State(dict.fromkeys(self.pools, self.track), {self.track: left}, {}, None)

    def mood_facts(self, moods: int) -> dict[str, int]:
        facts = {}
        for fact, flag in reversed(self.moods.items()):
            moods, facts[fact] = divmod(moods, flag.values)
        return facts


def in_line(troop: Troop) -> list[Troop]:
    """A unit and those with it, in the order in which they fall: troops, then single models."""
    return sorted((troop, *troop.joined), key=lambda one: (one.is_a("Hero"), one.profile.size == 1))


def _worth_naming(troop: Troop) -> Kit:
    """Without a warscroll's own shields: they are in its Save, so were never ignored."""
    shields = troop.profile.kit.only(lambda source: source.kind == "upgrade")
    in_the_save = {effect.source for effect in shields.effects if effect.word == "shield"}
    return troop.kit.only(lambda source: source not in in_the_save)
