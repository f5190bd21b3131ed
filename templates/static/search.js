// Find movies by title, name, year, genre or tag, forgiving typos and ordinary variants.
// A field is one such text with the movies that have it, and a term is a word that finds a field.
"use strict";
{
  const SKIPPED = new Set(["the", "a", "an", "and"]);
  const MOST_WORDS = 12;
  const COST = { start: 1, inside: 3, typo: 4, missing: 12, field: 1, notTitle: 0.5 };
  // Each is tried only if the one before finds nothing. "near" forgives typos, and "nearest" forgives
  // one more in each word, and words that match nothing at all.
  const MATCHES = ["exact", "near", "nearest"];
  // Letters that Unicode does not split into a plain letter and an accent.
  const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };
  const ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii".split(" ");
  const SPELLED = "one two three four five six seven eight nine ten eleven twelve thirteen".split(" ");
  const ALIKE = [...ROMAN.map((numeral, n) => [`${n + 1}`, numeral, SPELLED[n]]), ["vs", "versus"], ["dr", "doctor"]];
  const SYNONYMS = new Map(ALIKE.flatMap((words) => words.map((word) => [word, words])));

  function wordsOf(text) {
    const folded = /^[\w ]*$/.test(text)
      ? text.toLowerCase()
      : text
          .normalize("NFKD")
          .toLowerCase()
          .replace(/[\u0300-\u036f]|['’.·]/g, "")
          .replace(/[ßæœøłđðþı]/g, (letter) => PLAIN[letter]);
    return folded.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  }

  function withoutSkipped(words) {
    const kept = words.filter((word) => !SKIPPED.has(word));
    return kept.length ? kept : words;
  }

  /** Join each word to the next, so that "Shahrukh" and "Shah Rukh" find each other. */
  const pairsOf = (words) => words.slice(1).map((word, before) => words[before] + word);

  function termsOf({ kind, words }) {
    if (kind !== "title") return words.length > 2 || kind !== "person" ? [...words, ...pairsOf(words)] : words;
    return [...words.flatMap((word) => SYNONYMS.get(word) ?? word), ...pairsOf(words), words.join("")];
  }

  /** Return a function that counts the typos (letters added, lost, changed or swapped) between `word` and a term's start. */
  function typoCounter(word, match) {
    const usual = word.length < 3 || /\d/.test(word) ? 0 : word.length < 8 ? 1 : 2;
    const most = usual && match === "nearest" && word.length > 4 ? usual + 1 : usual;
    let [older, last, row] = [0, 1, 2].map(() => new Int32Array(word.length + most + 1));
    // One of its first letters must be typed correctly, which rules out most terms at once.
    const opening = new RegExp(`^.{0,${most}}[${word.slice(0, most + 1)}]`);
    return (term) => {
      const width = Math.min(term.length, word.length + most);
      // With a typo, three letters would match the start of too many longer terms.
      if (word.length === 3 && term.length > 4) return Infinity;
      if (!most || width < word.length - most || !opening.test(term)) return Infinity;
      for (let j = 0; j <= width; j++) last[j] = j;
      let least = 0;
      for (let i = 1; i <= word.length; i++) {
        least = row[0] = i;
        const letter = word.charCodeAt(i - 1);
        for (let j = 1; j <= width; j++) {
          const other = term.charCodeAt(j - 1);
          const swapped = i > 1 && j > 1 && letter === term.charCodeAt(j - 2) && other === word.charCodeAt(i - 2);
          const changed = last[j - 1] + (letter === other ? 0 : 1);
          row[j] = Math.min(last[j] + 1, row[j - 1] + 1, changed, swapped ? older[j - 2] + 1 : Infinity);
          least = Math.min(least, row[j]);
        }
        if (least > most) return Infinity;
        const spare = older;
        older = last;
        last = row;
        row = spare;
      }
      return least;
    };
  }

  /** Return a function that scores how far a term is from this typed word. Infinity means no match. */
  function costCounter(word, match) {
    const forgiving = match !== "exact";
    // The 2 of "Rocky 2" must not match the start of 2006. Some scripts put no spaces between words.
    const starts = forgiving || !/^\d\d?$/.test(word);
    const inside = /[^a-z0-9]/.test(word) || (forgiving && word.length > 2);
    const typos = forgiving && typoCounter(word, match);
    return (term) => {
      if (term.startsWith(word)) return term === word ? 0 : starts ? COST.start : Infinity;
      if (inside && term.includes(word)) return COST.inside;
      return typos ? COST.typo * typos(term) + Math.abs(term.length - word.length) / 4 : Infinity;
    };
  }

  /** The total cost of matching every typed word with these hits, and the fields that they are in. */
  function totalCost(hits, words, missing) {
    const fields = new Set();
    let cost = 0;
    for (let at = 0; at < words.length; at++) {
      let best = hits[0];
      for (const hit of hits) if (hit.costs[at] < best.costs[at]) best = hit;
      if (best?.costs[at] < Infinity) fields.add(best.field);
      cost += best?.costs[at] < Infinity ? best.costs[at] : missing;
    }
    return { cost: cost + COST.field * fields.size, fields };
  }

  /** A movie's cheapest match for the query. Two people count together only if both are named in full. */
  function bestMatch(hits, words, match) {
    const [slack, missing] = [match === "exact" ? 0 : 1, match === "nearest" ? COST.missing : Infinity];
    if (hits.length === 1 || words.length === 1) return totalCost(hits, words, missing);
    const people = hits.filter(({ field }) => field.kind === "person");
    const others = hits.filter(({ field }) => field.kind !== "person");
    const inFull = people.filter(({ field, costs }) => {
      const typed = words.filter((_, at) => costs[at] < Infinity);
      return typed.join("").length + slack >= field.words.join("").length;
    });
    const choices = [[...others, ...inFull], ...people.flatMap((person) => [[person], [...others, person]])];
    return choices.map((choice) => totalCost(choice, words, missing)).reduce((a, b) => (b.cost < a.cost ? b : a));
  }

  /** Index the movies, and their people, genres and tags. Return a function that answers a query. */
  window.sitegenSearch = (movies, groups) => {
    const years = new Map(movies.map(({ year }) => [year, { kind: "year", text: `${year ?? ""}`, movies: [] }]));
    for (const movie of movies) years.get(movie.year).movies.push(movie);
    const titles = movies.map((movie) => ({ kind: "title", text: movie.title, movies: [movie] }));
    const index = new Map();
    for (const field of [...titles, ...years.values(), ...groups]) {
      field.words = wordsOf(field.text);
      for (const term of termsOf(field)) index.get(term)?.push(field) ?? index.set(term, [field]);
    }
    const terms = [...index.keys()];
    titles.forEach(({ movies: [movie], words }, place) => Object.assign(movie, { place, name: withoutSkipped(words).join(" ") }));

    // Each keystroke searches the earlier words again, so their matches are kept.
    const known = new Map();
    function matches(word, match) {
      const key = `${word} ${match}`;
      if (!known.has(key)) {
        const costOf = costCounter(word, match);
        known.set(key, terms.filter((term) => costOf(term) < Infinity).map((term) => [term, costOf(term)]));
      }
      return known.get(key);
    }

    /** List the fields that match any of the words. Each such hit has a cost for every word. */
    function hitsOf(words, match) {
      const hits = new Map();
      const mark = (found, ...spanned) => {
        for (const [term, cost] of found) {
          for (const field of index.get(term)) {
            if (!hits.has(field)) hits.set(field, { field, costs: words.map(() => Infinity) });
            const { costs } = hits.get(field);
            const full = cost + (field.kind === "title" ? 0 : COST.notTitle);
            for (const at of spanned) costs[at] = Math.min(costs[at], full);
          }
        }
      };
      words.forEach((word, at) => mark(matches(word, match), at));
      pairsOf(words).forEach((pair, at) => mark(matches(pair, "exact"), at, at + 1));
      return [...hits.values()];
    }

    function attempt(words, match) {
      const hits = hitsOf(words, match);
      const byMovie = new Map();
      for (const hit of hits) for (const movie of hit.field.movies) byMovie.get(movie)?.push(hit) ?? byMovie.set(movie, [hit]);
      const phrase = words.join(" ");
      const found = [];
      for (const [movie, own] of byMovie) {
        if (match !== "nearest" && !words.every((_, at) => own.some(({ costs }) => costs[at] < Infinity))) continue;
        const { cost, fields } = bestMatch(own, words, match);
        const { name } = movie;
        if (cost < Infinity) found.push({ movie, fields, cost: cost - (name === phrase) - name.startsWith(phrase) / 2 });
      }
      found.sort((a, b) => a.cost - b.cost || a.movie.place - b.movie.place);
      const people = hits
        .filter(({ field, costs }) => field.kind === "person" && !costs.includes(Infinity))
        .map(({ field, costs }) => ({ field, cost: costs.reduce((a, b) => a + b) }))
        .sort((a, b) => a.cost - b.cost || b.field.movies.length - a.field.movies.length);
      // Leave out any answer that needs one more typo than the best.
      const nearest = (all) => all.filter(({ cost }) => match === "exact" || cost < all[0].cost + COST.typo - 1);
      return { found: nearest(found), people: nearest(people).map(({ field }) => field), match };
    }

    return (query) => {
      const words = withoutSkipped(wordsOf(query)).slice(0, MOST_WORDS);
      if (!words.length) {
        const holding = movies.filter((movie) => movie.title.includes(query.trim()));
        return { found: holding.map((movie) => ({ movie, fields: [] })), people: [], match: "exact" };
      }
      let answer;
      for (const match of MATCHES) {
        answer = attempt(words, match);
        if (answer.found.length) break;
      }
      return answer;
    };
  };
}
