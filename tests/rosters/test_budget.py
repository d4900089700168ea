"""The limit on the work of a whole import."""

import pytest

import warwright as ww
from tests.catalogue_xml import catalogue_file, entry, limit, link, opened, shared
from tests.rosters.test_engine import chain_of_groups
from warwright.rosters import budget
from warwright.rosters.roster import Roster

CROWD = entry("Man", limit("min", 900), entry("Hat"))


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(budget, "FREE_STEPS", 10_000)


@pytest.mark.parametrize(
    ("shared_parts", "inside"),
    [
        (chain_of_groups(3, 9), link("l", "g0")),
        ([], CROWD),
        ([shared("S", *[limit("min", 1)] * 500)], link("l", "S")),
    ],
    ids=["links", "minimums", "constraints"],
)
def test_many_units_are_refused_where_one_is_not(shared_parts, inside, tmp_path):
    def load(count):
        units = (entry(f"Unit {n}", inside, type="unit", pts=5) for n in range(count))
        (path := tmp_path / "a.cat").write_bytes(catalogue_file("Marsh", *shared_parts, *units))
        return ww.load(path, game="aos3", keep=False)

    load(1)
    with pytest.raises(ww.InputError, match=r"a\.cat: .* past the limit of work"):
        load(200)


def test_building_lists_after_an_import_is_not_limited():
    files = opened(entry("Mob", CROWD))
    with files.limiting_work():
        roster = Roster(files.catalogues[0])
    force = roster.add_force("Army")
    for _ in range(15):
        roster.remove(roster.select(force, "Mob"))
