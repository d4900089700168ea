"""The reports of `catalogues` and `catalogues remove`."""

from __future__ import annotations

from warwright.core.names import counted, fold
from warwright.results.catalogues import Catalogues, Removed
from warwright.views.report import Report, Sentence, Table, Verbatim


def catalogues_report(result: Catalogues) -> Report:
    kept = result.catalogues
    if not kept:
        return Report("No catalogue is kept. `warwright import FILE...` keeps one.", ())
    columns = ["Name", "Game", "Revision", "Units", "With a profile"]
    rows = [
        [each.name, each.game, str(each.revision or ""), str(each.units), str(each.can_fight)]
        for each in kept
    ]
    if len({fold(each.name) for each in kept}) < len(kept):
        columns.append("Id")
        rows = [[*row, each.id] for row, each in zip(rows, kept, strict=True)]
    units = counted(sum(each.units for each in kept), "unit")
    answer = f"{counted(len(kept), 'catalogue')}, with {units}."
    advice = Sentence("`warwright catalogues remove NAME` removes one, and says how to undo that.")
    return Report(answer, [Table("", columns, rows, (0, 1, 5)), advice])


def removal_report(removed: Removed) -> Report:
    if removed.units is None:
        answer = f"Removed {removed.name}, which could not be read."
        return Report(answer, [Verbatim(f"It is set aside as {removed.set_aside}")])
    undo = Verbatim(f'To have it back, run: warwright import "{removed.set_aside}"')
    return Report(f"Removed {removed.name}, with its {counted(removed.units, 'unit')}.", [undo])
