"""Scenes on an Age of Sigmar table."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tests.battles.stage import Loaded, Puppet, army, new_battle, prepare, scenario
from tests.games.aos3.helpers import STATS, WEAPON
from tests.support import made, proves
from warwright.combat.state import Side
from warwright.core.armies.lists import Pick
from warwright.games.aos3.battle.battleplans.tactics import TACTIC
from warwright.games.aos3.battle.turn import PHASES
from warwright.tabletop.engine.decisions import Move
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.skirmish.coherency import cluster

A, B = Side
DICE = {"hit": 4, "wound": 4, "save": 1, "ward": 1, "damage": 2, "mortal wounds": 2}
DICE |= {"discipline": 1, "casting": 5, "unbinding": 1, "battleshock": 1}
DICE |= {f"{roll}, re-rolled": 6 for roll in ("hit", "wound", "save")}
"""What a scene's dice show unless it says otherwise. A 2D6 shows the face twice."""


def case(rules, *values, **marks):
    """A row of a table of scenes, which proves the rules that it names."""
    return pytest.param(*values, id=rules.split()[0], marks=proves(*rules.split()), **marks)


def post(line="Post", *keywords, base=25, missile=False, **stats):
    """A made unit of 100 Wounds a model with no save, which has only the attacks it is given."""
    weapon = {key: stats.pop(key, usual) for key, usual in (WEAPON | {"Attacks": 0}).items()}
    weapons = [{"name": "Club", "stats": weapon | ({"Range": 24} if missile else {})}]
    stats = STATS | {"Wounds": 100} | stats
    return made("aos3", line, base=base, keywords=list(keywords), stats=stats, weapons=weapons)


class Player(Puppet):
    """Uses the powers that it is given by name, walks, and answers by name too.

    A power may be (name, unit's name), to use it only on that unit.
    """

    def __init__(self, *powers, orders=None, **answers):
        super().__init__(orders, {"run": "walk"} | answers, self._wants)
        self.powers = list(powers)

    def _wants(self, use):
        names = [(use.ability.name, unit.name) for unit in use.targets]
        return any(name in self.powers for name in (use.ability.name, *names))

    def decide(self, decision):
        """It retreats as the computer players do, and sees the tactics that they see."""
        if isinstance(decision, Move) and decision.unit.foes:
            return self.evaluator.routine_order(decision, self.choose)
        if getattr(decision, "question", None) is not TACTIC:
            return super().decide(decision)
        shortlist = self.evaluator.consider(decision, self.choose)
        return decision.options.index(shortlist.options[self.choose(shortlist)])

    def choose(self, decision):
        wanted = self.answers.get(decision.question.name)
        return self._first(decision, lambda each: getattr(each, "name", str(each)) == wanted) or 0


def _army(units, entries=(), battalion="", **choices):
    drawn = army("aos3", [unit for unit, *_ in units], choices=choices)
    picks = [replace(pick, battalion=battalion) for pick in drawn.picks]
    picks += [Pick(name, name, points=Fraction(), role=role) for name, role in entries]
    return replace(drawn, picks=tuple(picks))


def prepared_for(a, b, keys=({}, {}), house=None):
    return prepare(_army(a, **keys[0]), _army(b, **keys[1]), house)[0]


def field(
    a, b, *, players=(), keys=({}, {}), seed=1, house=None, logged=True, prepared=None, **table
):
    """A battle on a bare table of 60 by 44, with its units still to be set up."""
    prepared = prepared or prepared_for(a, b, keys, house)
    ground = scenario("aos3", **{"table": {"width": 60, "depth": 44}, "turns": 5} | table)
    seats = (*players, Player(), Player())[:2]
    return new_battle(prepared, ground, seed, seats, logged)


def scene(a, b, *, dice=(), points=(0, 0), active=A, **how):
    """A battle as a turn of round 2 begins, and then each unit of A and of B.

    A unit is (line or made unit, x, y), and then any wounds that it has lost. `keys` are each
    army's choices, with its `entries` that are no units and the `battalion` that all are in.
    """
    battle = field(a, b, **how)
    load(battle, dict(dice))
    return battle, *set_out(battle, a, b, points, active)


def set_out(battle, a, b, points=(0, 0), active=A):
    units, battle.reserves = sorted(battle.reserves, key=lambda unit: unit.side), []
    for unit, (_, x, y, *lost) in zip(units, [*a, *b], strict=True):
        unit.troops.wounds -= sum(lost)
        del unit.places[unit.models :], unit.owners[unit.models :]
        ahead = battle.forwards(unit.side)
        battle.place(unit, cluster(unit.models, unit.prepared.width, (x, y), ahead))
        battle.emit("deploy", "{} deploys.", unit, unit=unit)
    for side, purse in zip(Side, points, strict=True):
        battle.side_states[side].points = purse
    battle.turn = 2
    battle.begin_turn(active)
    return units


def load(battle, dice):
    battle.roller = Loaded(DICE | dice, battle.game_seed.seed, battle.log and battle.log.throws)


def bring(battle, unit, to, inches):
    """Slide a unit along y until it is so far from another."""
    for _ in range(4):
        way = 1 if unit.shape.y < to.shape.y else -1
        battle.place(unit, unit.shape.moved(0, way * (gap(unit.shape, to.shape) - inches)))


def facing(a, b, inches=0.2, *, friends=(), enemies=(), **how):
    """Two units so far apart, and then their friends. A unit may be (unit, wounds lost)."""
    (ours, *lost), (theirs, *its) = (u if isinstance(u, tuple) else (u,) for u in (a, b))
    sides = [(ours, 30, 5, *lost), *friends], [(theirs, 30, 38, *its), *enemies]
    battle, *units = scene(*sides, **how)
    first, second = units[0], units[1 + len(friends)]
    battle.place(first, first.shape.moved(0, 10))
    bring(battle, second, first, inches)
    battle.begin_turn(battle.active)
    return battle, first, second, *(unit for unit in units if unit not in (first, second))


def play(battle, *phases):
    for name in phases:
        if battle.result is None:
            battle.begin(name)
            dict(PHASES)[name](battle)


def play_turn(battle, side):
    battle.begin_turn(side)
    play(battle, "hero", "movement", "shooting", "charge", "combat", "battleshock")
    battle.end_turn()


def play_round(battle):
    """All but the step that ends the round."""
    for name, step in battle.turn_sequence[:-1]:
        if battle.result is None:
            battle.begin(name)
            step(battle)


def lost(unit):
    return unit.troops.full_wounds - unit.wounds


def without(battle, rules):
    """Strike rules from every unit and army of a scene, to show what they were changing."""

    def kept(effect):
        return not any(source.rule in rules for source in effect.source.lineage)

    for unit in battle.units:
        prepared = unit.prepared
        prepared.effects = tuple(filter(kept, prepared.effects))
        prepared.auras = unit.auras = tuple(a for a in prepared.auras if kept(a.granted.effects[0]))
        prepared.aspects = [aspect for aspect in prepared.aspects if aspect.rule.id not in rules]
    names = [battle.notes.book.rules[rule].name for rule in rules]
    for player in battle.players.values():
        player.powers = [
            p for p in player.powers if (p if isinstance(p, str) else p[0]) not in names
        ]
    battle.profiles.clear()


def shown(request, outcome):
    """A scene's outcome, once it is seen to differ without the first rule that the row names.

    `outcome` takes a function to call on the battle before it is played.
    """
    rule = request.node.get_closest_marker("proves").args[0]
    found = outcome(lambda _: None)
    assert found != outcome(lambda battle: without(battle, [rule])), f"{rule} changes nothing"
    return found
