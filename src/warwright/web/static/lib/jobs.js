// Long work, which the server does as a job. Only the server knows which jobs there are.

import { request } from "./api.js";
import { keep, recall } from "./stored.js";

const SHORTEST_WAIT = 100;
const LONGEST_WAIT = 600;
const MOST_UNSEEN = 30;

// The jobs whose progress the page shows by itself: by id, or by address until they have one.
const followed = new Set();
const otherTabs = new BroadcastChannel("warwright.jobs");

/** It has a "change" event whenever this tab or another may have changed the list of jobs. */
export const news = new EventTarget();
const announce = () => news.dispatchEvent(new Event("change"));
otherTabs.addEventListener("message", announce);

const unseen = () => recall("unseen-jobs")?.split(" ") ?? [];

/** Say whether a job's outcome has been seen. Until it has, every page offers it. */
export function markSeen(id, seen) {
  const others = unseen().filter((each) => each && each !== id).slice(-MOST_UNSEEN);
  keep("unseen-jobs", (seen ? others : [...others, id]).join(" "));
  otherTabs.postMessage(null);
  announce();
}

export const underWay = (job) => ["waiting", "running"].includes(job.state);
export const isFollowed = (job) => followed.has(job.id) || followed.has(job.page);
export const addressOf = (job) => `${job.page}${job.page.includes("?") ? "&" : "?"}job=${job.id}`;
export const cancel = (job) => request("POST", `jobs/${job.id}/cancel`);

/** The jobs that are under way, and those that have ended unseen. */
export async function openJobs() {
  const { jobs } = await request("GET", "jobs");
  return jobs.filter((job) => underWay(job) || unseen().includes(job.id));
}

/** Start a job for the page that is showing. Leaving that page does not stop it. */
export async function start(name, body) {
  const page = location.hash;
  followed.add(page);
  try {
    const job = await request("POST", name, { ...body, page });
    markSeen(job.id, false);
    return job;
  } finally {
    followed.delete(page);
  }
}

/** The job once it has ended. `hear(job)` follows its progress. An abort leaves it running. */
export async function ended(job, signal, hear) {
  const { id } = job;
  signal.throwIfAborted();
  followed.add(id);
  announce();
  const leave = () => (followed.delete(id), announce());
  signal.addEventListener("abort", leave);
  try {
    for (let wait = SHORTEST_WAIT; underWay(job); wait = Math.min(LONGEST_WAIT, 1.5 * wait)) {
      hear?.(job);
      await new Promise((wake) => setTimeout(wake, wait));
      job = await request("GET", `jobs/${id}`, undefined, { signal });
    }
    markSeen(id, true);
    return job;
  } finally {
    signal.removeEventListener("abort", leave);
    if (!signal.aborted) leave();
  }
}

/** The job with this id, or null if the server no longer has it. */
export async function kept(id, signal) {
  const { jobs } = await request("GET", "jobs", undefined, { signal });
  return jobs.some((job) => job.id === id) ? request("GET", `jobs/${id}`, undefined, { signal }) : null;
}

/** The latest of `jobs` that a page started with all of these settings, and perhaps others too. */
export function startedAt(jobs, page, params) {
  return jobs.findLast((job) => {
    if (!job.page?.startsWith(`#/${page}?`)) return false;
    const its = new URLSearchParams(job.page.slice(job.page.indexOf("?")));
    return [...params.keys()].every((key) => JSON.stringify(params.getAll(key)) === JSON.stringify(its.getAll(key)));
  });
}
