// The table: its cloth and rulers, the view of it, and the passage from one scene to the next.

const RULER = 20;
const CLOSE_UP = 2.4;

// Inches to pixels. North is up, unless the table is turned to fit a tall, narrow screen.
function viewOf({ width, depth }, [w, h], turned, focus) {
  const room = [w - RULER, h - RULER];
  const size = turned ? [depth, width] : [width, depth];
  const scale = Math.max(0.01, Math.min(room[0] / size[0], room[1] / size[1])) * (focus ? CLOSE_UP : 1);
  const flat = ([x, y]) => (turned ? [y, x] : [x, depth - y]);
  const shift = flat(focus ?? [width / 2, depth / 2]).map((aim, k) => {
    const spare = room[k] - size[k] * scale;
    return (k ? 0 : RULER) + (spare >= 0 ? spare / 2 : clamp(room[k] / 2 - aim * scale, spare, 0));
  });
  const [seenW, seenH] = room.map((most, k) => Math.min(most, size[k] * scale));
  return {
    scale, turned,
    matrix: turned ? [0, scale, scale, 0, ...shift] : [scale, 0, 0, -scale, shift[0], shift[1] + depth * scale],
    toScreen: (point) => flat(point).map((n, k) => shift[k] + n * scale),
    window: { x: RULER + room[0] / 2, y: room[1] / 2, w: seenW, h: seenH },
  };
}

function drawCloth({ scenario: { width, depth, deployment }, south }) {
  const lines = [
    ...times(Math.floor(width / 12), (n) => `M${12 * (n + 1)} 0V${depth}`),
    ...times(Math.floor(depth / 12), (n) => `M0 ${12 * (n + 1)}H${width}`),
  ];
  const zone = (side, y, edge) =>
    svg("g", { class: `zone ${side}` }, oblong("", 0, y, width, deployment), path("", `M0 ${edge}H${width}`));
  return [
    oblong("cloth", 0, 0, width, depth),
    path("grid", lines.join("")),
    zone(south, 0, deployment),
    zone(south === "a" ? "b" : "a", depth - deployment, depth - deployment),
  ];
}

function drawRulers({ width, depth }, { toScreen, window, turned, scale }, [w, h]) {
  const [left, right] = [window.x - window.w / 2, window.x + window.w / 2];
  const [top, foot] = [window.y - window.h / 2, window.y + window.h / 2];
  // The surround also hides whatever a close view pushes past the edge.
  const marks = [path("surround", `M-1-1H${w + 1}V${h + 1}H-1zM${left} ${top}V${foot}H${right}V${top}z`)];
  const every = scale > 4 ? 6 : 24;
  let ticks = "";
  [width, depth].forEach((length, axis) => {
    const level = Boolean(axis) === turned;
    for (let inch = 0; inch <= length; inch += scale > 3 ? 1 : 6) {
      const at = toScreen([inch, inch])[level ? 0 : 1];
      const [low, high] = level ? [left, right] : [top, foot];
      if (at < low - 0.5 || at > high + 0.5) continue;
      const tick = inch % 6 ? 3 : 6;
      ticks += level ? `M${at} ${foot}v${tick}` : `M${left} ${at}h${-tick}`;
      if (inch % every || !inch) continue;
      const place = level
        ? { x: Math.min(at, high - 9), y: foot + 16 }
        : { x: left - 13, y: clamp(at + 3, low + 9, high - 1) };
      marks.push(svg("text", place, level ? `${inch}\u2033` : inch));
    }
  });
  return [...marks, path("ticks", ticks)];
}

function makeTable(log) {
  const layer = (look) => svg("g", { class: look });
  const [terrain, ghosts, units, leaders, labels, overlay, rulers] =
    ["terrain", "ghosts", "units", "leaders", "labels", "overlay", "rulers"].map(layer);
  const world = svg("g", {}, drawCloth(log), terrain, ghosts, units);
  const { name, width, depth } = log.scenario;
  const node = svg("svg", { class: "table", role: "img", "aria-label": `${name}: a table of ${width} by ${depth} inches` },
    world, leaders, labels, overlay, rulers);
  const shades = shadesOf(log.events);
  let [view, placed, drawn, frameId, focus] = [null, new Map(), new Map(), 0, [width / 2, depth / 2]];

  // A thing that the event did not change keeps its drawing.
  function figures(things, before, figureOf, kept) {
    return [...things.values()].map((thing) => {
      const figure = drawn.has(thing) ? { node: drawn.get(thing) } : figureOf(thing, before.get(thing.id));
      kept.set(thing, figure.node);
      return figure;
    });
  }

  function rearOf(thing) {
    const way = thing.side === log.south ? 1 : -1;
    return view.turned ? [-way, 0] : [0, way];
  }

  let finish = () => {};

  function show({ event, scene, before }, { lasts, close, turned }) {
    finish();
    const { width: w, height: h } = node.getBoundingClientRect();
    const parties = [event.unit, event.target].map((id) => scene.units.get(id) ?? before.units.get(id)).filter(Boolean);
    if (parties.length) {
      const { x, y } = bounds(parties.map(centre));
      focus = [x, y];
    }
    const old = view;
    view = viewOf(log.scenario, [w, h], turned, close ? focus : null);

    const kept = new Map();
    const pieces = figures(scene.terrain, before.terrain, pieceFigure, kept);
    const bodies = figures(scene.units, before.units, (unit, was) => unitFigure(unit, shades.get(unit.id), was), kept);
    drawn = kept;
    for (const [unit, drawing] of drawn) drawing.classList.toggle("acting", unit.id === event.unit);
    const aloft = ({ node: drawing }) => drawing.classList.contains("flying");
    arrange(terrain, pieces.map((piece) => piece.node));
    arrange(units, bodies.sort((p, q) => aloft(p) - aloft(q)).map((body) => body.node));
    ghosts.replaceChildren(...[...before.units.values()]
      .filter((was) => !scene.units.has(was.id) || hasMoved(was, scene.units.get(was.id)))
      .map((was) => outline(`ghost ${was.side}`, was)));

    const noted = [...scene.terrain.values()].filter((piece) => piece.note || piece.look === "marker");
    const last = placed;
    placed = placeLabels([...scene.units.values(), ...noted], view, last, rearOf);
    const tags = [...placed].map(([id, label]) => labelFigure(label, last.get(id)));
    labels.replaceChildren(...tags.map((tag) => tag.node));
    leaders.replaceChildren(...tags.map((tag) => tag.line));
    overlay.replaceChildren(...drawMelees(scene, view), ...drawOverlay(event, scene, before, view));
    if (JSON.stringify(view) !== JSON.stringify(old)) rulers.replaceChildren(...drawRulers(log.scenario, view, [w, h]));

    const pose = (t) => {
      set(world, { transform: `matrix(${view.matrix.map((n, k) => mix((old ?? view).matrix[k], n, t))})` });
      set(overlay, { opacity: clamp(3 * t - 2, 0, 1) });
      for (const figure of [...pieces, ...bodies, ...tags]) figure.pose?.(t);
    };
    finish = () => {
      cancelAnimationFrame(frameId);
      pose(1);
    };
    const began = performance.now();
    const advance = () => {
      const t = lasts ? Math.min(1, (performance.now() - began) / lasts) : 1;
      pose(t * t * (3 - 2 * t));
      if (t < 1) frameId = requestAnimationFrame(advance);
    };
    advance();
  }

  return { node, show, finish: () => finish() };
}
