// The folder's house file for a game: its settings one by one, or its whole text.

import { request } from "../../lib/api.js";
import { fill, h, newId } from "../../lib/dom.js";
import { badge, card, notice } from "../../ui/content.js";
import { button, select, toast } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { failure } from "../../ui/live.js";

const said = (value) => (value === true ? "yes" : value === false ? "no" : String(value));

function control({ id, value, default: usual, choices, between }, change, more) {
  const all = typeof usual === "boolean" ? [true, false] : choices;
  if (all.length) return select(all.map((each) => [each, said(each)]), value, change, { "data-key": id, ...more });
  return h("input", {
    type: "number", step: "any", min: between[0], max: between[1], value, "data-key": id, ...more,
    onchange: ({ target }) => change(target.value === "" ? usual : target.valueAsNumber),
  });
}

export async function house(book, signal) {
  const path = `house/${book.game}`;
  const [body, trouble] = [h(".stack"), h(".stack")];
  let [now, queue] = [await request("GET", path, undefined, { signal }), Promise.resolve()];

  const reread = async () => (now = await request("GET", path));

  // One at a time, as each must name the version that the last one left.
  const inTurn = (act) => (queue = queue.then(act).then(() => fill(trouble), async (error) => {
    fill(trouble, failure(error));
    trouble.scrollIntoView({ block: "nearest" });
    await reread().catch(() => {});
  }).then(draw));

  const set = (setting, value) => inTurn(async () => {
    now = await request("PUT", path, { settings: { [setting.id]: value === setting.default ? null : value }, version: now.version });
    toast(`Saved in ${now.file}.`);
  });

  const reset = () => inTurn(async () => {
    const { id } = await request("DELETE", `files/${encodeURIComponent(now.file)}?version=${now.version}`);
    await reread();
    toast("The house rules are put away.", { label: "Undo", act: () => inTurn(() => request("POST", `deleted/${id}/restore`).then(reread)) });
  });

  const editText = () => inTurn(reread).then(() => ask(now.file, (answer) => {
    const [text, refusal] = [h("textarea.house-file", { rows: 20, spellcheck: "false", wrap: "off", "aria-label": "House file", value: now.text }), h(".stack")];
    text.setSelectionRange(0, 0);
    async function saveText() {
      try {
        now = await request("PUT", path, { text: text.value, version: now.version });
        fill(trouble);
        draw();
        answer(true);
        toast(`Saved in ${now.file}.`);
      } catch (error) {
        fill(refusal, failure(error));
      }
    }
    const all = now.version && h("details", h("summary.small", "Every setting and price, to copy from"), h("pre.scroll", book.toml));
    return [text, refusal, h(".row", button("Save", saveText, { kind: "primary" })), all];
  }));

  function row(setting) {
    const [id, about] = [newId(), newId()];
    return h("li.setting",
      h("label", { for: id }, setting.name, " ", setting.value !== setting.default && badge(`usually ${said(setting.default)}`, "warn")),
      control(setting, (value) => set(setting, value), { id, "aria-describedby": about }),
      h("p.faint.small", { id: about }, setting.summary));
  }

  function draw() {
    fill(body,
      now.problem && notice(now.problem, "bad"),
      h("ul.entries", now.settings.map(row)),
      h(".row", button("Edit the file and prices", editText, { "data-key": "text" }), now.version && button("Reset all", reset, { kind: "quiet danger" })));
  }

  draw();
  return card("House rules", h("p.faint.small", "Every page uses them. On the command line, add ", h("code", `--house ${now.file}`)), trouble, body);
}
