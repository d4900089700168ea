// Which games each side won, each a link to its replay.

import { fill, h } from "../../lib/dom.js";
import { figure } from "../../lib/format.js";
import { card } from "../../ui/content.js";
import { button } from "../../ui/controls.js";

const AT_A_TIME = 40;

/** A batch may have a million games, so only one page of them is ever drawn. */
function pageOf(winners, letter, from) {
  const numbers = [];
  for (let at = winners.indexOf(letter, from); at >= 0 && numbers.length < AT_A_TIME; at = winners.indexOf(letter, at + 1)) numbers.push(at + 1);
  return numbers;
}

function group(title, tone, winners, letter, game) {
  const chips = h(".chips");
  function show(from) {
    const numbers = pageOf(winners, letter, from);
    const more = winners.includes(letter, numbers.at(-1));
    const next = more ? numbers.at(-1) : 0;
    fill(chips, numbers.map(game), (more || from > 0) && button(more ? "Later games" : "First games", () => show(next), { kind: "small quiet", "data-key": "more" }));
  }
  show(0);
  return h(".stack.tight", { class: tone, role: "group", "aria-label": title }, h("b.toned.small", title), chips);
}

/** `address(number)` is a game's link, and `watch(number)` shows it here. */
export function gamesWon({ names, outcome, winners }, address, watch) {
  const follow = (number) => (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    watch(number);
  };
  const game = (number) => h("a.game-link", { href: address(number), "aria-label": `Game ${number}`, onclick: follow(number) }, figure(number));
  const element = card(["Who won each game", h("span.faint.small", "Choose one to watch it")],
    outcome.a > 0 && group(`Won by ${names.a} (A): ${figure(outcome.a)}`, "side-a", winners, "a", game),
    outcome.b > 0 && group(`Won by ${names.b} (B): ${figure(outcome.b)}`, "side-b", winners, "b", game),
    outcome.draw > 0 && group(`Drawn: ${figure(outcome.draw)}`, null, winners, "d", game));
  element.classList.add("games-won");
  return element;
}
