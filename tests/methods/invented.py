"""Made-up reviews whose labels a method can learn."""

import random

from sitegen.datasets.readers import Example
from sitegen.study.corpus import Corpus
from sitegen.text import annotate

ENGLISH = {
    True: ["wonderful", "excellent", "beautiful", "good", "brilliant", "delightful"],
    False: ["terrible", "awful", "dull", "bad", "stupid", "horrible"],
    "parts": ["story", "music", "acting", "ending", "script", "dialogue", "camera", "cast"],
    "sentence": "I thought that the {part} was {opinion} in scene {number}.",
}
HINDI = {
    True: ["शानदार", "बेहतरीन", "अच्छी", "दिलचस्प"],
    False: ["बेकार", "कमज़ोर", "उबाऊ", "खराब"],
    "parts": ["कहानी", "पटकथा", "एक्टिंग", "शुरुआत"],
    "sentence": "मुझे इस फिल्म की {part} {number} बार {opinion} लगी।",
}


def reviews(number, language=ENGLISH, seed=0):
    """Every second one is positive."""
    chance = random.Random(seed)

    def sentence(positive):
        part, opinion = chance.choice(language["parts"]), chance.choice(language[positive])
        return language["sentence"].format(
            part=part, opinion=opinion, number=chance.randrange(9999)
        )

    labels = [row % 2 == 0 for row in range(number)]
    return [Example(" ".join(sentence(label) for _ in range(4)), label) for label in labels]


def as_files(examples, movies=12):
    return {
        f"reviews/film-{row // 2 % movies}/{row}.md": (
            f"---\nrating: {9 if example.positive else 2}/10\n---\n{example.text}\n"
        )
        for row, example in enumerate(examples)
    }


def scores(method, texts):
    return [verdict.score for verdict in method.verdicts(annotate(texts))]


def trained(learner, texts, positive):
    return Corpus(list(map(Example, texts, positive))).train(learner)
