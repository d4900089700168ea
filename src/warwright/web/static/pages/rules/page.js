// Rules: what Warwright knows of a game and on whose authority, and the user's house rules.

import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { inSteps } from "../../lib/links.js";
import { pageHead } from "../../ui/content.js";
import { copyLink } from "../../ui/controls.js";
import { house } from "./house.js";
import { index } from "./index.js";

export default async function rulesPage(view, { game, params, signal, remember }) {
  const state = Object.fromEntries(["q", "kind", "authority"].map((key) => [key, params.get(key) ?? ""]));
  const book = await api("rules", { game: game.id }, signal);
  const settings = await house(book, signal);
  const step = inSteps(remember);
  view.append(
    pageHead("Rules", book.data, copyLink()),
    h(".split", h(".stack", index(book, state, (changes, how) => step(Object.assign(state, changes), how))), settings));
}
