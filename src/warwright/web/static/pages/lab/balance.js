// Fair prices beside the listed ones.

import { h } from "../../lib/dom.js";
import { capital, counted, figure, signed } from "../../lib/format.js";
import { link } from "../../lib/links.js";
import { legend, wholePercent } from "../../ui/charts.js";
import { badge, card, meter, smallPrint, table } from "../../ui/content.js";
import { between, rough, trade, TRADES } from "./figures.js";
import { scatter } from "./scatter.js";

const TONES = { underpriced: "bad", fair: "good", overpriced: "warn", unproven: "neither" };
const ENDS = 3;

function inFull({ name, line, matchups, stats }, game) {
  const ends = matchups.length > 2 * ENDS ? [...matchups.slice(0, ENDS), ...matchups.slice(-ENDS)] : matchups;
  const most = Math.max(...stats.map(({ points }) => points));
  return h(".columns",
    card(`${name}: best and worst match-ups`,
      table(["Against", "Trade at the fair price"], ends.map((peer) => [h("a", { href: link("fight", { game, a: line, b: peer.line }) }, peer.name), trade(peer.trade)])),
      h("p.faint.small", TRADES)),
    stats.length > 0 && card(`${name}: what one more point is worth`,
      table(["Stat", "", "Points a model"], stats.map(({ stat, points }) => [stat, meter(points / most), (Math.round(10 * points) / 10 + 0).toFixed(1)]), { kind: "ranked" })));
}

function inBattles(units, { scenario, seed }) {
  const rows = units.filter(({ trial }) => trial).map(({ name, trial: { price, games, share, interval, margin, verdict } }) => [
    [name, h("p.faint.small", `${counted(games, "game")} at ${figure(price)} a model`)],
    [h("b", wholePercent(share)), h("p.faint.small", between(interval, wholePercent))],
    Math.round(margin) ? signed(Math.round(margin)) : "0",
    verdict === "fair" ? badge("no proof", "neither") : badge(verdict, TONES[verdict]),
  ]);
  return rows.length > 0 && card(["In whole battles", h("span.faint.small", `${capital(scenario)}, seed ${seed}`)],
    table(["Unit", "Share", "Margin", "Verdict"], rows),
    h("p.faint.small", "An army with the unit meets one with its price in peers instead. Its share counts a draw as half, and has its 95% interval under it. Its margin is the points destroyed less those lost. This measures these computer players, who undervalue slow infantry."));
}

function draw({ game, units, battles }, answer) {
  const rows = units.toSorted((p, q) => p.price / p.fair_price - q.price / q.fair_price).map((unit) => {
    const unvalued = [...unit.outside, ...unit.ignored];
    return [
      [unit.name, unvalued.length > 0 && h("p.faint.small", `Not valued: ${unvalued.join(", ")}`)],
      unit.price === null ? "" : figure(unit.price),
      [h("b", rough(unit.fair_price)), h("p.faint.small", between(unit.range))],
      unit.verdict && badge(unit.verdict, TONES[unit.verdict]),
    ];
  });
  const verdicts = Object.entries(TONES).filter(([name]) => units.some((unit) => unit.verdict === name));
  const plot = units.length > 1 && scatter(units.map((unit) => ({ ...unit, fair: unit.fair_price, tone: TONES[unit.verdict] })), { labelled: true });
  return [
    h("section.card", { "aria-label": "Fair prices" }, answer,
      h(".columns.wide",
        plot && h(".stack.tight", legend(verdicts.map(([name, tone]) => ({ name, tone }))), plot),
        table(["Points a model", "Price", "Fair", "Verdict"], rows, { label: "Fair prices, the best bargain first" }))),
    battles && [inBattles(units, battles), smallPrint(battles, { battles: true, title: "What the battles rest on" })],
    units.filter((unit) => units.length === 1 || unit.stats.length).map((unit) => inFull(unit, game)),
  ];
}

export const balance = {
  title: "Fair prices",
  action: "Find fair prices",
  about: "A fair price is the one at which a unit trades evenly with a field of peers. Give three units or fewer to see their match-ups, and what each stat is worth. It takes about 50 whole battles to show a price that is out by a factor of two.",
  lists: ["units", "against"],
  numbers: ["battles"],
  form: ({ list, number }) => ({
    controls: h(".columns", list("units", "Units"), list("against", "Against", { hint: "With none, the library's troops." })),
    last: number("battles", "Battles to check each in", { min: 1, placeholder: "None" }),
  }),
  draw,
};
