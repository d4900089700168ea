"""Batches on this computer: order, workers, checkpoints and progress."""

import multiprocessing
import os
import subprocess
import sys
import time
import tracemalloc
from itertools import islice
from types import SimpleNamespace

import psutil
import pytest

import warwright as ww
from tests.lab import chores
from tests.support import ROOT
from tests.web.servers import is_gone, until
from warwright.cli.progress import progress_bar
from warwright.workers.batches import Batch

ARMY = 'game = "arcana"\nunits = ["6 swords.toml", "3 Fenland Bows"]\n'


def results(work, shared, tasks, **how):
    with Batch(**how) as batch:
        return list(batch.run(work, shared, tasks))


def worked_out(count, file):
    """The tasks that a run had to do, having got all their results right."""
    chores.DONE_HERE.clear()
    found = results(chores.awkward, 3, range(count), jobs=1, checkpoint=file)
    assert found == chores.awkward_results(3, count)
    return list(chores.DONE_HERE)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.checkpoint"


@pytest.mark.parametrize("jobs", [None, 1, 2])
def test_results_come_in_order_and_to_the_last_bit(jobs):
    found = results(chores.awkward, 1 / 3, iter(range(500)), jobs=jobs)
    assert repr(found) == repr(chores.awkward_results(1 / 3, 500))


def test_processes_start_only_for_work_that_repays_them(monkeypatch):
    monkeypatch.setattr("warwright.workers.batches._cores", lambda: 2)
    assert {pid for pid, _ in results(chores.whereabouts, 0, [0] * 5)} == {os.getpid()}
    assert len({pid for pid, _ in results(chores.whereabouts, 0, [0.06] * 12)}) > 1


def test_each_worker_keeps_one_copy_of_what_is_shared_over_several_runs():
    shared = ["a book"]
    with Batch(jobs=2) as batch:
        seen = {tuple(r) for _ in "ab" for r in batch.run(chores.whereabouts, shared, [0.02] * 8)}
    assert len(seen) == len(dict(seen)) <= 2
    assert os.getpid() not in dict(seen)
    assert multiprocessing.active_children() == []


def test_a_killed_worker_loses_nothing(tmp_path):
    mark = tmp_path / "killed"
    assert results(chores.fatal_once, mark, range(20), jobs=2) == [n * n for n in range(20)]
    assert mark.exists()


def test_where_no_worker_can_live_this_process_does_the_work():
    with pytest.warns(ww.InputWarning, match="workers keep dying"):
        assert results(chores.fatal_abroad, os.getpid(), range(5), jobs=2) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_refusal_arrives_as_itself_after_the_results_before_it(jobs):
    found = []
    with pytest.raises(ww.LimitError) as refusal, Batch(jobs) as batch:
        found.extend(batch.run(chores.refusing, 301, range(1000)))
    assert (found, str(refusal.value)) == (list(range(301)), "here: 301 is too many. Use fewer.")


def test_ctrl_c_does_not_wait_for_the_tasks_in_hand():
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        results(chores.whereabouts, 0, [0, 100, 100, 100], jobs=2, progress=chores.stop_soon())
    assert time.monotonic() - began < 50
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
@pytest.mark.slow
def test_a_script_needs_no_main_guard_and_leaves_no_worker_when_it_is_killed(method, tmp_path):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"there is no {method} here")
    (tmp_path / "army.toml").write_text('game = "arcana"\nunits = ["4 March Swords"]')
    (tmp_path / "script.py").write_text(f"""
import multiprocessing, time
import warwright as ww
multiprocessing.set_start_method("{method}", force=True)
print("started", flush=True)
def report(done, total):
    if done == total:
        print(*(worker.pid for worker in multiprocessing.active_children()), flush=True)
        time.sleep(600)
ww.battle("army.toml", "army.toml", games=4, jobs=2, progress=report)
""")
    command = [sys.executable, "-W", "error::UserWarning", "script.py"]
    # What a killed run leaves in the temporary folder is then cleared away with this test's.
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE) as script:
        try:
            assert script.stdout.readline().strip() == b"started"
            workers = [psutil.Process(int(pid)) for pid in script.stdout.readline().split()]
        finally:
            script.kill()
    assert len(workers) == 2
    until(lambda: all(map(is_gone, workers)))


@pytest.mark.parametrize(("jobs", "most"), [(None, 60), (200, 60), (8, 8)])
def test_windows_gets_no_more_than_60_workers(monkeypatch, jobs, most):
    def pool(workers):
        raise LookupError(workers)

    monkeypatch.setattr("warwright.workers.processes.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("loky.cpu_count", lambda: 64)
    monkeypatch.setattr("warwright.workers.processes.Pool", pool)
    with pytest.raises(LookupError) as asked:
        results(chores.whereabouts, 0, [0.06] * 20, jobs=jobs)
    assert asked.value.args == (most,)


def test_memory_does_not_grow_with_the_tasks(file):
    with Batch(jobs=2, checkpoint=file) as batch:
        found = batch.run(chores.refusing, 10**12, range(10**12))
        assert next(found) == 0
        tracemalloc.start()
        last = max(islice(found, 5000))
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert last == 5000
    assert peak < 1_000_000


@pytest.mark.parametrize(
    ("how", "words"),
    [
        ({"jobs": 0}, "jobs cannot be"),
        ({"jobs": True}, "jobs cannot be"),
        ({"cluster": 8786}, "scheduler's address"),
        ({"cluster": " "}, "scheduler's address"),
        ({"cluster": "tcp://127.0.0.1:1", "jobs": 2}, "not both"),
        ({"checkpoint": ""}, "Give a file's name"),
        ({"checkpoint": ROOT}, "is not a checkpoint"),
        ({"progress": "yes"}, "Give a function"),
    ],
)
def test_arguments_are_checked_before_any_work(how, words):
    with pytest.raises(ww.InputError, match=words):
        Batch(**how)


def test_a_command_of_several_runs_resumes_in_the_one_where_it_stopped(file):
    def command(batch):
        batch.expect(10)
        yield from batch.run(chores.awkward, 1, range(4))
        yield from batch.run(chores.awkward, 2, range(6))

    with Batch(jobs=2, checkpoint=file) as batch:
        list(islice(command(batch), 7))
    chores.DONE_HERE.clear()
    reports = []
    with Batch(1, None, file, lambda *report: reports.append(report)) as batch:
        assert list(command(batch)) == chores.awkward_results(1, 4) + chores.awkward_results(2, 6)
    assert chores.DONE_HERE == [3, 4, 5]
    assert reports == [(7, 10), (8, 10), (9, 10), (10, 10)]


def test_a_checkpoint_cut_off_at_any_byte_loses_only_the_torn_result(file):
    worked_out(3, file)
    whole = file.read_bytes()
    for size in range(whole.index(b"\n"), len(whole)):
        file.write_bytes(whole[:size])
        sound = whole[: size + 1].count(b"\n") - 1
        assert worked_out(3, file) == list(range(sound, 3))
        assert worked_out(3, file) == []


def test_a_second_run_on_one_checkpoint_is_told_to_wait(file):
    slow_to_start = Batch(jobs=1, checkpoint=file)
    with Batch(jobs=1, checkpoint=file) as first:
        found = first.run(chores.awkward, 3, range(3))
        next(found)
        with pytest.raises(ww.InputError, match=r"in use by another run\. Wait for that"):
            worked_out(3, file)
        list(found)
    with pytest.raises(ww.InputError, match="Give the command again"), slow_to_start:
        pass
    assert worked_out(3, file) == []
    assert list(file.parent.iterdir()) == [file]


def test_what_every_result_ends_with_is_kept_once(file):
    rules = "a long list of rules " * 100
    expected = [[number // 2, rules] for number in range(50)]
    for _ in ("played", "resumed"):
        assert results(chores.with_rules, rules, range(50), jobs=1, checkpoint=file) == expected
    assert file.stat().st_size < 3 * len(rules)


def test_a_damaged_result_is_worked_out_again(file):
    worked_out(4, file)
    file.write_bytes(file.read_bytes().replace(b"0000000002", b"0000000009"))
    assert worked_out(4, file) == [2, 3]
    assert worked_out(4, file) == []


@pytest.mark.parametrize(
    "other",
    [(chores.awkward, 3.5, range(3)), (chores.awkward, 3, [0, 2]), (chores.refusing, 3, range(3))],
)
def test_the_checkpoint_of_other_inputs_is_refused_and_kept(file, other):
    worked_out(3, file)
    before = file.read_bytes()
    with pytest.raises(ww.InputError, match="checkpoint of another run"):
        results(*other, checkpoint=file)
    assert file.read_bytes() == before


def test_the_checkpoint_of_another_version_is_refused(file):
    chores.pose_as("0.0.1")
    try:
        worked_out(1, file)
    finally:
        chores.pose_as(None)
    with pytest.raises(ww.InputError, match=r'checkpoint of Warwright "0\.0\.1'):
        Batch(checkpoint=file)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        ARMY.encode(),
        b"\xff\0" * 9999,
        b'{"release": "", "seed": 1}',
        b"Warwright checkpoint 1",
    ],
    ids=len,
)
def test_a_file_that_is_no_checkpoint_is_left_alone(file, content):
    file.write_bytes(content)
    with pytest.raises(ww.InputError, match="is not a checkpoint"):
        worked_out(1, file)
    assert file.read_bytes() == content


def test_a_checkpoint_that_cannot_be_written_stops_the_run_at_once(tmp_path):
    with pytest.raises(ww.InputError, match="folder that does not exist"):
        worked_out(1, tmp_path / "nowhere" / "file")
    assert chores.DONE_HERE == []


@pytest.mark.slow
def test_a_fingerprint_of_each_games_data_is_the_same_under_any_hash_seed():
    script = """
from warwright.workers.fingerprints import fingerprint
from warwright.library.armies.forces import force_of
from warwright.library.games import all_games, book_of
from warwright.library.library import Library
from warwright.library.scenarios import open_scenario
for id, game in sorted(all_games().items()):
    library, book = Library(id), book_of(id)
    force = force_of(library.army(str(min(game.data.glob("armies/*")))), book, library)
    print(fingerprint((book, force, open_scenario(id, None), set("warwright"))))
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second
    assert len(set(first.split())) == 4


def test_a_battle_resumes_with_its_drawn_seed_but_not_with_other_rules(run, file, tmp_path):
    army, design = tmp_path / "army.toml", tmp_path / "swords.toml"
    army.write_text(ARMY)
    design.write_text(run("show", "March Swords", "--toml").out)
    how = {"games": 10, "jobs": 1, "checkpoint": file}
    with pytest.raises(ww.Interrupted) as stopped:
        ww.battle(army, army, progress=chores.stop_soon(), **how)
    reports = []
    resumed = ww.battle(army, army, progress=lambda done, _: reports.append(done), **how)
    assert resumed == ww.battle(army, army, games=10, jobs=1, seed=stopped.value.result.seed)
    assert reports == list(range(1, 11))
    flags = "--games", 10, "--checkpoint", file, "--json"
    assert run("battle", army, army, *flags).json == ww.to_json(resumed)

    with pytest.raises(ww.InputError, match="another run"):
        ww.battle(army, army, house={"settings": {"break-point": 40}}, **how)
    design.write_text("points = 99\n" + design.read_text())
    with pytest.raises(ww.InputError, match="another run"):
        ww.battle(army, army, **how)


def test_the_time_left_counts_only_what_was_done_since_a_resume(monkeypatch, capsys):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr("warwright.cli.progress.monotonic", lambda: clock.now)
    monkeypatch.setattr("tqdm.std.time", lambda: clock.now)
    with progress_bar("games") as progress:
        for seconds, done, total in [(5, 900, 1000), (15, 910, 1000), (20, 0, 50), (40, 10, 50)]:
            clock.now = seconds
            progress(done, total)
    lines = capsys.readouterr().err.splitlines()
    assert lines == ["910 of 1,000 games, 01:30 left", "10 of 50 games, 01:20 left"]
