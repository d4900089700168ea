"""W1 to W4 against icepool and dyce. Every answer is checked before its time counts."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import peers
import workloads
from timing import Timed, print_table, race, shown

CASES = json.loads((Path(__file__).parent.parent / "tests/cases/workloads.json").read_text())
FLOORS = {"W1": 300, "W2": 100, "W3": 50, "W4": 300}
PEERS = {"icepool": peers.icepool_duel, "dyce": peers.dyce_duel, "loop": peers.float_loop}
W4_SAMPLE = 12


def _check(found, expected):
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9)


def _as_array(survivors, shape):
    chances = np.zeros(shape)
    for left, chance in survivors.items():
        chances[left] = chance
    return chances


def _volley():
    rivals = {"ours": workloads.volley, "icepool": peers.icepool_volley, "dyce": peers.dyce_volley}
    times = race(rivals, 30)
    pmf = times["ours"].answer.pmf
    _check(pmf[:81], CASES["W1"]["pmf_first_81"])
    for peer in ("icepool", "dyce"):
        _check(times[peer].answer, pmf)
    return times


def _duel(pair, rounds, laps):
    duels = {"ours": workloads.duel} | PEERS
    times = race({name: partial(duel, *pair, rounds) for name, duel in duels.items()}, laps)
    ours = times["ours"].answer.ended[0]
    for peer in PEERS:
        _check(_as_array(times[peer].answer, ours.shape), ours)
    return times


def _matrix():
    """The peers would take up to an hour, so they fight a sample and their times are scaled up."""
    units = workloads.w4_units()
    sample = Random(1).sample(range(len(units) ** 2), W4_SAMPLE)
    pairs = [(units[n // len(units)], units[n % len(units)]) for n in sample]

    def sampled(duel):
        return lambda: [duel(*pair, workloads.ROUNDS) for pair in pairs]

    rivals = {name: sampled(duel) for name, duel in (PEERS | {"alone": workloads.duel}).items()}
    times = race({"ours": partial(workloads.matrix, units)} | rivals, 3)
    ours = times["ours"].answer[sample]
    _check([found.ended[0] for found in times["alone"].answer], ours)
    for peer in PEERS:
        _check([_as_array(found, ours[0].shape) for found in times[peer].answer], ours)
    scale = len(units) ** 2 / W4_SAMPLE
    return times | {name: Timed(times[name].seconds * scale, None) for name in rivals}


def run() -> None:
    results = {
        "W1": _volley(),
        "W2": _duel(workloads.W2, workloads.ROUNDS, 8),
        "W3": _duel(workloads.W3, None, 1),
        "W4": _matrix(),
    }
    _check(results["W3"]["ours"].answer.beaten[2], CASES["W3"]["p_a_wins"])
    results["W4, one fight at a time"] = results["W4"] | {"ours": results["W4"]["alone"]}
    rows = []
    for name, times in results.items():
        ours = times["ours"].seconds
        fastest = min(times["icepool"].seconds, times["dyce"].seconds)
        loop = f"{times['loop'].seconds / ours:,.0f}" if "loop" in times else ""
        seconds = (shown(times[rival].seconds) for rival in ("ours", "icepool", "dyce"))
        rows.append((name, *seconds, f"{fastest / ours:,.0f}", str(FLOORS.get(name, "")), loop))
    heading = (
        "Workload",
        "Warwright",
        "icepool",
        "dyce",
        "Times faster",
        "Floor",
        "Than a float loop",
    )
    print_table("Against the peers", heading, *rows)
