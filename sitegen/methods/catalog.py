"""What each method is called and where it comes from, for pages and messages."""

from typing import NamedTuple

from sitegen.model import DISTILLED

OWN = "own"  # the model that `sitegen train` fits to a site's reviews
NEURAL = "neural"
MODEL_FILE = "own-model.npz"
SHIPPED = ("nb", "svm")  # published methods whose weights come with the package

SINGH = "Singh, Piryani, Waila & Devaraj 2014"
FLEXIBLE = "Developing a Flexible Sentiment Analysis Technique for Multiple Domains"
SHARMA = "Sharma, on Punjabi film reviews"
SEMANTIC = "A study of frame semantics and BabelNet for film reviews"
LIN = "Lin 2015"


class MethodInfo(NamedTuple):
    name: str
    description: str
    source: str
    trained: bool = True  # whether it learns from labelled texts
    needs: tuple[str, ...] = ()  # lexicons, by their ids in `sitegen datasets`


METHODS = {
    DISTILLED: MethodInfo(
        "Distilled model",
        "A small recurrent network for clauses, taught by a larger model, "
        "joined with a word and phrase model for long reviews.",
        "sitegen",
    ),
    "nb": MethodInfo(
        "Naive Bayes",
        "Multinomial naive Bayes on word counts. Every word is kept, and weighs by how much "
        "commoner it is in one class.",
        SINGH,
    ),
    "svm": MethodInfo(
        "SVM",
        "A linear support vector machine on tf-idf, with no stop list and no stemming.",
        SINGH,
    ),
    "swn-adj": MethodInfo(
        "SWN adjectives",
        "The sum of the adjectives’ SentiWordNet scores, each a mean over the word’s senses.",
        SINGH,
        trained=False,
    ),
    "swn-aac": MethodInfo(
        "SWN (AAC)",
        "The sum of the adjectives’ SentiWordNet scores, each shifted by the adverbs before it "
        "and reversed by “not”.",
        SINGH,
        trained=False,
    ),
    "swn-aaavc": MethodInfo(
        "SWN (AAAVC)",
        "The SentiWordNet sum over adjectives and their adverbs, plus a share of the same sum "
        "over verbs.",
        SINGH,
        trained=False,
    ),
    "svm-top500": MethodInfo(
        "SVM, top 500",
        "A linear SVM on the counts of the 500 commonest words in training, each scaled to at "
        "most 1.",
        FLEXIBLE,
    ),
    "cnb-top500": MethodInfo(
        "CNB, top 500",
        "Complement naive Bayes on the counts of the 500 commonest words in training.",
        FLEXIBLE,
    ),
    "svm-inquirer": MethodInfo(
        "SVM, Inquirer",
        "A linear SVM that sees only the words which the General Inquirer lists as affective.",
        FLEXIBLE,
        needs=("inquirer",),
    ),
    "cnb-inquirer": MethodInfo(
        "CNB, Inquirer",
        "Complement naive Bayes on only the words which the General Inquirer lists as affective.",
        FLEXIBLE,
        needs=("inquirer",),
    ),
    "inquirer-count": MethodInfo(
        "Inquirer count",
        "The General Inquirer’s positive words in the text, less its negative words.",
        FLEXIBLE,
        trained=False,
        needs=("inquirer",),
    ),
    "inquirer-wordnet": MethodInfo(
        "Inquirer + WordNet",
        "Positive less negative adjectives. One that the General Inquirer lacks takes the side "
        "of its WordNet neighbours.",
        FLEXIBLE,
        trained=False,
        needs=("inquirer", "wordnet"),
    ),
    "inquirer-negation": MethodInfo(
        "Inquirer + negation",
        "Positive less negative adjectives, each reversed by a negation up to five words before, "
        "against a learned threshold.",
        FLEXIBLE,
        needs=("inquirer", "wordnet"),
    ),
    "svm-rules": MethodInfo(
        "SVM, rules",
        "A linear SVM on seven counts: five General Inquirer categories, negations, and "
        "inversions such as “should have been”.",
        FLEXIBLE,
        needs=("inquirer",),
    ),
    "cnb-rules": MethodInfo(
        "CNB, rules",
        "Complement naive Bayes on seven counts: five General Inquirer categories, negations "
        "and inversions.",
        FLEXIBLE,
        needs=("inquirer",),
    ),
    "nb-bigram": MethodInfo(
        "NB, bigrams",
        "Naive Bayes on pairs of neighbouring words, in any script.",
        SHARMA,
    ),
    "nb-unibigram": MethodInfo(
        "NB, words + bigrams",
        "Naive Bayes on single words and on pairs of neighbouring words, in any script.",
        SHARMA,
    ),
    "nb-synsets": MethodInfo(
        "NB, synsets",
        "Naive Bayes on each word’s first WordNet sense, so that synonyms count as one.",
        SEMANTIC,
        needs=("wordnet",),
    ),
    "nb-frames": MethodInfo(
        "NB, frames",
        "Naive Bayes on the FrameNet frame that each word most often evokes.",
        SEMANTIC,
        needs=("wordnet", "framenet"),
    ),
    "nb-semantic": MethodInfo(
        "NB, semantic",
        "Naive Bayes on words, their WordNet senses and their FrameNet frames together.",
        SEMANTIC,
        needs=("wordnet", "framenet"),
    ),
    "huliu-count": MethodInfo(
        "Hu–Liu count",
        "The positive words of Hu & Liu’s opinion lexicon in the text, less its negative words.",
        LIN,
        trained=False,
        needs=("opinion-lexicon",),
    ),
    "forest": MethodInfo(
        "Random forest",
        "The vote of 21 decision trees on word counts, each grown on a resample of the training "
        "texts.",
        LIN,
    ),
    "nbsvm": MethodInfo(
        "NBSVM",
        "A linear SVM on the presence of words and word pairs, each scaled by its naive Bayes "
        "log-count ratio.",
        "Wang & Manning 2012",
    ),
    NEURAL: MethodInfo(
        "Transformer",
        "A pretrained classifier from Hugging Face, reading long texts in chunks. The one "
        "measured here is DistilBERT, tuned on SST-2.",
        "Sanh et al. 2019",
    ),
    OWN: MethodInfo(
        "This site’s model",
        "Trained on this site’s rated reviews. Each of those is judged by a copy of the model "
        "that never saw it.",
        "sitegen",
    ),
}

# Other people's tools, which the study measures but a site cannot choose.
PEERS = {
    "vader": MethodInfo(
        "VADER",
        "A lexicon with rules for negation, emphasis and contrast, made for social media.",
        "Hutto & Gilbert 2014",
        trained=False,
    ),
    "textblob": MethodInfo(
        "TextBlob",
        "The mean polarity of the adjectives in the Pattern library’s lexicon, with their "
        "modifiers.",
        "The TextBlob library",
        trained=False,
    ),
}


def downloads_for(method: str) -> tuple[str, ...]:
    """What a site must fetch to use a method: its lexicons, and the reviews it learns from."""
    untrained = METHODS[method].trained and method not in (DISTILLED, NEURAL, OWN, *SHIPPED)
    return (*METHODS[method].needs, *(["aclImdb"] if untrained else []))
