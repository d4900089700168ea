"""The script that fits the tactician's weights."""

import numpy as np
import pytest


@pytest.mark.slow
def test_the_fit_finds_the_ratios_that_made_the_gains():
    tune = pytest.importorskip("benchmarks.tune", reason="it needs SciPy, of the extra `bench`")
    random, true = np.random.default_rng(1), tune.GUESSES.copy()
    won, threat = (tune.NAMES.index(name) for name in ("won", "threat"))
    true[threat] *= 2
    surpluses = random.normal(0, 40, (3000, len(true)))
    gains = surpluses @ true / 2 + random.normal(0, 20, len(surpluses))
    experiments = [
        tune.Experiment((n % 5,), surplus, (1.0,), gain + 500 * (n % 5))
        for n, (surplus, gain) in enumerate(zip(surpluses, gains, strict=True))
    ]
    fitted, _ = tune.fit(experiments, tune.GUESSES)
    assert fitted[threat] / fitted[won] == pytest.approx(true[threat] / true[won], rel=0.1)
