"""A process that does one task at a time for the server, confined to the workbench's folder.

All of the library runs here and none in the server. So no cache is shared between threads, a long
task holds up no other, and one that is no longer wanted can be stopped.
"""

from __future__ import annotations

import _thread
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from warwright.core.errors import InputError, InputWarning
from warwright.formats.files import confine
from warwright.library.stored_catalogues import HOME
from warwright.views.as_json import to_json
from warwright.web.folder import OURS
from warwright.web.replies import Reply, fault, json_reply, refusal

HEAD = 8
"""The bytes that give a message's length."""

_outbox: list[BinaryIO] = []
_unwanted = threading.Event()


def packed(message: object) -> bytes:
    """A message to a worker is a function and its arguments, or None for "stop that"."""
    content = pickle.dumps(message)
    return len(content).to_bytes(HEAD) + content


def main(folder: str, niceness: str) -> None:
    signal.signal(signal.SIGINT, _stop_if_unwanted)
    if hasattr(os, "nice"):
        os.nice(int(niceness))
    os.chdir(folder)
    confine(Path(folder))
    os.environ[HOME] = str(OURS)
    tasks: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[_take_pipes(), tasks], daemon=True).start()
    # A stop may come just after the task has ended. The server wants this worker no more.
    with suppress(KeyboardInterrupt):
        while True:
            send(_answer(*pickle.loads(tasks.get())))


def _stop_if_unwanted(*_: object) -> None:
    """To a task, being stopped is Ctrl-C. The terminal's own Ctrl-C is for the server."""
    if _unwanted.is_set():
        _unwanted.clear()
        raise KeyboardInterrupt


def _take_pipes() -> BinaryIO:
    """Move the server's pipes to where neither a print nor a child process can touch them."""
    pipes = os.dup(0), os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: [os.dup2(nothing, pipe) for pipe in pipes])
    _outbox.append(os.fdopen(pipes[1], "wb"))
    return os.fdopen(pipes[0], "rb")


def _listen(inbox: BinaryIO, tasks: SimpleQueue[bytes]) -> None:
    while size := int.from_bytes(head := inbox.read(HEAD)):
        content = inbox.read(size)
        if len(content) < size:
            break
        if head + content == packed(None):
            _unwanted.set()
            _thread.interrupt_main()
        else:
            tasks.put(content)
    _leave()


def send(message: object) -> None:
    """Tell the server something. A `Reply` ends the task, and all else is news of it."""
    try:
        _outbox[0].write(packed(message))
        _outbox[0].flush()
    except OSError:
        _leave()


def _leave() -> None:
    """The server has gone, however it went, and nothing may outlive it."""
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    for child in multiprocessing.active_children():
        child.kill()
    os._exit(0)


def _answer(task: Callable[..., Any], arguments: Sequence[Any]) -> Reply:
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputWarning)
            result = task(*arguments)
        if isinstance(result, Reply):
            return result
        notices = [str(each.message) for each in caught if each.category is InputWarning]
        return json_reply(to_json(result), notices=notices)
    except InputError as error:
        # A design's link to another file is followed by its whole path.
        if Path.cwd().name:
            error.args = (str(error).replace(f"{Path.cwd()}{os.sep}", ""),)
        return refusal(error)
    except KeyboardInterrupt:
        return json_reply(None)
    except Exception as error:
        traceback.print_exc()
        return fault(type(error).__name__)
