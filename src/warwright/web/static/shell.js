// The masthead and the router. A page is pages/NAME/page.js, with its style in page.css.

import { request } from "./lib/api.js";
import { fill, h, stylesheet } from "./lib/dom.js";
import { capital } from "./lib/format.js";
import { addressOf, openJobs, startedAt } from "./lib/jobs.js";
import { here, link } from "./lib/links.js";
import { keep, recall } from "./lib/stored.js";
import { notice } from "./ui/content.js";
import { iconButton } from "./ui/controls.js";
import { icon } from "./ui/icons.js";
import { listJobs } from "./ui/job-list.js";
import { failure } from "./ui/live.js";

const PAGES = ["design", "fight", "army", "builder", "battle", "lab", "rules"];
const FIRST = "fight";

const [main, nav, switcher, lamp] = ["main", "nav", "#game", "#theme"].map((selector) => document.querySelector(selector));
// Where each page of each game was left, so that a look at another loses nothing.
const left = new Map();
const wayTo = (page, game) => left.get(`${page} ${game}`) ?? link(page, { game });
let games, players, visit;

async function route() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const { page: asked, params } = here();
  const page = PAGES.includes(asked) ? asked : FIRST;
  const known = (id) => games.find((each) => each.id === id);
  const game = known(params.get("game")) ?? known(recall("game")) ?? games.find((each) => each.fight) ?? games[0];
  const turned = nav.querySelector("[aria-current]")?.dataset.key !== page;
  const first = !nav.firstChild;

  const note = () => {
    left.set(`${page} ${game.id}`, location.hash);
    nav.querySelector("[aria-current]").href = location.hash;
  };
  const remember = (state, { replace = false } = {}) => {
    const address = link(page, { game: game.id, ...state });
    if (signal.aborted || address === location.hash) return;
    history[replace ? "replaceState" : "pushState"](null, "", address);
    note();
  };

  keep("game", game.id);
  switcher.value = game.id;
  document.title = `${capital(page)} \u00b7 Warwright`;
  fill(nav, PAGES.map((name) =>
    h("a", { href: wayTo(name, game.id), "aria-current": name === page ? "page" : null, "data-key": name }, icon(name), capital(name))));
  const stranger = params.has("game") && !known(params.get("game"));
  const view = h(`.page.${page}-page`);
  if (stranger) view.append(notice(`This link is for a game that is not installed: ${params.get("game")}.`, "bad"));
  else {
    // The address always names the game, so that it means the same to anyone.
    params.set("game", game.id);
    if (asked !== page || !here().params.has("game")) history.replaceState(null, "", `#/${page}?${params}`);
    note();
  }
  try {
    const [module, jobs] = await Promise.all([import(`./pages/${page}/page.js`), openJobs().catch(() => []), stylesheet(`/static/pages/${page}/page.css`)]);
    if (signal.aborted) return;
    // A page that started a job shows it again, unless the address asks for other settings.
    const job = !params.has("job") && startedAt(jobs, page, params);
    if (job) {
      history.replaceState(null, "", addressOf(job));
      note();
    }
    main.replaceChildren(view);
    if (turned && !first) {
      scrollTo(0, 0);
      main.focus({ preventScroll: true });
    }
    if (!stranger) await module.default(view, { game, players, params: job ? here().params : params, signal, remember });
  } catch (error) {
    if (!signal.aborted) fill(main, failure(error));
  }
}

function lightTheLamp() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const dark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const draw = () => {
    lamp.ariaPressed = dark();
    fill(lamp, icon(dark() ? "sun" : "moon"));
  };
  lamp.addEventListener("click", () => {
    // Going back to the system's theme is also going back to following it.
    dataset.theme = dark() !== system.matches ? "" : dark() ? "light" : "dark";
    keep("theme", dataset.theme);
    draw();
  });
  system.addEventListener("change", draw);
  draw();
}

function postNotices() {
  const seen = new Set();
  addEventListener("notice", ({ detail }) => {
    if (seen.has(detail)) return;
    seen.add(detail);
    const posted = notice([h("span.grow", detail), iconButton("close", "Dismiss", () => posted.remove(), { class: "small" })], "warn");
    document.querySelector(".notices").append(posted);
  });
}

lightTheLamp();
postNotices();
document.querySelector(".skip").addEventListener("click", () => main.focus());
try {
  ({ games, players } = await request("GET", "games"));
  fill(switcher, games.map(({ id, title }) => h("option", { value: id }, title)));
  switcher.addEventListener("change", () => (location.hash = wayTo(here().page, switcher.value)));
  addEventListener("hashchange", route);
  route();
  listJobs(document.querySelector(".jobs"));
} catch (error) {
  main.replaceChildren(failure(error));
}
