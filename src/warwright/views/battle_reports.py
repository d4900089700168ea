"""Reports of whole battles: the story of one, and the sum of many."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.battle_results import Battle, Replay
from warwright.core.names import counted
from warwright.views.report import (
    Block,
    Film,
    Remarks,
    Report,
    Sentence,
    Table,
    chance_bars,
    figure,
    percent,
    small_print,
)
from warwright.views.story import story

_MOST_OF_IT = 0.9
"""Of a list's points. A little may go on spells and battalions, which are no units."""
_IGNORED = "what Warwright does not play, and what it does but this battle never called on: "


def battle_report(battle: Battle) -> Report:
    names, table = battle.names, battle.scenario
    setting = Sentence(
        f"{names.a} (A, {_size(battle, 'a')}, {battle.players.a}) against "
        f"{names.b} (B, {_size(battle, 'b')}, {battle.players.b}), "
        f"in {table.name}, with seed {battle.seed}."
    )
    told: list[Block] = list(story(battle.replay)) if battle.replay else []
    notes = _small_print(battle)
    if battle.games == 1 and battle.replay:
        whole: list[Block] = [Film(battle.replay), setting, *told, *_services(battle), notes]
        return Report(_verdict(battle.replay), whole)
    low, high = map(percent, battle.interval)
    wins = battle.outcome
    answer = (
        f"{names.a} (A) wins {percent(battle.win_rate)} of {battle.games:,} "
        f"game{'s' * (battle.games > 1)} (95% interval {low} to {high}). "
        f"{names.b} (B) wins {percent(wins.b / battle.games)}, "
        f"and {percent(wins.draw / battle.games)} are drawn."
    )
    endings = [
        (
            f"{f'{each.winner.upper()} wins' if each.winner else 'Draw'}: {each.how}",
            each.games / battle.games,
        )
        for each in battle.endings
    ]
    length = Sentence(
        f"A game lasts {battle.mean_turns:.1f} turns on average, and costs A "
        f"{battle.losses.a:.0%} of its points and B {battle.losses.b:.0%}."
    )
    if battle.replay:
        told.insert(0, Sentence(f"Game {battle.replay.number}. {_verdict(battle.replay)}"))
    blocks: list[Block] = [
        *([Film(battle.replay)] if battle.replay else []),
        setting,
        chance_bars("How it ends", endings),
        length,
        *_services(battle),
        *told,
        notes,
    ]
    return Report(answer, blocks)


def _size(battle: Battle, side: str) -> str:
    total = getattr(battle.points, side)
    fielded = sum(unit.points for unit in battle.units if unit.side == side)
    short = f" with {figure(fielded)} on the table" if fielded < _MOST_OF_IT * total else ""
    return f"{figure(total)} points{short}"


def _small_print(battle: Battle) -> Remarks:
    """Else armour that was never struck would read as armour that Warwright takes no notice of."""
    lines = small_print(battle.assumptions, battle.rules).lines
    return Remarks([(label, _IGNORED * (label == "Ignored") + text) for label, text in lines])


def replay_report(replay: Replay) -> Report:
    names = replay.names
    setting = Sentence(
        f"{names.a} (A, {replay.players.a}) against {names.b} (B, {replay.players.b}), "
        f"in {replay.scenario.name}: game {replay.number} of seed {replay.seed}."
    )
    return Report(_verdict(replay), [Film(replay), setting, *story(replay)])


def _verdict(replay: Replay) -> str:
    length = f"after {counted(replay.turns, 'turn')}: {replay.how}"
    losses = f"A lost {replay.losses.a:.0%} of its points, and B {replay.losses.b:.0%}."
    if replay.winner is None:
        return f"It is a draw {length}. {losses}"
    return (
        f"{getattr(replay.names, replay.winner)} ({replay.winner.upper()}) wins {length}. {losses}"
    )


def _told_apart(names: list[str]) -> list[str]:
    """Namesakes are numbered in the order of their list, as they are on the table."""
    return [
        f"{name} {names[: at + 1].count(name)}" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]


def _services(battle: Battle) -> Iterator[Table]:
    once = battle.games == 1
    casts = any(unit.spells for unit in battle.units)
    columns = ["Unit", "Points", "Destroyed", "Per point", "Lost", "Broke", "Survived"]

    def share(chance: float) -> str:
        return ("yes" if chance else "no") if once else f"{chance:.0%}"

    for side in ("a", "b"):
        units = [unit for unit in battle.units if unit.side == side]
        rows = [
            [
                f"{unit.models} {name}" if unit.models > 1 else name,
                figure(unit.points),
                f"{unit.points_destroyed:,.0f}",
                f"{unit.points_destroyed / unit.points:.2f}" if unit.points else "",
                f"{unit.points_lost:,.0f}",
                share(unit.broke),
                share(unit.survived),
                *[f"{unit.spells:.{0 if once else 1}f}" if unit.spells else ""] * casts,
            ]
            for unit, name in zip(units, _told_apart([unit.name for unit in units]), strict=True)
        ]
        title = f"{getattr(battle.names, side)} ({side.upper()}): points destroyed and lost"
        yield Table(title + ("" if once else ", on average"), columns + ["Spells"] * casts, rows)
