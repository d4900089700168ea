"""Illusory Chasm is of any shape up to 20 base units, and is not created touching an enemy."""

import pytest

from tests.battles.stage import SOUTH, Puppet, evaluator_of, events, load_dice
from tests.games.arcana.helpers import dummy
from tests.games.arcana.scenes import order, scene
from tests.games.arcana.wizards import cast, caster_of, dispel, offered, wizard
from tests.support import proves
from warwright.combat.state import Side
from warwright.games.arcana.battle.magic.chasms import DRAWN
from warwright.games.arcana.battle.magic.phase import magic_phase
from warwright.tabletop.engine.answers import describe
from warwright.tabletop.engine.orders import Advance

CHASM = "Illusory Chasm"
# The sixteen squares that are two from (30, 18).
RING = [(x, 16) for x in range(28, 32)] + [(32, y) for y in range(16, 20)]
RING += [(x, 20) for x in range(32, 28, -1)] + [(28, y) for y in range(20, 16, -1)]


class Draughtsman(Puppet):
    """It draws its squares in order, and stops at one that is not on offer."""

    def __init__(self, squares):
        super().__init__()
        self.squares, self.offers = list(squares), []

    def target(self, decision):
        self.offers.append(squares := [option.subject for option in decision.options])
        assert describe(decision)["options"][0]["label"].endswith("from the south edge")
        wanted = self.squares.pop(0) if self.squares else None
        return squares.index(wanted) if wanted in squares else None

    def choose(self, decision):
        return self.target(decision) if "square" in decision.question.name else 0


def drawn(squares, *others):
    """The wizard is at (30, 10), and an enemy stands alone in the square (30, 18)."""
    players = Draughtsman(squares), Puppet()
    b = [(dummy("Foe"), 30.5, 18.5), *others]
    battle, _, foe, *_ = scene([(wizard(CHASM), 30, 10)], b, players=players)
    cast(battle, CHASM, only=lambda use: use.detail == DRAWN)
    return battle, foe, players[0]


def area(battle):
    return sum(4 * piece.shape.half_width * piece.shape.half_depth for piece in battle.pieces)


@proves("chasm-shape")
@pytest.mark.parametrize("way", [(30.5, 0), (30.5, 40), (0, 18.5), (60, 18.5)])
def test_a_ring_pens_an_enemy_in_on_every_side(way):
    battle, foe, _ = drawn(RING)
    order(battle, foe, Advance(way))
    assert area(battle) == 16
    assert abs(foe.shape.x - 30.5) + abs(foe.shape.y - 18.5) == pytest.approx(1, abs=0.02)


def test_it_takes_twenty_squares_at_most():
    battle, *_ = drawn([(x, 14) for x in range(30, 55)])
    assert area(battle) == 20


def test_it_begins_in_range_and_in_sight_and_grows_clear_of_enemies():
    _, _, player = drawn([(30, 16)])
    first, second = player.offers
    # The wizard's base reaches to 30.5, so its 12" end at 42.5.
    assert [(x, 10) in first for x in (41, 43)] == [True, False]
    assert (30, 21) not in first
    assert (30, 17) not in first
    assert set(second) == {(29, 15), (30, 15), (31, 15), (29, 16), (31, 16), (29, 17), (31, 17)}


def test_one_dispel_lifts_all_of_it_and_none_of_it_can_be_haunted():
    battle, *_ = drawn(RING, (wizard(CHASM), 50, 20))
    assert len(battle.pieces) > 1
    assert not offered(battle, "Haunt")
    twin = battle.clone()
    dispel(battle)
    assert (area(battle), area(twin)) == (0, 16)
    twin.magic.end(twin.magic.in_play[0])
    assert not twin.pieces


def two_blocks(**keys):
    b = [(dummy("20 Foes", Morale=11), x, 20, SOUTH) for x in (30, 38)]
    return scene([(wizard(CHASM), 30, 10)], b, **keys)


@pytest.mark.parametrize(("size", "inches"), [('20" by 1"', 0.5), ('5" by 4"', 5)])
def test_a_long_thin_chasm_stops_a_neighbour_that_a_square_one_does_not(size, inches):
    battle, _, _, neighbour = two_blocks()
    cast(battle, CHASM, only=lambda use: use.detail == size)
    order(battle, neighbour, Advance((38, 0)))
    assert 20 - neighbour.shape.y == pytest.approx(inches, abs=0.02)


def test_the_computer_prefers_the_chasm_that_holds_up_most():
    battle, *_ = two_blocks()
    best = max(offered(battle, CHASM), key=evaluator_of(battle)._gain)
    assert best.detail == '20" by 1"'


def test_the_tactician_counters_a_chasm_that_is_still_to_be_drawn():
    players = Draughtsman(RING), "tactician"
    b = [("200 Urn Sentinels, 20 wide", 30, 24), (wizard(CHASM), 45, 20)]
    battle, *_ = scene([(wizard(CHASM), 30, 10)], b, players=players, turn=7)
    caster_of(battle).power, caster_of(battle, Side.B).power = 1, 3
    players[0].spends = lambda use: getattr(use, "detail", None) == DRAWN
    load_dice(battle, caster=1, opposing_wizard=6)
    magic_phase(battle)
    assert "counters Illusory Chasm" in events(battle, "counter")[0]["text"]
