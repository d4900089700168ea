// An army on paper, or as a file for another program.

import { request } from "../../lib/api.js";
import { download, h } from "../../lib/dom.js";
import { answers, ask } from "../../ui/dialog.js";

const FORMATS = [
  ["Roster with stat cards", "PDF", "pdf"],
  ["Roster as a web page", "HTML", "html"],
  ["Text for a forum", "TXT", "txt"],
  ["Table for a chat or wiki", "Markdown", "md"],
  ["Spreadsheet", "XLSX", "xlsx"],
  ["Plain spreadsheet", "CSV", "csv"],
  ["Army file, with its designs inside", "TOML", "toml"],
  ["The same for programs", "JSON", "json"],
];

const exported = (army, format) => request("POST", "export", { army, format }, { raw: true });

export async function exporting(army) {
  const format = await ask("Export", (answer) => answers("", FORMATS, answer));
  if (format) download(await (await exported(army, format)).blob(), `${army.name ?? "Army"}.${format}`);
}

/** The roster that `export` writes is printed from a frame, which stays as long as the page. */
export async function printing(army, view) {
  const page = new Blob([await (await exported(army, "html")).text()], { type: "text/html" });
  const frame = h("iframe.unseen", { src: URL.createObjectURL(page), title: "Roster to print", tabindex: -1, onload: () => {
    URL.revokeObjectURL(frame.src);
    frame.contentWindow.print();
  } });
  view.querySelector("iframe")?.remove();
  view.append(frame);
}
