"""The methods that a site has chosen, ready to score."""

import sys
import zlib
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile, is_zipfile

from sitegen.cache.store import Cache
from sitegen.errors import Problem, SiteError
from sitegen.methods.catalog import MODEL_FILE, NEURAL, OWN, downloads_for
from sitegen.methods.neural_source import find_neural, load_neural
from sitegen.site.settings import CONFIG_FILE, Config
from sitegen.sources import read_file
from sitegen.support.atomic import replacing
from sitegen.support.digests import code_digest, digest, key_of

if TYPE_CHECKING:
    from sitegen.methods.base import Method
    from sitegen.methods.trainable import Model, Trainable


def digest_methods(config: Config, root: Path) -> str:
    """Of all outside the package that affects their results. Says what is missing, if anything."""
    inputs = [_resources_digest(config.method_ids)]
    if OWN in config.method_ids:
        if not (root / MODEL_FILE).exists():
            fix = f"Run `sitegen train`, or take '{OWN}' out of {CONFIG_FILE}"
            raise SiteError(Problem(MODEL_FILE, "this site has no model of its own yet", fix))
        inputs.append(digest(read_file(root, MODEL_FILE)))
    if NEURAL in config.method_ids:
        inputs += [find_neural(config.neural.model, root).digest, config.neural.model_dump_json()]
    return key_of(inputs)


def load_methods(config: Config, root: Path) -> dict[str, "Method"]:
    from sitegen.datasets.fetching import find
    from sitegen.methods.lexicons import Lexicons
    from sitegen.methods.registry import ready_method
    from sitegen.methods.trainable import Trainable

    lexicons = Lexicons(find)
    of_the_site = {OWN: lambda: _own_model(root), NEURAL: lambda: load_neural(config.neural, root)}
    chosen = {
        name: of_the_site[name]()
        if name in of_the_site
        else ready_method(name, config.swn, lexicons)
        for name in config.method_ids
    }
    trained = _trained({n: m for n, m in chosen.items() if isinstance(m, Trainable)}, root)
    return {n: trained[n] if isinstance(m, Trainable) else m for n, m in chosen.items()}


def fit_to_imdb(learners: Mapping[str, "Trainable"]) -> Iterator[tuple[str, "Model"]]:
    import numpy as np

    from sitegen.datasets.labelled import read_dataset
    from sitegen.methods.counts import count
    from sitegen.text import annotate

    examples = read_dataset("aclImdb-training")
    documents = annotate([example.text for example in examples])
    positive = np.array([example.positive for example in examples])
    for name, learner in learners.items():
        yield name, learner.fit(count(learner.features, documents), positive)


def _resources_digest(methods: tuple[str, ...]) -> str:
    needs = {name: downloads for name in methods if (downloads := downloads_for(name))}
    if not needs:
        return ""
    from sitegen.datasets.fetching import fingerprint, missing, to_fetch

    problems = [
        Problem(CONFIG_FILE, f"the method '{name}' needs data that is not here", to_fetch(absent))
        for name, downloads in needs.items()
        if (absent := missing(downloads))
    ]
    if problems:
        raise SiteError(*problems)
    return key_of([*map(fingerprint, sorted({name for names in needs.values() for name in names}))])


def _trained(learners: dict[str, "Trainable"], root: Path) -> dict[str, "Model"]:
    """Each learns once, and the site's cache keeps it. Other workers wait for the first."""
    if not learners:
        return {}
    from filelock import FileLock

    from sitegen.datasets.fetching import check_sound
    from sitegen.support.arrays import load_arrays, save_arrays

    cache = Cache(root)
    cache.create()
    made_by = code_digest(), version("scikit-learn")
    files = {
        name: cache.folder / "models" / f"{key_of(name, made_by, _resources_digest((name,)))}.npz"
        for name in learners
    }
    with FileLock(cache.folder / "models.lock"):
        if new := {name: learners[name] for name in learners if not is_zipfile(files[name])}:
            check_sound(download for name in new for download in downloads_for(name))
            print(f"Training {', '.join(new)} on aclImdb, once: a minute or two.", file=sys.stderr)
            for name, model in fit_to_imdb(new):
                with replacing(files[name]) as partial:
                    save_arrays(partial, model.arrays())
    return {name: learner.restore(load_arrays(files[name])) for name, learner in learners.items()}


def _own_model(root: Path) -> "Method":
    from sitegen.methods.own import OwnModel
    from sitegen.support.arrays import load_arrays

    try:
        if not is_zipfile(root / MODEL_FILE):
            raise ValueError("it is cut short, or is some other kind of file")
        return OwnModel.restore(load_arrays(root / MODEL_FILE))
    except (ValueError, KeyError, TypeError, BadZipFile, zlib.error) as error:
        problem = Problem(MODEL_FILE, f"cannot be used: {error}", "Run `sitegen train` again")
        raise SiteError(problem) from None
