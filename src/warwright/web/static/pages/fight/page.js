// Fight: the units and the situation on one side, and the exact odds on the other.

import { api } from "../../lib/api.js";
import { debounced, fill, h } from "../../lib/dom.js";
import { inSteps } from "../../lib/links.js";
import { inOrder } from "../../lib/order.js";
import { source } from "../../lib/sources.js";
import { notice, owner, pageHead } from "../../ui/content.js";
import { button, copyLink, iconButton, segmented } from "../../ui/controls.js";
import { live } from "../../ui/live.js";
import { teaching } from "../../ui/teach.js";
import { attacksView } from "./attacks.js";
import { comparisonView } from "./comparison.js";
import { editor } from "./editor.js";
import { firstUnit, opponent } from "./example.js";
import { fightView } from "./result.js";
import { fightArguments, isShooting, oddsArguments, situation } from "./situation.js";

const MODES = [["", "To the finish"], ["attacks", "One round"], ["compare", "Compare"]];
const UNUSABLE = 422;
const TONES = ["side-a", "side-b", "side-c", "side-d", "side-e", "side-f"];

function read(params) {
  const one = (key) => params.get(key) ?? "";
  return {
    mode: MODES.find(([mode]) => mode === one("mode"))?.[0] ?? "",
    a: one("a"),
    b: one("b"),
    also: params.getAll("also").slice(0, TONES.length - 1),
    charge: one("charge"),
    facing: one("facing"),
    missile: one("missile"),
    distance: one("distance"),
    measure: one("measure"),
    unread: params.getAll("unread"),
    design: params.getAll("design"),
  };
}

/** A unit from an imported list may have options that its line lacks. They are named while it is in the fight. */
function withUnread(result, unread, lines) {
  const ours = unread.filter((entry) => lines.some((line) => line?.includes(owner(entry)[0])));
  // Once taught, such an option goes on the unit's line, which a comma would split.
  const names = ours.map((entry) => owner(entry)[1]).filter((name) => !name.includes(","));
  const { ignored, teachable } = result.rules;
  return { ...result, rules: { ...result.rules, ignored: [...ours, ...ignored], teachable: [...names, ...teachable] } };
}

/** The state with one of those options on the lines of the units that have it. */
function withOption({ a, b, also, unread }, name) {
  const moved = unread.filter((entry) => owner(entry)[1] === name);
  const units = new Set(moved.map((entry) => owner(entry)[0]));
  const add = (line) => [...units].reduce((text, unit) => text.replace(unit, () => `${unit}, ${name}`), line);
  return { a: add(a), b: add(b), also: also.map(add), unread: unread.filter((entry) => !moved.includes(entry)) };
}

export default async function fightPage(view, { game, params, signal, remember }) {
  const state = read(params);
  const designs = state.design.map(source);
  const ask = (name, body, asking = signal) => api(name, { game: game.id, designs, ...body }, asking);
  const [inputs, answer] = [h(".inputs.stack"), live(signal)];
  const bench = h(".bench", inputs, answer);
  let [editors, isUnfit] = [[], false];

  const solveSoon = debounced(solve, signal, 120);
  const step = inSteps(remember);

  function amend(changes) {
    // A range is no charge distance.
    if (isShooting({ ...state, ...changes }) !== isShooting(state)) state.distance = "";
    return Object.assign(state, changes);
  }

  function change(changes, { typingIn } = {}) {
    isUnfit = false;
    step(amend(changes), { typingIn });
    if ("missile" in changes) for (const each of editors) each.load();
    answer.ariaBusy = true;
    (typingIn ? solveSoon : solve)();
  }

  function rearrange(changes) {
    amend(changes);
    drawInputs();
    change({});
  }

  function unfit(message) {
    isUnfit = true;
    answer.show(() => notice(message, "bad"));
  }

  function solve() {
    if (isUnfit) return;
    answer.show(async (asking) => {
      const call = async (name, body) => withUnread(await ask(name, body, asking), state.unread, [body.a, body.b, body.attacker, body.target]);
      try {
        return await answerFor(call);
      } catch (error) {
        // A unit that cannot be read has said why on its own card.
        const sound = await Promise.all(editors.map((each) => each.sound));
        if (sound.every(Boolean)) throw error;
        return h("p.empty", "The odds will show once every unit can be read.");
      }
    });
  }

  async function answerFor(call) {
    const { a, b } = state;
    if (state.mode === "attacks") return attacksView(await call("odds", { attacker: a, target: b, ...oddsArguments(state, game) }));
    if (state.mode === "compare") {
      const attackers = await Promise.all([a, ...state.also].map(async (line, n) => {
        try {
          const odds = await call("odds", { attacker: line, ...oddsArguments(state, game) });
          const { points = null, unpriced = [] } = await editors[n].unit();
          return { line, tone: TONES[n], odds, points, unpriced };
        } catch (error) {
          if (error.status !== UNUSABLE) throw error;
          return { line, refusal: error.message };
        }
      }));
      return comparisonView(attackers, state.measure, (measure) => step(amend({ measure })));
    }
    const setting = fightArguments(state, game);
    const fight = (line) => call("fight", { a: line, b, ...setting });
    return fightView(await fight(a), { fight, options: () => editors[0].options, take: (line) => rearrange({ a: line }) });
  }

  function drawInputs() {
    const edit = (title, n, line, changes, more) => editor({
      title, line, game, ask, unfit, tone: TONES[n], ...more,
      purpose: () => (isShooting(state) ? "shooting" : "fight"),
      change: (wanted, how) => change(changes(wanted), how),
    });
    bench.classList.toggle("several", state.mode === "compare");
    if (state.mode === "compare") {
      const lines = () => [state.a, ...state.also];
      const spread = ([a, ...also]) => ({ a, also });
      editors = lines().map((line, n) => edit(`Attacker ${n + 1}`, n, line, (wanted) => spread(lines().with(n, wanted)), {
        brief: true,
        action: state.also.length > 0 && iconButton("close", `Remove attacker ${n + 1}`, () => rearrange(spread(lines().toSpliced(n, 1))), { class: "small" }),
      }));
      const add = button("Add an attacker", () => rearrange({ also: [...state.also, lines().at(-1)] }), { icon: "plus", "data-key": "add" });
      fill(inputs, editors, editors.length < TONES.length && add, situation(state, game, change));
      return;
    }
    const turnRound = () => rearrange({ a: state.b, b: state.a, charge: state.mode ? state.charge : { a: "b", b: "a" }[state.charge] ?? "" });
    const [titleA, titleB] = state.mode ? ["Attacker", "Target"] : ["Side A", "Side B"];
    editors = [edit(titleA, 0, state.a, (a) => ({ a })), edit(titleB, 1, state.b, (b) => ({ b }))];
    const swap = iconButton("swap", "Swap sides", turnRound, { "data-key": "swap" });
    fill(inputs, editors, situation(state, game, change, swap));
  }

  teaching(view, game.id, {
    about: (name) => {
      const { a, b, also } = withOption(state, name);
      return { units: state.mode === "compare" ? [a, ...also] : [a, b], designs };
    },
    taught: (name) => rearrange(withOption(state, name)),
  });

  const switchTo = (mode) => inOrder(() => rearrange({ mode, also: mode === "compare" && !state.also.length ? [state.b] : state.also }));
  view.append(
    pageHead("Fight", "Exact odds, from every way that the dice can fall.", segmented("Question", MODES, state.mode, switchTo), copyLink()),
    bench);

  if (!state.a || !state.b) {
    if (!state.a && !state.b) Object.assign(state, game.fight);
    state.a ||= await firstUnit(ask);
    state.b ||= await opponent(ask, state.a, fightArguments(state, game));
    remember(state, { replace: true });
  }
  drawInputs();
  solve();
}
