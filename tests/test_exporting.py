"""What an exported army says, in each format."""

import html
import json

import pytest
from pypdf import PdfReader
from python_calamine import CalamineWorkbook

import warwright as ww
from tests.support import EXAMPLES, outside

FORMATS = ("txt", "md", "csv", "xlsx", "html", "pdf", "toml", "json")
PRINTED = FORMATS[:6]

LIST = """Allegiance: Ossiarch Bonereapers
Leaders
Liege-Kavalos (185)
- General
- Artefact: Lucky Charm
Bone Baron (100)
- Rusty Mace
Battleline
10 x Mortek Guard (140)
- Nadirite Spear and Shield
- 1x Soulcleaver Greatblade
"""


def exported(army, kind, folder):
    """The words that a reader of the file sees."""
    path = folder / f"out.{kind}"
    ww.export(army, path)
    if kind == "pdf":
        text = " ".join(page.extract_text() for page in PdfReader(path).pages)
    elif kind == "xlsx":
        text = str(
            CalamineWorkbook.from_path(path)
            .get_sheet_by_index(0, load_merged_cells=False)
            .to_python()
        )
    else:
        text = html.unescape(path.read_text(encoding="utf-8")).replace("\\#", "#")
    return " ".join(text.split())


def absent(words, text):
    return [each for each in words if each not in text]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_roster_keeps_its_general_mounts_command_weapons_and_items(kind, tmp_path):
    text = exported(outside("whfb6/rosters/blood-dragons.ros"), kind, tmp_path)
    words = ("General", "Nightmare with Barding", "Hell knight", "Lance (if mounted)", "War Banner")
    assert absent(words, text) == []


@pytest.mark.parametrize("kind", PRINTED)
def test_a_printed_list_has_its_options_and_says_what_is_not_played(kind, tmp_path):
    (tmp_path / "list.txt").write_text(LIST)
    text = exported(tmp_path / "list.txt", kind, tmp_path)
    words = ("Kavalos, General, Lucky Charm", "Bone Baron, Rusty Mace", "Nadirite Spear and Shield")
    assert absent([*words, "Not played"], text) == []
    if kind not in ("csv", "xlsx"):
        # 325 of its 425 points have profiles.
        assert absent(["76% of its points", "Lucky Charm (185 pts)"], text) == []


@pytest.mark.parametrize("kind", FORMATS)
def test_a_character_joins_the_same_one_of_two_like_units(kind, tmp_path):
    units = ["20 Skeletons", "30 Skeletons", "Barrow King, general, joins Skeletons#2"]
    (tmp_path / "army.json").write_text(json.dumps({"game": "t9a", "units": units}))
    assert "joins Skeletons#2" in exported(tmp_path / "army.json", kind, tmp_path)


@pytest.mark.parametrize("name", ["t9a-barrow-host", "t9a-grave-riders"])
def test_a_toml_file_s_comments_are_kept(name, tmp_path):
    text = (EXAMPLES / f"{name}.toml").read_text(encoding="utf-8")
    source = tmp_path / "mine.toml"
    source.write_text("# my precious notes\n" + text.replace('"t9a"', '"t9a"  # third edition', 1))
    copy = exported(source, "toml", tmp_path)
    assert absent(["# my precious notes", '"t9a" # third edition'], copy) == []
    assert ww.cost(tmp_path / "out.toml").total == ww.cost(source).total


def test_a_card_too_long_for_a_page_goes_on_over_the_next(tmp_path):
    stats = {"Move": 5, "Wounds": 1, "Armour": 1, "Magic": 1, "Morale": 6}
    ignored = [f"Custom {number} of the old marches" for number in range(400)]
    design = {"game": "arcana", "stats": stats, "melee": ["1/3"], "ignored": ignored}
    (tmp_path / "long.json").write_text(json.dumps(design))
    ww.export(tmp_path / "long.json", tmp_path / "long.pdf")
    heights = []
    for page in PdfReader(tmp_path / "long.pdf").pages:
        page.extract_text(
            visitor_text=lambda text, at, of, *_: (
                "Custom" in text and heights.append(at[5] + at[3] * of[5])
            )
        )
    margin = 15 / 25.4 * 72
    assert min(heights) > margin - 1
