"""Apply the `[[mention]]` entries of corrections.toml to the opinions found in one review."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sitegen.model import PROFILERS, Analysis, Mention, Span, Verdict
from sitegen.site.corrections.entries import MentionCorrection
from sitegen.site.corrections.quotes import covering_span, find_quote, overlap, trim_to_words
from sitegen.support.slugs import fold

_SCORES = {"positive": 1.0, "negative": -1.0, "neutral": 0.0}


class _Opinion(NamedTuple):
    """An opinion as one profiler (a model that finds opinions) sees it.

    The site's other profiler may place the same opinion in a different clause.
    """

    aspect: str
    clause: Span
    sentence: Span
    people: tuple[str, ...]
    profiler: str
    verdict: Verdict
    dropped: bool = False


def places(entry: MentionCorrection, text: str) -> list[Span]:
    """Return the spans of a text that a correction's quote matches.

    If the correction has `occurrence = n`, only the nth is returned.
    """
    found = find_quote(entry.quote, text)
    return found[entry.occurrence - 1 : entry.occurrence] if entry.occurrence else found


def correct_review(
    text: str,
    analysis: Analysis,
    entries: Sequence[MentionCorrection],
    lead: str,
    credited: Sequence[str] = (),
) -> tuple[Analysis, set[str]]:
    """Apply corrections, in order, to the opinions found in a review's text.

    Return the new analysis, and the hashes of the corrections that had an effect. If a correction
    says which people an opinion is about, names that are not in `credited` (the movie's directors
    and cast) are ignored. The verdicts on the whole review never change.
    """
    quoted = [(entry, span) for entry in entries for span in places(entry, text)]
    if not quoted or analysis.polarity is None:
        return analysis, set()
    review = _Corrector(text, analysis, lead, credited, quoted)
    held = {entry.identity for entry, span in quoted if review.correct(entry, span)}
    mentions = _as_mentions(opinion for opinion in review.opinions if not opinion.dropped)
    dropped = _as_mentions(opinion for opinion in review.opinions if opinion.dropped)
    return replace(analysis, mentions=mentions, dropped=dropped), held


class _Corrector:
    """Holds the opinions of one review, and applies corrections to them one at a time."""

    def __init__(
        self,
        text: str,
        analysis: Analysis,
        lead: str,
        credited: Sequence[str],
        quoted: Iterable[tuple[MentionCorrection, Span]],
    ) -> None:
        self._text, self._sentences = text, analysis.sentences
        self._lead, self._credited = lead, credited
        self.opinions = [
            _Opinion(m.aspect, m.clause, m.sentence, m.people, profiler, verdict)
            for m in analysis.mentions
            for profiler, verdict in m.verdicts.items()
        ]
        # A newer model may find one opinion where two entries quote two clauses. The first entry
        # then changes that opinion, and the second adds its own. This maps each opinion's aspect
        # and clause to the quote of the entry that it belongs to.
        self._owners = {(entry.named_aspect, span): span for entry, span in quoted}

    def correct(self, entry: MentionCorrection, span: Span) -> bool:
        """Apply a correction to the opinions in one span of the review. Say whether it applied."""
        profilers = (self._lead,) if entry.confirm else PROFILERS
        chosen = [o for o in self._chosen(entry, span) if o.profiler in profilers]
        people = self._people(entry)
        changed = [_changed(opinion, entry, people) for opinion in chosen]
        is_new = all(opinion.profiler != self._lead for opinion in changed)
        if entry.polarity and (aspect := entry.aspect or entry.was) and is_new:
            sentence = covering_span([span, *(s for s in self._sentences if overlap(s, span))])
            verdict = _verdict_from(entry)
            changed.append(_Opinion(aspect, span, sentence, people or (), self._lead, verdict))
        if entry.polarity and changed:  # Give the opinion to each profiler that missed it.
            for aspect in {opinion.aspect for opinion in changed}:
                alike = {o.profiler: o for o in changed if o.aspect == aspect}
                place = alike.get(self._lead) or next(iter(alike.values()))
                missing = (profiler for profiler in profilers if profiler not in alike)
                changed += [
                    place._replace(profiler=p, verdict=_verdict_from(entry)) for p in missing
                ]
        for opinion in changed if entry.named_aspect else ():
            self._owners.setdefault((opinion.aspect, self._words(opinion)), span)
        self.opinions = [opinion for opinion in self.opinions if opinion not in chosen] + changed
        return bool(changed or (entry.drop and entry.was))

    def _people(self, entry: MentionCorrection) -> tuple[str, ...] | None:
        if entry.people is None:
            return None
        return tuple(name for name in self._credited if fold(name) in map(fold, entry.people))

    def _chosen(self, entry: MentionCorrection, span: Span) -> list[_Opinion]:
        """Return the opinions in one span of the review that a correction is about."""
        here = [opinion for opinion in self.opinions if overlap(opinion.clause, span)]
        if entry.named_aspect:
            # A newer model may already give the opinion the aspect that the entry moves it to.
            moved = entry.aspect if entry.polarity else None
            return [
                opinion
                for profiler in PROFILERS
                for opinion in self._named(here, profiler, entry.named_aspect, span)
                or self._named(here, profiler, moved, span)
            ]
        here = [opinion for opinion in here if not opinion.dropped]
        if same := [opinion for opinion in here if opinion.aspect == entry.aspect]:
            return same
        if entry.aspect and entry.drop:
            return []
        if entry.aspect and entry.polarity:
            return self._contradicted(here, entry, span)
        return here

    def _named(
        self, here: list[_Opinion], profiler: str, aspect: str | None, span: Span
    ) -> list[_Opinion]:
        """Return the opinions that a correction's quote selects, for one profiler and one aspect.

        An opinion whose clause is exactly the quote is preferred. If there is none, return the
        opinions that overlap the quote, except those that belong to another correction.
        """
        found = [o for o in here if (o.profiler, o.aspect) == (profiler, aspect)]
        exact = [o for o in found if self._words(o) == span]
        return exact or [
            o for o in found if self._owners.get((aspect, self._words(o)), span) == span
        ]

    def _contradicted(
        self, here: list[_Opinion], entry: MentionCorrection, span: Span
    ) -> list[_Opinion]:
        """Return the opinion to replace when a correction gives both another aspect and polarity.

        The quoted words must contain just one opinion, and must include the words that decided that
        opinion's polarity. The list has each profiler's version of the opinion. An empty list means
        that the correction adds a new opinion instead.
        """
        match [opinion for opinion in here if opinion.profiler == self._lead]:
            case [only] if only.verdict.polarity != entry.polarity:
                alike = [opinion for opinion in here if opinion.aspect == only.aspect]
                deciding = [(cue.start, cue.end) for o in alike for cue in o.verdict.cues]
                if any(overlap(words, span) for words in deciding or [only.clause]):
                    return alike
        return []

    def _words(self, opinion: _Opinion) -> Span:
        return trim_to_words(self._text, opinion.clause)


def _changed(
    opinion: _Opinion, entry: MentionCorrection, people: tuple[str, ...] | None
) -> _Opinion:
    verdict = replace(opinion.verdict, confidence=1.0, correction=entry.identity)
    if entry.drop:
        return opinion._replace(verdict=replace(verdict, corrected=True), dropped=True)
    if entry.polarity not in (None, verdict.polarity):
        verdict = _verdict_from(entry)
    if entry.aspect not in (None, opinion.aspect):
        verdict = replace(verdict, corrected=True)
        opinion = opinion._replace(aspect=entry.aspect, people=())
    if people is not None and set(people) != set(opinion.people):
        verdict = replace(verdict, corrected=True)
        opinion = opinion._replace(people=people)
    return opinion._replace(verdict=verdict, dropped=False)


def _verdict_from(entry: MentionCorrection) -> Verdict:
    return Verdict(_SCORES[entry.polarity or "neutral"], corrected=True, correction=entry.identity)


def _as_mentions(opinions: Iterable[_Opinion]) -> tuple[Mention, ...]:
    """Merge the opinions that have the same clause and aspect into one Mention.

    A Mention has one verdict from each model. If a model gave two, the later one is kept.
    """
    mentions: dict[tuple[Span, str], Mention] = {}
    for opinion in sorted(opinions, key=lambda opinion: PROFILERS.index(opinion.profiler)):
        aspect, clause, sentence, people, profiler, verdict, _ = opinion
        mention = mentions.setdefault(
            (clause, aspect), Mention(aspect, clause, sentence, {}, people)
        )
        mention.verdicts[profiler] = verdict
    return tuple(mentions[key] for key in sorted(mentions))
