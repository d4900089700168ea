// A game's price tables, with a field for each number.

import { h } from "../../lib/dom.js";
import { capital, matches } from "../../lib/format.js";
import { badge } from "../../ui/content.js";
import { field } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";

const LARGEST = 100_000;

const inWords = (steps) => steps.join(" ").replace(/[_-](?=\D)/g, " ");

function priceField({ path, default: usual, value, note }) {
  const input = h("input", { type: "number", step: "any", min: -LARGEST, max: LARGEST, value, placeholder: usual, "aria-label": capital(inWords(path)), oninput: mark });
  const element = field(inWords(path.slice(1)), input, note);
  // An empty field stands for the usual number.
  const now = () => (input.value === "" ? usual : input.valueAsNumber);
  function mark() {
    element.classList.toggle("changed", now() !== usual);
  }
  element.append(h("span.usual", badge(`usually ${usual}`, "warn")));
  mark();
  return { element, path, words: `${inWords(path)} ${note}`, isEdited: () => now() !== value, toSave: () => (now() === usual ? null : now()) };
}

/** `tables` are a house file's `prices`. The element's `changes()` gives what was edited, as the server takes it. */
export function priceFields(tables) {
  const sections = tables.map(({ name, note, numbers }) => {
    const fields = numbers.map(priceField);
    const title = capital(inWords([name]));
    const element = h("section.stack.tight", { "aria-label": title }, h("h3", title), note && h("p.faint.small", note), h(".numbers", fields.map((each) => each.element)));
    return { element, fields, note };
  });
  const nothing = h("p.faint", { hidden: true }, "No price matches. Try fewer letters.");

  function sift(query) {
    for (const { element, fields, note } of sections) {
      for (const each of fields) each.element.hidden = !matches(query, `${each.words} ${note}`);
      element.hidden = fields.every((each) => each.element.hidden);
    }
    nothing.hidden = sections.some(({ element }) => !element.hidden);
  }

  function changes() {
    const changed = {};
    for (const { path, toSave } of sections.flatMap(({ fields }) => fields).filter((each) => each.isEdited())) {
      path.slice(0, -1).reduce((table, key) => (table[key] ??= {}), changed)[path.at(-1)] = toSave();
    }
    return changed;
  }

  const box = h("input", {
    type: "search", placeholder: "Search the prices", "aria-label": "Search the prices",
    oninput: () => sift(box.value), onkeydown: (event) => event.key === "Enter" && event.preventDefault(),
  });
  // A field that holds no number must be seen to be mended, even if the search has hidden it.
  const list = h(".price-tables", sections.map(({ element }) => element), nothing);
  list.addEventListener("invalid", () => sift((box.value = "")), true);
  return Object.assign(h(".stack.tight", h(".picker", icon("search"), box), list), { changes });
}
