// What the desk knows, and the order in which it offers opinions.
export const state = {
  site: { movies: [], unpublished: [], errors: [], repairs: [], lost: 0 },
  wholeSite: false, // whether the queue goes on from one movie to the next
  movie: null,
  reviews: new Map(), // by id
  opinions: [], // of the whole movie, in the order of the queue
  review: null, // the id of the one that is shown
  current: null, // the key of the chosen opinion
  place: 0, // the rank of the opinion that was chosen last
  aspect: null, // the only one in the queue, if a bar is chosen
  subset: "all", // a key of SUBSETS
  tab: "queue",
  page: null, // of the list; null shows the page with the chosen row
};
export const STATES = { confirmed: "Confirmed", corrected: "Corrected", added: "Added", dropped: "Dropped" };
let ranks = new Map(); // of each clause in the queue

const placeOf = ({ review, clause }) => `${clause} ${review}`;
export const keyOf = (opinion) => `${opinion.aspect} ${placeOf(opinion)}`;
export const named = ({ title, year }) => (year ? `${title} (${year})` : title);
export const isOpen = (opinion) => opinion.state === "open";
export const isDraft = (review) => state.movie.drafts.includes(review);
export const current = () => state.opinions.find(({ key }) => key === state.current);
export const aspectOf = (id) => state.movie.aspects.find((aspect) => aspect.id === id);
export const opinionsOf = (review) => state.opinions.filter((opinion) => opinion.review === review);

// "alone" or "decisive", if a bar depends on this one opinion.
export const stakeOf = (opinion) => opinion.makesVoice && aspectOf(opinion.aspect).stakes[opinion.polarity];

export const isBehindConsensus = ({ aspect, polarity, state: checked }) =>
  state.movie.consensus.includes(aspect) && polarity !== "neutral" && checked !== "dropped";

// What the queue can be limited to.
const SUBSETS = {
  all: () => true,
  open: isOpen,
  consensus: isBehindConsensus,
  checked: (opinion) => !isOpen(opinion),
};

// Store a reply of the server. It leaves out the reviews and opinions that have not changed.
export function update({ movie, reviews, sentences, opinions }) {
  if (movie.key !== state.movie?.key) ranks = new Map();
  state.movie = movie;
  if (reviews) {
    // The server counts code points, and a string would count UTF-16 units.
    state.reviews = new Map(reviews.map((r) => [r.id, { ...r, characters: [...r.text], sentences: [] }]));
  }
  for (const [id, spans] of Object.entries(sentences)) state.reviews.get(id).sentences = spans;

  // The urgent opinions come first, and the others stay in the order in which they are read.
  // An opinion keeps the rank that it first got, so that the queue does not move during the work.
  const urgency = (o) => (o.doubtful ? 2 + o.priority : stakeOf(o) ? o.priority : 0);
  const fresh = Object.values(opinions).flat().sort((a, b) => urgency(b) - urgency(a));
  for (const opinion of fresh) {
    if (!ranks.has(placeOf(opinion))) ranks.set(placeOf(opinion), ranks.size);
    Object.assign(opinion, { key: keyOf(opinion), rank: ranks.get(placeOf(opinion)) });
  }
  const gone = new Set([...Object.keys(opinions), ...movie.drafts]);
  const kept = reviews ? [] : state.opinions.filter(({ review }) => !gone.has(review));
  state.opinions = [...kept, ...fresh].sort((a, b) => a.rank - b.rank || a.aspect.localeCompare(b.aspect));
}

export function choose(opinion) {
  Object.assign(state, { current: opinion?.key ?? null, page: null });
  if (opinion) Object.assign(state, { review: opinion.review, place: opinion.rank });
}

export const queue = () =>
  state.opinions.filter((o) => [null, o.aspect].includes(state.aspect) && SUBSETS[state.subset](o));

// The next unchecked opinion from this place in the queue. Doubtful ones come before all others.
export function nextOpen(from = 0) {
  const open = queue().filter(isOpen);
  const onward = (list) => list.find(({ rank }) => rank >= from) ?? list[0];
  return onward(open.filter(({ doubtful }) => doubtful)) ?? onward(open);
}

// The site's movies, those with the most to check first. The open one is counted here, since
// the last build may not have its newest corrections.
export function movies() {
  const open = state.opinions.filter(isOpen);
  const counts = {
    opinions: state.opinions.filter((opinion) => opinion.state !== "dropped").length,
    left: open.length,
    doubtful: open.filter(({ doubtful }) => doubtful).length,
  };
  const unpublished = state.site.unpublished.map((movie) => ({ ...movie, opinions: 0, left: 0, doubtful: 0, noPage: true }));
  const all = [...state.site.movies, ...unpublished];
  Object.assign(all.find(({ slug }) => slug === state.movie?.slug) ?? {}, counts);
  return all.sort((a, b) => b.doubtful - a.doubtful || b.left - a.left);
}

// The repairs for the site and for the open movie, each once, with those that stop the build first.
export function repairs() {
  const all = [...state.site.repairs, ...(state.movie?.repairs ?? [])];
  const distinct = new Map(all.map((repair) => [repair.entries[0], repair]));
  return [...distinct.values()].sort((a, b) => b.stopsBuild - a.stopsBuild);
}

export const wordsOf = (review, [start, end]) =>
  state.reviews.get(review).characters.slice(start, end).join("");
