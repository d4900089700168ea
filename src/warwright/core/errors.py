"""What the user is told when input cannot be used.

One message serves the terminal, Python and the workbench. Write a flag as --limit, a command in
backticks as `warwright rules`, and a file's key or a unit's option in backticks as `points`.

The workbench (web/static/lib/wording.js) replaces each of those with the name of its own control,
and drops a fix for which it has no control. So mention them in the fix and not in the cause, and
give each alternative fix its own sentence, or a clause that starts with "or".
"""

from __future__ import annotations

import warnings


class InputError(ValueError):
    """Unusable input. The message gives the place, the cause and the likely fix."""


class LimitError(InputError):
    """Input that is well formed, but past one of the stated limits."""


class InputWarning(UserWarning):
    """Input that was set aside, in a command whose result has no `warnings` of its own."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)


def refuse(place: str, cause: str, fix: str = "") -> InputError:
    """The error for `cause` at `place`, to be raised by the caller."""
    return InputError(_message(place, cause, fix))


def too_big(place: str, cause: str, fix: str = "") -> LimitError:
    return LimitError(_message(place, cause, fix))


def _message(place: str, cause: str, fix: str) -> str:
    return f"{place + ': ' if place else ''}{cause}. {fix}".strip()


def quoted(text: object) -> str:
    """A user's text in quotes, cut short so that a message stays readable."""
    shown = str(text)
    return f'"{shown if len(shown) <= 80 else shown[:77] + "..."}"'


def check_number(
    name: str, value: float | None, low: int, high: int, *, whole: bool = True
) -> None:
    """Refuse an argument that is out of range."""
    if value is None:
        return
    is_number = isinstance(value, int if whole else int | float) and not isinstance(value, bool)
    if not is_number or not low <= value <= high:
        error = too_big if is_number and value > high else refuse
        kind = "a whole number" if whole else "a number"
        raise error("", f"{name} cannot be {quoted(value)}", f"Give {kind} from {low} to {high}.")
