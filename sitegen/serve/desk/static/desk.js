// Start the desk, and turn keys, clicks and taps into commands.
import * as api from "./api.js";
import { add, commands, moveTo, openMovie, opinionCommands } from "./commands.js";
import { aspectWithKey, byId, draw, drawList, say } from "./draw.js";
import { choose, current, keyOf, movies, nextOpen, queue, state } from "./state.js";

const KEYS = {
  ...{ c: "confirm", enter: "confirm", f: "flip", m: "move", x: "drop", r: "reset", a: "add" },
  ...{ s: "spoiler", d: "draft", u: "undo", n: "nextMovie", "?": "help" },
  ...{ arrowright: "next", j: "next", arrowleft: "previous", k: "previous" },
};

// Tasks take turns, so a quick hand never acts on an opinion that the last key has just changed.
let turn = Promise.resolve();
function run(task, redraw = draw) {
  turn = turn
    .then(task)
    .catch(async (error) => {
      say(error.message, true);
      if (state.movie) await openMovie(state.movie.slug).catch(() => {});
    })
    .then(redraw);
}

function command(name) {
  const words = name === "add" && selection();
  run(() => {
    if (name in opinionCommands) return current() && opinionCommands[name]();
    if (name === "add") return state.review && add(words);
    return state.movie && commands[name]();
  });
}

// The words that are selected in the review, as a span of code points.
function selection() {
  const selected = getSelection();
  if (selected.isCollapsed) return undefined;
  const { startContainer, startOffset, endContainer, endOffset } = selected.getRangeAt(0);
  const position = (node, offset) =>
    Number(node.parentElement.dataset.start) + [...(node.data ?? "").slice(0, offset)].length;
  const span = [position(startContainer, startOffset), position(endContainer, endOffset)];
  return span[0] < span[1] ? span : undefined;
}

function showLists(shown) {
  document.body.classList.toggle("listing", shown);
  byId("lists").setAttribute("aria-expanded", shown);
}

// What a click does, by the data attribute of what was clicked.
const CLICKS = {
  opinion: (key) => choose(state.movie.opinions.find((opinion) => keyOf(opinion) === key)),
  review: (id) => Object.assign(state, { review: id, current: null }),
  movie: openMovie,
  bar(id) {
    state.aspect = state.aspect === id ? null : id;
    state.tab = "queue";
    choose(nextOpen() ?? queue()[0]);
  },
  start(position) {
    const { sentences } = state.reviews.get(state.review);
    const sentence = sentences.find(([start, end]) => start <= position && position < end);
    return sentence && add(sentence);
  },
};

addEventListener("click", ({ target, detail }) => {
  const chosen = target.closest("button, [data-start]");
  if (!chosen || target.closest("dialog") || (chosen.dataset.start && selection())) return;
  const { dataset } = chosen;
  if (detail) chosen.blur(); // After a click, Enter should confirm and not press the button again.
  if (chosen.id === "lists") showLists(!document.body.classList.contains("listing"));
  if (dataset.command) command(dataset.command);
  if (dataset.tab) run(() => (state.tab = dataset.tab));
  const kind = Object.keys(CLICKS).find((name) => name in dataset);
  if (kind) {
    showLists(false);
    run(() => CLICKS[kind](dataset[kind]));
  }
});

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isUndo = key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
  const name = isUndo ? "undo" : KEYS[key];
  if (event.target.closest("dialog, input") || (key === "enter" && event.target.closest("button, a"))) return;
  if (!isUndo && (event.ctrlKey || event.metaKey || event.altKey)) return;
  // A key that is held down may move through the queue, but must not vouch for all of it.
  if (event.repeat && !["next", "previous"].includes(name)) return;
  const aspect = aspectWithKey(key);
  if (aspect) run(() => current() && moveTo(aspect.id));
  else if (name) command(name);
  if (aspect || name) event.preventDefault();
});

byId("filter").addEventListener("input", drawList);

// Another tab, or an editor, may have changed what is shown. If not, a selection is left alone.
let isRefreshing = false;
function refresh() {
  if (isRefreshing) return;
  isRefreshing = true;
  const shown = () => JSON.stringify([state.movie, state.site.errors, movies()]);
  let before;
  run(
    async () => {
      isRefreshing = false;
      before = shown();
      state.site = await api.getSite();
      const slug = state.movie?.slug ?? asked ?? movies()[0]?.slug;
      if (slug) await openMovie(slug);
    },
    () => (before === shown() && state.movie) || draw(),
  );
}

const asked = new URLSearchParams(location.search).get("movie");
state.wholeSite = !asked;
refresh();
run(() => api.onRebuild(() => state.site.version, refresh));
