// The catalogues that are kept in the folder: seeing them, removing one, and undoing that.

import { api, request } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";
import { button } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { failure } from "../../ui/live.js";

/** `changed()` hears that units have gone or come back. */
export async function keptCatalogues(changed) {
  const [{ catalogues, damaged }, { games }] = await Promise.all([request("GET", "catalogues"), request("GET", "games")]);
  const title = (id) => games.find((game) => game.id === id)?.title ?? id;
  const trouble = h(".stack");
  const rows = [
    ...catalogues.map(({ id, name, game, system, revision, units, can_fight: fit }) => row(id, name, [
      system || title(game), revision !== null && `revision ${revision}`, `${counted(units, "unit")}${fit < units ? `, ${fit} with a profile` : ""}`,
    ].filter(Boolean).join(" \u00b7 "))),
    ...damaged.map((id) => row(id, id, "It cannot be read. Remove it, or import it again.", false)),
  ];

  function row(id, name, about, canReturn = true) {
    const element = h(".row.spread", { role: "group", "aria-label": name });
    const acting = (act) => async ({ currentTarget }) => {
      if (currentTarget.ariaBusy) return;
      currentTarget.ariaBusy = true;
      fill(trouble);
      await act().then(changed, (error) => fill(trouble, failure(error)));
      currentTarget.ariaBusy = null;
    };
    // The dialog covers the page's passing messages, so the way back is in the row itself.
    const show = (aside) => fill(element,
      h("div", h(aside ? "s" : "strong", name), h("small.faint", { role: "status" }, aside ? "Removed." : about)),
      aside
        ? canReturn && button("Undo", acting(() => api("load", { source: aside }).then(() => show())), { kind: "small", "data-key": id })
        : button("Remove", acting(async () => show((await request("DELETE", `catalogues/${encodeURIComponent(id)}`)).set_aside)), { kind: "small", icon: "bin", "data-key": id }));
    return show();
  }

  await ask("Kept catalogues", () => [
    h("p.faint", rows.length
      ? "Their units can be named on every page. A saved army keeps its own copy of those that you added to it."
      : "None yet. To add a faction, drop its BattleScribe files on the Army page all at once, or the zip of their repository."),
    rows.length > 0 && h(".kept-catalogues", rows),
    trouble,
  ]);
}
