// A game's form, as the server fills it in. Each field is drawn once and then updated.

import { fill, h, newId } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { offer, sync, updated } from "../lib/sync.js";
import { notice } from "./content.js";
import { button, field as labelled, iconButton, segmented, select } from "./controls.js";
import { firstClick, lines, names, prices, toggles } from "./form-lists.js";

const MOST_SIDE_BY_SIDE = 5;
// Among the names of mounts, it stands for one that is written out in full.
const OWN = "*";

const shape = ({ type, path, words, choices }) => JSON.stringify([type, path, words, choices]);
const hasValue = ({ value, fields }) => fields.some(hasValue) || (Array.isArray(value) ? value.length > 0 : Boolean(value));
const leaves = (field) => (field.fields.length ? field.fields.flatMap(leaves) : [field]);
const pairs = ({ choices }) => choices.map(([value, label]) => [value, label || capital(String(value))]);

/**
 * `edit(path, value, { typed })` hears of each change, and `suggest(path)` gives what a list could
 * take. Call the element's `show(fields, fault, illegal, played)` with each of the server's answers.
 */
export function form(selector, { edit, suggest }) {
  const context = { edit, suggest, fault: null, illegal: false, played: [] };
  const element = h(`${selector}.form`);
  element.show = (fields, fault, illegal = false, played = []) => draw(element, fields, Object.assign(context, { fault, illegal, played }));
  return element;
}

/** A section that `clears` overrides the rest while its first field is filled, and that is said at the top. */
export const overrides = (fields, edit) => fields.filter((each) => each.words.clears && hasValue(each.fields[0])).map((each) =>
  notice(h(".row.spread", each.words.note, button(each.words.clears, () => leaves(each).filter(hasValue).forEach(({ path }) => edit(path, null)), { kind: "small" }))));

function draw(parent, fields, context) {
  sync(parent, fields, shape, (first) => {
    const element = WIDGETS[first.type](first, context);
    element.classList.add(`is-${first.type}`);
    if (first.words.wide) element.classList.add("wide");
    return element;
  });
}

const isAtFault = ({ path }, { fault }) => JSON.stringify(fault?.path) === JSON.stringify(path);

function box(field, context, more) {
  const input = h("input", {
    type: "text", autocomplete: "off", spellcheck: "false", placeholder: field.words.usual, ...more,
    oninput: () => context.edit(field.path, input.value, { typed: true }),
  });
  return updated(input, (now) => {
    offer(input, now.value);
    input.ariaInvalid = isAtFault(now, context);
  });
}

/** Up and down change the number in "4+" as they do a plain one. */
function counting(input) {
  input.addEventListener("focus", () => input.select());
  input.addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const [, number, rest] = (input.value || input.placeholder || "0").match(/^(-?\d+)(\+|"| .*|)$/) ?? [];
    if (!by || !number) return;
    event.preventDefault();
    input.value = `${Number(number) + by}${rest}`;
    input.dispatchEvent(new Event("input"));
  });
  return input;
}

function text(field, context) {
  const list = field.choices.length > 0 && h("datalist", { id: newId() }, field.choices.map(([value]) => h("option", { value })));
  const input = box(field, context, { list: list ? list.id : null });
  return updated(labelled(field.words.label, h("div", input, list), field.words.note), input.update);
}

function number(field, context) {
  const input = counting(box(field, context));
  const element = labelled(field.words.label, input, field.words.note);
  element.classList.toggle("long", field.words.note?.length > 30);
  return updated(element, input.update);
}

function cell(field, context) {
  const priced = field.choices.map(([value]) => value);
  const [low, high] = [Math.min(...priced), Math.max(...priced)];
  const input = counting(box(field, context, { placeholder: "\u2013", "aria-label": field.words.label }));
  const played = h("b.played");
  const element = h("label.cell", { title: field.words.note }, h("span", field.words.label), input,
    priced.length > 0 && h("small", { title: "What the price table covers" }, low === high ? low : `${low}\u2013${high}`), played);
  return updated(element, (now) => {
    input.update(now);
    element.style.setProperty("--letters", Math.max(2, input.value.length));
    const [, raised] = context.played.find(([path]) => String(path) === String(now.path)) ?? [];
    played.textContent = raised ? `plays ${raised}` : "";
    const value = parseFloat(input.value);
    element.classList.toggle("bad", context.illegal && priced.length > 0 && !Number.isNaN(value) && !priced.includes(value));
  });
}

function stats({ fields: { length } }, context) {
  // On a phone they wrap, into rows of even length.
  const element = h("div", { style: { "--across": Math.ceil(length / Math.ceil(length / MOST_SIDE_BY_SIDE)) } });
  return updated(element, (now) => sync(element, now.fields, shape, (each) => cell(each, context)));
}

function choice(field, context) {
  const { label, empty, usual } = field.words;
  const element = h("div");
  let shown;
  const change = (value) => context.edit(field.path, (shown = value));
  return updated(element, (now) => {
    const value = now.value ?? usual ?? "";
    if (value === shown) return;
    const choices = [...(empty ? [["", empty]] : []), ...pairs(now)];
    // What a file says is shown even if it is none of the choices, beside the reason why not.
    if (!choices.some(([each]) => each === value)) choices.push([value, String(value)]);
    const few = choices.length <= MOST_SIDE_BY_SIDE && (field.words.wide || choices.every(([, words]) => words.length < 3));
    fill(element, labelled(label, few ? segmented(label, choices, value, change) : select(choices, value, change)));
    shown = value;
  });
}

function yes(field, context) {
  const input = h("input", { type: "checkbox", onchange: () => context.edit(field.path, input.checked) });
  return updated(h("label", input, field.words.label), (now) => (input.checked = now.value));
}

function section(field, context) {
  const { label, note, folded } = field.words;
  const body = h(".fields");
  const about = note && h("p.faint.small", note);
  const element = folded
    ? h("details", { open: hasValue(field), "aria-label": label }, h("summary", label), h(".stack.tight", about, body))
    : h("section", { "aria-label": label }, h("header", h("h2", label), about), body);
  return updated(element, (now) => {
    if (folded && leaves(now).some((each) => isAtFault(each, context))) element.open = true;
    draw(body, now.fields, context);
  });
}

/** A table that may be left out, named from the library, or written in full. */
function table(field, context) {
  const { label, note, empty } = field.words;
  const [head, body] = [h("div"), h(".fields")];
  let shown;
  const change = (value) => context.edit(field.path, (shown = value) === OWN ? field.start : value);
  return updated(h("section", { "aria-label": label }, h("header", h("h2", label), head, note && h("p.faint.small", note)), body), (now) => {
    const value = now.fields.length ? OWN : now.value ?? "";
    if (empty && value !== shown) {
      const choices = [["", empty], ...pairs(now), [OWN, "Design one here\u2026"]];
      if (!choices.some(([each]) => each === value)) choices.push([value, value]);
      fill(head, select(choices, value, change, { "aria-label": label }));
    }
    shown = value;
    draw(body, now.fields, context);
  });
}

function row(field, context) {
  const name = `${field.words.label} ${field.path.at(-1) + 1}`;
  const body = h(".fields");
  const remove = iconButton("bin", `Remove ${name.toLowerCase()}`, firstClick(() => {
    element.closest(".is-rows").querySelector(".adds").focus();
    context.edit(field.path, null);
  }));
  const element = h("div", { role: "group", "aria-label": name }, body, remove);
  return updated(element, (now) => draw(body, now.fields, context));
}

function rows(field, context) {
  const body = h(".stack.tight");
  let latest;
  const add = button(field.words.adds, () => context.edit([...field.path, latest.fields.length], latest.start), { kind: "quiet small adds", icon: "plus" });
  return updated(h("div", body, add), (now) => draw(body, (latest = now).fields, context));
}

const WIDGETS = { section, table, rows, row, stats, text, number, choice, yes, names, toggles, lines, prices };
