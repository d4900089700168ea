// A page's state is its address: #/fight?game=t9a&a=5+Barrow+Knights

/** A list repeats its key, and what is empty or false is left out. */
export function link(page, state = {}) {
  const pairs = Object.entries(state).flatMap(([key, value]) =>
    [value].flat().filter((each) => each || each === 0).map((each) => [key, each]));
  const query = String(new URLSearchParams(pairs)).replaceAll("%2C", ",");
  return `#/${page}${query && `?${query}`}`;
}

export function here() {
  const [, page, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  return { page, params: new URLSearchParams(query) };
}

export function go(page, state) {
  location.hash = link(page, state);
}
