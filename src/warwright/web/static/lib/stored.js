// The few preferences that the browser keeps. Without storage they last for the visit.

const kept = new Map();

export function recall(name) {
  try {
    return localStorage.getItem(`warwright.${name}`);
  } catch {
    return kept.get(name) ?? null;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(`warwright.${name}`, value);
  } catch {
    kept.set(name, value);
  }
}
