"""Running a task in a worker that is confined to the workbench's folder, to get its reply.

All of the library runs in workers and none in the server. So no cache is shared between threads, a
long task holds up no other, and one that is no longer wanted can be stopped.
"""

from __future__ import annotations

import asyncio
import os
import sys
import traceback
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from warwright.core.errors import InputError, InputWarning
from warwright.formats.files import confine
from warwright.library.stored_catalogues import HOME
from warwright.views.as_json import to_json
from warwright.web.folder.contents import PRIVATE_FOLDER
from warwright.web.replies import Reply, internal_error, json_reply, refusal
from warwright.workers.pool import Pool, Task, WorkerDiedError


class TaskPool:
    def __init__(self, folder: Path, size: int, grace: float, niceness: int = 0) -> None:
        self._pool = Pool(size, partial(_enter_folder, folder, niceness), grace)

    async def run(self, task: Task) -> Reply:
        """The task's reply, which is null if it had to be stopped."""
        replying = replace(task, function=_reply, arguments=(task.function, task.arguments))
        try:
            return await asyncio.wrap_future(self._pool.submit(replying)) or json_reply(None)
        except WorkerDiedError:
            return internal_error("a worker died, perhaps for want of memory")
        except OSError as error:
            return internal_error(f"no worker could be started: {error.strerror}")

    async def close(self) -> None:
        await asyncio.to_thread(self._pool.close)


def _enter_folder(folder: Path, niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    os.chdir(folder)
    confine(folder)
    os.environ[HOME] = str(PRIVATE_FOLDER)
    # No file of the user's may be imported in place of a library.
    sys.path[:] = [place for place in sys.path if Path(place).resolve() != folder]


def _reply(function: Callable[..., Any], arguments: Sequence[Any]) -> Reply:
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputWarning)
            result = function(*arguments)
        if isinstance(result, Reply):
            return result
        notices = [str(each.message) for each in caught if each.category is InputWarning]
        return json_reply(to_json(result), notices=notices)
    except InputError as error:
        # A message about a linked file has its whole path, which the client is not to see.
        if Path.cwd().name:
            error.args = (str(error).replace(f"{Path.cwd()}{os.sep}", ""),)
        return refusal(error)
    except Exception as error:
        traceback.print_exc()
        return internal_error(type(error).__name__)
