"""What a list in words leaves unsaid: the errors that are not its own, and what may be assumed."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.core.armies.terms import CatalogueTerms
from warwright.library.armies.selected import SelectedArmy
from warwright.library.selecting import matches
from warwright.rosters.finding import answering_to, settings_of
from warwright.rosters.nodes import Node
from warwright.rosters.reading.dependencies import waits_on
from warwright.rosters.reading.entries import Entry, without_groups
from warwright.rosters.running.validation import Violation

_MOST_TRIALS = 30


def faults_of(army: SelectedArmy, terms: CatalogueTerms) -> list[Violation]:
    """The roster's errors that the list is to blame for. Its total is left to the game."""
    return [
        error
        for error in army.roster.errors()
        if error.kind != "cost limit" and not _is_total(army, error)
        if army.is_exact or _is_stated(army, error, terms)
    ]


def _is_total(army: SelectedArmy, error: Violation) -> bool:
    return error.subject is army.main_force and error.field in army.roster.catalogue.points_ids


def _is_stated(army: SelectedArmy, error: Violation, terms: CatalogueTerms) -> bool:
    subject, selector = error.subject, army.selector
    if subject is None or subject.is_force:
        return True
    entry, settings = subject.entry, settings_of(subject.catalogue)
    is_category = entry.definition.tag == "categoryEntry"
    if error.kind == "minimum":
        if matches(terms.unstated, entry.name):
            return False
        if is_category:
            units = (
                one for one in without_groups(subject.catalogue.entries) if one not in settings
            )
            is_of_units = any(entry.id in one.possible_categories for one in units)
            return is_of_units or not answering_to([entry.id], settings)
        if subject.top_selection.entry in settings:
            return False
        # Whatever a unit must choose has been chosen for it, if that can be done at all.
        is_army_wide = error.holder is None or error.holder.is_force
        return is_army_wide or (selector.is_stated(subject) and not entry.is_group)
    if is_category:
        return True
    if error.kind == "maximum" and subject.id and (error.holder is None or error.holder.is_force):
        # A choice that was made for a unit is no duplicate, unless the unit has no other.
        twins = army.roster.interpreter.tree.selections_by_id[entry.id]
        return all(selector.is_stated(one) or one.entry.definition.minimums for one in twins)
    return selector.is_stated(subject)


def with_assumptions(
    army: SelectedArmy, terms: CatalogueTerms
) -> tuple[SelectedArmy, list[Violation]]:
    """The army with those free, unstated choices that mend a fault, and the faults that remain."""
    faults = faults_of(army, terms)
    tried: set[tuple[int, Entry]] = set()
    while len(tried) < _MOST_TRIALS and not army.is_exact:
        found = (each for fault in faults for each in _remedies(army, fault, terms))
        remedies = [(node, entry) for node, entry in found if (node.id, entry) not in tried]
        if not remedies:
            break
        holder, entry = remedies[0]
        trial = army.copy()
        trial.selector.add(trial.roster.node(holder.id), entry)
        trial.selector.finish(trial.roster.node(holder.id))
        left = faults_of(trial, terms)
        if _extent(left) < _extent(faults) and trial.roster.points() == army.roster.points():
            trial.assumed.append(entry.name)
            army, faults = trial, left
        else:
            tried.add((holder.id, entry))
    return army, faults


def _extent(faults: list[Violation]) -> tuple[int, float]:
    return len(faults), sum(abs(float(f.actual or 0) - float(f.allowed or 0)) for f in faults)


def _remedies(
    army: SelectedArmy, fault: Violation, terms: CatalogueTerms
) -> Iterator[tuple[Node, Entry]]:
    """Each entry that a fault waits on and that may be assumed, with where to select it."""
    if fault.subject is None:
        return
    selector, unit = army.selector, fault.subject.top_selection
    ids = waited_on(army, fault)
    holders = [(one, one.entry) for one in army.main_force.selections]
    settings = settings_of(army.roster.catalogue)
    for holder, root in [*holders, *((army.main_force, one) for one in settings)]:
        is_setting = root in settings
        is_open = fault.kind == "hidden" and (is_setting or holder is unit)
        if holder.is_force and matches(terms.never_assumed, root.name):
            continue
        for entry in answering_to(ids, [root]) if is_open or is_setting else ():
            steps = selector.missing(holder, entry)[1]
            if not steps or selector.displaces_stated(holder, entry):
                continue
            # Of a unit's own options, only one that it must choose can have gone unsaid.
            is_unsaid = is_setting or any(group.definition.minimums for group in steps[0].groups)
            is_usual = not any(matches(terms.never_assumed, step.name) for step in steps)
            is_left_out = len(steps) == 1 and matches(terms.unstated, entry.name)
            if is_left_out or (is_open and is_unsaid and is_usual):
                yield holder, entry


def waited_on(army: SelectedArmy, fault: Violation) -> set[str]:
    """The ids of whatever could lift a fault's limit, or change what counts towards it."""
    if fault.subject is None:
        return set()
    entry = fault.subject.entry
    ids = waits_on(entry, fault.constraint.id if fault.constraint else "hidden")
    if entry.definition.tag == "categoryEntry":
        for node in army.roster.interpreter.tree.selections_by_id.get(entry.id, ()):
            ids |= waits_on(node.entry, "category", entry.id)
    return ids
