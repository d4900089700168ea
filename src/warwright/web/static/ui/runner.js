// A form that starts a job, with its progress, a way to cancel, and its result.

import { Refusal, request } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { figure } from "../lib/format.js";
import { cancel, ended, kept, underWay } from "../lib/jobs.js";
import { meter, notice } from "./content.js";
import { button } from "./controls.js";
import { failure } from "./live.js";

const duration = (seconds) => (seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`);

function status({ state, done, total, seconds_left: left }, things) {
  if (state === "waiting") return "Waiting for other jobs to end";
  if (!total) return "Starting";
  const count = things ? `${figure(done)} of ${figure(total)} ${things}` : `${Math.floor((100 * done) / total)}%`;
  return left ? `${count} \u00b7 about ${duration(left)} left` : count;
}

/**
 * `name` and `body()` say what to run, and `draw(result)` shows it. `note(id)` hears the job's id,
 * for the address, so that it can be left and found again with `resume(id)`. `controls` are locked
 * while it runs. `clear()` takes away a result that they no longer describe.
 */
export function runner({ name, body, draw, note, signal, label, things, controls, last, idle }) {
  const [output, gauge, words] = [h(".stack", idle), meter(0), h("span.faint.small")];
  const bar = h(".grow", { role: "progressbar", "aria-label": "Progress" }, gauge, words);
  let job, stopping;

  // The job may not have answered yet, and is then stopped as soon as it does.
  const stop = button("Cancel", () => {
    stopping = true;
    if (job) cancel(job).catch(() => {});
  });
  const start = button(label, null, { type: "submit", kind: "primary", icon: "play" });
  const fields = h("fieldset.stack", controls, h(".row.fields", last, start));
  const progress = h(".progress", { hidden: true }, bar, stop);
  const form = h("form.card", { "aria-label": "Settings", onsubmit: (event) => (event.preventDefault(), run()) }, fields, progress);

  function hear(latest) {
    const share = latest.total ? latest.done / latest.total : 0;
    gauge.style.setProperty("--share", share);
    bar.ariaValueNow = Math.floor(100 * share);
    words.textContent = status(latest, things);
  }

  function lock(locked) {
    const focused = form.contains(document.activeElement);
    [fields.disabled, progress.hidden] = [locked, !locked];
    if (focused) (locked ? stop : start).focus({ preventScroll: true });
  }

  async function follow(finding) {
    [job, stopping] = [null, false];
    hear({});
    lock(true);
    fill(output);
    try {
      job = await finding();
      if (job && stopping && underWay(job)) job = await cancel(job);
      job &&= await ended(job, signal, hear);
      if (job?.state === "failed") throw new Refusal(job.message, 422);
      fill(output, !job ? notice("The server no longer has this result. Run it again.") : [
        job.state === "cancelled" && notice(job.result ? "Cancelled. This is as far as it got." : "Cancelled.", "warn"),
        job.result && draw(job.result),
      ]);
    } catch (error) {
      if (!signal.aborted) fill(output, failure(error));
    }
    lock(false);
  }

  const run = () => follow(async () => {
    const started = await request("POST", name, body(), { signal });
    note(started.id);
    return started;
  });

  return { form, output, run, resume: (id) => follow(() => kept(id, signal)), clear: () => fill(output, idle) };
}
