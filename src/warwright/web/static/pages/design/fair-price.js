// What the design is worth in duels, beside what it costs.

import { api, Refusal } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { counted, figure } from "../../lib/format.js";
import { cancel, ended } from "../../lib/jobs.js";
import { inPageWords } from "../../lib/wording.js";
import { badge, facts } from "../../ui/content.js";
import { button } from "../../ui/controls.js";
import { failure } from "../../ui/live.js";
import { problems } from "../../ui/verdict.js";

const TONES = { fair: "good", underpriced: "bad", overpriced: "warn" };

/** Nobody comes back for a job of this page's, so one that is abandoned is cancelled. */
async function finished(started, signal) {
  const job = await ended(started, signal).catch((error) => (cancel(started).catch(() => {}), Promise.reject(error)));
  if (job.state !== "done") throw new Refusal(job.message ?? "It was cancelled.", 422);
  return job.result;
}

/** Call the element's `show(draft)` with each draft: a fair price is shown only for the one that it is of. */
export function fairPrice(settled, pageSignal) {
  const element = h(".fair.stack.tight", { role: "group", "aria-label": "Fair price" });
  let shown, running;
  pageSignal.addEventListener("abort", () => running?.abort());

  function rest(...before) {
    running?.abort();
    fill(element, before, button("Find its fair price", find, { icon: "lab", "data-key": "fair" }));
  }

  async function find() {
    const { game, line, design } = await settled();
    const { signal } = (running = new AbortController());
    fill(element, h(".row.spread", h("span.faint", { role: "status" }, "Duelling the library's troops\u2026"), button("Cancel", () => rest(), { kind: "small", "data-key": "fair" })));
    try {
      const result = await finished(await api("balance", { game, units: [line], designs: [design], stats: false }), signal);
      if (!signal.aborted) fill(element, appraisal(result));
    } catch (error) {
      if (!signal.aborted) rest(failure(error));
    }
  }

  element.show = ({ design, card }) => {
    element.hidden = !card;
    if (JSON.stringify(design) !== shown) rest();
    shown = JSON.stringify(design);
  };
  return element;
}

function appraisal({ units: [unit], assumptions, warnings, rules }) {
  const { fair_price: fair, range, verdict, no_verdict: whyNone, matchups, outside, ignored, models } = unit;
  const [low, high] = range.map((points) => figure(points, 1));
  const unvalued = [...outside, ...ignored].filter((name) => !whyNone?.includes(name));
  return [
    problems(whyNone ? [whyNone] : [], "warn"),
    h(".row.spread", h("p", whyNone ? "Worth in duels alone " : "Fair price ", h("b", `${figure(fair, 1)} a model`)), verdict in TONES ? badge(verdict, TONES[verdict]) : badge("no verdict")),
    h("p.faint.small", `From ${low} to ${high}, in exact duels with ${counted(matchups.length, "opponent")}.`, models > 1 && ` That is ${figure(fair * models, 0)} for ${models}.`),
    problems([...(unvalued.length ? [`A duel does not value: ${unvalued.join(", ")}.`] : []), ...warnings], "warn"),
    h("details", h("summary.small", "What it rests on"), facts([
      ["Best against", matchups[0].name],
      ["Worst against", matchups.at(-1).name],
      ["Assumptions", h("ul", assumptions.map((text) => h("li", inPageWords(text))))],
      ["House rules", rules.house.join(", ")],
    ])),
  ];
}
