// Fair price against price. Both scales are of ratios, so that the same error is the same distance anywhere.

import { h, svg } from "../../lib/dom.js";
import { figure } from "../../lib/format.js";
import { gridLines } from "../../ui/charts.js";
import { between, rough } from "./figures.js";

const MARGIN = 1.25;
// The room for a name, as shares of the plot.
const NAME = { width: 0.25, height: 0.035 };

/** Each of `points` is `{ name, price, fair, tone }`, and perhaps a `range`. */
export function scatter(all, { labelled = false } = {}) {
  const points = all.filter(({ price, fair }) => price > 0 && fair > 0);
  if (!points.length) return null;
  const values = points.flatMap(({ price, fair }) => [price, fair]);
  const [low, high] = [Math.min(...values) / MARGIN, Math.max(...values) * MARGIN];
  const at = (value) => Math.max(0, Math.min(1, Math.log(value / low) / Math.log(high / low)));
  const steps = high / low > 5 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  const ticks = [0.1, 1, 10, 100, 1000].flatMap((power) => steps.map((step) => step * power)).filter((tick) => tick >= low && tick <= high);
  const caption = "Above the line a unit is worth more than it costs";
  const readout = h("figcaption", caption);
  // A name is written on the side away from the line, unless a dot or another name is there.
  const named = [];
  function label(point) {
    const [x, y] = [at(point.price), at(point.fair)];
    const way = x > 1 - NAME.width || (y > x && x > NAME.width) ? -1 : 1;
    const middle = x + (way * NAME.width) / 2;
    const level = (other) => other !== point && Math.abs(at(other.fair) - y) < NAME.height;
    const blocked = points.some((other) => level(other) && Math.abs(at(other.price) - middle) < NAME.width / 2) ||
      named.some(([other, there]) => level(other) && Math.abs(there - middle) < NAME.width);
    return !blocked && named.push([point, middle]) && h("span", { class: way < 0 && "before" }, point.name);
  }
  const dot = (point) => {
    const { name, price, fair, range, tone } = point;
    const said = `${name}: costs ${figure(price)}, and is worth ${rough(fair)}${range ? ` (${between(range)})` : ""}`;
    return [
      range && h("i.whisker", { class: tone, style: { "--x": at(price), "--from": at(range[0]), "--to": at(range[1]) } }),
      h("i.dot", { class: tone, title: said, style: { "--x": at(price), "--y": at(fair) }, onpointerenter: () => (readout.textContent = said) }, labelled && label(point)),
    ];
  };
  return h("figure.chart.scatter",
    h("span.axis", "Fair price"),
    h(".plot", { role: "img", "aria-label": "Fair price against price. The table has the figures." },
      gridLines(ticks, figure, at),
      ticks.map((tick) => h(".upright", { style: { "--x": at(tick) } }, h("span", figure(tick)))),
      svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, svg("path", { d: "M0 1L1 0" })),
      points.map(dot)),
    h("span.axis.across", "Price"),
    readout);
}
