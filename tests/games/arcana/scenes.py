"""Scenes on an Arcana table."""

from tests.battles.stage import Puppet, arena_of, army, open_field, scenario, stand
from warwright.combat.state import Side


def scene(a, b, *, terrain=(), players=None, seed=1, house=None, turn=2, logged=True):
    """A battle as a turn begins, and then each unit of A and of B.

    A unit is (line or made unit, x, y), and then any heading and any files.
    """
    arena, _ = arena_of(*(army("arcana", [each[0] for each in side]) for side in (a, b)), house)
    table = scenario("arcana", terrain=list(terrain))
    battle = open_field(arena, table, seed, players or (Puppet(), Puppet()), logged)
    return battle, *set_out(battle, a, b, turn)


def set_out(battle, a, b, turn=2):
    hosts = sorted(battle.reserves, key=lambda host: host.side is Side.B)
    for host, (_, *place) in zip(hosts, [*a, *b], strict=True):
        stand(battle, host, *place)
        host.new_turn()
    battle.turn = turn
    battle.refresh()
    return hosts
