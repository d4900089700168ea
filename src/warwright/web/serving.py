"""Running the server, where only this computer can reach it."""

from __future__ import annotations

import asyncio
import errno
import gc
import os
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import uvicorn

from warwright.core.errors import refuse
from warwright.web.app import make_app

HOST = "127.0.0.1"

_SECONDS_TO_FINISH = 3


def run(folder: Path, port: int, ready: Callable[[str], object]) -> None:
    """Serve until Ctrl-C. `ready` is given the address once it answers."""
    with _listen(port) as listener:
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        gc.set_threshold(2000)  # The command line sets it high, for runs that end in a second.
        config = uvicorn.Config(
            make_app(_usable_folder(folder), lambda: ready(address)),
            ws="none",
            log_level="warning",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        server = uvicorn.Server(config)
        # It has a thread of its own, as the caller's may be running an event loop, as in Jupyter.
        with suppress(KeyboardInterrupt), server.capture_signals(), ThreadPoolExecutor(1) as thread:
            serving = thread.submit(asyncio.run, server.serve([listener]))
            try:
                # On Windows, Ctrl-C does not end a wait.
                while not wait([serving], 0.2).done:
                    pass
            finally:
                server.should_exit = True
            serving.result()


def _usable_folder(folder: Path) -> Path:
    try:
        folder.mkdir(exist_ok=True)
    except FileExistsError:
        raise refuse(str(folder), "is not a folder", "Name the folder that it is in.") from None
    except OSError as error:
        raise refuse(str(folder), f"cannot be made ({error.strerror})", "Check the path.") from None
    if not os.access(folder, os.R_OK | os.X_OK):
        raise refuse(str(folder), "cannot be read", "Choose a folder of your own.")
    return folder.resolve()


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        fix = "Choose another with --port."
        if error.errno == errno.EADDRINUSE:
            fix = f"If the workbench is running already, it is at http://{HOST}:{port}/. {fix}"
            raise refuse("", f"port {port} is in use", fix) from None
        why = os.strerror(error.errno or 0)
        raise refuse("", f"port {port} cannot be used ({why})", fix) from None
    # Or else a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
