// A game's rules, to search and sift.

import { fill, h } from "../../lib/dom.js";
import { capital, counted, figure, fold, matches } from "../../lib/format.js";
import { authority, card } from "../../ui/content.js";
import { chip, select } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";

const AUTHORITIES = ["published", "derived", "recalled", "house"];

const USES = { cost: "prices", check: "army lists", odds: "one round", fight: "fights", chance: "single rolls", battle: "battles" };

function reach({ acts_in: commands, kind, unplayed }) {
  if (!commands.length || unplayed === "all") return kind === "ruling" ? "Leaves nothing to do in a game" : "Not played";
  return `Counts in ${commands.map((command) => USES[command]).join(", ")}${unplayed ? `. Not played: ${unplayed}` : ""}`;
}

const entry = (rule) => h("li.entry",
  h("div", h("b", rule.name), h(".row.faint.small", authority(rule.authority), rule.kind)),
  h("div", h("p", rule.summary.split("`").map((text, n) => (n % 2 ? h("code", text) : text))), h("p.faint.small",
    [rule.reference, reach(rule)].filter(Boolean).join(" \u00b7 "))));

export function index(book, state, change) {
  const [list, count, sources, phrases] = [h("ul.entries", { "aria-label": "Rules" }), h("p.faint.small", { role: "status" }), h(".chips"), h(".stack")];
  const entries = book.rules.toSorted((p, q) => p.name.localeCompare(q.name, "en")).map((rule) =>
    ({ rule, text: `${rule.name} ${rule.id} ${rule.summary} ${rule.reference} ${rule.acts_in.length && !rule.unplayed ? "" : reach(rule)}`, element: entry(rule) }));

  function draw() {
    const found = entries.filter(({ rule, text }) => matches(state.q, text) && [rule.kind, ""].includes(state.kind));
    const rank = ({ rule }) => (fold(rule.name) === fold(state.q) ? 0 : matches(state.q, rule.name) ? 1 : 2);
    const shown = found.filter(({ rule }) => [rule.authority, ""].includes(state.authority)).sort((p, q) => rank(p) - rank(q));
    fill(list, shown.map(({ element }) => element));
    count.textContent = shown.length ? counted(shown.length, "rule") : "No rule matches. Try fewer letters.";
    fill(sources, AUTHORITIES.map((name) => chip(
      [capital(name), h("small", figure(found.filter(({ rule }) => rule.authority === name).length))],
      state.authority === name, () => sift({ authority: state.authority === name ? "" : name }), { "data-key": name })));
    const words = [...book.phrases, ...book.prefixes.map((prefix) => `${prefix}:`)].filter((phrase) => matches(state.q, phrase));
    fill(phrases, words.length > 0 && card(["Effect phrases", h("span.faint.small", "Give any of these to a unit as an option. One that ends in a colon goes before another")],
      h(".chips", words.map((phrase) => h("code.badge", phrase)))));
  }

  function sift(changes, how) {
    change(changes, how);
    draw();
  }

  const kinds = [...new Set(book.rules.map((rule) => rule.kind))].sort();
  const box = h("input", { type: "search", value: state.q, placeholder: "Search the rules", "aria-label": "Search the rules", oninput: () => sift({ q: box.value }, { typingIn: "search" }) });
  draw();
  return [
    h("section.card", { "aria-label": "Rule index" },
      h(".sieve", h(".picker", icon("search"), box),
        select([["", "Every kind"], ...kinds.map((kind) => [kind, capital(kind)])], state.kind, (kind) => sift({ kind }), { "aria-label": "Kind" })),
      h(".row.spread", sources, count),
      list),
    phrases,
  ];
}
