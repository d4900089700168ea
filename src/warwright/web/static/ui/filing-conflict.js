// Saving a file that has also been changed elsewhere.

import { h } from "../lib/dom.js";
import { merged } from "../lib/merge.js";
import { notice, table } from "./content.js";
import { answers, ask } from "./dialog.js";

export const keyName = (path) => path.map((step) => (typeof step === "number" ? step + 1 : step)).join(" \u203a ");

function valueText(value) {
  if (value === undefined) return "nothing";
  if (Array.isArray(value)) return value.map(valueText).join("; ");
  return value?.constructor === Object ? Object.entries(value).map(([key, inner]) => `${key} ${valueText(inner)}`).join(", ") : String(value);
}

/**
 * What to do with `mine`, now that the file is `theirs`: `{ record }` to write, "both" to keep two
 * files, "theirs" to open the file, or null. The user is asked only if both changed one value.
 */
export async function reconciled(base, mine, theirs) {
  const clashes = [];
  const record = theirs.record ? merged(base, mine, theirs.record, (clash) => (clashes.push(clash), clash.mine)) : mine;
  if (theirs.record && !clashes.length) return { record };
  const yielded = theirs.record && merged(base, mine, theirs.record, (clash) => clash.theirs);
  return ask(`${theirs.file} was changed elsewhere`, (answer) => [
    h("p", "Another program or tab has saved it since this page read it. Nothing has been written."),
    theirs.record
      ? table(["Where you differ", "Theirs", "Mine"], clashes.map((each) => [keyName(each.path), valueText(each.theirs), valueText(each.mine)]), { words: [0, 1, 2], label: "Differences" })
      : notice(theirs.problem, "warn"),
    answers("", [
      ["Keep both", "mine goes in a new file", "both"],
      ["Replace theirs with mine", yielded ? "only where you differ" : "their changes are lost", { record }],
      yielded && ["Replace mine with theirs", "only where you differ", { record: yielded }],
      yielded && ["Open theirs", "Back returns to mine", "theirs"],
    ].filter(Boolean), answer),
  ]);
}
