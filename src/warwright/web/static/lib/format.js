// Figures as the command line prints them.

const ROUNDING = 1e-12;

/** To a tenth of a point, but never 0% or 100% for what is only nearly so. */
export function percent(chance) {
  if (chance < ROUNDING) return "0%";
  if (chance > 1 - ROUNDING) return "100%";
  return chance < 0.0005 ? "<0.1%" : chance > 0.9995 ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}

/** A price, to two decimals at most. */
export const figure = (points, decimals = 2) => (points + 0).toLocaleString("en", { maximumFractionDigits: decimals });

export const priced = (points) => (points === null ? "no full price" : `${figure(points)} points`);
export const signed = (points) => `${points > 0 ? "+" : "\u2212"}${figure(Math.abs(points))}`;
export const counted = (count, thing) => `${figure(count)} ${thing}${count === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Text without its case, accents and hyphens, for searching. */
export const fold = (text) => text.normalize("NFD").replace(/[\p{M}'\u2019]/gu, "").replace(/[-\s]+/g, " ").trim().toLowerCase();

export const matches = (query, text) => fold(query).split(" ").every((word) => fold(text).includes(word));
