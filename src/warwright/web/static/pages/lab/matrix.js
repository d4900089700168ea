// Every unit against every other, as a heat map in which a cell opens that fight.

import { h } from "../../lib/dom.js";
import { parseLine, writeLine } from "../../lib/lines.js";
import { go } from "../../lib/links.js";
import { TRADES, trade } from "./figures.js";

const MADE_UP = 2;
const MOST_WITH_FIGURES = 30;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The two lines in whole models, at the points that lab/duels.py stakes. */
function atEqualPoints(pair) {
  const points = (unit) => unit.models * unit.price;
  const [fixed, all] = [pair.filter((unit) => !unit.troops).map(points), pair.map(points)];
  const stake = Math.max(...pair.map((unit) => unit.price), fixed.length ? Math.max(...fixed) : Math.min(Math.max(...all), MADE_UP * Math.min(...all)));
  return pair.map((unit) => writeLine({ ...parseLine(unit.line), count: unit.troops ? Math.max(1, Math.round(stake / unit.price)) : unit.models }));
}

function heatMap({ game, units, trades }) {
  const roomy = units.length <= MOST_WITH_FIGURES;
  const caption = "Choose a cell to open that fight";
  const readout = h("p.faint.small.readout", { "aria-live": "polite" }, caption);
  const place = (cell) => (cell.matches("td.cell") ? [cell.parentNode.sectionRowIndex, cell.cellIndex - 2] : null);

  function say({ target }) {
    const [row, column] = place(target) ?? [];
    readout.textContent = row === undefined ? caption : `${units[row].name} against ${units[column].name}: ${trade(trades[row][column])}`;
  }

  function open({ target }) {
    if (!place(target)) return;
    const [a, b] = atEqualPoints(place(target).map((n) => units[n]));
    go("fight", { game, a, b });
  }

  function press(event) {
    if (event.key === "Enter") return open(event);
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
  }, roomy && row !== column && trade(share));
  const body = h("tbody", { onclick: open, onkeydown: press, onpointerover: say, onfocusin: say }, units.map((unit, row) =>
    h("tr", h("th", { scope: "row", title: unit.name }, unit.name, !unit.troops && " *"), h("td.mean", trade(unit.mean)), trades[row].map((share, column) => cell(share, row, column)))));
  return [
    readout,
    h(".scroll", h("table.heat", { role: "grid", "aria-label": "Each row's trade against each column", class: !roomy && "dense" },
      h("thead", h("tr", h("td"), h("th.mean", { scope: "col" }, "Mean"), units.map((unit) => h("th", { scope: "col" }, h("span", unit.name))))), body)),
  ];
}

export const matrix = {
  title: "Heat map",
  action: "Fight them all",
  about: "Every unit meets every other at equal points, in exact duels.",
  lists: ["units"],
  numbers: [],
  form: ({ list }) => ({ controls: list("units", "Units") }),
  draw: (result, answer) => h("section.card", { "aria-label": "Heat map" },
    answer,
    h(".legend", h("span.side-a", "The row's unit trades better"), h("span.side-b", "The column's does")),
    heatMap(result),
    h("p.faint.small", TRADES, " A cell's duel begins at a distance, while the fight that it opens is the melee alone.", result.units.some((unit) => !unit.troops) && " * A leader, wizard or machine: much of its worth is outside a duel.")),
};
