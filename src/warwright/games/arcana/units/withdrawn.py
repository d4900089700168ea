"""Rules that the amendments took away. Older army lists still print them."""

from __future__ import annotations

import re

from warwright.core.errors import quoted, refuse
from warwright.core.names import plain

_WITHDRAWN = (
    (
        re.compile(r"missile[ -]immun\w*|immune to missiles?"),
        "A.19",
        'Write "missile armour X" instead, with X bringing its Armour and any shield up to 6.',
    ),
    (
        re.compile(r"last[ -]strikes?|strikes? last"),
        "A.28",
        "Leave it out: the attack now falls together with all the others.",
    ),
)


def refuse_withdrawn(text: str, place: str) -> None:
    """Raise InputError, with what took its place, if a text names one."""
    for pattern, amendment, fix in _WITHDRAWN:
        if found := pattern.search(plain(text).lower()):
            raise refuse(place, f"{quoted(found[0])} was removed by amendment {amendment}", fix)
