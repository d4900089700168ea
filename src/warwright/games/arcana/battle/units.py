"""Arcana's units on the table, and the spells in play on them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.arcana.battle.fighters import Stance
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.combat.combatant import numbers_of
from warwright.games.arcana.units.muster import FULL_RANK
from warwright.games.arcana.units.notation import Attack
from warwright.games.arcana.units.spells import Spell
from warwright.tabletop.abilities.ability import ActiveAbility, Use
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import Member, TableUnit

CLOSING_UP = 3.0
"""The inches that skirmishers get to bring models into contact."""


@dataclass(slots=True, eq=False, kw_only=True)
class ArcanaMember(Member):
    """A unit's troops, or one of its characters."""

    profile: ArcanaProfile
    lore: str = ""
    power: int = 0
    began: int = 0
    """Its wounds when the turn began."""
    scars: tuple[str, ...] = ()
    """Marks that stay for the whole battle."""
    fired: dict[Attack, list[int]] = field(default_factory=dict)
    """The turns in which it has used each missile attack."""
    also_hurt: tuple[int, ...] = ()
    """The wounds lost by each wounded model but the worst. Only two spells leave any."""
    spread: int = 0
    """Their sum."""
    began_spread: int = 0

    @property
    def models(self) -> int:
        return -(-(self.wounds + self.spread) // self.each)

    @property
    def pooled(self) -> int:
        """Its wounds as the formulas of `fight` count them, with only one model wounded."""
        return self.wounds + self.spread

    @property
    def slain(self) -> int:
        """The models that it has lost this turn."""
        return max(0, -(-(self.began + self.began_spread) // self.each) - self.models)

    def by_model(self) -> list[int]:
        """The wounds that each model has left, the fewest first."""
        if not self.wounds:
            return []
        hurt = [(self.pooled - 1) % self.each + 1, *(self.each - n for n in self.also_hurt)]
        return hurt + [self.each] * (self.models - len(hurt))

    def note_wounded(self, by_model: list[int]) -> None:
        """Record who is wounded, from the wounds that each model has left."""
        living = sorted(filter(None, by_model))
        self.also_hurt = tuple(self.each - left for left in living[1:] if left < self.each)
        self.spread = sum(self.also_hurt)

    @property
    def morale(self) -> int:
        """Its own, as spells have left it."""
        return self.profile.regiment.model.morale + self.profile.effects.total("morale")

    @property
    def is_beast(self) -> bool:
        """Whether it is one monster or vehicle, which characters can only ride."""
        return self.full == self.each and self.profile.regiment.profile.role in (
            "monster",
            "vehicle",
        )

    @property
    def base_units(self) -> int:
        return self.models * self.profile.regiment.model.base

    def wounds_of(self, models: int) -> int:
        """The wounds that go with so many of its models, of which the wounded are the first."""
        return sum(self.by_model()[:models])


@dataclass(slots=True, eq=False, kw_only=True)
class ArcanaUnit(TableUnit[ArcanaMember]):
    """A unit. What is true of it only for one turn is cleared by `new_turn`."""

    rounds: int = 0
    """The melee phases that it has fought since it was last unengaged."""
    broke_in: int = 0
    broken_by: ArcanaMember | None = None
    kept_out: list[ArcanaUnit] = field(default_factory=list)
    """The enemies in its melee that came at it over an obstacle."""
    disrupted_until: int = 0
    moved: bool = False
    ran: bool = False
    """It has had its move, by fleeing, pursuing or being dragged."""
    charger: Side | None = None
    shot: bool = False
    late: bool = False
    """It infiltrated after movement, and so aims badly."""
    checked: bool = False
    """Its characters had to fight a Fearless one this turn, and so frighten nobody."""
    hurt_in_melee: bool = False
    fed: int = 0
    """The wounds that it dealt in melee."""
    pace: float = 1.0
    """The share of its Move that it has."""
    barred: tuple[Piece, ...] = ()
    """Terrain that it has not dared to enter."""

    def new_turn(self) -> None:
        self.moved = self.ran = self.shot = self.hurt_in_melee = False
        self.late = self.checked = False
        self.charger, self.fed, self.pace, self.barred = None, 0, 1.0, ()
        for member in self.members:
            member.began, member.began_spread, member.excess = member.wounds, member.spread, 0

    @property
    def movers(self) -> list[ArcanaMember]:
        """The members whose legs or wings count. Riders go as their mount does."""
        first = self.members[0]
        return (
            [first]
            if first.wounds and (len(self.members) == 1 or first.is_beast)
            else self.standing
        )

    def bewitcher(self, word: str) -> ArcanaMember | None:
        """The wizard whose spell has given it a word."""
        if not self.has(word):
            return None
        phrases = {
            e.source.label for e in self.exposed.profile.regiment.kit.effects if e.word == word
        }
        uses = (active.use for active in self.in_play)
        return next((use.caster for use in uses if phrases & set(use.ability.gives or ())), None)

    def is_ridden(self, member: ArcanaMember) -> bool:
        """Whether a member has riders, in its own profile or as the characters on its back."""
        carries = member is self.members[0] and member.is_beast and len(self.standing) > 1
        return carries or member.profile.is_ridden

    def suits(self, member: ArcanaMember, spell: Spell) -> bool:
        """Whether a member is of the kind that a spell works on."""
        monster, ridden = member.profile.regiment.profile.role == "monster", self.is_ridden(member)
        kinds = {"monsters": monster, "riders": ridden, "beasts": monster or ridden}
        return kinds.get(spell.only, True)

    @property
    def profiles(self) -> tuple[ArcanaProfile, ...]:
        return tuple([member.profile for member in self.members])

    @property
    def base_units(self) -> int:
        return sum([member.base_units for member in self.members])

    @property
    def numbers(self) -> int:
        return numbers_of(self.base_units, min(self.files, self.models))

    @property
    def lost(self) -> int:
        """The wounds that it has suffered this turn, and not regained."""
        return max(0, sum([member.began - member.wounds for member in self.members]))

    @property
    def snakes(self) -> bool:
        return 0 < self.files < FULL_RANK

    def has(self, word: str) -> bool:
        """Whether the first member left has a word, which then goes for the unit."""
        return self.exposed.profile.has(word)

    def stance(self, facing: Facing = "front", *, duelling: bool = False) -> Stance:
        return Stance(self.profiles, self.files, facing, duelling=duelling)

    def states(self) -> list[str]:
        states = TableUnit.states(self) + ["disrupted"] * bool(self.disrupted_until)
        states += [f"{m.name}: {m.power} power" for m in self.members if m.lore and m.wounds]
        return states + [active.ability.name for active in self.in_play]


Casting: TypeAlias = Use[Spell, ArcanaUnit, ArcanaMember]
ActiveSpell: TypeAlias = ActiveAbility[Spell, ArcanaUnit, ArcanaMember]
