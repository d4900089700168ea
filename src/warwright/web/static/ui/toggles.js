import { h } from "../lib/dom.js";
import { signed } from "../lib/format.js";
import { inPageWords } from "../lib/wording.js";
import { chip } from "./controls.js";
import { icon } from "./icons.js";

const OTHERS = "Also";

/**
 * A `change` for `toggles` that loses no click. A chip's line lacks whatever has changed since it
 * was drawn, so each click waits for `latest()`, a promise of the options of the line as it now is.
 */
export function inTurn(latest, change) {
  let queue = Promise.resolve();
  return (_line, { group, label }) => (queue = queue.then(async () => {
    let asked, reply;
    while (asked !== latest()) reply = await (asked = latest());
    const options = group === OTHERS ? reply?.others : reply?.groups.find((each) => each.label === group)?.options;
    const option = options?.find((each) => each.label === label);
    if (option) change(option.line);
  }));
}

/**
 * A unit's options as chips, from the reply of /api/forms/options. `change(line)` gets the unit line
 * after a toggle. `opened` is a Set of the groups shown in full, which the caller keeps between draws.
 * Until then a long group shows only its first `few`, and those that are taken.
 */
export function toggles({ groups, others }, change, opened = new Set(), few = 6) {
  const toggle = ({ label, summary, taken, line, points, why }, group, ...after) =>
    chip([label, !taken && points ? h("small", signed(points)) : null, after], taken, () => change(line, { group, label }), {
      title: [summary, inPageWords(why)].filter(Boolean).join("\n") || null, class: why && !taken && "doubtful", "data-key": `${group} ${label}`,
    });

  function chips({ label, options }) {
    const all = options.map((option) => toggle(option, label));
    const spare = options.length > few + 1 ? all.filter((_, n) => n >= few && !options[n].taken) : [];
    if (!spare.length) return all;
    const draw = () => {
      for (const each of spare) each.hidden = !opened.has(label);
      more.textContent = opened.has(label) ? "Fewer" : `${spare.length} more`;
      more.ariaExpanded = opened.has(label);
    };
    const more = h("button.chip.more", { type: "button", onclick: () => (opened.delete(label) || opened.add(label), draw()) });
    draw();
    return [all, more];
  }

  const line = (label, content) => [h("span", { "aria-hidden": true }, label), h(".chips", { role: "group", "aria-label": label }, content)];
  return h(".toggles",
    groups.filter((group) => group.options.length).map((group) => line(group.label, chips(group))),
    others.length > 0 && line(OTHERS, others.map((option) => toggle({ ...option, taken: true }, OTHERS, icon("close")))));
}
