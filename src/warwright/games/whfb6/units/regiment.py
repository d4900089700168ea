"""A Warhammer unit as it takes the field."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from warwright.combat.ranks import Base
from warwright.core.rules.auras import under_auras
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Effects, Kit
from warwright.core.units.designs import Unit
from warwright.games.whfb6.units.profile import (
    CAVALRY_MOVE,
    FLYING_STEED_LOSS,
    FORMULA_KINDS,
    ITEM_KINDS,
    NO_SAVE,
    RIDER,
    STATS,
    STEED,
    Creature,
    Part,
    Stats,
    WarhammerProfile,
)
from warwright.games.whfb6.units.upgrades import Upgrade
from warwright.games.whfb6.units.words.army_books import FIRST_COMBAT

ONE_OF_EACH = ("weapon", "missile weapon", "armour")
CREW_ONLY = "Firing the machine (only its crew fights)"
"""Among what an imported war machine's design ignores."""

_CHARIOT_STRENGTH = 4
_MONSTROUS_STRENGTH = 3
_CHARIOT_COVER = 2
"""What a chariot adds to the save of a character in it."""
_BASES = {
    "monstrous infantry": Base(40, 40),
    "swarm": Base(40, 40),
    "monster": Base(50, 50),
    "chariot": Base(50, 100),
}
_MACHINE = re.compile(r"only its crew fight|^war machine$", re.IGNORECASE)


class Regiment(NamedTuple):
    """Models of one profile. In a herd these are the beasts."""

    unit: Unit
    profile: WarhammerProfile
    models: int
    stats: Stats
    """As played: after its nature, and a hero's increases."""
    steed: Creature | None
    bought: Kit
    """What the design and the unit line give the rider, which is what the formula prices."""
    chosen: Kit
    """What the unit line added to the design."""
    kit: Kit
    """All that is in force. A weapon that it does not use is there, without its effects."""
    weapon: str | None
    """The id of the weapon that it fights with, unless that is a plain hand weapon."""
    starting: str | None
    """The id of the armour that it has because its type starts with it."""
    files: int | None = None
    """The width, if the user chose one."""
    lost: int = 0
    masters: Regiment | None = None
    characters: tuple[Regiment, ...] = ()
    upgrades: tuple[Upgrade, ...] = ()
    hired: bool = False
    """Whether it serves in an army of another race."""
    mount: Regiment | None = None
    """A character's monster or chariot, which comes just before him among the `members`."""
    rides: str = ""
    """For a character who is on the member before him: monster or chariot."""
    carrier: Creature | None = None
    chariot_save: int = NO_SAVE
    """These two are of what he `rides`."""
    is_mount: bool = False
    """Whether it carries a character, or did."""
    machine: Regiment | None = None
    """What a crew serves. It is none of the `members`, as it does not fight."""
    is_champion: bool = False
    """Whether it is a unit's champion, taken apart from the rest to be struck or to duel."""
    is_retired: bool = False
    """Whether he has refused a challenge, or his rider has."""

    @property
    def name(self) -> str:
        return self.profile.creature.name

    @property
    def members(self) -> tuple[Regiment, ...]:
        """The troops, a herd's masters and then each character, in the order in which they fall."""
        members = (self, *((self.masters,) if self.masters else ()), *self.characters)
        if not any(member.mount for member in members):
            return members
        pairs = ((m.mount, m._replace(mount=None)) if m.mount else (m,) for m in members)
        return tuple(each for pair in pairs for each in pair)

    @property
    def paid_for(self) -> tuple[Regiment, ...]:
        """The members that its price covers. A crew's leader is one, and a character is not."""
        own = len(self.characters) - len(self.unit.joined)
        return self._replace(characters=self.characters[:own]).members

    def with_members(self, members: Sequence[Regiment]) -> Regiment:
        """These in place of its `members`. A mount is then a member like any other."""
        first, *others = members
        masters = others.pop(0) if self.masters else None
        return first._replace(masters=masters, characters=tuple(others), files=self.files)

    @property
    def is_chariot(self) -> bool:
        return self.profile.chariot is not None

    @property
    def is_monster(self) -> bool:
        return self.profile.kind == "monster"

    @property
    def is_swarm(self) -> bool:
        return self.profile.kind == "swarm"

    @property
    def is_mounted(self) -> bool:
        """Whether it uses its weapons as a rider does."""
        return bool(self.steed or self.rides or self.profile.chariot)

    @property
    def machines(self) -> list[str]:
        """The entries of its design's `ignored` that mark it as a war machine."""
        return [name for name in self.unit.design.ignored if _MACHINE.search(name)]

    @property
    def from_an_army_book(self) -> bool:
        """Such a unit has a stated price, and its nature among its rules."""
        return self.profile.points is not None and self.profile.creature.nature == "warm-blooded"

    @property
    def is_herd(self) -> bool:
        """It stays one even when a battle has left it no masters."""
        return self.profile.master is not None

    @property
    def parts(self) -> tuple[Part, ...]:
        if chariot := self.profile.chariot:
            return chariot.parts
        rider = Part((RIDER,), self.stats)
        return (rider, Part((STEED, self.steed.name), self.steed.stats)) if self.steed else (rider,)

    @property
    def mover(self) -> Creature:
        """The creature whose Move it uses."""
        return self.steed or self.carrier or self.profile.creature

    @property
    def move(self) -> int:
        """On the ground, before barding."""
        mover = self.mover
        loss = FLYING_STEED_LOSS - mover.move_bought_back if mover.kit.holds("flying-steed") else 0
        return max(mover.stats.m - loss, 0)

    @property
    def cavalry(self) -> bool:
        if self.rides or self.profile.kind not in FORMULA_KINDS:
            return False
        swift = self.mover.kind != "humanoid" and self.mover.stats.m >= CAVALRY_MOVE
        return swift or self.steed is not None

    @property
    def unit_strength(self) -> int:
        """Of one model."""
        profile = self.profile
        if profile.unit_strength or profile.kind in FORMULA_KINDS:
            return profile.unit_strength or 1 + self.cavalry
        if profile.kind == "machine":
            return 0
        if profile.chariot:
            return _CHARIOT_STRENGTH - profile.chariot.light
        return self.stats.w if self.is_monster else _MONSTROUS_STRENGTH

    @property
    def base(self) -> Base:
        side = 25 if self.profile.creature.stats.t >= 4 else 20
        usual = Base(25, 50) if self.cavalry else Base(side, side)
        return self.profile.base or _BASES.get(self.profile.kind, usual)

    @property
    def is_character(self) -> bool:
        return self.profile.kind == "hero" or self.profile.slot in ("hero", "lord")

    def with_auras(self, enemies: Sequence[Regiment], inches: float) -> Regiment:
        """With what its own members give it, and those of some enemies so far away."""
        members = under_auras(self.members, (m for enemy in enemies for m in enemy.members), inches)
        return self.with_members(members) if members else self

    def changed_stats(self) -> list[tuple[str, int, int]]:
        """Each stat that is not played as it was typed, with both values."""
        stats = zip(STATS, self.profile.creature.stats, self.stats, strict=True)
        return [(stat, typed, played) for stat, typed, played in stats if typed != played]

    @property
    def why_changed(self) -> str:
        nature = self.profile.creature.nature.replace("-", " ")
        if self.profile.kind != "hero":
            return f"changed by its {nature} nature"
        return "raised from a trooper's to a hero's"

    @property
    def unlisted(self) -> list[str]:
        """The items and command on its line that its stated price does not offer."""
        return [
            source.label
            for source in self.chosen.sources
            if source.parent is None and source.kind in (*ITEM_KINDS, "command")
            if source.rule not in ("hand-weapon", "general", *self.profile.options)
            if source.label not in self.profile.creature.kit.labels()
        ]


def usable(rule: str, book: Book, *, mounted: bool) -> bool:
    """Whether a model may use an item: a lance needs a steed, and a pike is only used on foot."""
    return book.rules[rule].numbers.get("mounted") in (None, mounted)


def given(kit: Kit, book: Book, *kinds: str) -> list[str]:
    """The ids of the rules of these kinds that a kit was given outright, with no prefix."""
    rules = (
        source.rule
        for source in kit.sources
        if source.rule and source.parent is None and source.kind in kinds
        if source.label == book.rules[source.rule].name
    )
    return list(dict.fromkeys(rules))


def with_swaps(own: Kit, chosen: Kit, book: Book) -> Kit:
    """A weapon or armour on the unit line replaces the design's own of that kind."""
    swapped = [kind for kind in ONE_OF_EACH if set(given(chosen, book, kind)) - {"hand-weapon"}]
    return own.only(lambda source: source.lineage[-1].kind not in swapped) + chosen


def equipment_facts(member: Regiment, *, missile: bool) -> dict[str, int]:
    """The facts of how a model is mounted and armed."""
    return {
        "melee": not missile,
        "missile": missile,
        "mounted": member.is_mounted,
        "on foot": not member.is_mounted,
        "hand weapon": member.weapon is None,
        "two hands": member.kit.says("two-handed") and not missile,
        "magic weapon": member.kit.says("magic weapon") and not missile,
        "undead": member.kit.says("crumbles"),
        "wizard": member.kit.says("level"),
        "unslowed": member.kit.says("light barding"),
        "daemonic": member.kit.says("unstable"),
        FIRST_COMBAT: True,
        f"using {member.weapon}": True,
        "moved": missile and member.kit.says("moved"),
        "stands and shoots": missile and member.kit.holds("stand-and-shoot"),
    }


def armour_save(member: Regiment, effects: Effects) -> int:
    """The roll that saves a wound of Strength 3. A result of 7 or more means no save."""
    if fixed := effects.lowest("fixed save"):
        return fixed
    worn = effects.highest("body armour") or 0
    bare = member.profile.chariot.save if member.profile.chariot else NO_SAVE
    own = min(bare, NO_SAVE - worn) - effects.total("save") - (member.steed is not None)
    return min(own - _CHARIOT_COVER, member.chariot_save) if member.rides == "chariot" else own


def usual_save(member: Regiment, *, missile: bool) -> int:
    """Its save outside any fight, for its card and its legality."""
    in_force = member.kit.in_force(equipment_facts(member, missile=missile))
    return armour_save(member, Effects(in_force, lambda _: None))
