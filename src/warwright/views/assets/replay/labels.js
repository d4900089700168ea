// Names and strength. They are set in pixels, to be legible at any scale, and clear of each other.

const gauge = document.createElement("canvas").getContext("2d");

function textWidth(text, size) {
  gauge.font = `600 ${size}px system-ui, sans-serif`;
  return gauge.measureText(text).width;
}

// "Antler Warriors 2" becomes "A. Warriors 2": the last word and the number tell units apart.
function shortened(name, most) {
  if (name.length <= most) return name;
  const [, words, number = ""] = name.match(/^(.*?)( \d{1,3})?$/s);
  const brief = words.split(" ").map((word, n, all) => (n < all.length - 1 && word.length > 3 ? `${[...word][0]}.` : word));
  const letters = [...brief.join(" ")];
  return (letters.length > most ? `${letters.slice(0, most - 1).join("")}\u2026` : letters.join("")) + number;
}

function drawLabel(thing, small) {
  const size = small ? 9.5 : 11;
  const { text, share } = thing.members ? strength(thing) : {};
  const state = !thing.members ? "" : brokenState(thing) ? `, ${brokenState(thing)}` : isFlying(thing) ? ", flying" : "";
  const words = thing.members ? ` ${shortened(thing.name, small ? 11 : 22)}` : shortened(thing.note || thing.name, 40);
  const [w, h] = [textWidth(words + (text ?? "") + state, size) + 8, size + 7];
  const look = thing.members ? `label ${thing.side}${brokenState(thing) ? " fleeing" : ""}` : "label note";
  const node = svg("g", { class: look, "data-id": thing.id },
    oblong("chip", -w / 2, -h / 2, w, h, 3),
    thing.members && oblong("left", 2 - w / 2, h / 2 - 3, (w - 4) * clamp(share, 0, 1), 1.5),
    svg("text", { y: size * 0.3, "font-size": size }, svg("tspan", {}, text), words, state));
  return { node, w, h };
}

function bounds(points) {
  const [xs, ys] = [0, 1].map((k) => points.map((point) => point[k]));
  const [left, right, top, foot] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (left + right) / 2, y: (top + foot) / 2, w: right - left, h: foot - top };
}

const shared = (p, q, gap = 0) =>
  Math.max(0, Math.min(p.w, q.w, (p.w + q.w) / 2 + gap - Math.abs(p.x - q.x))) *
  Math.max(0, Math.min(p.h, q.h, (p.h + q.h) / 2 + gap - Math.abs(p.y - q.y)));

const SLOTS = [3, 12, 24, 45, 66, 96].flatMap((gap) =>
  [[0, 1], [0, -1], [1, 0], [-1, 0], [0.5, 1], [-0.5, 1], [0.5, -1], [-0.5, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]]
    .map(([dx, dy]) => ({ dx, dy, gap })));

// Each label takes the cheapest slot round its unit. It likes the rear, and the slot that it had.
function placeLabels(things, view, last, rearOf) {
  const labels = things
    .map((thing) => ({ thing, home: bounds(rim(thing).map(view.toScreen)) }))
    .filter(({ home }) => shared(home, view.window) > 0);
  const units = labels.filter(({ thing }) => thing.members).map(({ home }) => home);
  const { window } = view;
  const placed = new Map();
  for (const { thing, home } of labels) {
    const { node, w, h } = drawLabel(thing, view.scale < 9);
    const rear = rearOf(thing);
    const spots = SLOTS.map((slot) => ({
      slot, w, h,
      x: clamp(home.x + slot.dx * ((home.w + w) / 2 + slot.gap), window.x - (window.w - w) / 2, window.x + (window.w - w) / 2),
      y: clamp(home.y + slot.dy * ((home.h + h) / 2 + slot.gap), window.y - (window.h - h) / 2, window.y + (window.h - h) / 2),
    }));
    const others = [...placed.values()];
    const spot = least(spots, (each) => {
      const { dx, dy, gap } = each.slot;
      const piled = others.reduce((sum, other) => sum + shared(each, other, 2), 0);
      const hidden = units.reduce((sum, unit) => sum + shared(each, unit), 0);
      const habit = each.slot === last.get(thing.id)?.slot ? 25 : 0;
      return (piled && 2000 + 10 * piled) + hidden + 2 * gap + 12 * Math.abs(dx) + 110 * Math.abs(dx * dy)
        - 25 * (dx * rear[0] + dy * rear[1]) - habit;
    });
    const anchor = least(rim(thing).map(view.toScreen), (point) => apart(point, [spot.x, spot.y]));
    placed.set(thing.id, { ...spot, node, anchor, side: thing.side ?? "" });
  }
  return placed;
}

// A label with the line to its unit, and its `pose` part of the way from where it was.
function labelFigure(label, was = label) {
  const line = path(`leader ${label.side}`, "");
  const pose = (t) => {
    const at = [mix(was.x, label.x, t), mix(was.y, label.y, t)];
    set(label.node, { transform: `translate(${at})` });
    set(line, { d: `M${at}L${label.anchor.map((n, k) => mix(was.anchor[k], n, t))}` });
  };
  return { node: label.node, line, pose };
}
