"""A catalogue's unit is priced by running the catalogue. Prices are worked out from the XML."""

import pytest

import warwright as ww
from tests.catalogue_xml import entry, every, group, limit, modifier, when
from tests.listed_catalogue import hero, option, regiment, written
from tests.support import ROOT
from warwright.library.library import Library
from warwright.library.selecting import Request, alone

CASES = ROOT / "tests" / "cases" / "catalogue_limits"
LEVY = f"12 {CASES / 'prices.cat'}#Levy"


def adds_up(cost):
    (price,) = cost.units
    paid = (item.points * (price.models if item.per == "model" else 1) for item in price.items)
    return sum(paid) == price.total


@pytest.mark.parametrize(
    ("options", "total"),
    [
        ("", 60),
        (", standard", 75),
        (", shield", 80),
        (", spear", 90),
        (", halberd", 84),
        (", musician", 70),
        (", shield, 4 wide, musician, standard", 105),
    ],
)
def test_conditions_repeats_and_multipliers(options, total):
    price = ww.cost(LEVY + options)
    assert (price.total, price.legal, adds_up(price)) == (total, True, True)


def test_the_same_option_at_other_sizes_and_once_kept():
    ww.load(CASES / "prices.cat")
    assert [ww.cost(f"{n} Levy, shield").total for n in (10, 14, 15)] == [70, 90, 105]


def test_a_catalogues_id_is_not_taken_for_a_built_in_units_other_name(tmp_path):
    path = written(tmp_path, hero("Captain", pts=77))
    path.write_text(path.read_text().replace('name="Marsh"', 'name="Empire"'))
    assert ww.cost("Empire#Captain", catalogues=path).total == 77


def test_a_cost_type_of_another_name_is_the_price():
    assert ww.cost(f"{CASES / 'cost-name.cat'}#Levy").total == 50


def test_one_option_changes_the_price_of_another(tmp_path):
    lance = option("Great weapon", modifier("set", "pts", 9, when("atLeast", 1, "Shield")), pts=4)
    path = written(tmp_path, hero("Chief", lance, option("Shield", pts=2)))
    lines = ("great weapon", "shield", "great weapon, shield")
    assert [ww.cost(f"{path}#Chief, {line}").total for line in lines] == [54, 52, 61]


def test_a_choice_takes_the_place_of_a_priced_default(tmp_path):
    arms = (option("Halberd", pts=7), option("Great weapon", pts=10))
    choice = group(
        "Arms", limit("min", 1), limit("max", 1), *arms, defaultSelectionEntryId="Halberd"
    )
    path = written(tmp_path, hero("Chief", choice))
    assert ww.cost(f"{path}#Chief, great weapon").total == 60


def test_an_extra_model_does_not_replace_one_of_the_smallest_unit(tmp_path):
    kinds = (entry("Slayer", pts=11, type="model"), option("Elder", pts=26))
    models = group("Models", limit("min", 10), *kinds, defaultSelectionEntryId="Slayer")
    path = written(tmp_path, hero("Slayers", models, pts=0))
    selected = alone(Library().army(path).picks[0].entry, Request(["Elder"], 10), "whfb6")
    assert selected[0].points(selected[1].node) == 136


def test_a_large_unit_may_be_cheaper(tmp_path):
    discount = modifier("decrement", "pts", 15, when("atLeast", 20, "Levy model", "Levy"))
    path = written(tmp_path, regiment("Levy", "Core", discount))
    assert [ww.cost(f"{n} {path}#Levy").total for n in (19, 20)] == [95, 85]


def test_a_unit_over_its_own_allowance_is_illegal_by_itself(tmp_path):
    items = group(
        "Items", limit("max", 50, field="pts"), option("Rod", pts=30), option("Ring", pts=25)
    )
    (price,) = ww.cost(f"{written(tmp_path, hero('Chief', items))}#Chief, Rod, Ring").units
    assert (price.total, price.legal) == (105, False)
    assert "55 points, which is 5 over the most allowed, 50" in price.problems[0].message


def test_what_the_catalogue_does_not_sell_keeps_the_games_price():
    plain, shielded = (ww.cost(f"{LEVY}{more}, light armour") for more in ("", ", shield"))
    assert (shielded.total - plain.total, adds_up(shielded)) == (20, True)


def test_options_whose_prices_feed_each_other_have_no_price(tmp_path):
    def dearer_by(other):
        return modifier("increment", "pts", 1, every(1, other, field="pts"))

    items = (entry("Ring", dearer_by("Rod"), pts=5), entry("Rod", dearer_by("Ring"), pts=5))
    path = written(tmp_path, hero("Chief", *items))
    assert ww.cost(f"{path}#Chief, Ring").total == 55
    with pytest.raises(ww.InputError, match='"Ring" and "Rod" feed each other in a circle'):
        ww.cost(f"{path}#Chief, Ring, Rod")
