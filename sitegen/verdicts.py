"""Give each method the texts that it can read, and collect its verdicts on them."""

from collections.abc import Sequence
from functools import cached_property

from sitegen.methods.base import Method
from sitegen.methods.catalog import RECIPES
from sitegen.model import DISTILLED, Credits, Verdict
from sitegen.site.settings import Config
from sitegen.support.languages import ENGLISH, LANGUAGES
from sitegen.text import Document, annotate
from sitegen.text.language import detect_language, is_emoji


class AnnotatedTexts:
    """A group of texts prepared for the methods: each has a language, tokens and sentences."""

    def __init__(
        self,
        texts: Sequence[str],
        credits: Sequence[Credits] = (),
        declared: Sequence[str | None] = (),
    ) -> None:
        """Annotate the texts. The language of each is detected, unless it is `declared`."""
        credits = credits or [Credits()] * len(texts)
        given = zip(texts, credits, declared or [None] * len(texts), strict=True)
        self.languages = [code or detect_language(text, film.title) for text, film, code in given]
        rules = [code if code and code in LANGUAGES else ENGLISH for code in self.languages]
        self.documents = annotate(texts, credits, rules)

    def in_languages(self, languages: Sequence[str]) -> dict[int, Document]:
        """Return {index: document} for the texts in `languages` that have words or emoji."""
        return {
            place: document
            for place, document in enumerate(self.documents)
            if self.languages[place] in languages
            and any(word[0].isalpha() or is_emoji(word) for word in document.words)
        }

    def verdicts(
        self, name: str, method: Method, config: Config, explained: bool = False
    ) -> dict[int, Verdict]:
        """Return {index of text: verdict} for one method, leaving out the texts it cannot read."""
        if RECIPES[name].reads_any_language(config):
            # Outside our languages, no evidence may only mean that the method knows no word of it.
            known = self.in_languages(LANGUAGES)
            found = enumerate(method.verdicts(self._by_english_rules, explained))
            return {place: verdict for place, verdict in found if verdict.score or place in known}
        readable = self.in_languages(LANGUAGES if name == DISTILLED else [ENGLISH])
        return dict(zip(readable, method.verdicts([*readable.values()], explained), strict=True))

    @cached_property
    def _by_english_rules(self) -> list[Document]:
        """All the documents, tokenised as if they were English, as `sitegen train` does."""
        others = [document for document in self.documents if document.language != ENGLISH]
        again = dict(zip(others, annotate([document.text for document in others]), strict=True))
        return [again.get(document, document) for document in self.documents]
