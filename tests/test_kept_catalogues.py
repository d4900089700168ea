"""Importing several catalogues at once, and listing and removing those that are kept."""

import io
import json
import shlex
import shutil
import zipfile
from collections import Counter
from pathlib import Path

import pytest

import warwright as ww
from tests.support import ROOT, outside
from tests.test_importing import ENTRY, LIST

SYSTEM = '<gameSystem id="g" name="Age of Sigmar"/>'


def catalogue(name, units=(), links=(), *, library=False, revision=3, system="g"):
    linked = "".join(
        f'<catalogueLink name="{one}" targetId="{one}" importRootEntries="true"/>' for one in links
    )
    return (
        f'<catalogue id="{name}" name="{name}" revision="{revision}" gameSystemId="{system}" '
        f'library="{str(library).lower()}"><catalogueLinks>{linked}</catalogueLinks>'
        f"<selectionEntries>{''.join(map(ENTRY.format, units))}</selectionEntries></catalogue>"
    )


FILES = {
    "Fens.cat": catalogue("Fens", ["Fen King"], ["Fens - Data"]),
    "Fens - Data.cat": catalogue("Fens - Data", ["Fen Hag", "Fen Eel"], library=True),
    "game.gst": SYSTEM,
}


def repository(files=FILES):
    """A zip as GitHub makes one, after macOS has been at it."""
    buffer = io.BytesIO()
    others = {"README.md": "# Data", ".github/ci.yml": "on: push", "logo.png": b"\x89PNG\r\n\0\r"}
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (others | files).items():
            archive.writestr(f"data-master/{name}", content)
        archive.writestr("__MACOSX/data-master/._Fens.cat", b"\0\5")
    return buffer.getvalue()


@pytest.fixture
def saved(tmp_path):
    """Writes a file in a folder of its own, so that it finds nothing beside it."""

    def saved(name, content=None):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        folder.mkdir()
        content = content or FILES[name]
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder / name

    return saved


def kept():
    return [(each.name, each.units) for each in ww.catalogues().catalogues]


def undo(run, message):
    assert run(*shlex.split(message.partition("run: warwright ")[2])).status == 0


def test_files_from_several_folders_are_one_set(run, saved):
    status, out, err = run("import", *map(saved, FILES), "--json")
    assert (status, len(json.loads(out)["units"]), err) == (0, 3, "")
    (found,) = json.loads(run("catalogues", "--json").out)["catalogues"]
    assert [found[key] for key in ("name", "game", "revision", "units")] == ["Fens", "aos3", 3, 3]
    assert "Fens  aos3         3      3" in run("catalogues").out


def test_a_repositorys_zip_is_one_set(saved):
    assert ww.load(saved("data-master.zip", repository())).warnings == ()
    assert kept() == [("Fens", 3)]


def test_no_order_of_imports_keeps_a_unit_twice(saved):
    faction, data = saved("Fens.cat"), saved("Fens - Data.cat")
    zipped = saved("all.zip", repository())
    for files in (
        [faction],
        [data],
        [faction, data],
        [zipped],
        [data],
        [faction],
        [data],
        [zipped],
    ):
        ww.load(*files, game="aos3")
        assert max(Counter(unit.name for unit in ww.units("Fens").units).values()) == 1
    assert kept() == [("Fens", 3)]
    result = ww.load(data, game="aos3")
    assert result.kept == ()
    assert "Fens - Data is a library of Fens" in result.warnings[-1]


def test_a_shared_library_keeps_the_units_that_no_faction_offers(saved):
    allies = catalogue("Allies", ["Fen Hag", "Hill Giant"], library=True)
    ww.load(saved("Allies.cat", allies), saved("game.gst"))
    fens = catalogue("Fens", ["Fen Hag"], ["Allies"]).replace('Entries="true"', 'Entries="false"')
    ww.load(saved("a.zip", repository({"F.cat": fens, "A.cat": allies, "g.gst": SYSTEM})))
    assert kept() == [("Allies", 1), ("Fens", 1)]
    # A faction that does not link to the library has its own unit of that name.
    ww.load(saved("Hills.cat", catalogue("Hills", ["Hill Giant"])), saved("game.gst"))
    assert kept() == [("Allies", 1), ("Fens", 1), ("Hills", 1)]


def test_the_newest_of_two_copies_is_kept(saved):
    older = {
        "backup/Fens.cat": catalogue("Fens", ["Old King"], ["Fens - Data"], revision=2),
        "backup/Data.cat": catalogue("Fens - Data", ["Old Hag"], library=True, revision=2),
    }
    result = ww.load(saved("all.zip", repository(older | FILES)))
    assert [unit.name for unit in result.units] == ["Fen King", "Fen Hag", "Fen Eel"]
    assert "backup/Fens.cat: was left out" in result.warnings[0]


def test_a_side_game_in_a_repository_does_not_stop_the_rest(saved):
    side = {"s.gst": '<gameSystem id="s" name="Chess"/>', "w.cat": catalogue("W", "P", system="s")}
    (warning,) = ww.load(saved("all.zip", repository(FILES | side))).warnings
    assert 'w.cat: is for "Chess"' in warning
    assert kept() == [("Fens", 3)]


def test_two_editions_in_one_repository_are_kept_apart_and_removed_by_id(run, saved):
    other = {
        "old.gst": '<gameSystem id="o" name="Age of Sigmar, 2021"/>',
        "old.cat": catalogue("Fens", ["Old King"], system="o"),
    }
    ww.load(saved("all.zip", repository(FILES | other)))
    assert sorted(kept()) == [("Fens", 1), ("Fens", 3)]
    assert "aos3--fens--age-of-sigmar-2021" in run("catalogues").out
    status, _, err = run("catalogues", "remove", "Fens")
    assert (status, '"aos3--fens--age-of-sigmar-2021"' in err) == (2, True)
    ww.remove_catalogue("aos3--fens--age-of-sigmar-2021")
    assert kept() == [("Fens", 3)]


def test_among_several_files_what_is_no_catalogue_is_named(saved):
    roster = saved("list.txt", LIST)
    (warning,) = ww.load(roster, *map(saved, FILES)).warnings
    assert warning.startswith(f"{roster}: is not a catalogue, and was not read.")
    with pytest.raises(ww.InputError, match="one at a time"):
        ww.load(roster, saved("other.txt", LIST))
    with pytest.raises(ww.InputError, match=r"cut\.cat, line 1: is XML that is cut short"):
        ww.load(saved("game.gst"), saved("cut.cat", "<catal"))
    with pytest.raises(ww.InputError, match=r"list\.txt: is not a catalogue, and the other"):
        ww.load(saved("game.gst"), roster)
    with pytest.raises(ww.InputError, match=r"gone\.cat: there is no such file"):
        ww.load(saved("game.gst"), "gone.cat")


def test_a_removal_says_how_to_undo_it(run, saved):
    ww.load(*map(saved, FILES))
    assert 'Did you mean "Fens"' in run("catalogues", "remove", "Fenz").err
    status, out, _ = run("catalogues", "remove", "fens")
    assert (status, kept()) == (0, [])
    assert "No catalogue is kept" in run("catalogues").out
    with pytest.raises(ww.InputError, match="there is no unit"):
        ww.unit("Fen Hag")
    undo(run, out)
    assert (kept(), ww.cost("Fen Hag").total) == ([("Fens", 3)], 95)
    assert json.loads(run("catalogues", "--json", "remove", "Fens").out)["units"] == 3


def test_a_damaged_file_is_listed_and_can_be_removed(run, saved):
    (path,) = ww.load(*map(saved, FILES)).kept
    Path(path).write_text("{")
    status, _, err = run("catalogues")
    assert status == 0
    assert run(*shlex.split(err.split("`warwright ")[1].partition("`")[0])).status == 0
    assert ww.catalogues() == ww.Catalogues((), (), ())


def test_a_catalogue_of_the_first_release_is_listed_removed_and_brought_back(
    run, tmp_path, monkeypatch
):
    home = shutil.copytree(ROOT / "tests/promises/format-1/home", tmp_path / "old")
    monkeypatch.setenv("WARWRIGHT_HOME", str(home))
    before = ww.catalogues()
    (found,) = before.catalogues
    assert (found.name, found.game, found.revision, found.units) == ("Fenfolk", "whfb6", None, 2)
    undo(run, run("catalogues", "remove", "Fenfolk").out)
    assert ww.catalogues() == before


def test_importing_again_mends_the_doubles_that_the_first_release_kept(saved):
    (path,) = map(Path, ww.load(*map(saved, FILES)).kept)
    record = json.loads(path.read_text())
    old = {key: record[key] for key in ("format", "game", "faction", "designs", "unusable")}
    path.write_text(json.dumps(old))
    path.with_name("aos3--fens-data--.json").write_text(
        json.dumps(old | {"faction": "Fens - Data"})
    )
    assert [each.revision for each in ww.catalogues().catalogues] == [3, 3]
    (warning,) = ww.load(*map(saved, FILES)).warnings
    assert (kept(), "is a library of Fens" in warning) == ([("Fens", 3)], True)


def test_a_chosen_profile_is_told_and_outlasts_an_export(tmp_path):
    entry = {"name": "Bone Baron", "points": 100, "design": "aos3:liege-kavalos"}
    (tmp_path / "a.json").write_text(json.dumps({"game": "aos3", "units": [entry]}))
    ww.export(tmp_path / "a.json", tmp_path / "b.toml")
    checked = ww.check(tmp_path / "b.toml")
    assert (checked.total, checked.units[0].line) == (100, "Liege-Kavalos")
    assert "Bone Baron is played with the profile of Liege-Kavalos." in checked.warnings


@pytest.mark.slow
def test_a_real_faction_and_its_data_file_give_one_set_of_units(saved):
    folder = outside("aos3/catalogues")
    names = ("Order - Sylvaneth.cat", "Order - Sylvaneth - Data.cat")
    faction, data = (saved(name, (folder / name).read_bytes()) for name in names)
    zipped = saved("all.zip", repository({p.name: p.read_bytes() for p in folder.iterdir()}))
    for files in ([data], [faction, data], [zipped], [data]):
        ww.load(*files, game="aos3")
        assert [unit.name for unit in ww.units("Dryads").units] == ["Dryads"]
    assert len(kept()) == 4
