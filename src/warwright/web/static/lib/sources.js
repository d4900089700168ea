import { request } from "./api.js";

/** A link's name for a file, or the record that it holds. What is neither goes to the server, to say why. */
export function source(text) {
  try {
    return text.startsWith("{") ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** A game's armies as `[source, label]`: the user's own, then the samples. */
export async function armiesOf(game, signal) {
  const { files } = await request("GET", "files", undefined, { signal });
  const own = files.filter((each) => each.kind === "army" && each.game === game.id);
  return [...own.map(({ file, name }) => [file, `${name} (${file})`]), ...game.armies.map((name) => [name, name])];
}

/** What to call a source that `armiesOf` does not list. */
export const armyName = (text) => (source(text) === text ? text : `${source(text).name ?? "Army"} (not saved)`);
