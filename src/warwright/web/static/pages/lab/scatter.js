// Fair price against price. Both scales are of ratios, so that the same error is the same distance anywhere.

import { h, svg } from "../../lib/dom.js";
import { figure } from "../../lib/format.js";
import { gridLines } from "../../ui/charts.js";
import { between, rough } from "./figures.js";

const MARGIN = 1.25;

/** Each of `points` is `{ name, price, fair, tone }`, and perhaps a `range`. */
export function scatter(all) {
  const points = all.filter(({ price, fair }) => price > 0 && fair > 0);
  if (!points.length) return null;
  const values = points.flatMap(({ price, fair }) => [price, fair]);
  const [low, high] = [Math.min(...values) / MARGIN, Math.max(...values) * MARGIN];
  const at = (value) => Math.max(0, Math.min(1, Math.log(value / low) / Math.log(high / low)));
  const steps = high / low > 5 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  const ticks = [0.1, 1, 10, 100, 1000].flatMap((power) => steps.map((step) => step * power)).filter((tick) => tick >= low && tick <= high);
  const caption = "Above the line a unit is worth more than it costs";
  const readout = h("figcaption", caption);
  const dot = ({ name, price, fair, range, tone }) => {
    const said = `${name}: costs ${figure(price)}, and is worth ${rough(fair)}${range ? ` (${between(range)})` : ""}`;
    return [
      range && h("i.whisker", { class: tone, style: { "--x": at(price), "--from": at(range[0]), "--to": at(range[1]) } }),
      h("i.dot", { class: tone, title: said, style: { "--x": at(price), "--y": at(fair) }, onpointerenter: () => (readout.textContent = said) }),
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
