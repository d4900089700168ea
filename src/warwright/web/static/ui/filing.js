// A design or an army as a file of the workbench's folder: saving it, and deleting it.

import { Refusal, request } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { linked } from "../lib/drafts.js";
import { fold } from "../lib/format.js";
import { go } from "../lib/links.js";
import { same, UNKNOWN } from "../lib/merge.js";
import { inOrder } from "../lib/order.js";
import { lastRead, noteRead } from "../lib/stored.js";
import { notice } from "./content.js";
import { button, iconButton, toast } from "./controls.js";
import { answers, ask, telling } from "./dialog.js";
import { reconciled } from "./filing-conflict.js";
import { icon } from "./icons.js";

const CHANGED = 409;

const at = (file) => `files/${encodeURIComponent(file)}`;
const newKey = () => crypto.randomUUID().slice(0, 8);
const withoutFormat = ({ format, ...record }) => record;
const asHeld = (entry) => entry && { ...entry, format: entry.record?.format, record: entry.record && withoutFormat(entry.record) };

/** A saved file with its record as a page holds it, or null if there is none. */
async function opened(file, signal) {
  return asHeld(await request("GET", `/api/forms/${at(file)}`, undefined, { signal }));
}

export async function savedFiles(kind, game) {
  const { files } = await request("GET", "files");
  return files.filter((each) => each.kind === kind && each.game === game);
}

/** Unit lines may find a design by its name, so it gets a number if any file but `own` has that name. */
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

/** Whether to delete a file. The user is asked if armies or riders use it. */
async function mayDelete(file) {
  const { users } = await request("GET", `/api/forms/${at(file)}/users`);
  return !users.length || ask(`${file} is in use`, (answer) => [
    h("p", "These use it, and cannot be priced or played until it is put back:"),
    h("ul", users.map((user) => h("li", `${user.name} (${user.file})`))),
    answers("", [["Keep it", "", false], ["Delete it", "Open lists it under Deleted files", true]], answer),
  ]);
}

/**
 * The file that a page works on, if any. `kind` is "design" or "army", and `pageName` that page's.
 *
 * Every address of one piece of work has the same `draft` key, under which the tab notes the file
 * as it last read or wrote it. So an address from before a save, or after a deletion, still leads
 * to that file, and a change made elsewhere can be told from the page's own.
 */
export async function filing(kind, game, params, signal, pageName = kind) {
  let key = params.get("draft") ?? newKey();
  let read = lastRead(key);
  if (params.has("file") && read?.file !== params.get("file")) read = null;
  const [asked, inLink] = [params.get("file") ?? read?.file, linked(params, kind)];
  // A link that holds the whole record still works where its file is not.
  let saved = asked && await opened(asked, signal).catch((error) => (inLink && error.status ? null : Promise.reject(error)));
  if (asked && !inLink && saved?.kind !== kind) {
    throw new Refusal(saved ? saved.problem ?? `${asked} holds no ${kind}.` : `${asked} is not in this folder. If it was deleted, Open lists it under "Deleted files".`, 0);
  }
  const holds = (record) => Boolean(saved?.record) && same(saved.record, withoutFormat(record));
  // With no changes of its own to keep, the page shows the file as it is now.
  const isFile = saved?.kind === kind && (!inLink || holds(inLink) || (Boolean(read?.record) && same(read.record, withoutFormat(inLink))));
  if (saved && (isFile || (read ? same(read.record, saved.record) : [null, saved.version].includes(params.get("version"))))) note(saved);
  else if (saved) read ??= { file: asked, version: params.get("version") };

  let shown, page;
  const status = h("div", { role: "status" });
  // Beside Save, they would come under the pointer that had just pressed it.
  const tools = h(".row.file-tools", { hidden: true });
  const changedSince = () => `Changed since it was saved as ${saved.file}`;
  const reopen = () => go(pageName, { game, file: read.file });

  function note({ file, version, record }) {
    noteRead(key, (read = { file, version, record }));
  }

  function show(record = shown) {
    shown = record;
    tools.hidden = !saved;
    const elsewhere = saved && saved.version !== read.version && !holds(record);
    fill(status, elsewhere
      ? notice([`${saved.file} has changed since this page read it. Save puts both changes together. `, button("Open the file as it is now", reopen, { kind: "small" })], "warn")
      : h(".filed", holds(record) && icon("check"), !saved ? "Not saved" : holds(record) ? `Saved as ${saved.file}` : changedSince()));
  }

  function adopt(entry) {
    saved = entry;
    if (saved) note(saved);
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

  async function create() {
    const entry = await request("POST", "files", { record: await distinct() });
    if (read) key = newKey();
    return entry;
  }

  /** A deleted file is written again under its own name, so that what used it still does. */
  async function write() {
    if (!read) return create();
    const put = async (over) => {
      const now = await page.current();
      const record = now.name === over?.name ? now : await distinct(read.file);
      return request("PUT", at(read.file), { record: { ...(over?.format && { format: over.format }), ...record }, version: over?.version });
    };
    try {
      return await put(saved && { ...saved, version: read.version });
    } catch (error) {
      if (error.status !== CHANGED) throw error;
    }
    const theirs = await opened(read.file);
    if (!theirs) return put(null);
    const mine = withoutFormat(await page.current());
    const choice = await reconciled(read.record ?? UNKNOWN, mine, theirs);
    if (choice === "theirs") reopen();
    if (choice === "both") return create();
    if (!choice?.record) return null;
    if (!same(choice.record, mine)) page.replace(choice.record);
    const entry = await put(theirs);
    if (!same(choice.record, mine)) toast(`${read.file} had been changed elsewhere. It now has those changes as well as yours.`);
    return entry;
  }

  /**
   * `current()` gives the record to save, `rename(name)` and `replace(record)` change it, and
   * `moved()` hears when `state()` changes.
   */
  function controls(handlers) {
    page = handlers;
    let busy = false;
    const once = (act) => telling(async (...given) => {
      if (busy) return;
      busy = true;
      await act(...given).finally(() => (busy = false));
    });
    const save = once(async (copy) => {
      const entry = await (copy === true ? create() : write());
      if (entry) adopt(asHeld(entry));
    });
    const erase = once(async () => {
      if (!await mayDelete(saved.file)) return;
      const { id, file } = await request("DELETE", `${at(saved.file)}?${new URLSearchParams({ version: read.version })}`);
      adopt(null);
      toast(`Deleted ${file}.`, { label: "Undo", act: once(async () => {
        await request("POST", `deleted/${encodeURIComponent(id)}/restore`);
        adopt(await opened(file));
        // The page may have been left and opened afresh since.
        if (signal.aborted) dispatchEvent(new CustomEvent("restored", { detail: file }));
      }) });
    });
    addEventListener("restored", telling(async ({ detail }) => detail === read?.file && adopt(await opened(detail))), { signal });
    addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && event.key === "s" && (event.preventDefault(), inOrder(() => save())), { signal });
    fill(tools, iconButton("copy", "Save as a new file", () => save(true)), iconButton("bin", "Delete the file", erase));
    return button("Save", save, { kind: "primary" });
  }

  return {
    /** The file's record, unless the address holds one with changes. */
    record: isFile ? saved.record : null,
    status: [status, tools],
    holds,
    show,
    /** For a change that the server has yet to answer, and for one that it never did. */
    changing: () => shown && holds(shown) && fill(status, h(".filed", changedSince())),
    failed: () => fill(status, h(".filed", "Not saved")),
    controls,
    state: () => ({ ...(saved && { file: saved.file, version: read.version }), draft: key }),
  };
}
