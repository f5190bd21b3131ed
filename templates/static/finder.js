// The index: search, sort and filter, all kept in the page's address.
"use strict";
/* global catalog */
{
  const BATCH = 36;
  const ON_CARD = 4;
  const form = document.querySelector(".finder");
  const filters = [...form.querySelectorAll("[data-aspect]")];
  const status = document.querySelector(".found [role=status]");
  const clear = document.querySelector(".clear");
  const results = document.getElementById("results");
  const cards = results.querySelector(".cards");
  const more = results.querySelector(".more");
  const everything = status.textContent;
  const alphabet = new Intl.Collator("en", { numeric: true });
  const names = new Intl.ListFormat("en-GB");
  let showMore;

  const passes = {
    good: (stance) => stance === "praised",
    "not-bad": (stance) => stance !== "faulted",
    bad: (stance) => stance === "faulted",
  };

  // Two imagined reviews on each side keep one rave from outranking forty good reviews.
  const liking = ({ reception }) => (reception.positive + 2) / (reception.total + 4);
  const orders = {
    liked: (a, b) => liking(b) - liking(a),
    title: (a, b) => alphabet.compare(a.name, b.name),
    newest: (a, b) => (b.year ?? 0) - (a.year ?? 0),
    oldest: (a, b) => (a.year ?? 1e4) - (b.year ?? 1e4),
  };

  function order(sort) {
    const aspect = sort.replace("aspect:", "");
    const lean = (movie) => movie.standings.get(aspect)?.lean ?? -1e4;
    return orders[sort] ?? ((a, b) => lean(b) - lean(a));
  }

  function card(movie, labels) {
    const item = document.getElementById("card").content.firstElementChild.cloneNode(true);
    const fill = (parent, selector, textContent) =>
      Object.assign(parent.querySelector(selector), { textContent });
    fill(item, "h2 a", movie.title).href = movie.url;
    fill(item, ".verdict", movie.reception.words).classList.add(movie.reception.stance);
    fill(item, ".count", catalog.counted(movie.reviews, "review"));
    fill(item, ".credits", [movie.year, names.format(movie.director)].filter(Boolean).join(" · "));
    fill(item, ".summary", movie.summary);
    if (movie.poster) item.querySelector("img").src = catalog.root + movie.poster;
    else item.querySelector("img").remove();

    const shown = [...movie.standings].sort((a, b) => b[1].voices - a[1].voices).slice(0, ON_CARD);
    const rows = shown.map(([id, standing]) => {
      const row = item.querySelector(".glance li").cloneNode(true);
      row.classList.toggle("thin", standing.thin);
      fill(row, ".label", labels.get(id));
      fill(row, ".score", catalog.score(standing));
      row.querySelector(".mini").setAttribute("aria-label", catalog.tally(standing));
      catalog.setBars(row.querySelector(".mini"), standing, shown[0][1].voices);
      return row;
    });
    item.querySelector(".glance").replaceChildren(...rows);
    return item;
  }

  function asked() {
    const parameters = [...new FormData(form)].filter(([, value]) => value.trim());
    const chosen = filters.filter((select) => select.value);
    return new URLSearchParams([...parameters, ...chosen.map((s) => [s.value, s.dataset.aspect])]);
  }

  function list({ aspects, movies }) {
    const chosen = filters.filter((select) => select.value);
    const labels = new Map(aspects.map(({ id, label }) => [id, label]));
    const found = catalog
      .search(movies, form.elements.q.value)
      .filter(({ standings }) =>
        chosen.every((s) => passes[s.value](standings.get(s.dataset.aspect)?.stance)),
      )
      .sort(order(form.elements.sort.value));
    const terms = chosen.map((s) => `${labels.get(s.dataset.aspect)}: ${s.value.replace("-", " ")}`);
    const count = catalog.counted(found.length, status.dataset.noun, status.dataset.nouns);
    status.textContent = [count, ...terms].join(" · ");
    results.querySelector(".none").hidden = found.length > 0;
    cards.replaceChildren();
    showMore = () => {
      const start = cards.children.length;
      const batch = found.slice(start, start + BATCH).map((movie) => card(movie, labels));
      cards.append(...batch);
      more.hidden = cards.children.length === found.length;
      return batch;
    };
    showMore();
  }

  async function show() {
    try {
      if (`${asked()}`) list(await catalog.load());
    } catch (error) {
      status.textContent = error.message;
      return;
    }
    const searching = Boolean(`${asked()}`);
    if (!searching) status.textContent = everything;
    document.getElementById("listed").hidden = searching;
    results.hidden = clear.hidden = !searching;
  }

  function changed() {
    const address = new URL(location);
    address.search = asked();
    history.replaceState(null, "", address);
    show();
  }

  form.addEventListener("input", changed);
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => showMore()[0].querySelector("a").focus());
  clear.addEventListener("click", () => {
    form.reset();
    form.elements.q.focus();
    changed();
  });

  const given = new URLSearchParams(location.search);
  form.elements.q.value = given.get("q") ?? form.elements.q.value;
  form.elements.sort.value = given.get("sort") ?? "";
  form.elements.sort.selectedIndex = Math.max(0, form.elements.sort.selectedIndex);
  for (const select of filters) {
    const isGiven = (test) => given.getAll(test).includes(select.dataset.aspect);
    select.value = Object.keys(passes).find(isGiven) ?? "";
  }
  show();
}
