"""The workbench as one application: its routes, its pages, and how it refuses."""

from __future__ import annotations

import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from warwright.core.errors import InputError, quoted, refuse
from warwright.views.page import asset, replay_script
from warwright.web.guard import Guard
from warwright.web.replies import StatusError, refusal
from warwright.web.routes import files, forms, functions, jobs
from warwright.web.routes.dispatch import Workers, response
from warwright.web.routes.schemas import describe_results
from warwright.web.tasks.functions import games
from warwright.workers.pool import Task

API = "/api/v1"

_STATIC = Path(__file__).parent / "static"
_MEDIA = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


class Refusal(BaseModel):
    message: str


class _Workbench(FastAPI):
    def openapi(self) -> dict[str, Any]:
        if not self.openapi_schema:
            describe_results(super().openapi())
        return super().openapi()


def make_app(folder: Path, ready: Callable[[], object] = lambda: None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        workers = app.state.workers = Workers(folder)
        try:
            await workers.pool.run(Task(games, ()))  # So that the first page is quick.
            ready()
            yield
        finally:
            await workers.close()

    app = _Workbench(
        title="Warwright",
        version=version("warwright"),
        openapi_url=f"{API}/openapi.json",
        # Their pages load scripts from the internet.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
        responses={"4XX": {"model": Refusal, "description": "Unusable input"}},
    )
    app.add_middleware(Guard)
    for error in (InputError, RequestValidationError, HTTPException):
        app.add_exception_handler(error, _refused)
    app.include_router(jobs.router, prefix=API)
    app.include_router(functions.router, prefix=API)
    app.include_router(files.router, prefix=API)
    app.include_router(forms.router, prefix="/api/forms")
    _add_pages(app)
    return app


def _add_pages(app: FastAPI) -> None:
    @app.get("/", include_in_schema=False)
    async def index() -> Response:
        return FileResponse(_STATIC / "index.html")

    @app.get("/static/replay.js", include_in_schema=False)
    async def script() -> Response:
        module = f"{replay_script()}export default warwrightReplay;\n"
        return Response(module, media_type="text/javascript")

    @app.get("/static/replay.css", include_in_schema=False)
    async def style() -> Response:
        return Response(asset("replay/replay.css"), media_type="text/css")

    # Windows' registry may give these any type, and a browser refuses a file of the wrong one.
    for suffix, media in _MEDIA.items():
        mimetypes.add_type(media, suffix)
    app.mount("/static", StaticFiles(directory=_STATIC))


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        error = _validation_error(error.errors()[0])
    elif isinstance(error, HTTPException):
        asked = quoted(f"{request.method} {request.scope['path']}")
        fix = f"{API}/openapi.json lists the routes."
        error = StatusError(error.status_code, refuse(asked, error.detail.lower(), fix))
    assert isinstance(error, InputError)
    return response(refusal(error))


def _validation_error(problem: dict[str, Any]) -> InputError:
    """The first thing that is wrong with a request's keys or their types."""
    # Where a value may be of two types, the path ends with the first that it was tried as.
    path = [part for part in problem["loc"][1:] if part != "str" or len(problem["loc"]) == 2]
    key = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in path)[1:] or "the body"
    if problem["type"] == "missing":
        return refuse("the request", f"{key} is missing", "Add it.")
    if problem["type"] == "extra_forbidden":
        fix = f"{API}/openapi.json lists the keys."
        return refuse("the request", f"there is no key {quoted(key)}", fix)
    fix = problem["msg"].replace("Input", "It", 1)
    return refuse("the request", f"{key} cannot be {quoted(problem['input'])}", f"{fix}.")
