// A selection's options. Each control is kept while it is offered, so that it keeps the focus.

import { fill, h, newId } from "../../lib/dom.js";
import { counted, figure, signed } from "../../lib/format.js";
import { offer, sync, updated } from "../../lib/sync.js";
import { button, iconButton, stepper } from "../../ui/controls.js";
import { problems } from "../../ui/verdict.js";
import { range } from "./words.js";

const MOST_UNFOLDED = 7;
const MOST_COUNTED = 1000;

const isGroup = ({ control }) => control === "group" || control === "one of";
const leaves = (choice) => (isGroup(choice) ? choice.members.flatMap(leaves) : [choice]);
const hasProblem = (choice) => choice.problems.length > 0 || [...choice.members, ...choice.held.flatMap((each) => each.choices)].some(hasProblem);
const isPlain = ({ control, held, problems: own }) => control === "included" && !own.length && held.every((each) => each.choices.every(isPlain));

/** Call the element's `show({ key, choices })` with a selection. `left` is what remains of an allowance above it. */
export function choices(edit) {
  const [given, body] = [h("p.given"), h(".options")];
  const element = h(".stack.tight", body, given);
  element.show = ({ key, choices: all }, left = null) => {
    const names = all.filter(isPlain).map(({ name, selected }) => (selected > 1 ? `${selected} \u00d7 ${name}` : name));
    given.hidden = !names.length;
    fill(given, h("b", "Comes with "), names.join(", "));
    // The size of a unit comes first, and then its lone options, so that none seems to be in a group.
    const rank = (choice) => (isGroup(choice) ? 2 : choice.control === "count" && choice.minimum > 0 ? 0 : 1);
    const hadFocus = element.contains(document.activeElement) && document.activeElement;
    showEach(body, all.filter((choice) => !isPlain(choice)).sort((p, q) => rank(p) - rank(q)), { edit, key, left });
    // A checkbox may have become a radio button or a count.
    if (hadFocus && hadFocus !== document.activeElement) {
      (hadFocus.isConnected ? hadFocus : element.querySelector(`[data-key="${CSS.escape(hadFocus.dataset.key)}"]`))?.focus({ preventScroll: true });
    }
  };
  return element;
}

function showEach(body, list, context) {
  sync(body, list.map((choice) => ({ choice, context })), ({ choice }) => `${context.key} ${choice.path} ${choice.control} ${context.radios}`,
    ({ choice }) => (isGroup(choice) ? group : option)(choice, context));
}

const spending = ({ spent, allowance }) => allowance !== null && `${figure(spent)} of ${figure(allowance)} pts`;

/** The tighter of the allowances that something is under. */
function leftOf({ spent, allowance }, above) {
  return allowance === null ? above : Math.min(allowance - spent, above ?? Infinity);
}

function group(first, { edit, key, radios: outer }) {
  const radios = first.control === "one of" ? newId() : outer;
  const [bounds, chosen, notes, body] = [h("small.faint"), h("small.chosen"), h(".notes"), h(".options")];
  const none = h("input", { type: "radio", name: radios, onchange: () => edit(["count", key, first.path], 0) });
  const neither = h(".option", h("label.line", none, h("span.faint", "None")));
  const element = h("details.choice-group", { open: leaves(first).length <= MOST_UNFOLDED, role: first.control === "one of" ? "radiogroup" : "group" },
    h("summary", h("span.name"), bounds, chosen), notes, neither, body);
  return updated(element, ({ choice, context }) => {
    const isOneOf = choice.control === "one of";
    element.ariaLabel = element.querySelector(".name").textContent = choice.name;
    bounds.textContent = [!radios && range(choice.minimum, choice.maximum), spending(choice)].filter(Boolean).join(" \u00b7 ");
    const taken = leaves(choice).filter(({ selected }) => selected).map(({ name }) => name);
    chosen.textContent = taken.join(", ") || counted(leaves(choice).length, "option");
    chosen.classList.toggle("faint", !taken.length);
    if (hasProblem(choice)) element.open = true;
    fill(notes, problems(choice.problems));
    neither.hidden = !isOneOf || choice.minimum > 0;
    none.checked = isOneOf && !choice.selected;
    // Choosing another of a group's radio buttons gives back the price of the present one.
    const left = leftOf(choice, context.left);
    const members = choice.members.toSorted((p, q) => isGroup(p) - isGroup(q));
    showEach(body, members, { ...context, radios, left: isOneOf && left !== null ? left + choice.spent : left, isShut: context.isShut || choice.maximum === 0 });
  });
}

/** The part of an option that is pressed or typed in. It has an `update(choice, isBarred)`. */
function control({ control: kind, path, name }, { edit, key, radios }) {
  const setCount = (count, how) => edit(["count", key, path], count, how);
  if (kind === "included") return updated(h("input", { type: "checkbox", checked: true, disabled: true }), () => {});
  if (kind === "several") {
    const add = button("Add", () => edit(["add", key, path]), { kind: "small", icon: "plus", "aria-label": `Add ${name}`, "data-key": path });
    return updated(add, ({ selected, maximum }, isBarred) => (add.disabled = isBarred || (maximum !== null && selected >= maximum && document.activeElement !== add)));
  }
  if (kind === "count") {
    const element = counter(name, path, setCount);
    return updated(element, ({ selected, minimum, maximum }) => element.show(selected, minimum, maximum));
  }
  const isRadio = kind === "radio";
  const input = h("input", { type: isRadio ? "radio" : "checkbox", name: isRadio ? radios : null, "aria-label": name, "data-key": path, onchange: () => setCount(Number(input.checked)) });
  return updated(input, ({ selected }, isBarred) => Object.assign(input, { checked: selected > 0, disabled: isBarred }));
}

function counter(name, key, change) {
  const element = stepper(`Number of ${name}`, 0, (count) => change(count, { typed: true }));
  const input = element.querySelector("input");
  input.dataset.key = key;
  element.show = (count, least, most) => {
    // A number that is out of range stays until the player changes it.
    Object.assign(input, { min: Math.min(least, count), max: Math.max(most ?? MOST_COUNTED, count) });
    offer(input, count);
  };
  return element;
}

function option(first, context) {
  const input = control(first, context);
  const isTicked = input.matches("input");
  const [name, hint, price, about, notes, under] = [h("span"), h("small.faint"), h("span.price"), h("small.about", { onclick: () => about.classList.toggle("whole") }), h(".notes"), h(".under")];
  const words = h("span.grow", name, " ", hint);
  const line = isTicked ? h("label.line", input, words, price) : h(".line", words, price, input);
  const element = h(".option", line, about, notes, under);
  return updated(element, ({ choice, context: { left, isShut } }) => {
    const isBarred = !choice.selected && (choice.maximum === 0 || Boolean(isShut));
    const isDear = !choice.selected && left !== null && choice.price > Math.max(left, 0);
    input.update(choice, isBarred);
    name.textContent = choice.control === "included" && choice.selected > 1 ? `${choice.selected} \u00d7 ${choice.name}` : choice.name;
    hint.textContent = [!isTicked && range(choice.minimum, choice.maximum), spending(choice), isBarred ? "not available" : isDear && "over the allowance"].filter(Boolean).join(" \u00b7 ");
    price.textContent = !choice.price ? "" : isTicked ? signed(choice.price) : `${figure(choice.price)} each`;
    about.textContent = choice.about;
    element.classList.toggle("unlikely", isBarred || isDear);
    fill(notes, problems(choice.problems));
    const held = choice.held.filter((each) => choice.control === "several" || each.choices.length);
    sync(under, held, ({ key }) => key, (each) => instance(each, choice.control === "several", context.edit));
    for (const each of under.children) each.show(leftOf(choice, left));
  });
}

/** One that was taken, with its own options. One of several also has its number, and can be removed. */
function instance({ key, name }, isOfSeveral, edit) {
  let now;
  const options = choices(edit);
  const count = isOfSeveral && counter(name, key, (amount, how) => edit(["number", key], amount, how));
  const element = h(".stack.tight", { role: "group", "aria-label": name },
    isOfSeveral && h(".line", h("b.grow", name), count, iconButton("bin", `Remove ${name}`, () => edit(["number", key], 0), { class: "small" })), options);
  element.show = (left) => {
    if (count) count.show(now.amount, 1, null);
    options.show(now, left);
  };
  return updated(element, (latest) => (now = latest));
}
