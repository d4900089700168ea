import { fill, h } from "../lib/dom.js";
import { notice } from "./content.js";

/**
 * A part of a page that shows the server's latest answer. Its `show(draw)` awaits `draw(signal)` and
 * shows what that returns, or its error. A later call aborts an earlier one, whose reply is dropped.
 */
export function live(pageSignal, selector = ".stack") {
  const element = h(`${selector}.live`);
  let latest;
  pageSignal?.addEventListener("abort", () => latest?.abort());
  element.show = async (draw) => {
    latest?.abort();
    const { signal } = (latest = new AbortController());
    element.ariaBusy = true;
    let content;
    try {
      content = await draw(signal);
    } catch (error) {
      if (!signal.aborted) content = failure(error);
    }
    if (signal.aborted) return;
    fill(element, content);
    element.ariaBusy = false;
  };
  return element;
}

/** An error as a notice. What is no refusal of the server's is a fault here, and is also logged. */
export function failure(error) {
  if (error.name === "AbortError") return null;
  if (error.name === "Refusal") return notice(error.message, "bad");
  console.error(error);
  return notice(`Warwright has a fault: ${error.message}`, "bad");
}
