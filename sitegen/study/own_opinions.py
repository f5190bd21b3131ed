"""Measure how well the two profilers, which find opinions, agree with a site's own labels.

The labels come from a table, or from the opinions that the curator has checked in corrections.toml.
"""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from msgspec import msgpack

from sitegen.analysis import Analyser
from sitegen.errors import Report
from sitegen.methods.distilled import shipped_model
from sitegen.model import DISTILLED, PROFILERS, Analysis, Polarity, Review, Span, polarity_of
from sitegen.profiles.profile import voices_of
from sitegen.site.corrections.by_movie import EntriesByMovie, read_entries
from sitegen.site.corrections.movies import CuratedMovie, read_curated
from sitegen.site.corrections.quotes import overlap
from sitegen.site.matrix import Matrix
from sitegen.site.results import CHECKED, About, Dataset, OpinionFigures, Results
from sitegen.site.settings import Config
from sitegen.sources import load_folder
from sitegen.study.opinion_tables import LabelledOpinions
from sitegen.study.recording import merge
from sitegen.support.metrics import precision_recall_f1

# A polarity for each text's number, span of that text, and aspect.
Sides = dict[tuple[int, Span, str], Polarity]
WHOLE_TEXT = (0, 0)


def score_own_opinions(
    root: Path,
    config: Config,
    matrix: Matrix,
    tables: Mapping[str, LabelledOpinions],
    report: Report,
) -> Results:
    """Measure how well the opinions in a site's labelled tables and checked reviews are found.

    The search uses the site's aspects and the [words] of corrections.toml, but no other correction.
    """
    entries = read_entries(root, matrix.aspects)
    checked = list(_checked_reviews(root, config, entries, report))
    report.check()
    if not (tables or checked):
        return Results()
    methods, words = {DISTILLED: shipped_model()}, entries.file.corrections.words
    analyser = Analyser(Config(swn=config.swn), matrix, methods, words)
    parts = [_score_table(name, labelled, analyser) for name, labelled in tables.items()]
    return merge(*parts, _score_checked(checked, analyser, config.profiler))


def _score_table(name: str, labelled: LabelledOpinions, analyser: Analyser) -> Results:
    """Compare the polarities that we find in each text with a user's table of labels.

    Aspects that the table never uses are ignored.
    """
    texts = list(labelled)
    right: Sides = {
        (number, WHOLE_TEXT, aspect): side
        for number, text in enumerate(texts)
        for aspect, side in labelled[text].items()
    }
    aspects = {aspect for _, _, aspect in right}
    analyses = analyser.analyse(texts)
    found: dict[str, Sides] = {
        profiler: {
            (number, WHOLE_TEXT, aspect): polarity_of(voice.score)
            for number, (text, analysis) in enumerate(zip(texts, analyses, strict=True))
            for aspect, voice in voices_of(Review("", text), analysis.mentions, profiler).items()
            if aspect in aspects
        }
        for profiler in PROFILERS
    }
    return _results(name, "voice", texts, right, found)


def _checked_reviews(
    root: Path, config: Config, entries: EntriesByMovie, report: Report
) -> Iterator[tuple[CuratedMovie, Review]]:
    """Yield each published review that has a [[mention]] in corrections.toml, with its movie."""
    for folder in sorted(entries.by_folder):
        reading = Report()  # The warnings about the reviews are left to the build.
        movie = read_curated(load_folder(root, folder), config, entries.about(folder), reading)
        report.errors += reading.errors
        if movie:
            yield from ((movie, review) for review in movie.reviews if movie.corrections(review))


def _score_checked(
    reviews: Sequence[tuple[CuratedMovie, Review]], analyser: Analyser, lead: str
) -> Results:
    """Measure how well the profilers agree with the curator on the clauses checked by hand."""
    texts = [review.text for _, review in reviews]
    credits = [curated.movie.credits for curated, _ in reviews]
    analyses = analyser.analyse(texts, credits, [review.language for _, review in reviews])
    right: Sides = {}
    found: dict[str, Sides] = {profiler: {} for profiler in PROFILERS}
    for number, ((movie, review), analysis) in enumerate(zip(reviews, analyses, strict=True)):
        corrected, _ = movie.correct(review, analysis, lead)
        for (span, aspect), side in _checked_sides(analysis, corrected, lead).items():
            right[number, span, aspect] = side
            for profiler in PROFILERS:
                found[profiler][number, span, aspect] = _side_at(analysis, profiler, span, aspect)
    return _results(CHECKED, "sentence", texts, right, found) if right else Results()


def _checked_sides(
    analysis: Analysis, corrected: Analysis, lead: str
) -> dict[tuple[Span, str], Polarity]:
    """Return the polarity that the curator gave to each clause and aspect that was checked.

    Where an opinion was dropped, or moved to another aspect, the right answer is neutral.
    """
    before = [(m.clause, m.aspect) for m in analysis.mentions if lead in m.verdicts]
    after = {(m.clause, m.aspect): v for m in corrected.mentions if (v := m.verdicts.get(lead))}
    sides: dict[tuple[Span, str], Polarity] = {key: "neutral" for key in before if key not in after}
    return sides | {key: verdict.polarity for key, verdict in after.items() if verdict.correction}


def _side_at(analysis: Analysis, profiler: str, span: Span, aspect: str) -> Polarity:
    """Return the polarity of the opinions on one aspect that were found in a span of the text."""
    near = (m for m in analysis.mentions if m.aspect == aspect and overlap(m.clause, span))
    return polarity_of(sum(m.verdicts[profiler].score for m in near if profiler in m.verdicts))


def _results(
    name: str,
    level: Literal["voice", "sentence"],
    texts: Sequence[str],
    right: Sides,
    found: Mapping[str, Sides],
) -> Results:
    """Return the precision, recall and F1 of the found opinions, over all and for each aspect."""

    def opinions(sides: Sides, aspect: str) -> set[object]:
        taken = ((place, side) for place, side in sides.items() if side != "neutral")
        return {(place, side) for place, side in taken if aspect in ("", place[2])}

    rows = []
    for aspect in ("", *{aspect for _, _, aspect in right}):
        labels = opinions(right, aspect)
        for profiler, sides in found.items():
            figures = precision_recall_f1(labels, opinions(sides, aspect))
            rows.append(OpinionFigures(name, profiler, level, aspect, "", len(labels), *figures))
    dataset = Dataset(
        name,
        About(name, folded="", own=True),
        texts=len(texts),
        positive=len({number for (number, _, _), side in right.items() if side == "positive"}),
        mean_words=round(sum(len(text.split()) for text in texts) / len(texts)),
        digest=hashlib.sha256(msgpack.encode([texts, sorted(right.items())])).hexdigest(),
    )
    return Results(datasets=(dataset,), opinions=tuple(rows))
