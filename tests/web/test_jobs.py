"""Long work runs in other processes, which stop when they are told to."""

import asyncio
import json
import os
import signal
import time
import tomllib

import psutil
import pytest

import warwright as ww
from tests.battles.test_command import short_army
from tests.support import EXAMPLES, ROOT
from tests.web.servers import Server, is_gone, until
from warwright.web import jobs
from warwright.web.routes.dispatch import Workers, run, run_heavy
from warwright.web.tasks.running import TaskPool
from warwright.workers.pool import Task

SMALL = {
    side: {"game": "arcana", "name": side, "units": [line]}
    for side, line in (("a", "4 March Spears"), ("b", "3 Fenland Bows"))
}
MATCH = {**SMALL, "seed": 7, "players": ["charger", "charger"]}
ENDLESS = {**MATCH, "games": 1_000_000}
STALLING = ROOT / "tests" / "web" / "stalling"


def as_json(result):
    return json.loads(json.dumps(ww.to_json(result)))


def state(server, job):
    return server.get(f"/api/v1/jobs/{job['id']}").json()


def test_a_batch_and_any_of_its_games_are_those_of_the_function(server):
    files = [server.folder / server.api("files", record=army)["file"] for army in SMALL.values()]
    expected = ww.battle(*files, seed=7, players=MATCH["players"], games=6, watch=5, jobs=1)
    job = server.finished(server.api("battle", **MATCH, games=6))
    assert (job["state"], job["done"], job["total"]) == ("done", 6, 6)
    assert job["result"] == as_json(expected)
    log = server.api("battle/game", **MATCH, number=5)
    assert log == as_json(expected.replay)
    (server.folder / "log.json").write_text(json.dumps(log))
    assert server.api("replay?report=true", path="log.json")["number"] == 5
    assert len(server.get("/api/v1/files").json()["files"]) == 2


def test_bad_input_is_refused_and_makes_no_job(server):
    def ids():
        return [job["id"] for job in server.get("/api/v1/jobs").json()["jobs"]]

    before = ids()
    assert "games cannot be" in server.refusal("battle", **MATCH, games=0)
    assert "no file or sample army" in server.refusal("battle", **MATCH | {"a": "Nobody"})
    assert ids() == before


def test_the_lab_takes_unsaved_designs_and_armies(server):
    path = EXAMPLES / "arcana-knights.toml"
    design = tomllib.loads(path.read_text())
    job = server.api(
        "balance?report=true",
        units=[design["name"]],
        designs=[design],
        against=SMALL["a"],
        stats=False,
    )
    (priced,) = server.finished(job)["result"]["units"]
    expected = ww.balance(path, against="4 March Spears", stats=False, jobs=1)
    assert priced["fair_price"] == expected.units[0].fair_price
    job = server.finished(server.api("matrix?report=true", units=list(SMALL.values())))
    expected = ww.matrix("4 March Spears", "3 Fenland Bows", jobs=1)
    assert job["result"]["trades"] == as_json(expected)["trades"]
    assert "heatmap" in [block["type"] for block in job["result"]["report"]["blocks"]]


def test_exploits_are_those_of_the_function(server):
    field = ["10 State Infantry", "10 Ghouls"]
    found = server.finished(server.api("exploits?report=true", game="t9a", against=field))["result"]
    assert found.pop("report")["answer"]
    assert found == as_json(ww.exploits("t9a", against=field, jobs=1))


def test_the_optimisers_list_can_be_checked_and_saved(server):
    units = ["Margrave", "March Spears"]
    job = server.api("optimise?report=true", units=units, limit=400, against=SMALL["b"])
    best = server.finished(job)["result"]
    assert server.api("check", army=best["army"])["total"] == best["total"] <= 400
    assert server.api("files", record=best["army"])["kind"] == "army"


def test_a_cancelled_batch_gives_the_games_that_it_played(server):
    job = server.api("battle", **ENDLESS)
    assert until(lambda: state(server, job)["seconds_left"]) > 60
    assert server.api("show", unit="March Spears")["name"] == "March Spears"
    stopped = server.api(f"jobs/{job['id']}/cancel")
    assert stopped["state"] == "cancelled"
    assert 0 < stopped["done"] <= stopped["result"]["games"] < stopped["total"] == 1_000_000
    assert server.api(f"jobs/{job['id']}/cancel") == stopped


@pytest.mark.slow
def test_the_games_so_far_outlast_a_long_game_and_a_workers_death(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(STALLING))
    with Server(tmp_path) as server:
        files = [tmp_path / server.api("files", record=army)["file"] for army in SMALL.values()]
        match = {"a": files[0].name, "b": files[1].name, "players": MATCH["players"], "games": 4}
        slow, fatal = (server.api("battle", **match, seed=seed) for seed in (1, 3))
        until(lambda: state(server, slow)["done"] == 3)
        assert state(server, slow)["result"] is None
        ends = {1: server.api(f"jobs/{slow['id']}/cancel"), 3: server.finished(fatal)}
    assert [job["state"] for job in ends.values()] == ["cancelled", "failed"]
    assert "a worker died" in ends[3]["message"]
    for seed, job in ends.items():
        expected = ww.battle(*files, seed=seed, players=MATCH["players"], games=3, jobs=1)
        assert job["result"] == as_json(expected)


@pytest.mark.slow
def test_bad_input_is_refused_even_when_the_job_would_have_to_wait(server):
    running = [server.api("battle", **ENDLESS) for _ in range(jobs.AT_ONCE)]
    assert "no file or sample army" in server.refusal("battle", **MATCH | {"a": "Nobody"})
    assert "games cannot be" in server.refusal("battle", **MATCH, games=0)
    assert "Nobody" in server.refusal("matrix", units=["Nobody", "March Spears"])
    waiting = server.api("battle", **MATCH, page="#/battle?game=arcana")
    assert (waiting["state"], waiting["page"]) == ("waiting", "#/battle?game=arcana")
    for job in running:
        server.api(f"jobs/{job['id']}/cancel")
    assert server.finished(waiting)["result"]["games"] == 1


def test_a_jobs_page_is_one_of_the_workbenchs(server):
    assert "page cannot be" in server.refusal("battle", **MATCH, page="javascript:alert(1)")


def test_a_job_knows_which_of_its_inputs_have_changed(server):
    def changed(job):
        return server.get(f"/api/v1/jobs/{job['id']}/changes").json()["changed"]

    design = server.folder / "knights.toml"
    design.write_text((EXAMPLES / "arcana-knights.toml").read_text())
    army = {"game": "arcana", "name": "Riders", "units": ["2 knights.toml"]}
    file = server.api("files", record=army)["file"]
    battle = server.finished(server.api("battle", **MATCH | {"b": file}))
    matrix = server.finished(server.api("matrix", game="arcana", units=["knights.toml", file]))
    server.api("files", record=SMALL["a"])
    assert changed(battle) == changed(matrix) == []
    design.write_text("points = 99\n" + design.read_text())
    assert (changed(battle), changed(matrix)) == (["army B"], ["knights.toml"])
    server.put("/api/v1/house/arcana", json={"settings": {"evasion": 2}})
    assert "the house file" in changed(battle)
    assert "house-arcana.toml" in changed(matrix)


def test_one_game_of_a_short_army_is_refused_as_a_batch_is(server):
    (server.folder / "half.toml").write_text(short_army(420))
    match = {**MATCH, "a": "half.toml"}
    assert server.refusal("battle/game", **match, number=1) == server.refusal("battle", **match)
    assert server.api("battle/game", **match, number=1, partial=True)["names"]["a"] == "Half"
    army = server.api("battle/army", army="half.toml")
    assert (army["points"], army["coverage"]["fielded"], army["least"]) == (560, 0.25, 0.8)
    assert army["absent"] == [{"name": "Siege Tower", "points": 420}]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "killed"])
@pytest.mark.slow
def test_no_process_outlives_the_server(tmp_path, how):
    with Server(tmp_path) as server:
        job = server.api("battle", **ENDLESS)
        until(lambda: state(server, job)["done"] >= 40)
        others = psutil.Process(server.process.pid).children(recursive=True)
        assert len(others) >= 2
        server.process.send_signal(how)
        assert server.process.wait(30) == (0 if how == signal.SIGINT else -how)
    until(lambda: all(map(is_gone, others)), 10)


class SlowPool:
    """Each task takes until it is cancelled."""

    async def run(self, task):
        while not task.cancelled.is_set():
            await asyncio.sleep(0)

    async def close(self):
        pass


def test_the_queue_and_the_kept_results_are_bounded(tmp_path, monkeypatch):
    async def fill():
        queue = jobs.JobQueue(tmp_path)
        for _ in range(3):
            started = [queue.start("battle", {}, False, None) for _ in range(10)]
            await asyncio.sleep(0)
            assert [job.state for job in started] == ["running"] * 2 + ["waiting"] * 8
            with pytest.raises(ww.InputError, match="8 jobs are waiting"):
                queue.start("battle", {}, False, None)
            queue.cancel(started[0])
            await started[0].ended
            await asyncio.sleep(0)
            assert [job.state for job in started[:4]] == ["cancelled", *["running"] * 2, "waiting"]
            await queue.close()
        assert [job.state for job in queue.kept.values()] == ["cancelled"] * 20

    monkeypatch.setattr(jobs, "TaskPool", lambda *_: SlowPool())
    asyncio.run(fill())


@pytest.mark.slow
def test_heavy_requests_leave_a_worker_free_and_stop_when_the_client_goes(tmp_path):
    class Client:
        def __init__(self, workers):
            self.app = self.state = self
            self.workers, self.gone = workers, asyncio.Event()

        async def receive(self):
            await self.gone.wait()
            return {"type": "http.disconnect"}

    async def crowd():
        client = Client(workers := Workers(tmp_path))
        try:
            heavy = [asyncio.create_task(run_heavy(client, time.sleep, 600)) for _ in range(6)]
            await asyncio.sleep(0.1)
            assert (await run(client, abs, -3)).body == b"3"
            client.gone.set()
            await asyncio.gather(*heavy)
        finally:
            await workers.close()

    asyncio.run(asyncio.wait_for(crowd(), 60))


def test_a_worker_that_dies_is_reported_and_replaced(tmp_path):
    async def twice():
        pool = TaskPool(tmp_path, 1, 1)
        replies = [await pool.run(Task(task, [3])) for task in (os._exit, abs)]
        await pool.close()
        return replies

    died, next_one = asyncio.run(twice())
    assert (died.status, b"a worker died" in died.content) == (500, True)
    assert next_one.content == b"3"
