/**
 * Keep an element's children in step with a list, without redrawing those that stay, so that what
 * is being typed in is never disturbed. `create(item)` makes an element that has an `update(item)`.
 */
export function sync(parent, items, idOf, create) {
  const old = new Map([...parent.children].map((child) => [child.syncId, child]));
  const wanted = items.map((item) => {
    const syncId = idOf(item);
    const child = old.get(syncId) ?? Object.assign(create(item), { syncId });
    old.delete(syncId);
    child.update(item);
    return child;
  });
  for (const child of old.values()) child.remove();
  wanted.forEach((child, n) => parent.children[n] === child || parent.insertBefore(child, parent.children[n] ?? null));
}

export const updated = (element, update) => Object.assign(element, { update });

/** Show a value in a box, unless the user is typing there. */
export function offer(input, value) {
  if (input !== document.activeElement) input.value = value ?? "";
}
