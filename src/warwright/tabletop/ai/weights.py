"""The numbers that the tactician's judgement rests on."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True, slots=True)
class Weights:
    """The worth of a plan is the sum of some terms, each in points and times its weight here.

    `benchmarks/tune.py` fits them to a game by self-play. These values serve a game that has none.
    """

    # A charge, for the chance that it arrives
    won: float = 1.0
    lost: float = -1.0
    """These two are what its melee destroys on each side."""
    silencing: float = 0.3
    """The later volleys of what it destroys."""
    guarding: float = 0.15
    """The harm that this was about to do by a charge of its own."""
    engaging: float = 0.05
    """The charger's value."""
    outflanking: float = 0.02
    relieving: float = 0.02
    chasing: float = -0.05
    """These three are the target's value, if it is struck in the flank, fighting or fleeing."""
    failed_charge: float = -0.06
    """The charger's value, for the chance that it falls short."""
    combining: float = 1.0
    """What two charges at one enemy do besides what each would do alone."""

    # Next turn's charge
    next_charge: float = 0.3
    pinned_charge: float = 0.65
    """Its gain, against an enemy who is free to move, and against one who is fighting."""
    in_range: float = 0.02
    """The lesser value of the two, whatever the gain."""

    # Shooting
    fire: float = 1.0
    later_fire: float = 0.7
    """The best volley of this turn, and of next turn from the same place."""
    spells: float = 1.0

    # Danger
    threat: float = -0.4
    exposure: float = -0.2
    """Each enemy's best charge, and its best volley, at any unit of the army."""
    each_threat: float = -0.1
    each_exposure: float = -0.05
    """The same at each unit."""
    flank_threat: float = -0.1
    """What a charge gains by being in the flank."""
    later_threat: float = -0.02
    later_flank_threat: float = -0.12
    """The same two for an enemy who needs a move first."""
    in_reach: float = -0.01
    piling_on: float = -0.1
    """The lesser value of the two, if the enemy could charge a free unit, or one in a melee."""

    # Ground
    drive: float = 0.06
    shooters_drive: float = 0.04
    """A unit's value, for each ten inches nearer its prey."""
    urgency: float = 0.04
    """The same, more so as the turns pass and the further its army is from winning."""
    prospect: float = 0.3
    """What it hopes from its prey, for each turn nearer."""
    goals: float = 0.9
    each_goal: float = 0.1
    """What the best unit at each goal brings there, and what each unit does."""
    places: float = 1.0
    """The goals that all may gain from, such as being near a general."""
    tallies: float = 1.0
    """What units gain by adding up, as their models do at an objective."""
    disorder: float = -0.25
    """A block's value, for how far it is side on to the mass of the enemy."""
    rough_ground: float = -0.08
    """Its value, if it enters terrain that it shuns."""
    holding: float = 0.003
    """A unit's value, if it stays as it is."""

    # Two friends
    cohesion: float = 0.008
    collision: float = -0.25
    """The lesser of their values, if they are near each other, and if they want the same ground."""
    support: float = 0.15
    """What one gains by charging an enemy who has charged the other."""
    blocking: float = -0.4
    queueing: float = -0.08
    screening: float = 0.2
    """For one behind the other: its volley and its next charge, a block's value, and its danger."""


def tuned_weights(package: str) -> Weights:
    """Those of the file `weights.toml` in a game's package of players."""
    return Weights(**tomllib.loads(files(package).joinpath("weights.toml").read_text("utf-8")))
