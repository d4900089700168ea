// A design or an army being changed. The server applies each change and says what it comes to.

import { api, Refusal } from "./api.js";

/** The record that a link holds under `name`, or null. */
export function linked(params, name) {
  const text = params.get(name);
  if (!text?.startsWith("{")) return null;
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(`The ${name} in this link is cut short or damaged. Ask for the link again.`, 0);
  }
}

/** The record that an address asks for: its own, with the saved designs that it carries, or a new one. */
export async function starting(kind, game, params, signal) {
  const [record, carried] = [linked(params, kind), linked(params, "carried")];
  if (record) return carried ? (await api("/api/forms/link", { record, ...carried }, signal)).record : record;
  const like = params.get(kind === "design" ? "unit" : kind);
  const { notices, ...started } = await api(`/api/forms/${kind}/start`, { game, like, blank: params.has("blank") }, signal);
  return started;
}

/**
 * `kind` is "design" or "army". Changes go one batch at a time, and `show(draft, { replace })` hears
 * only of an answer that has them all. `replace` says that it is no step of its own for Back, as
 * when a word is still being typed. `params` may hold what an earlier `state()` gave.
 * With `byPosition`, changes name things by their places in the draft on show, and so are all
 * applied to that one.
 */
export function drafting(kind, record, params, { signal, show, fail, changing, route = kind, byPosition = false }) {
  let [sending, typingIn, replace, latest] = [null, null, true, null];
  let [waiting, aside] = [linked(params, "unsent")?.edits ?? [], linked(params, "aside") ?? undefined];

  async function send() {
    try {
      let sent;
      do {
        const edits = [...waiting];
        sent = record;
        latest = await api(`/api/forms/${route}`, { [kind]: sent, edits, aside }, signal);
        if (byPosition && waiting.length > edits.length) continue;
        if (record === sent) sent = record = latest[kind];
        aside = latest.aside;
        waiting = waiting.slice(edits.length);
      } while (waiting.length || record !== sent);
      show(latest, { replace });
      replace = true;
    } catch (error) {
      // What a stopped server never got is sent with the next change.
      if (error.status !== 0) waiting = [];
      if (!signal.aborted) fail(error);
      return error;
    } finally {
      sending = null;
    }
  }

  function changed() {
    changing();
    // One click may make several changes, which then go together.
    sending ??= Promise.resolve().then(send);
  }

  sending = send();
  return {
    edit(path, value, { typed = false } = {}) {
      replace &&= typed && typingIn === String(path);
      typingIn = typed ? String(path) : null;
      waiting.push({ path, value });
      changed();
    },
    /** A change to what is on show, which leaves the record as it is and is no step for Back. */
    look(path, value) {
      waiting.push({ path, value });
      sending ??= send();
    },
    /** Go on with another record altogether. */
    replace(another) {
      [record, replace, typingIn] = [another, false, null];
      // A box that has the focus would keep its old text.
      document.activeElement?.blur();
      changed();
    },
    /** Ask afresh, as the names that it uses may mean something new. */
    again: () => (sending ??= send()),
    /** The draft, once every change is in it. */
    async settled() {
      const error = await (sending ??= waiting.length || record !== latest?.[kind] ? send() : null);
      if (error) throw error;
      return latest;
    },
    /** All that an address needs to bring this back, with any change that the server never got. */
    state: () => ({
      [kind]: JSON.stringify(record),
      carried: latest?.carried && JSON.stringify(latest.carried),
      aside: Object.keys(aside ?? {}).length > 0 && JSON.stringify(aside),
      unsent: waiting.length > 0 && JSON.stringify({ edits: waiting }),
    }),
  };
}

/** A saved design's file as a unit line names it: without the marks that would split the line. */
export const fileLine = (file) => (/[,&#]/.test(file) ? file.replace(/[,&#:()[\]\s]+/g, " ").trim() : file.replace(/^\d+[ x]/i, "./$&"));
