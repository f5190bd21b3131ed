"""Regenerate the tagger, Punkt and SentiWordNet files of sitegen/data/ from NLTK's data.

python -m nltk.downloader averaged_perceptron_tagger_eng punkt_tab wordnet sentiwordnet
python scripts/make_nltk_data.py
"""

from collections import defaultdict
from statistics import fmean

import msgspec
import nltk
import numpy as np
from nltk.corpus import sentiwordnet
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from nltk.tag import PerceptronTagger
from nltk.tokenize import punkt

from sitegen.support.arrays import pack_words, save_arrays
from sitegen.support.resources import DATA

PARTS_OF_SPEECH = {"a": "adj", "r": "adv", "v": "verb"}


def write_tagger() -> None:
    tagger = PerceptronTagger()
    tags = sorted(tagger.classes, reverse=True)
    features = sorted(name for name, weights in tagger.model.weights.items() if weights)
    entries = [
        (row, tags.index(tag), round(weight * 1000))
        for row, name in enumerate(features)
        for tag, weight in sorted(tagger.model.weights[name].items())
    ]
    rows, columns, weights = np.array(entries, np.int32).T
    words = sorted(tagger.tagdict)
    arrays = {
        "tags": pack_words(tags),
        "words": pack_words(words),
        "word_tags": np.array([tags.index(tagger.tagdict[word]) for word in words], np.uint8),
        "features": pack_words(features),
        "rows": rows,
        "columns": columns.astype(np.uint8),
        "weights": weights,
    }
    save_arrays(DATA / "tagger.npz", arrays)


def write_punkt() -> None:
    parameters = vars(punkt.PunktTokenizer()._params)
    (DATA / "punkt.json").write_bytes(msgspec.json.encode(parameters, order="deterministic"))


def write_sentiwordnet() -> None:
    """A score for every inflected form, so that a build lemmatises with one look-up."""
    senses = {pos: defaultdict(list) for pos in PARTS_OF_SPEECH}
    for line in sentiwordnet.raw().splitlines():
        pos, _, positive, negative, terms, *_ = [*line.split("\t"), "", "", "", ""]
        for term in terms.split() if pos in senses else []:
            senses[pos][term.rpartition("#")[0]].append(float(positive) - float(negative))
    arrays = {}
    for pos, lemmas in senses.items():
        scores = {
            form: score
            for form, lemma in sorted(lemma_by_form(pos, set(lemmas)).items())
            if "_" not in form and (score := round(fmean(lemmas[lemma]), 4))
        }
        arrays[f"{pos}_words"] = pack_words(scores)
        arrays[f"{pos}_scores"] = np.array(list(scores.values()))
    save_arrays(DATA / "sentiwordnet.npz", arrays)


def lemma_by_form(pos: str, lemmas: set[str]) -> dict[str, str]:
    """WordNet's morphology run backwards. As in NLTK's lemmatiser, the shortest lemma wins."""
    candidates = defaultdict(set)
    for lemma in lemmas:
        for ending, stem_ending in WordNetCorpusReader.MORPHOLOGICAL_SUBSTITUTIONS[pos]:
            if lemma.endswith(stem_ending):
                candidates[lemma.removesuffix(stem_ending) + ending].add(lemma)
    with nltk.data.find(f"corpora/wordnet/{PARTS_OF_SPEECH[pos]}.exc").open() as exceptions:
        for form, *irregular in map(str.split, exceptions.read().decode().splitlines()):
            candidates[form] = lemmas.intersection(irregular)
    for lemma in lemmas:
        candidates[lemma].add(lemma)
    return {
        form: min(found, key=lambda lemma: (len(lemma), lemma != form, lemma))
        for form, found in candidates.items()
        if found
    }


if __name__ == "__main__":
    write_tagger()
    write_punkt()
    write_sentiwordnet()
