// Army: a list with its running points, its allowances and its legality.

import { api } from "../../lib/api.js";
import { fill, h, stylesheet } from "../../lib/dom.js";
import { drafting, linked } from "../../lib/drafts.js";
import { fold } from "../../lib/format.js";
import { go } from "../../lib/links.js";
import { keep } from "../../lib/stored.js";
import { offer } from "../../lib/sync.js";
import { pageHead } from "../../ui/content.js";
import { button, copyLink } from "../../ui/controls.js";
import { answers, ask, telling } from "../../ui/dialog.js";
import { deletedFiles, filing, savedFiles } from "../../ui/filing.js";
import { form } from "../../ui/form.js";
import { failure } from "../../ui/live.js";
import { exporting, printing } from "./exporting.js";
import { importing } from "./importing.js";
import { recruiter } from "./recruiter.js";
import { roster } from "./roster.js";
import { summary } from "./summary.js";

export default async function (view, { game, params, signal, remember }) {
  const [file] = await Promise.all([filing("army", game.id, params, signal), stylesheet("/static/styles/form.css")]);
  const first = linked(params, "army") ?? file.record ??
    await api("/api/forms/army/start", { game: game.id, like: params.get("army"), blank: params.has("blank") }, signal);

  function note({ army }, how) {
    const state = { army: JSON.stringify(army), ...file.state() };
    remember(state, how);
    keep(`army ${game.id}`, JSON.stringify(state));
  }

  const drafts = drafting("army", enlisted(first, params), { signal, show, fail: (error) => fill(trouble, failure(error)) });
  const withDraft = (act) => telling(async () => act(await drafts.settled()));
  const name = h("input", {
    type: "text", "aria-label": "Name", placeholder: "Name this army", autocomplete: "off",
    oninput: () => drafts.edit(["name"], name.value, { typed: true }),
  });
  const fields = form(".fields", { edit: drafts.edit });
  const list = roster((units, how) => drafts.edit(["units"], units, how), signal);
  const recruits = recruiter(game.id, list.add, signal);
  const side = summary([
    button("Battle", withDraft(({ army }) => go("battle", { game: game.id, a: file.holds(army) ? file.state().file : JSON.stringify(army) })), { kind: "primary", icon: "battle" }),
    button("Print", withDraft(({ army }) => printing(army, view)), { icon: "print" }),
    button("Export\u2026", withDraft(({ army }) => exporting(army)), { icon: "download" }),
  ]);
  const trouble = h(".stack");

  function show(draft, how) {
    offer(name, draft.name);
    fields.show(draft.fields, draft.fault);
    fill(trouble);
    for (const part of [list, recruits, side]) part.show(draft);
    file.show(draft.army);
    note(draft, how);
  }

  const saving = file.controls({
    current: async () => (await drafts.settled()).army,
    rename: (text) => drafts.edit(["name"], (name.value = text)),
    moved: withDraft((draft) => note(draft, { replace: true })),
  });
  const imports = importing(view, { game: game.id, signal, learned: () => (recruits.refresh(), drafts.again()) });
  view.append(
    pageHead("Army", "Build a list, or drop one here from another builder.",
      button("New", () => go("army", { game: game.id, blank: "yes" }), { icon: "plus" }),
      button("Open\u2026", telling(() => open(game)), { icon: "search" }),
      button("Import\u2026", imports.open, { icon: "upload" }), copyLink(), saving),
    trouble, imports, side.gist,
    h(".split", h(".stack", h(".naming", name, file.status), h("section.card", { "aria-label": "Army-wide choices" }, fields), recruits, list), side));
}

/** The army with the unit that the Design page sends, and with its design if that is not saved. */
function enlisted(army, params) {
  if (!params.has("add")) return army;
  const { game, format, ...design } = linked(params, "design") ?? {};
  const namesake = ({ name, called }) => fold(String(called ?? name)) === fold(params.get("name") ?? "");
  const designs = [...(army.designs ?? []).filter((each) => !namesake(each)), ...(game ? [design] : [])];
  const { designs: _, ...rest } = army;
  return { ...rest, units: [...(army.units ?? []), params.get("add")], ...(designs.length > 0 && { designs }) };
}

async function open(game) {
  const [saved, deleted] = await Promise.all([savedFiles("army", game.id), deletedFiles()]);
  const state = await ask("Open an army", (answer) => [
    answers("Your armies", saved.map(({ name, file }) => [name, file, { file }]), answer) || h("p.faint", "The armies that you save will be listed here."),
    answers("Samples", game.armies.map((army) => [army, "", { army }]), answer),
    deleted(answer),
  ]);
  if (state) go("army", { game: game.id, ...state });
}
