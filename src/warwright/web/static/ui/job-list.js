// On every page, the jobs that the page does not show by itself.

import { h } from "../lib/dom.js";
import { addressOf, cancel, isFollowed, markSeen, news, openJobs, underWay } from "../lib/jobs.js";
import { sync, updated } from "../lib/sync.js";
import { iconButton } from "./controls.js";
import { jobProgress } from "./job-progress.js";

const TITLES = { battle: "Battle", matrix: "Heat map", balance: "Fair prices", exploits: "Exploits", optimise: "Army list" };
const ENDINGS = { done: "Finished.", cancelled: "Cancelled.", failed: "Failed." };
const WAIT = 800;

function row(job) {
  const progress = jobProgress(async () => {
    if (job.page) markSeen(job.id, false);
    await cancel(job).catch(progress.reset);
  });
  progress.cancelButton.classList.add("small");
  const ending = h("span.grow", { role: "status" });
  const dismiss = iconButton("close", "Dismiss", () => markSeen(job.id, true), { class: "small" });
  const title = TITLES[job.name] ?? job.name;
  const element = h(".job", { role: "group", "aria-label": `${title} job` },
    h("b", title), progress, ending, job.page && h("a.button.small", { href: addressOf(job) }, "Show"), dismiss);
  return updated(element, (latest) => {
    progress.update(latest);
    progress.hidden = !underWay(latest);
    ending.hidden = dismiss.hidden = underWay(latest);
    ending.textContent = ENDINGS[latest.state] ?? "";
  });
}

/** Keep `element` in step with the server. It asks again and again only while it shows progress. */
export function listJobs(element) {
  let timer;
  let asked = 0;

  async function refresh() {
    clearTimeout(timer);
    const mine = ++asked;
    // Jobs end with their server, and the page itself tells of a server that has gone.
    const jobs = await openJobs().catch(() => []);
    if (mine !== asked) return;
    const shown = jobs.filter((job) => !isFollowed(job));
    sync(element, shown, (job) => job.id, row);
    if (shown.some(underWay)) timer = setTimeout(refresh, WAIT);
  }

  news.addEventListener("change", refresh);
  addEventListener("hashchange", refresh);
  addEventListener("focus", refresh);
  refresh();
}
