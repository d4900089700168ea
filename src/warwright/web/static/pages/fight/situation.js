// Who charges, where and from how far. Only what is shown is sent, so a hidden choice has no effect.

import { fill, h } from "../../lib/dom.js";
import { inOrder } from "../../lib/order.js";
import { field, segmented } from "../../ui/controls.js";

const FACINGS = [["", "Front"], ["flank", "Flank"], ["rear", "Rear"]];

const attack = (state) => (state.missile ? "missile" : state.charge === "a" ? "charge" : "");
const charging = (state) => (state.mode ? attack(state) === "charge" : Boolean(state.charge));
const measured = (state) => (state.mode ? isShooting(state) : charging(state));

const placing = (state, game) => ({
  ...(charging(state) && game.has_flanks && { flank: state.facing === "flank", rear: state.facing === "rear" }),
  ...(measured(state) && state.distance && { distance: Number.isFinite(+state.distance) ? +state.distance : state.distance }),
});

/** Whether `distance` is the range of a shot. Otherwise it is the length of a charge. */
export const isShooting = (state) => Boolean(state.mode && state.missile);

export const fightArguments = (state, game) => ({ charge: state.charge || null, ...placing({ ...state, mode: "" }, game) });
export const oddsArguments = (state, game) => ({ missile: Boolean(state.missile), charge: charging(state), ...placing(state, game) });

export function situation(state, game, change, beside) {
  const details = h(".row.fields");
  const set = (changes, how) => inOrder(() => details.isConnected && change(changes, how));
  const choose = (changes) => {
    set(changes);
    inOrder(draw);
  };
  function draw() {
    const inches = h("input.short", {
      type: "number", min: 0, step: "any", value: state.distance, placeholder: "Any",
      oninput: () => set({ distance: inches.value }, { typingIn: "distance" }),
    });
    fill(details,
      charging(state) && game.has_flanks && field("Into the", segmented("Facing", FACINGS, state.facing, (facing) => set({ facing }))),
      measured(state) && field("From (inches)", inches));
    details.hidden = !details.firstChild;
  }
  const who = state.mode
    ? segmented("Attack", [["", "Melee"], ["charge", "Charging"], ["missile", "Shooting"]], attack(state),
      (how) => choose({ missile: how === "missile" ? "1" : "", charge: how === "charge" ? "a" : "" }))
    : segmented("Charge", [["", "No charge"], ["a", "A charges"], ["b", "B charges"]], state.charge, (charge) => choose({ charge }));
  draw();
  return h("section.card.situation", { "aria-label": "Situation" }, h(".row", who, beside), details);
}
