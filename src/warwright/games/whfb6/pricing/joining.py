"""The units that no character may join, for `cost` and for `check`."""

from __future__ import annotations

from warwright.core.pricing.prices import Problem
from warwright.games.whfb6.units.regiment import Regiment


def joining_bar(host: Regiment, guest: str = "") -> Problem | None:
    """`guest` is the name of a character that a list has join it."""
    who = f"{guest} cannot" if guest else "No character can"
    if host.kit.holds("unruly"):
        whom = f"{host.name}, which are unruly" if guest else "unruly beasts"
        return Problem("unruly", f"{who} join {whom}.")
    if host.kit.says("swarm"):
        whom = f"{host.name}, which is a swarm" if guest else "a swarm"
        return Problem("swarm", f"{who} join {whom}.")
    if host.kit.says("aloof"):
        return Problem("joining-units", f"{who} join {host.name}, which takes no character.")
    if host.is_monster and not host.is_mount:
        fix = "To ride it, he needs it as his steed."
        return Problem("joining-units", f"{who} join {host.name}, which is a monster. {fix}")
    return None
