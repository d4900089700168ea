"""Scenes on an Arcana table."""

from tests.battles.stage import Puppet, army, dice, new_battle, prepare, scenario, stand
from warwright.combat.state import Side
from warwright.games.arcana.battle.charges import charge, charge_path
from warwright.games.arcana.battle.phases.movement import ArcanaMove


def scene(a, b, *, terrain=(), players=None, seed=1, house=None, turn=2, logged=True):
    """A battle as a turn begins, and then each unit of A and of B.

    A unit is (line or made unit, x, y), and then any heading and any files.
    """
    prepared, _ = prepare(*(army("arcana", [each[0] for each in side]) for side in (a, b)), house)
    table = scenario("arcana", terrain=list(terrain))
    battle = new_battle(prepared, table, seed, players or (Puppet(), Puppet()), logged)
    return battle, *set_out(battle, a, b, turn)


def set_out(battle, a, b, turn=2):
    battle.choose_formations()
    units = sorted(battle.reserves, key=lambda unit: unit.side is Side.B)
    for unit, (_, *place) in zip(units, [*a, *b], strict=True):
        stand(battle, unit, *place)
        unit.new_turn()
    battle.turn = turn
    battle.refresh()
    return units


def meet(battle, charger, target):
    """A charge from wherever the unit stands, however far that is."""
    charge(battle, charger, target, charge_path(battle, charger, target, 48), 48)


def order(battle, unit, *orders):
    """Give a unit its move, and return the first thing that its player was asked."""
    player = battle.players[unit.side]
    player.orders[unit], asked = list(orders), len(player.asked)
    ArcanaMove(battle, unit).play()
    return player.asked[asked] if len(player.asked) > asked else None


def play_turn(battle):
    """It never ends the battle."""
    for name, play in battle.turn_sequence[:-1]:
        battle.begin(name)
        play(battle)


def next_turn(battle):
    battle.turn += 1
    for unit in battle.units:
        unit.new_turn()


def thrown(battle, unit, name="hit", kinds=("melee", "shoot")):
    """How many dice of a name there were in a unit's attacks so far."""
    own = [e for e in battle.log.events if e["kind"] in kinds and e["unit"] == unit.id]
    return sum(len(dice(event, name)) for event in own)


def applied(battle):
    """The names of the rules that a result would list."""
    return battle.notes.rules_used().applied


def piece(kind, x, y, length, breadth=None):
    """A strip of terrain that runs from west to east."""
    return {"kind": kind, "x": x, "y": y, "length": length} | (
        {"breadth": breadth} if breadth else {}
    )
