"""Find the neural model that a site names, and tell its version without loading it."""

from hashlib import file_digest
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sitegen.errors import Problem, SiteError
from sitegen.site.settings import CONFIG_FILE, NeuralModel
from sitegen.support.digests import key_of

if TYPE_CHECKING:
    from sitegen.methods.base import Method


class NeuralSource(NamedTuple):
    model: str  # a folder, or a name on the hub
    revision: str | None
    digest: str


def is_installed() -> bool:
    return all(map(find_spec, ("torch", "transformers")))


def find_neural(model: str, root: Path) -> NeuralSource:
    """A name is fetched once, and then stays at that revision while the hub's cache has it."""
    if not is_installed():
        fix = 'Install the extra: pip install ".[neural]" in a clone of sitegen'
        raise SiteError(
            Problem(CONFIG_FILE, "the method 'neural' needs torch and transformers", fix)
        )
    libraries = version("torch"), version("transformers")
    if (folder := root / Path(model).expanduser()).is_dir():
        files = sorted(file for file in folder.iterdir() if file.is_file())
        return NeuralSource(str(folder), None, key_of([*map(_digest, files)], libraries))

    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        config = try_to_load_from_cache(model, "config.json")
        config = config if isinstance(config, str) else hf_hub_download(model, "config.json")
    except Exception as error:  # a bad name, a refusal and no network are all unlike
        cause = f"'{model}' is no folder, and could not be fetched ({type(error).__name__})"
        raise SiteError(Problem(CONFIG_FILE, cause, "Check the name and the connection")) from None
    revision = Path(config).parent.name
    return NeuralSource(model, revision, key_of(model, revision, libraries))


def load_neural(settings: NeuralModel, root: Path) -> "Method":
    from sitegen.methods.neural import Neural

    source = find_neural(settings.model, root)
    return Neural(source.model, source.revision, settings.labels)


def _digest(file: Path) -> str:
    with file.open("rb") as stream:
        return file_digest(stream, "sha256").hexdigest()
