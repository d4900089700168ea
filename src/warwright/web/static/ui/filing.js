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

/** The file that an address names, if any. `kind` is "design" or "army". */
export async function filing(kind, game, params, signal) {
  const asked = params.get("file");
  // A link that holds the whole record still works where its file is not.
  const reading = asked && request("GET", at(asked), undefined, { signal });
  let saved = await (params.has(kind) ? reading?.catch((error) => (error.status ? null : Promise.reject(error))) : reading);
  if (saved && saved.kind !== kind && !params.has(kind)) throw new Refusal(saved.problem ?? `${asked} holds no ${kind}.`, 0);
  let version = params.get("version") ?? saved?.version;
  while (replaced.has(`${asked} ${version}`)) version = replaced.get(`${asked} ${version}`);
  let shown, remove, page;
  const status = h("div", { role: "status" });
  const holds = (record) => Boolean(saved?.record) && gist(saved.record) === gist(record);
  const reopen = () => go(kind, { game, file: saved.file });

  function show(record = shown) {
    shown = record;
    remove.hidden = !saved;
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

  /** Unit lines find a design by its name, so a new file never takes another's. */
  async function create() {
    const [record, others] = await Promise.all([page.current(), savedFiles(kind, game)]);
    const isTaken = (name) => others.some((each) => fold(each.name) === fold(name));
    if (typeof record.name === "string" && isTaken(record.name)) {
      let number = 2;
      while (isTaken(`${record.name} ${number}`)) number += 1;
      page.rename(`${record.name} ${number}`);
      toast(`You already have one called ${record.name}, so this is ${record.name} ${number}.`);
    }
    return request("POST", "files", { record: await page.current() });
  }

  async function write() {
    const record = await page.current();
    if (!saved) return create();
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
    remove = h(".row", iconButton("copy", "Save as a new file", () => save(true)), iconButton("bin", "Delete the file", erase));
    return [button("Save", save, { kind: "primary" }), remove];
  }

  // A file that has no name in it is called by its own.
  const named = saved?.record && Object.keys(saved.record).some((key) => fold(key) === "name");
  return { record: saved?.record && { ...(!named && { name: saved.name }), ...saved.record }, status, holds, show, controls, state: () => (saved ? { file: saved.file, version } : {}) };
}
