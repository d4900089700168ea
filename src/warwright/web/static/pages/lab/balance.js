// Fair prices beside the listed ones.

import { h } from "../../lib/dom.js";
import { capital, counted, figure, signed } from "../../lib/format.js";
import { legend, wholePercent } from "../../ui/charts.js";
import { badge, card, meter, notPlayed, smallPrint, table } from "../../ui/content.js";
import { button } from "../../ui/controls.js";
import { between, rough, score, SCORES } from "./figures.js";
import { scatter } from "./scatter.js";

const TONES = { underpriced: "bad", fair: "good", overpriced: "warn", unproven: "neither" };
const ENDS = 3;

const words = (verdict) => (verdict === "unproven" ? "no verdict" : verdict);
const verdictBadge = (verdict) => verdict && badge(words(verdict), TONES[verdict]);

function inFull({ name, fair_price: fair, matchups, stats }, duel) {
  const ends = matchups.length > 2 * ENDS ? [...matchups.slice(0, ENDS), ...matchups.slice(-ENDS)] : matchups;
  const most = Math.max(...stats.map(({ points }) => points));
  return h(".columns",
    card(`${name}: best and worst match-ups`,
      table(["Against", `Score at ${rough(fair)} a model`], ends.map((each) =>
        [button(each.name, () => duel(name, each.name, each.trade), { kind: "small quiet" }), score(each.trade)])),
      h("p.faint.small", `Choose an opponent to open that duel. ${SCORES}`)),
    stats.length > 0 && card(`${name}: what one more point is worth`,
      table(["Stat", "", "Points a model"], stats.map(({ stat, points }) => [stat, meter(points / most), (Math.round(10 * points) / 10 + 0).toFixed(1)]), { kind: "ranked" })));
}

function inBattles(units, { scenario, seed }) {
  const rows = units.filter(({ trial }) => trial).map(({ name, trial: { price, games, share, interval, margin, verdict } }) => [
    [name, h("p.faint.small", `${counted(games, "game")} at ${figure(price)} a model`)],
    [h("b", wholePercent(share)), h("p.faint.small", between(interval, wholePercent))],
    Math.round(margin) ? signed(Math.round(margin)) : "0",
    verdict === "fair" ? badge("too close to call", "neither") : verdictBadge(verdict),
  ]);
  return rows.length > 0 && card(["In whole battles", h("span.faint.small", `${capital(scenario)}, seed ${seed}`)],
    table(["Unit", "Won", "Margin", "Verdict"], rows),
    h("p.faint.small", "An army with the unit meets one that spends its price on other troops instead. A draw counts as half a win, and the 95% interval is underneath. The margin is the points destroyed less those lost. This measures these computer players, who undervalue slow infantry."));
}

function draw({ units, battles }, answer, duel) {
  const order = (p, q) => Boolean(p.no_verdict) - Boolean(q.no_verdict) || p.price / p.fair_price - q.price / q.fair_price;
  const rows = units.toSorted(order).map((unit) => [
    [
      unit.name,
      unit.no_verdict && h("p.small", unit.no_verdict),
      !unit.no_verdict && unit.minor.length > 0 && h("p.faint.small", `Left out, and allowed for in the range: ${unit.minor.join(", ")}`),
    ],
    unit.price === null ? "" : figure(unit.price),
    [h("b", rough(unit.fair_price)), h("p.faint.small", between(unit.range))],
    verdictBadge(unit.verdict),
  ]);
  const verdicts = Object.entries(TONES).filter(([name]) => units.some((unit) => unit.verdict === name));
  const plot = units.length > 1 && scatter(units.map((unit) => ({ ...unit, fair: unit.fair_price, tone: TONES[unit.verdict] })), { labelled: true });
  return [
    h("section.card", { "aria-label": "Fair prices" }, answer,
      h(".columns.wide",
        plot && h(".stack.tight", legend(verdicts.map(([name, tone]) => ({ name: words(name), tone }))), plot),
        table(["Points a model", "Price", "Worth in duels", "Verdict"], rows, { label: "Fair prices, the best bargain first" }))),
    battles && [inBattles(units, battles), notPlayed(battles), smallPrint(battles, { title: "What the battles rest on" })],
    units.filter((unit) => units.length === 1 || unit.stats.length).map((unit) => inFull(unit, duel)),
  ];
}

export const balance = {
  title: "Fair prices",
  action: "Find fair prices",
  about: "A fair price is the one at which a unit comes out even in duels with other troops. A unit gets no verdict if the duels leave out a rule that it pays for. Give three units or fewer to see their match-ups, and what each stat is worth. It takes about 50 whole battles to show a price that is out by a factor of two.",
  lists: ["units", "against"],
  numbers: ["battles"],
  form: ({ list, number }) => ({
    controls: h(".columns", list("units", "Units"), list("against", "Against", { hint: "With none, the library's troops." })),
    last: number("battles", "Battles to check each in", { min: 1, placeholder: "None" }),
  }),
  draw,
};
