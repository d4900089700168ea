// A name may be entered before its suggestions have come, and is then picked late. Whatever the user
// does meanwhile waits behind it. Otherwise the late pick would undo a toggled option, land on the
// wrong side after a swap, or be missing from what is saved.

let [waiting, isActing, last] = [0, false, Promise.resolve()];

/** Call `act` after all that was asked for earlier, with the result of the promise `awaited` if there is one. */
export function inOrder(act, awaited) {
  if (!awaited && (!waiting || isActing)) return act();
  waiting += 1;
  last = last.then(() => awaited).then((result) => {
    isActing = true;
    act(result);
  }).catch(reportError).finally(() => {
    waiting -= 1;
    isActing = false;
  });
}

// Buttons and links wait without being told to. Any other control whose order matters calls `inOrder`.
addEventListener("click", (event) => {
  const pressed = waiting > 0 && !isActing && event.target.closest("button, a");
  if (!pressed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  inOrder(() => pressed.dispatchEvent(new MouseEvent("click", event)));
}, true);
