// What several parts of the builder say in the same way.

import { h } from "../../lib/dom.js";
import { figure } from "../../lib/format.js";

/** Where the page is one column. */
export const NARROW = matchMedia("(max-width: 60rem)");

export const forceName = ({ name, catalogue }) => `${name} (${catalogue})`;

export function range(least, most) {
  if (most === null) return least ? `at least ${figure(least)}` : "";
  if (least === most) return `exactly ${figure(most)}`;
  return least ? `${figure(least)} to ${figure(most)}` : `at most ${figure(most)}`;
}

/** A category's limits, beside its name. */
export const limitsOf = (limits, withUnit = false) => limits.map(({ amount, least, most, counts }) => {
  const isBroken = amount < (least ?? 0) || (most !== null && amount > most);
  return h("small", { class: isBroken ? "toned bad" : "faint" }, `${figure(amount)} \u00b7 ${range(least, most)}${counts === "point" && withUnit ? " pts" : ""}`);
});
