"""Where a command's result goes: the terminal, JSON or a page."""

from __future__ import annotations

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from warwright.core.errors import refuse
from warwright.formats.files import check_writable
from warwright.formats.saving import UnwrittenWarning, save_elsewhere, write_result
from warwright.views.as_json import to_json
from warwright.views.report import Report, printable
from warwright.views.reports.by_command import report_of
from warwright.views.terminal import as_text

_WIDEST = 100
_BAR = "\u2588"

unwritten: list[Path | None] = []
"""The files that this command could not write after its work was done."""
warned: set[str] = set()
"""A warning may come both as the input is read and with the result. It is printed once."""


class Output:
    """Made before the work is done, so that a page that cannot be written is refused at once."""

    def __init__(
        self,
        command: str,
        as_json: bool,
        html: Path | None,
        force: bool,
        *,
        toml: bool = False,
        verbose: bool = False,
    ) -> None:
        if toml and (as_json or html):
            raise refuse("", "--toml prints a file, and nothing else", "Drop --json and --html.")
        if html:
            check_writable(html, replace=force)
        self._command = command
        self._as_json = as_json
        self._verbose = verbose
        self.html = html
        self.force = force

    def check_paths(self, **others: Path | None) -> None:
        """Before a long command runs, check the page's path together with its other outputs."""
        from warwright.api.outputs import check_outputs

        check_outputs(html=self.html, **others)

    def show(self, result: object, **options: object) -> None:
        self.show_report(result, report_of(self._command, result, **options))

    def show_report(self, result: object, report: Report) -> None:
        for warning in getattr(result, "warnings", ()):
            tell_warning(warning)
        if self.html:
            from warwright.views.page import as_page

            write_result(self.html, as_page(report), replace=self.force)
            tell_written(self.html)
        if self._as_json:
            text = json.dumps(to_json(result), indent=2) + "\n"
        else:
            width = min(_WIDEST, max(60, shutil.get_terminal_size((_WIDEST, 0)).columns))
            bar = _BAR if _can_print(_BAR) else "#"
            text = as_text(report, width, bar, verbose=self._verbose)
        with _printing(text):
            print(text, end="")


def tell(message: str) -> None:
    """Progress and warnings, which go to standard error."""
    print(printable(message), file=sys.stderr)


def tell_warning(warning: object, *_: object) -> None:
    """Stands in for `warnings.showwarning`."""
    if isinstance(warning, UnwrittenWarning):
        unwritten.append(warning.path)
        tell(f"warwright: {warning}")
    elif str(warning) not in warned:
        warned.add(str(warning))
        tell(f"warning: {warning}")


def tell_written(path: Path) -> None:
    if path not in unwritten:
        tell(f"Wrote {path}")


def print_file(text: str) -> None:
    """A file's text, in UTF-8 whatever the terminal is, as it is meant to be redirected."""
    with _printing(text):
        sys.stdout.buffer.write(text.encode(errors="replace"))


@contextmanager
def _printing(text: str) -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        # Python would otherwise flush it again on the way out, and fail again.
        with suppress(OSError):
            sys.stdout.close()
        # A reader such as `head` may stop early, which is no fault.
        if not isinstance(error, BrokenPipeError):
            fix = save_elsewhere("output.txt", text) or "Send it somewhere else."
            raise refuse("standard output", f"cannot be written ({error.strerror})", fix) from None


def _can_print(text: str) -> bool:
    return b"?" not in text.encode(sys.stdout.encoding or "ascii", errors="replace")
