"""The schemas of the replies, for OpenAPI. pydantic makes them from the types of the results."""

from __future__ import annotations

from typing import Any

from pydantic import ConfigDict, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

import warwright as ww
from warwright.results.duel import DuelResult
from warwright.web.folder.house_files import HouseFile
from warwright.web.folder.storage import DeletedFile, Listing, OpenFile
from warwright.web.jobs import JobList, JobStatus
from warwright.web.replies import JSON
from warwright.web.tasks.battles import Readiness
from warwright.web.tasks.functions import GameList, Uploaded
from warwright.web.tasks.jobs import Changes

_RESULTS: dict[Any, tuple[str, ...]] = {
    ww.Units: ("units",),
    ww.Shown: ("show",),
    ww.Cost: ("cost",),
    ww.Chance: ("chance",),
    ww.Rulebook: ("rules",),
    ww.Checked: ("check",),
    ww.Odds | ww.Comparison[ww.Odds]: ("odds",),
    ww.Fight | ww.Comparison[ww.Fight]: ("fight",),
    ww.Imported: ("load",),
    ww.Catalogues: ("catalogues",),
    ww.Removed: ("remove_catalogue",),
    ww.Replay: ("replay", "one_game"),
    Uploaded: ("upload",),
    GameList: ("games",),
    DuelResult: ("matrix_duel", "balance_duel"),
    Readiness: ("battle_army",),
    JobStatus: ("battle", "matrix", "balance", "exploits", "optimise", "job", "cancel"),
    JobList: ("jobs",),
    Changes: ("changes",),
    Listing: ("files",),
    OpenFile: ("create", "read", "save", "restore"),
    DeletedFile: ("delete",),
    HouseFile: ("house", "save_house"),
}
"""Each type of result, and the routes that give it."""


class _AsJson(GenerateJsonSchema):
    """Where `to_json` writes a result otherwise than pydantic would."""

    def dataclass_args_schema(self, schema: Any) -> JsonSchemaValue:
        public = [field for field in schema["fields"] if not field["name"].startswith("_")]
        return super().dataclass_args_schema(schema | {"fields": public})

    def field_is_required(self, field: Any, total: bool) -> bool:
        return True

    def is_instance_schema(self, schema: Any) -> JsonSchemaValue:
        if schema["cls"] is not ww.Distribution:
            return super().is_instance_schema(schema)
        pmf = {"type": "array", "items": {"type": "number"}}
        return {
            "type": "object",
            "description": "`pmf[n]` is the chance of exactly n.",
            "properties": {"mean": {"type": "number"}, "pmf": pmf},
            "required": ["mean", "pmf"],
        }


def describe_results(document: dict[str, Any]) -> None:
    """Give a schema to each reply of an OpenAPI document that is JSON."""
    fields: dict[str, Any] = {name: (kind, ...) for kind in _RESULTS for name in _RESULTS[kind]}
    results = create_model("Results", __config__=ConfigDict(arbitrary_types_allowed=True), **fields)
    schemas = results.model_json_schema(
        ref_template="#/components/schemas/{model}", schema_generator=_AsJson
    )
    document["components"]["schemas"] |= schemas["$defs"]
    for route in (route for methods in document["paths"].values() for route in methods.values()):
        for status, reply in route["responses"].items():
            if status.startswith("2") and JSON in reply.get("content", ()):
                reply["content"][JSON]["schema"] = schemas["properties"][route["operationId"]]
