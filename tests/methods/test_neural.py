import json
from pathlib import Path

import pytest

from sitegen.api import explain_all
from sitegen.build import build
from sitegen.errors import SiteError
from sitegen.methods import neural_source
from sitegen.methods.neural import Neural, signs_of
from sitegen.site.settings import NeuralModel

needs_extra = pytest.mark.skipif(not neural_source.is_installed(), reason="needs the extra neural")
LEAD = {"sitegen.toml": 'lead = "neural"', "reviews/ferry/a.md": "A wonderful, moving film."}


@pytest.mark.parametrize(
    ("labels", "signs"),
    [
        (["POSITIVE", "NEGATIVE"], [1, -1]),
        (["Very Negative", "neg", "Neutral", "pos"], [-1, -1, 0, 1]),
        (["1 star", "2 stars", "3 stars", "4 stars", "5 stars"], [-1, -1, 0, 1, 1]),
    ],
)
def test_classes_are_read_from_their_names(labels, signs):
    assert signs_of(labels) == signs


@pytest.mark.parametrize("labels", [["LABEL_0", "LABEL_1"], ["joy", "anger"], ["positive"]])
def test_classes_that_do_not_say_are_not_guessed(labels):
    with pytest.raises(SiteError, match="Name them in order"):
        signs_of(labels)


def test_without_the_extra_the_build_says_what_to_install(site, monkeypatch):
    monkeypatch.setattr(neural_source, "is_installed", lambda: False)
    with pytest.raises(SiteError, match=r"\[neural\]"):
        build(site.write(LEAD).root)


@needs_extra
def test_distilbert_leads_and_reads_a_long_review_to_its_end(site):
    opening = "It starts with lovely, charming scenes. " * 60  # most of the first chunk
    long = opening + "Then it turns dull, ugly and stupid. " * 170
    short, whole, rated = explain_all(
        ["A wonderful film.", long, "A wonderful film. 1/10"], site.write(LEAD).root
    )
    assert (short.polarity, whole.polarity) == ("positive", "negative")
    assert short.reasons["neural"] == rated.reasons["neural"]
    assert "wonderful" in dict(short.reasons["neural"].words)


@needs_extra
def test_a_model_in_a_folder_is_cached_until_it_changes(site, monkeypatch):
    from huggingface_hub import hf_hub_download

    folder = site.root / "model"
    folder.mkdir()
    for name in ("model.safetensors", "vocab.txt", "tokenizer_config.json", "config.json"):
        (folder / name).symlink_to(hf_hub_download(NeuralModel().model, name))
    site.write(LEAD | {"sitegen.toml": 'lead = "neural"\n[neural]\nmodel = "model"'})

    def verdict():
        profile = build(site.root).output / "movies/ferry/profile.json"
        return json.loads(profile.read_bytes())["reviews"][0]["polarity"]

    assert verdict() == "positive"
    with monkeypatch.context() as patch:
        patch.delattr(Neural, "scores")
        site.write({"reviews/ferry/a.md": "---\nrating: 9/10\n---\nA wonderful, moving film."})
        assert verdict() == "positive"

    config = json.loads(Path(folder / "config.json").read_bytes())
    (folder / "config.json").unlink()
    turned = {"id2label": {0: "POS", 1: "NEG"}, "label2id": {"POS": 0, "NEG": 1}}
    site.write({"model/config.json": json.dumps(config | turned)})
    assert verdict() == "negative"


@needs_extra
def test_a_folder_with_no_model_is_a_clear_error(site):
    site.write(LEAD | {"sitegen.toml": 'lead = "neural"\n[neural]\nmodel = "reviews"'})
    with pytest.raises(SiteError, match="cannot be loaded"):
        build(site.root)
