// Every unit against every other, as a heat map in which a cell opens its duel.

import { h } from "../../lib/dom.js";
import { leftOut, score, SCORES } from "./figures.js";

const MOST_WITH_FIGURES = 30;
const MOST_EXPLAINED = 8;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function heatMap({ units, trades }, duel) {
  const roomy = units.length <= MOST_WITH_FIGURES;
  const caption = "Choose a cell to open its duel";
  const readout = h("p.faint.small.readout", { "aria-live": "polite" }, caption);
  const place = (cell) => (cell.matches("td.cell") ? [cell.parentNode.sectionRowIndex, cell.cellIndex - 2] : null);

  function say({ target }) {
    const [row, column] = place(target) ?? [];
    readout.textContent = row === undefined ? caption : `${units[row].name} against ${units[column].name}: ${score(trades[row][column])}`;
  }

  function open({ target }) {
    const [row, column] = place(target) ?? [];
    if (row !== column) duel(units[row].name, units[column].name, trades[row][column]);
  }

  function press(event) {
    // Left alone, the same key would go on to press the dialog's first button.
    if (event.key === "Enter") return event.preventDefault(), open(event);
    if (!STEPS[event.key] || !place(event.target)) return;
    event.preventDefault();
    const [row, column] = place(event.target).map((n, axis) => Math.max(0, Math.min(units.length - 1, n + STEPS[event.key][axis])));
    event.target.removeAttribute("tabindex");
    Object.assign(body.rows[row].cells[column + 2], { tabIndex: 0 }).focus();
  }

  const cell = (share, row, column) => h("td.cell", {
    class: row === column ? "self" : share < 0 ? "side-b" : "side-a",
    style: { "--heat": Math.abs(share) },
    tabindex: row === 0 && column === 1 ? 0 : null,
  }, roomy && row !== column && score(share));
  const body = h("tbody", { onclick: open, onkeydown: press, onpointerover: say, onfocusin: say }, units.map((unit, row) =>
    h("tr", h("th", { scope: "row", title: unit.name }, unit.name, leftOut(unit) && " *"), h("td.mean", score(unit.mean)), trades[row].map((share, column) => cell(share, row, column)))));
  return [
    readout,
    h(".scroll", h("table.heat", { role: "grid", "aria-label": "Each row's score against each column", class: !roomy && "dense" },
      h("thead", h("tr", h("td"), h("th.mean", { scope: "col" }, "Mean"), units.map((unit) => h("th", { scope: "col" }, h("span", unit.name))))), body)),
  ];
}

const marked = (units) => units.length > 0 && h("details", { open: units.length <= MOST_EXPLAINED },
  h("summary.small", "* Left out of the duels"),
  h("ul.plain", units.map((unit) => h("li", `${unit.name}: ${leftOut(unit)}`))));

export const matrix = {
  title: "Heat map",
  action: "Fight them all",
  about: "Every unit meets every other at equal points, in exact duels.",
  lists: ["units"],
  numbers: [],
  form: ({ list }) => ({ controls: list("units", "Units") }),
  draw: (result, answer, duel) => h("section.card", { "aria-label": "Heat map" },
    answer,
    h(".legend", h("span.side-a", "The row's unit does better"), h("span.side-b", "The column's does")),
    heatMap(result, duel),
    h("p.faint.small", SCORES),
    marked(result.units.filter(leftOut))),
};
