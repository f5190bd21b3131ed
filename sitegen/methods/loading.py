"""Load the methods that a site has chosen, or compute their cache key without loading them.

If nothing has changed, a build needs only the key. So the slow imports are inside the functions.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from sitegen.errors import Problem, SiteError
from sitegen.methods import recipes
from sitegen.methods.catalog import RECIPES
from sitegen.methods.peers import Peer
from sitegen.methods.recipes import MODEL_FILE
from sitegen.site.methods import NEURAL, OWN
from sitegen.site.settings import CONFIG_FILE, Config
from sitegen.sources import read_file
from sitegen.support.digests import digest, key_of
from sitegen.support.resources import DATA

if TYPE_CHECKING:
    from sitegen.methods.base import Method


def load_methods(config: Config, root: Path) -> dict[str, "Method"]:
    return {method: load_method(method, config, root) for method in config.method_ids}


def load_method(method: str, config: Config, root: Path) -> "Method":
    """Load the model of the method with this id. Train or download it first if that is needed."""
    from sitegen.methods import linear, own, pretrained, swn
    from sitegen.support.arrays import load_arrays

    match recipe := RECIPES[method]:
        case recipes.Learner(shipped=name):
            file = DATA / name if name else pretrained.cached_model(method, recipe, root)
            return recipe.restore(load_arrays(file))
        case recipes.WordCount():
            return linear.word_count(recipe.features)
        case recipes.SentiWordNetSum():
            adverb_weight = config.swn.adverb_weight if recipe.adverbs else None
            return swn.SentiWordNet(adverb_weight, config.swn.verb_weight if recipe.verbs else 0.0)
        case recipes.DistilledModel():
            from sitegen.methods.distilled import shipped_model

            return shipped_model()
        case recipes.HuggingFaceModel():
            from sitegen.methods.neural import Neural
            from sitegen.methods.neural_files import find_model

            return Neural(find_model(config.neural, root), config.neural.labels)
        case recipes.SiteModel():
            return own.OwnModel.read(root / MODEL_FILE)
        case Peer():
            return recipe
    raise NotImplementedError(recipe)


def digest_methods(config: Config, root: Path) -> str:
    """Return a hash of the settings, downloads and model files that the site's methods depend on.

    Raise SiteError if one of them is missing.
    """
    inputs: list[object] = [_fingerprint_downloads(config.method_ids), config.swn.model_dump()]
    if NEURAL in config.method_ids:
        from sitegen.methods.neural_files import digest_model

        inputs += [digest_model(config.neural, root), config.neural.model_dump()]
    if OWN in config.method_ids:
        if not (root / MODEL_FILE).exists():
            fix = "Run `sitegen train`, or take 'own' out of sitegen.toml"
            raise SiteError(Problem(MODEL_FILE, "this site has no model of its own yet", fix))
        inputs.append(digest(read_file(root, MODEL_FILE)))
    return key_of(config.method_ids, inputs)


def _fingerprint_downloads(methods: tuple[str, ...]) -> list[str]:
    """Return a hash of each download that these methods need. Raise SiteError if one is missing."""
    needs = {name: downloads for name in methods if (downloads := RECIPES[name].downloads)}
    if not needs:
        return []
    from sitegen.datasets.fetching import advice, fingerprint, missing

    problems = [
        Problem(CONFIG_FILE, f"the method '{name}' needs data that is not here", advice(absent))
        for name, downloads in needs.items()
        if (absent := missing(downloads))
    ]
    if problems:
        raise SiteError(*problems)
    return [*map(fingerprint, sorted({name for names in needs.values() for name in names}))]
