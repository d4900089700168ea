"""An Age of Sigmar unit in a fight: its wounds, its statuses and its rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

from warwright.combat.counts import Count
from warwright.combat.situation import Situation
from warwright.combat.state import Flag, Pool, Side, State, Track
from warwright.core.errors import refuse
from warwright.core.rules.effects import Effect, Effects, Facts, Kit
from warwright.core.rules.notes import Notes
from warwright.games.aos3.combat.attacks import one_attack
from warwright.games.aos3.units.muster import MusteredUnit

MOST_ATTACKS_GAINED = 10
"""A fight follows Scrimshawed Savage until it has added this many attacks."""

_HEALS = ("mend", "recover", "feast", "harvest", "drain", "steal", "leech")


class Moment(NamedTuple):
    """A phase of a round."""

    number: int
    active: Side
    missile: bool = False


class Combatant:
    """One side of `odds` or `fight`: a unit, and any heroes or other units that are with it."""

    def __init__(
        self,
        members: Sequence[MusteredUnit],
        side: Side,
        situation: Situation,
        notes: Notes,
        *,
        fighting: bool = False,
        in_force: dict[tuple[Effect, ...], Effects] | None = None,
    ) -> None:
        """`members` are in the order in which they fall. `fighting` is False for `odds`.

        Several with the same `notes` may share `in_force`, which is the cache of `effects`.
        """
        self.members = members
        self.side = side
        self.situation = situation
        self.notes = notes
        self.fighting = fighting
        self.kit = sum((member.kit for member in members), Kit())
        self.asked = asked_by(self.kit.effects)
        self.pools = [Pool(m.name, m.models, m.wounds, m.lost) for m in members]
        self.track = Track(side, *self.pools, heals=fighting and any(map(self.kit.says, _HEALS)))
        self.allies: Sequence[Combatant] = ()
        """Other units of its side that are near enough to help, and that are not attacked."""
        self.statuses: dict[str, Flag] = {}
        """What dice or an earlier phase have decided about it, by the name of the fact."""
        self._in_force = {} if in_force is None else in_force
        self.attack = cache(partial(one_attack, who=self.name, notes=notes))
        """Cached for the whole fight, since an attack is the same in most states and rounds."""
        for member in members:
            _check_garrison(member, notes)
            notes.add_unit(member.unit.design, _rules_to_list(member))
            constant = tuple(effect for effect in member.kit.effects if not effect.when)
            # These took effect when it was mustered. Reading them lists them as applied.
            for word in ("wounds", "ossiarch", "missile range"):
                notes.effects(Kit((), constant), {}).has(word)

    @property
    def name(self) -> str:
        return self.members[0].name

    def track_statuses(self, enemies: Iterable[Combatant]) -> None:
        """Track only the statuses that matter against these enemies, since each costs time."""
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
            self.statuses[fact] = Flag(fact, MOST_ATTACKS_GAINED + 1 if fact == "gained" else 2)

    def effects(self, kit: Kit, facts: Facts, weapon: str | None = None) -> Effects:
        """As `Notes.effects`, but the same effects in force give the very same object."""
        in_force = tuple(kit.in_force(facts, weapon))
        found = self._in_force.get(in_force)
        if found is None:
            found = self._in_force[in_force] = self.notes.effects(Kit((), in_force), facts)
        return found

    def asks(self, fact: str) -> bool:
        """Whether any of its effects has a prefix that asks about this fact."""
        return fact in self.asked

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

    def status_facts(self, statuses: int) -> dict[str, int]:
        """Unpack the one number in which a `StateReader` gives all the statuses."""
        facts = {}
        for fact, flag in reversed(self.statuses.items()):
            statuses, facts[fact] = divmod(statuses, flag.values)
        return facts


def asked_by(effects: Iterable[Effect]) -> tuple[str, ...]:
    """The facts that some effects' prefixes ask about."""
    return tuple(dict.fromkeys(condition.fact for effect in effects for condition in effect.when))


def in_casualty_order(mustered: MusteredUnit) -> list[MusteredUnit]:
    """A unit and those with it, in the order in which they fall: troops, then single models."""
    return sorted(
        (mustered, *mustered.joined), key=lambda one: (one.is_a("Hero"), one.warscroll.size == 1)
    )


def _check_garrison(mustered: MusteredUnit, notes: Notes) -> None:
    most = notes.book.rules["garrisons"].numbers["most_wounds"]
    if mustered.wounds > most and mustered.kit.holds("garrison"):
        cause = f"a model of {mustered.wounds} Wounds cannot garrison, as the most is {most}"
        raise refuse(mustered.unit.place, cause, 'Leave out "garrison".')


def _rules_to_list(mustered: MusteredUnit) -> Kit:
    """Its rules, but for a warscroll's own shields, which are part of its Save and never idle."""
    shields = mustered.warscroll.kit.only(lambda source: source.kind == "upgrade")
    in_the_save = {effect.source for effect in shields.effects if effect.word == "shield"}
    return mustered.kit.only(lambda source: source not in in_the_save)
