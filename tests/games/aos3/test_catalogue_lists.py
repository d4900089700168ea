"""Lists that are checked by a small catalogue, which is shaped as the published ones are."""

import pytest

import warwright as ww
from tests.catalogue_xml import army, category, entry, every, group, limit, modifier, when, xml
from warwright.library.armies.saved import army_from_roster
from warwright.library.library import Library
from warwright.rosters.roster import Roster
from warwright.rosters.saved import as_list

ROLES = ("Leader", "Battleline", "Other", "Artefact", "Reinforced", "General")
WARSCROLL = {"Move": '5"', "Wounds": "2", "Bravery": "7", "Save": "4+"}
CLUB = {"Type": "Melee", "Range": '1"', "Attacks": "1", "To Hit": "4+", "To Wound": "4+"}
PACK = "Core Battalion: Fen Pack"


def profile(name, kind, cells):
    cells = (xml("characteristic", "characteristics", ("", v), name=k) for k, v in cells.items())
    return xml("profile", "profiles", *cells, id=f"{name}{kind}", name=name, typeName=kind)


def option(name, *inside, **more):
    return entry(name, limit("max", 1), *inside, **more)


def place(name, least, most):
    """Its limits are for the whole army, and grow with each such battalion."""
    limits = (limit("min", 0, "roster", id="few"), limit("max", 0, "roster", id="many"))
    grow = (
        modifier("increment", key, n, every(1, PACK, "roster"))
        for key, n in (("few", least), ("many", most))
    )
    return (f"Fen Pack - {name}", *limits, *grow)


def unit(name, role, *inside, pts=0):
    def offered(parts, is_for_leaders):
        return entry(*parts, hidden=str(is_for_leaders != (role == "Leader")).lower())

    places = group(
        "Fen Pack", offered(place("1 Chief", 1, 1), True), offered(place("2-3 Troops", 2, 3), False)
    )
    weapon = profile("Club", "Weapon", CLUB | {"Rend": "-", "Damage": "1"})
    stats = profile(name, "Unit", WARSCROLL)
    return entry(name, category(role), stats, weapon, places, *inside, pts=pts, type="unit")


def troops(name, role, *inside):
    models = entry(f"5 {name}", limit("min", 1), limit("max", 1), pts=100, type="model")
    twice = modifier("set", "max", 2, when("instanceOf", 0, "Battleline", "ancestor"))
    reinforced = option("Reinforced", twice, category("Reinforced", primary="false"), pts=100)
    return unit(name, role, models, reinforced, *inside)


def hero(name):
    relics = (option(each, category("Artefact", primary="false")) for each in ("Horn", "Crown"))
    general = option("General", category("General", primary="false"))
    return unit(name, "Leader", general, group("Artefacts", *relics), pts=100)


def catalogue(name, *inside):
    return xml("catalogue", "", *inside, id=name, name=name, gameSystemId="aos", revision=1)[1]


@pytest.fixture
def check(tmp_path):
    extra = "Extra Enhancement: Artefacts"
    one_more = modifier(
        "increment", "max", 1, every(1, extra, "roster", includeChildSelections="true")
    )
    limits = (
        category("Battleline", limit("min", 2, "force")),
        category("Artefact", limit("max", 1, "roster", includeChildSelections="true"), one_more),
    )
    allies = xml(
        "forceEntry",
        "forceEntries",
        limit("max", 150, "roster", "pts", includeChildForces="true"),
        id="A",
        name="Allies",
    )
    system = xml(
        "gameSystem",
        "",
        xml("costType", "costTypes", id="pts", name="pts"),
        *(xml("categoryEntry", "categoryEntries", id=role, name=role) for role in ROLES),
        xml("forceEntry", "forceEntries", allies, *limits, id="P", name="Pitched Battle"),
        id="aos",
        name="Age of Sigmar",
    )
    in_the_mire = when("atLeast", 1, "Mire Clan", "roster", includeChildSelections="true")
    clans = group("Clans", limit("max", 1), option("Mire Clan"), option("Reed Clan"))
    fen = catalogue(
        "Fenfolk",
        hero("Fen Lord"),
        troops("Fen Guard", "Battleline"),
        troops("Eel Riders", "Other", modifier("add", "category", "Battleline", in_the_mire)),
        entry("Allegiance", limit("min", 1, "roster"), clans),
        entry(PACK, option(extra)),
    )
    (tmp_path / "system.gst").write_text(system[1])
    (tmp_path / "fen.cat").write_text(fen)
    (tmp_path / "hill.cat").write_text(catalogue("Hillfolk", troops("Hill Guard", "Battleline")))
    ww.load(tmp_path)

    def check(*entries, clan="Reed Clan", end=""):
        total = sum(int(text.partition("(")[2].partition(")")[0]) for text in entries)
        lines = ("Allegiance: Fenfolk", f"- Subfaction: {clan}", "Units", *entries, end)
        (tmp_path / "list.txt").write_text("\n".join([*lines, f"Total: {total} / 1000"]))
        checked = ww.check(tmp_path / "list.txt")
        return checked.legal, [problem.message for problem in checked.problems]

    return check


LORD, GUARD, RIDERS = "Fen Lord (100)\n- General", "5 x Fen Guard (100)", "5 x Eel Riders (100)"
IN_A_PACK = "Core Battalions\n*Fen Pack"
LEGAL = (True, [])


def test_a_unit_is_battleline_in_one_subfaction(check):
    assert check(LORD, GUARD, RIDERS, clan="Mire Clan") == LEGAL
    legal, (problem,) = check(LORD, GUARD, RIDERS)
    assert legal is False
    assert problem.startswith("Battleline: 1 unit, which is 1 short of the least allowed, 2")


def test_a_subfaction_that_is_not_matched_may_make_it_battleline(check):
    assert check(LORD, GUARD, RIDERS, clan="Bog Clan") == (None, [])


def test_only_battleline_is_reinforced_twice(check):
    assert check(LORD, GUARD, "15 x Fen Guard (300)") == LEGAL
    assert check(LORD, GUARD, GUARD, "15 x Eel Riders (300)") == (
        False,
        ["Eel Riders, Reinforced: 2 choices, which is 1 over the most allowed, 1."],
    )


def test_a_reinforced_unit_that_is_not_renamed_has_all_its_models(check):
    library = Library()
    roster = Roster(library.catalogues_by_name("aos3")["Fenfolk"][0].entry.catalogue())
    guard = roster.select(roster.add_force("Pitched Battle"), "Fen Guard")
    roster.select(guard, "Reinforced", 2)
    (pick,) = army_from_roster(roster, library).army.picks
    assert (pick.unit.size(), pick.unit.design.models, pick.points) == (15, 5, 300)


def test_a_champion_that_is_typed_as_a_model_is_no_extra_model():
    roster, force = army(troops("Eel Riders", "Other", option("Alpha", type="model")))
    roster.select(roster.select(force, "Eel Riders"), "Alpha")
    (riders,) = as_list(roster, "list")[0].units
    assert (riders.models, riders.options) == (5, ("Alpha",))


def test_a_factions_own_battalion_has_the_catalogues_places(check):
    lord = "Fen Lord (100)*\n- General"
    assert check(lord, f"{GUARD}*", f"{GUARD}*", end=IN_A_PACK) == LEGAL
    legal, (problem,) = check(lord, f"{GUARD}*", GUARD, end=IN_A_PACK)
    assert (legal, problem.partition(".")[0]) == (False, "Fen Pack is 1 troop short")


def test_a_battalion_pays_for_a_second_artefact_without_the_list_saying_so(check):
    lords = ("Fen Lord (100)*\n- General\n- Artefact: Horn", "Fen Lord (100)\n- Artefact: Crown")
    assert check(*lords, f"{GUARD}*", f"{GUARD}*", end=IN_A_PACK) == LEGAL
    legal, (problem,) = check(lords[0].replace("*", ""), lords[1], GUARD, GUARD)
    assert legal is False
    assert problem.startswith("Artefact: 2 choices, which is 1 over the most allowed, 1")


def test_allies_are_of_their_own_catalogue_and_have_a_limit(check):
    own = (LORD, GUARD, GUARD)
    assert check(*own, "5 x Hill Guard (100)\n- Allies") == LEGAL
    legal, (problem,) = check(*own, "10 x Hill Guard (200)\n- Allies")
    assert legal is False
    assert problem.startswith("Allies: 200 points, which is 50 over the most allowed, 150")
