// Which of its options would help side A most. It takes a fight for each, so it waits to be asked.

import { h } from "../../lib/dom.js";
import { figure, percent } from "../../lib/format.js";
import { card, meter, table } from "../../ui/content.js";
import { button } from "../../ui/controls.js";
import { live } from "../../ui/live.js";

const MOST_SHOWN = 10;
const WORTH_SAYING = 5e-4;

export function advice(now, { fight, options, take }) {
  const answer = live();
  const weigh = () => answer.show(async (signal) => {
    const untaken = options().filter((option) => !option.taken && !option.why);
    const [tried, refused] = [[], []];
    for (const option of untaken) {
      signal.throwIfAborted();
      try {
        tried.push({ ...option, chance: (await fight(option.line)).outcome.a });
      } catch (error) {
        if (!(error.status >= 400)) throw error;
        refused.push(option.label);
      }
    }
    const better = tried.filter(({ chance }) => chance > now.outcome.a + WORTH_SAYING).sort((p, q) => q.chance - p.chance);
    const rows = better.slice(0, MOST_SHOWN).map(({ label, summary, line, points, chance }) => [
      h("button.chip.side-a", { type: "button", title: summary || null, onclick: () => take(line) }, label),
      meter(chance, "side-a"), percent(chance), points ? figure(points) : "",
    ]);
    return [
      rows.length > 0 && table(["Option", "", "A wins", "Points"], rows, { kind: "ranked" }),
      h("p.faint.small", `${better.length} of the ${tried.length} options tried raise the chance from ${percent(now.outcome.a)}.`,
        refused.length > 0 && ` These cannot be used in this fight: ${refused.join(", ")}.`),
    ];
  });
  return card(["What would help A?", button("Try each option", weigh, { kind: "small" })], answer);
}
