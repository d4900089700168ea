"""Long work runs in other processes, which stop when they are told to."""

import asyncio
import json
import os
import signal
import time
import tomllib
from contextlib import suppress

import psutil
import pytest

import warwright as ww
from tests.support import EXAMPLES
from tests.web.servers import Server, until
from warwright.web import jobs
from warwright.web.asking import Staff, ask, ask_heavy
from warwright.web.pool import Errand, Pool

SMALL = {
    side: {"game": "arcana", "name": side, "units": [line]}
    for side, line in (("a", "4 March Spears"), ("b", "3 Fenland Bows"))
}
MATCH = {**SMALL, "seed": 7, "players": ["charger", "charger"]}
ENDLESS = {**MATCH, "games": 1_000_000}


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
    before = server.get("/api/v1/jobs").json()
    assert "games cannot be" in server.refusal("battle", **MATCH, games=0)
    assert "no file or sample army" in server.refusal("battle", **MATCH | {"a": "Nobody"})
    assert server.get("/api/v1/jobs").json() == before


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
    assert 0 < stopped["result"]["games"] <= stopped["done"] < stopped["total"] == 1_000_000
    assert server.api(f"jobs/{job['id']}/cancel") == stopped


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "killed"])
def test_no_process_outlives_the_server(tmp_path, how):
    def is_gone(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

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

    async def run(self, errand):
        await errand.unwanted

    async def close(self):
        pass


def test_the_queue_and_the_kept_results_are_bounded(tmp_path, monkeypatch):
    async def fill():
        queue = jobs.Jobs(tmp_path)
        for _ in range(3):
            started = [queue.start("battle", print, ()) for _ in range(10)]
            await asyncio.sleep(0)
            assert [job.state for job in started] == ["running"] * 2 + ["waiting"] * 8
            with pytest.raises(ww.InputError, match="8 jobs are waiting"):
                queue.start("battle", print, ())
            queue.cancel(started[0])
            await started[0].ended
            await asyncio.sleep(0)
            assert [job.state for job in started[:4]] == ["cancelled", *["running"] * 2, "waiting"]
            await queue.close()
        assert [job.state for job in queue.kept.values()] == ["cancelled"] * 20

    monkeypatch.setattr(jobs, "Pool", lambda *_: SlowPool())
    asyncio.run(fill())


def test_heavy_requests_leave_a_worker_free_and_stop_when_the_client_goes(tmp_path):
    class Client:
        def __init__(self, staff):
            self.app = self.state = self
            self.staff, self.gone = staff, asyncio.Event()

        async def receive(self):
            await self.gone.wait()
            return {"type": "http.disconnect"}

    async def crowd():
        client = Client(staff := Staff(tmp_path))
        try:
            heavy = [asyncio.create_task(ask_heavy(client, time.sleep, 600)) for _ in range(6)]
            await asyncio.sleep(0.1)
            assert (await ask(client, abs, -3)).body == b"3"
            client.gone.set()
            await asyncio.gather(*heavy)
        finally:
            await staff.close()

    asyncio.run(asyncio.wait_for(crowd(), 60))


def test_a_worker_that_dies_is_reported_and_replaced(tmp_path):
    async def twice():
        pool = Pool(tmp_path, 1, 1)
        replies = [await pool.run(Errand(task, [3])) for task in (os._exit, abs)]
        await pool.close()
        return replies

    died, next_one = asyncio.run(twice())
    assert (died.status, b"a worker died" in died.content) == (500, True)
    assert next_one.content == b"3"
