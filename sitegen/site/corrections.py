"""The curator's corrections.toml. An entry finds its place by quoting it, so it survives edits."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple, Self

from msgspec.structs import replace
from pydantic import Field, model_validator

from sitegen.errors import Problem, SiteError
from sitegen.model import PROFILERS, Analysis, Aspect, Mention, Movie, Polarity, Review, Verdict
from sitegen.site.matrix import WordPolarities
from sitegen.site.schema import ANY_CASE, Schema, line_of, parse_toml

CORRECTIONS_FILE = "corrections.toml"
_SCORES = {"positive": 1.0, "negative": -1.0, "neutral": 0.0}


class Correction(Schema):
    movie: str = Field(coerce_numbers_to_str=True)  # its folder or its slug
    quote: str = Field(pattern=r"\w")
    review: str | None = Field(None, coerce_numbers_to_str=True)
    was: Annotated[str | None, ANY_CASE] = None  # picks one of several aspects in the quote
    aspect: Annotated[str | None, ANY_CASE] = None
    polarity: Annotated[Polarity | None, ANY_CASE] = None
    drop: bool = False

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if not (self.drop or self.aspect or self.polarity) or (self.drop and self.polarity):
            raise ValueError("Give an aspect or a polarity, or else drop = true")
        return self


class _CorrectionsFile(Schema):
    mention: tuple[Correction, ...] = ()
    words: WordPolarities = {}  # noqa: RUF012 (pydantic copies it)


class Corrections(NamedTuple):
    text: str
    mentions: tuple[Correction, ...]
    words: dict[str, Polarity]

    def about(self, *names: str) -> tuple[Correction, ...]:
        """The entries for the movie with these names."""
        return tuple(e for e in self.mentions if e.movie.casefold() in map(str.casefold, names))

    def unmatched(self, matched: set[str]) -> Iterator[Problem]:
        """A warning for each entry or word that no review matched."""
        for number, entry in enumerate(self.mentions):
            if repr(entry) not in matched:
                cause = f"'{entry.quote}' no longer matches a mention in '{entry.movie}'"
                line = line_of(self.text, ["mention", number])
                yield Problem(CORRECTIONS_FILE, cause, "Update the entry, or remove it", line)
        for word in (word for word in self.words if word not in matched):
            line = line_of(self.text, ["words", word])
            yield Problem(CORRECTIONS_FILE, f"no review has the word '{word}'", "Remove it", line)

    def apply(
        self, movie: Movie, reviews: Sequence[Review], analyses: Sequence[Analysis]
    ) -> tuple[list[Analysis], set[str]]:
        """The corrected analyses, and the entries that matched. No review's verdict changes."""
        corrected = list(analyses)
        matched: set[str] = {
            word for word in self.words if any(_pattern(word).search(r.text) for r in reviews)
        }
        for entry in self.about(movie.folder, movie.slug):
            for at, review in enumerate(reviews):
                if entry.review not in (None, review.id) or analyses[at].polarity is None:
                    continue
                for quote in _pattern(entry.quote).finditer(review.text):
                    mentions = _correct(corrected[at].mentions, entry, quote.span())
                    if mentions is not None:
                        corrected[at] = replace(corrected[at], mentions=mentions)
                        matched.add(repr(entry))
        return corrected, matched


def parse_corrections(text: str = "", aspects: Sequence[Aspect] = ()) -> Corrections:
    file = parse_toml(text, _CorrectionsFile, CORRECTIONS_FILE)
    known = [aspect.id for aspect in aspects]
    problems = [
        Problem(
            CORRECTIONS_FILE,
            f"there is no aspect '{aspect}'",
            f"Choose from {', '.join(known)}",
            line_of(text, ["mention", number, key]),
        )
        for number, entry in enumerate(file.mention)
        for key, aspect in (("was", entry.was), ("aspect", entry.aspect))
        if aspect and aspect not in known
    ]
    if problems:
        raise SiteError(*problems)
    return Corrections(text, file.mention, file.words)


def _pattern(quote: str) -> re.Pattern[str]:
    """The quote's words, whatever the case, spacing and punctuation between them."""
    return re.compile(r"\b" + r"\W+".join(re.findall(r"\w+", quote)) + r"\b", re.IGNORECASE)


def _correct(
    mentions: tuple[Mention, ...], entry: Correction, span: tuple[int, int]
) -> tuple[Mention, ...] | None:
    """The mentions after one correction; None if it finds nothing to correct."""
    here = [m for m in mentions if m.clause[0] < span[1] and span[0] < m.clause[1]]
    chosen = [m for m in here if m.aspect == (entry.was or entry.aspect)]
    if not chosen and not entry.was and not (entry.drop and entry.aspect):
        chosen = here
    kept = [mention for mention in mentions if mention not in chosen]
    if not chosen and entry.aspect and entry.polarity and not entry.was:
        chosen = [Mention(entry.aspect, span, span, {})]
    if not chosen:
        return None
    for mention in () if entry.drop else chosen:
        verdicts = {name: replace(v, corrected=True) for name, v in mention.verdicts.items()}
        if entry.polarity:
            verdicts = dict.fromkeys(PROFILERS, Verdict(_SCORES[entry.polarity], corrected=True))
        kept.append(replace(mention, aspect=entry.aspect or mention.aspect, verdicts=verdicts))
    distinct = {(mention.clause, mention.aspect): mention for mention in kept}
    return tuple(distinct[key] for key in sorted(distinct))
