// Long work, which the server does as a job.

import { request } from "./api.js";

const SHORTEST_WAIT = 100;
const LONGEST_WAIT = 600;

export const underWay = (job) => ["waiting", "running"].includes(job.state);
export const cancel = (job) => request("POST", `jobs/${job.id}/cancel`);

/** The job once it has ended. `hear(job)` follows its progress. An abort leaves it running. */
export async function ended(job, signal, hear) {
  for (let wait = SHORTEST_WAIT; underWay(job); wait = Math.min(LONGEST_WAIT, 1.5 * wait)) {
    hear?.(job);
    await new Promise((wake) => setTimeout(wake, wait));
    job = await request("GET", `jobs/${job.id}`, undefined, { signal });
  }
  return job;
}

/** The job with this id, or null if the server no longer has it. */
export async function kept(id, signal) {
  const { jobs } = await request("GET", "jobs", undefined, { signal });
  return jobs.some((job) => job.id === id) ? request("GET", `jobs/${id}`, undefined, { signal }) : null;
}
