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

/**
 * A page's `remember`, by which each change is a step for Back. Changes in a row that name the same
 * box as `typingIn` make one step.
 */
export function inSteps(remember) {
  let last;
  return (state, { typingIn } = {}) => {
    const before = location.hash;
    remember(state, { replace: Boolean(typingIn) && typingIn === last });
    if (location.hash !== before) last = typingIn;
  };
}

export function go(page, state) {
  location.hash = link(page, state);
}
