"""Whole fights of real units: their time beside one dyce volley, start-up, and the limits."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from time import process_time

import peers
from timing import print_table, process, race, shown

import warwright as ww

FIGHTS = {
    "arcana": ("March Swords", "Antler Warriors", "Margrave"),
    "whfb6": ("Swordsmen, standard", "Orc Boyz, standard", "Captain"),
    "t9a": ("State Infantry, spear, standard", "Skeletons, spear, standard", "Marshal"),
    "aos3": ("Mortek Guard", "Freeguild Guard", "Liege-Kavalos"),
}
"""For each game: two units, and a character to join the first."""

HARDER = {
    "whfb6": ("Knights", "Black Knights"),
    "t9a": ("Barrow Knights", "Electoral Cavalry"),
    "aos3": ("Kavalos Deathriders, Crematorians", "Greatswords"),
}
"""Fights with more blows or steps to a round than is usual."""

RIVALS = {
    "arcana": "Margrave",
    "whfb6": "Captain",
    "t9a": "Barrow King",
    "aos3": "Freeguild General",
}
"""For each game, a character to join the second unit of `FIGHTS`."""

UNBREAKABLE = {
    "arcana": ("March Swords, fearless", "Antler Warriors, fearless"),
    "whfb6": ("Skeletons", "Grave Guard"),
    "t9a": ("Skeletons", "Skeletons, spear"),
    "aos3": ("Mortek Guard", "Mortek Guard, spear"),
}

_LED_SKELETONS = "115 Skeletons, spear, with (Barrow King)"

MAIN_JOB = ("5 Barrow Knights, standard", "20 State Infantry, standard", "--charge", "a")


def _command(*arguments):
    return process("-m", "warwright", "fight", *arguments)


def forty() -> None:
    rows = []
    for game, (a, b, character) in FIGHTS.items():
        fight = partial(ww.fight, charge="a", game=game)
        led, rival = f"40 {a}, with ({character})", f"40 {b}, with ({RIVALS[game]})"
        cells = _beside_dyce(
            12, partial(fight, f"40 {a}", f"40 {b}"), partial(fight, led, f"40 {b}")
        )
        rows.append(
            (game, f"{a} against {b}", *cells, *_beside_dyce(3, partial(fight, led, rival)))
        )
    for game, (a, b) in HARDER.items():
        fight = partial(ww.fight, f"40 {a}", f"40 {b}", charge="a", game=game)
        rows.append((game, f"{a} against {b}", *_beside_dyce(4, fight), "", ""))
    heading = (
        "Game",
        "40 against 40",
        "Time (of dyce's W1)",
        "With a character",
        "With one on each side",
    )
    print_table("A fight to the finish", heading, *rows)


def _beside_dyce(laps: int, *fights: Callable[[], object]) -> list[str]:
    """In processor time, as the longer of two rivals is the more often interrupted."""
    rivals = {"dyce": peers.dyce_volley} | {str(n): fight for n, fight in enumerate(fights)}
    dyce, *times = (timed.seconds for timed in race(rivals, laps, process_time).values())
    return [f"{shown(time)} ({time / dyce:.2f})" for time in times]


def start_up() -> None:
    jobs = {"The README's fight": MAIN_JOB}
    jobs |= {
        g: (f"20 {a}", f"20 {b}", "--game", g) for g, (a, b, _) in FIGHTS.items() if g != "t9a"
    }
    rows = []
    for name, job in jobs.items():
        laps = [(process("-c", "import numpy"), _command(*job)) for _ in range(10)]
        numpy, ours = (min(runs) for runs in zip(*laps, strict=True))
        assert ours.status == 0
        ratio = f"{ours.seconds / numpy.seconds:.1f}"
        rows.append((name, shown(ours.seconds), ratio, f"{ours.megabytes:.0f} MB"))
    print_table("A whole process", ("Fight", "Time", "Times `import numpy`", "Memory"), *rows)


def limits() -> None:
    rows = []
    for game, breaking in FIGHTS.items():
        for a, b in (breaking[:2], UNBREAKABLE[game]):
            run = _command(
                f"400 {a}, 10 wide", f"400 {b}, 10 wide", "--game", game, "--charge", "a"
            )
            assert run.status == 0
            rows.append((game, f"{a} against {b}", shown(run.seconds), f"{run.megabytes:.0f} MB"))
    for what, job in {
        "models": ("5000 Zombies", "Zombies"),
        "states": ("1000 Bruisers", "1000 Bruisers"),
        "work": ("900 Ghouls, 200 wide", "900 Ghouls, 200 wide"),
        "work foreseen": ("115 State Infantry, spear, with (Marshal)", _LED_SKELETONS),
        "dice": ("900 Ghouls, 900 wide, +100 attacks", "900 Ghouls, 900 wide"),
    }.items():
        run = _command(*job)
        assert run.status == 2
        rows.append(("t9a", f"refused: {what}", shown(run.seconds), f"{run.megabytes:.0f} MB"))
    print_table(
        "400 wounds a side, and past the limits", ("Game", "Fight", "Time", "Memory"), *rows
    )
