"""The shooting rules that Warhammer and The Ninth Age share, for `odds` and for battles."""

from __future__ import annotations

from warwright.core.errors import InputError, refuse


def is_long_range(distance: float, max_range: int) -> bool:
    return 2 * distance > max_range


def troops_that_shoot(troops: int, files: int, ranks: int, characters: int) -> int:
    """Each character takes the place of one of the troops in the ranks that can shoot."""
    return max(0, min(troops, files * ranks - characters))


def check_range(place: str, distance: float | None, max_range: int) -> None:
    if distance is not None and distance > max_range:
        cause = f'shoots {max_range}", and the target is {distance:g}" away'
        raise refuse(place, cause, "Come closer.")


def cannot_shoot(place: str, *, is_war_machine: bool) -> InputError:
    if is_war_machine:
        cause = "is a war machine whose shot Warwright does not play"
        return refuse(place, cause, "Only its crew can fight, in melee.")
    return refuse(place, "has no missile weapon", "Leave out --missile.")
