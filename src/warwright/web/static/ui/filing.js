// A design or an army as a file of the workbench's folder: saving it, and deleting it.

import { Refusal, request } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { fold } from "../lib/format.js";
import { go } from "../lib/links.js";
import { notice } from "./content.js";
import { button, iconButton, toast } from "./controls.js";
import { answers, ask, telling } from "./dialog.js";
import { icon } from "./icons.js";

const [MISSING, CHANGED] = [404, 409];

// Back leads to addresses with versions that this page has itself replaced since, which is no conflict.
const replaced = new Map();
const at = (file) => `files/${encodeURIComponent(file)}`;
const orMissing = (error) => (error.status === MISSING ? null : Promise.reject(error));

/** The same for two records that differ only in the order of their keys, or in `format`. */
const gist = ({ format, ...record }) => JSON.stringify(record, (_, value) =>
  (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value));

export async function savedFiles(kind, game) {
  const { files } = await request("GET", "files");
  return files.filter((each) => each.kind === kind && each.game === game);
}

/** Unit lines find a design by its name, so it gets a number if any file but `own` has that name. */
export async function freeName(kind, game, name, own) {
  if (typeof name !== "string") return name;
  const taken = new Set((await savedFiles(kind, game)).filter(({ file }) => file !== own).map((each) => fold(each.name)));
  let free = name;
  for (let number = 2; taken.has(fold(free)); number += 1) free = `${name} ${number}`;
  return free;
}

/** Gives `draw(answer)`, which lists the deleted files in a dialog. Choosing one puts it back, and goes to it. */
export async function deletedFiles() {
  const { deleted } = await request("GET", "files");
  const restore = telling(async (id) => {
    const { kind, game, file } = await request("POST", `deleted/${encodeURIComponent(id)}/restore`);
    if (["design", "army"].includes(kind)) go(kind, { game, file });
    toast(`${file} is back.`);
  });
  return (answer) => deleted.length > 0 && h("details", h("summary.small", "Deleted files"),
    answers("", deleted.map(({ id, file }) => [file, "put it back", id]), (id) => (answer(null), restore(id))));
}

/** The file that an address names, if any. `kind` is "design" or "army". */
export async function filing(kind, game, params, signal) {
  const asked = params.get("file");
  // A link that holds the whole record still works where its file is not.
  const reading = asked && request("GET", at(asked), undefined, { signal });
  let saved = await (params.has(kind) ? reading?.catch((error) => (error.status ? null : Promise.reject(error))) : reading);
  if (saved && saved.kind !== kind && !params.has(kind)) throw new Refusal(saved.problem ?? `${asked} holds no ${kind}.`, 0);
  let version = params.get("version") ?? saved?.version;
  while (replaced.has(`${asked} ${version}`)) version = replaced.get(`${asked} ${version}`);
  let shown, page;
  const status = h("div", { role: "status" });
  // Beside Save, they would come under the pointer that had just pressed it.
  const tools = h(".row.file-tools", { hidden: true });
  const holds = (record) => Boolean(saved?.record) && gist(saved.record) === gist(record);
  const reopen = () => go(kind, { game, file: saved.file });

  function show(record = shown) {
    shown = record;
    tools.hidden = !saved;
    const elsewhere = saved && saved.version !== version && !holds(record);
    fill(status, elsewhere
      ? notice([`${saved.file} has changed since this page read it. `, button("Open the file as it is now", reopen, { kind: "small" })], "warn")
      : h(".filed", holds(record) && icon("check"), !saved ? "Not saved" : holds(record) ? `Saved as ${saved.file}` : `Changed since it was saved as ${saved.file}`));
  }

  function adopt(entry) {
    if (entry && entry.file === saved?.file) replaced.set(`${entry.file} ${version}`, entry.version);
    replaced.delete(`${entry?.file} ${entry?.version}`);
    [saved, version] = [entry, entry?.version];
    show();
    page.moved();
  }

  /** The record, under a name that no file but `own` has. */
  async function distinct(own) {
    const { name } = await page.current();
    const free = await freeName(kind, game, name, own);
    if (free !== name) {
      page.rename(free);
      toast(`You already have one called ${name}, so this is ${free}.`);
    }
    return page.current();
  }

  const create = async () => request("POST", "files", { record: await distinct() });

  async function write() {
    if (!saved) return create();
    const now = await page.current();
    const record = now.name === saved.name ? now : await distinct(saved.file);
    try {
      return await request("PUT", at(saved.file), { record, version });
    } catch (error) {
      if (![CHANGED, MISSING].includes(error.status)) throw error;
    }
    const theirs = await request("GET", at(saved.file)).catch(orMissing);
    if (!theirs) return create();
    const choice = await ask(`${saved.file} was changed elsewhere`, (answer) => [
      h("p", "Another program or tab has saved it since this page read it. Nothing has been written."),
      answers("", [
        ["Keep both", "mine goes in a new file", "both"],
        ["Open theirs", "Back returns to mine", "theirs"],
        ["Replace theirs with mine", "their changes are lost", "mine"],
      ], answer),
    ]);
    if (choice === "theirs") reopen();
    if (choice === "both") return create();
    return choice === "mine" ? request("PUT", at(saved.file), { record, version: theirs.version }) : null;
  }

  /** `current()` gives the record to save, `rename(name)` changes it, and `moved()` hears when `state()` changes. */
  function controls({ current, rename, moved }) {
    page = { current, rename, moved };
    let busy = false;
    const once = (act) => telling(async (...given) => {
      if (busy) return;
      busy = true;
      await act(...given).finally(() => (busy = false));
    });
    const save = once(async (copy) => {
      const entry = await (copy === true ? create() : write());
      if (entry) adopt(entry);
    });
    const erase = once(async () => {
      const { id, file } = await request("DELETE", `${at(saved.file)}?${new URLSearchParams({ version })}`);
      adopt(null);
      toast(`Deleted ${file}.`, { label: "Undo", act: once(async () => {
        const { file: restored } = await request("POST", `deleted/${encodeURIComponent(id)}/restore`);
        adopt(await request("GET", at(restored)));
      }) });
    });
    addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && event.key === "s" && (event.preventDefault(), save()), { signal });
    fill(tools, iconButton("copy", "Save as a new file", () => save(true)), iconButton("bin", "Delete the file", erase));
    return button("Save", save, { kind: "primary" });
  }

  // A file that has no name in it is called by its own.
  const named = saved?.record && Object.keys(saved.record).some((key) => fold(key) === "name");
  return { record: saved?.record && { ...(!named && { name: saved.name }), ...saved.record }, status: [status, tools], holds, show, controls, state: () => (saved ? { file: saved.file, version } : {}) };
}
