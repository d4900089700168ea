"""Arcana's units on the table."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple, TypeAlias

from warwright.combat.situation import Facing
from warwright.games.arcana.battle.combatants import ArcanaSnapshot
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.combat.formation import numbers_of, usual_files
from warwright.games.arcana.units.notation import Attack
from warwright.games.arcana.units.regiment import FULL_RANK
from warwright.games.arcana.units.spells import Spell
from warwright.tabletop.abilities.ability import ActiveAbility, Use
from warwright.tabletop.blocks.units import BlockMember, BlockUnit
from warwright.tabletop.table.terrain import Piece


@dataclass(slots=True, eq=False, kw_only=True)
class ArcanaMember(BlockMember):
    """A unit's troops, creatures that were summoned into it, or one of its characters."""

    profile: ArcanaProfile
    lore: str = ""
    power: int = 0
    last_cast: int = 0
    """The turn in which a wizard last cast a spell."""
    began: int = 0
    """Its wounds when the turn began."""
    lasting_changes: tuple[str, ...] = ()
    """Changes to its profile that stay for the whole battle."""
    fired: dict[Attack, list[int]] = field(default_factory=dict)
    """The turns in which it has used each missile attack."""
    also_hurt: tuple[int, ...] = ()
    """The wounds lost by each wounded model but the worst. Only spells leave any."""
    spread: int = 0
    """Their sum."""
    began_spread: int = 0
    """That sum when the turn began."""
    singled_out: dict[int, ArcanaProfile] = field(default_factory=dict)
    """The profile of each model that has a spell of its own, by its `OneModel.place`."""
    daunted_by: ArcanaUnit | None = None
    """The unit whose Fearless character it has fought this turn, and which it cannot frighten."""

    @property
    def models(self) -> int:
        return -(-(self.wounds + self.spread) // self.wounds_each)

    @property
    def pooled(self) -> int:
        """Its wounds as the formulas of `fight` count them, with only one model wounded."""
        return self.wounds + self.spread

    @property
    def slain(self) -> int:
        """The models that it has lost this turn."""
        return max(0, -(-(self.began + self.began_spread) // self.wounds_each) - self.models)

    def by_model(self) -> list[int]:
        """The wounds that each model has left, the fewest first."""
        if not self.wounds:
            return []
        hurt = [
            (self.pooled - 1) % self.wounds_each + 1,
            *(self.wounds_each - n for n in self.also_hurt),
        ]
        return hurt + [self.wounds_each] * (self.models - len(hurt))

    def by_place(self) -> list[int]:
        """The same, in the order of `OneModel.place`."""
        return self.by_model()[::-1]

    def note_wounded(self, by_model: list[int]) -> None:
        """Record who is wounded, from the wounds that each model has left."""
        living = sorted(filter(None, by_model))
        self.also_hurt = tuple(
            self.wounds_each - left for left in living[1:] if left < self.wounds_each
        )
        self.spread = sum(self.also_hurt)

    def by_profile(self, models: int) -> list[tuple[ArcanaProfile, int]]:
        """So many of its models, of which those with spells of their own are the first."""
        own = [(each, 1) for place, each in self.singled_out.items() if place < self.models]
        return [*own, (self.profile, models - len(own))] if models > len(own) else own[:models]

    @property
    def morale(self) -> int:
        """Its own, as spells have left it."""
        return self.profile.regiment.model.morale + self.profile.effects.total("morale")

    @property
    def is_monster_or_vehicle(self) -> bool:
        """Whether it is one monster or vehicle, which characters can only ride."""
        return self.full_wounds == self.wounds_each and self.profile.role in ("monster", "vehicle")

    @property
    def base_units(self) -> int:
        return self.models * self.profile.regiment.model.base

    def wounds_of(self, models: int) -> int:
        """The wounds that go with so many of its models, of which the wounded are the first."""
        return sum(self.by_model()[:models])


@dataclass(slots=True, eq=False, kw_only=True)
class ArcanaUnit(BlockUnit[ArcanaMember]):
    broke_in: int = 0
    """The turn in which it last broke."""
    foes_over_obstacle: list[ArcanaUnit] = field(default_factory=list)
    disrupted_until: int = 0
    infiltrated_late: bool = False
    """It came on after movement, and so aims badly."""
    hurt_in_melee: bool = False
    melee_wounds: int = 0
    """The wounds that it has dealt in melee this turn."""
    move_share: float = 1.0
    """The share of its Move that it has this turn."""
    feared_terrain: tuple[Piece, ...] = ()
    """Terrain that it has not dared to enter this turn."""

    def new_turn(self) -> None:
        BlockUnit.new_turn(self)
        self.hurt_in_melee = self.infiltrated_late = False
        self.charge_role, self.melee_wounds, self.move_share, self.feared_terrain = 0, 0, 1.0, ()
        for member in self.members:
            member.began, member.began_spread, member.excess = member.wounds, member.spread, 0
            member.daunted_by = None

    @property
    def characters(self) -> list[ArcanaMember]:
        """Those who still stand."""
        return [member for member in self.members if member.character and member.wounds]

    @property
    def movers(self) -> list[ArcanaMember]:
        """The members whose legs or wings count. Riders go as their mount does."""
        first = self.members[0]
        if first.wounds and len(self.members) == 1:
            return [first]
        if first.wounds and first.is_monster_or_vehicle:
            return [member for member in self.standing if member is first or not member.character]
        return self.standing

    def fastest_way(self) -> tuple[float, bool, float]:
        """Its allowance, whether it is `flying`, and what `open_ground` costs it.

        It keeps to its slowest member, on foot, swimming or flying, whichever is fastest for all.
        """
        members = self.members
        if len(members) == 1 and not (profile := members[0].profile).air and not profile.swim:
            return profile.move, False, 1.0
        ground = air = swim = inf
        for member in self.movers or members:
            profile = member.profile
            if profile.move < ground:
                ground = profile.move
            if profile.air < air:
                air = profile.air
            if profile.swim < swim:
                swim = profile.swim
        flying = not self.files and air > 0 and (air >= ground or self.high)
        open_ground = swim / ground if swim > ground > 0 else 1.0
        return air if flying else ground * open_ground, flying, open_ground

    def may_form_ranks(self) -> bool:
        if self.touches_forest or self.members[0].profile.role == "war machine":
            return False
        return not (self.has("skirmishes") or self.models == 1 or self.members[0].character)

    @property
    def listed_files(self) -> int:
        """Its width in ranks: what its list says, or else the usual one."""
        troops = self.members[0]
        regiment = troops.profile.regiment
        return min(self.models, regiment.files or usual_files(regiment, troops.models))

    @property
    def touches_forest(self) -> bool:
        return bool(self.ground) and any(piece.kind.look == "forest" for piece in self.ground)

    def caster_of(self, word: str) -> ArcanaMember | None:
        """The wizard whose spell has given it a word."""
        if not self.has(word):
            return None
        effects = self.exposed.profile.regiment.kit.effects
        phrases = {effect.source.label for effect in effects if effect.word == word}
        uses = (active.use for active in self.in_play)
        return next((use.caster for use in uses if phrases & set(use.ability.gives or ())), None)

    def is_ridden(self, member: ArcanaMember) -> bool:
        """Whether a member has riders, in its own profile or as the characters on its back."""
        carries = member is self.members[0] and member.is_monster_or_vehicle
        return (
            carries and any(m is not member for m in self.characters)
        ) or member.profile.is_ridden

    def suits(self, member: ArcanaMember, spell: Spell) -> bool:
        """Whether a member is of the kind that a spell works on."""
        if not spell.only:
            return True
        monster, ridden = member.profile.is_monster, self.is_ridden(member)
        kinds = {"monsters": monster, "riders": ridden, "beasts": monster or ridden}
        return kinds.get(spell.only, True)

    @property
    def base_units(self) -> int:
        return sum([member.base_units for member in self.members])

    @property
    def numbers(self) -> int:
        return int(numbers_of(self.base_units, min(self.files, self.models)))

    @property
    def lost(self) -> int:
        """The wounds that it has suffered this turn, and not regained."""
        lost = 0
        for member in self.members:
            lost += member.began - member.wounds
        return lost if lost > 0 else 0

    @property
    def snakes(self) -> bool:
        return 0 < self.files < FULL_RANK

    def snapshot(self, facing: Facing, enemy: ArcanaUnit) -> ArcanaSnapshot:
        """As an enemy on one of its sides sees it in a morale test."""
        checked = tuple([n for n, member in enumerate(self.members) if member.daunted_by is enemy])
        return ArcanaSnapshot(self.profiles, self.files, facing, checked=checked)

    def states(self) -> list[str]:
        states = BlockUnit.states(self) + (["disrupted"] if self.disrupted_until else [])
        states += [f"{m.name}: {m.power} power" for m in self.members if m.lore and m.wounds]
        return states + [active.ability.name for active in self.in_play]


Casting: TypeAlias = Use[Spell, ArcanaUnit, ArcanaMember]
ActiveSpell: TypeAlias = ActiveAbility[Spell, ArcanaUnit, ArcanaMember]


@dataclass(slots=True, eq=False)
class LaidSpell(ActiveAbility[Spell, ArcanaUnit, ArcanaMember]):
    """A spell that has put terrain down. Its `piece` is the first of its `pieces`."""

    pieces: tuple[Piece, ...] = ()


def laid_by(active: ActiveSpell) -> tuple[Piece, ...]:
    return active.pieces if isinstance(active, LaidSpell) else ()


class OneModel(NamedTuple):
    """The `detail` of a spell on one of several like models."""

    place: int
    """How many of the others will outlive it. Casualties come off the back, or are the wounded."""

    def __str__(self) -> str:
        return f"model {self.place + 1}"


def place_of(active: ActiveSpell) -> int | None:
    """The model of its member that a spell is on, or None if it is on them all."""
    if isinstance(active.use.detail, OneModel):
        return active.use.detail.place
    return 0 if active.ability.one_model else None
