import { h } from "../lib/dom.js";
import { button, iconButton, toast } from "./controls.js";

/** Ask something. `draw(answer)` gives the content, and the promise is of the answer, or null. */
export function ask(title, draw) {
  return new Promise((resolve) => {
    const answer = (value) => (resolve(value), dialog.close());
    const leave = () => answer(null);
    const dialog = h("dialog", { "aria-label": title, onclose: () => (resolve(null), dialog.remove(), removeEventListener("hashchange", leave)) });
    dialog.append(h(".stack", h(".row.spread", h("h2", title), iconButton("close", "Close", leave)), draw(answer)));
    addEventListener("hashchange", leave);
    document.body.append(dialog);
    dialog.showModal();
    dialog.querySelector("input, textarea, .choices button")?.focus();
  });
}

/** Answers to pick from, each `[label, detail, value]`, under a heading. */
export const answers = (heading, choices, answer) => choices.length > 0 &&
  h(".stack.tight", heading && h("h3", heading), h(".choices", choices.map(([label, detail, value]) =>
    button([h("span", label), detail && h("small", detail)], () => answer(value)))));

/** A handler whose refusal is told in passing. */
export const telling = (act) => async (...given) => {
  try {
    await act(...given);
  } catch (error) {
    if (error.name === "AbortError") return;
    if (error.name !== "Refusal") throw error;
    toast(error.message, { label: "Dismiss", act: () => {} });
  }
};
