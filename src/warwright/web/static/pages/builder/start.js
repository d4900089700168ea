// Before there is a list: choosing its faction, its kind of force and its size.

import { api } from "../../lib/api.js";
import { fill, h, newId } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";
import { go, link } from "../../lib/links.js";
import { source } from "../../lib/sources.js";
import { recall } from "../../lib/stored.js";
import { card, pageHead } from "../../ui/content.js";
import { button, field, select } from "../../ui/controls.js";
import { answers, ask, telling } from "../../ui/dialog.js";
import { live } from "../../ui/live.js";
import { keptCatalogues } from "../army/catalogues.js";
import { importing } from "../army/importing.js";
import { limitBox } from "./settings.js";

export function startPage(view, { game, signal }) {
  const content = live(signal);
  const draw = () => content.show(async (asking) => {
    const { factions, limit } = await api("/api/forms/builder/factions", { game: game.id }, asking);
    return factions.length ? newList(game, factions, limit, signal) : nothingKept(game, imports);
  });
  const imports = importing(view, { game: game.id, signal, learned: draw });
  const last = source(recall(`builder ${game.id}`) ?? "");
  view.append(
    pageHead("Builder", "Build a list from a faction's catalogue.",
      button("Open\u2026", telling(() => openSaved(game)), { icon: "search" }),
      button("Import\u2026", imports.open, { icon: "upload" }),
      button("Catalogues\u2026", telling(() => keptCatalogues(() => (fill(imports), draw()))), { icon: "rules" })),
    ...(last.army ? [h("p", "Your last list: ", h("a", { href: link("builder", { game: game.id, ...last }) }, source(last.army).name || "Army"))] : []),
    content, imports);
  draw();
}

const nothingKept = (game, imports) => h(".empty.stack",
  h("p", `No catalogue for ${game.title} is kept in this folder.`),
  h("p", "Drop a faction's BattleScribe files here, with the game system and any libraries, or the zip of their repository."),
  h("p", button("Import catalogues\u2026", imports.open, { kind: "primary", icon: "upload" })));

function about({ system, revision, units, can_fight: fit, can_build: canBuild }) {
  if (!canBuild) return "An earlier release kept it without its options. Import it again to build with it.";
  const profiles = fit < units && (fit ? `${fit} with a profile` : "no profiles of its own");
  return [system || "without its game system", revision !== null && `revision ${revision}`, counted(units, "unit"), profiles].filter(Boolean).join(" \u00b7 ");
}

function newList(game, factions, usualLimit, signal) {
  const [name, kinds, limit] = [newId(), live(signal, ".kinds"), limitBox({ value: usualLimit })];
  let faction, force;

  function choose({ id }) {
    faction = id;
    const asked = api("/api/forms/builder/kinds", { faction }, signal);
    force = asked.then((reply) => reply.kinds[0][0], () => "");
    kinds.show(async () => {
      const reply = await asked;
      return field("Kind of force", select(reply.kinds, reply.kinds[0][0], (path) => (force = path)));
    });
  }

  const start = telling(async (event) => {
    event.preventDefault();
    const body = { game: game.id, faction, force: await force, limit: limit.valueAsNumber || null };
    go("builder", { game: game.id, army: JSON.stringify((await api("/api/forms/builder/start", body, signal)).record) });
  });
  const first = factions.find((each) => each.can_build);
  if (first) choose(first);
  return card("A new list", h("form.stack", { onsubmit: start },
    h(".factions", { role: "radiogroup", "aria-label": "Faction" }, factions.map((each) => h("label",
      h("input", { type: "radio", name, checked: each === first, disabled: !each.can_build, onchange: () => choose(each) }),
      h("span", h("strong", each.name), h("small", about(each)))))),
    first && h(".row.fields", kinds, field("Points limit", limit), h("button.button.primary", "Start the list"))));
}

export async function openSaved(game) {
  const { armies } = await api("/api/forms/builder/saved", { game: game.id });
  const file = await ask("Open a list", (answer) =>
    answers("Built from a catalogue", armies.map(({ name, file }) => [name, file, file]), answer)
    || h("p.faint", "The lists that you build and save will be listed here. Your other armies are on the Army page."));
  if (file) go("builder", { game: game.id, file });
}
