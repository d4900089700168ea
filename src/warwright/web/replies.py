"""What a worker hands back, ready to send."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from warwright.core.errors import InputError

JSON = "application/json"


class Reply(NamedTuple):
    content: bytes
    status: int = 200
    media: str = JSON
    download: str = ""
    """The name to save it under, if it is a file."""


class StatusError(InputError):
    """Input that is refused with a status of its own. All other unusable input gets 422."""

    def __init__(self, status: int, error: InputError) -> None:
        super().__init__(str(error))
        self.status = status


def json_reply(value: Any, status: int = 200, notices: Sequence[str] = ()) -> Reply:
    if notices and isinstance(value, dict):
        value = {**value, "notices": list(dict.fromkeys(notices))}
    try:
        text = json.dumps(value, separators=(",", ":"), allow_nan=False, default=str)
    except ValueError:
        # TOML has nan and inf, and no browser reads them.
        text = json.dumps(json.loads(json.dumps(value, default=str), parse_constant=str))
    return Reply(text.encode(), status)


def refusal(error: InputError) -> Reply:
    status = error.status if isinstance(error, StatusError) else 422
    return json_reply({"message": str(error)}, status)


def internal_error(cause: str) -> Reply:
    fix = "Please report it, with what the server's terminal shows."
    return json_reply({"message": f"This is a fault in Warwright ({cause}). {fix}"}, 500)
