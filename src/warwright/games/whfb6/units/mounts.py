"""Characters on monsters and in chariots. Rider and mount are members with their own Wounds."""

from __future__ import annotations

from fractions import Fraction

from warwright.core.rules.effects import Kit
from warwright.games.whfb6.units.profile import STEED
from warwright.games.whfb6.units.regiment import Regiment, usual_save

_GOING = ("flies", "loose", "move", "forest", "rocks", "water", "strides", "to charge")
"""How a mount gets about, which goes for its rider too."""
_NERVE = (
    *("immune", "frenzy", "cold-blooded", "stubborn", "unbreakable", "crumbles", "unstable"),
    *("plods", "driven", "holds"),
)
"""A rider's psychology, which goes for the whole model."""
_CARRIED = "Carried"
"""The part under which a rider has what his mount gives him."""


def takes_aboard(host: Regiment, character: Regiment) -> bool:
    """Whether a character who joins a unit rides in it, as one on foot does in a lone chariot."""
    is_free = host.is_chariot and host.models == 1 and not host.is_mount
    return is_free and character.is_character and not character.is_mounted


def mount_points(rider: Regiment) -> Fraction:
    """The part of a mounted character's price that is for his monster or chariot."""
    bought = [each.points + each.per_model for each in rider.upgrades if each.is_steed]
    mount = rider.profile.mount
    stated = rider.profile.options.get("steed") or (mount and mount.points)
    return bought[-1] if bought else stated or Fraction()


def mounted(rider: Regiment, mount: Regiment) -> tuple[Regiment, Regiment]:
    """The rider and his mount, each with what it takes from the other."""
    names = (STEED, mount.name)
    is_monster = not mount.is_chariot
    own, its = [], []
    for effect in rider.kit.effects:
        # A mounted design may list among the rider's rules what only a monster can have.
        if effect.part in names or (is_monster and effect.word in (*_GOING, "large")):
            its.append(effect._replace(part=None))
        elif effect.word not in _GOING:
            own.append(effect)
    lent = [e._replace(part=_CARRIED) for e in (*mount.kit.effects, *its) if e.word in _GOING]
    nerve = [e._replace(part=_CARRIED) for e in own if e.word in _NERVE]
    rider = rider._replace(
        kit=Kit(rider.kit.sources, (*own, *lent)),
        rides="chariot" if mount.is_chariot else "monster",
        carrier=mount.profile.creature,
        chariot_save=usual_save(mount, missile=False),
    )
    return rider, mount._replace(kit=mount.kit + Kit(effects=(*its, *nerve)), is_mount=True)


def on_foot(rider: Regiment) -> Regiment:
    """A rider whose mount is dead."""
    return rider._replace(kit=_own(rider.kit), rides="", carrier=None)


def riderless(mount: Regiment) -> Regiment:
    """A mount whose rider is dead."""
    return mount._replace(kit=_own(mount.kit))


def _own(kit: Kit) -> Kit:
    return Kit(kit.sources, tuple(e for e in kit.effects if e.part != _CARRIED))
