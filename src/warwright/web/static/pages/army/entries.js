// An army's entries, as the page changes them and as the file writes them.

import { fold } from "../../lib/format.js";

/** The server's entries, each with its own item of `units` and with its host in place of a number. */
export function opened({ entries, army }) {
  const all = structuredClone(entries);
  all.forEach((entry, n) => Object.assign(entry, { item: army.units[n], host: all[entry.host] ?? null }));
  for (const entry of all) entry.was = JSON.stringify(composed(entry, all));
  return all;
}

export const newEntry = (line, battalion = "") => ({ name: "", line, characters: [], host: null, joins: "", battalion });

/** The key `units`. What has not changed stays as its author wrote it. */
export const written = (all) => all.map((entry) => {
  const item = composed(entry, all);
  return JSON.stringify(item) === entry.was ? entry.item : item;
});

/** As `joins` names it: Skeletons, or Skeletons#2. */
export function called(host, all) {
  const number = all.filter(({ name }) => fold(name) === fold(host.name)).indexOf(host) + 1;
  return number > 1 ? `${host.name}#${number}` : host.name;
}

function composed(entry, all) {
  const { host, battalion } = entry;
  // A character whose unit has left the army stands alone.
  const joins = host ? (all.includes(host) ? called(host, all) : "") : entry.joins;
  if (entry.listed) {
    const rest = Object.entries(entry.item).filter(([key]) => !["joins", "battalion"].includes(key.toLowerCase()));
    return { ...Object.fromEntries(rest), ...(joins && { joins }), ...(battalion && { battalion }) };
  }
  return [entry.line, ...entry.characters.map(({ line }) => `with (${line})`), joins && `joins ${joins}`, battalion && `battalion ${battalion}`]
    .filter(Boolean).join(", ");
}
