// Rules: what Warwright knows of a game and on whose authority, and the user's house rules.

import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { pageHead } from "../../ui/content.js";
import { house } from "./house.js";
import { index } from "./index.js";

export default async function rulesPage(view, { game, params, signal, remember }) {
  const state = Object.fromEntries(["q", "kind", "authority"].map((key) => [key, params.get(key) ?? ""]));
  const book = await api("rules", { game: game.id }, signal);
  const settings = await house(book, signal);
  view.append(
    pageHead("Rules", book.data),
    h(".split", h(".stack", index(book, state, (changes, how) => remember(Object.assign(state, changes), how))), settings));
}
