"""The student's training examples, from training splits only."""

import random
from collections.abc import Iterable, Iterator, Sequence
from math import isnan, nan
from pathlib import Path
from typing import NamedTuple

import numpy as np
from distilled.corpus import PeopleLabels, Tree, annotated
from distilled.drills_in_english import english_drills
from distilled.drills_in_languages import drills_in
from distilled.opinions import class_of, opinion_classes
from distilled.teaching import Taught
from nltk.corpus import opinion_lexicon, subjectivity
from scipy.special import expit, softmax

from sitegen.datasets.imdb import film_facts, hindi_films
from sitegen.datasets.opinions import LabelledReview, SentenceLabels
from sitegen.datasets.sentences import read_restaurants
from sitegen.methods.distilled.network import ASPECTS
from sitegen.methods.swn import lexicon
from sitegen.opinions.outline import Outline
from sitegen.opinions.terms import TermFinder
from sitegen.site.matrix import TERM, parse_matrix
from sitegen.support.languages import LANGUAGES
from sitegen.text import Document, Span, annotate
from sitegen.text.references import find_references

GRADES = [0.02, 0.1, 0.5, 0.9, 0.98]
RESTAURANT_DEVELOPMENT = 5  # every fifth training sentence
ENGLISH_DRILLS, OTHER_DRILLS, PHRASES = 24_000, 2500, 45_000
LONE_SENTENCES = 0.6  # for each long review
TEACHERS_SHARE = 0.25  # of the right answer, where there is also a label
# A Letterboxd note is often a joke that says little of its rating.
TRUST_IN_RATING, USUAL_TRUST = {"imdb": 0.7, "letterboxd": 0.3, "unsure": 0.45}, 0.6
CERTAIN = np.eye(4, dtype=np.float16)
NO_OPINIONS = CERTAIN[[[0] * len(ASPECTS)]]


class Lesson(NamedTuple):
    """Sentences, and the right answers for them. NaN and None stand for what we do not know."""

    document: Document
    sentences: Sequence[Span]
    positive: float = nan
    polar: float = nan
    opinions: np.ndarray | None = None  # probabilities by sentence and aspect; zeros if unknown
    weight: float = 1.0  # of the two answers for the whole
    people: np.ndarray | None = None  # probabilities by token of the document; zeros if unknown
    hints: np.ndarray | None = None  # the teacher's state at each token of the document


def from_labels(
    reviews: Sequence[LabelledReview], on_people: PeopleLabels, taught: Iterable[Taught] = ()
) -> Iterator[Lesson]:
    """Whole reviews, and a few of their sentences alone, since a short text may be all plot."""
    lessons, answers = [], {one.review: one for one in taught}
    for review, document in zip(reviews, annotated(reviews), strict=True):
        opinions, hints = CERTAIN[list(map(opinion_classes, review.sentences))], None
        if one := answers.get(review):
            opinions = opinions + TEACHERS_SHARE * (_probabilities(one) - opinions)
            hints = one.hints[_first_pieces(one, document)]
        lesson = _lesson(review, document, opinions)._replace(hints=hints)
        if review.text in on_people:
            lesson = lesson._replace(people=_people(document, on_people[review.text]))
        lessons.append(lesson)
    yield from lessons
    rng = random.Random(0)
    long = [lesson for lesson in lessons if len(lesson.sentences) > 5]
    for lesson in rng.choices(long, k=int(LONE_SENTENCES * len(long))):
        at = rng.randrange(len(lesson.sentences))
        opinions = lesson.opinions[[at]]
        labels = opinions[0].round()
        praise, fault = labels[:, 1:3].sum(0) + labels[:, 3].sum()
        side = float(praise > 0) if (praise > 0) != (fault > 0) else nan
        polar = float(praise + fault > 0)
        yield Lesson(lesson.document, [lesson.sentences[at]], side, polar, opinions, 0.5)


def from_people(reviews: Sequence[LabelledReview]) -> Iterator[Lesson]:
    """Only the sentences that were labelled for people, since nothing is known of the others."""
    for review, document in zip(reviews, annotated(reviews), strict=True):
        tokens = (document.tokens_within(start, end) for start, end, _ in review.sentences)
        sentences = [(sentence.start, sentence.stop) for sentence in tokens if sentence]
        yield Lesson(document, sentences, people=_people(document, review.sentences))


def from_teacher(taught: Sequence[Taught]) -> Iterator[Lesson]:
    documents = annotated([one.review for one in taught])
    for one, document in zip(taught, documents, strict=True):
        review, opinions = one.review, _probabilities(one)
        trust = 0 if review.positive is None else _trust_in_rating(review)
        pieces = _first_pieces(one, document)
        people = np.zeros((len(pieces), 3), np.float16)
        for reference in find_references(document):
            logits = one.people[pieces[reference.tokens]].astype(float)
            people[reference.tokens] = softmax(logits.mean(0)) / len(reference.tokens)
        yield _lesson(review, document, opinions)._replace(
            positive=trust * bool(review.positive) + (1 - trust) * expit(one.log_odds),
            weight=1 + len(document.words) / 100,
            people=people,
            hints=one.hints[pieces],
        )


def from_treebank(trees: list[Tree]) -> Iterator[Lesson]:
    sentences = dict(tree[-1] for tree in trees)
    phrases = sorted({phrase for tree in trees for phrase in tree if phrase[0].count(" ") < 15})
    polar = [phrase for phrase in phrases if phrase[1] != 2]
    rng = random.Random(0)
    chosen = dict(rng.sample(polar, PHRASES * 3 // 4) + rng.sample(phrases, PHRASES // 4))
    for grades, weight in ((sentences, 1.5), (chosen, 0.4)):
        for d, grade in zip(annotate([*grades]), grades.values(), strict=True):
            takes_side = 1.0 if grade != 2 else nan if grades is sentences else 0.0
            yield Lesson(d, d.sentences, GRADES[grade], takes_side, weight=weight)


def from_restaurants(folder: Path) -> Iterator[Lesson]:
    """Sentences and clauses of one polarity, which is what a site's own aspects will ask about."""
    targets = {"positive": 0.98, "negative": 0.02, "neutral": 0.5}
    finder = TermFinder(parse_matrix('extends = "restaurants"'))
    training = read_restaurants(folder, "train")
    del training[::RESTAURANT_DEVELOPMENT]
    for (_, labels), document in zip(training, annotate([s.text for s in training]), strict=True):
        outline = Outline(document, finder)
        polarities = {(0, len(document.words)): set(labels.values())}
        for clause in (c for sentence in document.sentences for c in outline.clauses(sentence)):
            found = outline.matches(clause.first, clause.end)
            aspects = {match.term.aspect for match in found if match.term.kind is TERM}
            if aspects and aspects <= labels.keys():
                polarities.setdefault((clause.first, clause.end), {labels[a] for a in aspects})
        for span, (polarity, *others) in polarities.items():
            if not others and polarity in targets:
                lesson = Lesson(document, [span], targets[polarity], float(polarity != "neutral"))
                # They are few beside the films, and the negative ones are fewer.
                yield from [lesson] * (4 if polarity == "negative" else 2)


def from_plot_summaries() -> Iterator[Lesson]:
    for d in annotate(list(map(" ".join, subjectivity.sents(categories="obj")[:3000]))):
        yield Lesson(d, [(0, len(d.words))], nan, 0.0, NO_OPINIONS, 0.5)


def from_lexicon() -> Iterator[Lesson]:
    for words, target in ((opinion_lexicon.positive(), 0.9), (opinion_lexicon.negative(), 0.1)):
        yield from (Lesson(d, d.sentences, target, 0.8, weight=0.4) for d in annotate([*words]))


def from_drills() -> Iterator[Lesson]:
    good, bad = _adjectives(opinion_lexicon.positive()), _adjectives(opinion_lexicon.negative())
    hindi = hindi_films()
    names = [
        name
        for film, facts in film_facts().items()
        if film not in hindi
        for name in facts.get("cast", ())
    ]
    made = list(english_drills(ENGLISH_DRILLS, good, bad, names))
    made += [drill for code in LANGUAGES[1:] for drill in drills_in(code, OTHER_DRILLS)]
    for drill, d in zip(made, annotated(made), strict=True):
        opinions = np.zeros((1, len(ASPECTS), 4), np.float16)
        for aspect, sign in drill.signs.items():
            opinions[0, ASPECTS.index(aspect)] = CERTAIN[2 if sign < 0 else sign]
        polar = 1.0 if isnan(drill.sign) else abs(drill.sign)
        labels = tuple(name + "+-"[sign < 0] for name, sign in (drill.people or {}).items())
        people = _people(d, [SentenceLabels(0, len(d.text), labels)])
        yield Lesson(d, [(0, len(d.words))], 0.5 + 0.47 * drill.sign, polar, opinions, 0.4, people)


def _lesson(review: LabelledReview, document: Document, opinions: np.ndarray) -> Lesson:
    """A rated review that gives no opinion of its film may still lean one way."""
    tokens = [document.tokens_within(start, end) for start, end, _ in review.sentences]
    kept = [number for number, sentence in enumerate(tokens) if sentence]
    # Without a rating, the labels on the whole film tell the side.
    praise, fault = opinions[:, 0, 1:3].astype(float).round().sum(0)
    by_labels = 0.05 + 0.9 * float(praise > 0) if (praise > 0) != (fault > 0) else nan
    return Lesson(
        document,
        [(tokens[number].start, tokens[number].stop) for number in kept],
        by_labels if review.positive is None else 0.03 + 0.94 * review.positive,
        1 - 0.4 * float(opinions[..., 0].prod()),
        opinions[kept],
        _trust_in_rating(review) + len(document.words) / 100,
    )


def _probabilities(taught: Taught) -> np.ndarray:
    return softmax(taught.opinions.astype(float), -1).astype(np.float16)


def _first_pieces(taught: Taught, document: Document) -> np.ndarray:
    """The place of each word's first piece. The teacher's answers for it stand for the word."""
    return np.searchsorted(taught.places, document.starts).clip(max=len(taught.places) - 1)


def _people(document: Document, sentences: Sequence[SentenceLabels]) -> np.ndarray:
    """The label at each word that refers to a person. The words of one name share its weight."""
    people = np.zeros((len(document.words), 3), np.float16)
    for reference in find_references(document):
        start = document.starts[reference.tokens[0]]
        for sentence in (one for one in sentences if one.start <= start < one.end):
            if (found := class_of(reference.person, sentence)) < 3:
                people[reference.tokens, found] = 1 / len(reference.tokens)
    return people


def _trust_in_rating(review: LabelledReview) -> float:
    return TRUST_IN_RATING.get(review.kind, USUAL_TRUST)


def _adjectives(words: Iterable[str]) -> list[str]:
    return [word for word in words if lexicon()["a"].get(word)]
