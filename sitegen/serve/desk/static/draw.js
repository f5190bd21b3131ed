// Draw the state. Every word of a review goes in as text, never as markup.
import { aspectOf, current, isDoubtful, isOpen, keyOf, movies, queue, state, wordsOf } from "./state.js";

export const SIDES = { positive: "praise", negative: "fault", neutral: "no side" };
export const ASPECT_KEYS = [..."1234567890QWETYIOP"]; // R and U have other work.
const SIGNS = { positive: "▲", negative: "▼", neutral: "–" };
const STATES = { confirmed: "Confirmed", corrected: "Corrected", added: "Added", dropped: "Dropped" };
const ROWS = 150; // of a list, around the chosen one

export const aspectWithKey = (key) => state.movie?.aspects[ASPECT_KEYS.indexOf(key.toUpperCase())];
export const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const named = ({ title, year }) => (year ? `${title} (${year})` : title);

export function element(selector, { dataset, ...properties }, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  made.classList.add(...classes.filter(Boolean));
  Object.assign(made.dataset, dataset);
  made.append(...children.filter(Boolean));
  return made;
}

export function say(message, isError = false) {
  byId("status").textContent = message;
  byId("status").classList.toggle("error", isError);
}

export function draw() {
  drawHeader();
  drawCard();
  drawReview();
  drawBars();
  drawList();
}

function drawHeader() {
  const { movie, site, wholeSite } = state;
  const counts = movies().filter(({ slug }) => wholeSite || slug === movie?.slug);
  const [all, left, doubtful] = ["opinions", "left", "doubtful"].map((key) =>
    counts.reduce((sum, one) => sum + one[key], 0),
  );
  byId("title").textContent = movie ? named(movie) : "";
  document.title = `${movie ? `${movie.title} · ` : ""}The desk`;
  const figures = `${left.toLocaleString("en")} left, ${doubtful.toLocaleString("en")} doubtful`;
  byId("left").textContent = wholeSite ? `Whole site: ${figures}` : figures;
  Object.assign(byId("progress"), { max: all || 1, value: all - left });
  byId("page").href = movie?.page ?? site.home ?? "/";
  byId("errors").hidden = !site.errors.length;
  byId("errors").textContent = `The build failed, so the site is behind the desk. ${site.errors[0]}`;
}

function doubtsOf({ aspect, doubts, confidence, polarity, review }) {
  const { praised, faulted } = aspectOf(aspect);
  const { rating, actual } = state.reviews.get(review);
  const words = {
    against: `Against the review’s ${rating ?? `${actual} label`}`,
    unsure: `The model is ${Math.floor(confidence * 100)}% sure`,
    alone: praised + faulted ? `The only ${SIDES[polarity]} in this bar` : "Makes a bar only if confirmed",
    decisive: "Decides the bar’s verdict",
  };
  return doubts.map((doubt) => words[doubt]);
}

function drawCard() {
  const opinion = current();
  const enabled = { reset: opinion && !isOpen(opinion), drop: opinion && opinion.state !== "dropped" };
  for (const button of byId("actions").children) {
    const { command } = button.dataset;
    const isFree = ["undo", "next", "previous"].includes(command);
    button.disabled = !isFree && !(command in enabled ? enabled[command] : opinion);
  }
  byId("card").className = opinion ? `${opinion.polarity} ${opinion.state}` : "";
  byId("card").replaceChildren(...(opinion ? cardOf(opinion) : cardWithout()));
}

function cardOf(opinion) {
  const { review, clause, sentence, people } = opinion;
  const tags = isOpen(opinion) ? doubtsOf(opinion) : [STATES[opinion.state]];
  return [
    element(
      "h2",
      {},
      element("span.side", {}, `${aspectOf(opinion.aspect).label}: ${SIDES[opinion.polarity]}`),
      people.length && element("small", {}, ` for ${people.join(", ")}`),
    ),
    element("ul.tags", {}, ...tags.map((tag) => element("li", {}, tag))),
    element(
      "blockquote",
      { tabIndex: 0 },
      wordsOf(review, [sentence[0], clause[0]]),
      element("mark", {}, wordsOf(review, clause)),
      wordsOf(review, [clause[1], sentence[1]]),
    ),
  ];
}

function cardWithout() {
  if (!state.movie) return [element("h2", {}, "There is nothing to check yet.")];
  const left = queue().filter(isOpen).length;
  const next = movies().find((movie) => movie.left && movie.slug !== state.movie.slug);
  const what = state.aspect ? `on ${aspectOf(state.aspect).label}` : "here";
  return [
    element("h2", {}, left ? `${counted(left, "opinion")} to check` : `Every opinion ${what} is checked.`),
    element("p.hint", {}, "Choose a sentence of a review to add an opinion that was missed."),
    !left && next
      ? element("button.primary", { dataset: { command: "nextMovie" } }, `Go on to ${next.title} `, element("kbd", {}, "N"))
      : "",
  ];
}

function drawReview() {
  const review = state.reviews.get(state.review);
  byId("byline").hidden = !review;
  if (!review) return byId("review").replaceChildren();
  const isDraft = state.movie.drafts.includes(review.id);
  const rating = review.rating ?? review.actual;
  byId("reviewer").replaceChildren(
    rating ? element(`span.side.${review.actual ?? "neutral"}`, {}, `${rating} `) : "",
    review.author ?? review.id,
  );
  const button = (command) => byId("byline").querySelector(`[data-command=${command}]`);
  button("spoiler").setAttribute("aria-pressed", state.movie.spoilers.includes(review.id));
  button("draft").setAttribute("aria-pressed", isDraft);
  button("add").disabled = isDraft;

  const pane = byId("review");
  pane.classList.toggle("draft", isDraft);
  const text = element("div", {}, ...piecesOf(review));
  if (text.isEqualNode(pane.firstChild)) return; // Drawing it again would lose a selection.
  pane.replaceChildren(text);
  const chosen = pane.querySelector(".current");
  if (chosen) pane.scrollTop = chosen.offsetTop - (pane.clientHeight - chosen.offsetHeight) / 2;
}

// Cut the review wherever a sentence or a clause starts or ends, since clauses may overlap.
function piecesOf(review) {
  const opinions = state.movie.opinions.filter((opinion) => opinion.review === review.id);
  const spans = [...review.sentences, ...opinions.map(({ clause }) => clause)];
  const cuts = [...new Set([0, review.characters.length, ...spans.flat()])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, n) => {
    const start = cuts[n];
    const holds = (span) => span[0] <= start && end <= span[1];
    const here = opinions.filter(({ clause }) => holds(clause));
    const opinion = here.find((one) => keyOf(one) === state.current) ?? here[0];
    const words = wordsOf(review.id, [start, end]);
    if (!opinion) {
      return element(review.sentences.some(holds) ? "span.sentence" : "span", { dataset: { start } }, words);
    }
    const ending = here.filter(({ clause }) => clause[1] === end);
    const labels = ending.map(({ aspect, polarity }) => `${SIGNS[polarity]} ${aspectOf(aspect).label}`).join(" ");
    const dataset = { start, opinion: keyOf(opinion), ...(labels && { labels }) };
    const isCurrent = keyOf(opinion) === state.current;
    return element(`mark.${opinion.polarity}.${opinion.state}.${isCurrent ? "current" : ""}`, { dataset }, words);
  });
}

function drawBars() {
  const aspects = state.movie?.aspects ?? [];
  const longest = Math.max(2, ...aspects.flatMap(({ praised, faulted }) => [praised, faulted]));
  const bar = (side, count) => {
    const made = element(`span.bar.${side}`, {}, element("i", {}), element("b", {}, `${count || ""}`));
    made.style.setProperty("--share", count / longest);
    return made;
  };
  const rows = aspects.map(({ id, label, praised, faulted }, n) => {
    const left = state.movie.opinions.filter((o) => o.aspect === id && isOpen(o)).length;
    const button = element(
      "button",
      { dataset: { bar: id }, title: `${praised} praise, ${faulted} fault` },
      element("span.label", {}, ASPECT_KEYS[n] && element("kbd", {}, ASPECT_KEYS[n]), ` ${label}`),
      element("small", {}, left ? `${left} left` : praised + faulted ? "✓" : ""),
      bar("negative", faulted),
      bar("positive", praised),
    );
    button.setAttribute("aria-pressed", id === state.aspect);
    return element(id === current()?.aspect ? "li.current" : "li", {}, button);
  });
  byId("headline").textContent = state.movie?.headline ?? "";
  replaceKeepingFocus(byId("bars"), rows);
}

const LISTS = {
  queue: {
    items: queue,
    isChosen: (opinion) => keyOf(opinion) === state.current,
    row: (opinion) => ({
      classes: `${opinion.polarity}.${opinion.state}`,
      dataset: { opinion: keyOf(opinion) },
      title: aspectOf(opinion.aspect).label,
      note: STATES[opinion.state] ?? (isDoubtful(opinion) ? "Doubtful" : ""),
      words: wordsOf(opinion.review, opinion.clause),
    }),
  },
  reviews: {
    items: () => [...state.reviews.values()],
    isChosen: ({ id }) => id === state.review,
    row: ({ id, author, rating, actual, characters }) => ({
      classes: actual ?? "neutral",
      dataset: { review: id },
      title: [rating, author ?? id].filter(Boolean).join(" "),
      note: state.movie.drafts.includes(id) ? "Draft" : state.movie.spoilers.includes(id) ? "Spoiler" : "",
      words: characters.slice(0, 140).join(""),
    }),
  },
  movies: {
    items: () => movies().filter((m) => named(m).toLowerCase().includes(byId("filter").value.toLowerCase())),
    isChosen: ({ slug }) => slug === state.movie?.slug,
    row: (movie) => ({
      classes: movie.left ? "plain" : "plain.confirmed",
      dataset: { movie: movie.slug },
      title: named(movie),
      words: movie.left ? `${movie.left} left, ${movie.doubtful} doubtful` : "All checked",
    }),
  },
};

export function drawList() {
  for (const tab of document.querySelectorAll("[data-tab]")) {
    tab.setAttribute("aria-pressed", tab.dataset.tab === state.tab);
  }
  byId("filter").hidden = state.tab !== "movies";
  const { items, isChosen, row } = LISTS[state.tab];
  const all = items();
  const start = state.tab === "movies" ? 0 : Math.max(0, all.findIndex(isChosen) - ROWS / 3);
  const rows = all.slice(start, start + ROWS).map((item) => {
    const { classes, dataset, title, note, words } = row(item);
    const parts = [element("span.side", {}, title), element("small", {}, note), element("span.words", {}, words)];
    const button = element(`button.${classes}`, { dataset, tabIndex: -1 + (isChosen(item) || state.tab !== "queue") }, ...parts);
    if (isChosen(item)) button.setAttribute("aria-current", "true");
    return element("li", {}, button);
  });
  if (all.length > start + ROWS) rows.push(element("li.hint", {}, `and ${all.length - start - ROWS} more`));
  if (state.tab === "movies" && !state.wholeSite) {
    rows.unshift(element("li.hint", {}, element("a", { href: "./" }, "Work through the whole site")));
  }
  replaceKeepingFocus(byId("list"), rows);
  byId("list").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

function replaceKeepingFocus(list, rows) {
  const focused = [...list.children].findIndex((row) => row.querySelector(":focus-visible"));
  list.replaceChildren(...rows);
  rows[focused]?.querySelector("button")?.focus({ preventScroll: true });
}
