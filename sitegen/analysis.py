"""From texts to verdicts and mentions."""

from collections.abc import Container, Iterator, Mapping, Sequence

from msgspec import Struct

from sitegen.methods.base import Method
from sitegen.methods.catalog import NEURAL, OWN
from sitegen.methods.distilled import Distilled
from sitegen.methods.swn import SentiWordNet
from sitegen.model import (
    DISTILLED,
    MOST_CUES,
    Analysis,
    Credits,
    Cue,
    Mention,
    Polarity,
    Verdict,
)
from sitegen.profilers.mentions import MentionFinder
from sitegen.site.matrix import Matrix
from sitegen.site.settings import Config
from sitegen.text import Document, annotate
from sitegen.text.language import is_english

CHARACTERS_PER_BATCH = 1_200_000  # enough to be fast, and little enough to bound memory


class Findings(Struct, frozen=True):
    lead: Verdict | None  # None when the lead method cannot read the text
    verdicts: dict[str, Verdict]  # by method, each with a score on its own scale
    mentions: tuple[Mention, ...]

    def in_brief(self) -> Analysis:
        methods = {name: verdict.polarity for name, verdict in self.verdicts.items()}
        if not self.lead:
            return Analysis(None, methods, (), ())
        return Analysis(self.lead.polarity, methods, self.lead.cues, self.mentions)


class Analyser:
    def __init__(
        self,
        config: Config,
        matrix: Matrix,
        methods: Mapping[str, Method],
        words: Mapping[str, Polarity],
    ) -> None:
        """`words` are the curator's overrides. They touch mentions, never a method's verdict."""
        self.methods = methods
        self._lead = config.lead
        self._any_language = {OWN, NEURAL} if config.neural.any_language else {OWN}
        model = methods.get(DISTILLED)
        self._model = model if isinstance(model, Distilled) else Distilled()
        paper = SentiWordNet(config.swn.adverb_weight, config.swn.verb_weight)
        self._finder = MentionFinder(matrix, self._model, paper, words)

    def analyse(self, texts: Sequence[str], credits: Sequence[Credits] = ()) -> list[Analysis]:
        return [found.in_brief() for found in self.examine(texts, credits, [self._lead])]

    def examine(
        self, texts: Sequence[str], credits: Sequence[Credits] = (), explained: Container[str] = ()
    ) -> Iterator[Findings]:
        """`credits` are those of each text's movie. The `explained` methods give their cues."""
        credits = credits or [Credits()] * len(texts)
        first = size = 0
        for end, text in enumerate(texts, 1):
            size += len(text)
            if size >= CHARACTERS_PER_BATCH or end == len(texts):
                yield from self._batch(annotate(texts[first:end]), credits[first:end], explained)
                first, size = end, 0

    def _batch(
        self, documents: list[Document], credits: Sequence[Credits], explained: Container[str]
    ) -> list[Findings]:
        english = {n: d for n, d in enumerate(documents) if is_english(d.words)}
        found = self._finder.find(list(english.values()), [credits[n] for n in english])
        mentions = dict(zip(english, found, strict=True))
        verdicts: list[dict[str, Verdict]] = [{} for _ in documents]
        for name, method in self.methods.items():
            readable = dict(enumerate(documents)) if name in self._any_language else english
            judged = _judge(method, [*readable.values()], with_cues=name in explained)
            for n, verdict in zip(readable, judged, strict=True):
                if n in english or verdict.score:
                    verdicts[n][name] = verdict
        return [
            Findings(by_method.get(self._lead), by_method, mentions.get(n, ()))
            for n, by_method in enumerate(verdicts)
        ]


def _judge(method: Method, documents: list[Document], with_cues: bool) -> list[Verdict]:
    if isinstance(method, Distilled):  # it finds its cues in the same pass
        return method.verdicts(documents)
    return [
        Verdict(score, _strongest(method.cues(document)) if with_cues else ())
        for document, score in zip(documents, method.scores(documents), strict=True)
    ]


def _strongest(cues: list[Cue]) -> tuple[Cue, ...]:
    top = sorted(cues, key=lambda cue: -abs(cue.weight))[:MOST_CUES]
    return tuple(
        Cue(c.start, c.end, round(c.weight, 3)) for c in sorted(top, key=lambda c: c.start)
    )
