// Other builders' lists, catalogues and sheets, pasted or dropped on the page.

import { request } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";
import { go } from "../../lib/links.js";
import { armyCoverage, card, notice } from "../../ui/content.js";
import { button, field, iconButton, toast } from "../../ui/controls.js";
import { ask, telling } from "../../ui/dialog.js";
import { freeName } from "../../ui/filing.js";
import { failure } from "../../ui/live.js";
import { problems } from "../../ui/verdict.js";

const MOST_WARNINGS = 8;

/** Where the news of an import is shown. Its `open()` asks for one, and `learned()` hears of new units. */
export function importing(view, { game, signal, learned }) {
  const news = h(".stack");
  const tell = (title, ...content) => fill(news, card([title, iconButton("close", "Dismiss", () => fill(news))], content));

  async function read(blob) {
    const send = (more) => request("POST", `upload?${new URLSearchParams({ ...(blob.name && { name: blob.name }), ...more })}`, blob, { signal });
    // A file is first asked which game it is for, as it need not be for the one on show.
    return send().catch((error) => (error.status === 422 ? send({ game }) : Promise.reject(error)));
  }

  function take({ kind, name, game: its, record, units, coverage, warnings }) {
    if (kind === "army") return go("army", { game: its, army: JSON.stringify(record) });
    const unfit = units.filter((unit) => unit.cannot_fight);
    // A whole catalogue may fail for one reason, which is then given once.
    const reasons = [...Map.groupBy(unfit, (unit) => unit.cannot_fight.replace(unit.name, "")).values()];
    const notes = [...warnings, ...reasons.map(([first, ...rest]) =>
      `${first.cannot_fight.includes(first.name) ? "" : `${first.name}: `}${first.cannot_fight}${rest.length ? ` The same goes for ${counted(rest.length, "other")}.` : ""}`)];
    const listed = problems([...notes.slice(0, MOST_WARNINGS), ...(notes.length > MOST_WARNINGS ? [`And ${notes.length - MOST_WARNINGS} more.`] : [])], "warn");
    const elsewhere = its === game ? "" : " They are for another game, which you can choose at the top.";
    if (kind === "catalogue") {
      learned();
      const fit = units.length - unfit.length;
      return tell(`Imported ${name}`, h("p", fit ? `${counted(fit, "unit")} can now be added by name.${elsewhere}` : "None of its units can fight."), fit > 0 && armyCoverage(coverage), listed);
    }
    const designs = (record.designs ?? []).map((design) => ({ game: its, ...design }));
    let numbered = 0;
    async function save(design) {
      const free = await freeName("design", its, design.name);
      await request("POST", "files", { record: { ...design, name: free } });
      numbered += free !== design.name;
    }
    const keep = button(`Save ${designs.length === 1 ? "it" : "them"} among my designs`, telling(async () => {
      keep.disabled = true;
      // Whatever is saved leaves the list, so that trying again after a failure saves nothing twice.
      for (; designs.length; designs.shift()) await save(designs[0]).catch((error) => ((keep.disabled = false), Promise.reject(error)));
      learned();
      fill(news);
      toast(`Saved. They can now be added by name.${numbered ? " Where a name was taken, a number follows it." : ""}${elsewhere}`);
    }), { kind: "primary" });
    return tell(`${name} holds ${counted(designs.length, "design")}`, h("p", designs.map((design) => design.name).join(", ")), designs.length > 0 && armyCoverage(coverage), listed, designs.length > 0 && h(".row", keep));
  }

  async function bring(blob) {
    scrollTo(0, 0);
    fill(news, notice(`Reading ${blob.name ?? "the list"}\u2026`));
    try {
      take(await read(blob));
    } catch (error) {
      if (!signal.aborted) fill(news, failure(error));
    }
  }

  news.open = async () => {
    const imported = await ask("Import a list", (answer) => {
      const [text, trouble] = [h("textarea", { rows: 9, spellcheck: "false" }), h(".stack")];
      // What was pasted stays in its box if it cannot be read.
      const attempt = (blob) => read(blob).then(answer, (error) => signal.aborted || fill(trouble, failure(error)));
      const chooser = h("input", { type: "file", onchange: () => chooser.files.length && attempt(chooser.files[0]) });
      return [
        field("Paste a list", text, "From BattleScribe, New Recruit, Warscroll Builder or a publisher's app, or an army file."),
        trouble,
        h(".row", button("Read it", () => attempt(new Blob([text.value])), { kind: "primary" })),
        field("Or choose a file", chooser, "A roster, a catalogue (zipped with its game system) or a spreadsheet. You can also drop one on the page."),
      ];
    });
    if (imported) take(imported);
  };

  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const on = (name, handle) => addEventListener(name, handle, { signal });
  on("dragover", (event) => hasFiles(event) && (event.preventDefault(), view.classList.add("dropping")));
  on("dragleave", (event) => event.relatedTarget || view.classList.remove("dropping"));
  on("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    view.classList.remove("dropping");
    document.querySelector("dialog")?.close();
    const { files } = event.dataTransfer;
    if (files.length === 1) bring(files[0]);
    else fill(news, notice("Drop one file at a time. Zip a catalogue together with its game system and libraries.", "bad"));
  });
  on("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (text.trim() && !event.target.closest?.("input, textarea, dialog")) bring(new Blob([text]));
  });
  return news;
}
