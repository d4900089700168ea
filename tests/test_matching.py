"""Matching another builder's list to its faction's catalogue."""

import pytest

import warwright as ww
from tests.support import outside
from tests.test_importing import ENTRY
from warwright.library.games import all_games, names_of
from warwright.library.lookup.factions import same_faction
from warwright.library.lookup.near_names import near_name


@pytest.fixture
def catalogue(tmp_path):
    """Writes a catalogue of single models with 5 Wounds, from their prices by name."""

    def write(name, prices):
        entries = "".join(
            ENTRY.format(unit).replace('"95"', f'"{points}"') for unit, points in prices.items()
        )
        (tmp_path / "game.gst").write_text('<gameSystem id="g" name="Age of Sigmar"/>')
        path = tmp_path / f"{name}.cat"
        path.write_text(
            f'<catalogue id="{name}" name="{name}" revision="1" gameSystemId="g">'
            f"<selectionEntries>{entries}</selectionEntries></catalogue>"
        )
        return path

    return write


@pytest.fixture
def pasted(tmp_path):
    def write(faction, *lines):
        path = tmp_path / "list.txt"
        heading = [f"Allegiance: {faction}"] if faction else []
        path.write_text("\n".join([*heading, "Leaders", *lines]))
        return path

    return write


@pytest.mark.parametrize(
    ("game", "catalogue", "written", "is_same"),
    [
        ("aos3", "Chaos - Rot", "Children of Rot", True),
        ("aos3", "Chaos - Nurgle", "Maggotkin of Nurgle", True),
        ("aos3", "Chaos - Khorne", "Blades Of Khorne", True),
        ("aos3", "Chaos - Skaven - Data", "Skaventide", True),
        ("aos3", "Order - Lumineth", "Lumineth Realmlords", True),
        ("aos3", "Death - Flesh-eater Courts", "Flesh Eater Courts", True),
        ("aos3", "Destruction - Orruk Warclans", "Kruleboyz", True),
        ("aos3", "Destruction - Orruk Warclans", "Big Waaagh", True),
        ("aos3", "Order - Sylvaneth", "Grand Alliance Order", True),
        ("aos3", "Chaos - Khorne", "Beasts of Chaos", False),
        ("aos3", "Chaos Data", "Beasts of Chaos", False),
        ("aos3", "Order - Daughters of Khaine", "Order - Cities of Sigmar", False),
        ("t9a", "Dwarven Holds 2023 Beta 1", "Dwarven Holds (Hotfix 2)", True),
        ("t9a", "The Vermin Swarm 2.1", "Vermin Swarm", True),
        ("t9a", "Daemon Legions 2022", "Dæmon Legions", True),
        ("t9a", "Orcs and Goblins 2022", "Orcs & Goblins", True),
        ("t9a", "Empire of Sonnstahl 2022", "EoS", True),
        ("t9a", "Highborn Elves 2022", "Dread Elves", False),
        ("whfb6", "High Elf", "High Elves", True),
        ("whfb6", "Empire", "The Empire", True),
        ("whfb6", "Orcs and Goblins", "Orcs", True),
        ("whfb6", "Chaos", "Hordes of Chaos", True),
        ("whfb6", "Chaos", "Chaos Dwarfs", False),
        ("whfb6", "RH Chaos Dwarfs", "Dwarfs", False),
    ],
)
def test_a_faction_is_known_by_its_other_names(game, catalogue, written, is_same):
    assert same_faction(game, catalogue, written) == is_same


@pytest.mark.parametrize("game", all_games())
def test_units_are_renamed_only_in_listed_factions(game):
    assert set(names_of(game).get("renamed", ())) <= set(names_of(game).get("factions", ()))


@pytest.mark.parametrize(
    ("written", "known"),
    [
        ("Kurnoth Hunters with Kurnoth Scythes", "Kurnoth Hunters with Scythes"),
        ("Shaman with Pot-grot", "Shaman and Pot-grot"),
        ("Boingrot Bounders", "Boingrot Bounderz"),
        ("Grot Mob", "Grot Mob [LEGENDS]"),
        ("Karazai the Scarred", "Karazai"),
        ("Skragrott", "Skragrott, the Loonking"),
        ("Bundo Whalebiter", "Bundo Whalebiter - Kraken-Eater Mercenary"),
        ("Gore-gruntas", "Orruk Gore-Gruntas"),
        ("Flesh Hounds of Khorne", "Flesh Hounds"),
        ("Erlein Reavers", "Elein Reavers"),
        ("Kruleboyz Monsta-killaz", "Kruelboyz Monsta-killaz"),
        ("Gyrocopter", "Gyrocoptor"),
    ],
)
def test_a_near_name_is_matched(written, known):
    assert near_name(written, ["Other", known], "aos3", "Khorne") == known


@pytest.mark.parametrize(
    ("written", "known"),
    [
        ("Knights of the Court", ["Knights of the Quest", "Knights"]),
        ("Loonboss on Giant Cave Squig", ["Loonboss with Giant Cave Squig", "Loonboss"]),
        ("Kurnoth Hunters", ["Kurnoth Hunters with Scythes"]),
        ("Vampire Lord, on Zombie Dragon", ["Vampire Lord"]),
        ("Skeletons - Archers", ["Skeletons"]),
        ("Veteran Orcs", ["Orcs", "Iron Orcs"]),
        ("Goblin Chief", ["Chief", "Orc Chief"]),
        ("Pestigors", ["Bestigors"]),
        ("Goblin Riders", ["Goblin Raiders"]),
        ("Morathi", ["Morathi, High Oracle", "Morathi, the Shadow Queen"]),
        ("The", ["Of"]),
    ],
)
def test_another_unit_is_never_matched(written, known):
    assert near_name(written, known, "t9a", "Orcs and Goblins") is None


def test_a_faction_s_long_name_finds_its_catalogue(catalogue, pasted):
    rot = catalogue("Chaos - Rot", {"Mire Guard": 100})
    path = pasted("Children of Rot", "Mire Guard (100)", "Mire Lord (100)")
    guard, lord = ww.load(path, catalogues=rot).units
    assert guard.fielded
    assert "The catalogue for Children of Rot has no unit of that name." in lord.cannot_fight


@pytest.mark.parametrize("faction", ["Children of Rot", ""])
def test_a_match_is_shown_and_survives_an_export(catalogue, pasted, tmp_path, faction):
    rot = catalogue("Chaos - Rot", {"Mire Lord with Maces": 100})
    path = pasted(faction, "Mire Lord with Mire Maces (100)")
    shown = '"Mire Lord with Mire Maces" is read as "Mire Lord with Maces", from the community'
    ww.export(path, tmp_path / "saved.toml", catalogues=rot)
    (warning,) = ww.load(path, catalogues=rot).warnings
    assert warning.startswith(shown)
    (warning,) = ww.load(tmp_path / "saved.toml").warnings
    assert warning.endswith("the profile of Mire Lord with Maces.")
    with pytest.warns(ww.InputWarning, match=shown):
        ww.show(f"{path}#Mire Lord with Mire Maces", catalogues=rot)


def test_a_saved_list_stops_asking_for_a_catalogue_that_has_come(catalogue, pasted, tmp_path):
    saved = tmp_path / "saved.toml"
    ww.export(pasted("Children of Rot", "Mire Lord (100)"), saved)
    assert "Import" in ww.load(saved).units[0].cannot_fight
    (lord,) = ww.load(saved, catalogues=catalogue("Chaos - Rot", {"Imp": 50})).units
    assert lord.cannot_fight.endswith("has no unit of that name.")


@pytest.mark.parametrize(("points", "is_built_in"), [(185, True), (250, False)])
def test_a_roster_of_another_season_fights_with_its_own_stat_tables(tmp_path, points, is_built_in):
    selection = ENTRY.format("Liege-Kavalos").replace("selectionEntry", "selection")
    (tmp_path / "list.ros").write_text(
        '<roster name="R" gameSystemName="Age of Sigmar"><forces>'
        '<force name="F" catalogueName="Death - Ossiarch Bonereapers"><selections>'
        + selection.replace('"95"', f'"{points}"').replace('"unit"', '"unit" number="1"')
        + "</selections></force></forces></roster>"
    )
    (design,) = ww.load(tmp_path / "list.ros")._army.designs
    assert bool(design.id) == is_built_in


def test_an_unmarked_ally_is_fielded_and_left_unchecked(catalogue, pasted):
    given = [catalogue("Chaos - Rot", {"Mire Lord": 100}), catalogue("Chaos - Ash", {"Imp": 50})]
    found = ww.check(pasted("Rot", "Mire Lord (100)", "Imp (50)"), catalogues=given)
    assert found.coverage.fielded == 1
    assert "Whether it may take Imp from another faction." in found.unchecked
    assert any('"Imp" is read as the unit in' in warning for warning in found.warnings)


@pytest.mark.parametrize("faction", ["Chaos - Nurgle", "Nurgle", "Maggotkin of Nurgle"])
def test_a_catalogue_s_unit_is_named_by_any_name_of_its_faction(catalogue, faction):
    given = catalogue("Chaos - Nurgle", {"Mire Lord": 100})
    assert ww.cost(f"{faction}#Mire Lord", catalogues=given).total == 100


@pytest.mark.parametrize(
    ("points", "is_built_in", "is_misdated"),
    [(185, True, False), (190, True, True), (240, False, True), (250, False, False)],
)
def test_a_list_takes_the_profile_nearest_its_prices(
    catalogue, pasted, points, is_built_in, is_misdated
):
    later = catalogue("Death - Ossiarch Bonereapers", {"Liege-Kavalos": 250})
    found = ww.load(pasted("Ossiarch Bonereapers", f"Liege-Kavalos ({points})"), catalogues=later)
    (design,) = found._army.designs
    assert bool(design.id) == is_built_in
    assert any("another year" in warning for warning in found.warnings) == is_misdated
    assert not any("import the" in warning for warning in found.warnings)


def test_a_list_takes_the_nearer_of_two_catalogues(catalogue, pasted):
    given = [catalogue(f"Rot {year}", {"Mire Lord": year - 1900}) for year in (2022, 2023)]
    for year in (2022, 2023):
        found = ww.load(pasted("Rot", f"Mire Lord ({year - 1900})"), catalogues=given)
        assert [design.faction for design in found._army.designs] == [f"Rot {year}"]


def test_the_library_s_stats_of_2021_are_not_given_to_a_later_list_in_silence():
    entry = f"{outside('aos3/rosters/app-ossiarch.txt')}#Immortis Guard"
    with pytest.warns(ww.InputWarning, match="stats of Immortis Guard are of 2021"):
        assert ww.show(entry).points == 440


@pytest.mark.slow
def test_real_age_of_sigmar_lists_find_their_catalogue_s_units():
    given = [outside("aos3/catalogues")]
    found = ww.load(outside("aos3/rosters/app-sylvaneth.txt"), catalogues=given)
    assert sum(u.points for u in found.units if u.fielded and "Kurnoth" in u.name) == 750
    assert any('as "Kurnoth Hunters with Scythes"' in warning for warning in found.warnings)
    assert not any("Import" in (unit.cannot_fight or "") for unit in found.units)
    found = ww.load(outside("aos3/rosters/app-ossiarch.txt"), catalogues=given)
    (guard,) = (design for design in found._army.designs if design.name == "Immortis Guard")
    assert int(guard.record["stats"]["Wounds"]) == 5
    assert not any("Mortek Hekatos" in warning for warning in found.warnings)


@pytest.mark.slow
def test_the_id_that_units_prints_names_a_catalogue_s_unit():
    given = [outside("t9a/catalogues-3e-2024"), outside("t9a/catalogues-2e-2022")]
    for faction in ("Vampire Covenant 2022", "Vampire Covenant", "VC"):
        assert ww.show(f"{faction}#Corpse Giant", catalogues=given).name == "Corpse Giant"


@pytest.mark.slow
def test_renamed_units_are_found_and_no_advice_asks_for_the_catalogue_that_is_there(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text(
        "Player (alias) - Orcs and Goblins\n90 - Goblin Artillery, Skewerer\n"
        "180 - Goblin Artillery, Splatterer\n145 - Goblin Demagogue\n405 - Orc Warlord\n820"
    )
    given = outside("t9a/more-catalogues-2e-2022/orcsAndGoblins.cat")
    skewerer, splatterer, *others = ww.load(path, catalogues=given).units
    assert (skewerer.line, splatterer.line) == ("Skewerer", "Greenhide Catapults, Splatterer")
    assert not any("Import" in (unit.cannot_fight or "") for unit in others)
    assert "has no unit of that name" in others[0].cannot_fight


def test_a_name_that_is_only_the_start_of_the_catalogues_is_shown(catalogue, pasted):
    titled = catalogue("Rot", {"Gorm, Lord of Flies": 95})
    found = ww.load(pasted("Rot", "Gorm (95)"), catalogues=titled)
    assert any('"Gorm" is read as "Gorm, Lord of Flies"' in each for each in found.warnings)
