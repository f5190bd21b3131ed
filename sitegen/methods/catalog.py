"""Every method, declared once: its name, what it does, where it comes from and how it is made."""

from typing import NamedTuple

from sitegen.methods import lexicons
from sitegen.methods.features import bigrams, negations_and_inversions, unigrams
from sitegen.methods.peers import TOOLS
from sitegen.methods.recipes import (
    TRAINING_DATA,
    DistilledModel,
    HuggingFaceModel,
    Learner,
    Recipe,
    SentiWordNetSum,
    SiteModel,
    WordCount,
)
from sitegen.model import DISTILLED

OWN = "own"
NEURAL = "neural"

SINGH = "Singh, Piryani, Waila & Devaraj 2014"
FLEXIBLE = "Developing a Flexible Sentiment Analysis Technique for Multiple Domains"
SHARMA = "Sharma, on Punjabi film reviews"
SEMANTIC = "A study of frame semantics and BabelNet for film reviews"
LIN = "Lin 2015"


class MethodInfo(NamedTuple):
    name: str
    description: str
    source: str
    recipe: Recipe
    needs: tuple[str, ...] = ()  # lexicons, by their ids in `sitegen datasets`

    @property
    def trained(self) -> bool:
        """Whether it learns, or has learned, from labelled texts."""
        return isinstance(self.recipe, Learner | DistilledModel | HuggingFaceModel | SiteModel)

    @property
    def downloads(self) -> tuple[str, ...]:
        """What a site must fetch to use it: its lexicons, and the reviews that it learns from."""
        must_learn = isinstance(self.recipe, Learner) and not self.recipe.shipped
        return (*self.needs, TRAINING_DATA) if must_learn else self.needs


METHODS = {
    DISTILLED: MethodInfo(
        "Distilled model",
        "A small recurrent network that a larger model taught to read reviews.",
        "sitegen",
        DistilledModel(),
    ),
    "nb": MethodInfo(
        "Naive Bayes",
        "Multinomial naive Bayes on word counts. Every word is kept, and weighs by how much "
        "commoner it is in one class.",
        SINGH,
        Learner((unigrams,), "naive Bayes", shipped="nb.npz"),
    ),
    "svm": MethodInfo(
        "SVM",
        "A linear support vector machine on tf-idf, with no stop list and no stemming.",
        SINGH,
        Learner((unigrams,), "SVM", "tf-idf", shipped="svm.npz"),
    ),
    "swn-adj": MethodInfo(
        "SWN adjectives",
        "The sum of the adjectives’ SentiWordNet scores, each a mean over the word’s senses.",
        SINGH,
        SentiWordNetSum(),
    ),
    "swn-aac": MethodInfo(
        "SWN (AAC)",
        "The sum of the adjectives’ SentiWordNet scores, each shifted by the adverbs before it "
        "and reversed by “not”.",
        SINGH,
        SentiWordNetSum(adverbs=True),
    ),
    "swn-aaavc": MethodInfo(
        "SWN (AAAVC)",
        "The SentiWordNet sum over adjectives and their adverbs, plus a share of the same sum "
        "over verbs.",
        SINGH,
        SentiWordNetSum(adverbs=True, verbs=True),
    ),
    "svm-top500": MethodInfo(
        "SVM, top 500",
        "A linear SVM on the counts of the 500 commonest words in training, each scaled to at "
        "most 1.",
        FLEXIBLE,
        Learner((unigrams,), "SVM", "range", top=500),
    ),
    "cnb-top500": MethodInfo(
        "CNB, top 500",
        "Complement naive Bayes on the counts of the 500 commonest words in training.",
        FLEXIBLE,
        Learner((unigrams,), "complement Bayes", top=500),
    ),
    "svm-inquirer": MethodInfo(
        "SVM, Inquirer",
        "A linear SVM that sees only the words which the General Inquirer lists as affective.",
        FLEXIBLE,
        Learner((lexicons.inquirer_words,), "SVM", "range"),
        needs=("inquirer",),
    ),
    "cnb-inquirer": MethodInfo(
        "CNB, Inquirer",
        "Complement naive Bayes on only the words which the General Inquirer lists as affective.",
        FLEXIBLE,
        Learner((lexicons.inquirer_words,), "complement Bayes"),
        needs=("inquirer",),
    ),
    "inquirer-count": MethodInfo(
        "Inquirer count",
        "The General Inquirer’s positive words in the text, less its negative words.",
        FLEXIBLE,
        WordCount(lexicons.inquirer_categories),
        needs=("inquirer",),
    ),
    "inquirer-wordnet": MethodInfo(
        "Inquirer + WordNet",
        "Positive less negative adjectives. One that the General Inquirer lacks takes the side "
        "of its WordNet neighbours.",
        FLEXIBLE,
        WordCount(lexicons.adjective_polarities),
        needs=("inquirer", "wordnet"),
    ),
    "inquirer-negation": MethodInfo(
        "Inquirer + negation",
        "Positive less negative adjectives, each reversed by a negation up to five words before, "
        "against a learned threshold.",
        FLEXIBLE,
        Learner((lexicons.negated_polarities,), "threshold"),
        needs=("inquirer", "wordnet"),
    ),
    "svm-rules": MethodInfo(
        "SVM, rules",
        "A linear SVM on seven counts: five General Inquirer categories, negations, and "
        "inversions such as “should have been”.",
        FLEXIBLE,
        Learner((lexicons.inquirer_categories, negations_and_inversions), "SVM", "range"),
        needs=("inquirer",),
    ),
    "cnb-rules": MethodInfo(
        "CNB, rules",
        "Complement naive Bayes on seven counts: five General Inquirer categories, negations "
        "and inversions.",
        FLEXIBLE,
        Learner((lexicons.inquirer_categories, negations_and_inversions), "complement Bayes"),
        needs=("inquirer",),
    ),
    "nb-bigram": MethodInfo(
        "NB, bigrams",
        "Naive Bayes on pairs of neighbouring words, in any script.",
        SHARMA,
        Learner((bigrams,), "naive Bayes"),
    ),
    "nb-unibigram": MethodInfo(
        "NB, words + bigrams",
        "Naive Bayes on single words and on pairs of neighbouring words, in any script.",
        SHARMA,
        Learner((unigrams, bigrams), "naive Bayes"),
    ),
    "nb-synsets": MethodInfo(
        "NB, synsets",
        "Naive Bayes on each word’s first WordNet sense, so that synonyms count as one.",
        SEMANTIC,
        Learner((lexicons.synsets,), "naive Bayes"),
        needs=("wordnet",),
    ),
    "nb-frames": MethodInfo(
        "NB, frames",
        "Naive Bayes on the FrameNet frame that each word most often evokes.",
        SEMANTIC,
        Learner((lexicons.frames,), "naive Bayes"),
        needs=("wordnet", "framenet"),
    ),
    "nb-semantic": MethodInfo(
        "NB, semantic",
        "Naive Bayes on words, their WordNet senses and their FrameNet frames together.",
        SEMANTIC,
        Learner((unigrams, lexicons.synsets, lexicons.frames), "naive Bayes"),
        needs=("wordnet", "framenet"),
    ),
    "huliu-count": MethodInfo(
        "Hu–Liu count",
        "The positive words of Hu & Liu’s opinion lexicon in the text, less its negative words.",
        LIN,
        WordCount(lexicons.opinion_polarities),
        needs=("opinion-lexicon",),
    ),
    "forest": MethodInfo(
        "Random forest",
        "The vote of 21 decision trees on word counts, each grown on a resample of the training "
        "texts.",
        LIN,
        Learner((unigrams,), "forest"),
    ),
    "nbsvm": MethodInfo(
        "NBSVM",
        "A linear SVM on the presence of words and word pairs, each scaled by its naive Bayes "
        "log-count ratio.",
        "Wang & Manning 2012",
        Learner((unigrams, bigrams), "interpolated SVM", "ratios"),
    ),
    NEURAL: MethodInfo(
        "Transformer",
        "A pretrained classifier from Hugging Face, reading long texts in chunks. The one "
        "measured here is DistilBERT, tuned on SST-2.",
        "Sanh et al. 2019",
        HuggingFaceModel(),
    ),
    OWN: MethodInfo(
        "This site’s model",
        "Trained on this site’s rated reviews. Each of those is scored by a copy of the model "
        "that never saw it.",
        "sitegen",
        SiteModel(),
    ),
}

# Other people's tools, which the study measures but a site cannot choose.
PEERS = {
    "vader": MethodInfo(
        "VADER",
        "A lexicon with rules for negation, emphasis and contrast, made for social media.",
        "Hutto & Gilbert 2014",
        TOOLS["vader"],
    ),
    "textblob": MethodInfo(
        "TextBlob",
        "The mean polarity of the adjectives in the Pattern library’s lexicon, with their "
        "modifiers.",
        "The TextBlob library",
        TOOLS["textblob"],
    ),
}
