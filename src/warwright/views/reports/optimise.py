"""The report of `optimise`."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.core.names import counted
from warwright.results.optimise import ChosenUnit, ConsideredUnit, Optimised, RivalScore
from warwright.views.figures import bars, figure
from warwright.views.report import Block, Remarks, Report, Sentence, Table, remarks
from warwright.views.reports.armies import shares_table
from warwright.views.reports.coverage import coverage_sentence, missing_remarks
from warwright.views.reports.notes import lab_small_print, not_played

_MOST_CONSIDERED = 8
_CAVEAT = (
    "It is chosen by duels, and is a place to start. In test battles such lists mostly beat random "
    "ones, and often lost to the sample armies and to lists that only repeat the best buy."
)
_WORTH = (
    "Worth is an estimate of the enemy's points that a unit can match, with nothing counted for "
    "magic, leadership or any rule that is not played. Value is worth for each point, so 1 is even."
)


def optimise_report(result: Optimised) -> Report:
    rows = [(figure(u.points), f"{u.worth:,.0f}", _described(u)) for u in result.units]
    blocks: list[Block] = [Table("", ("Points", "Worth", "Unit"), rows, (2,)), Sentence(_WORTH)]
    blocks.append(Remarks([("Unchecked", sentence) for sentence in result.unchecked]))
    if result.battles:
        columns = ("Against", "Won", "Lost", "Drawn", "Of decided games", "95% interval")
        title = f"In whole battles, from seed {result.seed}"
        blocks.append(Table(title, columns, [_score_row(each) for each in result.battles]))
    values = ((enemy.name, enemy.value) for enemy in result.enemies)
    blocks += [
        bars("The list's value against each enemy", values, "{:.2f}".format),
        *_considered(result.considered),
        shares_table(result.shares),
    ]
    # The duels' own gaps are mostly those of units that the list does not hold.
    blocks += not_played(result.rules, "Not played in the duels", verbose=True)
    blocks += lab_small_print(result.assumptions, result.rules)
    return Report(_answer(result), [Sentence(_CAVEAT), *missing_remarks(result.coverage), *blocks])


def _answer(result: Optimised) -> str:
    whose = f" of {result.faction}" if result.faction else ""
    size = f"{counted(len(result.units), 'unit')}, at {figure(result.total)} of {result.limit:,}"
    legal = "It is legal." if result.legal else "It breaks no rule that could be checked."
    sentences = [f"A suggested list{whose}: {size} points.", legal]
    if result.coverage.missing:
        sentences.append(coverage_sentence(result.coverage))
    return " ".join(sentences)


def _considered(units: Sequence[ConsideredUnit]) -> list[Block]:
    best = ((_on_offer(unit), unit.value) for unit in units[:_MOST_CONSIDERED])
    rest = "\n".join(f"{unit.value:.2f} {_on_offer(unit)}" for unit in units[_MOST_CONSIDERED:])
    return [
        bars("The units on offer with the most value", best, "{:.2f}".format),
        remarks({"The rest on offer": rest}, verbose=True),
    ]


def _on_offer(unit: ConsideredUnit) -> str:
    return f"{unit.name} (taken)" if unit.taken else unit.name


def _described(unit: ChosenUnit) -> str:
    line = f"{unit.line}, joins {unit.joins}" if unit.joins else unit.line
    return f"{line} (insisted on)" if unit.insisted else line


def _score_row(score: RivalScore) -> list[str]:
    low, high = score.interval
    share = ["", ""] if score.share is None else [f"{score.share:.0%}", f"{low:.0%} to {high:.0%}"]
    return [score.rival, str(score.won), str(score.lost), str(score.drawn), *share]
