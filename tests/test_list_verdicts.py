"""Players' lists are read whole, and are illegal only for what is surely their own fault."""

import pytest

import warwright as ww
from tests.support import ROOT, outside

LISTS = ROOT / "tests" / "cases" / "lists"


def text_of(name):
    return (LISTS / name).read_text(encoding="utf-8")


@pytest.fixture
def check(tmp_path):
    def checked(text, **more):
        (tmp_path / "list.txt").write_text(text, encoding="utf-8")
        return ww.check(tmp_path / "list.txt", **more)

    return checked


def broken(checked):
    return {problem.rule for problem in checked.problems}


def says(checked, *words):
    return any(all(word in sentence for word in words) for sentence in checked.unchecked)


@pytest.mark.parametrize(
    ("name", "game", "total"),
    [
        ("battalion-suffix.txt", "aos3", 465),
        ("battalion-suffix-all.txt", "aos3", 465),
        ("block-price.txt", "aos3", 605),
        ("no-title.html", "aos3", 185),
        ("points-last.txt", "t9a", 425),
    ],
)
def test_a_list_is_read_whole(name, game, total):
    imported = ww.load(LISTS / name)
    assert (imported.game, imported.total, imported.stated_total or total) == (game, total, total)
    assert not [warning for warning in imported.warnings if "not understood" in warning]


def test_a_battalion_may_follow_the_price():
    checked = ww.check(LISTS / "battalion-suffix.txt")
    used = {share.label: share.amount for share in checked.shares}
    assert (used["Leaders"], used["Battleline"], checked.legal) == (1, 2, True)


def test_block_prices_are_kept_unless_the_total_confirms_them(check):
    assert check(text_of("block-price.txt").replace("605", "745")).total == 465


def test_a_typed_list_of_unknown_units_must_name_its_game(check):
    text = "Sky King - 105\n20x Cloud Guard - 160\n265\n"
    with pytest.raises(ww.InputError, match="does not name its game"):
        check(text)
    assert check(text, game="t9a").total == 265


def test_state_infantry_may_be_fifty(check):
    text = text_of("state-infantry.txt")
    assert ww.check(LISTS / "state-infantry.txt").problems == ()
    text = text.replace("965", "974").replace("430 - 50", "439 - 51", 1)
    assert broken(check(text)) == {"unit-size"}
    dearer = check(text.replace("105", "110").replace("974", "979"))
    assert dearer.legal is None
    assert says(dearer, "not 51", "another season")


def test_two_battalions_of_one_kind_share_their_units(check):
    assert ww.check(LISTS / "two-battalions.html").legal is True
    page = text_of("two-battalions.html")
    one = page.replace(
        "<h4>Core Battalion: Battle Regiment</h4>", "<h4>Game Type: 2000 Points</h4>", 1
    )
    assert broken(check(one)) == {"core-battalions"}
    assert broken(check(page.replace(", Battle Regiment - 2-5 Troops", "", 3))) == {
        "core-battalions"
    }


def test_another_seasons_wounds_do_not_break_a_battalion(check):
    catalogues = [LISTS / "Rot Season Two.cat"]
    checked = ww.check(LISTS / "old-season.txt", catalogues=catalogues)
    assert checked.legal is None
    assert says(checked, "Battle Regiment", "season")
    same = text_of("old-season.txt").replace("120", "100").replace("130", "100")
    assert broken(check(same.replace("450", "400"), catalogues=catalogues)) == {"core-battalions"}


@pytest.mark.parametrize("total", ["TOTAL: 465/1000\n", ""])
def test_a_line_that_was_not_read_makes_no_list_illegal(check, total):
    text = text_of("battalion-suffix.txt").replace("TOTAL: 465/1000\n", total)
    checked = check(text.replace("(185)", "<185>"))
    assert checked.legal is None
    assert says(checked, "Leaders: 0 units", "not read")


def test_a_line_that_is_no_entry_excuses_nothing(check):
    text = text_of("battalion-suffix.txt").replace("10 x Mortek Guard (140)\n", "Good luck!\n")
    assert broken(check(text.replace("465", "325"))) == {"battlefield-roles"}


def test_a_total_over_the_limit_is_never_excused(check):
    text = text_of("battalion-suffix.txt").replace("(185)", "<185>")
    assert broken(check(text, limit=250)) == {"points-limit"}


@pytest.mark.parametrize(
    ("line", "why"),
    [("- Battlepack: Path to Glory", "Path to Glory"), ("Extra Command Points: 1", "2nd edition")],
)
def test_a_list_for_other_rules_is_unchecked(check, line, why):
    checked = check(f"Allegiance: Ossiarch Bonereapers\n{line}\nLeaders\nLiege-Kavalos (185)\n")
    assert checked.legal is None
    assert says(checked, "Battleline: 0 units", why)


@pytest.mark.parametrize(
    "catalogues",
    [
        (),
        pytest.param(("catalogues-2e-2022", "more-catalogues-2e-2022"), marks=pytest.mark.slow),
        pytest.param(("catalogues-3e-2024",), marks=pytest.mark.slow),
    ],
)
def test_no_tournament_list_is_illegal(catalogues):
    for folder in catalogues:
        ww.load(outside("t9a") / folder)
    lists = sorted(outside("t9a/tournament-lists").glob("*.txt"))
    assert lists
    assert [path.name for path in lists if ww.check(path).legal is False] == []


@pytest.mark.parametrize(
    "name", ["skaven-2nd-edition.rosz", "battlescribe-ossiarch-a-2nd-edition.html"]
)
def test_a_real_list_of_an_earlier_edition_is_unchecked(name):
    assert ww.check(outside("aos3/rosters") / name).legal is None
