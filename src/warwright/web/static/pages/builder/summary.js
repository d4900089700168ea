// What the list comes to: its points, its categories' limits, and all that is wrong with it.

import { fill, h } from "../../lib/dom.js";
import { counted, figure } from "../../lib/format.js";
import { inPageWords } from "../../lib/wording.js";
import { armyCoverage, card } from "../../ui/content.js";
import { gist, problems, verdict } from "../../ui/verdict.js";
import { bar } from "../army/summary.js";
import { forceName } from "./words.js";

/** `reveal(key)` goes to the unit that a problem is in. */
export function summary(reveal, actions) {
  const [total, head, notes] = [h(".row.spread", { "aria-live": "polite" }), h(".stack.tight"), h(".stack")];
  const top = h("section.card.banded", { "aria-label": "Points" }, total, head, h(".actions", actions));
  const element = h("aside.summary.stack.sticky", top, notes);
  element.gist = gist(element);

  element.show = ({ army: { limit }, points, problems: own, checked, fault, entries, forces }) => {
    // `check` finds the catalogue's errors too, in its own words, so it is heard once they are mended.
    const found = own.length ? own : fault ? [fault] : checked.problems;
    const legal = found.length ? false : checked.legal;
    const spent = checked?.total ?? points;
    const ofLimit = limit ? ` of ${figure(limit)}` : "";
    top.className = `card banded ${legal ? "good" : legal === null ? "warn" : "bad"}`;
    for (const action of actions) action.disabled = !checked || !entries.length;
    for (const part of [total, head]) part.classList.remove("stale");
    fill(total, h("p", h("span.total", figure(spent)), h("span.faint", `${ofLimit} points`)), verdict(legal));
    fill(head,
      limit > spent && h("p.faint.small", `${counted(limit - spent, "point")} left`),
      forces.map((force, n) => force.limits.length > 0 && [
        n > 0 && h("h3", forceName(force)),
        h(".shares", force.limits.map((share) => bar(share, { limit, total: spent }))),
      ]),
      found.length > 0 && h("ul.problems.bad", found.map(({ message, unit }) =>
        h("li", own.length && unit ? h("button.goes", { type: "button", onclick: () => reveal(unit) }, message) : inPageWords(message)))));
    element.gist.show(`${figure(spent)}${ofLimit}`, verdict(legal), found[0]?.message ?? "Details");
    fill(notes, checked && entries.length > 0 && [
      !found.length && checked.unchecked.length > 0 && card("Not checked", problems(checked.unchecked, "warn")),
      armyCoverage(checked.coverage),
    ]);
  };
  /** Until the next answer, what it shows lacks a change. */
  element.outdate = () => [total, head].forEach((part) => part.classList.add("stale"));
  return element;
}
