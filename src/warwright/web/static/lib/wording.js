// The server words its messages for the command line, by the conventions in core/errors.py.
// Here a flag becomes the control that does its job, and a command the page that does.

import { capital } from "./format.js";
import { here } from "./links.js";

const named = (label) => `\u201c${label}\u201d`;
const box = (label) => ({ name: named(label), add: `fill in ${named(label)}`, drop: `clear ${named(label)}` });
const list = (label) => ({ ...box(label), drop: `empty ${named(label)}` });
const menu = (label) => ({ name: named(label), add: `choose from ${named(label)}` });
const tick = (label) => ({ name: named(label), add: `tick ${named(label)}`, drop: `untick ${named(label)}` });
const choice = (label, other) => ({ name: named(label), add: `choose ${named(label)}`, drop: `choose ${named(other)}` });

/** For each page, the control that stands for each flag or argument. */
const CONTROLS = {
  fight: {
    missile: choice("Shooting", "Melee"),
    flank: choice("Flank", "Front"),
    rear: choice("Rear", "Front"),
    distance: box("From (inches)"),
  },
  army: { limit: box("Points limit") },
  builder: { limit: box("Points limit") },
  battle: {
    games: box("Games"),
    number: box("Game number"),
    partial: tick("Play it anyway"),
    scenario: menu("Scenario"),
    seed: box("Seed"),
  },
  lab: {
    against: list("Against"),
    battles: box("Battles to check each in"),
    copies: box("Most of a unit"),
    limit: box("Points limit"),
    seed: box("Seed"),
    trials: box("Designs to try"),
  },
};
const EVERYWHERE = { game: { name: named("Game"), add: "choose the game at the top" } };

/** Advice to write a key in a file, and what to do in its place on the Design page. */
const ON_THE_FORM = [
  ['Add the like of when = "your hero phase".', `Choose from ${named("When it is used")}.`],
  ['Add a later end, such as until = "your next hero phase", or change `when`.', `Choose a later end from ${named("It lasts until")}, or another time to use it.`],
  ['List its phrases, or else write unplayed = "all".', "Add an effect."],
];

const PAGES = {
  balance: "the Lab's Fair prices",
  battle: "the Battle page",
  check: "the Army page",
  cost: "the Design page",
  export: "the Army page's Export",
  fight: "a fight to the finish",
  import: "the Army page",
  odds: "the Fight page's One round",
  rules: "the Rules page",
};

// Opening quotes follow a space, which tells them from the mark for inches.
const USERS_TEXT = /(?<=^|[\s(])"[^"]*"/g;
const FLAG = /(?:\b([Aa]dd|[Ll]eave out|[Dd]rop) )?(?<![\w-])--([a-z][a-z-]*)(?: [A-Z]+\b)?/g;
const ARGUMENT = /^(?:the request: )?([a-z_]+)(?= cannot be | is missing)/;
const COMMAND = /`(warwright )?([a-z]+)( [^`]*)?`/g;
const KEY = /`([a-z][a-z_]*)`/g;
const COMMAND_LINE = /(?<![\w-])--[a-z]|`(warwright (?!serve)|chance\b|units\b)/;

/** A server's message in the words of a page's controls. Advice that the page cannot follow is left out. */
export function inPageWords(text, page = here().page) {
  if (typeof text !== "string") return text;
  if (page === "design") text = ON_THE_FORM.reduce((words, [advice, instead]) => words.replace(advice, instead), text);
  const controls = { ...EVERYWHERE, ...CONTROLS[page] };
  const control = (name) => Object.hasOwn(controls, name) && controls[name];
  return text.split("\n").map((line) => outsideQuotes(line, (words) => reworded(words, control))).join("\n");
}

function outsideQuotes(line, change) {
  const quotes = [];
  return change(line.replace(USERS_TEXT, (quote) => `\0${quotes.push(quote) - 1}\0`)).replace(/\0(\d+)\0/g, (_, n) => quotes[n]);
}

function reworded(line, control) {
  const inPlace = (words, at, whole) => (/(^|[.?] )$/.test(whole.slice(0, at)) ? capital(words) : words);
  const translated = line
    .replace(ARGUMENT, (all, name) => control(name)?.name ?? all)
    .replace(/^--([a-z-]+): /, (all, name) => (control(name) ? all : ""))
    .replace(FLAG, (all, verb, name, at, whole) => {
      const words = control(name)?.[!verb ? "name" : verb.toLowerCase() === "add" ? "add" : "drop"];
      return words ? inPlace(words, at, whole) : all;
    })
    .replace(COMMAND, (all, _program, name, _rest, at, whole) => (Object.hasOwn(PAGES, name) ? inPlace(PAGES[name], at, whole) : all));
  return withoutCommandLine(translated).replace(KEY, (_, key) => named(capital(key.replaceAll("_", " "))));
}

/** The first sentence gives the cause, so it is never dropped whole. */
function withoutCommandLine(line) {
  if (!COMMAND_LINE.test(line)) return line;
  const sentences = line.split(/(?<=[.?]) /).map((sentence, n) => {
    const clauses = sentence.replace(/\.$/, "").split(/(?=; |, or |, with --)/);
    const kept = clauses.filter((clause, k) => (n === 0 && k === 0) || !COMMAND_LINE.test(clause));
    const words = kept.join("").replace(/^(; |, or )/, "");
    return words && `${n ? capital(words) : words}${sentence.endsWith(".") ? "." : ""}`;
  });
  return sentences.filter(Boolean).join(" ");
}
