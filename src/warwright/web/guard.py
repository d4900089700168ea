"""What every request must pass before any route sees it, and the headers of every reply."""

from __future__ import annotations

import json
import math
import re
from base64 import b64encode
from hashlib import sha256
from typing import Any

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from warwright.core.errors import InputError, quoted, refuse, too_big
from warwright.formats import own
from warwright.formats.files import LARGEST_FILE
from warwright.views.page import asset
from warwright.web.replies import JSON, StatusError, refusal
from warwright.web.routes.dispatch import response

UPLOAD = "/api/v1/upload"
"""The one route whose body is a file. Every other's is JSON."""

_BODY = "the request"
_DEEPEST = 52
"""Enough for the deepest army file that can be read, inside a request."""
_LONGEST_NUMBER = 18
_NO_TEXT = re.compile("[\0\ud800-\udfff]")


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        # A roster is printed from a frame, and has an inline style that the policy must allow.
        roster = b64encode(sha256(asset("roster.css").encode()).digest()).decode()
        self._headers = {
            "Content-Security-Policy": (
                f"default-src 'self'; style-src 'self' 'sha256-{roster}'; img-src 'self' data:; "
                "frame-src blob:; object-src 'none'; base-uri 'none'; form-action 'none'; "
                "frame-ancestors 'self'"
            ),
            "Cross-Origin-Resource-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
            "Cache-Control": "no-cache",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        async def body_again() -> Message:
            return unread.pop() if unread else await receive()

        headers, is_upload = Headers(scope=scope), scope["path"] == UPLOAD
        try:
            _check_sender(headers, scope["server"][1])
            body = await _body(headers, receive, LARGEST_FILE if is_upload else own.LARGEST)
            if body and not is_upload:
                _check_json(body)
                MutableHeaders(scope=scope)["content-type"] = JSON
        except InputError as error:
            return await response(refusal(error))(scope, receive, with_headers)
        unread = [{"type": "http.request", "body": body}]
        return await self._app(scope, body_again, with_headers)


def _check_sender(headers: Headers, port: int) -> None:
    """Refuse other sites' pages, which can reach this port under their host name or ours."""
    ours = [f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")]
    host, fix = ", ".join(headers.getlist("host")).lower(), f"Open http://{ours[0]}/."
    if host not in ours:
        raise StatusError(403, refuse("", f"the workbench does not answer to {quoted(host)}", fix))
    if any(origin != f"http://{host}" for origin in headers.getlist("origin")):
        raise StatusError(403, refuse("", "the workbench answers only its own pages", fix))


async def _body(headers: Headers, receive: Receive, largest: int) -> bytes:
    """A body that is sent in chunks does not say how long it is, so it is counted too."""
    body, more = bytearray(), True
    while more and max(int(headers.get("content-length", 0)), len(body)) <= largest:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise StatusError(400, refuse(_BODY, "was cut short"))
        body += message.get("body", b"")
        more = message.get("more_body", False)
    if more or len(body) > largest:
        cause = f"is past the limit of {largest // 1000:,} kB"
        raise StatusError(413, too_big(_BODY, cause, "Check that it is the right file."))
    return bytes(body)


def _check_json(body: bytes) -> None:
    """Refuse what Python reads but JSON forbids, and what no file or name could hold."""
    try:
        values = [json.loads(body.decode(), object_pairs_hook=_keys_and_values)]
    except InputError:
        raise
    except json.JSONDecodeError as error:
        cause = f"is not JSON ({error.msg.lower()})"
        raise StatusError(400, refuse(f"{_BODY}, line {error.lineno}", cause)) from None
    except (ValueError, RecursionError):
        raise StatusError(400, refuse(_BODY, "is not JSON in UTF-8 that can be read")) from None
    for _ in range(_DEEPEST):
        for value in values:
            if isinstance(value, str) and _NO_TEXT.search(value):
                raise refuse(_BODY, "holds a character that is not text", "Take it out.")
            if isinstance(value, float) and not math.isfinite(value):
                raise refuse(_BODY, f"holds {value}, which is not a number to reckon with")
            if isinstance(value, int) and abs(value) >= 10**_LONGEST_NUMBER:
                raise refuse(_BODY, f"holds a number of more than {_LONGEST_NUMBER} digits")
        values = [inner for value in values if isinstance(value, list) for inner in value]
    if values:
        raise refuse(_BODY, "is nested too deeply")


def _keys_and_values(pairs: list[tuple[str, Any]]) -> list[Any]:
    return [part for pair in own.once_each(pairs, _BODY).items() for part in pair]
