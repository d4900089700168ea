// The replay of one game. A game depends only on the match and its number, so any can be had at once.

import { api } from "../../lib/api.js";
import { debounced, download, h, stylesheet } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";
import { card } from "../../ui/content.js";
import { button, stepper } from "../../ui/controls.js";
import { live } from "../../ui/live.js";
import { withShares } from "./muster.js";

function verdict({ names, winner, turns, how }) {
  const length = `after ${counted(turns, "turn")}: ${how}.`;
  return winner ? `${names[winner]} (${winner.toUpperCase()}) wins ${length}` : `It is a draw ${length}`;
}

/** `match()` is what to play, and `armies()` the names and coverage of its two sides. */
export function theatre(match, armies, number, note, signal) {
  const screen = live(signal);
  let player;
  signal.addEventListener("abort", () => player?.close());

  const close = () => screen.show(() => {
    player?.close();
    return h("p.empty", "Playing the game\u2026");
  });

  const load = () => screen.show(async (asking) => {
    player?.pause();
    const [{ notices, ...log }, { default: warwrightReplay }] =
      await Promise.all([api("battle/game", { ...match(), number }, asking), import("/static/replay.js"), stylesheet("/static/replay.css")]);
    asking.throwIfAborted();
    const stage = h("div");
    player?.close();
    player = warwrightReplay(stage, log);
    const save = () => download(new Blob([JSON.stringify(log)]), `game-${log.seed}-${log.number}.json`);
    return [stage, h(".row.spread", h("p.outcome", `Game ${log.number}. ${withShares(armies(), verdict(log))}`), button("Save the log", save, { kind: "small quiet", icon: "download" }))];
  });

  const loadSoon = debounced(load, signal, 250);
  const pick = stepper("Game number", number, (wanted) => {
    note((number = wanted));
    loadSoon();
  }, { min: 1, max: 1_000_000 });
  const element = card(["Replay", h(".row", h("span.faint.small", "Game"), pick)], screen);

  function watch(wanted) {
    pick.querySelector("input").value = wanted;
    note((number = wanted));
    load();
    element.scrollIntoView({ block: "start" });
  }

  close();
  return Object.assign(element, { load, close, watch });
}
