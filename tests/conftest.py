import json
import os
from typing import NamedTuple

# The arrays are small, and test processes run side by side.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from warwright.cli.main import main

pytest.register_assert_rewrite("tests.support")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch):
    """Run the command line in this process."""

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["warwright", *map(str, arguments)])
        monkeypatch.setenv("WARWRIGHT_DEBUG", "1")
        with pytest.raises(SystemExit) as stopped:
            main()
        return Ran(stopped.value.code, *capsys.readouterr())

    return run
