import { svg } from "../lib/dom.js";

// Strokes on a square of 24.
const PATHS = {
  design: "M4 20l1-4.5L16.5 4a2.1 2.1 0 013.5 3.5L8.5 19zM14 6.5l3.5 3.5",
  fight: "M4 4h3l11 11M4 4v3l11 11M13 20l7-7M17 17l3.5 3.5M20 4h-3l-3.5 3.5M20 4v3l-3.5 3.5M4 13l7 7M7 17l-3.5 3.5",
  army: "M6 21V3M6 4h13l-3 4.5 3 4.5H6",
  builder: "M4 6h11M4 12h8M4 18h8M18 12v8M14 16h8",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  battle: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  lab: "M12 4v16M8 20h8M5 7h14M5 7l-3 7a3.2 3.2 0 006 0zM19 7l-3 7a3.2 3.2 0 006 0z",
  rules: "M12 6c-2-1.5-5-2-9-2v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2zM12 6v14",
  sun: "M12 8a4 4 0 100 8 4 4 0 000-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5L19 19M5 19l1.5-1.5M17.5 6.5L19 5",
  moon: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  search: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  open: "M6 9.5l6 6 6-6",
  close: "M6 6l12 12M18 6L6 18",
  check: "M4.5 12.5l5 5 10-11",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  link: "M10 14a4 4 0 005.7 0l3.5-3.5a4 4 0 00-5.7-5.7L12.5 6M14 10a4 4 0 00-5.7 0l-3.5 3.5a4 4 0 005.7 5.7l1-1.2",
  play: "M7 4.5l12 7.5-12 7.5z",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9.5l5-5 5 5M5 20h14",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
};

export const icon = (name) => svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
