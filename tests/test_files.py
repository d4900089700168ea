"""Unit files and house files, as people save them."""

import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warwright as ww
from tests.support import EXAMPLES
from warwright.formats.files import write

RIDERS = (EXAMPLES / "t9a-grave-riders.toml").read_text()
UNIT_FILES = sorted(f for f in EXAMPLES.glob("*.toml") if "units =" not in f.read_text())


def saved(tmp_path, content, name="unit.toml"):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return str(path)


def fingerprint(path):
    return ww.cost(path).units, ww.odds(path, path, charge=True).damage


def shouted(value):
    if isinstance(value, dict):
        return {key.upper(): shouted(inner) for key, inner in value.items()}
    return [shouted(inner) for inner in value] if isinstance(value, list) else value


@pytest.mark.parametrize("file", UNIT_FILES, ids=lambda file: file.stem)
def test_the_same_keys_work_as_json_and_in_any_case(file, tmp_path):
    record = shouted(tomllib.loads(file.read_text()))
    assert fingerprint(saved(tmp_path, json.dumps(record), "unit.json")) == fingerprint(str(file))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_editor_s_encoding_is_read(encoding, tmp_path):
    text = RIDERS.replace("Grave Riders", "Rôdeurs").replace("\n", "\r\n")
    assert ww.unit(saved(tmp_path, text.encode(encoding))).name == "Rôdeurs"


def test_a_file_pasted_with_its_code_fence_is_read(tmp_path):
    assert ww.cost(saved(tmp_path, f"```toml\n{RIDERS}```\n")).total == 160


def test_values_are_read_as_players_write_them(tmp_path):
    text = RIDERS.replace("Cha = 8", "cha = '8\"'").replace("Arm = 2", "armor = 2.0")
    text = text.replace('"D3+2"', '"d3 + 2"').replace("Heavy Armour", "heavy-armor")
    assert fingerprint(saved(tmp_path, text)) == fingerprint(saved(tmp_path, RIDERS, "clean.toml"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            'equipment = ["Heavy',
            'equipmnet = ["Heavy',
            'unknown key "equipmnet". Did you mean "equipment"',
        ),
        ("Res = 4", "Ress = 4", 'stats.Res is missing. If "Ress" is meant, write Res'),
        ("Off = 2", 'Off = "high"', 'parts[2].stats.Off cannot be "high"'),
        ("HP = 1", "HP = 1, hp = 2", "is the same key as"),
        ('"D3+2"', "D3+2", "line 6"),
        ('"Grave Riders"', "\u201cGrave Riders\u201d", "curly quotes"),
        ('game = "t9a"', "", "names no game"),
        ('game = "t9a"', 'game = "t8a"', 'Did you mean "t9a"'),
        ('game = "t9a"', 'game = "t9a"\nformat = 2', "Upgrade Warwright"),
        (
            '"Undead"',
            '"Undaed"',
            'rules: "Undaed" means nothing in The Ninth Age. Did you mean "Undead"',
        ),
        ("models = 5", "models = 5000", "from 1 to 1000"),
    ],
)
def test_a_mistake_gets_its_place_its_cause_and_a_fix(old, new, message, tmp_path):
    path = saved(tmp_path, RIDERS.replace(old, new))
    with pytest.raises(ww.InputError) as caught:
        ww.cost(path)
    assert str(caught.value).startswith(path)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no table"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b"#" * 5_000_001, "past the limit"),
        (b'{"a":' * 30_000, "nested too deeply"),
        (b'{"name": "a", "name": "b"}', "written twice"),
        (b'{"name": "a",\n}', "Delete any comma before a closing bracket"),
        (b'{\n// mine\n"name": "a"}', "JSON has no comments"),
        (b'\xef\xbb\xbfname = "\xe9"', "is damaged"),
    ],
    ids=["empty", "binary", "huge", "deep", "twice", "comma", "comment", "mixed encodings"],
)
def test_what_is_no_unit_file_is_refused(content, message, tmp_path):
    with pytest.raises(ww.InputError, match=message):
        ww.cost(saved(tmp_path, content))


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(inner, (*path, key))


ODD = [None, True, -1, 0, 7, 2.5, 10**9, "", "x", "D6", "0/0", "99/9", [], [1], {}, {"a": 1}, [{}]]


@pytest.mark.parametrize("file", UNIT_FILES, ids=lambda file: file.stem)
@settings(max_examples=60)
@given(data=st.data())
def test_any_value_anywhere_gives_an_answer_or_one_message(file, data, tmp_path_factory):
    record = holder = tomllib.loads(file.read_text())
    *path, last = data.draw(st.sampled_from(list(places(record))[1:]))
    for key in path:
        holder = holder[key]
    holder[last] = data.draw(st.sampled_from(ODD))
    unit = saved(tmp_path_factory.getbasetemp(), json.dumps(record), "odd.json")
    try:
        ww.show(unit)
        total = ww.odds(unit, str(file)).lost.pmf.sum()
    except ww.InputError:
        total = 1
    assert total == pytest.approx(1)


def test_a_house_file_changes_a_setting_and_says_so(tmp_path):
    house = saved(tmp_path, 'game = "t9a"\n[settings]\nSolid_Thresholds = "Three"')
    found = ww.odds("15 Imperial Guard", "Zombies", house=house)
    assert "Ranks to be Solid (your house file)" in found.rules.house
    assert any(line.startswith("solid-thresholds = three") for line in found.assumptions)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('game = "aos3"', "holds house rules for Age of Sigmar 3"),
        ("[settings]\nsolid-treshold = 3", 'Did you mean "solid-thresholds"'),
        ('[settings]\nsolid-thresholds = "five"', "Write four or three"),
    ],
)
def test_a_house_file_s_mistakes_are_refused(text, message, tmp_path):
    with pytest.raises(ww.InputError, match=message):
        ww.cost("Zombies", house=saved(tmp_path, text))


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "page.html"
    path.write_text("mine")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(ww.InputError, match="No space left"):
        write(path, "new", replace=True)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("page.html", "mine")]
