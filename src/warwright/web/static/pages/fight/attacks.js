// One round of attacks at a target that does not strike back.

import { h } from "../../lib/dom.js";
import { percent, priced } from "../../lib/format.js";
import { histogram } from "../../ui/charts.js";
import { card, figures, meter, notPlayed, smallPrint, table } from "../../ui/content.js";

const STEPS = [["attacks", "Attacks"], ["hits", "Hits"], ["wounds", "Wounds"], ["unsaved", "Past armour"], ["mortal_wounds", "Mortal wounds"]];

function stepByStep({ steps, damage }) {
  // Mortal wounds are left out where there are none, as most games have no such thing.
  const shown = STEPS.filter(([key]) => key !== "mortal_wounds" || steps[key] > 0);
  const rows = [...shown.map(([key, name]) => [name, steps[key]]), ["Damage", damage.mean]];
  const most = Math.max(...rows.map(([, mean]) => mean));
  return card(["Step by step", h("span.faint.small", "On average. Wards come off before Damage")],
    table([], rows.map(([name, mean]) => [name, meter(mean / most, "side-a"), mean.toFixed(2)]), { kind: "ranked", label: "Step by step" }));
}

export function attacksView(odds) {
  const [damage, lost, slain] = [odds.damage, odds.lost, odds.slain].map(({ mean }) => mean.toFixed(2));
  return [
    h("section.card", { "aria-label": "Odds" },
      h("p.answer", { role: "status" }, `${odds.names.a} against ${odds.names.b}: ${damage} damage on average.`),
      notPlayed(odds),
      h("p.faint", `${odds.names.a}: ${priced(odds.points.a)} \u00b7 ${odds.names.b}: ${priced(odds.points.b)}`),
      figures([["Damage", damage, "side-a"], ["Wounds removed", lost], ["Models slain", slain], ["Target destroyed", percent(odds.destroyed)]])),
    stepByStep(odds),
    card(["Damage", h("span.faint.small", "Past all saves, before any is wasted")], histogram("Damage", odds.damage, "side-a")),
    slain !== damage && card("Models slain", histogram("Models slain", odds.slain, "side-b")),
    smallPrint(odds),
  ];
}
