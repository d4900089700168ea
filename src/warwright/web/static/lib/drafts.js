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

/**
 * `kind` is "design" or "army". Changes go one batch at a time, and `show(draft, { replace })` hears
 * only of an answer that has them all. `replace` says that it is no step of its own for Back, as
 * when a word is still being typed.
 */
export function drafting(kind, record, { signal, show, fail }) {
  let [waiting, sending, typingIn, replace, latest] = [[], null, null, true, null];

  async function send() {
    try {
      do {
        const edits = [...waiting];
        latest = await api(`/api/forms/${kind}`, { [kind]: record, edits }, signal);
        record = latest[kind];
        waiting = waiting.slice(edits.length);
      } while (waiting.length);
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

  sending = send();
  return {
    edit(path, value, { typed = false } = {}) {
      replace &&= typed && typingIn === String(path);
      typingIn = typed ? String(path) : null;
      waiting.push({ path, value });
      // One click may make several changes, which then go together.
      sending ??= Promise.resolve().then(send);
    },
    /** Ask afresh, as the names that it uses may mean something new. */
    again: () => (sending ??= send()),
    /** The draft, once every change is in it. */
    async settled() {
      const error = await (sending ??= waiting.length ? send() : null);
      if (error) throw error;
      return latest;
    },
  };
}
