"""Analyse texts: each method's verdict on the whole, and the opinions by aspect."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from sitegen.methods.base import Method
from sitegen.methods.distilled import shipped_model
from sitegen.methods.swn import SentiWordNet
from sitegen.model import DISTILLED, PAPER, Analysis, Credits, Polarity, Verdict
from sitegen.opinions.base import Profiler
from sitegen.opinions.learned import LearnedProfiler
from sitegen.opinions.mentions import MentionFinder
from sitegen.opinions.paper import PaperProfiler
from sitegen.site.matrix import Matrix
from sitegen.site.settings import Config
from sitegen.support.languages import LANGUAGES
from sitegen.verdicts import AnnotatedTexts

CHARACTERS_PER_BATCH = 1_200_000  # enough to be fast, and little enough to bound memory


class Findings(NamedTuple):
    """The results for one text: its `Analysis`, and each method's verdict with the score."""

    analysis: Analysis
    verdicts: dict[str, Verdict]


class Analyser:
    def __init__(
        self,
        config: Config,
        matrix: Matrix,
        methods: Mapping[str, Method],
        words: Mapping[str, Polarity],
    ) -> None:
        """Prepare the methods and both profilers.

        `words` maps a word to the polarity that corrections.toml gives it. These polarities change
        opinions on aspects, but never a verdict on a whole review.
        """
        self.methods = methods
        self._config = config
        profilers: dict[str, Profiler] = {
            DISTILLED: LearnedProfiler(shipped_model(), matrix),
            PAPER: PaperProfiler(SentiWordNet(config.swn.adverb_weight, config.swn.verb_weight)),
        }
        self._finder = MentionFinder(matrix, profilers, words)

    def analyse(
        self,
        texts: Sequence[str],
        credits: Sequence[Credits] = (),
        languages: Sequence[str | None] = (),
    ) -> list[Analysis]:
        """Return each text's verdicts and opinions, with highlights from the lead method only."""
        found = self.examine(texts, credits, languages, explained=[self._config.lead])
        return [findings.analysis for findings in found]

    def examine(
        self,
        texts: Sequence[str],
        credits: Sequence[Credits] = (),
        languages: Sequence[str | None] = (),
        explained: Container[str] = (),
    ) -> Iterator[Findings]:
        """Find every method's verdict on each text, and the opinions in the text.

        `credits` has the title, director and cast of each text's movie. `languages` has each text's
        language, or None to detect it. The methods named in `explained` also return the words that
        affected their scores.
        """
        first = size = 0
        for end, text in enumerate(texts, 1):
            size += len(text)
            if size >= CHARACTERS_PER_BATCH or end == len(texts):
                batch = AnnotatedTexts(texts[first:end], credits[first:end], languages[first:end])
                yield from self._findings(batch, explained)
                first, size = end, 0

    def _findings(self, batch: AnnotatedTexts, explained: Container[str]) -> Iterator[Findings]:
        by_method = {
            name: batch.verdicts(name, method, self._config, name in explained)
            for name, method in self.methods.items()
        }
        readable = batch.in_languages(LANGUAGES)
        for place, document in enumerate(batch.documents):
            verdicts = {name: found[place] for name, found in by_method.items() if place in found}
            lead = verdicts.get(self._config.lead)
            analysis = Analysis(
                lead.polarity if lead else None,
                {name: verdict.polarity for name, verdict in verdicts.items()},
                lead.cues if lead else (),
                self._finder.find(document) if lead and place in readable else (),
                language=batch.languages[place],
                sentences=tuple(document.span(*sentence) for sentence in document.sentences),
                searched=place in readable,
            )
            yield Findings(analysis, verdicts)
