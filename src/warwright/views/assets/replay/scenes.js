// What stands on the table after an event. An event lists only what it changed.

function sceneAfter(events, index) {
  const scene = { units: new Map(), terrain: new Map() };
  for (const event of events.slice(0, index + 1)) {
    for (const [key, things] of Object.entries(scene)) {
      for (const thing of event[key] ?? []) {
        if (thing.gone) things.delete(thing.id);
        else things.set(thing.id, thing);
      }
    }
  }
  return scene;
}

const total = (members, key) => members.reduce((sum, member) => sum + member[key], 0);
// A Shaken unit does not run, but it too has lost its nerve, and is drawn as a fleeing one is.
const brokenState = (unit) => unit.states.find((state) => ["fleeing", "Shaken"].includes(state));
const isFlying = (unit) => unit.states.some((state) => state.startsWith("flying"));

// Models for troops, and wounds for a lone model, which is one model until it falls.
function strength({ members }) {
  const [first] = members;
  const stars = "\u2605".repeat(Math.min(3, members.slice(1).filter((m) => m.character && m.models).length));
  const lone = first.models === 1 && first.full > 1;
  return {
    text: (lone ? `\u2665${first.wounds}` : first.models) + stars,
    share: total(members, "wounds") / (total(members, "full") || 1),
  };
}

// The wounds that an event gave or took, for each unit.
function woundsByUnit(event, scenes) {
  const homes = new Map();
  for (const unit of scenes.flatMap((scene) => [...scene.units.values()])) {
    for (const member of unit.members) homes.set(member.id, unit);
  }
  const changes = new Map();
  for (const { member, change } of event.wounds ?? []) {
    if (homes.has(member)) changes.set(homes.get(member), (changes.get(homes.get(member)) ?? 0) + change);
  }
  return changes;
}
