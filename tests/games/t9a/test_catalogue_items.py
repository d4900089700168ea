"""Items and army rules on the units of a small catalogue. All the prose here is made up."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.catalogue_xml import modifier
from tests.games.t9a.catalogues import body, chief, having, option, row, rule, taken, unit, wardens
from tests.games.t9a.helpers import dummy, soldier
from tests.support import exactly

H = F(1, 2)
SIZE, GLOBAL, DEFENSIVE, OFFENSIVE = body()
SURE = "The model part's Close Combat Attacks hit automatically."


def wounds(attacker, target, **keys):
    return ww.odds(attacker, target, **keys).damage.mean


def item(name, text, sort="Artefact", entry=None):
    return option(entry or name, row(7, name, f"{sort}/{text}"), points=10)


def test_an_item_is_played_under_its_entrys_name_and_said_to_be_of_the_2nd_edition():
    blade = item("Reed Edge", "Attacks made with this weapon gain +1 Strength.", entry="Reed Blade")
    result = ww.odds(unit(chief(*body(), blade), "Reed Blade"), dummy())
    assert result.damage.mean == exactly(H * F(4, 6))
    assert ("Reed Blade" in result.rules.applied, result.rules.ignored) == (True, ())
    assert "2nd edition items and army rules" in result.rules.house
    assert "2nd edition stats and prices, items and army rules" in str(result.assumptions)


def test_the_rest_of_an_item_is_listed():
    charm = item("Reed Charm", "The bearer gains Aegis (4+). Frogs follow him about.")
    result = ww.odds(soldier(), unit(chief(*body(), charm), "Reed Charm"))
    assert result.damage.mean == exactly(H**3)
    assert result.rules.ignored == ("Reed Charm (in part) (Chief)",)


def test_a_rule_goes_to_the_part_that_lists_it():
    toad = row(3, "Toad", "1/3/3/0/3/Harnessed")
    written = chief(*body(offence="Sure Hand"), toad, rule("Sure Hand", text=SURE))
    assert wounds(unit(written), dummy(HP=3)) == exactly(H + H * H)


def test_a_rule_that_no_part_lists_is_not_guessed_at():
    toad = row(3, "Toad", "1/3/3/0/3/Harnessed")
    written = chief(*body(offence="Hatred"), toad, rule("Sure Hand", text=SURE))
    assert unit(written).design.ignored == ("Sure Hand",)


def test_a_rule_that_only_explains_another_is_not_given_as_well():
    rush = rule("Rush", text="The model gains Devastating Charge (+1 Str).")
    written = chief(*body(), rush, rule("Devastating Charge (+1 Str)"))
    assert wounds(unit(written), dummy(), charge=True) == exactly(H * F(4, 6))


def test_a_rule_that_an_option_gives_on_unknown_terms_is_not_played():
    mood = rule("Mood", text="When the tide is out, the model gains Poison Attacks.")
    written = chief(*body(), option("Mood", mood, rule("Poison Attacks")))
    result = ww.odds(unit(written, "Mood"), dummy())
    assert (result.damage.mean, len(result.rules.ignored)) == (exactly(H * H), 2)


@pytest.mark.parametrize("is_in_the_stats", [False, True])
def test_a_change_to_a_stat_counts_once(is_in_the_stats):
    change = [modifier("increment", "Res", 1, having("Bulk"))] * is_in_the_stats
    bulk = option("Bulk", rule("Great Bulk", text="The model gains +1 Resilience."))
    written = chief(SIZE, GLOBAL, row(2, "Defensive", "1/3/3/0/", *change), OFFENSIVE, bulk)
    assert wounds(soldier(), unit(written, "Bulk")) == exactly(H * F(2, 6))
    in_a_roster = ww.odds(soldier(), taken(written, "Bulk"))
    assert (in_a_roster.damage.mean, in_a_roster.rules.ignored) == (exactly(H * F(2, 6)), ())


def test_health_points_that_are_set():
    big = option("Big", rule("Bigness", text="The model's Health Points are set to 3."))
    assert wounds(soldier("A, Multiple Wounds (3)"), unit(chief(*body(), big), "Big")) == exactly(
        3 * H * H
    )


def test_a_rule_that_the_game_could_not_play_on_the_charge_is_listed():
    name = "Devastating Charge (Fear)"
    assert unit(wardens(offence=name)).design.ignored == (name,)


@pytest.mark.parametrize(("size", "each"), [("Large/Beast", 2), ("Large/Infantry", 1)])
def test_a_rule_against_a_height_and_a_type(size, each):
    hunter = unit(chief(*body(offence="Multiple Wounds (2, against Large and Beast, Gigantic)")))
    prey = chief(
        row(0, "Size", f"{size}/40x40"), GLOBAL, row(2, "Defensive", "3/3/3/0/"), OFFENSIVE
    )
    assert wounds(hunter, unit(prey)) == exactly(H * H * each)


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ("Poison Attacks", F(1, 6) + F(1, 6) * H),
        ("Volley Fire. This weapon ignores all to-hit modifiers when shooting.", H * H),
    ],
)
def test_a_missile_weapons_own_text(attributes, expected):
    darts = row(6, "Darts", f'12"/1/3/0/{attributes}')
    thrower = unit(chief(*body(offence="Darts (4+)"), darts))
    assert wounds(thrower, dummy("B, soft cover"), missile=True) == exactly(expected)


def test_a_sweep_is_read_where_the_rulebooks_text_is_attached_too():
    text = (
        "The model may perform a Sweeping Attack. The enemy unit suffers D6 hits with Strength 4"
        " and Armour Penetration 1."
    )
    rules = rule("Low Pass", text=text), rule("Sweeping Attack", text="It flies over a foe.")
    design = unit(chief(*body(), *rules)).design
    assert (design.ignored, design.record["abilities"]["Low Pass"][0]) == ((), "sweeps for D6 hits")
