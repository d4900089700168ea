// What the Design and Army pages both say of legality.

import { fill, h } from "../lib/dom.js";
import { inPageWords } from "../lib/wording.js";
import { badge } from "./content.js";

/** Null is for what has no fault, but could not all be checked. */
export const verdict = (legal) => (legal ? badge("Legal", "good") : legal === null ? badge("Not fully checked", "warn") : badge("Illegal", "bad"));

export const problems = (messages, tone = "bad") => messages.length > 0 && h("ul.problems", { class: tone }, messages.map((message) => h("li", inPageWords(message))));

/** For narrow screens: a strip that stays in sight, and leads to the whole summary. */
export function gist(summary) {
  const element = h("button.gist", { type: "button", onclick: () => summary.scrollIntoView({ behavior: "smooth" }) });
  return Object.assign(element, { show: (total, mark, reason) => fill(element, h("b", total), mark, h("span.grow", inPageWords(reason))) });
}
