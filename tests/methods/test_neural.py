import json
import socket
from pathlib import Path

import pytest

from sitegen.api import explain_all
from sitegen.build import build
from sitegen.errors import SiteError
from sitegen.methods import neural_files
from sitegen.methods.loading import load_methods
from sitegen.methods.neural import Neural, signs_of
from sitegen.site.settings import Config, NeuralModel
from sitegen.text import annotate
from tests.methods.invented import scores

needs_extra = pytest.mark.skipif(not neural_files.is_installed(), reason="needs the extra neural")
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
    monkeypatch.setattr(neural_files, "is_installed", lambda: False)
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
    folder = site.root / "model"
    folder.mkdir()
    for name in ("model.safetensors", "vocab.txt", "tokenizer_config.json", "config.json"):
        (folder / name).symlink_to(neural_files.find_model(NeuralModel(), site.root) / name)
    site.write(LEAD | {"sitegen.toml": 'lead = "neural"\n[neural]\nmodel = "model"'})

    def verdict():
        profile = build(site.root).output / "movies/ferry/profile.json"
        return json.loads(profile.read_bytes())["reviews"][0]["polarity"]

    assert verdict() == "positive"
    with monkeypatch.context() as patch:
        patch.setattr(Neural, "score", None)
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


@needs_extra
def test_a_fetched_model_is_found_and_loaded_without_the_network(tmp_path, monkeypatch):
    def refuse(*arguments):
        attempts.append(arguments)
        raise OSError("no network")

    attempts = []
    folder = neural_files.find_model(NeuralModel(), tmp_path)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket.socket, "send", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    model = load_methods(Config(lead="neural", methods=()), tmp_path)["neural"]
    assert scores(model, ["A wonderful film."])[0] > 0
    assert neural_files.find_model(NeuralModel(revision=folder.name), tmp_path) == folder
    assert attempts == []


@needs_extra
def test_a_pinned_revision_stays_when_the_hubs_main_moves(tmp_path, monkeypatch):
    from huggingface_hub import constants

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    old, new, cache = "a" * 40, "b" * 40, tmp_path / "models--someone--model"
    for commit in (old, new):
        (cache / "snapshots" / commit).mkdir(parents=True)
        for name in ("config.json", "tokenizer.json", "model.safetensors"):
            (cache / "snapshots" / commit / name).touch()
    (cache / "refs").mkdir()
    (cache / "refs/main").write_text(new)
    pinned, latest = (NeuralModel(model="someone/model", revision=r) for r in (old, None))
    assert [neural_files.find_model(s, tmp_path).name for s in (pinned, latest)] == [old, new]
    assert len({neural_files.digest_model(s, tmp_path) for s in (pinned, latest)}) == 2


@needs_extra
@pytest.mark.parametrize(
    ("kind", "shape", "fast"),
    [
        ("xlnet", {"d_model": 8, "n_layer": 1, "n_head": 1, "d_inner": 8}, True),
        ("bert", {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}, False),
    ],
)
def test_xlnet_and_a_slow_tokenizer_read_a_long_review(tmp_path, kind, shape, fast):
    """The models are untrained, so only the fact of a verdict counts."""
    import transformers

    transformers.set_seed(0)
    labels = {0: "negative", 1: "positive"}
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=400, id2label=labels, initializer_range=1.0, **shape
    )
    transformers.AutoModelForSequenceClassification.from_config(config).save_pretrained(tmp_path)
    vocabulary = tmp_path / "vocab.txt"
    vocabulary.write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\na\nfine\nfilm\n")
    tokenizer = (
        transformers.BertTokenizerFast(str(vocabulary)) if fast else transformers.ByT5Tokenizer()
    )
    tokenizer.save_pretrained(tmp_path)
    [verdict] = Neural(tmp_path, ()).verdicts(annotate(["A fine film. " * 200]), explained=True)
    assert verdict.score != 0
    assert bool(verdict.cues) == fast
