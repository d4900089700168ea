"""Holds a battle to the laws of the table from its log alone, with geometry of its own."""

from collections import Counter
from itertools import combinations, pairwise
from math import cos, dist, radians, sin

from tests.battles.challenge_referee import check_challenges
from tests.battles.gun_referee import check_guns

ROUNDING = 0.06
"""The log gives hundredths of an inch and of a degree."""


def corners(box):
    """The front two first."""
    x, y, heading, width, depth = box
    ux, uy = cos(radians(heading)), sin(radians(heading))
    return [
        (x + right * width / 2 * uy + ahead * depth / 2 * ux,
         y - right * width / 2 * ux + ahead * depth / 2 * uy)
        for right, ahead in ((-1, 1), (1, 1), (1, -1), (-1, -1))
    ]  # fmt: skip


def _parts(unit):
    return [unit["box"], *unit.get("tail", ())]


def _solids(unit):
    """Each a list of corners and a radius."""
    if "box" in unit:
        return [(corners(box), 0) for box in _parts(unit)]
    return [([(x, y)], radius) for x, y, radius in unit["bases"]]


def _bounds(unit):
    if "box" in unit:
        centre = unit["box"][:2]
        return centre, max(dist(centre, p) for box in _parts(unit) for p in corners(box))
    centre = unit["bases"][0][:2]
    return centre, max(dist(centre, base[:2]) + base[2] for base in unit["bases"])


def _apart(one, other):
    """The widest gap along any direction that could part two solids."""
    (ours, r), (theirs, s) = one, other
    axes = [(q[0] - p[0], q[1] - p[1]) for p in ours for q in theirs]
    for points in (ours, theirs):
        if len(points) == 4:
            axes += [(points[1][0] - p[0], points[1][1] - p[1]) for p in (points[0], points[2])]
    gaps = []
    for dx, dy in axes:
        length = dist((0, 0), (dx, dy))
        if length:
            a, b = ([(x * dx + y * dy) / length for x, y in each] for each in (ours, theirs))
            gaps.append(max(min(b) - max(a), min(a) - max(b)))
    return max(gaps, default=0) - r - s


def gap(unit, other):
    return min(_apart(a, b) for a in _solids(unit) for b in _solids(other))


def _overlap(unit, other):
    (here, r), (there, s) = _bounds(unit), _bounds(other)
    return dist(here, there) < r + s and gap(unit, other) < -ROUNDING


def travelled(before, after):
    """The farthest that a front corner or any base has gone."""
    if "box" in before:
        return max(map(dist, corners(before["box"])[:2], corners(after["box"])[:2]))
    return max(dist(a[:2], b[:2]) for a, b in zip(before["bases"], after["bases"], strict=True))


def _stayed(before, after):
    """Whether models have only been added or taken away."""
    if "box" in before and "box" in after:
        fronts = [corners(unit["box"])[:2] for unit in (before, after)]
        middles = [[(p + q) / 2 for p, q in zip(*front, strict=True)] for front in fronts]
        return dist(*middles) <= ROUNDING and before["box"][2] == after["box"][2]
    if "bases" in before and "bases" in after:
        kept = sum(base in before["bases"] for base in after["bases"])
        return kept or len(after["bases"]) == 1
    return False


def _check_move(event, before, after):
    mover = event.get("unit") == after["id"]
    if mover and "allowance" in event and ("box" in before) == ("box" in after):
        inches = travelled(before, after)
        assert inches <= event["allowance"] + ROUNDING, f"moved {inches:.2f}"
    elif mover and event["kind"] == "align":
        assert travelled(before, after) <= 1.5 * after["box"][3] + 1, "slid too far to align"
    elif mover and event["kind"] == "reform":
        (here, r), (there, s) = _bounds(before), _bounds(after)
        assert dist(here, there) <= r + s + 1, "reformed somewhere else"
    elif not (mover and event["kind"] == "deploy"):
        assert _stayed(before, after), f"{after['name']} moved without an allowance"


def _check_place(unit, units, table):
    # Every base of an Age of Sigmar garrison has the shape of its building.
    is_inside = "garrison" in unit.get("states", ())
    for other in units.values():
        if is_inside and "garrison" in other.get("states", ()):
            continue
        assert other is unit or not _overlap(unit, other), f"{unit['name']} on {other['name']}"
    for points, radius in _solids(unit):
        for x, y in points:
            low = min(x, y, table["width"] - x, table["depth"] - y) - radius
            assert low > -ROUNDING, f"{unit['name']} is off the table"
    for a, b in combinations(() if is_inside else unit.get("bases", ()), 2):
        assert dist(a[:2], b[:2]) > a[2] + b[2] - ROUNDING, f"{unit['name']} stands on itself"
    if "tail" in unit:
        _check_bends(unit)


def _check_bends(unit):
    for a, b in combinations(_solids(unit), 2):
        assert _apart(a, b) > -ROUNDING, f"{unit['name']} stands on itself"
    ranks = sum(box[4] for box in _parts(unit)) / unit["base"][1]
    assert abs(ranks - round(ranks)) < ROUNDING, f"{unit['name']} has {ranks} ranks"
    # A last rank narrows about its middle, and so draws in from the corner of its bend.
    for ahead, behind in pairwise(_parts(unit)) if round(ranks) > 1 else ():
        joints = map(dist, corners(ahead)[:1:-1], corners(behind)[:2])
        assert min(joints) < ROUNDING, f"{unit['name']} is in pieces"


def check(log):
    """`log` is a replay's JSON. Returns how many events there were of each kind."""
    units, wounds, awakened = {}, {}, set()
    for number, event in enumerate(log["events"]):
        try:
            _follow(event, units, wounds, log["scenario"], awakened)
        except AssertionError as error:
            at = f"seed {log['seed']}, game {log['number']}, event {number}, {event['text']}"
            raise AssertionError(f"{at}: {error}") from None
    check_guns(log)
    check_challenges(log)
    assert log["events"][-1]["kind"] == "end"
    assert 1 <= log["turns"] <= log["scenario"]["turns"]
    return Counter(event["kind"] for event in log["events"])


def _follow(event, units, wounds, table, awakened):
    for entry in event.get("wounds", ()):
        wounds[entry["member"]] = wounds.get(entry["member"], 0) + entry["change"]
        if entry["cause"] == "awakened":
            awakened.add(entry["member"])
    moved, left = [], []
    for unit in event.get("units", ()):
        before = units.pop(unit["id"], None)
        if before:
            left += [member["id"] for member in before["members"]]
        if unit.get("gone"):
            continue
        units[unit["id"]] = unit
        if before is None or any(
            before.get(key) != unit.get(key) for key in ("box", "tail", "bases")
        ):
            moved.append(unit)
            if before:
                _check_move(event, before, unit)
    for unit in moved:
        _check_place(unit, units, table)
    members = {m["id"]: m for unit in units.values() for m in unit["members"]}
    for member in members.values():
        if event["kind"] == "deploy":
            wounds.setdefault(member["id"], member["wounds"])
        assert member["wounds"] == wounds.get(member["id"]), f"{member['name']}'s wounds"
        assert 0 <= member["wounds"] <= member["full"] * (2 if member["id"] in awakened else 1)
    if event["kind"] != "reserve":
        assert not any(wounds[n] for n in left if n not in members), "living models vanished"
