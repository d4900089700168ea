"""The report of `optimise`."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.core.names import counted
from warwright.results.optimise import ChosenUnit, ConsideredUnit, Optimised, RivalScore
from warwright.views.report import Bars, Block, Remarks, Report, Sentence, Table, figure, not_played
from warwright.views.reports.armies import shares_table
from warwright.views.reports.coverage import coverage_sentence, missing_remarks
from warwright.views.reports.lab_wording import method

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
        blocks.append(Table(title, columns, [_trial(each) for each in result.battles]))
    blocks += [
        Bars(
            "The list's value against each enemy",
            [enemy.name for enemy in result.enemies],
            [enemy.value for enemy in result.enemies],
            [f"{enemy.value:.2f}" for enemy in result.enemies],
        ),
        *_considered(result.considered),
        shares_table(result.shares),
    ]
    # The duels' own gaps are mostly those of units that the list does not hold.
    in_duels = not_played(result.rules, "Not played in the duels")
    blocks += [each._replace(verbose=True) for each in in_duels]
    blocks += method(result.assumptions, result.rules)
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
    shown, rest = units[:_MOST_CONSIDERED], units[_MOST_CONSIDERED:]
    others = "\n".join(f"{unit.value:.2f} {_on_offer(unit)}" for unit in rest)
    return [
        Bars(
            "The units on offer with the most value",
            list(map(_on_offer, shown)),
            [unit.value for unit in shown],
            [f"{unit.value:.2f}" for unit in shown],
        ),
        Remarks([("The rest on offer", others)] if rest else [], verbose=True),
    ]


def _on_offer(unit: ConsideredUnit) -> str:
    return f"{unit.name} (taken)" if unit.taken else unit.name


def _described(unit: ChosenUnit) -> str:
    line = f"{unit.line}, joins {unit.joins}" if unit.joins else unit.line
    return f"{line} (insisted on)" if unit.insisted else line


def _trial(trial: RivalScore) -> list[str]:
    low, high = trial.interval
    share = ["", ""] if trial.share is None else [f"{trial.share:.0%}", f"{low:.0%} to {high:.0%}"]
    return [trial.rival, str(trial.won), str(trial.lost), str(trial.drawn), *share]
