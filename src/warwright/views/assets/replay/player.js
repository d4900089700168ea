// The controls, and the one entry point.

const ICONS = {
  play: "M6 3l11 7l-11 7z",
  pause: "M5 4h4v12H5zM11 4h4v12h-4z",
  back: "M14 4l-8 6l8 6z",
  on: "M6 4l8 6l-8 6z",
  earlier: "M3 4h2v12H3zM17 4l-10 6l10 6z",
  later: "M15 4h2v12h-2zM3 4l10 6l-10 6z",
};
const SPEEDS = [0.5, 1, 2, 4, 8];
const NARROW = 560;

const icon = (name) => svg("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, path(name, ICONS[name]));
const button = (label, key, click, face) =>
  html("button", { type: "button", "aria-label": label, title: `${label} (${key})`, click }, face);

// Milliseconds at normal speed: dice take longer to read than a move does.
const dwell = (event) => (event.dice || event.wounds ? 1700 : event.turn ? 750 : 350);

/**
 * Fill `element` with a replay of `log`, a parsed event log that formats/logs.py would accept.
 * Returns `go(index)`, `play()`, `pause()`, and `close()`, which stops it and empties the element.
 */
function replay(element, log) {
  const { events, scenario } = log;
  const turns = events.flatMap((event, n) => (event.turn === events[n - 1]?.turn ? [] : [n]));
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let [index, moment, timer, close, turned] = [0, null, null, false, false];

  const seek = (wanted) => {
    pause();
    go(wanted);
  };
  const earlier = () => seek(turns.findLast((n) => n < index) ?? 0);
  const later = () => seek(turns.find((n) => n > index) ?? events.length);
  const toggle = () => (timer === null ? play() : pause());
  const zoom = () => {
    close = !close;
    set(lens, { "aria-pressed": close });
    draw(300);
  };
  const quicken = (by) => (speed.selectedIndex = clamp(speed.selectedIndex + by, 0, SPEEDS.length - 1));

  const table = makeTable(log);
  const list = makeList(events, seek);
  const armies = html("div", { class: "armies" });
  const details = html("div", { class: "details", role: "tooltip", hidden: "" });
  const stage = html("div", { class: "stage", pointermove: inspect, pointerdown: inspect, pointerleave: leave }, table.node, details);
  const now = html("div", { class: "now" });
  const start = button("Play", "Space", toggle, icon("play"));
  const lens = button("Follow closely", "Z", zoom, "Zoom");
  const speed = html("select", { "aria-label": "Speed", title: "Speed (+ and -)" },
    SPEEDS.map((value) => html("option", value === 1 ? { value, selected: "" } : { value }, `${value}\u00d7`)));
  const scrubber = html("input", {
    type: "range", min: 0, max: events.length - 1, "aria-label": "Event", input: () => seek(Number(scrubber.value)),
  });
  const stops = turns.filter((n) => events[n].turn).map((n) => {
    const stop = html("button", { type: "button", "aria-label": turnName(events[n].turn), click: () => seek(n) }, events[n].turn);
    stop.style.left = `${(100 * n) / Math.max(1, events.length - 1)}%`;
    return stop;
  });
  start.classList.add("start");
  set(lens, { "aria-pressed": false });
  const controls = html("div", { class: "controls" },
    button("Previous turn", "Shift \u2190", earlier, icon("earlier")),
    button("Step back", "\u2190", () => seek(index - 1), icon("back")),
    start,
    button("Step forward", "\u2192", () => seek(index + 1), icon("on")),
    button("Next turn", "Shift \u2192", later, icon("later")),
    html("div", { class: "scrubber" }, scrubber, html("div", {}, stops)), speed, lens);
  const root = html("div", { class: "ww-replay", tabindex: 0, role: "group", "aria-label": "Replay", keydown: press },
    html("div", { class: "layout" }, armies, stage, controls, html("div", { class: "aside" }, now, list.node)));

  function draw(lasts) {
    table.show(moment, { lasts: calm.matches ? 0 : lasts, close, turned });
  }

  function go(wanted) {
    const next = clamp(wanted, 0, events.length - 1);
    const onward = next === index + 1;
    index = next;
    moment = { event: events[index], scene: sceneAfter(events, index), before: sceneAfter(events, index - 1) };
    draw(onward ? Math.min(550, 0.7 * dwell(moment.event)) / speed.value : 0);
    now.replaceChildren(...drawEvent(moment.event, index, events.length));
    armies.replaceChildren(...drawArmies(log, moment.scene));
    list.mark(index);
    scrubber.value = index;
    details.hidden = true;
  }

  function setTimer(id) {
    clearTimeout(timer);
    timer = id;
    const [label, face] = id === null ? ["Play", "play"] : ["Pause", "pause"];
    // A screen reader follows a step, but would never catch up with play.
    set(now, { "aria-live": id === null ? "polite" : "off" });
    if (start.ariaLabel === label) return;
    set(start, { "aria-label": label, title: `${label} (Space)` });
    set(start.querySelector("path"), { d: ICONS[face] });
  }

  function pause() {
    setTimer(null);
  }

  function play() {
    go(index === events.length - 1 ? 0 : index + 1);
    setTimer(index < events.length - 1 ? setTimeout(play, dwell(moment.event) / speed.value) : null);
  }

  function press(key) {
    const own = key.target === speed || (key.key === " " && key.target.matches(".controls button"));
    if (own || key.ctrlKey || key.metaKey || key.altKey) return;
    const act = {
      " ": toggle,
      ArrowLeft: key.shiftKey ? earlier : () => seek(index - 1),
      ArrowRight: key.shiftKey ? later : () => seek(index + 1),
      Home: () => seek(0),
      End: () => seek(events.length),
      "+": () => quicken(1),
      "=": () => quicken(1),
      "-": () => quicken(-1),
      z: zoom,
      Z: zoom,
    }[key.key];
    if (!act) return;
    key.preventDefault();
    act();
  }

  function inspect(pointer) {
    const id = Number(pointer.target.closest("[data-id]")?.dataset.id);
    const thing = moment.scene.units.get(id) ?? moment.scene.terrain.get(id);
    details.hidden = !thing;
    if (!thing) return;
    details.replaceChildren(...drawDetails(thing, moment.scene).filter(Boolean));
    const room = stage.getBoundingClientRect();
    const [x, y] = [pointer.clientX - room.left, pointer.clientY - room.top];
    details.style.left = `${clamp(x + 14, 0, room.width - details.offsetWidth)}px`;
    details.style.top = `${Math.max(0, y > room.height / 2 ? y - 18 - details.offsetHeight : y + 18)}px`;
  }

  // A finger leaves as soon as it is lifted, and what it tapped should stay.
  function leave(pointer) {
    if (pointer.pointerType === "mouse") details.hidden = true;
  }

  function fit() {
    turned = root.clientWidth < NARROW && innerHeight > innerWidth && scenario.width > scenario.depth;
    const [across, down] = turned ? [scenario.depth, scenario.width] : [scenario.width, scenario.depth];
    stage.style.height = `${RULER + ((stage.clientWidth - RULER) * down) / across}px`;
  }

  element.replaceChildren(root);
  fit();
  pause();
  // It opens on the armies as deployed, as an empty table says nothing.
  go(Math.max(0, events.findLastIndex((event) => !event.turn)));
  // Fitting changes the size that is observed, so it waits for the next frame.
  const watcher = new ResizeObserver(() => requestAnimationFrame(() => {
    fit();
    draw(0);
  }));
  watcher.observe(stage);
  return {
    go: seek,
    play,
    pause,
    close() {
      pause();
      table.finish();
      watcher.disconnect();
      root.remove();
    },
  };
}
