// A worked example for a first visit, found in the library of a game that names none of its own.

const MOST_TRIED = 4;

const lineOf = ({ models, name }) => (models > 1 ? `${models} ${name}` : name);
const builtIn = async (ask) => {
  const { units } = await ask("units", { designs: [] });
  return units.filter((unit) => unit.id.startsWith(`${unit.game}:`));
};

export async function firstUnit(ask) {
  const units = await builtIn(ask);
  return lineOf(units.find((unit) => unit.models > 1) ?? units[0]);
}

/** Of the few enemies nearest to `line` in price, the one that gives the closest fight. */
export async function opponent(ask, line, setting) {
  const [units, shown] = await Promise.all([builtIn(ask), ask("show", { unit: line }).catch(() => ({}))]);
  const faction = units.find((unit) => unit.id === shown.id)?.faction;
  const apart = (unit) => Math.abs(Math.log(unit.points / (shown.points || unit.points)));
  const enemies = units.filter((unit) => unit.faction !== faction && unit.models > 1 && unit.points);
  const lines = enemies.sort((p, q) => apart(p) - apart(q)).slice(0, MOST_TRIED).map(lineOf);
  const leads = await Promise.all(lines.map((b) =>
    ask("fight", { a: line, b, ...setting }).then(({ outcome }) => Math.abs(outcome.a - outcome.b), () => 1)));
  return lines[leads.indexOf(Math.min(...leads))] ?? lineOf(units[0]);
}
