// The home page: search, sort and filter, all kept in the page's address.
"use strict";
/* global catalog */
{
  const BATCH = 36;
  const BEST_MATCHES = 12; // Each keystroke draws them again.
  const PEOPLE_OFFERED = 4;
  const STATUS = { exact: "found", near: "foundNear", nearest: "foundNearest" }; // phrases, by the kind of match
  const { element, phrase } = catalog;
  const form = document.querySelector(".finder");
  const filters = form.querySelector(".filters");
  const aspectFilters = [...form.querySelectorAll("[data-aspect]")];
  const status = document.querySelector(".found [role=status]");
  const clear = document.querySelector(".clear");
  const results = document.getElementById("results");
  const cards = results.querySelector(".cards");
  const more = results.querySelector(".more");
  const everything = status.textContent;
  const alphabet = new Intl.Collator(catalog.language, { numeric: true });
  const load = () => catalog.load(status, document.querySelector(".retry"));
  let showMore;
  let unknown = []; // what to say about each genre or tag that the address names and the site lacks

  const firmly = (stance) => (movie, id) => movie.firm?.includes(id) && movie.standing(id).stance === stance;
  const passes = {
    good: firmly("praised"),
    "not-bad": (movie, id) => !movie.standing(id)?.faulted || movie.standing(id).praised > movie.standing(id).faulted,
    bad: firmly("faulted"),
  };

  /** Order by a value, with the movies that lack it last. */
  const by = (valueOf, direction) => (a, b) => {
    const [x, y] = [valueOf(a), valueOf(b)];
    return (x === undefined) - (y === undefined) || direction * ((x > y) - (x < y));
  };
  // An article that ends in an apostrophe, as in "L’Été", needs no space after it.
  const articles = phrase("articles").match(/\p{L}+['’]?/gu) ?? [];
  const article = articles.map((word) => word.replace(/['’]$/, "['’]").replace(/\p{L}$/u, "$&\\s+")).join("|");
  const opening = new RegExp(`^[^\\p{L}\\p{N}]*((${article})(?=\\S))?`, "iu");
  const filed = (movie) => (movie.filed ??= movie.title.replace(opening, ""));
  const orders = {
    latest: by((movie) => movie.latest, -1),
    earliest: by((movie) => movie.latest, 1),
    rating: by((movie) => movie.rating, -1),
    lowest: by((movie) => movie.rating, 1),
    // Add two reviews to each side, so that a single good review does not outrank forty.
    liked: by(({ positive, total }) => (total ? (positive + 2) / (total + 4) : undefined), -1),
    title: (a, b) => alphabet.compare(filed(a), filed(b)),
    newest: by((movie) => movie.year, -1),
    oldest: by((movie) => movie.year, 1),
  };

  function rankOrder(ranked) {
    const places = new Map(ranked.map((movie, place) => [movie, place]));
    return by((movie) => places.get(movie), 1);
  }

  /** Say which person, genre or tag of a movie matched the query. */
  function reasons(movie, fields) {
    const named = [...fields].filter(({ kind }) => kind !== "title" && kind !== "year");
    const reason = (field) => phrase(movie.director.includes(field) ? "director" : field.kind, { name: field.text });
    return named.map(reason).join(" · ");
  }

  /** A movie's card, with why it was found and the bars of the `wanted` aspects on top. */
  function card({ movie, fields }, wanted) {
    // A site's own card template may lack any of the parts.
    const item = movie.card();
    item.querySelector(".byline")?.after(element("p", { className: "why" }, reasons(movie, fields)));
    const bars = item.querySelector(".glance");
    for (const bar of [...(bars?.children ?? [])]) if (wanted.includes(bar.dataset.bar)) bar.remove();
    const asked = wanted.map(movie.bar);
    for (const bar of asked) bar.classList.add("asked");
    bars?.prepend(...asked);
    // An added bar may be longer than those that set the card's scale.
    const voices = wanted.map(movie.standing).map((bar) => (bar ? bar.praised + bar.faulted : 0));
    bars?.style.setProperty("--most", Math.max(bars.style.getPropertyValue("--most"), ...voices));
    return item;
  }

  function asked() {
    const parameters = [...new FormData(form)].filter(([, value]) => value.trim());
    const chosen = aspectFilters.filter((select) => select.value);
    return new URLSearchParams([...parameters, ...chosen.map((s) => [s.value, s.dataset.aspect])]);
  }

  function list({ aspects, groups, ranked, find }) {
    const labels = new Map(aspects.map(({ id, label }) => [id, label]));
    const chosen = aspectFilters.filter((select) => select.value);
    const topics = ["genre", "tag"].flatMap((kind) => groups[kind].get(form.elements[kind]?.value) ?? []);
    const sort = form.elements.sort.value;
    const sortedOn = sort.match(/^aspect:(.+)/)?.slice(1) ?? [];
    const order = sortedOn.length ? rankOrder(ranked(sortedOn[0])) : orders[sort];
    const wanted = [...new Set([...sortedOn, ...chosen.map((select) => select.dataset.aspect)])];

    const answer = find(form.elements.q.value);
    const found = answer.found
      .filter(({ movie }) => topics.every((topic) => movie[topic.kind].includes(topic)))
      .filter(({ movie }) => chosen.every((select) => passes[select.value](movie, select.dataset.aspect)));
    if (order) found.sort((a, b) => order(a.movie, b.movie));

    status.textContent = [
      ...unknown,
      phrase(found.length ? STATUS[answer.match] : "found", { count: found.length }),
      ...topics.map(({ text }) => text),
      ...chosen.map((select) => phrase(select.value, { aspect: labels.get(select.dataset.aspect) })),
    ].join(" · ");
    const link = ({ slug, text }) => element("a", { href: `${catalog.root}people/${slug}/index.html` }, text);
    const people = answer.people.slice(0, PEOPLE_OFFERED).map((person) => element("li", {}, link(person)));
    results.querySelector(".named")?.replaceChildren(...people);
    const [toWords, q] = [results.querySelector(".to-words"), form.elements.q.value.trim()];
    if (toWords) Object.assign(toWords, { hidden: !q, search: new URLSearchParams({ q }) });
    results.querySelector(".none").hidden = found.length > 0;
    cards.replaceChildren();
    showMore = (count = BATCH) => {
      const start = cards.children.length;
      const batch = found.slice(start, start + count).map((one) => card(one, wanted));
      cards.append(...batch);
      more.hidden = cards.children.length === found.length;
      return batch;
    };
    showMore(history.state?.shown ?? (form.elements.q.value.trim() ? BEST_MATCHES : BATCH));
  }

  async function show() {
    const loaded = `${asked()}` && (await load());
    const searching = Boolean(`${asked()}`); // The reader may have gone on while it loaded.
    if (searching) list(loaded);
    else status.textContent = [...unknown, everything].join(" · ");
    document.getElementById("listed").hidden = searching;
    results.hidden = clear.hidden = !searching;
  }

  function changed() {
    const address = new URL(location);
    address.search = asked();
    address.hash = "";
    history.replaceState({ filtering: filters.open }, "", address);
    unknown = [];
    show();
  }

  /** Note how long the list is and where a card stands, so that Back can return to it. */
  function remember(item) {
    const place = { card: [...cards.children].indexOf(item), top: item.getBoundingClientRect().top };
    history.replaceState({ ...history.state, shown: cards.children.length, ...place }, "");
  }

  function returnToCard() {
    const item = cards.children[history.state?.card];
    item?.querySelector("a").focus({ preventScroll: true });
    if (item) scrollBy(0, item.getBoundingClientRect().top - history.state.top);
  }

  async function readAddress() {
    const given = new URLSearchParams(location.search);
    form.elements.q.value = given.get("q") ?? form.elements.q.value;
    form.elements.sort.value = given.get("sort") ?? "";
    form.elements.sort.selectedIndex = Math.max(0, form.elements.sort.selectedIndex);
    for (const select of aspectFilters) {
      const isGiven = (test) => given.getAll(test).includes(select.dataset.aspect);
      select.value = Object.keys(passes).find(isGiven) ?? "";
    }
    for (const kind of ["genre", "tag"].filter((kind) => given.get(kind))) {
      const [select, topic] = [form.elements[kind], (await load()).groups[kind].get(given.get(kind))];
      if (!topic) {
        unknown.push(phrase(`unknown-${kind}`, { name: given.get(kind) }));
        continue;
      }
      // The menu holds only the commonest genres and tags, so add this one if it is missing.
      if (![...select.options].some(({ value }) => value === topic.slug)) select.add(new Option(topic.text, topic.slug));
      select.value = topic.slug;
    }
  }

  // The open panel pushes the list down, so Back must open it again to land in the same place.
  filters.open = Boolean(history.state?.filtering);
  filters.addEventListener("toggle", () => history.replaceState({ ...history.state, filtering: filters.open }, ""));
  form.addEventListener("input", changed);
  form.addEventListener("focusin", load, { once: true });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (matchMedia("(hover: none)").matches) form.elements.q.blur(); // to put the keyboard away
  });
  more.addEventListener("click", () => {
    const [first] = showMore();
    first.querySelector("a").focus();
    remember(first);
  });
  cards.addEventListener("click", ({ target }) => target.closest(".card") && remember(target.closest(".card")));
  clear.addEventListener("click", () => {
    form.reset();
    form.elements.q.focus();
    changed();
  });

  readAddress()
    .then(show)
    .then(() => {
      // On an author's site, the list starts below the latest reviews.
      if (history.state) returnToCard();
      else if (!results.hidden && document.querySelector(".leading")) form.scrollIntoView();
    });
}
