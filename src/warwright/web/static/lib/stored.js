// The little that the browser keeps. Without storage it lasts for the visit.

const kept = new Map();

export function recall(name) {
  try {
    return localStorage.getItem(`warwright.${name}`);
  } catch {
    return kept.get(name) ?? null;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(`warwright.${name}`, value);
  } catch {
    kept.set(name, value);
  }
}

const lastReads = new Map();

/** The file behind a draft, as this tab last read or wrote it. Another tab's is no guide to that. */
export function lastRead(draft) {
  try {
    return lastReads.get(draft) ?? JSON.parse(sessionStorage.getItem(`warwright.draft ${draft}`));
  } catch {
    return null;
  }
}

export function noteRead(draft, read) {
  lastReads.set(draft, read);
  try {
    sessionStorage.setItem(`warwright.draft ${draft}`, JSON.stringify(read));
  } catch {
    // It is still known until the page is reloaded.
  }
}
