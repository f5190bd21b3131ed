"""The student's word pieces."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from distilled.bases import XLM_ROBERTA
from tokenizers import Tokenizer, models, pre_tokenizers
from wordfreq import get_frequency_dict

from sitegen.methods.distilled.encoding import is_stretched
from sitegen.text import Document

WORDS = {"en": 30_000, "es": 17_000, "fr": 13_000, "pt": 15_000, "de": 17_000, "it": 16_000}
ENDINGS = 3000
# A word's frequency in ordinary text counts as if we had read so many words of it. This gives
# Italian, of which we have few reviews, a vocabulary.
ORDINARY_TEXT = 300_000


def common_words(documents: Iterable[Document]) -> dict[str, list[str]]:
    """Each language's words, from the commonest. A word counts once in a text."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        counts[document.language].update(set(document.words))
    for language, seen in counts.items():
        ordinary = get_frequency_dict(language).items()
        seen.update({word: ORDINARY_TEXT * rate for word, rate in ordinary if word.isalpha()})
    return {
        language: sorted(filter(_is_plain, seen), key=lambda word: (-seen[word], word))
        for language, seen in counts.items()
    }


def make_tokenizer(words: dict[str, list[str]]) -> Tokenizer:
    """The commonest words of each language, and XLM-RoBERTa's endings to spell the rest."""
    ranked = sorted(
        (rank, word) for code, size in WORDS.items() for rank, word in enumerate(words[code][:size])
    )
    rarer = [word for code, size in WORDS.items() for word in words[code][size : 3 * size]]
    spelled = XLM_ROBERTA.tokenizer().encode_batch(rarer, add_special_tokens=False)
    endings = Counter(piece for word in spelled for piece in word.tokens[1:] if "▁" not in piece)
    letters = [chr(code) for code in range(ord("!"), ord("ÿ") + 1) if chr(code).isprintable()]
    pieces = dict.fromkeys(
        [
            *("[PAD]", "[UNK]"),
            *(word for _, word in ranked),
            *(f"##{piece}" for piece, _ in endings.most_common(ENDINGS)),
            *(prefix + letter.lower() for letter in letters for prefix in ("", "##")),
        ]
    )
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    return tokenizer


def _is_plain(word: str) -> bool:
    return word.split() == [word] and (not is_stretched(word) or word == "...")
