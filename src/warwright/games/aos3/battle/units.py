"""Age of Sigmar's units and endless spells on the table, and each side's points and score."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias

from warwright.combat.state import Side
from warwright.core.fields import Record
from warwright.core.names import listed
from warwright.core.rules.effects import Source
from warwright.core.units.lines import MOST_MODELS
from warwright.games.aos3.battle.abilities.declarations import Aura, SigmarAbility
from warwright.games.aos3.battle.armies.army import PreparedArmy
from warwright.games.aos3.battle.armies.battalions import FreeCommand
from warwright.games.aos3.battle.armies.units import PreparedUnit
from warwright.games.aos3.battle.profiles import ProfileCache, SigmarProfile, Status
from warwright.games.aos3.units.weapons import Weapon
from warwright.tabletop.abilities.ability import Use
from warwright.tabletop.geometry.shapes import Bases, Box, Shape
from warwright.tabletop.skirmish.coherency import Coherency
from warwright.tabletop.table.objectives import Objective
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import Member, TableUnit, UnitStats

COHERENCY = Coherency(1.0, 6)

_SINGULARS = {"are": "is", "have": "has", "pass": "passes"}


@dataclass(slots=True, eq=False, kw_only=True)
class SigmarUnit(TableUnit[Member]):
    """A unit. Heroes are units of their own, so it has one member."""

    troops: Member
    prepared: PreparedUnit
    profile: SigmarProfile
    """As `battle.profile` last worked it out."""
    places: list[int]
    """Which model of its roster each base is."""
    auras: tuple[Aura, ...] = ()
    spent: tuple[Source, ...] = ()
    fired: tuple[Weapon, ...] = ()
    """The rules and the shots that it has used up."""
    fled: int = 0
    garrison: Piece | None = None
    """The terrain that it is inside. Each of its bases then has the shape of that terrain."""
    starting: bool = True
    """False for a summoned unit."""
    gained: int = 0
    """The attacks that it has gained for the rest of the battle."""
    grim: bool = False
    silenced: bool = False
    replaced: bool = False
    """It has risen again, or is what rose."""
    tokens_spent: int = 0
    champion_wounds: int = 0
    """How many its champion has lost of the wounds that he has more than the others."""
    # For one turn
    arrived: bool = False
    turn_wounds: int = 0
    moved: bool = False
    ran: bool = False
    retreated: bool = False
    redeployed: bool = False
    has_shot: bool = False
    risen: bool = False
    charging: bool = False
    charge_roll: int = 0
    charge_dice: int = 0
    """Its charge roll, with its modifiers and without."""
    came_from: Bases | None = None
    """Where its last move or charge began."""
    charge_target: SigmarUnit | None = None
    """The enemy that it has moved up to charge."""
    slain: int = 0
    roared: bool = False
    own_point: bool = False
    """It has a command point that only it can spend."""
    # For one phase
    issued: bool = False
    repeats: tuple[str, ...] = ()
    """The command that it has issued, once for each time that it may still repeat it."""
    received: bool = False
    shrugged: bool = False
    raging: bool = False
    fought: bool = False
    slew: bool = False
    destroyed: bool = False
    """Its attacks have destroyed a unit."""
    dealt: int = 0
    """The wounds that its melee attacks have caused."""
    wounded_units: tuple[SigmarUnit, ...] = ()
    """The units that its attacks have wounded."""
    struck: tuple[tuple[SigmarUnit, str, str], ...] = ()
    """Each unit that is "hit by it" or "wounded by it", and the weapon if an ability asks which."""
    attacked: tuple[SigmarUnit, ...] = ()
    victims: tuple[SigmarUnit, ...] = ()
    """The unit of each model that its attacks have slain."""
    phase_wounds: int = 0
    """The wounds that have been allocated to it."""
    barred: tuple[int, SigmarUnit] | None = None
    """One of its models, and the enemy that this may not attack."""
    returned: int = 0
    casts: int = 0
    unbinds: int = 0
    rerolled: bool = False
    miscast: bool = False
    summoned: bool = False
    dispelled: bool = False
    prayed: bool = False
    """It has given up its prayer, to banish or to dispel."""
    chanting_roll: int = 0
    natural_roll: int = 0
    """Its last roll to cast or chant, with its bonus and without."""
    backlash: int = 0
    """The mortal wounds that it is to suffer once its spell is resolved."""

    def new_turn(self) -> None:
        self.moved = self.ran = self.retreated = self.redeployed = self.charging = False
        self.roared = self.own_point = self.has_shot = self.risen = self.arrived = False
        self.turn_wounds = 0
        self.slain, self.charge_target, self.came_from = 0, None, None

    def new_phase(self) -> None:
        self.issued = self.received = self.shrugged = self.raging = self.fought = False
        self.slew = self.rerolled = self.miscast = self.summoned = self.dispelled = False
        self.wounded_units = self.struck = self.attacked = self.victims = self.repeats = ()
        self.dealt = self.returned = self.casts = self.unbinds = self.chanting_roll = 0
        self.natural_roll, self.prayed, self.destroyed = 0, False, False
        self.barred, self.phase_wounds = None, 0

    @property
    def bases(self) -> Bases:
        assert isinstance(self.shape, Bases)
        return self.shape

    @property
    def is_terrain(self) -> bool:
        """Faction terrain has wounds and abilities as a unit does, but is not in `battle.units`."""
        return isinstance(self.shape, Box)

    @property
    def suffered(self) -> int:
        """The wounds on its wounded model."""
        return -self.troops.wounds % self.troops.wounds_each

    @property
    def missing(self) -> int:
        """The slain models that could come back."""
        return self.prepared.mustered.models - self.troops.models - self.fled

    @property
    def has_champion(self) -> bool:
        return self.prepared.mustered.champion and 0 in self.places

    @property
    def commands_itself(self) -> bool:
        prepared = self.prepared
        return prepared.hero or prepared.elite or self.has_champion or self.profile.has("elite")

    @property
    def coherency(self) -> Coherency:
        """A unit that may spread out needs only one neighbour for each model, however many."""
        inches = self.profile.total("loose")
        return Coherency(inches, MOST_MODELS + 1) if inches else COHERENCY

    @property
    def objective_weight(self) -> int:
        """What one of its models counts for at an objective."""
        rules = self.profile.rules
        declared = rules.effects.highest("weight") if "weight" in rules.words else None
        return self.prepared.objective_weight if declared is None else declared

    @property
    def mean_move(self) -> float:
        return self.profile.rules.mean_move

    @property
    def missile_range(self) -> float:
        return self.prepared.longest[self.profile.rules.column]

    @property
    def is_plural(self) -> bool:
        """Whether the log speaks of it as several models, as it does of "Deathriders"."""
        return self.prepared.mustered.models > 1

    def times_under(self, ability: SigmarAbility) -> int:
        """How many uses of an ability are in play on it."""
        return [active.use.ability.rule.id for active in self.in_play].count(ability.rule.id)

    def verb(self, plural: str) -> str:
        """A verb as it follows the unit's name: "charge" or "charges"."""
        return plural if self.is_plural else _SINGULARS.get(plural, f"{plural}s")

    def states(self) -> list[str]:
        flags = {"ran": self.ran, "retreated": self.retreated, "charged": self.charging}
        flags |= {"raging": self.raging, "roared at": self.roared, "garrison": bool(self.garrison)}
        return [state for state, holds in flags.items() if holds] + [
            active.ability.name for active in self.in_play
        ]


def unit_of(
    prepared: PreparedUnit, profiles: ProfileCache, side: Side, unit_stats: UnitStats
) -> SigmarUnit:
    mustered = prepared.mustered
    member = Member(
        name=mustered.name,
        side=side,
        wounds_each=mustered.wounds,
        wounds=mustered.models * mustered.wounds,
        full_wounds=mustered.models * mustered.wounds,
        cost=prepared.points / mustered.models,
        base=(prepared.width, prepared.width),
        character=prepared.hero,
        unit_stats=unit_stats,
    )
    return SigmarUnit(
        side=side,
        members=[member],
        owners=[member] * mustered.models,
        troops=member,
        prepared=prepared,
        profile=profiles.of(prepared, (), Status(), ()),
        places=list(range(mustered.models)),
        auras=prepared.auras,
    )


SigmarUse: TypeAlias = Use[SigmarAbility, SigmarUnit, Member]


def use_of(ability: SigmarAbility, user: SigmarUnit, *targets: SigmarUnit) -> SigmarUse:
    return Use(ability, user, user.troops, targets)


@dataclass(slots=True, eq=False)
class EndlessSpell:
    """An endless spell on the table."""

    use: SigmarUse
    piece: Piece
    prey: SigmarUnit | None = None
    ignored_by: tuple[SigmarUnit, ...] = ()
    """Those whom its aura does not touch until it next moves."""
    fed: bool = False
    """Something that it feeds on has died near it in this phase."""

    @property
    def ability(self) -> SigmarAbility:
        return self.use.ability

    def __str__(self) -> str:
        return self.ability.name


@dataclass(slots=True, eq=False)
class Tactic:
    name: str
    terms: Record
    units: tuple[SigmarUnit, ...] = ()
    objectives: tuple[Objective, ...] = ()

    def names(self, unit: SigmarUnit, aim: str) -> bool:
        return self.terms["aim"] == aim and unit in self.units

    def __str__(self) -> str:
        named = [str(each) for each in (*self.units, *self.objectives)]
        return f"{self.name}, naming {listed(named)}" if named else self.name


@dataclass(slots=True, eq=False)
class SideState:
    """One side in one battle."""

    side: Side
    army: PreparedArmy
    units: list[SigmarUnit]
    """Dead or alive."""
    free_commands: list[FreeCommand]
    terrain: SigmarUnit | None = None
    """Its faction terrain, if that is on the table."""
    terrain_smashed: bool = False
    overgrown: list[Piece] = field(default_factory=list)
    graves: list[Shape] = field(default_factory=list)
    points: int = 0
    """Command points, or those that its faction has in their place."""
    score: int = 0
    tactic: Tactic | None = None
    tried: list[str] = field(default_factory=list)
    uses: dict[object, int] = field(default_factory=dict)
    """How often each declared ability and each unit's free command has been used."""
    this_turn: set[object] = field(default_factory=set)
    """What has happened in this turn that a later rule asks about."""

    def lose_command_points(self, points: int) -> None:
        if self.army.faction.has_command_points:
            self.points = max(0, self.points - points)

    @property
    def has_own_point(self) -> bool:
        """Whether one of its units has a command point that no other can spend."""
        for unit in self.units:  # noqa: SIM110
            if unit.own_point and unit.present:
                return True
        return False

    @property
    def general(self) -> SigmarUnit | None:
        """The one that the list names, dead or alive."""
        for unit in self.units:
            if unit.prepared.general:
                return unit
        return None
