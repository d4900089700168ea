"""The tasks of the forms' routes, which run in a worker."""

from __future__ import annotations

from warwright.api import army_forms, forms, unit_options
from warwright.api.fields import Edit
from warwright.core.fields import Record
from warwright.web import folder


def options(given: Record) -> unit_options.UnitOptions:
    library = folder.library(given["game"], given["designs"])
    return unit_options.options(
        given["unit"], library, purpose=given["purpose"], house=folder.house
    )


def start_design(given: Record) -> Record:
    if given["like"]:
        return forms.copy_of(given["like"], folder.library(given["game"]))
    return forms.start(given["game"], "blank" if given["blank"] else "example")


def design(given: Record) -> forms.Draft:
    saved = [file.designs[0] for file in folder.saved_files() if file.kind == "design"]
    return forms.draft(given["design"], folder.library(), _edits(given), folder.house, saved)


def suggestions(given: Record) -> Record:
    found = forms.suggestions(given["design"], tuple(given["path"]), folder.library(), folder.house)
    return {"suggestions": found}


def start_army(given: Record) -> Record:
    if given["like"]:
        return army_forms.copy_of(given["like"], folder.library(given["game"]))
    return army_forms.start(given["game"], "blank" if given["blank"] else "example")


def army(given: Record) -> army_forms.ArmyDraft:
    return army_forms.draft(given["army"], folder.library(), _edits(given), folder.house)


def entry_options(given: Record) -> unit_options.UnitOptions:
    return army_forms.entry_options(given["army"], given["unit"], folder.library(), folder.house)


def _edits(given: Record) -> list[Edit]:
    return [Edit(tuple(edit["path"]), edit["value"]) for edit in given["edits"]]
