// Several names at once: factions, armies, units or a whole library.

import { fill, h } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";
import { parseLine, writeLine } from "../../lib/lines.js";
import { armyName } from "../../lib/sources.js";
import { field } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { picker, search, unitChoices } from "../../ui/picker.js";

export function choicesOf(game, units, armies) {
  const factions = [...Map.groupBy(units.filter((unit) => unit.faction), (unit) => unit.faction)];
  return [
    ...factions.map(([name, members]) => ({ name, label: name, detail: `Faction \u00b7 ${counted(members.length, "unit")}` })),
    { name: game.id, label: "The whole library", detail: game.title },
    ...armies.map(([name, label]) => ({ name, label, detail: "Army" })),
    ...unitChoices(units),
  ];
}

export function collection({ label, hint, choices, unitsOnly, names, change }) {
  const chips = h(".chips");
  const offered = choices.filter((choice) => choice.unit || !unitsOnly);

  function draw() {
    chips.hidden = !names.length;
    fill(chips, names.map((name, n) => {
      const text = choices.find((choice) => choice.name === name)?.label ?? armyName(name);
      const remove = () => {
        set(names.toSpliced(n, 1));
        box.querySelector("input").focus();
      };
      return h("button.chip.chosen", { type: "button", "aria-label": `Remove ${text}`, onclick: remove }, text, icon("close"));
    }));
  }

  function set(wanted) {
    change((names = wanted));
    draw();
  }

  const box = picker({
    label,
    placeholder: unitsOnly ? "Add a unit" : "Add a faction, an army or a unit",
    suggest: (text) => search(offered, parseLine(text).name),
    pick: (choice, text) => set([...names, choice?.unit ? writeLine({ ...parseLine(text), name: choice.name }) : choice?.name ?? text]),
  });
  draw();
  return field(label, h(".stack.tight", box, chips), hint);
}
