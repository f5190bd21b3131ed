"""From texts to verdicts and mentions."""

from collections.abc import Mapping, Sequence

from sitegen.aspects.matrix import Matrix
from sitegen.aspects.mentions import MentionFinder
from sitegen.catalog import NEURAL, OWN
from sitegen.config import Config
from sitegen.methods.base import Method
from sitegen.methods.distilled import Distilled
from sitegen.methods.swn import SentiWordNet
from sitegen.model import (
    DISTILLED,
    MOST_CUES,
    Analysis,
    Credits,
    Cue,
    Polarity,
    Verdict,
)
from sitegen.text import Document, annotate

CHARACTERS_PER_BATCH = 1_200_000  # enough to be fast, and little enough to bound memory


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
        """`credits`, if given, are those of each text's movie."""
        analyses: list[Analysis] = []
        size = 0
        for end, text in enumerate(texts, 1):
            size += len(text)
            if size >= CHARACTERS_PER_BATCH or end == len(texts):
                batch = slice(len(analyses), end)
                analyses += self.analyse_documents(annotate(texts[batch]), credits[batch])
                size = 0
        return analyses

    def analyse_documents(
        self, documents: list[Document], credits: Sequence[Credits] = ()
    ) -> list[Analysis]:
        credits = credits or [Credits()] * len(documents)
        english = {n: d for n, d in enumerate(documents) if self._model.vocabulary.is_english(d)}
        found = self._finder.find(list(english.values()), [credits[n] for n in english])
        mentions = dict(zip(english, found, strict=True))
        verdicts: list[dict[str, Verdict]] = [{} for _ in documents]
        for name in self.methods:
            readable = dict(enumerate(documents)) if name in self._any_language else english
            judged = self.judge(name, [*readable.values()], with_cues=name == self._lead)
            for n, verdict in zip(readable, judged, strict=True):
                if n in english or verdict.score:
                    verdicts[n][name] = verdict
        return [
            Analysis(
                polarity=lead.polarity if (lead := by_method.get(self._lead)) else None,
                methods={name: verdict.polarity for name, verdict in by_method.items()},
                cues=lead.cues if lead else (),
                mentions=mentions.get(n, ()) if lead else (),
            )
            for n, by_method in enumerate(verdicts)
        ]

    def judge(self, name: str, documents: list[Document], with_cues: bool) -> list[Verdict]:
        """One method's verdicts, with scores on its own scale."""
        method = self.methods[name]
        if method is self._model:  # it finds its cues in the same pass
            return self._model.verdicts(documents)
        return [
            Verdict(score, _strongest(method.cues(document)) if with_cues else ())
            for document, score in zip(documents, method.scores(documents), strict=True)
        ]


def _strongest(cues: list[Cue]) -> tuple[Cue, ...]:
    top = sorted(cues, key=lambda cue: -abs(cue.weight))[:MOST_CUES]
    return tuple(
        Cue(c.start, c.end, round(c.weight, 3)) for c in sorted(top, key=lambda c: c.start)
    )
