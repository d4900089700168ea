"""Logs for the tests: a stored one, and one of a game that Warwright does not know."""

import json
from pathlib import Path

from warwright.tabletop.table.terrain import LOOKS

STORED = Path(__file__).parents[1] / "promises" / "format-1" / "log.json"
"""Never written again: it shows that a log kept from the first release still opens."""
MARKUP = '</script><img src=x onerror="alert(1)"><!-- & <b>'


def stored():
    return json.loads(STORED.read_text(encoding="utf-8"))


def saved(log, folder):
    path = folder / "log.json"
    path.write_text(json.dumps(log), encoding="utf-8")
    return path


def _mob(number, side, y, models=10):
    name = MARKUP if number == 1 else f"Mortek Guard {number}"
    x = 6 + 5 * (number % 10)
    member = {"id": 100 + number, "name": name, "character": False, "full": 10}
    return {
        "id": number,
        "side": side,
        "name": name,
        "members": [member | {"models": models, "wounds": models}],
        "bases": [[x + 1.1 * (n % 4), y + 1.1 * (n // 4), 0.5] for n in range(models)],
        "owners": [member["id"]] * models,
        "foes": [],
        "states": [],
    }


def _pieces():
    for n, look in enumerate([*LOOKS, "swamp"]):
        note = "held by A" if look == "marker" else ""
        piece = {"name": look, "look": look, "going": "open", "note": note}
        yield piece | {"id": 200 + n, "bases": [[3 + 5.4 * n, 39, 2.5]]}
        yield piece | {"id": 300 + n, "box": [3 + 5.4 * n, 5, 100, 4.5, 3], "side": "a"}


def foreign():
    """A hundred bases a side in a crowd, every look of terrain, and words that are new."""
    armies = [_mob(n, "a", 17) for n in range(1, 11)] + [_mob(n, "b", 23) for n in range(11, 21)]
    laid = {"turn": 0, "phase": "set-up", "kind": "muster", "text": "The hosts gather."}
    prayer = {
        "turn": 1,
        "phase": "hero phase of the second player",
        "kind": "constructor",
        "text": f"{MARKUP} (A) prays.",
        "unit": 1,
        "target": 15,
        "omen": {"of": ["doom"]},
        "dice": [{"name": MARKUP, "faces": [10, -2]}, {"name": "hit", "faces": [1, 6] * 40}],
        "wounds": [{"member": 115, "change": -3}],
        "units": [_mob(15, "b", 23, models=7)],
    }
    return stored() | {
        "game": "unheard-of",
        "names": {"a": MARKUP, "b": "Legion"},
        "scenario": {"name": MARKUP, "width": 60, "depth": 44, "deployment": 11, "turns": 5},
        "events": [laid | {"units": armies, "terrain": list(_pieces())}, prayer],
    }
