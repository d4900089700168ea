// The list itself: each force's selections under its categories, with one of them open.

import { fill, h, newId } from "../../lib/dom.js";
import { figure } from "../../lib/format.js";
import { sync, updated } from "../../lib/sync.js";
import { button, iconButton, toast } from "../../ui/controls.js";
import { firstClick } from "../../ui/form-lists.js";
import { icon } from "../../ui/icons.js";
import { problems } from "../../ui/verdict.js";
import { fightLink } from "../army/editor.js";
import { opened } from "../army/entries.js";
import { profileButton } from "../army/profile.js";
import { unitEditor } from "./unit.js";
import { forceName, limitsOf, NARROW } from "./words.js";

/** Call the element's `show(draft)` with each answer. Its `reveal(key)` opens a unit and goes to it. */
export function list(builder, undo) {
  const [forces, others] = [h(".stack"), h(".stack")];
  const element = h(".stack.list", forces, others);
  const army = {
    ...builder,
    remove({ key, name }) {
      builder.edit(["number", key], 0);
      toast(`Removed ${name}.`, { label: "Undo", act: undo });
    },
  };
  let wanted;

  function goTo(isAskedFor) {
    const open = element.querySelector(".entry.open");
    // On one column, the next unit is added from where the last one was.
    if (isAskedFor || !NARROW.matches) open?.querySelector(".head").scrollIntoView({ block: isAskedFor ? "start" : "nearest" });
    if (isAskedFor) open?.querySelector(".opener").focus({ preventScroll: true });
  }

  element.reveal = (key) => (key === army.draft.unit?.key ? goTo(true) : builder.open((wanted = key)));
  element.show = (draft) => {
    const before = army.draft;
    const rows = draft.forces.flatMap(({ sections }) => sections.flatMap((each) => each.rows));
    Object.assign(army, { draft, rows, entries: opened(draft) });
    sync(forces, draft.forces, ({ key }) => key, () => force(army));
    const unlisted = army.entries.filter((_, n) => !rows.some(({ entry }) => entry === n));
    fill(others, unlisted.length > 0 && h("section.card", { "aria-label": "Not from the catalogue" },
      h("h3", "Not from the catalogue"),
      unlisted.map(({ name, points }) => h(".row.spread", name, h("b.points", points === null ? "\u2013" : figure(points)))),
      h("p.faint.small", "These stay in the army, but the catalogue's limits do not count them. Change them on the Army page.")));
    if (before && draft.unit && draft.unit.key !== before.unit?.key) goTo(wanted === draft.unit.key);
    wanted = null;
  };
  return element;
}

function force(army) {
  const [head, body, empty] = [h("header"), h(".stack.tight"), h("p.empty", "No units yet. Choose some under \u201cAdd units\u201d.")];
  const element = h("section.card.roster", head, body, empty);
  return updated(element, (now) => {
    const [main] = army.draft.forces;
    const sections = now.sections.filter(({ rows }) => rows.length);
    element.ariaLabel = now === main ? "The list" : forceName(now);
    head.hidden = now === main;
    fill(head, h("h2", forceName(now)), button("Remove this force", () => army.remove({ key: now.key, name: forceName(now) }), { kind: "small", icon: "bin" }));
    empty.hidden = sections.some(({ rows }) => rows.some(({ entry }) => entry !== null));
    sync(body, sections, ({ id }) => id, ({ name }) => section(name, army));
  });
}

function section(name, army) {
  const [sum, body] = [h("span.bounds"), h("div")];
  const element = h("section.group", { "aria-label": name }, h("header", h("h3", name), sum), body);
  return updated(element, ({ rows, limits }) => {
    const points = rows.reduce((total, each) => total + each.points, 0);
    fill(sum, limitsOf(limits, true), points > 0 && !limits.some(({ counts }) => counts === "point") && h("small.faint", `${figure(points)} pts`));
    sync(body, rows, ({ key }) => key, () => row(army));
  });
}

function row(army) {
  let now, editor;
  const [name, about, points, notes, odds, panel] = [h("strong"), h("small"), h("b.points"), h(".notes"), h("span.odds"), h("div", { id: newId() })];
  const opener = h("button.opener", { type: "button", "aria-controls": panel.id, onclick: () => army.open(editor ? null : now.key) }, icon("open"), h("span", name, about));
  const duplicate = iconButton("copy", "Duplicate", () => army.edit(["duplicate", now.key]));
  const remove = iconButton("bin", "Remove", firstClick(() => {
    const all = [...document.querySelectorAll(".list .opener")];
    const at = all.indexOf(opener);
    // A later unit of the same name takes this one's key, and so its row.
    (all[at - 1] ?? all[at + 1])?.focus({ preventScroll: true });
    army.remove(now);
  }));
  const element = h(".entry", { role: "group" }, h(".head", opener, points, h(".tools", odds, duplicate, remove)), notes, panel);

  return updated(element, (latest) => {
    now = latest;
    const { draft, entries } = army;
    const [entry, isOpen] = [entries[now.entry], draft.unit?.key === now.key];
    element.ariaLabel = name.textContent = now.name;
    about.textContent = [now.summary, entry?.host && `joins ${entry.joins}`, entry?.profile && `played as ${entry.profile}`].filter(Boolean).join(" \u00b7 ");
    points.textContent = entry ? figure(now.points) : "";
    duplicate.hidden = !entry;
    remove.hidden = now.is_compulsory;
    duplicate.ariaLabel = `Duplicate ${now.name}`;
    remove.ariaLabel = `Remove ${now.name}`;
    fill(odds, entry?.is_unit && h("a.button.small", { href: fightLink(entry, army), onclick: fight, title: "Its odds in a fight", "aria-label": `Fight it: ${now.name}`, "data-key": "fight" }, icon("fight"), h("span", "Fight it")));
    fill(notes, problems(now.problems), entry && !entry.is_unit && problems(entry.fault ? [entry.fault] : entry.doubts, "warn"),
      entry?.needs_profile && h(".row", profileButton("Pick a profile", () => army.entries[now.entry], army)));
    element.classList.toggle("open", isOpen);
    opener.ariaExpanded = isOpen;
    if (!isOpen) editor = null;
    else (editor ??= unitEditor(army)).show(draft.unit, entry);
    if (panel.firstChild !== editor) fill(panel, editor);
  });

  /** The link is of the last answer, and a change may still be on its way. */
  function fight(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    army.withDraft(() => element.isConnected && odds.firstChild && (location.hash = odds.firstChild.hash))();
  }
}
