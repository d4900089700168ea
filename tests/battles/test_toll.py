"""A battle's log says what each attack killed, in words that cannot be misread."""

import pytest

from tests.battles.sandbox import Sandbox
from warwright.combat.state import Side
from warwright.tabletop.engine.log import Log
from warwright.tabletop.table.units import Member, UnitStats


def struck(name, models, each, *wounds, carried=0, number=0, plural=True):
    """The sentence for so many wounds on the troops, and on a Captain of 2 wounds among them."""
    table = Sandbox()
    knights, target = table.put("A", 5, 10, 10), table.put("B", models, 10, 20)
    troops = target.members[0]
    troops.name, troops.wounds_each, troops.full_wounds = name, each, models * each
    troops.wounds, target.number = troops.full_wounds - carried, number
    keys = {
        "wounds_each": 2,
        "wounds": 2,
        "full_wounds": 2,
        "cost": 1,
        "base": (1.0, 1.0),
        "id": 99,
    }
    target.members.append(
        Member(name="Captain", side=Side.B, character=True, unit_stats=UnitStats(), **keys)
    )
    table.log = Log()
    table.emit("deploy", "They stand ready.")
    for member, lost in zip(target.members, wounds, strict=False):
        table.wound(member, lost, None, "melee")
    table.emit_attack("melee", "Knights", knights, target, plural=plural)
    return table.log.events[-1]["text"]


@pytest.mark.parametrize(
    ("attack", "sentence"),
    [
        (("Goblins", 40, 1, 6), "Knights kill 6 Goblins (34 left)."),
        (("Goblins", 4, 1, 6), "Knights kill 4 Goblins (none left)."),
        (("Goblins", 40, 1, 0), "Knights fail to harm Goblins (B)."),
        (("Ogres", 6, 3, 2), "Knights deal 2 wounds to Ogres (none killed, 6 left)."),
        (("Ogres", 6, 3, 7), "Knights kill 2 Ogres (4 left)."),
        (("Giant", 1, 6, 2), "Knights deal 2 wounds to Giant (4 wounds left)."),
        (("Giant", 1, 6, 6), "Knights kill Giant."),
        (("Goblins", 40, 1, 1, 2), "Knights kill 1 of Goblins (39 left) and kill Captain."),
    ],
)
def test_what_an_attack_cost(attack, sentence):
    assert struck(*attack) == sentence


def test_a_wounded_model_dies_of_one_more_wound():
    assert struck("Ogres", 6, 3, 1, carried=2) == "Knights kill 1 of Ogres (5 left)."


def test_a_namesake_and_a_lone_attacker():
    told = struck("Goblins", 40, 1, 3, number=2, plural=False)
    assert told == "Knights kills 3 of Goblins 2 (37 left)."
