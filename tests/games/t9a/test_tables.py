"""The table of a Ninth Age battle, for a list that states no points limit."""

import pytest

import warwright as ww


@pytest.mark.parametrize(("total", "width"), [(3998, 72), (3900, 60), (3470, 60), (3400, 48)])
def test_a_list_just_under_a_round_limit_gets_the_table_of_that_limit(tmp_path, total, width):
    army = tmp_path / "army.toml"
    unit = f'{{ name = "State Infantry", models = 20, points = {total} }}'
    army.write_text(f'game = "t9a"\nunits = [{unit}]\n', "utf-8")
    battle = ww.battle(army, army, seed=1, players=["random", "random"])
    assert (battle.points.a, battle.scenario.width) == (total, width)
    assert not any(each.startswith("table:") for each in battle.assumptions)
