// What the curator can do at the desk.
import * as api from "./api.js";
import { askAspect, flipped } from "./chooser.js";
import { SIDES, byId, say } from "./draw.js";
import { aspectOf, choose, current, isDoubtful, isOpen, keyOf, movies, nextOpen, queue, setMovie, state } from "./state.js";

const HISTORY = "sitegen-undo"; // It outlasts a reload, and a restart of the preview.
const history = JSON.parse(sessionStorage.getItem(HISTORY)) ?? [];
const keepHistory = () => sessionStorage.setItem(HISTORY, JSON.stringify(history.slice(-200)));

export async function openMovie(slug) {
  const { movie, reviews } = await api.getMovie(slug);
  const isSame = slug === state.movie?.slug;
  const wasDone = isSame && !state.current;
  setMovie(movie, reviews);
  if (!isSame || !aspectOf(state.aspect)) state.aspect = null;
  if (!isSame || !state.reviews.has(state.review)) state.review = reviews[0]?.id;
  if (!isSame || !(current() || wasDone)) choose(nextOpen());
  if (!state.wholeSite) window.history.replaceState(null, "", `?movie=${movie.slug}`);
}

async function act(action) {
  const { slug, key } = state.movie;
  const { movie, undo } = await api.edit(slug, { key, action });
  if (undo.length) history.push({ slug, undo, current: state.current, review: state.review });
  keepHistory();
  setMovie(movie);
}

function barOf(id) {
  const { label, praised, faulted } = aspectOf(id);
  return `${label} now has ${praised} for and ${faulted} against.`;
}

// On the whole site, every movie's doubtful opinions come before anyone's others.
async function advance(after) {
  choose(nextOpen(after));
  const [neediest] = movies();
  const isDone = current() ? !isDoubtful(current()) && neediest.doubtful : neediest.left;
  if (state.wholeSite && !state.aspect && isDone) await openMovie(neediest.slug);
  else if (isDoubtful(after) && current() && !isDoubtful(current())) {
    byId("status").append(" Nothing doubtful is left here. The rest follow review by review.");
  }
}

async function decide(done, aspect, polarity) {
  const opinion = current();
  await act({ do: "decide", review: opinion.review, opinion, aspect, polarity });
  const changed = aspect !== opinion.aspect || polarity !== opinion.polarity;
  await tell(done, { ...opinion, aspect }, changed, opinion);
}

// A review is one voice on an aspect, so its other opinions may keep the bar where it was.
async function tell(done, { review, clause, aspect }, changed, after) {
  const alike = state.movie.opinions.filter((o) => o.review === review && o.aspect === aspect);
  const now = alike.find((o) => `${o.clause}` === `${clause}`);
  const isOutvoted = changed && now && now.polarity !== "neutral" && now.voice !== now.polarity;
  const why = `A review is one voice, and with its other opinions on ${aspectOf(aspect).label} this one counts as ${SIDES[now?.voice]}.`;
  say(`${done}. ${isOutvoted ? why : barOf(aspect)}`);
  const rival = isOutvoted && alike.find((o) => isOpen(o) && o.polarity !== now.polarity);
  if (rival) choose(rival);
  else if (after) await advance(after);
  else choose(now);
}

function step(by) {
  const all = queue();
  const at = all.findIndex((opinion) => keyOf(opinion) === state.current);
  choose(at < 0 && by > 0 ? (nextOpen() ?? all[0]) : all.at((Math.max(at, 0) + by) % all.length));
}

async function toggle(mark, ids, [on, off]) {
  const wanted = !ids.includes(state.review);
  await act({ do: "mark", review: state.review, [mark]: wanted });
  if (!current()) choose(state.current ? nextOpen() : null);
  say(wanted ? on : off);
}

export async function add(clause) {
  const { id: review, actual, sentences } = state.reviews.get(state.review);
  clause ??= current()?.sentence ?? sentences[0];
  if (!clause || state.movie.drafts.includes(review)) return;
  const polarity = actual === "negative" ? "negative" : "positive";
  const opinion = await askAspect("Add an opinion", { review, clause, polarity }, true);
  if (!opinion) return;
  await act({ do: "add", review, opinion });
  await tell("Added", opinion, true);
}

export const moveTo = (aspect, polarity = current().polarity) =>
  decide(aspect === current().aspect ? "Saved" : `Moved from ${aspectOf(current().aspect).label}`, aspect, polarity);

// These need a chosen opinion.
export const opinionCommands = {
  confirm: () => decide("Confirmed", current().aspect, current().polarity),
  flip: () => decide("Flipped", current().aspect, flipped(current().polarity)),
  async move() {
    const choice = await askAspect("Move it to", current(), false);
    if (choice) await moveTo(choice.aspect, choice.polarity);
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
    const here = (o) => o.review === opinion.review && `${o.clause}` === `${opinion.clause}`;
    choose(current() ?? state.movie.opinions.find(here) ?? nextOpen(opinion));
    say("It is back to what the model says.");
  },
};

export const commands = {
  next: () => step(1),
  previous: () => step(-1),
  help: () => byId("help").showModal(),
  spoiler: () => toggle("spoiler", state.movie.spoilers, ["The review is folded as a spoiler.", "The review is no longer a spoiler."]),
  draft: () => toggle("draft", state.movie.drafts, ["The review is a draft, and is off the site.", "The review is back on the site."]),
  async nextMovie() {
    const next = movies().find(({ slug, left }) => left && slug !== state.movie.slug);
    if (next) await openMovie(next.slug);
    say(next ? "" : "No other title has anything left to check.");
  },
  async undo() {
    const last = history.at(-1);
    if (!last) return say("There is nothing to undo.");
    try {
      await api.edit(last.slug, { key: "", undo: last.undo });
    } catch (error) {
      // What the preview refuses can never be undone, and must not block what came before.
      if (error.cause === 409) history.pop();
      throw error;
    }
    history.pop();
    keepHistory();
    await openMovie(last.slug);
    Object.assign(state, { current: last.current, review: last.review });
    say("Undone.");
  },
};
