"""The routes behind the Design and Army pages."""

import pytest

import warwright as ww
from tests.web.test_bad_requests import ARMY, DESIGN, ODD, UNIT
from warwright.api.forms import design as forms

GOOD = {
    "options": {"unit": UNIT, "game": "arcana", "designs": [], "purpose": "shooting"},
    "design/start": {"game": "arcana", "like": UNIT, "blank": False},
    "design": {"design": DESIGN, "edits": []},
    "design/suggestions": {"design": DESIGN, "path": ["melee", 0]},
    "army/start": {"game": "t9a", "like": "Barrow Host", "blank": False},
    "army": {"army": ARMY, "edits": []},
    "army/options": {"army": ARMY, "unit": UNIT},
    "army/enlist": {"army": ARMY, "unit": UNIT, "design": DESIGN},
    "army/follow": {"army": ARMY, "name": UNIT, "file": "a.toml"},
    "link": {"record": ARMY, "folder": "another", "designs": [DESIGN | {"called": "a.toml"}]},
}


def post(server, route, **body):
    reply = server.post(f"/api/forms/{route}", json=body)
    assert reply.is_success or reply.status_code == 422, (body, reply.text)
    return reply


@pytest.mark.parametrize("route", GOOD)
def test_any_value_under_any_key(server, route):
    assert post(server, route, **GOOD[route]).is_success
    for key in GOOD[route]:
        for value in ODD:
            post(server, route, **GOOD[route] | {key: value})


@pytest.mark.parametrize(("kind", "record"), [("design", DESIGN), ("army", ARMY)])
def test_any_change_to_any_key(server, kind, record):
    for path in [[], [0], ["name", -1], ["designs"], *([key] for key in record)]:
        for value in ODD:
            post(server, kind, **{kind: record}, edits=[{"path": path, "value": value}])


def test_no_form_reads_outside_the_folder(server):
    outside = server.folder.with_name("steed-outside.toml")
    outside.write_text(ww.show("arcana:winter-wolf").toml.replace("Winter Wolf", "Secret"))
    for path in (str(outside), f"../{outside.name}"):
        for route, body in [
            ("options", {"unit": path}),
            ("options", {"unit": "Secret", "designs": [path]}),
            ("design/start", {"game": "arcana", "like": path}),
            ("army/start", {"game": "arcana", "like": path}),
            ("army/options", {"army": ARMY, "unit": path}),
        ]:
            assert post(server, route, **body).status_code == 422
        assert post(server, "design", design=DESIGN | {"mount": path}).json()["card"] is None
        assert post(server, "army", army=ARMY | {"units": [path]}).json()["entries"][0]["fault"]


@pytest.mark.parametrize(
    ("game", "key", "unfinished"),
    [("whfb6", "steed", {"kind": 3}), ("arcana", "mount", {"role": "monster", "stats": {}})],
)
def test_a_saved_steed_is_offered_and_the_command_line_finds_it(server, game, key, unfinished):
    def drafted(*edits):
        draft = post(server, "design", design=forms.start(game), edits=edits).json()
        return draft, next(field["choices"] for field in draft["fields"] if field["path"] == [key])

    library = drafted()[1]
    steed = post(server, "design/start", game=game, like=library[0][0]).json()
    for record in (steed | {"name": "Dobbin"}, forms.start(game), steed | unfinished):
        server.api("files", record=record)
    draft, offered = drafted({"path": [key], "value": "dobbin.toml"})
    assert offered == [["dobbin.toml", "Dobbin (dobbin.toml)"], *library]
    rider = server.folder / server.api("files", record=draft["design"])["file"]
    same = drafted({"path": [key], "value": library[0][0]})[0]
    assert ww.cost(rider).total == draft["price"]["total"] == same["price"]["total"]
