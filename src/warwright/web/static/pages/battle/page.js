// Battle: two armies and a scenario, a batch of games, and the replay of any of them.

import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { go } from "../../lib/links.js";
import { armiesOf, armyName, source } from "../../lib/sources.js";
import { notice, pageHead, smallPrint } from "../../ui/content.js";
import { copyLink, field, iconButton, select } from "../../ui/controls.js";
import { runner } from "../../ui/runner.js";
import { services, summary } from "./result.js";
import { theatre } from "./theatre.js";

const MOST_GAMES = 1_000_000;

/** The other sample army that is nearest to `army` in points. */
async function evenMatch(game, army, signal) {
  const others = game.armies.filter((name) => name !== army);
  const [own, ...totals] = await Promise.all([army, ...others].map((each) =>
    api("check", { game: game.id, army: source(each) }, signal).then(({ total }) => total, () => 0)));
  const gaps = totals.map((total) => Math.abs(total - own));
  return others[gaps.indexOf(Math.min(...gaps))] ?? army;
}

export default async function battlePage(view, { game, players, params, signal, remember }) {
  view.append(pageHead("Battle", "Two armies, played from deployment to victory by the computer.", copyLink()));
  if (!game.scenario) return view.append(notice(`Warwright does not play whole battles in ${game.title}.`));

  const armies = await armiesOf(game, signal);
  const state = { a: armies[0]?.[0] ?? "", b: "", scenario: game.scenario, pa: players[0], pb: players[0], games: "20", seed: "1", watch: "1", job: "" };
  for (const key in state) state[key] = params.get(key) ?? state[key];
  state.b ||= await evenMatch(game, state.a, signal);
  remember(state, { replace: true });

  const match = () => ({
    game: game.id, a: source(state.a), b: source(state.b), scenario: state.scenario, players: [state.pa, state.pb], seed: Number(state.seed),
  });
  const replay = theatre(match, Number(state.watch), (watch) => remember(Object.assign(state, { watch }), { replace: true }), signal);
  const after = h(".stack");

  function change(changes) {
    remember(Object.assign(state, changes, { job: "" }));
    batch.clear();
    fill(after);
    if (!changes.games) replay.load();
  }

  // A link may name what no list here has, and the server then says whether it can be used.
  const choose = (key, choices, name = (each) => each) =>
    select(choices.some(([each]) => each === state[key]) ? choices : [[state[key], name(state[key])], ...choices], state[key], (value) => change({ [key]: value }));
  const whole = (key, min, max) => h("input.short", {
    type: "number", min, max, required: true, value: state[key], onchange: ({ target }) => target.validity.valid && change({ [key]: target.value }),
  });
  const capitals = (names) => names.map((name) => [name, capital(name)]);
  const open = (side) => go("army", { game: game.id, [/\.\w+$/.test(state[side]) ? "file" : "army"]: state[side] });
  const corner = (side) => h(".corner", { class: `side-${side}` },
    field(`Army ${side.toUpperCase()}`, choose(side, armies, armyName)),
    field(`Player ${side.toUpperCase()}`, choose(`p${side}`, capitals(players))),
    iconButton("army", `Open army ${side.toUpperCase()}`, () => open(side)));

  const batch = runner({
    name: "battle", label: "Play the games", things: "games", signal,
    controls: h(".columns", corner("a"), corner("b")),
    last: [
      field("Scenario", choose("scenario", capitals(game.scenarios))),
      field("Games", whole("games", 1, MOST_GAMES)),
      field("Seed", whole("seed", 0, Number.MAX_SAFE_INTEGER)),
    ],
    body: () => ({ ...match(), games: Number(state.games) }),
    note: (job) => (fill(after), remember(Object.assign(state, { job }), { replace: true })),
    draw: (result) => (fill(after, services(result), smallPrint(result, { battles: true })), summary(result)),
  });
  view.append(batch.form, batch.output, replay, after);
  replay.load();
  if (state.job) batch.resume(state.job);
}
