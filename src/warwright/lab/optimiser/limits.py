"""A game's limits, learned from its own `check`, so that legality is written only once.

Each candidate is checked alone and as a pair. An allowance whose margin moves in equal steps is a
linear limit. Any other problem that `check` finds in a list becomes a ban, and the solver retries.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from warwright.core.armies.audit import Allowance, Audit
from warwright.core.pricing.prices import Problem, tidy
from warwright.lab.duels.duelists import design_key
from warwright.lab.optimiser.candidates import Candidate, by_design
from warwright.lab.optimiser.validate import Validator

_Key: TypeAlias = tuple[str, str, bool]
"""An allowance's label, what it counts, and whether this is its upper end."""
_Margins: TypeAlias = dict[_Key, tuple[Fraction | int, Allowance]]


class LinearLimit(NamedTuple):
    """Each term is multiplied by the copies taken of its candidate. The sum is at least `least`."""

    why: str
    terms: Mapping[int, float]
    least: float


class Ban(NamedTuple):
    """A list is illegal if it has the given number from every group, and none of the `cures`."""

    why: str
    groups: tuple[tuple[frozenset[int], int], ...]
    cures: frozenset[int]


def at_most(why: str, terms: Mapping[int, float], most: float) -> LinearLimit:
    return LinearLimit(why, {n: -term for n, term in terms.items()}, -most)


@dataclass(frozen=True)
class GameLimits:
    candidates: Sequence[Candidate]
    validator: Validator
    lenient: bool = False
    """Whether an entry of unknown category counts wherever that would make a list legal."""
    by_catalogue: bool = False
    """Whether to run the units' catalogue too. That is slow, so it waits for a first list."""

    def limits(self) -> Iterator[LinearLimit]:
        empty = self._margins([])
        steps: dict[_Key, dict[int, Fraction | int]] = defaultdict(dict)
        starts = defaultdict(set, {key: {margin} for key, (margin, _) in empty.items()})
        seen = defaultdict(list, {key: [allowance] for key, (_, allowance) in empty.items()})
        for n in range(len(self.candidates)):
            pair = self._margins([n, n])
            for key, (margin, allowance) in self._margins([n]).items():
                twice, again = pair.get(key, (margin, allowance))
                seen[key] += allowance, again
                if step := twice - margin:
                    steps[key][n] = step
                    starts[key].add(margin - step)
                elif margin < 0 and key not in empty:
                    yield at_most(self._why(key, [allowance]), {n: 1}, 0)
        under = self._under_each_general([key for key in empty if len(starts[key]) == 1], steps)
        for key, start in starts.items():
            if len(start) == 1:
                terms = {n: float(step) for n, step in steps[key].items()}
                limit = LinearLimit(self._why(key, seen[key]), terms, -float(min(start)))
                yield from _by_general(limit, under.get(key, {}))

    def _under_each_general(
        self, keys: Sequence[_Key], steps: Mapping[_Key, Mapping[int, Fraction | int]]
    ) -> dict[_Key, dict[frozenset[int], dict[int, float]]]:
        """What candidates add to a minimum only under certain generals, as Battleline may."""
        found: dict[_Key, dict[frozenset[int], dict[int, float]]] = defaultdict(dict)
        candidates, leaders = self.candidates, defaultdict(list)
        for n, each in enumerate(candidates):
            if each.general:
                leaders[design_key(each.unit)].append(n)
        troops = [d for d in by_design(candidates).values() if not candidates[d[-1]].is_character]
        for generals in leaders.values():
            alone = self._margins(generals[:1])
            for design in troops:
                led = self._margins([generals[0], design[-1]])
                for key in keys:
                    gain = led[key][0] - alone[key][0] - steps[key].get(design[-1], 0)
                    if gain > 0 and not key[2]:
                        gains = found[key].setdefault(frozenset(generals), {})
                        gains |= dict.fromkeys(design, float(gain))
        return found

    def _margins(self, taken: Iterable[int]) -> _Margins:
        """How far a list is inside each allowance."""
        found: _Margins = {}
        for each in self._audit(taken).allowances:
            if each.most is not None:
                margin = each.most - each.amount - (0 if self.lenient else each.unsure)
                found[each.label, each.counts, True] = margin, each
            if each.least is not None:
                margin = each.amount + (each.unsure if self.lenient else 0) - each.least
                found[each.label, each.counts, False] = margin, each
        return found

    def _why(self, key: _Key, seen: Sequence[Allowance]) -> str:
        (label, counts, is_most), first = key, seen[0]
        bounds = {each.most if is_most else each.least for each in seen}
        if len(bounds) > 1:
            rule = self.validator.book.rules.get(first.rule)
            return f"{label}: within their share ({rule.name if rule else first.rule})"
        bound = tidy(Fraction(bounds.pop() or 0))
        things = counts if bound == 1 else f"{counts}s"
        why = f"{label}: {'at most' if is_most else 'at least'} {bound:,g} {things}"
        is_fixed = first.because and all(each.because == first.because for each in seen)
        return f"{why} ({first.because})" if is_fixed else why

    def catalogue_shares(self, taken: Sequence[int]) -> list[LinearLimit]:
        """If a list breaks a catalogue's share of points, all such shares. Bans would be many."""

        def shares(numbers: Iterable[int]) -> _Margins:
            return {key: each for key, each in self._margins(numbers).items() if key[1] == "point"}

        known = shares(taken)
        if all(margin >= 0 for margin, _ in known.values()):
            return []
        alone = [shares([n]) for n in range(len(self.candidates))]
        limits = []
        for key, (_, share) in known.items():
            if all(key in each for each in alone):
                terms = {n: float(each[key][1].amount) for n, each in enumerate(alone)}
                why = self._why(key, [share])
                least = LinearLimit(why, terms, float(share.least or 0))
                limits.append(at_most(why, terms, float(share.most or 0)) if key[2] else least)
        return limits

    def problems(self, taken: Iterable[int]) -> list[Problem]:
        return list(self._audit(taken).problems)

    def _audit(self, taken: Iterable[int]) -> Audit:
        entries = (self.candidates[n].entry for n in taken)
        return self.validator.audit(entries, by_catalogue=self.by_catalogue)

    def ban(self, taken: Sequence[int], problem: Problem) -> Ban:
        """Ban the fewest entries that cause a list's problem, at every size that causes it."""
        candidates, culprits = self.candidates, list(taken)
        for n in taken:
            rest = culprits.copy()
            rest.remove(n)
            if problem in self.problems(rest):
                culprits = rest
        groups: Counter[frozenset[int]] = Counter()
        for place, n in enumerate(culprits):
            alike = by_design(candidates)[design_key(candidates[n].unit)]
            before, after = culprits[:place], culprits[place + 1 :]
            same = frozenset(m for m in alike if problem in self.problems([*before, m, *after]))
            groups[same] += 1
        grouped = [n for group in groups for n in group]
        if len(set(grouped)) < len(grouped):
            groups = Counter(frozenset([n]) for n in culprits)
        others = [n for n in range(len(candidates)) if not any(n in group for group in groups)]
        # To save time, one candidate stands for all those of its design that are generals, or not.
        kinds = {n: (design_key(candidates[n].unit), candidates[n].general) for n in others}
        last = {kind: n for n, kind in kinds.items()}
        tried = {n: last[kinds[n]] if self.by_catalogue else n for n in others}
        curing = {n for n in set(tried.values()) if problem not in self.problems([*culprits, n])}
        cures = frozenset(n for n in others if tried[n] in curing)
        return Ban(problem.message.removesuffix("."), tuple(groups.items()), cures)


def _by_general(
    limit: LinearLimit, under: Mapping[frozenset[int], Mapping[int, float]]
) -> Iterator[LinearLimit]:
    """One form of a limit for each general that changes it. A list has one general at most."""
    waiver = max(limit.least, 0.0)

    def plus(terms: Mapping[int, float], more: Mapping[int, float]) -> dict[int, float]:
        return {n: terms.get(n, 0.0) + more.get(n, 0.0) for n in sorted({*terms, *more})}

    special = [n for generals in under for n in generals]
    yield limit._replace(terms=plus(limit.terms, dict.fromkeys(special, waiver)))
    for generals, gains in under.items():
        terms = plus(plus(limit.terms, gains), dict.fromkeys(generals, -waiver))
        yield LinearLimit(limit.why, terms, limit.least - waiver)
