// What the curator can do at the desk.
import * as api from "./api.js";
import { askAspect, askPeople, flipped } from "./chooser.js";
import { byId, say } from "./dom.js";
import { SIDES } from "./draw.js";
import { shownRepair, skipRepair } from "./repairs.js";
import { aspectOf, choose, current, isDraft, isOpen, movies, nextOpen, opinionsOf, queue, state, update } from "./state.js";

const HISTORY = "sitegen-undo"; // Stored, so that Undo works after a reload or a restart.
const history = JSON.parse(sessionStorage.getItem(HISTORY)) ?? [];
const keepHistory = () => sessionStorage.setItem(HISTORY, JSON.stringify(history.slice(-200)));

function remember(undo, isRepair = false) {
  if (undo.length) history.push({ undo, isRepair, slug: state.movie?.slug, current: state.current, review: state.review });
  keepHistory();
}

function dropLastStep() {
  history.pop();
  keepHistory();
}

function keepAddress() {
  const subset = state.subset === "all" ? "" : `&queue=${state.subset}`;
  if (!state.wholeSite) window.history.replaceState(null, "", `?movie=${state.movie.slug}${subset}`);
}

// Fetch the site's movies and problems. A slow reply never replaces the reply to a later request.
let [asked, answered] = [0, 0];
export async function loadSite() {
  const mine = ++asked;
  const site = await api.getSite();
  if (mine > answered) [state.site, answered] = [site, mine];
}

// Open a movie, or bring the open one up to date.
export async function openMovie(slug) {
  const isSame = slug === state.movie?.slug;
  const hadChoice = state.current !== null;
  update(await api.getMovie(slug, state.movie?.version));
  if (!isSame || !aspectOf(state.aspect)) state.aspect = null;
  if (!isSame || !state.reviews.has(state.review)) [state.review] = state.reviews.keys();
  if (!isSame) choose(nextOpen() ?? (state.subset === "checked" ? queue()[0] : null));
  else if (hadChoice && !current()) choose(nextOpen(state.place));
  keepAddress();
}

export function limitQueue(limits) {
  Object.assign(state, limits, { tab: "queue" });
  choose(nextOpen() ?? queue()[0]);
  if (state.movie) keepAddress();
}

async function act(action) {
  const { slug, key, version } = state.movie;
  const reply = await api.editMovie(slug, { key, version, action });
  remember(reply.undo);
  update(reply);
  // Something else has changed the files, and may have removed earlier work.
  if (reply.wasOutdated) await loadSite();
}

// Bring the open movie up to date. If none is open, open the one in the address or the first.
export async function showMovie() {
  const slug = state.movie?.slug ?? new URLSearchParams(location.search).get("movie") ?? movies()[0]?.slug;
  if (slug) await openMovie(slug);
}

async function repair(edit, done) {
  remember((await api.editSite(edit)).undo, true);
  await loadSite();
  say(done);
  await showMovie();
}

function barOf(id) {
  const { label, praised, faulted } = aspectOf(id);
  return `${label} now has ${praised} for and ${faulted} against.`;
}

// Go to the next opinion. On the whole site, all doubtful opinions come before the others.
async function advance(after) {
  if (state.subset === "checked") return choose(opinionAt(after));
  choose(nextOpen(after.rank));
  const [neediest] = movies();
  const isDone = current() ? !current().doubtful && neediest.doubtful : neediest.left;
  if (state.wholeSite && !state.aspect && state.subset !== "consensus" && isDone) await openMovie(neediest.slug);
  else if (after.doubtful && current() && !current().doubtful) byId("status").append(" Nothing doubtful is left here.");
}

// Find an opinion again after a change, by its clause and if possible by its aspect.
function opinionAt({ review, clause, aspect }) {
  const here = opinionsOf(review).filter((opinion) => `${opinion.clause}` === `${clause}`);
  return here.find((opinion) => opinion.aspect === aspect) ?? here[0];
}

// Say what a change did to its aspect's bar. A review counts once there, so its other opinions may
// keep the bar as it was. In that case, return one of them that is not yet checked.
function report(done, changed) {
  const { review, aspect } = changed;
  const now = opinionAt(changed);
  if (now?.aspect !== aspect || now.polarity === "neutral" || now.voice === now.polarity) {
    return say(`${done}. ${barOf(aspect)}`);
  }
  say(`${done}. A review is one voice, and with its other opinions on ${aspectOf(aspect).label} this one counts as ${SIDES[now.voice]}.`);
  return opinionsOf(review).find((o) => o.aspect === aspect && isOpen(o) && o.polarity !== now.polarity);
}

async function decide(done, changes) {
  const opinion = current();
  const { review, aspect, polarity } = { ...opinion, ...changes };
  await act({ do: "decide", review, opinion, aspect, polarity, people: changes.people });
  const isSame = aspect === opinion.aspect && polarity === opinion.polarity;
  const rival = isSame ? say(`${done}. ${barOf(aspect)}`) : report(done, { ...opinion, aspect });
  if (rival) choose(rival);
  else await advance({ ...opinion, aspect });
}

// Move through the queue. If the chosen opinion has left it, go on from where that opinion was.
function step(by) {
  const all = queue();
  const at = all.findIndex(({ key }) => key === state.current);
  if (at >= 0) choose(all.at((at + by) % all.length));
  else if (by > 0) choose(nextOpen(state.place) ?? all.find(({ rank }) => rank >= state.place) ?? all[0]);
  else choose(all.findLast(({ rank }) => rank < state.place) ?? all.at(-1));
  say("");
}

// Mark the review as a draft or a spoiler. It stays on the screen, so the same key undoes that.
async function toggle(mark, ids, [on, off]) {
  const wanted = !ids.includes(state.review);
  await act({ do: "mark", review: state.review, [mark]: wanted });
  if (!current()) choose(opinionsOf(state.review).find(({ rank }) => rank === state.place));
  say(wanted ? on : off);
}

// Add an opinion. The chosen one stays chosen, so that the curator keeps their place in the queue.
export async function add(words) {
  const { id: review, actual, sentences } = state.reviews.get(state.review);
  const clause = words ?? current()?.sentence ?? sentences[0];
  if (!clause || isDraft(review)) return;
  const polarity = actual === "negative" ? "negative" : "positive";
  const opinion = await askAspect("Add an opinion", { review, clause, polarity }, true);
  if (!opinion) return;
  await act({ do: "add", review, opinion });
  report("Added", opinion);
}

export const moveTo = (aspect, polarity = current().polarity) =>
  decide(aspect === current().aspect ? "Saved" : `Moved from ${aspectOf(current().aspect).label}`, { aspect, polarity });

// These need a chosen opinion.
export const opinionCommands = {
  confirm: () => decide("Confirmed", {}),
  flip: () => decide("Flipped", { polarity: flipped(current().polarity) }),
  async move() {
    const choice = await askAspect("Move it to", current(), false);
    if (choice) await moveTo(choice.aspect, choice.polarity);
  },
  async who() {
    if (!state.movie.people.length) return say("Give this movie a director or a cast in movie.toml first.");
    const people = await askPeople(current());
    if (people) await decide(`It is now about ${people.join(" and ") || "nobody in the credits"}`, { people });
  },
  async drop() {
    const opinion = current();
    await act({ do: "drop", review: opinion.review, opinion });
    say(`Dropped. ${barOf(opinion.aspect)}`);
    await advance(opinion);
  },
  async reset() {
    const opinion = current();
    await act({ do: "reset", review: opinion.review, opinion });
    choose(opinionAt(opinion) ?? nextOpen(opinion.rank));
    say("It is back to what the model says.");
  },
};

// These need an open movie.
export const movieCommands = {
  next: () => step(1),
  previous: () => step(-1),
  consensus: () => limitQueue({ subset: state.subset === "consensus" ? "all" : "consensus", aspect: null }),
  spoiler: () => toggle("spoiler", state.movie.spoilers, ["The review is folded as a spoiler.", "The review is no longer a spoiler."]),
  draft: () => toggle("draft", state.movie.drafts, ["The review is a draft, and is off the site.", "The review is back on the site."]),
  async nextMovie() {
    const next = movies().find(({ slug, left }) => left && slug !== state.movie.slug);
    if (next) await openMovie(next.slug);
    say(next ? "" : "No other movie has anything left to check.");
  },
};

export const siteCommands = {
  help: () => byId("help").showModal(),
  nextRepair: skipRepair,
  reattach: () => (shownRepair()?.to ? repair({ do: "reattach", ...shownRepair() }, "Reattached.") : say("Choose what it is about first.")),
  remove: () => shownRepair() && repair({ do: "remove", entries: shownRepair().entries }, "Removed."),
  restore: () => repair({ do: "restore" }, "Restored."),
  forget: () => repair({ do: "forget" }, ""),
  async undo() {
    const last = history.at(-1);
    if (!last) return say("There is nothing to undo.");
    try {
      await api.editSite({ do: "undo", changes: last.undo });
    } catch (error) {
      // A step that the preview refuses is dropped, so that the steps before it can be undone.
      if (error.cause === 409) dropLastStep();
      throw error;
    }
    dropLastStep();
    if (last.isRepair) await loadSite();
    if (last.slug) await openMovie(last.slug);
    if (state.reviews.has(last.review)) state.review = last.review;
    choose(state.opinions.find(({ key }) => key === last.current));
    say("Undone.");
  },
};
