// The pieces that answers are shown in.

import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";

const MOST_BADGES = 30;
const MOST_LINES = 12;
const AUTHORITIES = {
  published: ["good", "Read in a source"],
  derived: ["side-b", "Worked out from a source"],
  recalled: ["neither", "Well known, but not checked against a source"],
  house: ["warn", "A stand-in of Warwright's, or your own"],
};

export const pageHead = (title, lead, ...actions) =>
  h("header.page-head", h("div", h("h1", title), lead && h("p", lead)), h(".row", actions));

/** `title` is its heading, or the heading and what stands opposite. */
export function card(title, ...children) {
  const [heading, ...beside] = [title].flat();
  return h("section.card", { "aria-label": heading }, h("header", h("h2", heading), beside), children);
}

/** `tone` is "good", "warn" or "bad", or nothing for plain news. */
export const notice = (text, tone) => h(".notice", { class: tone, role: tone === "bad" ? "alert" : null }, text);
export const badge = (text, tone, title) => h("span.badge", { class: tone, title }, text);
export const authority = (name) => badge(name, ...(AUTHORITIES[name] ?? []));

/** A bar filled to a share from 0 to 1. It is only a picture: give the figure beside it. */
export const meter = (share, tone) =>
  h("span.meter", { class: tone, style: { "--share": Math.max(0, Math.min(1, share || 0)) } }, h("i"));

/** Large figures in a row, each `[label, value, tone]`. */
export const figures = (entries) =>
  h("dl.figures", entries.filter(Boolean).map(([label, value, tone]) => h("div", { class: tone }, h("dt", label), h("dd", value))));

/** Labelled lines, each `[label, content]`. Empty ones are left out. */
export const facts = (entries) =>
  h("dl.facts", entries.map(([label, content]) => content && [h("dt", label), h("dd", content)]));

/** The columns numbered in `words` are set to the left, and the rest hold figures. */
export function table(columns, rows, { words = [0], foot, kind, label } = {}) {
  const row = (tag, cells) => h("tr", cells.map((cell, n) => h(tag, { class: !words.includes(n) && "figure" }, cell)));
  return h(".scroll", h("table", { class: kind, "aria-label": label },
    columns.length > 0 && h("thead", row("th", columns)),
    h("tbody", rows.map((cells) => row("td", cells))),
    foot && h("tfoot", row("td", foot))));
}

/** The stat lines of what `show` returns. */
export const profile = (shown) => shown.tables.map(({ columns, rows }) =>
  table(columns, rows, { kind: "profile", words: rows.some(([first]) => /\p{L}{3}/u.test(first)) ? [0] : [] }));

export const statCard = (shown) => h(".stack.tight", profile(shown), facts(shown.lines));

const grouped = (entries, parts) =>
  [...Map.groupBy(entries.map(parts), ([name]) => name)].map(([name, pairs]) => [name, pairs.map(([, text]) => text)]);

/** What a result leans on. In `battles`, armour that was never struck is among the ignored rules. */
export function smallPrint({ assumptions = [], rules = {} }, { battles = false, title = "What this rests on" } = {}) {
  const { applied = [], ignored = [], house = [], data } = rules;
  const folded = (long, count, content) => (long ? h("details", h("summary", `${count} of them`), content) : content);
  const badges = (names, tone) => names.length > 0 &&
    folded(names.length > MOST_BADGES, names.length, h(".chips", names.map((name) => badge(name, tone))));
  const list = (groups, mark) => groups.length > 0 &&
    h("ul", groups.map(([name, texts]) => h("li", name && h("b", `${capital(name)}: `), folded(texts.length > MOST_LINES, texts.length, texts.join(mark)))));
  const owner = (entry) => entry.match(/^(.*) \((.*)\)$/s)?.slice(1).reverse() ?? ["", entry];
  const topic = (entry) => entry.replace(/\.$/, "").match(/^(.*?): (.*)$/s)?.slice(1) ?? ["", entry];
  const owners = grouped(ignored, owner);
  return card(title, facts([
    ["Assumptions", list(grouped(assumptions, topic), "; ")],
    ["Applied", badges(applied)],
    ["Ignored", ignored.length > 0 && [
      battles && h("p.faint", "What Warwright does not play, and what it does but these games never called on."),
      folded(owners.length > MOST_LINES, ignored.length, list(owners, ", ")),
    ]],
    ["House rules", badges(house, "warn")],
    ["Data", data],
  ]));
}
