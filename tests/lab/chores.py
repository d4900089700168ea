"""Work for the tests of batches. Workers import it, so it is no test file."""

import importlib.metadata
import math
import os
import signal
import time
from pathlib import Path

from warwright.core.errors import too_big
from warwright.workers.fingerprints import release

DONE_HERE = []


def awkward(scale, number):
    """Whatever JSON could change on the way."""
    DONE_HERE.append(number)
    return {"sine": math.sin(number) * scale, "rest": (10**30 + number, -0.0, 5e-324, "é\n\ud800")}


def awkward_results(scale, count):
    return [
        {"sine": math.sin(n) * scale, "rest": [10**30 + n, -0.0, 5e-324, "é\n\ud800"]}
        for n in range(count)
    ]


def with_rules(rules, number):
    return number // 2, rules


def whereabouts(shared, seconds):
    time.sleep(seconds)
    return [os.getpid(), id(shared)]


def fatal_once(mark, number):
    """Task 7 kills the first worker that takes it."""
    if number == 7 and not Path(mark).exists():
        Path(mark).write_text(str(os.getpid()))
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
    time.sleep(0.01)
    return number * number


def fatal_abroad(home, number):
    if os.getpid() != home:
        os._exit(1)
    return number


def refusing(limit, number):
    if number >= limit:
        raise too_big("here", f"{number} is too many", "Use fewer.")
    return number


def stop_soon():
    """For `progress`: Ctrl-C, once one more task is done."""
    reports = []

    def stop(done, _):
        reports.append(done)
        if done > reports[0]:
            raise KeyboardInterrupt

    return stop


def pose_as(version):
    """Make this process another version of Warwright, or with None itself again."""
    real = importlib.metadata.version
    if version:
        importlib.metadata.version = lambda _: version
    release.cache_clear()
    release()
    importlib.metadata.version = real
