// What opens under a unit: its stats, its options, its rules and the unit that it joins.

import { fill, h } from "../../lib/dom.js";
import { parseLine } from "../../lib/lines.js";
import { facts, notice, table } from "../../ui/content.js";
import { field, select } from "../../ui/controls.js";
import { problems } from "../../ui/verdict.js";
import { called } from "../army/entries.js";
import { profileButton } from "../army/profile.js";
import { choices } from "./choices.js";

export function unitEditor(army) {
  const [stats, options, placing, texts, title] = [h(".stats"), choices(army.edit), h(".stack.tight"), h("div"), h("summary.small")];
  const [borrowed, rules] = [h(".stack.small"), h("details.rules", title, texts)];
  const element = h(".editor.stack", stats, borrowed, options, placing, rules);
  element.show = (unit, entry) => {
    stats.hidden = !unit.tables.length;
    fill(stats, unit.tables.map(({ columns: [kind, ...columns], rows }) =>
      // The Ninth Age numbers its kinds of profile, to put them in order.
      table([kind.replace(/^\d+ /, ""), ...columns], rows, { kind: "profile", label: kind })));
    fill(borrowed, !unit.tables.length && entry?.is_unit && notice(`Its catalogue gives it no stats, so it fights with another profile: ${sourceOf(entry, army.draft)}.`, "warn"));
    options.show(unit);
    fill(placing,
      !unit.choices.length && h("p.faint.small", "It has no options."),
      entry && joining(unit.key, entry, army),
      entry?.profile && h(".row", profileButton("Change its profile", () => entry, army)),
      entry?.is_unit && problems(entry.doubts, "warn"));
    rules.hidden = !unit.rules.length;
    title.textContent = `Rules and abilities (${unit.rules.length})`;
    fill(texts, facts(unit.rules.map(([name, text]) => [name, text || "\u2013"])));
  };
  return element;
}

function sourceOf({ line }, { army }) {
  const { name } = parseLine(line);
  const copy = army.designs?.find((design) => (design.called ?? design.name) === name);
  return copy?.source ? `${copy.name} (${copy.source})` : name;
}

function joining(key, entry, { draft, entries, rows, edit }) {
  const hosts = rows.filter((row) => {
    const other = entries[row.entry];
    return other && other !== entry && (other === entry.host || (other.is_unit && !other.single && !other.host));
  });
  if (!draft.joins || !(entry.joins || entry.single) || !hosts.length) return null;
  const chosen = hosts.find((row) => entries[row.entry] === entry.host)?.key ?? "";
  const named = hosts.map((row) => [row.key, called(entries[row.entry], entries)]);
  return field("Joins", select([["", "No unit"], ...named], chosen, (host) => edit(["joins", key], host), { "data-key": "joins" }));
}
