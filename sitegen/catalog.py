"""What each method is called and where it comes from, for pages and messages."""

from typing import NamedTuple


class MethodInfo(NamedTuple):
    name: str
    description: str
    source: str


_SINGH = "Singh, Piryani, Waila & Devaraj 2014"

METHODS = {
    "distilled": MethodInfo(
        "Distilled model",
        "A small recurrent network for clauses, taught by a larger model, "
        "joined with a word and phrase model for long reviews.",
        "sitegen",
    ),
    "nb": MethodInfo("Naive Bayes", "Multinomial naive Bayes on word counts.", _SINGH),
    "svm": MethodInfo("SVM", "A linear support vector machine on tf-idf.", _SINGH),
    "swn-adj": MethodInfo("SWN adjectives", "The sum of adjectives' SentiWordNet scores.", _SINGH),
    "swn-aac": MethodInfo("SWN (AAC)", "Adjectives, each modified by its adverbs.", _SINGH),
    "swn-aaavc": MethodInfo("SWN (AAAVC)", "Adjectives and verbs, with their adverbs.", _SINGH),
}
