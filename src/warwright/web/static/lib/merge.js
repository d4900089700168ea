// Two people's changes to one record, put together.

const isTable = (value) => value?.constructor === Object;
const sorted = (_, value) => (isTable(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value);

/** Whether two values differ at most in the order of their keys. */
export const same = (one, other) => JSON.stringify(one, sorted) === JSON.stringify(other, sorted);

/** Stands for a `base` that is not known. Every difference is then a clash. */
export const UNKNOWN = Symbol("unknown");

/**
 * `base` with the changes of both. Where both changed one value, `choose({ path, mine, theirs })`
 * gives the one to keep. A key that is absent is undefined.
 */
export function merged(base, mine, theirs, choose, path = []) {
  if (same(mine, theirs)) return mine;
  if (base !== UNKNOWN && same(base, theirs)) return mine;
  if (base !== UNKNOWN && same(base, mine)) return theirs;
  if (isTable(mine) && isTable(theirs)) {
    const inner = (key) => merged(base === UNKNOWN ? base : base?.[key], mine[key], theirs[key], choose, [...path, key]);
    const keys = [...new Set([...Object.keys(mine), ...Object.keys(theirs)])];
    return Object.fromEntries(keys.map((key) => [key, inner(key)]).filter(([, value]) => value !== undefined));
  }
  const list = [base ?? [], mine, theirs].every(Array.isArray) && mergedList(base ?? [], mine, theirs, choose, path);
  return list || choose({ path, mine, theirs });
}

/** The one stretch of `base` that a list has changed, and the items that took its place. */
function change(base, list) {
  let [start, tail] = [0, 0];
  const shorter = Math.min(base.length, list.length);
  while (start < shorter && same(base[start], list[start])) start += 1;
  while (tail < shorter - start && same(base.at(-1 - tail), list.at(-1 - tail))) tail += 1;
  return { start, end: base.length - tail, items: list.slice(start, list.length - tail) };
}

/** Null if the two changed the same stretch, unless that is one item which both kept. */
function mergedList(base, mine, theirs, choose, path) {
  const changes = [change(base, theirs), change(base, mine)];
  const [first, second] = changes.toSorted((p, q) => p.start - q.start || p.end - q.end);
  if (first.end <= second.start) {
    // What both added in one place is added once.
    const added = first.start === second.end ? second.items.filter((item) => !first.items.some((each) => same(each, item))) : second.items;
    return [...base.slice(0, first.start), ...first.items, ...base.slice(first.end, second.start), ...added, ...base.slice(second.end)];
  }
  const at = first.start;
  if (!changes.every(({ start, end, items }) => start === at && end === at + 1 && items.length === 1)) return null;
  return base.with(at, merged(base[at], mine[at], theirs[at], choose, [...path, at]));
}
