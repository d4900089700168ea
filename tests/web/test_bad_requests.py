"""Whatever a body holds, the answer is a result or a refusal with one message."""

import json
import tomllib

import pytest

from tests.support import EXAMPLES

DESIGN = tomllib.loads((EXAMPLES / "arcana-knights.toml").read_text())
ARMY = {"game": "arcana", "name": "Warband", "limit": 500, "units": ["5 March Spears"]}
UNIT = "2 March Spears"
GOOD = {
    "units": {"query": "march spears", "game": "arcana", "designs": [], "catalogues": []},
    "show": {"unit": UNIT, "house": {}},
    "cost": {"units": [UNIT]},
    "odds": {"attacker": UNIT, "target": UNIT, "distance": None, "spell": None, "compare": None},
    "fight": {"a": UNIT, "b": UNIT, "charge": "a", "distance": 3, "rounds": 1},
    "chance": {"kind": "charge", "unit": UNIT, "against": None, "distance": 3, "modifier": None},
    "rules": {"game": "t9a"},
    "check": {"army": ARMY, "limit": 10},
    "load": {"source": "Barrow Host", "keep": False},
    "export": {"army": ARMY, "format": "txt"},
    "files": {"record": DESIGN},
}
ODD = [
    None,
    True,
    -1,
    10**17,
    1e300,
    "",
    "-",
    ".",
    "#",
    "x" * 5000,
    [],
    [""],
    [{}],
    {},
    {"": [None]},
]


@pytest.mark.parametrize("name", GOOD)
def test_any_value_under_any_key(server, name):
    assert server.post(f"/api/v1/{name}", json=GOOD[name]).is_success
    for key in GOOD[name]:
        for value in ODD:
            reply = server.post(f"/api/v1/{name}", json=GOOD[name] | {key: value})
            assert reply.is_success or reply.status_code == 422, (key, value, reply.text)
            assert reply.is_success or list(reply.json()) == ["message"]


@pytest.mark.parametrize(
    ("content", "status", "words"),
    [
        (b"", 422, "the body is missing"),
        (b"[]", 422, "the body cannot be"),
        (b'{"a": "x",\n', 400, "line 2: is not JSON"),
        (b"\xff\xfe{\0}\0", 400, "UTF-8"),
        (b'{"a": "x"}', 422, "b is missing"),
        (b'{"a": "x", "a": "y"}', 422, "written twice"),
        (b'{"a": "x", "b": "y", "cluster": "z"}', 422, 'no key "cluster"'),
        (b'{"a": "x", "b": "y", "rounds": "3"}', 422, 'rounds cannot be "3"'),
        (b'{"a": "x", "b": "y", "designs": [3]}', 422, 'designs[0] cannot be "3"'),
        (b'{"a": "x", "b": "y", "rounds": 0}', 422, "Give a whole number from 1"),
        (b'{"distance": NaN}', 422, "holds nan"),
        (b'{"distance": 1e999}', 422, "holds inf"),
        (b'{"rounds": 1' + b"0" * 400 + b"}", 422, "more than 18 digits"),
        (b'{"rounds": 1' + b"0" * 5000 + b"}", 400, "can be read"),
        (b'{"a": "x\\u0000"}', 422, "not text"),
        (b'{"\\ud800": 1}', 422, "not text"),
        (b"[" * 100 + b"]" * 100, 422, "nested too deeply"),
        (b"[" * 100_000, 400, "can be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_body_that_cannot_be_used(server, content, status, words):
    reply = server.post("/api/v1/fight", content=content)
    assert reply.status_code == status
    assert words in reply.json()["message"]


def test_a_null_in_a_list_is_refused(server):
    assert "holds null" in server.refusal("files", record=DESIGN | {"rules": [None]})


def test_a_control_code_is_left_out_of_a_comment(server):
    shown = server.api(
        "show", unit="Knights", game="arcana", designs=[DESIGN | {"source": "my\x1b book"}]
    )
    assert shown["toml"].splitlines()[0].endswith("my book")


def test_a_route_that_is_not_there(server):
    for method, path, status in (("GET", "fight", 405), ("POST", "brawl", 404)):
        reply = server.request(method, f"/api/v1/{path}")
        assert reply.status_code == status
        assert "openapi.json" in reply.json()["message"]
    for path in ("house/chess", "files/%ED%A0%80.toml", "jobs/%00"):
        assert server.get(f"/api/v1/{path}").is_client_error


def test_a_number_that_json_cannot_hold_is_read_from_a_file_as_text(server):
    (server.folder / "odd.toml").write_text('game = "t9a"\nstats = { Agi = nan, On = 2020-01-01 }')
    text = server.get("/api/v1/files/odd.toml").text
    record = json.loads(text, parse_constant=pytest.fail)["record"]
    assert record["stats"] == {"Agi": "NaN", "On": "2020-01-01"}
