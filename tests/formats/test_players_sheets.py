"""Sheets of designs with players' own headings, layouts and encodings, through the commands."""

import json
from pathlib import Path

import pytest

import warwright as ww
from tests.support import EXAMPLES

TEMPLATE = (EXAMPLES / "arcana-sheet.csv").read_text(encoding="utf-8")
HERE = Path(__file__).parent


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "book.csv").write_bytes(text.encode(encoding))
        return tmp_path / "book.csv"

    return save


def prices(path):
    return [(unit.name, unit.models, unit.total) for unit in ww.cost(path).units]


def with_column(heading, *cells):
    lines = TEMPLATE.splitlines()
    cells = [heading, *cells, *[""] * len(lines)]
    return "\n".join(f"{line},{cell}" for line, cell in zip(lines, cells, strict=False))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Missile", "Ranged"),
        ("Missile", "Shooting"),
        ("Models", "Qty"),
        ("Models", "Size"),
        ("Models", "Unit size"),
        ("Rules", "Abilities"),
        ("Rules", "Special Rules"),
    ],
)
def test_a_player_s_heading_is_understood(saved, ours, theirs):
    found = prices(saved(TEMPLATE.replace(ours, theirs, 1)))
    assert found == prices(EXAMPLES / "arcana-sheet.csv")
    assert found[1] == ("Hill Archers", 10, 390)


@pytest.mark.parametrize("game", ["aos3", "t9a", "whfb6"])
def test_those_headings_work_in_every_game(saved, game):
    template = EXAMPLES / f"{game}-sheet.csv"
    text = template.read_text(encoding="utf-8")
    text = text.replace(",Models,", ",Qty,", 1).replace(",Rules,", ",Abilities,", 1)
    assert prices(saved(text)) == prices(template)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TEMPLATE.replace("Missile", "Bows", 1), ['"Bows"', "1/3 longbow", 'Rename it "missile"']),
        (TEMPLATE.replace("Models", "Troopers", 1), ['"Troopers"', 'Rename it "models"']),
        (TEMPLATE.replace("Fly", "Flyy", 1), ['"Flyy"', '"15"', 'Rename it "Fly"']),
        (TEMPLATE.replace("Rules", "Perks", 1), ['"Perks"', 'Rename it "rules"']),
        (with_column("Off hand", "1/2"), ['"Off hand"', "attacks", '"Notes: Off hand"']),
        (with_column("Ward", "5+"), ['"Ward"', "dice rolls"]),
    ],
    ids=["attacks", "counts", "a stat", "rules", "more attacks", "rolls"],
)
def test_a_stray_column_that_would_change_the_price_stops_the_pricing(run, saved, text, words):
    status, out, err = run("cost", saved(text))
    assert (status, out) == (2, "")
    assert [word for word in words if word not in err] == []


@pytest.mark.parametrize(
    "column",
    [("Painted", "12", "3"), ("Size", "20", "25"), ("Notes: Off hand", "1/2"), ("Box", "red")],
    ids=lambda column: column[0],
)
def test_a_player_s_own_column_changes_nothing(saved, column):
    assert prices(saved(with_column(*column))) == prices(EXAMPLES / "arcana-sheet.csv")


def test_a_second_table_is_read_by_its_own_headings(saved):
    second = "Name,Models,Move,Armour,Wounds,Magic,Morale,Melee\nGuards,20,5,4,1,1,6,1/3"
    stats = ww.unit(f"{saved(TEMPLATE + second)}#Guards").design.record["stats"]
    assert (stats["Wounds"], stats["Armour"]) == ("1", "4")


@pytest.mark.parametrize("name", ["hidden-tab", "spill"])
def test_a_workbook_s_other_tab_is_named_and_does_not_count(name):
    found = ww.cost(HERE / f"{name}.xlsx")
    assert found.total == 100
    assert ["was not read" in warning for warning in found.warnings] == [True]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1250", "\u0141ucznicy \u015al\u0105scy"),
        ("cp1250", "T\u011b\u017ek\u00e1 j\u00edzda"),
        ("cp1251", "\u041b\u0443\u0447\u043d\u0438\u043a\u0438"),
        ("cp1252", "Bêtes féroces à pied"),
        ("cp1252", "Große Bogenschützen"),
        ("cp1252", "Bob\u2019s \u201cMad\u201d Archers 24\u201d"),
        ("utf-8", "Épée \u0141 \u5f13\u5175 \U0001f409"),
        ("utf-8", "\x1b$B escapes \x1b(B"),
        ("utf-8-sig", "Épée"),
        ("utf-16", "\u0141ucznicy"),
        ("utf-16-le", "\u0141ucznicy"),
    ],
)
def test_a_name_comes_through_any_spreadsheet_s_encoding(saved, encoding, name):
    path = saved(TEMPLATE.replace("Hill Archers", name), encoding)
    assert ww.load(path)._army.rows[f"{path}, row 3"][1][0] == name


def test_a_sheet_with_semicolons_is_priced_with_semicolons(saved, tmp_path):
    path = saved("Name;Move;Wounds;Armour;Magic;Morale;Melee\nLevy;4,5;1;0;0;6;1/2")
    ww.cost(path, output=tmp_path / "priced.csv")
    head, row = (tmp_path / "priced.csv").read_text(encoding="utf-8-sig").splitlines()
    assert (head.split(";")[:2], row.split(";")[:2]) == (["Name", "Move"], ["Levy", "4,5"])


@pytest.mark.parametrize("command", ["export", "cost", "matrix"])
def test_no_command_writes_a_terminal_s_codes_into_a_sheet(run, command, tmp_path):
    stats = {"Move": 5, "Wounds": 1, "Armour": 1, "Magic": 1, "Morale": 6}
    names = ("\x1b[31mRed\x1b]0;t\x07", "Plain")
    designs = [{"name": name, "models": 5, "stats": stats, "melee": ["1/3"]} for name in names]
    (tmp_path / "names.json").write_text(json.dumps({"game": "arcana", "designs": designs}))
    assert run(command, tmp_path / "names.json", "-o", tmp_path / "names.csv").status == 0
    written = (tmp_path / "names.csv").read_bytes()
    assert (b"[31mRed" in written, b"\x1b" in written, b"\x07" in written) == (True, False, False)
