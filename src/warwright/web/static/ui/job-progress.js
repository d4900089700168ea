// A job's bar, its progress in words, and its Cancel button.

import { h } from "../lib/dom.js";
import { figure } from "../lib/format.js";
import { meter } from "./content.js";
import { button } from "./controls.js";

const duration = (seconds) => (seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`);

function status({ name, state, done, total, seconds_left: left }) {
  if (state === "waiting") return "Waiting for other jobs to end";
  if (!total) return "Starting";
  const count = name === "battle" ? `${figure(done)} of ${figure(total)} games` : `${Math.floor((100 * done) / total)}%`;
  return left ? `${count} \u00b7 about ${duration(left)} left` : count;
}

/** `update(job)` redraws it. From a click on Cancel until `reset()` it says "Stopping". */
export function jobProgress(stop) {
  const [gauge, words] = [meter(0), h("span.faint.small")];
  const bar = h(".grow", { role: "progressbar", "aria-label": "Progress" }, gauge, words);
  let latest = {};
  let clicked = false;

  // It is never disabled, as it would lose the focus.
  const cancelButton = button("Cancel", () => {
    if (clicked) return;
    clicked = true;
    update(latest);
    stop();
  });

  function update(job) {
    latest = job;
    const share = job.total ? job.done / job.total : 0;
    const stopping = clicked || Boolean(job.stopping);
    gauge.style.setProperty("--share", share);
    bar.ariaValueNow = Math.floor(100 * share);
    words.textContent = stopping ? "Stopping\u2026" : status(job);
    cancelButton.ariaDisabled = stopping;
  }

  function reset() {
    clicked = false;
    update({});
  }

  return Object.assign(h(".progress", bar, cancelButton), { cancelButton, update, reset });
}
