// The list of all movies, for search and compare. It is loaded only when it is needed.
"use strict";
/* exported catalog */
const catalog = (() => {
  const root = document.body.dataset.root;
  const PATIENCE = 5000; // milliseconds

  const phrases = JSON.parse(document.getElementById("phrases").textContent);
  const language = document.documentElement.lang;

  /** Fill in a phrase from parts/phrases.html. One that has a plural needs `values.count`. */
  function phrase(name, values = {}) {
    const forms = phrases[name];
    const form = forms.other ? (forms[new Intl.PluralRules(language).select(values.count)] ?? forms.other) : forms;
    return form.replace(/\{(\w+)\}/g, (written, key) => values[key]?.toLocaleString(language) ?? written);
  }

  function fromHtml(html) {
    return Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
  }

  const addScript = (path) =>
    new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { src: root + path, onload, onerror }));
    });

  // sitegen/render/pages/catalog.py writes the data, and leaves out each empty field.
  function prepare({ aspects, names, movies, cards, bars, standings, rankings }) {
    const named = (kind) =>
      new Map(Object.entries(names[kind]).map(([slug, text]) => [slug, { kind, slug, text, movies: [] }]));
    const groups = { person: named("person"), genre: named("genre"), tag: named("tag") };
    const columns = new Map(aspects.map(({ id }, column) => [id, column]));
    for (const [place, movie] of movies.entries()) {
      movie.url = `${root}movies/${movie.slug}/index.html`;
      movie.standing = (id) => standings[movie.bars[columns.get(id)]];
      movie.bar = (id) => fromHtml(bars[movie.bars[columns.get(id)]]);
      movie.card = () => fromHtml(cards[place]);
      for (const [field, kind] of [["director", "person"], ["cast", "person"], ["genre", "genre"], ["tag", "tag"]]) {
        movie[field] = (movie[field] ?? []).map((slug) => groups[kind].get(slug));
        for (const group of movie[field]) if (group.movies.at(-1) !== movie) group.movies.push(movie);
      }
    }
    const ranked = (id) => rankings[id].map((place) => movies[place]);
    const find = window.sitegenSearch(movies, Object.values(groups).flatMap((group) => [...group.values()]));
    return { aspects, movies, groups, ranked, find };
  }

  let data, loading;
  window.sitegenCatalog = (loaded) => (data = loaded);

  /** Load the list of movies. The element `status` shows the progress, and the button `retry` tries again. */
  const load = (status, retry) =>
    (loading ??= new Promise((resolve) => {
      const before = status.textContent;
      let attempts = 0;
      let prepared, timer;

      function say(text, canRetry) {
        clearTimeout(timer);
        status.textContent = text;
        if (retry) retry.hidden = !canRetry;
      }

      async function attempt() {
        say(phrase("loading"), false);
        timer = setTimeout(say, PATIENCE, phrase("slow"), true);
        // A browser would make a second request for the same address wait for the first.
        const again = attempts++ ? `?attempt=${attempts}` : "";
        const paths = window.sitegenSearch ? ["movies.js"] : ["movies.js", "static/search.js"];
        await Promise.allSettled(paths.map((path) => addScript(path + again)));
        if (prepared) return;
        if (!data || !window.sitegenSearch) return say(phrase("failed"), true);
        resolve((prepared = prepare(data)));
        say(before, false);
      }

      retry?.addEventListener("click", attempt);
      attempt();
    }));

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  return { root, language, load, element, phrase };
})();
