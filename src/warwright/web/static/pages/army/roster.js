// The list itself: a row for each entry, under the game's own headings.

import { fill, h, newId } from "../../lib/dom.js";
import { figure } from "../../lib/format.js";
import { parseLine, writeLine } from "../../lib/lines.js";
import { offer, sync, updated } from "../../lib/sync.js";
import { notice } from "../../ui/content.js";
import { button, iconButton, stepper, toast } from "../../ui/controls.js";
import { firstClick } from "../../ui/form-lists.js";
import { icon } from "../../ui/icons.js";
import { problems } from "../../ui/verdict.js";
import { editor } from "./editor.js";
import { called, newEntry, opened, written } from "./entries.js";
import { profileButton } from "./profile.js";

const OTHERS = "Other";

/**
 * `write(units, how)` hears of each change, `follow(entry)` that an entry's copy should give way to
 * the saved design, and `setProfile(number, unit)` of the profile for an imported entry. Call the
 * element's `show(draft)` with each answer.
 */
export function roster(write, follow, setProfile, signal) {
  const element = h(".card.roster");
  const army = {
    signal,
    follow,
    setProfile,
    entries: [],
    /** Do something to the entries, and send what they then are. */
    change(act, how) {
      act();
      write(written(army.entries), how);
    },
    add: (entry) => army.change(() => army.entries.push(entry)),
    remove(entry, host) {
      const list = host?.characters ?? army.entries;
      const before = written(army.entries);
      if (!list.includes(entry)) return;
      // The characters in its line stay in the army.
      army.change(() => list.splice(list.indexOf(entry), 1, ...entry.characters.map(({ line }) => newEntry(line, entry.battalion))));
      const after = JSON.stringify(written(army.entries));
      const undo = () => (JSON.stringify(written(army.entries)) === after ? write(before) : army.add({ ...entry, characters: [], host: null, joins: "" }));
      toast(`Removed ${entry.name}.`, { label: "Undo", act: undo });
    },
  };

  element.add = (line) => army.add(newEntry(line));
  element.show = (draft) => {
    Object.assign(army, { draft, entries: opened(draft) });
    const heading = (entry) => entry.heading || OTHERS;
    const order = [...new Set([...draft.headings, ...army.entries.filter((entry) => entry.is_unit).map(heading), ...army.entries.map(heading)])];
    const groups = order.map((name) => [name, army.entries.filter((entry) => heading(entry) === name)]).filter(([, entries]) => entries.length);
    if (groups.length) sync(element, groups, ([name]) => name, ([name]) => group(name, army));
    else fill(element, h("p.empty", "No units yet. Add one above, or import a list."));
  };
  return element;
}

function group(name, army) {
  const [sum, body] = [h("span.faint.small"), h("div")];
  const element = h("section.group", { "aria-label": name }, h("header", h("h3", name), sum), body);
  return updated(element, ([, entries]) => {
    const rows = entries.flatMap((entry) => [{ entry }, ...entry.characters.map((each) => ({ entry: each, host: entry }))]);
    const namesakes = ({ entry }) => rows.filter((each) => each.entry.name === entry.name);
    const [own, joined] = [entries, entries.flatMap(({ characters }) => characters)].map((some) => some.reduce((total, { points }) => total + (points ?? 0), 0));
    sum.textContent = `${figure(own)} pts${joined ? `, and ${figure(joined)} in characters` : ""}`;
    sync(body, rows, (each) => `${Boolean(each.host)} ${each.entry.name} ${namesakes(each).indexOf(each)}`, (first) => row(first, army));
  });
}

function copyNotice(entry, army) {
  const text = `The army holds a copy, which ${entry.outdated ? "differs from" : "will not follow changes to"} your saved design in ${entry.file}.`;
  return notice(h(".row.spread.small", text, button("Use the saved design", () => army.follow(entry), { kind: "small" })), entry.outdated && "warn");
}

function row({ entry: { name, step }, host: first }, army) {
  let now;
  const [about, points, notes, size] = [h("small"), h("b.points"), h(".notes"), h("span.size")];
  const resize = (count) => army.change(() => (now.entry.line = writeLine({ ...parseLine(now.entry.line), count })), { typed: true });
  const count = stepper(`Models of ${name}`, 1, resize, { min: 1, by: step });
  const panel = Object.assign(editor(army), { id: newId(), hidden: true });
  const opener = h("button.opener", { type: "button", "aria-expanded": false, "aria-controls": panel.id, onclick: () => turn(panel.hidden) },
    icon("open"), h("span", h("strong", name), about));
  const remove = iconButton("bin", `Remove ${name}`, firstClick(() => {
    turn(false);
    (element.nextSibling ?? element.previousSibling)?.querySelector(".opener").focus();
    army.remove(now.entry, now.host);
  }));
  const element = h(".entry", { role: "group", "aria-label": name, class: first && "joined" }, h(".head", opener, h(".count", count, size), points, remove), notes, panel);

  function turn(open) {
    panel.hidden = !open;
    opener.ariaExpanded = open;
    if (open) panel.show(now);
  }

  return updated(element, (latest) => {
    const { entry, host } = (now = latest);
    const placed = [host && `in ${host.name}`, entry.host && `joins ${called(entry.host, army.entries)}`, entry.battalion];
    about.textContent = [entry.options.join(", "), ...placed, entry.listed && "as listed", entry.profile && `played as ${entry.profile}`, entry.copy ? "this army's own copy" : entry.file && `from ${entry.file}`].filter(Boolean).join(" \u00b7 ");
    points.textContent = entry.points === null ? "\u2013" : figure(entry.points);
    count.hidden = !entry.is_unit || entry.listed || Boolean(host) || entry.single;
    size.textContent = count.hidden && entry.models > 1 ? `${entry.models} models` : "";
    offer(count.querySelector("input"), entry.models);
    fill(notes, problems(entry.fault ? [entry.fault] : entry.problems), problems(entry.doubts, "warn"),
      entry.needs_profile && h(".row", profileButton("Pick a profile", () => now.entry, army)), entry.copy && entry.file && copyNotice(entry, army));
    if (!panel.hidden || entry.fault) turn(true);
  });
}
