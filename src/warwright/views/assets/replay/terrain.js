// Each look of terrain, drawn in inches inside the very outline that the rules use.

// Spots on a shaken grid. They depend on the piece alone, so its trees stay where they are.
function scatter({ w, d, round, id }, pitch, margin) {
  const step = Math.max(pitch, Math.sqrt((w * d) / 150));
  const [across, down] = [w, d].map((size) => clamp(Math.round(size / step), 1, 60));
  const noise = (n) => Math.abs(Math.sin(id * 12.9898 + n * 78.233) * 43758.5453) % 1;
  const along = (size, count, k, n) => Math.max(0, size - margin) * ((k + 0.2 + 0.6 * noise(n)) / count - 0.5);
  return times(across * down, (n) => [
    along(w, across, n % across, 3 * n), along(d, down, Math.floor(n / across), 3 * n + 1), noise(3 * n + 2),
  ]).filter(([x, y]) => !round || Math.hypot(x, y) <= Math.max(0.5, w / 2 - margin / 2));
}

const ground = ({ w, d, round }, look, share = 1) =>
  round ? disc(look, 0, 0, (share * w) / 2) : oblong(look, (-share * w) / 2, (-share * d) / 2, share * w, share * d);

const LOOKS = new Map(Object.entries({
  forest: (plot) => scatter(plot, 1.35, 1.3).map(([x, y, n]) => [
    disc("tree", x, y, 0.55 + 0.25 * n), disc("lit", x - 0.15, y + 0.15, 0.3 + 0.12 * n),
  ]),
  rocks: (plot) => scatter(plot, 1.2, 1).map(([x, y, n]) =>
    path("rock", "M-.5-.2l.3-.3l.55.1l.2.45l-.35.4l-.55-.1z", {
      transform: `translate(${x} ${y}) rotate(${360 * n}) scale(${0.6 + 0.6 * n})`,
    })),
  water: (plot) => scatter(plot, 1.7, 1.3).map(([x, y]) => path("ripple", `M${x - 0.5} ${y}q.25.25.5 0t.5 0`)),
  hill: (plot) => [0.72, 0.44, 0.18].map((share) => ground(plot, "contour", share)),
  wall: (plot) => {
    if (plot.round) return ground(plot, "joint", 0.7);
    const { w, d } = plot;
    const stones = clamp(Math.round(w / 0.8), 1, 100);
    return path("joint", times(stones, (n) => `M${w * (n / stones - 0.5)} ${-d / 2}v${d}`).join(""));
  },
  building: ({ w, d, round }) => {
    const [x, y] = [w, d].map((size) => size * (round ? 0.35 : 0.5));
    const ridge = Math.max(0, x - y * 0.7);
    return [
      path("eave", `M${-x} ${-y}L${-ridge} 0H${ridge}L${x} ${-y}z`),
      path("joint", `M${-x} ${y}L${-ridge} 0L${-x} ${-y}M${x} ${y}L${ridge} 0L${x} ${-y}M${-ridge} 0H${ridge}`),
    ];
  },
  ice: (plot) => scatter(plot, 1.8, 1.4).map(([x, y, n]) =>
    path("ripple", "M-.6 0l.4.15l.3-.25l.5.15M-.2.15l.1.4", { transform: `translate(${x} ${y}) rotate(${360 * n})` })),
  storm: ({ w, d }) => times(6, (n) => {
    const r = Math.min(w, d) / 2;
    return path("ripple", `M${r * 0.12} 0Q${r * 0.7} ${r * 0.05} ${r * 0.6} ${r * 0.68}`, { transform: `rotate(${60 * n})` });
  }),
  chasm: (plot) => {
    const crack = times(11, (n) => `${plot.w * (0.08 * n - 0.4)} ${plot.d * (n % 2 ? 0.12 : -0.12)}`);
    return [ground(plot, "depths", 0.8), path("ripple", `M${crack.join("L")}`)];
  },
  marker: ({ w, d }) => {
    const r = Math.min(0.9, w / 2, d / 2);
    return [disc("token", 0, 0, r), path("lit", `M0 ${r * 0.7}L${r * 0.5} 0L0 ${-r * 0.7}L${-r * 0.5} 0z`)];
  },
}));

function drawPiece(piece) {
  const look = LOOKS.has(piece.look) ? piece.look : "other";
  const parts = piece.box ? [piece.box] : piece.bases.map(([x, y, r]) => [x, y, 90, 2 * r, 2 * r]);
  const classes = ["piece", look, piece.going === "very difficult" && "deep", piece.side].filter(Boolean);
  return svg("g", { class: classes.join(" "), "data-id": piece.id }, parts.map((box) => {
    const plot = { w: box[3], d: box[4], round: !piece.box, id: piece.id };
    return svg("g", { transform: frame(box) }, ground(plot, "ground"), [LOOKS.get(look)?.(plot)].flat(2));
  }));
}

// A piece and its `pose`, which places it part of the way from where it was.
function pieceFigure(piece, was = piece) {
  const node = drawPiece(piece);
  const [from, to] = [centre(was), centre(piece)];
  const pose = (t) => set(node, { transform: `translate(${from.map((n, k) => (n - to[k]) * (1 - t))})` });
  return { node, pose };
}
