"""A player's quick forecast of a charge, against the exact odds of the same round."""

import pytest

import warwright as ww
from tests.battles.regiments import scene
from tests.battles.stage import NORTH, SOUTH, evaluator_of
from warwright.tabletop.ai.blocks.forecasts import MeleeTerms

CHARGES = [
    ("whfb6", "20 Swordsmen", "20 Orc Boyz", "front"),
    ("whfb6", "5 Knights", "20 Goblins, standard", "front"),
    ("whfb6", "5 Knights", "25 Orc Boyz, standard", "flank"),
    ("whfb6", "20 Halberdiers", "20 Orc Boyz", "rear"),
    ("whfb6", "3 Trolls", "20 Swordsmen", "front"),
    ("whfb6", "30 Skeletons", "10 Crossbowmen", "front"),
    ("whfb6", "5 Boar Boyz", "20 Skeletons", "front"),
    ("whfb6", "Orc Boar Chariot", "20 Swordsmen", "front"),
    ("t9a", "5 Barrow Knights", "20 State Infantry, spear", "front"),
    ("t9a", "5 Barrow Knights", "30 State Infantry", "flank"),
    ("t9a", "20 State Infantry", "20 Skeletons", "front"),
    ("t9a", "20 State Infantry", "40 State Infantry", "front"),
]


@pytest.mark.parametrize(("game", "a", "b", "facing"), CHARGES)
def test_a_forecast_is_near_the_exact_losses_and_chance_of_breaking(game, a, b, facing):
    battle, *units = scene(game, [(a, 36, 12, NORTH)], [(b, 36, 24, SOUTH)])
    evaluator = evaluator_of(battle)
    summaries = [evaluator.appraise(unit).summary for unit in units]
    summaries = [s._replace(wounds=(u.wounds,)) for s, u in zip(summaries, units, strict=True)]
    found = evaluator.forecaster.melee(*summaries, MeleeTerms(facing, 0, rounds=(1.0,)))

    lines = [f"{line}, {unit.files} wide" for line, unit in zip((a, b), units, strict=True)]
    where = {} if facing == "front" else {facing: True}
    exact = ww.fight(*lines, game=game, charge="a", rounds=1, **where)
    breaks = exact.rounds[0].a_breaks, exact.rounds[0].b_breaks
    left = exact.survivors.a.mean, exact.survivors.b.mean
    for unit, losses, chance, models in zip(units, found, breaks, left, strict=True):
        assert losses.breaks == pytest.approx(chance, abs=0.13)
        if unit.members[0].wounds_each == 1:
            assert losses.share * unit.models == pytest.approx(unit.models - models, abs=0.5)
