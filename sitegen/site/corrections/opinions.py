"""What `[[mention]]` entries do to the opinions of one review."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sitegen.model import PROFILERS, Analysis, Mention, Span, Verdict
from sitegen.site.corrections.entries import MentionCorrection
from sitegen.site.corrections.quotes import find_quote, overlap, sentence_around, words_of

_SCORES = {"positive": 1.0, "negative": -1.0, "neutral": 0.0}


class _Opinion(NamedTuple):
    """One profiler's part of a mention. Two profilers may cut one remark into different clauses."""

    aspect: str
    clause: Span
    sentence: Span
    people: tuple[str, ...]
    profiler: str
    verdict: Verdict
    dropped: bool = False


def places(entry: MentionCorrection, text: str) -> list[Span]:
    found = find_quote(entry.quote, text)
    return found[entry.occurrence - 1 : entry.occurrence] if entry.occurrence else found


def correct_review(
    text: str, analysis: Analysis, entries: Sequence[MentionCorrection], lead: str
) -> tuple[Analysis, set[str]]:
    """Apply the entries in order. Returns the analysis, and the identities of those that held."""
    quoted = [(entry, span) for entry in entries for span in places(entry, text)]
    if not quoted or analysis.polarity is None:
        return analysis, set()
    review = _Review(text, analysis.mentions, lead, quoted)
    held = {entry.identity for entry, span in quoted if review.correct(entry, span)}
    mentions = _as_mentions(opinion for opinion in review.opinions if not opinion.dropped)
    dropped = _as_mentions(opinion for opinion in review.opinions if opinion.dropped)
    return replace(analysis, mentions=mentions, dropped=dropped), held


class _Review:
    def __init__(
        self,
        text: str,
        mentions: Iterable[Mention],
        lead: str,
        quoted: Iterable[tuple[MentionCorrection, Span]],
    ) -> None:
        self._text, self._lead = text, lead
        self.opinions = [
            _Opinion(m.aspect, m.clause, m.sentence, m.people, profiler, verdict)
            for m in mentions
            for profiler, verdict in m.verdicts.items()
        ]
        # A new model may join the clauses of two entries. Then one gets it and the other its own.
        self._owners = {(entry.named_aspect, span): span for entry, span in quoted}

    def correct(self, entry: MentionCorrection, span: Span) -> bool:
        """Apply an entry at one place. Returns whether what it says now holds there."""
        profilers = (self._lead,) if entry.confirm else PROFILERS
        chosen = [o for o in self._chosen(entry, span) if o.profiler in profilers]
        changed = [_changed(opinion, entry) for opinion in chosen]
        is_new = all(opinion.profiler != self._lead for opinion in changed)
        if entry.polarity and (aspect := entry.aspect or entry.was) and is_new:
            sentence = sentence_around(self._text, span)
            changed.append(_Opinion(aspect, span, sentence, (), self._lead, _curators(entry)))
        if entry.polarity and changed:  # A profiler that saw nothing here takes the curator's word.
            for aspect in {opinion.aspect for opinion in changed}:
                alike = {o.profiler: o for o in changed if o.aspect == aspect}
                place = alike.get(self._lead) or next(iter(alike.values()))
                missing = (profiler for profiler in profilers if profiler not in alike)
                changed += [place._replace(profiler=p, verdict=_curators(entry)) for p in missing]
        for opinion in changed if entry.named_aspect else ():
            self._owners.setdefault((opinion.aspect, self._words(opinion)), span)
        self.opinions = [opinion for opinion in self.opinions if opinion not in chosen] + changed
        return bool(changed or (entry.drop and entry.was))

    def _chosen(self, entry: MentionCorrection, span: Span) -> list[_Opinion]:
        here = [opinion for opinion in self.opinions if overlap(opinion.clause, span)]
        if entry.named_aspect:
            # A new model may already file the opinion where the entry moves it.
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
        """Find the opinion with exactly the quoted words or, failing that, those that share any."""
        found = [o for o in here if (o.profiler, o.aspect) == (profiler, aspect)]
        exact = [o for o in found if self._words(o) == span]
        return exact or [
            o for o in found if self._owners.get((aspect, self._words(o)), span) == span
        ]

    def _contradicted(
        self, here: list[_Opinion], entry: MentionCorrection, span: Span
    ) -> list[_Opinion]:
        """Find the quote's only opinion, if the entry gives the words that decided it another side.

        Such an entry moves and flips that opinion. Any other adds one beside its neighbours.
        """
        match [opinion for opinion in here if opinion.profiler == self._lead]:
            case [only] if only.verdict.polarity != entry.polarity:
                alike = [opinion for opinion in here if opinion.aspect == only.aspect]
                deciding = [(cue.start, cue.end) for o in alike for cue in o.verdict.cues]
                if any(overlap(words, span) for words in deciding or [only.clause]):
                    return alike
        return []

    def _words(self, opinion: _Opinion) -> Span:
        return words_of(self._text, opinion.clause)


def _changed(opinion: _Opinion, entry: MentionCorrection) -> _Opinion:
    verdict = replace(opinion.verdict, confidence=1.0, correction=entry.identity)
    if entry.drop:
        return opinion._replace(verdict=replace(verdict, corrected=True), dropped=True)
    if entry.polarity not in (None, verdict.polarity):
        verdict = _curators(entry)
    if entry.aspect not in (None, opinion.aspect):
        verdict = replace(verdict, corrected=True)
        opinion = opinion._replace(aspect=entry.aspect, people=())
    return opinion._replace(verdict=verdict, dropped=False)


def _curators(entry: MentionCorrection) -> Verdict:
    return Verdict(_SCORES[entry.polarity or "neutral"], corrected=True, correction=entry.identity)


def _as_mentions(opinions: Iterable[_Opinion]) -> tuple[Mention, ...]:
    """Join the profilers' opinions again. Of two in one place, the later wins."""
    mentions: dict[tuple[Span, str], Mention] = {}
    for opinion in sorted(opinions, key=lambda opinion: PROFILERS.index(opinion.profiler)):
        aspect, clause, sentence, people, profiler, verdict, _ = opinion
        mention = mentions.setdefault(
            (clause, aspect), Mention(aspect, clause, sentence, {}, people)
        )
        mention.verdicts[profiler] = verdict
    return tuple(mentions[key] for key in sorted(mentions))
