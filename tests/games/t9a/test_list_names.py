"""Lists that name a catalogue's unit by one of its options, or by a later name."""

import pytest

import warwright as ww
from tests.catalogue_xml import catalogue_file, category, entry, limit, modifier, xml
from tests.games.t9a.catalogues import body, having, one_of, option, row
from warwright.games.t9a.units.muster import muster
from warwright.library.games import book_of

SIZE, GLOBAL, DEFENSIVE, OFFENSIVE = body()


def troops(name, *inside, defence=DEFENSIVE):
    models = entry(f"{name} model", limit("min", 5), SIZE, GLOBAL, defence, OFFENSIVE, type="model")
    return entry(name, category("Core"), models, *inside, pts=100, type="unit")


def hero(name, *inside):
    return entry(name, category("Characters"), *body(), *inside, pts=100, type="unit")


GRIFFON = option(
    "Great Griffon",
    row(1, "Griffon Global", '8"/16"/C/'),
    row(2, "Griffon Defensive", "4/C/5/C/"),
    row(3, "Griffon", "4/5/6/3/5/Harnessed"),
    points=150,
)
TROLLS = troops(
    "Trolls",
    one_of("Race", option("Common Troll"), option("Cave Troll", each=5)),
    defence=row(2, "Defensive", "3/3/4/0/", modifier("set", "Arm", 3, having("Cave Troll"))),
)
SNEAK = option("Mad Git", row(2, "Git", "1/0/3/0/"), row(3, "Git", "1/0/5/3/3/"), points=65)
CHARM = option(
    "Reed Charm (only on foot or mounted)", row(7, "Reed Charm", "Artefact/The bearer gains Fear.")
)
UNITS = (
    TROLLS,
    troops("Seekers", option("Sworn Brothers", each=2), option("Veterans", each=1), SNEAK),
    troops("Miners", option("Veterans", each=1), option("Shield", each=1)),
    hero("Marshal", GRIFFON, option("Great Tactician", points=75), CHARM),
    hero("Nomarch"),
    hero("Tomb Harbinger"),
    troops("Orcs"),
)


@pytest.fixture
def read(tmp_path):
    def load(line, faction="Fen Folk"):
        system = xml(
            "gameSystem",
            "",
            xml("costType", "costTypes", id="pts", name="pts"),
            *(
                xml("categoryEntry", "categoryEntries", id=n, name=n)
                for n in ("Core", "Characters")
            ),
            id="game",
            name="The 9th Age",
        )
        (tmp_path / "game.gst").write_text(system[1])
        (tmp_path / "army.cat").write_bytes(catalogue_file(f"{faction} 2022", *UNITS))
        (tmp_path / "list.txt").write_text(f"Ann - {faction}\n200 - {line}\n200\n")
        return ww.load(tmp_path / "list.txt", catalogues=tmp_path / "army.cat")

    return load


@pytest.mark.parametrize(
    ("written", "line"),
    [
        ("5 Cave Trolls", "5 Trolls, Cave Troll"),
        ("5 Sworn Brothers", "5 Seekers, Sworn Brothers"),
        ("5 Veteran Miners", "5 Miners, Veterans"),
        ("Marshal on Great Griffon", "Marshal, Great Griffon"),
    ],
)
def test_a_name_may_be_a_unit_with_one_of_its_options(read, tmp_path, written, line):
    army = read(written)
    assert army.units[0].line == line
    assert any(f'is read as "{line.removeprefix("5 ")}"' in each for each in army.warnings)
    ww.export(army, tmp_path / "saved.toml")
    assert ww.load(tmp_path / "saved.toml").units[0].line == line


@pytest.mark.parametrize(
    "written", ["5 Veterans", "Mad Git", "Great Griffon", "Great Tactician", "5 Ice Trolls"]
)
def test_an_option_that_is_not_a_whole_unit_or_fits_two_finds_none(read, written):
    assert "no profile is known" in read(written).units[0].cannot_fight


def test_a_unit_without_the_option_that_a_name_calls_for_does_not_stand_in(read):
    assert "Feral Orc" not in str(read("20 Orcs", "Orcs and Goblins").units[0].line)
    army = read("20 Veteran Orcs", "Orcs and Goblins")
    assert "it is Orcs with Common Orc" in army.units[0].cannot_fight


def test_an_option_may_make_a_unit_another_entry(read):
    assert read("Nomarch, Tomb Harbinger", "Undying Dynasties").units[0].line == "Tomb Harbinger"
    assert read("Nomarch", "Undying Dynasties").units[0].line == "Nomarch"


def test_a_renamed_option_is_taken_and_shown(read):
    army = read("5 Miners, Shield Wall", "Dwarven Holds")
    assert army.units[0].line == "5 Miners, Shield"
    assert 'The option "Shield Wall" is read as "Shield".' in army.warnings


def test_a_rider_takes_the_profile_that_has_his_mount(read):
    def design(line):
        return read(line, "Empire of Sonnstahl")._army.picks[0].unit.design

    assert design("Marshal, Horse").id
    assert not design("Marshal, Great Griffon").id


def test_a_banner_may_have_brackets_of_its_own(read):
    army = read("5 Miners, Standard Bearer (Standard of Wisdom (Rune of Resolve))")
    assert army.units[0].line.startswith("5 Miners, Standard Bearer, carrying ")


@pytest.mark.parametrize(
    ("option", "built_in", "label", "ignored"),
    [
        ("Reed Charm", False, "Reed Charm only on foot or mounted", ()),
        ("2x Reed Charm", False, "Reed Charm only on foot or mounted", ("all but one",)),
        ("Reed Charm, Reed Charm", False, "Reed Charm only on foot or mounted", ("all but one",)),
        ("Shield (Death Cheater)", True, "Death Cheater", ("Orders",)),
    ],
)
def test_a_character_gets_the_items_that_a_list_names(read, option, built_in, label, ignored):
    army = read(f"Marshal, {option}", "Empire of Sonnstahl")
    unit = army._army.picks[0].unit
    assert bool(unit.design.id) == built_in
    assert label in muster(unit, book_of("t9a")).kit.labels("ability", "magic item")
    assert all(part in name for part, name in zip(ignored, army.units[0].ignored, strict=True))
