"""The reports of `odds`, `fight` and `chance`."""

from __future__ import annotations

from itertools import accumulate

from warwright.results.combat import Chance, Comparison, Fight, Odds, Sides
from warwright.views.figures import bars, distribution_bars, figure, percent
from warwright.views.report import Block, Remarks, Report, Sentence, Table, Trend
from warwright.views.reports.notes import with_notes

_WORTH_A_LINE = 0.0005
_ROUNDS_SHOWN = 6


def _sides(result: Odds | Fight, a: str, b: str) -> Remarks:
    def priced(line: str, points: float | None) -> str:
        if points is None:
            return f"{line} (no full price)" if isinstance(result, Fight) else line
        return f"{line} ({figure(points)} pts)"

    lines, points = result.lines, result.points
    return Remarks([(a, priced(lines.a, points.a)), (b, priced(lines.b, points.b))])


def _step_averages(odds: Odds) -> dict[str, float]:
    steps = odds.steps
    return {
        "Attacks": steps.attacks,
        "Hits": steps.hits,
        "Wounds": steps.wounds,
        "Past armour": steps.unsaved,
        "Mortal wounds": steps.mortal_wounds,
        "Damage": odds.damage.mean,
    }


def _steps(odds: Odds) -> list[Table]:
    averages = {step: f"{mean:.2f}" for step, mean in _step_averages(odds).items() if mean}
    if len(averages) < 2:
        return []
    return [Table("Step by step, on average", list(averages), [list(averages.values())], ())]


def odds_report(odds: Odds) -> Report:
    answer = f"{odds.names.a} against {odds.names.b}: {odds.damage.mean:.2f} damage on average"
    lost, slain = f"{odds.lost.mean:.2f}", f"{odds.slain.mean:.2f}"
    if lost not in (f"{odds.damage.mean:.2f}", slain):
        answer += f", {lost} wounds removed"
    answer += f" and {slain} models slain."
    if odds.destroyed > _WORTH_A_LINE:
        answer += f" The chance of destroying the target is {percent(odds.destroyed)}."
    blocks: list[Block] = [
        _sides(odds, "Attacker", "Target"),
        *_steps(odds),
        distribution_bars("Damage", odds.damage),
    ]
    if slain != f"{odds.damage.mean:.2f}":
        blocks.append(distribution_bars("Models slain", odds.slain))
    return with_notes(Report(answer, blocks), odds.assumptions, odds.rules)


def odds_comparison(comparison: Comparison[Odds]) -> Report:
    rows = comparison.rows
    means = [row.result.damage.mean for row in rows]
    best, worst = rows[means.index(max(means))], rows[means.index(min(means))]
    first = rows[0].result
    one_target = len({row.result.lines.b for row in rows}) == 1
    who = f"{first.names.a} against {first.names.b}" if one_target else first.names.a
    answer = f"{who}: {max(means):.2f} damage on average"
    if max(means) - min(means) < 1e-9:
        answer += ", in every case."
    else:
        answer += f" at best ({best.label}), and {min(means):.2f} at worst ({worst.label})."
    sides = _sides(first, "Attacker", "Target").lines
    blocks: list[Block] = [
        Remarks(sides if one_target else sides[:1]),
        bars("Mean damage", ((r.label, r.result.damage.mean) for r in rows), "{:.2f}".format),
    ]
    averages = [_step_averages(row.result) for row in rows]
    steps = [step for step in averages[0] if any(each[step] for each in averages)]
    columns = ["Option" if one_target else "Target", *steps]
    figures = [
        [row.label, *(f"{each[step]:.2f}" for step in steps)]
        for row, each in zip(rows, averages, strict=True)
    ]
    if one_target:
        columns += ["Slain", "Destroyed"]
        for cells, row in zip(figures, rows, strict=True):
            cells += [f"{row.result.slain.mean:.2f}", percent(row.result.destroyed)]
    blocks.append(Table("On average", columns, figures))
    return with_notes(Report(answer, blocks), comparison.assumptions, comparison.rules)


def _names(fight: Fight) -> Sides[str]:
    a, b = fight.names.a, fight.names.b
    return Sides(a, b) if a != b else Sides(f"{a} (A)", f"{b} (B)")


def _verdict(fight: Fight) -> str:
    names, outcome = _names(fight), fight.outcome
    (top, winner), (rest, loser) = sorted(
        [(outcome.a, names.a), (outcome.b, names.b)], reverse=True
    )
    if outcome.undecided > 1 - 1e-9:
        return f"The fight of {names.a} and {names.b} stays undecided."
    if outcome.undecided > 0.5:
        wins = f"{percent(top)} won by {winner} and {percent(rest)} by {loser}"
        return f"{percent(outcome.undecided)} of these fights are left undecided, with {wins}."
    if percent(top) == percent(rest):
        verdict = f"{names.a} and {names.b} are evenly matched, with {percent(top)} each"
    else:
        verdict = f"The odds favour {winner}: {percent(top)} against {percent(rest)} for {loser}"
    if outcome.undecided > _WORTH_A_LINE:
        return f"{verdict}, with {percent(outcome.undecided)} undecided."
    return f"{verdict}, in {fight.mean_rounds:.1f} rounds on average."


def fight_report(fight: Fight) -> Report:
    names, outcome = _names(fight), fight.outcome
    endings = [
        (f"{winner} wins: {loser} {fate}", chance)
        for winner, loser, beaten in (("A", "B", fight.beaten.b), ("B", "A", fight.beaten.a))
        for fate, chance in (
            ("is destroyed", beaten.destroyed),
            ("breaks and is caught", beaten.caught),
            ("breaks and escapes", beaten.escaped),
        )
    ]
    endings += [("Both fall or flee", outcome.both_destroyed), ("Undecided", outcome.undecided)]
    left = [
        distribution_bars(f"{name} left standing: {survivors.mean:.1f} on average", survivors)
        for name, survivors in ((names.a, fight.survivors.a), (names.b, fight.survivors.b))
    ]
    blocks: list[Block] = [
        _sides(fight, "A", "B"),
        bars("How it ends", [ending for ending in endings if ending[1] > _WORTH_A_LINE]),
        *left,
        *_round_by_round(fight),
    ]
    if fight.charge_arrives is not None:
        arrives = f"The charge arrives {percent(fight.charge_arrives)} of the time."
        blocks.insert(0, Sentence(f"{arrives} The odds are for when it does."))
    return with_notes(Report(_verdict(fight), blocks), fight.assumptions, fight.rules)


def _round_by_round(fight: Fight) -> list[Block]:
    rounds = [each for each in fight.rounds if each.reached > _WORTH_A_LINE]
    columns = {
        "Reached": [each.reached for each in rounds],
        "A wins it": [each.a_wins for each in rounds],
        "Neither": [each.tie for each in rounds],
        "B wins it": [each.b_wins for each in rounds],
        "A breaks": [each.a_breaks for each in rounds],
        "B breaks": [each.b_breaks for each in rounds],
    }
    columns = {name: chances for name, chances in columns.items() if any(chances)}
    rows = [
        (str(number), *map(percent, chances))
        for number, chances in enumerate(zip(*columns.values(), strict=True), 1)
    ]
    series = {"Still fighting as it begins": columns["Reached"]} | {
        f"{side} has broken by its end": list(accumulate(columns[f"{side} breaks"]))
        for side in "AB"
        if f"{side} breaks" in columns
    }
    title = "Round by round" + (f", the first {_ROUNDS_SHOWN}" if len(rows) > _ROUNDS_SHOWN else "")
    table = Table(title, ("Round", *columns), rows[:_ROUNDS_SHOWN], words=())
    return [Trend("Rounds", series), table] if len(rows) > 1 else [table]


def fight_comparison(comparison: Comparison[Fight]) -> Report:
    rows = comparison.rows
    wins = [row.result.outcome.a for row in rows]
    first, best = rows[0].result, rows[wins.index(max(wins))]
    names = _names(first)
    answer = f"The best chance for {names.a} against {names.b} is {percent(max(wins))}"
    answer += f" ({best.label})" + ("." if best is rows[0] else f", up from {percent(wins[0])}.")
    figures = [{"Option": row.label, **_fight_figures(row.result)} for row in rows]
    blocks: list[Block] = [
        _sides(first, "A", "B"),
        bars("A wins", [(row.label, row.result.outcome.a) for row in rows]),
        Table("", list(figures[0]), [list(each.values()) for each in figures]),
    ]
    return with_notes(Report(answer, blocks), comparison.assumptions, comparison.rules)


def _fight_figures(fight: Fight) -> dict[str, str]:
    outcome, arrives = fight.outcome, fight.charge_arrives
    return {
        "Points": figure(fight.points.a) or "?",
        "A wins": percent(outcome.a),
        "B wins": percent(outcome.b),
        "Neither": percent(outcome.both_destroyed + outcome.undecided),
        "Rounds": f"{fight.mean_rounds:.1f}",
        "A left": f"{fight.survivors.a.mean:.1f}",
        "B left": f"{fight.survivors.b.mean:.1f}",
    } | ({} if arrives is None else {"Charge arrives": percent(arrives)})


def chance_report(chance: Chance) -> Report:
    stages = [(stage.label, stage.chance) for stage in chance.stages]
    ends = [("Succeeds", chance.chance), ("Fails", 1 - chance.chance)]
    blocks: list[Block] = [bars("", ends)]
    if stages:
        blocks.append(bars("Along the way", stages))
    if chance.losses is not None:
        title = f"Losses: {chance.losses.mean:.2f} on average"
        blocks.append(distribution_bars(title, chance.losses))
    answer = f"The chance that {chance.outcome} is {percent(chance.chance)}."
    return with_notes(Report(answer, blocks), chance.assumptions, chance.rules)
