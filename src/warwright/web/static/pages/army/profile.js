// Choosing the profile that an imported entry is played with.

import { h } from "../../lib/dom.js";
import { button } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { unitPicker } from "../../ui/picker.js";

/** `current()` gives the entry as it is by then. */
export const profileButton = (label, current, army) => button(`${label}\u2026`, async () => {
  const { name, profile } = current();
  const chosen = await ask("Pick a profile", (answer) => [
    h("p", `${name} keeps its name, price and options, and fights with the stats of the unit that you pick.`),
    unitPicker({ game: army.draft.game, label: "Profile", pick: (line, unit) => answer({ unit: unit?.id ?? line }) }),
    profile && h(".row", button(`Stop using ${profile}`, () => answer({ unit: null }))),
  ]);
  if (chosen) army.setProfile(army.entries.indexOf(current()), chosen.unit);
}, { kind: "small", "data-key": "profile" });
