// One unit's card: its name, size, profile and options. All that it holds is a unit line.

import { fill, h } from "../../lib/dom.js";
import { figure } from "../../lib/format.js";
import { parseLine, split, writeLine } from "../../lib/lines.js";
import { inOrder } from "../../lib/order.js";
import { profile, statCard } from "../../ui/content.js";
import { stepper } from "../../ui/controls.js";
import { failure, live } from "../../ui/live.js";
import { picker, search, unitPicker } from "../../ui/picker.js";
import { inTurn, toggles } from "../../ui/toggles.js";

// The kinds of rule that belong to the game, and that no unit can be given.
const PROCEDURES = ["rule", "ruling", "setting"];
const FEW_OPTIONS = 4;
const MOST_COLUMNS = 7;
// Where the answer lies under the units, their options would push it off the screen.
const CRAMPED = matchMedia("(max-width: 76rem)");
const effects = new Map();

async function effectsOf(game, ask) {
  if (!effects.has(game.id)) {
    const { rules, phrases } = await ask("rules", { designs: undefined });
    const named = rules.filter((rule) => !PROCEDURES.includes(rule.kind) && rule.acts_in.some((where) => ["odds", "fight"].includes(where)));
    effects.set(game.id, [...phrases.map((label) => ({ label })), ...named.map((rule) => ({ label: rule.name, detail: rule.kind }))]);
  }
  return effects.get(game.id);
}

/**
 * `change(line, { typingIn })` hears of each edit, and `unfit(message)` of a count that cannot be
 * used. `purpose()` says which options to offer. The element's `sound` is a promise of whether the
 * line can be read, `unit()` of what the server says of it, and its `options` are those last offered.
 * `load()` asks for them again.
 */
export function editor({ title, tone, line, game, ask, change, unfit, purpose, brief = false, action }) {
  const opened = new Set();
  const [price, size, offers, taken] = [h("b.price"), h("div"), h("div"), h("summary.small")];
  const unpriced = h("p.faint.small", { hidden: true });
  const about = live();
  let [shown, unfolded] = [null, false];

  function set(wanted, how) {
    line = wanted;
    load(!how?.typingIn);
    change(line, how);
  }

  const amend = (changes, how) => set(writeLine({ ...parseLine(line), ...changes }), how);
  const toggle = inTurn(() => shown, (wanted) => element.isConnected && set(wanted));
  const name = unitPicker({ game: game.id, label: `${title}: unit`, value: parseLine(line).name, pick: (wanted) => set(wanted) });
  const extra = picker({
    label: `${title}: add a rule or effect`,
    placeholder: "Add a rule, or an effect: +1 to hit",
    marksFirst: false,
    suggest: async (text) => search(await effectsOf(game, ask), text),
    pick: (choice, text) => amend({ options: [...parseLine(line).options, ...split(choice?.label ?? text)] }),
  });

  function drawSize(count) {
    fill(size, stepper(`${title}: models`, count, (wanted) => inOrder(() => element.isConnected && amend({ count: wanted }, { typingIn: title })), { min: 1, unfit }));
  }

  // With no word from the server, whatever is on the line can still be taken off it.
  function bareOptions() {
    const parts = parseLine(line);
    return { groups: [], others: parts.options.map((label, n) => ({ label, line: writeLine({ ...parts, options: parts.options.toSpliced(n, 1) }) })) };
  }

  /** Units that attack together have a price, but no one card. */
  function together(units) {
    const points = units.some((unit) => unit.points === null) ? null : units.reduce((sum, unit) => sum + unit.points, 0);
    return { ...bareOptions(), points, unpriced: units.flatMap((unit) => unit.unpriced) };
  }

  function load(resize = true) {
    name.value = parseLine(line).name;
    taken.textContent = ["Options", parseLine(line).options.join(", ")].filter(Boolean).join(": ");
    const optionsOf = (unit) => ask("/api/forms/options", { unit, purpose: purpose() });
    const team = split(line, "&");
    const asked = team.length > 1 ? Promise.all(team.map(optionsOf)).then(together, bareOptions) : optionsOf(line);
    shown = asked.catch((refusal) => ({ ...bareOptions(), error: refusal }));
    element.sound = shown.then(({ error }) => !error);
    about.show(async (signal) => {
      const { card, error, ...unit } = await shown;
      signal.throwIfAborted();
      element.options = unit.groups.flatMap((group) => group.options);
      if (card) name.value = unit.name;
      if (resize) drawSize(parseLine(line).count ?? unit.models ?? 1);
      fill(price, typeof unit.points === "number" && `${figure(unit.points)} points`);
      unpriced.textContent = unit.unpriced?.length ? `Not in the price: ${unit.unpriced.join(", ")}` : "";
      unpriced.hidden = !unpriced.textContent;
      fill(offers, toggles(unit, toggle, opened, FEW_OPTIONS));
      if (!card) return error && failure(error);
      const wide = card.tables.filter(({ columns }, n) => n > 0 && columns.length > MOST_COLUMNS);
      return !brief && h(".stack.tight", profile({ tables: card.tables.filter((each) => !wide.includes(each)) }),
        h("details", { open: unfolded, ontoggle: (event) => (unfolded = event.target.open) },
          h("summary.small", "Equipment and rules"), statCard({ ...card, tables: wide })));
    });
  }

  const choices = h(".stack.tight.choosing", offers, extra);
  const element = h("section.card.banded.editor", { class: tone, "aria-label": title },
    h("header", h("h2.eyebrow.toned", title), h(".row", price, action)),
    unpriced,
    h(".who", size, name),
    about,
    brief || CRAMPED.matches ? h("details", taken, choices) : choices);
  Object.assign(element, { load, unit: () => shown });
  drawSize(parseLine(line).count ?? 1);
  load();
  return element;
}
