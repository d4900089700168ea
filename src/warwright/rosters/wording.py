"""A roster's limits and errors in a wargamer's words."""

from __future__ import annotations

from warwright.core.armies.audit import CatalogueLimit, off_limits
from warwright.core.names import listed
from warwright.rosters.arithmetic import Amount
from warwright.rosters.finding import answering_to, settings_of, short_names
from warwright.rosters.nodes import Node, new_selection
from warwright.rosters.reading.dependencies import waits_on
from warwright.rosters.reading.entries import without_groups
from warwright.rosters.reading.expressions import LIMIT_PREFIX, Constraint
from warwright.rosters.roster import Roster
from warwright.rosters.running.limits import measure_limits
from warwright.rosters.running.validation import Violation

_MOST_NAMED = 4
_MOST_TRIED = 12


def sentence(roster: Roster, violation: Violation) -> str:
    if limit := broken_limit(roster, violation):
        least, most = limit.bounds.get("least"), limit.bounds.get("most")
        return off_limits(limit.label, limit.amount, least, most, limit.counts, limit.because)
    if violation.subject and _is_forbidden(violation):
        return _not_offered(roster, violation.subject, violation.constraint)
    return violation.message


def _is_forbidden(violation: Violation) -> bool:
    """Whether it is an entry of which there may be none at all."""
    is_entry = violation.subject and violation.subject.id and not violation.subject.is_force
    is_none = violation.kind == "maximum" and violation.allowed == 0
    return violation.kind == "hidden" or bool(is_entry and is_none)


def broken_limit(roster: Roster, violation: Violation) -> CatalogueLimit | None:
    """The figures of a minimum or maximum that is broken."""
    subject, constraint = violation.subject, violation.constraint
    if not (subject and constraint) or violation.actual is None or _is_forbidden(violation):
        return None
    holder = violation.holder
    label = _name(roster, subject)
    counts, because = _counted(roster, subject, constraint), _because(roster, constraint)
    if holder and not holder.is_force:
        unit = holder.top_selection
        if subject is unit or (counts == "model" and _is_only_model(subject)):
            label = _name(roster, unit)
        else:
            label = f"{_name(roster, unit)}, {label}"
    if violation.kind == "maximum" and not because:
        because = _members(roster, subject, holder, counts)
    bound = "least" if violation.kind == "minimum" else "most"
    return CatalogueLimit(label, violation.actual, {bound: violation.allowed}, counts, because)


def category_limits(roster: Roster, force: Node) -> list[CatalogueLimit]:
    """Every limit on a category or a kind of force, whether or not it is broken."""
    catalogue, interpreter = force.catalogue, roster.interpreter
    categories = catalogue.constrained_categories | catalogue.force_categories(force.entry)
    found = []
    for node in (*(new_selection(entry, force) for entry in categories.values()), *force.forces):
        is_hidden = interpreter.hidden(node)
        for constraint in node.entry.definition.constraints:
            limit = next(measure_limits(interpreter, node, [constraint]), None)
            allowed = limit.allowed if limit and not is_hidden else None
            sides = (("least", constraint.is_minimum), ("most", constraint.is_maximum))
            found.append(
                CatalogueLimit(
                    _name(roster, node),
                    limit.actual if limit else None,
                    {side: allowed for side, applies in sides if applies},
                    _counted(roster, node, constraint),
                    _because(roster, constraint),
                )
            )
    return found


def _is_only_model(subject: Node) -> bool:
    siblings = subject.top_selection.selections
    return {one.entry for one in siblings if one.entry.type == "model"} == {subject.entry}


def _name(roster: Roster, node: Node) -> str:
    return roster.name(node).strip("*")


def _counted(roster: Roster, subject: Node, constraint: Constraint) -> str:
    field, entry = constraint.field.removeprefix(LIMIT_PREFIX), subject.entry
    if field in subject.catalogue.points_ids:
        return "point"
    if field in roster.cost_types:
        return roster.cost_types[field].name.lower().removesuffix("s")
    if field == "forces":
        return "force"
    if entry.definition.tag == "categoryEntry":
        units = without_groups(subject.catalogue.entries)
        is_of_units = any(e.type != "upgrade" and entry.id in e.possible_categories for e in units)
        return "unit" if is_of_units else "choice"
    if entry.is_group:
        return "choice"
    if subject.parent is subject.force and entry.type != "upgrade":
        return "unit"
    return "model" if entry.type == "model" else "choice"


def _because(roster: Roster, constraint: Constraint) -> str:
    limit = roster.cost_limits.get(constraint.field.removeprefix(LIMIT_PREFIX))
    if constraint.percent and constraint.field.startswith(LIMIT_PREFIX) and limit:
        return f"a share of the {int(limit):,}-point limit"
    return ""


def _members(roster: Roster, subject: Node, holder: Node | None, counts: str) -> str:
    """What makes up an amount that is too large, or who has it."""
    entry, interpreter = subject.entry, roster.interpreter
    nodes = [n for root in ([holder] if holder else roster.forces) for n in root.walk()]
    if entry.definition.tag == "categoryEntry":
        nodes = [node for node in nodes if interpreter.has_category(node, entry.id)]
        nodes = [n.top_selection if n.entry.name == entry.name else n for n in nodes]
    elif counts == "point" and not subject.is_force:
        inside = (n for node in nodes if entry.covers(node.entry) for n in node.walk())
        nodes = [node for node in inside if _own_points(roster, node)]
    elif entry.is_group:
        nodes = [node for node in nodes if entry.id in node.entry.ids]
    elif subject.parent is not subject.force and (holder is None or holder.is_force):
        bearers = list({_name(roster, n.top_selection): 0 for n in nodes if n.entry.id == entry.id})
        return f"taken by {listed(bearers)}" if len(bearers) <= _MOST_NAMED else ""
    else:
        return ""
    names = list(dict.fromkeys(short_names(_name(roster, node))[-1] for node in nodes))
    return listed(names) if len(names) <= 2 * _MOST_NAMED else ""


def _own_points(roster: Roster, node: Node) -> Amount:
    return sum(roster.interpreter.own_cost(node, key) for key in node.catalogue.points_ids)


def _not_offered(roster: Roster, subject: Node, constraint: Constraint | None) -> str:
    unit, name = subject.top_selection, short_names(_name(roster, subject))[-1]
    if subject is unit or unit.entry in settings_of(unit.catalogue):
        return f"This army cannot take {name}."
    ids = waits_on(subject.entry, constraint.id if constraint else "hidden")
    causes: dict[str, dict[str, None]] = {"with": {}, "without": {}}
    for entry in answering_to(ids, [unit.entry])[:_MOST_TRIED]:
        # Each other option is tried, to name only those that make the difference.
        trial = roster.copy()
        held = next((one for one in unit.walk() if one.entry is entry), None)
        if held and held not in subject.lineage():
            trial.remove(trial.node(held.id))
        elif not held and entry in without_groups(unit.offered):
            trial.select(trial.node(unit.id), entry)
        same = trial.node(subject.id)
        if trial.interpreter.limit(same, constraint) if constraint else not trial.is_hidden(same):
            causes["with" if held else "without"][short_names(entry.name)[-1]] = None
    refusal = f"{_name(roster, unit)} cannot take {name}"
    word = next((word for word, names in causes.items() if names), None)
    return (
        f"{refusal} {word} {listed(list(causes[word]), 'or')}."
        if word
        else f"{refusal} in this army."
    )
