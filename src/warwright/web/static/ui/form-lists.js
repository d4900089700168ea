// The fields of a form that hold several things: rules, attacks, and options with their prices.

import { fill, h } from "../lib/dom.js";
import { capital, signed } from "../lib/format.js";
import { offer, sync, updated } from "../lib/sync.js";
import { button, chip, iconButton } from "./controls.js";
import { icon } from "./icons.js";
import { picker, search } from "./picker.js";

/** For a button that removes something. The second click of a double one would land on the next. */
export const firstClick = (act) => (event) => event.detail > 1 || act();

const group = ({ words }, ...children) =>
  h(".field", { role: "group", "aria-label": words.label }, h("span.label", words.label), children, words.note && h("span.hint", words.note));

/** A box that offers what the game has, each with what it would cost or why it would be illegal. */
function adder(label, placeholder, path, context, add) {
  let asked;
  const choice = ({ value, group: kind, summary, points, why }) => ({
    value,
    label: value,
    detail: [kind, points && `${signed(points)} pts`].filter(Boolean).join(" \u00b7 "),
    note: why || summary,
    doubtful: Boolean(why),
  });
  const element = picker({
    label, placeholder,
    suggest: async (text) => search((await (asked ??= context.suggest(path()))).map(choice), text),
    pick: (chosen, text) => add(chosen?.value ?? text),
  });
  return Object.assign(element, { forget: () => (asked = null) });
}

export function names(field, context) {
  let values;
  const set = (now) => context.edit(field.path, (values = now));
  const chips = h(".chips");
  const { label } = field.words;
  const add = adder(`Add to ${label}`, "+ Add", () => field.path, context, (name) => set([...values, name]));
  const remove = (n) => {
    add.querySelector("input").focus();
    set(values.toSpliced(n, 1));
  };
  return updated(group(field, h(".held", chips, add)), (now) => {
    values = now.value;
    add.forget();
    fill(chips, values.map((name, n) =>
      h("button.chip.taken", { type: "button", "aria-label": `Remove ${name}`, "data-key": name, onclick: firstClick(() => remove(n)) }, capital(name), icon("close"))));
  });
}

export function toggles(field, context) {
  let values;
  const chips = h(".chips");
  const toggle = (name) => context.edit(field.path, (values = values.includes(name) ? values.filter((each) => each !== name) : [...values, name]));
  return updated(group(field, chips), (now) => {
    values = now.value;
    const offered = new Set([...now.choices.map(([value]) => value), ...values]);
    fill(chips, [...offered].map((name) => chip(capital(name), values.includes(name), () => toggle(name), { "data-key": name })));
  });
}

export function lines(field, context) {
  let values = [];
  const set = (now, how) => context.edit(field.path, (values = now), how);
  const body = h(".stack.tight");
  const more = button(field.words.adds, () => set([...values, field.start]), { kind: "quiet small adds", icon: "plus" });

  function line([, n]) {
    const name = `${field.words.label} ${n + 1}`;
    const input = h("input", { type: "text", spellcheck: "false", "aria-label": name, oninput: () => set(values.with(n, input.value), { typed: true }) });
    const add = adder(`Add to ${name}`, "Weapon or trait\u2026", () => [...field.path, n], context, (word) => set(values.with(n, `${values[n]}, ${word.toLowerCase()}`)));
    const remove = iconButton("bin", `Remove ${name.toLowerCase()}`, firstClick(() => (more.focus(), set(values.toSpliced(n, 1)))));
    return updated(h(".line", input, add, remove), ([value]) => (offer(input, value), add.forget()));
  }

  return updated(group(field, body, more), (now) => {
    values = now.value;
    sync(body, values.map((value, n) => [value, n]), ([, n]) => n, line);
  });
}

export function prices(field, context) {
  let values;
  const set = (now, how) => context.edit(field.path, (values = now), how);
  const body = h(".priced");
  const add = adder(`Add to ${field.words.label}`, "Add an option\u2026", () => field.path, context, (name) => set({ ...values, [name]: 0 }));

  function price([name]) {
    const input = h("input", { type: "text", inputmode: "decimal", "aria-label": `Price of ${name}`, oninput: () => set({ ...values, [name]: input.value }, { typed: true }) });
    const remove = iconButton("close", `Remove ${name}`, firstClick(() => {
      add.querySelector("input").focus();
      set(Object.fromEntries(Object.entries(values).filter(([each]) => each !== name)));
    }));
    return updated(h("div", h("span", capital(name)), input, remove), ([, points]) => offer(input, points));
  }

  return updated(group(field, body, add), (now) => {
    values = now.value ?? {};
    add.forget();
    sync(body, Object.entries(values), ([name]) => name, price);
  });
}
