"""The benchmark workloads give the answers of `tests/cases/workloads.json`."""

import numpy as np
import pytest

from benchmarks import workloads
from tests.support import cases, exactly
from warwright.combat.state import Side

CASES = cases("workloads")


def test_the_volley():
    found, expected = workloads.volley(), CASES["W1"]
    assert list(found.pmf[:81]) == exactly(expected["pmf_first_81"])
    assert (found.mean, len(found.pmf) - 1) == (exactly(expected["mean_exact"]), expected["max"])
    assert found.pmf @ (np.arange(361) - found.mean) ** 2 == exactly(expected["variance"])
    for amount in (20, 30, 40, 50):
        assert found.at_least(amount) == exactly(expected[f"p_at_least_{amount}"])


@pytest.mark.parametrize("name", ["W2", "W2_asymmetric"])
def test_five_rounds(name):
    found = workloads.duel(*getattr(workloads, name.upper()), 5)
    left = found.ended[0]
    figures = {
        "mean_a": found.survivors[Side.A].mean,
        "mean_b": found.survivors[Side.B].mean,
        "p_b_wiped": found.beaten[Side.B],
        "p_a_wiped": found.beaten[Side.A],
        "p_both_alive": found.beaten[0],
        "p_a_has_more": np.tril(left, -1).sum(),
        "p_equal": np.trace(left),
        "p_a10_b0": left[10, 0],
    }
    assert list(figures.values()) == exactly([CASES[name][key] for key in figures])


def test_to_the_finish():
    assert workloads.duel(*workloads.W3, None).beaten[Side.B] == exactly(CASES["W3"]["p_a_wins"])


def test_fights_in_a_batch_are_the_fights_one_at_a_time():
    units = workloads.w4_units()[:4]
    alone = [workloads.duel(a, b, 5).ended[0] for a in units for b in units]
    assert np.allclose(workloads.matrix(units), alone, rtol=0, atol=1e-13)


def test_a_fight_too_large_for_matrices_takes_the_same_course(monkeypatch):
    whole = workloads.duel(*workloads.W2_ASYMMETRIC, None)
    monkeypatch.setattr("warwright.combat.exact.shift._MATRICES_UP_TO", 0)
    windows = workloads.duel(*workloads.W2_ASYMMETRIC, None)
    assert np.allclose(windows.ended, whole.ended, rtol=0, atol=1e-13)
