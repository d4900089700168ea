// What can be added to a force, by category, with prices and limits.

import { fill, h } from "../../lib/dom.js";
import { figure, matches } from "../../lib/format.js";
import { sync, updated } from "../../lib/sync.js";
import { field, select, toast } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { forceName, limitsOf, NARROW } from "./words.js";

// A longer category starts folded, unless it is one that the list must fill.
const MOST_UNFOLDED = 12;

export function palette({ edit }) {
  let draft, forceKey;
  const [target, sections, none] = [h("div"), h(".sections"), h("p.faint.small", { role: "status" })];
  const search = h("input", {
    type: "search", "aria-label": "Search the catalogue", placeholder: "Search", autocomplete: "off", oninput: draw,
    onkeydown: (event) => {
      const first = sections.querySelector("details[open] .offer");
      if (event.key === "ArrowDown") (event.preventDefault(), first?.focus());
      if (event.key === "Enter" && search.value.trim()) first?.click();
    },
  });
  const element = h("details.card.palette", { open: true, "aria-label": "Add units" },
    h("summary", "Add units"), h(".stack.tight", target, h(".picker", icon("search"), search), none, sections));

  sections.addEventListener("keydown", (event) => {
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    const stops = [search, ...sections.querySelectorAll("summary, details[open] .offer")];
    stops[stops.indexOf(event.target) + way]?.focus();
  });

  function add({ path, name, selected, maximum }) {
    if (maximum !== null && selected >= maximum) return toast(maximum ? `The list may have no more of ${name}.` : `${name} is not allowed in the list as it is.`);
    edit(["add", forceKey, path]);
    // The list is then out of sight.
    if (NARROW.matches) toast(`Added ${name}.`, { label: "Show", act: () => document.querySelector(".entry.open")?.scrollIntoView() });
  }

  function draw() {
    const force = draft.forces.find(({ key }) => key === forceKey) ?? draft.forces[0];
    const query = search.value.trim();
    forceKey = force.key;
    fill(target, draft.forces.length > 1 && field("Add to",
      select(draft.forces.map((each) => [each.key, forceName(each)]), forceKey, (key) => ((forceKey = key), draw()), { "data-key": "target" })));
    const found = force.sections
      .map((each) => ({ ...each, query, offers: each.offers.filter(({ name }) => matches(query, `${name} ${each.name}`)) }))
      .filter(({ offers }) => offers.length);
    sync(sections, found, ({ id }) => `${forceKey} ${id}`, (first) => section(first, add));
    none.textContent = found.length ? "" : query ? "The catalogue offers nothing of that name in this list." : "The catalogue offers nothing for this force.";
  }

  element.show = (latest) => {
    // A force that has just been added is the one to fill.
    if (draft && latest.forces.length > draft.forces.length) forceKey = latest.forces.at(-1).key;
    draft = latest;
    draw();
  };
  return element;
}

function section({ name, offers, limits }, add) {
  const [bounds, size, body] = [h("span.bounds"), h("span.size"), h("div")];
  let wanted = offers.length <= MOST_UNFOLDED || limits.some(({ least }) => least > 0);
  const element = h("details", { role: "group", "aria-label": name }, h("summary", { onclick: () => (wanted = !element.open) }, h("h3", name, size), bounds), body);
  return updated(element, (now) => {
    element.open = wanted || Boolean(now.query);
    fill(bounds, limitsOf(now.limits));
    size.textContent = ` (${now.offers.length})`;
    sync(body, now.offers, ({ path }) => path, () => offerButton(add));
  });
}

function offerButton(add) {
  let now;
  const element = h("button.offer", { type: "button", onclick: () => add(now) });
  return updated(element, (latest) => {
    const { name, price, selected, maximum } = (now = latest);
    const taken = selected > 0 && (maximum === null ? `\u00d7${selected}` : `${selected} of ${maximum}`);
    element.ariaDisabled = maximum !== null && selected >= maximum;
    element.ariaLabel = `Add ${name}, ${figure(price)} points`;
    fill(element, icon("plus"), h("span", name, taken && h("small", ` ${taken}`)), price !== 0 && h("b", figure(price)));
  });
}
