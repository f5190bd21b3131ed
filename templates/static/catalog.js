// The list of all movies, for search and compare. It is loaded only when it is needed.
"use strict";
/* exported catalog */
const catalog = (() => {
  const root = document.body.dataset.root;
  // Letters that Unicode does not split into a plain letter and an accent.
  const plain = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };

  const fold = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036f]|['’.·]/g, "")
      .replace(/[ßæœøłđðþı]/g, (letter) => plain[letter])
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
      .trim();

  // The positions are those of Listing, Reception and Standing in sitegen/render/.
  function unpack([slug, title, year, director, cast, poster, reviews, verdict, summary, scores]) {
    const standings = Object.entries(scores).map(
      ([id, [praised, faulted, stance, thin, low, high, lean]]) => [
        id,
        { praised, faulted, stance, thin, low, high, lean, voices: praised + faulted },
      ],
    );
    const [stance, words, positive, total] = verdict;
    const text = fold([title, year, ...director, ...cast].join(" "));
    return {
      slug, title, year, director, poster, reviews, summary,
      reception: { stance, words, positive, total },
      standings: new Map(standings),
      url: `${root}movies/${slug}/index.html`,
      name: fold(title),
      text: `${text} ${fold(title).replaceAll(" ", "")}`,
    };
  }

  let loading;
  const load = () =>
    (loading ??= new Promise((resolve, reject) => {
      window.sitegenCatalog = ({ aspects, movies }) => resolve({ aspects, movies: movies.map(unpack) });
      const onerror = () => {
        loading = undefined; // so that the next keystroke tries again
        reject(new Error("The list could not be loaded. Check the connection and try again."));
      };
      const script = Object.assign(document.createElement("script"), { src: `${root}movies.js`, onerror });
      document.head.append(script);
    }));

  /** The movies that hold every word of the query, those with it in their title first. */
  function search(movies, query) {
    const phrase = fold(query);
    if (!phrase) return movies.filter((movie) => movie.title.includes(query.trim()));
    const words = phrase.split(" ");
    const fit = ({ name }) => (name === phrase) + name.startsWith(phrase) + name.includes(phrase);
    return movies
      .filter((movie) => words.every((word) => movie.text.includes(word)))
      .sort((a, b) => fit(b) - fit(a));
  }

  const counted = (count, noun, plural = `${noun}s`) =>
    `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

  const tally = ({ praised, faulted }) => `${praised} for, ${faulted} against`;

  const score = ({ praised, faulted }) =>
    [faulted && `−${faulted}`, praised && `+${praised}`].filter(Boolean).join(" ");

  /** Size the two bars of a .mini, on which `most` voices fill one side. */
  function setBars(mini, { praised, faulted }, most) {
    mini.style.cssText = `--up:${praised};--down:${faulted};--most:${most}`;
  }

  return { root, load, search, counted, tally, score, setBars };
})();
