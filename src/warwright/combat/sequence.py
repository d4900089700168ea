"""Counting the attacks, hits and wounds on the way to an attack's damage.

Labels make trees deeper and slower to solve, so they are only added inside `labelling()`.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from warwright.dice.rolls import Total, Tree

_labelling = ContextVar("labelling", default=False)


@dataclass(frozen=True, slots=True)
class AttackSteps:
    """How many reach each step of the attack sequence, on average."""

    attacks: float = 0
    hits: float = 0
    """With extra hits, and those that need no roll."""
    wounds: float = 0
    """Hits that wound, before any save."""
    unsaved: float = 0
    """Wounds that armour does not stop, before any ward."""
    mortal_wounds: float = 0
    """Before any ward."""


class AttackDie(Total):
    __slots__ = ()
    label = "attacks"


class Hit(Total):
    __slots__ = ()
    label = "hits"


class WoundingHit(Total):
    __slots__ = ()
    label = "wounds"


class UnsavedWound(Total):
    __slots__ = ()
    label = "unsaved"


class MortalWound(Total):
    __slots__ = ()
    label = "mortal_wounds"


class Slaying(Total):
    """The damage of a blow that slays outright, where that must be told from other damage."""

    __slots__ = ()


@contextmanager
def labelling() -> Iterator[None]:
    token = _labelling.set(True)
    try:
        yield
    finally:
        _labelling.reset(token)


def labelled(step: type[Total], tree: Tree) -> Tree:
    """The tree that follows from one attack, hit or wound. A game may have labelled it already."""
    if not _labelling.get() or (isinstance(tree, Total) and tree.label == step.label):
        return tree
    return step([tree])
