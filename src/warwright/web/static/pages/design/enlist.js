// From a design to an army.

import { go } from "../../lib/links.js";
import { recall } from "../../lib/stored.js";
import { notice } from "../../ui/content.js";
import { answers, ask } from "../../ui/dialog.js";
import { savedFiles } from "../../ui/filing.js";

/** An army follows a saved design, which `savedLine` names, and takes a copy of any other. */
export async function enlist({ game, name, line, design }, savedLine) {
  const building = JSON.parse(recall(`army ${game}`) ?? "null");
  const saved = (await savedFiles("army", game)).filter(({ file }) => file !== building?.file);
  const army = await ask(`Add ${name} to an army`, (answer) => [
    !savedLine && notice("It is not saved as it stands, so the army will hold a copy. Save it first if the army should follow your later changes.", "warn"),
    answers("", [
      ...(building ? [[JSON.parse(building.army).name ?? "Your army", "the one that you last had open", building]] : []),
      ...saved.map(({ name: title, file }) => [title, file, { file }]),
      ["A new army", "", { blank: "yes" }],
    ], answer),
  ]);
  if (army) go("army", { game, ...army, add: savedLine || line, design: !savedLine && JSON.stringify(design) });
}
