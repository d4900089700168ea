"""A bonus in a player's file counts once, though its stats may hold it. The prose is made up."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.catalogue_xml import catalogue_file, category, entry, limit, modifier, when, xml
from tests.games.aos3 import catalogue_units as sigmar
from tests.games.aos3.helpers import slayer, wounds_left
from tests.games.t9a import catalogues as ninth
from tests.games.t9a.helpers import soldier
from tests.games.whfb6 import catalogue_parts as hammer
from tests.games.whfb6.helpers import dummy
from tests.support import exactly
from warwright.library.library import Library

HELD = when("atLeast", 1, "Zest", scope="roster", includeChildSelections="true")
CASES = pytest.mark.parametrize(
    ("printed", "change", "is_settled"),
    [
        pytest.param(1, 1, True, id="in the stats"),
        pytest.param(0, 0, True, id="only in the text"),
        pytest.param(1, None, False, id="no catalogue"),
        pytest.param(0, None, False, id="no catalogue, and not in the stats"),
        pytest.param(1, 0, False, id="another revision"),
    ],
)
"""What the file's stat has gained, and what the catalogue's modifier adds, if it is imported."""


def listed(folder, system, profiles, text, printed, change, *, on_unit=()):
    """A Chief with Zest. `profiles` gives his from a gain and any modifiers."""
    zest = hammer.taken("Zest", *text)
    chief = hammer.taken("Chief", *profiles(printed), *on_unit, zest, points=100, kind="unit")
    force = xml("force", "forces", chief, name="Army", catalogueName="Marsh")
    (folder / "list.ros").write_text(xml("roster", "", force, name="A", gameSystemName=system)[1])
    library = Library()
    if change is not None:
        parts = (
            xml("costType", "costTypes", id="pts", name="pts"),
            xml("categoryEntry", "categoryEntries", id="Core", name="Core"),
            xml("forceEntry", "forceEntries", id="Army", name="Army"),
        )
        (folder / "a.gst").write_text(xml("gameSystem", "", *parts, id="game", name=system)[1])
        offer = entry("Zest", limit("max", 1), *text)
        chief = entry("Chief", category("Core"), *profiles(0, change), offer, pts=100, type="unit")
        (folder / "a.cat").write_bytes(catalogue_file("Marsh", chief))
        library = Library(catalogues=folder / "a.cat")
    return library.army(str(folder / "list.ros")).picks[0].unit


def raising(stat, change):
    return [modifier("increment", stat, each, HELD) for each in change]


def baron(gain, *change):
    section, text = hammer.stats("Chief", f"4 3 3 3 3 2 3 {1 + gain} 7")
    changes = "".join(f"<modifiers>{each[1]}</modifiers>" for each in raising("A", change))
    return [(section, text.replace("</profile>", f"{changes}</profile>"))]


WARHAMMER = "Warhammer Fantasy Battle 6th edition"
ZEST = [hammer.rule("Zest", "The model gains +1 Attack.")]


@CASES
@pytest.mark.parametrize("is_on_the_unit", [False, True])
def test_warhammer(tmp_path, printed, change, is_settled, is_on_the_unit):
    # The file may print the option's rule among the unit's own, as an HTML page does.
    unit = listed(tmp_path, WARHAMMER, baron, ZEST, printed, change, on_unit=ZEST * is_on_the_unit)
    result = ww.odds(unit, dummy("20 B"))
    assert result.damage.mean == exactly(F(2 if is_settled else 1 + printed, 4))
    assert result.rules.ignored == ("Zest (its changes to stats) (Chief)",) * (not is_settled)


def test_a_weapons_own_strength_needs_no_catalogue(tmp_path):
    maul = [hammer.weapon("Zest", "-", "+2")]
    result = ww.odds(listed(tmp_path, WARHAMMER, baron, maul, 0, None), dummy("20 B"))
    assert (result.damage.mean, result.rules.ignored) == (exactly(F(5, 12)), ())


@CASES
@pytest.mark.parametrize("is_an_item", [False, True])
def test_the_ninth_age(tmp_path, printed, change, is_settled, is_an_item):
    def profiles(gain, *change):
        size, world, _, offence = ninth.body()
        defence = ninth.row(2, "Defensive", f"1/3/{3 + gain}/0/", *raising("Res", change))
        return size, world, defence, offence

    text = ninth.rule("Zest", text="The model gains +1 Resilience.")
    if is_an_item:
        text = ninth.row(7, "Zest", "Artefact/The bearer gains +1 Resilience.")
    unit = listed(tmp_path, "The 9th Age", profiles, [text], printed, change)
    result = ww.odds(soldier(), unit)
    assert result.damage.mean == exactly(F(2 if is_settled else 3 - printed, 12))
    assert result.rules.ignored == ("Zest (its changes to stats) (Chief)",) * (not is_settled)


@CASES
@pytest.mark.parametrize("kind", ["Command Trait", "Unit Abilities"])
def test_age_of_sigmar(tmp_path, printed, change, is_settled, kind):
    def profiles(gain, *change):
        body = sigmar.stats("Chief", *raising("Wounds", change), Wounds=str(9 + gain))
        return body, sigmar.weapon("Club"), xml("category", "categories", name="HERO")

    whose = "general's" if kind == "Command Trait" else "unit's"
    prose = {"Ability Details": f"Add 1 to this {whose} Wounds characteristic."}
    text = [sigmar.profile(kind, "Zest", prose)]
    unit = listed(tmp_path, "Age of Sigmar", profiles, text, printed, change)
    assert wounds_left(slayer(1), unit)[1] == exactly((10 if is_settled else 9 + printed) - 1)
    assert ("Zest" in str(ww.odds(slayer(1), unit).rules.ignored)) != is_settled
