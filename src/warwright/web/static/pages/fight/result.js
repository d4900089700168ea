// A fight to the finish.

import { h } from "../../lib/dom.js";
import { percent, priced } from "../../lib/format.js";
import { columnChart, contest, endings, histogram, legend, tug } from "../../ui/charts.js";
import { card, notice, notPlayed, smallPrint, table } from "../../ui/content.js";
import { advice } from "./advice.js";

const WORTH_A_LINE = 5e-4;
const FATES = [["destroyed", "is destroyed"], ["caught", "breaks and is caught"], ["escaped", "breaks and escapes"]];

function verdict({ outcome, mean_rounds }, names) {
  if (outcome.undecided > 0.5) return `${percent(outcome.undecided)} of these fights are left undecided.`;
  const length = outcome.undecided > WORTH_A_LINE ? "" : `, in ${mean_rounds.toFixed(1)} rounds on average`;
  if (percent(outcome.a) === percent(outcome.b)) return `The two are evenly matched${length}.`;
  return `The odds favour ${outcome.a > outcome.b ? names.a : names.b}${length}.`;
}

function parts({ beaten, outcome }) {
  const wins = (winner, loser) => FATES.map(([fate, verb], n) =>
    ({ share: beaten[loser][fate], tone: `side-${winner} shade-${n}`, label: `${loser.toUpperCase()} ${verb}` }));
  return [
    ...wins("a", "b"),
    { share: outcome.both_destroyed, tone: "neither", label: "Both fall or flee" },
    { share: outcome.undecided, tone: "neither shade-2", label: "Undecided" },
    ...wins("b", "a").reverse(),
  ];
}

function roundByRound(fight) {
  const rounds = fight.rounds.filter((round) => round.reached > WORTH_A_LINE);
  const of = (key) => rounds.map((round) => round[key]);
  const series = [
    { name: "A wins the round", tone: "side-a", values: of("a_wins") },
    { name: "Neither", tone: "neither shade-2", values: of("tie") },
    { name: "B wins it", tone: "side-b", values: of("b_wins") },
  ];
  const columns = [["reached", "Reached"], ["a_wins", "A wins it"], ["tie", "Neither"], ["b_wins", "B wins it"], ["a_breaks", "A breaks"], ["b_breaks", "B breaks"]]
    .filter(([key]) => of(key).some(Boolean));
  return card(["Round by round", legend(series)],
    columnChart({
      title: "Who wins each round", labels: rounds.map((_, n) => n + 1), series,
      caption: "A column's height is the chance that the fight lasts that long",
      say: (n) => `Round ${n + 1}: ${columns.map(([key, name]) => `${name} ${percent(rounds[n][key])}`).join(" \u00b7 ")}`,
    }),
    h("details", h("summary.small", "Figures"),
      table(["Round", ...columns.map(([, name]) => name)], rounds.map((round, n) => [n + 1, ...columns.map(([key]) => percent(round[key]))]))));
}

/** The odds, pinned to the top of the screen while `verdictCard` is off it. */
function pinned(fight, verdictCard) {
  const strip = h(".pinned", { hidden: true, "aria-hidden": true, onclick: () => verdictCard.scrollIntoView() },
    h("b.side-a.toned", percent(fight.outcome.a)), tug(parts(fight)), h("b.side-b.toned", percent(fight.outcome.b)));
  const watcher = new IntersectionObserver((seen) => {
    strip.hidden = seen.at(-1).isIntersecting;
    if (!strip.isConnected) watcher.disconnect();
  }, { rootMargin: "-100px 0px" });
  watcher.observe(verdictCard);
  return strip;
}

export function fightView(fight, trying) {
  const { a, b } = fight.names;
  const names = a === b ? { a: `${a} (A)`, b: `${b} (B)` } : { a, b };
  const left = (side) => card([`${side.toUpperCase()} left standing`, h("span.faint.small", `${fight.survivors[side].mean.toFixed(1)} on average`)],
    histogram(`Models of ${names[side]} left standing`, fight.survivors[side], `side-${side}`));
  const corner = (side) => ({ name: names[side], detail: priced(fight.points[side]), chance: fight.outcome[side] });
  const top = h("section.card", { "aria-label": "Odds" },
    h("p.answer", { role: "status" }, verdict(fight, names)),
    notPlayed(fight),
    contest(corner("a"), corner("b"), parts(fight)),
    endings(parts(fight)),
    fight.charge_arrives !== null && notice(`The charge arrives ${percent(fight.charge_arrives)} of the time. The odds are for when it does.`));
  return [top, h(".columns", left("a"), left("b")), roundByRound(fight), advice(fight, trying), smallPrint(fight), pinned(fight, top)];
}
