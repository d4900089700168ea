"""The written report of a battle, and what its page holds."""

from dataclasses import replace

import pytest

import warwright as ww
from tests.replays.logs import MARKUP, STORED, foreign, saved
from warwright.views.page import as_page
from warwright.views.reports.battles import battle_report
from warwright.views.reports.story import story
from warwright.views.terminal import as_text


@pytest.fixture(scope="module")
def turns():
    return [dict(chapter.phases) for chapter in story(ww.replay(STORED))]


def test_it_opens_with_the_ground_and_the_lines_of_battle(turns):
    assert turns[0]["Terrain"] == ["Forest and wall."]
    assert turns[0]["Army A"] == [
        "In the south, from west to east: March Swords (10) with Lantern Priest; Fenland Bows (4)."
    ]


def test_moves_are_told_as_a_manoeuvre_and_charges_told(turns):
    assert turns[2]["Movement"] == [
        "B wins the initiative, and moves first.",
        "Antler Warriors 1 (B) charges March Swords (A).",
        "B's Oakfather sweeps round the right, and Antler Warriors 2 advance in the centre.",
    ]


def test_an_action_is_told_with_what_came_of_it(turns):
    assert len(turns[3]["Magic"]) == 1
    assert turns[3]["Melee"][2].endswith("at Oakfather (B): 1 wound lost, 5 wounds left.")
    assert turns[3]["Morale"][1] == (
        "Antler Warriors 2 (B) fails a morale test, needing 6 (rolled 3 and 4). It breaks."
    )
    assert turns[3]["Standing"] == [
        "A has 6 models in 2 units, and B has 20 models in 3 units (1 fleeing)."
    ]


def test_an_unknown_game_is_told_and_its_names_stay_text(run, tmp_path):
    page = tmp_path / "replay.html"
    out = run("replay", saved(foreign(), tmp_path), "--html", page).out
    assert "  Hero phase of the second player\n" in out
    assert f"{MARKUP} (A) prays" in out
    text = page.read_text(encoding="utf-8")
    assert (text.count("</script>"), text.count("<img"), text.count("<!--")) == (2, 0, 0)


def test_a_batch_tells_namesakes_apart_and_its_page_is_small():
    batch = ww.battle("Thornwild Hunt", "Thornwild Hunt", games=2, watch=2, seed=1, jobs=1)
    report = battle_report(batch)
    assert report.answer.startswith("Thornwild Hunt (A) wins")
    assert "  18 Antler Warriors 2 " in as_text(report)
    page = as_page(report)
    assert page.count('<i style="width') == len(batch.endings)
    assert '"number":2' in page
    assert len(page) < 600_000


def told(*events):
    """The last chapter of the stored battle's deployment, and then these events."""
    stored = ww.replay(STORED)
    opening = [event for event in stored.events if not event["turn"]]
    later = [{"turn": 1, "phase": "melee"} | event for event in events]
    return dict(list(story(replace(stored, events=(*opening, *later))))[-1].phases)


def deployed(side):
    units = (unit for event in ww.replay(STORED).events for unit in event.get("units", ()))
    return {unit["id"]: unit for unit in units if unit["side"] == side and "members" in unit}


def test_a_turn_to_face_an_enemy_is_told_and_no_other_reform():
    ours, theirs = min(deployed("a")), min(deployed("b"))
    wheel = {"kind": "reform", "text": "They turn.", "unit": ours}
    facing = wheel | {"text": "They turn to face them.", "target": theirs}
    assert told(wheel, facing)["Melee"] == ["They turn to face them."]


def test_each_players_turn_is_announced_if_they_have_one_each():
    turns = [{"kind": "turn", "text": f"Turn 1, for {side}."} for side in "AB"]
    assert told(*turns)["Melee"] == ["Turn 1, for A.", "Turn 1, for B."]
    assert "Melee" not in told(turns[0])


def test_a_last_wound_is_not_called_a_model_and_a_dead_army_has_nothing_left():
    unit = next(iter(deployed("b").values()))
    member = unit["members"][0] | {"models": 1, "wounds": 1}
    blow = {"kind": "melee", "text": "Struck.", "target": unit["id"]}
    blow |= {"wounds": [{"member": member["id"]}], "units": [unit | {"members": [member]}]}
    assert told(blow)["Melee"] == ["Struck, 1 wound left."]
    gone = {"kind": "destroyed", "text": "Gone."}
    gone["units"] = [{"id": each, "gone": True} for each in deployed("b")]
    assert told(gone)["Standing"][-1].endswith("and B has nothing left.")
