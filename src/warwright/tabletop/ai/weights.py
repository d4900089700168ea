"""The numbers that the tactician's judgement rests on. `benchmarks/tune.py` tunes them by play."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True, slots=True)
class Weights:
    """All are above 0. These values are first guesses, and serve a game that has not been tuned."""

    # Mood
    boldness: float = 1.1
    """What a point destroyed is worth against a point lost."""
    urgency: float = 0.6
    """How much bolder an army grows as the turns pass, unless it is winning."""

    # Choosing where to fight
    discount: float = 0.6
    """What a gain is worth for each turn that it is put off."""
    catch: float = 0.5
    """The chance of catching an enemy who is quick enough to keep away."""
    silencing: float = 0.3
    """The share of an enemy's future shots that is added to its value."""
    guarding: float = 0.15
    """The share of the harm that it is about to do by a charge that is added too."""
    any_prey: float = 0.08
    """The share of an enemy's value that makes it worth going for, whatever the odds."""
    crossing: float = 0.8
    """The inches that a block adds to the way to an enemy, for each inch that it is to one side."""
    drive: float = 0.006
    """The share of its own value that a unit gives to be an inch nearer its prey."""
    prospect: float = 0.3
    """The share of what it hopes from its prey that it gives to be a turn nearer."""
    shooters_drive: float = 0.7
    """The drive of shooters who are out of range, as a share of that of other troops."""

    # Charges
    next_charge: float = 0.3
    """The chance that an enemy who is free to move will still be there to charge next turn."""
    pinned_charge: float = 0.65
    """The same for one who is fighting."""
    open_flank: float = 0.3
    """The chance that an enemy who is free to turn leaves its flank open."""
    combining: float = 0.9
    """How far two units on different sides of an enemy do more than the sum of their parts."""
    crowding: float = 0.3
    """The same for two in its front."""
    engaging: float = 0.05
    """The share of its value that a unit gains by getting into a melee at all."""
    failed_charge: float = 0.06
    """The share that it loses by falling short."""

    # Danger
    threat: float = 0.55
    """How far an enemy's best charge is counted on."""
    later_threat: float = 0.12
    """The same for a charge in the flank that is two turns off."""
    exposure: float = 0.25
    """The same for its best volley."""
    ganging_up: float = 0.2
    """The share of a danger that counts even though the enemy has a better victim."""
    piling_on: float = 0.2
    """The share of its value that a unit risks for each enemy who could join its melee."""
    squareness: float = 0.25
    """The share that a block loses by standing side on to the mass of the enemy."""
    margin: float = 0.5
    """The inches by which an enemy's charge is overrated, to be safe."""

    # Shooting and ground
    later_fire: float = 0.7
    """What the shots of later turns add to this turn's, from the same place."""
    goals: float = 1.0
    """What the scenario's goals are worth, against the game's own estimate."""
    rough_ground: float = 0.08
    """The share of its value that a block loses by entering terrain that it shuns."""

    # Friends
    support: float = 0.15
    """The share of a danger that a friend takes away by being able to charge in afterwards."""
    cohesion: float = 0.015
    """The share of its value that a unit gains for each friend beside it."""
    blocking: float = 0.6
    """The share of its shots and its next charge that a unit loses behind a friend."""
    queueing: float = 0.08
    """The share of its value that a block loses there besides."""
    screening: float = 0.4
    """The share of its danger that it is spared there."""

    # Deployment
    matching: float = 8.0
    """The inches that a unit goes out of its way to face enemies that it would beat."""
    wing: float = 3.0
    """The inches by which the fast and the shooters stand out from the line."""


def tuned_weights(package: str) -> Weights:
    """Those of the file `weights.toml` in a game's package of players."""
    return Weights(**tomllib.loads(files(package).joinpath("weights.toml").read_text("utf-8")))
