// Charts made of plain elements. Their type stays sharp at any width and they follow the theme,
// and Plotly would need the inline styles that the page's security policy forbids.

import { h } from "../lib/dom.js";
import { percent } from "../lib/format.js";

const MOST_LABELS = 11;
const WORTH_A_BAR = 5e-4;
const MOST_BARS = 48;

/** The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `size`. */
function roundStep(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return [1, 2, 5, 10].map((each) => each * power).find((step) => step >= size * (1 - 1e-9));
}

/** Round values from 0 to just past `most`. */
export function ticksTo(most, about = 4) {
  const step = roundStep((most || 1) / about);
  return Array.from({ length: Math.ceil((most || 1) / step - 1e-9) + 1 }, (_, n) => Number((n * step).toPrecision(10)));
}

export const gridLines = (ticks, format, at = (tick) => tick / ticks.at(-1)) =>
  ticks.map((tick) => h(".rule", { style: { "--at": at(tick) } }, h("span", format(tick))));

export const wholePercent = (chance) => `${Math.round(100 * chance)}%`;

export const legend = (series) => h(".legend", series.map(({ name, tone }) => h("span", { class: tone }, name)));

/**
 * A column for each of `labels`, from `series`, each `{ tone, values }`, stacked or side by side.
 * `say(n)` is the caption for column n while it is pointed at, or reached with the arrow keys.
 */
export function columnChart({ title, labels, series, format = wholePercent, beside = false, say, caption }) {
  const heights = labels.map((_, n) => series.map(({ values }) => values[n]));
  const ticks = ticksTo(Math.max(...heights.map((parts) => (beside ? Math.max(...parts) : parts.reduce((p, q) => p + q)))));
  const every = beside ? 1 : roundStep(Math.max(1, labels.length / MOST_LABELS));
  const readout = h("figcaption", { "aria-live": "polite" }, caption);
  let marked = -1;

  function mark(wanted) {
    marked = wanted;
    columns.forEach((column, n) => column.classList.toggle("marked", n === marked));
    readout.textContent = marked < 0 ? caption : say(marked);
  }

  function press(event) {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (by) mark(Math.max(0, Math.min(labels.length - 1, marked + by)));
  }

  const columns = heights.map((parts, n) => h(".column", { onpointerenter: () => mark(n) },
    h(".bars", parts.map((value, m) => h("i", { class: series[m].tone, style: { "--share": value / ticks.at(-1) } }))),
    h("span", (Number.isInteger(labels[n]) && labels[1] === labels[0] + 1 ? labels[n] : n) % every === 0 && labels[n])));
  // A finger leaves as soon as it is lifted, and what it tapped should stay.
  const leave = (event) => event.pointerType === "mouse" && mark(-1);
  return h("figure.chart", { class: beside && "beside" },
    h(".plot", { tabindex: 0, role: "img", "aria-label": `${title}. The arrow keys read out its figures.`, onkeydown: press, onblur: () => mark(-1), onpointerleave: leave },
      gridLines(ticks, format), columns),
    readout);
}

/** A distribution without its thin tails. A wide one is grouped. */
export function histogram(title, { pmf }, tone) {
  const seen = pmf.flatMap((chance, n) => (chance > Math.min(WORTH_A_BAR, Math.max(...pmf) / 50) ? [n] : []));
  const [low, high] = [seen[0], seen.at(-1)];
  const step = Math.ceil((high - low + 1) / MOST_BARS);
  const starts = Array.from({ length: Math.ceil((high - low + 1) / step) }, (_, n) => low + n * step);
  const sum = (from, to) => pmf.slice(from, to).reduce((p, q) => p + q, 0);
  const likeliest = pmf.indexOf(Math.max(...pmf));
  const named = (start) => (step > 1 ? `${start} to ${start + step - 1}` : `Exactly ${start}`);
  return columnChart({
    title,
    labels: starts,
    series: [{ tone, values: starts.map((start) => sum(start, start + step)) }],
    caption: `Most likely ${likeliest}, at ${percent(pmf[likeliest])}`,
    say: (n) => `${named(starts[n])}: ${percent(sum(starts[n], starts[n] + step))} \u00b7 ${starts[n]} or more: ${percent(sum(starts[n]))}`,
  });
}

/** One bar shared out among `parts`, each `{ share, tone, label }`. */
export const tug = (parts) => h(".tug", { "aria-hidden": true }, parts.filter(({ share }) => share > WORTH_A_BAR).map(({ share, tone, label }) =>
  h("i", { class: tone, title: `${label}: ${percent(share)}`, style: { "--share": share } })));

/** Two sides' chances, large, at the ends of a tug. Each side is `{ name, chance }`. */
export const contest = (a, b, parts) => h(".contest",
  [[a, "side-a"], [b, "side-b"]].map(([{ name, chance, detail }, tone]) =>
    h(".corner", { class: tone }, h("span", name), detail && h("small.faint", detail), h("b.big", percent(chance)))),
  tug(parts));

/** The figures of a tug's parts, with a column for each side and the rest beneath. */
export function endings(parts) {
  const lines = (side) => parts.filter(({ share, tone }) => share > WORTH_A_BAR && tone.startsWith(side))
    .map(({ share, tone, label }) => h("li", { class: tone }, h("span", label), h("b", percent(share))));
  return h(".endings", ["side-a", "side-b", "neither"].map((side) => h("ul", lines(side))));
}
