// Before any game: how much of each army would be played, and whether that is enough.

import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { figure } from "../../lib/format.js";
import { source } from "../../lib/sources.js";
import { armyCoverage, notice } from "../../ui/content.js";
import { failure } from "../../ui/live.js";

const MOST_NAMED = 8;

/** In whole percent, rounded down, so that nearly all never reads as all. */
const share = (fraction) => `${Math.floor(100 * fraction + 1e-9)}%`;

/** Each army's share of `key` as words, if it is less than all. */
export const shortOf = ({ names, coverage }, key) => ["a", "b"].filter((side) => coverage[side][key] < 1)
  .map((side) => `${share(coverage[side][key])} of the points of ${names[side]} (${side.toUpperCase()})`).join(" and ");

/** A verdict, opened by the share of each army that took the table, if any of it did not. */
export function withShares(armies, verdict) {
  const short = shortOf(armies, "fielded");
  return short ? `With only ${short} on the table: ${verdict}` : verdict;
}

const isShort = ({ coverage, least }) => coverage.fielded < least;

function shortfall({ name, coverage, least, absent }) {
  const named = absent.slice(0, MOST_NAMED).map((each) => `${each.name} (${figure(each.points)} pts)`);
  if (absent.length > MOST_NAMED) named.push(`and ${absent.length - MOST_NAMED} more`);
  if (!coverage.fielded) return h("p", h("b", `No unit of ${name} can take the table`), ". Open the army to see why.");
  return h("p", h("b", `Only ${share(coverage.fielded)} of the points of ${name} can take the table`),
    `, and a fair result needs ${share(least)}. It would be without ${named.join(", ")}.`);
}

/**
 * `notes.a` and `notes.b` show each army's coverage, and `refusal` an army that is too short to play.
 * `check()` fills them and `armies` for `state`, and gives whether it can be played.
 * `allow(yes)` hears the tick box.
 */
export function muster(game, state, allow, pageSignal) {
  const notes = { a: h(".stack"), b: h(".stack") };
  const [refusal, reasons] = [h(".stack"), h(".stack.tight")];
  const anyway = h("input", { type: "checkbox", onchange: () => allow(anyway.checked) });
  const leave = h("label.row", anyway, "Play it anyway");
  const refused = notice(h(".stack.tight", reasons, leave), "warn");
  const armies = { names: {}, coverage: {} };
  let latest;

  async function check() {
    latest?.abort();
    latest = new AbortController();
    const signal = AbortSignal.any([pageSignal, latest.signal]);
    const [a, b] = await Promise.allSettled(["a", "b"].map((side) => api("battle/army", { game: game.id, army: source(state[side]) }, signal)));
    signal.throwIfAborted();
    for (const [side, { value, reason }] of Object.entries({ a, b })) {
      if (value) [armies.names[side], armies.coverage[side]] = [value.name, value.coverage];
      fill(notes[side], value ? armyCoverage(value.coverage, `${value.name}, ${figure(value.points)} points`) : failure(reason));
    }
    const short = [a.value, state.a !== state.b && b.value].filter((army) => army && isShort(army));
    fill(reasons, short.map(shortfall));
    anyway.checked = Boolean(state.partial);
    leave.hidden = short.some(({ coverage }) => !coverage.fielded);
    if (!short.length) fill(refusal);
    else if (!refusal.firstChild) fill(refusal, refused);
    return Boolean(a.value && b.value) && (!short.length || (anyway.checked && !leave.hidden));
  }

  return { armies, notes, refusal, check };
}
