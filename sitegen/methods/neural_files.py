"""Find the files of the Hugging Face model that a site names, downloading them at most once."""

import sys
from hashlib import file_digest
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from sitegen.errors import Problem, SiteError
from sitegen.site.settings import CONFIG_FILE, NeuralModel
from sitegen.support.digests import key_of

_LIBRARIES = ("torch", "transformers")
# The default model stays at the commit whose accuracy the methods page reports.
_PINNED = {NeuralModel().model: "714eb0fa89d2f80546fda750413ed43d93601a13"}
# A download may have been interrupted. A complete one has a vocabulary file and a weights file.
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model")
_WEIGHTS = ("*.safetensors", "pytorch_model*.bin")


def is_installed() -> bool:
    return all(map(find_spec, _LIBRARIES))


def find_model(settings: NeuralModel, root: Path) -> Path:
    """Return the folder of the site's Hugging Face model. Download the model if it is not here."""
    if not is_installed():
        cause = "the method 'neural' needs torch and transformers"
        fix = 'Install the extra: pip install ".[neural]" in a clone of sitegen'
        raise SiteError(Problem(CONFIG_FILE, cause, fix))
    revision = settings.revision or _PINNED.get(settings.model)
    try:
        return (
            _own_folder(settings, root)
            or _cached(settings.model, revision)
            or _download(settings.model, revision)
        )
    except Exception as error:  # A bad name, a refusal and no network raise different types.
        cause = f"'{settings.model}' is no folder, and could not be fetched: {first_line(error)}"
        fix = "Check the name, the revision and the connection"
        raise SiteError(Problem(CONFIG_FILE, cause, fix)) from None


def digest_model(settings: NeuralModel, root: Path) -> str:
    """Return a hash of the Hugging Face model and its libraries' versions, without loading it."""
    folder, libraries = find_model(settings, root), [*map(version, _LIBRARIES)]
    if not _own_folder(settings, root):
        return key_of(folder.name, libraries)  # The folder of a download is named after its commit.
    return key_of([_digest(file) for file in sorted(folder.iterdir()) if file.is_file()], libraries)


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def _own_folder(settings: NeuralModel, root: Path) -> Path | None:
    folder = root / Path(settings.model).expanduser()
    return folder if folder.is_dir() else None


def _cached(model: str, revision: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(model, "config.json", revision=revision)
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    whole = all(any(any(folder.glob(name)) for name in kind) for kind in (_VOCABULARIES, _WEIGHTS))
    return folder if whole else None


def _download(model: str, revision: str | None) -> Path:
    from huggingface_hub import hf_hub_download
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    folder = Path(hf_hub_download(model, "config.json", revision=revision)).parent
    for loader in (AutoTokenizer, AutoModelForSequenceClassification):
        loader.from_pretrained(model, revision=folder.name)
    if not revision:
        advice = f'To keep this version everywhere, put revision = "{folder.name}" under [neural].'
        print(f"Fetched {model}. {advice}", file=sys.stderr)
    return folder


def _digest(file: Path) -> str:
    with file.open("rb") as stream:
        return file_digest(stream, "sha256").hexdigest()
