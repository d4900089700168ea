// One round of attacks at a target that does not strike back.

import { h } from "../../lib/dom.js";
import { percent } from "../../lib/format.js";
import { histogram } from "../../ui/charts.js";
import { card, figures, notPlayed, smallPrint } from "../../ui/content.js";

export function attacksView(odds) {
  const [damage, lost, slain] = [odds.damage, odds.lost, odds.slain].map(({ mean }) => mean.toFixed(2));
  return [
    h("section.card", { "aria-label": "Odds" },
      h("p.answer", { role: "status" }, `${odds.names.a} against ${odds.names.b}: ${damage} damage on average.`),
      notPlayed(odds),
      figures([["Damage", damage, "side-a"], ["Wounds removed", lost], ["Models slain", slain], ["Target destroyed", percent(odds.destroyed)]])),
    card(["Damage", h("span.faint.small", "Past all saves, before any is wasted")], histogram("Damage", odds.damage, "side-a")),
    slain !== damage && card("Models slain", histogram("Models slain", odds.slain, "side-b")),
    smallPrint(odds),
  ];
}
