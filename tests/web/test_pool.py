"""The pool of workers, as the server uses it: messages, cancelling and deaths."""

import os
import time
from contextlib import closing

import psutil
import pytest

from tests.web.servers import is_gone, until
from warwright.workers import worker
from warwright.workers.pool import Pool, Task, WorkerDiedError


def count_to(last):
    for number in range(last):
        worker.send(number)
    return "counted"


def until_interrupted():
    try:
        worker.send(os.getpid())
        while True:
            time.sleep(0.01)
    except KeyboardInterrupt:
        return "so far"


def asleep_with_a_pool_of_its_own():
    inner = Pool(1)
    inner.start_all()
    worker.send([os.getpid(), inner.submit(Task(os.getpid, ())).result()])
    time.sleep(600)


def started(pool, function, **how):
    """A running task, its future, and the first message that it sent."""
    messages = []
    future = pool.submit(task := Task(function, (), messages.append, **how))
    return task, future, until(lambda: messages)[0]


def test_messages_come_in_order_before_the_result_and_an_error_spares_the_worker():
    messages = []
    with closing(Pool(1)) as pool:
        first = pool.submit(Task(os.getpid, ())).result()
        assert pool.submit(Task(count_to, [500], messages.append)).result() == "counted"
        assert messages == list(range(500))
        with pytest.raises(TypeError, match="in count_to"):
            pool.submit(Task(count_to, ["x"])).result()
        assert pool.submit(Task(os.getpid, ())).result() == first


def test_an_interrupted_task_gives_what_it_has_and_its_worker_is_replaced():
    with closing(Pool(1, grace=60)) as pool:
        task, future, pid = started(pool, until_interrupted, interrupt=True)
        task.cancelled.set()
        assert future.result() == "so far"
        assert pool.submit(Task(os.getpid, ())).result() != pid


@pytest.mark.parametrize("how", ["cancelled", "killed", "closed"])
def test_a_worker_takes_its_own_workers_with_it(how):
    with closing(Pool(1, grace=0.1)) as pool:
        task, future, pids = started(pool, asleep_with_a_pool_of_its_own)
        processes = [psutil.Process(pid) for pid in pids]
        if how == "killed":
            processes[0].kill()
            assert isinstance(future.exception(60), WorkerDiedError)
        else:
            pool.close() if how == "closed" else task.cancelled.set()
            assert future.result(60) is None
        until(lambda: all(map(is_gone, processes)))
