"""Batches on a real Dask scheduler and its workers, each a process on the loopback address."""

import json
import platform
import socket
import subprocess
import sys
import time

import psutil
import pytest

import warwright as ww
from tests.lab import chores
from tests.support import ROOT
from warwright.workers.batches import Batch

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
ARMY = 'game = "arcana"\nunits = ["6 March Swords", "3 Fenland Bows"]\n'


class Dask:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, *arguments):
        command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
        self.processes.append(subprocess.Popen(command, cwd=ROOT, stderr=subprocess.DEVNULL))

    def start_scheduler(self):
        file = self.folder / "scheduler.json"
        self.start("scheduler", "--port", 0, "--scheduler-file", file)
        deadline = time.monotonic() + 120
        while not (file.exists() and file.read_text().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        self.address = json.loads(file.read_text())["address"]

    def client(self):
        return distributed.Client(self.address, set_as_default=False)

    def have_workers(self, count):
        with self.client() as client:
            for _ in range(count - len(client.nthreads())):
                flags = "--no-nanny", "--nthreads", 1, "--local-directory", self.folder
                self.start("worker", self.address, *flags)
            client.wait_for_workers(count, timeout=120)

    def stop(self):
        for process in self.processes:
            process.kill()
            process.wait()


def started(folder):
    dask = Dask(folder)
    try:
        dask.start_scheduler()
        yield dask
    finally:
        dask.stop()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    yield from started(tmp_path_factory.mktemp("dask"))


@pytest.fixture
def empty(tmp_path):
    yield from started(tmp_path)


@pytest.fixture
def cluster(dask):
    dask.have_workers(2)
    return dask.address


def results(cluster, *run):
    with Batch(cluster=cluster) as batch:
        return list(batch.run(*run))


def test_both_workers_work_and_the_results_are_those_of_one_process(cluster):
    found = results(cluster, chores.awkward, 1 / 3, range(200))
    assert repr(found) == repr(chores.awkward_results(1 / 3, 200))
    seen = {tuple(each) for each in results(cluster, chores.whereabouts, ["a book"], [0.05] * 12)}
    assert len(seen) == len(dict(seen)) == 2


def test_a_refusal_arrives_as_itself(cluster):
    with pytest.raises(ww.LimitError, match=r"^here: 3 is too many\. Use fewer\.$"):
        results(cluster, chores.refusing, 3, range(9))


def test_battles_stopped_here_resume_on_the_cluster_to_the_same_result(cluster, run, tmp_path):
    army, file = tmp_path / "army.toml", tmp_path / "checkpoint"
    army.write_text(ARMY)
    for where in ({"jobs": 1}, {"cluster": cluster}):
        with pytest.raises(ww.Interrupted):
            ww.battle(
                army, army, games=16, seed=2, checkpoint=file, progress=chores.stop_soon(), **where
            )
    flags = "--games", 16, "--checkpoint", file, "--cluster", cluster, "--json"
    here = ww.battle(army, army, games=16, seed=2, jobs=1)
    assert run("battle", army, army, *flags).json == ww.to_json(here)


def test_a_worker_of_another_version_is_refused(dask, cluster):
    with dask.client() as client:
        worker = min(client.nthreads())
        client.run(chores.pose_as, "0.0.1", workers=[worker])
        try:
            with pytest.raises(ww.InputError, match=rf"{worker} has Warwright 0\.0\.1 .* Install"):
                results(cluster, chores.refusing, 3, range(2))
        finally:
            client.run(chores.pose_as, None)


def test_a_killed_worker_loses_nothing_and_another_may_join(dask, cluster, tmp_path):
    mark, found = tmp_path / "killed", []
    with Batch(cluster=cluster) as batch:
        for square in batch.run(chores.fatal_once, mark, range(200)):
            found.append(square)
            if square == 7 * 7:
                dask.have_workers(2)
    assert found == [n * n for n in range(200)]
    assert [each.pid for each in dask.processes if each.poll()] == [int(mark.read_text())]


@pytest.mark.slow
def test_a_cluster_without_workers_and_then_without_a_scheduler_is_named(empty, monkeypatch):
    with Batch(cluster=empty.address) as batch:
        monkeypatch.setattr("warwright.workers.cluster.PATIENCE", 2)
        with pytest.raises(ww.InputError, match="has no workers"):
            next(batch.run(chores.refusing, 3, range(2)))
        empty.stop()
        with pytest.raises(ww.InputError, match="stopped answering"):
            next(batch.run(chores.refusing, 3, range(2)))


def test_a_client_that_fails_to_close_loses_no_result(cluster, monkeypatch):
    close = distributed.Client.close

    def badly(client, **keys):
        monkeypatch.undo()
        close(client, **keys)
        raise RuntimeError("Cannot change state of expiring Timeout")

    monkeypatch.setattr(distributed.Client, "close", badly)
    assert results(cluster, chores.refusing, 3, range(2)) == [0, 1]


def test_a_scheduler_that_freezes_during_a_run_stops_it(dask, cluster, monkeypatch):
    scheduler = psutil.Process(dask.processes[0].pid)

    def freeze(done, _):
        if done == 1:
            monkeypatch.setattr("warwright.workers.cluster.PATIENCE", 1)
            scheduler.suspend()

    try:
        with (
            pytest.raises(ww.InputError, match="stopped answering"),
            Batch(cluster=cluster, progress=freeze) as batch,
        ):
            list(batch.run(chores.whereabouts, 0, [0.01] * 500))
    finally:
        scheduler.resume()


def test_other_versions_of_the_libraries_are_named_in_one_line(cluster, monkeypatch, recwarn):
    theirs = platform.python_version()
    monkeypatch.setattr("platform.python_version", lambda: "3.0.0")
    # Dask makes its own comparison, and would print it as a table.
    versions = distributed.versions.get_versions()
    versions["packages"]["dask"] = "1.0"
    monkeypatch.setattr("distributed.versions.get_versions", lambda *_, **__: versions)
    assert results(cluster, chores.refusing, 3, range(2)) == [0, 1]
    [warning] = (str(each.message) for each in recwarn if "version" in str(each.message))
    assert f"workers have Python {theirs} (here 3.0.0), so" in warning
    assert "\n" not in warning


@pytest.mark.parametrize("scheme", ["tcp", "tpc"])
def test_an_address_where_nothing_answers_gets_one_message(scheme, run, monkeypatch):
    monkeypatch.setattr("warwright.workers.cluster.PATIENCE", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}"
        status, out, err = run("battle", "Marsh Host", "Marsh Host", "--cluster", address)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "no Dask scheduler answers" in err


def test_without_dask_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ww.InputError, match=r"\[cluster\]"):
        results("tcp://127.0.0.1:1", chores.refusing, 3, range(2))
