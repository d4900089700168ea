// Adding a unit: by typing any name, or with one click for those of the army's own faction.

import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { figure, fold } from "../../lib/format.js";
import { icon } from "../../ui/icons.js";
import { unitPicker } from "../../ui/picker.js";

// A catalogue may have hundreds, and those are found by typing.
const [FEW, MANY] = [9, 40];

/** Without the marks that a unit line would split it at, and with a count if it begins like one. */
const asLine = (name) => name.replace(/[,&#:()[\]/\\]/g, " ").replace(/^\d/, "1 $&");

export function recruiter(game, add, signal) {
  const chips = h(".chips.recruits", { role: "group", "aria-label": "Units to add" });
  const element = h("section.card", { "aria-label": "Recruit" });
  let known, shown, opened;

  /** Look again at which units there are. */
  element.refresh = () => {
    known = api("units", { game }, signal).then(({ units }) => units, () => []);
    fill(element, unitPicker({ game, label: "Add a unit", placeholder: "Add a unit: type its name", pick: (line) => add(line) }), chips);
    if (shown) element.show(shown);
  };
  element.show = async (draft) => {
    const { army, entries, others } = (shown = draft);
    const units = await known;
    const faction = fold(String(army.faction ?? units.find((unit) => unit.faction && entries.some(({ name }) => name === unit.name))?.faction ?? ""));
    const isOwn = (unit) => !unit.id.startsWith(`${game}:`) && unit.authority === "house";
    const near = units.filter((unit) => unit.points !== null && (isOwn(unit) || fold(unit.faction).includes(faction))).sort((p, q) => isOwn(q) - isOwn(p));
    const all = [
      ...(draft.checked ? army.designs ?? [] : []).map(({ name, called }) => ({ name: String(called ?? name) })),
      ...near.slice(0, MANY),
      ...others.map((name) => ({ name })),
    ];
    const offered = [...new Map(all.map((each) => [each.name, each])).values()];
    const spare = offered.length > FEW + 1 ? offered.length - FEW : 0;
    fill(chips,
      offered.slice(0, opened || !spare ? undefined : FEW).map(({ name, points }) =>
        h("button.chip", { type: "button", "aria-label": `Add ${name}`, "data-key": name, onclick: () => add(asLine(name)) }, icon("plus"), name, points > 0 && h("small", figure(points)))),
      spare > 0 && h("button.chip.more", { type: "button", "data-key": "more", onclick: () => ((opened = !opened), element.show(shown)) }, opened ? "Fewer" : `${spare} more`));
  };
  element.refresh();
  return element;
}
