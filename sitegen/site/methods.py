"""The id, name and description of each method of classifying reviews that a site can choose.

methods/catalog.py says how each one is made.
"""

from typing import NamedTuple

from sitegen.model import DISTILLED

OWN = "own"
NEURAL = "neural"

# The papers that the methods come from.
SINGH = "Singh, Piryani, Waila & Devaraj 2014"
FLEXIBLE = "Developing a Flexible Sentiment Analysis Technique for Multiple Domains"
SHARMA = "Sharma, on Punjabi film reviews"
SEMANTIC = "A study of frame semantics and BabelNet for film reviews"
LIN = "Lin 2015"


class MethodDescription(NamedTuple):
    name: str
    description: str
    source: str
    trained: bool = False  # whether it learns, or has learned, from labelled texts


METHODS = {
    DISTILLED: MethodDescription(
        "Distilled model",
        "A small recurrent network that a larger model taught to read reviews.",
        "sitegen",
        trained=True,
    ),
    "nb": MethodDescription(
        "Naive Bayes",
        "Multinomial naive Bayes on word counts. Every word is kept, and weighs by how much "
        "commoner it is in one class.",
        SINGH,
        trained=True,
    ),
    "svm": MethodDescription(
        "SVM",
        "A linear support vector machine on tf-idf, with no stop list and no stemming.",
        SINGH,
        trained=True,
    ),
    "swn-adj": MethodDescription(
        "SWN adjectives",
        "The sum of the adjectives’ SentiWordNet scores, each a mean over the word’s senses.",
        SINGH,
    ),
    "swn-aac": MethodDescription(
        "SWN (AAC)",
        "The sum of the adjectives’ SentiWordNet scores, each shifted by the adverbs before it "
        "and reversed by “not”.",
        SINGH,
    ),
    "swn-aaavc": MethodDescription(
        "SWN (AAAVC)",
        "The SentiWordNet sum over adjectives and their adverbs, plus a share of the same sum "
        "over verbs.",
        SINGH,
    ),
    "svm-top500": MethodDescription(
        "SVM, top 500",
        "A linear SVM on the counts of the 500 commonest words in training, each scaled to at "
        "most 1.",
        FLEXIBLE,
        trained=True,
    ),
    "cnb-top500": MethodDescription(
        "CNB, top 500",
        "Complement naive Bayes on the counts of the 500 commonest words in training.",
        FLEXIBLE,
        trained=True,
    ),
    "svm-inquirer": MethodDescription(
        "SVM, Inquirer",
        "A linear SVM that sees only the words which the General Inquirer lists as affective.",
        FLEXIBLE,
        trained=True,
    ),
    "cnb-inquirer": MethodDescription(
        "CNB, Inquirer",
        "Complement naive Bayes on only the words which the General Inquirer lists as affective.",
        FLEXIBLE,
        trained=True,
    ),
    "inquirer-count": MethodDescription(
        "Inquirer count",
        "The General Inquirer’s positive words in the text, less its negative words.",
        FLEXIBLE,
    ),
    "inquirer-wordnet": MethodDescription(
        "Inquirer + WordNet",
        "Positive less negative adjectives. One that the General Inquirer lacks takes the side "
        "of its WordNet neighbours.",
        FLEXIBLE,
    ),
    "inquirer-negation": MethodDescription(
        "Inquirer + negation",
        "Positive less negative adjectives, each reversed by a negation up to five words before, "
        "against a learned threshold.",
        FLEXIBLE,
        trained=True,
    ),
    "svm-rules": MethodDescription(
        "SVM, rules",
        "A linear SVM on seven counts: five General Inquirer categories, negations, and "
        "inversions such as “should have been”.",
        FLEXIBLE,
        trained=True,
    ),
    "cnb-rules": MethodDescription(
        "CNB, rules",
        "Complement naive Bayes on seven counts: five General Inquirer categories, negations "
        "and inversions.",
        FLEXIBLE,
        trained=True,
    ),
    "nb-bigram": MethodDescription(
        "NB, bigrams",
        "Naive Bayes on pairs of neighbouring words, in any script.",
        SHARMA,
        trained=True,
    ),
    "nb-unibigram": MethodDescription(
        "NB, words + bigrams",
        "Naive Bayes on single words and on pairs of neighbouring words, in any script.",
        SHARMA,
        trained=True,
    ),
    "nb-synsets": MethodDescription(
        "NB, synsets",
        "Naive Bayes on each word’s first WordNet sense, so that synonyms count as one.",
        SEMANTIC,
        trained=True,
    ),
    "nb-frames": MethodDescription(
        "NB, frames",
        "Naive Bayes on the FrameNet frame that each word most often evokes.",
        SEMANTIC,
        trained=True,
    ),
    "nb-semantic": MethodDescription(
        "NB, semantic",
        "Naive Bayes on words, their WordNet senses and their FrameNet frames together.",
        SEMANTIC,
        trained=True,
    ),
    "huliu-count": MethodDescription(
        "Hu–Liu count",
        "The positive words of Hu & Liu’s opinion lexicon in the text, less its negative words.",
        LIN,
    ),
    "forest": MethodDescription(
        "Random forest",
        "The vote of 21 decision trees on word counts, each grown on a resample of the training "
        "texts.",
        LIN,
        trained=True,
    ),
    "nbsvm": MethodDescription(
        "NBSVM",
        "A linear SVM on the presence of words and word pairs, each scaled by its naive Bayes "
        "log-count ratio.",
        "Wang & Manning 2012",
        trained=True,
    ),
    NEURAL: MethodDescription(
        "Transformer",
        "A pretrained classifier from Hugging Face, reading long texts in chunks. The one "
        "measured here is DistilBERT, tuned on SST-2.",
        "Sanh et al. 2019",
        trained=True,
    ),
    OWN: MethodDescription(
        "This site’s model",
        "Trained on this site’s rated reviews. Each of those is scored by a copy of the model "
        "that never saw it.",
        "sitegen",
        trained=True,
    ),
}

# Other people's tools, which the study measures but a site cannot choose.
PEERS = {
    "vader": MethodDescription(
        "VADER",
        "A lexicon with rules for negation, emphasis and contrast, made for social media.",
        "Hutto & Gilbert 2014",
    ),
    "textblob": MethodDescription(
        "TextBlob",
        "The mean polarity of the adjectives in the Pattern library’s lexicon, with their "
        "modifiers.",
        "The TextBlob library",
    ),
}
