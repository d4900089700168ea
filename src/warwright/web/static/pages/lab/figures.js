import { figure } from "../../lib/format.js";

/** A fair price, no finer than the method is. */
export const rough = (points) => (points >= 100 ? figure(points, 0) : points.toFixed(1));
export const between = (range, format = rough) => range.map((each) => format(each)).join(" to ");

/** A score from -1 to 1, as whole hundredths. */
export function score(share) {
  const whole = Math.round(100 * share);
  return share === null ? "?" : whole > 0 ? `+${whole}` : whole < 0 ? `\u2212${-whole}` : "0";
}

export const SCORES = "A score is the percentage of the enemy that a unit destroys, less the percentage of itself that it loses: +100 is a win without a scratch, and 0 is even.";

/** What keeps a unit's duels from being a test of its price. */
export const leftOut = ({ ignored, outside }) => [...ignored, ...outside].join(", ");
