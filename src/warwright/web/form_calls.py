"""The tasks of the forms' routes, which run in a worker."""

from __future__ import annotations

from warwright.api.forms import army as army_forms
from warwright.api.forms import army_copies, unit_options
from warwright.api.forms import design as forms
from warwright.api.forms.field_values import key_in
from warwright.api.forms.fields import Edit
from warwright.core.fields import Record
from warwright.library.references import pinned
from warwright.views.as_json import to_json
from warwright.web import folder, sharing, storage


def options(given: Record) -> unit_options.UnitOptions:
    library = folder.library(given["game"], given["designs"])
    return unit_options.options(
        given["unit"], library, purpose=given["purpose"], house=folder.house
    )


def start_design(given: Record) -> Record:
    if given["like"]:
        return forms.copy_of(given["like"], folder.library(given["game"]))
    return forms.start(given["game"], "blank" if given["blank"] else "example")


def design(given: Record) -> Record:
    saved = [file.designs[0] for file in folder.saved_files() if file.kind == "design"]
    library, edits = folder.library(), _edits(given)
    draft = forms.draft(given["design"], library, edits, folder.house, saved, given["aside"])
    return {**to_json(draft), "carried": sharing.carried(draft.design, library)}


def suggestions(given: Record) -> Record:
    found = forms.suggestions(given["design"], tuple(given["path"]), folder.library(), folder.house)
    return {"suggestions": found}


def start_army(given: Record) -> Record:
    if given["like"]:
        return army_forms.copy_of(given["like"], folder.library(given["game"]))
    return army_forms.start(given["game"], "blank" if given["blank"] else "example")


def army(given: Record) -> Record:
    library = folder.library()
    draft = army_forms.draft(given["army"], library, _edits(given), folder.house)
    return {**to_json(draft), "carried": sharing.carried(draft.army, library)}


def enlist(given: Record) -> Record:
    library = folder.library()
    return {"record": army_copies.enlisted(given["army"], given["unit"], given["design"], library)}


def follow(given: Record) -> Record:
    library = folder.library()
    return {"record": army_copies.following(given["army"], given["name"], given["file"], library)}


def receive(given: Record) -> Record:
    record = sharing.received(given["record"], given["folder"], given["designs"], folder.library())
    return {"record": record}


def saved_file(file: str) -> Record | None:
    """With its record as a page would hold it, so that opening it is no change."""
    if storage.content_of(file) is None:
        return None
    saved = storage.read(file)
    if saved["kind"] in ("design", "army"):
        record, library = saved["record"], folder.library()
        if key_in(record, "name") not in record:
            record = {"name": saved["name"], **record}
        as_edited = army_forms.as_edited if saved["kind"] == "army" else pinned
        return {**saved, "record": as_edited(record, library)}
    return saved


def entry_options(given: Record) -> unit_options.UnitOptions:
    return army_forms.entry_options(given["army"], given["unit"], folder.library(), folder.house)


def _edits(given: Record) -> list[Edit]:
    return [Edit(tuple(edit["path"]), edit["value"]) for edit in given["edits"]]
