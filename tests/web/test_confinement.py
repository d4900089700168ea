"""The server keeps to its folder, and answers only its own pages."""

import json
import re
import socket
import tomllib

import psutil
import pytest

from tests.support import EXAMPLES

SECRET = (EXAMPLES / "whfb6-boar-riders.toml").read_text().replace("Boar Riders", "Secret")
RIDER = tomllib.loads(SECRET) | {"name": "Rider"}
ARMY = {"game": "whfb6", "name": "Host"}
BOTH = {"a": "Highmarch Muster", "b": "Thornwild Hunt"}


@pytest.fixture
def outside(server):
    """A folder whose name starts with the workbench's, and links to it from inside."""
    folder = server.folder.with_name(f"{server.folder.name}-private")
    folder.mkdir(exist_ok=True)
    (folder / "secret.toml").write_text(SECRET)
    (server.folder / "door").symlink_to(folder)
    (server.folder / "link.toml").symlink_to(folder / "secret.toml")
    (server.folder / "loop").symlink_to("loop")
    yield folder
    assert [path.name for path in folder.iterdir()] == ["secret.toml"]
    assert (folder / "secret.toml").read_text() == SECRET


def ways_to_name(path):
    return [
        ("show", {"unit": path}),
        ("show", {"unit": f"5 {path}#Secret"}),
        ("cost", {"units": [path]}),
        ("units", {"designs": [path], "query": "Secret"}),
        ("units", {"catalogues": [path]}),
        ("show", {"unit": "Rider", "designs": [RIDER | {"steed": path}]}),
        ("show", {"unit": "Swordsmen", "game": "whfb6", "house": path}),
        ("check", {"army": path}),
        ("check", {"army": ARMY | {"units": [f"5 {path}"]}}),
        ("export", {"army": path, "format": "toml"}),
        ("load", {"source": path}),
        ("replay", {"path": path}),
        ("battle/game", {**BOTH, "seed": 1, "number": 1, "scenario": path}),
        ("balance", {"units": [path]}),
    ]


@pytest.mark.parametrize(
    "way",
    [
        "{outside}/{name}",
        "../{outside.name}/{name}",
        "door/{name}",
        "loop/../door/{name}",
        "door/../{outside.name}/{name}",
    ],
)
def test_a_file_outside_is_refused_as_if_it_were_not_there(server, outside, way):
    there, missing = (way.format(outside=outside, name=n) for n in ("secret.toml", "absent.toml"))
    for (name, body), (_, other) in zip(ways_to_name(there), ways_to_name(missing), strict=True):
        message = server.refusal(name, **body)
        assert re.search("is outside|no such file|no file|no unit", message)
        if len(there) < 60:  # A longer one is cut short in a message.
            assert message == server.refusal(name, **other).replace("absent", "secret")


def test_the_same_file_inside_is_read(server):
    (server.folder / "more").mkdir()
    (server.folder / "more" / "secret.toml").write_text(SECRET)
    (server.folder / "link.toml").symlink_to("more/secret.toml")
    for name in ("more/secret.toml", "more/../link.toml", str(server.folder / "link.toml")):
        assert server.api("show", unit=name)["name"] == "Secret"


def test_a_link_that_leads_out_is_not_listed_read_or_written(server, outside):
    assert server.get("/api/v1/files").json()["files"] == []
    assert "no unit" in server.refusal("show", unit="Secret")
    assert "is outside" in server.refusal("units", designs=["door"])
    server.refusal("matrix", units=["door", "Swordsmen"], game="whfb6")
    server.api("files", record=ARMY | {"units": ["5 link.toml"]})
    assert "no such file" in server.refusal("check", army="host.toml")
    for reply in (
        server.get("/api/v1/files/link.toml"),
        server.put("/api/v1/files/link.toml", json={"record": RIDER}),
        server.delete("/api/v1/files/link.toml?version=1"),
    ):
        assert "outside the workbench's folder" in reply.json()["message"]
        assert str(outside.parent) not in reply.text


def test_a_link_to_nothing_outside_is_not_written_through(server, outside):
    (server.folder / "new.toml").symlink_to(outside / "new.toml")
    (server.folder / ".warwright").symlink_to(outside)
    assert server.put("/api/v1/files/new.toml", json={"record": RIDER}).status_code == 422
    saved = server.api("files", record=RIDER)
    assert server.delete(f"/api/v1/files/rider.toml?version={saved['version']}").status_code == 422
    assert (server.folder / "rider.toml").exists()


@pytest.mark.parametrize(
    "name", ["..%2Fa.toml", "..%5Ca.toml", ".a.toml", "a.py", "a%00.toml", "a" * 300 + ".toml"]
)
def test_only_a_plain_name_is_saved_to(server, name):
    assert server.put(f"/api/v1/files/{name}", json={"record": RIDER}).is_client_error
    assert list(server.folder.iterdir()) == []


def test_no_message_or_result_tells_where_anything_is_installed(server):
    (server.folder / "rider.json").write_text(json.dumps(RIDER | {"steed": "boar.toml"}))
    (server.folder / "boar.toml").write_text("stats = {")
    assert 'boar.toml, line 1: "stats' in (message := server.refusal("show", unit="rider.json"))
    assert "/" not in message
    assert "/" not in server.refusal("show", unit="Barrow Host#Nobody")
    assert "armies" not in server.post("/api/v1/cost", json={"units": ["Barrow Host"]}).text


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "127.0.0.1.example.test:{port}"},
        {"Host": "localhost:1"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_sites_request_is_refused(server, headers):
    headers = {key: value.format(port=server.base_url.port) for key, value in headers.items()}
    assert server.get("/", headers=headers).status_code == 403
    assert server.post("/api/v1/files", json={"record": RIDER}, headers=headers).status_code == 403
    assert list(server.folder.iterdir()) == []


def test_its_own_pages_are_served_under_a_strict_policy(server):
    host = f"localhost:{server.base_url.port}"
    for path in ("/", "/static/shell.js", "/static/replay.js", "/static/replay.css"):
        reply = server.get(path, headers={"Host": host, "Origin": f"http://{host}"})
        assert reply.status_code == 200
        assert reply.headers["content-security-policy"].startswith("default-src 'self';")
        assert "unsafe" not in reply.headers["content-security-policy"]
    for path in ("/static/%2e%2e/app.py", "/static/a%00", "/static/" + "a" * 300, "/docs"):
        assert server.get(path).is_client_error


def test_it_listens_on_this_computer_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize(("route", "megabytes"), [("upload", 31), ("fight", 6)])
def test_a_body_past_the_limit_is_refused_whole_or_in_chunks(server, route, megabytes):
    chunks = [b" " * 1_000_000] * megabytes
    for content in (b"".join(chunks), iter(chunks)):
        reply = server.post(f"/api/v1/{route}", content=content)
        assert reply.status_code == 413
        assert "past the limit" in reply.json()["message"]


def test_a_busy_port_or_a_bad_folder_gets_one_message(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, err = run("serve", tmp_path, "--port", port, "--no-browser")
    assert status == 2
    assert err.startswith(f"warwright: port {port} is in use.")
    status, _, err = run("serve", tmp_path / "no" / "such", "--port", 0, "--no-browser")
    assert (status, "cannot be made" in err) == (2, True)
