// A suggested list for a points limit.

import { h } from "../../lib/dom.js";
import { figure } from "../../lib/format.js";
import { link } from "../../lib/links.js";
import { badge, card, meter, notice, table } from "../../ui/content.js";
import { icon } from "../../ui/icons.js";

function ranked(title, columns, all, last) {
  const most = Math.max(...all.map(({ value }) => value));
  return card([title, h("span.faint.small", "Worth for each point: 1 is even")],
    table(columns, all.map((each) => [each.name, meter(each.value / most, each.value < 1 ? "neither" : "good"), each.value.toFixed(2), last(each)]), { kind: "ranked" }));
}

function draw({ game, army, units, total, worth, unchecked, enemies, considered }, answer) {
  const record = JSON.stringify(army);
  const rows = units.map((unit) => [
    h(".row", unit.line, unit.general && !/\bgeneral\b/i.test(unit.line) && badge("general"), unit.insisted && badge("insisted on"), unit.joins && badge(`joins ${unit.joins}`)),
    figure(unit.points), figure(unit.worth, 0),
  ]);
  return [
    h("section.card", { "aria-label": "Suggested list" }, answer,
      table(["Unit", "Points", "Worth"], rows, { foot: ["Total", figure(total), figure(worth, 0)] }),
      h("p.faint.small", "Worth is an estimate of the enemy's points that a unit can match, with nothing counted for magic, leadership or any rule that is not played."),
      unchecked.length > 0 && notice(`Not checked: ${unchecked.join(" ")}`, "warn"),
      h(".row",
        h("a.button.primary", { href: link("army", { game, army: record }) }, icon("army"), "Open as an army"),
        h("a.button", { href: link("battle", { game, a: record }) }, icon("battle"), "Try it in battle"))),
    h(".columns.wide",
      ranked("What was considered", ["Unit", "", "Value", "Taken"], considered, ({ taken }) => taken || ""),
      ranked("The list against each enemy", ["Enemy", "", "Value", "Share"], enemies, ({ share }) => `${figure(100 * share, 0)}%`)),
  ];
}

export const optimise = {
  title: "Army list",
  action: "Suggest a list",
  about: "Suggests a legal list, going by duels. An army, or a unit with a count, says how many models you own.",
  lists: ["units", "against", "include"],
  numbers: ["limit", "copies"],
  example: { limit: "2000" },
  form: ({ list, number }) => ({
    controls: h(".columns",
      list("units", "Choose from"),
      list("against", "Against", { hint: "With none, the library's troops." }),
      list("include", "Insist on", { unitsOnly: true })),
    last: [number("limit", "Points limit", { min: 1 }), number("copies", "Most of a unit", { min: 1, placeholder: "Usual" })],
  }),
  draw,
};
