"""Spells that stay in play, on a unit or on the ground, and what they do when they recur."""

from __future__ import annotations

from collections.abc import Callable
from math import cos, inf, radians, sin

from warwright.dice.notation import D3, D6, TWO_D6, Dice
from warwright.games.arcana.battle.magic.harming import (
    armour,
    hurt,
    is_immune,
    raise_dead,
    resists,
)
from warwright.games.arcana.battle.magic.targets import Casting, under
from warwright.games.arcana.battle.moves import arrive
from warwright.games.arcana.battle.phases.melee import bleed, tell_loss, wounds_text
from warwright.games.arcana.battle.phases.missiles import shoot_at_charge
from warwright.games.arcana.battle.state import HAUNTED, Battle
from warwright.games.arcana.battle.units import Charm, Host
from warwright.games.arcana.combat import harm
from warwright.games.arcana.units.spells import Spell
from warwright.tabletop.geometry.measure import SLACK
from warwright.tabletop.geometry.shapes import circle, towards
from warwright.tabletop.table.charges import side_of
from warwright.tabletop.table.paths import straight
from warwright.tabletop.table.terrain import Kind, Piece

_PACE = {1: 0.75, 4: 0.5, 6: 0.0}
"""By a gust's D3s of hits: the share of its Move that a unit keeps."""
_DEEPEST = 10
_CLOCK = Dice((12,))
_FROZEN = Kind("frozen water", "ice")


def kind_of(spell: Spell) -> Kind:
    going = {"ice": "difficult", "chasm": "impassable"}.get(spell.terrain, "open")
    storms = spell.terrain == "storm"
    return Kind(spell.name, spell.terrain, going, storms, underlies=True, blinds=storms)


def enchant(battle: Battle, cast: Casting) -> None:
    spell, host = cast.spell, cast.target
    if host and not host.wounds:
        return
    charm = Charm(spell, cast.caster, cast.power, host, cast.member)
    if not spell.lasts:
        more = battle.roller.throw("turns", Dice.parse(spell.turns)) if spell.turns else 0
        charm.until = battle.turn + more
    if "D" in spell.morale:
        charm.depth = battle.roller.throw("bonus", Dice.parse(spell.morale))
    battle.enchant(charm)
    battle.tell("spell", "{} takes hold.", cast.spell.name, unit=host or cast.home)
    if host and host.files and battle.must_skirmish(host):
        battle.scatter(host)


def scatter(battle: Battle, cast: Casting) -> None:
    assert cast.target
    battle.settle()
    if cast.target.present:
        battle.scatter(cast.target)


def lay(battle: Battle, cast: Casting) -> Charm:
    assert cast.place
    spell = cast.spell
    piece = Piece(kind_of(spell), cast.place, cast.home.side.other if spell.size else None)
    battle.lay(piece)
    charm = Charm(spell, cast.caster, cast.power, piece=piece)
    battle.enchant(charm)
    battle.tell("terrain", "{} appears.", spell.name)
    return charm


def haunt(battle: Battle, cast: Casting) -> None:
    assert cast.piece
    cast.piece.note = HAUNTED
    battle.enchant(Charm(cast.spell, cast.caster, cast.power, piece=cast.piece))
    battle.tell("terrain", "The {} is haunted.", cast.piece.kind.name)


def caught_in(battle: Battle, water: Piece) -> list[Host]:
    deep = water.kind.going == "very difficult"
    return [h for h in under(battle, water.shape) if deep and not (h.flying or h.high)]


def freeze(battle: Battle, cast: Casting) -> None:
    assert cast.piece
    caught = caught_in(battle, cast.piece)
    cast.piece.kind = _FROZEN
    battle.tell("terrain", "The water freezes.")
    for host in caught:
        if not is_immune(host, cast.spell):
            _hits(battle, Charm(cast.spell, cast.caster, cast.power), host)


def _hits(battle: Battle, charm: Charm, host: Host, count: int = 1) -> None:
    member = charm.member or host.exposed
    tree = battle.armoury.spell_hits(charm.spell, member.form, not host.files, count, True)
    hurt(battle, charm.spell, charm.caster, host, member, tree)


def storm(battle: Battle, cast: Casting) -> None:
    _rage(battle, lay(battle, cast))


def _rage(battle: Battle, charm: Charm) -> None:
    assert charm.piece
    caught = under(battle, charm.piece.shape)
    if not caught:
        return
    gust = harm.GUSTS[battle.roller.throw("Blizzard", D6)]
    battle.tell("spell", "The {} rages.", charm.spell.name)
    for host in caught:
        if not resists(battle, charm.spell, host, None, charm.power):
            host.pace = min(host.pace, _PACE[gust])
            _hits(battle, charm, host, gust)


def _drift(battle: Battle, charm: Charm) -> None:
    piece = charm.piece
    assert piece
    angle = radians(30 * battle.roller.throw("o'clock", _CLOCK))
    inches = battle.roller.throw("inches", TWO_D6) * battle.forwards(charm.caster.side)
    piece.shape = piece.shape.moved(sin(angle) * inches, cos(angle) * inches)
    if not battle.on_table(circle(piece.shape.x, piece.shape.y, 0)):
        battle.end(charm)
        battle.tell("terrain", "The {} blows off the table.", charm.spell.name)
        return
    battle.lay(piece)
    battle.tell("terrain", 'The {} drifts {:.0f}".', charm.spell.name, abs(inches))
    _rage(battle, charm)


def pull(battle: Battle, cast: Casting) -> None:
    battle.enchant(Charm(cast.spell, cast.caster, cast.power, cast.target, until=battle.turn + 1))
    battle.tell("spell", "{} takes hold.", cast.spell.name, unit=cast.target)


def _drag(battle: Battle, charm: Charm) -> None:
    host, home = charm.host, battle.home_of(charm.caster)
    assert host
    battle.end(charm)
    metal = armour(battle.armoury, host.exposed)
    if not metal or home is None:
        return
    _hits(battle, charm, host, metal)
    battle.settle()
    battle.scatter(host)
    if not host.wounds or host.foes:
        return
    inches = battle.roller.throw("inches", Dice(D3.sides * metal))
    way = towards(host.shape.x, host.shape.y, home.shape.x, home.shape.y)[:2]
    friends = battle.own(host.side)
    host.flying = host.high = False
    path = straight(battle, host, host.shape, way, inches, inf, through=friends, touching=True)
    battle.place(host, path.shape)
    host.ran = True
    battle.tell(
        "move", '{} is dragged {:.0f}".', host, path.inches, unit=host, allowance=inches + SLACK
    )
    battle.refresh(host)
    if isinstance(path.met, Host) and path.met.wounds:
        # It is left as unmoved, which is what denies it a Ramming attack.
        shoot_at_charge(battle, path.met, host, charging=False)
        if host.wounds:
            arrive(battle, host, path.met, side_of(path.met.shape, host.shape))
        return
    host.moved = True
    if isinstance(path.met, Piece):
        bleed(battle, host, battle.roller.throw("wounds", Dice(D3.sides * 2)), charm.caster)
        tell_loss(battle, "spell", f"Being dashed against the {path.met.kind.name}", host)


def _again(battle: Battle, charm: Charm) -> None:
    if charm.host and not is_immune(charm.host, charm.spell):
        _hits(battle, charm, charm.host)


def _deepen(battle: Battle, charm: Charm) -> None:
    assert charm.host
    charm.depth = min(charm.depth + 1, _DEEPEST)
    battle.refresh(charm.host)
    battle.tell("spell", "{} deepens on {}.", charm.spell.name, charm.host, unit=charm.host)


def _raise(battle: Battle, charm: Charm) -> None:
    host = charm.host
    assert host
    troops = host.members[0]
    if charm.member is None and troops.models * troops.each < troops.full:
        raised = raise_dead(battle, host, battle.roller.throw("wounds", D3))
        battle.tell(
            "heal", "{}: {} regains {}.", charm.spell.name, host, wounds_text(raised), unit=host
        )


_RECURS: dict[str, Callable[[Battle, Charm], None]] = {
    "hits": _again,
    "deepen": _deepen,
    "raise": _raise,
    "drift": _drift,
    "drag": _drag,
}


def recur(battle: Battle, moment: str) -> None:
    due = [charm for charm in battle.charms if charm.spell.again == moment]
    for charm in due:
        if charm in battle.charms and (charm.host is None or charm.host.wounds):
            _RECURS[charm.spell.recurs](battle, charm)
    if due:
        battle.settle()
