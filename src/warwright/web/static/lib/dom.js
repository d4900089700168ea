// Elements are built here and nowhere from markup, so that users' text can only ever be text.

const PROPERTIES = new Set(["value", "checked", "selected"]);
const isAttributes = (first) => first?.constructor === Object;
const shown = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, selector, rest) {
  const attributes = isAttributes(rest[0]) ? rest.shift() : {};
  element.classList.add(...selector.split(".").slice(1).filter(Boolean));
  // Children come first, as a select can take a value only once it has its options.
  element.append(...shown(rest));
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...(value || "").split(" ").filter(Boolean));
    else if (name === "style") for (const [key, each] of Object.entries(value)) element.style.setProperty(key, each);
    else if (PROPERTIES.has(name)) element[name] = value;
    else if (name.startsWith("aria-") || typeof value !== "boolean") element.setAttribute(name, value);
    else element.toggleAttribute(name, value);
  }
  return element;
}

/** `h("a.button.small", { href, onclick }, "Open")`. Children may nest, and empty ones are left out. */
export const h = (selector, ...rest) => build(document.createElement(selector.split(".")[0] || "div"), selector, rest);

export const svg = (selector, ...rest) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", selector.split(".")[0]), selector, rest);

/** Replace an element's children. Focus passes to the new child that has the same `data-key`. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...shown(children));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return element;
}

let ids = 0;
export const newId = () => `id-${++ids}`;

/** `act`, put off until the calls pause. It is dropped if `signal` aborts first. */
export function debounced(act, signal, milliseconds = 180) {
  let timer;
  signal?.addEventListener("abort", () => clearTimeout(timer));
  return (...given) => {
    clearTimeout(timer);
    timer = setTimeout(act, milliseconds, ...given);
  };
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

const sheets = new Map();

/** Load a style sheet, once. */
export function stylesheet(href) {
  if (!sheets.has(href)) {
    sheets.set(href, new Promise((done) => document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }))));
  }
  return sheets.get(href);
}
