// What the desk knows, and the order in which it offers opinions.
export const state = {
  site: { movies: [], errors: [] },
  wholeSite: false, // The queue goes on from one movie to the next.
  movie: null,
  reviews: new Map(),
  review: null, // the id of the one that is shown
  current: null, // the key of the chosen opinion
  aspect: null, // the only one in the queue, if a bar is chosen
  tab: "queue",
};
let ranks = new Map();

const placeOf = ({ review, clause }) => `${clause} ${review}`;
export const keyOf = (opinion) => `${opinion.aspect} ${placeOf(opinion)}`;
export const isOpen = (opinion) => opinion.state === "open";
export const isDoubtful = (opinion) => opinion.doubts.length > 0;
export const current = () => state.movie?.opinions.find((o) => keyOf(o) === state.current);
export const aspectOf = (id) => state.movie.aspects.find((aspect) => aspect.id === id);

export function setMovie(movie, reviews) {
  if (movie.key !== state.movie?.key) ranks = new Map();
  if (reviews) {
    // The server counts code points, and a string would count UTF-16 units.
    state.reviews = new Map(reviews.map((r) => [r.id, { ...r, characters: [...r.text] }]));
  }
  // An opinion keeps its place once it has one, so that the queue holds still under the curator.
  for (const place of movie.opinions.map(placeOf)) {
    if (!ranks.has(place)) ranks.set(place, ranks.size);
  }
  const rankOf = (opinion) => ranks.get(placeOf(opinion));
  movie.opinions.sort((a, b) => rankOf(a) - rankOf(b) || a.aspect.localeCompare(b.aspect));
  state.movie = movie;
}

export function choose(opinion) {
  state.current = opinion ? keyOf(opinion) : null;
  if (opinion) state.review = opinion.review;
}

export const queue = () =>
  (state.movie?.opinions ?? []).filter(({ aspect }) => [null, aspect].includes(state.aspect));

// An action may make another opinion doubtful, as by leaving it alone on its side.
export function nextOpen(after) {
  const open = queue().filter(isOpen);
  const from = after ? (ranks.get(placeOf(after)) ?? 0) : 0;
  const onward = (list) => list.find((o) => ranks.get(placeOf(o)) >= from) ?? list[0];
  return onward(open.filter(isDoubtful)) ?? onward(open);
}

// The open movie's counts are fresher here than in the last build.
export function movies() {
  const open = state.movie?.opinions.filter(isOpen) ?? [];
  const counts = {
    opinions: state.movie?.opinions.filter((opinion) => opinion.state !== "dropped").length,
    left: open.length,
    doubtful: open.filter(isDoubtful).length,
  };
  Object.assign(state.site.movies.find(({ slug }) => slug === state.movie?.slug) ?? {}, counts);
  return state.site.movies.toSorted((a, b) => b.doubtful - a.doubtful || b.left - a.left);
}

export const wordsOf = (review, [start, end]) =>
  state.reviews.get(review).characters.slice(start, end).join("");
