// Choosing by typing.

import { api } from "../lib/api.js";
import { fill, h, newId } from "../lib/dom.js";
import { figure, fold, matches } from "../lib/format.js";
import { parseLine, writeLine } from "../lib/lines.js";
import { inOrder } from "../lib/order.js";
import { inPageWords } from "../lib/wording.js";
import { icon } from "./icons.js";

const MOST_SHOWN = 80;
const NOT_TAKEN = "Not chosen yet. Pick one from the list, or clear the box.";

let mouseIsDown = false;
addEventListener("mousedown", () => (mouseIsDown = true), true);
for (const name of ["mouseup", "dragend", "keydown"]) addEventListener(name, () => (mouseIsDown = false), true);

const numbersIn = (text) => text.replaceAll("\u2212", "-").match(/(?:(?<!\w)[+-])?\d+/g) ?? [];

/** A number must be the label's own: "Fearsome 2" is not Fearsome at 20 points, nor "-1 to hit" "+1 to hit". */
const hasNumbers = (query, label) =>
  numbersIn(query).every((wanted) => numbersIn(label).some((number) => [number, number.replace(/^[+-]/, "")].includes(wanted)));

/** Those that match, with the ones that begin as the query does first. Each is `{ label, detail, note }`. */
export function search(choices, query) {
  const rank = ({ label }) => (fold(label) === fold(query) ? 0 : fold(label).startsWith(fold(query)) ? 1 : matches(query, label) ? 2 : 3);
  return choices.filter(({ label, detail = "" }) => matches(query, `${label} ${detail}`) && hasNumbers(query, label)).sort((p, q) => rank(p) - rank(q));
}

/**
 * A text box over a list. `suggest(text)` gives the choices, or a promise of them, and `pick(choice,
 * text)` hears of one. Enter with none marked gives `pick(null, text)`. Between picks the box shows
 * the element's `value`.
 *
 * Leaving the box takes what was typed, unless it is only part of some choices' names. That stays in
 * the box, marked, and keeps a form from being sent. A quick typist gets the same pick as one who
 * waits for the list.
 */
export function picker({ label, placeholder, value = "", suggest, pick, marksFirst = true }) {
  let [choices, marked, listed, listedFor] = [[], -1, null, null];
  // Whether `listed` has come, and what the box still shows of a pick that waits for its list.
  let [hasCome, entered] = [false, null];
  const warning = h("small.not-taken", { role: "alert", hidden: true }, NOT_TAKEN);
  const list = h("ul", { id: newId(), role: "listbox", "aria-label": "Suggestions", hidden: true, tabindex: -1, onmousedown: (event) => event.preventDefault() });
  const input = h("input", {
    type: "text", role: "combobox", value, placeholder, autocomplete: "off", autocapitalize: "off", spellcheck: "false",
    "aria-label": label, "aria-controls": list.id, "aria-expanded": false, "aria-autocomplete": "list", "data-key": label,
    oninput: () => ((entered = null), open()), onkeydown: press, onblur: leave, onfocus: () => input.select(), onclick: () => list.hidden && open(),
  });
  const typed = () => (entered || input.value === value ? "" : input.value.trim());
  const lookUp = (text) => Promise.resolve(suggest(text)).then((found) => found.slice(0, MOST_SHOWN), () => []);

  function open() {
    const text = typed();
    warn(false);
    const asked = lookUp(text).then((found) => {
      if (listed !== asked) return;
      [choices, listedFor, hasCome] = [found, text, true];
      fill(list, choices.map((choice, n) => h("li", { id: `${list.id}-${n}`, role: "option", class: choice.doubtful && "doubtful", onclick: () => choose(choice) },
        h("span", choice.label), choice.detail && h("small", choice.detail), choice.note && h("small.note", inPageWords(choice.note)))));
      show(choices.length > 0);
      mark(text && marksFirst ? 0 : -1);
    });
    [listed, hasCome] = [asked, false];
  }

  function show(wanted) {
    list.hidden = !wanted;
    input.ariaExpanded = wanted;
  }

  function mark(wanted) {
    marked = wanted < choices.length ? wanted : -1;
    [...list.children].forEach((option, n) => (option.ariaSelected = n === marked));
    input.setAttribute("aria-activedescendant", list.children[marked]?.id ?? "");
    list.children[marked]?.scrollIntoView({ block: "nearest" });
  }

  function warn(wanted) {
    warning.hidden = !wanted;
    input.ariaInvalid = wanted;
    input.setCustomValidity(wanted ? NOT_TAKEN : "");
  }

  function hide() {
    [listed, hasCome] = [null, false];
    show(false);
    mark(-1);
  }

  function close() {
    hide();
    warn(false);
    entered = null;
    input.value = value;
  }

  function leave({ relatedTarget }) {
    // The user has only turned to another window.
    if (document.activeElement === input) return;
    if (entered) return hide();
    // In a dialog a pick is the answer, which a click on another answer must not give.
    if (!typed() || input.closest("dialog")) return close();
    hide();
    // A pick may move the page, and with it the button that is being pressed. A menu keeps its mouseup.
    if (mouseIsDown && !relatedTarget?.matches("select")) addEventListener("mouseup", settle, { capture: true, once: true });
    else queueMicrotask(settle);
  }

  function settle() {
    const text = typed();
    if (!text || !input.isConnected) return;
    const among = (found) => {
      const whole = found.filter(({ label }) => [text, parseLine(text).name].map(fold).includes(fold(label)));
      return found.length && whole.length !== 1 ? undefined : whole[0] ?? null;
    };
    const known = choices;
    if (listedFor === text) take(text, () => among(known));
    else take(text, among, lookUp(text));
  }

  /** Pick what `decide` makes of the choices that are `awaited`: one, null for none, or undefined if it cannot tell. */
  function take(text, decide, awaited) {
    const entry = (entered = { isWithdrawn: false });
    hide();
    // Selecting in a box that has been left would take the focus from the next one.
    const select = () => input === document.activeElement && input.select();
    select();
    inOrder((found) => {
      if (entry.isWithdrawn || !input.isConnected) return;
      const choice = decide(found);
      // The user may be typing another name by now.
      const isShown = entered === entry;
      if (choice === undefined) return isShown && ((entered = null), warn(true));
      if (isShown) close();
      if (choice || text) pick(choice, text);
      if (isShown) select();
    }, awaited);
  }

  const choose = (choice) => take(typed(), () => choice);

  function enter() {
    const text = typed();
    if (hasCome) choose(choices[marked] ?? null);
    else if (text && marksFirst) take(text, (found) => found[0] ?? null, lookUp(text));
    else if (text) choose(null);
    else if (!entered) close();
  }

  function press(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const willMark = !hasCome && listed && marksFirst && !input.closest("dialog");
    if (event.key === "Tab" && (willMark || (hasCome && choices[marked]))) return enter();
    if (event.isComposing || (!by && event.key !== "Enter" && !(event.key === "Escape" && (listed || entered || typed())))) return;
    event.preventDefault();
    if (event.key === "Escape" && entered) entered.isWithdrawn = true;
    if (event.key === "Escape") close();
    else if (by && list.hidden) open();
    else if (by) mark((Math.max(marked, -(by > 0)) + by + choices.length) % choices.length);
    else enter();
  }

  return Object.defineProperty(h(".picker", icon("search"), input, list, warning), "value", {
    get: () => value,
    set(text) {
      if (!listed && !entered && !typed()) input.value = text;
      value = text;
    },
  });
}

// A saved design's file stays the same when the design is renamed.
const OWN_FILE = /^[^,&#()[\]]+\.(toml|json)$/;

/** What `units` lists, as choices. The `name` of each is one that a unit line reads as that unit alone. */
export function unitChoices(units) {
  const namesakes = Map.groupBy(units, ({ name }) => fold(name));
  return units.map((unit) => ({
    unit,
    name: OWN_FILE.test(unit.id) || namesakes.get(fold(unit.name)).length > 1 || /[,&#:()[\]]|^\d/.test(unit.name) ? unit.id : unit.name,
    label: unit.name,
    detail: [unit.faction, unit.points && `${figure(unit.points)} pts`].filter(Boolean).join(" \u00b7 "),
  }));
}

/**
 * A picker of a game's units, the user's own among them. `pick(line, unit)` gets a unit line, which
 * keeps any count and options that were typed round the name, and the unit as `units` lists it, if
 * it was chosen from the list.
 */
export function unitPicker({ game, label, placeholder = "Type a unit's name", value, pick }) {
  let all;
  const load = async () => unitChoices((await api("units", { game })).units);
  return picker({
    label, placeholder, value,
    suggest: async (text) => search(await (all ??= load().catch(() => (all = null) ?? [])), parseLine(text).name),
    pick: (choice, text) => pick(choice ? writeLine({ ...parseLine(text), name: choice.name }) : text, choice?.unit),
  });
}
