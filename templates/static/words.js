// The search page: Pagefind finds reviews by their words, and the query is kept in the address.
"use strict";
{
  const BATCH = 8; // Each result loads a file with its text.
  const [PASSAGE, LEAD_IN] = [32, 10]; // words in a passage, and before its first match
  const SPACES = /[^\S\uFEFF]+/; // Pagefind splits words at these.
  const PAUSE = 250; // milliseconds after a keystroke
  const NOTHING = { pages: [], total: 0 };
  const plain = (text) => text.normalize("NFD").replace(/[\p{M}'’-]/gu, "").toLowerCase();
  const { root } = document.body.dataset;
  const language = document.documentElement.lang;
  const phrases = JSON.parse(document.getElementById("phrases").textContent);
  const [form, status, titles, list, more] = ["form", "[role=status]", ".titles", ".passages", ".more"].map(
    (selector) => document.querySelector(`.word-search ${selector}`),
  );
  const field = form.elements.q;
  let parts;
  let attempts = 0;
  let latest; // identifies the newest search, since a slow older one must not replace its results
  let timer;

  /** Load Pagefind once for each part of the index. Only a very large site has several. */
  async function load() {
    const index = new URL(`${root}search/pagefind/`, location).href;
    const folders = await (await fetch(`${index}parts.json`, { cache: "no-cache" })).json();
    return Promise.all(folders.map((folder) => loadPart(index + folder)));
  }

  async function loadPart(basePath) {
    // A browser remembers that an address failed to import, so each attempt has a new one.
    const module = await import(`${basePath}pagefind.js?${attempts++}`);
    await module.options({ basePath, noWorker: true });
    return module;
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  /** Return the first `count` of Pagefind's pages that match a query, and the total. */
  async function find(query, count) {
    const all = await (parts ??= load());
    const found = await Promise.all(all.map((part) => resultsIn(part, query, Math.ceil(count / all.length))));
    const results = found.flat().sort((one, other) => other.score - one.score);
    return { pages: await pagesOf(results, count), total: results.length };
  }

  /** Search one part of the index, and check the results by reading the first `count` of them. */
  async function resultsIn({ search }, query, count) {
    const { results } = await search(query);
    const pages = await pagesOf(results, count);
    // For a word that no review has, Pagefind offers its first letters: "so" for "soundtrack".
    // So each word must be in these pages, or be found by an exact search, which knows word endings.
    const text = plain(pages.map(({ meta, content }) => `${meta.title} ${content}`).join(" "));
    for (const word of query.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []) {
      if (!text.includes(plain(word)) && !(await search(`"${word}"`)).results.length) return [];
    }
    return results;
  }

  function pagesOf(results, count) {
    return Promise.all(results.slice(0, count).map((result) => result.data()));
  }

  /** Split one of Pagefind's pages into its reviews. Places are counted in words from the top of the page. */
  function reviewsIn({ content, anchors, locations }) {
    const words = content.split(SPACES);
    return anchors.map(({ id, text: author, location }, number) => {
      const [language, path] = id.split("|");
      const end = anchors[number + 1]?.location ?? words.length;
      const start = location + (author ? author.split(SPACES).length : 0);
      const matches = locations.filter((place) => location <= place && place < end);
      return { language, path, author, matches, passage: passage(words, start, end, matches) };
    });
  }

  /** Quote the stretch of words[start..end] that has the most different matches, and mark them. */
  function passage(words, start, end, matches) {
    const starts = [start, ...matches].map((place) => Math.max(start, Math.min(place - LEAD_IN, end - PASSAGE)));
    const richness = (from) => new Set(matches.filter((at) => from <= at && at < from + PASSAGE).map((at) => words[at])).size;
    const from = starts.reduce((best, other) => (richness(other) > richness(best) ? other : best));
    const to = Math.min(from + PASSAGE, end);
    const quoted = words.slice(from, to).flatMap((word, n) => [matches.includes(from + n) ? element("mark", {}, word) : word, " "]);
    return [from > start ? "… " : "", ...quoted, to < end ? "…" : ""];
  }

  function item(page) {
    const reviews = reviewsIn(page);
    const matching = reviews.filter(({ matches }) => matches.length);
    // If only the title matches, each of its reviews is a result.
    const entries = (matching.length ? matching : reviews).map(({ language, path, author, passage }) =>
      element(
        "div",
        { className: "entry" },
        element("h2", {}, element("a", { href: root + path }, page.meta.title)),
        element("p", { className: "byline" }, author ?? ""),
        element("p", { className: "teaser", lang: language, dir: "auto" }, ...passage),
      ),
    );
    return element("li", {}, ...entries);
  }

  function counted(count) {
    if (!count) return phrases.nothing;
    const wording = phrases.found[new Intl.PluralRules(language).select(count)] ?? phrases.found.other;
    return wording.replace("{count}", count.toLocaleString(language));
  }

  /** List the first `count` results for the query in the field. */
  async function show(count) {
    const [search, query] = [(latest = Symbol()), field.value.trim()];
    if (query) status.textContent = phrases.searching;
    try {
      const { pages, total } = query ? await find(query, count) : NOTHING;
      if (search !== latest) return;
      list.replaceChildren(...pages.map(item));
      status.textContent = query && counted(total);
      more.hidden = pages.length === total;
    } catch {
      parts = undefined;
      if (search === latest) status.textContent = phrases.failed;
    }
  }

  function linkToTitles() {
    titles.search = field.value.trim() ? new URLSearchParams({ q: field.value }) : "";
  }

  function changed() {
    clearTimeout(timer);
    linkToTitles();
    history.replaceState(null, "", location.pathname + titles.search);
    show(BATCH);
  }

  field.value = new URLSearchParams(location.search).get("q") ?? field.value;
  linkToTitles();
  if (location.protocol === "file:") {
    // A browser does not let a page on disk load the index.
    form.hidden = true;
    status.textContent = phrases.needsServer;
  } else {
    show(history.state?.shown ?? BATCH).then(() => history.state && scrollTo(0, history.state.top));
  }

  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(changed, PAUSE);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    changed();
    if (matchMedia("(hover: none)").matches) field.blur(); // to put the keyboard away
  });
  more.addEventListener("click", async () => {
    const shown = list.children.length;
    await show(shown + BATCH);
    list.children[shown]?.querySelector("a").focus();
  });
  // Back returns to a list of the same length, at the same place.
  list.addEventListener("click", () => history.replaceState({ shown: list.children.length, top: scrollY }, ""));
}
