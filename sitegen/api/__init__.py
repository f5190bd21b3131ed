"""The Python interface: explain texts, load a site's profiles, and compare methods.

docs/api.md has examples. Modules that load slowly are imported inside the functions that use them.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from sitegen.api.records import (
    AspectMention,
    AspectProfile,
    Explanation,
    MovieProfile,
    Reason,
    ReviewMention,
    ReviewProfile,
)
from sitegen.errors import Problem, Report, SiteError
from sitegen.model import DISTILLED, Analysis, Credits, Mention, Profile, Verdict
from sitegen.site.corrections import CORRECTIONS_FILE
from sitegen.site.corrections.finding import MovieFinder
from sitegen.site.corrections.quotes import overlap
from sitegen.site.folder import Site, open_site
from sitegen.site.matrix import MATRIX_FILE
from sitegen.site.results import PAPERS_FOUR
from sitegen.site.settings import CONFIG_FILE
from sitegen.sources import plain_text
from sitegen.sources.language_codes import language_code
from sitegen.support.files import Status, status_of

if TYPE_CHECKING:
    from sitegen.study.estimators import Estimator, MethodClassifier
    from sitegen.study.open_comparison import ComparisonTable, LabelledTexts

__all__ = [
    "AspectMention",
    "AspectProfile",
    "Explanation",
    "MovieProfile",
    "Reason",
    "ReviewMention",
    "ReviewProfile",
    "as_estimator",
    "compare",
    "explain",
    "explain_all",
    "load_dataset",
    "load_profiles",
]


def explain(
    text: str, site: str | Path = ".", movie: str | None = None, language: str | None = None
) -> Explanation:
    """Judge a text with each method, find its opinions, and list the words that decided them.

    If the folder `site` has settings, aspects or corrections of words, they are used. If `movie` is
    a movie's folder, slug or title, that movie's credits and corrections are used too. The text's
    language is detected, unless `language` gives a code such as "es".
    """
    return explain_all([text], site, movie, language)[0]


def explain_all(
    texts: Sequence[str],
    site: str | Path = ".",
    movie: str | None = None,
    language: str | None = None,
) -> list[Explanation]:
    """Return what `explain` returns for each of many texts. This is faster than a loop."""
    from sitegen.study.arguments import checked_texts

    code = language_code(language) if language else None
    if language and not code:
        raise SiteError(Problem("", f"'{language}' is not a language", "Give a code such as es"))
    root = _root_of(site)
    opened, finder = _open(root, _settings_version(root))
    curated = finder.find(movie) if movie is not None else None
    credits = curated.movie.credits if curated else Credits()
    plain, analyser = list(map(plain_text, checked_texts(texts))), opened.analyser()
    findings = analyser.examine(
        plain, [credits] * len(plain), [code] * len(plain), explained=analyser.methods
    )
    explanations, lead = [], opened.config.profiler
    for text, (analysis, verdicts) in zip(plain, findings, strict=True):
        if curated:
            analysis = curated.correct_excerpt(text, analysis, lead)
        reasons = {name: _reason(text, verdict) for name, verdict in verdicts.items()}
        mentions = _mentions(text, analysis, lead)
        explanations.append(
            Explanation(analysis.polarity, analysis.methods, reasons, mentions, analysis.language)
        )
    return explanations


def load_profiles(site: str | Path = ".") -> dict[str, MovieProfile]:
    """Return each published movie's figures and full reviews, by slug. No page is written."""
    from sitegen.build import with_profiles

    return with_profiles(
        _root_of(site),
        lambda opened, library, _: {
            slug: _movie_profile(library.profile(slug).load(), opened)
            for slug in sorted(card.movie.slug for card in library.cards)
        },
    )


def compare(
    texts: Iterable[str],
    labels: Iterable[Any],
    methods: "Mapping[str, str | Estimator] | Iterable[str | Estimator]" = (
        DISTILLED,
        *PAPERS_FOUR,
    ),
    groups: Iterable[Any] | None = None,
    folds: int | Iterable[int] = 10,
) -> "ComparisonTable":
    """Cross-validate methods on the same folds, and return a dict of figures for each.

    `labels` have two values, such as "positive" and "negative", or 1 and 0. Each method is one of
    sitegen's ids, or a scikit-learn estimator that takes raw texts. Texts with the same value in
    `groups` stay in one fold. `folds` is the number of folds, or else the fold of each text.
    """
    from sitegen.study.open_comparison import compare_methods

    return compare_methods(texts, labels, methods, groups, folds)


def as_estimator(method: str = DISTILLED, **parameters: float) -> "MethodClassifier":
    """Return one of sitegen's methods as a scikit-learn classifier of texts.

    The SentiWordNet methods take the parameters `adverb_weight` and `verb_weight`.
    """
    from sitegen.study.estimators import MethodClassifier, check_method

    check_method(method)
    return MethodClassifier(method, **parameters)


def load_dataset(name: str) -> "LabelledTexts":
    """Return the texts, labels, groups and folds of one of the datasets "D1" to "D6"."""
    from sitegen.study.open_comparison import labelled_texts

    return labelled_texts(name)


def _root_of(site: str | Path) -> Path:
    if not (root := Path(site).expanduser()).is_dir():
        raise SiteError(Problem(str(site), "there is no such folder", "Give a site's folder"))
    return root.resolve()


def _settings_version(root: Path) -> tuple[bytes | Status, ...]:
    """Return a value that is quick to compute, and changes when the site's settings do."""
    version: list[bytes | Status] = [*map(status_of, [root / "reviews", *root.glob("*.npz")])]
    for name in (CONFIG_FILE, MATRIX_FILE, CORRECTIONS_FILE):
        version.append(status_of(root / name))
        with suppress(OSError):  # Two quick edits may leave the same status, so read it too.
            version.append((root / name).read_bytes() if (root / name).is_file() else b"")
    return tuple(version)


@lru_cache(maxsize=1)
def _open(root: Path, version: object) -> tuple[Site, MovieFinder]:
    report = Report()
    site = open_site(root, report)
    report.check()
    return site, MovieFinder(root, site.config, site.entries)


def _movie_profile(profile: Profile, site: Site) -> MovieProfile:
    movie, lead = profile.card.movie, site.config.profiler
    reviews = tuple(
        ReviewProfile(
            movie=movie.slug,
            id=(review := scored.review).id,
            text=review.text,
            author=review.author,
            date=review.date,
            rating=review.rating,
            actual=review.actual,
            spoiler=review.spoiler,
            polarity=scored.analysis.polarity,
            methods=scored.analysis.methods,
            aspects=scored.voices[lead],
            mentions=tuple(
                ReviewMention(**vars(mention), movie=movie.slug, review=review.id)
                for mention in _mentions(review.text, scored.analysis, lead)
            ),
            language=scored.analysis.language,
        )
        for scored in profile.reviews
    )
    labels = {aspect.id: aspect.label for aspect in site.matrix.aspects}
    aspects = {
        aspect: AspectProfile(movie.slug, aspect, labels[aspect], **asdict(score))
        for aspect, score in profile.card.aspects.items()
    }
    return MovieProfile(
        movie.slug, movie.title, movie.year, movie.director, movie.cast, aspects, reviews
    )


def _mentions(text: str, analysis: Analysis, lead: str) -> tuple[AspectMention, ...]:
    mentions = []
    for mention in (mention for mention in analysis.mentions if lead in mention.verdicts):
        verdicts, own = _verdicts(mention, analysis.mentions), mention.verdicts[lead]
        mentions.append(
            AspectMention(
                aspect=mention.aspect,
                text=text[slice(*mention.clause)],
                polarity=own.polarity,
                methods={name: verdict.polarity for name, verdict in verdicts.items()},
                reasons={name: _reason(text, verdict) for name, verdict in verdicts.items()},
                sentence=text[slice(*mention.sentence)],
                people=mention.people,
                confidence=own.confidence,
                corrected=own.corrected,
            )
        )
    return tuple(mentions)


def _verdicts(mention: Mention, mentions: Sequence[Mention]) -> dict[str, Verdict]:
    """Return each profiler's verdict on the opinion `mention`.

    If a profiler has no verdict on it, use that profiler's verdict on another of `mentions` that
    has the same aspect and an overlapping clause.
    """
    verdicts = dict(mention.verdicts)
    for other in mentions:
        if other.aspect == mention.aspect and overlap(other.clause, mention.clause):
            verdicts |= {name: v for name, v in other.verdicts.items() if name not in verdicts}
    return verdicts


def _reason(text: str, verdict: Verdict) -> Reason:
    words = tuple((text[cue.start : cue.end], cue.weight) for cue in verdict.cues)
    return Reason(round(verdict.score, 3), words)
