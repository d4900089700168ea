"""The routes on the folder's own files."""

from fastapi import APIRouter, Request, Response

from warwright.web import bodies, house_routes, storage
from warwright.web.asking import ask, ask_to_write

router = APIRouter()


@router.get("/files", summary="The saved designs and armies, and those that were deleted")
async def files(request: Request) -> Response:
    return await ask(request, storage.listing)


@router.post("/files", summary="Save a design or an army under a free name", status_code=201)
async def create(body: bodies.NewFile, request: Request) -> Response:
    return await ask_to_write(request, storage.create, body.record)


@router.get("/files/{file}", summary="A saved file")
async def read(file: str, request: Request) -> Response:
    return await ask(request, storage.read, file)


@router.put("/files/{file}", summary="Save a file, unless it has changed since `version`")
async def save(file: str, body: bodies.File, request: Request) -> Response:
    return await ask_to_write(request, storage.save, file, body.record, body.text, body.version)


@router.delete("/files/{file}", summary="Delete a file, unless it has changed since `version`")
async def delete(file: str, version: str, request: Request) -> Response:
    return await ask_to_write(request, storage.delete, file, version)


@router.post("/deleted/{id}/restore", summary="Undo a deletion")
async def restore(id: str, request: Request) -> Response:
    return await ask_to_write(request, storage.restore, id)


router.include_router(house_routes.router)
