"""The results of a batch so far, kept in a file from which it can resume.

The file is a heading, and then a line for each result, behind its checksum. It is only ever added
to, so the worst that a kill can do is tear the last line, which is then worked out again.

Results end with the rules behind them, which seldom change. So a line holds only the start of its
result's JSON, and how many characters to take from the end of the result before.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

from warwright.core.errors import InputError, quoted, refuse
from warwright.formats.files import check_folder, is_file, write
from warwright.workers.fingerprints import release

_MARK = b"Warwright checkpoint "
_LONGEST_HEADING = 1000


@dataclass(slots=True)
class _Stage:
    """One call of `Batch.run`."""

    inputs: str
    offset: int
    results: int = 0


class Checkpoint:
    def __init__(self, path: Path) -> None:
        """Read what the file holds, if it exists. Nothing is written yet."""
        self.path = path
        self.seed: int | None = None
        self._stages: dict[int, _Stage] = {}
        self._exists = os.path.lexists(path)
        self._torn = False
        self._held = ExitStack()
        self._previous = ""
        if not self._exists:
            return
        if not is_file(path):
            raise self._no_checkpoint()
        with self._open("rb") as file:
            self._read_heading(file.readline(_LONGEST_HEADING))
            for offset, stage, inputs, number, *_ in _entries(file):
                kept = self._stages.setdefault(stage, _Stage(inputs, offset))
                kept.results += (inputs, number) == (kept.inputs, kept.results)
            file.seek(-1, os.SEEK_END)
            self._torn = file.read() != b"\n"

    def lock(self) -> None:
        """Keep other runs out until `unlock`, or until this process ends, however it does."""
        from filelock import FileLock, Timeout

        check_folder(self.path.parent, self.path)
        lock = Path(f"{os.path.realpath(self.path)}.lock")
        try:
            self._held.enter_context(FileLock(lock, timeout=0))
        except Timeout:
            fix = "Wait for that to end, or stop it, or give this run a checkpoint of its own."
            raise refuse(str(self.path), "is in use by another run", fix) from None
        except OSError as error:
            cause = f"cannot be locked ({error.strerror})"
            raise refuse(str(self.path), cause, "Name another file.") from None
        self._held.callback(_remove, lock)
        if os.path.lexists(self.path) != self._exists:
            self.unlock()
            cause = "was made or deleted by another run while this one was starting"
            raise refuse(str(self.path), cause, "Give the command again.")

    def unlock(self) -> None:
        self._held.close()

    def resume(self, stage: int, inputs: str) -> Iterator[str]:
        """The results that are kept of a stage, in order."""
        self._previous = ""
        if not self._exists:
            heading = json.dumps({"release": release(), "seed": self.seed})
            write(self.path, _MARK + heading.encode() + b"\n")
            self._exists = True
        if stage not in self._stages:
            return
        kept, done = self._stages[stage], 0
        if kept.inputs != inputs:
            cause = "is the checkpoint of another run: a unit, a rule, the seed or a flag differs"
            fix = "Repeat that command as it was, or name a new file to start afresh."
            raise refuse(str(self.path), cause, fix)
        with self._open("rb") as file:
            file.seek(kept.offset)
            for _, *which, repeated, start in _entries(file):
                if which == [stage, inputs, done]:
                    self._previous = start + self._previous[len(self._previous) - repeated :]
                    yield self._previous
                    done += 1
                    if done == kept.results:
                        return

    def keep(self, stage: int, inputs: str, number: int, result: str) -> None:
        alike = map(eq, reversed(result), reversed(self._previous))
        repeated = sum(takewhile(bool, alike))
        entry = f"{stage} {inputs} {number} {repeated} {result[: len(result) - repeated]}".encode()
        self._previous = result
        with self._open("ab") as file:
            if self._torn:
                file.write(b"\n")
            file.write(b"%08x %s\n" % (crc32(entry), entry))
        self._torn = False

    def _read_heading(self, line: bytes) -> None:
        try:
            heading = json.loads(line.removeprefix(_MARK))
            written_by, self.seed = heading["release"], heading["seed"]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise self._no_checkpoint() from None
        if not line.startswith(_MARK) or not isinstance(self.seed, int | None):
            raise self._no_checkpoint()
        if written_by != release():
            cause = f"is a checkpoint of Warwright {quoted(written_by)}, and this is {release()}"
            raise refuse(str(self.path), cause, "Name a new file to start afresh.")

    def _no_checkpoint(self) -> InputError:
        return refuse(str(self.path), "exists, and is not a checkpoint", "Name a new file.")

    @contextmanager
    def _open(self, mode: str) -> Iterator[BinaryIO]:
        try:
            with self.path.open(mode) as file:
                yield file  # type: ignore[misc]
        except OSError as error:
            cause = f"cannot be {'read' if mode == 'rb' else 'written'} ({error.strerror})"
            raise refuse(str(self.path), cause, "Put that right, and run it again.") from None


def _remove(lock: Path) -> None:
    # Windows cannot delete a lock that is held, and there the library does so afterwards.
    with suppress(OSError):
        lock.unlink()


def _entries(file: BinaryIO) -> Iterator[tuple[int, int, str, int, int, str]]:
    """Each sound line: its offset, stage, inputs and number, and its two parts of the result."""
    offset = file.tell()
    for line in file:
        checksum, _, entry = line.rstrip(b"\r\n").partition(b" ")
        if checksum == b"%08x" % crc32(entry):
            try:
                stage, inputs, number, repeated, start = entry.decode().split(" ", 4)
                yield offset, int(stage), inputs, int(number), int(repeated), start
            except ValueError:
                pass
        offset += len(line)
