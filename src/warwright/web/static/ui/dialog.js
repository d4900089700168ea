import { h } from "../lib/dom.js";
import { button, iconButton, toast } from "./controls.js";

// What is typed to search or to pick is no work to lose.
const TYPED = "textarea, input:is([type=text], [type=number], :not([type])):not([role=combobox])";

const mayDiscard = () => ask("Discard what you typed?", (answer) => [
  h("p", "It has not been saved."),
  h(".row", button("Keep editing", () => answer(false), { kind: "primary", autofocus: true }), button("Discard", () => answer(true), { kind: "danger" })),
]);

/**
 * Ask something. `draw(answer)` gives the content, and the promise is of the answer, or null.
 * Leaving without an answer asks first, if that would lose what was typed.
 */
export function ask(title, draw) {
  return new Promise((resolve) => {
    const closed = new AbortController();
    const dialog = h("dialog", { "aria-label": title, onclose: () => (resolve(null), dialog.remove(), closed.abort()) });
    const answer = (value) => (resolve(value), dialog.close());
    dialog.append(h(".stack", h(".row.spread", h("h2", title), iconButton("close", "Close", leave)), draw(answer)));

    const boxes = () => [...dialog.querySelectorAll(TYPED)];
    const first = new Map(boxes().map((box) => [box, box.value]));
    // A dialog that was answered stays in the page until its close event, and has nothing to lose.
    const edited = () => dialog.isConnected && dialog.open && boxes().some((box) => box.value !== (first.get(box) ?? ""));
    let asking = false;

    async function leave() {
      if (asking) return;
      asking = true;
      if (!edited() || await mayDiscard()) answer(null);
      asking = false;
    }

    const instead = (event) => (event.preventDefault(), leave());
    // A browser lets `cancel` be refused only once in a row, so Escape is caught before it.
    dialog.addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && !event.isComposing && instead(event));
    dialog.addEventListener("cancel", (event) => event.target === dialog && instead(event));
    addEventListener("hashchange", leave, { signal: closed.signal });
    addEventListener("beforeunload", (event) => edited() && event.preventDefault(), { signal: closed.signal });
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
