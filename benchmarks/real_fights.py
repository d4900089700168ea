"""Whole fights of real units: their time beside one dyce volley, start-up, and the limits."""

from __future__ import annotations

from functools import partial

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
    "arcana": ("March Swords, with (Margrave)", "Antler Warriors, with (Margrave)"),
    "whfb6": ("Knights", "Black Knights"),
    "t9a": ("Barrow Knights", "Electoral Cavalry"),
    "aos3": ("Kavalos Deathriders, Crematorians", "Greatswords"),
}
"""Fights with more blows, pools or steps to a round than is usual."""

UNBREAKABLE = {
    "arcana": ("March Swords, fearless", "Antler Warriors, fearless"),
    "whfb6": ("Skeletons", "Grave Guard"),
    "t9a": ("Skeletons", "Skeletons, spear"),
    "aos3": ("Mortek Guard", "Mortek Guard, spear"),
}

MAIN_JOB = ("5 Barrow Knights, standard", "20 State Infantry, standard", "--charge", "a")


def _command(*arguments):
    return process("-m", "warwright", "fight", *arguments)


def forty() -> None:
    rows = []
    for game, (a, b, character) in FIGHTS.items():
        fight = partial(ww.fight, b=f"40 {b}", charge="a", game=game)
        rivals = {
            "dyce": peers.dyce_volley,
            "plain": partial(fight, f"40 {a}"),
            "led": partial(fight, f"40 {a}, with ({character})"),
        }
        times = {name: timed.seconds for name, timed in race(rivals, 25).items()}
        cells = (f"{shown(times[n])} ({times[n] / times['dyce']:.2f})" for n in ("plain", "led"))
        rows.append((game, f"{a} against {b}", *cells))
    for game, (a, b) in HARDER.items():
        fight = partial(ww.fight, f"40 {a}", f"40 {b}", charge="a", game=game)
        dyce, ours = (
            t.seconds for t in race({"dyce": peers.dyce_volley, "ours": fight}, 2).values()
        )
        rows.append((game, f"{a} against {b}", f"{shown(ours)} ({ours / dyce:.1f})", ""))
    heading = "Game", "40 against 40", "Time (of dyce's W1)", "With a character"
    print_table("A fight to the finish", heading, *rows)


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
        "dice": ("900 Ghouls, 900 wide, +100 attacks", "900 Ghouls, 900 wide"),
    }.items():
        run = _command(*job)
        assert run.status == 2
        rows.append(("t9a", f"refused: {what}", shown(run.seconds), f"{run.megabytes:.0f} MB"))
    print_table(
        "400 wounds a side, and past the limits", ("Game", "Fight", "Time", "Memory"), *rows
    )
