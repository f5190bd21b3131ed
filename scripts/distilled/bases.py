"""The pretrained models that training starts from, each pinned to one revision."""

from typing import Any, NamedTuple

from tokenizers import Tokenizer, pre_tokenizers
from transformers import AutoModel


class Base(NamedTuple):
    name: str
    revision: str

    def model(self, **options: Any) -> Any:
        return AutoModel.from_pretrained(
            self.name, revision=self.revision, add_pooling_layer=False, **options
        )

    def tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_pretrained(self.name, self.revision)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        if isinstance(tokenizer.pre_tokenizer, pre_tokenizers.ByteLevel):
            # RoBERTa knows most words only with a space before them.
            tokenizer.pre_tokenizer.add_prefix_space = True
        return tokenizer


ROBERTA = Base("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b")
XLM_ROBERTA = Base("FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089")
MINI_LM = Base(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
