"""Other builders' lists: their options and choices, and what a check makes of them."""

import pytest

import warwright as ww
from tests.support import outside
from warwright.games.aos3.army.choices import roster_choice
from warwright.games.aos3.importing.roster_options import roster_option
from warwright.library.designs import design_from
from warwright.library.games import book_of

BOOK = book_of("aos3")

LIST = """Allegiance: Ossiarch Bonereapers
- Legion: Petrifex Elite
- Grand Strategy: Hold the Line
- Triumphs: Inspired

Leaders
Liege-Kavalos ({liege})*
- General
- Command Trait: {trait}
- Artefact: Godbone Armour
Mortisan Soulreaper (115)*
- Lore of Mortisans: Drain Vitality

Battleline
20 x Mortek Guard (280)*
- Nadirite Spear and Shield
- 2 x Soulcleaver Greatblades
- Reinforced x 1
10 x Mortek Guard (140)*
- Nadirite Blade and Shield

Endless Spells & Invocations
Bone-tithe Shrieker (85)

Core Battalions
*Battle Regiment

Total: {total} / 1000
"""


@pytest.fixture
def pasted(tmp_path):
    def written(liege=185, trait="Mighty Archaeossian", edit=("", "")):
        path = tmp_path / "list.txt"
        path.write_text(LIST.format(liege=liege, trait=trait, total=620 + liege).replace(*edit))
        return path

    return written


def test_a_list_of_2021_is_legal_and_fights_as_its_lines_would(pasted, tmp_path):
    path = pasted()
    ww.export(path, tmp_path / "kept.toml")
    assert ww.check(path).legal
    assert ww.check(tmp_path / "kept.toml").legal
    for entry, line in (
        ("Mortek Guard", "20 Mortek Guard, spear, 2 greatblades"),
        ("Mortisan Soulreaper", "Soulreaper"),
    ):
        listed, typed = (
            ww.fight(unit, "10 Freeguild Greatswords", rounds=1).survivors
            for unit in (f"{path}#{entry}", f"{line}, Petrifex Elite")
        )
        assert (listed.a.mean, listed.b.mean) == pytest.approx((typed.a.mean, typed.b.mean))


def test_a_breach_of_2021_is_only_a_doubt_in_a_list_of_another_season(pasted):
    assert [p.rule for p in ww.check(pasted(trait="Life-stealer")).problems] == ["command-traits"]
    later = ww.check(pasted(liege=180, trait="Life-stealer"))
    assert later.legal is None
    assert any("Life-stealer" in sentence for sentence in later.unchecked)


def test_a_trait_that_was_not_understood_is_no_missing_trait(pasted):
    assert ww.check(pasted(trait="Aura of Dust")).legal is None


def test_a_placeholder_counts_under_its_heading(pasted):
    three = "Leaders\nBone Seer (20)\nBone Clerk (20)\n"
    (problem,) = ww.check(pasted(edit=("Leaders\n", three))).problems
    assert problem.message.startswith("Leaders: 4 units, which is 1 over")
    assert ww.check(pasted(edit=("10 x Mortek Guard", "10 x Bone Levy"))).legal is None


@pytest.mark.parametrize(
    ("unit", "written", "options"),
    [
        ("Mortek Guard", "Nadirite Spear and Shield", ["Nadirite Spear"]),
        ("Mortek Guard", "Soulcleaver Greatblade", ["1 Soulcleaver Greatblade"]),
        ("Mortek Guard", "2 x Necrophoros", ["standard"]),
        ("Mortek Guard", "Mortek Hekatos", ["champion"]),
        ("Freeguild Guard", "Swords and Shields", ["Sword"]),
        ("Freeguild Guard", "Drummer", ["musician"]),
        ("General on Griffon", "Sigmarite Runesword & Shield", ["Shield", "Runesword"]),
        ("Mortek Crawler", "Cauldron of Torment", []),
        ("Liege-Kavalos", "Hooves, Teeth and Barbed Tails", []),
        ("Liege-Kavalos", "Arcane Tome (Universal Artefact)", ["Arcane Tome"]),
        ("Boneshaper", "2. Empower Nadirite Weapons", ["knows Empower Nadirite Weapons"]),
        ("Boneshaper", "Arcane Bolt", []),
        ("Boneshaper", "Shard-storm", []),
        ("Boneshaper", "Curse", ["knows Curse"]),
        ("Boneshaper", "Bless", []),
        ("Boneshaper", "Something Else", None),
    ],
)
def test_an_option_as_a_builder_writes_it(unit, written, options):
    assert roster_option(written, BOOK.design(unit), BOOK) == options


@pytest.mark.parametrize(
    "written", ["5. Master of Magic", "Immortal Ruler", "Standard Bearers", "Roar"]
)
def test_another_factions_name_is_not_taken_for_a_rule_of_ours(written):
    stats = {"Move": 5, "Wounds": 5, "Save": 5, "Bravery": 6}
    seer = design_from({"stats": stats, "source": "a catalogue"}, "test", "aos3", "Seer")
    with pytest.raises(ww.InputError):
        ww.unit(", ".join(["Boneshaper", *roster_option(written, seer, BOOK)]))


@pytest.mark.parametrize(
    ("label", "value", "keys"),
    [
        ("Subfaction", "Mortis Praetorians", {"legion": "Mortis Praetorians"}),
        ("Legion", "Stallarch Lords", {"legion": "Stalliarch Lords"}),
        ("Glade", "Heartwood", {"subfaction": ["Heartwood"]}),
        ("Grand Strategies", "Vendetta", {"grand_strategy": "Vendetta"}),
        ("Grand Strategy", "Overshadow", None),
        ("Battlepack", "Path to Glory", None),
    ],
)
def test_a_choice_as_a_builder_writes_it(label, value, keys):
    assert roster_choice(label, value, BOOK) == keys


@pytest.mark.parametrize("with_catalogues", [False, True])
@pytest.mark.slow
def test_no_real_list_is_faulted_but_for_what_it_shows(with_catalogues, tmp_path, monkeypatch):
    monkeypatch.setenv("WARWRIGHT_HOME", str(tmp_path))
    if with_catalogues:
        ww.load(outside("aos3/catalogues"))
    faults = {
        "app-gloomspite.txt": ["points-limit"],  # It states 1160/1000.
    }
    for path in sorted(outside("aos3/rosters").iterdir()):
        kept = tmp_path / f"{path.stem}.toml"
        ww.export(path, kept)
        for army in (path, kept):
            found = [problem.rule for problem in ww.check(army).problems]
            assert found == faults.get(path.name, []), army.name
