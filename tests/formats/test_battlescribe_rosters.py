"""Small rosters as XML, JSON and HTML."""

import contextlib
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from warwright.core.errors import InputError, LimitError
from warwright.formats.battlescribe.html import read_html_roster
from warwright.formats.battlescribe.rosters import read_json_roster, read_xml_roster
from warwright.formats.containers import parse_xml


def pick(name, number=1, points=0, *below, kind="upgrade", **more):
    costs = [{"name": "Dice", "value": 2}, {"name": "pts", "value": points}]
    return dict(name=name, number=number, type=kind, costs=costs, selections=list(below), **more)


def army(*selections, **force):
    main = {"name": "Host", "catalogueName": "Town", "selections": list(selections), **force}
    return {
        "name": "Mine",
        "gameSystemName": "The 9th Age 2nd Edition",
        "costs": [{"name": "pts", "value": 999}],
        "costLimits": [{"name": "pts", "value": 1500}],
        "forces": [main],
    }


def as_xml(record, tag="roster"):
    lists = {key: value for key, value in record.items() if isinstance(value, list)}
    keys = "".join(f' {k}="{v}"' for k, v in record.items() if k not in lists)
    inner = "".join(
        f"<{key}>{''.join(as_xml(one, key[:-1]) for one in value)}</{key}>"
        for key, value in lists.items()
    )
    return f"<{tag}{keys}>{inner}</{tag}>"


def from_xml(record, encoding="utf-8"):
    return read_xml_roster(parse_xml(as_xml(record).encode(encoding), "list"), "list")


def from_json(record):
    return read_json_roster({"roster": record}, "list")


both = pytest.mark.parametrize("read", [from_xml, from_json])

GUARD = pick(
    "Town  Guard ",
    1,
    -10,
    pick("Guard", 20, 140, pick("Pike", 20, 20), kind="model"),
    pick("Axe", 2, 6),
    pick("Standard", 1, 10, pick("Flag", 1, 25)),
    kind="unit",
    categories=[{"name": "Foot"}, {"name": "Core", "primary": "true"}],
)
ARMY = army(GUARD, pick("Realm", 1, 0, pick("Legion: Stone")), pick("Puzzle"))


@both
def test_units_settings_and_the_rest_are_told_apart(read):
    found = read(ARMY)
    (guard,) = found.units
    assert (guard.name, guard.models, guard.points, guard.role) == ("Town Guard", 20, 191, "Core")
    assert guard.options == ("Pike", "2 x Axe", "Standard", "Flag")
    model = guard.entry.children[0]
    assert (model.points, model.least, model.most) == (7, 20, 20)
    assert (found.faction, found.edition, found.limit, found.stated_total) == ("Town", 2, 1500, 999)
    assert found.choices == (("Legion", "Stone"),)
    assert [one.text for one in found.unread] == ["Puzzle"]


@pytest.mark.parametrize(
    ("below", "models"),
    [
        ([], 1),
        ([pick("2 Hand Weapons", 1, 4)], 1),
        ([pick("10 Wolves", 3, 90)], 30),
        ([pick("Wolf", 8, 80)], 8),
        ([pick("Wolf", 8, 80), pick("Alpha", kind="model")], 9),
        ([pick("Cart", kind="model"), pick("Crew", 3, kind="model")], None),
    ],
)
def test_models_are_counted_however_they_are_typed(below, models):
    assert from_json(army(pick("Wolves", 1, 50, *below, kind="unit"))).units[0].models == models


@both
def test_nested_forces_are_numbered(read):
    regiment = {"name": "Regiment", "selections": [GUARD]}
    found = read(army(GUARD, forces=[regiment, regiment]))
    assert [one.battalion for one in found.units] == ["", "Regiment", "Regiment 2"]


def test_a_battalions_ability_is_not_another_battalion():
    found = from_json(army(pick("Core Battalion: Escort", 1, 0, pick("Swift"))))
    assert found.choices == (("Core Battalion", "Escort"), ("Escort", "Swift"))


def test_utf_16_reads_the_same():
    assert from_xml(ARMY, "utf-16") == from_xml(ARMY)


@both
def test_bad_rosters_are_refused(read):
    deep = GUARD
    for _ in range(30):
        deep = pick("Box", 1, 0, deep)
    with pytest.raises(LimitError, match="20 deep"):
        read(army(deep))
    with pytest.raises(InputError, match=r'^list, .*"many" is not a number'):
        read(army(pick("Guard", "many")))
    with pytest.raises(InputError, match="no force"):
        read({"name": "Mine"})


def test_other_files_are_refused():
    with pytest.raises(InputError, match="not a BattleScribe roster"):
        read_xml_roster(parse_xml(b"<catalogue/>", "list"), "list")
    with pytest.raises(InputError, match="not a New Recruit roster"):
        read_json_roster([], "list")


PAGE = """<html><body><h1>Mine (v2) (Skirmish) [2 Dice, 1.250pts]</h1><ul>
<li class="force"><h2>Host 1,500 (Town (Old)) [1.250pts]</h2><ul>
<li class="category"><h3>Core [1.250pts]</h3><ul>
<li class="rootselection"><h4>Guard [1.250pts]</h4>
<p><span>Selections:</span> 2x 10 Guard [1,200pts, 1 Dice], Hooves, Teeth, 2x Axe [6pts],
Warlord - 1-2 Troops</p>
<p><span>Rules:</span> <span>Tough</span></p>
<ul><li><h4>Standard [35pts]</h4><p><span>Selections:</span> Flag [25pts]</p></li></ul>
<table><tr><th>Weapon</th><th>Attacks</th><th>Ref</th></tr>
<tr><td>Hooves, Teeth</td><td>2</td><td>p. 3</td></tr></table>
</li><li>A stray note</li></ul></li></ul></li></ul>
<div class="summary"><p><span>Tough:</span> Hard.<br>Very.</p></div></body></html>"""


def test_a_page_gives_its_units_with_their_tables():
    found = read_html_roster(PAGE, "list")
    assert (found.name, found.system, found.faction) == ("Mine (v2)", "Skirmish", "Town (Old)")
    assert (found.stated_total, found.limit, found.edition) == (1250, 1500, None)
    (guard,) = found.units
    assert (guard.models, guard.points, guard.entry.points) == (20, 1250, 9)
    assert (guard.role, guard.battalion) == ("Core", "Warlord")
    assert guard.options == ("Hooves, Teeth", "2 x Axe", "Standard", "Flag")
    assert guard.entry.profiles == (
        ("Weapon", "Hooves, Teeth", {"Attacks": "2"}),
        ("Rule", "Tough", {"Description": "Hard.\nVery."}),
    )
    assert found.unread == (("list, line 11", "A stray note"),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("<html><h1>News</h1></html>", "not a BattleScribe"), (PAGE[:400], "short")],
)
def test_other_pages_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_html_roster(text, "list")


@settings(max_examples=200)
@given(st.integers(0, len(PAGE)), st.integers(0, 60), st.text("<>/[](),.x0 -\0\u0663", max_size=5))
def test_a_changed_page_gives_a_result_or_a_refusal(at, length, noise):
    with contextlib.suppress(InputError):
        read_html_roster(PAGE[:at] + noise + PAGE[at + length :], "list")


PIECES = re.split(r'("[^"]*"|-?\d+)', json.dumps(ARMY))
VALUES = st.sampled_from([*PIECES[1::2], "null", "true", "[]", "[1]", "{}", "NaN", "0.5", '""'])


@settings(max_examples=200)
@given(st.dictionaries(st.integers(0, len(PIECES) // 2 - 1), VALUES, max_size=4))
def test_a_changed_record_gives_a_result_or_a_refusal(changes):
    pieces = list(PIECES)
    for at, value in changes.items():
        is_key = pieces[2 * at + 2].startswith(":")
        pieces[2 * at + 1] = json.dumps(value.strip('"')) if is_key else value
    with contextlib.suppress(InputError):
        from_json(json.loads("".join(pieces)))
