"""What each route takes. Only types are checked here: the functions check the values."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict

Keys: TypeAlias = dict[str, Any]
"""The keys of a design, an army or a house file."""
Source: TypeAlias = str | Keys
"""A file in the folder or a sample army's name, or else the keys of one that is not saved."""


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    def given(self) -> dict[str, Any]:
        return self.model_dump()


class Named(Body):
    game: str | None = None
    designs: list[Source] = []
    catalogues: list[str] = []


class Ruled(Named):
    house: Source | None = None


class Units(Named):
    query: str = ""


class Show(Ruled):
    unit: str


class Cost(Ruled):
    units: list[Source]


class _Meeting(Ruled):
    flank: bool = False
    rear: bool = False
    distance: float | None = None
    compare: list[str] | None = None


class Odds(_Meeting):
    attacker: str
    target: str | None = None
    missile: bool = False
    charge: bool = False
    spell: str | None = None
    power: int | None = None


class Fight(_Meeting):
    a: str
    b: str
    charge: Literal["a", "b"] | None = None
    rounds: int | None = None


class Chance(Ruled):
    kind: Literal["charge", "cast", "morale"]
    unit: str | None = None
    against: str | None = None
    distance: float | None = None
    lost: int | None = None
    needs: int | None = None
    modifier: int | None = None
    spell: str | None = None
    power: int | None = None
    enemy_power: int | None = None


class Rules(Body):
    game: str


class Check(Ruled):
    army: Source
    limit: int | None = None


class Load(Named):
    source: str
    keep: bool = True


class Export(Ruled):
    army: Source
    format: str


class Replay(Body):
    path: str


class _Match(Ruled):
    a: Source
    b: Source
    scenario: str | None = None
    players: list[str] = ["tactician", "tactician"]


class Battle(_Match):
    partial: bool = False
    games: int = 1
    seed: int | None = None


class Game(_Match):
    seed: int
    number: int


class Matrix(Ruled):
    units: list[Source] = []
    distance: float | None = None


class MatrixDuel(Matrix):
    a: str
    b: str


class _Pricing(Ruled):
    units: list[Source]
    against: Source | list[Source] | None = None
    distance: float | None = None


class Balance(_Pricing):
    stats: bool | None = None
    battles: int | None = None
    seed: int | None = None


class BalanceDuel(_Pricing):
    a: str
    b: str


class Exploits(Ruled):
    game: str
    trials: int | None = None
    seed: int | None = None
    against: Source | list[Source] | None = None


class Optimise(Ruled):
    units: list[Source]
    limit: int | None = None
    against: Source | list[Source] = []
    include: Source | list[Source] = []
    copies: int | None = None
    battles: int | None = None
    seed: int | None = None


class NewFile(Body):
    record: Keys


class File(Body):
    record: Keys | None = None
    text: str | None = None
    version: str | None = None


class Refused(BaseModel):
    message: str
