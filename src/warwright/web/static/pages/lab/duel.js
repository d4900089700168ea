// The duel behind one figure: the sizes, the approach, and each way in which it may go.

import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { counted, figure, percent } from "../../lib/format.js";
import { link } from "../../lib/links.js";
import { notice, table } from "../../ui/content.js";
import { ask } from "../../ui/dialog.js";
import { live } from "../../ui/live.js";
import { score, SCORES } from "./figures.js";

const tenths = (number) => figure(number, 1);
const mean = (number, thing) => counted(Number(number.toFixed(1)), thing);
const SAME = 1e-6;

function story({ models, reserves, charger, volleys, shot }, { a, b }) {
  const sides = [a, b].map(({ name }, n) => ({
    name: `${models[n]} ${name}${reserves[n] ? ` (and ${tenths(reserves[n])} in reserve)` : ""}`,
    s: models[n] === 1 ? "s" : "",
  }));
  const [charging, standing] = charger === "a" ? sides : sides.toReversed();
  if (!volleys.length) return `${charging.name} charge${charging.s} ${standing.name}.`;
  const fire = volleys.map(({ range, count }) => `${mean(count, "volley")} from ${tenths(range)}"`).join(" and ");
  return `${standing.name} hold${standing.s} back and shoot${standing.s} ${fire}, causing ${mean(shot, "wound")}. Then what is left of ${charging.name} charges.`;
}

function course(each, duel) {
  const [a, b] = each.lines;
  const melee = link("fight", { game: duel.game, a, b, charge: each.charger });
  return h("li",
    h(".row.spread", h("b", `${percent(each.chance)} of the time`), h("b", score(each.trade))),
    h("p", story(each, duel)),
    h("p.faint.small", `Lost by the end: ${percent(each.lost[0])} of ${duel.a.name}, and ${percent(each.lost[1])} of ${duel.b.name}. `,
      h("a", { href: melee }, each.volleys.length ? "The melee if no shot hit" : "This melee, to the finish")));
}

function draw(duel, shown) {
  const { a, b, distance, trade, courses } = duel;
  const leftOut = [a, b].filter((unit) => unit.left_out.length).map((unit) => `${unit.left_out.join(", ")} (${unit.name})`);
  return [
    h("p.answer", { role: "status" }, `${a.name} against ${b.name}: a score of ${score(trade)}.`),
    Math.abs(trade - shown) > SAME && notice(`The figure that you chose was ${score(shown)}. A unit or a house rule has changed since, so run it again.`, "warn"),
    leftOut.length > 0 && notice(`The duel leaves out ${leftOut.join("; ")}.`, "warn"),
    table(["At equal points", "Models", "Each", "Points"], [a, b].map(({ name, models, price, advance, charge }) => [
      [name, h("p.faint.small", `Closes ${tenths(advance)}" a turn, charges ${tenths(charge)}"`)],
      tenths(models), tenths(price), figure(models * price, 0),
    ])),
    h("p.small", `They start ${figure(distance)}" apart in the open. A unit holds back to shoot if that pays, and otherwise the longer charge is likelier to come first. A part of a model is a chance of a whole one.`),
    h("ul.courses.stack", { "aria-label": "How it may go" }, courses.map((each) => course(each, duel))),
    h("p.faint.small", `${SCORES} Every figure is a mean. A unit that breaks is lost whole, and after each round the battle may end.`),
  ];
}

/** `route` gives the duel of `body`, which names the units `a` and `b`. `shown` is the figure that was chosen. */
export function openDuel(route, body, shown, signal) {
  const content = live(signal, ".duel.stack");
  content.append(h("p.faint", "Fighting it again\u2026"));
  content.show(async (asking) => draw(await api(route, body, asking), shown));
  return ask("The duel", () => content);
}
