"""Many tasks, in this process, on every core or on a cluster. The results are the same on each."""

from __future__ import annotations

import json
import pickle
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack
from hashlib import blake2b
from os import PathLike
from pathlib import Path
from time import perf_counter
from typing import Self, TypeVar

from warwright.core.errors import check_number, quoted, refuse, warn
from warwright.workers.checkpoints import Checkpoint
from warwright.workers.chunks import (
    ChunkResult,
    Executor,
    MissingInputError,
    SharedInput,
    Work,
    as_text,
)
from warwright.workers.fingerprints import fingerprint
from warwright.workers.garbage import collecting_seldom

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")

MOST_JOBS = 256

_SECONDS_WORTH_SHARING = 0.5
"""The seconds of work that repay starting processes."""
_SECONDS_TO_JUDGE = 0.05
"""The seconds of work from which that is estimated."""
_CHUNK_SECONDS = 0.1
"""The seconds of work in a chunk, which is the tasks that go to a worker in one message. A worker
stands idle for a moment between two chunks."""
_LARGEST_CHUNK = 500
_CHUNKS_PER_WORKER = 4
"""The chunks that are sent ahead. This bound keeps memory from growing with the tasks."""
_MOST_LOSSES = 3
_POLL_SECONDS = 0.5
"""How long to wait for a result before checking that there are still workers. On Windows and in
the workbench, Ctrl-C or Cancel is only noticed between two such waits."""


class Batch:
    """Where one command's work is done. Use it in a `with`, which keeps the workers between runs.

    `progress` is called with the tasks done and the tasks in all, afresh for each run.
    """

    def __init__(
        self,
        jobs: int | None = None,
        cluster: str | None = None,
        checkpoint: str | PathLike[str] | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> None:
        check_number("jobs", jobs, 1, MOST_JOBS)
        if cluster is not None and not (isinstance(cluster, str) and cluster.strip()):
            fix = "Give a Dask scheduler's address, such as tcp://127.0.0.1:8786."
            raise refuse("", f"cluster cannot be {quoted(cluster)}", fix)
        if cluster and jobs:
            cause = "jobs counts this computer's processes, and a cluster has its own"
            raise refuse("", cause, "Give --jobs or --cluster, and not both.")
        if not isinstance(checkpoint, str | PathLike | None) or checkpoint == "":
            raise refuse("", f"checkpoint cannot be {quoted(checkpoint)}", "Give a file's name.")
        if progress is not None and not callable(progress):
            fix = "Give a function of the number done and the number in all."
            raise refuse("", f"progress cannot be {quoted(progress)}", fix)
        self._jobs, self._cluster, self._progress = jobs, cluster, progress
        self._checkpoint = None if checkpoint is None else Checkpoint(Path(checkpoint))
        self._executor: Executor | None = None
        self._stages = self._expected = self._begun = 0

    def __enter__(self) -> Self:
        with ExitStack() as opened:
            if self._checkpoint:
                self._checkpoint.lock()
                opened.callback(self._checkpoint.unlock)
            opened.callback(self._close_executor)
            opened.enter_context(collecting_seldom())
            self._opened = opened.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def _close_executor(self) -> None:
        executor, self._executor = self._executor, None
        if executor:
            executor.close()

    @property
    def is_local(self) -> bool:
        return self._cluster is None

    @property
    def has_checkpoint(self) -> bool:
        return self._checkpoint is not None

    def report(self, done: int, total: int) -> None:
        if self._progress:
            self._progress(done, total)

    def seed(self, given: int | None) -> int:
        """The seed that was given, else that of the run being resumed, else a new one."""
        check_number("seed", given, 0, 2**53)
        if given is None and self._checkpoint:
            given = self._checkpoint.seed
        seed = secrets.randbelow(10**6) if given is None else given
        if self._checkpoint:
            self._checkpoint.seed = seed
        return seed

    def expect(self, tasks: int) -> None:
        """Report the progress of the next runs as one, of about so many tasks."""
        self._expected, self._begun = tasks, 0

    def run(self, work: Callable[[S, T], R], shared: S, tasks: Iterable[T]) -> Iterator[R]:
        """`work(shared, task)` for each task, in order. A task should take under a second or so.

        `work` is a module's function, and its result depends on its arguments alone. The result is
        plain JSON data, in which tuples become lists. `shared` goes to each worker once, so `work`
        may cache by its identity. A sequence of tasks, such as a range, is never copied whole.
        """
        self._stages += 1
        listed = tasks if isinstance(tasks, Sequence) else list(tasks)
        return self._run(self._stages, work, shared, listed)

    def _run(self, stage: int, work: Work, shared: object, tasks: Sequence[T]) -> Iterator[R]:
        checkpoint, done, inputs = self._checkpoint, 0, ""
        before = self._begun if self._expected else 0
        self._begun = before + len(tasks)
        total = max(self._expected, self._begun)
        if checkpoint:
            inputs = fingerprint((work, shared, tasks))
            for result in checkpoint.resume(stage, inputs):
                yield json.loads(result)
                done += 1
        # The first report is where the clock starts, so what was resumed does not count as speed.
        if done < len(tasks):
            self.report(before + done, total)
        for result in self._results(work, shared, tasks, done):
            if checkpoint:
                checkpoint.keep(stage, inputs, done, result)
            yield json.loads(result)
            done += 1
            self.report(before + done, total)

    def _results(self, work: Work, shared: object, tasks: Sequence[T], first: int) -> Iterator[str]:
        done, spent = first, 0.0
        while done < len(tasks):
            left = len(tasks) - done
            if executor := self._executor_for(left, spent, done - first):
                for result in _results_from_workers(executor, work, shared, tasks, done):
                    yield result
                    done += 1
                if done < len(tasks):
                    warn("The workers keep dying, so this process does the rest of the work.")
                    self._close_executor()
                    self._jobs, self._cluster = 1, None
            else:
                began = perf_counter()
                result = as_text(work(shared, tasks[done]))
                spent += perf_counter() - began
                yield result
                done += 1

    def _executor_for(self, left: int, spent: float, timed: int) -> Executor | None:
        """Without `jobs`, processes start only once the first tasks show that they will pay."""
        if self._executor is None and self._cluster:
            from warwright.workers.cluster import ClusterExecutor

            self._executor = ClusterExecutor(self._cluster.strip())
        elif self._executor is None and left > 1:
            repays = spent > _SECONDS_TO_JUDGE and spent * left > _SECONDS_WORTH_SHARING * timed
            jobs = self._jobs or (_cores() if repays else 1)
            if jobs > 1:
                from warwright.workers.processes import LocalExecutor

                self._executor = LocalExecutor(jobs)
        return self._executor


def _results_from_workers(
    executor: Executor, work: Work, shared: object, tasks: Sequence[T], done: int
) -> Iterator[str]:
    """The results from `done` on. They stop short if workers are lost again and again."""
    content = pickle.dumps(shared)
    shared_input = SharedInput(blake2b(content, digest_size=12).hexdigest(), content)
    pending: deque[Future[ChunkResult]] = deque()
    workers, sent, chunk_size, losses = executor.size(), done, 1, 0
    while done < len(tasks) and losses < _MOST_LOSSES:
        try:
            while sent < len(tasks) and len(pending) < _CHUNKS_PER_WORKER * workers:
                # Chunks shrink towards the end, so that the workers finish together.
                count = max(
                    1, min(chunk_size, (len(tasks) - sent) // (_CHUNKS_PER_WORKER * workers))
                )
                some = [tasks[number] for number in range(sent, sent + count)]
                pending.append(executor.send(shared_input, pickle.dumps((work, some))))
                sent += count
            while not wait([pending[0]], _POLL_SECONDS).done:
                workers = executor.size()
            results, seconds, refusal = pending.popleft().result()
        except Exception as error:
            if not executor.recover(error):
                raise
            pending.clear()
            workers, sent = executor.size(), done
            if not isinstance(error, MissingInputError):
                losses += 1
            continue
        yield from results
        if refusal:
            raise refusal
        done, losses = done + len(results), 0
        fitting = int(_CHUNK_SECONDS * len(results) / max(seconds, 1e-6))
        chunk_size = min(fitting, 2 * len(results), _LARGEST_CHUNK)


def _cores() -> int:
    from loky import cpu_count  # type: ignore[import-untyped]

    return int(cpu_count())
