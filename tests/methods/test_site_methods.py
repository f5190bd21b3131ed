import io
import re
import tarfile

import pytest

from sitegen.datasets.downloads import DOWNLOADS
from sitegen.errors import SiteError
from sitegen.methods.loading import digest_methods, load_methods
from sitegen.site.settings import Config
from tests.methods.invented import reviews, scores


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for variable in ("SITEGEN_DATASETS", "NLTK_DATA", "HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    return tmp_path


def write_imdb(folder, monkeypatch, seed=0):
    """A small archive with aclImdb's layout."""
    examples = reviews(40, seed=seed)
    files = {f"urls_{label}.txt": "http://x/title/tt0/\n" * 40 for label in ("pos", "neg")}
    for row, example in enumerate(examples):
        files[f"pos/{row}_9.txt" if example.positive else f"neg/{row}_2.txt"] = example.text
    with tarfile.open(folder / "aclImdb_v1.tar.gz", "w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"aclImdb/train/{name}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    monkeypatch.setitem(DOWNLOADS, "aclImdb", DOWNLOADS["aclImdb"]._replace(records=40))


def test_the_default_methods_need_nothing_fetched(folder, site):
    assert tuple(load_methods(Config(), site.root)) == Config().method_ids
    assert not any(site.root.iterdir())


def test_each_method_says_what_to_fetch(folder, site):
    with pytest.raises(SiteError) as raised:
        digest_methods(Config(methods=("nbsvm", "huliu-count", "inquirer-negation")), site.root)
    assert [problem.fix for problem in raised.value.problems] == [
        "Run `sitegen datasets fetch aclImdb`",
        "Run `sitegen datasets fetch opinion-lexicon`",
        "Run `sitegen datasets fetch inquirer wordnet aclImdb`",
    ]


def test_a_chosen_method_is_trained_once(folder, site, monkeypatch, capsys):
    write_imdb(folder, monkeypatch)
    config = Config(lead="nbsvm", methods=("forest",))
    texts = [example.text for example in reviews(2, seed=1)]
    first, second = (load_methods(config, site.root) for _ in range(2))
    assert re.findall(r"Training (\S+)", capsys.readouterr().err) == ["nbsvm", "forest"]
    for name in config.method_ids:
        praise, blame = scores(first[name], texts)
        assert praise > 0 > blame
        assert scores(second[name], texts) == [praise, blame]


def test_the_digest_follows_the_data(folder, site, monkeypatch):
    digests = set()
    for seed in (0, 1):
        write_imdb(folder, monkeypatch, seed)
        digests.add(digest_methods(Config(lead="nbsvm"), site.root))
    assert len(digests) == 2
