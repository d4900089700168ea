"""Forum text is read back as the army that it was written from."""

import json

import pytest

import warwright as ww
from tests.support import outside
from warwright.library.games import sample_armies

HOST = "Barrow Host"


@pytest.fixture
def text_of(tmp_path):
    def exported(army, kind="txt"):
        ww.export(army, tmp_path / f"out.{kind}", replace=True)
        return (tmp_path / f"out.{kind}").read_text(encoding="utf-8")

    return exported


@pytest.fixture
def pasted(tmp_path):
    def load(text, name="pasted.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return ww.load(tmp_path / name)

    return load


def facts(army):
    checked = ww.check(army)
    units = [(unit.line, unit.points, unit.ignored, unit._written) for unit in checked.units]
    return checked.name, checked.limit, checked.problems, checked.unchecked, checked.coverage, units


@pytest.mark.parametrize("name", [army["name"] for army in sample_armies().values()])
def test_a_sample_army_comes_back(name, text_of, pasted):
    back = pasted(text_of(name))
    assert facts(back) == facts(name)
    assert back.warnings == ()
    before, after = (json.loads(text_of(army, "json")) for army in (name, back))
    assert {**after, "units": None} == {**before, "units": None}


@pytest.mark.parametrize(
    "name",
    [
        "aos3/rosters/app-idoneth.txt",
        "aos3/rosters/warscroll-pdf-stormcast.txt",
        "aos3/rosters/battlescribe-ossiarch-a-2nd-edition.html",
        "t9a/rosters/newrecruit-vampire-covenant-1.txt",
        "whfb6/rosters/blood-dragons.ros",
    ],
)
def test_a_real_list_comes_back(name, text_of, pasted):
    assert facts(pasted(text_of(outside(name)))) == facts(outside(name))


def test_awkward_names_and_mixed_entries_come_back(text_of, pasted):
    listed = {
        "name": '7 Sins, the "Old',
        "points": 1200.5,
        "reinforced": 1,
        "role": "Leader",
        "options": ["joins nobody", "Axe (old", "Tome (Rare, Cursed)", "a, b"],
        "battalion": "Left, Right",
    }
    imp = {"name": "Imp", "points": 5, "design": "aos3:mortek-guard"}
    units = [listed, "10 Mortek Guard, with (Liege-Kavalos, general)", imp]
    keys = {"game": "aos3", "name": "Age of Sigmar 3", "battalions": ["A", "B"], "units": units}
    army = pasted(json.dumps(keys), "army.json")
    back = pasted(text_of(army))
    assert facts(back) == facts(army)
    assert json.loads(text_of(back, "json"))["units"][0].items() >= listed.items()


def test_quoting_and_chat_change_nothing(text_of, pasted):
    lines = [f"> {line}\r\n" for line in text_of(HOST).splitlines()[:-1] if line]
    assert facts(pasted("".join(["What do you think?\n", *lines, "Thanks"]))) == facts(HOST)


def test_an_edited_line_is_read_and_its_old_price_is_noticed(text_of, pasted):
    back = pasted(text_of(HOST).replace("30 Zombies", "31 Zombies"))
    assert (back.total, back.stated_total) == (1998, 1995)
    assert "Zombies 190 (Warwright: 193)" in back.warnings[0]


def test_a_stray_line_is_reported(text_of, pasted):
    back = pasted(text_of(HOST).replace("190 - ", "and some bats\n190 - "))
    assert '"and some bats" was not understood' in back.warnings[0]


def test_a_list_is_read_without_the_profiles_at_its_foot(text_of, pasted):
    lines = text_of(outside("whfb6/rosters/blood-dragons.ros")).splitlines(keepends=True)
    back = pasted("".join(line for line in lines if not line.startswith("Design: ")))
    assert back.total == ww.load(outside("whfb6/rosters/blood-dragons.ros")).total


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text * 2, "holds 2 lists"),
        (lambda text: text.partition("\n\n")[2], "not of a whole list"),
        (lambda text: text.replace("{", "", 1), r"line \d+: the design .* is damaged"),
    ],
)
def test_damaged_text_is_refused(change, message, text_of, pasted):
    with pytest.raises(ww.InputError, match=message):
        pasted(change(text_of("Marsh Host")))
