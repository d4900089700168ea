// What holds for the whole list: its kind of force, its size, and its allies.

import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { offer } from "../../lib/sync.js";
import { button, field, select } from "../../ui/controls.js";
import { answers, ask } from "../../ui/dialog.js";

export const limitBox = (more) => h("input.short", { type: "number", inputmode: "numeric", min: 1, max: 1000000, placeholder: "None", ...more });

export function settings({ edit, withDraft, signal }) {
  const [kind, allies] = [h(".kinds"), h(".allying")];
  // Not as it is typed: on the way to 2000, a limit of 2 would hide options and so remove them.
  const limit = limitBox({ onchange: () => (limit.validity.valid ? edit(["limit"], limit.valueAsNumber || null) : limit.reportValidity()) });
  const element = h("section.card.settings", { "aria-label": "Force" },
    h(".row.fields", kind, field("Points limit", limit), allies));

  const addAllies = withDraft(async ({ game, system, forces: [main] }) => {
    const { factions } = await api("/api/forms/builder/factions", { game }, signal);
    let path = main.allies[0][0];
    const chosen = await ask("Add a force", (answer) => [
      field("Kind of force", select(main.allies, path, (other) => (path = other))),
      answers("From", factions.filter((each) => each.can_build && each.system === system).map(({ id, name }) => [name, "", id]), answer),
    ]);
    if (chosen) edit(["ally", main.key, path], chosen);
  });

  element.show = ({ army, kinds, forces: [main] }) => {
    offer(limit, army.limit);
    fill(kind, kinds.length > 1 && field("Kind of force", select(kinds, main.path, (path) => edit(["force"], path), { "data-key": "force" })));
    fill(allies, main.allies.length > 0 && button("Allies\u2026", addAllies, { icon: "plus", "data-key": "allies" }));
  };
  return element;
}
