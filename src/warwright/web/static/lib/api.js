// The server. Whatever goes wrong arrives as a Refusal, whose message is fit to show.

import { inPageWords } from "./wording.js";

export class Refusal extends Error {
  name = "Refusal";

  constructor(message, status, reply) {
    super(inPageWords(message));
    Object.assign(this, { status, reply });
  }
}

/**
 * `path` is under /api/v1 unless it begins with a slash. `body` is JSON, or a file to send as it is.
 * With `raw` it returns the Response, for a download.
 */
export async function request(method, path, body, { signal, headers, raw = false } = {}) {
  const json = body !== undefined && !(body instanceof Blob || body instanceof FormData);
  let response;
  try {
    response = await fetch(path.startsWith("/") ? path : `/api/v1/${path}`, {
      method,
      signal,
      headers: { ...(json && { "Content-Type": "application/json" }), ...headers },
      body: json ? JSON.stringify(body) : body,
    });
  } catch {
    signal?.throwIfAborted();
    throw new Refusal("The workbench's server does not answer. Start it again with `warwright serve`.", 0);
  }
  if (raw && response.ok) return response;
  const reply = await response.json().catch(() => null);
  signal?.throwIfAborted();
  // What the server set aside, such as a broken file in the folder, is for the shell to show.
  for (const detail of (reply?.result ?? reply)?.notices ?? []) dispatchEvent(new CustomEvent("notice", { detail: inPageWords(detail) }));
  if (response.ok) return reply;
  throw new Refusal(reply?.message ?? `The server answered ${response.status}.`, response.status, reply);
}

/** One of Warwright's functions: `api("fight", { a, b }, signal)`. */
export const api = (name, body = {}, signal) => request("POST", name, body, { signal });
