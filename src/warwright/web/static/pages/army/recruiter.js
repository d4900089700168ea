// Adding a unit: by typing any name, or with one click for those of the army's own faction.

import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { figure, fold } from "../../lib/format.js";
import { icon } from "../../ui/icons.js";
import { unitPicker } from "../../ui/picker.js";

const MOST_CHIPS = 30;

export function recruiter(game, add, signal) {
  const chips = h(".chips", { role: "group", "aria-label": "Units to add" });
  const element = h("section.card", { "aria-label": "Recruit" });
  let known, shown;

  /** Look again at which units there are. */
  element.refresh = () => {
    known = api("units", { game }, signal).then(({ units }) => units, () => []);
    fill(element, unitPicker({ game, label: "Add a unit", placeholder: "Add a unit: type its name", pick: (line) => add(line) }), chips);
    if (shown) element.show(shown);
  };
  element.show = async (draft) => {
    const { army, entries, others } = (shown = draft);
    const units = await known;
    const faction = fold(String(army.faction ?? units.find(({ name }) => entries.some((entry) => entry.name === name))?.faction ?? ""));
    const isOwn = (unit) => !unit.id.startsWith(`${game}:`) && unit.authority === "house";
    const near = units.filter((unit) => unit.points !== null && (isOwn(unit) || fold(unit.faction).includes(faction)));
    const offered = [
      ...(army.designs ?? []).map(({ name, called }) => ({ name: String(called ?? name) })),
      ...near.slice(0, MOST_CHIPS),
      ...others.map((name) => ({ name })),
    ];
    fill(chips, [...new Map(offered.map((each) => [each.name, each])).values()].map(({ name, points }) =>
      h("button.chip", { type: "button", "aria-label": `Add ${name}`, "data-key": name, onclick: () => add(name.replace(/[,&#:()[\]]/g, " ").replace(/^\d/, "1 $&")) },
        icon("plus"), name, points > 0 && h("small", figure(points)))));
  };
  element.refresh();
  return element;
}
