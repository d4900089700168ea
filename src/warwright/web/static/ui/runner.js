// A form that starts a job, with its progress, a way to cancel, and its result.

import { Refusal, request } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { cancel, ended, kept, start, underWay } from "../lib/jobs.js";
import { notice } from "./content.js";
import { button } from "./controls.js";
import { jobProgress } from "./job-progress.js";
import { failure } from "./live.js";

const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** Why a job's result may no longer hold, or nothing if it does. */
async function whatChanged(job, signal) {
  try {
    const { changed } = await request("GET", `jobs/${job.id}/changes`, undefined, { signal });
    return changed.length > 0 && `Since it was worked out, ${listed(changed)} ${changed.length > 1 ? "have" : "has"} changed.`;
  } catch (error) {
    return error.status === 422 && `What it was worked out from can no longer be used: ${error.message}`;
  }
}

/**
 * `name` and `body()` say what to run, and `draw(result)` shows it. `note(id)` hears the job's id,
 * for the address, so that it can be left and found again with `resume(id)`. `controls` are locked
 * while it runs. `clear()` takes away a result that they no longer describe.
 *
 * A result is marked with `stale` once the user's files have changed under it. `recheck()` looks now.
 */
export function runner({ name, body, draw, note, signal, label, controls, last, idle, stale = "This result may be out of date." }) {
  const [output, warning] = [h(".stack", idle), h(".stack")];
  let job, stopping;

  // The job may not have answered yet, and is then stopped as soon as it does.
  const progress = jobProgress(() => {
    stopping = true;
    if (job) cancel(job).catch(() => {});
  });
  const submit = button(label, null, { type: "submit", kind: "primary", icon: "play" });
  const fields = h("fieldset.stack", controls, h(".row.fields", last, submit));
  const form = h("form.card", { "aria-label": "Settings", onsubmit: (event) => (event.preventDefault(), run()) }, fields, progress);
  progress.hidden = true;

  function lock(locked) {
    const focused = form.contains(document.activeElement);
    [fields.disabled, progress.hidden] = [locked, !locked];
    if (focused) (locked ? progress.cancelButton : submit).focus({ preventScroll: true });
  }

  function markStale(why) {
    fill(warning, why && notice([h("b", stale), ` ${why}`], "warn"));
    output.classList.toggle("stale", Boolean(why));
  }

  async function recheck() {
    const asked = job;
    if (!asked?.result) return;
    const why = await whatChanged(asked, signal);
    if (asked === job) markStale(why);
  }

  function clear(content = idle) {
    job = null;
    markStale(false);
    fill(output, content);
  }

  async function follow(finding) {
    clear([]);
    stopping = false;
    progress.reset();
    lock(true);
    try {
      job = await finding();
      if (job && stopping && underWay(job)) job = await cancel(job);
      job &&= await ended(job, signal, progress.update);
      await recheck();
      signal.throwIfAborted();
      fill(output, !job ? notice("The server no longer has this result. Run it again.") : [
        job.state === "failed" && failure(new Refusal(job.message, 422)),
        job.state === "failed" && job.result && notice("This is as far as it got.", "warn"),
        job.state === "cancelled" && notice(job.result ? "Cancelled. This is as far as it got." : "Cancelled before it had a result.", "warn"),
        job.result && [warning, draw(job.result)],
      ]);
    } catch (error) {
      if (!signal.aborted) fill(output, failure(error));
    }
    lock(false);
  }

  const run = () => follow(async () => {
    // This also puts every setting in the address, which the server keeps with the job.
    note("");
    const started = await start(name, body());
    note(started.id);
    return started;
  });

  // A file may have been saved in another tab or program.
  addEventListener("focus", recheck, { signal });
  return { form, output, submit, run, recheck, resume: (id) => follow(() => kept(id, signal)), clear: () => clear() };
}
