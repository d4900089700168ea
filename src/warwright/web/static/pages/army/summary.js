// What an army comes to: its points, its allowances, and whether it is legal.

import { fill, h } from "../../lib/dom.js";
import { capital, figure } from "../../lib/format.js";
import { inPageWords } from "../../lib/wording.js";
import { armyCoverage, badge, card } from "../../ui/content.js";
import { gist, problems, verdict } from "../../ui/verdict.js";

export function summary(actions) {
  const [head, notes] = [h(".stack.tight", { "aria-live": "polite" }), h(".stack")];
  const top = h("section.card.banded", { "aria-label": "Points" }, head, h(".actions", actions));
  const element = h("aside.summary.stack.sticky", top, notes);
  element.gist = gist(element);

  element.show = ({ checked, fault, entries }) => {
    const unread = entries.filter((entry) => entry.fault).map(({ name }) => `${name} cannot be read, and is not counted.`);
    const messages = fault ? [fault.message] : [...unread, ...checked.problems.map(({ message }) => message)];
    const mark = () => (checked ? verdict(checked.legal) : badge("Cannot be read", "bad"));
    const total = checked ? figure(checked.total) : "\u2013";
    const limit = checked?.limit ? ` of ${figure(checked.limit)}` : "";
    top.className = `card banded ${messages.length ? "bad" : checked.legal ? "good" : "warn"}`;
    for (const action of actions) action.disabled = !checked || unread.length > 0 || !entries.length;
    head.classList.remove("stale");
    fill(head,
      h(".row.spread", h("p", h("span.total", total), h("span.faint", `${limit} points`)), mark()),
      checked && h(".shares", checked.shares.map((share) => bar(share, checked))),
      problems(messages),
      checked?.units.length > 0 && !unread.length && armyCoverage(checked.coverage),
      checked?.house.length > 0 && h("p.faint.small", `House rules among these: ${checked.house.join(", ")}.`));
    element.gist.show(`${total}${limit}`, mark(), messages[0] ?? "Details");
    fill(notes, checked && [
      checked.unchecked.length > 0 && card("Not checked", problems(checked.unchecked, "warn")),
      checked.warnings.length > 0 && card("Worth knowing", problems(checked.warnings, "warn")),
      h("p.faint.small", [...checked.assumptions.map((text) => inPageWords(`${capital(text)}.`)), checked.data].join(" ")),
    ]);
  };
  /** Until the next answer, what it shows lacks a change. */
  element.outdate = () => head.classList.add("stale");
  return element;
}

export function bar({ label, amount, least, most, counts }, { limit, total }) {
  const broken = (most !== null && amount > most) || (least !== null && amount < least);
  const [low, high] = [figure(least ?? 0, 1), figure(most ?? 0, 1)];
  const bounds = most === null ? least !== null && `at least ${low}` : least === most ? `exactly ${high}` : least ? `${low} to ${high}` : `at most ${high}`;
  // Points are drawn on one scale, so that the bars can be compared.
  const scale = Math.max(counts === "point" ? Math.max(limit ?? 0, total) : 0, amount, least ?? 0, most ?? 0) || 1;
  const marks = [least, most].filter((at) => at > 0 && at < scale).map((at) => h("u", { style: { "--at": at / scale } }));
  return h(".share", { class: broken ? "bad" : "good", role: "group", "aria-label": label },
    h("span", label), h("span", h("b", figure(amount)), bounds && h("span.faint", ` \u00b7 ${bounds}`)),
    h("span.meter", { style: { "--share": amount / scale } }, h("i"), marks));
}
