"""Overruns: a Superior block rides through an enemy, and comes out on the far side."""

from __future__ import annotations

from math import inf

from warwright.dice.rolls import Tree, repeat
from warwright.games.arcana.battle.fighters import Stance
from warwright.games.arcana.battle.moves import dares, follow
from warwright.games.arcana.battle.phases.melee import tell_attack
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Host, Troop
from warwright.tabletop.geometry.measure import span
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.charges import Approach
from warwright.tabletop.table.paths import STAND_OFF, Path, straight

_HURRIED = "-1 skill"


def way_through(
    battle: Battle, host: Host, target: Host, found: Approach, allowance: float
) -> Path | None:
    """The whole move, if the unit is Superior and has enough left to pass right through."""
    box = found.path.shape
    if not isinstance(box, Box):
        return None
    if found.facing == "front" and (target.files or target.base_units > host.base_units):
        return None
    way, left = (box.ux, box.uy), allowance - found.path.spent
    clear = span(box, *way, target.shape)[1] + STAND_OFF / 2
    if not 0 < clear <= left:
        return None
    rest = straight(battle, host, box, way, clear, left, through=[target])
    if rest.inches < clear - 1e-6:
        return None
    spent, crossed = found.path.spent + rest.spent, found.path.crossed + rest.crossed
    if any(piece.kind.look == "forest" for piece in crossed):
        # It would break ranks on the way, and so be Superior to nobody.
        return None
    return rest._replace(spent=spent, inches=found.path.inches + rest.inches, crossed=crossed)


def overrun(battle: Battle, host: Host, target: Host, path: Path, allowance: float) -> None:
    battle.notes.use("a12", "overrun", "a10", "superior")
    if not dares(battle, host, path):
        return
    front = min(host.files, host.models)
    throws = [(host, target, _hurried(battle, host, target, front))]
    throws += [(target, host, _hurried(battle, target, host, front))] * (not target.fleeing)
    dodges = nimble = not target.files and not target.foes and not target.has("frozen")
    if dodges:

        def gain() -> float:
            means = [sum(battle.armoury.mean(tree) for _, tree in blows) for *_, blows in throws]
            dealt = battle.adviser.harm(host, means[1]) if len(means) > 1 else 0
            return dealt - battle.adviser.harm(target, means[0])

        dodges = battle.choose(target.side, "fight or avoid", fight=gain, avoid=float) == "avoid"
    if nimble:
        _step_aside(battle, target, path)
    verb = "passes through" if dodges else "overruns"
    follow(battle, host, path, allowance, "overrun", "{} {} {}.", verb, target, target=target)
    for unit, enemy, blows in [] if dodges else throws:
        at = enemy.exposed
        for by, tree in blows:
            battle.strike(at, tree, by, battle.overkill(at))
        tell_attack(battle, "melee", "In passing, ", unit, enemy)
    battle.settle()


def _hurried(battle: Battle, host: Host, enemy: Host, models: int) -> list[tuple[Troop, Tree]]:
    """One die at -1 skill from each of so many models, the characters first."""
    forms = tuple(battle.forms.also(form, _HURRIED) for form in host.forms)
    striker = battle.armoury.striker(Stance(forms), Stance((enemy.exposed.form,), enemy.files), 2)
    target, blows = striker.enemy.regiment, []
    for index, member in reversed(list(enumerate(host.members))):
        able = [n.blow for n in striker.lines if n.who.member == index]
        count = min(member.models, models)
        models -= count
        if able and count:
            dice = [blow.die(striker.enemy, target) for blow in able]
            blows.append((member, repeat(count, max(dice, key=battle.armoury.mean))))
    return blows


def _step_aside(battle: Battle, host: Host, path: Path) -> None:
    """Skirmishers leave the block's lane by the shortest way, if there is room beside it."""
    box, shape = path.shape, host.shape
    assert isinstance(box, Box)
    right = box.local(shape.x, shape.y)[0]
    sides = []
    for sign in (1, -1):
        dx, dy = sign * box.uy, -sign * box.ux
        inches = box.half_width + shape.extent(-dx, -dy) - sign * right + STAND_OFF
        sides.append((inches, dx, dy))
    for inches, dx, dy in sorted(sides):
        aside = straight(battle, host, shape, (dx, dy), inches, inf)
        if aside.inches > inches - 1e-6:
            battle.place(host, aside.shape)
            battle.refresh(host)
            battle.tell("move", "{} steps aside.", host, unit=host, allowance=inches)
            return
