"""A batch collects garbage seldom, and leaves the user's process as it found it."""

import gc

import pytest

from warwright.workers.batches import Batch


def threshold(*_):
    return gc.get_threshold()


@pytest.fixture(autouse=True)
def usual_thresholds():
    before = gc.get_threshold()
    yield
    gc.set_threshold(*before)


@pytest.mark.parametrize("jobs", [1, 2])
def test_tasks_run_with_a_high_threshold_and_the_users_own_comes_back(jobs):
    gc.set_threshold(500, 7, 9)
    with Batch(jobs) as batch:
        seen = list(batch.run(threshold, None, range(2)))
    assert all(youngest > 500 for youngest, *_ in seen)
    assert gc.get_threshold() == (500, 7, 9)


def test_it_comes_back_after_an_interrupt():
    gc.set_threshold(500, 7, 9)
    with pytest.raises(KeyboardInterrupt), Batch(1):
        raise KeyboardInterrupt
    assert gc.get_threshold() == (500, 7, 9)


def test_a_user_who_never_collects_is_left_so():
    gc.set_threshold(0)
    with Batch(1) as batch:
        assert next(batch.run(threshold, None, [0]))[0] == 0
