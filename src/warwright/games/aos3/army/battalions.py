"""Core battalions, and the warscroll battalions that a Pitched Battle forbids."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from warwright.core.armies.audit import BattalionPlace
from warwright.core.errors import quoted
from warwright.core.names import did_you_mean, fold, listed
from warwright.games.aos3.army.choices import BATTALION, bare_name, other_entry
from warwright.games.aos3.army.lineup import UNIT, Lineup, LineupEntry

_NUMBER = re.compile(r" ?#?\d{1,3}$")
_SPAN = re.compile(r"^\d[-\d+]* ")
_MOST_ALIKE = 5
"""Further battalions of one kind that share their units. Placing the units is slow with many."""
_PLACES = {
    "commanders": "commanders",
    "sub_commanders": "sub-commanders",
    "troops": "troops",
    "monsters": "monsters",
    "artillery": "artillery",
    "monsters_or_artillery": "monsters or artillery",
}

_Spans = Mapping[str, tuple[int, int]]


class ExtraEnhancements(NamedTuple):
    """The further enhancements that an army's battalions give."""

    sure: int
    perhaps: int


def unnumbered(name: str) -> str:
    """Without the number that tells two battalions of one kind apart."""
    return _NUMBER.sub("", name)


def is_allies(name: str) -> bool:
    """BattleScribe lists allies as a force inside the army, as it once did battalions."""
    return fold(name) in (fold("Allies"), fold("Coalition"))


def check_battalions(army: Lineup) -> ExtraEnhancements:
    audit, book = army.audit, army.book
    tables = {k: v for k, v in book.tables["core_battalions"].items() if isinstance(v, Mapping)}
    known = {fold(name): name for name in tables}
    for member in army.of_kind(BATTALION):
        if not member.entry.facts:
            _forbid(army, bare_name(member.name))
    groups: dict[str, list[LineupEntry]] = {}
    for member in army.members:
        written = member.entry.pick.battalion
        if written and not (is_allies(written) and member.entry.facts):
            groups.setdefault(fold(written), []).append(member)
    empty = [name for name in army.force.choices.get("battalions", ()) if fold(name) not in groups]
    if any(m.entry.facts and m.entry.facts.places is None for m in army.members):
        return ExtraEnhancements(0, len(groups) + len(empty))  # The catalogue checks its own.
    # A line that was not understood may name a battalion.
    sure, perhaps = 0, sum(":" not in text or "attalion" in text for text in army.force.unread)
    for members in groups.values():
        written = members[0].entry.pick.battalion
        bare = unnumbered(written)
        name, offered = known.get(fold(bare)), _catalogue_places(members)
        if name or offered:
            # Some builders give a unit's kind of battalion, and not which one of that kind.
            alike = [n for n in empty if fold(unnumbered(n)) == fold(written)][:_MOST_ALIKE]
            empty = [n for n in empty if n not in alike]
            count, name = 1 + len(alike), name or bare
            each = offered or {
                p: (int(s["least"]), int(s["most"])) for p, s in tables[name].items()
            }
            spans = {place: (count * least, count * most) for place, (least, most) in each.items()}
            label = f"{name}, taken {count} times," if alike else name + written.removeprefix(bare)
            if offered:
                fitting = [{_key(p) for p in _places_of(member) if p.fits} for member in members]
                _check_places(army, label, spans, members, fitting)
            else:
                _check_members(army, label, spans, members)
            if name in book.rules["core-battalions"].numbers["magnificent"]:
                sure += count
        elif (other := other_entry(bare, book)) and other[1] == BATTALION:
            _forbid(army, bare)
        else:
            near = did_you_mean(bare, tables)
            audit.cannot_check(f"The battalion {quoted(written)}, which is unknown. {near}".strip())
            perhaps += 1
    for name in empty:
        audit.cannot_check(f"The battalion {quoted(name)}, whose units are not given.")
    return ExtraEnhancements(sure, perhaps + len(empty))


def _catalogue_places(members: list[LineupEntry]) -> _Spans:
    """A battalion's places as its catalogue has them, if that has all of its members."""
    if not all(member.entry.facts for member in members):
        return {}
    places = (place for member in members for place in _places_of(member))
    return {_key(p): (p.least, len(members) if p.most is None else p.most) for p in places}


def _places_of(member: LineupEntry) -> tuple[BattalionPlace, ...]:
    return (member.entry.facts and member.entry.facts.places) or ()


def _key(place: BattalionPlace) -> str:
    return _SPAN.sub("", place.name).lower()


def _forbid(army: Lineup, name: str) -> None:
    message = f"{name} is a warscroll battalion, and a Pitched Battle allows none."
    army.audit.problem("warscroll-battalions", message)


def _check_members(army: Lineup, name: str, spans: _Spans, members: list[LineupEntry]) -> None:
    # Another season's warscroll may have other Wounds.
    wounds = None if army.other_season else army.figure("commander_wounds")
    readings = [_possible_places(member, wounds) for member in members]
    possible = [set().union(*each) for each in readings]
    fits = _check_places(army, name, spans, members, possible)
    if fits and _misfit(spans, [set.intersection(*each) for each in readings]):
        why = "not all have profiles" + (" of the list's season" if army.other_season else "")
        army.audit.cannot_check(f"Whether the units of {name} fit it, as {why}.")


def _check_places(
    army: Lineup, name: str, spans: _Spans, members: list[LineupEntry], possible: list[set[str]]
) -> bool:
    """Report a battalion whose members cannot fill its places, and return whether they can."""
    if not (off := _misfit(spans, possible)):
        return True
    wanted = listed([f"{_span(*span)} {_place(key, span[1])}" for key, span in spans.items()])
    has = listed([f"{m.name} ({_describe(p)})" for m, p in zip(members, possible, strict=True)])
    message = f"{name} is {listed(off)}. It takes {wanted}, and has {has}."
    if _may_have_unread_members(army, members):
        army.audit.cannot_check(f"{message} What was not understood may settle that.")
    else:
        army.audit.problem("core-battalions", message)
    return False


def _may_have_unread_members(army: Lineup, members: list[LineupEntry]) -> bool:
    """Whether a line or an option that was not understood names their battalion."""
    kind = fold(unnumbered(members[0].entry.pick.battalion))
    others = (m.entry.pick.listed for m in army.members if not m.entry.pick.battalion)
    options = (option for entry in others if entry for option in entry.options)
    return any(kind in fold(text) for text in (*army.force.unread, *options))


def _possible_places(member: LineupEntry, commander_wounds: int | None) -> list[set[str]]:
    """The places that it can fill, for each thing that it may turn out to be."""
    if member.kind != UNIT:
        return [set()]
    leaders = [{"commanders"}, {"commanders", "sub_commanders"}]
    if member.mustered and commander_wounds and "Leader" in member.roles:
        return leaders[1:] if member.mustered.warscroll.wounds < commander_wounds else leaders[:1]
    if "Leader" in member.roles:
        return leaders
    readings = [_places(member.roles), *(_places(member.roles | {r}) for r in member.perhaps)]
    return readings + leaders if "Leader" in member.perhaps else readings


def _places(roles: frozenset[str]) -> set[str]:
    heavy = (("Behemoth", "monsters"), ("Artillery", "artillery"))
    places = {place for role, place in heavy if role in roles}
    return places | {"monsters_or_artillery"} if places else {"troops"}


def _misfit(spans: _Spans, members: Sequence[set[str]]) -> list[str]:
    """What is lacking or left over when the members are placed as well as they can be."""
    keys = list(spans)
    fillings = {(0,) * len(keys)}
    for places in members:
        fillings |= {
            (*filled[:n], filled[n] + 1, *filled[n + 1 :])
            for filled in fillings
            for n, key in enumerate(keys)
            if key in places and filled[n] < spans[key][1]
        }

    def lacking(filled: tuple[int, ...]) -> list[int]:
        return [max(0, spans[key][0] - n) for key, n in zip(keys, filled, strict=True)]

    best = min(sorted(fillings, reverse=True), key=lambda each: sum(lacking(each)) - sum(each))
    off = [f"{n} {_place(k, n)} short" for k, n in zip(keys, lacking(best), strict=True) if n]
    if over := len(members) - sum(best):
        off.append(f"{over} {'entry' if over == 1 else 'entries'} over")
    return off


def _span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least}-{most}"


def _place(key: str, number: int) -> str:
    singular = _PLACES.get(key, key).replace("s or", " or").removesuffix("s")
    return singular if number == 1 else _PLACES.get(key, key)


def _describe(places: set[str]) -> str:
    """What a member is, in a word or two."""
    kinds = [key for key in _PLACES if key in places - {"monsters_or_artillery"}]
    kinds += sorted(places - set(_PLACES))
    return listed([_place(key, 1) for key in kinds], "or") or "none of these"
