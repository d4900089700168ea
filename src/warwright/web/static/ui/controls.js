// The controls that every page shares. Each reports the new value, and holds no other state.

import { h, newId } from "../lib/dom.js";
import { icon } from "./icons.js";

/** `kind` is any of "primary", "quiet", "danger" and "small". */
export const button = (label, onclick, { kind, icon: face, ...more } = {}) =>
  h("button.button", { type: "button", class: kind, onclick, ...more }, face && icon(face), label);

export const iconButton = (face, label, onclick, more) =>
  h("button.button.quiet.square", { type: "button", "aria-label": label, title: label, onclick, ...more }, icon(face));

export const chip = (label, pressed, onclick, more) =>
  h("button.chip", { type: "button", "aria-pressed": Boolean(pressed), onclick, ...more }, label);

/** A control under its label. */
export function field(label, control, hint) {
  const group = control.matches("[role=radiogroup]");
  const target = group || control.matches("input, select, textarea") ? control : control.querySelector("input, select, textarea");
  target.id ||= newId();
  const name = h(group ? "span.label" : "label.label", { for: group ? null : target.id }, label);
  const note = hint && h("span.hint", { id: newId() }, hint);
  if (note) target.setAttribute("aria-describedby", note.id);
  return h(".field", name, control, note);
}

// A choice is a value, or a value and its label.
const pairs = (choices) => choices.map((choice) => (Array.isArray(choice) ? choice : [choice, String(choice)]));

export function select(choices, value, change, more) {
  const all = pairs(choices);
  return h("select", { onchange: (event) => change(all[event.target.selectedIndex][0]), ...more },
    all.map(([each, label]) => h("option", { value: each, selected: each === value }, label)));
}

/** A few choices side by side. They are radio buttons, so the arrow keys move among them. */
export function segmented(label, choices, value, change) {
  const name = newId();
  return h(".segmented", { role: "radiogroup", "aria-label": label }, pairs(choices).map(([each, text]) =>
    h("label", h("input", { type: "radio", name, checked: each === value, "data-key": `${label} ${each}`, onchange: () => change(each) }), text)));
}

/**
 * A whole number between two buttons, which go `by` so many. `change` hears of values that are in
 * range, and `unfit` of any other. A box that is left with one of those goes back to its last value.
 * To change the range, set the box's own `min` and `max`.
 */
export function stepper(label, value, change, { min = 0, max = 1000, by = 1, unfit } = {}) {
  const report = () => (input.validity.valid ? change((value = input.valueAsNumber)) : unfit?.(`${label} must be a whole number from ${min} to ${max}.`));
  const input = h("input", {
    type: "number", inputmode: "numeric", required: true, min, max, value, "aria-label": label, "data-key": label, oninput: report,
    onfocus: () => input.validity.valid && (value = input.valueAsNumber),
    onblur: () => {
      if (input.validity.valid) return;
      input.value = value;
      report();
    },
  });
  const step = (face, word, way) => h("button", {
    type: "button", tabindex: -1, "aria-label": word,
    onclick: () => {
      input.value = Math.min(input.max, Math.max(input.min, by > 1 ? by : 0, (Math.round((input.valueAsNumber || 0) / by) + way) * by));
      report();
    },
  }, icon(face));
  return h(".stepper", step("minus", "Fewer", -1), input, step("plus", "More", 1));
}

/** A passing message, with perhaps one thing to do about it: `{ label, act }`. */
export function toast(text, action) {
  const note = h(".toast", text, action && h("button", { type: "button", onclick: () => (note.remove(), action.act()) }, action.label));
  document.querySelector(".toasts").replaceChildren(note);
  setTimeout(() => note.remove(), action ? 15000 : 4000);
}

export const copyLink = () => button("Copy link", async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    toast("The link is copied.");
  } catch {
    toast("The browser would not copy it. The link is the one in the address bar.");
  }
}, { icon: "link", kind: "copy-link" });
